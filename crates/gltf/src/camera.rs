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

/// What an animation pointer's `path` names within a camera.
pub fn field<'a>(json: &'a mut json::Camera, path: &str) -> Option<&'a mut [f32]> {
    let (lens, name) = match path.split_once('/')? {
        ("perspective", name) => (json.perspective.as_mut()?, name),
        ("orthographic", name) => (json.orthographic.as_mut()?, name),
        _ => return None,
    };
    Some(std::slice::from_mut(match name {
        "yfov" => &mut lens.yfov,
        "ymag" => &mut lens.ymag,
        "znear" => &mut lens.znear,
        "zfar" => &mut lens.zfar,
        _ => return None,
    }))
}
