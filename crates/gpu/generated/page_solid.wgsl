@group(0) @binding(0) var<storage> caster_corners: array<CasterCorner>;
@vertex fn page_solid(@builtin(vertex_index) vertex: u32) -> InPage { let corner = caster_corners[vertex]; let clip = vec4f(corner.clip[0], corner.clip[1], corner.clip[2], corner.clip[3]); return InPage(to_clip(clip), corner.triangle, unpack2x16unorm(corner.weights)); }
fn to_clip(position: vec4f) -> vec4f { return vec4f(position.x, -position.y, position.zw); }
struct CasterCorner { clip: array<f32, 4>, triangle: u32, weights: u32 }
struct InPage { @builtin(position) clip: vec4f, @location(0) @interpolate(flat) triangle: u32, @location(1) weights: vec2f }
