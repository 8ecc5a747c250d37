//! Live bounce light, against rooms whose light is known, and reflections.

use std::f32::consts::PI;

use lampgrid::glam::{DVec3, Vec3, dvec3, vec3};
use lampgrid::*;

use crate::support::*;

const ALBEDO: f32 = 0.6;
const CANDELA: f32 = 10.0;
const WALL: f32 = 0.02;
const LAMP: DVec3 = dvec3(-1.2, 1.2, 0.1);

fn live_eye(backend: BackendChoice) -> Eye {
    let mut eye = Eye::new(backend, Shadows::Rays);
    let mut options = LiveBounce::default();
    options.rows = 6;
    options.links = 64;
    eye.settings.live_bounce = Some(options);
    eye
}

fn after(eye: &mut Eye, frames: u32, scene: &Scene, view: &View) -> Image {
    (1..frames).for_each(|_| drop(eye.see(scene, view)));
    eye.see(scene, view)
}

fn mean(image: &Image) -> f32 {
    image.pixels().iter().map(|pixel| pixel[1]).sum::<f32>() / image.pixels().len() as f32
}

struct Rooms {
    scene: Scene,
    door: Handle<Instance>,
    lamp: Handle<Light>,
}

/// Two cubes of 2 m on one floor, with a lamp in that towards −x. The whole of the thin wall between them is a door.
fn rooms() -> Rooms {
    let mut scene = Scene::new();
    let grey = scene.add_material(Material::diffuse(Vec3::splat(ALBEDO))).unwrap();
    let mut hall = Mesh::cuboid(vec3(-2.0, 0.0, -1.0), vec3(2.0, 2.0, 1.0), grey);
    hall.triangles.iter_mut().for_each(|corners| corners.reverse());
    place(&mut scene, Mesh::new(hall.pose.positions, hall.triangles, grey), DVec3::ZERO);
    let door =
        place(&mut scene, Mesh::cuboid(vec3(0.0, -0.1, -1.1), vec3(WALL, 2.1, 1.1), grey), DVec3::ZERO);
    let lamp = scene.add_light(Light::point(LAMP, CANDELA).with_range(1e3)).unwrap();
    Rooms { scene, door, lamp }
}

fn view_of(from: DVec3, to: DVec3) -> View {
    View::new(Camera::looking_at(from, to, Vec3::Y, 1.2), 24, 24).unwrap()
}

#[test]
fn a_closed_room_keeps_its_energy_is_steady_and_follows_its_lamp() {
    let view = view_of(dvec3(-0.2, 1.0, 0.0), dvec3(-2.0, 0.8, 0.3));
    for backend in GPU_BACKENDS {
        let Rooms { mut scene, lamp, .. } = rooms();
        let direct = mean(&Eye::new(BackendChoice::Cpu, Shadows::Rays).see(&scene, &view));
        let mut eye = live_eye(backend);
        let settled = after(&mut eye, 14, &scene, &view);
        let expected = 4.0 * PI * CANDELA / 24.0 * ALBEDO / (1.0 - ALBEDO);
        assert!(
            ((mean(&settled) - direct) / expected - 1.0).abs() < 0.1,
            "{} for {expected}",
            mean(&settled) - direct
        );
        let mut last = settled.clone();
        for _ in 0..6 {
            let next = eye.see(&scene, &view);
            assert!(
                next.pixels()
                    .iter()
                    .zip(last.pixels())
                    .all(|(now, then)| (now[1] / then[1] - 1.0).abs() < 0.01)
            );
            last = next;
        }
        scene.set_light(lamp, Light::point(LAMP, 0.0)).unwrap();
        assert!(mean(&after(&mut eye, 10, &scene, &view)) < 0.1 * expected);
    }
}

#[test]
fn a_sealed_room_is_dark_until_its_door_opens() {
    let Rooms { mut scene, door, .. } = rooms();
    let mut eye = live_eye(BackendChoice::Vulkan);
    // Both rooms' floors, from under the ceiling. The wall is edge on, and lies between two columns.
    let view = floor_view(DVec3::ZERO, 0.96, 24);
    let sealed = after(&mut eye, 14, &scene, &view);
    let brightest_beyond =
        sealed.pixels().chunks(24).flat_map(|row| &row[12..]).fold(0.0, |most, it| it[1].max(most));
    assert!(brightest_beyond < 0.005 * mean(&sealed), "{brightest_beyond}");

    let view = view_of(dvec3(0.3, 1.0, 0.0), dvec3(2.0, 1.0, 0.0));
    let shut = mean(&after(&mut eye, 14, &scene, &view));
    scene.move_instance(door, Transform::from_translation(DVec3::Z)).unwrap();
    let direct = mean(&Eye::new(BackendChoice::Cpu, Shadows::Rays).see(&scene, &view));
    let soon = mean(&after(&mut eye, 10, &scene, &view)) - direct;
    let at_last = mean(&after(&mut eye, 20, &scene, &view)) - direct;
    assert!(shut < 0.005 * mean(&sealed) && at_last > 0.5, "{shut} and {at_last}");
    assert!((soon / at_last - 1.0).abs() < 0.1, "{soon} of {at_last}");
}

