use glam::Vec3;

use crate::error::{finite, in_range};
use crate::{Scene, SceneError};

/// Air that scatters light once on its way to the camera, and dims what lies behind it. Light is not dimmed on
/// its way from a lamp.
///
/// ```
/// use lampgrid_scene::{Fog, Scene};
///
/// let mut mist = Fog::even(0.05);
/// mist.falloff_height = Some(2.0);
/// Scene::new().set_fog(Some(mist))?;
/// # Ok::<(), lampgrid_scene::SceneError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fog {
    /// The share of light that it takes out of a ray, for each unit of length.
    pub density: f32,
    /// The share of that which it scatters rather than absorbs, in linear RGB from 0 to 1.
    pub color: Vec3,
    /// The mean cosine of the angle through which light is turned, from −0.95 to 0.95. At 0 it scatters alike
    /// in all directions; above that, it glows most around a light that the camera faces.
    pub anisotropy: f32,
    /// It ends this far from the camera.
    pub range: f32,
    /// The y up to which it has its whole density.
    pub base_height: f64,
    /// Above its base it thins by a factor of e over each such height. `None` is even fog.
    pub falloff_height: Option<f32>,
}

impl Fog {
    /// The greatest [`anisotropy`](Self::anisotropy), either way.
    pub const MOST_ANISOTROPY: f32 = 0.95;

    /// White fog of one density, which scatters alike in all directions and has a range of 50.
    pub fn even(density: f32) -> Self {
        Self {
            density,
            color: Vec3::ONE,
            anisotropy: 0.0,
            range: 50.0,
            base_height: 0.0,
            falloff_height: None,
        }
    }

    pub(crate) fn validate(&self) -> Result<(), SceneError> {
        let is_length = |length: f32| (1e-9..=1e15).contains(&length);
        in_range((0.0..=1e9).contains(&self.density), "the fog's density must be from 0 to 1e9")?;
        let is_albedo = self.color.cmpge(Vec3::ZERO).all() && self.color.cmple(Vec3::ONE).all();
        in_range(is_albedo, "the fog's colour must be from 0 to 1")?;
        let is_spread = self.anisotropy.abs() <= Self::MOST_ANISOTROPY;
        in_range(is_spread, "the fog's anisotropy must be from -0.95 to 0.95")?;
        in_range(is_length(self.range), "the fog's range must be from 1e-9 to 1e15")?;
        finite(self.base_height.is_finite(), "base height")?;
        in_range(self.falloff_height.is_none_or(is_length), "the fog's falloff must be from 1e-9 to 1e15")
    }
}

/// Fog.
impl Scene {
    /// What fills the air.
    pub fn fog(&self) -> Option<Fog> {
        self.fog
    }

    /// Sets or clears the [fog](Self::fog).
    pub fn set_fog(&mut self, fog: Option<Fog>) -> Result<(), SceneError> {
        fog.iter().try_for_each(Fog::validate)?;
        self.fog = fog;
        Ok(())
    }
}
