// Textures without descriptor indexing. Every texel of every level lies in one row of addresses,
// which is folded into an array of 2048 × 2048 layers; wrapping and filtering are done here.

struct TextureUse {
    // The columns of the UV transform.
    linear: vec4f,
    offset: vec2f,
    // The address of the first texel.
    first: u32,
    // Width in the low half and height in the high one; 0 where there is no texture.
    size: u32,
    // The wrap along u and along v, two bits each, then the flags below.
    flags: u32,
}

const WRAP_MIRROR = 1u;
const WRAP_CLAMP = 2u;
const SMOOTH = 16u;
const MIPMAPS = 32u;
const SRGB = 64u;
const SECOND_UV = 128u;

// A footprint longer than it is wide is covered by up to this many samples.
const MOST_TAPS = 4.0;

@group(0) @binding(0) var texels: texture_2d_array<f32>;

// Both UV sets at a point, and their change over one pixel each way.
struct Uvs {
    at: vec4f,
    along_x: vec4f,
    along_y: vec4f,
}

fn wrapped(texel: f32, size: f32, wrap: u32) -> u32 {
    var inside = texel;
    if wrap != WRAP_CLAMP {
        let period = select(size, 2.0 * size, wrap == WRAP_MIRROR);
        inside -= period * floor((texel + 0.5) / period);
        inside = min(inside, 2.0 * size - 1.0 - inside);
    }
    return u32(clamp(inside, 0.0, size - 1.0));
}

fn texel_at(address: u32, flags: u32) -> vec4f {
    let code = textureLoad(texels, vec2u(address & 2047u, (address >> 11u) & 2047u), address >> 22u, 0);
    if (flags & SRGB) == 0u {
        return code;
    }
    let curve = pow((code.rgb + 0.055) / 1.055, vec3f(2.4));
    return vec4f(select(curve, code.rgb / 12.92, code.rgb <= vec3f(0.04045)), code.a);
}

fn bilinear(first: u32, size: vec2u, uv: vec2f, flags: u32) -> vec4f {
    let extent = vec2f(size);
    let at = uv * extent - 0.5;
    let corner = floor(at);
    let share = select(step(vec2f(0.5), at - corner), at - corner, (flags & SMOOTH) != 0u);
    let x0 = wrapped(corner.x, extent.x, flags & 3u);
    let x1 = wrapped(corner.x + 1.0, extent.x, flags & 3u);
    let row0 = first + size.x * wrapped(corner.y, extent.y, (flags >> 2u) & 3u);
    let row1 = first + size.x * wrapped(corner.y + 1.0, extent.y, (flags >> 2u) & 3u);
    let top = mix(texel_at(row0 + x0, flags), texel_at(row0 + x1, flags), share.x);
    return mix(top, mix(texel_at(row1 + x0, flags), texel_at(row1 + x1, flags), share.x), share.y);
}

fn uv_vector(used: TextureUse, sets: vec4f) -> vec2f {
    let uv = select(sets.xy, sets.zw, (used.flags & SECOND_UV) != 0u);
    return used.linear.xy * uv.x + used.linear.zw * uv.y;
}

fn texture_size(used: TextureUse) -> vec2u {
    return vec2u(used.size & 0xffffu, used.size >> 16u);
}

// The finest level's alpha. Cameras and shadows both cut by it, so that they agree.
fn sample_alpha(used: TextureUse, sets: vec4f) -> f32 {
    if used.size == 0u {
        return 1.0;
    }
    return bilinear(used.first, texture_size(used), uv_vector(used, sets) + used.offset, used.flags & ~SRGB).a;
}

fn sample_texture(used: TextureUse, uvs: Uvs) -> vec4f {
    if used.size == 0u {
        return vec4f(1.0);
    }
    var size = texture_size(used);
    let along_x = uv_vector(used, uvs.along_x);
    let along_y = uv_vector(used, uvs.along_y);
    let spans = vec2f(length(along_x * vec2f(size)), length(along_y * vec2f(size)));
    let long = min(max(spans.x, spans.y), 1e9);
    var taps = 1.0;
    var level = 0.0;
    if (used.flags & MIPMAPS) != 0u && long > 1.0 {
        taps = clamp(round(long / max(min(spans.x, spans.y), 1.0)), 1.0, MOST_TAPS);
        level = clamp(log2(long / taps), 0.0, f32(firstLeadingBit(max(size.x, size.y))));
    }
    let stride = select(along_y, along_x, spans.x > spans.y) / taps;
    let start = uv_vector(used, uvs.at) + used.offset - 0.5 * (taps - 1.0) * stride;
    var first = used.first;
    var sum = vec4f(0.0);
    for (var here = 0.0; here < level + 1.0; here += 1.0) {
        let weight = 1.0 - abs(here - level);
        for (var tap = 0.0; weight > 0.0 && tap < taps; tap += 1.0) {
            sum += weight * bilinear(first, size, start + tap * stride, used.flags);
        }
        first += size.x * size.y;
        size = max(size >> vec2u(1u), vec2u(1u));
    }
    return sum / taps;
}
