//! The little of a file that animations can change, and how a change reaches the scene.

use std::ops::Range;
use std::sync::Arc;

use glam::{Quat, Vec3};
use lampgrid_scene::{Camera, Deformer, Handle, Instance, Light, Material, Mesh, Scene, Transform};

use crate::error::{Result, Within};
use crate::geometry::Skin;
use crate::json::{self, Index};
use crate::layout::Deformation;
use crate::{camera, light, material};

/// What follows a node.
#[derive(Clone, Copy, Debug)]
pub enum Content {
    Instance(Handle<Instance>),
    /// With its index in [`Stage::copies`].
    Copy(Handle<Instance>, u32),
    /// Its joints move it; its node can only hide it.
    Skinned(Handle<Instance>),
    /// With its index in the file, and once on the stage in [`Stage::lights`].
    Light(Handle<Light>, u32),
    /// The node is a joint of this one of [`Stage::skins`].
    Joint(u32),
}

/// A node relative to its parent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Local {
    /// A node's matrix is kept as it is until its rotation or scale is animated.
    pub transform: Transform,
    pub rotation: Quat,
    pub scale: Vec3,
    pub shown: bool,
}

#[derive(Clone, Debug)]
pub struct Node {
    pub local: Local,
    pub world: Transform,
    pub visible: bool,
    /// The last [`Stage::step`] in which it changed.
    pub changed: u64,
    pub parent: Option<u32>,
    pub contents: Range<u32>,
    pub index: Index,
}

#[derive(Clone, Debug)]
pub struct Deformed {
    pub mesh: Handle<Mesh>,
    pub deformer: Arc<Deformer>,
    /// Once on the stage, its skin is an index in [`Stage::skins`].
    pub deformation: Deformation,
    /// The instance that its skin moves.
    pub instance: Option<Handle<Instance>>,
}

#[derive(Clone, Debug)]
pub struct StagedLight {
    pub json: json::Light,
    pub index: Index,
    /// Each copy in the scene, with its node if that can be hidden.
    pub copies: Vec<(Handle<Light>, Option<u32>)>,
}

#[derive(Clone, Debug)]
pub struct StagedCamera {
    pub json: json::Camera,
    pub node: u32,
    /// Stands in while the node's scale is zero.
    pub rest_rotation: Quat,
}

impl StagedCamera {
    pub fn camera(&self, stage: &Stage) -> Result<Camera> {
        let world = stage.nodes[self.node as usize].world;
        let rotation =
            if world.linear.z_axis == Vec3::ZERO { self.rest_rotation } else { camera::facing(world.linear) };
        camera::convert(&self.json, world.translation, rotation)
    }
}

#[derive(Clone, Debug)]
pub struct StagedMaterial {
    pub json: json::Material,
    pub index: Index,
    /// Its copies in the scene.
    pub handles: Vec<Handle<Material>>,
}

/// What must still be written to the scene. The order is that of the work: skins add meshes.
#[derive(Clone, Debug, Default)]
pub struct Stale {
    pub skins: Vec<u32>,
    pub meshes: Vec<u32>,
    pub lights: Vec<u32>,
    pub materials: Vec<u32>,
}

#[derive(Clone, Debug, Default)]
pub struct Stage {
    /// Animated nodes with their descendants and parents, joints and cameras, in depth-first order.
    pub nodes: Vec<Node>,
    pub rest: Vec<Local>,
    pub contents: Vec<Content>,
    pub copies: Vec<Transform>,
    /// Each with the ones of `deformed` that it moves.
    pub skins: Vec<(Skin, Vec<u32>)>,
    pub deformed: Vec<(Index, Deformed)>,
    pub lights: Vec<StagedLight>,
    pub materials: Vec<StagedMaterial>,
    /// By index in the file.
    pub cameras: Vec<Option<StagedCamera>>,
    /// Counts finished updates from 1, so that what a failed one left is done by the next.
    pub step: u64,
    pub stale: Stale,
}

