//! Casters that lie in an engine's own buffers (`shaders/gather.wgsl`).

use bytemuck::Zeroable;
use glam::{DVec3, Vec4};
use lampgrid_frame::RenderError;
use lampgrid_trace::Placement;

use super::meshes::MeshDraw;
use crate::engine::{Caster, Indices};
use crate::gpu::{Binding, Commands, Groups, Result};
use crate::shaders::{GATHER_CODE, GATHER_COPY, GATHER_NODES, GATHER_ORDER, GATHER_SORT, shared};

/// The child of a node that stands for instance 0.
pub(crate) const ONLY_INSTANCE: u32 = 3 << 30;

shared! {
    struct Gather {
        world_from_object: [Vec4; 3],
        stride: u32,
        index_bytes: u32,
        first: u32,
        count: u32,
    }

    struct Step {
        count: u32,
        major: u32,
        minor: u32,
    }
}

/// One mesh of all the casters.
#[derive(Clone, Copy)]
pub(crate) struct Gathered {
    /// What its positions are measured from.
    origin: DVec3,
    triangles: u32,
    root: u32,
}

impl Gathered {
    pub fn build(commands: &mut Commands, casters: &[Caster], origin: DVec3) -> Result<Self> {
        let total: u64 = casters.iter().map(|caster| u64::from(caster.triangles)).sum();
        commands.buffer("triangles", 48 * total)?;
        commands.buffer("unsorted", 48 * total)?;
        commands.buffer("nodes", 128 * (total / 3 + 16))?;
        let (count, padded) = (total as u32, total.next_power_of_two() as u32);
        commands.fill(&[("extent", 24, 0), ("order", 8 * u64::from(padded), u32::MAX)])?;
        let mut first = 0;
        for caster in casters.iter().filter(|caster| caster.triangles > 0) {
            copy(commands, caster, origin, first)?;
            first += caster.triangles;
        }
        let each = Groups::Items(padded.into());
        commands.dispatch(&GATHER_CODE, 0, &Step { count, ..Step::default() }, each)?;
        for major in 1..=padded.ilog2() {
            for minor in (0..major).rev() {
                commands.dispatch(
                    &GATHER_SORT,
                    0,
                    &Step { count: padded, major: 1 << major, minor: 1 << minor },
                    each,
                )?;
            }
        }
        commands.with("sorted", "triangles")?.dispatch(
            &GATHER_ORDER,
            0,
            &Step { count, ..Step::default() },
            each,
        )?;
        let mut level = Step { count, major: 0, minor: u32::MAX };
        loop {
            let nodes = level.count.div_ceil(4).max(1);
            commands.with("sorted", "triangles")?.with("built", "nodes")?;
            commands.dispatch(&GATHER_NODES, 0, &level, Groups::Items(nodes.into()))?;
            if nodes == 1 {
                commands.discard(&["unsorted", "order"]);
                return Ok(Self { origin, triangles: count, root: level.major });
            }
            level = Step { count: nodes, major: level.major + nodes, minor: level.major };
        }
    }

    /// Makes it the one instance of a frame with this origin.
    pub fn place(&self, commands: &mut Commands, origin: DVec3) -> Result<()> {
        let shift = (self.origin - origin).as_vec3();
        let rows = [0, 1, 2].map(|axis| Vec4::AXES[axis].with_w(shift[axis]));
        let mut placement = Placement::zeroed();
        (placement.object_from_world, placement.world_from_object) = (rows, rows);
        (placement.root, placement.flags) = (self.root, Placement::PRESENT | 255);
        commands.write("placements", 0, &placement)?;
        commands.write("mesh_draws", 0, &MeshDraw { triangles: self.triangles, ..MeshDraw::default() })
    }
}

fn copy(commands: &mut Commands, caster: &Caster, origin: DVec3, first: u32) -> Result<()> {
    let (indices, index_bytes) = match caster.indices {
        Indices::None => (caster.vertices, 0),
        Indices::U16(indices) => (indices, 2),
        Indices::U32(indices) => (indices, 4),
    };
    if caster.stride < 12 || !caster.stride.is_multiple_of(4) || caster.vertices.range < 12 {
        return Err(RenderError::Invalid(
            "a caster needs vertices, and a stride that is a multiple of 4 from 12 up",
        ));
    }
    if indices.range < 3 * u64::from(caster.triangles) * u64::from(index_bytes)
        || !caster.transform.is_finite()
    {
        return Err(RenderError::Invalid("a caster needs three indices a triangle, and a finite transform"));
    }
    let shift = (caster.transform.translation - origin).as_vec3();
    let world_from_object = [0, 1, 2].map(|row| caster.transform.linear.row(row).extend(shift[row]));
    let job =
        Gather { world_from_object, stride: caster.stride / 4, index_bytes, first, count: caster.triangles };
    commands
        .lend("given_vertices", Binding::Buffer(caster.vertices))
        .lend("given_indices", Binding::Buffer(indices));
    commands.dispatch(&GATHER_COPY, 0, &job, Groups::Items(caster.triangles.into()))
}
