//! Things that touch, or nearly: decals, shadows on a wide ground, and lamps against walls.

use lampgrid::glam::{DVec3, Mat3, Vec3, Vec4, dvec3, vec3};
use lampgrid::*;

use crate::support::*;

#[test]
fn a_contact_shadow_survives_on_a_ground_of_any_width() {
    for backend in BACKENDS {
        let mut eye = Eye::new(backend, Shadows::Rays);
        for (half, scale, radius) in [(1e4, 1.0, 0.0), (1e6, 1.0, 0.0), (1.0, 1e5, 0.0), (1e5, 1.0, 0.01)] {
            println!("{backend:?}: {half} × {scale}, radius {radius}");
            let mut scene = Scene::new();
            let grey = scene.add_material(Material::diffuse(Vec3::splat(0.5))).unwrap();
            let ground = scene.add_mesh(sheet(half, 0.0, grey)).unwrap();
            let mut transform = Transform::from_translation(dvec3(310.0, 0.0, -47.0));
            transform.linear = Mat3::from_rotation_y(0.4) * scale;
            scene.add_instance(Instance::new(ground, transform)).unwrap();
            // The camera sees through its back.
            let mut card = sheet(0.05, 0.002, grey);
            card.triangles.iter_mut().for_each(|corners| corners.reverse());
            place(&mut scene, card, DVec3::ZERO);
            let mut sun = Light::directional(vec3(0.3, -1.0, 0.2).normalize(), 10.0);
            sun.radius = radius;
            scene.add_light(sun).unwrap();
            let image = eye.see(&scene, &floor_view(DVec3::ZERO, 0.1, 64));
            assert_shadow(&image, 0.1, [[-0.05; 2], [0.05; 2]], 0.004);
        }
    }
}

#[test]
fn a_soft_light_does_not_poke_through_a_wall() {
    let mut scene = Scene::new();
    let grey = scene.add_material(Material::diffuse(Vec3::splat(0.5))).unwrap();
    place(&mut scene, sheet(8.0, 0.0, grey), DVec3::ZERO);
    // Of small panels, in the plane x = 0.
    let panel = scene.add_mesh(sheet(0.1, 0.0, grey)).unwrap();
    for (row, column) in (0..16).flat_map(|row| (-16..16).map(move |column| (row, column))) {
        let mut transform = Transform::from_translation(0.199 * dvec3(0.0, row.into(), column.into()));
        transform.linear = Mat3::from_cols(Vec3::Y, Vec3::NEG_X, Vec3::Z);
        scene.add_instance(Instance::new(panel, transform)).unwrap();
    }
    let mut lamp = Light::point(dvec3(-0.03, 2.0, 0.1), 100.0).with_range(20.0);
    lamp.radius = 0.3;
    scene.add_light(lamp).unwrap();
    for backend in BACKENDS {
        let mut eye = Eye::new(backend, Shadows::Rays);
        for soft_rays in [eye.settings.soft_rays, 16] {
            eye.settings.soft_rays = soft_rays;
            let image = eye.see(&scene, &floor_view(DVec3::ZERO, 1.5, 32));
            for row in image.pixels().chunks(32) {
                assert!(row[..16].iter().all(|pixel| pixel[0] > 2.0), "{backend:?}, {soft_rays}: {row:?}");
                assert!(row[16..].iter().all(|pixel| pixel[0] == 0.0), "{backend:?}, {soft_rays}: {row:?}");
            }
        }
    }
}

fn joined(mut first: Mesh, second: Mesh) -> Mesh {
    let offset = first.pose.positions.len() as u32;
    first.pose.positions.extend(second.pose.positions);
    first.uvs[0].extend(&second.uvs[0]);
    first.colors.extend(second.colors);
    first.triangles.extend(second.triangles.iter().map(|corners| corners.map(|corner| corner + offset)));
    first.parts.extend(second.parts);
    first
}

#[test]
fn a_decal_shows_on_what_it_lies_on() {
    let colored = |half, color: Vec3, material| {
        let mut mesh = sheet(half, 0.0, material);
        mesh.colors = vec![Vec4::from((color, 1.0)); 4];
        mesh
    };
    let view =
        View::new(Camera::looking_at(dvec3(1.0, 2.0, 3.0), DVec3::ZERO, Vec3::Y, 0.15), 48, 48).unwrap();
    for backend in BACKENDS {
        let mut eye = Eye::new(backend, Shadows::Rays);
        eye.settings.show = Show::Shaded;
        for case in ["instance", "later part", "earlier part", "overlay", "same material"] {
            let mut scene = Scene::new();
            scene.set_ambient(Vec3::ONE).unwrap();
            let [one, other] = [(); 2].map(|()| scene.add_material(Material::diffuse(Vec3::ONE)).unwrap());
            let floor = colored(10.0, Vec3::Y, one);
            let decal = colored(1.0, Vec3::X, other);
            let meshes = match case {
                "instance" => vec![floor, decal],
                "later part" => vec![joined(floor, decal)],
                "earlier part" => vec![joined(decal, floor)],
                "overlay" => vec![joined(floor, colored(9.0, Vec3::X, other))],
                _ => vec![joined(colored(1.0, Vec3::X, one), floor)],
            };
            for mesh in meshes {
                let mut transform = Transform::from_translation(DVec3::ZERO);
                transform.linear = Mat3::from_axis_angle(vec3(0.1, 0.2, 0.05).normalize(), 0.46);
                let mesh = scene.add_mesh(mesh).unwrap();
                scene.add_instance(Instance::new(mesh, transform)).unwrap();
            }
            for surfaces in [Surfaces::Rays, Surfaces::Raster] {
                eye.settings.surfaces = surfaces;
                let image = eye.see(&scene, &view);
                let hidden = image.pixels().iter().filter(|pixel| pixel[0] < 0.9).count();
                assert_eq!(hidden, 0, "{backend:?}, {surfaces:?}: {case}");
            }
        }
    }
}

#[test]
fn rasterised_slivers_are_where_rays_find_them() {
    const SLIVERS: u32 = 40_000;
    let mut scene = Scene::new();
    let grey = scene.add_material(Material::diffuse(Vec3::splat(0.5))).unwrap();
    let corner =
        |index: u32| vec3(10.0 * index as f32 / SLIVERS as f32 - 5.0, 0.0, [-5.0, 5.0][index as usize % 2]);
    let positions = (0..SLIVERS + 2).map(corner).collect();
    let triangles = (0..SLIVERS).map(|index| [index, index + 1 + index % 2, index + 2 - index % 2]).collect();
    place(&mut scene, Mesh::new(positions, triangles, grey), DVec3::ZERO);
    let mut light = Light::point(DVec3::Y, 10.0).with_range(20.0);
    light.casts_shadow = false;
    scene.add_light(light).unwrap();
    let view = floor_view(dvec3(2.0, 0.0, 1.0), 0.9, 24);
    let truth = Eye::new(BackendChoice::Cpu, Shadows::Rays).see(&scene, &view);
    for backend in GPU_BACKENDS {
        let mut eye = Eye::new(backend, Shadows::Rays);
        eye.settings.surfaces = Surfaces::Raster;
        assert_eq!(beyond_a_percent(&eye.see(&scene, &view), &truth), 0.0, "{backend:?}");
    }
}
