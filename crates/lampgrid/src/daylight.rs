//! The light for a scene that has none.

use glam::Vec3;

use crate::probe::Probe;
use crate::{Camera, Light, Scene, SceneError};

/// With the sky, this takes a white surface that faces the sun to about 1 cd/m², the emission that
/// glTF's models are made to stand beside.
const SUN_LUX: f32 = 2.6;
const SKY_LUMINANCE: f32 = 0.3;
/// A sun whose shadows take more than this share of its light out of the picture casts none.
const MOST_SHADE: f32 = 0.5;

pub(crate) struct Daylight {
    sun: Light,
}

impl Daylight {
    /// Shows 1 cd/m² as 1, before tone mapping.
    pub const EXPOSURE_EV: f32 = -0.263;

    /// A sun over the camera's left shoulder. Indoors it shines through the walls.
    pub fn facing(probe: &Probe, camera: &Camera) -> Self {
        let sun = Light::directional(camera.rotation * Vec3::new(0.5, -0.55, -0.8), SUN_LUX);
        let surfaces = probe.look(camera);
        let total = |sun: Light| surfaces.iter().map(|surface| probe.lux(&sun, surface)).sum::<f32>();
        Self { sun: sun.with_shadow(total(sun) >= (1.0 - MOST_SHADE) * total(sun.with_shadow(false))) }
    }

    pub fn add_to(self, scene: &mut Scene) -> Result<(), SceneError> {
        scene.add_light(self.sun)?;
        scene.set_ambient(Vec3::splat(SKY_LUMINANCE))
    }
}
