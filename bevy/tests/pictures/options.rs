//! The fields of the component, and what becomes of Bevy's shadow maps.

use bevy::camera::Hdr;
use bevy::core_pipeline::prepass::DeferredPrepass;
use bevy::material::OpaqueRendererMethod;
use bevy::pbr::ShadowView;
use bevy::prelude::*;
use bevy::render::RenderApp;
use bevy::render::settings::{WgpuLimits, WgpuSettings};
use bevy_lampgrid::{Fog, KeepShadowMap, Lampgrid, LampgridPlugin, LampgridStatus, Quality, Shadows};

use crate::stage::{ASIDE, LAMP, LUMENS, Picture, SHADE, Stage, at, matt};

fn with_options(stage: &mut Stage, options: Lampgrid) -> Picture {
    stage.insert(stage.camera, options);
    stage.settled()
}

fn forward() -> StandardMaterial {
    StandardMaterial { opaque_render_method: OpaqueRendererMethod::Forward, ..matt(Color::WHITE) }
}

#[test]
fn shadows_are_soft_or_fast_on_demand() {
    let mut stage = Stage::with_plugin();
    stage.spawn((PointLight { intensity: LUMENS, radius: 0.3, ..default() }, at(LAMP)));
    stage.blocker();
    let open = with_options(&mut stage, Lampgrid::default().with_shadows(Shadows::Off));
    let penumbra = |picture: &Picture| {
        picture
            .pixels()
            .zip(open.pixels())
            .filter(|(own, open)| (0.1..0.9).contains(&(own.x / open.x)))
            .count()
    };
    let hard = with_options(&mut stage, Lampgrid::default());
    assert_eq!(penumbra(&hard), 0);
    let soft = with_options(&mut stage, Lampgrid::default().with_shadows(Shadows::Soft));
    soft.assert_shadow("soft");
    assert!(penumbra(&soft) > 100, "see {}", soft.keep("soft"));

    let fast = with_options(&mut stage, Lampgrid::default().with_quality(Quality::Fast));
    assert!(fast.difference(&hard) < 0.002, "see {}", fast.keep("fast"));
    let passes = stage.status().unwrap().report(stage.camera).unwrap().stats.pass_ms;
    assert!(passes.iter().any(|&(pass, _)| pass == "lattice"), "{passes:?}");
}

#[test]
fn bounce_light_carries_a_wall_s_colour_into_a_shadow() {
    let mut stage = Stage::with_plugin();
    stage.lamp();
    stage.blocker();
    stage.solid(Cuboid::new(0.2, 3.0, 8.0), matt(Color::linear_rgb(0.9, 0.0, 0.0)), Vec3::new(3.5, 1.5, 0.0));
    let direct = stage.next();
    direct.assert_shadow("without bounce light");
    stage.insert(stage.camera, Lampgrid::default().with_bounce());
    stage.step(24);
    let picture = stage.settled();
    let kept = picture.keep("bounce");
    let shade = picture.color(SHADE);
    assert!(shade.x > 0.03 && shade.x > 4.0 * shade.y, "the shadow is {shade}; see {kept}");
    let gain = picture.color(ASIDE).y / direct.color(ASIDE).y;
    assert!((0.99..1.1).contains(&gain), "green light is {gain} times as bright; see {kept}");
}

