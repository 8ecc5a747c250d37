use std::f32::consts::PI;

use glam::{DVec3, Vec3};
use lampgrid_frame::{Receiver, Shadows};
use lampgrid_scene::{AlphaMode, Light, Material, Scene};

use crate::support::{add_square, assert_near, draw, exact, light_at, luminance};

const TINT: Vec3 = Vec3::new(0.8, 0.4, 0.2);

fn veil(alpha: f32) -> Material {
    let mut material = Material::diffuse(Vec3::ZERO);
    material.alpha_mode = AlphaMode::Blend;
    material.base_color.w = alpha;
    material
}

/// Panes above the origin, and a light above them that would give it one lux.
fn under(panes: &[Material], radius: f32) -> Scene {
    let mut scene = Scene::new();
    for (pane, height) in panes.iter().zip(1..) {
        add_square(&mut scene, DVec3::Y * f64::from(height), 1.0, pane.clone());
    }
    scene.add_light(Light::point(10.0 * DVec3::Y, 100.0).with_radius(radius)).unwrap();
    scene
}

#[test]
fn each_pane_filters_a_light_once_even_at_the_edge_between_its_triangles() {
    let mut metal = Material::glass(TINT);
    metal.metallic = 1.0;
    let mut shadowless = Material::glass(TINT);
    shadowless.casts_shadow = false;
    let cases = [
        (vec![veil(0.25)], Vec3::splat(0.75)),
        (vec![Material::glass(TINT)], TINT),
        (vec![Material::glass(TINT), veil(0.5), Material::glass(TINT)], 0.5 * TINT * TINT),
        (vec![Material::glass(TINT), Material::default()], Vec3::ZERO),
        (vec![metal], Vec3::ZERO),
        (vec![shadowless], Vec3::ONE),
    ];
    let mut settings = exact();
    settings.translucent_shadows = true;
    for (panes, expected) in cases {
        for radius in [0.0, 0.5] {
            let found = light_at(&under(&panes, radius), &[Receiver::in_air(DVec3::ZERO)], &settings);
            assert_near(found[0], expected, 0.01);
        }
    }
}

#[test]
fn translucent_shadows_can_be_switched_off_and_hold_under_shadow_maps() {
    let mut scene = under(&[Material::glass(TINT)], 0.0);
    add_square(&mut scene, DVec3::ZERO, 1.0, Material::diffuse(Vec3::ONE));
    let mut settings = exact();
    for shadows in [Shadows::Rays, Shadows::Maps] {
        for (translucent, expected) in [(true, TINT), (false, Vec3::ONE)] {
            settings.shadows = shadows;
            settings.translucent_shadows = translucent;
            let image = draw(&scene, DVec3::new(0.2, 0.5, 0.0), 1, &settings);
            assert_near(Vec3::from_slice(&image.pixels()[0]), expected / PI, 0.01);
        }
    }
}

#[test]
fn the_camera_sees_through_glass_all_that_it_does_not_reflect() {
    let mut scene = Scene::new();
    let mut screen = Material::diffuse(Vec3::ZERO);
    screen.emission = Vec3::splat(10.0);
    add_square(&mut scene, DVec3::ZERO, 1.0, screen);
    add_square(&mut scene, DVec3::Y, 1.0, Material::glass(TINT));
    assert_near(luminance(&scene, 2.0 * DVec3::Y), 0.96 * 10.0 * TINT, 1e-4);
}

#[test]
fn rough_glass_has_a_highlight_and_glows_from_the_light_behind_it() {
    let mut shade = Material::glass(TINT);
    shade.roughness = 0.5;
    // Head on, D · V is 1.27324 for either lobe.
    for (direction, expected) in [(Vec3::NEG_Y, Vec3::splat(0.04)), (Vec3::Y, 0.96 * TINT)] {
        let mut scene = Scene::new();
        add_square(&mut scene, DVec3::ZERO, 1.0, shade.clone());
        scene.add_light(Light::directional(direction, 1.0)).unwrap();
        assert_near(luminance(&scene, DVec3::Y), 1.273_24 * expected, 1e-4);
    }
}
