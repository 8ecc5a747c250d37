//! What is drawn, whether it came from a file or was built in code.

use anyhow::Result;
use lampgrid::{Level, Scene, View};

use crate::args::Size;

/// A scene with a camera, which can be posed for any time.
pub trait Subject {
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
pub struct FileSubject {
    pub level: Level,
    pub animation: Option<usize>,
}

impl Subject for FileSubject {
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
