/// Why a plane or a grid cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum GridError {
    /// The origin holds a NaN or an infinity.
    #[error("the plane's origin is not finite")]
    Origin,
    /// An axis is zero or not finite, or the axes do not make a frame.
    #[error("the plane's axes must be finite, not zero and not parallel")]
    Axes,
    /// The cell size is not a positive, finite number.
    #[error("the cell size must be finite and above 0, but is {0}")]
    CellSize(f64),
    /// The bounds are inside out or not finite.
    #[error("the grid's bounds must be finite, with the least corner first")]
    Bounds,
    /// The bounds reach beyond [`Cell::LIMIT`](crate::Cell::LIMIT).
    #[error("the bounds lie over 10^9 cells from the plane's origin; move the origin or use larger cells")]
    TooFar,
}
