use glam::DVec3;

use crate::GridError;

/// An origin and three orthonormal axes: `u` and `v` in the plane, and its normal.
///
/// The frame may be of either hand: that of [`Plane::XZ`] is left-handed, so that all of its axes
/// point the way the world's do.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(try_from = "Unchecked"))]
pub struct Plane {
    origin: DVec3,
    u: DVec3,
    v: DVec3,
    normal: DVec3,
}

impl Plane {
    /// The ground where y is up: `u` is x, and `v` is z.
    pub const XZ: Self = Self { origin: DVec3::ZERO, u: DVec3::X, v: DVec3::Z, normal: DVec3::Y };
    /// The ground where z is up: `u` is x, and `v` is y.
    pub const XY: Self = Self { origin: DVec3::ZERO, u: DVec3::X, v: DVec3::Y, normal: DVec3::Z };
    /// The ground where x is up: `u` is y, and `v` is z.
    pub const YZ: Self = Self { origin: DVec3::ZERO, u: DVec3::Y, v: DVec3::Z, normal: DVec3::X };

    /// The plane through `origin` that faces `normal`, which may have any length.
    pub fn new(origin: DVec3, normal: DVec3) -> Result<Self, GridError> {
        let normal = normal.try_normalize().ok_or(GridError::Axes)?;
        let (u, v) = normal.any_orthonormal_pair();
        Self { origin, u, v, normal }.with_origin(origin)
    }

    /// The plane through `origin` that holds `u` and `v`. The first keeps its direction, the second
    /// is turned square to it, and the normal is `u × v`.
    pub fn from_axes(origin: DVec3, u: DVec3, v: DVec3) -> Result<Self, GridError> {
        let u = u.try_normalize().ok_or(GridError::Axes)?;
        let across = u.cross(v.normalize_or_zero());
        if across.length() < 1e-6 {
            return Err(GridError::Axes);
        }
        let v = across.cross(u).normalize();
        Self { origin, u, v, normal: u.cross(v) }.with_origin(origin)
    }

    /// The same axes at another origin.
    pub fn with_origin(self, origin: DVec3) -> Result<Self, GridError> {
        if origin.is_finite() { Ok(Self { origin, ..self }) } else { Err(GridError::Origin) }
    }

    /// The least corner of cell (0, 0, 0).
    #[inline]
    pub fn origin(&self) -> DVec3 {
        self.origin
    }

    /// The axis along which `i` counts.
    #[inline]
    pub fn u(&self) -> DVec3 {
        self.u
    }

    /// The axis along which `j` counts.
    #[inline]
    pub fn v(&self) -> DVec3 {
        self.v
    }

    /// The axis along which layers count.
    #[inline]
    pub fn normal(&self) -> DVec3 {
        self.normal
    }

    /// A position's coordinates along `u`, `v` and the normal.
    #[inline]
    pub fn local_from_world(&self, position: DVec3) -> DVec3 {
        self.along_axes(position - self.origin)
    }

    /// The position with these coordinates along `u`, `v` and the normal.
    #[inline]
    pub fn world_from_local(&self, local: DVec3) -> DVec3 {
        self.origin + (self.u * local.x + self.v * local.y + self.normal * local.z)
    }

    /// The least and greatest local coordinates of a box along the world's axes.
    pub fn local_bounds(&self, [min, max]: [DVec3; 2]) -> Result<[DVec3; 2], GridError> {
        if !(min.is_finite() && max.is_finite() && min.cmple(max).all()) {
            return Err(GridError::Bounds);
        }
        let corners = (0..8).map(|corner| glam::BVec3::from_array([1, 2, 4].map(|bit| corner & bit != 0)));
        Ok(corners
            .map(|upper| self.local_from_world(DVec3::select(upper, max, min)))
            .fold([DVec3::INFINITY, DVec3::NEG_INFINITY], |[min, max], at| [min.min(at), max.max(at)]))
    }

    #[inline]
    pub(crate) fn along_axes(&self, vector: DVec3) -> DVec3 {
        DVec3::new(vector.dot(self.u), vector.dot(self.v), vector.dot(self.normal))
    }
}

#[cfg(feature = "serde")]
#[derive(serde::Deserialize)]
struct Unchecked {
    origin: DVec3,
    u: DVec3,
    v: DVec3,
    normal: DVec3,
}

#[cfg(feature = "serde")]
impl TryFrom<Unchecked> for Plane {
    type Error = &'static str;

    fn try_from(Unchecked { origin, u, v, normal }: Unchecked) -> Result<Self, Self::Error> {
        let axes = glam::DMat3::from_cols(u, v, normal);
        if origin.is_finite() && (axes.transpose() * axes).abs_diff_eq(glam::DMat3::IDENTITY, 1e-9) {
            Ok(Self { origin, u, v, normal })
        } else {
            Err("a plane needs a finite origin and orthonormal axes")
        }
    }
}
