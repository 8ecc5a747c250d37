//! Grows a plant's particles from its seed, by recursive branching, and hands each over as it is made.

use std::f32::consts::{PI, TAU};

use fastrand::Rng;
use glam::{Quat, Vec3, vec3};

use crate::tree::{Kind, Plant, between};

const BOUGHS: u32 = 48;
/// Each branch forks into this many, twice.
const FORKS: u32 = 5;

/// A streak with round ends.
pub struct Particle {
    pub from: Vec3,
    pub to: Vec3,
    pub radius: f32,
    pub color: Vec3,
    /// Wood is shaded as a cylinder.
    pub is_wood: bool,
}

/// Takes particles in sprays, each of which is lit as one.
pub trait Sink {
    fn spray(&mut self, center: Vec3);
    fn particle(&mut self, particle: &Particle);
}

struct Growth<'a, S> {
    plant: &'a Plant,
    random: Rng,
    sink: &'a mut S,
    /// The particles and the twigs that are still to come.
    particles: u32,
    twigs: u32,
    leaf_radius: f32,
}

/// Makes `particles` particles.
pub fn grow(plant: &Plant, particles: u32, sink: &mut impl Sink) {
    // Few leaves are large ones, so that every crown is about as dense.
    let leaf_radius = plant.radii.x * (1.6 / particles as f32).sqrt().min(0.1);
    let random = Rng::with_seed(plant.seed ^ 0x5eed);
    let mut growth = Growth { plant, random, sink, particles, twigs: 0, leaf_radius };
    if plant.kind == Kind::Grass { growth.grass() } else { growth.tree() }
}

impl<S: Sink> Growth<'_, S> {
    fn emit(&mut self, particle: Particle) {
        if self.particles > 0 {
            self.particles -= 1;
            self.sink.particle(&particle);
        }
    }

    /// In the unit ball, and mostly near its centre.
    fn scatter(&mut self) -> Vec3 {
        let bits = self.random.u64(..);
        let axis =
            |shift: u32| ((bits >> shift & 1023) + (bits >> (shift + 10) & 1023)) as f32 / 1023.0 - 1.0;
        vec3(axis(0), axis(20), axis(40))
    }

    fn wood(&mut self, from: Vec3, to: Vec3, radius: f32, is_trunk: bool) {
        let pale = is_trunk && self.plant.kind == Kind::Birch && self.random.u8(..5) > 0;
        let color = if pale { vec3(0.7, 0.68, 0.6) } else { vec3(0.13, 0.085, 0.05) }
            * between(&mut self.random, 0.8, 1.2);
        self.emit(Particle { from, to, radius, color, is_wood: true });
    }

    fn tree(&mut self) {
        let Plant { foot, center, radii, kind, .. } = *self.plant;
        let height = self.plant.top() - foot.y;
        let lean = 0.15 * radii.x * self.scatter().with_y(0.0);
        let trunk =
            |fraction: f32| foot + Vec3::Y * (0.94 * height * fraction) + lean * (PI * fraction).sin();
        let steps = (self.particles / 16).clamp(1, 64);
        let forks = if self.particles < 20_000 { 1 } else { 2 };
        for step in (0..steps).map(|step| step as f32) {
            let [from, to] = [step, step + 1.0].map(|step| step / steps as f32);
            self.sink.spray(trunk(from));
            self.wood(trunk(from), trunk(to), 0.016 * height * (1.03 - from), true);
        }
        let boughs = if kind == Kind::Spruce { 2 * BOUGHS } else { BOUGHS }.min(self.particles / 48 + 1);
        self.twigs = boughs * FORKS.pow(forks);
        for bough in (0..boughs).map(|bough| bough as f32) {
            let up = 2.0 * (bough + self.random.f32()) / boughs as f32 - 1.0;
            let (width, rise) = match kind {
                Kind::Spruce => (0.56 * (1.04 - up), -0.25),
                _ => ((1.0 - up * up).sqrt(), 0.7),
            };
            let outwards = Quat::from_rotation_y(2.4 * bough + self.random.f32()) * Vec3::X;
            let spread = width * radii.x * between(&mut self.random, 0.65, 1.0);
            let tip = center + Vec3::Y * (0.92 * up * radii.y) + outwards * spread;
            let start = trunk(((tip.y - rise * spread - foot.y) / (0.94 * height)).clamp(0.1, 1.0));
            self.branch(start, tip, 0.012 * spread + 0.001 * height, forks);
        }
    }

    fn branch(&mut self, from: Vec3, to: Vec3, radius: f32, forks: u32) {
        self.sink.spray(from.lerp(to, 0.6));
        self.wood(from, to, radius, false);
        if forks == 0 {
            return self.leaves(from, to);
        }
        let flatness = if self.plant.kind == Kind::Spruce { vec3(1.0, 0.3, 1.0) } else { Vec3::ONE };
        for fork in 0..FORKS {
            let start = from.lerp(to, 0.3 + 0.55 * (fork as f32 + self.random.f32()) / FORKS as f32);
            let heading =
                ((to - from).normalize_or_zero() + 1.8 * self.scatter() * flatness).normalize_or_zero();
            self.branch(start, start + heading * (0.36 * from.distance(to)), 0.45 * radius, forks - 1);
        }
    }

    fn leaves(&mut self, from: Vec3, to: Vec3) {
        let count = self.particles / self.twigs;
        let radius = self.leaf_radius;
        let (spread, length) = match self.plant.kind {
            Kind::Spruce => (vec3(0.07, 0.06, 0.07), 3.0),
            Kind::Birch => (vec3(0.1, 0.22, 0.1), 1.2),
            _ => (vec3(0.13, 0.08, 0.13), 1.5),
        };
        let color = self.plant.leaf * between(&mut self.random, 0.75, 1.25);
        self.twigs -= 1;
        for _ in 0..count {
            let from = from.lerp(to, self.random.f32().sqrt()) + self.scatter() * spread * self.plant.radii.x;
            let to = from + self.scatter() * (length * radius);
            let color = color * between(&mut self.random, 0.7, 1.3);
            self.emit(Particle { from, to, radius, color, is_wood: false });
        }
    }

    /// Clumps of blades, each an arc of three streaks.
    fn grass(&mut self) {
        let Plant { foot, radii, leaf, .. } = *self.plant;
        let radius = 0.5 * radii.x / (self.particles as f32).sqrt();
        while self.particles > 0 {
            let root = foot
                + radii
                    * vec3(between(&mut self.random, -1.0, 1.0), 0.0, between(&mut self.random, -1.0, 1.0));
            let color =
                leaf * vec3(between(&mut self.random, 0.7, 1.6), between(&mut self.random, 0.8, 1.2), 1.0);
            let height = 2.0 * radii.y * between(&mut self.random, 0.45, 1.0).powi(2);
            self.sink.spray(root);
            for _ in 0..8 {
                let bend = Quat::from_rotation_y(TAU * self.random.f32())
                    * Vec3::X
                    * (0.8 * height * self.random.f32());
                let root = root + 0.5 * bend;
                let at = |fraction: f32| {
                    root + Vec3::Y * (height * fraction * (1.3 - 0.3 * fraction))
                        + bend * (fraction * fraction)
                };
                for fraction in [0.0, 1.0 / 3.0, 2.0 / 3.0] {
                    let radius = radius * (1.0 - fraction);
                    let color = color * (0.6 + fraction);
                    self.emit(Particle {
                        from: at(fraction),
                        to: at(fraction + 1.0 / 3.0),
                        radius,
                        color,
                        is_wood: false,
                    });
                }
            }
        }
    }
}
