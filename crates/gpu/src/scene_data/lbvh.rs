//! A hierarchy over casters that lie in an engine's own buffers (`shaders/lbvh.wgsl`).

use bytemuck::Zeroable;
use glam::{DVec3, Vec4};
use lampgrid_frame::RenderError;
use lampgrid_trace::{GpuInstance, Node, Triangle};

use crate::encoder::{Buffer, Result};
use crate::gpu::{Gpu, over_items};
use crate::interface::{ALL_LAYERS, Bvh, ITEM, LbvhParams, NONE, call};
use crate::{Caster, Indices};

const CHILDREN: u32 = 4;
const POSITION_BYTES: u32 = size_of::<[f32; 3]>() as u32;
const FLOAT_BYTES: u32 = size_of::<f32>() as u32;

/// One mesh of all the casters.
pub(super) struct Lbvh {
    /// What its positions are measured from.
    origin: DVec3,
    nodes: Buffer<Node>,
    triangles: Buffer<Triangle>,
    mesh_root: u32,
}

fn over(count: u32) -> LbvhParams {
    LbvhParams { count, ..Zeroable::zeroed() }
}

impl Lbvh {
    /// The child of a node that stands for instance 0.
    pub const ROOT: u32 = ITEM;

    pub fn build(gpu: &mut Gpu, casters: &[Caster], origin: DVec3) -> Result<Self> {
        let total: u64 = casters.iter().map(|caster| u64::from(caster.triangles)).sum();
        let unsorted = gpu.buffer("the casters as they were given", total)?;
        let extent = gpu.zeroed("the casters' extent", 1_u32)?;
        let mut count = 0;
        for caster in casters.iter().filter(|caster| caster.triangles > 0) {
            let (params, indices) = copy_params(caster, origin, count)?;
            let external_vertices = &Buffer::new(caster.vertices.clone(), None);
            let copy = call::LbvhCopy {
                extent: &extent,
                external_indices: &indices,
                external_vertices,
                params,
                unsorted: &unsorted,
            };
            gpu.run(&copy, over_items(caster.triangles))?;
            count += caster.triangles;
        }

        let padded = count.next_power_of_two();
        let order = &gpu.buffer("the casters' order", padded)?;
        gpu.fill_with_none(order)?;
        let code = call::LbvhCode { extent: &extent, order, params: over(count), unsorted: &unsorted };
        gpu.run(&code, over_items(count))?;
        for stage in 1..=padded.ilog2() {
            for step in (0..stage).rev() {
                let params = LbvhParams { run_length: 1 << stage, partner: 1 << step, ..over(padded) };
                gpu.run(&call::LbvhSort { order, params }, over_items(padded))?;
            }
        }
        let triangles = gpu.buffer("the casters", count)?;
        let gather = call::LbvhOrder { order, params: over(count), sorted: &triangles, unsorted: &unsorted };
        gpu.run(&gather, over_items(count))?;
        let (nodes, mesh_root) = build_nodes(gpu, &triangles, count)?;
        Ok(Self { origin, nodes, triangles, mesh_root })
    }

    /// As the one instance of a frame with this origin.
    pub fn as_only_instance(&self, gpu: &mut Gpu, origin: DVec3) -> Result<Bvh> {
        let shift = (self.origin - origin).as_vec3();
        let rows = [0, 1, 2].map(|axis| Vec4::AXES[axis].with_w(shift[axis]));
        let instance = GpuInstance {
            object_from_world: rows,
            world_from_object: rows,
            root: self.mesh_root,
            flags: GpuInstance::PRESENT | ALL_LAYERS,
            ..Zeroable::zeroed()
        };
        let instances = gpu.upload("the casters' instance", &[instance])?;
        Ok(Bvh { instances, nodes: self.nodes.clone(), triangles: self.triangles.clone() })
    }
}

/// Level by level from the leaves. Gives the root too.
fn build_nodes(gpu: &mut Gpu, sorted: &Buffer<Triangle>, triangles: u32) -> Result<(Buffer<Node>, u32)> {
    let parents_of = |items: u32| items.div_ceil(CHILDREN).max(1);
    let next_level = |&nodes: &u32| (nodes > 1).then(|| parents_of(nodes));
    let levels: Vec<u32> = std::iter::successors(Some(parents_of(triangles)), next_level).collect();
    let total: u32 = levels.iter().sum();
    let built = gpu.buffer("the casters' nodes", total)?;
    let mut params = LbvhParams { below_start: NONE, triangles, ..over(triangles) };
    for nodes in levels {
        gpu.run(&call::LbvhNodes { built: &built, params, sorted }, over_items(nodes))?;
        params.count = nodes;
        params.below_start = params.level_start;
        params.level_start += nodes;
    }
    Ok((built, total - 1))
}

/// How a caster's triangles are copied to `first`, and what stands for its indices.
fn copy_params(caster: &Caster, origin: DVec3, first: u32) -> Result<(LbvhParams, Buffer<u32>)> {
    let (indices, index_bytes) = match &caster.indices {
        Indices::None => (&caster.vertices, 0),
        Indices::U16(indices) => (indices, size_of::<u16>() as u32),
        Indices::U32(indices) => (indices, size_of::<u32>() as u32),
    };
    let has_stride = caster.stride >= POSITION_BYTES && caster.stride.is_multiple_of(FLOAT_BYTES);
    if !has_stride || caster.vertices.bytes < POSITION_BYTES.into() {
        return Err(RenderError::Invalid(
            "a caster needs vertices, and a stride that is a multiple of 4 from 12 up",
        ));
    }
    let has_indices = indices.bytes >= 3 * u64::from(caster.triangles) * u64::from(index_bytes);
    if !has_indices || !caster.transform.is_finite() {
        return Err(RenderError::Invalid("a caster needs three indices a triangle, and a finite transform"));
    }
    let shift = (caster.transform.translation - origin).as_vec3();
    let row_of = |row: usize| caster.transform.linear.row(row).extend(shift[row]).to_array();
    let params = LbvhParams {
        world_from_object: [0, 1, 2].map(row_of),
        stride: caster.stride / FLOAT_BYTES,
        index_bytes,
        first,
        ..over(caster.triangles)
    };
    Ok((params, Buffer::new(indices.clone(), None)))
}
