//! Grids and footprints, against known answers and brute force.

mod cells;
mod footprints;
#[cfg(feature = "serde")]
mod stored;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
