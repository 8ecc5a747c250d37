//! What is known of a plant without growing it.

use fastrand::Rng;
use glam::{Vec3, vec3};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Spruce,
    Broadleaf,
    Birch,
    /// A square of grass, whose crown is the box that it fills.
    Grass,
}

#[derive(Clone, Copy, Debug)]
pub struct Plant {
    pub kind: Kind,
    pub seed: u64,
    /// From the forest's centre.
    pub foot: Vec3,
    /// The ellipsoid that the leaves fill.
    pub center: Vec3,
    pub radii: Vec3,
    pub leaf: Vec3,
}

pub fn between(random: &mut Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * random.f32()
}

impl Plant {
    pub fn tree(seed: u64, foot: Vec3, height: f32) -> Self {
        let random = &mut Rng::with_seed(seed);
        let (kind, width, bare, leaf) = match random.u8(..10) {
            0..4 => (Kind::Spruce, 0.19, 0.12, vec3(0.06, 0.15, 0.06)),
            4..8 => (Kind::Broadleaf, 0.3, 0.27, vec3(0.14, 0.3, 0.05)),
            _ => (Kind::Birch, 0.2, 0.3, vec3(0.42, 0.4, 0.05)),
        };
        let height = height * between(random, 0.7, 1.2) * if kind == Kind::Spruce { 1.2 } else { 1.0 };
        let width = width * between(random, 0.85, 1.2);
        let radii = height * vec3(width, 0.5 * (1.0 - bare), width);
        let tint = vec3(between(random, 0.7, 1.5), between(random, 0.85, 1.15), 1.0);
        Self { kind, seed, foot, center: foot + Vec3::Y * (height - radii.y), radii, leaf: leaf * tint }
    }

    pub fn grass(seed: u64, foot: Vec3, side: f32) -> Self {
        let radii = vec3(0.5 * side, 0.06 * side, 0.5 * side);
        Self {
            kind: Kind::Grass,
            seed,
            foot,
            center: foot + Vec3::Y * radii.y,
            radii,
            leaf: vec3(0.2, 0.32, 0.06),
        }
    }

    pub fn top(&self) -> f32 {
        self.center.y + self.radii.y
    }

    /// The least and the greatest corner of a box around every particle.
    pub fn bounds(&self) -> [Vec3; 2] {
        [(self.center - 1.5 * self.radii).with_y(self.foot.y), self.center + 1.5 * self.radii]
    }

    /// How much of a path, along the unit vector `direction`, lies in the crown: 1 is its radius.
    pub fn chord(&self, from: Vec3, direction: Vec3, length: f32) -> f32 {
        let mut radii = self.radii;
        if self.kind == Kind::Spruce {
            // The crown is a cone, taken as wide as it is where the path passes the trunk.
            let flat = direction.with_y(0.0);
            let passing = from.y
                + direction.y * ((self.center - from).dot(flat) / flat.length_squared().max(0.1)).max(0.0);
            let taper = (0.7 * (self.top() - passing) / self.radii.y).clamp(0.1, 1.0);
            radii *= vec3(taper, 1.0, taper);
        }
        let start = (from - self.center) / radii;
        let step = direction / radii;
        let middle = -start.dot(step) / step.length_squared();
        let half = ((1.0 - (start + step * middle).length_squared()).max(0.0) / step.length_squared()).sqrt();
        ((middle + half).min(length) - (middle - half).max(0.0)).max(0.0) / self.radii.x
    }

    /// From 0 on the crown's boundary to 1 at its centre.
    pub fn depth(&self, position: Vec3) -> f32 {
        (1.0 - ((position - self.center) / self.radii).length()).max(0.0)
    }
}
