//! Layers of colour, depth and alpha, shadow buffers, and their merging. It needs no GPU and no scene.
//!
//! A [`Stack`] merges [`Layer`]s by depth in any order, and joins tiles. A [`Roll`] names any part that
//! is missing, repeated or from another job. Files are ordinary OpenEXR.
//!
//! ```
//! use lampgrid_composite::{Layer, Stack};
//!
//! let pixel = |color: [f32; 4], depth: f32| {
//!     let mut layer = Layer::empty([1, 1]);
//!     (layer.window, layer.color, layer.depth) = ([0, 0, 1, 1], vec![color], vec![depth]);
//!     layer
//! };
//! let mut stack = Stack::new([1, 1])?;
//! stack.add(&pixel([0.0, 0.0, 1.0, 1.0], 5.0))?; // a blue wall
//! stack.add(&pixel([0.5, 0.0, 0.0, 0.5], 2.0))?; // red glass before it
//! assert_eq!(stack.finish().color, [[0.5, 0.0, 0.5, 1.0]]);
//! # Ok::<(), lampgrid_composite::CompositeError>(())
//! ```

mod duff;
mod error;
mod file;
mod label;
mod layer;
mod memory;
mod multisample;
mod samples;
mod shadow;
mod stack;

pub use duff::coverage;
pub use error::CompositeError;
pub use label::{Label, Roll};
pub use layer::Layer;
pub use shadow::{ShadowBuffer, ShadowBuffers};
pub use stack::Stack;
