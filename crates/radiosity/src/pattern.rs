//! The fixed samples behind every ray. A seed names its samples for good, so that old and new form
//! factors cancel exactly, and a solution does not depend on the edits that led to it.

use std::f32::consts::TAU;
use std::sync::LazyLock;

use glam::{Vec2, Vec3};

/// The samples in a pattern.
pub const LENGTH: u32 = 1024;
const PATTERNS: u32 = 64;

/// A point on a triangle, and a cosine-weighted direction about +z.
#[derive(Clone, Copy)]
pub struct Sample {
    pub weights: Vec2,
    pub direction: Vec3,
}

static TABLE: LazyLock<Vec<Sample>> = LazyLock::new(|| {
    let points: Vec<[u32; 4]> = (0..LENGTH).map(sobol).collect();
    let sample = |pattern: u32, point: &[u32; 4]| {
        let [u, v, s, t] = [0, 1, 2, 3].map(|axis| unit(scramble(point[axis], mix(pattern, axis as u32))));
        let direction = (Vec2::from_angle(TAU * v) * u.sqrt()).extend((1.0 - u).sqrt());
        Sample { weights: Vec2::new(1.0 - t, t) * s.sqrt(), direction }
    };
    (0..PATTERNS).flat_map(|pattern| points.iter().map(move |point| sample(pattern, point))).collect()
});

/// The first `count` samples of a seed. Each power of two is evenly spread.
#[inline]
pub fn samples(seed: u32, count: u32) -> &'static [Sample] {
    &TABLE[(seed % PATTERNS * LENGTH) as usize..][..count.min(LENGTH) as usize]
}

/// Derives a seed from a seed and a number.
#[inline]
pub fn mix(seed: u32, number: u32) -> u32 {
    mix_wide(u64::from(seed), u64::from(number)) as u32
}

/// [`mix`], for hashes that must not collide.
#[inline]
pub fn mix_wide(seed: u64, number: u64) -> u64 {
    let sum = (seed.rotate_left(32) ^ number).wrapping_add(0x9e37_79b9_7f4a_7c15);
    let once = (sum ^ sum >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let twice = (once ^ once >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    twice ^ twice >> 31
}

/// Mixes in the exact value of each number.
pub fn mix_floats(seed: u32, numbers: &[f32]) -> u32 {
    numbers.iter().fold(seed, |seed, number| mix(seed, number.to_bits()))
}

/// A number strictly between 0 and 1.
#[inline]
pub fn unit(bits: u32) -> f32 {
    ((bits >> 9) as f32 + 0.5) / (1 << 23) as f32
}

/// Sobol's first four dimensions, from the polynomials x + 1, x² + x + 1 and x³ + x + 1.
fn sobol(index: u32) -> [u32; 4] {
    const DIRECTIONS: [[u32; 10]; 4] = [
        [1; 10],
        [1, 3, 5, 15, 17, 51, 85, 255, 257, 771],
        [1, 3, 3, 9, 29, 23, 71, 197, 209, 627],
        [1, 3, 1, 5, 31, 29, 81, 147, 433, 149],
    ];
    let bits = || (0..10).filter(move |bit| index >> bit & 1 == 1);
    DIRECTIONS.map(|numbers| bits().fold(0, |sum, bit| sum ^ numbers[bit] << (31 - bit)))
}

/// Owen's scrambling: each leading bit flips by a hash of those before it; the rest is jitter.
fn scramble(value: u32, seed: u32) -> u32 {
    let marked = value >> 22 | 1 << 10;
    let flips = (0..10).fold(0, |flips, bit| flips | (mix(seed, marked >> (10 - bit)) & 1) << (31 - bit));
    value ^ flips | mix(seed, marked) >> 10
}
