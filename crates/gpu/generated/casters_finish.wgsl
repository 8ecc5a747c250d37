@compute @workgroup_size(64) fn casters_finish(@builtin(global_invocation_id) id: vec3u) { let job = item_index(id); if job == 0u { page_draws[0] = DrawArguments(6u, job_count(), 0u, 0u); page_draws[1] = DrawArguments(3u * min(atomicLoad(&counters.casters), arrayLength(&caster_corners) / 3u), 1u, 0u, 0u); } if job < job_count() && atomicLoad(&page_words[4u * page_jobs[job].y + 3u]) == LEFT_TO_RAYS { let page = &held[page_jobs[job].x]; (*page).key.x = select(NONE, (*page).key.x, ((*page).flags & CROWDED) != 0u); } }
@group(0) @binding(0) var<storage, read> caster_corners: array<CasterCorner>;
@group(0) @binding(1) var<storage, read_write> counters: Counters;
@group(0) @binding(2) var<storage, read_write> held: array<HeldPage>;
@group(0) @binding(3) var<storage, read_write> page_draws: array<DrawArguments>;
@group(0) @binding(4) var<storage, read> page_jobs: array<vec2u>;
@group(0) @binding(5) var<storage, read_write> page_words: array<atomic<u32>>;
@group(0) @binding(6) var<uniform> pool: PoolParams;
const CROWDED = 2147483648u;
const GROUPS_A_ROW = 32768u;
const GROUP_ITEMS = 64u;
const LEFT_TO_RAYS = 4294967279u;
const NONE = 4294967295u;
fn item_index(id: vec3u) -> u32 { return id.y * (GROUPS_A_ROW * GROUP_ITEMS) + id.x; }
fn job_count() -> u32 { return min(atomicLoad(&counters.pages_absent), pool.most_drawn); }
struct CasterCorner { clip: array<f32, 4>, triangle: u32, weights: u32 }
struct Counters { cells: atomic<u32>, pairs: atomic<u32>, most_pairs: atomic<u32>, longest_list: atomic<u32>, dropped: atomic<u32>, tile_ids: atomic<u32>, wide_lights: atomic<u32>, near_lights: atomic<u32>, band_words: atomic<u32>, most_band_words: atomic<u32>, fragments: atomic<u32>, pages_listed: atomic<u32>, pages_needed: atomic<u32>, pages_absent: atomic<u32>, pages_failed: atomic<u32>, caster_batches: atomic<u32>, casters: atomic<u32> }
struct DrawArguments { vertices: u32, instances: u32, first_vertex: u32, first_instance: u32 }
struct HeldPage { key: vec3u, flags: u32, pose: vec3f, range: f32 }
struct PoolParams { capacity: u32, columns: u32, most_drawn: u32, lights: u32, root: u32 }
