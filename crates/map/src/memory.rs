//! Allocations the size of an image, whose failure is an error and not an abort.

use glam::UVec2;
use image::{ImageBuffer, Pixel, Rgb, RgbImage};

use crate::MapError;

/// Tries an allocation, before code that would abort makes it.
pub(crate) fn available(bytes: u64) -> Result<(), MapError> {
    let mut trial = Vec::<u8>::new();
    let count = usize::try_from(bytes).unwrap_or(usize::MAX);
    trial.try_reserve_exact(count).map_err(|_| MapError::Memory { bytes })?;
    std::hint::black_box(trial);
    Ok(())
}

pub(crate) fn black_image(size: UVec2) -> Result<RgbImage, MapError> {
    filled_image(size, Rgb([0; 3]))
}

pub(crate) fn filled_image<P: Pixel<Subpixel = u8>>(
    size: UVec2,
    pixel: P,
) -> Result<ImageBuffer<P, Vec<u8>>, MapError> {
    available(size.as_u64vec2().element_product() * size_of::<P>() as u64)?;
    Ok(ImageBuffer::from_pixel(size.x, size.y, pixel))
}
