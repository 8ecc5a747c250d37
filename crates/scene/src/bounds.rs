use glam::DVec3;

use crate::Transform;

/// A box along the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The least corner.
    pub min: DVec3,
    /// The greatest corner.
    pub max: DVec3,
}

impl Bounds {
    /// Holds nothing, and leaves a union unchanged.
    pub const EMPTY: Self = Self { min: DVec3::INFINITY, max: DVec3::NEG_INFINITY };

    /// The least box that holds `points`.
    pub fn around(points: impl IntoIterator<Item = DVec3>) -> Self {
        points.into_iter().fold(Self::EMPTY, |bounds, point| bounds.union(Self { min: point, max: point }))
    }

    /// The least box that holds both.
    #[must_use]
    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Whether it holds no point.
    #[inline]
    pub fn is_empty(&self) -> bool {
        !self.min.cmple(self.max).all()
    }

    /// The middle.
    #[inline]
    pub fn center(&self) -> DVec3 {
        0.5 * (self.min + self.max)
    }

    /// The lengths of its sides.
    #[inline]
    pub fn size(&self) -> DVec3 {
        (self.max - self.min).max(DVec3::ZERO)
    }

    /// The least box that holds this one after `transform`.
    #[must_use]
    #[inline]
    pub fn transformed(self, transform: &Transform) -> Self {
        if self.is_empty() {
            return Self::EMPTY;
        }
        let linear = transform.linear.as_dmat3();
        let center = transform.translation + linear * self.center();
        let half = linear.abs() * (0.5 * self.size());
        Self { min: center - half, max: center + half }
    }
}
