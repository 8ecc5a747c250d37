// What needs no binding.

const NONE = 0xffffffffu;
const PI = 3.14159265;
// Distances that differ by less than this fraction are equal but for rounding.
const TIE = 4e-6;

// The invocations of a workgroup over a row of items, and the side of one over a grid.
const GROUP_ITEMS = 64u;
const TILE_SIDE = 8u;
// A long row of workgroups is dispatched in two dimensions, so many to a row.
const GROUPS_A_ROW = 32768u;

struct Ray {
    origin: vec3f,
    direction: vec3f,
    length: f32,
}

fn item_index(id: vec3u) -> u32 {
    return id.y * (GROUPS_A_ROW * GROUP_ITEMS) + id.x;
}

fn greatest(v: vec3f) -> f32 {
    return max(v.x, max(v.y, v.z));
}

fn unit_or(v: vec3f, otherwise: vec3f) -> vec3f {
    // Scaled first, since the square of a tiny triangle's normal underflows.
    let size = greatest(abs(v));
    return select(otherwise, normalize(v / size), size > 1e-30);
}

fn hash_coordinate(coordinate: vec3i) -> u32 {
    let scattered = bitcast<vec3u>(coordinate) * vec3u(0x9e3779b1u, 0x85ebca77u, 0xc2b2ae3du);
    var hash = scattered.x + scattered.y + scattered.z;
    hash = (hash ^ (hash >> 15u)) * 0x2c1b3c6du;
    return hash ^ (hash >> 14u);
}

// The passes' y runs down the image, and that of WGSL's clip space up.
fn to_clip(position: vec4f) -> vec4f {
    return vec4f(position.x, -position.y, position.zw);
}

// The corners of a unit square's two triangles, for vertices 0 to 5.
fn square_corner(vertex: u32) -> vec2u {
    return (vec2u(0x32u, 0x2cu) >> vec2u(vertex)) & vec2u(1u);
}
