@compute @workgroup_size(8, 8) fn blocks_of_pixels(@builtin(global_invocation_id) id: vec3u) { if any(id.xy >= frame.size) { return; } let receiver = positions[receiver_index(id.xy)]; let at = vec2u(clamp(vec4f(receiver.position, 1.0) * params.uv_from_position * f32(params.side), vec2f(0.0), vec2f(f32(params.side - 1u)))); let first = BLOCK_LIST_WORDS * (at.y * params.side + at.x); spans[receiver_index(id.xy)] = vec2u(first, select(light_ids[first + BLOCK_LIGHTS], 0u, receiver.normal == NONE)); }
@group(0) @binding(1) var<storage, read> light_ids: array<u32>;
@group(0) @binding(2) var<storage, read> positions: array<PackedReceiver>;
@group(0) @binding(3) var<storage, read_write> spans: array<vec2u>;
@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(4) var<uniform> params: BlockParams;
const BLOCK_LIGHTS = 8u;
const BLOCK_LIST_WORDS = BLOCK_LIGHTS + 1u;
const NONE = 4294967295u;
fn receiver_index(at: vec2u) -> u32 { return at.y * frame.size.x + at.x; }
struct BlockParams { uv_from_position: mat2x4f, side: u32, layers: u32 }
struct Frame { eye: vec3f, near: f32, right: vec3f, far: f32, up: vec3f, pixel_size: f32, forward: vec3f, orthographic: u32, grid_u: vec3f, cell_size: f32, grid_v: vec3f, cutoff_lux: f32, grid_normal: vec3f, capacity: u32, ambient: vec3f, mask_bits: u32, first_sample: vec2f, size: vec2u, bvh_root: u32, instances: u32, first_tile_span: u32, soft_rays: u32, caster_radius: f32, anisotropy: f32, scene_radius: f32, casters_root: u32, loose_root: u32, shadowless_root: u32 }
struct PackedReceiver { position: vec3f, normal: u32 }
