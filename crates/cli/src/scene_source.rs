//! What is drawn, whether it came from a file or was built in code.

use std::collections::HashSet;

use anyhow::{Result, anyhow};
use lampgrid::{Emitters, Level, Look, Rig, Scene, View};

use crate::args::{CameraArgs, FileArgs, SettingsArgs, ShotArgs, Size};
use crate::report::say;

/// A scene with a camera, which can be posed for any time.
pub trait SceneSource {
    fn scene(&self) -> &Scene;

    fn scene_mut(&mut self) -> &mut Scene;

    /// Poses it for a time in seconds, looping. What has no animation stays as it is.
    fn pose(&mut self, seconds: f64) -> Result<()>;

    /// What its camera sees in the present pose.
    fn view(&self, size: Size) -> Result<View>;

    /// The exposure and the tone map that its shaded picture is meant to have.
    fn look(&self) -> Look;
}

/// A glTF file, and which of its animations play.
#[derive(Debug)]
pub struct FileSource {
    pub level: Level,
    /// The radians by which the camera has gone round its target.
    pub turn: f64,
    placement: CameraArgs,
    animations: Vec<usize>,
    /// A note that is said when it is first posed.
    unplayed: Option<String>,
}

/// The animations that the words of `--animation` stand for, or else the first.
fn choose_animations(rig: &Rig, words: &[String]) -> Result<Vec<usize>> {
    let count = rig.animation_count();
    let mut chosen = Vec::new();
    for word in words {
        if word == "all" {
            chosen.extend(0..count);
            continue;
        }
        let index = word.parse().ok().filter(|&index| index < count).or_else(|| rig.find_animation(word));
        chosen.push(index.ok_or_else(|| {
            anyhow!("there is no animation {word}; the file has {count}, counted from 0, which `lampgrid info` lists")
        })?);
    }
    chosen.extend((words.is_empty() && count > 0).then_some(0));
    Ok(chosen)
}

fn note_unplayed(rig: &Rig, chosen: &[usize]) -> Option<String> {
    let count = rig.animation_count();
    let unplayed = count - chosen.iter().collect::<HashSet<_>>().len();
    (unplayed > 0).then(|| {
        format!("note: {unplayed} of the file's {count} animations are not played; `--animation all` plays them all")
    })
}

impl FileSource {
    /// Loads the whole of a file, and reports its warnings.
    pub fn open(file: &FileArgs, shot: &ShotArgs, settings: &SettingsArgs) -> Result<Self> {
        let source = Self::load(file, shot, settings, None)?;
        source.report_warnings();
        Ok(source)
    }

    /// Loads a file, or one subscene of it, and lights and poses it as asked.
    pub fn load(
        file: &FileArgs,
        shot: &ShotArgs,
        settings: &SettingsArgs,
        subscene: Option<(u32, u32)>,
    ) -> Result<Self> {
        let mut options = file.options();
        options.gltf.subscene = subscene;
        options.emission_lights = settings.indirect;
        let has_emitters = subscene.is_none() && settings.emitters != Some(Emitters::Off);
        options.bright_emission_lights = has_emitters;
        shot.view.choose(&mut options);
        options.default_light &= shot.ambient.is_none() && !shot.sky.gives_light();
        let mut level = Level::open_with(&file.path, &options)?;
        let glows =
            || level.scene.materials().iter().any(|(_, material)| material.emission.max_element() > 0.0);
        if subscene.is_some() && settings.emitters.is_none() && glows() {
            level
                .warnings
                .push("emissive surfaces give no light in subscenes; use tiles, or --emitters off".into());
        }
        let animations = choose_animations(&level.rig, &shot.animation)?;
        let unplayed = note_unplayed(&level.rig, &animations);
        let mut source = Self { level, turn: 0.0, placement: shot.view.clone(), animations, unplayed };
        shot.relight(source.scene_mut())?;
        settings.look.clear_background(source.scene_mut())?;
        if let Some(seconds) = shot.time() {
            source.pose(seconds)?;
        }
        Ok(source)
    }

    pub fn report_warnings(&self) {
        self.level.warnings.iter().for_each(|warning| say(format_args!("warning: {warning}")));
        self.level.notes.iter().for_each(|note| say(format_args!("note: {note}")));
    }
}

impl SceneSource for FileSource {
    fn scene(&self) -> &Scene {
        &self.level.scene
    }

    fn scene_mut(&mut self) -> &mut Scene {
        &mut self.level.scene
    }

    fn pose(&mut self, seconds: f64) -> Result<()> {
        let Level { rig, scene, .. } = &mut self.level;
        self.unplayed.take().into_iter().for_each(say);
        Ok(rig.pose_together(scene, &self.animations, seconds)?)
    }

    fn view(&self, size: Size) -> Result<View> {
        let own = *self.level.view(size.width, size.height)?.camera();
        let middle = Some(self.level.bounds.center()).filter(|middle| middle.is_finite()).unwrap_or_default();
        Ok(View::new(self.placement.place(own, middle, self.turn)?, size.width, size.height)?)
    }

    fn look(&self) -> Look {
        self.level.settings().look()
    }
}
