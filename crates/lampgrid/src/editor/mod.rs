//! Edits of a scene's lighting that can be undone, saved, and carried over to a newer file.

mod carry;
mod merging;
mod saving;
mod state;

use std::collections::HashMap;
use std::path::PathBuf;

use glam::DVec3;

use self::merging::replayed;
use self::saving::SourceFile;
use self::state::{Lamp, Property, Sheet, Value};
use crate::{Error, Fog, Handle, Instance, Level, Light, Names, Scene, SceneError, SkyEdit, ToneMap};

/// A light of an [`Editor`]. Unlike its handle, it stays the same when the light is removed and comes back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LightKey(usize);

/// One property's change.
#[derive(Clone, Debug)]
struct Change {
    property: Property,
    from: State,
    to: State,
}

/// A property in the scene and in its [`Course`]. They differ by what an animation has done since the first edit.
#[derive(Clone, Debug)]
struct State {
    posed: Value,
    kept: Value,
}

/// What the edits alone have made of a property.
#[derive(Clone, Debug)]
struct Course {
    /// In the file as it was opened.
    original: Value,
    saved: Value,
    now: Value,
}

/// Edits the lights, sky, fog and exposure of one scene, with undo, and saves them into its glTF file.
///
/// ```no_run
/// use lampgrid::glam::DVec3;
/// use lampgrid::{Editor, Level, Light};
///
/// let mut level = Level::open("room.glb")?;
/// let mut editor = Editor::of_level(&level);
/// editor.add_light(&mut level.scene, "Fill", Light::point(DVec3::new(0.0, 2.0, 1.0), 80.0))?;
/// editor.set_exposure(&mut level.scene, Some(6.0))?;
/// editor.save("room-lit.glb")?;
/// # Ok::<(), lampgrid::Error>(())
/// ```
#[derive(Debug)]
pub struct Editor {
    sheet: Sheet,
    names: Names,
    file: Option<SourceFile>,
    courses: HashMap<Property, Course>,
    done: Vec<Vec<Change>>,
    undone: Vec<Vec<Change>>,
    revision: u64,
}

/// Reading.
impl Editor {
    /// For a scene that has no file, and so cannot be saved.
    pub fn new(scene: &Scene, exposure_ev: Option<f32>) -> Self {
        Self::with(
            Sheet::new(scene, &Names::default(), exposure_ev, ToneMap::default()),
            Names::default(),
            None,
        )
    }

    /// For a level that has just been opened.
    pub fn of_level(level: &Level) -> Self {
        let sheet =
            Sheet::new(&level.scene, &level.names, level.exposure_ev, level.tone_map.unwrap_or_default());
        Self::with(sheet, level.names.clone(), SourceFile::new(&level.files))
    }

    fn with(sheet: Sheet, names: Names, file: Option<SourceFile>) -> Self {
        Self {
            sheet,
            names,
            file,
            courses: HashMap::new(),
            done: Vec::new(),
            undone: Vec::new(),
            revision: 0,
        }
    }

    /// Every light with its name: the file's, then those that were added. The suns of a sky are not among them.
    pub fn lights(&self) -> impl Iterator<Item = (LightKey, &str)> {
        let present = self.sheet.lamps.iter().enumerate().filter(|(_, lamp)| lamp.handle.is_some());
        present.map(|(index, lamp)| (LightKey(index), lamp.name.as_str()))
    }

    /// A light's handle in the scene, unless it has been removed.
    pub fn handle(&self, key: LightKey) -> Option<Handle<Light>> {
        self.sheet.lamps.get(key.0)?.handle
    }

    /// The light that has this handle.
    pub fn key(&self, handle: Handle<Light>) -> Option<LightKey> {
        self.sheet.keys.get(&handle).copied()
    }

    /// A light's name.
    pub fn name(&self, key: LightKey) -> Option<&str> {
        self.sheet.lamps.get(key.0).map(|lamp| lamp.name.as_str())
    }

    /// The file's names, for its objects.
    pub fn names(&self) -> &Names {
        &self.names
    }

    /// How the sky differs from the one that the scene came with.
    pub fn sky(&self) -> &SkyEdit {
        &self.sheet.sky
    }

    /// The scene's EV100.
    pub fn exposure_ev(&self) -> Option<f32> {
        self.sheet.exposure_ev
    }

    /// The scene's tone map.
    pub fn tone_map(&self) -> ToneMap {
        self.sheet.tone_map
    }

    /// The file that the scene came from.
    pub fn path(&self) -> Option<&PathBuf> {
        self.file.as_ref().map(|file| &file.path)
    }

    /// It grows with each edit, undo and redo.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Whether anything differs from what was last opened or saved.
    pub fn has_unsaved_edits(&self) -> bool {
        self.courses.values().any(|course| course.now != course.saved)
    }

    /// How many steps can be undone, and how many redone.
    pub fn steps(&self) -> [usize; 2] {
        [self.done.len(), self.undone.len()]
    }
}

/// Editing. `scene` is the one that the editor was made for. An edit that is refused changes nothing.
impl Editor {
    /// Adds a light.
    pub fn add_light(&mut self, scene: &mut Scene, name: &str, light: Light) -> Result<LightKey, Error> {
        self.add(scene, name, light, None)
    }

    /// Adds a copy of a light, with its profile.
    pub fn duplicate_light(
        &mut self,
        scene: &mut Scene,
        key: LightKey,
        name: &str,
    ) -> Result<LightKey, Error> {
        let (_, light) = self.present(scene, key)?;
        let original = match self.courses.get(&Property::Light(key)).map(|course| &course.original) {
            Some(Value::Light(Some((_, original)))) => *original,
            _ => light,
        };
        let Lamp { in_file, copy_of, .. } = self.sheet.lamps[key.0];
        self.add(scene, name, light, in_file.map(|handle| (handle, original)).or(copy_of))
    }

