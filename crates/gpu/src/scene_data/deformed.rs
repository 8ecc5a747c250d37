//! Poses the scene's deformed meshes on the device, all in one batch (`shaders/deform.wgsl`).
//!
//! A frame sends only joints and weights. The host's hierarchy keeps each such mesh in its first pose.

use std::ops::Range;
use std::sync::Arc;

use glam::Vec4;
use lampgrid_scene::{Deformation, Deformer, Handle, Mesh, Revision, Scene};
use lampgrid_trace::{Node, SceneBvh};
use rustc_hash::FxHashMap;

use super::meshes::Meshes;
use super::rest_poses::{DeviceRestPoses, RestPoses};
use super::{every_index, take_edits};
use crate::encoder::{Buffer, Result};
use crate::gpu::{Gpu, over_items};
use crate::interface::{
    Attributes, Bvh, DeformParams, DeformedMesh, GROUP_ITEMS, LEAF, NODE_WORDS, NONE, call,
};

const _: () = assert!(size_of::<[u32; NODE_WORDS as usize]>() == size_of::<Node>());
const CHILDREN: u64 = 4;

/// One deformed mesh. The batch is laid out again when any of this changes.
struct Member {
    slot: usize,
    handle: Handle<Mesh>,
    deformer: Arc<Deformer>,
    nodes: Range<u32>,
}

/// What lasts for as long as the same meshes are deformed.
struct Batch {
    /// By mesh index.
    members: FxHashMap<u32, Member>,
    meshes: Vec<DeformedMesh>,
    rest_poses: DeviceRestPoses,
    group_meshes: Buffer<u32>,
    position_count: u32,
    refit_order: Buffer<[u32; 2]>,
    /// How many nodes of that order each level has.
    levels: Vec<u32>,
}

#[derive(Default)]
pub(super) struct DeformedMeshes {
    batch: Option<Batch>,
    seen: Revision,
}

/// Which poses the device has lost.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stale {
    Edited,
    /// The host's arrays have been sent whole.
    All,
}

/// Adds each node of a tree to the level that is one above its highest child's.
fn add_to_levels(levels: &mut Vec<Vec<[u32; 2]>>, bvh: &SceneBvh, nodes: &Range<u32>, slot: u32) {
    let mut heights = vec![0; nodes.len()];
    // Children come after their parent.
    for node in nodes.clone().rev() {
        let inner = bvh.nodes()[node as usize].children.into_iter().filter(|&child| child < LEAF);
        let height = inner.map(|child| heights[(child - nodes.start) as usize] + 1).max().unwrap_or(0);
        heights[(node - nodes.start) as usize] = height;
        levels.resize(levels.len().max(height + 1), Vec::new());
        levels[height].push([node, slot]);
    }
}

fn member_of<'a>(
    scene: &'a Scene,
    bvh: &'a SceneBvh,
    index: u32,
) -> Option<(&'a Deformation, &'a Range<u32>)> {
    Some((scene.deformation(index)?, &bvh.mesh(index).filter(|tree| !tree.triangles.is_empty())?.nodes))
}

impl Batch {
    fn new(gpu: &mut Gpu, scene: &Scene, bvh: &SceneBvh, placed: &Meshes) -> Result<Option<Self>> {
        let mut members = FxHashMap::default();
        let mut meshes = Vec::new();
        let mut rest_poses = RestPoses::default();
        let mut group_meshes: Vec<u32> = Vec::new();
        let mut levels = Vec::new();
        for index in 0..scene.meshes().index_end() {
            let Some((Deformation { deformer, .. }, nodes)) = member_of(scene, bvh, index) else { continue };
            let Some((handle, mesh)) = scene.meshes().handle_at(index).zip(scene.undeformed_mesh(index))
            else {
                continue;
            };
            let slot = meshes.len();
            let vertex_count = mesh.pose.positions.len() as u32;
            meshes.push(DeformedMesh {
                first_rest_vertex: rest_poses.place_of(deformer, mesh),
                vertex_count,
                first_vertex: placed.first_vertex(index),
                first_position: (group_meshes.len() as u32).wrapping_mul(GROUP_ITEMS),
                first_value: NONE,
                joint_count: 0,
                weight_count: 0,
            });
            group_meshes
                .extend(std::iter::repeat_n(slot as u32, vertex_count.div_ceil(GROUP_ITEMS) as usize));
            add_to_levels(&mut levels, bvh, nodes, slot as u32);
            members.insert(index, Member { slot, handle, deformer: deformer.clone(), nodes: nodes.clone() });
        }
        if members.is_empty() {
            return Ok(None);
        }
        let position_count = group_meshes.len() as u64 * u64::from(GROUP_ITEMS);
        gpu.bytes_of::<Vec4>("the posed vertices", position_count)?;
        Ok(Some(Self {
            members,
            meshes,
            rest_poses: rest_poses.upload(gpu)?,
            group_meshes: gpu.upload("the posed vertices' meshes", &group_meshes)?,
            position_count: position_count as u32,
            refit_order: gpu.upload("the order of refitting", &levels.concat())?,
            levels: levels.iter().map(|level| level.len() as u32).collect(),
        }))
    }

