use anyhow::{Result, bail};
use lampgrid::glam::Vec3;
use lampgrid::{Fog, Scene};

use super::values::{color, within};

/// The scene's fog. What is not given stays as the scene has it.
#[derive(Clone, Debug, Default, PartialEq, clap::Args)]
pub struct FogArgs {
    /// Fog that takes this share of the light in each metre; 0 is none
    #[arg(long, help_heading = "Light", value_name = "DENSITY", value_parser = within(0.0..=1e9_f32))]
    fog: Option<f32>,
    /// The share of that which it scatters, as a grey or R,G,B [default: 1]
    #[arg(long, help_heading = "Light", hide_short_help = true, value_name = "COLOR", value_parser = albedo)]
    fog_color: Option<Vec3>,
    /// From -0.95 to 0.95; above 0 it glows most around the lights ahead [default: 0]
    #[arg(long, help_heading = "Light", hide_short_help = true, value_name = "G", allow_negative_numbers = true, value_parser = within(-Fog::MOST_ANISOTROPY..=Fog::MOST_ANISOTROPY))]
    fog_anisotropy: Option<f32>,
    /// It ends this far from the camera [default: 50]
    #[arg(long, help_heading = "Light", hide_short_help = true, value_name = "METRES", value_parser = within(1e-9..=1e15_f32))]
    fog_range: Option<f32>,
    /// Above its base it thins by a factor of e over this height [default: it is even]
    #[arg(long, help_heading = "Light", hide_short_help = true, value_name = "METRES", value_parser = within(1e-9..=1e15_f32))]
    fog_falloff: Option<f32>,
    /// The y from which it thins [default: 0]
    #[arg(long, help_heading = "Light", hide_short_help = true, value_name = "METRES", allow_negative_numbers = true, value_parser = within(-1e15..=1e15_f64))]
    fog_base: Option<f64>,
}

fn albedo(text: &str) -> Result<Vec3, String> {
    let albedo = color(text)?;
    if albedo.max_element() <= 1.0 { Ok(albedo) } else { Err("expected numbers from 0 to 1".to_owned()) }
}

impl FogArgs {
    pub fn apply(&self, scene: &mut Scene) -> Result<()> {
        if *self == Self::default() {
            return Ok(());
        }
        let Some(mut fog) = scene.fog().or(self.fog.map(Fog::even)) else {
            bail!("the scene has no fog to change; give it some with `--fog DENSITY`");
        };
        fog.density = self.fog.unwrap_or(fog.density);
        fog.color = self.fog_color.unwrap_or(fog.color);
        fog.anisotropy = self.fog_anisotropy.unwrap_or(fog.anisotropy);
        fog.range = self.fog_range.unwrap_or(fog.range);
        fog.falloff_height = self.fog_falloff.or(fog.falloff_height);
        fog.base_height = self.fog_base.unwrap_or(fog.base_height);
        Ok(scene.set_fog(Some(fog))?)
    }
}
