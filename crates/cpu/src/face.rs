//! A triangle's vertex attributes and material.

use std::ops::{Add, Mul};

use glam::{Vec2, Vec3, Vec3A, Vec4};
use lampgrid_scene::{AlphaMode, Material, Mesh, Scene};
use lampgrid_trace::Triangle;

use crate::texture::{self, AlphaTexture};

/// A triangle's mesh, material and vertex indices.
pub(crate) struct Face<'a> {
    pub mesh: &'a Mesh,
    pub material: &'a Material,
    scene: &'a Scene,
    corners: [usize; 3],
}

impl<'a> Face<'a> {
    pub fn new(scene: &'a Scene, triangle: &Triangle) -> Option<Self> {
        let mesh = scene.meshes().at(triangle.mesh)?;
        let material = scene.materials().at(triangle.material)?;
        let corners = mesh.triangles.get(triangle.source as usize)?.map(|corner| corner as usize);
        Some(Self { mesh, material, scene, corners })
    }

    /// The corners' values of an attribute, or `absent`.
    pub fn values<T: Copy>(&self, attribute: &[T], absent: T) -> [T; 3] {
        let value = |corner: usize| attribute.get(self.corners[corner]).copied().unwrap_or(absent);
        [value(0), value(1), value(2)]
    }

    /// Both UV sets.
    pub fn uvs(&self, weights: Vec3) -> [Vec2; 2] {
        let uv = |set: usize| interpolate(self.values(&self.mesh.uvs[set], Vec2::ZERO), weights);
        [uv(0), uv(1)]
    }

    /// The base colour, less its texture.
    pub fn color(&self, weights: Vec3) -> Vec4 {
        if self.mesh.colors.is_empty() {
            return self.material.base_color;
        }
        let colors = self.values(&self.mesh.colors, Vec4::ONE);
        let [a, b, c] = colors.map(|color| color.clamp(Vec4::ZERO, Vec4::ONE));
        self.material.base_color * (a + (b - a) * weights.y + (c - a) * weights.z)
    }

    /// Whether it lets the same light through at every point.
    pub fn passes_light_evenly(&self) -> bool {
        let is_opaque = self.material.alpha_mode == AlphaMode::Opaque && !self.material.is_translucent();
        is_opaque || self.material.base_color_texture.is_none() && self.mesh.colors.is_empty()
    }

    /// The base colour with its texture's finest level.
    pub fn finest_color(&self, weights: Vec3) -> Vec4 {
        let used = self.material.base_color_texture.as_ref();
        let texel = used.map(|used| texture::sample_finest(self.scene, used, self.uvs(weights)));
        self.color(weights) * texel.unwrap_or(Vec4::ONE)
    }
}

/// The holes of one masked triangle, made ready for many samples.
pub(crate) struct CutOut<'a> {
    texture: Option<AlphaTexture<'a>>,
    /// For each corner: its place in the texture, and its own alpha times the material's.
    corners: [Vec3A; 3],
    cutoff: f32,
}

impl<'a> CutOut<'a> {
    /// `None` if the face is not masked.
    pub fn of(face: &Face<'a>) -> Option<Self> {
        let AlphaMode::Mask { cutoff } = face.material.alpha_mode else { return None };
        let used = face.material.base_color_texture.as_ref();
        let [first, second] = [0, 1].map(|set| face.values(&face.mesh.uvs[set], Vec2::ZERO));
        let colors = face.values(&face.mesh.colors, Vec4::ONE);
        let corners = [0, 1, 2].map(|corner| {
            let uv = used.map_or(Vec2::ZERO, |used| texture::uv_point(used, [first[corner], second[corner]]));
            Vec3A::new(uv.x, uv.y, face.material.base_color.w * colors[corner].w.clamp(0.0, 1.0))
        });
        Some(Self { texture: used.and_then(|used| AlphaTexture::new(face.scene, used)), corners, cutoff })
    }

    /// Where the second and third corners have `weights`.
    #[inline]
    pub fn has_hole_at(&self, weights: Vec2) -> bool {
        let [a, b, c] = self.corners;
        let point = a + (b - a) * weights.x + (c - a) * weights.y;
        point.z * self.texture.as_ref().map_or(1.0, |texture| texture.at(point.truncate())) < self.cutoff
    }
}

/// The weights of all three corners, from those of the second and third.
pub(crate) fn barycentric(weights: Vec2) -> Vec3 {
    Vec3::new(1.0 - weights.element_sum(), weights.x, weights.y)
}

pub(crate) fn interpolate<T: Mul<f32, Output = T> + Add<Output = T>>([a, b, c]: [T; 3], weights: Vec3) -> T {
    a * weights.x + b * weights.y + c * weights.z
}
