//! Lays blended surfaces over the solid ones, in exact order along each pixel's ray.

use glam::Vec3;
use lampgrid_frame::{Capacity, RenderError};
use rayon::prelude::*;

use crate::light::Incident;
use crate::shade::Sample;
use crate::stage::Stage;
use crate::surface::Surface;

/// Any further layers are left out.
const MOST_LAYERS: usize = 32;
/// Pixels are taken this many at a time, which bounds the memory for their layers.
const BATCH: usize = 1 << 16;

impl Stage<'_> {
    /// `ends` has the distance to each pixel's solid surface.
    pub fn blend(&self, ends: &[f32], samples: &mut [Sample]) -> Result<(), RenderError> {
        for (batch, samples) in samples.chunks_mut(BATCH).enumerate() {
            let pixels = (batch * BATCH..batch * BATCH + samples.len()).into_par_iter();
            let layers: Vec<_> = pixels.flat_map_iter(|pixel| self.layers(pixel, ends[pixel])).collect();
            if layers.is_empty() {
                continue;
            }
            let clusters =
                self.assign(layers.iter().map(|(_, layer)| Some(layer.position)), Capacity::UNLIMITED)?;
            let lit = layers.par_iter().enumerate().map(|(index, (pixel, layer))| {
                let to_eye = -(self.camera_ray)(self.pixel(*pixel)).direction.normalize();
                let terms = clusters.of_point(index).iter().zip(0..).filter_map(|(&id, slot)| {
                    let arriving = Incident::new(self.light(id), layer.position);
                    let share = self.facing_share(layer, &arriving);
                    let seen = (share > 0.0 && !layer.is_unlit)
                        .then(|| self.traced_share(layer.position, &arriving))?;
                    let seen = seen.min(self.outside_share(*pixel, layer, true, id, slot));
                    Some(arriving.lux * (share * seen) * layer.reflected(to_eye, arriving.towards))
                });
                terms.sum::<Vec3>() + layer.glow
            });
            for (lit, (pixel, layer)) in lit.collect::<Vec<Vec3>>().into_iter().zip(&layers).rev() {
                let (lit, unlit) = if layer.is_unlit { (Vec3::ZERO, layer.color) } else { (lit, Vec3::ZERO) };
                let sample = &mut samples[pixel % BATCH];
                sample.radiance = sample.radiance.lerp(lit.extend(1.0), layer.alpha);
                sample.unlit = sample.unlit.lerp(unlit, layer.alpha);
            }
        }
        Ok(())
    }

    /// The blended surfaces in front of a pixel's solid one, the nearest first.
    pub fn layers(&self, index: usize, end: f32) -> impl Iterator<Item = (usize, Surface)> + use<'_> {
        let pixel = self.pixel(index);
        let mut ray = (self.camera_ray)(pixel);
        // A little beyond, so that a decal in the plane of the solid surface is drawn.
        ray.length = ray.length.min(end * (1.0 + 1e-5));
        let (mut after, mut through) = (0.0, 1.0);
        let next = move || {
            let hit = (through > 1e-3).then(|| self.nearest_blended(ray, after))??;
            let layer = self.surface_at(pixel, &hit)?;
            // Far enough on that the triangle across a shared edge does not count again.
            after = hit.distance * (1.0 + 4e-6);
            through *= 1.0 - layer.alpha;
            Some((index, layer))
        };
        std::iter::from_fn(next).take(MOST_LAYERS)
    }
}
