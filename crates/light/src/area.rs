//! Rectangles, discs, spheres and tubes.

use std::f32::consts::{FRAC_PI_4, PI};

use glam::{DVec3, Vec2, Vec3};

use crate::{Light, LightKind, Outline};

impl LightKind {
    /// Whether the light has a glowing surface, so that its intensity is a luminance.
    #[inline]
    pub const fn is_area(self) -> bool {
        match self {
            Self::Point | Self::Spot { .. } | Self::Directional => false,
            Self::Rectangle { .. } | Self::Disc { .. } | Self::Sphere { .. } | Self::Tube { .. } => true,
        }
    }

    /// Whether it is flat, and shines from one side only.
    #[inline]
    pub const fn is_panel(self) -> bool {
        matches!(self, Self::Rectangle { .. } | Self::Disc { .. })
    }

    /// How far its surface reaches from its position; 0 if it has none.
    #[inline]
    pub fn extent(self) -> f32 {
        match self {
            Self::Point | Self::Spot { .. } | Self::Directional => 0.0,
            Self::Rectangle { width, height, .. } => 0.5 * width.hypot(height),
            Self::Disc { radius } | Self::Sphere { radius } => radius,
            Self::Tube { radius, length } => radius.hypot(0.5 * length),
        }
    }

    /// What turns its intensity into candela: its area from the side where that is greatest, or 1 if it has none.
    #[inline]
    pub fn candela_per_intensity(self) -> f32 {
        match self {
            Self::Point | Self::Spot { .. } | Self::Directional => 1.0,
            Self::Rectangle { width, height, .. } => width * height,
            Self::Disc { radius } | Self::Sphere { radius } => PI * radius * radius,
            Self::Tube { radius, length } => 2.0 * radius * length,
        }
    }

    /// Its outline at 1 cd/m², if it lies at `to_light` from a point and has the unit `direction`. There is none
    /// behind a panel, inside a sphere or a tube, or for a light with no surface.
    #[inline]
    pub fn outline(self, to_light: Vec3, direction: Vec3) -> Option<Outline> {
        let is_in_front = to_light.dot(direction) < 0.0;
        match self {
            Self::Point | Self::Spot { .. } | Self::Directional => None,
            Self::Rectangle { right, width, height } => {
                let axes = [right * (0.5 * width), right.cross(direction) * (0.5 * height)];
                is_in_front.then(|| Outline::parallelogram(to_light, axes))
            }
            Self::Disc { radius } => is_in_front
                .then(|| Outline::ellipse(to_light, axes_across(direction).map(|axis| axis * radius))),
            Self::Sphere { radius } => {
                // The circle along which rays from the point touch it.
                let near = 1.0 - radius * radius / to_light.length_squared();
                let axes = || axes_facing(to_light.normalize()).map(|axis| axis * (radius * near.sqrt()));
                (near > 0.0).then(|| Outline::ellipse(to_light * near, axes()))
            }
            Self::Tube { radius, length } => {
                // A strip as wide as it looks, at the mean depth of the side that shows.
                let (inwards, distance) = to_light.reject_from_normalized(direction).normalize_and_length();
                let bulge = radius * (FRAC_PI_4 + (1.0 - FRAC_PI_4) * radius / distance);
                let half_width =
                    (distance - bulge) * radius / ((distance - radius) * (distance + radius)).sqrt();
                let axes = [direction * (0.5 * length), direction.cross(inwards) * half_width];
                (distance > radius).then(|| Outline::parallelogram(to_light - inwards * bulge, axes))
            }
        }
    }

