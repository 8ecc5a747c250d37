use lampgrid_cluster::ClusterError;
use lampgrid_reach::ReachError;
use lampgrid_walls::WallsError;

use crate::RenderOptions;

/// Why a map cannot be read, queried or drawn.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum MapError {
    /// The file cannot be read.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// The file is not UTF-8.
    #[error("it is not UTF-8 text, as a Universal VTT map must be: {0}")]
    Encoding(std::str::Utf8Error),
    /// The text is not JSON, or a field is missing or out of range. It names the line and column.
    #[error("it is not a valid Universal VTT map: {0}")]
    Format(serde_json::Error),
    /// The map's rectangle is empty or too far out.
    #[error("its map_size must be above 0 each way, and its corners within ±1e9")]
    Extent,
    /// The embedded picture cannot be decoded.
    #[error("its embedded picture is not a usable PNG, JPEG or WebP in base64: {0}")]
    Picture(Box<dyn std::error::Error + Send + Sync>),
    /// The image asked for is empty or too large.
    #[error("an image must be from 1 to {max} pixels each way, not {0}x{1}", max = RenderOptions::MAX_SIDE)]
    ImageSize(u32, u32),
    /// The machine cannot hold the image or the embedded picture.
    #[error("there is no memory for {} MiB of pixels; free some, or use a smaller size", .bytes >> 20)]
    Memory {
        /// The size of the allocation that failed.
        bytes: u64,
    },
    /// The ambient level asked for is negative or not finite.
    #[error("the ambient light must be finite and not negative")]
    Ambient,
    /// The map has no portal with this index.
    #[error("there is no door {index}; the map has {count}, counted from 0")]
    NoDoor {
        /// The one that was asked for.
        index: usize,
        /// How many it has.
        count: usize,
    },
    /// A saved game cannot be read.
    #[error("it is not a saved game: {0}")]
    SavedGame(serde_json::Error),
    /// A saved game has a version that this release does not know.
    #[error("it is a saved game of version {0}, which needs a newer lampgrid")]
    SavedVersion(u64),
    /// A saved game belongs to a map with other bounds or other doors.
    #[error("it was saved on another map, whose size or doors differ")]
    OtherMap,
    /// A wall, an eye or a radius is out of range.
    #[error(transparent)]
    Walls(#[from] WallsError),
    /// The lamps cannot be assigned to cells.
    #[error(transparent)]
    Clusters(#[from] ClusterError),
    /// The mask would be too large.
    #[error(transparent)]
    Mask(#[from] ReachError),
}
