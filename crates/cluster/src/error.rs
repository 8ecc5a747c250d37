use lampgrid_grid::GridError;
use lampgrid_light::{LightError, LightId};

/// Why lights cannot be assigned.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ClusterError {
    /// A light's fields are out of range.
    #[error("cannot use light {}: {}", .0.0, .1)]
    Light(LightId, LightError),
    /// Two lights have this id.
    #[error("light {} is given twice", .0.0)]
    Duplicate(LightId),
    /// The id is past the end of the lights.
    #[error("there is no light {}", .0.0)]
    Missing(LightId),
    /// The box around this light holds more than [`Clusters::MAX_CELLS_PER_LIGHT`](crate::Clusters).
    #[error(
        "light {} spans too many cells; give it a range, set a cut-off, bound the grid or use larger cells",
        .0.0
    )]
    TooWide(LightId),
    /// There are more cell-light pairs than this, [`Options::max_pairs`](crate::Options::max_pairs).
    #[error(
        "the lights make over {0} cell-light pairs; use larger cells, shorter ranges or a higher cut-off"
    )]
    TooManyPairs(u32),
    /// More lights were given than an index texture can name.
    #[error("an index texture holds at most 255 lights, not {0}; pass only those in view")]
    TooManyLights(usize),
    /// An option is outside what the text allows.
    #[error("{0}")]
    OutOfRange(&'static str),
    /// The bounds cannot be used.
    #[error(transparent)]
    Grid(#[from] GridError),
}
