//! The largest inputs that are accepted.

/// The greatest size of a coordinate or a radius.
pub const MAX_COORDINATE: f64 = 1e15;

/// The greatest ratio of a floor's area to that of its triangles.
pub(crate) const MAX_FLOOR_DIVISIONS: u32 = 1 << 22;
