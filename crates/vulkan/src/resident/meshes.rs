//! What shading and the rasteriser need of each mesh, beside the triangles that rays use.

use std::ops::Range;

use glam::{Vec2, Vec3, Vec4};
use lampgrid_scene::{Mark, Mesh, Scene};
use lampgrid_trace::{Geometry, Store};

use super::materials::{BLENDED, DOUBLE_SIDED, MASKED, Materials};
use super::take_edits;
use crate::gpu::{Commands, Result};
use crate::shaders::shared;

const NONE: u32 = u32::MAX;

shared! {
    struct Vertex {
        uvs: [Vec2; 2],
        normal: u32,
        tangent: u32,
        color: [u16; 4],
    }

    pub(super) struct MeshDraw {
        center: Vec3,
        first_triangle: u32,
        half: Vec3,
        triangles: u32,
        pipeline: u32,
        _padding: [u32; 3],
    }
}

/// The twin of `pack_normal` in `shaders/lib/gbuffer.wgsl`.
fn pack_direction(direction: Vec3) -> u32 {
    let Some(unit) = direction.try_normalize() else { return NONE };
    let flat = unit.truncate() / unit.abs().element_sum();
    let folded = (1.0 - Vec2::new(flat.y, flat.x).abs()).copysign(flat);
    let [x, y] =
        if unit.z < 0.0 { folded } else { flat }.to_array().map(|it| (it * 32767.0).round() as i16 as u16);
    (u32::from(x) | u32::from(y) << 16).wrapping_add(0x7fff_7fff)
}

fn pack_tangent(tangent: Vec4) -> u32 {
    match pack_direction(tangent.truncate()) {
        NONE => NONE,
        // Only a code that `pack_direction` never makes is within 1 of NONE.
        code => code & !1 | u32::from(tangent.w < 0.0),
    }
}

fn vertex(mesh: &Mesh, index: usize) -> Vertex {
    let color = mesh.colors.get(index).map_or(Vec4::ONE, |color| color.clamp(Vec4::ZERO, Vec4::ONE));
    Vertex {
        uvs: mesh.uvs.each_ref().map(|uvs| uvs.get(index).copied().unwrap_or_default()),
        normal: mesh.pose.normals.get(index).map_or(NONE, |&normal| pack_direction(normal)),
        tangent: mesh.pose.tangents.get(index).map_or(NONE, |&tangent| pack_tangent(tangent)),
        color: color.to_array().map(|channel| (channel * 65535.0 + 0.5) as u16),
    }
}

#[derive(Default)]
pub(super) struct Meshes {
    vertices: Store<Vertex>,
    /// Beside the geometry's triangles.
    corners: Store<[u32; 3]>,
    draws: Store<MeshDraw>,
    /// Each mesh's vertices.
    runs: Vec<Range<u32>>,
    seen: Mark,
}

impl Meshes {
    pub fn upload(
        &mut self,
        commands: &mut Commands,
        scene: &Scene,
        geometry: &Geometry,
        materials: &Materials,
        sides_changed: bool,
    ) -> Result<()> {
        let table = scene.meshes();
        let mut edited = take_edits(table, &mut self.seen).unwrap_or_else(|| {
            *self = Self { seen: self.seen, ..Self::default() };
            (0..table.index_end()).collect()
        });
        self.runs.resize(table.index_end() as usize, 0..0);
        edited.iter().for_each(|&index| self.store_vertices(index, scene, geometry));
        if sides_changed {
            edited = (0..table.index_end()).collect();
        }
        for index in edited {
            self.draws.set(index, draw_of(index, scene, geometry, materials).unwrap_or_default());
        }
        commands.mirror("vertices", &self.vertices)?;
        commands.mirror("corners", &self.corners)?;
        commands.mirror("mesh_draws", &self.draws)?;
        self.vertices.forget_edits();
        self.corners.forget_edits();
        self.draws.forget_edits();
        Ok(())
    }

    fn store_vertices(&mut self, index: u32, scene: &Scene, geometry: &Geometry) {
        self.vertices.release(std::mem::take(&mut self.runs[index as usize]));
        let Some((mesh, tree)) = scene.meshes().at(index).zip(geometry.mesh(index)) else { return };
        let lists = [mesh.pose.normals.len(), mesh.pose.tangents.len(), mesh.colors.len()];
        // A mesh of positions alone needs one vertex for all its corners.
        let count = mesh.uvs.iter().map(Vec::len).chain(lists).fold(1, usize::max);
        let run = self.vertices.allocate(count);
        for (source, slot) in self.vertices.edit_run(run.clone()).iter_mut().enumerate() {
            *slot = vertex(mesh, source);
        }
        let triangles = &geometry.triangles()[tree.triangles.start as usize..tree.triangles.end as usize];
        for (slot, triangle) in self.corners.edit_run(tree.triangles.clone()).iter_mut().zip(triangles) {
            *slot = mesh.triangles[triangle.source as usize]
                .map(|corner| run.start + corner.min(count as u32 - 1));
        }
        self.runs[index as usize] = run;
    }
}

fn draw_of(index: u32, scene: &Scene, geometry: &Geometry, materials: &Materials) -> Option<MeshDraw> {
    let (bounds, tree) = (scene.mesh_bounds(scene.meshes().handle_at(index)?), geometry.mesh(index)?);
    let flags = scene.meshes().at(index)?.parts.iter().map(|part| materials.flags(part.material.index()));
    let (any, all) = flags.fold((0, u32::MAX), |(any, all), flags| (any | flags, all & flags));
    let tested = any & (MASKED | BLENDED) != 0 || (any ^ all) & DOUBLE_SIDED != 0;
    Some(MeshDraw {
        center: bounds.center().as_vec3(),
        first_triangle: tree.triangles.start,
        half: (0.5001 * bounds.size()).as_vec3(),
        triangles: tree.triangles.len() as u32,
        pipeline: if tested { 2 } else { any & DOUBLE_SIDED },
        ..MeshDraw::default()
    })
}
