@compute @workgroup_size(8, 8) fn tone_map(@builtin(global_invocation_id) id: vec3u) { if any(id.xy >= frame.size) { return; } let pixel = receiver_index(id.xy); let scale = params.gain * select(params.scale, metered_scale, params.scale == 0.0); var color = shown(params.curve, radiance[pixel].rgb, scale); if HAS_UNLIT { color = saturate(color + unlit[pixel].rgb); } let curve = 1.055 * pow(max(color, vec3f(1e-9)), vec3f(1.0 / 2.4)) - 0.055; picture[pixel] = pack4x8unorm(vec4f(select(curve, 12.92 * color, color <= vec3f(0.0031308)), 1.0)); }
@group(0) @binding(1) var<storage, read> metered_scale: f32;
@group(0) @binding(2) var<storage, read_write> picture: array<u32>;
@group(0) @binding(3) var<storage, read> radiance: array<vec4f>;
@group(0) @binding(4) var<storage, read> unlit: array<vec4f>;
@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(5) var<uniform> params: ToneParams;
const AGX = 1u;
const AGX_BLACK = -12.47393;
const AGX_GAMMA = 2.2;
const AGX_STOPS = 16.5;
const BRIGHTEST = 1e30;
const DARKEST_FALSE_LEVEL = 0.01;
const DESATURATION = 0.15;
const FALSE_COLOR = 3u;
const LAST_FALSE_COLOR = 7u;
const NEUTRAL = 2u;
const NEUTRAL_KNEE = 0.76;
const REFLECTANCE = 0.04;
const STANDARD_KNEE = 0.5;
fn agx(color: vec3f) -> vec3f { let agx_from_srgb = mat3x3f(0.5448, 0.1404, 0.0888, 0.3738, 0.7541, 0.1789, 0.0814, 0.1054, 0.7323); let outset = mat3x3f(1.1271, -0.1413, -0.1413, -0.1106, 1.1578, -0.1106, -0.0165, -0.0165, 1.2519); let srgb_from_rec_2020 = mat3x3f(1.6605, -0.1246, -0.0182, -0.5876, 1.1329, -0.1006, -0.0728, -0.0083, 1.1187); let share = saturate((log2(max(agx_from_srgb * color, vec3f(1e-9))) - AGX_BLACK) / AGX_STOPS); let high_terms = ((15.5 * share - 40.14) * share + 31.96) * share - 6.868; let sigmoid = ((high_terms * share + 0.4298) * share + 0.1191) * share - 0.00232; return saturate(srgb_from_rec_2020 * pow(max(outset * sigmoid, vec3f(1e-9)), vec3f(AGX_GAMMA))); }
fn compressed(color: vec3f, knee: f32) -> vec3f { let peak = greatest(color); if peak <= knee { return color; } let room = 1.0 - knee; let top = 1.0 - room * room / (peak + (room - knee)); return mix(vec3f(top), color * (top / peak), 1.0 / (1.0 + DESATURATION * (peak - top))); }
fn false_color(level: f32) -> vec3f { var colors = array(0u, 5570696u, 17663u, 52428u, 3394560u, 16772608u, 16720384u, 16777215u); let decades = min(log2(max(level / DARKEST_FALSE_LEVEL, 1.0)) / log2(10.0), f32(LAST_FALSE_COLOR)); let below = unpack4x8unorm(colors[u32(decades)]).bgr; let above = unpack4x8unorm(colors[min(u32(decades) + 1u, LAST_FALSE_COLOR)]).bgr; let encoded = mix(below, above, fract(decades)); return select(pow((encoded + 0.055) / 1.055, vec3f(2.4)), encoded / 12.92, encoded <= vec3f(0.04045)); }
fn greatest(v: vec3f) -> f32 { return max(v.x, max(v.y, v.z)); }
fn receiver_index(at: vec2u) -> u32 { return at.y * frame.size.x + at.x; }
fn shown(curve: u32, light: vec3f, scale: f32) -> vec3f { let exposed = clamp(light * scale, vec3f(0.0), vec3f(BRIGHTEST)); if curve == AGX { return agx(exposed); } else if curve == NEUTRAL { let least = min(-greatest(-exposed), 2.0 * REFLECTANCE); return compressed(exposed - (least - least * least / (4.0 * REFLECTANCE)), NEUTRAL_KNEE); } else if curve == FALSE_COLOR { return false_color(dot(light, vec3f(0.2126, 0.7152, 0.0722))); } return compressed(exposed, STANDARD_KNEE); }
override HAS_UNLIT: bool;
struct Frame { eye: vec3f, near: f32, right: vec3f, far: f32, up: vec3f, pixel_size: f32, forward: vec3f, orthographic: u32, grid_u: vec3f, cell_size: f32, grid_v: vec3f, cutoff_lux: f32, grid_normal: vec3f, capacity: u32, ambient: vec3f, mask_bits: u32, first_sample: vec2f, size: vec2u, bvh_root: u32, instances: u32, first_tile_span: u32, soft_rays: u32, caster_radius: f32, anisotropy: f32, scene_radius: f32, casters_root: u32, loose_root: u32, shadowless_root: u32 }
struct ToneParams { stride: u32, scale: f32, gain: f32, curve: u32 }