    /// Whether its sizes are usable, and a rectangle's sides square to `direction`.
    pub(crate) fn has_valid_shape(self, direction: Vec3) -> bool {
        let is_size = |size: f32| (0.0..=Light::LARGEST_SIZE).contains(&size);
        match self {
            Self::Point | Self::Spot { .. } | Self::Directional => true,
            Self::Rectangle { right, width, height } => {
                let skew = Vec2::new(right.length_squared() - 1.0, right.dot(direction));
                is_size(width) && is_size(height) && skew.length() < 1e-3
            }
            Self::Disc { radius } | Self::Sphere { radius } => is_size(radius),
            Self::Tube { radius, length } => is_size(radius) && is_size(length),
        }
    }
}

/// Two unit vectors that are square to the unit vector `axis` and to each other (Duff and others 2017). Shaders
/// make the same two, so a light's record can give a side by its coordinates along them.
#[inline]
pub fn axes_across(axis: Vec3) -> [Vec3; 2] {
    let sign = if axis.z >= 0.0 { 1.0 } else { -1.0 };
    let a = -1.0 / (sign + axis.z);
    let b = axis.x * axis.y * a;
    [
        Vec3::new(1.0 + sign * axis.x * axis.x * a, sign * b, -sign * axis.x),
        Vec3::new(b, sign + axis.y * axis.y * a, -axis.y),
    ]
}

/// The unit vector nearest to `wanted` that is square to the unit vector `axis`.
pub(crate) fn square_to(axis: Vec3, wanted: Vec3) -> Vec3 {
    let square = |vector: Vec3| vector.reject_from_normalized(axis).normalize_or(axes_across(axis)[0]);
    // Twice, since little is left of a vector along the axis but rounding.
    square(square(wanted))
}

/// Like [`axes_across`], but they turn smoothly with `towards` in all but one seldom direction.
#[inline]
fn axes_facing(towards: Vec3) -> [Vec3; 2] {
    const ASKEW: Vec3 = Vec3::new(0.31, 0.17, 0.93);
    let across = towards.cross(ASKEW).normalize_or(axes_across(towards)[0]);
    [across, towards.cross(across)]
}

impl Light {
    /// The greatest width, height, radius or length of an area light.
    pub const LARGEST_SIZE: f32 = 1e6;

    /// A white, endless, shadow-casting panel of `nits` cd/m² that shines along `direction`. Its `size` is its
    /// width, which runs as nearly along `right` as it can, and its height.
    pub fn rectangle(position: DVec3, direction: Vec3, right: Vec3, size: Vec2, nits: f32) -> Self {
        let direction = direction.normalize_or_zero();
        let right = square_to(direction, right);
        let kind = LightKind::Rectangle { right, width: size.x, height: size.y };
        Self { kind, direction, ..Self::point(position, nits) }
    }

    /// A round panel, otherwise like a [`rectangle`](Self::rectangle).
    pub fn disc(position: DVec3, direction: Vec3, radius: f32, nits: f32) -> Self {
        let direction = direction.normalize_or_zero();
        Self { kind: LightKind::Disc { radius }, direction, ..Self::point(position, nits) }
    }

    /// A white, endless, shadow-casting ball of `nits` cd/m².
    pub fn sphere(position: DVec3, radius: f32, nits: f32) -> Self {
        Self { kind: LightKind::Sphere { radius }, ..Self::point(position, nits) }
    }

    /// A white, endless, shadow-casting tube of `nits` cd/m² between two points.
    pub fn tube(from: DVec3, to: DVec3, radius: f32, nits: f32) -> Self {
        let (direction, length) = (to - from).as_vec3().normalize_and_length();
        Self { kind: LightKind::Tube { radius, length }, direction, ..Self::point(from.midpoint(to), nits) }
    }

    /// An area light as it is seen from `position`, dimmed for its range. It has [none](LightKind::outline) where
    /// it gives nothing.
    #[inline]
    pub fn outline(&self, position: DVec3) -> Option<Outline> {
        let to_light = (self.position - position).as_vec3();
        let window = crate::falloff::window(to_light.length(), self.inverse_range());
        let luminance = self.color * (self.intensity * window);
        Some(Outline { luminance, ..self.kind.outline(to_light, self.direction)? })
    }
}
