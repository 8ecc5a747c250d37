// The two-level hierarchy over instances and triangles, as `lampgrid-trace` lays it out.

import package::lib::features::HAS_FLAT_TREE;
import package::lib::math::{Ray, NONE};

struct Node {
    // Least x, y, z, then greatest x, y, z; each for the four children.
    planes: array<vec4f, 6>,
    // A node's index, LEAF | first triangle << 2 | count - 1, ITEM | an instance or a light,
    // PIECE | block << 4 | place, or NONE.
    children: vec4u,
    parent: u32,
    // In a mesh's tree.
    first_triangle_below: u32,
    triangles_below: u32,
}

const LEAF = 0x80000000u;
const ITEM = 0xc0000000u;
const PIECE = 0xe0000000u;

struct GpuInstance {
    // Rows, with the translation in w.
    object_from_world: array<vec4f, 3>,
    root: u32,
    // Layers in the low byte, then the flags below, and in the third byte the exponent of its size.
    flags: u32,
    mesh: u32,
    stretch: f32,
    world_from_object: array<vec4f, 3>,
}

const PRESENT = 256u;
const MIRRORED = 512u;
// Without it, the instance has left the flat tree, and its pieces do not count.
const FLATTENED = 1024u;

struct Triangle {
    a: vec3f,
    material: u32,
    b: vec3f,
    source: u32,
    c: vec3f,
    mesh: u32,
}

@group(0) @binding(0) var<storage> nodes: array<Node>;
@group(0) @binding(0) var<storage> instances: array<GpuInstance>;
@group(0) @binding(0) var<storage> triangles: array<Triangle>;

// Some triangles of one instance. See `pieces.rs` in `lampgrid-trace`.
struct Piece {
    instance: u32,
    leaf: u32,
}

fn is_instance(child: u32) -> bool {
    return (child >= ITEM) & (!HAS_FLAT_TREE | (child < PIECE));
}

fn is_piece(child: u32) -> bool {
    return HAS_FLAT_TREE & (child >= PIECE) & (child != NONE);
}

// Its leaf is NONE unless the instance has one of the bits of `layers` in its flags.
fn piece_of(child: u32, layers: u32) -> Piece {
    let place = child & 15u;
    let two = bitcast<vec4u>(nodes[(child - PIECE) >> 4u].planes[place / 2u]) - ITEM;
    let words = select(two.xy, two.zw, place % 2u == 1u);
    let flags = instances[words.x].flags;
    return Piece(words.x, select(NONE, LEAF | words.y, ((flags & layers) != 0u) & ((flags & FLATTENED) != 0u)));
}

fn times(rows: array<vec4f, 3>, v: vec3f) -> vec3f {
    return vec3f(dot(rows[0].xyz, v), dot(rows[1].xyz, v), dot(rows[2].xyz, v));
}

fn translation(rows: array<vec4f, 3>) -> vec3f {
    return vec3f(rows[0].w, rows[1].w, rows[2].w);
}

fn position_in_object(object_from_world: array<vec4f, 3>, position: vec3f) -> vec3f {
    return times(object_from_world, position - translation(object_from_world));
}

fn normal_to_world(instance: GpuInstance, normal: vec3f) -> vec3f {
    let rows = instance.object_from_world;
    return rows[0].xyz * normal.x + rows[1].xyz * normal.y + rows[2].xyz * normal.z;
}

fn size_exponent(instance: u32) -> u32 {
    return instances[instance].flags >> 16u;
}

fn distance_to_triangle_plane(ray: Ray, instance: GpuInstance, triangle: Triangle) -> f32 {
    let rows = instance.object_from_world;
    let normal = cross(triangle.b - triangle.a, triangle.c - triangle.a);
    return dot(normal, triangle.a - position_in_object(rows, ray.origin)) / dot(normal, times(rows, ray.direction));
}
