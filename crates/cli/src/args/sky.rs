use std::path::PathBuf;

use anyhow::{Context, Result};
use lampgrid::glam::{Quat, Vec3};
use lampgrid::{Scene, Sky, SkyImage};

use super::values::{color, within};

/// What `--sky` names.
#[derive(Clone, Debug)]
pub enum SkySource {
    None,
    Color(Vec3),
    File(PathBuf),
}

/// Numbers are a colour, and anything else is a file.
fn source(text: &str) -> Result<SkySource, String> {
    if text == "none" {
        Ok(SkySource::None)
    } else if text.split(',').all(|part| part.trim().is_empty() || part.trim().parse::<f32>().is_ok()) {
        color(text).map(SkySource::Color)
    } else {
        Ok(SkySource::File(text.into()))
    }
}

/// The sky, in place of the scene's own or as changes to it.
#[derive(Clone, Debug, clap::Args)]
pub struct SkyArgs {
    /// Shadowed light from all around, and the background: an .hdr or .exr panorama, or a colour in cd/m²
    #[arg(long, help_heading = "Scene", value_name = "FILE|R,G,B|none", value_parser = source)]
    pub sky: Option<SkySource>,
    /// Multiply the sky by this
    #[arg(long, help_heading = "Scene", value_name = "FACTOR", value_parser = within(0.0..=1e10_f32))]
    pub sky_intensity: Option<f32>,
    /// Turn the sky about +y, anticlockwise from above
    #[arg(long, help_heading = "Scene", value_name = "DEGREES", allow_negative_numbers = true, value_parser = within(-1e6..=1e6_f32))]
    pub sky_rotation: Option<f32>,
    /// Keep the sky's light, but leave the background empty
    #[arg(long, help_heading = "Scene")]
    pub hide_sky: bool,
}

impl SkyArgs {
    pub fn gives_light(&self) -> bool {
        matches!(self.sky, Some(SkySource::Color(_) | SkySource::File(_)))
    }

    pub fn file(&self) -> Option<&PathBuf> {
        match &self.sky {
            Some(SkySource::File(path)) => Some(path),
            _ => None,
        }
    }

    pub fn apply(&self, scene: &mut Scene) -> Result<()> {
        let sky = match &self.sky {
            None => scene.sky().cloned(),
            Some(SkySource::None) => None,
            Some(SkySource::Color(luminance)) => Some(Sky::new(SkyImage::uniform(*luminance)?)),
            Some(SkySource::File(path)) => Some(lampgrid::open_sky(path)?),
        };
        if self.sky_intensity.is_none() && self.sky_rotation.is_none() && !self.hide_sky {
            return Ok(scene.set_sky(sky)?);
        }
        let mut sky = sky.context("the scene has no sky to change; give it one with --sky")?;
        sky.intensity *= self.sky_intensity.unwrap_or(1.0);
        sky.rotation = Quat::from_rotation_y(self.sky_rotation.unwrap_or(0.0).to_radians()) * sky.rotation;
        sky.visible &= !self.hide_sky;
        Ok(scene.set_sky(Some(sky))?)
    }
}

/// A parser for one of a few numbers.
pub fn one_of(allowed: &'static [u32]) -> impl Fn(&str) -> Result<u32, String> + Clone {
    move |text| {
        let number = text.trim().parse().ok().filter(|number| allowed.contains(number));
        number.ok_or_else(|| format!("expected one of {allowed:?}"))
    }
}
