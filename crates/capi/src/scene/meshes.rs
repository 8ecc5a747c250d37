//! A scene's meshes.

use std::ptr::null;

use lampgrid::glam::{Vec2, Vec3, Vec4};
use lampgrid::{Mesh, Pose};

use super::materials::LampgridMaterialId;
use super::{LampgridScene, with_scene};
use crate::border::{self, Growing, Out, struct_size};
use crate::status::{LampgridStatus, Result, guard};

/// A mesh in a scene.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct LampgridMeshId {
    pub id: u64,
}

/// Triangles of one material, in an object's own space. The arrays are packed. By default there are none.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct LampgridMesh {
    pub struct_size: u32,
    pub vertex_count: u32,
    pub material: LampgridMaterialId,
    /// Three floats a vertex.
    pub positions: *const f32,
    /// Optional: three floats a vertex. Without them it is flat-shaded.
    pub normals: *const f32,
    /// Optional: four floats a vertex, the last being the bitangent's sign. Without them they follow the UVs.
    pub tangents: *const f32,
    /// Optional: two floats a vertex, with (0, 0) at the top left.
    pub uvs: *const f32,
    /// Optional: four floats a vertex, which multiply the base colour.
    pub colors: *const f32,
    /// Three a triangle, counter-clockwise as seen from the front.
    pub indices: *const u32,
    pub triangle_count: u32,
}

// SAFETY: it is `repr(C)`, starts with its size, and holds only numbers and raw pointers.
unsafe impl Growing for LampgridMesh {}

impl Default for LampgridMesh {
    fn default() -> Self {
        Self {
            struct_size: struct_size::<Self>(),
            vertex_count: 0,
            material: LampgridMaterialId::default(),
            positions: null(),
            normals: null(),
            tangents: null(),
            uvs: null(),
            colors: null(),
            indices: null(),
            triangle_count: 0,
        }
    }
}

impl LampgridMesh {
    unsafe fn attribute<const N: usize, V>(&self, first: *const f32, name: &str) -> Result<Vec<V>>
    where
        V: From<[f32; N]>,
    {
        // SAFETY: the caller's promise.
        let values =
            unsafe { border::optional_slice(first.cast::<[f32; N]>(), self.vertex_count as usize, name) };
        Ok(values?.iter().copied().map(V::from).collect())
    }

    unsafe fn pose(&self) -> Result<Pose> {
        // SAFETY: the caller's promise.
        unsafe {
            let positions = border::slice(self.positions.cast(), self.vertex_count as usize, "positions")?;
            Ok(Pose {
                positions: positions.iter().copied().map(Vec3::from_array).collect(),
                normals: self.attribute::<3, Vec3>(self.normals, "normals")?,
                tangents: self.attribute::<4, Vec4>(self.tangents, "tangents")?,
            })
        }
    }
}

/// Fills a mesh of `size` bytes with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lampgrid_mesh_defaults(mesh: *mut LampgridMesh, size: usize) -> LampgridStatus {
    // SAFETY: the caller's promise.
    unsafe { border::write_defaults(mesh, size) }
}

/// Adds a mesh. It is drawn only through instances.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lampgrid_scene_add_mesh(
    scene: LampgridScene,
    mesh: *const LampgridMesh,
    id: *mut LampgridMeshId,
) -> LampgridStatus {
    guard(|| {
        // SAFETY: the caller's promise.
        let (out, given) = unsafe { (Out::new(id, "id")?, border::read(mesh, "mesh")?) };
        with_scene(scene, |held| {
            let material = held.materials.handle(given.material.id)?;
            // SAFETY: the caller's promise.
            let mesh = unsafe {
                let triangles =
                    border::slice(given.indices.cast(), given.triangle_count as usize, "indices")?;
                let mut mesh = Mesh::new(Vec::new(), triangles.to_vec(), material);
                mesh.pose = given.pose()?;
                mesh.uvs[0] = given.attribute::<2, Vec2>(given.uvs, "uvs")?;
                mesh.colors = given.attribute::<4, Vec4>(given.colors, "colors")?;
                mesh
            };
            out.set(LampgridMeshId { id: held.meshes.id(held.scene.add_mesh(mesh)?) });
            Ok(())
        })
    })
}

/// Moves a mesh's vertices, as a skin does. Only the positions, normals and tangents of `mesh` are read, and there
/// must be as many as before.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lampgrid_scene_pose_mesh(
    scene: LampgridScene,
    id: LampgridMeshId,
    mesh: *const LampgridMesh,
) -> LampgridStatus {
    guard(|| {
        // SAFETY: the caller's promise.
        let pose = unsafe { border::read(mesh, "mesh")?.pose() }?;
        with_scene(scene, |held| Ok(held.scene.pose_mesh(held.meshes.handle(id.id)?, pose)?))
    })
}

/// Removes a mesh that no instance uses.
#[unsafe(no_mangle)]
pub extern "C" fn lampgrid_scene_remove_mesh(scene: LampgridScene, id: LampgridMeshId) -> LampgridStatus {
    guard(|| with_scene(scene, |held| held.meshes.remove(id.id, |mesh| Ok(held.scene.remove_mesh(mesh)?))))
}
