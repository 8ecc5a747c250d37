//! A shadow follows each edit, in the very next frame.

use bevy::asset::RenderAssetUsages;
use bevy::camera::visibility::{RenderLayers, VisibilityRange};
use bevy::ecs::entity_disabling::Disabled;
use bevy::image::ImageSampler;
use bevy::light::{NotShadowCaster, NotShadowReceiver};
use bevy::mesh::VertexAttributeValues;
use bevy::mesh::morph::{MeshMorphWeights, MorphAttributes};
use bevy::mesh::skinning::{SkinnedMesh, SkinnedMeshInverseBindposes};
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, Face, TextureDimension, TextureFormat};
use bevy_lampgrid::Unshadowed;

use crate::stage::{ASIDE, BETWEEN, LAMP, LUMENS, SHADE, Stage, at, matt};

/// Far enough to take the blocker's shadow off `SHADE`, and not onto `ASIDE`.
const AWAY: Vec3 = Vec3::new(0.0, 0.0, -1.5);

fn cube() -> Mesh {
    Cuboid::from_length(0.5).into()
}

#[test]
fn casters_are_followed() {
    let mut stage = Stage::with_plugin();
    stage.lamp();
    stage.next().assert_no_shadow("with no caster");
    let blocker = stage.blocker();
    stage.next().assert_shadow("spawned");
    stage.insert(blocker, at(BETWEEN + AWAY));
    stage.next().assert_lit(SHADE, "moved").assert_dark(SHADE + 2.0 * AWAY, "moved");
    let parent = stage.spawn((at(-AWAY), Visibility::Visible));
    stage.insert(blocker, ChildOf(parent));
    stage.next().assert_shadow("moved back by a parent");
    stage.insert(parent, Visibility::Hidden);
    stage.next().assert_no_shadow("hidden by a parent");
    stage.insert(parent, Visibility::Visible);
    stage.next().assert_shadow("shown");
    stage.insert(blocker, NotShadowCaster);
    stage.next().assert_no_shadow("not a caster");
    stage.remove::<NotShadowCaster>(blocker);
    stage.next().assert_shadow("a caster again");
    stage.insert(stage.floor, NotShadowReceiver);
    stage.next().assert_no_shadow("not a receiver");
    stage.remove::<NotShadowReceiver>(stage.floor);
    stage.insert(blocker, Disabled);
    stage.next().assert_no_shadow("disabled");
    stage.remove::<Disabled>(blocker);
    stage.next().assert_shadow("enabled");
    stage.insert(blocker, VisibilityRange::abrupt(0.0, 5.0));
    stage.next().assert_no_shadow("beyond its visibility range");
    stage.insert(blocker, VisibilityRange::abrupt(5.0, 50.0));
    stage.next().assert_shadow("within its visibility range");
    stage.insert(parent, at(Vec3::NAN));
    stage.next().assert_no_shadow("placed at a NaN");
    stage.insert(parent, at(-AWAY));
    stage.next().assert_shadow("back from a NaN");
    stage.despawn(parent);
    stage.next().assert_no_shadow("despawned");
}

#[test]
fn meshes_skins_and_morphs_are_followed() {
    let mut stage = Stage::with_plugin();
    stage.lamp();
    let blocker = stage.blocker();
    stage.next().assert_shadow("at first");
    let mesh = stage.world().get::<Mesh3d>(blocker).unwrap().0.clone();
    stage.replace(&mesh, cube().translated_by(AWAY));
    stage.next().assert_no_shadow("its mesh changed");

    let mut unkept = cube();
    unkept.asset_usage = RenderAssetUsages::RENDER_WORLD;
    let unkept = stage.add(unkept);
    stage.step(2);
    stage.insert(blocker, Mesh3d(unkept));
    stage.next().assert_shadow("with a mesh that the main world no longer has");

    let vertices = cube().count_vertices();
    let targets =
        [Vec3::ZERO, AWAY].map(|offset| vec![MorphAttributes::new(offset, Vec3::ZERO, Vec3::ZERO); vertices]);
    let morphed = stage.add(cube().with_morph_targets(targets.concat()));
    stage.insert(blocker, (Mesh3d(morphed), MeshMorphWeights::Value { weights: vec![0.0, 1.0] }));
    stage.next().assert_no_shadow("morphed away");
    let owner = stage.spawn(MorphWeights::new(vec![1.0, 0.0], None).unwrap());
    stage.insert(blocker, MeshMorphWeights::Reference(owner));
    stage.next().assert_shadow("morphed back");
    stage.despawn(blocker);

    let skinned = cube()
        .with_inserted_attribute(
            Mesh::ATTRIBUTE_JOINT_INDEX,
            VertexAttributeValues::Uint16x4(vec![[0, 1, 0, 0]; vertices]),
        )
        .with_inserted_attribute(Mesh::ATTRIBUTE_JOINT_WEIGHT, vec![[0.5, 0.5, 0.0, 0.0]; vertices]);
    let joints = [Vec3::X, 2.0 * BETWEEN].map(|position| stage.spawn(at(position))).to_vec();
    let bindposes = vec![Mat4::from_translation(-Vec3::X), Mat4::IDENTITY];
    let inverse_bindposes = stage.add::<SkinnedMeshInverseBindposes>(bindposes);
    let puppet = stage.solid(skinned, matt(Color::WHITE), 3.0 * Vec3::Z);
    stage.insert(puppet, SkinnedMesh { inverse_bindposes, joints: joints.clone() });
    stage.next().assert_shadow("skinned");
    stage.insert(joints[1], at(2.0 * (BETWEEN + AWAY)));
    stage.next().assert_lit(SHADE, "a joint moved").assert_dark(SHADE + 2.0 * AWAY, "a joint moved");
}

