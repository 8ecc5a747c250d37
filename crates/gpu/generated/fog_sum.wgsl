@compute @workgroup_size(8, 8) fn fog_sum(@builtin(global_invocation_id) id: vec3u) { if any(id.xy >= fog.size) { return; } var sum = vec4f(0.0); for (var slice = 0u; slice < fog.slices; slice++) { sum += scattered[slice_index(id.xy, slice)]; scattered[slice_index(id.xy, slice)] = sum; } }
@group(0) @binding(1) var<storage, read_write> scattered: array<vec4f>;
@group(0) @binding(0) var<uniform> fog: Fog;
fn column_index(column: vec2u) -> u32 { return column.y * fog.size.x + column.x; }
fn slice_index(column: vec2u, slice: u32) -> u32 { return column_index(column) + slice * fog.size.x * fog.size.y; }
struct Fog { color: vec3f, density: f32, anisotropy: f32, range: f32, base_height: f32, inverse_falloff: f32, first_column: vec2u, size: vec2u, spacing: u32, slices: u32 }
