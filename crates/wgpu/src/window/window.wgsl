// Stretches a frame over a window, and draws egui's triangles on it. Colours stay sRGB-encoded.

struct Sizes {
    picture: vec2f,
    // The window's, in egui's points.
    points: vec2f,
}

@group(0) @binding(0) var<uniform> sizes: Sizes;
@group(1) @binding(0) var<storage> picture: array<u32>;
@group(1) @binding(1) var image: texture_2d<f32>;
@group(1) @binding(2) var image_sampler: sampler;

struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) color: vec4f,
}

fn clip_of(fraction: vec2f) -> vec4f {
    return vec4f(2.0 * fraction.x - 1.0, 1.0 - 2.0 * fraction.y, 0.0, 1.0);
}

@vertex
fn picture_corner(@builtin(vertex_index) index: u32) -> Corner {
    let uv = 2.0 * vec2f(vec2u(index & 1u, index >> 1u));
    return Corner(clip_of(uv), uv, vec4f(1.0));
}

fn pixel_at(place: vec2f) -> vec3f {
    let at = vec2u(clamp(place, vec2f(0.0), sizes.picture - 1.0));
    return unpack4x8unorm(picture[at.y * u32(sizes.picture.x) + at.x]).rgb;
}

@fragment
fn picture_color(corner: Corner) -> @location(0) vec4f {
    let place = corner.uv * sizes.picture - 0.5;
    let first = floor(place);
    let weight = place - first;
    let upper = mix(pixel_at(first), pixel_at(first + vec2f(1.0, 0.0)), weight.x);
    let lower = mix(pixel_at(first + vec2f(0.0, 1.0)), pixel_at(first + 1.0), weight.x);
    return vec4f(mix(upper, lower, weight.y), 1.0);
}

@vertex
fn interface_corner(@location(0) position: vec2f, @location(1) uv: vec2f, @location(2) color: vec4f) -> Corner {
    return Corner(clip_of(position / sizes.points), uv, color);
}

@fragment
fn interface_color(corner: Corner) -> @location(0) vec4f {
    return corner.color * textureSample(image, image_sampler, corner.uv);
}
