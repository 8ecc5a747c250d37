//! `EXT_lights_ies`. Each node that holds a profile gets a light of its own, after all the others.

use serde::Deserialize;

use super::list::Item;
use super::{Index, Light, LightKind, List, extras};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct IesFiles {
    pub lights: List<IesFile>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct IesFile {
    pub uri: Option<String>,
    pub buffer_view: Option<Index>,
}

impl Item for IesFile {
    const NAME: &'static str = "IES profile";
    const LIMIT: usize = 1 << 20;
}

#[derive(Deserialize)]
pub struct HeldIesFile {
    light: Index,
    multiplier: Option<f32>,
    color: Option<[f32; 3]>,
    /// Where its light is among all.
    #[serde(skip)]
    pub place: u32,
}

impl HeldIesFile {
    /// `extras` are those of its node.
    pub fn as_light(&self, extras: &extras::Extras) -> Light {
        Light {
            name: Default::default(),
            kind: LightKind::Ies { file: self.light, tilt: extras.peek(&extras::TILT) },
            color: self.color.unwrap_or([1.0; 3]).map(|channel| channel.min(1.0)),
            intensity: self.multiplier.unwrap_or(1.0),
            range: extras.peek(&extras::RANGE).unwrap_or(f32::INFINITY),
            spot: Default::default(),
            extras: Default::default(),
        }
    }
}
