//! Which mesh goes where, worked out before any mesh is decoded.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec3;
use lampgrid_scene::{Bounds, Deformer, Instance, Pose, Transform};

use crate::channels::ChannelTargets;
use crate::data::Data;
use crate::error::{Result, Within, invalid};
use crate::geometry::{DecodedMesh, Outline, Skin};
use crate::json::{self, Index, Shape};
use crate::limits;
use crate::split::{self, Piece};
use crate::tree::{Tree, unit_rotation};

/// An instance whose mesh is not decoded yet.
#[derive(Clone, Copy)]
pub struct PlannedInstance {
    pub ordinal: u32,
    pub mesh: Index,
    /// Its index in [`Layout::copies`], under `EXT_mesh_gpu_instancing`.
    pub copy: Option<u32>,
    /// Whether it belongs to the part that is loaded.
    pub is_own: bool,
}

/// How a node that needs a mesh of its own deforms it at rest.
#[derive(Clone, Debug)]
pub struct Deformation {
    pub weights: Vec<f32>,
    pub skin: Option<Index>,
    pub mirrored: bool,
}

#[derive(Default)]
pub struct Layout {
    /// In ascending order of ordinal.
    pub instances: Vec<PlannedInstance>,
    /// Relative to their nodes.
    pub copies: Vec<Transform>,
    /// By ordinal.
    pub deformations: BTreeMap<u32, Deformation>,
    pub skins: BTreeMap<Index, Skin>,
    /// By mesh, for those that are placed.
    outlines: Vec<Option<Outline>>,
}

impl Layout {
    pub fn new(data: &Data, tree: &Tree, targets: &ChannelTargets) -> Result<Self> {
        let mut layout = Self { outlines: vec![None; data.document.meshes.len()], ..Self::default() };
        let mut counts = Vec::new();
        let mut instance_count = 0_u64;
        let mut triangles = 0_u64;
        for (ordinal, placed) in tree.nodes[..tree.scene_length].iter().enumerate() {
            let node = &data.document.nodes[placed.node.get()];
            let Some(mesh) = node.mesh.filter(|_| targets.can_show(ordinal)) else { continue };
            data.document.meshes.at(mesh).within("node", placed.node)?;
            let outline = match &mut layout.outlines[mesh.get()] {
                Some(outline) => outline,
                unknown => unknown.insert(Outline::of(data, mesh)?),
            };
            let copies = copy_count(data, node).within("node", placed.node)?;
            if outline.triangles > 0 {
                instance_count += u64::from(copies.unwrap_or(1));
                triangles =
                    triangles.saturating_add(outline.triangles.saturating_mul(copies.unwrap_or(1).into()));
                counts.push((ordinal as u32, mesh, copies));
            }
        }
        limits::at_most(instance_count, limits::INSTANCES, "instances")?;
        limits::at_most(triangles, limits::INSTANCED_TRIANGLES, "instanced triangles")?;
        data.budget.spend::<(Instance, PlannedInstance, Piece)>(instance_count as usize)?;
        layout.instances.reserve_exact(instance_count as usize);
        for (ordinal, mesh, copies) in counts {
            layout
                .add(data, tree, targets, ordinal, mesh, copies)
                .within("node", tree.nodes[ordinal as usize].node)?;
        }
        Ok(layout)
    }

    fn add(
        &mut self,
        data: &Data,
        tree: &Tree,
        targets: &ChannelTargets,
        ordinal: u32,
        mesh: Index,
        copies: Option<u32>,
    ) -> Result<()> {
        let placed = &tree.nodes[ordinal as usize];
        let node = &data.document.nodes[placed.node.get()];
        let outline = self.outline(mesh);
        node.skin.map(|skin| data.document.skins.at(skin)).transpose()?;
        let skin = node.skin.filter(|_| outline.has_joints && copies.is_none());
        if skin != node.skin {
            data.warnings.add(
                "node",
                placed.node.0,
                "a skin on an instanced mesh, or one without joints, is ignored",
            );
        }
        if let Some(skin) = skin.filter(|skin| !self.skins.contains_key(skin)) {
            self.skins.insert(skin, Skin::read(data, tree, skin)?);
        }
        if skin.is_some() || outline.morph_targets > 0 {
            data.budget.spend::<f32>(outline.morph_targets)?;
            let given = node.weights.as_deref().unwrap_or(&data.document.meshes[mesh.get()].weights);
            let weights: Vec<f32> =
                (0..outline.morph_targets).map(|i| given.get(i).copied().unwrap_or(0.0)).collect();
            if skin.is_some() || targets.morphs(ordinal, mesh) || weights.iter().any(|&weight| weight != 0.0)
            {
                let mirrored = placed.world.linear.as_dmat3().determinant() < 0.0;
                self.deformations.insert(ordinal, Deformation { weights, skin, mirrored });
            }
        }
        match (copies, &node.extensions.instancing) {
            (Some(count), Some(instancing)) => {
                let first = self.copies.len() as u32;
                self.add_copies(data, &instancing.attributes, count as usize)?;
                self.instances.extend((first..first + count).map(|copy| PlannedInstance {
                    ordinal,
                    mesh,
                    copy: Some(copy),
                    is_own: true,
                }));
            }
            _ => self.instances.push(PlannedInstance { ordinal, mesh, copy: None, is_own: true }),
        }
        Ok(())
    }

