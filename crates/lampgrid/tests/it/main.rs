//! Whole frames, on both backends and from every source of shadows.

mod agreement;
mod bounce;
mod cases;
mod crowds;
mod maps;
mod random;
mod support;
