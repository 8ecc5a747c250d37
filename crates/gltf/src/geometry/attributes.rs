//! The attributes that a surface can do without. Their flaws are mended, and each is passed to `warn`.

use glam::{Vec2, Vec3, Vec4};

use super::source::Source;
use crate::error::Result;
use crate::json::Shape;

/// Eight-bit normals and weights are off by up to about half of this through rounding alone.
pub const TOLERANCE: f32 = 0.02;

pub type Warn<'a> = &'a dyn Fn(&'static str);

pub fn vectors<const N: usize, T: From<[f32; N]>>(values: Vec<f32>) -> Vec<T> {
    values.as_chunks().0.iter().map(|&vector| vector.into()).collect()
}

/// Replaces what is not finite, and says whether there was any.
pub fn replace_non_finite(values: &mut [f32], stand_in: f32) -> bool {
    let mut found = false;
    for value in values.iter_mut().filter(|value| !value.is_finite()) {
        *value = stand_in;
        found = true;
    }
    found
}

/// Empty if the primitive has none of this name and shape.
fn optional(source: &Source, name: &str, shape: Shape, warn: Warn) -> Result<Vec<f32>> {
    if source.shape(name).is_some_and(|found| found != shape) {
        warn("normals, tangents, texture coordinates or colours of the wrong type are ignored");
        return Ok(Vec::new());
    }
    source.attribute(name, shape)
}

/// Of unit length, or zero where the triangle's own is to be used.
pub fn normals(source: &Source, warn: Warn) -> Result<Vec<Vec3>> {
    let mut normals: Vec<Vec3> = vectors(optional(source, "NORMAL", Shape::Vec3, warn)?);
    if normals.iter().any(|normal| !normal.is_finite()) {
        warn("normals that hold a NaN or an infinity are ignored");
    }
    if normals.iter().any(|normal| normal.is_finite() && (normal.length() - 1.0).abs() > TOLERANCE) {
        warn("normals that are not of unit length were normalised");
    }
    normals.iter_mut().for_each(|normal| *normal = normal.normalize_or_zero());
    Ok(normals)
}

/// Empty if any is broken, so that a normal map gets new ones.
pub fn tangents(source: &Source, warn: Warn) -> Result<Vec<Vec4>> {
    let stored: Vec<Vec4> = vectors(optional(source, "TANGENT", Shape::Vec4, warn)?);
    if stored.iter().any(|tangent| !tangent.is_finite()) {
        warn("its tangents hold a NaN or an infinity, and are made anew");
        return Ok(Vec::new());
    }
    let unit = |tangent: Vec4| Some(tangent.truncate().try_normalize()?.extend(tangent.w.signum()));
    Ok(stored.into_iter().map(|tangent| unit(tangent).unwrap_or(Vec4::ZERO)).collect())
}

pub fn uvs(source: &Source, name: &str, warn: Warn) -> Result<Vec<Vec2>> {
    let mut values = optional(source, name, Shape::Vec2, warn)?;
    if replace_non_finite(&mut values, 0.0) {
        warn("a NaN or an infinity in its texture coordinates is taken as 0");
    }
    Ok(vectors(values))
}

pub fn colors(source: &Source, warn: Warn) -> Result<Vec<Vec4>> {
    let has_alpha = source.shape("COLOR_0") != Some(Shape::Vec3);
    let mut values = optional(source, "COLOR_0", if has_alpha { Shape::Vec4 } else { Shape::Vec3 }, warn)?;
    if replace_non_finite(&mut values, 1.0) {
        warn("a NaN or an infinity in its colours is taken as 1");
    }
    if has_alpha {
        return Ok(vectors(values));
    }
    Ok(vectors::<3, Vec3>(values).into_iter().map(|color| color.extend(1.0)).collect())
}
