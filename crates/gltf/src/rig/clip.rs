//! One animation, laid out to be played.

use std::ops::Range;

use glam::{DVec3, Vec3};
use lampgrid_scene::{Handle, Instance, Light, Scene, SceneError, Transform};

use super::keys::{Cursor, Keys};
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
    pub width: u32,
    pub interpolation: Interpolation,
}

impl Track {
    #[inline]
    fn keys<'a>(&self, values: &'a [f32]) -> Keys<'a> {
        Keys { values: &values[self.start..], width: self.width as usize, interpolation: self.interpolation }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Rider {
    Instance(Handle<Instance>),
    Light(Handle<Light>),
}

/// Lights and instances that only slide, linearly and on one timeline, under parents that stand
/// still. They come by the ten thousand, so they bypass the stage's nodes, and their keys are stored
/// time by time: a frame reads two rows straight through.
///
/// ```text
/// keys: | time 0: rider 0, rider 1, … | time 1: rider 0, rider 1, … | …
/// ```
#[derive(Clone, Debug, Default)]
pub struct Slides {
    pub timeline: u32,
    /// Each with its parent on the stage.
    pub riders: Vec<(Rider, Option<u32>)>,
    pub keys: Vec<Vec3>,
    pub rest: Vec<DVec3>,
}

impl Slides {
    #[inline]
    fn translate(
        &self,
        stage: &Stage,
        scene: &mut Scene,
        translations: impl Iterator<Item = DVec3>,
    ) -> std::result::Result<(), SceneError> {
        for (&(rider, parent), mut translation) in self.riders.iter().zip(translations) {
            if let Some(parent) = parent {
                translation = (stage.nodes[parent as usize].world * Transform::from_translation(translation))
                    .translation;
            }
            match rider {
                Rider::Light(handle) => {
                    if scene.lights().get(handle).is_some_and(|light| light.position != translation) {
                        scene.move_light(handle, translation)?;
                    }
                }
                Rider::Instance(handle) => {
                    let old = scene.instances().get(handle).map(|instance| instance.transform);
                    if let Some(old) = old.filter(|old| old.translation != translation) {
                        scene.move_instance(handle, Transform { translation, ..old })?;
                    }
                }
            }
        }
        Ok(())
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
    pub node_tracks: Vec<(Track, u32, Property)>,
    /// Each with its field's values at rest.
    pub field_tracks: Vec<(Track, Field, Box<[f32]>)>,
    /// The stage's nodes that `node_tracks` can change: ascending, and not overlapping.
    pub subtrees: Vec<Range<u32>>,
}

impl Clip {
    /// Sets what the clip drives as it is at `time`. The caller then updates its subtrees.
    pub fn apply(&mut self, stage: &mut Stage, scene: &mut Scene, time: f64) -> Result<()> {
        for (times, cursor) in &mut self.timelines {
            *cursor = Cursor::new(times, time);
        }
        for slides in &self.slides {
            let at = self.timelines[slides.timeline as usize].1;
            let count = slides.riders.len();
            let pairs = slides.keys[at.from * count..].iter().zip(&slides.keys[at.to * count..]);
            slides.translate(stage, scene, pairs.map(|(&from, &to)| at.between(from, to)))?;
        }
        for &(track, node, property) in &self.node_tracks {
            let keys = track.keys(&self.values);
            let at = &self.timelines[track.timeline as usize].1;
            let node = &mut stage.nodes[node as usize];
            let local = &mut node.local;
            let changed = match property {
                Property::Translation => replace(&mut local.transform.translation, keys.vector(at)),
                Property::Rotation => replace(&mut local.rotation, keys.rotation(at)),
                Property::Scale => replace(&mut local.scale, keys.vector(at).as_vec3()),
                Property::Visible => replace(&mut local.shown, keys.component(at, 0) != 0.0),
            };
            if changed && matches!(property, Property::Rotation | Property::Scale) {
                local.transform = Transform::new(local.transform.translation, local.rotation, local.scale);
            }
            if changed {
                node.changed = stage.step;
            }
        }
        for (track, field, _) in &self.field_tracks {
            let keys = track.keys(&self.values);
            let at = &self.timelines[track.timeline as usize].1;
            field.set(stage, |component| keys.component(at, component) as f32);
        }
        Ok(())
    }

    /// Puts all that this clip drives back to rest.
    pub fn rewind(&self, stage: &mut Stage, scene: &mut Scene) -> Result<()> {
        for slides in &self.slides {
            slides.translate(stage, scene, slides.rest.iter().copied())?;
        }
        for &(_, i, _) in &self.node_tracks {
            let node = &mut stage.nodes[i as usize];
            node.local = stage.rest[i as usize];
            node.changed = stage.step;
        }
        for (_, field, rest) in &self.field_tracks {
            field.set(stage, |component| rest[component]);
        }
        stage.update(scene, &self.subtrees)
    }
}

/// Sorts ranges of nodes, and joins those that meet.
pub fn merge_subtrees(subtrees: &mut Vec<Range<u32>>) {
    subtrees.sort_unstable_by_key(|subtree| subtree.start);
    subtrees.dedup_by(|next, kept| {
        let joins = next.start <= kept.end;
        if joins {
            kept.end = kept.end.max(next.end);
        }
        joins
    });
}

/// Whether the value changed.
#[inline]
fn replace<T: PartialEq + Copy>(old: &mut T, new: T) -> bool {
    std::mem::replace(old, new) != new
}