impl Stage {
    /// Carries changes down the `subtrees` and into the scene. What the user has removed is passed over.
    pub fn update(&mut self, scene: &mut Scene, subtrees: &[Range<u32>]) -> Result<()> {
        for i in subtrees.iter().cloned().flatten() {
            self.update_node(scene, i as usize).within("node", self.nodes[i as usize].index)?;
        }
        for &skin in distinct(&mut self.stale.skins) {
            self.stale.meshes.extend(&self.skins[skin as usize].1);
        }
        for &i in distinct(&mut self.stale.meshes) {
            let (node, deformed) = &self.deformed[i as usize];
            deform(scene, deformed, &self.skins, &self.nodes).within("node", node)?;
        }
        for &i in distinct(&mut self.stale.lights) {
            let StagedLight { json, index, copies } = &self.lights[i as usize];
            for &(handle, node) in copies {
                let Some(mut light) = scene.lights().get(handle).copied() else { continue };
                light::shine(json, node.is_none_or(|node| self.nodes[node as usize].visible), &mut light);
                scene.set_light(handle, light).within("light", index)?;
            }
        }
        for &i in distinct(&mut self.stale.materials) {
            let StagedMaterial { json, index, handles } = &self.materials[i as usize];
            for &handle in handles {
                let Some(mut material) = scene.materials().get(handle).cloned() else { continue };
                material::set_factors(json, &mut material);
                scene.set_material(handle, material).within("material", index)?;
            }
        }
        let Stale { skins, meshes, lights, materials } = &mut self.stale;
        [skins, meshes, lights, materials].into_iter().for_each(Vec::clear);
        self.step += 1;
        Ok(())
    }

    #[inline]
    fn update_node(&mut self, scene: &mut Scene, i: usize) -> Result<()> {
        let node = &self.nodes[i];
        let parent = node.parent.map(|parent| &self.nodes[parent as usize]);
        if node.changed != self.step && parent.is_none_or(|parent| parent.changed != self.step) {
            return Ok(());
        }
        let world = parent.map_or(node.local.transform, |parent| parent.world * node.local.transform);
        let visible = node.local.shown && parent.is_none_or(|parent| parent.visible);
        let moved = world != node.world;
        let turned = world.linear != node.world.linear;
        let toggled = visible != node.visible;
        for &content in &self.contents[node.contents.start as usize..node.contents.end as usize] {
            let (handle, transform) = match content {
                Content::Instance(handle) => (handle, Some(world)),
                Content::Copy(handle, copy) => (handle, Some(world * self.copies[copy as usize])),
                Content::Skinned(handle) => (handle, None),
                Content::Light(handle, source) => {
                    if let Some(mut light) = scene.lights().get(handle).copied().filter(|_| moved) {
                        light.position = world.translation;
                        match turned.then(|| light::direction(world.linear)).flatten() {
                            Some(direction) => {
                                light.direction = direction;
                                scene.set_light(handle, light)?;
                            }
                            None => scene.move_light(handle, light.position)?,
                        }
                    }
                    self.stale.lights.extend(toggled.then_some(source));
                    continue;
                }
                Content::Joint(skin) => {
                    self.stale.skins.extend(moved.then_some(skin));
                    continue;
                }
            };
            let Some(instance) = scene.instances().get(handle) else { continue };
            if toggled {
                let mut instance = *instance;
                instance.visible = visible;
                instance.transform = transform.unwrap_or(instance.transform);
                scene.set_instance(handle, instance)?;
            } else if let Some(transform) = transform.filter(|_| moved) {
                scene.move_instance(handle, transform)?;
            }
        }
        let node = &mut self.nodes[i];
        node.world = world;
        node.visible = visible;
        node.changed = self.step;
        Ok(())
    }
}

fn distinct(list: &mut Vec<u32>) -> &[u32] {
    list.sort_unstable();
    list.dedup();
    list
}

fn deform(scene: &mut Scene, deformed: &Deformed, skins: &[(Skin, Vec<u32>)], nodes: &[Node]) -> Result<()> {
    let Deformed { mesh, deformer, deformation, instance } = deformed;
    let mut palette = Vec::new();
    if let (Some(skin), Some(instance)) = (deformation.skin, *instance) {
        let transform;
        (transform, palette) =
            skins[skin.get()].0.palette(|joint| nodes[joint as usize].world, deformation.mirrored);
        if scene.instances().get(instance).is_some_and(|instance| instance.transform != transform) {
            scene.move_instance(instance, transform)?;
        }
    }
    if scene.meshes().handle_at(mesh.index()) == Some(*mesh) {
        scene.deform_mesh(*mesh, deformer, palette, deformation.weights.clone())?;
    }
    Ok(())
}
