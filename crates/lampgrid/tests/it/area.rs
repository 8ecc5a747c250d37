//! Area lights, against sums over many points of their surfaces.

use lampgrid::glam::{DVec3, Vec2, Vec3, vec3};
use lampgrid::*;

use crate::support::*;

pub const HALF: f32 = 4.0;
pub const SIDE: u32 = 24;

/// A bit of a glowing surface.
pub struct Speck {
    pub position: Vec3,
    /// Its normal times its area.
    pub area: Vec3,
    pub luminance: Vec3,
}

/// The base, lit by nothing.
pub fn unlit_base() -> Scene {
    let Base { mut scene, light, .. } = base(DVec3::ZERO);
    scene.remove_light(light).unwrap();
    scene
}

/// Where each pixel of the [`floor_view`] lies.
pub fn floor_points() -> impl Iterator<Item = Vec3> {
    let along = |step: u32| HALF * ((2 * step + 1) as f32 / SIDE as f32 - 1.0);
    (0..SIDE * SIDE).map(move |pixel| vec3(along(pixel % SIDE), 0.0, along(pixel / SIDE)))
}

/// Fails unless the image shows what the specks give past the base's plate. A pixel may be off by `tolerance` of its
/// unshadowed light or of the mean, since a penumbra has few samples, and the whole by a third of that.
#[track_caller]
pub fn assert_lit_by(image: &Image, specks: &[Speck], tolerance: f32) {
    let lux_at = |point: Vec3| {
        let mut sums = [Vec3::ZERO; 2];
        for speck in specks {
            let path = speck.position - point;
            let on_plate = (point + path * (1.5 / path.y)).abs();
            let is_open = path.y < 1.5 || on_plate.x.max(on_plate.z) > 0.5;
            let form = path.y.max(0.0) * (-speck.area.dot(path)).max(0.0) / path.length_squared().powi(2);
            sums[0] += speck.luminance * form * f32::from(is_open);
            sums[1] += speck.luminance * form;
        }
        sums
    };
    let truths: Vec<[Vec3; 2]> = floor_points().map(lux_at).collect();
    let total = truths.iter().map(|[truth, _]| truth).sum::<Vec3>().max_element();
    let mean = total / truths.len() as f32;
    let mut errors = 0.0;
    for ((pixel, [truth, unshadowed]), point) in image.pixels().iter().zip(truths).zip(floor_points()) {
        let error = (Vec3::from_slice(pixel) - truth).abs().max_element();
        assert!(
            error <= tolerance * unshadowed.max_element().max(mean),
            "{pixel:?} is not {truth} at {point}"
        );
        errors += error;
    }
    assert!(errors <= tolerance * total / 3.0, "{errors} of {total}");
}

fn specks_of(light: &Light) -> Vec<Speck> {
    const STEPS: u32 = 48;
    let axis = light.direction;
    let (x, y) = axis.any_orthonormal_pair();
    let speck = |step: u32| {
        let at = (Vec2::new((step % STEPS) as f32, (step / STEPS) as f32) + 0.5) / STEPS as f32;
        let signed = 2.0 * at - 1.0;
        let turn = Vec2::from_angle(std::f32::consts::TAU * at.y);
        let outwards = x * turn.x + y * turn.y;
        let on_ball = axis * signed.x + outwards * (1.0 - signed.x * signed.x).sqrt();
        // The last is its area over that which shows at most.
        let (offset, normal, sides) = match light.kind {
            LightKind::Rectangle { right, width, height } => {
                (0.5 * (right * width * signed.x + axis.cross(right) * height * signed.y), axis, 1.0)
            }
            LightKind::Disc { radius } => (outwards * radius * at.x.sqrt(), axis, 1.0),
            LightKind::Sphere { radius } => (on_ball * radius, on_ball, 4.0),
            LightKind::Tube { radius, length } => {
                (0.5 * axis * length * signed.x + outwards * radius, outwards, std::f32::consts::PI)
            }
            _ => unreachable!(),
        };
        let area = normal * sides * light.kind.candela_per_intensity() / (STEPS * STEPS) as f32;
        Speck { position: light.position.as_vec3() + offset, area, luminance: light.color * light.intensity }
    };
    (0..STEPS * STEPS).map(speck).collect()
}

fn every_shape() -> [Light; 7] {
    let above = DVec3::new(0.3, 3.0, -0.2);
    let slanted = vec3(0.3, -1.0, 0.2);
    [
        Light::rectangle(above, slanted, Vec3::X, Vec2::new(4.0, 1.5), 10.0).with_color(vec3(1.0, 0.5, 0.0)),
        Light::rectangle(above, slanted, Vec3::X, Vec2::new(1e-3, 2e-3), 1e7),
        // Its centre is under the floor.
        Light::rectangle(DVec3::new(-4.5, -0.2, 0.0), Vec3::X, Vec3::Z, Vec2::new(2.0, 3.0), 10.0),
        Light::disc(above, slanted, 0.5, 10.0),
        Light::disc(above, slanted, 2.0, 10.0),
        Light::sphere(above, 0.8, 10.0),
        Light::tube(above - DVec3::new(2.0, 0.3, 1.0), above + DVec3::new(2.0, 0.3, 1.0), 0.04, 10.0),
    ]
}

