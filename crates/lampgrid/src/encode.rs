use std::borrow::Borrow;
use std::io::{self, Seek, Write};
use std::path::Path;

use exr::block::UncompressedBlock;
use exr::block::writer::ChunksWriter;
use exr::meta::BlockDescription;
use exr::meta::header::Header;
use exr::prelude::{ChannelDescription, Compression, LineOrder, SampleType};

use crate::{Background, Error, Image, Look, OutputFile, Picture};

/// The rows that OpenEXR compresses together.
pub(crate) const EXR_BLOCK_ROWS: u32 = 16;
/// The cd/m² of a pixel whose R, G and B are 1.
const WHITE_LUMINANCE: f32 = 1.0;

/// The kinds of image file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Exposed and tone-mapped 8-bit sRGB.
    Png,
    /// Linear light before exposure, in cd/m², as 32-bit R, G, B and A. Unlit colours are added to it.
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
    save_with(image, &Look::exposed(exposure_ev), path)
}

/// Like [`save`], with any look for a PNG.
pub fn save_with(image: &Image, look: &Look, path: impl AsRef<Path>) -> Result<(), Error> {
    let path = path.as_ref();
    let size = [image.region().width, image.region().height];
    match Format::of(path)? {
        Format::Png => {
            OutputFile::new(path)?.write(|file| write_png(size, look.background, [image.develop(look)], file))
        }
        Format::Exr => OutputFile::new(path)?.write(|file| write_exr(size, [image], file)),
    }
}

/// Saves a picture as PNG, whole or not at all. The file has alpha unless the picture is opaque.
pub fn save_picture(picture: &Picture, path: impl AsRef<Path>) -> Result<(), Error> {
    let is_opaque = picture.pixels.iter().all(|pixel| pixel[3] == u8::MAX);
    let background = if is_opaque { Background::Opaque } else { Background::Transparent };
    OutputFile::new(path.as_ref())?
        .write(|file| write_png([picture.width, picture.height], background, [picture], file))
}

/// The bands run from the top. It fails if they end early.
pub(crate) fn write_png(
    [width, height]: [u32; 2],
    background: Background,
    bands: impl IntoIterator<Item: Borrow<Picture>>,
    file: impl Write,
) -> io::Result<()> {
    const CHUNK_BYTES: usize = 1 << 20;
    let mut encoder = png::Encoder::new(file, width, height);
    let channels = if background == Background::Opaque { png::ColorType::Rgb } else { png::ColorType::Rgba };
    encoder.set_color(channels);
    encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer_with_size(CHUNK_BYTES)?;
    let mut pixels = 0;
    for band in bands {
        for row in band.borrow().pixels.chunks(width as usize) {
            let bytes: Vec<u8> = row.iter().flat_map(|pixel| &pixel[..channels.samples()]).copied().collect();
            stream.write_all(&bytes)?;
            pixels += row.len() as u64;
        }
    }
    if pixels != u64::from(width) * u64::from(height) {
        return Err(io::Error::other("the picture needs one colour for each pixel"));
    }
    stream.finish()?;
    Ok(writer.finish()?)
}

/// As [`write_png`]. All bands but the last hold whole [blocks](EXR_BLOCK_ROWS).
pub(crate) fn write_exr(
    [width, height]: [u32; 2],
    bands: impl IntoIterator<Item: Borrow<Image>>,
    file: impl Write + Seek,
) -> io::Result<()> {
    let channels = ["A", "B", "G", "R"].map(|name| ChannelDescription::named(name, SampleType::F32));
    let mut header =
        Header::new("image".into(), (width as usize, height as usize), channels.into_iter().collect())
            .with_encoding(Compression::ZIP16, BlockDescription::ScanLines, LineOrder::Increasing);
    header.own_attributes.layer_name = None;
    header.own_attributes.white_luminance = Some(WHITE_LUMINANCE);
    let written = exr::block::write(file, vec![header].into(), true, |meta, writer| {
        let mut bands = bands.into_iter();
        let mut band = None;
        let mut rows = 0..0;
        let blocks = meta.enumerate_ordered_header_block_indices().map_while(|(index, block)| {
            if block.pixel_position.y() >= rows.end {
                band = None;
                let next = band.insert(bands.next()?);
                rows = rows.end..rows.end + Borrow::<Image>::borrow(next).region().height as usize;
            }
            let image: &Image = band.as_ref()?.borrow();
            let filled = UncompressedBlock::from_lines(&meta.headers[0].channels, block, |line| {
                let first = (line.location.position.y() - rows.start) * width as usize;
                let component = 3 - line.location.channel;
                // It cannot fail, as the line has room for its own samples.
                _ = line.write_samples(|x| with_unlit(image, first + x, component));
            });
            Some((index, filled))
        });
        // Only a writer that is owned can compress, and this wrapper is the way to own one.
        writer.on_progress(|_| {}).compress_all_blocks_parallel(&meta, blocks)
    });
    written.map_err(|error| match error {
        exr::error::Error::Io(error) => error,
        other => io::Error::other(other),
    })
}

fn with_unlit(image: &Image, pixel: usize, component: usize) -> f32 {
    let unlit = image.unlit().get(pixel).filter(|_| component < 3).map_or(0.0, |color| color[component]);
    image.pixels()[pixel][component] + unlit
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Region;

    #[test]
    fn an_exr_file_says_that_its_unit_is_one_nit() {
        let image = Image::blank(Region { x: 0, y: 0, width: 1, height: 1 }).unwrap();
        let mut file = io::Cursor::new(Vec::new());
        write_exr([1, 1], [image], &mut file).unwrap();
        let meta = exr::meta::MetaData::read_from_buffered(&file.get_ref()[..], false).unwrap();
        assert_eq!(meta.headers[0].own_attributes.white_luminance, Some(1.0));
    }
}
