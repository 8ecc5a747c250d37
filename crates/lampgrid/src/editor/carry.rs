//! Carries unsaved edits over to a newer version of the file, in which things are found by name.

use std::collections::HashMap;

use glam::DVec3;

use super::merging::{merged, merged_fog, sky_since};
use super::state::{Property, Value};
use super::{Course, Editor, LightKey};
use crate::{Error, Handle, Instance, Light, Scene};

/// The lights of each name, in order.
type Namesakes = HashMap<String, Vec<LightKey>>;

impl Editor {
    /// Makes the unsaved edits of an `older` editor in this one, as one step, and gives a line for each that it cannot.
    ///
    /// Lights and objects are found by name. A light keeps what the newer file says of the fields that were not edited,
    /// and one that has gone from the file is added again.
    pub fn carry_over(&mut self, scene: &mut Scene, older: &Self) -> Vec<String> {
        let mut newer = Namesakes::new();
        self.lights().for_each(|(key, name)| newer.entry(name.to_owned()).or_default().push(key));
        let partners = older.partners(&newer);
        let first_step = self.done.len();
        let mut problems = Vec::new();
        for (property, Course { saved, now, .. }) in older.sorted_courses() {
            let outcome = match (property, saved, now) {
                _ if saved == now => Ok(()),
                (Property::Light(key), Value::Light(saved), Value::Light(now)) => {
                    let model = older.model_of(key).and_then(|model| partners.get(&model).copied());
                    self.carry_light(scene, partners.get(&key).copied(), model, saved.as_ref(), now.as_ref())
                }
                (Property::Place(handle), Value::Place(saved), Value::Place(now)) => {
                    problems.extend(self.carry_move(scene, older, handle, *now - *saved));
                    Ok(())
                }
                (_, Value::Sky(saved), Value::Sky(now)) => match sky_since(saved, now) {
                    Some(sky) => self.set_sky(scene, sky),
                    None => {
                        problems.push("the sky had been set to one that is no longer in the file".to_owned());
                        Ok(())
                    }
                },
                (_, Value::Fog(Some(saved)), Value::Fog(Some(now))) => {
                    let fog = scene.fog().map_or(*now, |base| merged_fog(base, saved, now));
                    self.set_fog(scene, Some(fog))
                }
                _ => self.edit(scene, property, now.clone()),
            };
            problems.extend(outcome.err().map(|error| format!("an edit could not be made again: {error}")));
        }
        let step: Vec<_> = self.done.drain(first_step..).flatten().collect();
        self.done.extend(Some(step).filter(|step| !step.is_empty()));
        problems
    }

    /// For each light as it was last saved, the one that has its name and its place among those of that name.
    fn partners(&self, newer: &Namesakes) -> HashMap<LightKey, LightKey> {
        let mut counts: HashMap<&str, usize> = HashMap::new();
        let mut partners = HashMap::new();
        for (key, lamp) in (0..).map(LightKey).zip(&self.sheet.lamps) {
            let name = match self.courses.get(&Property::Light(key)).map(|course| &course.saved) {
                Some(Value::Light(Some((name, _)))) => name,
                None if lamp.handle.is_some() => &lamp.name,
                _ => continue,
            };
            let count = counts.entry(name).or_default();
            partners.extend(newer.get(name).and_then(|keys| Some((key, *keys.get(*count)?))));
            *count += 1;
        }
        partners
    }

    /// The light that this one is a copy of.
    fn model_of(&self, key: LightKey) -> Option<LightKey> {
        let (handle, _) = self.sheet.lamps[key.0].copy_of?;
        self.sheet.lamps.iter().position(|lamp| lamp.in_file == Some(handle)).map(LightKey)
    }

    fn carry_light(
        &mut self,
        scene: &mut Scene,
        partner: Option<LightKey>,
        model: Option<LightKey>,
        saved: Option<&(String, Light)>,
        now: Option<&(String, Light)>,
    ) -> Result<(), Error> {
        match (partner.zip(saved), now) {
            (Some((key, (_, from))), Some((name, to))) => {
                let (_, base) = self.present(scene, key)?;
                self.edit(
                    scene,
                    Property::Light(key),
                    Value::Light(Some((name.clone(), merged(base, from, to)))),
                )
            }
            (Some((key, _)), None) => self.remove_light(scene, key),
            (None, Some((name, light))) => {
                // A profile belongs to its scene.
                let model = model.and_then(|key| Some((key, self.present(scene, key).ok()?.1)));
                let mut light = *light;
                let right = light.right();
                let profile = model.and_then(|(_, model)| model.profile).filter(|_| light.profile.is_some());
                light.profile = None;
                let light = profile.map_or(light, |profile| light.with_profile(profile.id, right));
                let key = match model {
                    Some((model, _)) => self.duplicate_light(scene, model, name)?,
                    None => self.add_light(scene, name, light)?,
                };
                self.set_light(scene, key, light)
            }
            (None, None) => Ok(()),
        }
    }

    fn carry_move(
        &mut self,
        scene: &mut Scene,
        older: &Self,
        handle: Handle<Instance>,
        offset: DVec3,
    ) -> Option<String> {
        let name = older.names.instance(handle);
        let has_name = |handle: &Handle<Instance>| self.names.instance(*handle) == name;
        let in_same_place = scene.instances().handle_at(handle.index()).filter(has_name);
        let found =
            in_same_place.or_else(|| scene.instances().iter().map(|(handle, _)| handle).find(has_name));
        let is_moved = found.is_some_and(|found| self.move_instance(scene, found, offset).is_ok());
        (!is_moved)
            .then(|| format!("{:?} had been moved, and is no longer in the file", name.unwrap_or_default()))
    }
}
