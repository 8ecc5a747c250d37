//! glTF's metallic-roughness model: GGX with height-correlated masking over a Lambertian base,
//! or over the thin, unbending glass of `KHR_materials_transmission`.

use std::f32::consts::PI;

use glam::{FloatExt, Vec3};

/// A dielectric's reflectance, seen head on.
const DIELECTRIC_REFLECTANCE: f32 = 0.04;
/// A mirror's highlight would be infinitely small and bright.
const LEAST_ALPHA: f32 = 2e-3;

/// The material of one pixel of the G-buffer.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Brdf {
    pub shading_normal: Vec3,
    pub color: Vec3,
    pub metallic: f32,
    pub roughness: f32,
    pub specular: f32,
    pub transmission: f32,
}

/// How far reflectance has risen from its value head on towards 1.
fn schlick(cosine: f32) -> f32 {
    (1.0 - cosine.clamp(0.0, 1.0)).powi(5)
}

impl Brdf {
    /// Luminance towards `to_eye` for each lux that faces the light. `normal` is the triangle's own.
    pub fn reflected(&self, normal: Vec3, to_eye: Vec3, to_light: Vec3) -> Vec3 {
        let cos_light = self.shading_normal.dot(to_light);
        if cos_light <= 0.0 {
            return Vec3::ZERO;
        }
        let half = (to_eye + to_light).normalize_or(self.shading_normal);
        let highlight = self.microfacet(half, to_eye, cos_light);
        let schlick = schlick(to_eye.dot(half));
        let base = self.color * (1.0 - self.transmission);
        let dielectric = base.lerp(Vec3::splat(highlight), self.fresnel(schlick));
        let metal = self.color.lerp(Vec3::ONE, schlick) * highlight;
        dielectric.lerp(metal, self.metallic) * (cos_light * self.terminator(normal, to_light) / PI)
    }

    /// The same for a light behind the surface: the highlight of its mirror image, in the glass's tint.
    pub fn transmitted(&self, to_eye: Vec3, to_light: Vec3) -> Vec3 {
        let cos_light = -self.shading_normal.dot(to_light);
        if cos_light <= 0.0 {
            return Vec3::ZERO;
        }
        let half = (to_eye + to_light.reflect(self.shading_normal)).normalize_or(self.shading_normal);
        let entering = 1.0 - self.fresnel(schlick(to_eye.dot(half)));
        self.tint() * (entering * self.microfacet(half, to_eye, cos_light) * cos_light / PI)
    }

    /// How much of what lies straight behind the surface the eye sees. The rougher glass is, the more
    /// of that it scatters.
    pub fn see_through(&self, to_eye: Vec3) -> Vec3 {
        let entering = 1.0 - self.fresnel(schlick(to_eye.dot(self.shading_normal).abs()));
        self.tint() * (entering * (1.0 - self.frost()))
    }

    /// What it makes of light that comes evenly from all around, besides what is [seen through](Self::see_through) it.
    pub fn diffuse_color(&self) -> Vec3 {
        self.color - self.tint() * (1.0 - self.frost())
    }

    fn tint(&self) -> Vec3 {
        self.color * (self.transmission * (1.0 - self.metallic))
    }

    fn frost(&self) -> f32 {
        self.roughness * self.roughness
    }

    /// The reflectance of the dielectric's surface.
    fn fresnel(&self, schlick: f32) -> f32 {
        self.specular * DIELECTRIC_REFLECTANCE.lerp(1.0, schlick)
    }

    /// π times the distribution of normals times Smith's visibility.
    fn microfacet(&self, half: Vec3, to_eye: Vec3, cos_light: f32) -> f32 {
        let cos_eye = self.shading_normal.dot(to_eye).abs().max(1e-4);
        let alpha_squared = (self.roughness * self.roughness).max(LEAST_ALPHA).powi(2);
        // The sine keeps its precision at the highlight's peak, where 1 − cos² has none.
        let sin_half_squared = self.shading_normal.cross(half).length_squared().min(1.0);
        let spread = alpha_squared.lerp(1.0, sin_half_squared);
        let smith = |cosine: f32| (cosine * cosine).lerp(1.0, alpha_squared).sqrt();
        let masking = cos_light * smith(cos_eye) + cos_eye * smith(cos_light);
        0.5 * alpha_squared / (spread * spread * masking)
    }

    /// Fades light out as it sinks to the triangle's horizon, where a bent normal would still catch it.
    fn terminator(&self, normal: Vec3, to_light: Vec3) -> f32 {
        let bent = self.shading_normal.dot(to_light) * normal.dot(self.shading_normal);
        let ratio = (normal.dot(to_light) / bent.max(1e-9)).clamp(0.0, 1.0);
        ratio * (1.0 + ratio * (1.0 - ratio))
    }
}
