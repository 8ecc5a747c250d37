//! Turns the G-buffer and its masks into what the image shows.

use std::f32::consts::PI;

use glam::{IVec3, Vec3, Vec4};
use lampgrid_frame::Show;
use lampgrid_scene::LightId;
use rayon::prelude::*;

use crate::area_shading::Reflection;
use crate::gbuffer::Surface;
use crate::lighting::Lighting;
use crate::reach::Mask;
use crate::viewport::Viewport;

/// Light is clamped to this, so that sums of samples stay finite.
pub(crate) const BRIGHTEST: f32 = 1e37;

/// One pixel's light.
#[derive(Clone, Copy, Default)]
pub(crate) struct Sample {
    /// Luminance, or irradiance, and coverage.
    pub radiance: Vec4,
    /// Colour that neither exposure nor tone mapping touches.
    pub unlit: Vec3,
}

impl Sample {
    fn lit(light: Vec3) -> Self {
        Self { radiance: light.min(Vec3::splat(BRIGHTEST)).extend(1.0), unlit: Vec3::ZERO }
    }

    fn unlit(color: Vec3) -> Self {
        Self { radiance: Vec4::W, unlit: color }
    }

    /// This surface, which covers part of a pixel, over `behind`. It lets `transmittance` through where it is.
    pub fn over(self, behind: Self, coverage: f32, transmittance: Vec3) -> Self {
        let passed = Vec3::ONE.lerp(transmittance, coverage);
        let radiance = coverage * self.radiance.truncate() + passed * behind.radiance.truncate();
        let uncovered = passed.element_sum() / 3.0 * (1.0 - behind.radiance.w);
        Self {
            radiance: radiance.extend(1.0 - uncovered),
            unlit: coverage * self.unlit + passed * behind.unlit,
        }
    }
}

/// The samples of the pixels in the mask's band.
pub(crate) fn run(
    lighting: &Lighting,
    viewport: &Viewport,
    gbuffer: &[Option<Surface>],
    mask: &Mask,
) -> impl ParallelIterator<Item = Sample> {
    mask.band.clone().into_par_iter().map(move |pixel| {
        let Some(surface) = &gbuffer[pixel] else { return Sample::default() };
        match lighting.settings.show {
            Show::Lights => Sample::unlit(heat(mask.clusters.lights_at(pixel).len())),
            Show::Cells => Sample::unlit(cell_hue(lighting, surface.point.position)),
            Show::Mask => Sample::unlit(mixed_hue(mask.visible_lights(pixel))),
            Show::Irradiance => {
                Sample::lit(mask.irradiance(lighting, pixel, &surface.point) + surface.unmasked_lux)
            }
            _ => shaded(lighting, surface, viewport.towards_eye(pixel), mask, pixel),
        }
    })
}

/// What the camera sees of a surface, which is the mask's receiver `index`.
pub(crate) fn shaded(
    lighting: &Lighting,
    surface: &Surface,
    to_eye: Vec3,
    mask: &Mask,
    index: usize,
) -> Sample {
    let Surface { point, brdf, .. } = surface;
    if surface.is_unlit {
        return Sample::unlit(brdf.color);
    }
    let reflection =
        Reflection { brdf, smooth_normal: point.smooth_normal, to_eye, mirrored: surface.mirrored };
    let direct = mask.sum(lighting, index, point, reflection);
    Sample::lit(direct + surface.glow + surface.matt_color * surface.unmasked_lux / PI)
}

/// Blue for one light, through green for 16, to red for 256.
fn heat(lights: usize) -> Vec3 {
    const PEAKS: Vec3 = Vec3::new(3.2, 2.0, 0.8);
    let heat = ((lights as f32).log2() / 8.0).clamp(0.0, 1.0);
    let color = (1.5 - (4.0 * heat - PEAKS).abs()).clamp(Vec3::ZERO, Vec3::ONE);
    color * color * f32::from(lights > 0)
}

/// A colour for each number, by Fibonacci hashing.
fn hue(number: u32) -> Vec3 {
    let [_, color @ ..] = (number + 1).wrapping_mul(0x9e37_79b1).to_le_bytes();
    Vec3::from_array(color.map(|byte| f32::from(byte) / 255.0)).powf(2.0)
}

/// The colours repeat every four cells along each axis.
fn cell_hue(lighting: &Lighting, position: Vec3) -> Vec3 {
    let grid = &lighting.plan.grid;
    let cell = IVec3::from(grid.cell_at(grid.plane().origin() + position.as_dvec3()));
    hue((cell & 3).dot(IVec3::new(1, 4, 16)) as u32)
}

fn mixed_hue(lights: impl Iterator<Item = (LightId, Vec3)>) -> Vec3 {
    let sum: Vec4 = lights.map(|(id, visibility)| hue(id.0).extend(1.0) * visibility.max_element()).sum();
    sum.truncate() / (sum.w + 1.0)
}