fn each_shape_is_right_for(eye: &mut Eye) {
    eye.settings.cutoff_lux = Some(0.0);
    let mut scene = unlit_base();
    for light in every_shape() {
        println!("{:?}: {light:?}", eye.renderer);
        let handle = scene.add_light(light).unwrap();
        assert_lit_by(&eye.see(&scene, &floor_view(DVec3::ZERO, HALF, SIDE)), &specks_of(&light), 0.08);
        scene.remove_light(handle).unwrap();
    }
}

#[test]
fn each_shape_gives_the_light_and_the_shadow_of_its_surface() {
    BACKENDS.into_iter().for_each(|backend| each_shape_is_right_for(&mut Eye::new(backend, Shadows::Rays)));
}

#[test]
#[ignore = "long: `cargo xtask test-long` runs it"]
fn so_it_does_ray_by_ray_and_beside_shadow_maps() {
    for backend in [BackendChoice::Cpu, BackendChoice::Vulkan] {
        each_shape_is_right_for(&mut Eye::new(backend, Shadows::Maps));
        let mut eye = Eye::new(backend, Shadows::Rays);
        eye.settings.soft_rays = 128;
        each_shape_is_right_for(&mut eye);
    }
}

#[test]
fn a_lone_ray_goes_to_the_centre_of_any_light() {
    let above = DVec3::new(0.3, 3.0, -0.2);
    let view = floor_view(DVec3::ZERO, HALF, SIDE);
    let lights = [
        Light::point(above, 10.0),
        Light::point(above, 10.0).with_radius(0.8),
        Light::rectangle(above, -Vec3::Y, Vec3::X, Vec2::new(2.0, 3.0), 10.0),
        Light::disc(above, -Vec3::Y, 0.8, 10.0),
    ];
    for mut eye in BACKENDS.map(|backend| Eye::new(backend, Shadows::Rays)) {
        eye.settings.soft_rays = 1;
        eye.settings.cutoff_lux = Some(0.0);
        let [hard, soft @ ..] = lights.map(|light| {
            let mut scene = unlit_base();
            scene.add_light(light).unwrap();
            eye.see(&scene, &view).pixels().iter().map(|pixel| pixel[0] == 0.0).collect::<Vec<_>>()
        });
        assert!(hard.contains(&true) && hard.contains(&false));
        assert!(soft.iter().all(|dark| *dark == hard), "{:?}", eye.renderer);
    }
}

/// A floor of white metal, seen from straight above, under a panel of 10 cd/m² that is 2 m by 1 m.
fn metal_under_a_panel(roughness: f32) -> Scene {
    let mut scene = Scene::new();
    let mut metal = Material::default();
    metal.roughness = roughness;
    let metal = scene.add_material(metal).unwrap();
    place(&mut scene, sheet(8.0, 0.0, metal), DVec3::ZERO);
    scene
        .add_light(Light::rectangle(2.0 * DVec3::Y, Vec3::NEG_Y, Vec3::X, Vec2::new(2.0, 1.0), 10.0))
        .unwrap();
    scene
}

#[test]
fn a_mirror_shows_a_panel_and_a_rough_metal_what_many_spots_would() {
    let view = floor_view(DVec3::ZERO, HALF, SIDE);
    let shaded = |backend: BackendChoice, scene: &Scene| {
        let mut eye = Eye::new(backend, Shadows::Off);
        eye.settings.show = Show::Shaded;
        eye.settings.cutoff_lux = Some(0.0);
        eye.see(scene, &view)
    };
    let rough = metal_under_a_panel(0.5);
    let mut dotted = rough.clone();
    let panel = dotted.remove_light(dotted.lights().handle_at(0).unwrap()).unwrap();
    let specks = specks_of(&panel);
    // A spot's falloff is the square of a panel's, which a point's makes up for near the axis.
    for speck in specks.iter().step_by(7) {
        let candela = 3.5 * speck.area.length() * panel.intensity;
        dotted.add_light(Light::point(speck.position.as_dvec3(), candela)).unwrap();
        dotted
            .add_light(Light::spot(
                speck.position.as_dvec3(),
                Vec3::NEG_Y,
                candela,
                0.0,
                std::f32::consts::FRAC_PI_2,
            ))
            .unwrap();
    }
    let truth = shaded(BackendChoice::Cpu, &dotted);
    let peak = truth.pixels().iter().map(|pixel| pixel[0]).fold(0.0, f32::max);
    for backend in BACKENDS {
        for (pixel, point) in shaded(backend, &metal_under_a_panel(0.0)).pixels().iter().zip(floor_points()) {
            let expected = if point.x.abs() < 1.0 && point.z.abs() < 0.5 { 10.0 } else { 0.0 };
            assert!(
                (point.z.abs() - 0.5).abs() < 0.01 || (pixel[0] - expected).abs() < 0.1,
                "{backend:?}: {pixel:?} at {point}"
            );
        }
        for (pixel, truth) in shaded(backend, &rough).pixels().iter().zip(truth.pixels()) {
            assert!((pixel[0] - truth[0]).abs() < 0.06 * peak, "{backend:?}: {pixel:?} is not {truth:?}");
        }
    }
}