    fn add_copies(&mut self, data: &Data, attributes: &json::Attributes, count: usize) -> Result<()> {
        data.budget.spend::<Transform>(count)?;
        let read = |name: &str, shape: Shape| match attributes.get(name) {
            Some(&accessor) => data.all_floats(accessor, shape).within("attribute", name),
            None => Ok(Vec::new()),
        };
        let translations = read("TRANSLATION", Shape::Vec3)?;
        let scales = read("SCALE", Shape::Vec3)?;
        let rotations = read("ROTATION", Shape::Vec4)?;
        self.copies.extend((0..count).map(|i| {
            let vector = |values: &[f32]| values.as_chunks().0.get(i).copied().map(Vec3::from_array);
            let rotation = rotations.as_chunks().0.get(i).copied().map(unit_rotation).unwrap_or_default();
            Transform::new(
                vector(&translations).unwrap_or_default().into(),
                rotation,
                vector(&scales).unwrap_or(Vec3::ONE),
            )
        }));
        Ok(())
    }

    pub fn outline(&self, mesh: Index) -> Outline {
        self.outlines[mesh.get()].unwrap_or(Outline::NOTHING)
    }

    /// Where a mesh without a skin lies at rest.
    pub fn transform(&self, tree: &Tree, planned: &PlannedInstance) -> Transform {
        let world = tree.nodes[planned.ordinal as usize].world;
        planned.copy.map_or(world, |copy| world * self.copies[copy as usize])
    }

    /// A deformed node's vertices at rest, and where they lie if a skin decides that.
    pub fn rest_pose(
        &self,
        tree: &Tree,
        deformation: &Deformation,
        deformer: &Deformer,
    ) -> Result<(Pose, Option<Transform>)> {
        let Some(skin) = deformation.skin.map(|skin| &self.skins[&skin]) else {
            return Ok((deformer.pose(&[], &deformation.weights)?, None));
        };
        skin.check_joints(deformer)?;
        let mut palette = Vec::new();
        let transform =
            skin.palette(|joint| tree.nodes[joint as usize].world, deformation.mirrored, &mut palette);
        Ok((deformer.pose(&palette, &deformation.weights)?, Some(transform)))
    }

    /// Marks the instances that one part owns, and gives the box around all of them.
    pub fn mark_part(&mut self, data: &Data, tree: &Tree, part: u32, parts: u32) -> Result<Bounds> {
        let mut whole = Bounds::EMPTY;
        let mut pieces = Vec::with_capacity(self.instances.len());
        let mut last_read: Option<(Index, Arc<Deformer>)> = None;
        for of_node in self.instances.chunk_by(|a, b| a.ordinal == b.ordinal) {
            let PlannedInstance { ordinal, mesh, .. } = of_node[0];
            let placed = &tree.nodes[ordinal as usize];
            let outline = self.outline(mesh);
            let mut bounds = outline.bounds;
            let mut skinned = None;
            // Only its vertices can tell where a deformed mesh is.
            if let Some(deformation) = self.deformations.get(&ordinal) {
                let deformer = match last_read.take().filter(|(last, _)| *last == mesh) {
                    Some((_, deformer)) => deformer,
                    None => DecodedMesh::read(data, mesh)?.take_deformer()?,
                };
                let pose;
                (pose, skinned) = self.rest_pose(tree, deformation, &deformer).within("node", placed.node)?;
                bounds = Bounds::around(pose.positions.iter().map(|position| position.as_dvec3()));
                last_read = Some((mesh, deformer));
            }
            for planned in of_node {
                let bounds = bounds.transformed(&skinned.unwrap_or_else(|| self.transform(tree, planned)));
                whole = if placed.visible { whole.union(bounds) } else { whole };
                let center = Some(bounds.center()).filter(|center| center.is_finite()).unwrap_or_default();
                pieces.push(Piece { id: pieces.len() as u32, center, triangles: outline.triangles });
            }
        }
        self.instances.iter_mut().for_each(|planned| planned.is_own = false);
        for id in split::choose(&mut pieces, part, parts) {
            self.instances[id as usize].is_own = true;
        }
        Ok(whole)
    }
}

/// `None` without `EXT_mesh_gpu_instancing`.
fn copy_count(data: &Data, node: &json::Node) -> Result<Option<u32>> {
    let mut count = None;
    for (name, &accessor) in node.extensions.instancing.iter().flat_map(|instancing| &instancing.attributes) {
        let own = data.count(accessor).within("attribute", name)?;
        if let Some(other) = count.replace(own).filter(|&other| other != own) {
            return Err(invalid(format_args!(
                "its attribute {name} has {own} instances, and another has {other}"
            )));
        }
    }
    Ok(count)
}
