// Image-space lighting (Maletz 2009): each light rasterises the far faces of a box around its reach,
// and adds its term to the pixels behind them. No depth is tested, so the camera may be inside.

import package::lib::frame::{frame, pixel_index, NONE};
import package::lib::gbuffer::{looks, points, radiance, unpack_look, unpack_normal};
import package::lib::light::lights;
import package::lib::shading::unshadowed;

struct Proxies {
    clip_from_eye: mat4x4f,
    eye: vec3f,
    // Lights that reach further than this fill the screen.
    most_reach: f32,
}

struct Proxy {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(flat) light: u32,
}

var<immediate> job: Proxies;
@group(0) @binding(0) var gathered: texture_2d<f32>;

// The light's position and reach.
@vertex
fn proxy_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) light: u32, @location(0) sphere: vec4f) -> Proxy {
    let square = 2.0 * vec2f((vec2u(0x32u, 0x2cu) >> vec2u(vertex % 6u)) & vec2u(1u)) - 1.0;
    let face = vertex / 6u;
    if sphere.w > job.most_reach {
        return Proxy(vec4f(square * f32(face == 0u), 0.0, 1.0), light);
    }
    let axis = vec3f(vec3u(face >> 1u) == vec3u(0u, 1u, 2u));
    let side = select(1.0, -1.0, (face & 1u) != 0u);
    let corner = side * (axis + axis.zxy * square.x) + axis.yzx * square.y;
    let clip = vec4f(sphere.xyz - job.eye + corner * (1.01 * sphere.w), 1.0) * job.clip_from_eye;
    return Proxy(vec4f(clip.xy, 1e-4 * min(sphere.w, 1.0) * f32(any(job.clip_from_eye[3].xyz != vec3f(0.0))), clip.w), light);
}

struct ProxyCorner {
    // Of the region, in the image that is drawn to.
    first_pixel: vec2u,
}

@group(0) @binding(0) var<uniform> proxy_corner: ProxyCorner;

@fragment
fn proxy_fragment(proxy: Proxy) -> @location(0) vec4f {
    let pixel = pixel_index(vec2u(proxy.clip.xy) - proxy_corner.first_pixel);
    let light = lights[proxy.light];
    let look = unpack_look(looks[pixel]);
    if points[pixel].normal == NONE || (light.flags & look.layers) == 0u {
        discard;
    }
    return vec4f(unshadowed(light, points[pixel].position, unpack_normal(points[pixel].normal), look), 0.0);
}

@compute @workgroup_size(8, 8)
fn proxy_add(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < frame.size) {
        radiance[pixel_index(id.xy)] += textureLoad(gathered, id.xy + proxy_corner.first_pixel, 0);
    }
}
