//! Surfaces that pass light.

use lampgrid::glam::{DVec3, Vec3, Vec4, vec3};
use lampgrid::*;

use crate::support::*;

fn glass(tint: Vec3, roughness: f32) -> Material {
    let mut material = Material::diffuse(tint);
    material.transmission = 1.0;
    material.roughness = roughness;
    material.specular = 1.0;
    material.double_sided = true;
    material
}

fn veil(alpha: f32) -> Material {
    let mut material = Material::diffuse(Vec3::ONE);
    material.alpha_mode = AlphaMode::Blend;
    material.base_color = Vec4::new(1.0, 1.0, 1.0, alpha);
    material
}

/// The base, with sheets of these materials in place of its plate.
fn under(sheets: impl FnOnce(&mut Scene) -> Vec<Material>, radius: f32) -> Scene {
    let Base { mut scene, plate, light, .. } = base(DVec3::ZERO);
    scene.remove_instance(plate).unwrap();
    scene.set_light(light, scene.lights().get(light).unwrap().with_radius(radius)).unwrap();
    for (material, height) in sheets(&mut scene).into_iter().zip([1.5, 1.7, 1.9]) {
        let material = scene.add_material(material).unwrap();
        place(&mut scene, sheet(2.0, height, material), DVec3::ZERO);
    }
    scene
}

#[test]
fn light_keeps_the_product_of_what_each_sheet_passes() {
    let view = floor_view(DVec3::ZERO, 1.0, 16);
    let sheets = |scene: &mut Scene| {
        let mut stained = glass(Vec3::ONE, 0.0);
        let texture = Texture::new(2, 2, vec![[255, 188, 255, 255]; 4], true).unwrap();
        stained.base_color_texture = Some(TextureUse::new(scene.add_texture(texture)));
        vec![veil(0.25), glass(vec3(0.9, 0.8, 0.2), 0.0), stained]
    };
    let expected = 0.75 * vec3(0.9, 0.8 * 0.503, 0.2);
    for mut eye in every_eye() {
        let bare = eye.see(&under(|_| Vec::new(), 0.0), &view);
        for radius in [0.0, 0.3] {
            for (found, bare) in eye.see(&under(sheets, radius), &view).pixels().iter().zip(bare.pixels()) {
                let passed = Vec3::from_slice(found) / bare[0];
                assert!(passed.abs_diff_eq(expected, 0.006), "{passed} with a radius of {radius}");
            }
        }
    }
}

#[test]
fn the_camera_sees_through_clear_glass_and_rough_glass_glows() {
    let from_below = Camera::looking_at(DVec3::new(0.3, 0.2, 1.0), 1.5 * DVec3::Y, Vec3::Y, 1.0);
    let from_above = Camera::looking_at(DVec3::new(2.0, 2.5, 0.5), -DVec3::X, Vec3::Y, 0.6);
    let mut eyes = BACKENDS.map(|backend| Eye::new(backend, Shadows::Rays));
    for (roughness, camera) in [(0.05, from_above), (0.6, from_below)] {
        let scene = under(|_| vec![glass(vec3(0.9, 0.1, 0.1), roughness)], 0.0);
        let [cpu, on_gpus @ ..] = eyes.each_mut().map(|eye| {
            eye.settings.show = Show::Shaded;
            eye.see(&scene, &View::new(camera, 33, 33).unwrap())
        });
        let [red, green, ..] = cpu.pixels()[33 * 33 / 2];
        assert!(red > 0.5 && red > 4.0 * green, "{red} {green}");
        for image in on_gpus {
            assert!(beyond_a_percent(&image, &cpu) < 0.5, "{roughness}: {}", beyond_a_percent(&image, &cpu));
        }
    }
}

#[test]
fn clear_glass_keeps_its_highlights_where_lights_that_it_cannot_show_go_untested() {
    let camera = Camera::looking_at(DVec3::new(0.0, 3.0, 2.0), 1.5 * DVec3::Y, Vec3::Y, 1.0);
    let view = View::new(camera, 48, 48).unwrap();
    for mut eye in GPU_BACKENDS.map(|backend| Eye::new(backend, Shadows::Rays)) {
        eye.settings.show = Show::Shaded;
        for (roughness, is_spared) in [(0.05, true), (0.15, true), (0.7, false)] {
            let mut scene = Scene::new();
            let pane = scene.add_material(glass(Vec3::ONE, roughness)).unwrap();
            place(&mut scene, sheet(2.0, 1.5, pane), DVec3::ZERO);
            // The eye has the highlights of the first on either side of the pane, and not those of the others.
            for (x, y, z) in [(0.5, 3.0, -2.0), (-0.5, 0.0, -2.0), (0.0, 3.0, 2.0), (0.0, 0.0, 2.0)] {
                scene.add_light(Light::point(DVec3::new(x, y, z), 100.0).with_range(5.0)).unwrap();
            }
            let [whole, spared] = [false, true].map(|is_shared| {
                eye.settings.shared_shadows = is_shared;
                eye.see(&scene, &view)
            });
            // A hundredth of what a white surface would show at the lights' range.
            let unseen = 0.01 * 100.0 / 25.0 / std::f32::consts::PI;
            let mut pairs = whole.pixels().iter().zip(spared.pixels());
            assert!(pairs.all(|(whole, spared)| (whole[1] - spared[1]).abs() < unseen), "at {roughness}");
            assert!(whole.pixels().iter().any(|pixel| pixel[1] > 100.0 * unseen));
            assert_eq!(whole != spared, is_spared, "at {roughness}");
        }
    }
}
