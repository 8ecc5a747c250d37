@compute @workgroup_size(8, 8) fn fog_over_pixels(@builtin(global_invocation_id) id: vec3u) { if all(id.xy < frame.size) { lay_over(id.xy, vec2f(id.xy), vec3f(1.0)); } }
@group(0) @binding(3) var<storage, read> positions: array<PackedReceiver>;
@group(0) @binding(4) var<storage, read_write> radiance: array<vec4f>;
@group(0) @binding(6) var<storage, read_write> unlit: array<vec4f>;
@group(0) @binding(0) var<storage> columns: array<FogColumn>;
@group(0) @binding(5) var<storage> scattered: array<vec4f>;
@group(0) @binding(1) var<uniform> fog: Fog;
@group(0) @binding(2) var<uniform> frame: Frame;
@group(0) @binding(7) var<uniform> params: FogOverParams;
const LONG_ENOUGH = 0.9;
const SHORTEST = 0.05;
const SHORTNESS_POWER = 16.0;
const THIN = 0.001;
fn axes_across(axis: vec3f) -> mat2x3f { let side = select(-1.0, 1.0, axis.z >= 0.0); let a = -1.0 / (side + axis.z); let b = axis.x * axis.y * a; return mat2x3f(vec3f(1.0 + side * axis.x * axis.x * a, side * b, -side * axis.x), vec3f(b, side + axis.y * axis.y * a, -axis.y)); }
fn camera_ray(pixel: vec2f) -> Ray { if OF_RAYS { return Ray(own_ray.origin + axes_across(own_ray.direction) * pixel * own_ray.width, own_ray.direction, 1e30); } let screen = (pixel + frame.first_sample) * frame.pixel_size; let across = frame.right * screen.x - frame.up * screen.y; let parallel = f32(frame.orthographic); let direction = frame.forward + across * (1.0 - parallel); return Ray(frame.eye + across * parallel + direction * frame.near, direction, frame.far - frame.near); }
fn column_along(ray: Ray) -> FogColumn { let stretch = length(ray.direction); return FogColumn(ray.origin, min(ray.length * stretch, fog.range), ray.direction / stretch); }
fn column_index(column: vec2u) -> u32 { return column.y * fog.size.x + column.x; }
fn column_to(pixel: vec2f, position: vec3f) -> FogColumn { let ray = camera_ray(pixel); if all(position == vec3f(0.0)) { return column_along(ray); } return column_along(Ray(ray.origin, position - ray.origin + 1e-12 * ray.direction, 1.0)); }
fn lay_over(at: vec2u, pixel: vec2f, hidden: vec3f) { let index = receiver_index(at); let own = column_to(pixel, positions[index].position); let light = scattered_to(vec2u(pixel), own.length); if SHOWS_IRRADIANCE { radiance[index] = vec4f(light, 1.0); return; } let depth = optical_depth(own, 0.0, own.length); let glow = light + frame.ambient * fog.color * opacity_of(depth); radiance[index] = vec4f(radiance[index].rgb * exp(-depth) + glow * hidden, radiance[index].a); if HAS_UNLIT { unlit[index] *= exp(-depth); } }
fn opacity_of(optical_depth: f32) -> f32 { return select(1.0 - exp(-optical_depth), optical_depth, optical_depth < THIN); }
fn optical_depth(column: FogColumn, start: f32, span: f32) -> f32 { let climb = column.direction.y * span * fog.inverse_falloff; let first = (column.origin.y + column.direction.y * start - fog.base_height) * fog.inverse_falloff; let low = min(first, first + climb); let rise = max(abs(climb), 1e-20); let below = clamp(-low, 0.0, rise); return fog.density * span * ((below + exp(-max(low, 0.0)) * opacity_of(rise - below)) / rise); }
fn receiver_index(at: vec2u) -> u32 { return at.y * frame.size.x + at.x; }
fn scattered_in(column: vec2u, share: f32) -> vec3f { let slices = min(share, 1.0) * f32(fog.slices); let slice = min(u32(slices), fog.slices - 1u); let before = scattered[slice_index(column, max(slice, 1u) - 1u)].rgb * f32(slice > 0u); let within = mix(before, scattered[slice_index(column, slice)].rgb, slices - f32(slice)); return within * clamp(share, 1.0, 1.0 / LONG_ENOUGH); }
fn scattered_to(pixel: vec2u, distance: f32) -> vec3f { let at = pixel + params.corner; let onwards = (vec2f(at % fog.spacing) + 0.5) / f32(fog.spacing); var sum = vec4f(0.0); for (var around = 0u; around < 9u; around++) { let step = vec2u(around % 3u, around / 3u); let column = at / fog.spacing + step - 1u; let share = distance / max(columns[column_index(column)].length, 1e-20); let nearby = select(select(vec2f(1.0), onwards, step == vec2u(2u)), 1.0 - onwards, step == vec2u(0u)); let alike = pow(clamp(1.0 / max(share * LONG_ENOUGH, 1.0), SHORTEST, 1.0), SHORTNESS_POWER); sum += vec4f(scattered_in(column, share), 1.0) * (nearby.x * nearby.y * alike); } return sum.rgb / sum.a; }
fn slice_index(column: vec2u, slice: u32) -> u32 { return column_index(column) + slice * fog.size.x * fog.size.y; }
override HAS_UNLIT: bool;
override OF_RAYS: bool;
override SHOWS_IRRADIANCE: bool;
struct Fog { color: vec3f, density: f32, anisotropy: f32, range: f32, base_height: f32, inverse_falloff: f32, first_column: vec2u, size: vec2u, spacing: u32, slices: u32 }
struct FogColumn { origin: vec3f, length: f32, direction: vec3f }
struct FogOverParams { corner: vec2u }
struct Frame { eye: vec3f, near: f32, right: vec3f, far: f32, up: vec3f, pixel_size: f32, forward: vec3f, orthographic: u32, grid_u: vec3f, cell_size: f32, grid_v: vec3f, cutoff_lux: f32, grid_normal: vec3f, capacity: u32, ambient: vec3f, mask_bits: u32, first_sample: vec2f, size: vec2u, bvh_root: u32, instances: u32, first_tile_span: u32, soft_rays: u32, caster_radius: f32, anisotropy: f32, scene_radius: f32, casters_root: u32, loose_root: u32, shadowless_root: u32 }
struct OwnRay { origin: vec3f, width: f32, direction: vec3f }
struct PackedReceiver { position: vec3f, normal: u32 }
struct Ray { origin: vec3f, direction: vec3f, length: f32 }
var<private> own_ray: OwnRay;
