//! Decodes PNG, JPEG, WebP and KTX2. The bytes tell the format; `mimeType` is often wrong.

use std::fmt::Display;
use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageReader};
use lampgrid_scene::Texture;

use super::Data;
use crate::error::{ErrorKind, GltfError, Result, Within, invalid};
use crate::json::{Image, Index};
use crate::limits;

/// Width, height, and RGBA8 rows from the top.
type Pixels = (u32, u32, Vec<u8>);

fn undecodable(error: impl Display) -> GltfError {
    invalid(format_args!("it cannot be decoded: {error}"))
}

impl Data<'_> {
    pub fn texture(&self, index: Index, srgb: bool) -> Result<Texture> {
        let texture = self.pixels(self.document.images.at(index)?).and_then(|(width, height, bytes)| {
            let texels = bytes.as_chunks().0.to_vec();
            drop(bytes);
            Ok(Texture::new(width, height, texels, srgb)?)
        });
        texture.within("image", index)
    }

    fn pixels(&self, image: &Image) -> Result<Pixels> {
        match (&image.uri, image.buffer_view) {
            (_, Some(view)) => self.decode(&self.view(view)?),
            (Some(uri), None) => {
                let store = self.find(uri)?;
                let pixels = self.read(&store, 0..store.length()).and_then(|bytes| self.decode(&bytes));
                if super::uri::is_data(uri) { pixels } else { pixels.within("file", uri) }
            }
            (None, None) => Err(invalid("it has neither a URI nor a buffer view")),
        }
    }

    fn decode(&self, bytes: &[u8]) -> Result<Pixels> {
        #[cfg(feature = "ktx2")]
        if bytes.starts_with(b"\xabKTX 20\xbb") {
            return self.transcode(bytes);
        }
        let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
        if !reader.format().is_some_and(|format| format.reading_enabled()) {
            return Err(ErrorKind::Unsupported.because("it is not in a supported image format"));
        }
        let mut room = image::Limits::no_limits();
        room.max_alloc = Some(self.budget.left());
        reader.limits(room);
        let decoder = reader.into_decoder().map_err(undecodable)?;
        let (width, height) = decoder.dimensions();
        self.admit(width, height)?;
        Ok((width, height, DynamicImage::from_decoder(decoder).map_err(undecodable)?.into_rgba8().into_raw()))
    }

    fn admit(&self, width: u32, height: u32) -> Result<()> {
        limits::at_most(width.max(height).into(), Texture::MAX_SIDE.into(), "pixels on a side")?;
        let with_mipmaps = width as usize * height as usize * 4 / 3;
        self.budget.spend::<[u8; 4]>(with_mipmaps)?;
        // Decoding and making the mipmaps each hold two copies for a moment.
        limits::available(8 * with_mipmaps as u64)
    }

    #[cfg(feature = "ktx2")]
    fn transcode(&self, bytes: &[u8]) -> Result<Pixels> {
        use basisu::{DecodeFlags, SourceFormat, TargetFormat, Transcoder};

        let undecodable = |error: basisu::Error| undecodable(format_args!("KTX2 error {error:?}"));
        // The transcoder allocates by these fields of the header, so they are checked first.
        let word = |at: usize| {
            bytes.get(at..).and_then(<[u8]>::first_chunk).map_or(0, |&word| u32::from_le_bytes(word))
        };
        let (width, height, layers, faces) = (word(20), word(24), word(32), word(36));
        self.admit(width, height)?;
        if layers > 1 || faces > 1 {
            return Err(invalid("it is an array or a cube map"));
        }
        let inflated = u64::from(word(96)) | u64::from(word(100)) << 32;
        if inflated > 16 * u64::from(width.div_ceil(4)) * u64::from(height.div_ceil(4)) {
            return Err(invalid("its first level is larger than its size allows"));
        }
        let transcoder = Transcoder::new(bytes).map_err(undecodable)?;
        if !matches!(transcoder.source_format(), SourceFormat::Etc1s | SourceFormat::UastcLdr) {
            return Err(ErrorKind::Unsupported.because("its KTX2 data is neither ETC1S nor UASTC"));
        }
        Ok((
            width,
            height,
            transcoder.transcode(0, TargetFormat::Rgba32, DecodeFlags::NONE).map_err(undecodable)?,
        ))
    }
}
