//! Several cameras, their projections and their sizes.

use bevy::camera::{RenderTarget, ScalingMode, Viewport};
use bevy::prelude::*;
use bevy::render::camera::TemporalJitter;
use bevy::render::render_resource::Extent3d;
use bevy_lampgrid::{Lampgrid, Shadows};

use crate::stage::{ASIDE, SHADE, SIZE, Stage, at};

fn shadowed() -> Stage {
    let mut stage = Stage::with_plugin();
    stage.lamp();
    stage.blocker();
    stage.next().assert_shadow("at first");
    stage
}

#[test]
fn any_projection_and_size_is_lit() {
    let mut stage = shadowed();
    let camera = stage.camera;
    let above = *stage.world().get::<Transform>(camera).unwrap();
    stage.insert(camera, at(SHADE + 2.5 * Vec3::Y + 0.5 * Vec3::X).with_rotation(above.rotation));
    stage
        .next()
        .assert_dark(SHADE, "the caster out of view")
        .assert_lit(SHADE + 0.95 * Vec3::Z, "the caster out of view");
    stage.insert(camera, above.with_scale(Vec3::splat(3.0)));
    stage.next().assert_shadow("a scaled camera");
    stage.insert(camera, (above, TemporalJitter { offset: Vec2::new(0.4, -0.4) }));
    stage.next().assert_shadow("jittered");
    stage.remove::<TemporalJitter>(camera);

    let scaling_mode = ScalingMode::FixedVertical { viewport_height: 8.0 };
    stage.insert(
        camera,
        Projection::from(OrthographicProjection { scaling_mode, ..OrthographicProjection::default_3d() }),
    );
    stage.settled().assert_shadow("orthographic");
    stage.insert(camera, Projection::default());

    let target = stage.world().get::<RenderTarget>(camera).unwrap().as_image().unwrap().clone();
    for [width, height] in [[203, 131], [61, 45]] {
        let size = Extent3d { width, height, depth_or_array_layers: 1 };
        stage.world().resource_mut::<Assets<Image>>().get_mut(&target).unwrap().resize(size);
        let picture = stage.settled();
        assert_eq!(picture.image.size(), UVec2::new(width, height));
        picture.assert_shadow("resized");
    }
}

#[test]
fn each_camera_has_its_own_options() {
    let mut stage = shadowed();
    let first = stage.camera;
    let second = stage.add_camera();
    stage.insert(second, Camera { order: 1, ..default() });
    stage.settled_of(second).assert_no_shadow("a camera without the component");
    stage.insert(second, Lampgrid::default().with_shadows(Shadows::Soft));
    stage.settled_of(second).assert_shadow("the component added");
    stage.insert(first, Lampgrid::default().with_shadows(Shadows::Off));
    stage.settled_of(first).assert_no_shadow("the first camera's shadows off");
    stage.next_of(second).assert_shadow("the second camera's still on");

    let half = SIZE / UVec2::new(2, 1);
    let target = stage.world().get::<RenderTarget>(first).unwrap().clone();
    for (order, camera) in [first, second].into_iter().enumerate() {
        let physical_position = UVec2::new(order as u32 * half.x, 0);
        let viewport = Some(Viewport { physical_position, physical_size: half, ..default() });
        let clear_color = if camera == first { default() } else { ClearColorConfig::None };
        stage.insert(
            camera,
            (target.clone(), Camera { order: order as isize, viewport, clear_color, ..default() }),
        );
    }
    stage.settled_of(first).assert_no_shadow("the left half");
    stage.next_of(second).assert_shadow("the right half");

    stage.remove::<Lampgrid>(second);
    stage.settled_of(second).assert_no_shadow("the component removed");
    assert!(stage.status().unwrap().report(second).is_none());
    stage.despawn(second);
    stage.settled().assert_lit(ASIDE, "the second camera despawned");
}
