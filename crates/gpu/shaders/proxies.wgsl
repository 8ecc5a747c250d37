// Image-space lighting (Maletz 2009): each light rasterises the far faces of a box around its range,
// and adds its term to the pixels behind them. No depth is tested, so the camera may be inside.

import package::lib::colors::radiance;
import package::lib::frame::{frame, receiver_index};
import package::lib::lights::lights;
import package::lib::math::{square_corner, to_clip, NONE};
import package::lib::receivers::{positions, material_at, receiver_at};
import package::lib::shading::unshadowed;

struct ProxyParams {
    clip_from_eye: mat4x4f,
    // Of the region, in the image that is drawn to.
    first_pixel: vec2u,
    // Lights with a longer range than this fill the screen.
    longest_range: f32,
}

struct Proxy {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(flat) light: u32,
}

const SQUARE_VERTICES = 6u;

@group(0) @binding(0) var<uniform> params: ProxyParams;
@group(0) @binding(0) var proxy_sums: texture_2d<f32>;

@vertex
fn proxy_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) light: u32) -> Proxy {
    let square = 2.0 * vec2f(square_corner(vertex % SQUARE_VERTICES)) - 1.0;
    let face = vertex / SQUARE_VERTICES;
    let range = lights[light].range;
    if range > params.longest_range {
        return Proxy(to_clip(vec4f(square * f32(face == 0u), 0.0, 1.0)), light);
    }
    let axis = vec3f(vec3u(face >> 1u) == vec3u(0u, 1u, 2u));
    let side = select(1.0, -1.0, (face & 1u) != 0u);
    let corner = side * (axis + axis.zxy * square.x) + axis.yzx * square.y;
    let clip = vec4f(lights[light].position - frame.eye + corner * (1.01 * range), 1.0) * params.clip_from_eye;
    let near = 1e-4 * min(range, 1.0) * f32(frame.orthographic == 0u);
    return Proxy(to_clip(vec4f(clip.xy, near, clip.w)), light);
}

@fragment
fn proxy_light(proxy: Proxy) -> @location(0) vec4f {
    let at = vec2u(proxy.clip.xy) - params.first_pixel;
    let light = lights[proxy.light];
    let receiver = receiver_at(at);
    if positions[receiver_index(at)].normal == NONE || (light.flags & receiver.layers) == 0u {
        discard;
    }
    return vec4f(unshadowed(light, receiver, material_at(at)), 0.0);
}

@compute @workgroup_size(8, 8)
fn proxy_add(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < frame.size) {
        radiance[receiver_index(id.xy)] += textureLoad(proxy_sums, id.xy + params.first_pixel, 0);
    }
}
