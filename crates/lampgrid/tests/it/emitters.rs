//! Emissive surfaces as lights, against sums over many points of their triangles.

use std::f32::consts::TAU;

use lampgrid::glam::{DVec3, Quat, Vec2, Vec3, vec3};
use lampgrid::*;

use crate::area::{HALF, SIDE, Speck, assert_lit_by, floor_points, unlit_base};
use crate::support::*;

const ABOVE: DVec3 = DVec3::new(0.3, 3.0, -0.2);

fn glowing(luminance: Vec3) -> Material {
    let mut material = Material::diffuse(Vec3::ZERO);
    material.emission = luminance;
    material
}

/// A circle of radius `tube` swept round the y axis, at `radius` from it.
fn ring(radius: f32, tube: f32, material: Handle<Material>) -> Mesh {
    const AROUND: u32 = 48;
    const ACROSS: u32 = 8;
    let position = |vertex: u32| {
        let across = Vec2::from_angle(TAU * (vertex % ACROSS) as f32 / ACROSS as f32) * tube;
        Quat::from_rotation_y(TAU * (vertex / ACROSS) as f32 / AROUND as f32)
            * vec3(radius + across.x, across.y, 0.0)
    };
    let quad = |vertex: u32| {
        let at = |around: u32, across: u32| {
            (vertex / ACROSS + around) % AROUND * ACROSS + (vertex + across) % ACROSS
        };
        [[at(0, 0), at(1, 0), at(1, 1)], [at(0, 0), at(1, 1), at(0, 1)]]
    };
    let vertices = 0..AROUND * ACROSS;
    Mesh::new(vertices.clone().map(position).collect(), vertices.flat_map(quad).collect(), material)
}

/// Of an instance that hides none of itself. A textured one is red where u is below a half, and else green.
fn specks_of(scene: &Scene, instance: Handle<Instance>) -> Vec<Speck> {
    let Instance { mesh, transform, .. } = *scene.instances().get(instance).unwrap();
    let mesh = scene.meshes().get(mesh).unwrap();
    let count = 3000 / mesh.triangles.len() as u32;
    let mut specks = Vec::new();
    for (vertices, material) in mesh.faces() {
        let material = scene.materials().get(material).unwrap();
        let [a, b, c] =
            vertices.map(|vertex| transform.point(mesh.pose.positions[vertex as usize]).as_vec3());
        let area = 0.5 * (b - a).cross(c - a) * transform.linear.determinant().signum() / count as f32;
        for step in 0..count {
            let out = ((step as f32 + 0.5) / count as f32).sqrt();
            let aside = (0.5 + step as f32 * 0.618_034).fract();
            let weights = vec3(1.0 - out, out * (1.0 - aside), out * aside);
            let tint = material.emission_texture.map_or(Vec3::ONE, |_| {
                let u = Vec3::from(vertices.map(|vertex| mesh.uvs[0][vertex as usize].x)).dot(weights);
                if u < 0.5 { Vec3::X } else { Vec3::Y }
            });
            let position = a * weights.x + b * weights.y + c * weights.z;
            let sides = [area, -area].into_iter().take(1 + usize::from(material.double_sided));
            specks.extend(sides.map(|area| Speck { position, area, luminance: material.emission * tint }));
        }
    }
    specks
}

fn view() -> View {
    floor_view(DVec3::ZERO, HALF, SIDE)
}

#[test]
fn they_light_and_shadow_as_their_triangles_do_and_follow_every_edit() {
    for mut eye in BACKENDS.map(|backend| Eye::new(backend, Shadows::Rays)) {
        let mut scene = unlit_base();
        let mut check = |scene: &Scene, instance: Handle<Instance>, what: &str| {
            println!("{:?}: {what}", eye.renderer);
            assert_lit_by(&eye.see(scene, &view()), &specks_of(scene, instance), 0.1);
            assert_eq!(eye.renderer.stats().emitters, 1);
        };
        let neon = scene.add_material(glowing(vec3(100.0, 20.0, 40.0))).unwrap();
        let hoop = place(&mut scene, ring(0.6, 0.03, neon), ABOVE);
        check(&scene, hoop, "a ring");
        scene.remove_instance(hoop).unwrap();

        let board = place(&mut scene, Mesh::cuboid(vec3(-0.6, 0.0, 0.0), vec3(0.6, 0.3, 0.05), neon), ABOVE);
        check(&scene, board, "a board");
        let turn = Quat::from_rotation_x(0.9) * Quat::from_rotation_y(0.4);
        scene.move_instance(board, Transform::new(ABOVE + DVec3::X, turn, vec3(-2.0, 3.0, 1.0))).unwrap();
        check(&scene, board, "turned, stretched and mirrored");
        scene.move_instance(board, Transform::new(ABOVE, turn, Vec3::splat(1e-3))).unwrap();
        scene.set_material(neon, glowing(vec3(0.0, 1e8, 1e7))).unwrap();
        scene.add_light(Light::point(DVec3::Y, 0.0)).unwrap();
        check(&scene, board, "tiny and bright, with another id");
        scene.remove_instance(board).unwrap();

        let mut screen = glowing(Vec3::splat(10.0));
        let texels = (0..64).map(|x| if x < 32 { [255, 0, 0, 255] } else { [0, 255, 0, 255] });
        let texture =
            scene.add_texture(Texture::new(64, 64, texels.cycle().take(64 * 64).collect(), true).unwrap());
        screen.emission_texture = Some(TextureUse::new(texture));
        screen.double_sided = true;
        let screen = scene.add_material(screen).unwrap();
        // Under the plate, since a slot of the mask has one shadow for all colours.
        let screen = place(&mut scene, sheet(1.5, 0.0, screen), 1.3 * DVec3::Y);
        check(&scene, screen, "a screen");
        let mesh = scene.instances().get(screen).unwrap().mesh;
        let mut pose = scene.meshes().get(mesh).unwrap().pose.clone();
        pose.positions.iter_mut().for_each(|position| *position *= vec3(0.5, 1.0, 1.5));
        scene.pose_mesh(mesh, pose).unwrap();
        check(&scene, screen, "posed");

        eye.settings.emitters = Emitters::Off;
        assert!(eye.see(&scene, &view()).pixels().iter().all(|pixel| pixel[..3] == [0.0; 3]));
    }
}

