//! A copy of a scene on another thread, which costs only its edits to keep up.

use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};

use glam::Vec3;

use crate::table::Delta;
use crate::{Fog, Instance, Light, Material, Mesh, Profile, Revision, Scene, Sky, Texture};

struct Edits {
    textures: Delta<Texture>,
    materials: Delta<Material>,
    meshes: Delta<Mesh>,
    instances: Delta<Instance>,
    lights: Delta<Light>,
    profiles: Delta<Profile>,
    sky: Option<Sky>,
    fog: Option<Fog>,
    ambient: Vec3,
}

impl Edits {
    fn touches_no_table(&self) -> bool {
        self.textures.is_empty()
            && self.materials.is_empty()
            && self.meshes.is_empty()
            && self.instances.is_empty()
            && self.lights.is_empty()
            && self.profiles.is_empty()
    }

    fn apply_to(self, scene: &mut Scene) {
        scene.textures.apply(self.textures);
        scene.materials.apply(self.materials);
        for index in scene.meshes.apply(self.meshes).edited {
            scene.measure_mesh(index);
        }
        let instances = scene.instances.apply(self.instances);
        for old in instances.replaced {
            *scene.users_of(old.mesh) -= 1;
        }
        for index in instances.edited {
            if let Some(&new) = scene.instances.at(index) {
                *scene.users_of(new.mesh) += 1;
            }
        }
        scene.lights.apply(self.lights);
        scene.profiles.apply(self.profiles);
        scene.fog = self.fog;
        scene.ambient = self.ambient;
        scene.sky = self.sky;
    }
}

/// Sends a scene's edits to a [`Replica`].
#[derive(Debug)]
pub struct Feed {
    sender: Sender<Edits>,
    seen: [Revision; 6],
    sky: Option<Sky>,
    fog: Option<Fog>,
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
            Self { sender, seen: Default::default(), sky: None, fog: None, ambient: Vec3::ZERO },
            Replica { receiver, scene: Scene::new() },
        )
    }

    /// Sends what has changed since the last call, and says whether anything had. It never waits.
    pub fn send(&mut self, scene: &Scene) -> bool {
        let [textures, materials, meshes, instances, lights, profiles] = &mut self.seen;
        let edits = Edits {
            textures: scene.textures().delta(textures),
            materials: scene.materials().delta(materials),
            meshes: scene.meshes().delta(meshes),
            instances: scene.instances().delta(instances),
            lights: scene.lights().delta(lights),
            profiles: scene.profiles().delta(profiles),
            fog: scene.fog(),
            ambient: scene.ambient(),
            sky: scene.sky().cloned(),
        };
        let changed = self.fog != edits.fog
            || self.ambient != edits.ambient
            || self.sky != edits.sky
            || !edits.touches_no_table();
        self.fog = edits.fog;
        self.ambient = edits.ambient;
        self.sky.clone_from(&edits.sky);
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
            match next {
                Ok(edits) => edits.apply_to(&mut self.scene),
                Err(TryRecvError::Empty) => return Some(count),
                Err(TryRecvError::Disconnected) => return None,
            }
            count += 1;
        }
    }

    /// The scene as of the last [`catch_up`](Self::catch_up).
    pub fn scene(&self) -> &Scene {
        &self.scene
    }
}
