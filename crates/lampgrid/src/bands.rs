//! Saves a picture of any size while holding only a band of its rows.

use std::path::Path;

use lampgrid_frame::meter_stride;

use crate::encode::{EXR_BLOCK_ROWS, write_exr, write_png};
use crate::{Error, Format, Image, Look, OutputFile, Region, RenderError, View, save_with};

/// An image of more than one [chunk](View::CHUNK_PIXELS) is cut into bands of about so many pixels.
const BAND_PIXELS: u32 = 1 << 21;

/// Like [`save`](crate::save), for an image of this width and height that `draw` gives region by region. Each region is
/// a band of whole rows, of about eight million pixels at most, and they come from the top down.
///
/// To meter a PNG of several bands, `draw` is first asked for up to 192 single rows, also from the top down.
pub fn save_in_bands<E: From<Error>>(
    size: [u32; 2],
    exposure_ev: Option<f32>,
    path: impl AsRef<Path>,
    draw: impl FnMut(Region) -> Result<Image, E>,
) -> Result<(), E> {
    save_in_bands_with(size, &Look::exposed(exposure_ev), path, draw).map(drop)
}

/// Like [`save_in_bands`], with any look for a PNG. It gives the EV100 that a PNG was given or metered at, before the
/// look's stops. For bloom the whole image is held.
pub fn save_in_bands_with<E: From<Error>>(
    size: [u32; 2],
    look: &Look,
    path: impl AsRef<Path>,
    draw: impl FnMut(Region) -> Result<Image, E>,
) -> Result<Option<f32>, E> {
    let [width, height] = size;
    let is_one_band = u64::from(width) * u64::from(height) <= View::CHUNK_PIXELS as u64;
    let rows =
        if is_one_band { height } else { (BAND_PIXELS / width / EXR_BLOCK_ROWS).max(1) * EXR_BLOCK_ROWS };
    save_bands_of(rows, size, *look, path.as_ref(), draw)
}

fn save_bands_of<E: From<Error>>(
    rows: u32,
    [width, height]: [u32; 2],
    mut look: Look,
    path: &Path,
    mut draw: impl FnMut(Region) -> Result<Image, E>,
) -> Result<Option<f32>, E> {
    let whole = Region { x: 0, y: 0, width, height };
    let format = Format::of(path)?;
    let mut draw = |region: Region| {
        let image = draw(region)?;
        let fits = (image.region().width, image.region().height) == (region.width, region.height);
        let misfit = Error::Render(RenderError::Invalid("a band must have the size that was asked for"));
        if fits { Ok(image) } else { Err(E::from(misfit)) }
    };
    let mut regions = (0..height).step_by(rows.max(1) as usize).map(|y| Region {
        y,
        height: rows.min(height - y),
        ..whole
    });
    let is_png = format == Format::Png;
    if rows >= height || (is_png && look.bloom > 0.0) {
        let mut image =
            if rows >= height { draw(whole)? } else { Image::blank(whole).map_err(Error::from)? };
        if rows < height {
            regions.try_for_each(|region| draw(region).map(|band| image.paste(&band)))?;
        }
        look.exposure_ev = is_png.then(|| look.exposure_ev.unwrap_or_else(|| image.metered_ev()));
        save_with(&image, &look, path)?;
        return Ok(look.exposure_ev);
    }
    let output = OutputFile::new(path)?;
    let exposure_ev = || look.exposure_ev.map_or_else(|| meter(whole, &mut draw), Ok);
    look.exposure_ev = is_png.then(exposure_ev).transpose()?;
    let mut failure = None;
    let bands = regions.map_while(|region| draw(region).map_err(|error| failure = Some(error)).ok());
    let written = output.write(|file| match format {
        Format::Png => {
            write_png([width, height], look.background, bands.map(|band| band.develop(&look)), file)
        }
        Format::Exr => write_exr([width, height], bands, file),
    });
    failure.map_or_else(|| Ok(written.map(|()| look.exposure_ev)?), Err)
}

/// Reads the very pixels that [`Image::metered_ev`] would read of the whole image.
fn meter<E: From<Error>>(whole: Region, mut draw: impl FnMut(Region) -> Result<Image, E>) -> Result<f32, E> {
    let stride = meter_stride(whole);
    let mut pixels = Vec::new();
    for y in (0..whole.height).step_by(stride as usize) {
        pixels.extend(draw(Region { y, height: 1, ..whole })?.pixels().iter().step_by(stride as usize));
    }
    let read = Region { width: whole.width.div_ceil(stride), height: whole.height.div_ceil(stride), ..whole };
    Ok(Image::new(read, pixels, Vec::new()).map_err(Error::from)?.metered_ev())
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    const WHOLE: Region = Region { x: 0, y: 0, width: 401, height: 75 };

    fn noise() -> Image {
        let mut random = fastrand::Rng::with_seed(1);
        let mut colors = || (0..WHOLE.pixels()).map(|_| [(); 4].map(|()| random.f32().powi(4))).collect();
        Image::new(WHOLE, colors(), colors()).unwrap()
    }

    fn cut(image: &Image, region: Region) -> Result<Image, Error> {
        let mut band = Image::blank(region)?;
        band.paste(image);
        Ok(band)
    }

    #[test]
    fn bands_make_the_same_file_as_the_whole() {
        let folder = tempfile::tempdir().unwrap();
        let image = noise();
        let metered = Look::default();
        let mut glowing = metered;
        glowing.bloom = 0.5;
        let mut clear = metered;
        clear.background = crate::Background::Transparent;
        let given = Look::exposed(Some(-1.0));
        for (name, look) in
            [("a.png", metered), ("b.png", given), ("c.exr", metered), ("d.png", glowing), ("e.png", clear)]
        {
            let path = folder.path().join(name);
            save_with(&image, &look, &path).unwrap();
            let whole = fs::read(&path).unwrap();
            for rows in [16, 32, 64] {
                fs::remove_file(&path).unwrap();
                save_bands_of(rows, [401, 75], look, &path, |region| cut(&image, region)).unwrap();
                assert!(fs::read(&path).unwrap() == whole, "{name}, {rows}");
            }
        }
    }

    #[test]
    fn a_band_that_fails_leaves_no_file() {
        let folder = tempfile::tempdir().unwrap();
        let image = noise();
        for (name, failing) in [("a.png", 0), ("a.png", 64), ("b.exr", 0), ("b.exr", 64)] {
            let draw = |band: Region| {
                if band.y == failing { Err(Error::UnusableCamera(7)) } else { cut(&image, band) }
            };
            let saved =
                save_bands_of(16, [401, 75], Look::exposed(Some(0.0)), &folder.path().join(name), draw);
            assert!(matches!(saved, Err(Error::UnusableCamera(7))));
            assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
        }
    }
}
