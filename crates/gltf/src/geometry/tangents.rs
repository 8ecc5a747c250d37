//! MikkTSpace tangents, which glTF prescribes for a normal map that comes without any.

use bevy_mikktspace::{Geometry, TangentSpace};
use glam::{Vec2, Vec4};
use lampgrid_scene::Pose;
use rustc_hash::FxHashMap;

/// About what the generator needs while it runs.
pub const BYTES_A_TRIANGLE: u64 = 512;

struct Corners<'a> {
    pose: &'a Pose,
    uvs: &'a [Vec2],
    triangles: &'a [[u32; 3]],
    tangents: Vec<Vec4>,
}

impl Geometry for Corners<'_> {
    fn num_faces(&self) -> usize {
        self.triangles.len()
    }

    fn num_vertices_of_face(&self, _: usize) -> usize {
        3
    }

    fn position(&self, face: usize, corner: usize) -> [f32; 3] {
        self.pose.positions[self.triangles[face][corner] as usize].into()
    }

    fn normal(&self, face: usize, corner: usize) -> [f32; 3] {
        self.pose.normals[self.triangles[face][corner] as usize].into()
    }

    /// A normal map's green points up the image, and glTF's v points down.
    fn tex_coord(&self, face: usize, corner: usize) -> [f32; 2] {
        let uv = self.uvs[self.triangles[face][corner] as usize];
        [uv.x, -uv.y]
    }

    fn set_tangent(&mut self, space: Option<TangentSpace>, face: usize, corner: usize) {
        let tangent = space.map(|space| Vec4::from(space.tangent_encoded()));
        let usable = |tangent: &Vec4| tangent.truncate().is_normalized();
        self.tangents[3 * face + corner] = tangent.filter(usable).unwrap_or(Vec4::ZERO);
    }
}

/// A tangent for each vertex. A vertex whose corners disagree, as on a mirrored seam, is split:
/// `triangles` then uses new vertices at the end, and the second list says whose copies they are.
pub fn generate(pose: &Pose, uvs: &[Vec2], triangles: &mut [[u32; 3]]) -> (Vec<Vec4>, Vec<u32>) {
    let mut corners = Corners { pose, uvs, triangles, tangents: vec![Vec4::ZERO; 3 * triangles.len()] };
    if bevy_mikktspace::generate_tangents(&mut corners).is_err() {
        return (Vec::new(), Vec::new());
    }
    let by_corner = corners.tangents;
    let mut tangents = vec![None; pose.positions.len()];
    let mut copied = Vec::new();
    let mut copies = FxHashMap::default();
    for (vertex, tangent) in triangles.as_flattened_mut().iter_mut().zip(by_corner) {
        if *tangents[*vertex as usize].get_or_insert(tangent) != tangent {
            *vertex = *copies.entry((*vertex, tangent.to_array().map(f32::to_bits))).or_insert_with(|| {
                copied.push(*vertex);
                tangents.push(Some(tangent));
                tangents.len() as u32 - 1
            });
        }
    }
    (tangents.into_iter().map(Option::unwrap_or_default).collect(), copied)
}
