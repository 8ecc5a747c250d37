@fragment fn raster_plain(corner: Corner) -> Drawn { return drawn_at(corner); }
@group(0) @binding(0) var corners: texture_2d<u32>;
@group(0) @binding(1) var<storage> drawn: array<DrawnInstance>;
@group(0) @binding(3) var<storage> instances: array<GpuInstance>;
@group(0) @binding(4) var<storage> triangles: array<Triangle>;
@group(0) @binding(2) var<uniform> frame: Frame;
@group(0) @binding(5) var<uniform> params: RasterParams;
@vertex fn raster_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) index: u32) -> Corner { let triangle = &triangles[vertex / 3u]; let corner = vertex % 3u; let p = vec4f(select(select((*triangle).c, (*triangle).b, corner == 1u), (*triangle).a, corner == 0u), 1.0); let rows = drawn[index].clip_from_object; let clip = vec4f(dot(rows[0], p), dot(rows[1], p), dot(rows[2], p), dot(rows[3], p)); return Corner(to_clip(clip), vec2u(drawn[index].instance, vertex / 3u), vec2f(vec2u(corner) == vec2u(1u, 2u))); }
const DRAWN_MIRRORED = 2147483648u;
const LEAST_DISTANCE = 1e-15;
const SMALLNESS_A_HALVING = 4u;
const TEXEL_ARRAY_WIDTH = 8192u;
const TIE = 4e-6;
const UNIT_EXPONENT = 127.0;
fn axes_across(axis: vec3f) -> mat2x3f { let side = select(-1.0, 1.0, axis.z >= 0.0); let a = -1.0 / (side + axis.z); let b = axis.x * axis.y * a; return mat2x3f(vec3f(1.0 + side * axis.x * axis.x * a, side * b, -side * axis.x), vec3f(b, side + axis.y * axis.y * a, -axis.y)); }
fn camera_ray(pixel: vec2f) -> Ray { if OF_RAYS { return Ray(own_ray.origin + axes_across(own_ray.direction) * pixel * own_ray.width, own_ray.direction, 1e30); } let screen = (pixel + frame.first_sample) * frame.pixel_size; let across = frame.right * screen.x - frame.up * screen.y; let parallel = f32(frame.orthographic); let direction = frame.forward + across * (1.0 - parallel); return Ray(frame.eye + across * parallel + direction * frame.near, direction, frame.far - frame.near); }
fn distance_to_plane(ray: Ray, instance: u32, triangle: u32) -> f32 { return distance_to_triangle_plane(ray, instances[instance], triangles[triangle]); }
fn distance_to_triangle_plane(ray: Ray, instance: GpuInstance, triangle: Triangle) -> f32 { let rows = instance.object_from_world; let normal = cross(triangle.b - triangle.a, triangle.c - triangle.a); return dot(normal, triangle.a - position_in_object(rows, ray.origin)) / dot(normal, times(rows, ray.direction)); }
fn drawn_at(corner: Corner) -> Drawn { let ids = vec2u(corner.ids.x & ~DRAWN_MIRRORED, corner.ids.y); let ray = camera_ray(floor(corner.clip.xy) - vec2f(params.first_pixel)); let rank = f32(size_exponent(ids.x)) - UNIT_EXPONENT - f32(smallness_of(ids.y)) / f32(SMALLNESS_A_HALVING); let distance = distance_to_plane(ray, ids.x, ids.y) * (1.0 + 2.0 * TIE * rank); return Drawn(ids + 1u, LEAST_DISTANCE / max(distance, LEAST_DISTANCE)); }
fn position_in_object(object_from_world: array<vec4f, 3>, position: vec3f) -> vec3f { return times(object_from_world, position - translation(object_from_world)); }
fn size_exponent(instance: u32) -> u32 { return instances[instance].flags >> 16u; }
fn smallness_of(triangle: u32) -> u32 { return textureLoad(corners, texel_of(triangle), 0).w; }
fn texel_of(index: u32) -> vec2u { return vec2u(index % TEXEL_ARRAY_WIDTH, index / TEXEL_ARRAY_WIDTH); }
fn times(rows: array<vec4f, 3>, v: vec3f) -> vec3f { return vec3f(dot(rows[0].xyz, v), dot(rows[1].xyz, v), dot(rows[2].xyz, v)); }
fn to_clip(position: vec4f) -> vec4f { return vec4f(position.x, -position.y, position.zw); }
fn translation(rows: array<vec4f, 3>) -> vec3f { return vec3f(rows[0].w, rows[1].w, rows[2].w); }
override OF_RAYS: bool;
struct Corner { @builtin(position) clip: vec4f, @location(0) @interpolate(flat) ids: vec2u, @location(1) weights: vec2f }
struct Drawn { @location(0) ids: vec2u, @builtin(frag_depth) depth: f32 }
struct DrawnInstance { clip_from_object: array<vec4f, 4>, instance: u32 }
struct Frame { eye: vec3f, near: f32, right: vec3f, far: f32, up: vec3f, pixel_size: f32, forward: vec3f, orthographic: u32, grid_u: vec3f, cell_size: f32, grid_v: vec3f, cutoff_lux: f32, grid_normal: vec3f, capacity: u32, ambient: vec3f, mask_bits: u32, first_sample: vec2f, size: vec2u, bvh_root: u32, instances: u32, first_tile_span: u32, soft_rays: u32, caster_radius: f32, anisotropy: f32, scene_radius: f32, casters_root: u32, loose_root: u32, shadowless_root: u32 }
struct GpuInstance { object_from_world: array<vec4f, 3>, root: u32, flags: u32, mesh: u32, stretch: f32, world_from_object: array<vec4f, 3> }
struct OwnRay { origin: vec3f, width: f32, direction: vec3f }
struct RasterParams { first_pixel: vec2u }
struct Ray { origin: vec3f, direction: vec3f, length: f32 }
struct Triangle { a: vec3f, material: u32, b: vec3f, source: u32, c: vec3f, mesh: u32 }
var<private> own_ray: OwnRay;
