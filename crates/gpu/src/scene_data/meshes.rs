//! What shading and the rasteriser need of each mesh, beside the triangles that rays use.

use std::ops::Range;

use bytemuck::Zeroable;
use glam::{Vec2, Vec3, Vec4};
use lampgrid_scene::{Handle, Mesh, Revision, Scene};
use lampgrid_trace::{SceneBvh, Store};
use rustc_hash::FxHashMap;

use super::materials::Materials;
use super::{every_index, take_edits};
use crate::encoder::{Buffer, Result, Texture};
use crate::gpu::Gpu;
use crate::interface::{
    DOUBLE_SIDED, MASKED, MeshDraw, NONE, NORMAL_BIAS, ONE_SIDED, TESTED, TRANSLUCENT, TWO_SIDED, Vertex,
};
use crate::mirror::{Mirror, TexelArray};

/// A little over a half, so that rounding culls nothing that shows.
const PADDED_HALF: f64 = 0.5001;

/// The twin of `pack_normal` in `shaders/lib/packing.wgsl`.
fn pack_direction(direction: Vec3) -> u32 {
    let Some(unit) = direction.try_normalize() else { return NONE };
    let flat = unit.truncate() / unit.abs().element_sum();
    let folded = (1.0 - Vec2::new(flat.y, flat.x).abs()).copysign(flat);
    let octahedral = if unit.z < 0.0 { folded } else { flat };
    let snorms = octahedral.to_array().map(|it| (it * f32::from(i16::MAX)).round() as i16);
    bytemuck::cast::<[i16; 2], u32>(snorms).wrapping_add(NORMAL_BIAS)
}

fn pack_tangent(tangent: Vec4) -> u32 {
    /// The low half of a code whose first coordinate is 1. One more would wrap round to −1.
    const GREATEST: u16 = u16::MAX - 1;
    match pack_direction(tangent.truncate()) {
        NONE => NONE,
        code if tangent.w >= 0.0 => code & !1,
        code if code as u16 == GREATEST => code - 1,
        code => code | 1,
    }
}

pub(super) fn pack_color(mesh: &Mesh, index: usize) -> [u32; 2] {
    let color = mesh.colors.get(index).map_or(Vec4::ONE, |color| color.clamp(Vec4::ZERO, Vec4::ONE));
    bytemuck::cast(color.to_array().map(|channel| (channel * f32::from(u16::MAX) + 0.5) as u16))
}

fn vertex(mesh: &Mesh, index: usize) -> Vertex {
    let uv_sets: [Vec2; 2] = mesh.uvs.each_ref().map(|uvs| uvs.get(index).copied().unwrap_or_default());
    Vertex {
        uvs: bytemuck::cast(uv_sets),
        normal: mesh.pose.normals.get(index).map_or(NONE, |&normal| pack_direction(normal)),
        tangent: mesh.pose.tangents.get(index).map_or(NONE, |&tangent| pack_tangent(tangent)),
        color: pack_color(mesh, index),
    }
}

pub(super) struct DeviceMeshes {
    pub vertices: Texture,
    pub corners: Texture,
    pub draws: Buffer<MeshDraw>,
}

#[derive(Default)]
pub(super) struct Meshes {
    vertices: TexelArray<Vertex>,
    /// Three vertex indices and the smallness of each of the hierarchy's triangles.
    corners: TexelArray<[u32; 4]>,
    draws: Store<MeshDraw>,
    draws_mirror: Mirror<MeshDraw>,
    /// Each mesh's vertices.
    runs: Vec<Range<u32>>,
    /// By index, the meshes whose vertices the device moves, each with its triangles.
    deformed: FxHashMap<u32, (Handle<Mesh>, Range<u32>)>,
    seen: Revision,
}

impl Meshes {
    pub fn upload(
        &mut self,
        gpu: &mut Gpu,
        scene: &Scene,
        bvh: &SceneBvh,
        materials: &Materials,
        material_flags_changed: bool,
    ) -> Result<DeviceMeshes> {
        let table = scene.meshes();
        let edited = take_edits(table, &mut self.seen).unwrap_or_else(|| {
            *self = Self { seen: self.seen, ..Self::default() };
            every_index(table)
        });
        self.runs.resize(table.index_end() as usize, 0..0);
        for &index in &edited {
            self.store_vertices(index, scene, bvh);
        }
        for index in if material_flags_changed { every_index(table) } else { edited } {
            self.draws.set(index, draw_of(index, scene, bvh, materials).unwrap_or(Zeroable::zeroed()));
        }
        let draws = self.draws_mirror.follow(gpu, "the meshes", &self.draws)?;
        self.draws.forget_edits();
        Ok(DeviceMeshes {
            vertices: self.vertices.upload(gpu, "the vertices")?,
            corners: self.corners.upload(gpu, "the triangles' corners")?,
            draws,
        })
    }

