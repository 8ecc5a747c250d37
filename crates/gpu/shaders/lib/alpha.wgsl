// Alpha as rays meet it. Cameras and shadows both cut by the finest level, so that they agree.
//
// A ray may meet any texture, and a shader can bind only a few. So the alpha of those that have holes lies
// once more along one row of addresses, which is folded into square layers, and is filtered here.

import package::lib::attributes::{
    alpha_texels, load_material, load_texture_use, uv_vector, vertex_color, vertices_of, BASE_COLOR, SMOOTH, WRAP_BITS,
    WRAP_CLAMP, WRAP_MIRROR,
};
import package::lib::features::HAS_ALPHA_TEXTURES;

const ALPHA_SIDE = 4096u;

fn wrapped(texel: f32, size: f32, wrap: u32) -> u32 {
    var inside = texel;
    if wrap != WRAP_CLAMP {
        let period = select(size, 2.0 * size, wrap == WRAP_MIRROR);
        inside -= period * floor((texel + 0.5) / period);
        inside = min(inside, 2.0 * size - 1.0 - inside);
    }
    return u32(clamp(inside, 0.0, size - 1.0));
}

fn alpha_texel(address: u32) -> f32 {
    let row = address / ALPHA_SIDE;
    return textureLoad(alpha_texels, vec2u(address % ALPHA_SIDE, row % ALPHA_SIDE), row / ALPHA_SIDE, 0).x;
}

fn bilinear_alpha(first: u32, size: vec2u, uv: vec2f, flags: u32) -> f32 {
    let extent = vec2f(size);
    let at = uv * extent - 0.5;
    let corner = floor(at);
    let weight = select(step(vec2f(0.5), at - corner), at - corner, (flags & SMOOTH) != 0u);
    let wrap = vec2u(flags, flags >> WRAP_BITS) & vec2u(WRAP_MIRROR | WRAP_CLAMP);
    let left = wrapped(corner.x, extent.x, wrap.x);
    let right = wrapped(corner.x + 1.0, extent.x, wrap.x);
    let upper = first + size.x * wrapped(corner.y, extent.y, wrap.y);
    let lower = first + size.x * wrapped(corner.y + 1.0, extent.y, wrap.y);
    let top = mix(alpha_texel(upper + left), alpha_texel(upper + right), weight.x);
    return mix(top, mix(alpha_texel(lower + left), alpha_texel(lower + right), weight.x), weight.y);
}

// The alpha where a triangle's second and third corners weigh `weights`.
fn alpha_at(triangle: u32, material_index: u32, weights: vec2f) -> f32 {
    let material = load_material(material_index);
    let v = vertices_of(triangle);
    let first = vertex_color(v[0]).a;
    var alpha = material.base_color.a * (first + dot(weights, vec2f(vertex_color(v[1]).a, vertex_color(v[2]).a) - first));
    if HAS_ALPHA_TEXTURES && material.alpha_size != 0u {
        let used = load_texture_use(material_index, BASE_COLOR);
        let sets = v[0].uvs * (1.0 - weights.x - weights.y) + v[1].uvs * weights.x + v[2].uvs * weights.y;
        let size = vec2u(material.alpha_size & 0xffffu, material.alpha_size >> 16u);
        alpha *= bilinear_alpha(material.alpha_address, size, uv_vector(used, sets) + used.offset, used.flags);
    }
    return alpha;
}

// Whether a masked material has a hole there.
fn cut_out(triangle: u32, material: u32, weights: vec2f) -> bool {
    return alpha_at(triangle, material, weights) < load_material(material).alpha_cutoff;
}
