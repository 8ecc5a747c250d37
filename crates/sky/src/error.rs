use crate::SkyImage;

/// Why a sky was refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SkyError {
    /// The image is empty or too large.
    #[error(
        "a sky has from 1×1 to {}×{} texels, and this has {width}×{height}",
        SkyImage::MAX_WIDTH,
        SkyImage::MAX_HEIGHT
    )]
    Size {
        /// Its columns.
        width: usize,
        /// Its rows.
        height: usize,
    },
    /// The texels do not fill the image.
    #[error("the sky has {found} texels where {expected} are needed")]
    Count {
        /// How many were given.
        found: usize,
        /// The width times the height.
        expected: usize,
    },
    /// A texel is a NaN, infinite or too bright.
    #[error("the sky's texel in column {column} of row {row} is not a number up to 1e20")]
    Texel {
        /// From the left.
        column: usize,
        /// From the top.
        row: usize,
    },
    /// The intensity is out of range.
    #[error("the sky's intensity must be at least 0, and leave no texel above 1e30")]
    Intensity,
    /// The rotation is no rotation.
    #[error("the sky's rotation must be a finite quaternion that is not zero")]
    Rotation,
    /// The file is of another format.
    #[error("a sky must be a Radiance (.hdr) or an OpenEXR (.exr) file")]
    Format,
    /// The file is damaged, or uses a part of its format that is not read.
    #[error("the sky cannot be decoded: {0}")]
    Decode(String),
}
