//! A plane cut into cells, and the cells that a sphere or a cone covers.
//!
//! A [`Grid`] stores nothing for its cells, so it may be as wide as the world. Its cells are endless
//! columns, or cubes in layers.
//!
//! ```
//! use lampgrid_grid::glam::DVec3;
//! use lampgrid_grid::{Grid, Plane, Volume};
//!
//! let grid = Grid::flat(Plane::XZ, 1.0)?;
//! let footprint = grid.footprint(&Volume::sphere(DVec3::new(0.5, 3.0, 0.5), 1.2));
//! assert_eq!(footprint.cells().count(), 9);
//! assert!(footprint.covers(grid.cell_at(DVec3::new(1.5, 0.0, 0.5))));
//! # Ok::<(), lampgrid_grid::GridError>(())
//! ```

mod cell;
mod error;
mod footprint;
mod grid;
mod plane;
mod tile;
mod volume;

pub use cell::{Cell, CellBox};
pub use error::GridError;
pub use footprint::Footprint;
pub use glam;
pub use grid::Grid;
pub use plane::Plane;
pub use tile::Tile;
pub use volume::Volume;
