//! Packed masks that say, for each pixel, how much of each light of its cell reaches it.
//!
//! [`Bits`] packs and extracts the words of one pixel. A [`MaskImage`] holds a whole image of them, in
//! the layout that the shaders use.
//!
//! ```
//! use lampgrid_reach::{Bits, Slot};
//!
//! let mut mask = [0; 1];
//! Bits::Four.pack([1.0, 0.0, 0.2], &mut mask)?;
//! assert_eq!(mask, [0x30f]);
//! assert_eq!(Bits::Four.get(&mask, Slot(2)), 0.2);
//! # Ok::<(), lampgrid_reach::ReachError>(())
//! ```

mod bits;
mod error;
mod image;
mod tile;

pub use bits::{Bits, Slot};
pub use error::ReachError;
pub use image::MaskImage;
pub use tile::{TILE_SIDE, TileMut};
