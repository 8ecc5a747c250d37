//! The things that can be edited, and how each is read from a scene and written to it.

use std::collections::HashMap;

use glam::DVec3;

use super::LightKey;
use crate::sky::{adjusted, sky_of};
use crate::{Error, Fog, Handle, Instance, Light, Names, Scene, SceneError, Sky, SkyEdit, ToneMap};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Property {
    Light(LightKey),
    Place(Handle<Instance>),
    Sky,
    Fog,
    Exposure,
    ToneMap,
}

impl Property {
    pub fn rank(self) -> (u8, usize) {
        match self {
            Self::Light(key) => (0, key.0),
            Self::Place(handle) => (1, handle.index() as usize),
            Self::Sky => (2, 0),
            Self::Fog => (3, 0),
            Self::Exposure => (4, 0),
            Self::ToneMap => (5, 0),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Value {
    /// With its name, if it exists.
    Light(Option<(String, Light)>),
    Place(DVec3),
    Sky(SkyEdit),
    Fog(Option<Fog>),
    Exposure(Option<f32>),
    ToneMap(ToneMap),
}

#[derive(Debug)]
pub(super) struct Lamp {
    pub name: String,
    pub handle: Option<Handle<Light>>,
    /// The handle that it was loaded with, if it is from the file.
    pub in_file: Option<Handle<Light>>,
    /// The light of the file that it is a copy of.
    pub copy_of: Option<(Handle<Light>, Light)>,
}

/// What an editor knows beyond the scene itself.
#[derive(Debug)]
pub(super) struct Sheet {
    pub lamps: Vec<Lamp>,
    pub keys: HashMap<Handle<Light>, LightKey>,
    pub sky: SkyEdit,
    /// The one that the scene came with, and that of the present source.
    own_sky: Option<Sky>,
    source_sky: Option<Sky>,
    pub exposure_ev: Option<f32>,
    pub tone_map: ToneMap,
}

impl Sheet {
    pub fn new(scene: &Scene, names: &Names, exposure_ev: Option<f32>, tone_map: ToneMap) -> Self {
        let handles =
            || scene.lights().iter().map(|(handle, _)| handle).filter(|&handle| !scene.is_sun_of_sky(handle));
        let lamp = |handle: Handle<Light>| {
            let name = names.light(handle);
            let in_file = name.is_some().then_some(handle);
            let name = name.unwrap_or_else(|| format!("light {}", handle.index()));
            Lamp { name, handle: Some(handle), in_file, copy_of: None }
        };
        Self {
            lamps: handles().map(lamp).collect(),
            keys: handles().zip((0..).map(LightKey)).collect(),
            sky: SkyEdit::default(),
            own_sky: scene.sky().cloned(),
            source_sky: scene.sky().cloned(),
            exposure_ev,
            tone_map,
        }
    }

    pub fn light(&self, scene: &Scene, key: LightKey) -> Option<(String, Light)> {
        let lamp = self.lamps.get(key.0)?;
        Some((lamp.name.clone(), *scene.lights().get(lamp.handle?)?))
    }

    pub fn get(&self, scene: &Scene, property: Property) -> Value {
        match property {
            Property::Light(key) => Value::Light(self.light(scene, key)),
            Property::Place(handle) => {
                Value::Place(scene.instances().get(handle).map_or(DVec3::ZERO, |it| it.transform.translation))
            }
            Property::Sky => Value::Sky(self.sky.clone()),
            Property::Fog => Value::Fog(scene.fog()),
            Property::Exposure => Value::Exposure(self.exposure_ev),
            Property::ToneMap => Value::ToneMap(self.tone_map),
        }
    }

    pub fn set(&mut self, scene: &mut Scene, property: Property, value: &Value) -> Result<(), Error> {
        match (property, value) {
            (Property::Light(key), Value::Light(light)) => self.set_light(scene, key, light.as_ref())?,
            (Property::Place(handle), Value::Place(place)) => {
                let mut transform =
                    scene.instances().get(handle).ok_or(SceneError::Missing("instance"))?.transform;
                transform.translation = *place;
                scene.move_instance(handle, transform)?;
            }
            (_, Value::Sky(edit)) => {
                let is_loaded = edit.source == self.sky.source;
                let sky = if is_loaded {
                    self.source_sky.clone()
                } else {
                    sky_of(self.own_sky.as_ref(), edit.source.as_ref())?
                };
                scene.set_sky(sky.clone().map(|sky| adjusted(sky, edit)))?;
                self.source_sky = sky;
                self.sky = edit.clone();
            }
            (_, Value::Fog(fog)) => scene.set_fog(*fog)?,
            (_, Value::Exposure(ev)) => self.exposure_ev = *ev,
            (_, Value::ToneMap(tone_map)) => self.tone_map = *tone_map,
            (_, Value::Light(_) | Value::Place(_)) => {}
        }
        Ok(())
    }

    fn set_light(
        &mut self,
        scene: &mut Scene,
        key: LightKey,
        to: Option<&(String, Light)>,
    ) -> Result<(), SceneError> {
        let lamp = self.lamps.get_mut(key.0).ok_or(SceneError::Missing("light"))?;
        match (lamp.handle, to) {
            (Some(handle), Some((_, light))) => scene.set_light(handle, *light)?,
            (None, Some((_, light))) => {
                _ = self.keys.insert(*lamp.handle.insert(scene.add_light(*light)?), key)
            }
            (Some(handle), None) => {
                scene.remove_light(handle)?;
                self.keys.remove(&handle);
                lamp.handle = None;
            }
            (None, None) => {}
        }
        if let Some((name, _)) = to {
            lamp.name.clone_from(name);
        }
        Ok(())
    }
}
