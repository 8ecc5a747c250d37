//! The settings that glTF has no field for. `extras` may hold anything, so none of it is an error.

use glam::Vec3;
use lampgrid_scene::{Layers, ToneMap};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::sky::{SkySource, sky};
use super::{AreaShape, Index};
use crate::warnings::Warnings;

/// A key of `extras`, and how its value is read.
pub struct Key<T> {
    pub name: &'static str,
    flaw: &'static str,
    read: fn(&Value) -> Option<T>,
}

macro_rules! keys {
    ($($constant:ident: $type:ty = $name:literal, $read:expr, $expected:literal;)*) => {
        $(pub const $constant: Key<$type> = Key {
            name: $name,
            flaw: concat!("`", $name, "` in its extras is ignored, as it is not ", $expected),
            read: $read,
        };)*
        const NAMES: &[&str] = &[$($name),*];
    };
}

keys! {
    RADIUS: f32 = "radius", amount, "a number of at least 0";
    RANGE: f32 = "range", amount, "a number of at least 0";
    SHAPE: AreaShape = "shape", shape, "\"sphere\" or \"tube\"";
    TILT: f32 = "tilt", |it| within(it, 0.0, 180.0), "a number from 0 to 180";
    PROJECTED_IMAGE: Index = "projectedImage", |it| Index::deserialize(it).ok(), "the index of an image";
    CAST_SHADOW: bool = "castShadow", switch, "true, false, 1 or 0";
    LIT_LAYERS: Layers = "litLayers", layers, "a list of numbers from 0 to 7";
    CASTER_LAYERS: Layers = "casterLayers", layers, "a list of numbers from 0 to 7";
    LAYERS: Layers = "layers", layers, "a list of numbers from 0 to 7";
    AMBIENT: Vec3 = "ambient", color, "three numbers of at least 0";
    EXPOSURE: f32 = "exposure", number, "a number";
    TONE_MAP: ToneMap = "toneMap", tone_map, "\"standard\", \"agx\" or \"neutral\"";
    ADD_ON: () = "lampgrid", |_| Some(()), "anything";
    SKY: SkySource = "sky", sky, "three numbers of at least 0, or the URI of an .hdr or .exr file";
    SKY_INTENSITY: f32 = "skyIntensity", amount, "a number of at least 0";
    SKY_ROTATION: f32 = "skyRotation", number, "a number";
    FOG: f32 = "fog", |it| within(it, 0.0, 1e9), "a number from 0 to 1e9";
    FOG_COLOR: Vec3 = "fogColor", |it| color(it).filter(|it| it.max_element() <= 1.0), "three numbers from 0 to 1";
    FOG_ANISOTROPY: f32 = "fogAnisotropy", |it| within(it, -0.95, 0.95), "a number from -0.95 to 0.95";
    FOG_RANGE: f32 = "fogRange", |it| within(it, 1e-9, 1e15), "a length above 0";
    FOG_FALLOFF: f32 = "fogFalloff", |it| within(it, 1e-9, 1e15), "a length above 0";
    FOG_BASE: f32 = "fogBase", number, "a number";
}

/// The values of the keys above; all else is dropped as it is parsed.
#[derive(Clone, Debug, Default)]
pub struct Extras(Box<[(&'static str, Value)]>);

impl<'de> Deserialize<'de> for Extras {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut all = Value::deserialize(deserializer)?;
        Ok(Self(NAMES.iter().filter_map(|&name| Some((name, all.get_mut(name)?.take()))).collect()))
    }
}

impl Extras {
    /// Like [`get`](Self::get), with no warning.
    pub fn peek<T>(&self, key: &Key<T>) -> Option<T> {
        (key.read)(&self.0.iter().find(|(name, _)| *name == key.name)?.1)
    }

    /// The key's value, if it is there and makes sense. `kind` and `index` name the owner.
    #[inline]
    pub fn get<T>(&self, key: &Key<T>, warnings: &Warnings, kind: &'static str, index: u32) -> Option<T> {
        let value = (key.read)(&self.0.iter().find(|(name, _)| *name == key.name)?.1);
        if value.is_none() {
            warnings.add(kind, index, key.flaw);
        }
        value
    }
}

fn number(value: &Value) -> Option<f32> {
    value.as_f64().map(|number| number as f32).filter(|number| number.is_finite())
}

fn amount(value: &Value) -> Option<f32> {
    number(value).filter(|&number| number >= 0.0)
}

fn within(value: &Value, least: f32, most: f32) -> Option<f32> {
    number(value).filter(|number| (least..=most).contains(number))
}

fn shape(value: &Value) -> Option<AreaShape> {
    match value.as_str()?.to_ascii_lowercase().as_str() {
        "sphere" => Some(AreaShape::Sphere),
        "tube" => Some(AreaShape::Tube),
        _ => None,
    }
}

pub const TONE_MAPS: [(&str, ToneMap); 3] =
    [("standard", ToneMap::Standard), ("agx", ToneMap::Agx), ("neutral", ToneMap::Neutral)];

fn tone_map(value: &Value) -> Option<ToneMap> {
    let given = value.as_str()?;
    TONE_MAPS.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(given)).map(|(_, tone_map)| tone_map)
}

fn switch(value: &Value) -> Option<bool> {
    value.as_bool().or_else(|| number(value).filter(|&bit| bit == 0.0 || bit == 1.0).map(|bit| bit == 1.0))
}

/// A lone number stands for a list of one.
fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

fn layers(value: &Value) -> Option<Layers> {
    list(value).iter().try_fold(Layers(0), |layers, layer| {
        let layer = amount(layer).filter(|&layer| layer < 8.0 && layer.fract() == 0.0)?;
        Some(Layers(layers.0 | 1 << layer as u8))
    })
}

/// Blender's colour properties may carry an alpha.
pub(super) fn color(value: &Value) -> Option<Vec3> {
    match list(value) {
        [grey] => amount(grey).map(Vec3::splat),
        [red, green, blue] | [red, green, blue, _] => {
            Some(Vec3::new(amount(red)?, amount(green)?, amount(blue)?))
        }
        _ => None,
    }
}
