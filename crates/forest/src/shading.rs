//! Light falls off exponentially with a particle's depth in its crown, and neighbours shadow it by chance.

use std::f32::consts::PI;

use fastrand::Rng;
use glam::Vec3;
use lampgrid_scene::Light;

use crate::Forest;
use crate::canvas::Sprite;
use crate::growth::{Particle, Sink};
use crate::tree::{Kind, Plant};

/// A plant is lit by this many of the lights, the strongest at its centre.
const LIGHTS: usize = 4;
/// How fast direct light falls with the path through a crown, and ambient light with the depth in it.
pub const EXTINCTION: f32 = 1.5;
const AMBIENT_EXTINCTION: f32 = 2.2;
const AMBIENT_FLOOR: f32 = 0.3;

/// One light at the present spray.
#[derive(Clone, Copy, Default)]
struct Beam {
    towards: Vec3,
    /// After the plant's own crown.
    lux: Vec3,
    /// The chance of passing the neighbours.
    chance: f32,
}

/// Lights one plant's particles, and draws them.
pub struct Shader<'a> {
    forest: &'a Forest,
    plant: &'a Plant,
    lights: Vec<&'a Light>,
    sky: Vec3,
    beams: [Beam; LIGHTS],
    ambient: Vec3,
    random: Rng,
    pub sprite: Sprite,
}

impl<'a> Shader<'a> {
    pub fn new(forest: &'a Forest, plant: &'a Plant, lights: &'a [Light], sky: Vec3, sprite: Sprite) -> Self {
        let strength =
            |light: &Light| light.incident(forest.center + plant.center.as_dvec3()).lux.max_element();
        let mut ranked: Vec<(f32, &Light)> =
            lights.iter().map(|it| (strength(it), it)).filter(|it| it.0 > 0.0).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        let lights = ranked.into_iter().take(LIGHTS).map(|(_, light)| light).collect();
        let beams = Default::default();
        let random = Rng::with_seed(!plant.seed);
        Self { forest, plant, lights, sky, beams, ambient: sky, random, sprite }
    }
}

impl Sink for Shader<'_> {
    fn spray(&mut self, center: Vec3) {
        let crowned = f32::from(self.plant.kind != Kind::Grass);
        for (beam, light) in self.beams.iter_mut().zip(&self.lights) {
            let incident = light.incident(self.forest.center + center.as_dvec3());
            let own = crowned * self.plant.chord(center, incident.towards, incident.distance);
            let all = self.forest.chords(center, incident.towards, incident.distance);
            let chance = if light.casts_shadow { (-EXTINCTION * (all - own).max(0.0)).exp() } else { 1.0 };
            *beam = Beam { towards: incident.towards, lux: incident.lux * (-EXTINCTION * own).exp(), chance };
        }
        self.ambient =
            self.sky * (-AMBIENT_EXTINCTION * crowned * self.plant.depth(center)).exp().max(AMBIENT_FLOOR);
    }

    fn particle(&mut self, particle: &Particle) {
        let mut lux = Vec3::ZERO;
        for beam in &self.beams[..self.lights.len()] {
            let reached =
                if particle.is_wood { beam.chance } else { f32::from(self.random.f32() < beam.chance) };
            // A leaf faces any way, and is lit from both sides.
            let facing = if particle.is_wood { 1.0 } else { 0.35 + 0.65 * self.random.f32() };
            lux += beam.lux * (reached * facing);
        }
        let ambient = particle.color * self.ambient;
        let direct = particle.color * lux / PI;
        let towards = particle.is_wood.then_some(self.beams[0].towards);
        self.sprite.streak(particle, [ambient, direct], towards, self.random.f32());
    }
}
