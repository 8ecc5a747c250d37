@compute @workgroup_size(8, 8) fn show_cells(@builtin(global_invocation_id) id: vec3u) { let at = pixel_in_band(id); if all(at < frame.size) { let receiver = positions[receiver_index(at)]; paint(at, hue(u32(dot(cell_coordinate(receiver.position) & vec3i(3), vec3i(1, 4, 16)))) * f32(receiver.normal != NONE)); } }
@group(0) @binding(1) var<storage, read> positions: array<PackedReceiver>;
@group(0) @binding(2) var<storage, read_write> radiance: array<vec4f>;
@group(0) @binding(3) var<storage, read_write> unlit: array<vec4f>;
@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(4) var<uniform> params: ShadeParams;
const FRUSTUM_TILE = 32.0;
const NONE = 4294967295u;
const TILE_SIDE = 8u;
fn cell_coordinate(position: vec3f) -> vec3i { return whole(in_cells(position)); }
fn hue(number: u32) -> vec3f { let color = unpack4x8unorm((number + 1u) * 2654435761u).yzw; return color * color; }
fn in_cells(position: vec3f) -> vec3f { if !FRUSTUM_CELLS { return to_grid(position); } let view = to_view(position - frame.eye); let tile = FRUSTUM_TILE * frame.pixel_size; let depth = max(view.z, frame.near); let sliced = vec3f(view.xy / (depth * tile), log2(depth / frame.near) / log2(1.0 + tile)); return select(sliced, view / tile, frame.orthographic != 0u); }
fn paint(at: vec2u, color: vec3f) { unlit[receiver_index(at)] = vec4f(color, 0.0); radiance[receiver_index(at)] *= vec4f(0.0, 0.0, 0.0, 1.0); }
fn pixel_in_band(id: vec3u) -> vec2u { return id.xy + vec2u(0u, TILE_SIDE * params.first_row); }
fn receiver_index(at: vec2u) -> u32 { return at.y * frame.size.x + at.x; }
fn to_grid(v: vec3f) -> vec3f { return vec3f(dot(frame.grid_u, v), dot(frame.grid_v, v), dot(frame.grid_normal, v)); }
fn to_view(v: vec3f) -> vec3f { return vec3f(dot(frame.right, v), -dot(frame.up, v), dot(frame.forward, v)); }
fn whole(v: vec3f) -> vec3i { return vec3i(floor(clamp(v, vec3f(-1000000000.0), vec3f(1000000000.0)))); }
override FRUSTUM_CELLS: bool;
struct Frame { eye: vec3f, near: f32, right: vec3f, far: f32, up: vec3f, pixel_size: f32, forward: vec3f, orthographic: u32, grid_u: vec3f, cell_size: f32, grid_v: vec3f, cutoff_lux: f32, grid_normal: vec3f, capacity: u32, ambient: vec3f, mask_bits: u32, first_sample: vec2f, size: vec2u, bvh_root: u32, instances: u32, first_tile_span: u32, soft_rays: u32, caster_radius: f32, anisotropy: f32, scene_radius: f32, casters_root: u32, loose_root: u32, shadowless_root: u32 }
struct PackedReceiver { position: vec3f, normal: u32 }
struct ShadeParams { first_row: u32 }
