@compute @workgroup_size(64) fn scatter_words(@builtin(global_invocation_id) id: vec3u) { let word = item_index(id); if word < params.items * params.written { words[destination_of(word)] = source[params.first_value + word]; } }
@group(0) @binding(1) var<storage, read_write> words: array<u32>;
@group(0) @binding(0) var<storage> source: array<u32>;
@group(0) @binding(2) var<uniform> params: ScatterParams;
const GROUPS_A_ROW = 32768u;
const GROUP_ITEMS = 64u;
const NONE = 4294967295u;
fn destination_of(number: u32) -> u32 { let item = number / params.written; return select(params.first_item + item, source[item], params.first_item == NONE) * params.stride + number % params.written; }
fn item_index(id: vec3u) -> u32 { return id.y * (GROUPS_A_ROW * GROUP_ITEMS) + id.x; }
struct ScatterParams { items: u32, written: u32, stride: u32, first_value: u32, first_item: u32 }
