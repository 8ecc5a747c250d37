//! Shows one light alone. That is no edit, so it is undone before any is made.

use anyhow::Result;
use lampgrid::glam::Vec3;
use lampgrid::{Handle, Light, Scene, Sky};

/// What has been switched off.
pub struct Solo {
    intensities: Vec<(Handle<Light>, f32)>,
    sky: Option<Sky>,
    ambient: Vec3,
}

fn set_intensity(scene: &mut Scene, handle: Handle<Light>, intensity: f32) -> Result<()> {
    let Some(mut light) = scene.lights().get(handle).copied() else { return Ok(()) };
    light.intensity = intensity;
    Ok(scene.set_light(handle, light)?)
}

impl Solo {
    pub fn begin(scene: &mut Scene, alone: Handle<Light>) -> Result<Self> {
        let sky = scene.sky().cloned();
        scene.set_sky(None)?;
        let others = scene.lights().iter().filter(|&(handle, _)| handle != alone);
        let solo = Self {
            intensities: others.map(|(handle, light)| (handle, light.intensity)).collect(),
            sky,
            ambient: scene.ambient(),
        };
        solo.intensities.iter().try_for_each(|&(handle, _)| set_intensity(scene, handle, 0.0))?;
        scene.set_ambient(Vec3::ZERO)?;
        Ok(solo)
    }

    pub fn end(self, scene: &mut Scene) -> Result<()> {
        self.intensities
            .into_iter()
            .try_for_each(|(handle, intensity)| set_intensity(scene, handle, intensity))?;
        scene.set_ambient(self.ambient)?;
        Ok(scene.set_sky(self.sky)?)
    }
}
