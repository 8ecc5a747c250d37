// The smooth surface that a triangle's vertex normals stand for. The twin of `smoothing.rs` in `lampgrid-cpu`.

import package::lib::math::unit_or;

// Vertex normals whose mean is further from the triangle's than this cosine were bent on purpose.
const BENT_COSINE = 0.87;
// A corner's normal that is further from the triangle's than this cosine belongs to a sharp edge.
const SHARP_COSINE = 0.64;
// Normals that close in by this many radians along an edge make a hollow.
const HOLLOW_ANGLE = 0.1;
// Normals that point further behind their triangle than this cosine were meant for its other winding.
const REVERSED_COSINE = -0.5;
// The same for a cut-out, whose normals may be those of a whole crown of leaves.
const REVERSED_CUT_OUT_COSINE = -0.99;

// A triangle in the world's space.
struct Facet {
    // From each corner to the next.
    edges: mat3x3f,
    normal: vec3f,
    corner_normals: mat3x3f,
}

fn mean_cosine(facet: Facet) -> f32 {
    return dot(unit_or(facet.corner_normals * vec3f(1.0), facet.normal), facet.normal);
}

// Whether the file wound the triangle against its normals.
fn is_reversed(facet: Facet, is_cut_out: bool) -> bool {
    return mean_cosine(facet) < select(REVERSED_COSINE, REVERSED_CUT_OUT_COSINE, is_cut_out);
}

// A receiver's `bulge` where the corners have these weights, for a position that has been lifted by `lift`.
fn bulge_of(facet: Facet, weights: vec3f, lift: f32) -> f32 {
    let n = facet.corner_normals;
    let edges = facet.edges;
    let spreads = vec3f(dot(n[1] - n[0], edges[0]), dot(n[2] - n[1], edges[1]), dot(n[0] - n[2], edges[2]));
    let is_hollow = any(spreads < -HOLLOW_ANGLE * vec3f(length(edges[0]), length(edges[1]), length(edges[2])));
    if mean_cosine(facet) < BENT_COSINE && !is_hollow {
        return -2.0 * lift;
    }
    if any(facet.normal * n < vec3f(SHARP_COSINE)) {
        return 0.0;
    }
    // On a sphere this is twice the sag, as is the offset of Hanika (2021).
    return dot(max(spreads, vec3f(0.0)), weights * weights.yzx);
}
