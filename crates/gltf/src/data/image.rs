//! Decodes PNG, JPEG, WebP and KTX2. The bytes tell the format; `mimeType` is often wrong.

use std::fmt::Display;
use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageReader};
use lampgrid_scene::Texture;

use super::Data;
use crate::error::{ErrorKind, GltfError, Result, Within, invalid};
use crate::json::{Image, Index};
use crate::limits;

fn undecodable(error: impl Display) -> GltfError {
    invalid(format_args!("it cannot be decoded: {error}"))
}

impl Data<'_> {
    pub fn texture(&self, index: Index, srgb: bool) -> Result<Texture> {
        let texture = self.read_image(self.document.images.at(index)?, srgb);
        texture.within("image", index)
    }

    fn read_image(&self, image: &Image, srgb: bool) -> Result<Texture> {
        match (&image.uri, image.buffer_view) {
            (_, Some(view)) => self.decode(&self.view(view)?, srgb),
            (Some(uri), None) => {
                let store = self.find(uri)?;
                let texture =
                    self.read(&store, 0..store.length()).and_then(|bytes| self.decode(&bytes, srgb));
                if super::uri::is_data(uri) { texture } else { texture.within("file", uri) }
            }
            (None, None) => Err(invalid("it has neither a URI nor a buffer view")),
        }
    }

    fn decode(&self, bytes: &[u8], srgb: bool) -> Result<Texture> {
        #[cfg(feature = "ktx2")]
        if bytes.starts_with(super::ktx2::MAGIC) {
            return self.transcode(bytes, srgb);
        }
        let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
        if !reader.format().is_some_and(|format| format.reading_enabled()) {
            return Err(ErrorKind::Unsupported.because("it is not in a supported image format"));
        }
        let mut decoder_limits = image::Limits::no_limits();
        decoder_limits.max_alloc = Some(self.budget.left());
        reader.limits(decoder_limits);
        let decoder = reader.into_decoder().map_err(undecodable)?;
        let (width, height) = decoder.dimensions();
        self.admit(width, height)?;
        let rgba = DynamicImage::from_decoder(decoder).map_err(undecodable)?.into_rgba8().into_raw();
        from_rgba(width, height, rgba, srgb)
    }

    fn admit(&self, width: u32, height: u32) -> Result<()> {
        limits::at_most(width.max(height).into(), Texture::MAX_SIDE.into(), "pixels on a side")?;
        let with_mipmaps = width as usize * height as usize * 4 / 3;
        self.budget.spend::<[u8; 4]>(with_mipmaps)?;
        // Decoding holds two copies for a moment.
        limits::available(8 * with_mipmaps as u64)
    }

    #[cfg(feature = "ktx2")]
    fn transcode(&self, bytes: &[u8], srgb: bool) -> Result<Texture> {
        let [width, height] = super::ktx2::size(bytes);
        self.admit(width, height)?;
        self.budget.spend::<u8>(bytes.len())?;
        let file = super::ktx2::Ktx2::new(bytes)?;
        Ok(from_rgba(width, height, file.rgba()?, srgb)?.with_blocks(file))
    }
}

fn from_rgba(width: u32, height: u32, rgba: Vec<u8>, srgb: bool) -> Result<Texture> {
    let texels = rgba.as_chunks().0.to_vec();
    drop(rgba);
    Ok(Texture::new(width, height, texels, srgb)?)
}
