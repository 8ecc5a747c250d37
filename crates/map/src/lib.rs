//! Universal VTT maps (`.dd2vtt`, `.uvtt`, `.df2vtt`), lit through walls, clusters and masks.
//!
//! A [`Map`] is read from a file, says what a point sees, and draws itself. A [`Game`] adds tokens, doors and
//! fog of war. [`WallShadows`] makes any walls a source of reachability for any clusters of lights.
//!
//! ```
//! use lampgrid_map::{Map, RenderOptions};
//!
//! let map = Map::from_slice(br#"{
//!     "resolution": {"map_size": {"x": 8, "y": 4}, "pixels_per_grid": 10},
//!     "line_of_sight": [[{"x": 3, "y": 0}, {"x": 3, "y": 4}]],
//!     "lights": [{"position": {"x": 1, "y": 2}, "range": 6, "color": "ffffad58"}]
//! }"#)?;
//! assert_eq!(map.visible([1.0, 2.0], None)?.area().round(), 12.0);
//! assert_eq!(map.render(&RenderOptions::default())?.dimensions(), (80, 40));
//! # Ok::<(), lampgrid_map::MapError>(())
//! ```

mod blanks;
mod canvas;
mod error;
mod game;
mod geojson;
mod map;
mod memory;
mod obstacles;
mod picture;
mod render;
mod shadows;
mod uvtt;

pub use error::MapError;
pub use game::{Game, Token};
pub use geojson::{to_geojson, to_geojson_features};
pub use lampgrid_walls as walls;
pub use map::{Lamp, Map};
pub use picture::Picture;
pub use render::RenderOptions;
pub use shadows::WallShadows;
