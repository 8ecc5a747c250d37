//! One animation, laid out to be played.

use std::cmp::Reverse;
use std::ops::Range;

use lampgrid_scene::Scene;

use super::keys::{Cursor, Keys};
use super::nodes::Node;
use super::slides::Slides;
use super::stage::Stage;
use crate::channels::Property;
use crate::error::Result;
use crate::json::Interpolation;
use crate::{camera, light, material};

/// Numbers on the stage, other than a node's own.
#[derive(Clone, Debug)]
pub enum Field {
    Weights(u32, Range<usize>),
    Light(u32, Box<str>),
    Material(u32, Box<str>),
    Camera(u32, Box<str>),
}

impl Field {
    pub fn of<'a>(&self, stage: &'a mut Stage) -> Option<&'a mut [f32]> {
        match self {
            Self::Weights(i, range) => {
                stage.deformed[*i as usize].1.deformation.weights.get_mut(range.clone())
            }
            Self::Light(i, path) => light::field(&mut stage.lights[*i as usize].json, path),
            Self::Material(i, path) => material::field(&mut stage.materials[*i as usize].json, path),
            Self::Camera(i, path) => camera::field(&mut stage.cameras[*i as usize].as_mut()?.json, path),
        }
    }

    fn set(&self, stage: &mut Stage, value: impl Fn(usize) -> f32) {
        let mut changed = false;
        for (component, old) in self.of(stage).into_iter().flatten().enumerate() {
            let new = value(component);
            changed |= std::mem::replace(old, new) != new;
        }
        match *self {
            Self::Weights(i, _) if changed => stage.stale.meshes.push(i),
            Self::Light(i, _) if changed => stage.stale.lights.push(i),
            Self::Material(i, _) if changed => stage.stale.materials.push(i),
            _ => {}
        }
    }
}

/// Where a channel's keys are in [`Clip::timelines`] and [`Clip::values`].
#[derive(Clone, Copy, Debug)]
pub struct Track {
    pub timeline: u32,
    pub start: usize,
    /// From one row of its values to the next.
    pub stride: usize,
    pub width: u32,
    pub interpolation: Interpolation,
}

impl Track {
    #[inline]
    fn keys<'a>(&self, values: &'a [f32]) -> Keys<'a> {
        Keys { values: &values[self.start..], stride: self.stride, interpolation: self.interpolation }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Clip {
    pub name: Option<String>,
    pub duration: f64,
    /// The distinct lists of key times, each with where the present lies in it.
    pub timelines: Vec<(Vec<f32>, Cursor)>,
    pub values: Vec<f32>,
    pub slides: Vec<Slides>,
    /// In the order of their nodes.
    pub node_tracks: Vec<(Track, u32, Property)>,
    /// Each with its field's values at rest.
    pub field_tracks: Vec<(Track, Field, Box<[f32]>)>,
    /// The stage's nodes that `node_tracks` can change: ascending, and not overlapping.
    pub subtrees: Vec<Range<u32>>,
}

impl Clip {
    /// Sets what the clip drives as it is at `time`, but for the nodes: see [`Self::drive`].
    pub fn apply(&mut self, stage: &mut Stage, scene: &mut Scene, time: f64) -> Result<()> {
        for (times, cursor) in &mut self.timelines {
            *cursor = Cursor::new(times, time);
        }
        for slides in &self.slides {
            slides.apply(&self.timelines[slides.timeline as usize].1, &stage.nodes, scene)?;
        }
        for (track, field, _) in &self.field_tracks {
            let keys = track.keys(&self.values);
            let at = &self.timelines[track.timeline as usize].1;
            field.set(stage, |component| keys.component(at, component) as f32);
        }
        Ok(())
    }

    /// Poses `nodes`, which start at the stage's node `first`, at the time last [applied](Self::apply).
    pub fn drive(&self, first: u32, nodes: &mut [Node], step: u64) {
        let skipped = self.node_tracks.partition_point(|&(_, node, _)| node < first);
        for &(track, node, property) in &self.node_tracks[skipped..] {
            let Some(node) = nodes.get_mut((node - first) as usize) else { break };
            let keys = track.keys(&self.values);
            let at = &self.timelines[track.timeline as usize].1;
            let local = &mut node.local;
            let changed = match property {
                Property::Translation => replace(&mut local.transform.translation, keys.vector(at)),
                Property::Rotation => replace(&mut local.rotation, keys.rotation(at)),
                Property::Scale => replace(&mut local.scale, keys.vector(at).as_vec3()),
                Property::Visible => replace(&mut local.shown, keys.component(at, 0) != 0.0),
            };
            if changed && matches!(property, Property::Rotation | Property::Scale) {
                local.compose();
            }
            if changed {
                node.changed = step;
            }
        }
    }

    /// Puts all that this clip drives back to rest. The caller then updates its subtrees.
    pub fn rewind(&self, stage: &mut Stage, scene: &mut Scene) -> Result<()> {
        for slides in &self.slides {
            slides.rewind(&stage.nodes, scene)?;
        }
        for &(_, i, _) in &self.node_tracks {
            let node = &mut stage.nodes[i as usize];
            node.local = stage.rest[i as usize];
            node.changed = stage.step;
        }
        for (_, field, rest) in &self.field_tracks {
            field.set(stage, |component| rest[component]);
        }
        Ok(())
    }
}

/// Sorts ranges of nodes, and drops those that lie within another.
pub fn merge_subtrees(subtrees: &mut Vec<Range<u32>>) {
    subtrees.sort_unstable_by_key(|subtree| (subtree.start, Reverse(subtree.end)));
    subtrees.dedup_by(|next, kept| next.end <= kept.end);
}

/// Whether the value changed.
#[inline]
fn replace<T: PartialEq + Copy>(old: &mut T, new: T) -> bool {
    std::mem::replace(old, new) != new
}
