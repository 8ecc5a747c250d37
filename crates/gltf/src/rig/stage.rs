//! The little of a file that animations can change, and how a change reaches the scene.

use glam::{Quat, Vec3};
use lampgrid_scene::{Camera, Deformation, Handle, Instance, Light, Material, Scene, Transform};

use super::deform::{self, Deformed};
use super::nodes::{Change, Local, Node};
use crate::error::{Result, Within};
use crate::geometry::Skin;
use crate::json::{self, Index};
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

/// What must still be written to the scene. The order is that of the work: nodes add lights.
#[derive(Clone, Debug, Default)]
pub struct Stale {
    pub nodes: Vec<u32>,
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
    pub skins: Vec<Skin>,
    pub deformed: Vec<(Index, Deformed)>,
    /// For each of `deformed`, lists that the scene has given back, so that a frame allocates none.
    pub spares: Vec<Option<Deformation>>,
    pub lights: Vec<StagedLight>,
    pub materials: Vec<StagedMaterial>,
    /// By index in the file.
    pub cameras: Vec<Option<StagedCamera>>,
    /// Counts finished updates from 1, so that what a failed one left is done by the next.
    pub step: u64,
    pub stale: Stale,
}

impl Stage {
    /// Writes what is stale to the scene, and those of the `skinned` meshes whose joints have moved. What
    /// the user has removed is passed over.
    pub fn write(&mut self, scene: &mut Scene, skinned: &[u32], in_parallel: bool) -> Result<()> {
        for at in 0..distinct(&mut self.stale.nodes).len() {
            let i = self.stale.nodes[at] as usize;
            self.write_node(scene, i).within("node", self.nodes[i].index)?;
        }
        distinct(&mut self.stale.meshes);
        deform::update(self, scene, skinned, in_parallel)?;
        for &i in distinct(&mut self.stale.lights) {
            let StagedLight { json, index, copies } = &self.lights[i as usize];
            for &(handle, node) in copies {
                let Some(mut light) = scene.lights().get(handle).copied() else { continue };
                light::shine(
                    json,
                    node.is_none_or(|node| self.nodes[node as usize].visible),
                    scene,
                    &mut light,
                );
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
        let Stale { nodes, meshes, lights, materials } = &mut self.stale;
        [nodes, meshes, lights, materials].into_iter().for_each(Vec::clear);
        self.step += 1;
        Ok(())
    }

    #[inline]
    fn write_node(&mut self, scene: &mut Scene, i: usize) -> Result<()> {
        let node = &self.nodes[i];
        let Node { world, visible, pending: Change { moved, turned, toggled }, .. } = *node;
        for &content in &self.contents[node.contents.start as usize..node.contents.end as usize] {
            let (handle, transform) = match content {
                Content::Instance(handle) => (handle, Some(world)),
                Content::Copy(handle, copy) => (handle, Some(world * self.copies[copy as usize])),
                Content::Skinned(handle) => (handle, None),
                Content::Light(handle, source) => {
                    if let Some(mut light) = scene.lights().get(handle).copied().filter(|_| moved) {
                        light.position = world.translation;
                        if turned {
                            let json = &self.lights[source as usize].json;
                            light::turn(json, world.linear, light::largest_scale(world.linear), &mut light);
                            scene.set_light(handle, light)?;
                        } else {
                            scene.move_light(handle, light.position)?;
                        }
                    }
                    self.stale.lights.extend(toggled.then_some(source));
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
        self.nodes[i].pending = Change::default();
        Ok(())
    }
}

fn distinct(list: &mut Vec<u32>) -> &[u32] {
    list.sort_unstable();
    list.dedup();
    list
}
