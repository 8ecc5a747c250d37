//! Rays that know materials.

use glam::{Vec2, Vec3, Vec4};
use lampgrid_frame::PackedLight;
use lampgrid_scene::{AlphaMode, Layers, Material, Mesh};
use lampgrid_trace::{Hit, Ray};

use crate::light::Incident;
use crate::stage::Stage;
use crate::texture::sample_alpha;

/// A triangle's mesh, material and vertex indices.
pub(crate) struct Face<'a> {
    pub mesh: &'a Mesh,
    pub material: &'a Material,
    pub corners: [usize; 3],
}

impl Face<'_> {
    /// The corners' values of an attribute, or `absent`.
    pub fn values<T: Copy>(&self, attribute: &[T], absent: T) -> [T; 3] {
        self.corners.map(|corner| attribute.get(corner).copied().unwrap_or(absent))
    }

    /// Both UV sets, weighed.
    pub fn uvs(&self, weights: Vec3) -> [Vec2; 2] {
        self.mesh.uvs.each_ref().map(|set| weigh(self.values(set, Vec2::ZERO), weights))
    }

    pub fn color(&self, weights: Vec3) -> Vec4 {
        let [a, b, c] =
            self.values(&self.mesh.colors, Vec4::ONE).map(|color| color.clamp(Vec4::ZERO, Vec4::ONE));
        self.material.base_color * (a + (b - a) * weights.y + (c - a) * weights.z)
    }
}

pub(crate) fn weigh<T: std::ops::Mul<f32, Output = T> + std::ops::Add<Output = T>>(
    [a, b, c]: [T; 3],
    w: Vec3,
) -> T {
    a * w.x + b * w.y + c * w.z
}

impl Stage<'_> {
    pub fn face(&self, triangle: u32) -> Option<Face<'_>> {
        let triangle = &self.bvh.triangles()[triangle as usize];
        let mesh = self.scene.meshes().at(triangle.mesh)?;
        let corners = mesh.triangles.get(triangle.source as usize)?.map(|corner| corner as usize);
        Some(Face { mesh, material: self.scene.materials().at(triangle.material)?, corners })
    }

    /// Whether there is matter at a hit, of the blended kind or of the solid one.
    fn exists(&self, hit: &Hit, blended: bool, front_only: bool) -> bool {
        if !(self.plan.masked || self.plan.blended || front_only && !hit.front) {
            return true;
        }
        let Some(face) = self.face(hit.triangle) else { return false };
        let hidden_back = front_only && !hit.front && !face.material.double_sided;
        if hidden_back || (face.material.alpha_mode == AlphaMode::Blend) != blended {
            return false;
        }
        let AlphaMode::Mask { cutoff } = face.material.alpha_mode else { return true };
        let weights = Vec3::new(1.0 - hit.weights.element_sum(), hit.weights.x, hit.weights.y);
        let texel = face
            .material
            .base_color_texture
            .as_ref()
            .map(|used| sample_alpha(self.scene, used, face.uvs(weights)));
        face.color(weights).w * texel.unwrap_or(1.0) >= cutoff
    }

    fn casts(&self, hit: &Hit) -> bool {
        let switched_on = || self.face(hit.triangle).is_some_and(|face| face.material.casts_shadow);
        (!self.plan.shadowless || switched_on()) && self.exists(hit, false, false)
    }

    pub fn nearest_solid(&self, ray: Ray) -> Option<Hit> {
        self.bvh.closest(ray, |hit| self.exists(hit, false, true))
    }

    pub fn nearest_blended(&self, ray: Ray, after: f32) -> Option<Hit> {
        self.bvh.closest(ray, |hit| hit.distance > after && self.exists(hit, true, true))
    }

    pub fn nearest_caster(&self, ray: Ray, light: &PackedLight) -> Option<Hit> {
        let in_layer =
            |hit: &Hit| self.bvh.instances()[hit.instance as usize].flags & light.flags >> 8 & 255 != 0;
        self.bvh.closest(ray, |hit| in_layer(hit) && self.casts(hit))
    }

    pub fn is_clear(&self, ray: Ray, layers: Layers) -> bool {
        !self.bvh.any(ray, layers, |hit| self.casts(hit))
    }

    /// The share of a light that `position` sees. A light with a radius is a disc that faces the
    /// point, sampled on one sunflower spiral for every pixel, so that there is no noise.
    pub fn traced_share(&self, position: Vec3, arriving: &Incident) -> f32 {
        if !self.shadowed() || !arriving.casts_shadow() {
            return 1.0;
        }
        let (straight, radius) = (arriving.shadow_ray(position), arriving.light.radius);
        if radius == 0.0 {
            return f32::from(self.is_clear(straight, arriving.caster_layers()));
        }
        let slope =
            if arriving.is_directional() { radius.min(1.5).tan() } else { radius / arriving.distance };
        let (w, rays) = (arriving.towards, self.settings.soft_rays);
        let u = (w.cross(Vec3::new(0.31, 0.17, 0.93)) + Vec3::X * 1e-9).normalize();
        let seen = (0..rays).filter(|&i| {
            let (sin, cos) = (std::f32::consts::TAU * (i as f32 * 0.381_966).fract()).sin_cos();
            let aside = (u * cos + w.cross(u) * sin) * (slope * ((i as f32 + 0.5) / rays as f32).sqrt());
            self.is_clear(Ray { direction: w + aside, ..straight }, arriving.caster_layers())
        });
        seen.count() as f32 / rays as f32
    }
}
