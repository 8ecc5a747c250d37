use glam::{DVec3, Mat3, Vec2, Vec3};
use lampgrid_radiosity::{Budget, Options, RadiosityError, Side, Solver};
use lampgrid_scene::{AlphaMode, Layers, Light, Mesh, Scene, Texture, TextureUse, Transform};

use crate::support::*;

#[test]
fn bad_options_are_refused() {
    let bad = [options(0.0, 64), options(f32::NAN, 64), options(1.0, 100), options(1.0, 2048)];
    assert!(bad.into_iter().all(|options| matches!(Solver::new(options), Err(RadiosityError::Option(_)))));
}

#[test]
fn too_many_elements_are_refused_and_the_solver_recovers() {
    let (mut scene, _) = furnished();
    let mut solver = Solver::new(options(0.7, 16)).unwrap();
    let before = settle(&mut solver, &scene);
    let plain = cuboid(&mut scene, [-1e4, -2.0, -1e4], [1e4, -1.0, 1e4], grey(0.5, 0.0));
    assert!(matches!(solver.sync(&scene), Err(RadiosityError::TooManyElements { .. })));
    scene.remove_instance(plain).unwrap();
    assert!(error(&scene, &settle(&mut solver, &scene), &before) < 1e-3);
}

#[test]
fn an_empty_scene_is_dark_and_may_fill_later() {
    let mut solver = Solver::new(Options::default().with_rays(16)).unwrap();
    assert!(solver.step(Budget::Rays(0)).converged);
    assert_eq!(settle(&mut solver, &Scene::new()).irradiance(3, 9, Side::Back, Vec2::ZERO), Vec3::ZERO);
    let (scene, chest) = furnished();
    assert!(mean(&scene, &settle(&mut solver, &scene), chest) > 0.1);
    assert!(settle(&mut solver, &Scene::new()).pieces().is_empty());
}

#[test]
fn odd_geometry_and_extreme_light_stay_finite() {
    let (mut scene, chest) = furnished();
    let white = scene.add_material(grey(7.0, 1e38)).unwrap();
    let points =
        vec![Vec3::ONE, Vec3::ONE, Vec3::splat(1.5), Vec3::new(1.5, 1.5, 1.500001), Vec3::splat(3e38)];
    place(&mut scene, Mesh::new(points, vec![[0, 1, 2], [0, 2, 3], [0, 0, 0], [0, 3, 4]], white));
    scene.add_light(Light::point(DVec3::new(1.0, 0.0, 1.0), 3e38)).unwrap();
    let mut solver = Solver::new(options(1.0, 16)).unwrap();
    for scale in [Vec3::ONE, Vec3::new(1.0, 0.0, 1.0), Vec3::ZERO, Vec3::splat(1e-20)] {
        scene
            .move_instance(chest, Transform { linear: Mat3::from_diagonal(scale), translation: DVec3::ONE })
            .unwrap();
        let solution = settle(&mut solver, &scene);
        assert!(probes(&scene, 3).iter().all(|probe| probe.read(&solution).is_finite()));
    }
}

#[test]
fn a_scene_far_from_the_origin_is_lit_the_same() {
    let (near, _) = furnished();
    let mut far = near.clone();
    let away = DVec3::new(35e3, 0.0, 35e3);
    for (handle, instance) in near.instances().iter() {
        far.move_instance(handle, Transform::from_translation(away) * instance.transform).unwrap();
    }
    near.lights().iter().for_each(|(handle, light)| far.move_light(handle, light.position + away).unwrap());
    assert!(error(&near, &solve(&far, options(0.5, 64)), &solve(&near, options(0.5, 64))) < 0.01);
}

/// What a black square receives from an emitter, with a sheet of `material` just below the emitter.
fn through(make: impl Fn(&mut Scene) -> lampgrid_scene::Material) -> f32 {
    let mut scene = Scene::new();
    let receiver = quad(&mut scene, Vec3::ZERO, Vec3::X, Vec3::Y, grey(0.0, 0.0));
    quad(&mut scene, Vec3::Z, Vec3::Y, Vec3::X, grey(0.0, 1.0));
    let material = make(&mut scene);
    let material = scene.add_material(material).unwrap();
    let corners = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];
    let mut sheet =
        Mesh::new(corners.map(|it| it.extend(0.999)).into(), vec![[0, 1, 2], [0, 2, 3]], material);
    sheet.uvs[0] = corners.into();
    place(&mut scene, sheet);
    mean(&scene, &solve(&scene, options(0.3, 256)), receiver) / 0.199825
}

#[test]
fn light_passes_holes_and_blended_surfaces() {
    for (mode, share) in
        [(AlphaMode::Opaque, 0.0), (AlphaMode::Mask { cutoff: 0.5 }, 0.5), (AlphaMode::Blend, 0.5)]
    {
        let passed = through(|scene| {
            let half = scene.add_texture(Texture::new(2, 1, vec![[0; 4], [0, 0, 0, 255]], true).unwrap());
            let mut material = grey(0.0, 0.0);
            material.alpha_mode = mode;
            material.base_color_texture = Some(TextureUse::new(half));
            material
        });
        assert!((passed - share).abs() < 0.03, "{passed} passes {mode:?}");
    }
}

