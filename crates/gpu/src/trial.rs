//! Chooses between raster and rays for finding surfaces, by timing both once on each device.
//!
//! Rays cost by the pixel. Raster costs by the pixel and by the triangle, so it is timed at two sizes.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use glam::{DVec3, Vec2, Vec3};
use lampgrid_frame::{Settings, Shadows, Surfaces, View};
use lampgrid_scene::{Camera, Instance, Material, Mesh, Scene, SceneError, Transform};
use lampgrid_trace::SceneBvh;

use crate::Occlusion;
use crate::encoder::{Capabilities, Result, Technique};
use crate::gpu::Gpu;
use crate::passes::receivers::{ReceiverArray, ReceiverKind};
use crate::passes::{self, Inputs};
use crate::recorder::Follower;

const UPLOAD: &str = "trial: upload";
const RAYS: &str = "trial: rays";
const RASTER: &str = "trial: raster";
const TINY_RASTER: &str = "trial: raster of few pixels";
/// The first run of each pays for caches and for compiling.
const RUNS: u32 = 3;
/// The side in pixels of a picture whose time is that of its triangles alone.
const TINY_SIDE: u32 = 8;
/// The side of the picture for each block along a side of the scene.
const PIXELS_A_BLOCK: u32 = 8;
const TRIANGLES_A_BLOCK: u32 = 12;
/// Rays are exact and their cost is steady, so raster must be so many times as fast.
const MARGIN: f32 = 2.0;
/// Smaller pictures are judged as if they had so many pixels.
const FEWEST_PIXELS: usize = 1 << 16;

/// By device, the most triangles a pixel at which raster is the faster. Every recorder chooses alike.
fn verdicts() -> MutexGuard<'static, BTreeMap<String, f32>> {
    static VERDICTS: Mutex<BTreeMap<String, f32>> = Mutex::new(BTreeMap::new());
    VERDICTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Rays, until a trial has been decided.
pub(crate) fn faster_surfaces(gpu: &Gpu, scene: &Scene, bvh: &SceneBvh, view: &View) -> Surfaces {
    if gpu.encoder.require(Technique::Raster).is_err() {
        return Surfaces::Rays;
    }
    let mean_triangles = bvh.triangles().len() as f32 / scene.meshes().len().max(1) as f32;
    let triangles = mean_triangles * scene.instances().len() as f32;
    let pixels = view.whole().pixels().max(FEWEST_PIXELS) as f32;
    let most_a_pixel = verdicts().get(&gpu.capabilities().name).copied().unwrap_or(0.0);
    if triangles < most_a_pixel * pixels { Surfaces::Raster } else { Surfaces::Rays }
}

/// A trial that has been recorded.
pub(crate) struct Trial {
    device: String,
}

impl Trial {
    /// Whether a timed pass is a trial's.
    pub fn owns(pass: &str) -> bool {
        [UPLOAD, RAYS, RASTER, TINY_RASTER].contains(&pass)
    }

    /// Records one, unless there is nothing to decide.
    pub fn record(gpu: &mut Gpu) -> Result<Option<Self>> {
        let Capabilities { name, is_software, .. } = gpu.capabilities().clone();
        if verdicts().contains_key(&name) || gpu.encoder.require(Technique::Raster).is_err() {
            return Ok(None);
        }
        let side = if is_software { 256 } else { 1024 };
        let Ok((scene, camera)) = &blocks(side / PIXELS_A_BLOCK) else { return Ok(None) };
        let mut settings = Settings::default();
        settings.shadows = Shadows::Off;
        let mut follower = Follower::default();
        let whole = View::new(*camera, side, side)?;
        let upload = |gpu: &mut Gpu| follower.follow(gpu, scene, &whole, &settings, Occlusion::Scene);
        let (plan, on_device) = &gpu.as_one_pass(UPLOAD, upload)?;
        let bounds = follower.planner.bvh().bounds();
        let runs = [
            (RAYS, Surfaces::Rays, side),
            (RASTER, Surfaces::Raster, side),
            (TINY_RASTER, Surfaces::Raster, TINY_SIDE),
        ];
        for (pass, surfaces, side) in runs {
            settings.surfaces = surfaces;
            let view = &View::new(*camera, side, side)?;
            let inputs = &Inputs { scene, on_device, bounds, view, settings: &settings, plan };
            let pixels = ReceiverArray::new(gpu, inputs, ReceiverKind::Pixels, inputs.size(), Vec2::ZERO)?;
            for _ in 0..RUNS {
                gpu.as_one_pass(pass, |gpu| passes::surfaces::surfaces(gpu, inputs, &pixels, Vec2::ZERO))?;
            }
        }
        Ok(Some(Self { device: name }))
    }

