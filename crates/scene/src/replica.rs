//! A copy of a scene on another thread, which costs only its edits to keep up.

use std::sync::mpsc::{Receiver, Sender, channel};

use glam::Vec3;

use crate::table::Delta;
use crate::{Instance, Light, Material, Mesh, Revision, Scene, Texture};

struct Edits(Delta<Texture>, Delta<Material>, Delta<Mesh>, Delta<Instance>, Delta<Light>, Vec3);

/// Sends a scene's edits to a [`Replica`].
#[derive(Debug)]
pub struct Feed {
    sender: Sender<Edits>,
    seen: [Revision; 5],
    ambient: Vec3,
}

/// Follows the scene that its [`Feed`] is given.
#[derive(Debug)]
pub struct Replica {
    receiver: Receiver<Edits>,
    scene: Scene,
}

impl Feed {
    /// A feed, and an empty replica.
    pub fn new() -> (Self, Replica) {
        let (sender, receiver) = channel();
        (
            Self { sender, seen: Default::default(), ambient: Vec3::ZERO },
            Replica { receiver, scene: Scene::new() },
        )
    }

    /// Sends what has changed since the last call, and says whether anything had. It never waits.
    pub fn send(&mut self, scene: &Scene) -> bool {
        let [textures, materials, meshes, instances, lights] = &mut self.seen;
        let edits = Edits(
            scene.textures().delta(textures),
            scene.materials().delta(materials),
            scene.meshes().delta(meshes),
            scene.instances().delta(instances),
            scene.lights().delta(lights),
            scene.ambient(),
        );
        let same = [
            edits.0.is_empty(),
            edits.1.is_empty(),
            edits.2.is_empty(),
            edits.3.is_empty(),
            edits.4.is_empty(),
        ];
        let changed = std::mem::replace(&mut self.ambient, edits.5) != edits.5 || same.contains(&false);
        changed && self.sender.send(edits).is_ok()
    }
}

impl Replica {
    /// Takes in all that has been sent, after waiting for something if `wait` is set. It gives the
    /// number of sendings, or `None` once the feed is gone.
    pub fn catch_up(&mut self, wait: bool) -> Option<u64> {
        let mut count = 0;
        loop {
            let next = if wait && count == 0 {
                self.receiver.recv().map_err(Into::into)
            } else {
                self.receiver.try_recv()
            };
            let Edits(textures, materials, meshes, instances, lights, ambient) = match next {
                Ok(edits) => edits,
                Err(error) => return (error == std::sync::mpsc::TryRecvError::Empty).then_some(count),
            };
            self.scene.textures.apply(textures);
            self.scene.materials.apply(materials);
            self.scene.meshes.apply(meshes).0.into_iter().for_each(|index| self.scene.measure_mesh(index));
            let (edited, replaced) = self.scene.instances.apply(instances);
            replaced.iter().for_each(|old| *self.scene.users_of(old.mesh) -= 1);
            for index in edited {
                _ = self
                    .scene
                    .instances
                    .at(index)
                    .map(|new| new.mesh)
                    .map(|mesh| *self.scene.users_of(mesh) += 1);
            }
            self.scene.lights.apply(lights);
            self.scene.ambient = ambient;
            count += 1;
        }
    }

    /// The scene as of the last [`catch_up`](Self::catch_up).
    pub fn scene(&self) -> &Scene {
        &self.scene
    }
}
