//! lampgrid for C and C++. Its interface is `include/lampgrid.h`, which `cargo xtask c-header` writes from
//! these sources.
//!
//! Each function takes in its pointers through `border`, finds its objects through `registry`, and runs
//! under `status::guard`, which turns errors and panics into a status and a message.
//!
//! # Safety
//!
//! Every `unsafe` function here asks the same promise of its caller: each pointer, in an argument or in a struct,
//! is null or else valid for the call, for as many items as its count says. Text ends with a zero. Nothing that is
//! written overlaps anything that is read. Those that take Vulkan's handles ask more, and say so.
#![allow(unsafe_code)]

mod border;
mod camera;
mod clusters;
mod fog;
mod light;
mod registry;
mod renderer;
mod scene;
mod settings;
mod status;
mod values;
#[cfg(feature = "vulkan")]
mod vulkan;

use std::ffi::c_char;

/// The library's version, such as "0.1.0".
#[unsafe(no_mangle)]
pub extern "C" fn lampgrid_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
