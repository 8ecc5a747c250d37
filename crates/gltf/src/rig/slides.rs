//! Lights and instances that only slide, linearly and on one timeline, under parents that stand still.
//! They come by the ten thousand, so they bypass the stage's nodes.

use glam::{DVec3, Vec3};
use lampgrid_scene::{Handle, Instance, Light, Scene, SceneError, Transform};

use super::keys::Cursor;
use super::nodes::Node;

#[derive(Clone, Copy, Debug)]
pub enum Rider {
    Instance(Handle<Instance>),
    Light(Handle<Light>),
}

/// One rider's channel.
pub struct Slide {
    pub rider: Rider,
    /// On the stage.
    pub parent: Option<u32>,
    pub rest: DVec3,
    /// Three numbers for each time.
    pub keys: Vec<f32>,
}

/// The slides of one timeline. Their keys are stored time by time: a frame reads two rows straight through.
///
/// ```text
/// keys: | time 0: lights, instances | time 1: lights, instances | …
/// ```
#[derive(Clone, Debug, Default)]
pub struct Slides {
    pub timeline: u32,
    lights: Vec<Handle<Light>>,
    instances: Vec<Handle<Instance>>,
    parents: Vec<Option<u32>>,
    rest: Vec<DVec3>,
    keys: Vec<Vec3>,
}

impl Slides {
    pub fn new(timeline: u32, times: usize, mut slides: Vec<Slide>) -> Self {
        // The scene moves ascending handles in parallel.
        slides.sort_by_key(|slide| match slide.rider {
            Rider::Light(handle) => (0, handle.index()),
            Rider::Instance(handle) => (1, handle.index()),
        });
        let keys = vec![Vec3::ZERO; times * slides.len()];
        let mut all = Self { timeline, keys, ..Self::default() };
        for (i, slide) in slides.iter().enumerate() {
            match slide.rider {
                Rider::Light(handle) => all.lights.push(handle),
                Rider::Instance(handle) => all.instances.push(handle),
            }
            all.parents.push(slide.parent);
            all.rest.push(slide.rest);
            for (time, &key) in slide.keys.as_chunks().0.iter().enumerate() {
                all.keys[time * slides.len() + i] = Vec3::from_array(key);
            }
        }
        all
    }

    fn count(&self) -> usize {
        self.rest.len()
    }

    pub fn apply(&self, at: &Cursor, nodes: &[Node], scene: &mut Scene) -> Result<(), SceneError> {
        let from = &self.keys[at.from * self.count()..];
        let to = &self.keys[at.to * self.count()..];
        self.translate(nodes, scene, |i| at.between(from[i], to[i]))
    }

    pub fn rewind(&self, nodes: &[Node], scene: &mut Scene) -> Result<(), SceneError> {
        self.translate(nodes, scene, |i| self.rest[i])
    }

    fn translate(
        &self,
        nodes: &[Node],
        scene: &mut Scene,
        local: impl Fn(usize) -> DVec3 + Sync,
    ) -> Result<(), SceneError> {
        let world = |i: usize| match self.parents[i] {
            Some(parent) => {
                (nodes[parent as usize].world * Transform::from_translation(local(i))).translation
            }
            None => local(i),
        };
        scene.move_lights(&self.lights, world)?;
        scene.translate_instances(&self.instances, |i| world(self.lights.len() + i))
    }
}
