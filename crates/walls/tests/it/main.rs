//! Tests of the crate through its public API.

mod answers;
mod brute;
mod crowds;
mod edits;
mod features;
mod fog;
mod kinds;
mod lattice;
mod memory;
mod refusals;

use lampgrid_walls::{Wall, Walls};
use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Config::default() }
}

fn chain(points: &[[f64; 2]]) -> Vec<Wall> {
    points.windows(2).map(|pair| Wall::new(pair[0], pair[1])).collect()
}

fn rectangle([x0, y0]: [f64; 2], [x1, y1]: [f64; 2]) -> Vec<Wall> {
    chain(&[[x0, y0], [x1, y0], [x1, y1], [x0, y1], [x0, y0]])
}

/// `walls` inside the square [−10, 10]².
fn room(walls: &[Wall]) -> Walls {
    Walls::from_walls([&rectangle([-10.0; 2], [10.0; 2]), walls].concat()).unwrap()
}

#[track_caller]
fn assert_near(value: f64, expected: f64, tolerance: f64) {
    assert!((value - expected).abs() <= tolerance, "{value} is not within {tolerance} of {expected}");
}
