//! Plays animations. A frame's cost follows the animated nodes and their descendants alone.

mod clip;
mod compile;
mod deform;
mod keys;
mod nodes;
mod playback;
mod selection;
mod slides;
mod stage;

use lampgrid_scene::{Camera, Scene};

use self::clip::Clip;
pub(crate) use self::deform::Deformed;
use self::playback::Playback;
use self::selection::NodeSelection;
pub(crate) use self::selection::SceneItems;
pub(crate) use self::stage::Content;
use self::stage::Stage;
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
    playback: Playback,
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
            let clip = compile::compile(data, tree, &mut selection, json, targets).within("animation", index);
            let clip = data.warnings.optional("animation", index as u32, clip)?.unwrap_or_default();
            clips.push(Clip { name: json.name.get().map(str::to_owned), ..clip });
        }
        Ok(Self { stage: selection.stage, clips, playback: Playback::default() })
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

    /// The width ÷ height of what camera `index` is meant to show, from its `aspectRatio`, or its `xmag`
    /// and `ymag`. `None` if the file leaves that to the image.
    pub fn camera_aspect(&self, index: usize) -> Option<f32> {
        camera::aspect(&self.stage.cameras.get(index)?.as_ref()?.json)
    }

    /// [`camera`](Self::camera), for an image whose width ÷ height is `aspect`. Where that is narrower
    /// than the [camera's own](Self::camera_aspect), it sees more above and below, and nothing is cropped.
    pub fn camera_fitting(&self, index: usize, aspect: f32) -> Option<Camera> {
        let camera = self.camera(index)?;
        let wider = self.camera_aspect(index).filter(|&own| aspect > 0.0 && own > aspect);
        Some(wider.map_or(camera, |own| camera::heightened(camera, own / aspect)))
    }

    /// How many animations the file has.
    pub fn animation_count(&self) -> usize {
        self.clips.len()
    }

    /// The time of an animation's last key in seconds, or `None` if there is no such animation.
    pub fn duration(&self, animation: usize) -> Option<f64> {
        self.clips.get(animation).map(|clip| clip.duration)
    }

    /// An animation's name, if it exists and has one.
    pub fn animation_name(&self, animation: usize) -> Option<&str> {
        self.clips.get(animation)?.name.as_deref()
    }

    /// The first animation of this name.
    pub fn find_animation(&self, name: &str) -> Option<usize> {
        self.clips.iter().position(|clip| clip.name.as_deref() == Some(name))
    }

    /// Puts `scene` in the pose of `animation` after `seconds`, looping once the last key is past. All
    /// that the animation does not drive is at rest. Only what changes is edited, and what has been
    /// removed stays removed.
    pub fn pose(&mut self, scene: &mut Scene, animation: usize, seconds: f64) -> Result<(), GltfError> {
        self.pose_together(scene, &[animation], seconds)
    }

    /// Like [`pose`](Self::pose), for any number of animations on one timeline. A shorter one holds
    /// its last pose until the longest ends, and where two drive one property the later in the list wins.
    pub fn pose_together(
        &mut self,
        scene: &mut Scene,
        animations: &[usize],
        seconds: f64,
    ) -> Result<(), GltfError> {
        let count = self.clips.len();
        if let Some(animation) = animations.iter().find(|&&animation| animation >= count) {
            return Err(ErrorKind::Request
                .because(format_args!("there is no animation {animation}; the file has {count}")));
        }
        if !seconds.is_finite() {
            return Err(ErrorKind::Request.because(format_args!("{seconds} is not a time")));
        }
        if self.playback.animations != animations {
            self.playback.rewind(&self.clips, &mut self.stage, scene)?;
            self.playback = Playback::new(&self.clips, &self.stage, animations);
        }
        self.playback.play(&mut self.clips, &mut self.stage, scene, seconds)
    }
}
