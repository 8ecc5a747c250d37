@compute @workgroup_size(64) fn patch_finish(@builtin(global_invocation_id) id: vec3u) { let slot = params.kind * cache.slots + item_index(id); if !is_seated(slot) { return; } let sums = shared_along(slot, ALONG_SECOND_AXIS, 2u * cache.slots); let far_lux = patches[slot].far_share * sums.far.rgb / max(sums.far.w, 0.001); let lux = min(patches[slot].near_lux + far_lux + sums.shot.rgb / sums.shot.w, vec3f(1e30)); patches[slot].lux = lux; patches[slot].lean = sums.lean.xyz / max(sums.lean.w * dot(lux, vec3f(1.0)), length(sums.lean.xyz) + 1e-30); if params.kind == SOURCE { let source = &sources[slot - cache.slots]; (*source).exitance = (*source).direct + (*source).reflectance * lux; } }
@group(0) @binding(1) var<storage, read> link_sums: array<LinkSums>;
@group(0) @binding(2) var<storage, read_write> patches: array<Patch>;
@group(0) @binding(3) var<storage, read_write> sources: array<Source>;
@group(0) @binding(0) var<uniform> cache: PatchFrame;
@group(0) @binding(4) var<uniform> params: PatchParams;
const ALONG_SECOND_AXIS = 1u;
const GROUPS_A_ROW = 32768u;
const GROUP_ITEMS = 64u;
const LINKED = 3u;
const MOST_SHOOTERS = 8u;
const NONE = 4294967295u;
const PHASES_A_SIDE = 4u;
const SOURCE = 1u;
const STIRRED_VECTORS = 512u;
const UNLINKED = 2u;
fn is_seated(slot: u32) -> bool { return patches[slot].state == UNLINKED || patches[slot].state == LINKED; }
fn item_index(id: vec3u) -> u32 { return id.y * (GROUPS_A_ROW * GROUP_ITEMS) + id.x; }
fn neighbors_along(slot: u32, way: u32) -> vec4u { var chain = vec4u(slot, NONE, NONE, NONE); for (var step = 1u; step < PHASES_A_SIDE && chain[step - 1u] != NONE; step++) { chain[step] = patches[chain[step - 1u]].neighbors[way]; } return chain; }
fn shared_along(slot: u32, axis: u32, first: u32) -> LinkSums { let behind = neighbors_along(slot, 2u * axis); let ahead = neighbors_along(slot, 2u * axis + 1u); var sums = link_sums[first + slot]; for (var forth = 1u; forth < PHASES_A_SIDE; forth++) { let back = PHASES_A_SIDE - forth; let others = vec2u(ahead[forth], behind[back]); let nearness = vec2f(f32(back), f32(forth)) * vec2f(others != vec2u(NONE)); let weights = nearness / max(nearness.x + nearness.y, 1.0); let lenders = first + select(others, vec2u(slot), others == vec2u(NONE)); sums.far += weights.x * link_sums[lenders.x].far + weights.y * link_sums[lenders.y].far; sums.lean += weights.x * link_sums[lenders.x].lean + weights.y * link_sums[lenders.y].lean; sums.shot += weights.x * link_sums[lenders.x].shot + weights.y * link_sums[lenders.y].shot; } return sums; }
struct LinkSums { far: vec4f, lean: vec4f, shot: vec4f }
struct Patch { position: vec3f, normal: u32, lux: vec3f, lift: f32, lean: vec3f, clearance: f32, home: vec3f, stamp: u32, offset: vec3f, state: u32, weights: vec2f, instance: u32, triangle: u32, lattice: vec2i, level: i32, axis: u32, neighbors: vec4u, near_lux: vec3f, far_share: f32, known: f32, has_pending: u32, fell_short: u32 }
struct PatchFrame { eye: vec3f, spacing: f32, least_size: f32, slots: u32, now: u32, shown_links: u32, is_stirred: u32, stirred_levels: u32, emits: u32, shooter_count: u32, shooter_ids: array<vec4u, 2>, shooters: array<vec4f, MOST_SHOOTERS>, sky_map: array<vec4f, 64>, stirred_cubes: array<vec4u, STIRRED_VECTORS> }
struct PatchParams { kind: u32 }
struct Source { exitance: vec3f, stamp: u32, shot: vec3f, direct: vec3f, reflectance: vec3f }
