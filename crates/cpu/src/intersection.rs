//! The geometry of a triangle where a pixel's ray meets it.

use glam::{Vec2, Vec3, Vec4};
use lampgrid_scene::TextureUse;
use lampgrid_trace::{GpuInstance, Hit, Ray, Triangle};

use crate::face::{Face, barycentric, interpolate};
use crate::lighting::Lighting;
use crate::smoothing::Facet;
use crate::texture::{self, Footprint};
use crate::viewport::Sights;

/// A position is lifted off its surface by this fraction of the coordinates that it was computed from.
const LIFT: f32 = 2e-6;
/// A triangle is vast if its coordinates are this many times those of the eye and the point that it sees.
const VAST: f32 = 64.0;

fn unit_or(vector: Vec3, otherwise: Vec3) -> Vec3 {
    // Scaled first, since the square of a tiny triangle's normal underflows.
    (vector / vector.abs().max_element()).normalize_or(otherwise)
}

/// A hit, with all that it names looked up.
pub(crate) struct Intersection<'a> {
    pub instance: &'a GpuInstance,
    pub triangle: &'a Triangle,
    pub face: Face<'a>,
    /// From the first corner to the second and the third, in the object's space.
    edges: [Vec3; 2],
    /// The corners' weights where the ray met the plane, which may be a hair outside the triangle.
    plane_weights: Vec3,
    /// The same, moved inside.
    pub weights: Vec3,
}

impl<'a> Intersection<'a> {
    pub fn new(lighting: &Lighting<'a>, hit: &Hit) -> Option<Self> {
        let triangle = &lighting.bvh.triangles()[hit.triangle as usize];
        let plane_weights = barycentric(hit.weights);
        let inside = plane_weights.max(Vec3::ZERO);
        Some(Self {
            instance: &lighting.bvh.instances()[hit.instance as usize],
            triangle,
            face: Face::new(lighting.scene, triangle)?,
            edges: [triangle.b - triangle.a, triangle.c - triangle.a],
            plane_weights,
            weights: inside / inside.element_sum(),
        })
    }

    fn position(&self) -> Vec3 {
        let [ab, ac] = self.edges;
        let in_object = self.triangle.a + ab * self.weights.y + ac * self.weights.z;
        self.instance.vector_to_world(in_object) + self.instance.translation()
    }

    /// Where `ray` meets the triangle, and how far along `normal` rounding may have moved that.
    pub fn position_and_lift(&self, ray: Ray, distance: f32, normal: Vec3) -> (Vec3, f32) {
        let Triangle { a, b, c, .. } = *self.triangle;
        let extents = a.abs().max(b.abs()).max(c.abs());
        let extent = self.instance.stretch * extents.max_element();
        let on_ray = ray.origin + ray.direction * distance;
        let nearby = on_ray.abs().max_element() + on_ray.distance(ray.origin);
        if extent <= VAST * nearby {
            let position = self.position();
            return (position, LIFT * (position.abs().max_element() + extent));
        }
        // Of a vast triangle's coordinates, only those along its normal blur its plane.
        let axes = Vec3::AXES.map(|axis| self.instance.vector_to_world(axis).dot(normal));
        let across =
            Vec3::from_array(axes).abs().dot(extents) + normal.abs().dot(self.instance.translation().abs());
        (on_ray, LIFT * (nearby + across))
    }

    pub fn outward_normal(&self) -> Vec3 {
        let [ab, ac] = self.edges;
        unit_or(self.instance.normal_to_world(ab.cross(ac)), Vec3::Z)
    }

    /// In the object's space, or zero.
    fn corner_normals(&self) -> [Vec3; 3] {
        self.face.values(&self.face.mesh.pose.normals, Vec3::ZERO).map(Vec3::normalize_or_zero)
    }

    pub fn vertex_normal(&self, outward: Vec3) -> Vec3 {
        unit_or(self.instance.normal_to_world(interpolate(self.corner_normals(), self.weights)), outward)
    }

    pub fn facet(&self, outward: Vec3) -> Facet {
        let [ab, ac] = self.edges.map(|edge| self.instance.vector_to_world(edge));
        let to_world = |normal| unit_or(self.instance.normal_to_world(normal), outward);
        Facet {
            edges: [ab, ac - ab, -ac],
            normal: outward,
            corner_normals: self.corner_normals().map(to_world),
        }
    }

    pub fn mapped_normal(&self, normal: Vec3, used: &TextureUse, bump: Vec3) -> Vec3 {
        let in_object = self.tangent(used);
        let tangent = self.instance.vector_to_world(in_object.truncate());
        let tangent = unit_or(tangent - normal * normal.dot(tangent), Vec3::ZERO);
        let mirrored = self.instance.flags & GpuInstance::MIRRORED != 0;
        let bitangent = normal.cross(tangent) * if mirrored { -in_object.w } else { in_object.w };
        unit_or(tangent * bump.x + bitangent * bump.y + normal * bump.z, normal)
    }

    /// In the object's space, with the bitangent's sign in w.
    fn tangent(&self, used: &TextureUse) -> Vec4 {
        let tangents = self.face.values(&self.face.mesh.pose.tangents, Vec4::ZERO);
        if tangents[0].truncate() != Vec3::ZERO {
            let directions = tangents.map(|tangent| tangent.truncate().normalize_or_zero());
            let sign = if tangents[0].w < 0.0 { -1.0 } else { 1.0 };
            return interpolate(directions, self.weights).extend(sign);
        }
        // Along u; glTF's v runs down the picture, and its bitangent up.
        let uv_edge = |corner: Vec3| texture::uv_vector(used, self.face.uvs(corner - Vec3::X));
        let [to_b, to_c] = [Vec3::Y, Vec3::Z].map(uv_edge);
        let [ab, ac] = self.edges;
        let sign = if to_b.perp_dot(to_c) > 0.0 { -1.0 } else { 1.0 };
        ((ac * to_b.y - ab * to_c.y) * sign).extend(sign)
    }

    pub fn footprint(&self, sights: &impl Sights, pixel: usize) -> Footprint {
        let derivatives = Vec2::AXES.map(|step| {
            let beside = self.plane_weights_of(sights.ray_beside(pixel, step));
            self.face.uvs(beside - self.plane_weights)
        });
        Footprint { uvs: self.face.uvs(self.weights), derivatives }
    }

    /// The corners' weights where another ray meets the triangle's plane.
    fn plane_weights_of(&self, ray: Ray) -> Vec3 {
        let [ab, ac] = self.edges;
        let origin = self.instance.vector_to_object(ray.origin - self.instance.translation());
        let direction = self.instance.vector_to_object(ray.direction);
        let swept = (origin - self.triangle.a).cross(direction);
        let determinant = -ab.cross(ac).dot(direction);
        if determinant.abs() < 1e-36 {
            return Vec3::X;
        }
        barycentric(Vec2::new(ac.dot(swept), -ab.dot(swept)) / determinant)
    }
}
