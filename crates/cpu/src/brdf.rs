//! glTF's metallic-roughness model: GGX with height-correlated masking over a Lambertian base.

use glam::Vec3;

use crate::surface::Surface;

fn mix(a: f32, b: f32, share: f32) -> f32 {
    a + (b - a) * share
}

impl Surface {
    /// Luminance towards `to_eye` for each lux on a surface that faces the light.
    pub fn reflected(&self, to_eye: Vec3, to_light: Vec3) -> Vec3 {
        let normal = self.shading_normal;
        let lit = normal.dot(to_light);
        if lit <= 0.0 {
            return Vec3::ZERO;
        }
        let half = (to_eye + to_light).normalize_or(normal);
        let seen = normal.dot(to_eye).abs().max(1e-4);
        let alpha2 = (self.roughness * self.roughness).max(2e-3).powi(2);
        let spread = mix(alpha2, 1.0, normal.cross(half).length_squared().min(1.0));
        let masking = lit * mix(seen * seen, 1.0, alpha2).sqrt() + seen * mix(lit * lit, 1.0, alpha2).sqrt();
        let highlight = 0.5 * alpha2 / (spread * spread * masking);

        let grazing = (1.0 - to_eye.dot(half).clamp(0.0, 1.0)).powi(5);
        let dielectric = self.color.lerp(Vec3::splat(highlight), self.specular * mix(0.04, 1.0, grazing));
        let metal = self.color.lerp(Vec3::ONE, grazing) * highlight;

        let ratio = (self.normal.dot(to_light) / (lit * self.normal.dot(normal)).max(1e-9)).clamp(0.0, 1.0);
        let terminator = ratio * (1.0 + ratio * (1.0 - ratio));
        dielectric.lerp(metal, self.metallic) * (lit * terminator / std::f32::consts::PI)
    }
}
