//! Files that are built here, byte by byte.

mod animation;
mod area_lights;
mod cameras;
mod crowds;
mod extensions;
mod flaws;
mod geometry;
mod images;
#[cfg(feature = "ktx2")]
mod ktx2;
mod materials;
mod mutation;
mod profiles;
mod rewriting;
mod saving;
mod shadows;
mod sky;
mod support;
