//! Shadow maps, whose texels are found by rays here.

use glam::{UVec2, Vec2};
use lampgrid_frame::{Changes, PackedLight, Shadows, Stats};
use lampgrid_pages::{Budget, Cache, Map, Page, Receiver, Spot};
use lampgrid_scene::LightId;
use lampgrid_trace::Ray;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::assign::Clusters;
use crate::light::Incident;
use crate::stage::Stage;
use crate::surface::Surface;

const SIDE: usize = Page::SIDE as usize;

#[derive(Debug, Default)]
pub(crate) struct Pool {
    cache: Cache,
    /// By place.
    depths: Vec<Vec<f32>>,
    /// By light: its map and its flags when its pages were drawn.
    drawn_for: Vec<(Map, u32)>,
    budget: Budget,
}

/// `radius` holds every caster.
pub(crate) fn map_of(light: &PackedLight, radius: f32) -> Map {
    match light.flags & PackedLight::DIRECTIONAL {
        0 => Map::around(light.position, light.range()),
        _ => Map::parallel(light.direction, radius),
    }
}

/// The share of a light that 2 × 2 texels around a spot let through. The edge is 0.4 texels wide.
pub(crate) fn filtered(map: &Map, receiver: &Receiver, spot: Spot, depth_at: impl Fn(UVec2) -> f32) -> f32 {
    let first = spot.texel.floor().min(Vec2::splat(SIDE as f32 - 2.0));
    let shares = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|step| {
        let texel = first + step;
        let weight = (1.0 - (texel - spot.texel).abs()).element_product();
        weight * f32::from(depth_at(texel.as_uvec2()) >= map.shading_depth(receiver, spot.page, texel))
    });
    (2.5 * shares.iter().sum::<f32>() - 0.75).clamp(0.0, 1.0)
}

impl Pool {
    /// Forgets what `changes` and edits to the lights have made stale.
    pub fn invalidate(&mut self, changes: &Changes, lights: &[PackedLight], mebibytes: u32) {
        let size = mebibytes * ((1 << 20) / Page::BYTES);
        if changes.boxes.is_none() || self.cache.size() != size {
            *self = Self { cache: Cache::new(size), ..Self::default() };
        }
        let now: Vec<(Map, u32)> =
            lights.iter().map(|light| (map_of(light, changes.radius), light.flags)).collect();
        self.cache.invalidate(|page| {
            let then = self.drawn_for[page.light as usize];
            let mut boxes = changes.boxes.iter().flatten();
            now.get(page.light as usize) != Some(&then)
                || boxes.any(|aabb| then.0.may_show(page, aabb.min.into(), aabb.max.into()))
        });
        self.drawn_for = now;
    }

    fn map(&self, light: u32) -> &Map {
        &self.drawn_for[light as usize].0
    }
}

impl Stage<'_> {
    fn receiver(&self, surface: &Surface) -> Receiver {
        let depth =
            if self.view.is_orthographic() { 1.0 } else { surface.distance + self.view.camera().near };
        Receiver {
            position: surface.position,
            normal: surface.normal,
            pixel_size: depth * self.view.pixel_size(),
        }
    }

    fn cells_to_light(&self, light: u32) -> f32 {
        let light = self.light(LightId(light));
        let placed = light.flags & PackedLight::DIRECTIONAL == 0;
        f32::from(placed) * light.position.distance(self.eye()) / self.plan.grid.cell_size() as f32
    }

    /// The level that a surface wants of a light's map, unless rays serve it.
    fn level(&self, pool: &Pool, surface: &Surface, id: LightId) -> Option<i32> {
        let (light, level) = (self.light(id), pool.map(id.0).level_for(&self.receiver(surface)));
        let tiny = level < 1 && self.settings.shadows == Shadows::Hybrid;
        (light.flags & PackedLight::CASTS_SHADOW != 0 && light.radius == 0.0 && !tiny).then_some(level.max(0))
    }

    /// Finds the pages that the surfaces need, and draws those that the pool lacks.
    pub fn pages(
        &self,
        pool: &mut Pool,
        surfaces: &[Option<Surface>],
        clusters: &Clusters,
        stats: &mut Stats,
    ) {
        let of_pixel = |mut pages: FxHashSet<Page>, (pixel, surface): (usize, &Option<Surface>)| {
            pages.extend(clusters.of_point(pixel).iter().filter_map(|&id| {
                let faces =
                    |it: &&Surface| self.facing_share(it, &Incident::new(self.light(id), it.position)) > 0.0;
                let surface = surface.as_ref().filter(faces)?;
                Some(pool.map(id.0).locate(id.0, surface.position, self.level(pool, surface, id)?).page)
            }));
            pages
        };
        let wanted: FxHashSet<Page> =
            surfaces.par_iter().enumerate().fold(FxHashSet::default, of_pixel).flatten_iter().collect();
        let wanted = wanted.iter().map(|&page| (page, self.cells_to_light(page.light)));
        pool.budget = Budget::fitting(wanted.clone(), pool.cache.size() as usize);
        let needed: FxHashSet<Page> = wanted
            .filter_map(|(page, distance)| Some(page.coarser(pool.budget.levels_lost(distance)?)))
            .collect();
        stats.pages_needed = needed.len() as u32;
        let most = self.settings.pages_a_frame.map_or(usize::MAX, |most| (most - stats.pages_drawn) as usize);
        let absent = pool.cache.keep(needed, most);
        stats.pages_drawn += absent.len() as u32;
        let drawn: Vec<Vec<f32>> =
            absent.par_iter().map(|&(page, _)| self.depths(pool.map(page.light), page)).collect();
        for ((_, place), depths) in absent.into_iter().zip(drawn) {
            pool.depths.resize(pool.depths.len().max(place as usize + 1), Vec::new());
            pool.depths[place as usize] = depths;
        }
    }

    pub fn depths(&self, map: &Map, page: Page) -> Vec<f32> {
        let (light, texels) = (self.light(LightId(page.light)), 0..SIDE * SIDE);
        let depths = texels.map(|texel| {
            let at = Vec2::new((texel % SIDE) as f32, (texel / SIDE) as f32);
            let [origin, direction] = map.ray(page, at);
            let nearest = self.nearest_caster(Ray::new(origin, direction, light.range()), light);
            nearest.map_or(f32::INFINITY, |hit| hit.distance)
        });
        depths.collect()
    }

    /// The filtered share of a light that its map lets through, or `None` if it has no page here.
    pub fn mapped_share(&self, pool: &Pool, surface: &Surface, id: LightId) -> Option<f32> {
        let level =
            self.level(pool, surface, id)? - i32::from(pool.budget.levels_lost(self.cells_to_light(id.0))?);
        let (map, receiver) = (pool.map(id.0), self.receiver(surface));
        let spot = map.locate(id.0, surface.position, level);
        let depths = &pool.depths[pool.cache.place(spot.page)? as usize];
        Some(filtered(map, &receiver, spot, |texel| depths[texel.y as usize * SIDE + texel.x as usize]))
    }
}
