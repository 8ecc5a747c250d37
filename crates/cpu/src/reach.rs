//! The mask: how far each light of a receiver's cell reaches it.
//!
//! Receivers fill a [`MaskImage`] that is one tile wide, so that a tile is 64 of them in a row. Where
//! shadows are tinted, a light has three slots: red, green and blue.

use std::ops::Range;

use glam::Vec3;
use lampgrid_frame::RenderError;
use lampgrid_reach::{MaskImage, ReachError, Slot, TILE_SIDE, TileMut};
use lampgrid_scene::LightId;
use rayon::prelude::*;

use crate::area_shading::{Irradiance, Response};
use crate::clusters::Clusters;
use crate::cull::PointBounds;
use crate::external::{External, ExternalShadows, Shade};
use crate::lighting::Lighting;
use crate::occluders::OccluderCache;
use crate::point::{AsPoint, Point};
use crate::shadow;

const TILE_POINTS: usize = (TILE_SIDE * TILE_SIDE) as usize;
/// Lights are culled for at most this many receivers together.
const LONGEST_RUN: usize = 16;
const TOO_LARGE: RenderError =
    RenderError::Invalid("the masks would take over 4 GiB; use fewer bits, a capacity or tiles");

/// A light's visibility from the receiver with some index, where a shadow map has it.
pub(crate) type ShadowMaps<'a> = &'a (dyn Fn(usize, LightId) -> Option<f32> + Sync);

/// What shadows the receivers besides rays through the scene.
#[derive(Clone, Copy, Default)]
pub(crate) struct Sources<'a> {
    pub maps: Option<ShadowMaps<'a>>,
    /// It is asked with the receiver's index as the pixel.
    pub external: Option<ExternalShadows<'a>>,
    /// Every light takes one ray, whatever its size.
    pub is_hard: bool,
}

/// The masks of one band of receivers.
pub(crate) struct Mask<'a> {
    pub band: Range<usize>,
    pub clusters: &'a Clusters,
    image: MaskImage,
    is_tinted: bool,
}

impl Mask<'_> {
    /// The lights that reach a receiver of the band, each with its visibility.
    pub fn visible_lights(&self, index: usize) -> impl Iterator<Item = (LightId, Vec3)> {
        let [x, y] = pixel_of(index - self.band.start);
        let lights = self.clusters.lights_at(index);
        let mut last_light = None;
        self.image.reached(x, y).filter_map(move |(Slot(slot), value)| {
            if !self.is_tinted {
                return Some((lights[slot as usize], Vec3::splat(value)));
            }
            let light = slot / 3;
            let channel = |channel: u32| self.image.get(x, y, Slot(3 * light + channel));
            let is_new = last_light.replace(light) != Some(light);
            is_new.then(|| (lights[light as usize], Vec3::from_array([0, 1, 2].map(channel))))
        })
    }

    /// Adds up a receiver's `response` to the lights that reach it.
    pub fn sum(&self, lighting: &Lighting, index: usize, point: &Point, response: impl Response) -> Vec3 {
        self.visible_lights(index)
            .map(|(id, visibility)| term(lighting, point, id, visibility, &response))
            .sum()
    }

    /// The direct irradiance at a receiver.
    pub fn irradiance(&self, lighting: &Lighting, index: usize, point: &Point) -> Vec3 {
        self.sum(lighting, index, point, Irradiance(point.facing()))
    }
}

/// A receiver's `response` to one light, of which it sees this share.
#[inline]
pub(crate) fn term(
    lighting: &Lighting,
    point: &Point,
    id: LightId,
    visibility: Vec3,
    response: &impl Response,
) -> Vec3 {
    let light = lighting.light(id);
    let incident = lighting.incident(light, point.position);
    let visibility = visibility * lighting.profile_share(id, point.position);
    let weight = point.weight(light, &incident, lighting.plan.cutoff_lux);
    if !light.is_area() {
        return incident.lux * (visibility * weight) * response.to_point(incident.towards);
    }
    let mut sum = Vec3::ZERO;
    light.for_each_outline(lighting.lights, point.position, response.nearness(), |outline| {
        let of_outline =
            if light.is_emitter() { response.to_emitter(outline) } else { response.to_outline(outline) };
        sum += outline.luminance * of_outline;
    });
    sum * (visibility * weight)
}

/// Cuts the receivers into runs whose masks fit the memory for a band. Each has at least one tile.
pub(crate) fn bands(lighting: &Lighting, clusters: &Clusters) -> Vec<Range<usize>> {
    let budget_bytes = u64::from(lighting.settings.band_memory_mib) << 20;
    let budget_words = (budget_bytes / size_of::<u32>() as u64).min(MaskImage::MAX_WORDS.into());
    let count = clusters.point_count();
    let mut bands = Vec::new();
    let mut start = 0;
    let mut words = 0;
    for first in (0..count).step_by(TILE_POINTS) {
        let tile = first..count.min(first + TILE_POINTS);
        let slots = tile.map(|index| slot_count(lighting, clusters, index)).max().unwrap_or(0);
        let tile_words = u64::from(lighting.plan.mask_bits.words_for(slots)) * TILE_POINTS as u64;
        if words > 0 && words + tile_words > budget_words {
            bands.push(start..first);
            start = first;
            words = 0;
        }
        words += tile_words;
    }
    bands.push(start..count);
    bands
}

