//! The record `DrawOptions`.

use lampgrid::{LiveBounce, Quality, Settings, Surfaces, View};
use serde::Deserialize;

use crate::camera::CameraFields;
use crate::{RawScene, Result};

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
enum QualityName {
    #[default]
    Exact,
    Fast,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct DrawOptions {
    size: [u32; 2],
    camera: Option<CameraFields>,
    exposure: Option<f32>,
    samples: Option<u32>,
    quality: QualityName,
    bounce: bool,
    reflections: bool,
    flatten: Option<bool>,
    patch_rows: Option<u32>,
    fog_columns: Option<u32>,
    sky_directions: Option<u32>,
}

impl DrawOptions {
    pub fn view(&self, scene: &RawScene) -> Result<View> {
        let [width, height] = self.size;
        match &self.camera {
            Some(fields) => Ok(View::new(fields.camera()?, width, height)?),
            None => scene.own_view(width, height),
        }
    }

    pub fn settings(&self, scene: &RawScene) -> Settings {
        let mut bounce = LiveBounce::default();
        bounce.rows = self.patch_rows.unwrap_or(bounce.rows);

        let mut settings = Settings::default();
        settings.surfaces = Surfaces::Rays;
        settings.shared_shadows = true;
        settings.flatten = self.flatten.unwrap_or(true);
        settings.exposure_ev = self.exposure.or(scene.exposure_ev());
        settings.samples = self.samples.unwrap_or(settings.samples);
        settings.quality = match self.quality {
            QualityName::Exact => Quality::Exact,
            QualityName::Fast => Quality::Fast,
        };
        settings.live_bounce = self.bounce.then_some(bounce);
        settings.reflections = self.reflections;
        settings.fog_columns = self.fog_columns.unwrap_or(settings.fog_columns);
        settings.sky_directions = self.sky_directions.unwrap_or(settings.sky_directions);
        settings
    }
}
