//! Lights, against the formulas of `KHR_lights_punctual`.

mod area;
mod falloff;
#[cfg(feature = "serde")]
mod stored;
mod validation;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
