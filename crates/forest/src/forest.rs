//! Where the plants stand, what they shadow, and the order in which they are drawn.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use fastrand::Rng;
use glam::{DVec2, DVec3, IVec2, Vec2, Vec3, Vec3Swizzles};
use lampgrid_scene::Light;
use rayon::prelude::*;

use crate::Canvas;
use crate::canvas::Sprite;
use crate::growth::grow;
use crate::shading::{EXTINCTION, Shader};
use crate::tree::{Kind, Plant};

/// A square of grass has at most this many particles, however near it is.
const MOST_GRASS: f32 = 60_000.0;

/// Why a forest cannot be planted or drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ForestError {
    /// An option or a canvas breaks the rule in the text.
    #[error("{0}")]
    Invalid(&'static str),
    /// The machine cannot hold the canvas.
    #[error("there is no memory for a canvas of this size; free some, or use a smaller size")]
    Memory,
}

/// What grows. Up is +y.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// Up to 100,000.
    pub trees: u32,
    /// For each tree, from 1 to 1,000,000.
    pub particles: u32,
    /// The same seed gives the same forest.
    pub seed: u64,
    /// Of a typical tree.
    pub height: f32,
    /// The x and z of the forest's middle.
    pub center: DVec2,
    /// Its width along x and z. By default the crowns just touch.
    pub extent: Option<Vec2>,
    /// Whether grass grows among the trees.
    pub grass: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            trees: 100,
            particles: 100_000,
            seed: 1,
            height: 12.0,
            center: DVec2::ZERO,
            extent: None,
            grass: true,
        }
    }
}

impl Options {
    /// The forest's width along x and z.
    pub fn size(&self) -> Vec2 {
        self.extent.unwrap_or(Vec2::splat(0.48 * self.height * (self.trees.max(1) as f32).sqrt()))
    }
}

/// Trees and grass, as seeds.
#[derive(Clone, Debug)]
pub struct Forest {
    pub(crate) center: DVec3,
    plants: Vec<Plant>,
    particles: u32,
    /// The trees whose trunks stand in each square.
    squares: HashMap<IVec2, Vec<u32>>,
    square: f32,
    /// The least and the greatest corner of all the trees.
    bounds: [Vec3; 2],
}

impl Forest {
    /// `ground` gives the height at an x and z, or `None` where nothing may grow.
    pub fn plant(options: &Options, ground: impl Fn(DVec2) -> Option<f64>) -> Result<Self, ForestError> {
        let Options { trees, particles, height, .. } = *options;
        let size = options.size();
        if trees > 100_000 || !(1..=1_000_000).contains(&particles) {
            return Err(ForestError::Invalid(
                "a forest has at most 100,000 trees, each of 1 to 1,000,000 particles",
            ));
        }
        if !(1e-6..1e9).contains(&height)
            || !(0.0..1e4).contains(&(size.element_sum() / height))
            || size.min_element() <= 0.0
            || !options.center.is_finite()
        {
            return Err(ForestError::Invalid(
                "trees need a height above 0, and a place at most 5,000 heights across",
            ));
        }
        let center = DVec3::new(options.center.x, ground(options.center).unwrap_or(0.0), options.center.y);
        let foot = |at: Vec2| {
            let y = ground(options.center + at.as_dvec2()).filter(|y| y.is_finite())?;
            Some(Vec3::new(at.x, (y - center.y) as f32, at.y))
        };
        // Steps of the plastic number leave no clumps and no gaps, wherever they stop.
        let random = &mut Rng::with_seed(options.seed);
        let step = DVec2::new(0.754_877_666_246_692_7, 0.569_840_290_998_053_2);
        let places = (0..64 * trees).filter_map(|i| {
            let jitter = (Vec2::new(random.f32(), random.f32()) - 0.5) * (0.5 / (trees as f32).sqrt());
            let at = ((step * f64::from(i) + 0.5).fract().as_vec2() - 0.5 + jitter) * size;
            Some(Plant::tree(random.u64(..), foot(at)?, height))
        });
        let mut plants: Vec<Plant> = places.take(trees as usize).collect();
        let mut squares = HashMap::<IVec2, Vec<u32>>::new();
        let square = height;
        let mut bounds = [Vec3::MAX, Vec3::MIN];
        for (tree, index) in plants.iter().zip(0..) {
            squares.entry((tree.foot.xz() / square).floor().as_ivec2()).or_default().push(index);
            bounds = [bounds[0].min(tree.bounds()[0]), bounds[1].max(tree.bounds()[1])];
        }
        let side = height / 3.0;
        let half = ((0.5 * size + 4.0 * height) / side).as_ivec2().min(IVec2::splat(400));
        for at in (-half.y..=half.y)
            .flat_map(|z| (-half.x..=half.x).map(move |x| IVec2::new(x, z)))
            .filter(|_| options.grass)
        {
            plants.extend(foot(at.as_vec2() * side).map(|foot| Plant::grass(random.u64(..), foot, side)));
        }
        Ok(Self { center, plants, particles, squares, square, bounds })
    }

