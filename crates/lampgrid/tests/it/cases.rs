//! Faults that are reported against other renderers, each with its right result.

use lampgrid::glam::{DVec3, Quat, Vec3, dvec3};
use lampgrid::*;

use crate::support::*;

const SQUARE: [[f32; 2]; 2] = [[-1.0, -1.0], [1.0, 1.0]];

#[test]
fn every_copy_of_the_base_has_its_shadow() {
    for (mut eye, copies) in every_eye().flat_map(|eye| {
        [33_u32, 257, 4097].map(|copies| (Eye::new(eye.renderer.backend(), eye.settings.shadows), copies))
    }) {
        let Base { mut scene, grey, plate, .. } = base(DVec3::NEG_Y * 500.0);
        let (columns, plate) = (copies.isqrt() + 1, scene.instances().get(plate).unwrap().mesh);
        let middle = 3.0 * f64::from(columns) * dvec3(1.0, 0.0, 1.0);
        place(&mut scene, sheet(3.0 * columns as f32, 0.0, grey), middle);
        for copy in 0..copies {
            let at =
                6.0 * dvec3((copy % columns).into(), 0.0, (copy / columns).into()) + dvec3(2.25, 0.0, 2.25);
            scene.add_instance(Instance::new(plate, Transform::from_translation(at))).unwrap();
            scene.add_light(Light::point(at + 3.0 * DVec3::Y, 100.0).with_range(4.0)).unwrap();
        }
        let image = eye.see(&scene, &floor_view(middle, 3.0 * columns as f32, 4 * columns));
        for copy in 0..copies {
            let under = ((4 * (copy / columns) + 1) * 4 * columns + 4 * (copy % columns) + 1) as usize;
            assert!(
                image.pixels()[under][0] == 0.0 && image.pixels()[under + 1][0] > 1.0,
                "{copy} of {copies}"
            );
        }
    }
}

#[test]
fn edits_show_in_the_next_frame() {
    for mut eye in every_eye() {
        let (Base { mut scene, plate, light, .. }, view) =
            (base(DVec3::ZERO), floor_view(DVec3::ZERO, 2.0, 64));
        let (shown, lamp) = (*scene.instances().get(plate).unwrap(), *scene.lights().get(light).unwrap());
        let (first, mut hidden) = (eye.see(&scene, &view), shown);
        assert_shadow(&first, 2.0, SQUARE, 0.07);
        hidden.visible = false;
        scene.set_instance(plate, hidden).unwrap();
        let bare = eye.see(&scene, &view);
        assert_eq!((shadow(&bare, 2.0), &bare), (None, &eye.afresh(&scene, &view)));
        scene.set_instance(plate, shown).unwrap();
        assert_eq!(eye.see(&scene, &view), first);
        scene.remove_instance(plate).unwrap();
        assert_eq!(eye.see(&scene, &view), bare);
        scene.remove_light(light).unwrap();
        assert_shadow(&eye.see(&scene, &view), 2.0, [[-2.0; 2], [2.0; 2]], 0.0);
        scene.add_light(lamp).unwrap();
        assert_eq!(eye.see(&scene, &view), bare);
    }
}

#[test]
fn an_alpha_mask_cuts_the_shadow_and_a_blended_surface_casts_none_if_asked() {
    for mut eye in every_eye() {
        let (Base { mut scene, plate, .. }, view) = (base(DVec3::ZERO), floor_view(DVec3::ZERO, 2.0, 64));
        assert_shadow(&eye.see(&scene, &view), 2.0, SQUARE, 0.07);
        let handle =
            scene.meshes().get(scene.instances().get(plate).unwrap().mesh).unwrap().parts[0].material;
        let mut half =
            TextureUse::new(scene.add_texture(Texture::new(2, 1, vec![[255; 4], [0; 4]], true).unwrap()));
        half.sampler.wrap = [Wrap::Clamp; 2];
        let mut material = Material::default();
        (material.alpha_mode, material.base_color_texture) = (AlphaMode::Mask { cutoff: 0.5 }, Some(half));
        scene.set_material(handle, material.clone()).unwrap();
        assert_shadow(&eye.see(&scene, &view), 2.0, [[-1.0, -1.0], [0.0, 1.0]], 0.07);
        material.alpha_mode = AlphaMode::Blend;
        scene.set_material(handle, material).unwrap();
        eye.settings.translucent_shadows = false;
        assert_eq!(shadow(&eye.see(&scene, &view), 2.0), None);
    }
}

#[test]
fn a_joint_or_a_morph_target_moves_the_shadow_in_that_frame() {
    for (mut eye, file) in every_eye().flat_map(|eye| {
        ["joint", "morph"].map(|file| (Eye::new(eye.renderer.backend(), eye.settings.shadows), file))
    }) {
        let Level { mut scene, mut rig, .. } = Level::open(format!("tests/files/{file}.gltf")).unwrap();
        let view = floor_view(DVec3::ZERO, 6.0, 192);
        assert_shadow(&eye.see(&scene, &view), 6.0, SQUARE, 0.07);
        rig.pose(&mut scene, 0, 1.0).unwrap();
        assert_shadow(&eye.see(&scene, &view), 6.0, [[3.0, -1.0], [5.0, 1.0]], 0.07);
    }
}

