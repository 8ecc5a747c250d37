//! The program, as a user runs it.

#[cfg(all(feature = "vulkan", feature = "wgpu", target_os = "linux"))]
mod devices;
mod files;
mod looking;
mod maps;
mod parts;
#[cfg(target_os = "linux")]
mod processes;
mod rendering;
mod support;
#[cfg(all(feature = "viewer", target_os = "linux"))]
mod viewer;
