//! Radiance and OpenEXR files.

use std::fmt::Display;
use std::io::{Cursor, Read};

use ::image::ImageDecoder;
use ::image::codecs::hdr::HdrDecoder;
use exr::prelude::{MetaData, ReadChannels, ReadLayers};
use glam::Vec3;

use crate::{SkyError, SkyImage};

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
const RADIANCE_MAGIC: &[u8] = b"#?";
const EXR_MAGIC: &[u8] = &[0x76, 0x2f, 0x31, 0x01];

fn undecodable(cause: impl Display) -> SkyError {
    SkyError::Decode(cause.to_string())
}

impl SkyImage {
    /// No image that is small enough needs a longer file.
    pub const MAX_FILE_BYTES: u64 = 3 << 30;

    /// From the bytes of an equirectangular Radiance or OpenEXR file, whatever its name.
    pub fn decode(bytes: &[u8]) -> Result<Self, SkyError> {
        let unmarked = bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes);
        if unmarked.starts_with(RADIANCE_MAGIC) {
            from_radiance(unmarked)
        } else if bytes.starts_with(EXR_MAGIC) {
            from_exr(bytes)
        } else {
            Err(SkyError::Format)
        }
    }
}

/// The header, with plain line ends, and the pixels. The line after the first empty one is the header's last.
fn split_header(bytes: &[u8]) -> (Vec<u8>, &[u8]) {
    let mut header = Vec::new();
    let mut rest = bytes;
    for line in bytes.split_inclusive(|&byte| byte == b'\n') {
        let is_last = header.ends_with(b"\n\n");
        header.extend(line.trim_ascii_end());
        header.push(b'\n');
        rest = &rest[line.len()..];
        if is_last {
            break;
        }
    }
    (header, rest)
}

/// `EXPOSURE` lines are passed over, as in Blender and three.js.
fn from_radiance(bytes: &[u8]) -> Result<SkyImage, SkyError> {
    let (header, pixels) = split_header(bytes);
    // The strict decoder refuses the signature `#?RGBE`, which many programs write.
    let decoder = HdrDecoder::new_nonstrict(header.chain(pixels)).map_err(undecodable)?;
    let (width, height) = decoder.dimensions();
    let [width, height] = [width as usize, height as usize];
    SkyImage::check_size(width, height)?;
    let mut texels = vec![Vec3::ZERO; width * height];
    decoder.read_image(bytemuck::cast_slice_mut(&mut texels)).map_err(undecodable)?;
    SkyImage::new(width, height, texels)
}

fn from_exr(bytes: &[u8]) -> Result<SkyImage, SkyError> {
    let is_pedantic = false;
    for header in MetaData::read_from_buffered(Cursor::new(bytes), is_pedantic).map_err(undecodable)?.headers
    {
        SkyImage::check_size(header.layer_size.width(), header.layer_size.height())?;
    }
    let reader = exr::prelude::read().no_deep_data().largest_resolution_level().rgb_channels(
        |size, _| (size.width(), vec![Vec3::ZERO; size.area()]),
        |(width, texels), at, (red, green, blue): (f32, f32, f32)| {
            texels[at.y() * *width + at.x()] = Vec3::new(red, green, blue);
        },
    );
    let image = reader.first_valid_layer().all_attributes().from_buffered(Cursor::new(bytes));
    let layer = image.map_err(undecodable)?.layer_data;
    let (width, texels) = layer.channel_data.pixels;
    SkyImage::new(width, layer.size.height(), texels)
}
