use glam::{IVec3, Vec3, Vec4};
use lampgrid_frame::Show;
use lampgrid_reach::{MaskImage, Slot};
use lampgrid_scene::LightId;
use rayon::prelude::*;

use crate::assign::Clusters;
use crate::light::Incident;
use crate::stage::Stage;
use crate::surface::Surface;

/// One pixel's light.
#[derive(Clone, Copy, Default)]
pub(crate) struct Sample {
    /// Luminance, or irradiance, and coverage.
    pub radiance: Vec4,
    /// Colour that neither exposure nor tone mapping touches.
    pub unlit: Vec3,
}

impl Stage<'_> {
    /// Adds up the lights that each pixel's mask lets through.
    pub fn shade(&self, surfaces: &[Option<Surface>], clusters: &Clusters, masks: &MaskImage) -> Vec<Sample> {
        let shaded = surfaces.par_iter().enumerate().map(|(index, surface)| {
            let Some(surface) = surface else { return Sample::default() };
            let (pixel, list) = (self.pixel(index), clusters.of_point(index));
            let slots = list
                .iter()
                .zip(0..)
                .map(|(&id, slot)| (id, masks.get(pixel.x as u32, pixel.y as u32, Slot(slot))));
            let reaching = slots.filter(|&(_, share)| share > 0.0);
            let (lit, unlit) = match self.settings.show {
                Show::Lights => (Vec3::ZERO, heat(list.len())),
                Show::Cells => {
                    let cell = IVec3::from(
                        self.plan.grid.cell_at(self.plan.grid.plane().origin() + surface.position.as_dvec3()),
                    );
                    (Vec3::ZERO, hue((cell & 3).dot(IVec3::new(1, 4, 16)) as u32))
                }
                Show::Mask => (Vec3::ZERO, hues(reaching)),
                Show::Irradiance => {
                    let direct =
                        self.sum(surface, reaching, |to_light| Vec3::splat(surface.normal.dot(to_light)));
                    (direct + surface.smooth_lux, Vec3::ZERO)
                }
                _ if surface.is_unlit => (Vec3::ZERO, surface.color),
                _ => {
                    let to_eye = -(self.camera_ray)(pixel).direction.normalize();
                    let direct = self.sum(surface, reaching, |to_light| surface.reflected(to_eye, to_light));
                    (
                        direct + surface.glow + surface.color * surface.smooth_lux / std::f32::consts::PI,
                        Vec3::ZERO,
                    )
                }
            };
            Sample { radiance: lit.min(Vec3::splat(1e37)).extend(1.0), unlit }
        });
        shaded.collect()
    }

    fn sum(
        &self,
        surface: &Surface,
        reaching: impl Iterator<Item = (LightId, f32)>,
        response: impl Fn(Vec3) -> Vec3,
    ) -> Vec3 {
        let terms = reaching.map(|(id, share)| {
            let arriving = Incident::new(self.light(id), surface.position);
            arriving.lux * (share * self.facing_share(surface, &arriving)) * response(arriving.towards)
        });
        terms.sum()
    }
}

fn heat(lights: usize) -> Vec3 {
    let heat = ((lights as f32).log2() / 8.0).clamp(0.0, 1.0);
    let color = (1.5 - (4.0 * heat - Vec3::new(3.2, 2.0, 0.8)).abs()).clamp(Vec3::ZERO, Vec3::ONE);
    color * color * f32::from(lights > 0)
}

fn hue(number: u32) -> Vec3 {
    let [_, color @ ..] =
        (number + 1).wrapping_mul(0x9e37_79b1).to_le_bytes().map(|byte| f32::from(byte) / 255.0);
    Vec3::from_array(color).powf(2.0)
}

fn hues(reaching: impl Iterator<Item = (LightId, f32)>) -> Vec3 {
    let sum: Vec4 = reaching.map(|(id, share)| hue(id.0).extend(1.0) * share).sum();
    sum.truncate() / (sum.w + 1.0)
}
