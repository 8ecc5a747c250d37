//! The document that is being edited, and the places of its nodes.

use std::collections::{HashMap, HashSet};

use glam::{DVec3, Mat3, Quat, Vec3};
use lampgrid_scene::{Handle, Instance, Transform};

use super::text::Text;
use crate::error::{ErrorKind, Result};
use crate::json::{self, Document};
use crate::names::{Family, Names};
use crate::tree;

pub struct Draft<'a> {
    /// As it was before any edit.
    pub document: &'a Document,
    pub names: &'a Names,
    pub text: Text,
    pub left_out: Vec<String>,
    /// How many nodes hold each of the file's lights.
    pub holders: HashMap<(Family, usize), usize>,
    parents: Vec<Option<u32>>,
    /// The joints, and the nodes that an animation drives.
    driven: HashSet<usize>,
    /// The nodes that an animation turns or scales.
    turning: HashSet<usize>,
}

/// A node that is to be placed, under a parent that stays where it is.
pub struct Seat {
    pub node: usize,
    pub parent: Transform,
    pub world: Transform,
    pub scale: Vec3,
}

impl Seat {
    /// Of a new node with no transform of its own.
    pub fn under(node: usize, parent: Transform) -> Self {
        Self { node, parent, world: parent, scale: Vec3::ONE }
    }
}

pub fn pointer_of(channel: &json::Channel) -> Option<&str> {
    channel.target.extensions.pointer.as_ref().map(|it| it.pointer.as_str())
}

fn driven_node(channel: &json::Channel) -> Option<usize> {
    let by_pointer = || pointer_of(channel)?.strip_prefix("/nodes/")?.split('/').next()?.parse().ok();
    channel.target.node.map(|node| node.get()).or_else(by_pointer)
}

fn turns(channel: &json::Channel) -> bool {
    let path = pointer_of(channel).unwrap_or(&channel.target.path);
    path.ends_with("rotation") || path.ends_with("scale")
}

impl<'a> Draft<'a> {
    pub fn new(document: &'a Document, names: &'a Names, text: Text) -> Result<Self> {
        let channels = document.animations.iter().flat_map(|animation| animation.channels.iter());
        let joints = document.skins.iter().flat_map(|skin| &skin.joints).map(|joint| joint.get());
        let mut holders = HashMap::new();
        for node in document.nodes.iter() {
            for (family, held) in
                [(Family::Punctual, &node.extensions.punctual), (Family::Area, &node.extensions.area)]
            {
                held.iter().for_each(|held| *holders.entry((family, held.light.get())).or_default() += 1);
            }
        }
        Ok(Self {
            document,
            names,
            text,
            left_out: Vec::new(),
            holders,
            parents: tree::parents(&document.nodes)?,
            turning: channels.clone().filter(|channel| turns(channel)).filter_map(driven_node).collect(),
            driven: channels.filter_map(driven_node).chain(joints).collect(),
        })
    }

    pub fn node(&mut self, index: usize) -> Result<&mut Text> {
        self.text.member("nodes")?.item(index)
    }

    /// A file with no scene shows all its nodes, and gets a scene that does the same.
    pub fn scene(&mut self) -> Result<&mut Text> {
        let scenes = self.text.member("scenes")?;
        if self.names.scene.is_none() && scenes.item(0).is_err() {
            let roots: Vec<usize> =
                (0..self.parents.len()).filter(|&node| self.parents[node].is_none()).collect();
            let mut scene = Text::of(serde_json::Map::new())?;
            scene.set_some("nodes", Some(roots).filter(|roots| !roots.is_empty()))?;
            scenes.push(scene)?;
        }
        scenes.item(self.names.scene.unwrap_or(0))
    }

    /// Adds an empty node to the scene, or under a parent.
    pub fn add_node(&mut self, name: &str, parent: Option<usize>) -> Result<usize> {
        let mut node = Text::blank();
        node.set("name", name)?;
        let index = self.text.member("nodes")?.push(node)?;
        let siblings = match parent {
            Some(parent) => self.node(parent)?.member("children")?,
            None => self.scene()?.member("nodes")?,
        };
        siblings.push(Text::of(index)?)?;
        Ok(index)
    }

