// Alpha as rays meet it. Cameras and shadows both cut by the finest level, so that they agree.
//
// A ray may meet any texture, and a shader can bind only a few. So the alpha of those that have holes, and
// the colours of those on glass, lie once more along one row of addresses, which is folded into square layers, and is filtered here.

import package::lib::attributes::{
    alpha_texels, load_material, load_texture_use, transmission_of, uv_vector, vertex_color, vertices_of, BASE_COLOR, BLENDED,
    HAS_TINT_TEXELS, MASKED, SMOOTH, SRGB_TINT, WRAP_BITS, WRAP_CLAMP, WRAP_MIRROR,
};
import package::lib::features::{HAS_ALPHA_TEXTURES, TINTS_LIGHT};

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

// The texel that `uv` lies in.
fn nearest_alpha(first: u32, size: vec2u, uv: vec2f, flags: u32) -> f32 {
    let wrap = vec2u(flags, flags >> WRAP_BITS) & vec2u(WRAP_MIRROR | WRAP_CLAMP);
    // All three wraps are uv less a multiple of a period, then folded and clamped.
    let period = select(vec2f(1.0), vec2f(2.0), wrap == vec2u(WRAP_MIRROR));
    let frequency = select(1.0 / period, vec2f(0.0), wrap == vec2u(WRAP_CLAMP));
    let repeated = uv - period * floor(uv * frequency);
    let fold = select(vec2f(1e30), vec2f(2.0), wrap == vec2u(WRAP_MIRROR));
    let at = min(vec2u(min(repeated, fold - repeated) * vec2f(size)), size - 1u);
    return alpha_texel(first + size.x * at.y + at.x);
}

// All that a triangle's alpha depends on.
struct AlphaMap {
    // For each corner: its place in the texture, and its own alpha times the material's.
    corners: mat3x3f,
    address: u32,
    // Zero where there is no texture.
    size: vec2u,
    flags: u32,
}

fn alpha_map(triangle: u32, material_index: u32) -> AlphaMap {
    let material = load_material(material_index);
    let v = vertices_of(triangle);
    var map = AlphaMap(mat3x3f(), material.alpha_address, vec2u(material.alpha_size & 0xffffu, material.alpha_size >> 16u), 0u);
    map.corners[0].z = material.base_color.a * vertex_color(v[0]).a;
    map.corners[1].z = material.base_color.a * vertex_color(v[1]).a;
    map.corners[2].z = material.base_color.a * vertex_color(v[2]).a;
    if HAS_ALPHA_TEXTURES && material.alpha_size != 0u {
        let used = load_texture_use(material_index, BASE_COLOR);
        map.flags = used.flags;
        map.corners[0] += vec3f(uv_vector(used, v[0].uvs) + used.offset, 0.0);
        map.corners[1] += vec3f(uv_vector(used, v[1].uvs) + used.offset, 0.0);
        map.corners[2] += vec3f(uv_vector(used, v[2].uvs) + used.offset, 0.0);
    }
    return map;
}

// `weights` are those of the second and third corners. What all three share stays exact.
fn interpolated(corners: mat3x3f, weights: vec2f) -> vec3f {
    return corners[0] + (corners[1] - corners[0]) * weights.x + (corners[2] - corners[0]) * weights.y;
}

fn alpha_in(map: AlphaMap, weights: vec2f) -> f32 {
    let point = interpolated(map.corners, weights);
    if HAS_ALPHA_TEXTURES && map.size.x != 0u {
        return point.z * bilinear_alpha(map.address, map.size, point.xy, map.flags);
    }
    return point.z;
}

fn alpha_at(triangle: u32, material: u32, weights: vec2f) -> f32 {
    return alpha_in(alpha_map(triangle, material), weights);
}

// Whether a masked material has a hole there.
fn cut_out(triangle: u32, material: u32, weights: vec2f) -> bool {
    return alpha_at(triangle, material, weights) < load_material(material).alpha_cutoff;
}

fn tint_texel(map: AlphaMap, weights: vec2f, material_flags: u32) -> vec3f {
    var texel = vec3f(0.0);
    for (var channel = 0u; channel < 3u; channel++) {
        let first = map.address + (channel + 1u) * map.size.x * map.size.y;
        let value = bilinear_alpha(first, map.size, interpolated(map.corners, weights).xy, map.flags);
        texel = select(texel, vec3f(value), vec3u(channel) == vec3u(0u, 1u, 2u));
    }
    let decoded = select(pow((texel + 0.055) / 1.055, vec3f(2.4)), texel / 12.92, texel <= vec3f(0.04045));
    return select(texel, decoded, (material_flags & SRGB_TINT) != 0u);
}

// The fraction of each colour that a translucent triangle lets through. The twin of `Material::transmittance`.
fn transmittance_at(triangle: u32, material_index: u32, weights: vec2f) -> vec3f {
    let material = load_material(material_index);
    let map = alpha_map(triangle, material_index);
    let alpha = alpha_in(map, weights);
    let is_hole = (material.flags & MASKED) != 0u && alpha < material.alpha_cutoff;
    let coverage = select(f32(!is_hole), saturate(alpha), (material.flags & BLENDED) != 0u);
    let v = vertices_of(triangle);
    let colors = mat3x3f(vertex_color(v[0]).rgb, vertex_color(v[1]).rgb, vertex_color(v[2]).rgb);
    var color = material.base_color.rgb * interpolated(colors, weights);
    if TINTS_LIGHT && HAS_ALPHA_TEXTURES && (material.flags & HAS_TINT_TEXELS) != 0u {
        color *= tint_texel(map, weights, material.flags);
    }
    return mix(vec3f(1.0), saturate(color) * (transmission_of(material.flags) * saturate(1.0 - material.metallic)), coverage);
}