    /// Changes a light.
    pub fn set_light(&mut self, scene: &mut Scene, key: LightKey, light: Light) -> Result<(), Error> {
        let (name, _) = self.present(scene, key)?;
        self.edit(scene, Property::Light(key), Value::Light(Some((name, light))))
    }

    /// Renames a light.
    pub fn rename_light(&mut self, scene: &mut Scene, key: LightKey, name: &str) -> Result<(), Error> {
        let (_, light) = self.present(scene, key)?;
        self.edit(scene, Property::Light(key), Value::Light(Some((name.to_owned(), light))))
    }

    /// Removes a light.
    pub fn remove_light(&mut self, scene: &mut Scene, key: LightKey) -> Result<(), Error> {
        self.present(scene, key)?;
        self.edit(scene, Property::Light(key), Value::Light(None))
    }

    /// Moves an object by `offset`.
    pub fn move_instance(
        &mut self,
        scene: &mut Scene,
        handle: Handle<Instance>,
        offset: DVec3,
    ) -> Result<(), Error> {
        let place =
            scene.instances().get(handle).ok_or(SceneError::Missing("instance"))?.transform.translation;
        self.edit(scene, Property::Place(handle), Value::Place(place + offset))
    }

    /// Changes the sky.
    pub fn set_sky(&mut self, scene: &mut Scene, sky: SkyEdit) -> Result<(), Error> {
        self.edit(scene, Property::Sky, Value::Sky(sky))
    }

    /// Sets or removes the fog.
    pub fn set_fog(&mut self, scene: &mut Scene, fog: Option<Fog>) -> Result<(), Error> {
        self.edit(scene, Property::Fog, Value::Fog(fog))
    }

    /// Sets the scene's EV100. With `None`, pictures are metered.
    pub fn set_exposure(&mut self, scene: &mut Scene, ev: Option<f32>) -> Result<(), Error> {
        let mut settings = crate::Settings::default();
        settings.exposure_ev = ev;
        settings.validate()?;
        self.edit(scene, Property::Exposure, Value::Exposure(ev))
    }

    /// Sets the scene's tone map.
    pub fn set_tone_map(&mut self, scene: &mut Scene, tone_map: ToneMap) -> Result<(), Error> {
        self.edit(scene, Property::ToneMap, Value::ToneMap(tone_map))
    }

    /// Makes one step of the last two if both changed the same one thing, as the frames of a drag do.
    pub fn merge_last_steps(&mut self) {
        if let [.., earlier, later] = &mut self.done[..]
            && let ([earlier], [later]) = (&mut earlier[..], &later[..])
            && earlier.property == later.property
        {
            earlier.to = later.to.clone();
            self.done.pop();
        }
    }

    /// Takes back the last step, if there is one.
    pub fn undo(&mut self, scene: &mut Scene) -> Result<(), Error> {
        let Some(step) = self.done.last().cloned() else { return Ok(()) };
        step.iter()
            .rev()
            .try_for_each(|change| self.put(scene, change.property, &change.to, &change.from))?;
        self.undone.extend(self.done.pop());
        Ok(())
    }

    /// Takes the last step that was undone again, if there is one.
    pub fn redo(&mut self, scene: &mut Scene) -> Result<(), Error> {
        let Some(step) = self.undone.last().cloned() else { return Ok(()) };
        step.iter().try_for_each(|change| self.put(scene, change.property, &change.from, &change.to))?;
        self.done.extend(self.undone.pop());
        Ok(())
    }

    fn present(&self, scene: &Scene, key: LightKey) -> Result<(String, Light), Error> {
        Ok(self.sheet.light(scene, key).ok_or(SceneError::Missing("light"))?)
    }

    fn add(
        &mut self,
        scene: &mut Scene,
        name: &str,
        light: Light,
        copy_of: Option<(Handle<Light>, Light)>,
    ) -> Result<LightKey, Error> {
        let key = LightKey(self.sheet.lamps.len());
        self.sheet.lamps.push(Lamp { name: name.to_owned(), handle: None, in_file: None, copy_of });
        self.edit(scene, Property::Light(key), Value::Light(Some((name.to_owned(), light))))?;
        Ok(key)
    }

    fn edit(&mut self, scene: &mut Scene, property: Property, to: Value) -> Result<(), Error> {
        let posed = self.sheet.get(scene, property);
        if posed != to {
            let kept = self.courses.get(&property).map_or(&posed, |course| &course.now).clone();
            let to = State { kept: replayed(&kept, &posed, &to), posed: to };
            let from = State { posed, kept };
            self.put(scene, property, &from, &to)?;
            self.done.push(vec![Change { property, from, to }]);
            self.undone.clear();
        }
        Ok(())
    }

    fn put(&mut self, scene: &mut Scene, property: Property, from: &State, to: &State) -> Result<(), Error> {
        let posed = replayed(&self.sheet.get(scene, property), &from.posed, &to.posed);
        self.sheet.set(scene, property, &posed)?;
        let untouched =
            || Course { original: from.kept.clone(), saved: from.kept.clone(), now: from.kept.clone() };
        self.courses.entry(property).or_insert_with(untouched).now = to.kept.clone();
        self.revision += 1;
        Ok(())
    }

    /// In an order that is the same for the same edits.
    fn sorted_courses(&self) -> Vec<(Property, &Course)> {
        let mut courses: Vec<_> = self.courses.iter().map(|(property, course)| (*property, course)).collect();
        courses.sort_by_key(|(property, _)| property.rank());
        courses
    }
}
