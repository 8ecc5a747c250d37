@compute @workgroup_size(256) fn assign_sort_long(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) { for (var index = group.x; index < long_groups[LONG_LISTS_WORD]; index += GROUPS_A_ROW) { sort_by_id(long_lists[index], lane); } }
@group(0) @binding(0) var<storage, read_write> light_ids: array<u32>;
@group(0) @binding(3) var<storage, read_write> pairs: array<Pair>;
@group(0) @binding(1) var<storage> long_groups: array<u32>;
@group(0) @binding(2) var<storage> long_lists: array<LongList>;
const DROPPED = 2147483648u;
const FIRST_STEP = vec2u(1u);
const GROUPS_A_ROW = 32768u;
const LONG_LISTS_WORD = 3u;
const SORTING_LANES = 256u;
fn compared(step: vec2u, comparison: u32) -> vec2u { let low = 2u * comparison - (comparison & (step.y - 1u)); return vec2u(low, low ^ select(step.y, 2u * step.y - 1u, step.x == step.y)); }
fn next_step(step: vec2u) -> vec2u { return select(vec2u(step.x, step.y / 2u), vec2u(2u * step.x), step.y == 1u); }
fn sort_by_id(list: LongList, lane: u32) { for (var step = FIRST_STEP; step.x < list.listed; step = next_step(step)) { for (var comparison = lane; compared(step, comparison).x < list.listed; comparison += SORTING_LANES) { let at = list.first + compared(step, comparison); if at.y < list.first + list.listed && sort_key(pairs[at.y]) < sort_key(pairs[at.x]) { swap_pairs(at); } } storageBarrier(); } for (var pair = list.first + lane; pair < list.first + list.listed; pair += SORTING_LANES) { light_ids[pair] = pairs[pair].light; } }
fn sort_key(pair: Pair) -> u32 { return pair.light | (pair.cell & DROPPED); }
fn swap_pairs(at: vec2u) { let first = pairs[at.x]; pairs[at.x] = pairs[at.y]; pairs[at.y] = first; }
struct LongList { cell: u32, first: u32, kept: u32, listed: u32 }
struct Pair { light: u32, cell: u32 }
