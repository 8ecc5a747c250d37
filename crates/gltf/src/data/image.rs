//! Decodes PNG, JPEG, WebP and KTX2. The bytes tell the format; `mimeType` is often wrong.

use std::io::Cursor;

use image::{ColorType, DynamicImage, ImageDecoder, ImageError, ImageReader};
use lampgrid_scene::Texture;

use super::Data;
use crate::error::{ErrorKind, GltfError, Result, Within, invalid};
use crate::json::Index;
use crate::limits;

/// Nearly every image gives its size within this many bytes.
const HEADER_BYTES: u64 = 64 << 10;

/// How red, green and blue are stored.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Encoding {
    Linear,
    Srgb,
}

impl Encoding {
    pub fn texture(self, width: u32, height: u32, texels: Vec<[u8; 4]>) -> Result<Texture> {
        Ok(Texture::new(width, height, texels, self == Self::Srgb)?)
    }
}

pub struct ImageHeader {
    pub size: [u32; 2],
    /// The length of a file that is kept in place of the texels.
    compressed_bytes: Option<u64>,
}

impl ImageHeader {
    /// The memory that it takes once it is loaded.
    pub fn loaded_bytes(&self) -> u64 {
        self.compressed_bytes.unwrap_or(self.texel_bytes())
    }

    /// The memory that it takes once something has read its texels.
    pub fn greatest_bytes(&self) -> u64 {
        self.compressed_bytes.unwrap_or(0) + self.texel_bytes()
    }

    fn texel_bytes(&self) -> u64 {
        (texels_with_mipmaps(self.size) * size_of::<[u8; 4]>()) as u64
    }
}

pub fn texels_with_mipmaps(size: [u32; 2]) -> usize {
    let levels = (0..u32::BITS).map(|level| size.map(|side| (side >> level) as usize));
    levels.take_while(|&size| size != [0, 0]).map(|[width, height]| width.max(1) * height.max(1)).sum()
}

impl Data<'_> {
    pub fn image_header(&self, index: Index) -> Result<ImageHeader> {
        self.with_image(index, HEADER_BYTES, header).or_else(|_| self.with_image(index, u64::MAX, header))
    }

    /// Its memory has been set aside.
    pub fn texture(&self, index: Index, encoding: Encoding) -> Result<Texture> {
        self.with_image(index, u64::MAX, |bytes, _| decode(bytes, encoding))
    }

    /// Passes up to `most` of an image's first bytes to `read`, with the length of the whole.
    fn with_image<T>(&self, index: Index, most: u64, read: impl Fn(&[u8], u64) -> Result<T>) -> Result<T> {
        let image = self.document.images.at(index)?;
        let find_and_read = || match (&image.uri, image.buffer_view) {
            (_, Some(view)) => {
                let length = self.document.buffer_views.at(view)?.byte_length.0;
                read(&self.view_range(view, 0..length.min(most))?, length)
            }
            (Some(uri), None) => {
                let store = self.find(uri)?;
                let length = store.length();
                let found = self.read(&store, 0..length.min(most)).and_then(|bytes| read(&bytes, length));
                if super::uri::is_data(uri) { found } else { found.within("file", uri) }
            }
            (None, None) => Err(invalid("it has neither a URI nor a buffer view")),
        };
        match image.name.get() {
            Some(name) => find_and_read().within("image", format_args!("{index} ({name})")),
            None => find_and_read().within("image", index),
        }
    }
}

fn header(bytes: &[u8], length: u64) -> Result<ImageHeader> {
    let compressed_size = compressed_size(bytes);
    let size = match compressed_size {
        Some(size) => size,
        None => decoder(bytes)?.dimensions().into(),
    };
    check_size(size)?;
    Ok(ImageHeader { size, compressed_bytes: compressed_size.map(|_| length) })
}

#[cfg(feature = "ktx2")]
fn compressed_size(bytes: &[u8]) -> Option<[u32; 2]> {
    bytes.starts_with(super::ktx2::MAGIC).then(|| super::ktx2::size(bytes))
}

#[cfg(not(feature = "ktx2"))]
fn compressed_size(_: &[u8]) -> Option<[u32; 2]> {
    None
}

fn check_size([width, height]: [u32; 2]) -> Result<()> {
    limits::at_most(width.max(height).into(), Texture::MAX_SIDE.into(), "pixels on a side")
}

fn decoder(bytes: &[u8]) -> Result<impl ImageDecoder> {
    let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    if !reader.format().is_some_and(|format| format.reading_enabled()) {
        return Err(ErrorKind::Unsupported.because("it is not in a supported image format"));
    }
    reader.into_decoder().map_err(undecodable)
}

fn decode(bytes: &[u8], encoding: Encoding) -> Result<Texture> {
    #[cfg(feature = "ktx2")]
    if let Some(size) = compressed_size(bytes) {
        check_size(size)?;
        return super::ktx2::texture(bytes, encoding == Encoding::Srgb);
    }
    let decoder = decoder(bytes)?;
    let (width, height) = decoder.dimensions();
    check_size([width, height])?;
    let mut texels = limits::with_capacity(texels_with_mipmaps([width, height]))?;
    texels.resize(width as usize * height as usize, [0; 4]);
    // A decoder may hold the picture once more, and as much again in coefficients.
    limits::available(2 * decoder.total_bytes())?;
    read_rgba(decoder, texels.as_flattened_mut()).map_err(undecodable)?;
    encoding.texture(width, height, texels)
}

/// Eight-bit pictures are decoded straight into `rgba`, and widened there.
fn read_rgba(decoder: impl ImageDecoder, rgba: &mut [u8]) -> image::ImageResult<()> {
    match decoder.color_type() {
        ColorType::Rgba8 => decoder.read_image(rgba),
        ColorType::Rgb8 => read_widened(decoder, rgba, |[red, green, blue]| [red, green, blue, u8::MAX]),
        ColorType::La8 => read_widened(decoder, rgba, |[grey, alpha]| [grey, grey, grey, alpha]),
        ColorType::L8 => read_widened(decoder, rgba, |[grey]| [grey, grey, grey, u8::MAX]),
        _ => {
            rgba.copy_from_slice(&DynamicImage::from_decoder(decoder)?.into_rgba8());
            Ok(())
        }
    }
}

fn read_widened<const CHANNELS: usize>(
    decoder: impl ImageDecoder,
    rgba: &mut [u8],
    widen: impl Fn([u8; CHANNELS]) -> [u8; 4],
) -> image::ImageResult<()> {
    let count = rgba.len() / 4;
    decoder.read_image(&mut rgba[..CHANNELS * count])?;
    // From the end, so that no pixel is overwritten before it is read.
    for index in (0..count).rev() {
        let narrow = rgba.as_chunks().0[index];
        rgba.as_chunks_mut().0[index] = widen(narrow);
    }
    Ok(())
}

fn undecodable(error: ImageError) -> GltfError {
    let kind = if matches!(error, ImageError::Limits(_)) { ErrorKind::Limit } else { ErrorKind::Invalid };
    kind.because(format_args!("it cannot be decoded: {error}"))
}
