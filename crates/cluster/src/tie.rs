//! The order of lights whose impact is equal, as words that a shader can compare too.

use lampgrid_light::{Light, LightKind};

const _: () = assert!(LightKind::COUNT == 3, "a tie key must hold the shape of the new kind of light");

/// The length of a [`tie_key`].
pub const TIE_KEY_WORDS: usize = 18;

/// Of two lights of equal impact, a full cell keeps the one with the lesser key. Keys compare word by
/// word, as unsigned integers.
///
/// | words | hold |
/// |---|---|
/// | 0 to 5 | the position's x, y and z, each with its high word first |
/// | 6 to 8 | intensity, range and radius |
/// | 9 to 14 | colour and direction |
/// | 15 | whether it casts a shadow, its lit layers and its caster layers, a byte each |
/// | 16 and 17 | the cone's outer and inner angle, which are infinite where there is none |
pub fn tie_key(light: &Light) -> [u32; TIE_KEY_WORDS] {
    let [inner_angle, outer_angle] = light.kind.cone_angles().unwrap_or([f32::INFINITY; 2]);
    let sizes = [light.intensity, light.range.unwrap_or(f32::MAX), light.radius];
    let floats = [sizes, light.color.to_array(), light.direction.to_array()];
    let flags = [0, light.casts_shadow.into(), light.lit_layers.0, light.caster_layers.0];

    let mut key = [0; TIE_KEY_WORDS];
    key[..6].copy_from_slice(light.position.to_array().map(ordered_f64).as_flattened());
    key[6..15].copy_from_slice(floats.map(|three| three.map(ordered_f32)).as_flattened());
    key[15] = u32::from_be_bytes(flags);
    key[16..].copy_from_slice(&[outer_angle, inner_angle].map(ordered_f32));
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
