//! Highlights, clear coats and sheens have the values that their glTF extensions give.

use std::f32::consts::PI;

use lampgrid::glam::{DVec3, Vec3, vec3};
use lampgrid::*;

use crate::support::*;

/// π times the luminance for each lux, seen head on, with the sun `tilt` radians off the normal.
fn seen(eye: &mut Eye, tilt: f32, dress: impl Fn(&mut Scene, &mut Material)) -> Vec3 {
    let mut scene = Scene::new();
    let mut material = Material::diffuse(Vec3::splat(0.5));
    material.roughness = 0.5;
    dress(&mut scene, &mut material);
    let material = scene.add_material(material).unwrap();
    place(&mut scene, sheet(1.0, 0.0, material), DVec3::ZERO);
    scene.add_light(Light::directional(-vec3(tilt.sin(), tilt.cos(), 0.0), PI / tilt.cos())).unwrap();
    Vec3::from_slice(&eye.see(&scene, &floor_view(DVec3::ZERO, 0.5, 2)).pixels()[0])
}

fn texture_of(scene: &mut Scene, texel: [u8; 4]) -> Option<TextureUse> {
    Some(TextureUse::new(scene.add_texture(Texture::new(1, 1, vec![texel], false).unwrap())))
}

#[track_caller]
fn assert_near(found: Vec3, wanted: Vec3) {
    assert!((found - wanted).abs().cmple(0.01 * wanted + 1e-4).all(), "{found} is not {wanted}");
}

fn shaded_eyes() -> impl Iterator<Item = Eye> {
    BACKENDS.into_iter().inspect(|backend| println!("{backend:?}")).map(|backend| {
        let mut eye = Eye::new(backend, Shadows::Off);
        eye.settings.show = Show::Shaded;
        eye
    })
}

/// Head on, GGX with a roughness of a half gives 1 ÷ 4α².
const HIGHLIGHT: f32 = 4.0;

#[test]
fn the_index_of_refraction_and_the_specular_colour_set_the_highlight() {
    // An index of 3 reflects a quarter.
    let reflected = 0.8 * vec3(0.25, 0.05, 1.0);
    let wanted = 0.5 * (1.0 - reflected.max_element()) + HIGHLIGHT * reflected;
    for mut eye in shaded_eyes() {
        let by_factors = seen(&mut eye, 0.0, |_, it| {
            it.ior = 3.0;
            it.specular = 0.8;
            it.specular_color = vec3(1.0, 0.2, 5.0);
        });
        assert_near(by_factors, wanted);
        let by_textures = seen(&mut eye, 0.0, |scene, it| {
            it.ior = 3.0;
            it.specular = 1.0;
            it.specular_color = vec3(1.0, 1.0, 5.0);
            it.specular_texture = texture_of(scene, [0, 0, 0, 204]);
            it.specular_color_texture = texture_of(scene, [255, 51, 255, 0]);
        });
        assert_near(by_textures, wanted);
    }
}

#[test]
fn a_clear_coat_adds_a_highlight_and_dims_what_is_below() {
    let share = 0.8 * 0.04;
    let emission = vec3(10.0, 0.0, 0.0);
    let below = (0.5 + emission) * (1.0 - share);
    // Its roughness is 0.2.
    let wanted = below + share / (4.0 * 0.2_f32.powi(4));
    for mut eye in shaded_eyes() {
        let by_factors = seen(&mut eye, 0.0, |_, it| {
            it.emission = emission;
            it.clearcoat = 0.8;
            it.clearcoat_roughness = 0.2;
        });
        assert_near(by_factors, wanted);
        let textured = |scene: &mut Scene, it: &mut Material| {
            it.emission = emission;
            it.clearcoat = 1.0;
            it.clearcoat_roughness = 1.0;
            it.clearcoat_texture = texture_of(scene, [204, 0, 0, 0]);
            it.clearcoat_roughness_texture = texture_of(scene, [0, 51, 0, 0]);
        };
        assert_near(seen(&mut eye, 0.0, textured), wanted);
        let turned_away = seen(&mut eye, 0.0, |scene, it| {
            textured(scene, it);
            it.clearcoat_normal_texture = texture_of(scene, [204, 128, 230, 255]);
        });
        assert_near(turned_away, below);
    }
}

#[test]
fn a_sheen_glows_under_a_low_light_and_dims_what_is_below() {
    // The extension's formulas, integrated numerically, for a roughness of 0.6 and a tilt of 1.3.
    const LOBE: f32 = 0.1458;
    const ALBEDO: f32 = 0.3976;
    let color = vec3(0.8, 0.2, 0.0);
    let wanted = 0.5 * (1.0 - 0.8 * ALBEDO) + LOBE * color;
    for mut eye in shaded_eyes() {
        let by_factors = seen(&mut eye, 1.3, |_, it| {
            it.sheen_color = color;
            it.sheen_roughness = 0.6;
        });
        assert!(by_factors.abs_diff_eq(wanted, 0.015), "{by_factors} is not {wanted}");
        let by_textures = seen(&mut eye, 1.3, |scene, it| {
            it.sheen_color = Vec3::ONE;
            it.sheen_roughness = 1.0;
            it.sheen_color_texture = texture_of(scene, [204, 51, 0, 0]);
            it.sheen_roughness_texture = texture_of(scene, [0, 0, 0, 153]);
        });
        assert_near(by_textures, by_factors);
    }
}
