//! How much a GGX surface reflects of light from all around, and from where.

use std::f32::consts::TAU;
use std::sync::LazyLock;

use glam::{FloatExt, Vec2, Vec3, Vec4};

const SAMPLES: u32 = 512;
const GOLDEN_TURN: f32 = 0.381_966;
const LEAST_COSINE: f32 = 1e-3;
/// Head on, the lobe and the mirror's direction are both the normal, and their ratio is lost.
const MOST_COSINE: f32 = 0.98;

static TABLE: LazyLock<Vec<Vec4>> = LazyLock::new(|| {
    let side = Lobe::TABLE_SIDE;
    let step = |index: u32| index as f32 / (side - 1) as f32;
    (0..side * side).map(|index| integrate(step(index / side), step(index % side).powi(2))).collect()
});

/// The highlight of glTF's materials, summed over all directions of light.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Lobe {
    /// The share that a white metal reflects.
    pub albedo: f32,
    /// The mean over the highlight of Schlick's (1 − cos)⁵.
    pub grazing: f32,
    /// The angle from the normal to the highlight's centre, over that to a mirror's.
    pub lean: f32,
    /// The mean of Schlick's term over the light that a matt base reflects.
    pub diffuse_grazing: f32,
}

impl Lobe {
    /// The columns and the rows of the [`table`](Self::table).
    pub const TABLE_SIDE: u32 = 32;

    /// The four fields in order. Rows run over the roughness, and columns over the root of the eye's cosine.
    pub fn table() -> &'static [Vec4] {
        &TABLE
    }

    /// Interpolates in the table. `cosine` is that between the normal and the eye.
    pub fn new(roughness: f32, cosine: f32) -> Self {
        let last = Self::TABLE_SIDE - 1;
        let place = Vec2::new(cosine.sqrt(), roughness).clamp(Vec2::ZERO, Vec2::ONE) * last as f32;
        let corner = place.as_uvec2().min(glam::UVec2::splat(last - 1));
        let within = place - corner.as_vec2();
        let in_row = |row: u32| {
            let first = (row * Self::TABLE_SIDE + corner.x) as usize;
            TABLE[first].lerp(TABLE[first + 1], within.x)
        };
        let [albedo, grazing, lean, diffuse_grazing] =
            in_row(corner.y).lerp(in_row(corner.y + 1), within.y).to_array();
        Self { albedo, grazing, lean, diffuse_grazing }
    }

    /// The direction of the highlight's centre.
    pub fn center(&self, normal: Vec3, to_eye: Vec3) -> Vec3 {
        let cosine = normal.dot(to_eye);
        let away = normal * cosine - to_eye;
        let (sine, cosine) = (self.lean * away.length().atan2(cosine.abs())).sin_cos();
        normal * cosine + away.normalize_or_zero() * sine
    }
}

fn schlick(cosine: f32) -> f32 {
    (1.0 - cosine.clamp(0.0, 1.0)).powi(5)
}

/// A point of the unit sphere about z.
fn on_sphere(index: u32, z: f32) -> Vec3 {
    let around = Vec2::from_angle(TAU * (index as f32 * GOLDEN_TURN).fract());
    (around * (1.0 - z * z).max(0.0).sqrt()).extend(z)
}

/// Samples the normals that the eye sees, by spherical caps (Dupuy and Benyoub 2023).
fn integrate(roughness: f32, cosine: f32) -> Vec4 {
    let seen = cosine.clamp(LEAST_COSINE, MOST_COSINE);
    let to_eye = Vec3::new((1.0 - seen * seen).sqrt(), 0.0, seen);
    let alpha = (roughness * roughness).max(1e-4);
    let stretch = Vec3::new(alpha, alpha, 1.0);
    let stretched_eye = (to_eye * stretch).normalize();
    let smith = |cosine: f32| (cosine * cosine).lerp(1.0, alpha * alpha).sqrt();
    let mut albedo = 0.0;
    let mut grazing = 0.0;
    let mut center = Vec3::ZERO;
    let mut diffuse_grazing = 0.0;
    for index in 0..SAMPLES {
        let share = (index as f32 + 0.5) / SAMPLES as f32;
        let on_cap = on_sphere(index, 1.0.lerp(-stretched_eye.z, share));
        let half = ((on_cap + stretched_eye) * stretch).normalize();
        let to_light = (-to_eye).reflect(half);
        let lit = to_light.z.max(0.0);
        // Masking and shadowing together, over masking alone.
        let weight = lit * (seen + smith(seen)) / (lit * smith(seen) + seen * smith(lit));
        albedo += weight;
        grazing += weight * schlick(to_eye.dot(half));
        center += weight * to_light;
        diffuse_grazing += schlick(to_eye.dot((to_eye + on_sphere(index, share.sqrt())).normalize()));
    }
    let lean = (-center.x).atan2(center.z) / seen.acos();
    Vec4::new(albedo / SAMPLES as f32, grazing / albedo, lean, diffuse_grazing / SAMPLES as f32)
}
