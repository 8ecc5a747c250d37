@compute @workgroup_size(64) fn blocks_list(@builtin(global_invocation_id) id: vec3u) { let block = item_index(id); if block >= params.side * params.side { return; } var count = 0u; for (; count < 4u * params.layers; count++) { let channel = (block_texels[block + count / 4u * params.side * params.side] >> (8u * (count & 3u))) & 255u; if channel == EMPTY_CHANNEL { break; } light_ids[BLOCK_LIST_WORDS * block + count] = block_lights[channel]; } light_ids[BLOCK_LIST_WORDS * block + BLOCK_LIGHTS] = count; }
@group(0) @binding(2) var<storage, read_write> light_ids: array<u32>;
@group(0) @binding(0) var<storage> block_lights: array<u32>;
@group(0) @binding(1) var<storage> block_texels: array<u32>;
@group(0) @binding(3) var<uniform> params: BlockParams;
const BLOCK_LIGHTS = 8u;
const BLOCK_LIST_WORDS = BLOCK_LIGHTS + 1u;
const EMPTY_CHANNEL = 255u;
const GROUPS_A_ROW = 32768u;
const GROUP_ITEMS = 64u;
fn item_index(id: vec3u) -> u32 { return id.y * (GROUPS_A_ROW * GROUP_ITEMS) + id.x; }
struct BlockParams { uv_from_position: mat2x4f, side: u32, layers: u32 }
