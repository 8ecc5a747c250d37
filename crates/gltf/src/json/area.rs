//! `EXT_lights_area`. Its lights join the punctual ones in one list, after them.

use serde::Deserialize;

use super::extras::Extras;
use super::{Light, LightKind, List};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct AreaLights {
    pub lights: List<AreaLight>,
}

#[derive(Deserialize)]
pub struct AreaLight {
    #[serde(default)]
    name: super::Name,
    #[serde(rename = "type")]
    kind: AreaKind,
    color: Option<[f32; 3]>,
    intensity: Option<f32>,
    size: Option<f32>,
    rect: Option<Rect>,
    #[serde(default)]
    extras: Extras,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum AreaKind {
    Rect,
    Disk,
}

#[derive(Deserialize)]
struct Rect {
    aspect: Option<f32>,
}

/// What `extras.shape` can make of a light.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AreaShape {
    Rectangle,
    Disc,
    Sphere,
    Tube,
}

/// An area light before its node's scale.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    pub shape: AreaShape,
    /// Its height or its diameter.
    pub size: f32,
    /// Its width or its length, over its size.
    pub aspect: f32,
}

const DEFAULT_NITS: f32 = 1000.0;

impl From<AreaLight> for Light {
    fn from(light: AreaLight) -> Self {
        let shape = match light.kind {
            AreaKind::Rect => AreaShape::Rectangle,
            AreaKind::Disk => AreaShape::Disc,
        };
        let area = Area {
            shape: light.extras.peek(&super::extras::SHAPE).unwrap_or(shape),
            size: light.size.unwrap_or(1.0),
            aspect: light.rect.and_then(|rect| rect.aspect).unwrap_or(1.0),
        };
        Self {
            name: light.name,
            kind: LightKind::Area(area),
            color: light.color.unwrap_or([1.0; 3]),
            intensity: light.intensity.unwrap_or(DEFAULT_NITS),
            range: light.extras.peek(&super::extras::RANGE).unwrap_or(f32::INFINITY),
            spot: Default::default(),
            extras: light.extras,
        }
    }
}
