//! A scene from a file or the town, whose lights have numbers.

use std::collections::BTreeMap;

use lampgrid::glam::dvec3;
use lampgrid::{Fog, Handle, Level, Light, OpenOptions, Scene, SceneError, View};
use lampgrid_town::Town;
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::camera::{CameraFields, forward};
use crate::fog::FogFields;
use crate::light::LightFields;

/// What a file may decode to. A module has 4 GiB at most, and also holds the file, the trees and the uploads.
const MOST_DECODED_BYTES: u64 = 1 << 30;
/// A file's camera gets a target at least this share of the scene's diagonal ahead.
const NEAREST_TARGET: f64 = 0.1;

enum Source {
    Town(Box<Town>),
    File(Box<Level>),
}

/// What the class `Scene` holds.
#[wasm_bindgen]
pub struct RawScene {
    source: Source,
    /// No number is used twice, so that of a removed light stays refused.
    lights: BTreeMap<u32, Handle<Light>>,
    next_number: u32,
}

impl RawScene {
    fn new(source: Source) -> Self {
        let mut scene = Self { source, lights: BTreeMap::new(), next_number: 0 };
        scene.lights = (0..).zip(scene.scene().lights().iter().map(|(handle, _)| handle)).collect();
        scene.next_number = scene.lights.len() as u32;
        scene
    }

    pub(crate) fn scene(&self) -> &Scene {
        match &self.source {
            Source::Town(town) => town.scene(),
            Source::File(level) => &level.scene,
        }
    }

    fn scene_mut(&mut self) -> &mut Scene {
        match &mut self.source {
            Source::Town(town) => town.scene_mut(),
            Source::File(level) => &mut level.scene,
        }
    }

    pub(crate) fn own_view(&self, width: u32, height: u32) -> Result<View> {
        match &self.source {
            Source::Town(_) => Ok(View::new(Town::camera(), width, height)?),
            Source::File(level) => Ok(level.view(width, height)?),
        }
    }

    pub(crate) fn exposure_ev(&self) -> Option<f32> {
        match &self.source {
            Source::Town(_) => Some(Town::EXPOSURE_EV),
            Source::File(level) => level.exposure_ev,
        }
    }

    fn find_light(&self, number: u32) -> Result<(Handle<Light>, Light)> {
        let found =
            self.lights.get(&number).and_then(|&handle| Some((handle, *self.scene().lights().get(handle)?)));
        Ok(found.ok_or(SceneError::Missing("light"))?)
    }
}

#[wasm_bindgen]
impl RawScene {
    /// The demo town.
    pub fn town(lights: u32) -> Result<Self> {
        Ok(Self::new(Source::Town(Box::new(Town::new(lights)?))))
    }

    /// Another town, under this one's sky.
    pub fn regrown(&self, lights: u32) -> Result<Self> {
        let Source::Town(town) = &self.source else { return Err(JsError::new("only a town can be regrown")) };
        Ok(Self::new(Source::Town(Box::new(town.regrown(lights)?))))
    }

    /// The contents of a glTF file.
    pub fn load(name: &str, bytes: &[u8]) -> Result<Self> {
        let mut options = OpenOptions::default();
        options.gltf.memory_limit = MOST_DECODED_BYTES;
        Ok(Self::new(Source::File(Box::new(Level::from_bytes(name, bytes, &options)?))))
    }

    /// What was mended in the file, left out of it, or added to it.
    pub fn notes(&self) -> Vec<String> {
        match &self.source {
            Source::Town(_) => Vec::new(),
            Source::File(level) => level.warnings.iter().chain(&level.notes).cloned().collect(),
        }
    }

    /// The least corner of its box, then the greatest; nothing if it has no triangle.
    pub fn bounds(&self) -> Vec<f64> {
        let bounds = self.scene().bounds();
        let corners = [bounds.min, bounds.max].into_iter().filter(|corner| corner.is_finite());
        corners.flat_map(|corner| corner.to_array()).collect()
    }

    /// Its own camera, for a picture of this size.
    pub fn camera(&self, width: u32, height: u32) -> Result<String> {
        let camera = *self.own_view(width, height)?.camera();
        let distance = match &self.source {
            Source::Town(_) => camera.position.distance(Town::FOCUS),
            Source::File(level) => {
                let to_middle = (level.bounds.center() - camera.position).dot(forward(&camera));
                let distance = to_middle.max(NEAREST_TARGET * level.bounds.size().length());
                if distance.is_normal() { distance } else { 1.0 }
            }
        };
        Ok(serde_json::to_string(&CameraFields::of(&camera, distance))?)
    }

    /// Whether [`pose`](Self::pose) does anything.
    pub fn is_animated(&self) -> bool {
        match &self.source {
            Source::Town(_) => true,
            Source::File(level) => level.rig.animation_count() > 0,
        }
    }

    /// Plays the first animation, if there is one.
    pub fn pose(&mut self, seconds: f64) -> Result<()> {
        let is_animated = self.is_animated();
        match &mut self.source {
            Source::Town(town) => town.pose(seconds)?,
            Source::File(level) if is_animated => level.rig.pose(&mut level.scene, 0, seconds)?,
            Source::File(_) => {}
        }
        Ok(())
    }

    /// Its fog, or `null`.
    pub fn fog(&self) -> Result<String> {
        Ok(serde_json::to_string(&self.scene().fog().map(FogFields::from))?)
    }

    /// Sets or clears its fog.
    pub fn set_fog(&mut self, fog: &str) -> Result<()> {
        let fields: Option<FogFields> = serde_json::from_str(fog)?;
        Ok(self.scene_mut().set_fog(fields.map(Fog::from))?)
    }

    /// The numbers of its lights, ascending.
    pub fn light_numbers(&self) -> Vec<u32> {
        self.lights.keys().copied().collect()
    }

    /// Every field of a light.
    pub fn light(&self, number: u32) -> Result<String> {
        let (_, light) = self.find_light(number)?;
        Ok(serde_json::to_string(&LightFields::of(&light))?)
    }

    /// Adds a light, and gives its number.
    pub fn add_light(&mut self, fields: &str) -> Result<u32> {
        let number = self.next_number;
        let next =
            number.checked_add(1).ok_or_else(|| JsError::new("the scene has no more numbers for lights"))?;
        let light = serde_json::from_str::<LightFields>(fields)?.light()?;
        let handle = self.scene_mut().add_light(light)?;
        self.lights.insert(number, handle);
        self.next_number = next;
        Ok(number)
    }

    /// Changes some fields of a light.
    pub fn set_light(&mut self, number: u32, fields: &str) -> Result<()> {
        let (handle, light) = self.find_light(number)?;
        let light = serde_json::from_str::<LightFields>(fields)?.applied_to(light)?;
        Ok(self.scene_mut().set_light(handle, light)?)
    }

    /// Changes only its position.
    pub fn move_light(&mut self, number: u32, x: f64, y: f64, z: f64) -> Result<()> {
        let (handle, _) = self.find_light(number)?;
        Ok(self.scene_mut().move_light(handle, dvec3(x, y, z))?)
    }

    /// Removes a light.
    pub fn remove_light(&mut self, number: u32) -> Result<()> {
        let (handle, _) = self.find_light(number)?;
        self.scene_mut().remove_light(handle)?;
        self.lights.remove(&number);
        Ok(())
    }
}
