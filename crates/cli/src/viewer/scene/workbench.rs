//! The scene that is being edited, and what each edit does.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use lampgrid::glam::DVec3;
use lampgrid::{Editor, Fog, Handle, Instance, Light, LightKey, Scene, SkyEdit, ToneMap};

use super::solo::Solo;
use super::watched_scene::WatchedScene;
use crate::viewer::Args;

pub enum Edit {
    Add(Light),
    /// Of the chosen light, as are the next three.
    Duplicate,
    Remove,
    Rename(String),
    Change(Light),
    Move(Handle<Instance>, DVec3),
    Sky(SkyEdit),
    Fog(Option<Fog>),
    Exposure(Option<f32>),
    ToneMap(ToneMap),
    Undo,
    Redo,
}

pub struct Workbench {
    pub watched: WatchedScene,
    pub chosen: Option<LightKey>,
    /// Whether the chosen light is to be seen alone.
    pub is_alone: bool,
    solo: Option<(LightKey, Solo)>,
    /// It grows whenever a light may have come, gone or been renamed.
    pub roster: u64,
    /// Whether the present drag, or the typing in a field, has made a step that further edits join.
    has_open_step: bool,
    /// What the command line says in place of the scene, until that is edited.
    given_exposure: Option<f32>,
    given_tone_map: Option<ToneMap>,
}

impl Workbench {
    pub fn open(args: &Args) -> Result<Self> {
        Ok(Self {
            watched: WatchedScene::open(args)?,
            chosen: None,
            is_alone: false,
            solo: None,
            roster: 0,
            has_open_step: false,
            given_exposure: args.settings.look.exposure,
            given_tone_map: args.settings.look.tone_map,
        })
    }

    pub fn scene(&self) -> &Scene {
        self.watched.source.scene()
    }

    pub fn editor(&self) -> &Editor {
        &self.watched.editor
    }

    pub fn chosen_light(&self) -> Option<&Light> {
        self.scene().lights().get(self.editor().handle(self.chosen?)?)
    }

    pub fn is_soloing(&self) -> bool {
        self.solo.is_some()
    }

    /// That of the shaded picture, and that of any other.
    pub fn exposures(&self) -> [Option<f32>; 2] {
        [self.given_exposure.or(self.editor().exposure_ev()), self.given_exposure]
    }

    pub fn tone_map(&self) -> ToneMap {
        self.given_tone_map.unwrap_or(self.editor().tone_map())
    }

    pub fn would_lose_edits(&self) -> bool {
        self.editor().path().is_some() && self.editor().has_unsaved_edits()
    }

    pub fn close_step(&mut self) {
        self.has_open_step = false;
    }

    pub fn apply(&mut self, edit: Edit) -> Result<()> {
        let is_of_lone_light = self.solo.as_ref().is_some_and(|(key, _)| Some(*key) == self.chosen);
        if !(is_of_lone_light && matches!(edit, Edit::Change(_))) {
            self.end_solo()?;
        }
        let may_join =
            !matches!(edit, Edit::Add(_) | Edit::Duplicate | Edit::Remove | Edit::Undo | Edit::Redo);
        self.roster += u64::from(!may_join || matches!(edit, Edit::Rename(_)));
        let WatchedScene { source, editor, .. } = &mut self.watched;
        let scene = source.scene_mut();
        let before = editor.revision();
        match (edit, self.chosen.filter(|&key| editor.handle(key).is_some())) {
            (Edit::Add(light), _) => {
                self.chosen = Some(editor.add_light(scene, &free_name(editor, "Light"), light)?)
            }
            (Edit::Duplicate, Some(key)) => {
                let name = free_name(editor, editor.name(key).unwrap_or_default());
                self.chosen = Some(editor.duplicate_light(scene, key, &name)?);
            }
            (Edit::Remove, Some(key)) => editor.remove_light(scene, key)?,
            (Edit::Rename(name), Some(key)) => editor.rename_light(scene, key, &name)?,
            (Edit::Change(light), Some(key)) => editor.set_light(scene, key, light)?,
            (Edit::Duplicate | Edit::Remove | Edit::Rename(_) | Edit::Change(_), None) => {}
            (Edit::Move(handle, step), _) => editor.move_instance(scene, handle, step)?,
            (Edit::Sky(sky), _) => editor.set_sky(scene, sky)?,
            (Edit::Fog(fog), _) => editor.set_fog(scene, fog)?,
            (Edit::Exposure(ev), _) => {
                editor.set_exposure(scene, ev)?;
                self.given_exposure = None;
            }
            (Edit::ToneMap(tone_map), _) => {
                editor.set_tone_map(scene, tone_map)?;
                self.given_tone_map = None;
            }
            (Edit::Undo, _) => editor.undo(scene)?,
            (Edit::Redo, _) => editor.redo(scene)?,
        }
        if editor.revision() != before && std::mem::replace(&mut self.has_open_step, may_join) && may_join {
            editor.merge_last_steps();
        }
        Ok(())
    }

