// Reads bounce light from a tree of halved triangles. The twin of `Bounce` in `lampgrid-frame`.

import package::lib::math::NONE;

// The number of instances; for each, where its roots start and its triangles; two links a triangle,
// or NONE; then nodes. A link is (address << 2 | edge), to the links of two halves, or with an edge
// of 3 to a leaf's three RGBs.
@group(0) @binding(0) var<storage> bounce: array<u32>;

fn bounce_color(at: u32) -> vec3f {
    return bitcast<vec3f>(vec3u(bounce[at], bounce[at + 1u], bounce[at + 2u]));
}

fn bounce_lux(instance: u32, triangle: u32, front: bool, weights: vec3f) -> vec3f {
    if instance >= bounce[0] {
        return vec3f(0.0);
    }
    let roots = vec2u(bounce[1u + 2u * instance], bounce[2u + 2u * instance]);
    if triangle >= roots.y {
        return vec3f(0.0);
    }
    var link = bounce[roots.x + 2u * triangle + u32(!front)];
    if link == NONE {
        return vec3f(0.0);
    }
    var w = weights;
    while (link & 3u) != 3u {
        let start = vec3f(vec3u(link & 3u) == vec3u(0u, 1u, 2u));
        let end = start.zxy;
        let second = dot(w, end) > dot(w, start);
        w += select(end - start, start - end, second) * min(dot(w, start), dot(w, end));
        link = bounce[(link >> 2u) + u32(second)];
    }
    let leaf = link >> 2u;
    return bounce_color(leaf) * w.x + bounce_color(leaf + 3u) * w.y + bounce_color(leaf + 6u) * w.z;
}