/// Two white texels, one behind the other.
fn strip(alphas: [u8; 2], usage: RenderAssetUsages) -> Image {
    let size = Extent3d { width: 1, height: 2, depth_or_array_layers: 1 };
    let texels = alphas.map(|alpha| [255, 255, 255, alpha]).concat();
    let mut image = Image::new(size, TextureDimension::D2, texels, TextureFormat::Rgba8UnormSrgb, usage);
    image.sampler = ImageSampler::nearest();
    image
}

#[test]
fn alpha_masks_and_glass_are_followed() {
    let mut stage = Stage::with_plugin();
    stage.lamp();
    let [far, near] = [-0.5, 0.5].map(|z| SHADE + z * Vec3::Z);
    let clear = stage.next().color(near);

    let image = stage.add(strip([255, 0], RenderAssetUsages::RENDER_WORLD));
    let leaf = StandardMaterial {
        base_color_texture: Some(image.clone()),
        alpha_mode: AlphaMode::Mask(0.5),
        ..default()
    };
    let material = stage.add(leaf.clone());
    stage.step(2);
    let mesh = stage.add(Plane3d::new(Vec3::Y, Vec2::splat(0.5)));
    stage.spawn((Mesh3d(mesh), MeshMaterial3d::<StandardMaterial>(material.clone()), at(BETWEEN)));
    stage.next().assert_dark(far, "masked").assert_lit(near, "masked");
    stage.replace(&image, strip([0, 255], default()));
    stage.next().assert_lit(far, "its image changed").assert_dark(near, "its image changed");
    stage.replace(&material, StandardMaterial { alpha_mode: AlphaMode::Opaque, ..leaf });
    stage.next().assert_dark(far, "made opaque").assert_dark(near, "made opaque");

    stage.replace(&material, Color::WHITE.with_alpha(0.25));
    let passed = stage.settled().color(near) / clear;
    assert!(passed.abs_diff_eq(Vec3::splat(0.75), 0.03), "a blended surface lets {passed} through");
    let tint = Vec3::new(0.9, 0.5, 0.1);
    stage.replace(
        &material,
        StandardMaterial { specular_transmission: 1.0, ..matt(LinearRgba::from_vec3(tint).into()) },
    );
    let passed = stage.settled().color(near) / clear;
    assert!(passed.abs_diff_eq(tint, 0.03), "glass lets {passed} through");
    stage.replace(&material, StandardMaterial { alpha_mode: AlphaMode::Add, ..default() });
    stage.next().assert_no_shadow("additive");
}

