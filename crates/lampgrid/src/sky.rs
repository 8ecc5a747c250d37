use std::fs;
use std::path::Path;

use crate::{Error, Sky, SkyImage};

/// Reads an equirectangular Radiance (`.hdr`) or OpenEXR file, for [`Scene::set_sky`](crate::Scene::set_sky).
pub fn open_sky(path: impl AsRef<Path>) -> Result<Sky, Error> {
    let path = path.as_ref();
    let unread = |cause: std::io::Error| Error::ReadSky { path: path.to_owned(), cause };
    let metadata = fs::metadata(path).map_err(unread)?;
    // A pipe or a device may never end.
    if !metadata.is_file() {
        return Err(unread(std::io::Error::other("it is not a regular file")));
    }
    if metadata.len() > SkyImage::MAX_FILE_BYTES {
        return Err(unread(std::io::Error::other("a sky's file may have at most 3 GiB")));
    }
    let image = SkyImage::decode(&fs::read(path).map_err(unread)?);
    Ok(Sky::new(image.map_err(|cause| Error::Sky { path: path.to_owned(), cause })?))
}
