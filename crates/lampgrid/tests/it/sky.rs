//! The sky's light, its shadows, and the background.

use std::f32::consts::PI;

use lampgrid::glam::{DVec3, Quat, Vec3, dvec3, vec3};
use lampgrid::*;

use crate::support::*;

fn every_backend() -> [Eye; 3] {
    BACKENDS.map(|backend| Eye::new(backend, Shadows::Rays))
}

/// The base, under a sky in place of its light.
fn under(sky: Sky) -> Base {
    let mut base = base(DVec3::ZERO);
    base.scene.remove_light(base.light).unwrap();
    base.scene.set_sky(Some(sky)).unwrap();
    base
}

fn white() -> Sky {
    Sky::new(SkyImage::uniform(Vec3::ONE).unwrap())
}

/// Red towards +x and blue towards −x, with no sun.
fn two_colored() -> Sky {
    Sky::new(SkyImage::from_fn(32, |it| vec3(1.0 + it.x, 1.0 + 0.5 * it.y, 1.0 - it.x)).unwrap())
}

/// The share of a white sky's light that a level square hides from the point under its centre.
fn hidden_by_square(half: f32, height: f32) -> f32 {
    let sine = half / half.hypot(height);
    4.0 * sine * sine.atan() / PI
}

#[test]
fn points_get_what_is_left_past_a_roof() {
    let Base { mut scene, grey, .. } = under(white().with_intensity(10.0));
    place(&mut scene, sheet(2.0, 1.0, grey), DVec3::ZERO);
    let cases = [
        (Receiver::on_surface(DVec3::ZERO, Vec3::Y), PI * (1.0 - hidden_by_square(2.0, 1.0))),
        (Receiver::on_surface(1.5 * DVec3::Y, Vec3::Y), PI),
        (Receiver::on_surface(dvec3(0.0, 1.001, 1.9), Vec3::Z), 0.5 * PI),
        (Receiver::in_air(1e4 * DVec3::Y), 4.0 * PI),
    ];
    for mut eye in every_backend() {
        eye.settings.sky_directions = 1024;
        let lux = eye.renderer.light_at(&scene, &cases.map(|case| case.0), &eye.settings).unwrap();
        for (found, (receiver, expected)) in lux.into_iter().zip(cases) {
            assert!(found.abs_diff_eq(Vec3::splat(10.0 * expected), 0.3), "{receiver:?}: {found}");
        }
    }
}

#[test]
fn a_sealed_room_is_dark_beside_the_lit_floor_until_it_has_a_skylight() {
    let Base { mut scene, grey, .. } = under(white());
    // The camera is under its roof, and sees its walls edge on.
    let mut room = Mesh::cuboid(vec3(-0.93, -1.0, -0.93), vec3(0.93, 1.2, 0.93), grey);
    let sealed = place(&mut scene, room.clone(), DVec3::ZERO);
    let view = floor_view(DVec3::ZERO, 2.0, 32);
    let inside = |pixel: usize| [pixel % 32, pixel / 32].iter().all(|at| (9..23).contains(at));
    let mut eyes = every_backend();
    for eye in &mut eyes {
        eye.settings.sky_spacing = Some(4);
        for (pixel, lux) in eye.see(&scene, &view).pixels().iter().enumerate() {
            assert!(if inside(pixel) { lux[0] == 0.0 } else { lux[0] > 1.0 }, "{pixel}: {lux:?}");
        }
    }
    let positions = room.pose.positions.clone();
    room.triangles.retain(|corners| corners.iter().any(|&corner| positions[corner as usize].y < 1.0));
    scene.remove_instance(sealed).unwrap();
    place(&mut scene, Mesh::new(positions, room.triangles, grey), DVec3::ZERO);
    let expected = PI * (hidden_by_square(0.93, 1.2) - hidden_by_square(0.5, 1.5));
    for eye in &mut eyes {
        let lux = eye.see(&scene, &view).pixels()[16 * 32 + 16][0];
        assert!((lux - expected).abs() < 0.12, "{lux} for {expected}");
    }
}

