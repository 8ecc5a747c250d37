@group(0) @binding(1) var<storage> lights: array<Light>;
@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(2) var<uniform> params: ProxyParams;
@vertex fn proxy_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) light: u32) -> Proxy { let square = 2.0 * vec2f(square_corner(vertex % SQUARE_VERTICES)) - 1.0; let face = vertex / SQUARE_VERTICES; let range = lights[light].range; if range > params.longest_range { return Proxy(to_clip(vec4f(square * f32(face == 0u), 0.0, 1.0)), light); } let axis = vec3f(vec3u(face >> 1u) == vec3u(0u, 1u, 2u)); let side = select(1.0, -1.0, (face & 1u) != 0u); let corner = side * (axis + axis.zxy * square.x) + axis.yzx * square.y; let clip = vec4f(lights[light].position - frame.eye + corner * (1.01 * range), 1.0) * params.clip_from_eye; let near = 0.0001 * min(range, 1.0) * f32(frame.orthographic == 0u); return Proxy(to_clip(vec4f(clip.xy, near, clip.w)), light); }
const SQUARE_VERTICES = 6u;
fn square_corner(vertex: u32) -> vec2u { return (vec2u(50u, 44u) >> vec2u(vertex)) & vec2u(1u); }
fn to_clip(position: vec4f) -> vec4f { return vec4f(position.x, -position.y, position.zw); }
struct Frame { eye: vec3f, near: f32, right: vec3f, far: f32, up: vec3f, pixel_size: f32, forward: vec3f, orthographic: u32, grid_u: vec3f, cell_size: f32, grid_v: vec3f, cutoff_lux: f32, grid_normal: vec3f, capacity: u32, ambient: vec3f, mask_bits: u32, first_sample: vec2f, size: vec2u, bvh_root: u32, instances: u32, first_tile_span: u32, soft_rays: u32, caster_radius: f32, anisotropy: f32, scene_radius: f32, casters_root: u32, loose_root: u32, shadowless_root: u32 }
struct Light { position: vec3f, range: f32, emitted: vec3f, inverse_range: f32, direction: vec3f, flags: u32, cone_scale: f32, cone_offset: f32, cone_cosine: f32, radius: f32 }
struct Proxy { @builtin(position) clip: vec4f, @location(0) @interpolate(flat) light: u32 }
struct ProxyParams { clip_from_eye: mat4x4f, first_pixel: vec2u, longest_range: f32 }
