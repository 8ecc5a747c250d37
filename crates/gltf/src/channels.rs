//! What each channel of each animation drives, whether it names a node or has a pointer.

use std::collections::BTreeSet;

use crate::data::Data;
use crate::error::{Result, Within, one_line};
use crate::json::{Document, Index, Target};
use crate::tree::Tree;
use crate::{camera, light, material};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Property {
    Translation,
    Rotation,
    Scale,
    Visible,
}

#[derive(Clone, Copy)]
pub enum ChannelTarget<'a> {
    /// By ordinal.
    Node(u32, Property),
    /// By ordinal; all of the weights, or one.
    Weights(u32, Option<usize>),
    MeshWeights(Index),
    Light(Index, &'a str),
    Material(Index, &'a str),
    Camera(Index, &'a str),
}

pub struct ChannelTargets<'a> {
    /// By animation and channel. `None` is not supported.
    pub channels: Vec<Vec<Option<ChannelTarget<'a>>>>,
    /// By ordinal: how many channels move or hide the node.
    pub driven: Vec<u32>,
    /// By ordinal: the node is visible, or an animation can make it so.
    showable: Vec<bool>,
    morphed_nodes: BTreeSet<u32>,
    morphed_meshes: BTreeSet<Index>,
    ignored: Vec<&'a str>,
}

impl<'a> ChannelTargets<'a> {
    pub fn new(data: &Data<'a>, tree: &Tree) -> Result<Self> {
        let document = data.document;
        let mut targets = Self {
            channels: Vec::new(),
            driven: vec![0; tree.nodes.len()],
            showable: tree.nodes.iter().map(|placed| document.nodes[placed.node.get()].is_shown()).collect(),
            morphed_nodes: BTreeSet::new(),
            morphed_meshes: BTreeSet::new(),
            ignored: Vec::new(),
        };
        for (index, animation) in document.animations.iter().enumerate() {
            let mut channels = Vec::with_capacity(animation.channels.len());
            for (i, channel) in animation.channels.iter().enumerate() {
                let target = animation
                    .samplers
                    .at(channel.sampler)
                    .and_then(|_| resolve(document, tree, &channel.target));
                channels.push(target.within("channel", i).within("animation", index)?);
                targets.note(channels[i], &channel.target);
            }
            targets.channels.push(channels);
        }
        for (ordinal, placed) in tree.nodes.iter().enumerate() {
            targets.showable[ordinal] &= placed.parent.is_none_or(|parent| targets.showable[parent as usize]);
        }
        Ok(targets)
    }

    fn note(&mut self, target: Option<ChannelTarget>, json: &'a Target) {
        match target {
            Some(ChannelTarget::Node(ordinal, property)) => {
                self.driven[ordinal as usize] = self.driven[ordinal as usize].saturating_add(1);
                self.showable[ordinal as usize] |= property == Property::Visible;
            }
            Some(ChannelTarget::Weights(ordinal, _)) => drop(self.morphed_nodes.insert(ordinal)),
            Some(ChannelTarget::MeshWeights(mesh)) => drop(self.morphed_meshes.insert(mesh)),
            Some(_) => {}
            None => self.ignored.push(json.extensions.pointer.as_ref().map_or(&json.path, |to| &to.pointer)),
        }
    }

    pub fn can_show(&self, ordinal: usize) -> bool {
        self.showable[ordinal]
    }

    /// By ordinal: some channel drives the node, or one above it.
    pub fn moving(&self, tree: &Tree) -> Vec<bool> {
        let mut moving: Vec<bool> = Vec::with_capacity(self.driven.len());
        for (placed, &channels) in tree.nodes.iter().zip(&self.driven) {
            moving.push(channels > 0 || placed.parent.is_some_and(|parent| moving[parent as usize]));
        }
        moving
    }

    pub fn morphs(&self, ordinal: u32, mesh: Index) -> bool {
        self.morphed_nodes.contains(&ordinal) || self.morphed_meshes.contains(&mesh)
    }

    pub fn warning(&self) -> Option<String> {
        let (first, rest) = self.ignored.split_first()?;
        let others = if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
        Some(one_line(&format!("the animation of {first}{others} is not supported, and is ignored")))
    }
}

fn resolve<'a>(document: &Document, tree: &Tree, json: &'a Target) -> Result<Option<ChannelTarget<'a>>> {
    let (list, index, path) = match (&json.extensions.pointer, json.node) {
        (Some(to), _) => match split_pointer(&to.pointer) {
            Some(parts) => parts,
            None => return Ok(None),
        },
        (None, Some(node)) => ("nodes", node, json.path.as_str()),
        (None, None) => return Ok(None),
    };
    Ok(match list {
        "nodes" => document.nodes.at(index).map(|_| node_target(tree.ordinal_of(index), path))?,
        "meshes" => document
            .meshes
            .at(index)
            .map(|_| (path == "weights").then_some(ChannelTarget::MeshWeights(index)))?,
        "lights" | AREA_LIGHTS => {
            let index = if list == AREA_LIGHTS {
                document.area_light(index)
            } else {
                document.punctual_light(index)
            }?;
            light::field(&mut document.lights().at(index)?.clone(), path)
                .map(|_| ChannelTarget::Light(index, path))
        }
        "cameras" => camera::field(&mut document.cameras.at(index)?.clone(), path)
            .map(|_| ChannelTarget::Camera(index, path)),
        "materials" => material::field(&mut document.materials.at(index)?.clone(), path)
            .map(|_| ChannelTarget::Material(index, path)),
        _ => None,
    })
}

const AREA_LIGHTS: &str = "/extensions/EXT_lights_area/lights/";

/// "/materials/3/emissiveFactor" is a list, an index and a path.
fn split_pointer(pointer: &str) -> Option<(&str, Index, &str)> {
    if let Some((index, path)) = pointer.strip_prefix(AREA_LIGHTS).and_then(|rest| rest.split_once('/')) {
        return Some((AREA_LIGHTS, Index(index.parse().ok()?), path));
    }
    let pointer = pointer.strip_prefix("/extensions/KHR_lights_punctual").unwrap_or(pointer);
    let mut parts = pointer.strip_prefix('/')?.splitn(3, '/');
    Some((parts.next()?, Index(parts.next()?.parse().ok()?), parts.next()?))
}

fn node_target(ordinal: u32, path: &str) -> Option<ChannelTarget<'static>> {
    Some(match path {
        "translation" => ChannelTarget::Node(ordinal, Property::Translation),
        "rotation" => ChannelTarget::Node(ordinal, Property::Rotation),
        "scale" => ChannelTarget::Node(ordinal, Property::Scale),
        "extensions/KHR_node_visibility/visible" => ChannelTarget::Node(ordinal, Property::Visible),
        "weights" => ChannelTarget::Weights(ordinal, None),
        _ => ChannelTarget::Weights(ordinal, Some(path.strip_prefix("weights/")?.parse().ok()?)),
    })
}