/// Where a band's receiver lies in its image.
fn pixel_of(in_band: usize) -> [u32; 2] {
    [in_band as u32 % TILE_SIDE, in_band as u32 / TILE_SIDE]
}

fn slots_a_light(lighting: &Lighting) -> u32 {
    if lighting.plan.tinted_shadows { 3 } else { 1 }
}

fn slot_count(lighting: &Lighting, clusters: &Clusters, index: usize) -> u32 {
    (clusters.lights_at(index).len() as u32).saturating_mul(slots_a_light(lighting))
}

/// Fills the masks of one of the [`bands`].
pub(crate) fn run<'a>(
    lighting: &Lighting,
    receivers: &[impl AsPoint],
    clusters: &'a Clusters,
    band: Range<usize>,
    sources: Sources,
) -> Result<Mask<'a>, RenderError> {
    let rows = band.len().div_ceil(TILE_SIDE as usize);
    let mut slot_counts: Vec<u32> = band.clone().map(|index| slot_count(lighting, clusters, index)).collect();
    slot_counts.resize(rows * TILE_SIDE as usize, 0);
    let mut image =
        MaskImage::from_slot_counts(TILE_SIDE, rows as u32, lighting.plan.mask_bits, &slot_counts)
            .map_err(|_| TOO_LARGE)?;
    let filler = Filler { lighting, receivers, clusters, sources, band: band.clone() };
    let tiles = image.tiles_mut().into_par_iter().enumerate();
    tiles
        .try_for_each_init(OccluderCache::new, |cache, (number, mut tile)| {
            filler.fill(&mut tile, number, cache)
        })
        .map_err(|_| TOO_LARGE)?;
    Ok(Mask { band, clusters, image, is_tinted: lighting.plan.tinted_shadows })
}

/// All that the tiles of one band are filled from.
struct Filler<'a, T> {
    lighting: &'a Lighting<'a>,
    receivers: &'a [T],
    clusters: &'a Clusters,
    sources: Sources<'a>,
    band: Range<usize>,
}

impl<T: AsPoint> Filler<'_, T> {
    fn fill(&self, tile: &mut TileMut, number: usize, cache: &mut OccluderCache) -> Result<(), ReachError> {
        let mut start = self.band.start + number * TILE_POINTS;
        let tile_end = self.band.end.min(start + TILE_POINTS);
        while start < tile_end {
            let longest = start..tile_end.min(start + LONGEST_RUN);
            let length = longest.take_while(|&index| self.clusters.share_a_cell(start, index)).count();
            self.fill_run(tile, start..start + length, cache)?;
            start += length;
        }
        Ok(())
    }

    /// Takes receivers that share a cell light by light, so that each light's rays follow one another.
    fn fill_run(
        &self,
        tile: &mut TileMut,
        run: Range<usize>,
        cache: &mut OccluderCache,
    ) -> Result<(), ReachError> {
        let points = run.clone().filter_map(|index| Some((index, self.receivers[index].point()?)));
        let bounds = PointBounds::around(points.clone().map(|(_, point)| point));
        let channels = slots_a_light(self.lighting);
        for (&id, slot) in self.clusters.lights_at(run.start).iter().zip(0..) {
            if !bounds.may_be_lit_by(self.lighting.light(id), self.lighting.plan.cutoff_lux) {
                continue;
            }
            for (index, point) in points.clone() {
                let visibility = self.visibility(index, point, id, Slot(slot), cache);
                if visibility == Vec3::ZERO {
                    continue;
                }
                let [x, y] = pixel_of(index - self.band.start);
                for channel in 0..channels {
                    tile.set(x, y, Slot(channels * slot + channel), visibility[channel as usize])?;
                }
            }
        }
        Ok(())
    }

    /// It is 0 for a light that would give the point nothing. Rays serve where the maps have no page.
    #[inline]
    fn visibility(
        &self,
        index: usize,
        point: &Point,
        id: LightId,
        slot: Slot,
        cache: &mut OccluderCache,
    ) -> Vec3 {
        let Self { lighting, sources, .. } = self;
        let light = lighting.light(id);
        let weight = point.weight(light, &lighting.incident(light, point.position), lighting.plan.cutoff_lux);
        if weight <= 0.0 || lighting.profile_share(id, point.position) == Vec3::ZERO {
            return Vec3::ZERO;
        }
        if !lighting.is_shadowed(light) {
            return Vec3::ONE;
        }
        let Point { position, normal, .. } = *point;
        let query = Shade { pixel: index, blended: false, light: id, slot, position, normal };
        let external = match sources.external.map_or(External::Limit(1.0), |external| external(&query)) {
            External::Whole(visibility) => return visibility,
            External::Limit(visibility) => visibility,
        };
        if external > 0.0 {
            let mapped = sources.maps.and_then(|maps| maps(index, id)).map(Vec3::splat);
            let test = if sources.is_hard { shadow::by_one_ray } else { shadow::visibility };
            let own = mapped.unwrap_or_else(|| test(lighting, point, light, cache.entry(id)));
            own.min(Vec3::splat(external))
        } else {
            Vec3::ZERO
        }
    }
}
