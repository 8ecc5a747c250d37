use std::f64::consts::PI;

use fastrand::Rng;
use glam::{DVec3, Vec3};
use lampgrid_scene::{Light, Material, Scene, Texture, TextureUse};
use proptest::prelude::*;

use crate::support::{add_square, any_point, assert_near, luminance, seeded};

/// What a level surface under a sun of one lux sends to the eye.
fn reflected(material: Material, to_eye: DVec3, to_light: DVec3) -> Vec3 {
    let mut scene = Scene::new();
    add_square(&mut scene, DVec3::ZERO, 1.0, material);
    scene.add_light(Light::directional(-to_light.as_vec3(), 1.0)).unwrap();
    luminance(&scene, 2.0 * to_eye)
}

fn material(color: Vec3, metallic: f32, roughness: f32) -> Material {
    let mut material = Material::default();
    material.base_color = color.extend(1.0);
    material.metallic = metallic;
    material.roughness = roughness;
    material
}

/// The same model in its textbook form, by tangents and Smith's Λ, in double precision.
fn textbook(material: &Material, to_eye: DVec3, to_light: DVec3) -> DVec3 {
    let alpha = f64::from(material.roughness).powi(2);
    let tan_squared = |vector: DVec3| vector.y.powi(-2) - 1.0;
    let half = (to_eye + to_light).normalize();
    let distribution = alpha.powi(2) / (PI * half.y.powi(4) * (alpha.powi(2) + tan_squared(half)).powi(2));
    let lambda = |vector: DVec3| 0.5 * ((1.0 + alpha.powi(2) * tan_squared(vector)).sqrt() - 1.0);
    let shadowing = 1.0 / (1.0 + lambda(to_eye) + lambda(to_light));
    let highlight = distribution * shadowing / (4.0 * to_eye.y * to_light.y);
    let fresnel = |head_on: DVec3| head_on + (1.0 - head_on) * (1.0 - to_eye.dot(half)).powi(5);
    let color = material.base_color.truncate().as_dvec3();
    let coat = fresnel(DVec3::splat(0.04));
    let dielectric = (1.0 - coat) * color / PI + coat * highlight;
    dielectric.lerp(fresnel(color) * highlight, material.metallic.into()) * to_light.y
}

#[test]
fn head_on_ggx_has_its_known_values() {
    // With α = ¼, D = 1 / (π α²) = 5.092958 and V = ¼.
    let metal = reflected(material(Vec3::ONE, 1.0, 0.5), DVec3::Y, DVec3::Y);
    assert_near(metal, Vec3::splat(1.273_24), 1e-4);
    // 0.96 × 0.5 / π + 0.04 × 1.27324
    let plastic = reflected(material(Vec3::splat(0.5), 0.0, 0.5), DVec3::Y, DVec3::Y);
    assert_near(plastic, Vec3::splat(0.203_718), 1e-4);
}

#[test]
fn an_hdr_texture_emits_more_than_one() {
    let mut scene = Scene::new();
    let texture = scene.add_texture(Texture::hdr(2, 2, vec![[300.0, 2.5, 0.0, 1.0]; 4]).unwrap());
    let mut screen = Material::default();
    screen.emission = Vec3::ONE;
    screen.emission_texture = Some(TextureUse::new(texture));
    add_square(&mut scene, DVec3::ZERO, 1.0, screen);
    assert_near(luminance(&scene, DVec3::ONE), Vec3::new(300.0, 2.5, 0.0), 1e-5);
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn ggx_equals_the_textbook(seed: u64, metallic in 0.0..=1.0_f32, roughness in 0.15..=1.0_f32) {
        let random = &mut Rng::with_seed(seed);
        let material = material(any_point(random, 1.0).abs(), metallic, roughness);
        let mut above = || any_point(random, 1.0).with_y(0.05 + random.f32()).as_dvec3().normalize();
        let to_eye = above();
        let to_light = above();
        let expected = textbook(&material, to_eye, to_light).as_vec3();
        assert_near(reflected(material, to_eye, to_light), expected, 1e-3);
    }
}
