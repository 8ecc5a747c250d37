//! The record `Fog`.

use lampgrid::Fog;
use lampgrid::glam::Vec3;
use serde::{Deserialize, Serialize};

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct FogFields {
    density: f32,
    color: Option<[f32; 3]>,
    anisotropy: Option<f32>,
    range: Option<f32>,
    base_height: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    falloff_height: Option<f32>,
}

impl From<Fog> for FogFields {
    fn from(fog: Fog) -> Self {
        Self {
            density: fog.density,
            color: Some(fog.color.into()),
            anisotropy: Some(fog.anisotropy),
            range: Some(fog.range),
            base_height: Some(fog.base_height),
            falloff_height: fog.falloff_height,
        }
    }
}

impl From<FogFields> for Fog {
    fn from(fields: FogFields) -> Self {
        let mut fog = Fog::even(fields.density);
        fog.color = fields.color.map_or(fog.color, Vec3::from);
        fog.anisotropy = fields.anisotropy.unwrap_or(fog.anisotropy);
        fog.range = fields.range.unwrap_or(fog.range);
        fog.base_height = fields.base_height.unwrap_or(fog.base_height);
        fog.falloff_height = fields.falloff_height;
        fog
    }
}
