//! What the examples share.

use std::path::Path;

use anyhow::Result;

/// Saves RGBA rows to the file that the first argument names, or else to `name`.
pub fn save(name: &str, [width, height]: [u32; 2], rgba: &[u8]) -> Result<()> {
    let path = std::env::args_os().nth(1).unwrap_or_else(|| name.into());
    let mut encoder = png::Encoder::new(std::fs::File::create(&path)?, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header()?.write_image_data(rgba)?;
    eprintln!("wrote {}", Path::new(&path).display());
    Ok(())
}
