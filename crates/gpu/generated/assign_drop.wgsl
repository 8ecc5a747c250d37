@compute @workgroup_size(64) fn assign_drop(@builtin(global_invocation_id) id: vec3u) { let pair = item_index(id); if !is_in_short_list(pair) { return; } let cell = cell_list[pairs[pair].cell]; if cell.listed == cell.kept { return; } let volume = cell_box(cell.coordinate); let light = pairs[pair].light; var own = 0.0; var stronger = 0u; for (var step = 0u; step < cell.listed && stronger < cell.kept; step++) { let rival = pairs[cell.first + (pair - cell.first + step) % cell.listed].light; let strength = impact(lights[rival], volume); if step == 0u { own = strength; } else if outranks(strength, own) || (strength == own && wins_tie(rival, light)) { stronger++; } } if stronger >= cell.kept { pairs[pair].cell |= DROPPED; } }
@group(0) @binding(0) var<storage, read> cell_list: array<Cell>;
@group(0) @binding(1) var<storage, read_write> counters: Counters;
@group(0) @binding(4) var<storage, read_write> pairs: array<Pair>;
@group(0) @binding(3) var<storage> lights: array<Light>;
@group(0) @binding(5) var<storage> tie_keys: array<array<u32, TIE_KEY_WORDS>>;
@group(0) @binding(2) var<uniform> frame: Frame;
@group(0) @binding(6) var<uniform> params: RankParams;
const CELL_PAD = 0.001;
const DIRECTIONAL = 65536u;
const DROPPED = 2147483648u;
const FRUSTUM_TILE = 32.0;
const GROUPS_A_ROW = 32768u;
const GROUP_ITEMS = 64u;
const LONGEST_SHORT_LIST = 128u;
const TIE_KEY_WORDS = 18u;
fn cell_box(coordinate: vec3i) -> OrientedBox { if !FRUSTUM_CELLS { let axes = transpose(mat3x3f(frame.grid_u, frame.grid_v, frame.grid_normal)) * frame.cell_size; let center = (vec3f(coordinate) + 0.5) * frame.cell_size; return OrientedBox(vec3f(0.0), axes, center, vec3f(0.5 * frame.cell_size), CELL_PAD * frame.cell_size); } let low = vec3f(coordinate) - CELL_PAD; let high = vec3f(coordinate) + (1.0 + CELL_PAD); let tile = FRUSTUM_TILE * frame.pixel_size; let depths = frame.near * exp2(vec2f(low.z, high.z) * log2(1.0 + tile)); let parallel = frame.orthographic != 0u; let least = select(vec3f(min(low.xy * depths.x, low.xy * depths.y) * tile, depths.x), low * tile, parallel); let most = select(vec3f(max(high.xy * depths.x, high.xy * depths.y) * tile, depths.y), high * tile, parallel); return OrientedBox(frame.eye, transpose(mat3x3f(frame.right, -frame.up, frame.forward)), 0.5 * (least + most), 0.5 * (most - least), 0.0); }
fn greatest(v: vec3f) -> f32 { return max(v.x, max(v.y, v.z)); }
fn impact(light: Light, volume: OrientedBox) -> f32 { if is_directional(light) { return -greatest(light.emitted); } let offset = volume.axes * (light.position - volume.origin) - volume.center; let squared = max(dot(offset, offset), 0.0001 * frame.cell_size * frame.cell_size); return select(greatest(light.emitted), 1.0, params.by_distance != 0u) / squared; }
fn is_directional(light: Light) -> bool { return (light.flags & DIRECTIONAL) != 0u; }
fn is_in_short_list(pair: u32) -> bool { return pair < atomicLoad(&counters.pairs) && cell_list[pairs[pair].cell & ~DROPPED].listed <= LONGEST_SHORT_LIST; }
fn item_index(id: vec3u) -> u32 { return id.y * (GROUPS_A_ROW * GROUP_ITEMS) + id.x; }
fn outranks(a: f32, b: f32) -> bool { return select(a > b, a < b, min(a, b) < 0.0); }
fn wins_tie(a: u32, b: u32) -> bool { for (var word = 0u; word < TIE_KEY_WORDS; word++) { if tie_keys[a][word] != tie_keys[b][word] { return tie_keys[a][word] < tie_keys[b][word]; } } return a < b; }
override FRUSTUM_CELLS: bool;
struct Cell { coordinate: vec3i, state: u32, first: u32, kept: u32, listed: u32 }
struct Counters { cells: atomic<u32>, pairs: atomic<u32>, most_pairs: atomic<u32>, longest_list: atomic<u32>, dropped: atomic<u32>, tile_ids: atomic<u32>, wide_lights: atomic<u32>, near_lights: atomic<u32>, band_words: atomic<u32>, most_band_words: atomic<u32>, fragments: atomic<u32>, pages_listed: atomic<u32>, pages_needed: atomic<u32>, pages_absent: atomic<u32>, pages_failed: atomic<u32>, caster_batches: atomic<u32>, casters: atomic<u32> }
struct Frame { eye: vec3f, near: f32, right: vec3f, far: f32, up: vec3f, pixel_size: f32, forward: vec3f, orthographic: u32, grid_u: vec3f, cell_size: f32, grid_v: vec3f, cutoff_lux: f32, grid_normal: vec3f, capacity: u32, ambient: vec3f, mask_bits: u32, first_sample: vec2f, size: vec2u, bvh_root: u32, instances: u32, first_tile_span: u32, soft_rays: u32, caster_radius: f32, anisotropy: f32, scene_radius: f32, casters_root: u32, loose_root: u32, shadowless_root: u32 }
struct Light { position: vec3f, range: f32, emitted: vec3f, inverse_range: f32, direction: vec3f, flags: u32, cone_scale: f32, cone_offset: f32, cone_cosine: f32, radius: f32 }
struct OrientedBox { origin: vec3f, axes: mat3x3f, center: vec3f, half_size: vec3f, pad: f32 }
struct Pair { light: u32, cell: u32 }
struct RankParams { by_distance: u32 }
