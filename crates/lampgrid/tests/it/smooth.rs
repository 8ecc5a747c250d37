//! Smooth surfaces show no facets, and bent normals are obeyed.

use std::f32::consts::{PI, TAU};

use lampgrid::glam::{DVec3, Vec3, dvec3, vec3};
use lampgrid::*;

use crate::support::*;

const SIDE: u32 = 96;

/// A ball of radius 1, with half as many rings as `segments`.
fn ball(segments: u32, material: Handle<Material>) -> Mesh {
    let rings = segments / 2;
    let point = |index: u32| {
        let around = TAU * (index % segments) as f32 / segments as f32;
        let down = PI * (index / segments) as f32 / rings as f32;
        vec3(down.sin() * around.cos(), down.cos(), down.sin() * around.sin())
    };
    let positions: Vec<Vec3> = (0..segments * (rings + 1)).map(point).collect();
    let quad = |index: u32| {
        let next = index - index % segments + (index + 1) % segments;
        [[index, next, next + segments], [index, next + segments, index + segments]]
    };
    let mut mesh = Mesh::new(positions.clone(), (0..segments * rings).flat_map(quad).collect(), material);
    mesh.pose.normals = positions;
    mesh
}

fn white_scene() -> (Scene, Handle<Material>) {
    let mut scene = Scene::new();
    let white = scene.add_material(Material::diffuse(Vec3::ONE)).unwrap();
    (scene, white)
}

/// It gives a white surface that faces it a luminance of 1.
fn sun_from(towards: Vec3) -> Light {
    Light::directional(-towards.normalize(), PI)
}

fn shaded_eyes() -> impl Iterator<Item = Eye> {
    every_eye().map(|mut eye| {
        eye.settings.show = Show::Shaded;
        eye
    })
}

#[test]
fn shadows_leave_a_lone_ball_as_its_normals_shade_it() {
    let view =
        View::new(Camera::looking_at(dvec3(0.2, 0.4, 4.0), DVec3::ZERO, Vec3::Y, 0.4), SIDE, SIDE).unwrap();
    for mut eye in shaded_eyes() {
        for (segments, radius) in [(8, 0.0), (14, 0.0), (32, 0.0), (14, 0.02)] {
            let (mut scene, white) = white_scene();
            place(&mut scene, ball(segments, white), DVec3::ZERO);
            let mut sun = sun_from(vec3(1.0, 0.45, 0.1));
            sun.radius = radius;
            scene.add_light(sun).unwrap();
            let image = eye.see(&scene, &view);
            let pairs = image.pixels().chunks(SIDE as usize).flat_map(|row| row.windows(2));
            let steps = pairs
                .filter(|pair| pair[0][3] * pair[1][3] > 0.0)
                .map(|pair| (pair[0][0] - pair[1][0]).abs());
            let greatest = steps.fold(0.0, f32::max);
            assert!(greatest > 0.005 && greatest < 0.06, "{segments} segments, radius {radius}: {greatest}");
        }
    }
}

#[test]
fn a_speck_on_a_smooth_ball_keeps_its_shadow() {
    let (mut scene, white) = white_scene();
    place(&mut scene, ball(8, white), -DVec3::Y);
    // Far under the smooth surface, and just over a facet.
    let mut speck = sheet(0.03, 0.0, white);
    speck.triangles.iter_mut().for_each(|corners| corners.reverse());
    let at = dvec3(0.3, -0.1, 0.12);
    place(&mut scene, speck, at);
    scene.add_light(sun_from(Vec3::Y)).unwrap();
    for mut eye in shaded_eyes() {
        assert_shadow(&eye.see(&scene, &floor_view(at, 0.06, SIDE)), 0.06, [[-0.03; 2], [0.03; 2]], 0.004);
    }
}

#[test]
fn a_leaf_is_lit_by_its_bent_normals_and_still_takes_shadows() {
    let towards_sun = vec3(1.0, -0.3, 0.0).normalize();
    for mut eye in shaded_eyes() {
        for (radius, is_blocked) in [(0.0, false), (0.05, false), (0.0, true)] {
            let (mut scene, white) = white_scene();
            let mut leaf = sheet(0.5, 0.0, white);
            leaf.pose.normals = vec![Vec3::X; 4];
            place(&mut scene, leaf, DVec3::ZERO);
            if is_blocked {
                place(&mut scene, sheet(9.0, -0.5, white), DVec3::ZERO);
            }
            let mut sun = sun_from(towards_sun);
            sun.radius = radius;
            scene.add_light(sun).unwrap();
            let wanted = if is_blocked { 0.0 } else { towards_sun.x };
            for pixel in eye.see(&scene, &floor_view(DVec3::ZERO, 0.4, 16)).pixels() {
                assert!((pixel[0] - wanted).abs() < 0.01, "{radius} {is_blocked}: {pixel:?}");
            }
        }
    }
}

#[test]
fn smoothed_normals_let_no_light_into_a_sealed_room() {
    let (mut scene, white) = white_scene();
    let mut room = ball(4, white);
    room.triangles.iter_mut().for_each(|corners| corners.reverse());
    room.pose.normals.iter_mut().for_each(|normal| *normal = -*normal);
    room.pose.positions.iter_mut().for_each(|position| *position *= vec3(9.0, 2.0, 3.0));
    place(&mut scene, room, DVec3::ZERO);
    for towards in [vec3(1.0, 0.1, 0.2), vec3(-1.0, -0.3, 0.1), vec3(0.1, -0.4, 1.0)] {
        scene.add_light(sun_from(towards)).unwrap();
    }
    for mut eye in shaded_eyes().filter(|eye| eye.settings.shadows == Shadows::Rays) {
        let image = eye.see(&scene, &floor_view(DVec3::ZERO, 0.9, 32));
        assert!(image.pixels().iter().all(|pixel| pixel[0] == 0.0 && pixel[3] == 1.0));
    }
}

#[test]
fn irradiance_is_that_of_the_flat_triangle() {
    let (mut scene, white) = white_scene();
    let mut floor = sheet(1.0, 0.0, white);
    floor.pose.normals = vec![vec3(-0.8, 0.6, 0.0); 4];
    place(&mut scene, floor, DVec3::ZERO);
    scene.add_light(sun_from(vec3(0.8, 0.6, 0.0))).unwrap();
    for mut eye in every_eye() {
        let lux = eye.see(&scene, &floor_view(DVec3::ZERO, 0.4, 8)).pixels()[0][0];
        assert!((lux - 0.6 * PI).abs() < 0.01, "{lux}");
    }
}
