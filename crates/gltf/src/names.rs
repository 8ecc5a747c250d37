//! Where in the file each thing of the scene came from.

use lampgrid_scene::{Handle, Instance, Light, Scene};

use crate::json::{self, Document, Name};
use crate::light;
use crate::rig::Content;
use crate::tree::Tree;

/// The extension that holds a light.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Family {
    Punctual,
    Area,
    Ies,
}

#[derive(Clone, Debug)]
pub(crate) struct LightSource {
    handle: Handle<Light>,
    name: Name,
    pub node: u32,
    pub family: Family,
    /// The intensity that the file's 1 stands for.
    pub unit: f32,
}

/// What a file calls the things of the scene that was loaded from it. The default knows none.
#[derive(Clone, Debug, Default)]
pub struct Names {
    nodes: Vec<Name>,
    /// By their handles' indices.
    lights: Vec<LightSource>,
    instances: Vec<(Handle<Instance>, u32)>,
    /// That of the first node that holds each, and its own.
    cameras: Vec<[Name; 2]>,
    pub(crate) scene: Option<usize>,
}

impl Names {
    /// The `contents` are in the order in which they were added to the scene.
    pub(crate) fn new(
        document: &Document,
        tree: &Tree,
        scene: &Scene,
        contents: &[(u32, Content)],
        chosen: Option<usize>,
    ) -> Self {
        let nodes = document.nodes.iter().map(|node| node.name.clone()).collect();
        let cameras = document.cameras.iter().map(|camera| [Name::default(), camera.name.clone()]).collect();
        let mut names = Self { nodes, cameras, scene: chosen, ..Self::default() };
        for placed in tree.nodes[..tree.scene_length].iter().rev() {
            let node = &document.nodes[placed.node.get()];
            if let Some([name, _]) = node.camera.and_then(|camera| names.cameras.get_mut(camera.get())) {
                name.clone_from(&node.name);
            }
        }
        for &(ordinal, content) in contents {
            let node = tree.nodes[ordinal as usize].node.0;
            match content {
                Content::Instance(handle) | Content::Copy(handle, _) | Content::Skinned(handle) => {
                    names.instances.push((handle, node));
                }
                Content::Light(handle, index) => {
                    let json = &document.lights()[index as usize];
                    let family = match json.kind {
                        json::LightKind::Area(_) => Family::Area,
                        json::LightKind::Ies { .. } => Family::Ies,
                        _ => Family::Punctual,
                    };
                    let unit = scene.lights().get(handle).map_or(1.0, |it| light::unit(json, scene, it));
                    names.lights.push(LightSource { handle, name: json.name.clone(), node, family, unit });
                }
            }
        }
        names
    }

    /// The name of a light's node, or else its own, or else `node N`. `None` if it is not from the file.
    pub fn light(&self, light: Handle<Light>) -> Option<String> {
        self.light_source(light).map(|source| self.of_node(source.node, &source.name))
    }

    /// The name of an instance's node, or else `node N`. `None` if it is not from the file.
    pub fn instance(&self, instance: Handle<Instance>) -> Option<String> {
        self.node_of(instance).map(|node| self.of_node(node, &Name::default()))
    }

    /// The name of a camera's node, or else its own.
    pub fn camera(&self, index: usize) -> Option<&str> {
        self.cameras.get(index)?.iter().find_map(Name::get)
    }

    /// The first camera whose node has this name, or else the first that has it itself.
    pub fn find_camera(&self, name: &str) -> Option<usize> {
        (0..2).find_map(|which| self.cameras.iter().position(|names| names[which].get() == Some(name)))
    }

    fn of_node(&self, node: u32, own: &Name) -> String {
        self.nodes[node as usize].get().or(own.get()).map_or_else(|| format!("node {node}"), str::to_owned)
    }

    pub(crate) fn light_source(&self, light: Handle<Light>) -> Option<&LightSource> {
        self.lights.get(light.index() as usize).filter(|source| source.handle == light)
    }

    pub(crate) fn node_of(&self, instance: Handle<Instance>) -> Option<u32> {
        let &(handle, node) = self.instances.get(instance.index() as usize)?;
        (handle == instance).then_some(node)
    }

    pub(crate) fn node_count(&self) -> usize {
        self.nodes.len()
    }
}
