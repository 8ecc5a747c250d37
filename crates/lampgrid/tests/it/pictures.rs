//! Tone maps, bloom and transparency.

use lampgrid::glam::{DVec3, Vec3};
use lampgrid::*;

use crate::support::*;

fn image_of(width: u32, pixels: Vec<[f32; 4]>) -> Image {
    Image::new(Region { x: 0, y: 0, width, height: pixels.len() as u32 / width }, pixels, Vec::new()).unwrap()
}

/// Light is shown as it is.
fn look(edit: impl FnOnce(&mut Look)) -> Look {
    let mut look = Look::exposed(Some(-1.2_f32.log2()));
    edit(&mut look);
    look
}

#[test]
fn each_curve_gives_its_known_values() {
    let shown = |tone_map: ToneMap, [red, green, blue]: [f32; 3]| {
        image_of(1, vec![[red, green, blue, 1.0]]).develop(&look(|it| it.tone_map = tone_map)).pixels[0]
    };
    // The neutral curve takes out the 0.04 that a dielectric reflects, and is straight up to 0.8.
    assert_eq!(shown(ToneMap::Neutral, [0.54, 0.29, 0.14]), shown(ToneMap::Standard, [0.5, 0.25, 0.1]));
    // AgX shows middle grey at a half, and bleaches what is very bright.
    assert!((125..=130).contains(&shown(ToneMap::Agx, [0.18; 3])[0]));
    assert!(
        shown(ToneMap::Agx, [200.0, 0.0, 0.0])[2] > 200 && shown(ToneMap::Agx, [0.0; 3]) == [0, 0, 0, 255]
    );
    for (level, color) in ToneMap::FALSE_COLORS {
        assert_eq!(shown(ToneMap::FalseColor, [level; 3])[..3], color);
    }
}

#[test]
fn bloom_moves_light_and_adds_none() {
    let flat = image_of(77, vec![[0.3, 0.2, 0.1, 1.0]; 77 * 41]);
    assert_eq!(flat.develop(&look(|it| it.bloom = 0.7)), flat.develop(&look(|_| ())));
    let mut pixels = vec![[0.0; 4]; 129 * 129];
    pixels[64 * 129 + 64] = [4000.0; 4];
    let row =
        image_of(129, pixels).develop(&look(|it| it.bloom = 0.01)).pixels[64 * 129 + 64..][..40].to_vec();
    assert!(row.is_sorted_by(|near, far| near[0] >= far[0]) && row[12][0] > 10 && row[39][0] < 3, "{row:?}");
}

#[test]
fn a_transparent_picture_has_the_colours_of_its_surfaces_up_to_their_edges() {
    let image = image_of(3, vec![[0.2, 0.1, 0.0, 1.0], [0.05, 0.025, 0.0, 0.25], [0.0; 4]]);
    let [red, green, ..] = image.develop(&look(|_| ())).pixels[0];
    let clear = image.develop(&look(|it| it.background = Background::Transparent)).pixels;
    assert_eq!(clear, [[red, green, 0, 255], [red, green, 0, 64], [0; 4]]);
}

#[test]
fn every_backend_develops_its_picture_as_the_host_does() {
    let Base { mut scene, .. } = base(DVec3::ZERO);
    scene
        .add_light(Light::point(DVec3::new(2.0, 0.2, 1.0), 90.0).with_color(Vec3::new(1.0, 0.2, 0.05)))
        .unwrap();
    let view = View::new(*floor_view(DVec3::ZERO, 4.0, 1).camera(), 75, 43).unwrap();
    for backend in BACKENDS {
        let mut eye = Eye::new(backend, Shadows::Rays);
        for (tone_map, bloom, exposure_ev) in [
            (ToneMap::Standard, 0.3, None),
            (ToneMap::Agx, 0.0, Some(3.0)),
            (ToneMap::Neutral, 1.0, None),
            (ToneMap::FalseColor, 0.0, None),
        ] {
            let settings = &mut eye.settings;
            (settings.tone_map, settings.bloom, settings.exposure_ev, settings.exposure_stops) =
                (tone_map, bloom, exposure_ev, 0.7);
            let wanted = eye.see(&scene, &view).develop(&eye.settings.look());
            let found = eye.renderer.picture().unwrap();
            let mut channels = found.pixels.as_flattened().iter().zip(wanted.pixels.as_flattened());
            assert!(channels.all(|(a, b)| a.abs_diff(*b) <= 1), "{backend:?} {tone_map:?}");
        }
    }
}