#[test]
#[ignore = "long: `cargo xtask test-long` runs it"]
fn it_agrees_with_radiosity_under_every_source_and_round_what_has_moved() {
    let Base { mut scene, light, grey, plate } = base(DVec3::ZERO);
    place(&mut scene, Mesh::cuboid(vec3(-2.0, 0.0, -1.1), vec3(2.0, 2.5, -1.0), grey), DVec3::ZERO);
    let body = place(&mut scene, Mesh::cuboid(vec3(-0.3, 0.0, -0.3), vec3(0.3, 1.0, 0.3), grey), DVec3::ZERO);
    scene.remove_instance(plate).unwrap();
    scene.set_light(light, Light::disc(dvec3(1.0, 2.0, 0.0), Vec3::NEG_Z, 0.3, 30.0)).unwrap();
    scene.set_sky(Some(Sky::new(SkyImage::uniform(vec3(0.1, 0.2, 0.4)).unwrap()))).unwrap();
    let mut neon = Material::diffuse(Vec3::ZERO);
    neon.emission = vec3(40.0, 0.0, 0.0);
    let neon = scene.add_material(neon).unwrap();
    place(&mut scene, Mesh::cuboid(Vec3::ZERO, Vec3::splat(0.2), neon), dvec3(-1.5, 1.0, -0.4));
    let view = view_of(dvec3(0.5, 1.5, 3.0), 0.5 * DVec3::Y);

    let mut eye = live_eye(BackendChoice::Vulkan);
    eye.settings.live_bounce.iter_mut().for_each(|options| options.rows = 12);
    for step in 0..16 {
        scene.move_instance(body, Transform::from_translation(0.05 * f64::from(step) * DVec3::X)).unwrap();
        eye.see(&scene, &view);
    }
    let mut solved = Eye::new(BackendChoice::Cpu, Shadows::Rays);
    let mut options = BounceOptions::default().with_element_size(0.4);
    options.direct_emission = false;
    let direct = solved.see(&scene, &view);
    solved.settings.bounce = Some(Bouncer::new(options).unwrap().converge(&scene, |_| ()).unwrap());
    let truth = solved.see(&scene, &view);
    let live = wrong(&eye.see(&scene, &view), &truth);
    assert!(live < 5.0 && wrong(&direct, &truth) > 20.0, "{live} and {}", wrong(&direct, &truth));
}

#[test]
fn among_much_that_moves_a_door_stirs_the_patches_near_it() {
    let Rooms { mut scene, door, .. } = rooms();
    let grey = scene.add_material(Material::diffuse(Vec3::splat(ALBEDO))).unwrap();
    let crate_at = |index: u32| dvec3(40.0 + f64::from(index), 0.0, 0.0);
    let crates: Vec<_> = (0..24)
        .map(|index| place(&mut scene, Mesh::cuboid(Vec3::ZERO, Vec3::ONE, grey), crate_at(index)))
        .collect();
    let view = view_of(dvec3(0.3, 1.0, 0.0), dvec3(2.0, 1.0, 0.0));
    let mut eye = live_eye(BackendChoice::Vulkan);
    let mut height = 0.0;
    let mut mean_after = |frames: u32, scene: &mut Scene| {
        let frame = |_| {
            height += 0.01;
            for (&moved, index) in crates.iter().zip(0..) {
                scene
                    .move_instance(moved, Transform::from_translation(crate_at(index) + height * DVec3::Y))
                    .unwrap();
            }
            mean(&eye.see(scene, &view))
        };
        (0..frames).map(frame).collect::<Vec<f32>>()[frames as usize - 1]
    };
    mean_after(8, &mut scene);
    scene.move_instance(door, Transform::from_translation(DVec3::Z)).unwrap();
    let direct = mean(&Eye::new(BackendChoice::Cpu, Shadows::Rays).see(&scene, &view));
    let soon = mean_after(10, &mut scene) - direct;
    let at_last = mean(&after(&mut live_eye(BackendChoice::Vulkan), 24, &scene, &view)) - direct;
    assert!((soon / at_last - 1.0).abs() < 0.1, "{soon} of {at_last}");
}

#[test]
fn the_light_does_not_depend_on_where_a_door_has_been() {
    // Where the door parts the hall, and how far it then slides.
    for (across, slide) in [(-0.3, 1.0), (0.3, 1.0), (0.0, -1.0)] {
        let Rooms { mut scene, door, .. } = rooms();
        let shut = across * DVec3::X;
        let view = view_of(shut + dvec3(0.3, 1.0, 0.0), dvec3(2.0, 1.0, 0.0));
        let mut eye = live_eye(BackendChoice::Vulkan);
        scene.move_instance(door, Transform::from_translation(shut)).unwrap();
        after(&mut eye, 6, &scene, &view);
        scene.move_instance(door, Transform::from_translation(shut + slide * DVec3::Z)).unwrap();
        let direct = mean(&Eye::new(BackendChoice::Cpu, Shadows::Rays).see(&scene, &view));
        let followed = mean(&after(&mut eye, 10, &scene, &view)) - direct;
        let fresh = mean(&after(&mut live_eye(BackendChoice::Vulkan), 12, &scene, &view)) - direct;
        assert!((followed / fresh - 1.0).abs() < 0.1, "{followed} of {fresh}, at {across} by {slide}");
    }
}

