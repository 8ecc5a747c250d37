use glam::{DVec3, Mat3, Quat, Vec3};

use crate::error::{finite, in_range};
use crate::{Bounds, SceneError};

/// How a camera projects. The width follows from the image's shape.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Lens {
    /// Rays fan out from the camera's position.
    Perspective {
        /// The whole vertical field of view, in radians.
        fov_y: f32,
    },
    /// Rays are parallel.
    Orthographic {
        /// Half of the height that is seen.
        half_height: f32,
    },
}

/// A camera. As in glTF it looks along its own −z, with its own +y up.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Camera {
    /// Where it is.
    pub position: DVec3,
    /// Turns the camera's axes into the world's.
    pub rotation: Quat,
    /// How it projects.
    pub lens: Lens,
    /// Nothing nearer than this depth is seen.
    pub near: f32,
    /// Nothing beyond this depth is seen. It may be infinite.
    pub far: f32,
}

impl Camera {
    /// A camera that sees from the depth `near` to infinity.
    pub fn new(position: DVec3, rotation: Quat, lens: Lens, near: f32) -> Self {
        Self { position, rotation, lens, near, far: f32::INFINITY }
    }

    /// A perspective camera at `eye` that faces `target`, and sees from a thousandth of that distance.
    pub fn looking_at(eye: DVec3, target: DVec3, up: Vec3, fov_y: f32) -> Self {
        let back = (eye - target).as_vec3().normalize_or(Vec3::Z);
        // Rounding leaves the cross product of nearly parallel vectors far from square to either.
        let across = up.normalize_or_zero().cross(back);
        let right = if across.length() > 1e-4 { across.normalize() } else { back.any_orthonormal_vector() };
        let rotation = Quat::from_mat3(&Mat3::from_cols(right, back.cross(right), back));
        Self::new(eye, rotation, Lens::Perspective { fov_y }, 1e-3 * eye.distance(target) as f32)
    }

    /// A perspective camera that looks along `forward` and just holds `bounds` in an image whose
    /// width ÷ height is `aspect`.
    pub fn framing(bounds: Bounds, forward: Vec3, up: Vec3, aspect: f32) -> Self {
        const FOV_Y: f32 = 0.7;
        const MARGIN: f32 = 1.06;
        let (center, half) = if bounds.size().max_element() > 0.0 {
            (bounds.center(), 0.5 * bounds.size().as_vec3())
        } else {
            (DVec3::ZERO, Vec3::ONE)
        };
        let forward = forward.normalize_or(Vec3::NEG_Z).as_dvec3();
        let view_from_world = Self::looking_at(DVec3::ZERO, forward, up, FOV_Y).rotation.inverse();
        let slope = (0.5 * FOV_Y).tan() / MARGIN;
        let distance = (0..8)
            .map(|corner| Vec3::from_array([1, 2, 4].map(|bit| if corner & bit == 0 { -1.0 } else { 1.0 })))
            .map(|signs| view_from_world * (signs * half))
            .map(|corner| corner.z + (corner.x.abs() / aspect).max(corner.y.abs()) / slope)
            .fold(0.0, f32::max);
        Self::looking_at(center - forward * f64::from(distance), center, up, FOV_Y)
    }

    /// Checks every field.
    pub fn validate(&self) -> Result<(), SceneError> {
        finite(self.position.is_finite() && self.near.is_finite(), "position")?;
        in_range(
            (self.rotation.length_squared() - 1.0).abs() < 1e-3,
            "its rotation is not a unit quaternion",
        )?;
        in_range(self.far > self.near, "its far plane must lie beyond its near plane")?;
        match self.lens {
            Lens::Perspective { fov_y } => {
                in_range(self.near > 0.0, "its near plane must lie in front of it")?;
                in_range(
                    fov_y > 0.0 && fov_y < std::f32::consts::PI,
                    "its field of view must lie between 0 and π",
                )
            }
            Lens::Orthographic { half_height } => in_range(
                half_height > 0.0 && half_height.is_finite(),
                "its height must be finite and above 0",
            ),
        }
    }
}