#[test]
fn the_light_has_no_step_as_pieces_merge() {
    let mut scene = Scene::new();
    let neon = scene.add_material(glowing(Vec3::splat(100.0))).unwrap();
    place(&mut scene, ring(0.6, 0.03, neon), DVec3::ZERO);
    let way = vec3(0.6, 0.64, 0.48);
    let distances: Vec<f32> = (0..1500).map(|step| 1.002_f32.powi(step)).collect();
    let receivers: Vec<_> =
        distances.iter().map(|&far| Receiver::on_surface((way * far).as_dvec3(), -way)).collect();
    let mut eye = Eye::new(BackendChoice::Cpu, Shadows::Off);
    eye.settings.cutoff_lux = Some(0.0);
    let lux = eye.renderer.light_at(&scene, &receivers, &eye.settings).unwrap();
    let candela: Vec<f32> = lux.iter().zip(distances).map(|(lux, far)| lux.x * far * far).collect();
    assert!(candela.windows(2).all(|pair| (pair[1] / pair[0] - 1.0).abs() < 0.003));
}

#[test]
fn however_many_there_are_a_picture_keeps_most_of_the_light_between_them() {
    for side in [2, 6, 20] {
        let mut scene = Scene::new();
        let neon = scene.add_material(glowing(Vec3::splat(100.0))).unwrap();
        let sign = scene.add_mesh(Mesh::cuboid(Vec3::ZERO, Vec3::splat(0.3), neon)).unwrap();
        for at in 0..side * side {
            let place = DVec3::new(8.0 * f64::from(at % side), 2.0, 8.0 * f64::from(at / side));
            scene.add_instance(Instance::new(sign, Transform::from_translation(place))).unwrap();
        }
        let between = 4.0 * f64::from(side - 1);
        let on_floor = [Receiver::on_surface(DVec3::new(between, 0.0, between), Vec3::Y)];
        let mut eye = Eye::new(BackendChoice::Cpu, Shadows::Off);
        let [chosen, all] = [None, Some(0.0)].map(|cutoff_lux| {
            eye.settings.cutoff_lux = cutoff_lux;
            eye.renderer.light_at(&scene, &on_floor, &eye.settings).unwrap()[0].x
        });
        assert!(chosen > 0.85 * all && chosen <= all, "{chosen} of {all} lux among {side}²");
    }
}

#[test]
fn none_shines_out_of_a_sealed_box_or_from_its_back() {
    for mut eye in BACKENDS.map(|backend| Eye::new(backend, Shadows::Rays)) {
        let mut scene = unlit_base();
        let [neon, green, blue] = Vec3::AXES.map(|color| scene.add_material(glowing(100.0 * color)).unwrap());
        let wood = scene.add_material(Material::diffuse(Vec3::ONE)).unwrap();
        place(&mut scene, ring(0.6, 0.03, neon), ABOVE);
        let half = vec3(0.65, 0.05, 0.65);
        place(&mut scene, Mesh::cuboid(-half, half, wood), ABOVE);
        let mut room = Mesh::cuboid(Vec3::ZERO, Vec3::splat(0.5), green);
        room.triangles.iter_mut().for_each(|corners| corners.reverse());
        place(&mut scene, room, ABOVE + 2.0 * DVec3::X);
        place(&mut scene, sheet(1.0, 0.0, blue), ABOVE - 3.0 * DVec3::X);
        let image = eye.see(&scene, &view());
        let lit: Vec<_> =
            floor_points().zip(image.pixels()).filter(|(_, pixel)| pixel[..3] != [0.0; 3]).collect();
        assert!(lit.is_empty(), "{:?}: {lit:?}", eye.renderer);
    }
}

#[test]
fn bounce_light_does_not_count_them_twice() {
    let mut scene = unlit_base();
    let neon = scene.add_material(glowing(Vec3::splat(10.0))).unwrap();
    place(&mut scene, Mesh::cuboid(vec3(-1.0, 0.0, -1.0), vec3(1.0, 0.1, 1.0), neon), ABOVE);
    let mut eye = Eye::new(BackendChoice::Cpu, Shadows::Rays);
    let mut total = |bounce| {
        eye.settings.bounce = bounce;
        eye.see(&scene, &view()).pixels().iter().map(|pixel| pixel[0]).sum::<f32>()
    };
    let direct = total(None);
    for direct_emission in [true, false] {
        let mut options = BounceOptions::default().with_element_size(0.7);
        options.direct_emission = direct_emission;
        let bounce = Bouncer::new(options).unwrap().converge(&scene, |_| ()).unwrap();
        assert_eq!(bounce.has_emission(), direct_emission);
        let ratio = total(Some(bounce)) / direct;
        assert!((0.95..1.08).contains(&ratio), "{ratio}");
    }
}
