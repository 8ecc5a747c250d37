//! Scenes from glTF files, and skies.

use std::ffi::c_char;

use lampgrid::{Error, Level, OpenOptions, open_sky};

use super::{Held, LampgridScene, SCENES, with_scene};
use crate::border::{self, Out, OutList, OutStruct};
use crate::camera::LampgridCamera;
use crate::settings::LampgridSettings;
use crate::status::{Failure, LampgridStatus, guard};

/// The first camera that a file's scene uses, or else one that frames it.
pub const LAMPGRID_ANY_CAMERA: u32 = 0xFFFF_FFFF;

fn not_from_a_file() -> Failure {
    LampgridStatus::Invalid.because("only a scene from a file has a camera and animations")
}

/// Opens a `.gltf` or `.glb` file, to be seen through its camera of that index or `LAMPGRID_ANY_CAMERA`. A file with
/// no light gets a sun and a sky.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lampgrid_scene_open(
    path: *const c_char,
    camera: u32,
    scene: *mut LampgridScene,
) -> LampgridStatus {
    guard(|| {
        // SAFETY: the caller's promise.
        let (out, path) = unsafe { (Out::new(scene, "scene")?, border::path(path)?) };
        let mut options = OpenOptions::default();
        options.camera = (camera != LAMPGRID_ANY_CAMERA).then_some(camera as usize);
        let mut level = Level::open_with(path, &options)?;
        let scene = std::mem::take(&mut level.scene);
        out.set(LampgridScene { id: SCENES.add(Held { scene, level: Some(level), ..Held::default() }) });
        Ok(())
    })
}

/// Lists the bytes of a text, with the zero that ends it. It has a line for each thing in the scene's file that was
/// mended, left out or added.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lampgrid_scene_warnings(
    scene: LampgridScene,
    items: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> LampgridStatus {
    guard(|| {
        // SAFETY: the caller's promise.
        let out = unsafe { OutList::new(items, capacity, count) }?;
        with_scene(scene, |held| {
            let lines = held.level.iter().flat_map(|level| level.warnings.iter().chain(&level.notes));
            out.set_text(&lines.flat_map(|line| [line.as_str(), "\n"]).collect::<String>())
        })
    })
}

/// Fills a camera of `size` bytes with the file's, in its present pose, for an image of this width and height.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lampgrid_scene_camera(
    scene: LampgridScene,
    width: u32,
    height: u32,
    camera: *mut LampgridCamera,
    size: usize,
) -> LampgridStatus {
    guard(|| {
        // SAFETY: the caller's promise.
        let out = unsafe { OutStruct::new(camera, size, "camera") }?;
        let view = with_scene(scene, |held| {
            Ok(held.level.as_ref().ok_or_else(not_from_a_file)?.view(width, height)?)
        })?;
        out.set((*view.camera()).into());
        Ok(())
    })
}

/// Fills settings of `size` bytes with the defaults, and the exposure that the scene's file asks for.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lampgrid_scene_settings(
    scene: LampgridScene,
    settings: *mut LampgridSettings,
    size: usize,
) -> LampgridStatus {
    guard(|| {
        // SAFETY: the caller's promise.
        let out = unsafe { OutStruct::new(settings, size, "settings") }?;
        let exposure = with_scene(scene, |held| Ok(held.level.as_ref().and_then(|level| level.exposure_ev)))?;
        out.set(LampgridSettings {
            has_exposure: exposure.is_some().into(),
            exposure_ev: exposure.unwrap_or_default(),
            ..LampgridSettings::default()
        });
        Ok(())
    })
}

/// Lists how many seconds each of the file's animations lasts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lampgrid_scene_animations(
    scene: LampgridScene,
    items: *mut f64,
    capacity: usize,
    count: *mut usize,
) -> LampgridStatus {
    guard(|| {
        // SAFETY: the caller's promise.
        let out = unsafe { OutList::new(items, capacity, count) }?;
        with_scene(scene, |held| {
            let durations: Vec<f64> =
                (0..).map_while(|index| held.level.as_ref()?.rig.duration(index)).collect();
            out.set(durations.len(), durations)
        })
    })
}

/// Puts the scene in the pose of one of its file's animations, which loops.
#[unsafe(no_mangle)]
pub extern "C" fn lampgrid_scene_animate(
    scene: LampgridScene,
    animation: u32,
    seconds: f64,
) -> LampgridStatus {
    guard(|| {
        with_scene(scene, |held| {
            let rig = &mut held.level.as_mut().ok_or_else(not_from_a_file)?.rig;
            Ok(rig.pose(&mut held.scene, animation as usize, seconds).map_err(Error::Pose)?)
        })
    })
}

/// Lights the scene with an equirectangular `.hdr` or `.exr` file times `intensity`. A null path removes the sky.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lampgrid_scene_set_sky(
    scene: LampgridScene,
    path: *const c_char,
    intensity: f32,
) -> LampgridStatus {
    guard(|| {
        // SAFETY: the caller's promise.
        let path = (!path.is_null()).then(|| unsafe { border::path(path) }).transpose()?;
        let sky = path.map(open_sky).transpose()?.map(|sky| sky.with_intensity(intensity));
        with_scene(scene, |held| Ok(held.scene.set_sky(sky)?))
    })
}
