//! Light that fog scatters, and what it hides.

use std::f32::consts::PI;

use lampgrid::glam::{DVec3, Quat, Vec3, Vec4, vec3};
use lampgrid::*;

use crate::support::*;

const SIDE: u32 = 24;
const HALF: f32 = 3.0;
/// How far the rays of [`level_view`] run, from z = 6.
const DEPTH: f32 = 12.0;

fn eyes(show: Show) -> impl Iterator<Item = Eye> {
    BACKENDS.into_iter().inspect(|backend| println!("{backend:?}")).map(move |backend| {
        let mut eye = Eye::new(backend, Shadows::Rays);
        eye.settings.show = show;
        eye
    })
}

/// Along −z, of heights from 0 to 6.
fn level_view() -> View {
    let lens = Lens::Orthographic { half_height: HALF };
    View::new(Camera::new(DVec3::new(0.0, HALF.into(), 6.0), Quat::IDENTITY, lens, 0.0), SIDE, SIDE).unwrap()
}

fn foggy_base(fog: Fog) -> Base {
    let mut base = base(DVec3::ZERO);
    base.scene.set_fog(Some(fog)).unwrap();
    base
}

fn shallow(density: f32) -> Fog {
    let mut fog = Fog::even(density);
    fog.range = DEPTH;
    fog
}

/// By many small steps, for the lamp of the base and the shadow of its plate.
fn marched(fog: &Fog, x: f32, y: f32) -> Vec3 {
    const STEPS: u32 = 2000;
    let step = DEPTH / STEPS as f32;
    let density =
        fog.density * fog.falloff_height.map_or(1.0, |it| ((fog.base_height as f32 - y) / it).exp().min(1.0));
    let g = fog.anisotropy;
    let term = |index: u32| {
        let along = (index as f32 + 0.5) * step;
        let to_light = vec3(-x, 3.0 - y, along - 6.0);
        let is_shadowed = y < 1.5 && to_light.x.abs().max(to_light.z.abs()) < to_light.y / 3.0;
        let phase = (1.0 - g * g) / (4.0 * PI * (1.0 + g * g + 2.0 * g * to_light.normalize().z).powf(1.5));
        f32::from(!is_shadowed) * 100.0 / to_light.length_squared() * phase * (-density * along).exp()
    };
    (0..STEPS).map(term).sum::<f32>() * density * step * fog.color
}

#[test]
fn fog_scatters_what_a_march_through_it_finds() {
    let mut mist = shallow(0.2);
    mist.color = vec3(1.0, 0.5, 0.2);
    mist.anisotropy = 0.6;
    mist.base_height = 1.0;
    mist.falloff_height = Some(3.0);
    for mut eye in eyes(Show::Fog) {
        for fog in [shallow(0.05), mist] {
            let image = eye.see(&foggy_base(fog).scene, &level_view());
            // The first lies in the plate's shadow.
            for [column, row] in [[12, 21], [3, 20], [20, 12], [11, 3]] {
                let [x, y] = [column, row].map(|pixel| 2.0 * HALF * (pixel as f32 + 0.5) / SIDE as f32);
                let expected = marched(&fog, x - HALF, 2.0 * HALF - y);
                let found = Vec3::from_slice(&image.pixels()[(row * SIDE + column) as usize]);
                assert!(
                    (found / expected).abs_diff_eq(Vec3::ONE, 0.04),
                    "{found} is not {expected} at {column}"
                );
            }
        }
    }
}

#[test]
fn fog_under_a_roof_stays_dark_and_keeps_nothing_of_a_lamp_that_was_there() {
    let Base { mut scene, grey, light, .. } = foggy_base(Fog::even(0.1));
    place(
        &mut scene,
        Mesh::cuboid(Vec3::new(-100.0, 2.97, -100.0), Vec3::new(100.0, 2.99, 100.0), grey),
        DVec3::ZERO,
    );
    let camera = Camera::looking_at(DVec3::new(0.0, 1.0, 4.0), 2.0 * DVec3::Y, Vec3::Y, 1.0);
    let view = View::new(camera, SIDE, SIDE).unwrap();
    for mut eye in eyes(Show::Fog) {
        for (height, is_lit) in [(2.5, true), (3.0, false)] {
            scene.move_light(light, height * DVec3::Y).unwrap();
            assert_eq!(eye.see(&scene, &view).pixels().iter().any(|pixel| pixel[0] > 0.0), is_lit);
        }
    }
}

#[test]
#[ignore = "long: `cargo xtask test-long` runs it"]
fn each_layer_is_dimmed_by_the_fog_in_front_of_it() {
    let mut scene = Scene::new();
    for (y, emission, alpha_mode) in [(-3.0, Vec3::X, AlphaMode::Opaque), (0.0, Vec3::Y, AlphaMode::Blend)] {
        let mut material = Material::diffuse(Vec3::ZERO);
        material.base_color = Vec4::new(0.0, 0.0, 0.0, 0.25);
        material.emission = emission;
        material.alpha_mode = alpha_mode;
        let material = scene.add_material(material).unwrap();
        place(&mut scene, sheet(4.0, y, material), DVec3::ZERO);
    }
    scene.set_ambient(Vec3::Z).unwrap();
    // It scatters only blue, so nothing of what the layers emit.
    let mut fog = Fog::even(0.3);
    fog.color = 0.5 * Vec3::Z;
    scene.set_fog(Some(fog)).unwrap();
    let [near, far] = [0.99, 3.99].map(|distance: f32| (-0.3 * distance).exp());
    let expected = vec3(0.75 * far, 0.25 * near, 0.5 * (1.0 - 0.25 * near - 0.75 * far));
    for mut eye in eyes(Show::Shaded) {
        let found = Vec3::from_slice(&eye.see(&scene, &floor_view(DVec3::ZERO, 1.0, 8)).pixels()[27]);
        assert!(found.abs_diff_eq(expected, 0.003), "{found} is not {expected}");
    }
}

#[test]
fn a_region_has_the_fog_of_the_whole_picture() {
    let scene = foggy_base(Fog::even(0.1)).scene;
    let camera = Camera::looking_at(DVec3::new(1.0, 1.0, 5.0), DVec3::Y, Vec3::Y, 1.0);
    let view = View::new(camera, 48, 30).unwrap();
    for mut eye in eyes(Show::Fog) {
        eye.settings.fog_columns = 16;
        let whole = eye.see(&scene, &view);
        let mut pasted = whole.clone();
        pasted.paste(
            &eye.see(&scene, &view.with_region(Region { x: 16, y: 11, width: 21, height: 19 }).unwrap()),
        );
        assert!(pasted.pixels() == whole.pixels());
    }
}

#[test]
fn unusable_fog_is_refused() {
    let flaws: [fn(&mut Fog); 5] = [
        |fog| fog.density = f32::NAN,
        |fog| fog.color.y = 1.5,
        |fog| fog.anisotropy = 1.0,
        |fog| fog.range = f32::INFINITY,
        |fog| fog.falloff_height = Some(0.0),
    ];
    for flaw in flaws {
        let mut fog = Fog::even(0.1);
        flaw(&mut fog);
        assert!(Scene::new().set_fog(Some(fog)).is_err(), "{fog:?}");
    }
}
