//! Textures and materials look alike on every backend.

use std::f32::consts::{PI, TAU};

use lampgrid::glam::{Affine2, DVec3, Vec2, Vec3, Vec4, dvec3, vec3};
use lampgrid::*;
use lampgrid_scene::srgb_from_linear;

use crate::support::*;

/// Waves of `periods` along each side, around a half.
fn waves(side: u32, periods: f32, depth: f32) -> Vec<[f32; 4]> {
    let wave = |texel: u32| 0.5 + depth * (TAU * periods * (texel as f32 + 0.5) / side as f32).sin();
    (0..side * side).map(|at| [wave(at % side), wave(at / side), wave(at % side + at / side), 1.0]).collect()
}

fn bytes(texels: Vec<[f32; 4]>) -> Vec<[u8; 4]> {
    texels.into_iter().map(|texel| texel.map(|channel| (255.0 * channel).round() as u8)).collect()
}

fn floor_of(dress: impl FnOnce(&mut Scene, &mut Material)) -> Scene {
    let mut scene = Scene::new();
    let mut material = Material::diffuse(Vec3::splat(0.8));
    dress(&mut scene, &mut material);
    let material = scene.add_material(material).unwrap();
    let mut mesh = sheet(8.0, 0.0, material);
    mesh.pose.normals = vec![Vec3::Y; 4];
    mesh.pose.tangents = vec![Vec4::new(1.0, 0.0, 0.0, -1.0); 4];
    place(&mut scene, mesh, DVec3::ZERO);
    scene.add_light(Light::point(dvec3(1.0, 4.0, -2.0), 100.0).with_range(40.0)).unwrap();
    scene
}

fn tiled(scene: &mut Scene, texture: Texture, times: f32) -> Option<TextureUse> {
    let mut used = TextureUse::new(scene.add_texture(texture));
    used.transform = Affine2::from_scale(Vec2::splat(times));
    Some(used)
}

fn slanted_view() -> View {
    View::new(Camera::looking_at(dvec3(0.5, 5.0, 4.0), DVec3::ZERO, Vec3::Y, 0.7), 96, 64).unwrap()
}

fn shaded(backend: BackendChoice) -> Eye {
    let mut eye = Eye::new(backend, Shadows::Rays);
    eye.settings.show = Show::Shaded;
    eye.settings.surfaces = Surfaces::Rays;
    eye
}

#[test]
fn the_backends_agree_within_a_percent() {
    let colored = |side, periods| Texture::new(side, side, bytes(waves(side, periods, 0.3)), true).unwrap();
    let bumps = waves(64, 2.0, 0.2).into_iter().map(|[x, y, ..]| [x, y, 0.95, 1.0]).collect();
    let bright = waves(32, 1.0, 0.4).into_iter().map(|[r, g, b, a]| [40.0 * r, 9.0 * g, b, a]).collect();
    let scenes = [
        ("textured", floor_of(|scene, it| it.base_color_texture = tiled(scene, colored(64, 3.0), 1.0))),
        ("mipmapped", floor_of(|scene, it| it.base_color_texture = tiled(scene, colored(1024, 2.0), 3.0))),
        (
            "normal-mapped",
            floor_of(|scene, it| {
                it.normal_texture = tiled(scene, Texture::new(64, 64, bytes(bumps), false).unwrap(), 2.0)
            }),
        ),
        (
            "metallic",
            floor_of(|scene, it| {
                it.metallic = 1.0;
                it.roughness = 0.8;
                it.specular = 1.0;
                it.metallic_roughness_texture =
                    tiled(scene, Texture::new(64, 64, bytes(waves(64, 2.0, 0.15)), false).unwrap(), 1.0);
            }),
        ),
        (
            "glowing in HDR",
            floor_of(|scene, it| {
                it.emission = Vec3::ONE;
                it.emission_texture = tiled(scene, Texture::hdr(32, 32, bright).unwrap(), 2.0);
            }),
        ),
    ];
    let plain = shaded(BackendChoice::Cpu).see(&floor_of(|_, _| {}), &slanted_view());
    let mut eyes = BACKENDS.map(shaded);
    for (name, scene) in &scenes {
        for anisotropy in [1, 8] {
            let [cpu, on_gpus @ ..] = eyes.each_mut().map(|eye| {
                eye.settings.anisotropy = anisotropy;
                eye.see(scene, &slanted_view())
            });
            assert!(beyond_a_percent(&cpu, &plain) > 50.0, "{name} changes nothing");
            for image in on_gpus {
                let beyond = beyond_a_percent(&image, &cpu);
                assert!(beyond < 0.1, "{name}, anisotropy {anisotropy}: {beyond}% of the pixels");
            }
        }
    }
}

