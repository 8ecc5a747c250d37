use std::error::Error;
use std::fmt;
use std::io::Cursor;

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use image::{DynamicImage, ImageDecoder, ImageReader, Limits, RgbaImage};

use crate::{MapError, memory};

/// A map's embedded picture. It is decoded only on demand, since sight does not need it.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    base64: String,
}

impl Picture {
    /// The most memory that a decoded picture may take: 16,384² pixels of RGBA.
    pub const MAX_BYTES: u64 = 1 << 30;

    /// From base64, which may be wrapped into lines or be a `data:` URI.
    pub(crate) fn new(mut base64: String) -> Self {
        if base64.starts_with("data:") {
            base64.drain(..base64.find(',').map_or(0, |comma| comma + 1));
        }
        base64.retain(|letter| !letter.is_ascii_whitespace());
        Self { base64 }
    }

    /// Decodes the PNG, JPEG or WebP. One that is too large is refused from its header.
    pub fn decode(&self) -> Result<RgbaImage, MapError> {
        let decoder = self.decoder().map_err(MapError::Picture)?;
        let (width, height) = decoder.dimensions();
        let rgba_bytes = (u64::from(width) * u64::from(height)).saturating_mul(4);
        if rgba_bytes.max(decoder.total_bytes()) > Self::MAX_BYTES {
            let problem = format!("its {width}x{height} pixels take more than {} MiB", Self::MAX_BYTES >> 20);
            return Err(MapError::Picture(problem.into()));
        }
        // The picture as it is stored, and beside it first the decoder's own data and then the RGBA.
        memory::available(decoder.total_bytes() + rgba_bytes)?;
        let decoded = DynamicImage::from_decoder(decoder).map_err(|error| MapError::Picture(error.into()))?;
        Ok(decoded.into_rgba8())
    }

    fn decoder(&self) -> Result<impl ImageDecoder, Box<dyn Error + Send + Sync>> {
        let config = GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent);
        let bytes = GeneralPurpose::new(&base64::alphabet::STANDARD, config).decode(&self.base64)?;
        let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
        let mut limits = Limits::default();
        limits.max_alloc = Some(Self::MAX_BYTES);
        reader.limits(limits);
        Ok(reader.into_decoder()?)
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Picture({} letters of base64)", self.base64.len())
    }
}
