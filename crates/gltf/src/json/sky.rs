//! The `sky` of a scene's extras, and `EXT_lights_image_based`.

use glam::Vec3;
use serde::Deserialize;
use serde_json::Value;

use super::list::Item;
use super::{Index, List, Scene, extras};
use crate::warnings::Warnings;

pub enum SkySource {
    Color(Vec3),
    Uri(String),
}

/// Other programs keep words such as "sunny" under this key, which are no URI.
pub(super) fn sky(value: &Value) -> Option<SkySource> {
    let Some(text) = value.as_str() else { return extras::color(value).map(SkySource::Color) };
    names_panorama(text).then(|| SkySource::Uri(text.to_owned()))
}

pub fn names_panorama(uri: &str) -> bool {
    let lower = uri.to_ascii_lowercase();
    lower.starts_with("data:") || lower.ends_with(".hdr") || lower.ends_with(".exr")
}

/// The URI of a scene's panorama, if it has one.
pub fn uri_in(scene: &Scene) -> Option<String> {
    match scene.extras.get(&extras::SKY, &Warnings::default(), "scene", 0)? {
        SkySource::Uri(uri) => Some(uri),
        SkySource::Color(_) => None,
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct ImageLights {
    pub lights: List<ImageLight>,
}

/// Its harmonics and its blurred levels are passed over, since they know no shadows.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ImageLight {
    pub rotation: Option<[f32; 4]>,
    pub intensity: Option<f32>,
    pub specular_images: Vec<[Index; 6]>,
}

impl Item for ImageLight {
    const NAME: &'static str = "image-based light";
    const LIMIT: usize = 1 << 20;
}

#[derive(Default, Deserialize)]
pub struct SceneExtensions {
    #[serde(rename = "EXT_lights_image_based")]
    pub image_based: Option<HeldImageLight>,
}

#[derive(Deserialize)]
pub struct HeldImageLight {
    pub light: Index,
}
