//! The components that an app sets.

use bevy::prelude::*;
use bevy::render::extract_component::ExtractComponent;

/// On a `Camera3d`, has every light cast a shadow, whatever its `shadow_maps_enabled`.
#[derive(Component, ExtractComponent, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Default, Debug, Clone)]
#[non_exhaustive]
pub struct Lampgrid {
    /// What shadows look like.
    pub shadows: Shadows,
    /// How exact they are.
    pub quality: Quality,
    /// Whether surfaces light one another.
    pub bounce: bool,
    /// Fog that every light shines into, with shadows. It gives the camera `Hdr`.
    pub fog: Option<Fog>,
    /// Whether overlapping meshes that stand still share one tree. That holds up a frame as they load, and speeds up the rest.
    pub flatten: bool,
}

impl Default for Lampgrid {
    fn default() -> Self {
        Self { shadows: default(), quality: default(), bounce: false, fog: None, flatten: true }
    }
}

impl Lampgrid {
    /// These options with other shadows.
    #[must_use]
    pub fn with_shadows(self, shadows: Shadows) -> Self {
        Self { shadows, ..self }
    }

    /// These options at another quality.
    #[must_use]
    pub fn with_quality(self, quality: Quality) -> Self {
        Self { quality, ..self }
    }

    /// These options with bounce light.
    #[must_use]
    pub fn with_bounce(self) -> Self {
        Self { bounce: true, ..self }
    }

    /// These options with no flat tree.
    #[must_use]
    pub fn without_flattening(self) -> Self {
        Self { flatten: false, ..self }
    }

    /// These options with fog.
    #[must_use]
    pub fn with_fog(self, fog: Fog) -> Self {
        Self { fog: Some(fog), ..self }
    }
}

/// What shadows look like. Those of a `RectLight` are soft unless they are off.
#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Default, Debug, Clone)]
#[non_exhaustive]
pub enum Shadows {
    /// Nothing blocks any light.
    Off,
    /// Each light casts from its centre.
    #[default]
    Hard,
    /// Point and spot lights cast from their `radius`, and directional lights from their `SunDisk` or the Sun's.
    Soft,
}

/// How much of their exactness shadows give up for speed.
#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Default, Debug, Clone)]
#[non_exhaustive]
pub enum Quality {
    /// Every pixel tests every light that faces it.
    #[default]
    Exact,
    /// A lattice of pixels is tested, and those between only where their neighbours disagree.
    Fast,
}

/// Air that scatters light once on its way to the camera, and dims what lies behind it.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Debug, Clone)]
#[non_exhaustive]
pub struct Fog {
    /// The share of light that it takes out of a ray in each metre.
    pub density: f32,
    /// The share of that which it scatters rather than absorbs.
    pub color: Color,
    /// From −0.95 to 0.95. Above 0 it glows most around a light that the camera faces.
    pub anisotropy: f32,
    /// It ends this far from the camera.
    pub range: f32,
    /// The y up to which it has its whole density.
    pub base_height: f32,
    /// Above its base it thins by a factor of e over each such height. `None` is even fog.
    pub falloff_height: Option<f32>,
}

impl Fog {
    /// White fog of one density, which scatters alike in all directions and has a range of 50.
    pub fn even(density: f32) -> Self {
        let lampgrid_scene::Fog { anisotropy, range, falloff_height, .. } =
            lampgrid_scene::Fog::even(density);
        Self { density, color: Color::WHITE, anisotropy, range, base_height: 0.0, falloff_height }
    }
}

/// On a light, lets it shine through everything.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Default, Debug, Clone)]
pub struct Unshadowed;

/// On a point or spot light with `shadow_maps_enabled`, has Bevy go on drawing its map, which transparent and
/// forward materials read. Directional lights and those with `VolumetricLight` always keep theirs.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Default, Debug, Clone)]
pub struct KeepShadowMap;