#[test]
fn a_sun_in_the_image_is_a_light_that_turns_with_the_sky() {
    let mut texels = vec![Vec3::ZERO; 128 * 64];
    texels[16 * 128 + 64] = Vec3::splat(1e4);
    let sky = Sky::new(SkyImage::new(128, 64, texels).unwrap());
    let Base { mut scene, .. } = under(sky.clone());
    let mut eye = Eye::new(BackendChoice::Cpu, Shadows::Rays);
    for (quarter_turns, shaded) in [(0.0, -DVec3::X), (1.0, DVec3::Z)] {
        scene
            .set_sky(Some(sky.clone().with_rotation(Quat::from_rotation_y(0.5 * PI * quarter_turns))))
            .unwrap();
        let points = [1.15, 0.95].map(|distance| Receiver::on_surface(distance * shaded, Vec3::Y));
        let lux = eye.renderer.light_at(&scene, &points, &eye.settings).unwrap();
        assert!(scene.lights().len() == 1 && lux[0].x < 0.01 && lux[1].x > 11.0, "{lux:?}");
    }
    scene.set_sky(None).unwrap();
    assert!(scene.lights().is_empty());
}

fn shiny(roughness: f32) -> Material {
    let mut material = Material::diffuse(Vec3::ONE);
    material.metallic = 1.0;
    material.roughness = roughness;
    material
}

#[test]
fn it_is_the_background_and_a_mirror_shows_what_is_not_hidden() {
    let Base { mut scene, grey, .. } = under(two_colored());
    scene.set_material(grey, shiny(0.0)).unwrap();
    let center_of = |eye: &mut Eye, scene: &Scene, from: DVec3, to: DVec3| {
        let view = View::new(Camera::looking_at(from, to, Vec3::Y, 0.1), 3, 3).unwrap();
        glam::Vec4::from(eye.see(scene, &view).pixels()[4])
    };
    let slant = 0.5_f32.sqrt();
    let slanted = vec3(1.0 + slant, 1.0 + 0.5 * slant, 1.0 - slant);
    let cases = [
        (dvec3(3.0, 1.0, 0.0), dvec3(4.0, 2.0, 0.0), slanted.extend(0.0)),
        (dvec3(3.0, 1.0, 0.0), dvec3(4.0, 0.0, 0.0), slanted.extend(1.0)),
        (dvec3(-2.5, 1.0, 0.0), dvec3(-1.5, 0.0, 0.0), glam::Vec4::W),
    ];
    for mut eye in every_backend() {
        eye.settings.show = Show::Shaded;
        for (from, to, expected) in cases {
            let found = center_of(&mut eye, &scene, from, to);
            assert!(found.abs_diff_eq(expected, 0.08), "{found} for {expected}");
        }
    }
}

#[test]
fn backends_and_regions_agree_and_frames_repeat() {
    let Base { mut scene, grey, .. } = under(two_colored().with_rotation(Quat::from_rotation_z(0.4)));
    for (roughness, x) in [(0.06, -1.5), (0.3, 0.0), (0.6, 1.5)] {
        let metal = scene.add_material(shiny(roughness)).unwrap();
        place(&mut scene, Mesh::cuboid(Vec3::splat(-0.5), Vec3::splat(0.5), metal), dvec3(x, 0.4, 1.0));
    }
    place(&mut scene, Mesh::cuboid(Vec3::ZERO, vec3(0.1, 2.0, 0.1), grey), dvec3(0.7, 0.0, 2.0));
    let view = View::new(Camera::looking_at(dvec3(2.0, 2.2, 5.0), DVec3::Y, Vec3::Y, 0.8), 64, 40).unwrap();
    let region = Region { x: 21, y: 18, width: 17, height: 9 };
    let [cpu, on_gpus @ ..] = every_backend().map(|mut eye| {
        eye.settings.show = Show::Shaded;
        eye.settings.sky_spacing = Some(4);
        let whole = eye.see(&scene, &view);
        let mut pasted = eye.see(&scene, &view);
        assert!(pasted == whole);
        pasted.paste(&eye.see(&scene, &view.with_region(region).unwrap()));
        assert!(pasted == whole);
        whole
    });
    for image in on_gpus {
        assert!(beyond_a_percent(&image, &cpu) < 1.0, "{}", beyond_a_percent(&image, &cpu));
    }
}

