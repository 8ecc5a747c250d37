use std::f32::consts::PI;

use fastrand::Rng;
use glam::{DVec3, Quat, Vec3};
use lampgrid_frame::Receiver;
use lampgrid_scene::{
    AlphaMode, Instance, Layers, Light, Material, Mesh, Scene, Texture, TextureUse, Transform,
};
use proptest::prelude::*;

use crate::support::{add_square, any_point, assert_near, exact, light_at, seeded};

#[test]
fn an_edge_hides_its_segment_of_the_disc() {
    let lamp = Light::point(2.0 * DVec3::Y, 4.0).with_radius(0.2);
    let sun = Light::directional(Vec3::NEG_Y, 1.0).with_radius(0.1_f32.atan());
    for light in [lamp, sun] {
        for step in -5..=5_i8 {
            // At a height of 1 the cone's radius is 0.1, and the roof ends this many radii from its axis.
            let edge = f32::from(step) / 5.0;
            let mut scene = Scene::new();
            add_square(&mut scene, Vec3::new(0.1 * edge - 1.0, 1.0, 0.0).into(), 1.0, Material::default());
            scene.add_light(light).unwrap();
            let segment = (edge.acos() - edge * (1.0 - edge * edge).sqrt()) / PI;
            let found = light_at(&scene, &[Receiver::on_surface(DVec3::ZERO, Vec3::Y)], &exact())[0];
            assert!((found.x - segment).abs() < 0.035, "{found} is not {segment}");
        }
    }
}

#[test]
fn a_surface_does_not_shadow_itself_from_a_half_risen_light() {
    let mut scene = Scene::new();
    add_square(&mut scene, DVec3::ZERO, 10.0, Material::default());
    let light = Light::point(DVec3::new(0.0, 0.05, 0.0), 1.0).with_radius(0.5);
    scene.add_light(light).unwrap();
    let random = &mut Rng::with_seed(1);
    let on_floor = |_| Receiver::on_surface(any_point(random, 9.0).with_y(0.0).into(), Vec3::Y);
    let receivers: Vec<Receiver> = (0..500).map(on_floor).collect();
    for (found, receiver) in light_at(&scene, &receivers, &exact()).into_iter().zip(receivers) {
        assert_near(found, light.irradiance(receiver.position, Vec3::Y), 1e-4);
    }
}

/// Triangles of every kind of material, in stretched and mirrored instances on two layers.
fn thicket(random: &mut Rng) -> Scene {
    let mut scene = Scene::new();
    let texels = (0..16).map(|_| [random.u8(..), 255, 128, random.u8(..)]).collect();
    let texture = TextureUse::new(scene.add_texture(Texture::new(4, 4, texels, true).unwrap()));
    let mut materials = [
        Material::default(),
        Material::default(),
        Material::default(),
        Material::glass(Vec3::new(0.9, 0.5, 0.1)),
    ];
    materials[1].alpha_mode = AlphaMode::Mask { cutoff: 0.5 };
    materials[2].alpha_mode = AlphaMode::Blend;
    for material in &mut materials[1..3] {
        material.base_color_texture = Some(texture);
    }
    for material in materials {
        let mut positions = Vec::new();
        for _ in 0..150 {
            let center = any_point(random, 1.0);
            positions.extend([0; 3].map(|_| center + any_point(random, 0.15)));
        }
        let triangles = (0..150).map(|index| [0, 1, 2].map(|corner| 3 * index + corner)).collect();
        let mut mesh = Mesh::new(positions, triangles, scene.add_material(material).unwrap());
        mesh.uvs[0] = (0..450).map(|_| any_point(random, 1.0).truncate()).collect();
        let mesh = scene.add_mesh(mesh).unwrap();
        for layer in [1, 2] {
            let rotation = Quat::from_scaled_axis(any_point(random, 2.0));
            let scale = any_point(random, 1.0).signum() * (1.5 + any_point(random, 1.0));
            let mut instance =
                Instance::new(mesh, Transform::new(any_point(random, 1.0).into(), rotation, scale));
            instance.layers = Layers(layer);
            scene.add_instance(instance).unwrap();
        }
    }
    scene
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_cone_gives_what_its_64_rays_give(seed: u64, sun: bool, radius in 0.001..1.2_f32, layers in 1..4_u8) {
        let random = &mut Rng::with_seed(seed);
        let mut scene = thicket(random);
        let position = any_point(random, 2.0);
        let mut light = if sun { Light::directional(position, 1.0) } else { Light::point(position.into(), 1.0) };
        light.caster_layers = Layers(layers);
        scene.add_light(light.with_radius(radius)).unwrap();
        let any_receiver = |_| {
            let mut receiver = Receiver::in_air(any_point(random, 3.0).into());
            receiver.normal = random.bool().then(|| any_point(random, 1.0));
            receiver
        };
        let receivers: Vec<Receiver> = (0..64).map(any_receiver).collect();
        let mut settings = exact();
        settings.translucent_shadows = random.bool();
        let cones = light_at(&scene, &receivers, &settings);
        settings.soft_cones = false;
        let rays = light_at(&scene, &receivers, &settings);
        // In samples. Rounding may move a ray that passes an edge.
        let differences = receivers.iter().zip(cones).zip(rays).map(|((receiver, cone), rays)| {
            64.0 * (cone - rays).abs().max_element() / light.incident(receiver.position).lux.x
        });
        let total: f32 = differences.sum();
        prop_assert!(total < 2.0, "{total}");
    }
}
