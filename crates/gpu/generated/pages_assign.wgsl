@compute @workgroup_size(64) fn pages_assign(@builtin(global_invocation_id) id: vec3u) { let at = item_index(id); if at >= table_length() || !lacks_index(entry_at(at)) { return; } atomicAdd(&counters.pages_needed, 1u); let job = atomicAdd(&counters.pages_absent, 1u); if job < pool.most_drawn { let empty = atomicLoad(&page_state.empty); let page_index = free_indices[select(pool.capacity - 1u - (job - empty), job, job < empty)]; held[page_index] = as_held(entry_at(at).xyz); page_jobs[job] = vec2u(page_index, at); atomicStore(&page_words[4u * at + 3u], page_index); } }
@group(0) @binding(0) var<storage, read_write> counters: Counters;
@group(0) @binding(2) var<storage, read> free_indices: array<u32>;
@group(0) @binding(3) var<storage, read_write> held: array<HeldPage>;
@group(0) @binding(5) var<storage, read_write> page_jobs: array<vec2u>;
@group(0) @binding(6) var<storage, read_write> page_state: PageState;
@group(0) @binding(7) var<storage, read_write> page_words: array<atomic<u32>>;
@group(0) @binding(4) var<storage> lights: array<Light>;
@group(0) @binding(1) var<uniform> frame: Frame;
@group(0) @binding(8) var<uniform> pool: PoolParams;
const DIRECTIONAL = 65536u;
const GROUPS_A_ROW = 32768u;
const GROUP_ITEMS = 64u;
const NONE = 4294967295u;
const UNASSIGNED = 4294967280u;
fn as_held(key: vec3u) -> HeldPage { let light = lights[key.x >> 8u]; return HeldPage(key, light.flags, select(light.position, light.direction, is_directional(light)), light.range); }
fn entry_at(entry: u32) -> vec4u { let at = 4u * entry; return vec4u(atomicLoad(&page_words[at]), atomicLoad(&page_words[at + 1u]), atomicLoad(&page_words[at + 2u]), atomicLoad(&page_words[at + 3u])); }
fn farness(light: Light) -> u32 { let cells = distance(light.position, frame.eye) / frame.cell_size; return select(u32(min(4.0 * log2(1.0 + cells), 31.0)), 0u, is_directional(light)); }
fn is_directional(light: Light) -> bool { return (light.flags & DIRECTIONAL) != 0u; }
fn item_index(id: vec3u) -> u32 { return id.y * (GROUPS_A_ROW * GROUP_ITEMS) + id.x; }
fn lacks_index(entry: vec4u) -> bool { if entry.w < UNASSIGNED || entry.w == NONE { return false; } let lost = levels_lost(farness(lights[entry.x >> 8u]), atomicLoad(&page_state.shortage)); return (entry.w & (1u << lost)) == 0u; }
fn levels_lost(farness: u32, shortage: u32) -> u32 { return (max(shortage + farness, 31u) - 24u) / 8u; }
fn table_length() -> u32 { return arrayLength(&page_words) / 4u; }
struct Counters { cells: atomic<u32>, pairs: atomic<u32>, most_pairs: atomic<u32>, longest_list: atomic<u32>, dropped: atomic<u32>, tile_ids: atomic<u32>, wide_lights: atomic<u32>, near_lights: atomic<u32>, band_words: atomic<u32>, most_band_words: atomic<u32>, fragments: atomic<u32>, pages_listed: atomic<u32>, pages_needed: atomic<u32>, pages_absent: atomic<u32>, pages_failed: atomic<u32>, caster_batches: atomic<u32>, casters: atomic<u32> }
struct Frame { eye: vec3f, near: f32, right: vec3f, far: f32, up: vec3f, pixel_size: f32, forward: vec3f, orthographic: u32, grid_u: vec3f, cell_size: f32, grid_v: vec3f, cutoff_lux: f32, grid_normal: vec3f, capacity: u32, ambient: vec3f, mask_bits: u32, first_sample: vec2f, size: vec2u, bvh_root: u32, instances: u32, first_tile_span: u32, soft_rays: u32, caster_radius: f32, anisotropy: f32, scene_radius: f32, casters_root: u32, loose_root: u32, shadowless_root: u32 }
struct HeldPage { key: vec3u, flags: u32, pose: vec3f, range: f32 }
struct Light { position: vec3f, range: f32, emitted: vec3f, inverse_range: f32, direction: vec3f, flags: u32, cone_scale: f32, cone_offset: f32, cone_cosine: f32, radius: f32 }
struct PageState { shortage: atomic<u32>, empty: atomic<u32>, idle: atomic<u32>, needs: array<atomic<u32>, 128> }
struct PoolParams { capacity: u32, columns: u32, most_drawn: u32, lights: u32, root: u32 }
