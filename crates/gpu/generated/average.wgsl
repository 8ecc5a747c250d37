@compute @workgroup_size(64) fn average(@builtin(global_invocation_id) id: vec3u) { let pixel = item_index(id); if pixel < arrayLength(&means) { let at = vec2u(pixel % params.columns, pixel / params.columns) + params.corner; means[pixel] += (samples[at.y * params.sample_columns + at.x] - means[pixel]) * params.weight; } }
@group(0) @binding(0) var<storage, read_write> means: array<vec4f>;
@group(0) @binding(1) var<storage> samples: array<vec4f>;
@group(0) @binding(2) var<uniform> params: AverageParams;
const GROUPS_A_ROW = 32768u;
const GROUP_ITEMS = 64u;
fn item_index(id: vec3u) -> u32 { return id.y * (GROUPS_A_ROW * GROUP_ITEMS) + id.x; }
struct AverageParams { corner: vec2u, sample_columns: u32, columns: u32, weight: f32 }
