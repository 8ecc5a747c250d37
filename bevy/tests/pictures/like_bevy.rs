//! The same app with and without the plug-in.

use bevy::camera::{Exposure, Hdr};
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::light::{IrradianceVolume, PointLightShadowMap};
use bevy::material::OpaqueRendererMethod;
use bevy::pbr::{ScreenSpaceAmbientOcclusion, ScreenSpaceReflections};
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy_lampgrid::{Lampgrid, Shadows};

use crate::headless;
use crate::stage::{LAMP, LUMENS, SIZE, Stage, at, matt};

const WITHIN: f32 = 0.02;

/// A row of balls of every kind of material.
fn furnish(stage: &mut Stage) {
    let plain = StandardMaterial::from(Color::srgb(0.8, 0.5, 0.3));
    let materials = [
        plain.clone(),
        StandardMaterial { metallic: 1.0, perceptual_roughness: 0.35, ..plain.clone() },
        StandardMaterial { clearcoat: 1.0, clearcoat_perceptual_roughness: 0.3, ..plain.clone() },
        StandardMaterial { emissive: LinearRgba::rgb(0.0, 0.1, 0.3), ..plain.clone() },
        StandardMaterial { unlit: true, ..plain.clone() },
        StandardMaterial { opaque_render_method: OpaqueRendererMethod::Forward, ..plain.clone() },
        StandardMaterial::from(Color::srgba(0.3, 0.8, 0.5, 0.6)),
        matt(Color::srgb(0.3, 0.4, 0.9)),
    ];
    for (index, material) in materials.into_iter().enumerate() {
        let place = Vec3::new((index % 4) as f32 * 1.6 - 2.4, 0.6, (index / 4) as f32 * 2.2 - 1.1);
        stage.solid(Sphere::new(0.6), material, place);
    }
    let floor = MeshMaterial3d::<StandardMaterial>(stage.add(Color::srgb(0.7, 0.7, 0.7)));
    stage.insert(stage.floor, floor);
    let target = headless::target(stage.world(), 2 * SIZE);
    stage.insert(stage.camera, (target, at(Vec3::new(1.0, 4.0, 6.0)).looking_at(Vec3::ZERO, Vec3::Y)));
}

fn aimed() -> Transform {
    at(LAMP).looking_at(Vec3::ZERO, Vec3::Y)
}

fn assert_alike(stages: &mut [Stage; 2], within: f32, what: &str) {
    let [own, of_bevy] = stages.each_mut().map(Stage::settled);
    let difference = own.difference(&of_bevy);
    println!("{what}: {:.2}% from Bevy's", 100.0 * difference);
    let kept = [own.keep(what), of_bevy.keep(&format!("{what} by Bevy"))];
    assert!(difference < within, "{what} is {difference} from Bevy's; see {kept:?}");
}

type Step<'a, T> = (&'a str, &'a dyn Fn(&mut Stage) -> T);

