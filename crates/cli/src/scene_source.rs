//! What is drawn, whether it came from a file or was built in code.

use anyhow::{Result, ensure};
use lampgrid::{Level, Scene, View};

use crate::args::{FileArgs, SettingsArgs, ShotArgs, Size};
use crate::report::say;

/// A scene with a camera, which can be posed for any time.
pub trait SceneSource {
    fn scene(&self) -> &Scene;

    fn scene_mut(&mut self) -> &mut Scene;

    /// Poses it for a time in seconds, looping. What has no animation stays as it is.
    fn pose(&mut self, seconds: f64) -> Result<()>;

    /// What its camera sees in the present pose.
    fn view(&self, size: Size) -> Result<View>;

    /// The exposure that its shaded picture is meant to have.
    fn exposure_ev(&self) -> Option<f32>;
}

/// A glTF file, and which of its animations plays.
#[derive(Debug)]
pub struct FileSource {
    pub level: Level,
    pub animation: Option<usize>,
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
        options.camera = shot.camera;
        options.default_light &= shot.ambient.is_none();
        let level = Level::open_with(&file.path, &options)?;
        let count = level.rig.animation_count();
        if let Some(index) = shot.animation {
            ensure!(index < count, "there is no animation {index}; the file has {count}, counted from 0");
        }

        let mut source = Self { level, animation: shot.animation.or((count > 0).then_some(0)) };
        shot.relight(source.scene_mut())?;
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
        Ok(self.animation.map_or(Ok(()), |animation| rig.pose(scene, animation, seconds))?)
    }

    fn view(&self, size: Size) -> Result<View> {
        Ok(self.level.view(size.width, size.height)?)
    }

    fn exposure_ev(&self) -> Option<f32> {
        self.level.exposure_ev
    }
}