#[test]
fn far_from_the_origin_edges_are_within_a_centimetre_and_there_is_no_acne() {
    for mut eye in every_eye() {
        let far = dvec3(35_000.0, 0.0, 35_000.0);
        assert_shadow(&eye.see(&base(far).scene, &floor_view(far, 1.28, 320)), 1.28, SQUARE, 0.01);
    }
}

#[test]
fn a_camera_that_travels_far_and_returns_sees_the_same() {
    for mut eye in every_eye() {
        let (mut scene, away) = (base(DVec3::ZERO).scene, dvec3(90_000.0, 0.0, 0.0));
        for (_, instance) in scene.clone().instances().iter() {
            scene.add_instance(Instance::new(instance.mesh, Transform::from_translation(away))).unwrap();
        }
        scene.add_light(Light::point(away + 3.0 * DVec3::Y, 100.0).with_range(100.0)).unwrap();
        for at in [DVec3::ZERO, away, DVec3::ZERO] {
            assert_shadow(&eye.see(&scene, &floor_view(at, 2.0, 64)), 2.0, SQUARE, 0.07);
        }
    }
}

#[test]
#[ignore = "long: `cargo xtask test-long` runs it"]
fn any_run_of_sizes_ends_as_a_fresh_render() {
    for mut eye in every_eye() {
        let (scene, camera) =
            (base(DVec3::ZERO).scene, Camera::looking_at(dvec3(0.0, 4.0, 9.0), DVec3::ZERO, Vec3::Y, 0.8));
        assert!(View::new(camera, 0, 0).is_err(), "a minimised window has no view");
        let views = [[8, 8], [1280, 1], [1, 720], [1279, 721], [1280, 720]]
            .map(|[x, y]| View::new(camera, x, y).unwrap());
        let images = views.map(|view| eye.see(&scene, &view));
        assert!(wrong(&images[4], &eye.afresh(&scene, &views[4])) < 1e-3);
    }
}

#[test]
fn empty_and_extreme_scenes_give_finite_images() {
    for mut eye in every_eye() {
        let (Base { scene, light, .. }, mut unfurnished) = (base(DVec3::ZERO), Scene::new());
        unfurnished.add_light(Light::point(DVec3::Y, 1.0)).unwrap();
        let mut scenes = [scene.clone(), scene.clone(), scene, unfurnished, Scene::new()];
        scenes[0].remove_light(light).unwrap();
        scenes[1].set_light(light, Light::point(3.0 * DVec3::Y, 0.0)).unwrap();
        scenes[2].set_light(light, Light::point(3.0 * DVec3::Y, 1e5)).unwrap();
        eye.settings.show = Show::Shaded;
        for (scene, lit) in scenes.iter().zip([false, false, true, false, false]) {
            let image = eye.see(scene, &floor_view(DVec3::ZERO, 2.0, 16));
            assert!(image.pixels().as_flattened().iter().all(|value| value.is_finite()));
            assert_eq!(image.pixels()[0][0] > 0.0, lit);
        }
    }
}

#[test]
fn a_hundred_candela_at_two_metres_give_25_lux_and_398_nits() {
    for mut eye in every_eye() {
        let Base { mut scene, plate, light, .. } = base(DVec3::ZERO);
        scene.remove_instance(plate).unwrap();
        scene.set_light(light, Light::point(2.0 * DVec3::Y, 100.0)).unwrap();
        for (show, value) in [(Show::Irradiance, 25.0), (Show::Shaded, 3.98)] {
            eye.settings.show = show;
            assert!((eye.see(&scene, &floor_view(DVec3::ZERO, 1.0, 1)).pixels()[0][0] - value).abs() < 0.005);
        }
    }
}

#[test]
fn a_penumbra_has_its_analytic_width_and_no_noise() {
    for mut eye in every_eye() {
        let Base { mut scene, light, .. } = base(DVec3::ZERO);
        scene.set_light(light, scene.lights().get(light).unwrap().with_radius(0.2)).unwrap();
        let camera = *floor_view(DVec3::X, 0.002, 1).camera();
        let (view, soft) = (View::new(camera, 200, 1).unwrap(), scene.clone());
        scene.set_light(light, scene.lights().get(light).unwrap().with_shadow(false)).unwrap();
        let (soft, full) = (eye.see(&soft, &view), eye.see(&scene, &view));
        let shares: Vec<f32> = soft.pixels().iter().zip(full.pixels()).map(|(a, b)| a[0] / b[0]).collect();
        // A ball of radius 0.2 m, with the edge halfway, seen 18° from above.
        let width = 0.004 * shares.iter().filter(|share| (0.001..0.999).contains(*share)).count() as f32;
        assert!((width / 0.422 - 1.0).abs() < 0.1, "{width}");
        assert!(shares.windows(2).all(|pair| (-1e-4..0.07).contains(&(pair[1] - pair[0]))));
    }
}

