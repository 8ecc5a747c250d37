//! Where a light's pages lie in space.

use glam::{Mat3, Vec2, Vec3};

use crate::Page;

/// From the first texel of a page to its last.
const STEPS: f32 = Page::SIDE as f32 - 1.0;

/// A visible point that a light may reach.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Receiver {
    /// Where it is.
    pub position: Vec3,
    /// The unit normal of its triangle.
    pub normal: Vec3,
    /// The side of a pixel there.
    pub pixel_size: f32,
}

/// Where a point falls in a map.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Spot {
    /// The page.
    pub page: Page,
    /// From 0 to 31; texels lie at whole numbers.
    pub texel: Vec2,
}

/// The virtual shadow map of one light. Two that are equal have the same pages.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Map {
    /// The light's position, or its direction if it is parallel.
    anchor: Vec3,
    radius: f32,
    parallel: bool,
}

impl Map {
    /// A cube around a point or spot light, which casters beyond `range` do not concern.
    pub fn around(position: Vec3, range: f32) -> Self {
        Self { anchor: position, radius: range, parallel: false }
    }

    /// One face for light along the unit vector `direction`, in a scene within `radius` of the origin.
    pub fn parallel(direction: Vec3, radius: f32) -> Self {
        Self { anchor: direction, radius, parallel: true }
    }

    /// The level whose texels are no larger than the receiver's pixel, or smaller where light grazes
    /// it. It is negative where even level 0 is finer than that.
    pub fn level_for(&self, receiver: &Receiver) -> i32 {
        let offset = receiver.position - self.anchor;
        let (half_face, away, finest) = match self.parallel {
            true => (self.radius, self.anchor, 31.0),
            false => (offset.abs().max_element(), offset.normalize_or_zero(), 15.0),
        };
        let texel = receiver.pixel_size * receiver.normal.dot(-away).clamp(0.125, 1.0).sqrt();
        (2.0 * half_face / (STEPS * texel)).log2().ceil().clamp(-8.0, finest) as i32
    }

    /// Where `position` falls at a level, in the map of the light with this number.
    pub fn locate(&self, light: u32, position: Vec3, level: i32) -> Spot {
        let offset = position - self.apex();
        let axis = offset.abs().max_position();
        let face = if self.parallel { 0 } else { 2 * axis as u8 + u8::from(offset[axis] < 0.0) };
        let local = self.axes(face).transpose() * offset;
        let level = level.clamp(0, 31) as u8;
        let half = f32::from(level).exp2() / 2.0;
        let at;
        let page;
        if self.parallel {
            at = local.truncate() / self.radius * half;
            page = at.floor();
        } else {
            at = (local.truncate() / local.z + 1.0) * half;
            page = at.floor().min(Vec2::splat(2.0 * half - 1.0)).max(Vec2::ZERO);
        }
        Spot {
            page: Page { light, face, level, x: page.x as i32, y: page.y as i32 },
            texel: (at - page) * STEPS,
        }
    }

    /// The origin and direction of the ray through a texel. Depth is counted in its lengths.
    pub fn ray(&self, page: Page, texel: Vec2) -> [Vec3; 2] {
        let across =
            (Vec2::new(page.x as f32, page.y as f32) + texel / STEPS) * 2.0 / f32::from(page.level).exp2();
        match self.parallel {
            true => [self.axes(0) * across.extend(-1.0) * self.radius, self.anchor],
            false => [self.anchor, self.axes(page.face) * (across - 1.0).extend(1.0)],
        }
    }

    /// Whether something in the box from `min` to `max` may be drawn in a page of this map.
    pub fn may_show(&self, page: Page, min: Vec3, max: Vec3) -> bool {
        if !self.parallel && self.anchor.max(min).min(max).distance(self.anchor) > self.radius {
            return false;
        }
        let low = -0.5;
        let high = STEPS + 0.5;
        let rays = [[low, low], [high, low], [high, high], [low, high]].map(|at| self.ray(page, at.into()));
        let [inner, inward] = self.ray(page, Vec2::splat(0.5 * STEPS));
        (0..4).all(|side| {
            let [from, along] = rays[side];
            let [next, next_along] = rays[(side + 1) % 4];
            let normal = along.cross(next - from + (next_along - along));
            let normal = normal * normal.dot(inner - from + (inward - along)).signum();
            normal.dot(Vec3::select(normal.cmpgt(Vec3::ZERO), max, min) - from) >= 0.0
        })
    }

    /// The depth up to which a caster on a texel's ray shades the receiver. What lies behind either
    /// the receiver or its plane does not, so no bias has to be tuned.
    pub fn shading_depth(&self, receiver: &Receiver, page: Page, texel: Vec2) -> f32 {
        let [origin, direction] = self.ray(page, texel);
        let own = self.axes(page.face).z_axis.dot(receiver.position - origin);
        let half_face = if self.parallel { self.radius } else { own };
        let texel_size = 2.0 * half_face / (STEPS * f32::from(page.level).exp2());
        let height = receiver.normal.dot(origin - receiver.position) - 0.25 * texel_size;
        let descent = -receiver.normal.dot(direction);
        if descent > 0.0 { own.min(height / descent) } else { own }
    }

    fn apex(&self) -> Vec3 {
        if self.parallel { Vec3::ZERO } else { self.anchor }
    }

    /// Across, down, and away from the light.
    fn axes(&self, face: u8) -> Mat3 {
        if self.parallel {
            let across =
                self.anchor.cross(if self.anchor.y.abs() < 0.9 { Vec3::Y } else { Vec3::X }).normalize();
            return Mat3::from_cols(across, self.anchor.cross(across), self.anchor);
        }
        let axis = |step: u8| Vec3::AXES[usize::from((face / 2 + step) % 3)];
        Mat3::from_cols(axis(1), axis(2), if face.is_multiple_of(2) { axis(0) } else { -axis(0) })
    }
}
