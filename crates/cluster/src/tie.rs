//! The order of lights whose impact is equal, as words that a shader can compare too.

use lampgrid_light::{Light, LightKind, axes_across};

const _: () = assert!(LightKind::COUNT == 7, "a tie key must hold the shape of the new kind of light");

/// The length of a [`tie_key`].
pub const TIE_KEY_WORDS: usize = 18;

/// Of two lights of equal impact, a full cell keeps the one with the lesser key. Keys compare word by
/// word, as unsigned integers.
///
/// | words | hold |
/// |---|---|
/// | 0 to 5 | the position's x, y and z, each with its high word first |
/// | 6 to 8 | intensity, range and radius; for a rectangle, its turn in place of the radius |
/// | 9 to 14 | colour and direction |
/// | 15 | its shape as an area light, whether it casts a shadow, its lit layers and its caster layers, a byte each |
/// | 16 and 17 | the cone's outer and inner angle, or an area light's sizes; infinite where there are none |
pub fn tie_key(light: &Light) -> [u32; TIE_KEY_WORDS] {
    let (shape, radius, spread) = match light.kind {
        LightKind::Spot { inner_angle, outer_angle } => (0, light.radius, [outer_angle, inner_angle]),
        LightKind::Rectangle { right, width, height } => {
            let [x, y] = axes_across(light.direction).map(|axis| axis.dot(right));
            (1, y.atan2(x), [width, height])
        }
        LightKind::Disc { radius } => (2, light.radius, [radius, f32::INFINITY]),
        LightKind::Sphere { radius } => (3, light.radius, [radius, f32::INFINITY]),
        LightKind::Tube { radius, length } => (4, light.radius, [radius, length]),
        _ => (0, light.radius, [f32::INFINITY; 2]),
    };
    let sizes = [light.intensity, light.range.unwrap_or(f32::MAX), radius];
    let floats = [sizes, light.color.to_array(), light.direction.to_array()];
    let flags = [shape, light.casts_shadow.into(), light.lit_layers.0, light.caster_layers.0];

    let mut key = [0; TIE_KEY_WORDS];
    key[..6].copy_from_slice(light.position.to_array().map(ordered_f64).as_flattened());
    key[6..15].copy_from_slice(floats.map(|three| three.map(ordered_f32)).as_flattened());
    key[15] = u32::from_be_bytes(flags);
    key[16..].copy_from_slice(&spread.map(ordered_f32));
    key
}

const SIGN: u32 = 1 << 31;

/// Bits that rise with the value. Adding 0 turns −0 into 0.
fn ordered_f32(value: f32) -> u32 {
    let bits = (value + 0.0).to_bits();
    if bits & SIGN == 0 { bits | SIGN } else { !bits }
}

/// The same for a double, high word first.
fn ordered_f64(value: f64) -> [u32; 2] {
    let bits = (value + 0.0).to_bits();
    let high = (bits >> 32) as u32;
    let low = bits as u32;
    if high & SIGN == 0 { [high | SIGN, low] } else { [!high, !low] }
}