    /// Of one of the file's own nodes, at rest.
    pub fn seat(&self, node: usize) -> Seat {
        let nodes = &self.document.nodes;
        let ancestors = std::iter::successors(self.parents[node], |&above| self.parents[above as usize]);
        let parent =
            ancestors.fold(Transform::IDENTITY, |below, above| tree::local(&nodes[above as usize]) * below);
        let (_, scale) = tree::rotation_and_scale(&nodes[node]);
        Seat { node, parent, world: parent * tree::local(&nodes[node]), scale }
    }

    /// Whether one of the file's nodes holds just one thing, which goes wherever its own transform says.
    pub fn moves_alone(&self, index: usize) -> bool {
        let node = &self.document.nodes[index];
        let contents = self.document.lights_of(node).count() + node.mesh.iter().chain(&node.camera).count();
        let is_plain =
            node.children.is_empty() && node.skin.is_none() && node.extensions.instancing.is_none();
        contents == 1 && is_plain && !self.driven.contains(&index)
    }

    /// A move is given in the posed world, and the pose is not known here.
    pub fn warn_if_turning(&mut self, node: usize, name: &str) {
        let mut line = std::iter::successors(Some(node), |&below| Some(self.parents[below]? as usize));
        if line.any(|node| self.turning.contains(&node)) {
            self.left_out.push(format!(
                "{name:?} is turned or scaled by an animation, and is placed as if the scene were at rest"
            ));
        }
    }

    pub fn move_instance(&mut self, handle: Handle<Instance>, offset: DVec3) -> Result<()> {
        let name = self.names.instance(handle).unwrap_or_default();
        match self.names.node_of(handle).map(|node| node as usize).filter(|&node| self.moves_alone(node)) {
            Some(node) => {
                self.warn_if_turning(node, &name);
                self.translate(&self.seat(node), offset)
            }
            None => {
                self.left_out
                    .push(format!("{name:?} is not moved in the file: it is animated, or shares its node"));
                Ok(())
            }
        }
    }

    pub fn translate(&mut self, seat: &Seat, offset: DVec3) -> Result<()> {
        let step = parent_from_world(seat)? * offset;
        let node = self.node(seat.node)?;
        let (key, first) = if node.find("matrix").is_some() { ("matrix", 12) } else { ("translation", 0) };
        let numbers = node.member(key)?;
        if numbers.item(0).is_err() {
            *numbers = Text::of([0; 3])?;
        }
        for (axis, step) in step.to_array().into_iter().enumerate().filter(|(_, step)| *step != 0.0) {
            let number = numbers.item(first + axis)?;
            *number = Text::of(number.read::<f64>().unwrap_or(0.0) + step)?;
        }
        Ok(())
    }

    /// Turns a node so that its z lies along `back` in the world, and its x in the plane of that and `right`.
    pub fn turn(&mut self, seat: &mut Seat, right: Vec3, back: Vec3) -> Result<()> {
        let inverse = parent_from_world(seat)?;
        let z_axis = (inverse * back.as_dvec3()).normalize() * f64::from(seat.scale.z.signum());
        let x_axis =
            (inverse * right.as_dvec3()).reject_from(z_axis).normalize() * f64::from(seat.scale.x.signum());
        let [x_axis, y_axis, z_axis] = [x_axis, z_axis.cross(x_axis), z_axis].map(|axis| axis.as_vec3());
        let rotation = Quat::from_mat3(&Mat3::from_cols(x_axis, y_axis, z_axis)).normalize();
        seat.world.linear = (seat.parent * Transform::new(DVec3::ZERO, rotation, seat.scale)).linear;
        let node = self.node(seat.node)?;
        if let Some(matrix) = node.remove("matrix").and_then(|matrix| matrix.read::<[f64; 16]>()) {
            node.set("translation", &matrix[12..15])?;
            node.set("scale", seat.scale.to_array())?;
        }
        node.set("rotation", rotation.to_array())
    }
}

fn parent_from_world(seat: &Seat) -> Result<glam::DMat3> {
    let flat = || ErrorKind::Request.because("it cannot be placed under a node whose scale is zero");
    seat.parent.linear.as_dmat3().try_inverse().ok_or_else(flat)
}