#[test]
fn every_kind_of_light_casts_and_is_followed() {
    let mut stage = Stage::with_plugin();
    stage.blocker();
    let aimed = at(LAMP).looking_at(SHADE, Vec3::Y);
    let lamp = stage.lamp();
    stage.next().assert_shadow("a point light");
    stage.insert(lamp, at(LAMP - AWAY));
    stage.next().assert_lit(SHADE, "the light moved").assert_dark(SHADE + AWAY, "the light moved");
    stage.insert(lamp, (at(LAMP), Unshadowed));
    stage.next().assert_no_shadow("unshadowed");
    stage.remove::<Unshadowed>(lamp);
    let bulb = stage.solid(Sphere::new(0.2), default(), Vec3::ZERO);
    stage.insert(bulb, ChildOf(lamp));
    stage.next().assert_shadow("inside a bulb");
    stage.insert(lamp, Visibility::Hidden);
    stage.next().assert_dark(ASIDE, "the light hidden");
    stage.insert(lamp, (Visibility::Visible, PointLight { intensity: f32::NAN, ..default() }));
    stage.next().assert_dark(ASIDE, "a light of NaN lumens");
    stage.despawn(lamp);

    let spot = stage
        .spawn((SpotLight { intensity: LUMENS, inner_angle: 1.0, outer_angle: 1.2, ..default() }, aimed));
    stage.next().assert_shadow("a spot light");
    stage.despawn(spot);

    // The second shines from below, so a mix-up of the two shows.
    let below = stage.spawn((DirectionalLight::default(), at(Vec3::NEG_Y).looking_at(Vec3::ZERO, Vec3::Z)));
    let sun = stage.spawn((DirectionalLight { illuminance: 2000.0, ..default() }, aimed));
    stage.next().assert_shadow("a directional light");
    stage.insert(below, DirectionalLight { shadow_maps_enabled: true, ..default() });
    stage.settled().assert_shadow("directional lights in another order");
    stage.insert(below, DirectionalLight::default());
    stage.insert(sun, DirectionalLight { illuminance: 2000.0, shadow_maps_enabled: true, ..default() });
    stage.settled().assert_shadow("directional lights in a third order");
    stage.despawn(sun);

    // Bevy itself has room for eight.
    let panel = RectLight { intensity: LUMENS / 48.0, width: 0.2, height: 0.1, ..default() };
    let mut light_of = |panels: usize| {
        (0..panels).for_each(|_| _ = stage.spawn((panel, aimed)));
        let picture = stage.settled();
        picture.assert_shadow("rectangle lights");
        picture.color(ASIDE).x
    };
    let [six, twelve] = [light_of(6), light_of(6)];
    assert!((twelve / six - 2.0).abs() < 0.06, "six panels give {six}, and twelve {twelve}");
}

#[test]
fn a_flame_does_not_hide_the_light_inside_it() {
    let mut stage = Stage::with_plugin();
    let glowing = StandardMaterial { emissive: LinearRgba::RED, ..default() };
    stage.solid(cube(), glowing.clone(), BETWEEN);
    let flame = stage.solid(Sphere::new(0.2), glowing.clone(), LAMP);
    stage.step(2);
    stage.lamp();
    stage.next().assert_shadow("a light put into a flame");
    stage.despawn(flame);
    stage.solid(Sphere::new(0.2), glowing, LAMP);
    stage.next().assert_shadow("a flame put around a light");
    stage.solid(Sphere::new(0.3), default(), LAMP);
    stage.next().assert_dark(ASIDE, "a light in a dark case");
}

#[test]
fn an_outline_or_a_dome_that_shows_its_inside_blocks_no_light() {
    let mut stage = Stage::with_plugin();
    stage.lamp();
    stage.blocker();
    let hull = StandardMaterial { unlit: true, cull_mode: Some(Face::Front), ..default() };
    let material = stage.add(hull.clone());
    // Too large for a bulb.
    let mesh = stage.add(Sphere::new(0.6));
    stage.spawn((Mesh3d(mesh), MeshMaterial3d::<StandardMaterial>(material.clone()), at(LAMP)));
    stage.settled().assert_shadow("through an inverted hull");
    stage.replace(&material, StandardMaterial { cull_mode: None, ..hull });
    stage.settled().assert_dark(ASIDE, "in a ball with two sides");
}

#[test]
fn render_layers_choose_lights_and_casters() {
    let mut stage = Stage::with_plugin();
    let lamp = stage.lamp();
    let blocker = stage.blocker();
    stage.insert(blocker, RenderLayers::layer(40));
    stage.next().assert_no_shadow("the caster on another layer");
    stage.insert(lamp, RenderLayers::from_layers(&[0, 40]));
    stage.next().assert_shadow("the light on both, though the camera sees no caster");
    stage.insert(lamp, RenderLayers::layer(40));
    stage.next().assert_dark(ASIDE, "the light off the camera's layers");
    stage.insert(stage.camera, RenderLayers::from_layers(&[0, 40]));
    stage.next().assert_shadow("the camera on both");
    stage.remove::<RenderLayers>(lamp);
    stage.next().assert_no_shadow("the light back on the first");
}
