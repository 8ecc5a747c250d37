//! The nodes in depth-first order, so that a parent precedes its children and a subtree is a range.
//! A node's number in this order is its *ordinal*.

use glam::{DMat3, DMat4, DVec3, Mat3, Quat, Vec3};
use lampgrid_scene::{Layers, Transform};

use crate::data::Data;
use crate::error::{Result, Within, invalid};
use crate::json::{self, Index, extras};
use crate::limits;

const NOWHERE: u32 = u32::MAX;

/// A node at rest.
pub struct TreeNode {
    pub node: Index,
    pub parent: Option<u32>,
    /// The ordinal after its last descendant.
    pub end: u32,
    pub world: Transform,
    pub layers: Layers,
    /// Whether its mesh may block light.
    pub casts_shadow: bool,
    /// Neither it nor an ancestor is hidden.
    pub visible: bool,
}

pub struct Tree {
    /// The scene's nodes, then the file's others, which skins may use as joints.
    pub nodes: Vec<TreeNode>,
    pub scene_length: usize,
    ordinal_of_node: Vec<u32>,
}

impl Tree {
    /// With no scene, every node is shown.
    pub fn new(data: &Data, scene: Option<(usize, &json::Scene)>) -> Result<Self> {
        let nodes = &data.document.nodes;
        let parents = parents(nodes)?;
        let mut tree = Self {
            nodes: Vec::with_capacity(nodes.len()),
            scene_length: 0,
            ordinal_of_node: vec![NOWHERE; nodes.len()],
        };
        let mut stack = Vec::new();
        if let Some((index, scene)) = scene {
            for &root in &scene.nodes {
                nodes.at(root).within("scene", index)?;
                if let Some(parent) = parents[root.get()] {
                    return Err(invalid(format_args!("its root node {root} is a child of node {parent}")))
                        .within("scene", index);
                }
                tree.add(data, root, &mut stack)?;
            }
        }
        let listed = tree.nodes.len();
        for root in (0..nodes.len()).filter(|&node| parents[node].is_none()) {
            tree.add(data, Index(root as u32), &mut stack)?;
        }
        tree.scene_length = if scene.is_some() { listed } else { tree.nodes.len() };
        for ordinal in (0..tree.nodes.len()).rev() {
            if let TreeNode { parent: Some(parent), end, .. } = tree.nodes[ordinal] {
                let parent = &mut tree.nodes[parent as usize];
                parent.end = parent.end.max(end);
            }
        }
        Ok(tree)
    }

    /// Adds a subtree, unless it is there already.
    fn add(&mut self, data: &Data, root: Index, stack: &mut Vec<(Index, Option<u32>, u64)>) -> Result<()> {
        stack.extend((self.ordinal_of(root) == NOWHERE).then_some((root, None, 1)));
        while let Some((index, parent, depth)) = stack.pop() {
            limits::at_most(depth, limits::NODE_DEPTH, "levels of nodes down to it").within("node", index)?;
            let node = &data.document.nodes[index.get()];
            let ordinal = self.nodes.len() as u32;
            let above = parent.map(|parent| &self.nodes[parent as usize]);
            let local = local(node);
            let world = above.map_or(local, |above| above.world * local);
            if !world.is_finite() {
                return Err(invalid("there is a NaN or an infinity in its transform")).within("node", index);
            }
            if node.rotation.is_some_and(|rotation| (Quat::from_array(rotation).length() - 1.0).abs() > 0.01)
            {
                data.warnings.add("node", index.0, "a rotation that is not of unit length was normalised");
            }
            let layers = node.extras.get(&extras::LAYERS, &data.warnings, "node", index.0);
            let layers = layers.or(above.map(|above| above.layers)).unwrap_or(Layers::FIRST);
            // On a light's own node, the key is about that light alone.
            let is_only_a_light =
                (node.extensions.punctual.is_some() || node.extensions.area.is_some()) && node.mesh.is_none();
            let own = node.extras.get(&extras::CAST_SHADOW, &data.warnings, "node", index.0);
            let inherited = above.is_none_or(|above| above.casts_shadow);
            let casts_shadow = own.filter(|_| !is_only_a_light).unwrap_or(inherited);
            let visible = node.is_shown() && above.is_none_or(|above| above.visible);
            self.nodes.push(TreeNode {
                node: index,
                parent,
                end: ordinal + 1,
                world,
                layers,
                casts_shadow,
                visible,
            });
            self.ordinal_of_node[index.get()] = ordinal;
            stack.extend(node.children.iter().rev().map(|&child| (child, Some(ordinal), depth + 1)));
        }
        Ok(())
    }

