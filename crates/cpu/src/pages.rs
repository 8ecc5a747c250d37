//! Shadow maps, whose texels are found by rays here.

use glam::{UVec2, Vec2};
use lampgrid_frame::{Changes, PackedLight, Shadows, Stats};
use lampgrid_pages::{Budget, Cache, Map, Page, Receiver, Spot};
use lampgrid_scene::LightId;
use lampgrid_trace::Ray;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::clusters::Clusters;
use crate::gbuffer::Surface;
use crate::lighting::Lighting;
use crate::point::Point;
use crate::tracer;
use crate::viewport::Viewport;

const SIDE: usize = Page::SIDE as usize;
/// Filtering is steepened by this factor, so that a shadow's edge is 0.4 texels wide.
const EDGE_CONTRAST: f32 = 2.5;

/// All of a light that its pages depend on.
#[derive(Clone, Copy, Debug, PartialEq)]
struct MappedLight {
    map: Map,
    flags: u32,
}

/// The pages that are kept from frame to frame.
#[derive(Debug, Default)]
pub(crate) struct PagePool {
    cache: Cache,
    /// By the page's index in the cache.
    depths: Vec<Vec<f32>>,
    /// By id, as they were when their pages were drawn.
    lights: Vec<MappedLight>,
    budget: Budget,
}

/// `radius` holds every caster.
pub(crate) fn map_of(light: &PackedLight, radius: f32) -> Map {
    if light.is_directional() {
        Map::parallel(light.direction, radius)
    } else {
        Map::around(light.position, light.range())
    }
}

/// A light's visibility through the 2 × 2 texels around a spot.
pub(crate) fn filtered(map: &Map, receiver: &Receiver, spot: Spot, depth_at: impl Fn(UVec2) -> f32) -> f32 {
    let first = spot.texel.floor().min(Vec2::splat(SIDE as f32 - 2.0));
    let taps = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|step| {
        let texel = first + step;
        let weight = (1.0 - (texel - spot.texel).abs()).element_product();
        weight * f32::from(depth_at(texel.as_uvec2()) >= map.shading_depth(receiver, spot.page, texel))
    });
    (0.5 + EDGE_CONTRAST * (taps.iter().sum::<f32>() - 0.5)).clamp(0.0, 1.0)
}

/// The distance to the nearest occluder at each texel of a page.
pub(crate) fn draw_page(lighting: &Lighting, map: &Map, page: Page) -> Vec<f32> {
    let light = lighting.light(LightId(page.light));
    let depths = (0..SIDE * SIDE).map(|texel| {
        let [origin, direction] = map.ray(page, Vec2::new((texel % SIDE) as f32, (texel / SIDE) as f32));
        let ray = Ray::new(origin, direction, light.range());
        tracer::nearest_occluder(lighting, ray, light.caster_layers())
            .map_or(f32::INFINITY, |hit| hit.distance)
    });
    depths.collect()
}

fn receiver_of(viewport: &Viewport, surface: &Surface) -> Receiver {
    let depth = if viewport.view.is_orthographic() { 1.0 } else { viewport.depth(surface.distance) };
    let pixel_size = depth * viewport.view.pixel_size();
    Receiver { position: surface.point.position, normal: surface.point.normal, pixel_size }
}

/// From the camera, in cells. It is 0 for a directional light.
fn light_distance(lighting: &Lighting, viewport: &Viewport, id: LightId) -> f32 {
    let light = lighting.light(id);
    let distance = if light.is_directional() { 0.0 } else { light.position.distance(viewport.eye) };
    distance / lighting.plan.grid.cell_size() as f32
}

impl PagePool {
    /// Forgets what `changes` and edits to the lights have made stale.
    pub fn invalidate(&mut self, changes: &Changes, lights: &[PackedLight], mebibytes: u32) {
        let page_count = mebibytes * ((1 << 20) / Page::BYTES);
        if changes.boxes.is_none() || self.cache.size() != page_count {
            *self = Self { cache: Cache::new(page_count), ..Self::default() };
        }
        let mapped =
            |light: &PackedLight| MappedLight { map: map_of(light, changes.radius), flags: light.flags };
        let now: Vec<MappedLight> = lights.iter().map(mapped).collect();
        self.cache.invalidate(|page| {
            let then = self.lights[page.light as usize];
            let mut boxes = changes.boxes.iter().flatten();
            now.get(page.light as usize) != Some(&then)
                || boxes.any(|aabb| then.map.may_show(page, aabb.min.into(), aabb.max.into()))
        });
        self.lights = now;
    }