#[test]
fn fog_dims_all_opaque_things_and_glows_in_the_light() {
    const DENSITY: f32 = 0.1;
    let mut stage = Stage::with_plugin();
    stage.insert(stage.camera, Hdr);
    stage.lamp();
    let tile = Vec3::new(-2.0, 0.1, 2.0);
    stage.solid(Plane3d::default(), forward(), tile);
    let clear = stage.next();

    let mut smoke = Fog::even(DENSITY);
    smoke.color = Color::BLACK;
    let mut layer = smoke;
    layer.base_height = 2.0;
    layer.falloff_height = Some(1.0);
    for fog in [smoke, layer] {
        let dimmed = with_options(&mut stage, Lampgrid::default().with_fog(fog));
        for point in [ASIDE, tile] {
            let height = 10.0 - point.y;
            let air = fog.falloff_height.map_or(height, |falloff| fog.base_height - point.y + falloff);
            let expected = (-DENSITY * air * point.distance(10.0 * Vec3::Y) / height).exp();
            let left = dimmed.color(point).x / clear.color(point).x;
            assert!((left / expected - 1.0).abs() < 0.04, "{left} is left at {point}, not {expected}");
        }
    }

    stage.despawn(stage.floor);
    stage.remove::<Hdr>(stage.camera);
    let behind_wall = SHADE + 2.0 * Vec3::Z;
    let mist = Lampgrid::default().with_fog(Fog::even(DENSITY));
    let open = with_options(&mut stage, mist).color(SHADE).x;
    assert!(open > 0.01, "the fog before the sky glows at {open}");
    stage.solid(Cuboid::new(0.1, 40.0, 40.0), matt(Color::BLACK), Vec3::new(-1.5, -15.0, 0.0));
    stage.solid(Plane3d::default(), matt(Color::WHITE), behind_wall);
    let picture = stage.settled();
    assert!(picture.color(SHADE).x < 0.2 * open, "a wall does not shadow it; see {}", picture.keep("fog"));

    stage.insert(stage.camera, Lampgrid::default().with_fog(Fog::even(-1.0)));
    stage.step(3);
    stage.next().assert_lit(behind_wall, "Bevy's lighting for a fog that is refused");
    assert!(stage.status().unwrap().report(stage.camera).is_none());
    let again = with_options(&mut stage, mist);
    let difference = again.difference(&picture);
    assert!(
        difference < 0.01,
        "it is {difference} apart; see {:?}",
        [picture.keep("fog"), again.keep("fog again")]
    );
}

#[test]
fn bevy_draws_shadow_maps_only_for_those_who_need_them() {
    let mut stage = Stage::with_plugin();
    let maps = |stage: &mut Stage| {
        stage.step(3);
        let world = stage.app.sub_app_mut(RenderApp).world_mut();
        world.query::<&ShadowView>().iter(world).count()
    };
    let lamp =
        stage.spawn((PointLight { intensity: LUMENS, shadow_maps_enabled: true, ..default() }, at(LAMP)));
    stage.app.add_systems(Update, |light: Single<&PointLight>| assert!(light.shadow_maps_enabled));
    stage.blocker();
    stage.solid(Plane3d::default(), forward(), SHADE + 0.01 * Vec3::Y);
    stage.next().assert_no_shadow("a forward material");
    assert_eq!(maps(&mut stage), 0);

    stage.insert(lamp, KeepShadowMap);
    stage.settled().assert_shadow("a forward material under a kept map");
    assert_eq!(maps(&mut stage), 6);
    stage.remove::<KeepShadowMap>(lamp);
    assert_eq!(maps(&mut stage), 0);

    let plain = stage.add_camera();
    stage.settled_of(plain).assert_shadow("a camera without the component");
}

#[test]
fn a_device_that_cannot_run_it_keeps_bevy_s_lighting() {
    let constrained_limits = Some(WgpuLimits { max_storage_buffers_per_shader_stage: 12, ..default() });
    let mut stage = Stage::new(WgpuSettings { constrained_limits, ..default() }, LampgridPlugin);
    stage.insert(stage.camera, Lampgrid::default());
    let lamp = stage.lamp();
    stage.blocker();
    stage.next().assert_no_shadow("on a small device");
    stage.insert(lamp, PointLight { intensity: LUMENS, shadow_maps_enabled: true, ..default() });
    stage.settled().assert_shadow("by Bevy's map on a small device");

    let reason = stage.world().resource::<LampgridStatus>().unsupported().unwrap().to_string();
    assert!(reason.contains("max_storage_buffers_per_shader_stage"), "{reason}");
    assert!(!stage.app.world().entity(stage.camera).contains::<DeferredPrepass>());
}
