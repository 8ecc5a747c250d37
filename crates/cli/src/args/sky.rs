use std::path::PathBuf;

use anyhow::{Result, ensure};
use lampgrid::{Scene, SkyEdit, SkySource};

use super::values::{color, within};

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
    #[arg(long, help_heading = "Light", value_name = "FILE|R,G,B|none", value_parser = source)]
    pub sky: Option<SkySource>,
    /// Multiply the sky by this
    #[arg(long, help_heading = "Light", value_name = "FACTOR", value_parser = within(0.0..=1e10_f32))]
    pub sky_intensity: Option<f32>,
    /// Turn the sky about +y, anticlockwise from above
    #[arg(long, help_heading = "Light", value_name = "DEGREES", allow_negative_numbers = true, value_parser = within(-1e6..=1e6_f32))]
    pub sky_rotation: Option<f32>,
    /// Keep the sky's light, but leave the background empty
    #[arg(long, help_heading = "Light")]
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
        let mut edit = SkyEdit::default();
        edit.source.clone_from(&self.sky);
        edit.intensity = self.sky_intensity.unwrap_or(edit.intensity);
        edit.degrees = self.sky_rotation.unwrap_or(edit.degrees);
        let mut sky = lampgrid::edited_sky(scene.sky(), &edit)?;
        let is_changed = self.sky_intensity.is_some() || self.sky_rotation.is_some() || self.hide_sky;
        ensure!(sky.is_some() || !is_changed, "the scene has no sky to change; give it one with --sky");
        sky.iter_mut().for_each(|sky| sky.visible &= !self.hide_sky);
        Ok(scene.set_sky(sky)?)
    }
}

/// A parser for one of a few numbers.
pub fn one_of(allowed: &'static [u32]) -> impl Fn(&str) -> Result<u32, String> + Clone {
    move |text| {
        let number = text.trim().parse().ok().filter(|number| allowed.contains(number));
        number.ok_or_else(|| format!("expected one of {allowed:?}"))
    }
}