#[test]
fn without_shadows_the_picture_is_bevy_s() {
    let mut stages = [Stage::with_plugin(), Stage::of_bevy()];
    stages[0].insert(stages[0].camera, Lampgrid::default().with_shadows(Shadows::Off));
    stages.iter_mut().for_each(furnish);
    let color = Color::srgb(1.0, 0.9, 0.7);

    let lights: [Step<Entity>; 4] = [
        ("point", &|stage| {
            stage.spawn((
                PointLight { color, intensity: LUMENS, range: 7.0, radius: 0.2, ..default() },
                aimed(),
            ))
        }),
        ("spot", &|stage| {
            stage.spawn((SpotLight { color, intensity: LUMENS, inner_angle: 0.3, ..default() }, aimed()))
        }),
        ("rectangle", &|stage| {
            let panel = RectLight { color, intensity: LUMENS / 4.0, range: 9.0, width: 1.0, height: 0.5 };
            stage.spawn((panel, aimed().with_scale(Vec3::new(2.0, 1.0, 1.0))))
        }),
        ("directional", &|stage| {
            stage.spawn((DirectionalLight { color, illuminance: 2000.0, ..default() }, aimed()))
        }),
    ];
    for (what, spawn) in lights {
        let spawned = stages.each_mut().map(spawn);
        assert_alike(&mut stages, WITHIN, what);
        stages.iter_mut().zip(spawned).for_each(|(stage, light)| stage.despawn(light));
    }

    // Each is added to those before.
    let effects: [Step<()>; 7] = [
        ("ambient light", &|stage| {
            stage.world().insert_resource(GlobalAmbientLight { brightness: 300.0, ..default() })
        }),
        ("an environment map", &|stage| {
            let images = &mut stage.world().resource_mut::<Assets<Image>>();
            let sky = EnvironmentMapLight::hemispherical_gradient(
                images,
                Color::srgb(0.3, 0.5, 1.0),
                color,
                Color::BLACK,
            );
            stage.insert(stage.camera, EnvironmentMapLight { intensity: 500.0, ..sky });
        }),
        ("an irradiance volume", &|stage| {
            let one_voxel = Extent3d { width: 1, height: 2, depth_or_array_layers: 3 };
            let green = [0, 255, 0, 255];
            let voxels = Image::new_fill(
                one_voxel,
                TextureDimension::D3,
                &green,
                TextureFormat::Rgba8Unorm,
                default(),
            );
            let volume = IrradianceVolume { voxels: stage.add(voxels), intensity: 300.0, ..default() };
            stage.spawn((volume, Transform::from_scale(Vec3::splat(5.0))));
        }),
        ("exposure and tone mapping", &|stage| {
            stage.lamp();
            stage.insert(stage.camera, (Exposure { ev100: 8.5 }, Tonemapping::TonyMcMapface));
        }),
        ("distance fog", &|stage| {
            let falloff = FogFalloff::Exponential { density: 0.1 };
            stage.insert(
                stage.camera,
                DistanceFog { color: Color::srgb(0.2, 0.3, 0.4), falloff, ..default() },
            );
        }),
        ("HDR", &|stage| stage.insert(stage.camera, Hdr)),
        ("ambient occlusion", &|stage| {
            // Under a normal prepass, Bevy's forward shader leaves a clear coat without its normal.
            let mut materials = stage.world().resource_mut::<Assets<StandardMaterial>>();
            materials.iter_mut().for_each(|(_, material)| material.clearcoat = 0.0);
            stage.insert(stage.camera, ScreenSpaceAmbientOcclusion::default());
        }),
    ];
    for (what, add) in effects {
        stages.iter_mut().for_each(add);
        assert_alike(&mut stages, WITHIN, what);
    }
}

#[test]
fn screen_space_reflections_keep_the_shadows() {
    let mut stage = Stage::with_plugin();
    stage.lamp();
    stage.blocker();
    stage.insert(stage.camera, (Hdr, ScreenSpaceReflections::default()));
    stage.next().assert_shadow("with screen-space reflections");
}

#[test]
fn shadows_lie_where_bevy_s_maps_put_them() {
    let mut stages = [Stage::with_plugin(), Stage::of_bevy()];
    for stage in &mut stages {
        stage.world().insert_resource(PointLightShadowMap { size: 1024 });
        let target = headless::target(stage.world(), 2 * SIZE);
        stage.insert(stage.camera, (target, at(Vec3::new(3.0, 4.0, 6.0)).looking_at(Vec3::ZERO, Vec3::Y)));
        stage.solid(Torus::new(0.5, 1.1), matt(Color::WHITE), Vec3::new(-0.5, 1.2, 0.0));
        stage.solid(Sphere::new(0.8), matt(Color::WHITE), Vec3::new(-1.0, 0.8, 2.0));
        stage.solid(Cuboid::new(0.3, 2.0, 2.0), matt(Color::WHITE), Vec3::new(-0.5, 1.0, -2.4));
        stage.spawn((PointLight { intensity: LUMENS, shadow_maps_enabled: true, ..default() }, at(LAMP)));
    }
    assert_alike(&mut stages, WITHIN, "shadows");
    let [own, of_bevy] = &mut stages;
    own.insert(own.camera, Lampgrid::default().with_shadows(Shadows::Off));
    assert!(
        own.settled().difference(&of_bevy.settled()) > 5.0 * WITHIN,
        "the scene has too little shadow to tell"
    );
}
