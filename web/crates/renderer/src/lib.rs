//! lampgrid's scenes and its wgpu backend, for JavaScript.
//!
//! The TypeScript in `package/src` is its only caller, and documents the records. They cross as JSON, so that a
//! misspelt field is an error.

mod camera;
mod fog;
mod light;
mod options;
mod renderer;
mod scene;

use wasm_bindgen::prelude::*;

pub use crate::renderer::{RawRenderer, open_renderer};
pub use crate::scene::RawScene;

type Result<T> = std::result::Result<T, JsError>;

/// A panic would otherwise say no more than "unreachable".
#[wasm_bindgen(start)]
fn log_panics() {
    std::panic::set_hook(Box::new(|panic| web_sys::console::error_1(&panic.to_string().into())));
}
