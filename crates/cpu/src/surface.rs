//! From a pixel's ray to the position and material that it meets.

use glam::{Vec2, Vec3, Vec4};
use lampgrid_scene::{Layers, TextureUse};
use lampgrid_trace::{GpuInstance, Hit, Triangle};
use rayon::prelude::*;

use crate::stage::Stage;
use crate::texture::{Uvs, sample_texture, uv_vector};
use crate::trace::{Face, weigh};

/// A position is lifted off its surface by this share of the coordinates that it was computed from.
const LIFT: f32 = 2e-6;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Surface {
    /// Along the camera's ray, from the near plane.
    pub distance: f32,
    /// Lifted, so that rays start from it as it is.
    pub position: Vec3,
    /// The triangle's own, turned to the camera.
    pub normal: Vec3,
    pub shading_normal: Vec3,
    pub color: Vec3,
    pub alpha: f32,
    pub metallic: f32,
    pub roughness: f32,
    pub specular: f32,
    /// Emission, and reflected ambient light.
    pub glow: Vec3,
    /// Lux that pass through no mask: bounce light, and a full cell's smooth term.
    pub smooth_lux: Vec3,
    /// See `rest.rs`.
    pub floor: f32,
    pub layers: Layers,
    pub is_unlit: bool,
}

fn unit_or(vector: Vec3, otherwise: Vec3) -> Vec3 {
    // Scaled first, since the square of a tiny triangle's normal underflows.
    (vector / vector.abs().max_element()).normalize_or(otherwise)
}

impl Stage<'_> {
    pub fn surfaces(&self) -> Vec<Option<Surface>> {
        (0..self.view.region().pixels()).into_par_iter().map(|index| self.solid_at(index)).collect()
    }

    pub fn solid_at(&self, index: usize) -> Option<Surface> {
        let pixel = self.pixel(index);
        self.surface_at(pixel, &self.nearest_solid((self.camera_ray)(pixel))?)
    }

    /// The corners' weights where a pixel's ray meets the triangle's plane.
    fn weights_at(&self, pixel: Vec2, gpu_instance: &GpuInstance, triangle: &Triangle) -> Vec3 {
        let ray = (self.camera_ray)(pixel);
        let direction = gpu_instance.vector_to_object(ray.direction);
        let (ab, ac) = (triangle.b - triangle.a, triangle.c - triangle.a);
        let swept = (gpu_instance.vector_to_object(ray.origin - gpu_instance.translation()) - triangle.a)
            .cross(direction);
        let facing = -ab.cross(ac).dot(direction);
        let weights =
            if facing.abs() < 1e-36 { Vec2::ZERO } else { Vec2::new(ac.dot(swept), -ab.dot(swept)) / facing };
        Vec3::new(1.0 - weights.element_sum(), weights.x, weights.y)
    }

    pub fn surface_at(&self, pixel: Vec2, hit: &Hit) -> Option<Surface> {
        let gpu_instance = &self.bvh.instances()[hit.instance as usize];
        let triangle = &self.bvh.triangles()[hit.triangle as usize];
        let face = self.face(hit.triangle)?;
        let material = face.material;
        let met = Vec3::new(1.0 - hit.weights.element_sum(), hit.weights.x, hit.weights.y);
        let weights = met.max(Vec3::ZERO) / met.max(Vec3::ZERO).element_sum();
        let (ab, ac) = (triangle.b - triangle.a, triangle.c - triangle.a);
        let side = if hit.front { 1.0 } else { -1.0 };
        let outward = unit_or(gpu_instance.normal_to_world(ab.cross(ac)), Vec3::Z);
        let position = gpu_instance.vector_to_world(triangle.a + ab * weights.y + ac * weights.z)
            + gpu_instance.translation();
        let extent = triangle.a.abs().max(triangle.b.abs()).max(triangle.c.abs()).max_element();
        let lift = LIFT * (position.abs().max_element() + gpu_instance.stretch * extent);

        let normals = face.values(&face.mesh.pose.normals, Vec3::ZERO).map(Vec3::normalize_or_zero);
        let mut normal = unit_or(gpu_instance.normal_to_world(weigh(normals, weights)), outward);
        // Some files wind their triangles against their normals.
        normal *= 1f32.copysign(normal.dot(outward));

        let mut texels = [Vec4::ONE; 5];
        if material.textures().iter().any(Option::is_some) {
            let along =
                Vec2::AXES.map(|step| face.uvs(self.weights_at(pixel + step, gpu_instance, triangle) - met));
            let uvs = Uvs { at: face.uvs(weights), along };
            texels = material
                .textures()
                .map(|used| used.map_or(Vec4::ONE, |used| sample_texture(self.scene, used, &uvs)));
        }
        let [base, finish, bump, occlusion, emission] = texels;
        if let Some(used) = &material.normal_texture {
            let (tangent, reversed) = tangent(&face, used, weights, [ab, ac]);
            let tangent = gpu_instance.vector_to_world(tangent);
            let tangent = unit_or(tangent - normal * normal.dot(tangent), Vec3::ZERO);
            let hand = if reversed == (gpu_instance.flags & GpuInstance::MIRRORED != 0) { 1.0 } else { -1.0 };
            let bump = (2.0 * bump.truncate() - 1.0) * Vec2::splat(material.normal_scale).extend(1.0);
            normal =
                unit_or(tangent * bump.x + normal.cross(tangent) * (hand * bump.y) + normal * bump.z, normal);
        }
        let color = (face.color(weights) * base).clamp(Vec4::ZERO, Vec4::ONE);
        let open = 1.0 + (occlusion.x - 1.0) * material.occlusion_strength;
        let bounce = self.settings.bounce.as_ref();
        Some(Surface {
            distance: hit.distance,
            position: position + outward * (side * lift),
            normal: outward * side,
            shading_normal: normal * side,
            color: color.truncate(),
            alpha: color.w,
            metallic: (material.metallic * finish.z).clamp(0.0, 1.0),
            roughness: (material.roughness * finish.y).clamp(0.0, 1.0),
            specular: material.specular.clamp(0.0, 1.0),
            glow: material.emission * emission.truncate() + color.truncate() * self.scene.ambient() * open,
            smooth_lux: bounce
                .map_or(Vec3::ZERO, |it| it.lux(hit.instance, triangle.source, hit.front, weights)),
            floor: 0.0,
            layers: Layers(gpu_instance.flags as u8),
            is_unlit: material.unlit,
        })
    }
}

/// The tangent in the object's space, and whether the bitangent is reversed.
fn tangent(face: &Face, used: &TextureUse, weights: Vec3, [ab, ac]: [Vec3; 2]) -> (Vec3, bool) {
    let given = face.values(&face.mesh.pose.tangents, Vec4::ZERO);
    if given[0].truncate() != Vec3::ZERO {
        return (
            weigh(given.map(|tangent| tangent.truncate().normalize_or_zero()), weights),
            given[0].w < 0.0,
        );
    }
    // Along u; glTF's v runs down the picture, and its bitangent up.
    let [to_b, to_c] = [Vec3::Y, Vec3::Z].map(|corner| uv_vector(used, face.uvs(corner - Vec3::X)));
    let reversed = to_b.perp_dot(to_c) > 0.0;
    ((ab * to_c.y - ac * to_b.y) * if reversed { 1.0 } else { -1.0 }, reversed)
}
