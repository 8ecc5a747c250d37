//! Cameras, and the views that they give.

use lampgrid::glam::{DVec3, Vec3};
use lampgrid::{Camera, Lens, View};

use crate::border::{self, Growing, OutStruct, struct_size};
use crate::status::{LampgridStatus, Result, guard};
use crate::values::{LampgridPoint, LampgridQuat, LampgridVec3, unless_zero};

/// A camera, which looks along its own -z with its own +y up. The width that it sees follows from the image's
/// shape. By default it is a perspective one at the origin.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct LampgridCamera {
    pub struct_size: u32,
    /// The whole vertical field of view of a perspective camera.
    pub fov_y: f32,
    pub position: LampgridPoint,
    /// Turns the camera's axes into the world's.
    pub rotation: LampgridQuat,
    /// Unless this is 0, the camera is orthographic, and sees twice this height.
    pub half_height: f32,
    /// Nothing nearer is seen.
    pub near_depth: f32,
    /// Nothing further is seen; 0 is endless.
    pub far_depth: f32,
}

// SAFETY: it is `repr(C)`, starts with its size, and holds only numbers.
unsafe impl Growing for LampgridCamera {}

const DEFAULT_FOV_Y: f32 = 0.8;

impl Default for LampgridCamera {
    fn default() -> Self {
        Camera::looking_at(DVec3::ZERO, DVec3::NEG_Z, Vec3::Y, DEFAULT_FOV_Y).into()
    }
}

impl From<Camera> for LampgridCamera {
    fn from(camera: Camera) -> Self {
        Self {
            struct_size: struct_size::<Self>(),
            fov_y: if let Lens::Perspective { fov_y } = camera.lens { fov_y } else { DEFAULT_FOV_Y },
            position: camera.position.into(),
            rotation: camera.rotation.into(),
            half_height: if let Lens::Orthographic { half_height } = camera.lens { half_height } else { 0.0 },
            near_depth: camera.near,
            far_depth: if camera.far.is_finite() { camera.far } else { 0.0 },
        }
    }
}

pub(crate) unsafe fn read_view(camera: *const LampgridCamera, width: u32, height: u32) -> Result<View> {
    // SAFETY: the caller's promise.
    let given = unsafe { border::read(camera, "camera") }?;
    let lens = match unless_zero(given.half_height) {
        Some(half_height) => Lens::Orthographic { half_height },
        None => Lens::Perspective { fov_y: given.fov_y },
    };
    let mut camera = Camera::new(given.position.into(), given.rotation.into(), lens, given.near_depth);
    camera.far = unless_zero(given.far_depth).unwrap_or(f32::INFINITY);
    Ok(View::new(camera, width, height)?)
}

/// Fills a camera of `size` bytes with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lampgrid_camera_defaults(
    camera: *mut LampgridCamera,
    size: usize,
) -> LampgridStatus {
    // SAFETY: the caller's promise.
    unsafe { border::write_defaults(camera, size) }
}

/// Fills a camera of `size` bytes with a perspective one at `eye` that faces `target`, and sees from a thousandth
/// of that distance.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lampgrid_camera_look_at(
    eye: LampgridPoint,
    target: LampgridPoint,
    up: LampgridVec3,
    camera: *mut LampgridCamera,
    size: usize,
) -> LampgridStatus {
    guard(|| {
        // SAFETY: the caller's promise.
        let out = unsafe { OutStruct::new(camera, size, "camera") }?;
        let camera = Camera::looking_at(eye.into(), target.into(), up.into(), DEFAULT_FOV_Y);
        camera.validate()?;
        out.set(camera.into());
        Ok(())
    })
}
