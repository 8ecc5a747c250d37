use std::fs;
use std::path::Path;

use glam::Quat;

use crate::{Error, SceneError, Sky, SkyEdit, SkyImage, SkySource};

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

/// What an edit makes of a scene's `own` sky.
pub fn edited_sky(own: Option<&Sky>, edit: &SkyEdit) -> Result<Option<Sky>, Error> {
    Ok(sky_of(own, edit.source.as_ref())?.map(|sky| adjusted(sky, edit)))
}

pub(crate) fn sky_of(own: Option<&Sky>, source: Option<&SkySource>) -> Result<Option<Sky>, Error> {
    Ok(match source {
        None => own.cloned(),
        Some(SkySource::Color(luminance)) => {
            Some(Sky::new(SkyImage::uniform(*luminance).map_err(SceneError::from)?))
        }
        Some(SkySource::File(path)) => Some(open_sky(path)?),
        Some(_) => None,
    })
}

pub(crate) fn adjusted(mut sky: Sky, edit: &SkyEdit) -> Sky {
    sky.intensity *= edit.intensity;
    sky.rotation = Quat::from_rotation_y(edit.degrees.to_radians()) * sky.rotation;
    sky
}
