@compute @workgroup_size(64) fn scatter_texels(@builtin(global_invocation_id) id: vec3u) { let texel = item_index(id); if texel < params.items * params.written { let at = params.first_value + 4u * texel; textureStore(texels, texel_of(destination_of(texel)), vec4u(source[at], source[at + 1u], source[at + 2u], source[at + 3u])); } }
@group(0) @binding(1) var texels: texture_storage_2d<rgba32uint, write>;
@group(0) @binding(0) var<storage> source: array<u32>;
@group(0) @binding(2) var<uniform> params: ScatterParams;
const GROUPS_A_ROW = 32768u;
const GROUP_ITEMS = 64u;
const NONE = 4294967295u;
const TEXEL_ARRAY_WIDTH = 8192u;
fn destination_of(number: u32) -> u32 { let item = number / params.written; return select(params.first_item + item, source[item], params.first_item == NONE) * params.stride + number % params.written; }
fn item_index(id: vec3u) -> u32 { return id.y * (GROUPS_A_ROW * GROUP_ITEMS) + id.x; }
fn texel_of(index: u32) -> vec2u { return vec2u(index % TEXEL_ARRAY_WIDTH, index / TEXEL_ARRAY_WIDTH); }
struct ScatterParams { items: u32, written: u32, stride: u32, first_value: u32, first_item: u32 }
