//! Exact light and sight among the walls of a top-down map.
//!
//! [`Walls`] answers what a point sees. [`Lighting`] adds lamps, and recomputes only those that an
//! edit concerns. [`Memory`] and [`Floor`] remember what was seen.
//!
//! ```
//! use lampgrid_walls::{View, Wall, Walls};
//!
//! let mut walls = Walls::new();
//! let door = walls.add(Wall::new([1.0, -1.0], [1.0, 1.0]))?;
//! let torch = View::at([0.0, 0.0]).with_radius(2.0);
//!
//! let lit = walls.visibility(torch)?;
//! assert!((lit.area() - (3.0 * std::f64::consts::PI + 1.0)).abs() < 1e-12);
//! assert!(!lit.contains([1.5, 0.0]));
//!
//! walls.set_open(door, true)?;
//! assert!(walls.visibility(torch)?.contains([1.5, 0.0]));
//! # Ok::<(), lampgrid_walls::WallsError>(())
//! ```
//!
//! # Rules at the edges
//!
//! Walls may cross, touch, overlap, repeat or have no length.
//!
//! - A wall in line with the eye hides nothing, even if the eye is on it.
//! - What is seen includes its own boundary: a point on a wall, or on the edge of a shadow.
//! - Sight needs some width, so it never slips through the point where two walls meet.

mod batches;
mod blocking;
mod error;
mod floor;
mod gaps;
mod geometry;
mod glow;
mod horizon;
mod lighting;
mod limits;
mod memory;
mod objects;
mod patches;
mod region;
mod search;
mod sight;
mod view;
mod visibility;
mod wall;
mod walls;

pub use blocking::{Blocking, Side, Stops};
pub use error::WallsError;
pub use floor::Floor;
pub use gaps::{Plug, plugs};
pub use glam::{DVec2, DVec3};
pub use glow::{Falloff, Glow};
pub use lighting::{LampId, Lighting};
pub use limits::MAX_COORDINATE;
pub use memory::{Memory, Seen};
pub use objects::ObjectId;
pub use region::Region;
pub use sight::Sight;
pub use view::{Cone, View};
pub use visibility::Visibility;
pub use wall::{Wall, WallId};
pub use walls::Walls;