    pub fn pose(&mut self, seconds: f64) -> Result<()> {
        self.end_solo()?;
        self.watched.source.pose(seconds)
    }

    /// Switches the other lights off or on again, as is asked.
    pub fn follow_solo(&mut self) -> Result<()> {
        let wanted =
            self.chosen.filter(|_| self.is_alone).and_then(|key| Some((key, self.editor().handle(key)?)));
        if self.solo.as_ref().map(|(key, _)| *key) != wanted.map(|(key, _)| key) {
            self.end_solo()?;
            if let Some((key, handle)) = wanted {
                self.solo = Some((key, Solo::begin(self.watched.source.scene_mut(), handle)?));
            }
        }
        Ok(())
    }

    fn end_solo(&mut self) -> Result<()> {
        self.solo.take().map_or(Ok(()), |(_, solo)| solo.end(self.watched.source.scene_mut()))
    }

    /// Gives a line for each edit that was lost.
    pub fn reload(&mut self, args: &Args) -> Result<Vec<String>> {
        self.end_solo()?;
        let name = self.chosen.and_then(|key| self.editor().name(key)).map(str::to_owned);
        let lost = self.watched.reload(args)?;
        let chosen =
            self.editor().lights().find(|(_, own)| Some(*own) == name.as_deref()).map(|(key, _)| key);
        self.chosen = chosen;
        self.roster += 1;
        self.close_step();
        Ok(lost)
    }

    /// Gives a line for each edit that was left out. After a save under another name, that file is the one on show.
    pub fn save(&mut self, path: &Path, args: &mut Args) -> Result<Vec<String>> {
        let is_own = self.editor().path().is_some_and(|own| own == path);
        ensure!(is_own || !path.exists(), "cannot save {}: another file has that name", path.display());
        let left_out = self.watched.editor.save(path)?;
        if is_own {
            self.watched.note_own_save();
        } else {
            args.path = Some(path.to_owned());
            self.reload(args)?;
        }
        Ok(left_out)
    }
}

/// As Blender makes them: `Light`, `Light.001` and so on.
fn free_name(editor: &Editor, model: &str) -> String {
    let numbered = model.rsplit_once('.').filter(|(_, number)| number.parse::<u32>().is_ok());
    let stem = numbered.map_or(model, |(stem, _)| stem);
    let taken: std::collections::HashSet<&str> =
        editor.lights().map(|(_, name)| name).filter(|name| name.starts_with(stem)).collect();
    let mut names = std::iter::once(stem.to_owned()).chain((1..).map(|number| format!("{stem}.{number:03}")));
    names.find(|name| !taken.contains(name.as_str())).unwrap_or_default()
}

/// `NAME-WORD-1.EXTENSION` beside the scene, with the first number that no file has.
pub fn free_path(scene: &Path, word: &str, extension: &std::ffi::OsStr) -> PathBuf {
    let numbered = |number: u32| {
        let mut name = scene.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{word}-{number}"));
        scene.with_file_name(name).with_added_extension(extension)
    };
    (1..).map(numbered).find(|path| path.symlink_metadata().is_err()).unwrap_or_default()
}
