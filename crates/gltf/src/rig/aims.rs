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
pub enum Aim<'a> {
    /// By place.
    Node(u32, Property),
    /// By place; all of the weights, or one.
    Weights(u32, Option<usize>),
    MeshWeights(Index),
    Light(Index, &'a str),
    Material(Index, &'a str),
    Camera(Index, &'a str),
}

pub struct Aims<'a> {
    /// By animation and channel. `None` is not supported.
    pub channels: Vec<Vec<Option<Aim<'a>>>>,
    /// By place: how many channels move or hide the node.
    pub driven: Vec<u32>,
    /// By place: the node is visible, or an animation can make it so.
    showable: Vec<bool>,
    morphed_places: BTreeSet<u32>,
    morphed_meshes: BTreeSet<Index>,
    ignored: Vec<&'a str>,
}

impl<'a> Aims<'a> {
    pub fn new(data: &Data<'a>, tree: &Tree) -> Result<Self> {
        let document = data.document;
        let mut aims = Self {
            channels: Vec::new(),
            driven: vec![0; tree.places.len()],
            showable: tree.places.iter().map(|placed| document.nodes[placed.node.get()].is_shown()).collect(),
            morphed_places: BTreeSet::new(),
            morphed_meshes: BTreeSet::new(),
            ignored: Vec::new(),
        };
        for (index, animation) in document.animations.iter().enumerate() {
            let mut channels = Vec::with_capacity(animation.channels.len());
            for (i, channel) in animation.channels.iter().enumerate() {
                let aim =
                    animation.samplers.at(channel.sampler).and_then(|_| aim(document, tree, &channel.target));
                channels.push(aim.within("channel", i).within("animation", index)?);
                aims.note(channels[i], &channel.target);
            }
            aims.channels.push(channels);
        }
        for (place, placed) in tree.places.iter().enumerate() {
            aims.showable[place] &= placed.parent.is_none_or(|parent| aims.showable[parent as usize]);
        }
        Ok(aims)
    }

    fn note(&mut self, aim: Option<Aim>, target: &'a Target) {
        match aim {
            Some(Aim::Node(place, property)) => {
                self.driven[place as usize] = self.driven[place as usize].saturating_add(1);
                self.showable[place as usize] |= property == Property::Visible;
            }
            Some(Aim::Weights(place, _)) => drop(self.morphed_places.insert(place)),
            Some(Aim::MeshWeights(mesh)) => drop(self.morphed_meshes.insert(mesh)),
            Some(_) => {}
            None => {
                self.ignored.push(target.extensions.pointer.as_ref().map_or(&target.path, |to| &to.pointer))
            }
        }
    }

    pub fn can_show(&self, place: usize) -> bool {
        self.showable[place]
    }

    /// By place: some channel drives the node, or one above it.
    pub fn moving(&self, tree: &Tree) -> Vec<bool> {
        let mut moving: Vec<bool> = Vec::with_capacity(self.driven.len());
        for (placed, &channels) in tree.places.iter().zip(&self.driven) {
            moving.push(channels > 0 || placed.parent.is_some_and(|parent| moving[parent as usize]));
        }
        moving
    }

    pub fn morphs(&self, place: u32, mesh: Index) -> bool {
        self.morphed_places.contains(&place) || self.morphed_meshes.contains(&mesh)
    }

    pub fn warning(&self) -> Option<String> {
        let (first, rest) = self.ignored.split_first()?;
        let others = if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
        Some(one_line(&format!("the animation of {first}{others} is not supported, and is ignored")))
    }
}

fn aim<'a>(document: &Document, tree: &Tree, target: &'a Target) -> Result<Option<Aim<'a>>> {
    let (list, index, path) = match (&target.extensions.pointer, target.node) {
        (Some(to), _) => match split_pointer(&to.pointer) {
            Some(parts) => parts,
            None => return Ok(None),
        },
        (None, Some(node)) => ("nodes", node, target.path.as_str()),
        (None, None) => return Ok(None),
    };
    Ok(match list {
        "nodes" => document.nodes.at(index).map(|_| node_aim(tree.place_of(index), path))?,
        "meshes" => {
            document.meshes.at(index).map(|_| (path == "weights").then_some(Aim::MeshWeights(index)))?
        }
        "lights" => {
            light::field(&mut document.lights().at(index)?.clone(), path).map(|_| Aim::Light(index, path))
        }
        "cameras" => {
            camera::field(&mut document.cameras.at(index)?.clone(), path).map(|_| Aim::Camera(index, path))
        }
        "materials" => material::field(&mut document.materials.at(index)?.clone(), path)
            .map(|_| Aim::Material(index, path)),
        _ => None,
    })
}

/// "/materials/3/emissiveFactor" is a list, an index and a path.
fn split_pointer(pointer: &str) -> Option<(&str, Index, &str)> {
    let pointer = pointer.strip_prefix("/extensions/KHR_lights_punctual").unwrap_or(pointer);
    let mut parts = pointer.strip_prefix('/')?.splitn(3, '/');
    Some((parts.next()?, Index(parts.next()?.parse().ok()?), parts.next()?))
}

fn node_aim(place: u32, path: &str) -> Option<Aim<'static>> {
    Some(match path {
        "translation" => Aim::Node(place, Property::Translation),
        "rotation" => Aim::Node(place, Property::Rotation),
        "scale" => Aim::Node(place, Property::Scale),
        "extensions/KHR_node_visibility/visible" => Aim::Node(place, Property::Visible),
        "weights" => Aim::Weights(place, None),
        _ => Aim::Weights(place, Some(path.strip_prefix("weights/")?.parse().ok()?)),
    })
}
