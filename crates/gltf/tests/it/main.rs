//! Files that are built here, byte by byte.

mod animation;
mod flaws;
mod geometry;
mod mutation;
mod saving;
mod support;
