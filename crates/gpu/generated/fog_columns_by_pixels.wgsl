@compute @workgroup_size(8, 8) fn fog_columns_by_pixels(@builtin(global_invocation_id) id: vec3u) { if all(id.xy < fog.size) { let pixel = min(vec2u(max(pixel_of_column(id.xy), vec2f(0.0))), frame.size - 1u); columns[column_index(id.xy)] = column_to(vec2f(pixel), positions[receiver_index(pixel)].position); } }
@group(0) @binding(0) var<storage, read_write> columns: array<FogColumn>;
@group(0) @binding(3) var<storage, read> positions: array<PackedReceiver>;
@group(0) @binding(1) var<uniform> fog: Fog;
@group(0) @binding(2) var<uniform> frame: Frame;
@group(0) @binding(4) var<uniform> params: FogColumnParams;
fn axes_across(axis: vec3f) -> mat2x3f { let side = select(-1.0, 1.0, axis.z >= 0.0); let a = -1.0 / (side + axis.z); let b = axis.x * axis.y * a; return mat2x3f(vec3f(1.0 + side * axis.x * axis.x * a, side * b, -side * axis.x), vec3f(b, side + axis.y * axis.y * a, -axis.y)); }
fn camera_ray(pixel: vec2f) -> Ray { if OF_RAYS { return Ray(own_ray.origin + axes_across(own_ray.direction) * pixel * own_ray.width, own_ray.direction, 1e30); } let screen = (pixel + frame.first_sample) * frame.pixel_size; let across = frame.right * screen.x - frame.up * screen.y; let parallel = f32(frame.orthographic); let direction = frame.forward + across * (1.0 - parallel); return Ray(frame.eye + across * parallel + direction * frame.near, direction, frame.far - frame.near); }
fn column_along(ray: Ray) -> FogColumn { let stretch = length(ray.direction); return FogColumn(ray.origin, min(ray.length * stretch, fog.range), ray.direction / stretch); }
fn column_index(column: vec2u) -> u32 { return column.y * fog.size.x + column.x; }
fn column_to(pixel: vec2f, position: vec3f) -> FogColumn { let ray = camera_ray(pixel); if all(position == vec3f(0.0)) { return column_along(ray); } return column_along(Ray(ray.origin, position - ray.origin + 1e-12 * ray.direction, 1.0)); }
fn pixel_of_column(column: vec2u) -> vec2f { return params.first_pixel + vec2f(column * fog.spacing); }
fn receiver_index(at: vec2u) -> u32 { return at.y * frame.size.x + at.x; }
override OF_RAYS: bool;
struct Fog { color: vec3f, density: f32, anisotropy: f32, range: f32, base_height: f32, inverse_falloff: f32, first_column: vec2u, size: vec2u, spacing: u32, slices: u32 }
struct FogColumn { origin: vec3f, length: f32, direction: vec3f }
struct FogColumnParams { first_pixel: vec2f }
struct Frame { eye: vec3f, near: f32, right: vec3f, far: f32, up: vec3f, pixel_size: f32, forward: vec3f, orthographic: u32, grid_u: vec3f, cell_size: f32, grid_v: vec3f, cutoff_lux: f32, grid_normal: vec3f, capacity: u32, ambient: vec3f, mask_bits: u32, first_sample: vec2f, size: vec2u, bvh_root: u32, instances: u32, first_tile_span: u32, soft_rays: u32, caster_radius: f32, anisotropy: f32, scene_radius: f32, casters_root: u32, loose_root: u32, shadowless_root: u32 }
struct OwnRay { origin: vec3f, width: f32, direction: vec3f }
struct PackedReceiver { position: vec3f, normal: u32 }
struct Ray { origin: vec3f, direction: vec3f, length: f32 }
var<private> own_ray: OwnRay;