#[test]
fn pixels_that_interpolate_wide_patches_keep_a_sealed_room_dark() {
    let Rooms { scene, .. } = rooms();
    let [narrow, wide] = [(BackendChoice::Vulkan, 24), (BackendChoice::Wgpu, 96)].map(|(backend, side)| {
        // Nudged, so that the wall lies between two points of the coarse lattice.
        after(&mut live_eye(backend), 12, &scene, &floor_view(0.04 * DVec3::X, 0.96, side))
    });
    let brightest_beyond =
        wide.pixels().chunks(96).flat_map(|row| &row[47..]).fold(0.0, |most, it| it[1].max(most));
    assert!(brightest_beyond < 0.005 * mean(&wide), "{brightest_beyond}");
    assert!((mean(&wide) / mean(&narrow) - 1.0).abs() < 0.06, "{} and {}", mean(&wide), mean(&narrow));
}

#[test]
fn it_is_refused_by_name_where_it_cannot_run() {
    let mut eye = live_eye(BackendChoice::Cpu);
    let error =
        eye.renderer.render(&Scene::new(), &floor_view(DVec3::ZERO, 1.0, 2), &eye.settings).unwrap_err();
    assert!(error.to_string().contains("live bounce light"), "{error}");
}

#[test]
fn a_mirror_and_a_pane_show_the_lit_and_shadowed_scene() {
    let floor = |x: f64| dvec3(x, 0.0, 0.0);
    for mut eye in BACKENDS.map(|backend| Eye::new(backend, Shadows::Rays)) {
        eye.settings.show = Show::Shaded;
        eye.settings.reflections = true;
        let Base { mut scene, .. } = base(DVec3::ZERO);
        let mut smooth = Material::default();
        smooth.roughness = 0.0;
        let handle = scene.add_material(smooth.clone()).unwrap();
        place(&mut scene, Mesh::cuboid(vec3(-3.0, 0.0, -2.1), vec3(3.0, 3.0, -2.0), handle), DVec3::ZERO);
        let mut luminance = |scene: &Scene, from: DVec3, to: DVec3| {
            eye.see(scene, &View::new(Camera::looking_at(from, to, Vec3::Y, 0.01), 1, 1).unwrap()).pixels()[0]
                [0]
        };
        let in_mirror = |x: f64| (floor(x) + dvec3(0.0, 0.5, 0.0), floor(x) - 4.0 * DVec3::Z);
        let seen = luminance(&scene, dvec3(2.0, 1.0, 1.0), floor(2.0));
        let (from, to) = in_mirror(2.0);
        assert!((luminance(&scene, from, to) / seen - 1.0).abs() < 0.01);
        let (shaded_from, shaded_to) = in_mirror(0.5);
        assert!(luminance(&scene, shaded_from, shaded_to) < 1e-3 * seen);

        smooth.metallic = 0.0;
        smooth.transmission = 1.0;
        smooth.base_color = Vec3::ZERO.extend(1.0);
        scene.set_material(handle, smooth).unwrap();
        assert!((luminance(&scene, from, to) / seen - 0.04).abs() < 0.002);
    }
}

#[test]
#[ignore = "long: `cargo xtask test-long` runs it"]
fn an_emitter_shows_once_in_a_mirror_and_through_a_pane() {
    let mut chrome = Material::default();
    chrome.roughness = 0.0;
    let mut screen = Material::diffuse(Vec3::ZERO);
    screen.emission = Vec3::splat(10.0);
    let view = View::new(Camera::looking_at(DVec3::ZERO, DVec3::NEG_Z, Vec3::Y, 0.01), 1, 1).unwrap();
    for mut eye in BACKENDS.map(|backend| Eye::new(backend, Shadows::Rays)) {
        eye.settings.show = Show::Shaded;
        eye.settings.reflections = true;
        for (material, screen_at) in [(chrome.clone(), 2.0), (Material::glass(Vec3::ONE), -2.0)] {
            let mut scene = Scene::new();
            for (material, z) in [(material, -1.0), (screen.clone(), screen_at)] {
                let material = scene.add_material(material).unwrap();
                place(
                    &mut scene,
                    Mesh::cuboid(vec3(-1.0, -1.1, -0.01), vec3(1.2, 1.0, 0.0), material),
                    z * DVec3::Z,
                );
            }
            let seen = eye.see(&scene, &view).pixels()[0][0];
            assert!((9.0..10.2).contains(&seen), "{seen}");
        }
    }
}