    pub fn decide(self, pass_ms: &[(&'static str, f32)]) {
        verdicts().entry(self.device).or_insert(most_triangles_a_pixel(pass_ms).unwrap_or(0.0));
    }
}

/// It is a power of 4, so that noise seldom changes it. `None` if raster never wins, or was not timed.
fn most_triangles_a_pixel(pass_ms: &[(&'static str, f32)]) -> Option<f32> {
    let fastest = |name| pass_ms.iter().filter(|(pass, _)| *pass == name).map(|&(_, ms)| ms).reduce(f32::min);
    let triangles_ms = fastest(TINY_RASTER)?;
    let fill_ms = (fastest(RASTER)? - triangles_ms).max(0.0);
    let spare_ms = fastest(RAYS)? / MARGIN - fill_ms;
    let tried = TRIANGLES_A_BLOCK as f32 / PIXELS_A_BLOCK.pow(2) as f32;
    let most = tried * spare_ms / triangles_ms;
    (most.is_finite() && most >= tried).then(|| 4_f32.powf(most.log(4.0).floor()))
}

/// A square of blocks of uneven heights, and a camera that it fills from above, at a slant.
fn blocks(side: u32) -> std::result::Result<(Scene, Camera), SceneError> {
    const GOLDEN_RATIO: f64 = 1.618_033_988_749_895;
    let mut scene = Scene::new();
    let material = scene.add_material(Material::diffuse(Vec3::ONE))?;
    let block =
        scene.add_mesh(Mesh::cuboid(Vec3::new(0.0, -3.0, 0.0), Vec3::new(0.8, 0.0, 0.8), material))?;
    for index in 0..side * side {
        let height = 2.0 * (f64::from(index) * GOLDEN_RATIO).fract();
        let corner = DVec3::new(f64::from(index % side), height, f64::from(index / side));
        scene.add_instance(Instance::new(block, Transform::from_translation(corner)))?;
    }
    let middle = 0.5 * f64::from(side) * DVec3::new(1.0, 0.0, 1.0);
    let eye = middle + f64::from(side) * DVec3::new(0.0, 1.0, 0.4);
    Ok((scene, Camera::looking_at(eye, middle, Vec3::Y, 0.85)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn verdict(rays: f32, raster: f32, tiny_raster: f32) -> Option<f32> {
        most_triangles_a_pixel(&[
            (RAYS, 99.0),
            (RAYS, rays),
            (RASTER, raster),
            (TINY_RASTER, tiny_raster),
            (TINY_RASTER, 99.0),
        ])
    }

    #[test]
    fn raster_is_chosen_up_to_the_density_that_its_times_pay_for() {
        assert_eq!(verdict(50.0, 2.0, 1.0), Some(4.0));
        assert_eq!(verdict(50.0, 5.0, 4.0), Some(1.0));
        assert_eq!(verdict(1.0, 2.0, 1.0), None);
        assert_eq!(verdict(3.0, 2.0, 1.0), None);
    }

    #[test]
    fn a_device_without_a_clock_gets_rays() {
        assert_eq!(most_triangles_a_pixel(&[]), None);
        assert_eq!(verdict(0.0, 0.0, 0.0), None);
    }
}
