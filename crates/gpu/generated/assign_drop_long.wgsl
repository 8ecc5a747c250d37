@compute @workgroup_size(256) fn assign_drop_long(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) { for (var index = group.x; index < long_groups[LONG_LISTS_WORD]; index += GROUPS_A_ROW) { if long_lists[index].kept < long_lists[index].listed { drop_weakest(long_lists[index], lane); } } }
@group(0) @binding(0) var<storage, read> cell_list: array<Cell>;
@group(0) @binding(5) var<storage, read_write> pairs: array<Pair>;
@group(0) @binding(2) var<storage> lights: array<Light>;
@group(0) @binding(3) var<storage> long_groups: array<u32>;
@group(0) @binding(4) var<storage> long_lists: array<LongList>;
@group(0) @binding(6) var<storage> tie_keys: array<array<u32, TIE_KEY_WORDS>>;
@group(0) @binding(1) var<uniform> frame: Frame;
@group(0) @binding(7) var<uniform> params: RankParams;
const CELL_PAD = 0.001;
const DIRECTIONAL = 65536u;
const DROPPED = 2147483648u;
const FIRST_STEP = vec2u(1u);
const FRUSTUM_TILE = 32.0;
const GROUPS_A_ROW = 32768u;
const LONG_LISTS_WORD = 3u;
const SORTING_LANES = 256u;
const TIE_KEY_WORDS = 18u;
fn cell_box(coordinate: vec3i) -> OrientedBox { if !FRUSTUM_CELLS { let axes = transpose(mat3x3f(frame.grid_u, frame.grid_v, frame.grid_normal)) * frame.cell_size; let center = (vec3f(coordinate) + 0.5) * frame.cell_size; return OrientedBox(vec3f(0.0), axes, center, vec3f(0.5 * frame.cell_size), CELL_PAD * frame.cell_size); } let low = vec3f(coordinate) - CELL_PAD; let high = vec3f(coordinate) + (1.0 + CELL_PAD); let tile = FRUSTUM_TILE * frame.pixel_size; let depths = frame.near * exp2(vec2f(low.z, high.z) * log2(1.0 + tile)); let parallel = frame.orthographic != 0u; let least = select(vec3f(min(low.xy * depths.x, low.xy * depths.y) * tile, depths.x), low * tile, parallel); let most = select(vec3f(max(high.xy * depths.x, high.xy * depths.y) * tile, depths.y), high * tile, parallel); return OrientedBox(frame.eye, transpose(mat3x3f(frame.right, -frame.up, frame.forward)), 0.5 * (least + most), 0.5 * (most - least), 0.0); }
fn compared(step: vec2u, comparison: u32) -> vec2u { let low = 2u * comparison - (comparison & (step.y - 1u)); return vec2u(low, low ^ select(step.y, 2u * step.y - 1u, step.x == step.y)); }
fn drop_weakest(list: LongList, lane: u32) { let volume = cell_box(cell_list[list.cell].coordinate); for (var pair = list.first + lane; pair < list.first + list.listed; pair += SORTING_LANES) { pairs[pair].cell = bitcast<u32>(impact(lights[pairs[pair].light], volume)); } storageBarrier(); for (var step = FIRST_STEP; step.x < list.listed; step = next_step(step)) { for (var comparison = lane; compared(step, comparison).x < list.listed; comparison += SORTING_LANES) { let at = list.first + compared(step, comparison); if at.y < list.first + list.listed && is_stronger(pairs[at.y], pairs[at.x]) { swap_pairs(at); } } storageBarrier(); } for (var rank = lane; rank < list.listed; rank += SORTING_LANES) { pairs[list.first + rank].cell = list.cell | select(0u, DROPPED, rank >= list.kept); } }
fn greatest(v: vec3f) -> f32 { return max(v.x, max(v.y, v.z)); }
fn impact(light: Light, volume: OrientedBox) -> f32 { if is_directional(light) { return -greatest(light.emitted); } let offset = volume.axes * (light.position - volume.origin) - volume.center; let squared = max(dot(offset, offset), 0.0001 * frame.cell_size * frame.cell_size); return select(greatest(light.emitted), 1.0, params.by_distance != 0u) / squared; }
fn is_directional(light: Light) -> bool { return (light.flags & DIRECTIONAL) != 0u; }
fn is_stronger(a: Pair, b: Pair) -> bool { return outranks(bitcast<f32>(a.cell), bitcast<f32>(b.cell)) || (a.cell == b.cell && wins_tie(a.light, b.light)); }
fn next_step(step: vec2u) -> vec2u { return select(vec2u(step.x, step.y / 2u), vec2u(2u * step.x), step.y == 1u); }
fn outranks(a: f32, b: f32) -> bool { return select(a > b, a < b, min(a, b) < 0.0); }
fn swap_pairs(at: vec2u) { let first = pairs[at.x]; pairs[at.x] = pairs[at.y]; pairs[at.y] = first; }
fn wins_tie(a: u32, b: u32) -> bool { for (var word = 0u; word < TIE_KEY_WORDS; word++) { if tie_keys[a][word] != tie_keys[b][word] { return tie_keys[a][word] < tie_keys[b][word]; } } return a < b; }
override FRUSTUM_CELLS: bool;
struct Cell { coordinate: vec3i, state: u32, first: u32, kept: u32, listed: u32 }
struct Frame { eye: vec3f, near: f32, right: vec3f, far: f32, up: vec3f, pixel_size: f32, forward: vec3f, orthographic: u32, grid_u: vec3f, cell_size: f32, grid_v: vec3f, cutoff_lux: f32, grid_normal: vec3f, capacity: u32, ambient: vec3f, mask_bits: u32, first_sample: vec2f, size: vec2u, bvh_root: u32, instances: u32, first_tile_span: u32, soft_rays: u32, caster_radius: f32, anisotropy: f32, scene_radius: f32, casters_root: u32, loose_root: u32, shadowless_root: u32 }
struct Light { position: vec3f, range: f32, emitted: vec3f, inverse_range: f32, direction: vec3f, flags: u32, cone_scale: f32, cone_offset: f32, cone_cosine: f32, radius: f32 }
struct LongList { cell: u32, first: u32, kept: u32, listed: u32 }
struct OrientedBox { origin: vec3f, axes: mat3x3f, center: vec3f, half_size: vec3f, pad: f32 }
struct Pair { light: u32, cell: u32 }
struct RankParams { by_distance: u32 }
