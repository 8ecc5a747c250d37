//! The glow of cloth at its rim: `KHR_materials_sheen`, after Conty and Kulla (2017).

use glam::{FloatExt, Vec3};

/// A smoother sheen would be a line of no width.
const LEAST_ROUGHNESS: f32 = 0.07;
/// The five parameters of their fit to the fibres' masking, for the roughest and the smoothest cloth.
const MASKING_FIT: [[f32; 2]; 5] =
    [[21.5473, 25.3245], [3.82987, 3.32435], [0.19823, 0.16801], [-1.9776, -1.27393], [-4.32054, -4.85967]];
/// The logarithm of the albedo, as a polynomial in √cosine (across) and 1 ÷ (roughness + `FIT_ROUGHNESS`)
/// (down). The albedo is within 0.04 for cosines from 0.1, and roughnesses from `FIT_ROUGHNESS`.
const ALBEDO_FIT: [Vec3; 3] =
    [Vec3::new(0.737, -1.885, 0.517), Vec3::new(-1.092, 1.638, -1.4), Vec3::new(0.263, -0.168, -0.599)];
const FIT_ROUGHNESS: f32 = 0.15;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Sheen {
    pub color: Vec3,
    pub roughness: f32,
}

impl Sheen {
    /// π times its reflectance. The cosines are taken with the normal.
    pub fn lobe(&self, cos_half: f32, cos_eye: f32, cos_light: f32) -> Vec3 {
        let alpha = self.roughness.max(LEAST_ROUGHNESS).powi(2);
        let sin_half_squared = (1.0 - cos_half * cos_half).max(0.0);
        let distribution = (1.0 + 0.5 / alpha) * sin_half_squared.powf(0.5 / alpha);
        let masking = 1.0 + lambda(cos_eye, alpha) + lambda(cos_light, alpha);
        self.color * (distribution / (4.0 * masking * cos_eye * cos_light).max(1e-9))
    }

    /// The share of light that is left for the surface below.
    pub fn passed(&self, cos_eye: f32, cos_light: f32) -> f32 {
        1.0 - self.color.max_element() * self.albedo(cos_eye.min(cos_light))
    }

    /// The share of light from one direction that a white sheen reflects.
    pub fn albedo(&self, cosine: f32) -> f32 {
        let root = cosine.sqrt();
        let [constant, linear, square] = ALBEDO_FIT.map(|row| row.dot(Vec3::new(1.0, root, root * root)));
        let smoothness = (self.roughness.max(FIT_ROUGHNESS) + FIT_ROUGHNESS).recip();
        (constant + smoothness * (linear + smoothness * square)).exp().min(1.0)
    }
}

fn lambda(cosine: f32, alpha: f32) -> f32 {
    let [a, b, c, d, e] = MASKING_FIT.map(|[rough, smooth]| rough.lerp(smooth, (1.0 - alpha).powi(2)));
    let fit = |x: f32| a / (1.0 + b * x.max(0.0).powf(c)) + d * x + e;
    if cosine < 0.5 { fit(cosine).exp() } else { (2.0 * fit(0.5) - fit(1.0 - cosine)).exp() }
}
