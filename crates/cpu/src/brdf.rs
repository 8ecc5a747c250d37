//! glTF's metallic-roughness model: GGX with height-correlated masking over a Lambertian base,
//! or over the thin, unbending glass of `KHR_materials_transmission`. A sheen and a clear coat may lie on it.

use std::f32::consts::PI;

use glam::{FloatExt, Vec2, Vec3};

use crate::sheen::Sheen;

/// A clear coat's reflectance, seen head on.
const COAT_REFLECTANCE: f32 = 0.04;
/// A mirror's highlight would be infinitely small and bright.
pub(crate) const LEAST_ALPHA: f32 = 2e-3;

/// The material of one pixel of the G-buffer.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Brdf {
    pub shading_normal: Vec3,
    pub color: Vec3,
    pub metallic: f32,
    pub roughness: f32,
    pub specular: f32,
    /// The dielectric's, seen head on.
    pub reflectance: Vec3,
    pub transmission: f32,
    pub sheen: Sheen,
    pub coat: Coat,
}

/// The varnish of `KHR_materials_clearcoat`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Coat {
    pub strength: f32,
    pub roughness: f32,
    pub normal: Vec3,
}

impl Coat {
    /// How much of what the eye sees is the coat, rather than what lies below.
    pub fn share(&self, to_eye: Vec3) -> f32 {
        self.strength * COAT_REFLECTANCE.lerp(1.0, schlick(self.normal.dot(to_eye).abs()))
    }
}

/// How far reflectance has risen from its value head on towards 1.
pub(crate) fn schlick(cosine: f32) -> f32 {
    (1.0 - cosine.clamp(0.0, 1.0)).powi(5)
}

impl Brdf {
    /// Luminance towards `to_eye` for each lux that faces the light. `normal` is that of the vertices.
    pub fn reflected(&self, normal: Vec3, to_eye: Vec3, to_light: Vec3) -> Vec3 {
        self.reflected_in_part(normal, to_eye, to_light, Vec2::ONE)
    }

    /// The same with only these `shares` of the base's highlight and of the coat's.
    #[inline]
    pub fn reflected_in_part(&self, normal: Vec3, to_eye: Vec3, to_light: Vec3, shares: Vec2) -> Vec3 {
        let half = (to_eye + to_light).normalize_or(self.shading_normal);
        let under_coat =
            self.base(half, to_eye, to_light, shares.x) * arriving(self.shading_normal, normal, to_light);
        if self.coat.strength == 0.0 {
            return under_coat;
        }
        let Coat { normal: coat_normal, roughness, .. } = self.coat;
        let highlight =
            shares.y * microfacet(coat_normal, roughness, half, to_eye, coat_normal.dot(to_light).max(0.0));
        under_coat
            .lerp(Vec3::splat(highlight * arriving(coat_normal, normal, to_light)), self.coat.share(to_eye))
    }

    /// π times the reflectance of all that lies under the coat.
    fn base(&self, half: Vec3, to_eye: Vec3, to_light: Vec3, highlight_share: f32) -> Vec3 {
        let cos_light = self.shading_normal.dot(to_light).max(0.0);
        let highlight =
            highlight_share * microfacet(self.shading_normal, self.roughness, half, to_eye, cos_light);
        let schlick = schlick(to_eye.dot(half));
        let fresnel = self.fresnel(schlick);
        let dielectric =
            self.color * ((1.0 - self.transmission) * (1.0 - fresnel.max_element())) + fresnel * highlight;
        let metal = self.color.lerp(Vec3::ONE, schlick) * highlight;
        let bare = dielectric.lerp(metal, self.metallic);
        if self.sheen.color == Vec3::ZERO {
            return bare;
        }
        let cos_eye = cos_eye(self.shading_normal, to_eye);
        bare * self.sheen.passed(cos_eye, cos_light)
            + self.sheen.lobe(self.shading_normal.dot(half), cos_eye, cos_light)
    }

