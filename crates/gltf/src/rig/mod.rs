//! Plays animations. A frame's cost follows the animated nodes and their descendants alone.

mod clip;
mod compile;
mod keys;
mod selection;
mod stage;

use glam::Vec3;
use lampgrid_scene::{Camera, Scene};

use self::clip::Clip;
use self::selection::NodeSelection;
pub(crate) use self::selection::SceneItems;
pub(crate) use self::stage::{Content, Deformed};
use self::stage::{Stage, StagedCamera};
use crate::camera;
use crate::channels::ChannelTargets;
use crate::data::Data;
use crate::error::{ErrorKind, GltfError, Within};
use crate::layout::Layout;
use crate::tree::Tree;

/// A file's cameras and animations. It poses the [`Scene`] that it was loaded with; to pose a copy of
/// that scene, copy the rig with it. The default has no camera and no animation.
#[derive(Clone, Debug, Default)]
pub struct Rig {
    stage: Stage,
    clips: Vec<Clip>,
    playing: Option<usize>,
}

impl Rig {
    pub(crate) fn new(
        data: &Data,
        tree: &Tree,
        targets: &ChannelTargets,
        layout: Layout,
        added: SceneItems,
    ) -> Result<Self, GltfError> {
        let mut selection = NodeSelection::new(data, tree, targets, layout, added)?;
        let mut clips = Vec::new();
        for (index, (json, targets)) in data.document.animations.iter().zip(&targets.channels).enumerate() {
            clips.push(
                compile::compile(data, tree, &mut selection, json, targets).within("animation", index)?,
            );
        }
        Ok(Self { stage: selection.stage, clips, playing: None })
    }

    /// How many cameras the file has, whether or not the scene uses them.
    pub fn camera_count(&self) -> usize {
        self.stage.cameras.len()
    }

    /// The file's camera `index` in the current pose, as the first node that uses it holds it. `None`
    /// if no node of the scene does, or while an animation gives it a lens that cannot exist.
    pub fn camera(&self, index: usize) -> Option<Camera> {
        self.stage.cameras.get(index)?.as_ref()?.camera(&self.stage).ok()
    }

    /// How many animations the file has.
    pub fn animation_count(&self) -> usize {
        self.clips.len()
    }

    /// The time of an animation's last key in seconds, or `None` if there is no such animation.
    pub fn duration(&self, animation: usize) -> Option<f64> {
        self.clips.get(animation).map(|clip| clip.duration)
    }

    /// Puts `scene` in the pose of `animation` after `seconds`, looping. All that the animation does
    /// not drive is at rest. Only what changes is edited, and what has been removed stays removed.
    pub fn pose(&mut self, scene: &mut Scene, animation: usize, seconds: f64) -> Result<(), GltfError> {
        let count = self.clips.len();
        if animation >= count {
            return Err(ErrorKind::Request
                .because(format_args!("there is no animation {animation}; the file has {count}")));
        }
        if !seconds.is_finite() {
            return Err(ErrorKind::Request.because(format_args!("{seconds} is not a time")));
        }
        if let Some(other) = self.playing.filter(|&other| other != animation) {
            self.clips[other].rewind(&mut self.stage, scene).within("animation", other)?;
        }
        self.playing = Some(animation);
        self.clips[animation].play(&mut self.stage, scene, seconds).within("animation", animation)
    }
}

impl StagedCamera {
    fn camera(&self, stage: &Stage) -> Result<Camera, GltfError> {
        let world = stage.nodes[self.node as usize].world;
        let rotation =
            if world.linear.z_axis == Vec3::ZERO { self.rest_rotation } else { camera::facing(world.linear) };
        camera::convert(&self.json, world.translation, rotation)
    }
}
