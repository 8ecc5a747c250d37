//! From a pixel's ray to the position and material that it meets.

use glam::{Vec2, Vec3, Vec4};
use lampgrid_frame::Show;
use lampgrid_scene::{AlphaMode, TextureUse};
use lampgrid_trace::{GpuInstance, Hit, Ray, Triangle};
use rayon::prelude::*;

use crate::brdf::Brdf;
use crate::face::{Face, barycentric, interpolate};
use crate::lighting::Lighting;
use crate::point::{AsPoint, Point};
use crate::texture::{self, Footprint};
use crate::tracer;
use crate::viewport::Viewport;

/// A position is lifted off its surface by this fraction of the coordinates that it was computed from.
const LIFT: f32 = 2e-6;

/// One pixel of the G-buffer.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Surface {
    /// Along the camera's ray, from the near plane.
    pub distance: f32,
    /// Its position is already lifted. Its normal is the triangle's own, turned to the camera.
    pub point: Point,
    lifted_by: f32,
    pub brdf: Brdf,
    /// A blended surface's alpha, and otherwise 1.
    pub coverage: f32,
    /// Emission, and reflected ambient light.
    pub glow: Vec3,
    /// Lux that pass through no mask: bounce light, and a full cell's residual irradiance.
    pub unmasked_lux: Vec3,
    pub is_unlit: bool,
}

impl AsPoint for Surface {
    fn point(&self) -> Option<&Point> {
        Some(&self.point)
    }
}

impl Surface {
    /// The receiver on its other side.
    pub fn back(&self) -> Point {
        let Point { position, normal, .. } = self.point;
        Point { position: position - normal * (2.0 * self.lifted_by), normal: -normal, ..self.point }
    }
}

/// The solid surface of each pixel.
pub(crate) fn draw(lighting: &Lighting, viewport: &Viewport) -> Vec<Option<Surface>> {
    (0..viewport.pixel_count()).into_par_iter().map(|pixel| solid_at(lighting, viewport, pixel)).collect()
}

pub(crate) fn solid_at(lighting: &Lighting, viewport: &Viewport, pixel: usize) -> Option<Surface> {
    let hit = tracer::nearest_solid(lighting, viewport.ray(pixel))?;
    surface_at(lighting, viewport, pixel, &hit)
}

/// What a pixel's ray shows at `hit`.
pub(crate) fn surface_at(
    lighting: &Lighting,
    viewport: &Viewport,
    pixel: usize,
    hit: &Hit,
) -> Option<Surface> {
    let met = Intersection::new(lighting, hit)?;
    let material = met.face.material;
    let mut texels = [Vec4::ONE; 5];
    if lighting.settings.show == Show::Shaded && material.textures().iter().any(Option::is_some) {
        let footprint = met.footprint(viewport, pixel);
        let sample = |used| texture::sample(lighting.scene, used, &footprint, lighting.settings.anisotropy);
        texels = material.textures().map(|used| used.map_or(Vec4::ONE, sample));
    }
    let [base_color, metallic_roughness, normal_texel, occlusion, emission] = texels;

    let side = if hit.front { 1.0 } else { -1.0 };
    let outward = met.outward_normal();
    let mut shading_normal = met.vertex_normal(outward);
    if let Some(used) = &material.normal_texture {
        shading_normal = met.mapped_normal(shading_normal, used, normal_texel.truncate());
    }
    let normal = outward * side;
    let position = met.position();
    let lifted_by = met.lift(position);
    let color = (met.face.color(met.weights) * base_color).clamp(Vec4::ZERO, Vec4::ONE);
    let ambient = lighting.scene.ambient() * (1.0 + (occlusion.x - 1.0) * material.occlusion_strength);
    let bounce = lighting.settings.bounce.as_ref();
    let bounce_lux =
        bounce.map(|bounce| bounce.lux(hit.instance, met.triangle.source, hit.front, met.weights));
    let brdf = Brdf {
        shading_normal: shading_normal * side,
        color: color.truncate(),
        metallic: (material.metallic * metallic_roughness.z).clamp(0.0, 1.0),
        roughness: (material.roughness * metallic_roughness.y).clamp(0.0, 1.0),
        specular: material.specular.clamp(0.0, 1.0),
        transmission: material.transmission.clamp(0.0, 1.0),
    };
    Some(Surface {
        distance: hit.distance,
        point: Point { layers: met.instance.layers(), ..Point::new(position + normal * lifted_by, normal) },
        lifted_by,
        brdf,
        coverage: if material.alpha_mode == AlphaMode::Blend { color.w } else { 1.0 },
        glow: material.emission * emission.truncate() + brdf.diffuse_color() * ambient,
        unmasked_lux: bounce_lux.unwrap_or(Vec3::ZERO),
        is_unlit: material.unlit,
    })
}

fn unit_or(vector: Vec3, otherwise: Vec3) -> Vec3 {
    // Scaled first, since the square of a tiny triangle's normal underflows.
    (vector / vector.abs().max_element()).normalize_or(otherwise)
}

/// A hit, with all that it names looked up.
struct Intersection<'a> {
    instance: &'a GpuInstance,
    triangle: &'a Triangle,
    face: Face<'a>,
    /// From the first corner to the second and the third, in the object's space.
    edges: [Vec3; 2],
    /// The corners' weights where the ray met the plane, which may be a hair outside the triangle.
    plane_weights: Vec3,
    /// The same, moved inside.
    weights: Vec3,
}

impl<'a> Intersection<'a> {
    fn new(lighting: &Lighting<'a>, hit: &Hit) -> Option<Self> {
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

    /// How far rounding may have moved `position`.
    fn lift(&self, position: Vec3) -> f32 {
        let Triangle { a, b, c, .. } = *self.triangle;
        let extent = a.abs().max(b.abs()).max(c.abs()).max_element();
        LIFT * (position.abs().max_element() + self.instance.stretch * extent)
    }

    fn outward_normal(&self) -> Vec3 {
        let [ab, ac] = self.edges;
        unit_or(self.instance.normal_to_world(ab.cross(ac)), Vec3::Z)
    }

    fn vertex_normal(&self, outward: Vec3) -> Vec3 {
        let normals = self.face.values(&self.face.mesh.pose.normals, Vec3::ZERO).map(Vec3::normalize_or_zero);
        let normal = unit_or(self.instance.normal_to_world(interpolate(normals, self.weights)), outward);
        // Some files wind their triangles against their normals.
        normal * 1f32.copysign(normal.dot(outward))
    }

    fn mapped_normal(&self, normal: Vec3, used: &TextureUse, texel: Vec3) -> Vec3 {
        let in_object = self.tangent(used);
        let tangent = self.instance.vector_to_world(in_object.truncate());
        let tangent = unit_or(tangent - normal * normal.dot(tangent), Vec3::ZERO);
        let mirrored = self.instance.flags & GpuInstance::MIRRORED != 0;
        let bitangent = normal.cross(tangent) * if mirrored { -in_object.w } else { in_object.w };
        let bump = (2.0 * texel - 1.0) * Vec2::splat(self.face.material.normal_scale).extend(1.0);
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

    fn footprint(&self, viewport: &Viewport, pixel: usize) -> Footprint {
        let derivatives = Vec2::AXES.map(|step| {
            let beside = self.plane_weights_of(viewport.ray_beside(pixel, step));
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
