use std::error::Error;
use std::fmt;
use std::io::Cursor;

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use image::{ImageReader, Limits, RgbaImage};

use crate::MapError;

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

    /// Decodes the PNG, JPEG or WebP.
    pub fn decode(&self) -> Result<RgbaImage, MapError> {
        let decode = || -> Result<RgbaImage, Box<dyn Error + Send + Sync>> {
            let config = GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent);
            let bytes = GeneralPurpose::new(&base64::alphabet::STANDARD, config).decode(&self.base64)?;
            let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
            let mut limits = Limits::default();
            limits.max_alloc = Some(Self::MAX_BYTES);
            reader.limits(limits);
            Ok(reader.decode()?.into_rgba8())
        };
        decode().map_err(MapError::Picture)
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Picture({} letters of base64)", self.base64.len())
    }
}