#[test]
#[ignore = "long: `cargo xtask test-long` runs it"]
fn glass_tints_it_and_veils_take_it_with_several_samples() {
    let Base { mut scene, plate, .. } = under(white());
    scene.remove_instance(plate).unwrap();
    let tint = vec3(0.9, 0.5, 0.2);
    let mut glass = Material::diffuse(tint);
    glass.transmission = 1.0;
    glass.roughness = 0.5;
    glass.double_sided = true;
    let glass = scene.add_material(glass).unwrap();
    place(&mut scene, sheet(2.0, 1.5, glass), DVec3::ZERO);
    let mut veil = Material::diffuse(Vec3::ONE);
    veil.alpha_mode = AlphaMode::Blend;
    veil.base_color.w = 0.5;
    veil.casts_shadow = false;
    let veil = scene.add_material(veil).unwrap();
    place(&mut scene, sheet(1.0, 0.3, veil), DVec3::X);
    let expected = PI * Vec3::ONE.lerp(tint, hidden_by_square(2.0, 1.5));
    let view = View::new(Camera::looking_at(dvec3(1.0, 1.0, 3.0), DVec3::Y, Vec3::Y, 1.0), 32, 24).unwrap();
    let [cpu, on_gpus @ ..] = every_backend().map(|mut eye| {
        let lux = Vec3::from_slice(&eye.see(&scene, &floor_view(DVec3::ZERO, 0.01, 1)).pixels()[0]);
        assert!(lux.abs_diff_eq(expected, 0.06), "{lux} for {expected}");
        eye.settings.show = Show::Shaded;
        eye.settings.samples = 4;
        eye.settings.sky_spacing = Some(2);
        eye.see(&scene, &view)
    });
    for image in on_gpus {
        assert!(beyond_a_percent(&image, &cpu) < 1.0, "{}", beyond_a_percent(&image, &cpu));
    }
}

#[test]
fn it_bounces() {
    let Base { mut scene, plate, grey, .. } = under(white());
    scene.remove_instance(plate).unwrap();
    let mut awning = sheet(0.1, 0.5, grey);
    awning.triangles.iter_mut().for_each(|corners| corners.reverse());
    place(&mut scene, awning, DVec3::ZERO);
    let options = BounceOptions::default().with_element_size(2.0).with_rays(64);
    let mut eye = Eye::new(BackendChoice::Cpu, Shadows::Rays);
    eye.settings.bounce = Some(Bouncer::new(options).unwrap().converge(&scene, |_| ()).unwrap());
    let up = View::new(Camera::looking_at(0.1 * DVec3::Y, DVec3::Y, Vec3::Z, 0.1), 1, 1).unwrap();
    let lux = eye.see(&scene, &up).pixels()[0][0];
    assert!((lux - 0.5 * PI).abs() < 0.15, "{lux}");
}

#[test]
fn a_saved_image_opens_as_a_sky_and_a_broken_one_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("sky.exr");
    let pixels = vec![[1.0, 2.0, 3.0, 1.0], [4.0, 5.0, 6.0, 1.0]];
    save(&Image::new(Region { x: 0, y: 0, width: 1, height: 2 }, pixels, Vec::new()).unwrap(), None, &path)
        .unwrap();
    assert_eq!(open_sky(&path).unwrap().background(Vec3::NEG_Y), vec3(4.0, 5.0, 6.0));
    std::fs::write(&path, &std::fs::read(&path).unwrap()[..100]).unwrap();
    assert!(open_sky(&path).unwrap_err().to_string().contains("sky.exr: the sky cannot be decoded"));
}
