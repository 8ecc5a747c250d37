@compute @workgroup_size(8, 8) fn spill_texels(@builtin(global_invocation_id) id: vec3u) { if any(id.xy >= frame.size) || triangle_ids[receiver_index(id.xy)].x == NONE { return; } let ids = ids_of(triangle_ids[receiver_index(id.xy)]); look_along_ray(id.xy); let triangle = triangles[ids.y]; for (var which = 0u; which < select(CORE_TEXTURE_USES, TEXTURE_USES, HAS_FINISHES); which++) { let used = load_texture_use(triangle.material, which); if used.image - params.first_image < BANK_SIZE { let uvs = uvs_at(pixel_of(id.xy), instances[ids.x], triangle, vertices_of(ids.y)); textureStore(texels_out, receiver_texel(id.xy), which, sample_bank(used.image - params.first_image, used, uvs)); } } }
@group(0) @binding(0) var corners: texture_2d<u32>;
@group(0) @binding(3) var image_0: texture_2d_array<f32>;
@group(0) @binding(5) var image_10: texture_2d_array<f32>;
@group(0) @binding(6) var image_11: texture_2d_array<f32>;
@group(0) @binding(4) var image_1: texture_2d_array<f32>;
@group(0) @binding(7) var image_2: texture_2d_array<f32>;
@group(0) @binding(8) var image_3: texture_2d_array<f32>;
@group(0) @binding(9) var image_4: texture_2d_array<f32>;
@group(0) @binding(10) var image_5: texture_2d_array<f32>;
@group(0) @binding(11) var image_6: texture_2d_array<f32>;
@group(0) @binding(12) var image_7: texture_2d_array<f32>;
@group(0) @binding(13) var image_8: texture_2d_array<f32>;
@group(0) @binding(14) var image_9: texture_2d_array<f32>;
@group(0) @binding(16) var materials: texture_2d<u32>;
@group(0) @binding(17) var sampler_0: sampler;
@group(0) @binding(19) var sampler_10: sampler;
@group(0) @binding(20) var sampler_11: sampler;
@group(0) @binding(18) var sampler_1: sampler;
@group(0) @binding(21) var sampler_2: sampler;
@group(0) @binding(22) var sampler_3: sampler;
@group(0) @binding(23) var sampler_4: sampler;
@group(0) @binding(24) var sampler_5: sampler;
@group(0) @binding(25) var sampler_6: sampler;
@group(0) @binding(26) var sampler_7: sampler;
@group(0) @binding(27) var sampler_8: sampler;
@group(0) @binding(28) var sampler_9: sampler;
@group(0) @binding(29) var texels_out: texture_storage_2d_array<rgba16float, write>;
@group(0) @binding(32) var vertices: texture_2d<u32>;
@group(0) @binding(1) var<storage, read> fragments: array<Fragment>;
@group(0) @binding(30) var<storage, read> triangle_ids: array<vec2u>;
@group(0) @binding(15) var<storage> instances: array<GpuInstance>;
@group(0) @binding(31) var<storage> triangles: array<Triangle>;
@group(0) @binding(2) var<uniform> frame: Frame;
@group(0) @binding(33) var<uniform> params: SpillParams;
const BANK_SIZE = 12u;
const CORE_TEXTURE_USES = 5u;
const LAYER_SHIFT = 16u;
const MATERIAL_TEXELS = 31u;
const MIPMAPPED = 64u;
const NONE = 4294967295u;
const PAIRS_A_RAY = 4u;
const RECEIVER_TEXTURE_ROWS = 8192u;
const SECOND_UV = 32u;
const SMOOTH = 16u;
const TEXEL_ARRAY_WIDTH = 8192u;
const TEXTURE_USES = 12u;
const VEILED = 2147483648u;
const VERTEX_TEXELS = 2u;
fn axes_across(axis: vec3f) -> mat2x3f { let side = select(-1.0, 1.0, axis.z >= 0.0); let a = -1.0 / (side + axis.z); let b = axis.x * axis.y * a; return mat2x3f(vec3f(1.0 + side * axis.x * axis.x * a, side * b, -side * axis.x), vec3f(b, side + axis.y * axis.y * a, -axis.y)); }
fn camera_ray(pixel: vec2f) -> Ray { if OF_RAYS { return Ray(own_ray.origin + axes_across(own_ray.direction) * pixel * own_ray.width, own_ray.direction, 1e30); } let screen = (pixel + frame.first_sample) * frame.pixel_size; let across = frame.right * screen.x - frame.up * screen.y; let parallel = f32(frame.orthographic); let direction = frame.forward + across * (1.0 - parallel); return Ray(frame.eye + across * parallel + direction * frame.near, direction, frame.far - frame.near); }
fn filter_in_software(image: u32, used: TextureUse, uv: vec2f, steps: mat2x2f) -> vec4f { let size = vec2f(image_size(image)); let lengths = clamp(vec2f(length(steps[0] * size), length(steps[1] * size)), vec2f(1e-9), vec2f(1000000000.0)); let longer = max(lengths.x, lengths.y); let is_anisotropic = (used.flags & (SMOOTH | MIPMAPPED)) == (SMOOTH | MIPMAPPED); let ratio = min(longer / min(lengths.x, lengths.y), select(1.0, frame.anisotropy, is_anisotropic)); let level = max(log2(longer / ratio), 0.0); let major_axis = select(steps[1], steps[0], lengths.x > lengths.y); let taps = ceil(ratio); var sum = vec4f(0.0); for (var index = 1.0; index <= taps; index += 1.0) { let offset = (index / (taps + 1.0) - 0.5) * major_axis; sum += tap_bank(image, uv + offset, used.flags >> LAYER_SHIFT, steps, level); } return sum / taps; }
fn first_pair(at: vec2u) -> u32 { return frame.size.x * frame.size.y + PAIRS_A_RAY * receiver_index(at); }
fn ids_of(stored: vec2u) -> vec2u { return vec2u(stored.x, stored.y & ~VEILED); }
fn image_size(image: u32) -> vec2u { if BANK_IMAGES > 0u && image == 0u { return textureDimensions(image_0); } if BANK_IMAGES > 1u && image == 1u { return textureDimensions(image_1); } if BANK_IMAGES > 2u && image == 2u { return textureDimensions(image_2); } if BANK_IMAGES > 3u && image == 3u { return textureDimensions(image_3); } if BANK_IMAGES > 4u && image == 4u { return textureDimensions(image_4); } if BANK_IMAGES > 5u && image == 5u { return textureDimensions(image_5); } if BANK_IMAGES > 6u && image == 6u { return textureDimensions(image_6); } if BANK_IMAGES > 7u && image == 7u { return textureDimensions(image_7); } if BANK_IMAGES > 8u && image == 8u { return textureDimensions(image_8); } if BANK_IMAGES > 9u && image == 9u { return textureDimensions(image_9); } if BANK_IMAGES > 10u && image == 10u { return textureDimensions(image_10); } if BANK_IMAGES > 11u && image == 11u { return textureDimensions(image_11); } return vec2u(1u); }
fn load_texture_use(material: u32, which: u32) -> TextureUse { let first = MATERIAL_TEXELS - 2u * (TEXTURE_USES - which); let rest = material_texel(material, first + 1u); return TextureUse(bitcast<vec4f>(material_texel(material, first)), bitcast<vec2f>(rest.xy), rest.z, rest.w); }
fn load_vertex(index: u32) -> Vertex { let uvs = textureLoad(vertices, texel_of(VERTEX_TEXELS * index), 0); let rest = textureLoad(vertices, texel_of(VERTEX_TEXELS * index + 1u), 0); return Vertex(bitcast<vec4f>(uvs), rest.x, rest.y, rest.zw); }
fn look_along_ray(at: vec2u) { if OF_RAYS { var pairs: mat4x2f; for (var pair = 0u; pair < PAIRS_A_RAY; pair++) { pairs[pair] = bitcast<vec2f>(triangle_ids[first_pair(at) + pair]); } let ray = transpose(pairs); own_ray = OwnRay(ray[0].xyz, ray[0].w, ray[1].xyz); } }
fn material_texel(material: u32, texel: u32) -> vec4u { return textureLoad(materials, texel_of(MATERIAL_TEXELS * material + texel), 0); }
fn pixel_of(at: vec2u) -> vec2f { if OF_FRAGMENTS { let pixel = fragments[receiver_index(at)].pixel; return vec2f(vec2u(pixel & 65535u, pixel >> 16u)); } return select(vec2f(at), vec2f(0.0), OF_RAYS); }
fn position_in_object(object_from_world: array<vec4f, 3>, position: vec3f) -> vec3f { return times(object_from_world, position - translation(object_from_world)); }
fn receiver_index(at: vec2u) -> u32 { return at.y * frame.size.x + at.x; }
fn receiver_texel(at: vec2u) -> vec2u { return vec2u(at.x + at.y / RECEIVER_TEXTURE_ROWS * frame.size.x, at.y % RECEIVER_TEXTURE_ROWS); }
fn sample_bank(image: u32, used: TextureUse, uvs: Uvs) -> vec4f { let uv = uv_vector(used, uvs.at) + used.offset; let steps = mat2x2f(uv_vector(used, uvs.along_x), uv_vector(used, uvs.along_y)); if IN_SOFTWARE { return filter_in_software(image, used, uv, steps); } return tap_bank(image, uv, used.flags >> LAYER_SHIFT, steps, 0.0); }
fn tap(image: texture_2d_array<f32>, filtering: sampler, uv: vec2f, layer: u32, steps: mat2x2f, level: f32) -> vec4f { if IN_SOFTWARE { return textureSampleLevel(image, filtering, uv, layer, level); } return textureSampleGrad(image, filtering, uv, layer, steps[0], steps[1]); }
fn tap_bank(image: u32, uv: vec2f, layer: u32, steps: mat2x2f, level: f32) -> vec4f { if BANK_IMAGES > 0u && image == 0u { return tap(image_0, sampler_0, uv, layer, steps, level); } if BANK_IMAGES > 1u && image == 1u { return tap(image_1, sampler_1, uv, layer, steps, level); } if BANK_IMAGES > 2u && image == 2u { return tap(image_2, sampler_2, uv, layer, steps, level); } if BANK_IMAGES > 3u && image == 3u { return tap(image_3, sampler_3, uv, layer, steps, level); } if BANK_IMAGES > 4u && image == 4u { return tap(image_4, sampler_4, uv, layer, steps, level); } if BANK_IMAGES > 5u && image == 5u { return tap(image_5, sampler_5, uv, layer, steps, level); } if BANK_IMAGES > 6u && image == 6u { return tap(image_6, sampler_6, uv, layer, steps, level); } if BANK_IMAGES > 7u && image == 7u { return tap(image_7, sampler_7, uv, layer, steps, level); } if BANK_IMAGES > 8u && image == 8u { return tap(image_8, sampler_8, uv, layer, steps, level); } if BANK_IMAGES > 9u && image == 9u { return tap(image_9, sampler_9, uv, layer, steps, level); } if BANK_IMAGES > 10u && image == 10u { return tap(image_10, sampler_10, uv, layer, steps, level); } if BANK_IMAGES > 11u && image == 11u { return tap(image_11, sampler_11, uv, layer, steps, level); } return vec4f(1.0); }
fn texel_of(index: u32) -> vec2u { return vec2u(index % TEXEL_ARRAY_WIDTH, index / TEXEL_ARRAY_WIDTH); }
fn times(rows: array<vec4f, 3>, v: vec3f) -> vec3f { return vec3f(dot(rows[0].xyz, v), dot(rows[1].xyz, v), dot(rows[2].xyz, v)); }
fn translation(rows: array<vec4f, 3>) -> vec3f { return vec3f(rows[0].w, rows[1].w, rows[2].w); }
fn uv_vector(used: TextureUse, sets: vec4f) -> vec2f { let uv = select(sets.xy, sets.zw, (used.flags & SECOND_UV) != 0u); return used.linear.xy * uv.x + used.linear.zw * uv.y; }
fn uvs_at(pixel: vec2f, instance: GpuInstance, triangle: Triangle, v: array<Vertex, 3>) -> Uvs { let sets = mat3x4f(v[0].uvs, v[1].uvs, v[2].uvs); let weights = weights_at(pixel, instance, triangle).xyz; let along_x = weights_at(pixel + vec2f(1.0, 0.0), instance, triangle).xyz - weights; let along_y = weights_at(pixel + vec2f(0.0, 1.0), instance, triangle).xyz - weights; return Uvs(sets * within_triangle(weights), sets * along_x, sets * along_y); }
fn vertices_of(triangle: u32) -> array<Vertex, 3> { let indices = textureLoad(corners, texel_of(triangle), 0); return array(load_vertex(indices.x), load_vertex(indices.y), load_vertex(indices.z)); }
fn weights_at(pixel: vec2f, instance: GpuInstance, triangle: Triangle) -> vec4f { let ray = camera_ray(pixel); let origin = position_in_object(instance.object_from_world, ray.origin); let direction = times(instance.object_from_world, ray.direction); let ab = triangle.b - triangle.a; let ac = triangle.c - triangle.a; let swept = cross(origin - triangle.a, direction); let facing = -dot(cross(ab, ac), direction); let weights = select(vec2f(dot(ac, swept), -dot(ab, swept)) / facing, vec2f(0.0), abs(facing) < 1e-36); return vec4f(1.0 - weights.x - weights.y, weights, facing); }
fn within_triangle(weights: vec3f) -> vec3f { let inside = max(weights, vec3f(0.0)); return inside / (inside.x + inside.y + inside.z); }
override BANK_IMAGES: u32;
override HAS_FINISHES: bool;
override IN_SOFTWARE: bool;
override OF_FRAGMENTS: bool;
override OF_RAYS: bool;
struct Fragment { pixel: u32, nearer: u32, see_through: u32 }
struct Frame { eye: vec3f, near: f32, right: vec3f, far: f32, up: vec3f, pixel_size: f32, forward: vec3f, orthographic: u32, grid_u: vec3f, cell_size: f32, grid_v: vec3f, cutoff_lux: f32, grid_normal: vec3f, capacity: u32, ambient: vec3f, mask_bits: u32, first_sample: vec2f, size: vec2u, bvh_root: u32, instances: u32, first_tile_span: u32, soft_rays: u32, caster_radius: f32, anisotropy: f32, scene_radius: f32, casters_root: u32, loose_root: u32, shadowless_root: u32 }
struct GpuInstance { object_from_world: array<vec4f, 3>, root: u32, flags: u32, mesh: u32, stretch: f32, world_from_object: array<vec4f, 3> }
struct OwnRay { origin: vec3f, width: f32, direction: vec3f }
struct Ray { origin: vec3f, direction: vec3f, length: f32 }
struct SpillParams { first_image: u32 }
struct TextureUse { linear: vec4f, offset: vec2f, image: u32, flags: u32 }
struct Triangle { a: vec3f, material: u32, b: vec3f, source: u32, c: vec3f, mesh: u32 }
struct Uvs { at: vec4f, along_x: vec4f, along_y: vec4f }
struct Vertex { uvs: vec4f, normal: u32, tangent: u32, color: vec2u }
var<private> own_ray: OwnRay;
