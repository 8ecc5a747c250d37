//! The curves of each [`ToneMap`]. `shaders/lib/tone_curves.wgsl` is the twin.

use glam::{Mat3, Vec3};
use lampgrid_scene::{ToneMap, linear_from_srgb, luminance};

pub(crate) const BRIGHTEST: f32 = 1e30;
const STANDARD_KNEE: f32 = 0.5;
const NEUTRAL_KNEE: f32 = 0.76;
/// How fast a colour pales as it is compressed.
const DESATURATION: f32 = 0.15;
/// What a dielectric reflects head on, which the neutral curve takes out.
const REFLECTANCE: f32 = 0.04;

/// From linear sRGB through Rec. 2020 to AgX's narrowed primaries, and back by wider ones.
const AGX_FROM_SRGB: Mat3 =
    Mat3::from_cols_array(&[0.5448, 0.1404, 0.0888, 0.3738, 0.7541, 0.1789, 0.0814, 0.1054, 0.7323]);
const SRGB_FROM_REC_2020: Mat3 =
    Mat3::from_cols_array(&[1.6605, -0.1246, -0.0182, -0.5876, 1.1329, -0.1006, -0.0728, -0.0083, 1.1187]);
const AGX_OUTSET: Mat3 =
    Mat3::from_cols_array(&[1.1271, -0.1413, -0.1413, -0.1106, 1.1578, -0.1106, -0.0165, -0.0165, 1.2519]);
/// The logarithm of what is shown as black, and the stops from there to white.
const AGX_BLACK: f32 = -12.47393;
const AGX_STOPS: f32 = 16.5;
/// A polynomial that is fitted to its sigmoid, from the highest power down.
const AGX_SIGMOID: [f32; 7] = [15.5, -40.14, 31.96, -6.868, 0.4298, 0.1191, -0.00232];
const AGX_GAMMA: f32 = 2.2;

/// The linear colour on the screen, of light that is multiplied by `scale` to expose it.
pub(crate) fn shown(tone_map: ToneMap, light: Vec3, scale: f32) -> Vec3 {
    let exposed = (light * scale).max(Vec3::ZERO).min(Vec3::splat(BRIGHTEST));
    match tone_map {
        ToneMap::Agx => agx(exposed),
        ToneMap::Neutral => neutral(exposed),
        ToneMap::FalseColor => false_color(luminance(light)),
        _ => compressed(exposed, STANDARD_KNEE),
    }
}

fn compressed(color: Vec3, knee: f32) -> Vec3 {
    let peak = color.max_element();
    if peak <= knee {
        return color;
    }
    let room = 1.0 - knee;
    let top = 1.0 - room * room / (peak + (room - knee));
    Vec3::splat(top).lerp(color * (top / peak), 1.0 / (1.0 + DESATURATION * (peak - top)))
}

fn neutral(color: Vec3) -> Vec3 {
    let least = color.min_element().min(2.0 * REFLECTANCE);
    compressed(color - (least - least * least / (4.0 * REFLECTANCE)), NEUTRAL_KNEE)
}

fn agx(color: Vec3) -> Vec3 {
    let curve = |channel: f32| {
        let share = ((channel.log2() - AGX_BLACK) / AGX_STOPS).clamp(0.0, 1.0);
        AGX_SIGMOID.iter().fold(0.0, |sum, term| sum * share + term)
    };
    let encoded = AGX_OUTSET * (AGX_FROM_SRGB * color).map(curve);
    (SRGB_FROM_REC_2020 * encoded.max(Vec3::ZERO).powf(AGX_GAMMA)).clamp(Vec3::ZERO, Vec3::ONE)
}

fn false_color(level: f32) -> Vec3 {
    let colors = ToneMap::FALSE_COLORS;
    let last = colors.len() - 1;
    let decades = (level / colors[0].0).max(1.0).log10().min(last as f32);
    let color = |index: usize| Vec3::from_array(colors[index.min(last)].1.map(f32::from)) / 255.0;
    color(decades as usize).lerp(color(decades as usize + 1), decades.fract()).map(linear_from_srgb)
}
