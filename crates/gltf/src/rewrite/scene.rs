//! What a scene's `extras` hold: the sky, the fog and the look.

use std::fs;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use lampgrid_scene::{Fog, SkyImage, ToneMap};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Serialize;

use super::nodes::Draft;
use super::{SkyEdit, SkySource};
use crate::error::{ErrorKind, Result, Within};
use crate::json::extras::{self, Key};
use crate::{data, limits};

const ESCAPED_IN_URIS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b'_');

impl Draft<'_> {
    fn set_extra<T>(&mut self, key: &Key<T>, value: Option<impl Serialize>) -> Result<()> {
        match value {
            Some(value) => self.scene()?.member("extras")?.set(key.name, value)?,
            None => _ = self.scene()?.remove_within("extras", key.name),
        }
        Ok(())
    }

    pub fn set_exposure(&mut self, ev: Option<f32>) -> Result<()> {
        self.set_extra(&extras::EXPOSURE, ev)
    }

    pub fn set_tone_map(&mut self, tone_map: ToneMap) -> Result<()> {
        let Some((name, _)) = extras::TONE_MAPS.into_iter().find(|&(_, known)| known == tone_map) else {
            self.left_out.push("false colour is not saved as a scene's tone map".to_owned());
            return Ok(());
        };
        self.set_extra(&extras::TONE_MAP, Some(name))
    }

    /// Keys that would only repeat a default are left out.
    pub fn set_fog(&mut self, fog: Option<&Fog>) -> Result<()> {
        fn unusual<T: PartialEq>(fog: Option<&Fog>, field: impl Fn(&Fog) -> T) -> Option<T> {
            fog.map(&field).filter(|value| *value != field(&Fog::even(0.0)))
        }
        self.set_extra(&extras::FOG, fog.map(|fog| fog.density))?;
        self.set_extra(&extras::FOG_COLOR, unusual(fog, |fog| fog.color.to_array()))?;
        self.set_extra(&extras::FOG_ANISOTROPY, unusual(fog, |fog| fog.anisotropy))?;
        self.set_extra(&extras::FOG_RANGE, unusual(fog, |fog| fog.range))?;
        self.set_extra(&extras::FOG_FALLOFF, fog.and_then(|fog| fog.falloff_height))?;
        self.set_extra(&extras::FOG_BASE, unusual(fog, |fog| fog.base_height))
    }

    pub fn set_sky(&mut self, sky: &SkyEdit, folder: &Path) -> Result<()> {
        let own = self
            .names
            .scene
            .and_then(|index| self.document.scenes.get(index))
            .filter(|_| sky.source.is_none());
        match &sky.source {
            Some(SkySource::Color(luminance)) => self.set_extra(&extras::SKY, Some(luminance.to_array()))?,
            Some(SkySource::File(path)) => {
                self.set_extra(&extras::SKY, Some(uri_of(path, folder).within("file", path.display())?))?;
            }
            Some(SkySource::None) => {
                self.set_extra(&extras::SKY, None::<()>)?;
                self.scene()?.remove_within("extensions", "EXT_lights_image_based");
            }
            None if own.is_some_and(|it| {
                it.extensions.image_based.is_some() || it.extras.peek(&extras::SKY).is_some()
            }) => {}
            None => {
                self.left_out.push("the sky is not the file's own, so its changes are not saved".to_owned());
                return Ok(());
            }
        }
        let old = |key| own.and_then(|scene| scene.extras.peek(key));
        let intensity = sky.intensity * old(&extras::SKY_INTENSITY).unwrap_or(1.0);
        let degrees = sky.degrees + old(&extras::SKY_ROTATION).unwrap_or(0.0);
        self.set_extra(&extras::SKY_INTENSITY, Some(intensity).filter(|&factor| factor != 1.0))?;
        self.set_extra(&extras::SKY_ROTATION, Some(degrees).filter(|&turn| turn != 0.0))
    }
}

/// A relative URI if the loader would follow it, and otherwise the file's contents.
fn uri_of(path: &Path, folder: &Path) -> Result<String> {
    let real = path.canonicalize()?;
    let inside = real.strip_prefix(folder.join(".").canonicalize()?).ok();
    let escaped =
        |part: &std::ffi::OsStr| Some(utf8_percent_encode(part.to_str()?, ESCAPED_IN_URIS).to_string());
    let parts: Option<Vec<String>> = inside.and_then(|inside| inside.iter().map(escaped).collect());
    let is_followed = |uri: &String| crate::json::sky::names_panorama(uri);
    if let Some(uri) = parts.map(|parts| parts.join("/")).filter(is_followed) {
        return Ok(uri);
    }
    let most = SkyImage::MAX_FILE_BYTES.min(limits::JSON_BYTES / 2);
    if data::file_length(&real)? > most {
        return Err(ErrorKind::Limit.because("it is too large to embed; put it in the scene's folder"));
    }
    Ok(format!("data:application/octet-stream;base64,{}", BASE64_STANDARD.encode(fs::read(real)?)))
}
