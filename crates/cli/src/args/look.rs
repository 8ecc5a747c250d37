use anyhow::Result;
use lampgrid::{Background, Look, Scene, ToneMap};

use super::choices;
use super::values::within;

/// How light becomes a PNG.
#[derive(Clone, Debug, clap::Args)]
pub struct LookArgs {
    /// EV100; higher is darker [default: the scene's own, or metered]
    #[arg(long, help_heading = "Picture", value_name = "EV", allow_negative_numbers = true, value_parser = within(-64.0..=64_f32))]
    pub exposure: Option<f32>,
    /// So many stops brighter than that; below 0 is darker
    #[arg(long, help_heading = "Picture", value_name = "N", allow_negative_numbers = true, value_parser = within(-32.0..=32_f32))]
    pub stops: Option<f32>,
    /// How light becomes the colours of a screen [default: the scene's own, or standard]
    #[arg(long, help_heading = "Picture", value_parser = choices::TONE_MAP.parser())]
    pub tone_map: Option<ToneMap>,
    /// Spread this share of the light into a glow, such as 0.05
    #[arg(long, help_heading = "Picture", value_name = "SHARE", value_parser = within(0.0..=1.0_f32))]
    pub bloom: Option<f32>,
    /// Leave the background transparent; a sky still gives its light
    #[arg(long, help_heading = "Picture")]
    pub transparent: bool,
}

impl LookArgs {
    /// The scene's `own` look, with what the options change.
    pub fn over(&self, own: Look) -> Look {
        let mut look = Look::exposed(self.exposure.or(own.exposure_ev));
        look.exposure_stops = self.stops.unwrap_or(0.0);
        look.tone_map = self.tone_map.unwrap_or(own.tone_map);
        look.bloom = self.bloom.unwrap_or(0.0);
        look.background = if self.transparent { Background::Transparent } else { Background::Opaque };
        look
    }

    /// Hides the sky behind a transparent picture.
    pub fn clear_background(&self, scene: &mut Scene) -> Result<()> {
        if let Some(mut sky) = scene.sky().filter(|_| self.transparent).cloned() {
            sky.visible = false;
            scene.set_sky(Some(sky))?;
        }
        Ok(())
    }
}