    /// Whether it still lays this mesh out as it is, or rightly leaves it out.
    fn fits(&self, scene: &Scene, bvh: &SceneBvh, placed: &Meshes, index: u32) -> bool {
        match (self.members.get(&index), member_of(scene, bvh, index)) {
            (Some(member), Some((deformation, nodes))) => {
                Some(member.handle) == scene.meshes().handle_at(index)
                    && Arc::ptr_eq(&member.deformer, &deformation.deformer)
                    && member.nodes == *nodes
                    && self.meshes[member.slot].first_vertex == placed.first_vertex(index)
            }
            (member, deformed) => member.is_none() && deformed.is_none(),
        }
    }

    fn pose(
        &self,
        gpu: &mut Gpu,
        scene: &Scene,
        indices: &[u32],
        bvh: &Bvh,
        attributes: &Attributes,
    ) -> Result<()> {
        let mut meshes = self.meshes.clone();
        let mut values: Vec<[f32; 4]> = Vec::new();
        for index in indices {
            let Some((member, deformation)) = self.members.get(index).zip(scene.deformation(*index)) else {
                continue;
            };
            let mesh = &mut meshes[member.slot];
            mesh.first_value = values.len() as u32;
            mesh.joint_count = deformation.joints.len() as u32;
            mesh.weight_count = deformation.weights.len() as u32;
            for joint in &deformation.joints {
                values.extend(&joint.transpose().to_cols_array_2d()[..3]);
            }
            let padded = |four: &[f32]| std::array::from_fn(|lane| four.get(lane).copied().unwrap_or(0.0));
            values.extend(deformation.weights.chunks(4).map::<[f32; 4], _>(padded));
        }
        let deformed_meshes = &gpu.upload("the deformed meshes", &meshes)?;
        let posed_positions = &gpu.buffer("the posed vertices", self.position_count)?;
        let pose_values = &gpu.upload("the joints and weights", &values)?;
        let vertices = call::DeformVertices {
            deformed_meshes,
            group_meshes: &self.group_meshes,
            influences: &self.rest_poses.influences,
            morph_offsets: &self.rest_poses.morph_offsets,
            params: DeformParams { first: 0, count: self.position_count },
            pose_values,
            posed_positions,
            rest_vertices: &self.rest_poses.vertices,
            vertices_out: &attributes.vertices,
        };
        gpu.run(&vertices, over_items(self.position_count))?;
        let mut first = 0;
        for &count in &self.levels {
            let nodes = call::DeformNodes {
                attributes,
                deformed_meshes,
                node_words: &bvh.nodes.cast(),
                params: DeformParams { first, count },
                posed_positions,
                posed_triangles: &bvh.triangles,
                refit_order: &self.refit_order,
            };
            gpu.run(&nodes, over_items(CHILDREN * u64::from(count)))?;
            first += count;
        }
        Ok(())
    }
}

/// What is on the host, and where the device has it.
pub(super) struct Geometry<'a> {
    pub host_bvh: &'a SceneBvh,
    pub meshes: &'a Meshes,
    pub bvh: &'a Bvh,
    pub attributes: &'a Attributes,
}

impl DeformedMeshes {
    pub fn follow(
        &mut self,
        gpu: &mut Gpu,
        scene: &Scene,
        geometry: Geometry,
        mut stale: Stale,
    ) -> Result<()> {
        let Geometry { host_bvh, meshes, bvh, attributes } = geometry;
        let edited = take_edits(scene.meshes(), &mut self.seen);
        let fits = |&index: &u32| match &self.batch {
            Some(batch) => batch.fits(scene, host_bvh, meshes, index),
            None => member_of(scene, host_bvh, index).is_none(),
        };
        if !edited.as_ref().is_some_and(|edited| edited.iter().all(fits)) {
            self.batch = None;
            self.batch = Batch::new(gpu, scene, host_bvh, meshes)?;
            stale = Stale::All;
        }
        let Some(batch) = &self.batch else { return Ok(()) };
        let indices =
            edited.filter(|_| stale == Stale::Edited).unwrap_or_else(|| every_index(scene.meshes()));
        if indices.iter().any(|index| batch.members.contains_key(index)) {
            gpu.end_pass("upload");
            batch.pose(gpu, scene, &indices, bvh, attributes)?;
            gpu.end_pass("deform");
        }
        Ok(())
    }
}