    /// Finds the pages that the G-buffer needs, and draws those that the pool lacks.
    pub fn draw_missing(
        &mut self,
        lighting: &Lighting,
        viewport: &Viewport,
        gbuffer: &[Option<Surface>],
        clusters: &Clusters,
        stats: &mut Stats,
    ) {
        let add_pixel = |mut pages: FxHashSet<Page>, (pixel, surface): (usize, &Option<Surface>)| {
            let wanted = |&id| self.wanted_page(lighting, viewport, surface.as_ref()?, id);
            pages.extend(clusters.lights_at(pixel).iter().filter_map(wanted));
            pages
        };
        let wanted: FxHashSet<Page> =
            gbuffer.par_iter().enumerate().fold(FxHashSet::default, add_pixel).flatten_iter().collect();
        let wanted =
            wanted.iter().map(|&page| (page, light_distance(lighting, viewport, LightId(page.light))));
        self.budget = Budget::fitting(wanted.clone(), self.cache.size() as usize);
        let needed: FxHashSet<Page> = wanted
            .filter_map(|(page, distance)| Some(page.coarser(self.budget.levels_lost(distance)?)))
            .collect();
        stats.pages_needed = needed.len() as u32;

        let allowance = lighting.settings.pages_a_frame.map(|most| (most - stats.pages_drawn) as usize);
        let missing = self.cache.keep(needed, allowance.unwrap_or(usize::MAX));
        stats.pages_drawn += missing.len() as u32;
        let draw = |&(page, _): &(Page, u32)| draw_page(lighting, self.map(LightId(page.light)), page);
        let drawn: Vec<Vec<f32>> = missing.par_iter().map(draw).collect();
        for ((_, index), depths) in missing.into_iter().zip(drawn) {
            self.depths.resize(self.depths.len().max(index as usize + 1), Vec::new());
            self.depths[index as usize] = depths;
        }
    }

    /// A light's filtered visibility, or `None` if its map has no page here.
    pub fn visibility(
        &self,
        lighting: &Lighting,
        viewport: &Viewport,
        surface: &Surface,
        id: LightId,
    ) -> Option<f32> {
        let receiver = receiver_of(viewport, surface);
        let levels_lost = self.budget.levels_lost(light_distance(lighting, viewport, id))?;
        let level = self.wanted_level(lighting, &surface.point, &receiver, id)? - i32::from(levels_lost);
        let map = self.map(id);
        let spot = map.locate(id.0, receiver.position, level);
        let depths = &self.depths[self.cache.index_of(spot.page)? as usize];
        Some(filtered(map, &receiver, spot, |texel| depths[texel.y as usize * SIDE + texel.x as usize]))
    }

    fn map(&self, id: LightId) -> &Map {
        &self.lights[id.0 as usize].map
    }

    /// `None` where rays serve the light.
    fn wanted_level(
        &self,
        lighting: &Lighting,
        point: &Point,
        receiver: &Receiver,
        id: LightId,
    ) -> Option<i32> {
        let light = lighting.light(id);
        let level = self.map(id).level_for(receiver);
        let too_small = level < 1 && lighting.settings.shadows == Shadows::Hybrid;
        let is_hard = light.radius == 0.0 && !lighting.plan.translucent_shadows;
        let is_grazed = point.is_grazed(light.incident(point.position).towards);
        (light.casts_shadow() && is_hard && !too_small && !is_grazed).then_some(level.max(0))
    }

    fn wanted_page(
        &self,
        lighting: &Lighting,
        viewport: &Viewport,
        surface: &Surface,
        id: LightId,
    ) -> Option<Page> {
        let light = lighting.light(id);
        let point = &surface.point;
        if point.weight(light, &light.incident(point.position), lighting.plan.cutoff_lux) <= 0.0 {
            return None;
        }
        let level = self.wanted_level(lighting, point, &receiver_of(viewport, surface), id)?;
        Some(self.map(id).locate(id.0, point.position, level).page)
    }
}
