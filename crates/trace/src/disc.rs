//! The points at which a light's disc or square is sampled, and sets of them as 64-bit words.

use std::f32::consts::{FRAC_1_SQRT_2, TAU};
use std::sync::LazyLock;

use glam::{UVec2, Vec2, Vec3, Vec4};

/// The golden angle, in turns.
const GOLDEN_TURN: f32 = 0.381_966;
/// Of the square's rank-1 lattice: the step that keeps its points farthest apart.
const LATTICE_STEP: u32 = 19;
const COUNT: usize = DiscSamples::COUNT as usize;
const SIDE: usize = DiscSamples::TABLE_SIDE as usize;
/// The table's columns and rows stand for values from −1 to 1, this many to a unit.
const STEPS_A_UNIT: f32 = 0.5 * (SIDE - 1) as f32;

static SAMPLES: LazyLock<DiscSamples> =
    LazyLock::new(|| DiscSamples::new(|index| DiscSamples::spiral(index, DiscSamples::COUNT)));
static SQUARE_SAMPLES: LazyLock<DiscSamples> = LazyLock::new(|| {
    DiscSamples::new(|index| {
        let cell = UVec2::new(index, index * LATTICE_STEP % DiscSamples::COUNT).as_vec2();
        ((2.0 * cell + 1.0) / DiscSamples::COUNT as f32 - 1.0) * DiscSamples::SQUARE_CORNER
    })
});

/// 64 fixed points in the unit disc. In a word, bit `i` stands for sample `i`.
///
/// A half-plane `h` holds the points with `h.x * x + h.y * y + h.z ≥ 0`.
#[derive(Debug)]
pub struct DiscSamples {
    /// Each axis's coordinates, four samples at a time.
    lanes: [[Vec4; COUNT / 4]; 2],
    /// For each axis, the samples below each of [`SIDE`] even steps from −1 to 1.
    below: [[u64; SIDE]; 2],
}

impl DiscSamples {
    /// How many samples there are.
    pub const COUNT: u32 = 64;
    /// The rows and the columns of the [table](Self::half_plane_table).
    pub const TABLE_SIDE: u32 = 128;

    /// Each coordinate of a corner of the [square](Self::square).
    pub const SQUARE_CORNER: f32 = FRAC_1_SQRT_2;

    /// A pattern that fills the greatest square in the disc, with 64 different steps along each of its sides.
    #[inline]
    pub fn square() -> &'static Self {
        &SQUARE_SAMPLES
    }

    /// Point `index` of `count` that cover the square from −1 to 1 evenly. A lone one is the centre.
    pub fn on_square(index: u32, count: u32) -> Vec2 {
        if count == 1 {
            return Vec2::ZERO;
        }
        let step = index as f32 + 0.5;
        2.0 * Vec2::new(step / count as f32, (step * GOLDEN_TURN).fract()) - 1.0
    }

    /// The pattern that every backend uses for the whole disc.
    #[inline]
    pub fn get() -> &'static Self {
        &SAMPLES
    }

    /// Point `index` of a sunflower spiral of `count` points (Vogel 1979). A lone one is the centre.
    pub fn spiral(index: u32, count: u32) -> Vec2 {
        if count == 1 {
            return Vec2::ZERO;
        }
        let radius = ((index as f32 + 0.5) / count as f32).sqrt();
        radius * Vec2::from_angle(TAU * (index as f32 * GOLDEN_TURN).fract())
    }

    /// The indices of a word's samples, in ascending order.
    #[inline]
    pub fn indices(mut word: u64) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let index = (word != 0).then(|| word.trailing_zeros() as usize)?;
            word &= word - 1;
            Some(index)
        })
    }

    fn new(point: fn(u32) -> Vec2) -> Self {
        let points: [Vec2; COUNT] = std::array::from_fn(|index| point(index as u32));
        let four =
            |axis: usize, first: usize| Vec4::from_array([0, 1, 2, 3].map(|i| points[first + i][axis]));
        let below = |axis: usize, step: usize| {
            let is_below = |index: &usize| points[*index][axis] < step as f32 / STEPS_A_UNIT - 1.0;
            (0..COUNT).filter(is_below).fold(0, |word, index| word | 1 << index)
        };
        Self {
            lanes: [0, 1].map(|axis| std::array::from_fn(|group| four(axis, 4 * group))),
            below: [0, 1].map(|axis| std::array::from_fn(|step| below(axis, step))),
        }
    }

    /// A sample: for the whole disc, that point of the [spiral](Self::spiral) of 64. Indices wrap.
    #[inline]
    pub fn point(&self, index: usize) -> Vec2 {
        let index = index % COUNT;
        Vec2::new(self.lanes[0][index / 4][index % 4], self.lanes[1][index / 4][index % 4])
    }

    /// Exactly the samples in a half-plane.
    #[inline]
    pub fn in_half_plane(&self, half_plane: Vec3) -> u64 {
        let Vec3 { x, y, z } = half_plane;
        if z.abs() > x.abs() + y.abs() {
            return if z > 0.0 { u64::MAX } else { 0 };
        }
        let [xs, ys] = &self.lanes;
        let limit = Vec4::splat(-z);
        let mut word = 0;
        for group in 0..COUNT / 4 {
            word |= u64::from((xs[group] * x + ys[group] * y).cmpge(limit).bitmask()) << (4 * group);
        }
        word
    }

    /// The samples in a rectangle, and perhaps some just outside it.
    #[inline]
    pub(crate) fn near_rectangle(&self, min: Vec2, max: Vec2) -> u64 {
        let step = |coordinate: f32, margin: f32| {
            (((coordinate + 1.0) * STEPS_A_UNIT + margin) as usize).min(SIDE - 1)
        };
        let between =
            |axis: usize| self.below[axis][step(max[axis], 1.5)] & !self.below[axis][step(min[axis], -0.5)];
        between(0) & between(1)
    }

    /// The samples of 128 × 128 half-planes, for a shader to [look up](Self::look_up).
    ///
    /// Rows and columns both count from −1 to 1. Row `t` has the normal `(t, 1 − |t|)`, and the column
    /// is `z` once that normal has unit length.
    pub fn half_plane_table(&self) -> Vec<u64> {
        let value = |step: usize| step as f32 / STEPS_A_UNIT - 1.0;
        let words = (0..SIDE * SIDE).map(|entry| {
            let turn = value(entry / SIDE);
            let normal = Vec2::new(turn, 1.0 - turn.abs()).normalize();
            self.in_half_plane(normal.extend(value(entry % SIDE)))
        });
        words.collect()
    }

    /// About the samples in a half-plane, from the [table](Self::half_plane_table). Opposite half-planes
    /// get opposite words, so that no light leaks between two triangles.
    pub fn look_up(table: &[u64], half_plane: Vec3) -> u64 {
        let flipped = half_plane.y < 0.0 || half_plane.y == 0.0 && half_plane.x < 0.0;
        let Vec3 { x, y, z } = if flipped { -half_plane } else { half_plane };
        let step = |value: f32| (((value + 1.0) * STEPS_A_UNIT + 0.5) as usize).min(SIDE - 1);
        let entry = SIDE * step(x / (x.abs() + y)) + step(z / x.hypot(y));
        let word = table.get(entry).copied().unwrap_or(0);
        if flipped { !word } else { word }
    }
}