    /// How many trees found ground.
    pub fn trees(&self) -> usize {
        self.squares.values().map(Vec::len).sum()
    }

    /// The share of light that passes the crowns from `position` along the unit vector `towards`.
    pub fn transmittance(&self, position: DVec3, towards: Vec3, distance: f32) -> f32 {
        (-EXTINCTION * self.chords((position - self.center).as_vec3(), towards, distance)).exp()
    }

    /// The sum of a path's chords through the crowns.
    pub(crate) fn chords(&self, from: Vec3, towards: Vec3, distance: f32) -> f32 {
        let [a, b] = self.bounds.map(|corner| (corner - from) / towards);
        let enter = a.min(b).max_element().max(0.0);
        let leave = a.max(b).min_element().min(distance);
        // Beyond a few trees the light is gone, or the sun is so low that it hardly counts.
        let ends =
            [enter, leave.min(enter + 8.0 * self.square)].map(|at| (from + towards * at).xz() / self.square);
        if !(enter < leave && ends[0].is_finite() && ends[1].is_finite()) {
            return 0.0;
        }
        let [low, high] =
            [ends[0].min(ends[1]) - 0.5, ends[0].max(ends[1]) + 0.5].map(|at| at.floor().as_ivec2());
        let squares = (low.y..=high.y).flat_map(|z| (low.x..=high.x).map(move |x| IVec2::new(x, z)));
        let trees = squares.filter_map(|square| self.squares.get(&square)).flatten();
        trees.map(|&tree| self.plants[tree as usize].chord(from, towards, distance)).sum()
    }

    /// Draws every plant in view, on all cores, under these lights and a sky of this luminance. It calls
    /// `tree_done` for each tree, and gives the number of particles that were made.
    pub fn draw(&self, canvas: &mut Canvas, lights: &[Light], sky: Vec3, tree_done: impl Fn() + Sync) -> u64 {
        let projection = canvas.projection(self.center);
        let canvas = Mutex::new(canvas);
        let counts = self.plants.par_iter().with_max_len(1).map(|plant| {
            let is_tree = plant.kind != Kind::Grass;
            let pixels = 2.0 * plant.radii.x * projection.scale_at(plant.center);
            let particles =
                if is_tree { self.particles } else { (0.4 * pixels * pixels).min(MOST_GRASS) as u32 };
            let window = projection.window(plant.bounds()).filter(|_| particles > 0);
            let made = window.map_or(0, |window| {
                let mut shader = Shader::new(self, plant, lights, sky, Sprite::new(projection, window));
                grow(plant, particles, &mut shader);
                canvas.lock().unwrap_or_else(PoisonError::into_inner).lay(&shader.sprite);
                particles.into()
            });
            is_tree.then(&tree_done);
            made
        });
        counts.sum()
    }
}
