// Which of a cone's samples a cut-out hides.

import package::lib::alpha::{alpha_map, bilinear_alpha, nearest_alpha, AlphaMap};
import package::lib::attributes::{load_material, SMOOTH};
import package::lib::disc::{is_empty, samples_in, spiral_at, DISC_SAMPLES, SQUARE_CORNER};
import package::lib::features::HAS_ALPHA_TEXTURES;

// From this radius of a cone in texels on, each sample takes its nearest texel. Below it, the edge of a hole in a
// filtered texture is taken to be straight.
const UNFILTERED_RADIUS = 1.0;
// An alpha that equals the cut-off is solid, however it is rounded.
const EVEN_ALPHA = 1e-6;

// `planes` takes a point of the disc to its place in the texture and its own alpha, times its product with `normal`.
fn samples_by_texels(map: AlphaMap, cutoff: f32, planes: mat3x3f, normal: vec3f, samples: vec2u) -> vec2u {
    var solid = vec2u(0u);
    // Every lane takes the same eight samples at once, so their loads overlap.
    for (var first = 0u; first < DISC_SAMPLES; first += 8u) {
        let half = vec2u(vec2u(first / 32u) == vec2u(0u, 1u));
        if is_empty(samples & (half * (0xffu << (first % 32u)))) {
            continue;
        }
        var eight = 0u;
        for (var index = 0u; index < 8u; index++) {
            let towards = vec3f(spiral_at(first + index), 1.0);
            let point = planes * towards / dot(normal, towards);
            eight |= u32(point.z * nearest_alpha(map.address, map.size, point.xy, map.flags) >= cutoff) << index;
        }
        solid |= half * (eight << (first % 32u));
    }
    return solid;
}

fn filtered_alpha(map: AlphaMap, point: vec3f) -> f32 {
    return point.z * bilinear_alpha(map.address, map.size, point.xy, map.flags);
}

// Those of `samples` that meet a cut-out where it has no hole. `edges` are those of its `Projection`.
fn samples_on_solid(triangle: u32, material: u32, edges: mat3x3f, samples: vec2u) -> vec2u {
    let map = alpha_map(triangle, material);
    let cutoff = load_material(material).alpha_cutoff;
    let normal = edges[0] + edges[1] + edges[2];
    // Measured from the first corner, so that what all three share stays exact.
    let changes = mat3x3f(vec3f(0.0), map.corners[1] - map.corners[0], map.corners[2] - map.corners[0]) * transpose(edges);
    if !HAS_ALPHA_TEXTURES || map.size.x == 0u {
        return samples & samples_in(transpose(changes)[2] + (map.corners[0].z - cutoff + EVEN_ALPHA) * normal);
    }
    // How far the disc's rim lies from its centre on the triangle, to a first approximation.
    let center = changes[2] / normal.z;
    let along_x = (changes[0] - center * normal.x) / normal.z;
    let along_y = (changes[1] - center * normal.y) / normal.z;
    let radius = 0.5 * length((abs(along_x.xy) + abs(along_y.xy)) * vec2f(map.size));
    if radius > UNFILTERED_RADIUS || (map.flags & SMOOTH) == 0u {
        return samples & samples_by_texels(map, cutoff, map.corners * transpose(edges), normal, samples);
    }
    let middle = map.corners[0] + center;
    let margins = vec4f(
        filtered_alpha(map, middle + SQUARE_CORNER * along_x), filtered_alpha(map, middle - SQUARE_CORNER * along_x),
        filtered_alpha(map, middle + SQUARE_CORNER * along_y), filtered_alpha(map, middle - SQUARE_CORNER * along_y),
    ) - cutoff + EVEN_ALPHA;
    return samples & samples_in(vec3f((margins.xz - margins.yw) / (2.0 * SQUARE_CORNER), dot(margins, vec4f(0.25))));
}
