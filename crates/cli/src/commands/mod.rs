//! One file a subcommand, each with its `Args` and its `run`.

pub mod bench;
pub mod completions;
pub mod demo;
pub mod info;
pub mod render;
mod sequence;
