//! Seeded particle trees and grass, after Reeves and Blau (1985).
//!
//! A [`Forest`] holds only a seed and a crown for each tree. Particles are made as they are drawn, one
//! tree at a time, and shaded by their depth in the crown and by the crowns around.
//!
//! ```
//! use glam::{DVec3, Vec3};
//! use lampgrid_forest::{Canvas, Forest, Options};
//! use lampgrid_scene::{Camera, Light};
//!
//! let mut options = Options::default();
//! (options.trees, options.particles) = (3, 5_000);
//! let forest = Forest::plant(&options, |_| Some(0.0))?;
//! let camera = Camera::looking_at(DVec3::new(0.0, 5.0, 30.0), DVec3::Y * 5.0, Vec3::Y, 0.8);
//! let mut canvas = Canvas::new(camera, 64, 36)?;
//! forest.draw(&mut canvas, &[Light::directional(Vec3::NEG_Y, 3.0)], Vec3::splat(0.3), || ());
//! assert!(canvas.color().iter().any(|pixel| pixel[1] > pixel[0]));
//! # Ok::<(), lampgrid_forest::ForestError>(())
//! ```

mod canvas;
mod forest;
mod growth;
mod shading;
mod tree;

pub use canvas::Canvas;
pub use forest::{Forest, ForestError, Options};
