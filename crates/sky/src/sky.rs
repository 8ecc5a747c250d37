use std::f32::consts::PI;
use std::sync::Arc;

use glam::{Quat, Vec3};

use crate::{SkyError, SkyImage, Sun};

const BRIGHTEST: f32 = 1e30;

/// Shadowed light from all around, and the background. A clone shares the image, so it costs nothing to
/// dim or turn a sky.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sky {
    /// Its picture.
    pub image: Arc<SkyImage>,
    /// What that is multiplied by.
    pub intensity: f32,
    /// From the image's directions to the world's.
    pub rotation: Quat,
    /// Whether the camera sees it behind the scene.
    pub visible: bool,
}

/// Skies are equal only if they share their image.
impl PartialEq for Sky {
    fn eq(&self, other: &Self) -> bool {
        let settings = |sky: &Self| (sky.intensity, sky.rotation, sky.visible);
        Arc::ptr_eq(&self.image, &other.image) && settings(self) == settings(other)
    }
}

impl Sky {
    /// The image as it is.
    pub fn new(image: impl Into<Arc<SkyImage>>) -> Self {
        Self { image: image.into(), intensity: 1.0, rotation: Quat::IDENTITY, visible: true }
    }

    /// The same sky, with this [`intensity`](Self::intensity).
    #[must_use]
    pub fn with_intensity(self, intensity: f32) -> Self {
        Self { intensity, ..self }
    }

    /// The same sky, with this [`rotation`](Self::rotation).
    #[must_use]
    pub fn with_rotation(self, rotation: Quat) -> Self {
        Self { rotation, ..self }
    }

    /// Checks every field, and gives the rotation a length of 1.
    pub fn validated(self) -> Result<Self, SkyError> {
        if !(self.intensity >= 0.0 && self.intensity * self.image.brightest <= BRIGHTEST) {
            return Err(SkyError::Intensity);
        }
        let rotation = glam::Vec4::from(self.rotation).try_normalize().ok_or(SkyError::Rotation)?;
        Ok(self.with_rotation(Quat::from_vec4(rotation)))
    }

    /// The image's suns, in the world.
    pub fn suns(&self) -> impl Iterator<Item = Sun> {
        let placed = |sun: &Sun| Sun {
            towards: self.rotation * sun.towards,
            lux: self.intensity * sun.lux,
            radius: sun.radius,
        };
        self.image.suns().iter().map(placed)
    }

    /// The luminance in a direction of the world, with the suns.
    pub fn background(&self, direction: Vec3) -> Vec3 {
        self.intensity * self.image.background().sample(self.rotation.inverse() * direction)
    }

    /// The mean luminance of a highlight around a direction, without the suns.
    pub fn blurred(&self, direction: Vec3, roughness: f32) -> Vec3 {
        self.intensity * self.image.blurred(self.rotation.inverse() * direction, roughness)
    }

    /// The unshadowed lux on a surface, without the suns. A normal of zero faces every direction in turn.
    pub fn irradiance(&self, normal: Vec3) -> Vec3 {
        if normal == Vec3::ZERO {
            return self.intensity * self.image.total();
        }
        let roughest = &self.image.levels()[SkyImage::LEVELS - 1];
        PI * self.intensity * roughest.sample(self.rotation.inverse() * normal)
    }
}
