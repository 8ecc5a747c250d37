//! The program, as a user runs it.

mod maps;
mod parts;
mod rendering;
mod support;
#[cfg(all(feature = "viewer", target_os = "linux"))]
mod viewer;
