//! The fog in a scene's `extras`.

use lampgrid_scene::Fog;

use crate::json::extras::{self, Extras};
use crate::warnings::Warnings;

/// That of scene `index`, if it has a density.
pub fn convert(own: &Extras, warnings: &Warnings, index: u32) -> Option<Fog> {
    let number = |key| own.get(key, warnings, "scene", index);
    let mut fog = Fog::even(number(&extras::FOG)?);
    fog.color = own.get(&extras::FOG_COLOR, warnings, "scene", index).unwrap_or(fog.color);
    fog.anisotropy = number(&extras::FOG_ANISOTROPY).unwrap_or(fog.anisotropy);
    fog.range = number(&extras::FOG_RANGE).unwrap_or(fog.range);
    fog.falloff_height = number(&extras::FOG_FALLOFF);
    fog.base_height = number(&extras::FOG_BASE).map_or(fog.base_height, f64::from);
    Some(fog)
}
