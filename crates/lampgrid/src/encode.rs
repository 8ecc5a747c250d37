use std::io::{self, Seek, Write};
use std::path::Path;

use exr::prelude::{Encoding, SpecificChannels, Vec2, WritableImage};

use crate::{Error, Image, OutputFile, Picture};

/// The kinds of image file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Exposed and tone-mapped 8-bit sRGB.
    Png,
    /// Linear light before exposure, as 32-bit R, G, B and A. Unlit colours are added to it.
    Exr,
}

impl Format {
    /// The format that a file's extension names, in upper or lower case.
    pub fn of(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        match path.extension() {
            Some(extension) if extension.eq_ignore_ascii_case("png") => Ok(Self::Png),
            Some(extension) if extension.eq_ignore_ascii_case("exr") => Ok(Self::Exr),
            _ => Err(Error::Format(path.to_owned())),
        }
    }
}

/// Saves an image, whole or not at all, in the [`Format`] that its name gives. The exposure is for
/// PNG alone; `None` meters the image.
pub fn save(image: &Image, exposure_ev: Option<f32>, path: impl AsRef<Path>) -> Result<(), Error> {
    let path = path.as_ref();
    match Format::of(path)? {
        Format::Png => save_picture(&image.to_picture(exposure_ev), path),
        Format::Exr => OutputFile::new(path)?.write(|file| write_exr(image, file)),
    }
}

/// Saves a picture as PNG, whole or not at all.
pub fn save_picture(picture: &Picture, path: impl AsRef<Path>) -> Result<(), Error> {
    OutputFile::new(path.as_ref())?.write(|file| write_png(picture, file))
}

fn write_png(picture: &Picture, file: impl Write) -> io::Result<()> {
    let mut encoder = png::Encoder::new(file, picture.width, picture.height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
    encoder.set_compression(png::Compression::Fast);
    let colors: Vec<[u8; 3]> = picture.pixels.iter().map(|&[r, g, b, _]| [r, g, b]).collect();
    let mut writer = encoder.write_header()?;
    writer.write_image_data(colors.as_flattened())?;
    Ok(writer.finish()?)
}

fn write_exr(image: &Image, file: impl Write + Seek) -> io::Result<()> {
    let (width, height) = (image.region().width as usize, image.region().height as usize);
    let channels = SpecificChannels::rgba(|Vec2(x, y): Vec2<usize>| {
        let [r, g, b, a] = image.pixels()[y * width + x];
        let unlit = image.unlit().get(y * width + x).unwrap_or(&[0.0; 4]);
        (r + unlit[0], g + unlit[1], b + unlit[2], a)
    });
    let exr = exr::image::Image::from_encoded_channels((width, height), Encoding::SMALL_LOSSLESS, channels);
    exr.write().to_buffered(file).map_err(io::Error::other)
}
