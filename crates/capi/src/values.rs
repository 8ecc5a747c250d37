//! The plain values, which never grow.

use lampgrid::glam::{DVec3, Mat3, Quat, Vec3};
use lampgrid::{Layers, Transform};

use crate::status::{Result, unknown};

/// Zero is false, and all else is true.
pub type LampgridBool = u32;

/// A set of up to eight layers, one a bit. Objects lie on layers, and lights choose among them.
pub type LampgridLayers = u32;

pub(crate) fn layers(bits: LampgridLayers) -> Result<Layers> {
    u8::try_from(bits).map(Layers).map_err(|_| unknown("set of layers; there are eight", bits))
}

/// Zero stands for none.
pub(crate) fn unless_zero<T: Default + PartialEq>(value: T) -> Option<T> {
    (value != T::default()).then_some(value)
}

/// A direction, a colour, or a position in an object's own space.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct LampgridVec3 {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}

impl From<LampgridVec3> for Vec3 {
    fn from(LampgridVec3 { x, y, z }: LampgridVec3) -> Self {
        Self { x, y, z }
    }
}

impl From<Vec3> for LampgridVec3 {
    fn from(Vec3 { x, y, z }: Vec3) -> Self {
        Self { x, y, z }
    }
}

/// A position in the world. It has double precision, so that a far place is as exact as a near one.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct LampgridPoint {
    pub x: f64,
    pub y: f64,
    pub z: f64,
}

impl From<LampgridPoint> for DVec3 {
    fn from(LampgridPoint { x, y, z }: LampgridPoint) -> Self {
        Self { x, y, z }
    }
}

impl From<DVec3> for LampgridPoint {
    fn from(DVec3 { x, y, z }: DVec3) -> Self {
        Self { x, y, z }
    }
}

/// A rotation, as a unit quaternion.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct LampgridQuat {
    pub x: f32,
    pub y: f32,
    pub z: f32,
    pub w: f32,
}

impl From<LampgridQuat> for Quat {
    fn from(LampgridQuat { x, y, z, w }: LampgridQuat) -> Self {
        Self::from_xyzw(x, y, z, w)
    }
}

impl From<Quat> for LampgridQuat {
    fn from(rotation: Quat) -> Self {
        let [x, y, z, w] = rotation.to_array();
        Self { x, y, z, w }
    }
}

/// Places an object in the world: where its three axes point, and where its origin lands.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct LampgridTransform {
    pub x_axis: LampgridVec3,
    pub y_axis: LampgridVec3,
    pub z_axis: LampgridVec3,
    pub translation: LampgridPoint,
}

impl From<LampgridTransform> for Transform {
    fn from(LampgridTransform { x_axis, y_axis, z_axis, translation }: LampgridTransform) -> Self {
        let linear = Mat3::from_cols(x_axis.into(), y_axis.into(), z_axis.into());
        Self { linear, translation: translation.into() }
    }
}

impl From<Transform> for LampgridTransform {
    fn from(Transform { linear, translation }: Transform) -> Self {
        let [x_axis, y_axis, z_axis] = [linear.x_axis, linear.y_axis, linear.z_axis].map(Into::into);
        Self { x_axis, y_axis, z_axis, translation: translation.into() }
    }
}
