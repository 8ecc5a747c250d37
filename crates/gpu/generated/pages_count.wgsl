@compute @workgroup_size(64) fn pages_count(@builtin(global_invocation_id) id: vec3u) { if item_index(id) >= table_length() { return; } let entry = entry_at(item_index(id)); for (var bits = ~entry.w; bits != 0u; bits &= bits - 1u) { atomicAdd(&page_state.needs[LEVELS * farness(lights[entry.x >> 8u]) + firstTrailingBit(bits)], 1u); } }
@group(0) @binding(2) var<storage, read_write> page_state: PageState;
@group(0) @binding(3) var<storage, read_write> page_words: array<atomic<u32>>;
@group(0) @binding(1) var<storage> lights: array<Light>;
@group(0) @binding(0) var<uniform> frame: Frame;
const DIRECTIONAL = 65536u;
const GROUPS_A_ROW = 32768u;
const GROUP_ITEMS = 64u;
const LEVELS = 4u;
fn entry_at(entry: u32) -> vec4u { let at = 4u * entry; return vec4u(atomicLoad(&page_words[at]), atomicLoad(&page_words[at + 1u]), atomicLoad(&page_words[at + 2u]), atomicLoad(&page_words[at + 3u])); }
fn farness(light: Light) -> u32 { let cells = distance(light.position, frame.eye) / frame.cell_size; return select(u32(min(4.0 * log2(1.0 + cells), 31.0)), 0u, is_directional(light)); }
fn is_directional(light: Light) -> bool { return (light.flags & DIRECTIONAL) != 0u; }
fn item_index(id: vec3u) -> u32 { return id.y * (GROUPS_A_ROW * GROUP_ITEMS) + id.x; }
fn table_length() -> u32 { return arrayLength(&page_words) / 4u; }
struct Frame { eye: vec3f, near: f32, right: vec3f, far: f32, up: vec3f, pixel_size: f32, forward: vec3f, orthographic: u32, grid_u: vec3f, cell_size: f32, grid_v: vec3f, cutoff_lux: f32, grid_normal: vec3f, capacity: u32, ambient: vec3f, mask_bits: u32, first_sample: vec2f, size: vec2u, bvh_root: u32, instances: u32, first_tile_span: u32, soft_rays: u32, caster_radius: f32, anisotropy: f32, scene_radius: f32, casters_root: u32, loose_root: u32, shadowless_root: u32 }
struct Light { position: vec3f, range: f32, emitted: vec3f, inverse_range: f32, direction: vec3f, flags: u32, cone_scale: f32, cone_offset: f32, cone_cosine: f32, radius: f32 }
struct PageState { shortage: atomic<u32>, empty: atomic<u32>, idle: atomic<u32>, needs: array<atomic<u32>, 128> }
