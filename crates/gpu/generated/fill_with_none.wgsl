@compute @workgroup_size(64) fn fill_with_none(@builtin(global_invocation_id) id: vec3u) { if item_index(id) < arrayLength(&words) { words[item_index(id)] = NONE; } }
@group(0) @binding(0) var<storage, read_write> words: array<u32>;
const GROUPS_A_ROW = 32768u;
const GROUP_ITEMS = 64u;
const NONE = 4294967295u;
fn item_index(id: vec3u) -> u32 { return id.y * (GROUPS_A_ROW * GROUP_ITEMS) + id.x; }
