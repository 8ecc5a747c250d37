//! The record `Camera`.

use lampgrid::glam::{DVec3, Vec3};
use lampgrid::{Camera, Lens};
use serde::{Deserialize, Serialize};
use wasm_bindgen::JsError;

use crate::Result;

const DEFAULT_FOV_Y: f32 = 0.8;

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct CameraFields {
    position: [f64; 3],
    target: [f64; 3],
    up: Option<[f32; 3]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fov_y: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    half_height: Option<f32>,
    near: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    far: Option<f32>,
}

impl CameraFields {
    /// Its target lies `distance` ahead.
    pub fn of(camera: &Camera, distance: f64) -> Self {
        let (fov_y, half_height) = match camera.lens {
            Lens::Perspective { fov_y } => (Some(fov_y), None),
            Lens::Orthographic { half_height } => (None, Some(half_height)),
            _ => (None, None),
        };
        Self {
            position: camera.position.into(),
            target: (camera.position + distance * forward(camera)).into(),
            up: Some((camera.rotation * Vec3::Y).into()),
            fov_y,
            half_height,
            near: Some(camera.near),
            far: Some(camera.far).filter(|far| far.is_finite()),
        }
    }

    pub fn camera(&self) -> Result<Camera> {
        if self.position == self.target {
            return Err(JsError::new("a camera's target must not be its position"));
        }
        let up = self.up.map_or(Vec3::Y, Vec3::from);
        let mut camera = Camera::looking_at(self.position.into(), self.target.into(), up, DEFAULT_FOV_Y);
        camera.lens = match (self.fov_y, self.half_height) {
            (None, None) => camera.lens,
            (Some(fov_y), None) => Lens::Perspective { fov_y },
            (None, Some(half_height)) => Lens::Orthographic { half_height },
            (Some(_), Some(_)) => return Err(JsError::new("a camera has `fovY` or `halfHeight`, not both")),
        };
        camera.near = self.near.unwrap_or(camera.near);
        camera.far = self.far.unwrap_or(camera.far);
        Ok(camera)
    }
}

pub fn forward(camera: &Camera) -> DVec3 {
    (camera.rotation * Vec3::NEG_Z).as_dvec3()
}
