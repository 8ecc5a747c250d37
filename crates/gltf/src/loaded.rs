use std::path::PathBuf;

use lampgrid_scene::{Bounds, Handle, Instance, Scene, ToneMap};

use crate::names::Names;
use crate::rig::Rig;

/// A file's scene, in its rest pose.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// What is drawn and what shines.
    pub scene: Scene,
    /// The cameras and animations.
    pub rig: Rig,
    /// One line for each kind of flaw that was mended and of feature that was left out.
    pub warnings: Vec<String>,
    /// The names of the file's `KHR_materials_variants`.
    pub variants: Vec<String>,
    /// The box around the whole scene at rest, even where only a [part](crate::Options::subscene) is loaded.
    pub bounds: Bounds,
    /// The instances that are [lent](crate::Options::lend_lamps) by other parts. Remove them before drawing.
    pub lent: Vec<Handle<Instance>>,
    /// The file itself, then every file that its buffers and images lie in.
    pub files: Vec<PathBuf>,
    /// The `exposure` in the scene's `extras`, in EV.
    pub exposure_ev: Option<f32>,
    /// The `toneMap` in the scene's `extras`.
    pub tone_map: Option<ToneMap>,
    /// What the file calls its lights, objects and cameras.
    pub names: Names,
    /// Advice that comes of no flaw: what the program that wrote the file may have left out.
    pub notes: Vec<String>,
}
