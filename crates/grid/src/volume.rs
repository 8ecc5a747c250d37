use glam::DVec3;

/// What a light can reach: a sphere, or the part of one within an angle of an axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Volume {
    pub(crate) apex: DVec3,
    pub(crate) radius: f64,
    pub(crate) cone: Option<Cone>,
}

/// A unit axis, and the sine and cosine of the half-angle about it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Cone {
    pub axis: DVec3,
    pub sin: f64,
    pub cos: f64,
}

impl Volume {
    /// A sphere. The radius may be infinite. With a negative radius, or a NaN anywhere, it is empty.
    #[inline]
    pub fn sphere(center: DVec3, radius: f64) -> Self {
        Self { apex: center, radius, cone: None }
    }

    /// The part of the sphere about `apex` that lies within `half_angle` radians of `axis`. It is the
    /// whole sphere if the axis has no direction, or the angle is not from 0 up to π.
    #[inline]
    pub fn cone(apex: DVec3, axis: DVec3, radius: f64, half_angle: f64) -> Self {
        let axis = axis.try_normalize().filter(|_| (0.0..std::f64::consts::PI).contains(&half_angle));
        let (sin, cos) = half_angle.sin_cos();
        Self { apex, radius, cone: axis.map(|axis| Cone { axis, sin, cos }) }
    }
}

impl Cone {
    /// How far a cone of radius 1 reaches along a unit direction whose dot product with the axis is
    /// `along`: max(0, cos(max(0, angle to the axis − half-angle))).
    #[inline]
    pub fn support(&self, along: f64) -> f64 {
        if along >= self.cos {
            return 1.0;
        }
        (along * self.cos + (1.0 - along * along).max(0.0).sqrt() * self.sin).max(0.0)
    }

    /// Whether the endless cone meets a sphere whose centre is `offset` from the apex.
    #[inline]
    pub fn meets_sphere(&self, offset: DVec3, radius: f64) -> bool {
        let along = offset.dot(self.axis);
        let across = offset.cross(self.axis).length();
        across * self.cos - along * self.sin <= radius
    }
}
