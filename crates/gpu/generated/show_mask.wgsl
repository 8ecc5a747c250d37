@compute @workgroup_size(8, 8) fn show_mask(@builtin(global_invocation_id) id: vec3u) { let at = pixel_in_band(id); if any(at >= frame.size) { return; } let list = list_of(at); let mask = mask_of(at); var sum = vec4f(0.0); for (var slot = 0u; slot < list.y && word_of_slot(frame.mask_bits, slot) < mask.y; slot++) { let word = masks[mask.x + TILE_RECEIVERS * word_of_slot(frame.mask_bits, slot)]; sum += vec4f(hue(light_ids[list.x + slot]), 1.0) * unpack_visibility(frame.mask_bits, slot, word); } paint(at, sum.rgb / (sum.a + 1.0)); }
@group(0) @binding(1) var<storage, read> light_ids: array<u32>;
@group(0) @binding(3) var<storage, read_write> radiance: array<vec4f>;
@group(0) @binding(4) var<storage, read> spans: array<vec2u>;
@group(0) @binding(5) var<storage, read_write> unlit: array<vec4f>;
@group(0) @binding(2) var<storage> masks: array<u32>;
@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(6) var<uniform> params: ShadeParams;
const TILE_RECEIVERS = TILE_SIDE * TILE_SIDE;
const TILE_SIDE = 8u;
fn all_visible(bits: u32) -> u32 { return (1u << bits) - 1u; }
fn hue(number: u32) -> vec3f { let color = unpack4x8unorm((number + 1u) * 2654435761u).yzw; return color * color; }
fn list_of(at: vec2u) -> vec2u { return spans[receiver_index(at)]; }
fn mask_of(at: vec2u) -> vec2u { return spans[tile_span_index(at / TILE_SIDE)] + vec2u(place_in_tile(at), 0u); }
fn paint(at: vec2u, color: vec3f) { unlit[receiver_index(at)] = vec4f(color, 0.0); radiance[receiver_index(at)] *= vec4f(0.0, 0.0, 0.0, 1.0); }
fn pixel_in_band(id: vec3u) -> vec2u { return id.xy + vec2u(0u, TILE_SIDE * params.first_row); }
fn place_in_tile(at: vec2u) -> u32 { return TILE_SIDE * (at.y % TILE_SIDE) + at.x % TILE_SIDE; }
fn receiver_index(at: vec2u) -> u32 { return at.y * frame.size.x + at.x; }
fn tile_index(tile: vec2u, width: u32) -> u32 { return tile.y * ((width + TILE_SIDE - 1u) / TILE_SIDE) + tile.x; }
fn tile_span_index(tile: vec2u) -> u32 { return frame.first_tile_span + tile_index(tile, frame.size.x); }
fn unpack_visibility(bits: u32, slot: u32, word: u32) -> f32 { return f32((word >> (slot * bits % 32u)) & all_visible(bits)) / f32(all_visible(bits)); }
fn word_of_slot(bits: u32, slot: u32) -> u32 { return slot * bits / 32u; }
struct Frame { eye: vec3f, near: f32, right: vec3f, far: f32, up: vec3f, pixel_size: f32, forward: vec3f, orthographic: u32, grid_u: vec3f, cell_size: f32, grid_v: vec3f, cutoff_lux: f32, grid_normal: vec3f, capacity: u32, ambient: vec3f, mask_bits: u32, first_sample: vec2f, size: vec2u, bvh_root: u32, instances: u32, first_tile_span: u32, soft_rays: u32, caster_radius: f32, anisotropy: f32, scene_radius: f32, casters_root: u32, loose_root: u32, shadowless_root: u32 }
struct ShadeParams { first_row: u32 }