    /// The same for a light behind the surface: the highlight of its mirror image, in the glass's tint.
    pub fn transmitted(&self, to_eye: Vec3, to_light: Vec3) -> Vec3 {
        let cos_light = -self.shading_normal.dot(to_light);
        if cos_light <= 0.0 {
            return Vec3::ZERO;
        }
        let half = (to_eye + to_light.reflect(self.shading_normal)).normalize_or(self.shading_normal);
        let entering = 1.0 - self.fresnel(schlick(to_eye.dot(half))).max_element();
        let highlight = microfacet(self.shading_normal, self.roughness, half, to_eye, cos_light);
        self.tint() * (entering * highlight * cos_light / PI)
    }

    /// How much of what lies straight behind the surface the eye sees. The rougher glass is, the more
    /// of that it scatters.
    pub fn see_through(&self, to_eye: Vec3) -> Vec3 {
        let entering = 1.0 - self.fresnel(schlick(to_eye.dot(self.shading_normal).abs())).max_element();
        self.tint() * (entering * (1.0 - self.frost()))
    }

    /// What it makes of light that comes evenly from all around, besides what is [seen through](Self::see_through) it.
    pub fn diffuse_color(&self) -> Vec3 {
        self.color - self.tint() * (1.0 - self.frost())
    }

    pub fn tint(&self) -> Vec3 {
        self.color * (self.transmission * (1.0 - self.metallic))
    }

    pub fn frost(&self) -> f32 {
        self.roughness * self.roughness
    }

    /// What a dielectric's gloss adds to its [diffuse colour](Self::diffuse_color) under bounce light. A ray stands
    /// for the share `mirrored` of that gloss.
    pub fn gloss_gain(&self, to_eye: Vec3, mirrored: f32) -> Vec3 {
        let gloss = self.fresnel(schlick(self.shading_normal.dot(to_eye).abs()) * (1.0 - self.roughness));
        let matt = self.diffuse_color() - self.color * self.metallic;
        gloss * ((1.0 - self.metallic) * (1.0 - mirrored)) - matt * gloss.max_element()
    }

    /// The reflectance of the dielectric's surface.
    pub fn fresnel(&self, schlick: f32) -> Vec3 {
        self.specular * self.reflectance.lerp(Vec3::ONE, schlick)
    }
}

fn cos_eye(normal: Vec3, to_eye: Vec3) -> f32 {
    normal.dot(to_eye).abs().max(1e-4)
}

/// π times the distribution of normals times Smith's visibility.
fn microfacet(normal: Vec3, roughness: f32, half: Vec3, to_eye: Vec3, cos_light: f32) -> f32 {
    let cos_eye = cos_eye(normal, to_eye);
    let alpha_squared = (roughness * roughness).max(LEAST_ALPHA).powi(2);
    // The sine keeps its precision at the highlight's peak, where 1 − cos² has none.
    let sin_half_squared = normal.cross(half).length_squared().min(1.0);
    let spread = alpha_squared.lerp(1.0, sin_half_squared);
    let smith = |cosine: f32| (cosine * cosine).lerp(1.0, alpha_squared).sqrt();
    let masking = cos_light * smith(cos_eye) + cos_eye * smith(cos_light);
    0.5 * alpha_squared / (spread * spread * masking)
}

/// The light's cosine over π. It fades out as the light sinks to the horizon of the vertices' `normal`,
/// where a normal texture would still catch it (Chiang, Li and Burley 2019).
fn arriving(shading_normal: Vec3, normal: Vec3, to_light: Vec3) -> f32 {
    let cos_light = shading_normal.dot(to_light).max(0.0);
    let ratio = (normal.dot(to_light) / (cos_light * normal.dot(shading_normal)).max(1e-9)).clamp(0.0, 1.0);
    cos_light * ratio * (1.0 + ratio * (1.0 - ratio)) / PI
}
