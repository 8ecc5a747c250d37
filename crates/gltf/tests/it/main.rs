//! Files that are built here, byte by byte.

mod animation;
mod flaws;
mod geometry;
#[cfg(feature = "ktx2")]
mod ktx2;
mod mutation;
mod saving;
mod support;
