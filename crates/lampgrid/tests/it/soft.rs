//! A cone gives what its 64 rays do.

use lampgrid::glam::{DVec3, Vec3};
use lampgrid::*;

use crate::agreement::for_seeds;
use crate::random;
use crate::support::*;

#[test]
fn through_instances_cut_outs_and_glass_for_lamps_and_suns() {
    let mut oracle = Eye::new(BackendChoice::Cpu, Shadows::Rays);
    oracle.settings.soft_cones = false;
    let mut eyes = BACKENDS.map(|backend| Eye::new(backend, Shadows::Rays));
    for_seeds(4, |random| {
        let mut scene = random::scene(random);
        let lights: Vec<_> = scene.lights().iter().map(|(handle, light)| (handle, *light)).collect();
        for (handle, light) in lights.into_iter().skip(2) {
            let radius = if light.kind == LightKind::Directional { 0.05 } else { 0.3 * random.f32() };
            scene.set_light(handle, light.with_radius(radius)).unwrap();
        }
        scene.add_light(Light::directional(-Vec3::Y, 0.5).with_radius(0.1)).unwrap();
        let side = random.choice([4, 64]).unwrap();
        let stripes =
            (0..side * side).map(|at| [255, 255, 255, 255 * (at % side * 4 / side % 2) as u8]).collect();
        let mut leaves = Material::diffuse(Vec3::ONE);
        leaves.alpha_mode = AlphaMode::Mask { cutoff: 0.5 };
        leaves.base_color_texture =
            Some(TextureUse::new(scene.add_texture(Texture::new(side, side, stripes, true).unwrap())));
        let mut veil = Material::diffuse(Vec3::ONE);
        veil.alpha_mode = AlphaMode::Blend;
        veil.base_color.w = 0.5;
        for (material, at) in [(leaves, DVec3::new(-1.0, 1.2, 0.0)), (veil, DVec3::new(1.0, 0.9, 1.0))] {
            let material = scene.add_material(material).unwrap();
            place(&mut scene, sheet(2.0, 0.0, material), at);
        }
        let view = random::view(random, 64, 40);
        let truth = oracle.see(&scene, &view);
        for eye in &mut eyes {
            let wrong = wrong(&eye.see(&scene, &view), &truth);
            assert!(wrong < 0.2, "{:?}: {wrong}%", eye.renderer);
        }
    });
}

#[test]
fn a_fast_frame_is_nearly_the_exact_one_in_any_bands_and_with_ray_queries() {
    for mut eye in GPU_BACKENDS.map(|backend| Eye::new(backend, Shadows::Rays)) {
        for_seeds(3, |random| {
            let mut scene = random::scene(random);
            scene.add_light(Light::point(5.0 * DVec3::Y, 80.0).with_range(12.0).with_radius(0.4)).unwrap();
            let view = random::view(random, 301, 203);
            eye.settings.quality = Quality::Exact;
            let exact = eye.see(&scene, &view);
            eye.settings.quality = Quality::Fast;
            eye.settings.band_memory_mib = random.choice([1, 256]).unwrap();
            let fast = eye.see(&scene, &view);
            assert!(fast != exact && wrong(&fast, &exact) < 0.5, "{}", wrong(&fast, &exact));
        });
    }
}

#[test]
fn a_hole_has_its_penumbra_however_many_texels_that_spans() {
    const SIDE: u32 = 16;
    let mut oracle = Eye::new(BackendChoice::Cpu, Shadows::Rays);
    oracle.settings.soft_cones = false;
    let view = floor_view(DVec3::ZERO, 0.9, 48);
    let is_solid =
        |at: u32| (at % SIDE).abs_diff(SIDE / 2).pow(2) + (at / SIDE).abs_diff(SIDE / 2).pow(2) > 20;
    let ring: Vec<[u8; 4]> = (0..SIDE * SIDE).map(|at| [255 * u8::from(is_solid(at)); 4]).collect();
    for mut eye in GPU_BACKENDS.map(|backend| Eye::new(backend, Shadows::Rays)) {
        for (smooth, most) in [(true, 0.15), (false, 0.05)] {
            let Base { mut scene, plate, light, .. } = base(DVec3::ZERO);
            let mut holed =
                TextureUse::new(scene.add_texture(Texture::new(SIDE, SIDE, ring.clone(), true).unwrap()));
            holed.sampler.smooth = smooth;
            let mut material = Material::diffuse(Vec3::ONE);
            material.alpha_mode = AlphaMode::Mask { cutoff: 0.5 };
            material.base_color_texture = Some(holed);
            let material = scene.add_material(material).unwrap();
            scene.remove_instance(plate).unwrap();
            place(&mut scene, sheet(0.5, 1.5, material), DVec3::ZERO);
            // At the sheet, a cone's radius is eight times as many texels.
            for radius in [0.02, 0.06, 0.12, 0.2, 0.5] {
                scene.set_light(light, scene.lights().get(light).unwrap().with_radius(radius)).unwrap();
                let truth = oracle.see(&scene, &view);
                let found = eye.see(&scene, &view);
                let brightest = truth.pixels().iter().map(|pixel| pixel[0]).fold(0.0, f32::max);
                let errors =
                    found.pixels().iter().zip(truth.pixels()).map(|(a, b)| (a[0] - b[0]).abs() / brightest);
                let worst = errors.fold(0.0, f32::max);
                assert!(worst < most, "{worst} at {radius}, smooth: {smooth}");
            }
        }
    }
}
