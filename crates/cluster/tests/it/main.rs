//! Assignment, against a plain loop over every cell and light.

mod allocation;
mod any;
mod assignment;
mod blocks;
mod edits;
mod limits;
mod ranking;
#[cfg(feature = "serde")]
mod stored;
mod town;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
