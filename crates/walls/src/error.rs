use crate::limits::{MAX_COORDINATE, MAX_FLOOR_DIVISIONS};

/// Why an edit or a query was refused. A refused edit changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum WallsError {
    /// A coordinate is NaN, infinite, or beyond [`MAX_COORDINATE`].
    #[error("the coordinate {0:?} is not a finite number within ±{MAX_COORDINATE:e}")]
    Coordinate(f64),
    /// A radius is NaN, negative, or beyond [`MAX_COORDINATE`].
    #[error("the radius {0:?} is not a number from 0 to {MAX_COORDINATE:e}")]
    Radius(f64),
    /// A cone has no direction or no valid angle.
    #[error("a cone needs a finite direction other than zero, and a half-angle that is not negative")]
    Cone,
    /// The handle's wall was removed.
    #[error("there is no such wall")]
    NoSuchWall,
    /// The handle's lamp was removed.
    #[error("there is no such lamp")]
    NoSuchLamp,
    /// The handle's object was removed.
    #[error("there is no such object")]
    NoSuchObject,
    /// A lamp's colour or brightness is negative or not finite.
    #[error("a lamp's colour and brightness must be finite and not negative")]
    Glow,
    /// An outline was asked of something endless.
    #[error("the view has no end: give it a radius, or enclose it with walls")]
    Unbounded,
    /// The triangles asked of a floor are too small, or their area is not a positive number.
    #[error("a floor's triangles need an area above 0, and of at least 1/{MAX_FLOOR_DIVISIONS} of it")]
    TriangleArea,
}
