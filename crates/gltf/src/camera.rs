use std::f32::consts::PI;

use glam::{DVec3, Mat3, Quat, Vec3};
use lampgrid_scene::{Camera, Lens};

use crate::error::{Result, invalid};
use crate::json::{self, CameraKind};

/// The rotation that keeps the z axis of `axes`, and as much as it can of y. Scale is dropped.
pub fn facing(axes: Mat3) -> Quat {
    let back = axes.z_axis.as_dvec3().normalize_or(DVec3::Z);
    let right = axes.y_axis.as_dvec3().cross(back).normalize_or(back.any_orthonormal_vector());
    let [right, up, back]: [Vec3; 3] = [right, back.cross(right), back].map(|axis| axis.as_vec3());
    Quat::from_mat3(&Mat3::from_cols(right, up, back)).normalize()
}

pub fn convert(json: &json::Camera, position: DVec3, rotation: Quat) -> Result<Camera> {
    let (values, lens) = match (json.kind, &json.perspective, &json.orthographic) {
        (CameraKind::Perspective, Some(values), _) => (values, Lens::Perspective { fov_y: values.yfov }),
        (CameraKind::Orthographic, _, Some(values)) => {
            (values, Lens::Orthographic { half_height: values.ymag.abs() })
        }
        _ => return Err(invalid("it lacks the values for its type")),
    };
    let mut camera = Camera::new(position, rotation, lens, values.znear);
    camera.far = values.zfar;
    camera.validate()?;
    Ok(camera)
}

/// The width ÷ height of what the camera is meant to show, if the file says.
pub fn aspect(json: &json::Camera) -> Option<f32> {
    let aspect = match json.kind {
        CameraKind::Perspective => json.perspective.as_ref()?.aspect_ratio?,
        CameraKind::Orthographic => json.orthographic.as_ref().map(|lens| (lens.xmag / lens.ymag).abs())?,
    };
    (aspect > 0.0 && aspect.is_finite()).then_some(aspect)
}

/// The same camera, seeing `factor` times as far up and down.
pub fn heightened(mut camera: Camera, factor: f32) -> Camera {
    match &mut camera.lens {
        Lens::Perspective { fov_y } => {
            let half = (factor * (0.5 * *fov_y).tan()).atan();
            *fov_y = (2.0 * half).min(PI.next_down());
        }
        Lens::Orthographic { half_height } => *half_height = (factor * *half_height).min(f32::MAX),
        _ => {}
    }
    camera
}

/// Repairs clip planes that exporters leave at zero, and passes each flaw to `warn`.
pub fn mend(json: &mut json::Camera, warn: impl Fn(&'static str)) {
    const NEAR: f32 = 0.01;
    if let Some(lens) = json.perspective.as_mut().filter(|lens| lens.znear <= 0.0) {
        warn("a near plane that is not in front of it was put at 1 cm");
        lens.znear = NEAR;
    }
    for lens in json.perspective.iter_mut().chain(&mut json.orthographic) {
        if lens.zfar <= lens.znear {
            warn("a far plane that is not beyond the near plane is ignored");
            lens.zfar = f32::INFINITY;
        }
    }
}

/// What an animation pointer's `path` names within a camera.
pub fn field<'a>(json: &'a mut json::Camera, path: &str) -> Option<&'a mut [f32]> {
    let (lens, name) = match path.split_once('/')? {
        ("perspective", name) => (json.perspective.as_mut()?, name),
        ("orthographic", name) => (json.orthographic.as_mut()?, name),
        _ => return None,
    };
    Some(std::slice::from_mut(match name {
        "yfov" => &mut lens.yfov,
        "aspectRatio" => lens.aspect_ratio.as_mut()?,
        "xmag" => &mut lens.xmag,
        "ymag" => &mut lens.ymag,
        "znear" => &mut lens.znear,
        "zfar" => &mut lens.zfar,
        _ => return None,
    }))
}
