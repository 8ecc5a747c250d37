use glam::{Vec2, Vec3, Vec4};

use crate::error::{count, finite};
use crate::{Deformation, Handle, Material, SceneError};

/// A run of a mesh's triangles that share a material.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Part {
    /// How many triangles, following those of the parts before.
    pub triangles: u32,
    /// Their material.
    pub material: Handle<Material>,
}

/// The attributes that a skin or a morph target moves. Each list but `positions` may be empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pose {
    /// One for each vertex.
    pub positions: Vec<Vec3>,
    /// Shading normals. Where there is none, or it is zero, the triangle's own is used.
    pub normals: Vec<Vec3>,
    /// Tangents, with the bitangent's sign in w. Where there is none, or it is zero, it follows the UVs.
    pub tangents: Vec<Vec4>,
}

/// Triangles in an object's own space. Each list of attributes is empty, or has one item a vertex.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Mesh {
    /// Positions, normals and tangents.
    pub pose: Pose,
    /// Two sets of texture coordinates, with (0, 0) at the top left.
    pub uvs: [Vec<Vec2>; 2],
    /// Linear RGBA, which multiplies the base colour.
    pub colors: Vec<Vec4>,
    /// Vertex indices, counter-clockwise as seen from the front.
    pub triangles: Vec<[u32; 3]>,
    /// The materials; together they cover every triangle.
    pub parts: Vec<Part>,
}

impl Mesh {
    /// A flat-shaded mesh of one material.
    pub fn new(positions: Vec<Vec3>, triangles: Vec<[u32; 3]>, material: Handle<Material>) -> Self {
        let parts = vec![Part { triangles: triangles.len() as u32, material }];
        Self { pose: Pose { positions, ..Pose::default() }, triangles, parts, ..Self::default() }
    }

    /// A box between two corners, facing outwards.
    pub fn cuboid(min: Vec3, max: Vec3, material: Handle<Material>) -> Self {
        let (min, max) = (min.min(max), min.max(max));
        let corner = |i: usize| Vec3::from_array([0, 1, 2].map(|axis| [min, max][i >> axis & 1][axis]));
        let mut triangles = Vec::new();
        for [along, u, v] in [[1, 2, 4], [2, 4, 1], [4, 1, 2]] {
            triangles.extend([[0, v, u + v], [0, u + v, u]]);
            triangles.extend([[0, u, u + v], [0, u + v, v]].map(|corners| corners.map(|i| i + along)));
        }
        Self::new((0..8).map(corner).collect(), triangles, material)
    }

    /// Each triangle's vertex indices, with its material.
    pub fn faces(&self) -> impl Iterator<Item = ([u32; 3], Handle<Material>)> {
        let materials =
            self.parts.iter().flat_map(|part| std::iter::repeat_n(part.material, part.triangles as usize));
        self.triangles.iter().copied().zip(materials)
    }

    pub(crate) fn deformed(&self, deformation: &Deformation) -> Self {
        let Deformation { deformer, joints, weights } = deformation;
        Self {
            pose: deformer.pose_checked(joints, weights),
            uvs: self.uvs.clone(),
            colors: self.colors.clone(),
            triangles: self.triangles.clone(),
            parts: self.parts.clone(),
        }
    }

    pub(crate) fn validate(&self) -> Result<(), SceneError> {
        let vertices = self.pose.positions.len();
        self.pose.validate(vertices)?;
        for uvs in &self.uvs {
            attribute("texture coordinates", uvs, vertices, Vec2::is_finite)?;
        }
        attribute("colours", &self.colors, vertices, Vec4::is_finite)?;
        let covered = self.parts.iter().map(|part| part.triangles as usize).sum();
        count("triangles in its parts", covered, self.triangles.len())?;
        match self.triangles.as_flattened().iter().find(|&&index| index as usize >= vertices) {
            Some(&index) => Err(SceneError::VertexIndex { index, vertices }),
            None => Ok(()),
        }
    }
}

impl Pose {
    pub(crate) fn validate(&self, vertices: usize) -> Result<(), SceneError> {
        count("positions", self.positions.len(), vertices)?;
        attribute("positions", &self.positions, vertices, Vec3::is_finite)?;
        attribute("normals", &self.normals, vertices, Vec3::is_finite)?;
        attribute("tangents", &self.tangents, vertices, Vec4::is_finite)
    }
}

fn attribute<T: Copy>(
    what: &'static str,
    values: &[T],
    vertices: usize,
    is_finite: impl Fn(T) -> bool,
) -> Result<(), SceneError> {
    if !values.is_empty() {
        count(what, values.len(), vertices)?;
    }
    finite(values.iter().copied().all(is_finite), what)
}
