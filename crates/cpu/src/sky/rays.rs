//! One receiver's rays to the sky.

use std::f32::consts::TAU;
use std::ops::{Add, Mul};

use glam::{UVec2, Vec2, Vec3, Vec4};
use lampgrid_frame::SkySampling;
use lampgrid_scene::{Layers, Sky, SkyDirection};
use lampgrid_trace::Ray;

use super::shading::{Openness, ramp, sharpest_lobe};
use crate::brdf::Brdf;
use crate::lighting::Lighting;
use crate::point::Point;
use crate::tracer;

const FAR: f32 = 1e30;
const GOLDEN_TURN: f32 = 0.381_966;
/// A reflection that would dip under the horizon is raised to this cosine, and counts for as little.
const LEAST_RISE: f32 = 0.02;
/// A ray of a highlight counts for the sky's luminance along it, plus this share of the sky's total.
const GLOSS_FLOOR: f32 = 1e-3;

/// Weights of rays: in red, green and blue those of diffuse light, and in w those of the highlight.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sums {
    /// Each times what its ray let through.
    open: Vec4,
    whole: Vec4,
}

impl Add for Sums {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { open: self.open + other.open, whole: self.whole + other.whole }
    }
}

impl Mul<Vec4> for Sums {
    type Output = Self;

    fn mul(self, factors: Vec4) -> Self {
        Self { open: self.open * factors, whole: self.whole * factors }
    }
}

pub(super) struct Rays<'a> {
    pub lighting: &'a Lighting<'a>,
    pub sampling: SkySampling,
    sky: &'a Sky,
    /// From the first of this sample's part on.
    directions: &'a [SkyDirection],
}

/// Two unit vectors at right angles to a normal (Duff and others 2017).
fn tangents(normal: Vec3) -> [Vec3; 2] {
    let sign = if normal.z < 0.0 { -1.0 } else { 1.0 };
    let a = -1.0 / (sign + normal.z);
    let b = normal.x * normal.y * a;
    [
        Vec3::new(1.0 + sign * normal.x * normal.x * a, sign * b, -sign * normal.x),
        Vec3::new(b, sign + normal.y * normal.y * a, -normal.y),
    ]
}

impl<'a> Rays<'a> {
    pub fn new(lighting: &'a Lighting, sky: &'a Sky, sampling: SkySampling, part: u32) -> Self {
        Self {
            lighting,
            sampling,
            sky,
            directions: &sky.image.directions(sampling.directions)[part as usize..],
        }
    }

    /// From a pixel's place in the whole image. Every row and every column has shares of all heights.
    pub fn share_of(&self, pixel: UVec2) -> u32 {
        let spacing = self.sampling.spacing;
        (pixel.x + pixel.y) % spacing * spacing + (pixel.x + 2 * pixel.y) % spacing
    }

    fn passed(&self, point: &Point, towards: Vec3) -> Vec3 {
        tracer::transmittance(self.lighting, Ray::new(point.ray_origin(towards), towards, FAR), Layers::ALL)
    }

    pub fn diffuse(&self, point: &Point, share: u32) -> Sums {
        let SkySampling { parts, spacing, rays, .. } = self.sampling;
        let mut sums = Sums::default();
        for ray in 0..rays {
            let direction = &self.directions[((ray * spacing * spacing + share) * parts) as usize];
            let towards = self.sky.rotation * direction.towards;
            let weight = direction.weight * point.cosine(towards);
            if weight.max_element() > 0.0 {
                sums.open += (weight * self.passed(point, towards)).extend(0.0);
                sums.whole += weight.extend(0.0);
            }
        }
        sums
    }

    pub fn gloss(&self, point: &Point, brdf: &Brdf, to_eye: Vec3, share: u32) -> Sums {
        let (normal, roughness) = sharpest_lobe(brdf);
        let mut sums = Sums::default();
        if roughness >= SkySampling::MATT_GLOSS[1] {
            return sums;
        }
        let SkySampling { spacing, gloss_rays, .. } = self.sampling;
        let alpha = roughness * roughness * ramp(SkySampling::SPREAD_GLOSS, roughness);
        let [across, along] = tangents(normal);
        let floor = GLOSS_FLOOR * self.sky.image.total().element_sum();
        for ray in 0..if alpha > 0.0 { gloss_rays } else { gloss_rays.min(1) } {
            let index = (ray * spacing * spacing + share) as f32;
            let inside = (index + 0.5) / (gloss_rays * spacing * spacing) as f32;
            let slope =
                Vec2::from_angle(TAU * (index * GOLDEN_TURN).fract()) * (inside / (1.0 - inside)).sqrt();
            let mirrored =
                (-to_eye).reflect((normal + alpha * (across * slope.x + along * slope.y)).normalize());
            let rise = point.smooth_normal.dot(mirrored);
            let towards = (mirrored + point.smooth_normal * (LEAST_RISE - rise).max(0.0)).normalize();
            let luminance = self.sky.image.blurred(self.sky.rotation.inverse() * towards, 0.5 * roughness);
            let weight = rise.max(LEAST_RISE) * (luminance.element_sum() + floor);
            sums.open.w += weight * self.passed(point, towards).element_sum() / 3.0;
            sums.whole.w += weight;
        }
        sums
    }

    pub fn openness(&self, sums: &Sums) -> Openness {
        if !self.lighting.has_shadows() {
            return Openness { diffuse: Vec3::ONE, gloss: 1.0 };
        }
        let ratios = sums.open / sums.whole.max(Vec4::splat(1e-30));
        Openness { diffuse: ratios.truncate(), gloss: ratios.w }
    }

    pub fn irradiance(&self, point: &Point, sums: &Sums) -> Vec3 {
        let normal = if point.normal == Vec3::ZERO { Vec3::ZERO } else { point.smooth_normal };
        self.sky.irradiance(normal) * self.openness(sums).diffuse
    }
}
