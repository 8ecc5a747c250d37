//! Scenes, against plain models of what they hold.

mod edits;
mod geometry;
mod refusals;
mod replica;
mod textures;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
