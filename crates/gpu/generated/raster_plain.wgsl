@fragment fn raster_plain(corner: Corner) -> @location(0) vec2u { return stored_ids(corner); }
@group(0) @binding(0) var<storage> drawn: array<DrawnInstance>;
@group(0) @binding(1) var<storage> triangles: array<Triangle>;
@vertex fn raster_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) index: u32) -> Corner { let triangle = &triangles[vertex / 3u]; let corner = vertex % 3u; let p = vec4f(select(select((*triangle).c, (*triangle).b, corner == 1u), (*triangle).a, corner == 0u), 1.0); let rows = drawn[index].clip_from_object; let clip = vec4f(dot(rows[0], p), dot(rows[1], p), dot(rows[2], p), dot(rows[3], p)); return Corner(to_clip(clip), vec2u(drawn[index].instance, vertex / 3u), vec2f(vec2u(corner) == vec2u(1u, 2u))); }
const DRAWN_MIRRORED = 2147483648u;
fn stored_ids(corner: Corner) -> vec2u { return vec2u(corner.ids.x & ~DRAWN_MIRRORED, corner.ids.y) + 1u; }
fn to_clip(position: vec4f) -> vec4f { return vec4f(position.x, -position.y, position.zw); }
struct Corner { @builtin(position) clip: vec4f, @location(0) @interpolate(flat) ids: vec2u, @location(1) weights: vec2f }
struct DrawnInstance { clip_from_object: array<vec4f, 4>, instance: u32 }
struct Triangle { a: vec3f, material: u32, b: vec3f, source: u32, c: vec3f, mesh: u32 }
