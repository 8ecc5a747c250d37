// The curves of each tone map. The twin of `tone_curves.rs` in `lampgrid-frame`, which gives the reasons.

import package::lib::math::greatest;

const AGX = 1u;
const NEUTRAL = 2u;
const FALSE_COLOR = 3u;

const BRIGHTEST = 1e30;
const STANDARD_KNEE = 0.5;
const NEUTRAL_KNEE = 0.76;
const DESATURATION = 0.15;
const REFLECTANCE = 0.04;
const AGX_BLACK = -12.47393;
const AGX_STOPS = 16.5;
const AGX_GAMMA = 2.2;
const DARKEST_FALSE_LEVEL = 0.01;
const LAST_FALSE_COLOR = 7u;

// The linear colour on the screen, of light that is multiplied by `scale` to expose it.
fn shown(curve: u32, light: vec3f, scale: f32) -> vec3f {
    let exposed = clamp(light * scale, vec3f(0.0), vec3f(BRIGHTEST));
    if curve == AGX {
        return agx(exposed);
    } else if curve == NEUTRAL {
        let least = min(-greatest(-exposed), 2.0 * REFLECTANCE);
        return compressed(exposed - (least - least * least / (4.0 * REFLECTANCE)), NEUTRAL_KNEE);
    } else if curve == FALSE_COLOR {
        return false_color(dot(light, vec3f(0.2126, 0.7152, 0.0722)));
    }
    return compressed(exposed, STANDARD_KNEE);
}

fn compressed(color: vec3f, knee: f32) -> vec3f {
    let peak = greatest(color);
    if peak <= knee {
        return color;
    }
    let room = 1.0 - knee;
    let top = 1.0 - room * room / (peak + (room - knee));
    return mix(vec3f(top), color * (top / peak), 1.0 / (1.0 + DESATURATION * (peak - top)));
}

fn agx(color: vec3f) -> vec3f {
    let agx_from_srgb = mat3x3f(0.5448, 0.1404, 0.0888, 0.3738, 0.7541, 0.1789, 0.0814, 0.1054, 0.7323);
    let outset = mat3x3f(1.1271, -0.1413, -0.1413, -0.1106, 1.1578, -0.1106, -0.0165, -0.0165, 1.2519);
    let srgb_from_rec_2020 = mat3x3f(1.6605, -0.1246, -0.0182, -0.5876, 1.1329, -0.1006, -0.0728, -0.0083, 1.1187);
    let share = saturate((log2(max(agx_from_srgb * color, vec3f(1e-9))) - AGX_BLACK) / AGX_STOPS);
    let high_terms = ((15.5 * share - 40.14) * share + 31.96) * share - 6.868;
    let sigmoid = ((high_terms * share + 0.4298) * share + 0.1191) * share - 0.00232;
    return saturate(srgb_from_rec_2020 * pow(max(outset * sigmoid, vec3f(1e-9)), vec3f(AGX_GAMMA)));
}

fn false_color(level: f32) -> vec3f {
    var colors = array(0x000000u, 0x550088u, 0x0044ffu, 0x00ccccu, 0x33cc00u, 0xffee00u, 0xff2200u, 0xffffffu);
    let decades = min(log2(max(level / DARKEST_FALSE_LEVEL, 1.0)) / log2(10.0), f32(LAST_FALSE_COLOR));
    let below = unpack4x8unorm(colors[u32(decades)]).bgr;
    let above = unpack4x8unorm(colors[min(u32(decades) + 1u, LAST_FALSE_COLOR)]).bgr;
    let encoded = mix(below, above, fract(decades));
    return select(pow((encoded + 0.055) / 1.055, vec3f(2.4)), encoded / 12.92, encoded <= vec3f(0.04045));
}
