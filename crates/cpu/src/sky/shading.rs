//! What a material makes of the sky's light.

use std::f32::consts::PI;

use glam::Vec3;
use lampgrid_frame::SkySampling;
use lampgrid_scene::{Lobe, Sky};

use crate::brdf::Brdf;

/// The shares of the sky's light that arrive.
#[derive(Clone, Copy)]
pub(super) struct Openness {
    pub diffuse: Vec3,
    /// Of the [sharpest lobe](sharpest_lobe).
    pub gloss: f32,
}

/// From 0 at the first of `ends` to 1 at the second.
pub(super) fn ramp([start, end]: [f32; 2], value: f32) -> f32 {
    ((value - start) / (end - start)).clamp(0.0, 1.0)
}

/// The normal and the roughness of the coat or of the base.
pub(super) fn sharpest_lobe(brdf: &Brdf) -> (Vec3, f32) {
    if brdf.coat.strength > 0.0 && brdf.coat.roughness < brdf.roughness {
        (brdf.coat.normal, brdf.coat.roughness)
    } else {
        (brdf.shading_normal, brdf.roughness)
    }
}

/// Clear glass and polished metal need none.
pub(super) fn needs_diffuse(brdf: &Brdf) -> bool {
    let roughest = brdf.roughness.max(if brdf.coat.strength > 0.0 { brdf.coat.roughness } else { 0.0 });
    brdf.transmission.max(brdf.metallic) < 1.0
        || brdf.sheen.color != Vec3::ZERO
        || roughest > SkySampling::MATT_GLOSS[0]
}

pub(super) fn is_frosted(brdf: &Brdf) -> bool {
    brdf.tint().max_element() * brdf.frost() >= SkySampling::LEAST_FROST
}

/// A highlight's table, and the shadowed luminance that a white metal would show.
fn highlight(sky: &Sky, normal: Vec3, roughness: f32, to_eye: Vec3, openness: Openness) -> (Lobe, Vec3) {
    let lobe = Lobe::new(roughness, normal.dot(to_eye).abs());
    let open = Vec3::splat(openness.gloss).lerp(openness.diffuse, ramp(SkySampling::MATT_GLOSS, roughness));
    (lobe, sky.blurred(lobe.center(normal, to_eye), roughness) * open * lobe.albedo)
}

pub(super) fn reflected(sky: &Sky, brdf: &Brdf, to_eye: Vec3, openness: Openness) -> Vec3 {
    let normal = brdf.shading_normal;
    let matt = sky.irradiance(normal) * openness.diffuse / PI;
    let (lobe, mirrored) = highlight(sky, normal, brdf.roughness, to_eye, openness);
    let entering = (1.0 - brdf.transmission) * (1.0 - brdf.fresnel(lobe.diffuse_grazing).max_element());
    let dielectric = brdf.color * entering * matt + brdf.fresnel(lobe.grazing) * mirrored;
    let metal = brdf.color.lerp(Vec3::ONE, lobe.grazing) * mirrored;
    let mut light = dielectric.lerp(metal, brdf.metallic);
    if brdf.sheen.color != Vec3::ZERO {
        let sheen = brdf.sheen.color * brdf.sheen.albedo(normal.dot(to_eye).abs());
        light = light * (1.0 - sheen.max_element()) + sheen * matt;
    }
    if brdf.coat.strength > 0.0 {
        let (_, varnish) = highlight(sky, brdf.coat.normal, brdf.coat.roughness, to_eye, openness);
        light = light.lerp(varnish, brdf.coat.share(to_eye));
    }
    light
}

/// What frosted glass scatters of the sky behind it. `openness` is that of its far side.
pub(super) fn transmitted(sky: &Sky, brdf: &Brdf, to_eye: Vec3, openness: Openness) -> Vec3 {
    let lobe = Lobe::new(brdf.roughness, brdf.shading_normal.dot(to_eye).abs());
    let entering = 1.0 - brdf.fresnel(lobe.grazing).max_element();
    let behind = lobe.center(brdf.shading_normal, to_eye).reflect(brdf.shading_normal);
    brdf.tint() * (brdf.frost() * entering) * sky.blurred(behind, brdf.roughness) * openness.diffuse
}