#[test]
fn light_passes_glass_and_follows_a_pane_that_turns_opaque() {
    let glass = lampgrid_scene::Material::glass(Vec3::ONE);
    assert!((through(|_| glass.clone()) - 1.0).abs() < 0.03);

    let (mut scene, _) = furnished();
    let pane = quad(&mut scene, Vec3::Y, 2.0 * Vec3::Z, 2.0 * Vec3::X, glass.clone());
    let mut solver = Solver::new(options(0.7, 64)).unwrap();
    settle(&mut solver, &scene);
    let mesh = scene.instances().get(pane).unwrap().mesh;
    let material = scene.meshes().get(mesh).unwrap().parts[0].material;
    let mut opaque = glass;
    opaque.transmission = 0.0;
    scene.set_material(material, opaque).unwrap();
    assert!(error(&scene, &settle(&mut solver, &scene), &solve(&scene, options(0.7, 64))) < 0.03);
}

#[test]
fn a_texture_colours_the_bounce() {
    let (mut scene, chest) = furnished();
    let plain = solve(&scene, options(0.7, 64));
    let green = scene.add_texture(Texture::new(1, 1, vec![[0, 255, 0, 255]], true).unwrap());
    for (handle, material) in scene.clone().materials().iter() {
        let mut material = material.clone();
        material.base_color_texture = Some(TextureUse::new(green));
        scene.set_material(handle, material).unwrap();
    }
    let on_top = |solution: &lampgrid_radiosity::Solution| {
        solution.irradiance(chest.index(), 6, Side::Front, Vec2::splat(0.3))
    };
    let before = on_top(&plain);
    let after = on_top(&solve(&scene, options(0.7, 64)));
    assert_eq!((after.x, after.z), (0.0, 0.0));
    assert_within_a_percent(after.y, before.y);
}

#[test]
fn the_sun_bounces_onto_both_sides_and_keeps_to_its_layers() {
    let mut scene = Scene::new();
    quad(&mut scene, Vec3::ZERO, Vec3::X, Vec3::Y, grey(0.5, 0.0));
    let mut both = grey(0.0, 0.0);
    both.double_sided = true;
    let roof = quad(&mut scene, Vec3::Z, Vec3::X, Vec3::Y, both);
    let mut sun = Light::directional(Vec3::NEG_Z, 2.0).with_shadow(false);
    let handle = scene.add_light(sun).unwrap();
    let mut solver = Solver::new(options(0.2, 256)).unwrap();
    let mut under = |scene: &Scene| {
        settle(&mut solver, scene).irradiance(roof.index(), 0, Side::Back, Vec2::new(0.0, 0.5)).x
    };
    assert!((under(&scene) - 0.239).abs() < 0.02);
    scene.set_light(handle, sun.with_shadow(true)).unwrap();
    assert!(under(&scene) < 1e-6);
    sun.lit_layers = Layers(2);
    scene.set_light(handle, sun).unwrap();
    assert!(under(&scene) < 1e-6);
}

#[test]
fn a_lamp_behind_stained_glass_bounces_in_its_tint() {
    let bounced = |tint: Vec3| {
        let mut scene = Scene::new();
        quad(&mut scene, Vec3::ZERO, Vec3::X, Vec3::Y, grey(0.5, 0.0));
        let ceiling = quad(&mut scene, Vec3::Z, Vec3::Y, Vec3::X, grey(0.0, 0.0));
        quad(
            &mut scene,
            Vec3::new(0.4, 0.4, 0.89),
            0.2 * Vec3::X,
            0.2 * Vec3::Y,
            lampgrid_scene::Material::glass(tint),
        );
        scene.add_light(Light::point(DVec3::new(0.5, 0.5, 0.9), 1.0)).unwrap();
        mean(&scene, &solve(&scene, options(0.3, 64)), ceiling)
    };
    assert_within_a_percent(bounced(Vec3::splat(0.25)), 0.25 * bounced(Vec3::ONE));
}

#[test]
fn a_blended_surface_stops_and_reflects_its_alpha_of_the_light() {
    let veil = |color: f32, alpha: f32| {
        let mut material = grey(color, 0.0);
        material.alpha_mode = AlphaMode::Blend;
        material.base_color.w = alpha;
        material
    };
    let reflected = |material| {
        let mut scene = Scene::new();
        quad(&mut scene, Vec3::ZERO, Vec3::X, Vec3::Y, material);
        let ceiling = quad(&mut scene, Vec3::Z, Vec3::Y, Vec3::X, grey(0.0, 0.0));
        scene.add_light(Light::point(DVec3::splat(0.5), 1.0)).unwrap();
        mean(&scene, &solve(&scene, options(0.3, 256)), ceiling)
    };
    let of_solid = reflected(grey(0.8, 0.0));
    for alpha in [0.0, 0.25, 0.7, 1.0] {
        let passed = through(|_| veil(0.0, alpha));
        assert!((passed + alpha - 1.0).abs() < 0.03, "{passed} passes {alpha}");
        let share = reflected(veil(0.8, alpha)) / of_solid;
        assert!((share - alpha).abs() < 0.03, "{share} comes back from {alpha}");
    }
}
