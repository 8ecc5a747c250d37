//! A scene's sky, whose suns are among its lights.

use crate::{Handle, Light, Scene, SceneError, Sky};

/// The sky.
impl Scene {
    /// What lights the scene from all around, and shows behind it.
    pub fn sky(&self) -> Option<&Sky> {
        self.sky.as_ref()
    }

    /// Whether a light stands for one of the sky's suns.
    pub fn is_sun_of_sky(&self, light: Handle<Light>) -> bool {
        self.suns.contains(&light)
    }

    /// Replaces or removes the sky. Each of its [suns](Sky::suns) becomes a directional light among the
    /// [`lights`](Self::lights), until the sky is next set.
    pub fn set_sky(&mut self, sky: Option<Sky>) -> Result<(), SceneError> {
        let sky = sky.map(Sky::validated).transpose()?;
        let suns = sky.iter().flat_map(Sky::suns).filter(|sun| sun.lux.max_element() > 0.0);
        let lights = suns.map(|sun| {
            let lux = sun.lux.max_element();
            Light::directional(-sun.towards, lux).with_color(sun.lux / lux).with_radius(sun.radius)
        });
        let lights: Vec<Light> = lights.collect();
        lights.iter().try_for_each(Light::validate)?;
        for old in std::mem::take(&mut self.suns) {
            self.lights.remove(old);
        }
        self.suns = lights.into_iter().map(|light| self.lights.insert(light)).collect();
        self.sky = sky;
        Ok(())
    }
}