#[test]
fn switches_and_layers_say_what_is_lit_and_what_casts() {
    for mut eye in every_eye() {
        let (Base { mut scene, plate, light, .. }, view) =
            (base(DVec3::ZERO), floor_view(DVec3::ZERO, 2.0, 32));
        let (mut instance, lamp) =
            (*scene.instances().get(plate).unwrap(), *scene.lights().get(light).unwrap());
        instance.layers = Layers(2);
        scene.set_instance(plate, instance).unwrap();
        let (mut passing, mut choosy) = (lamp, lamp);
        (passing.caster_layers, choosy.lit_layers) = (Layers::FIRST, Layers(2));
        for (lamp, half) in
            [(lamp, Some(1.0)), (lamp.with_shadow(false), None), (passing, None), (choosy, Some(2.0))]
        {
            scene.set_light(light, lamp).unwrap();
            assert_eq!(shadow(&eye.see(&scene, &view), 2.0).map(|[_, high]| high.x.round()), half);
        }
        scene.set_light(light, lamp).unwrap();
        let own = scene.meshes().get(instance.mesh).unwrap().parts[0].material;
        for casts in [true, false, true] {
            let mut material = Material::default();
            material.casts_shadow = casts;
            scene.set_material(own, material).unwrap();
            assert_eq!(shadow(&eye.see(&scene, &view), 2.0).is_some(), casts);
        }
    }
}

#[test]
fn a_blended_surface_is_lit_shadowed_and_laid_over_the_floor() {
    for backend in BACKENDS {
        let (mut eye, Base { mut scene, .. }) = (Eye::new(backend, Shadows::Rays), base(DVec3::ZERO));
        (eye.settings.show, eye.settings.exposure_ev) = (Show::Shaded, Some(0.0));
        let view = floor_view(DVec3::ZERO, 2.0, 16);
        let (bare, mut glass) = (eye.see(&scene, &view), Material::diffuse(Vec3::X));
        (glass.alpha_mode, glass.base_color.w) = (AlphaMode::Blend, 0.25);
        let glass = scene.add_material(glass).unwrap();
        place(&mut scene, sheet(4.0, 1e-3, glass), DVec3::ZERO);
        for (veiled, bare) in eye.see(&scene, &view).pixels().iter().zip(bare.pixels()) {
            assert!(
                Vec3::from_slice(veiled)
                    .abs_diff_eq(Vec3::new(0.5 + 0.75 * 0.75, 0.75 * 0.75, 0.75 * 0.75) * bare[0], 0.01),
                "{veiled:?} {bare:?}"
            );
        }
    }
}

#[test]
fn nothing_assumes_metres_or_that_y_is_up() {
    for (mut eye, unit) in every_eye().zip([1e-3_f32, 1e3, 1e-3, 1e3, 1e-3]) {
        let (Base { mut scene, light, .. }, turn) =
            (base(DVec3::ZERO), Quat::from_rotation_x(std::f32::consts::FRAC_PI_2));
        for (handle, _) in scene.clone().instances().iter() {
            scene.move_instance(handle, Transform::new(DVec3::ZERO, turn, Vec3::splat(unit))).unwrap();
        }
        scene.set_light(light, Light::point(3.0 * f64::from(unit) * DVec3::Z, 100.0 * unit * unit)).unwrap();
        let camera = Camera::new(
            f64::from(unit) * DVec3::Z,
            Quat::IDENTITY,
            Lens::Orthographic { half_height: 2.0 * unit },
            0.0,
        );
        assert_shadow(&eye.see(&scene, &View::new(camera, 64, 64).unwrap()), 2.0, SQUARE, 0.07);
    }
}

#[test]
fn a_tile_in_the_plane_of_a_floor_hides_it_without_stripes() {
    for (backend, surfaces) in [(0, Surfaces::Rays), (1, Surfaces::Rays), (1, Surfaces::Raster)] {
        let mut eye = Eye::new(BACKENDS[backend], Shadows::Off);
        (eye.settings.show, eye.settings.surfaces) = (Show::Shaded, surfaces);
        for halves in [[3.0, 17.0], [17.0, 3.0]] {
            let mut scene = Scene::new();
            scene.set_ambient(Vec3::ONE).unwrap();
            for half in halves {
                let material = scene.add_material(Material::diffuse(Vec3::splat(half / 20.0))).unwrap();
                place(&mut scene, sheet(half, 0.0, material), DVec3::new(0.1, 0.0, 0.01) * f64::from(half));
            }
            let camera = Camera::looking_at(DVec3::new(0.3, 1.7, 2.9), DVec3::ZERO, Vec3::Y, 0.4);
            let image = eye.see(&scene, &View::new(camera, 48, 48).unwrap());
            assert!(image.pixels().iter().all(|pixel| (pixel[0] - 0.15).abs() < 0.01), "{surfaces:?}");
        }
    }
}
