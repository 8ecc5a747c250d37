//! Assigns lights to the cells of a grid, as flat lists that are ready to upload.
//!
//! - [`Clusters`] has a list for every cell, and follows edits to single lights.
//! - [`CellLists`] has lists for chosen cells only, such as those that a camera sees.
//! - [`BlockTexture`] is a small index texture for forward and mobile renderers.
//!
//! ```
//! use lampgrid_cluster::{Capacity, Clusters, Grid, Light, LightId, Plane, glam::dvec3};
//!
//! let lights = [0.0, 20.0].map(|x| Light::point(dvec3(x, 3.0, 0.0), 40.0).with_range(8.0));
//! let grid = Grid::flat(Plane::XZ, 2.0)?;
//! let clusters = Clusters::assign(&grid, &lights, Capacity::at_most(16)?)?;
//! assert_eq!(clusters.at(dvec3(18.0, 0.0, 1.0)), [LightId(1)]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod blocks;
mod cell_lists;
mod clusters;
mod edit;
mod error;
mod impact;
mod lister;
mod lit;
mod options;
mod runs;
mod tie;
mod tiles;
mod tree;

pub use blocks::{BlockLight, BlockOptions, BlockOverflow, BlockTexture};
pub use cell_lists::{CellId, CellLists};
pub use clusters::Clusters;
pub use error::ClusterError;
pub use glam;
pub use impact::{Impact, ImpactFn, Rank};
pub use lampgrid_grid::{Cell, CellBox, Footprint, Grid, GridError, Plane, Volume};
pub use lampgrid_light::{Light, LightError, LightId, LightKind};
pub use lit::lit_volume;
pub use options::{Capacity, Options, Order};
pub use runs::Span;
pub use tie::{TIE_KEY_WORDS, tie_key};
