@group(0) @binding(0) var<storage, read> page_jobs: array<vec2u>;
@group(0) @binding(1) var<uniform> pool: PoolParams;
@vertex fn page_clear(@builtin(vertex_index) vertex: u32, @builtin(instance_index) job: u32) -> @builtin(position) vec4f { let corner = vec4f(vec2f(square_corner(vertex) * PAGE_SIDE), 0.0, 1.0); return to_clip(in_pool(corner, page_jobs[job].x, vec2u(pool.columns, pool.capacity / pool.columns))); }
const PAGE_SIDE = 32u;
fn in_pool(clip: vec4f, page_index: u32, size: vec2u) -> vec4f { let page = vec2f(vec2u(page_index % size.x, page_index / size.x)); return vec4f((clip.xy / f32(PAGE_SIDE) + page * clip.w) * (2.0 / vec2f(size)) - clip.w, clip.zw); }
fn square_corner(vertex: u32) -> vec2u { return (vec2u(50u, 44u) >> vec2u(vertex)) & vec2u(1u); }
fn to_clip(position: vec4f) -> vec4f { return vec4f(position.x, -position.y, position.zw); }
struct PoolParams { capacity: u32, columns: u32, most_drawn: u32, lights: u32, root: u32 }
