use glam::{DAffine3, DVec3, Mat3, Quat, Vec3};

/// Places an object in the world. The translation is `f64`, so that a far place is as exact as a near one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    /// Rotation, scale and shear.
    pub linear: Mat3,
    /// Where the object's origin lands.
    pub translation: DVec3,
}

impl Transform {
    /// Leaves everything where it is.
    pub const IDENTITY: Self = Self::from_translation(DVec3::ZERO);

    /// A move alone.
    pub const fn from_translation(translation: DVec3) -> Self {
        Self { linear: Mat3::IDENTITY, translation }
    }

    /// Scales, then rotates, then moves.
    #[inline]
    pub fn new(translation: DVec3, rotation: Quat, scale: Vec3) -> Self {
        Self { linear: Mat3::from_quat(rotation) * Mat3::from_diagonal(scale), translation }
    }

    /// Where a point of the object lies in the world.
    #[inline]
    pub fn point(&self, point: Vec3) -> DVec3 {
        self.translation + self.linear.as_dmat3() * point.as_dvec3()
    }

    /// Whether it holds no NaN and no infinity.
    #[inline]
    pub fn is_finite(&self) -> bool {
        self.linear.is_finite() && self.translation.is_finite()
    }
}

impl From<DAffine3> for Transform {
    #[inline]
    fn from(affine: DAffine3) -> Self {
        Self { linear: affine.matrix3.as_mat3(), translation: affine.translation }
    }
}

/// `parent * child` applies the child first.
impl std::ops::Mul for Transform {
    type Output = Self;

    #[inline]
    fn mul(self, child: Self) -> Self {
        let translation = self.translation + self.linear.as_dmat3() * child.translation;
        Self { linear: self.linear * child.linear, translation }
    }
}
