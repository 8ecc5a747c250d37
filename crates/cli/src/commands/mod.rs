//! One file a subcommand, each with its `Args` and its `run`.

pub mod bench;
pub mod completions;
pub mod composite;
pub mod demo;
pub mod devices;
pub mod explain;
pub mod forest;
pub mod info;
pub mod map;
pub mod render;
mod sequence;
