//! Finds each pixel's triangle, then its point and its look.

use glam::Vec2;
use lampgrid_frame::{RenderError, Surfaces};

use super::Passes;
use crate::gpu::{Commands, Device, Result};
use crate::shaders::feature::{BOUNCE, IRRADIANCE, TEXTURES, UNLIT};
use crate::shaders::{CAMERA_RAYS, RESOLVE};

/// Cards for computing, in which only a sliver of the chip can rasterise.
const COMPUTE_CARDS: [&str; 8] = ["A100", "A800", "H100", "H200", "H800", "B100", "B200", "B300"];

/// Rasterising costs by the triangle, and rays by the pixel. Software traces slowly.
pub(super) fn faster(passes: &Passes, device: &Device) -> Surfaces {
    let (geometry, meshes) = (passes.geometry, passes.scene.meshes().len().max(1) as u64);
    let triangles = geometry.triangles().len() as u64 * passes.scene.instances().len() as u64 / meshes;
    let a_pixel = if device.is_software() { 32 } else { 4 };
    let slow =
        COMPUTE_CARDS.iter().any(|card| device.name().split([' ', '-']).any(|word| word.ends_with(card)));
    let few = triangles <= a_pixel * passes.view.whole().pixels().max(1 << 16) as u64;
    if device.features().raster && !slow && few { Surfaces::Raster } else { Surfaces::Rays }
}

impl Passes<'_> {
    pub(super) fn surfaces(&self, commands: &mut Commands, offset: Vec2) -> Result<()> {
        commands.buffer("hits", 8 * self.pixels())?;
        match self.surfaces_by(commands.device) {
            Surfaces::Raster if commands.device.features().raster => self.raster(commands, offset)?,
            Surfaces::Raster => {
                return Err(RenderError::Unsupported("this device cannot draw indirectly; use rays"));
            }
            _ => commands.dispatch(&CAMERA_RAYS, self.ray_features(), &(), self.each_pixel())?,
        }
        commands.end_pass("surfaces");
        Ok(())
    }

    pub(super) fn make_gbuffer(&self, commands: &mut Commands) -> Result<()> {
        for name in ["points", "looks", "radiance"] {
            commands.buffer(name, 16 * self.pixels())?;
        }
        commands.buffer("unlit", 16 * self.pixels() * u64::from(self.plan.unlit)).map(drop)
    }

    pub(super) fn resolve(&self, commands: &mut Commands) -> Result<()> {
        self.make_gbuffer(commands)?;
        commands.dispatch(
            &RESOLVE,
            self.features(TEXTURES | UNLIT | BOUNCE | IRRADIANCE),
            &(),
            self.each_pixel(),
        )?;
        commands.end_pass("resolve");
        Ok(())
    }
}