#[test]
fn detail_finer_than_a_pixel_fades_to_its_mean() {
    let checks = (0..256 * 256).map(|at| [255 * ((at + at / 256) % 2) as u8; 4]).collect();
    let fine = floor_of(|scene, it| {
        it.base_color_texture = tiled(scene, Texture::new(256, 256, checks, false).unwrap(), 16.0)
    });
    let mean = floor_of(|_, it| it.base_color = Vec3::splat(0.4).extend(1.0));
    for mut eye in BACKENDS.map(shaded) {
        assert_eq!(beyond_a_percent(&eye.see(&fine, &slanted_view()), &eye.see(&mean, &slanted_view())), 0.0);
    }
}

/// The BRDF of the glTF specification's appendix B for a metal, with the Smith term in its Λ form.
fn metal_brdf(color: Vec3, roughness: f32, to_eye: Vec3, to_light: Vec3) -> Vec3 {
    let alpha = roughness * roughness;
    let half = (to_eye + to_light).normalize();
    let tan_squared = |direction: Vec3| direction.y.powi(-2) - 1.0;
    let distribution = (alpha / (half.y.powi(2) * (alpha * alpha + tan_squared(half)))).powi(2) / PI;
    let lambda = |direction| 0.5 * ((1.0 + alpha * alpha * tan_squared(direction)).sqrt() - 1.0);
    let masking = (1.0 + lambda(to_eye) + lambda(to_light)).recip();
    let fresnel = color + (1.0 - color) * (1.0 - to_eye.dot(half)).powi(5);
    fresnel * distribution * masking / (4.0 * to_eye.y * to_light.y)
}

#[test]
fn a_metal_reflects_as_ggx_says() {
    let color = vec3(0.9, 0.6, 0.2);
    let mut eyes = BACKENDS.map(shaded);
    for (roughness, eye_at) in
        [(0.3, vec3(-1.0, 4.0, 2.2)), (0.6, vec3(0.0, 1.0, 6.0)), (1.0, vec3(3.0, 3.0, -1.0))]
    {
        let mut scene = floor_of(|_, it| {
            it.base_color = color.extend(1.0);
            it.metallic = 1.0;
            it.roughness = roughness;
        });
        let to_light = vec3(1.0, 4.0, -2.0).normalize();
        scene.set_light(scene.lights().handle_at(0).unwrap(), Light::directional(-to_light, 10.0)).unwrap();
        let view = View::new(Camera::looking_at(eye_at.as_dvec3(), DVec3::ZERO, Vec3::Y, 0.1), 1, 1).unwrap();
        let expected = 10.0 * to_light.y * metal_brdf(color, roughness, eye_at.normalize(), to_light);
        for eye in &mut eyes {
            let found = Vec3::from_slice(&eye.see(&scene, &view).pixels()[0]);
            assert!((found / expected).abs_diff_eq(Vec3::ONE, 0.005), "{found} {expected}");
        }
    }
}

/// A row of tiles, each of one flat colour in a texture of its own size and wrap.
fn gallery(count: u32, side_of: impl Fn(u32) -> [u32; 2]) -> (Scene, View) {
    let mut scene = Scene::new();
    for index in 0..count {
        let [width, height] = side_of(index);
        let texels = vec![[2 * index as u8, 255, 0, 255]; (width * height) as usize];
        let mut material = Material::diffuse(Vec3::ZERO);
        material.emission = Vec3::ONE;
        material.emission_texture =
            tiled(&mut scene, Texture::new(width, height, texels, true).unwrap(), 1.0);
        let material = scene.add_material(material).unwrap();
        place(
            &mut scene,
            sheet(0.5, 0.0, material),
            DVec3::X * (f64::from(index) - f64::from(count - 1) / 2.0),
        );
    }
    (scene, View::new(*floor_view(DVec3::ZERO, 0.5, 1).camera(), count, 1).unwrap())
}

#[track_caller]
fn assert_each_tile_has_its_color(image: &Image) {
    for (index, pixel) in image.pixels().iter().enumerate() {
        assert!(
            (255.0 * srgb_from_linear(pixel[0]) - 2.0 * index as f32).abs() < 0.9 && pixel[1] > 0.99,
            "{index}: {pixel:?}"
        );
    }
}

#[test]
fn a_hundred_textures_of_different_sizes_each_show() {
    let (scene, view) = gallery(100, |index| [3 + index, 40 - index % 7]);
    for mut eye in BACKENDS.map(shaded) {
        assert_each_tile_has_its_color(&eye.see(&scene, &view));
        assert_eq!(eye.renderer.stats().texture_levels_dropped, 0);
    }
}

#[test]
fn textures_that_do_not_fit_lose_their_finest_levels_and_say_so() {
    let (scene, view) = gallery(12, |_| [512; 2]);
    for mut eye in GPU_BACKENDS.map(shaded) {
        // They take 16 MiB in all.
        for (mib, dropped) in [(2, 2), (17, 0), (5, 1)] {
            eye.settings.texture_memory_mib = Some(mib);
            assert_each_tile_has_its_color(&eye.see(&scene, &view));
            assert_eq!(eye.renderer.stats().texture_levels_dropped, dropped);
        }
    }
}
