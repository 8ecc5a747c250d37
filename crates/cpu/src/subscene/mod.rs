//! One part of a scene that is too large to hold at once. Parts exchange nothing but images.

mod buffers;
mod channels;
mod masks;
mod part;

pub use self::masks::Sheet;
pub use self::part::Subscene;
