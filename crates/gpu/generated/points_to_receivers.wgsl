@compute @workgroup_size(8, 8) fn points_to_receivers(@builtin(global_invocation_id) id: vec3u) { if any(id.xy >= frame.size) { return; } let index = receiver_index(id.xy); radiance[index] = vec4f(0.0); if index >= params.count { positions[index] = PackedReceiver(vec3f(0.0), NONE); return; } let position = points[index].position; let normal = unit_or(points[index].normal, vec3f(0.0)); let lift = POINT_LIFT * (greatest(abs(position)) + frame.cell_size); let in_air = all(normal == vec3f(0.0)); positions[index] = PackedReceiver(position + normal * lift, select(pack_normal(normal), NO_NORMAL, in_air)); store_material(id.xy, plain_material(vec3f(0.0, 0.0, 1.0), points[index].layers & ALL_LAYERS)); }
@group(0) @binding(1) var materials_out: texture_storage_2d<rgba32uint, write>;
@group(0) @binding(3) var<storage, read_write> positions: array<PackedReceiver>;
@group(0) @binding(4) var<storage, read_write> radiance: array<vec4f>;
@group(0) @binding(2) var<storage> points: array<PackedPoint>;
@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(5) var<uniform> params: PointParams;
const ALL_LAYERS = 255u;
const NONE = 4294967295u;
const NORMAL_BIAS = 2147450879u;
const NO_NORMAL = 4294934527u;
const POINT_LIFT = 1e-5;
const RECEIVER_TEXTURE_ROWS = 8192u;
fn greatest(v: vec3f) -> f32 { return max(v.x, max(v.y, v.z)); }
fn pack_material(material: GBufferMaterial) -> vec4u { let of_fragment = pack4x8unorm(vec4f(material.transmission, material.metallic, 0.0, 0.0)); let metallic = select(pack2x16unorm(vec2f(material.metallic, 0.0)), of_fragment, OF_FRAGMENTS); let factors = metallic | pack4x8unorm(vec4f(0.0, 0.0, material.specular, 0.0)); return vec4u(pack_normal(material.normal), pack2x16unorm(material.color.rg), pack2x16unorm(vec2f(material.color.b, material.roughness)), factors | (material.layers << 24u)); }
fn pack_normal(normal: vec3f) -> u32 { let flat = normal.xy / (abs(normal.x) + abs(normal.y) + abs(normal.z)); let folded = (1.0 - abs(flat.yx)) * select(vec2f(-1.0), vec2f(1.0), flat >= vec2f(0.0)); return pack2x16snorm(select(flat, folded, normal.z < 0.0)) + NORMAL_BIAS; }
fn plain_material(normal: vec3f, layers: u32) -> GBufferMaterial { return GBufferMaterial(normal, vec3f(1.0), 0.0, 1.0, 0.0, 0.0, layers); }
fn receiver_index(at: vec2u) -> u32 { return at.y * frame.size.x + at.x; }
fn receiver_texel(at: vec2u) -> vec2u { return vec2u(at.x + at.y / RECEIVER_TEXTURE_ROWS * frame.size.x, at.y % RECEIVER_TEXTURE_ROWS); }
fn store_material(at: vec2u, material: GBufferMaterial) { textureStore(materials_out, receiver_texel(at), pack_material(material)); }
fn unit_or(v: vec3f, otherwise: vec3f) -> vec3f { let size = greatest(abs(v)); return select(otherwise, normalize(v / size), size > 1e-30); }
override OF_FRAGMENTS: bool;
struct Frame { eye: vec3f, near: f32, right: vec3f, far: f32, up: vec3f, pixel_size: f32, forward: vec3f, orthographic: u32, grid_u: vec3f, cell_size: f32, grid_v: vec3f, cutoff_lux: f32, grid_normal: vec3f, capacity: u32, ambient: vec3f, mask_bits: u32, first_sample: vec2f, size: vec2u, bvh_root: u32, instances: u32, first_tile_span: u32, soft_rays: u32, caster_radius: f32, anisotropy: f32, scene_radius: f32 }
struct GBufferMaterial { normal: vec3f, color: vec3f, metallic: f32, roughness: f32, specular: f32, transmission: f32, layers: u32 }
struct PackedPoint { position: vec3f, layers: u32, normal: vec3f }
struct PackedReceiver { position: vec3f, normal: u32 }
struct PointParams { count: u32 }