    /// `node` is in the file.
    pub fn ordinal_of(&self, node: Index) -> u32 {
        self.ordinal_of_node[node.get()]
    }

    /// The node's axes in the world. Where a scale of zero has flattened them, its rotations alone
    /// still say which way a light or a camera faces.
    pub fn axes(&self, nodes: &[json::Node], ordinal: u32) -> Mat3 {
        let placed = &self.nodes[ordinal as usize];
        if placed.world.linear.z_axis != Vec3::ZERO {
            return placed.world.linear;
        }
        let chain = std::iter::successors(Some(placed), |placed| Some(&self.nodes[placed.parent? as usize]));
        let turns = chain.map(|placed| rotation_and_scale(&nodes[placed.node.get()]).0);
        Mat3::from_quat(turns.fold(Quat::IDENTITY, |below, turn| (turn * below).normalize()))
    }
}

/// Each node's parent, once it is sure that the nodes form trees.
pub fn parents(nodes: &json::List<json::Node>) -> Result<Vec<Option<u32>>> {
    let mut parents = vec![None; nodes.len()];
    let mut shared = None;
    for (parent, node) in nodes.iter().enumerate() {
        for &child in &node.children {
            nodes.at(child).within("node", parent)?;
            if let Some(other) = parents[child.get()].replace(parent as u32) {
                shared = shared.or(Some((child, other, parent)));
            }
        }
    }
    // Each walk towards a root stops at a node that has been seen. If it saw it itself, that is a cycle.
    let mut seen_by = vec![NOWHERE; nodes.len()];
    for start in 0..nodes.len() as u32 {
        let mut next = Some(start);
        while let Some(node) = next.filter(|&node| seen_by[node as usize] >= start) {
            if std::mem::replace(&mut seen_by[node as usize], start) == start {
                return Err(invalid("it is its own ancestor, so the nodes form a cycle"))
                    .within("node", node);
            }
            next = parents[node as usize];
        }
    }
    match shared {
        Some((child, one, other)) => Err(invalid(format_args!(
            "it is a child of node {one} and again of node {other}, but nodes may not be shared or form a cycle"
        )))
        .within("node", child),
        None => Ok(parents),
    }
}

pub fn transform_of(matrix: DMat4) -> Transform {
    Transform { linear: DMat3::from_mat4(matrix).as_mat3(), translation: matrix.w_axis.truncate() }
}

/// A zero quaternion turns nothing, as in other viewers.
pub fn unit_rotation(values: [f32; 4]) -> Quat {
    let values = glam::Vec4::from_array(values);
    Quat::from_vec4(if values.is_finite() { values.normalize_or(glam::Vec4::W) } else { values })
}

pub fn rotation_and_scale(node: &json::Node) -> (Quat, Vec3) {
    let Some(matrix) = &node.matrix else {
        return (
            node.rotation.map_or(Quat::IDENTITY, unit_rotation),
            node.scale.map_or(Vec3::ONE, Vec3::from),
        );
    };
    let linear = transform_of(DMat4::from_cols_array(matrix)).linear;
    let mirror = linear.determinant().signum();
    let scale = Vec3::new(mirror * linear.x_axis.length(), linear.y_axis.length(), linear.z_axis.length());
    (crate::camera::facing(linear), scale)
}

pub fn local(node: &json::Node) -> Transform {
    if let Some(matrix) = &node.matrix {
        return transform_of(DMat4::from_cols_array(matrix));
    }
    let (rotation, scale) = rotation_and_scale(node);
    Transform::new(DVec3::from_array(node.translation), rotation, scale)
}
