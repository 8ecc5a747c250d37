//! Which pages of virtual shadow maps are needed, kept and stale. It needs no GPU and no scene.
//!
//! Each light's [`Map`] is a pyramid of cube maps, cut into [`Page`]s. Receivers name the pages that
//! they need, a [`Budget`] coarsens far lights until those fit the pool, and a [`Cache`] says which
//! must be drawn. `shaders/lib/pages.wgsl` is the twin that runs on the GPU.
//!
//! ```
//! use glam::Vec3;
//! use lampgrid_pages::{Cache, Map, Receiver};
//!
//! let map = Map::around(Vec3::new(0.0, 3.0, 0.0), 8.0);
//! let floor = Receiver { position: Vec3::new(1.0, 0.0, 0.0), normal: Vec3::Y, pixel_size: 0.01 };
//! let page = map.locate(0, floor.position, map.level_for(&floor)).page;
//!
//! let mut cache = Cache::new(1024);
//! assert_eq!(cache.keep([page], usize::MAX), [(page, 0)]); // draw it into place 0
//! assert_eq!(cache.keep([page], usize::MAX), []); // it is still there
//!
//! // Something has moved between the light and the floor.
//! cache.invalidate(|page| map.may_show(page, Vec3::new(0.0, 1.0, -0.5), Vec3::new(1.0, 2.0, 0.5)));
//! assert_eq!(cache.keep([page], usize::MAX).len(), 1);
//! ```

mod budget;
mod cache;
mod map;
mod page;

pub use budget::Budget;
pub use cache::Cache;
pub use glam;
pub use map::{Map, Receiver, Spot};
pub use page::Page;
