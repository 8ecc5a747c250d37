//! What shadows need of Bevy's meshes.
//!
//! It is taken as a mesh passes to the render world, since one may be kept nowhere else.

use std::sync::Arc;

use bevy::mesh::{MeshVertexAttribute, PrimitiveTopology, VertexAttributeValues};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::render::mesh::RenderMesh;
use bevy::render::render_asset::ExtractedAssets;
use lampgrid_scene::{Deformer, Handle, Influence, Material, Morph, Pose, SceneError, Skin};

use super::Mirror;
use crate::to_lampgrid::vec3;

const JOINTS_A_VERTEX: usize = 4;

pub(super) type Shapes = HashMap<AssetId<Mesh>, Shape>;

pub(super) struct Shape {
    positions: Vec<glam::Vec3>,
    triangles: Vec<[u32; 3]>,
    uvs: [Vec<glam::Vec2>; 2],
    colors: Vec<glam::Vec4>,
    /// If it has joints or morph targets.
    pub deformer: Option<Arc<Deformer>>,
    /// The scene's rigid meshes that were made from it.
    pub copies: HashMap<Handle<Material>, Handle<lampgrid_scene::Mesh>>,
}

#[derive(Debug, thiserror::Error)]
enum ShapeError {
    #[error("it has no `Mesh::ATTRIBUTE_POSITION` of three floats")]
    NoPositions,
    #[error(transparent)]
    Scene(#[from] SceneError),
}

impl Shape {
    /// Points and lines have none.
    fn of(mesh: &Mesh) -> Result<Option<Self>, ShapeError> {
        let positions = attribute(mesh, Mesh::ATTRIBUTE_POSITION).and_then(VertexAttributeValues::as_float3);
        let positions: Vec<_> = positions.ok_or(ShapeError::NoPositions)?.iter().copied().map(vec3).collect();
        let triangles = triangles(mesh, positions.len());
        if triangles.is_empty() {
            return Ok(None);
        }
        let uvs = [Mesh::ATTRIBUTE_UV_0, Mesh::ATTRIBUTE_UV_1].map(|set| match attribute(mesh, set) {
            Some(VertexAttributeValues::Float32x2(uvs)) => uvs.iter().map(|&uv| uv.into()).collect(),
            _ => Vec::new(),
        });
        let colors = match attribute(mesh, Mesh::ATTRIBUTE_COLOR) {
            Some(VertexAttributeValues::Float32x4(colors)) => {
                colors.iter().map(|&color| color.into()).collect()
            }
            _ => Vec::new(),
        };
        let deformer = deformer(mesh, &positions)?.map(Arc::new);
        Ok(Some(Self { positions, triangles, uvs, colors, deformer, copies: HashMap::new() }))
    }

    pub fn bare_mesh(&self, material: Handle<Material>) -> lampgrid_scene::Mesh {
        lampgrid_scene::Mesh::new(self.positions.clone(), self.triangles.clone(), material)
    }

    pub fn painted_mesh(&self, material: Handle<Material>) -> lampgrid_scene::Mesh {
        let mut mesh = self.bare_mesh(material);
        mesh.uvs.clone_from(&self.uvs);
        mesh.colors.clone_from(&self.colors);
        mesh
    }
}

fn attribute(mesh: &Mesh, which: MeshVertexAttribute) -> Option<&VertexAttributeValues> {
    mesh.try_attribute(which).ok()
}

fn triangles(mesh: &Mesh, vertices: usize) -> Vec<[u32; 3]> {
    let corners: Vec<u32> = match mesh.try_indices() {
        Ok(indices) => indices.iter().map(|index| index as u32).collect(),
        Err(_) => (0..vertices as u32).collect(),
    };
    match mesh.primitive_topology() {
        PrimitiveTopology::TriangleList => corners.as_chunks().0.to_vec(),
        // The index that restarts a strip names no vertex.
        PrimitiveTopology::TriangleStrip => corners
            .split(|&index| index as usize >= vertices)
            .flat_map(|strip| strip.windows(3).enumerate())
            .map(|(place, three)| [three[place % 2], three[1 - place % 2], three[2]])
            .collect(),
        _ => Vec::new(),
    }
}

fn deformer(mesh: &Mesh, positions: &[glam::Vec3]) -> Result<Option<Deformer>, SceneError> {
    let targets = mesh.try_morph_targets().into_iter().flat_map(|all| all.chunks(positions.len().max(1)));
    let morphs: Vec<Morph> = targets
        .enumerate()
        .map(|(target, offsets)| {
            let positions = offsets.iter().map(|offset| vec3(offset.position)).collect();
            Morph { target, positions, ..default() }
        })
        .collect();
    let skin = skin(mesh, positions.len());
    if morphs.is_empty() && skin.is_none() {
        return Ok(None);
    }
    Deformer::new(Pose { positions: positions.to_vec(), ..default() }, morphs, skin.as_slice()).map(Some)
}

fn skin(mesh: &Mesh, vertices: usize) -> Option<Skin> {
    let (VertexAttributeValues::Uint16x4(joints), VertexAttributeValues::Float32x4(weights)) =
        (attribute(mesh, Mesh::ATTRIBUTE_JOINT_INDEX)?, attribute(mesh, Mesh::ATTRIBUTE_JOINT_WEIGHT)?)
    else {
        return None;
    };
    let pairs = joints.as_flattened().iter().zip(weights.as_flattened());
    let influences =
        pairs.map(|(&joint, &weight)| Influence { joint: joint.into(), weight: weight.max(0.0) }).collect();
    Some(Skin { vertices: 0..vertices, per_vertex: JOINTS_A_VERTEX, influences })
}

pub(super) fn follow(mut mirror: ResMut<Mirror>, meshes: Res<ExtractedAssets<RenderMesh>>) {
    let Mirror { shapes, casters, .. } = &mut *mirror;
    for &id in meshes.removed.iter().chain(&meshes.added) {
        shapes.remove(&id);
        casters.note_asset(id.untyped());
    }
    for (id, mesh) in &meshes.extracted {
        match Shape::of(mesh) {
            Ok(shape) => shapes.extend(shape.map(|shape| (*id, shape))),
            Err(error) => warn_once!("the mesh {id} casts no shadow, nor does any like it: {error}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use bevy::mesh::Indices;

    use super::*;

    #[test]
    fn a_strip_keeps_its_winding_and_restarts() {
        let indices = Indices::U16(vec![0, 1, 2, 3, u16::MAX, 4, 5, 6]);
        let mesh = Mesh::new(PrimitiveTopology::TriangleStrip, default()).with_inserted_indices(indices);
        assert_eq!(triangles(&mesh, 7), [[0, 1, 2], [2, 1, 3], [4, 5, 6]]);
    }
}