    pub fn first_vertex(&self, index: u32) -> u32 {
        self.runs[index as usize].start
    }

    pub fn were_sent_whole(&self) -> bool {
        self.vertices.was_sent_whole
    }

    fn store_vertices(&mut self, index: u32, scene: &Scene, bvh: &SceneBvh) {
        let placed = scene.meshes().handle_at(index).zip(bvh.mesh(index).map(|tree| tree.triangles.clone()));
        let is_deformed = scene.deformation(index).is_some();
        match placed.filter(|_| is_deformed) {
            Some(placed) if self.deformed.get(&index) == Some(&placed) => return,
            Some(placed) => self.deformed.insert(index, placed),
            None => self.deformed.remove(&index),
        };
        let vertices = &mut self.vertices.store;
        vertices.release(std::mem::take(&mut self.runs[index as usize]));
        let Some((mesh, tree)) = scene.undeformed_mesh(index).zip(bvh.mesh(index)) else { return };
        let lengths = [mesh.pose.normals.len(), mesh.pose.tangents.len(), mesh.colors.len()];
        // A mesh of positions alone needs one vertex for all its corners, unless the device moves them.
        let least = if is_deformed { mesh.pose.positions.len().max(1) } else { 1 };
        let count = mesh.uvs.iter().map(Vec::len).chain(lengths).fold(least, usize::max);
        let run = vertices.allocate(count);
        for (source, slot) in vertices.edit_run(run.clone()).iter_mut().enumerate() {
            *slot = vertex(mesh, source);
        }
        let triangles = &bvh.triangles()[tree.triangles.start as usize..tree.triangles.end as usize];
        for (slot, triangle) in self.corners.store.edit_run(tree.triangles.clone()).iter_mut().zip(triangles)
        {
            let corners = mesh.triangles[triangle.source as usize];
            let [a, b, c] = corners.map(|corner| run.start + corner.min(count as u32 - 1));
            *slot = [a, b, c, tree.smallness(triangle)];
        }
        self.runs[index as usize] = run;
    }
}

fn draw_of(index: u32, scene: &Scene, bvh: &SceneBvh, materials: &Materials) -> Option<MeshDraw> {
    let bounds = scene.mesh_bounds(scene.meshes().handle_at(index)?);
    let triangles = &bvh.mesh(index)?.triangles;
    let flags = scene.undeformed_mesh(index)?.parts.iter().map(|part| materials.flags(part.material.index()));
    let of_any = flags.clone().fold(0, |any, flags| any | flags);
    let of_all = flags.fold(u32::MAX, |all, flags| all & flags);
    let sides_differ = (of_any ^ of_all) & DOUBLE_SIDED != 0;
    let pipeline = if of_any & (MASKED | TRANSLUCENT) != 0 || sides_differ {
        TESTED
    } else if of_any & DOUBLE_SIDED != 0 {
        TWO_SIDED
    } else {
        ONE_SIDED
    };
    Some(MeshDraw {
        center: bounds.center().as_vec3().to_array(),
        first_triangle: triangles.start,
        half_size: (PADDED_HALF * bounds.size()).as_vec3().to_array(),
        triangles: triangles.len() as u32,
        pipeline,
        ..Zeroable::zeroed()
    })
}

#[test]
fn a_tangent_keeps_its_direction_with_either_handedness() {
    let snorms = |code: u32| bytemuck::cast::<u32, [i16; 2]>(code.wrapping_sub(NORMAL_BIAS)).map(i32::from);
    for index in (0..27).filter(|&index| index != 13) {
        let direction = Vec3::new((index % 3) as f32, (index / 3 % 3) as f32, (index / 9) as f32) - 1.0;
        for handedness in [-1.0, 1.0] {
            let code = pack_tangent(direction.extend(handedness));
            let [found, plain] = [code, pack_direction(direction)].map(snorms);
            assert!(
                (found[0] - plain[0]).abs() <= 1 && (found[1] - plain[1]).abs() <= 1,
                "{direction} {handedness}"
            );
            assert_eq!(code & 1 == 1, handedness < 0.0);
        }
    }
}
