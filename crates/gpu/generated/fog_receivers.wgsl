@compute @workgroup_size(8, 8) fn fog_receivers(@builtin(global_invocation_id) id: vec3u) { if any(id.xy >= frame.size) { return; } let column = vec2u(id.x, id.y % fog.size.y); let quarter = id.y / fog.size.y * QUARTERS + quarter_of(column); positions[receiver_index(id.xy)] = PackedReceiver(quarter_position(columns[column_index(column)], quarter), NO_NORMAL); let any_normal = vec3f(0.0, 0.0, 1.0); store_material(id.xy, plain_material(any_normal, ALL_LAYERS), any_normal, 0.0); }
@group(0) @binding(3) var materials_out: texture_storage_2d_array<rgba32uint, write>;
@group(0) @binding(0) var<storage, read> columns: array<FogColumn>;
@group(0) @binding(4) var<storage, read_write> positions: array<PackedReceiver>;
@group(0) @binding(1) var<uniform> fog: Fog;
@group(0) @binding(2) var<uniform> frame: Frame;
const ALL_LAYERS = 255u;
const FINISH_LAYER = 2u;
const FULL_TINT = 1023u;
const MATERIAL_LAYER = 0u;
const NORMAL_BIAS = 2147450879u;
const NO_NORMAL = 4294934527u;
const PLAIN_REFLECTANCE = 0.04;
const QUARTERS = 4u;
const RECEIVER_TEXTURE_ROWS = 8192u;
const SHAPE_LAYER = 1u;
const TINT_SHIFTS = vec3u(0u, 10u, 20u);
fn column_index(column: vec2u) -> u32 { return column.y * fog.size.x + column.x; }
fn pack_coarse_normal(normal: vec3f) -> u32 { let code = pack_normal(normal) - NORMAL_BIAS; return (code & 4293918720u) | ((code & 65520u) << 4u); }
fn pack_dark(color: vec3f) -> u32 { return pack_tint(sqrt(color)); }
fn pack_finish(finish: Finish) -> vec4u { let coat = pack2x16unorm(vec2f(finish.coat, finish.coat_roughness)); return vec4u(pack_dark(finish.sheen_color), bitcast<u32>(finish.sheen_roughness), coat, pack_normal(finish.coat_normal)); }
fn pack_material(material: GBufferMaterial) -> vec4u { let of_fragment = pack4x8unorm(vec4f(material.transmission, material.metallic, 0.0, 0.0)); let metallic = select(pack2x16unorm(vec2f(material.metallic, 0.0)), of_fragment, OF_FRAGMENTS); let factors = metallic | pack4x8unorm(vec4f(0.0, 0.0, material.specular, 0.0)); return vec4u(pack_normal(material.normal), pack2x16unorm(material.color.rg), pack2x16unorm(vec2f(material.color.b, material.roughness)), factors | (material.layers << 24u)); }
fn pack_normal(normal: vec3f) -> u32 { let flat = normal.xy / (abs(normal.x) + abs(normal.y) + abs(normal.z)); let folded = (1.0 - abs(flat.yx)) * select(vec2f(-1.0), vec2f(1.0), flat >= vec2f(0.0)); return pack2x16snorm(select(flat, folded, normal.z < 0.0)) + NORMAL_BIAS; }
fn pack_tint(tint: vec3f) -> u32 { let fields = vec3u(saturate(tint) * f32(FULL_TINT) + 0.5) << TINT_SHIFTS; return fields.r | fields.g | fields.b; }
fn plain_material(normal: vec3f, layers: u32) -> GBufferMaterial { return GBufferMaterial(normal, vec3f(1.0), 0.0, 1.0, 0.0, 0.0, layers, vec3f(PLAIN_REFLECTANCE), Finish()); }
fn quarter_length(column: FogColumn) -> f32 { return column.length / f32(QUARTERS * fog.slices); }
fn quarter_of(column: vec2u) -> u32 { let odd = (fog.first_column + column) & vec2u(1u); return 2u * (odd.x ^ odd.y) + odd.y; }
fn quarter_position(column: FogColumn, quarter: u32) -> vec3f { return column.origin + column.direction * ((f32(quarter) + 0.5) * quarter_length(column)); }
fn receiver_index(at: vec2u) -> u32 { return at.y * frame.size.x + at.x; }
fn receiver_texel(at: vec2u) -> vec2u { return vec2u(at.x + at.y / RECEIVER_TEXTURE_ROWS * frame.size.x, at.y % RECEIVER_TEXTURE_ROWS); }
fn store_material(at: vec2u, material: GBufferMaterial, smooth_normal: vec3f, bulge: f32) { let layers = material.layers | select(0u, pack_coarse_normal(-own_ray.direction), OF_RAYS); let shape = vec4u(pack_normal(smooth_normal), bitcast<u32>(bulge), layers, pack_dark(material.reflectance)); textureStore(materials_out, receiver_texel(at), MATERIAL_LAYER, pack_material(material)); textureStore(materials_out, receiver_texel(at), SHAPE_LAYER, shape); if HAS_FINISHES { textureStore(materials_out, receiver_texel(at), FINISH_LAYER, pack_finish(material.finish)); } }
override HAS_FINISHES: bool;
override OF_FRAGMENTS: bool;
override OF_RAYS: bool;
struct Finish { sheen_color: vec3f, sheen_roughness: f32, coat: f32, coat_roughness: f32, coat_normal: vec3f }
struct Fog { color: vec3f, density: f32, anisotropy: f32, range: f32, base_height: f32, inverse_falloff: f32, first_column: vec2u, size: vec2u, spacing: u32, slices: u32 }
struct FogColumn { origin: vec3f, length: f32, direction: vec3f }
struct Frame { eye: vec3f, near: f32, right: vec3f, far: f32, up: vec3f, pixel_size: f32, forward: vec3f, orthographic: u32, grid_u: vec3f, cell_size: f32, grid_v: vec3f, cutoff_lux: f32, grid_normal: vec3f, capacity: u32, ambient: vec3f, mask_bits: u32, first_sample: vec2f, size: vec2u, bvh_root: u32, instances: u32, first_tile_span: u32, soft_rays: u32, caster_radius: f32, anisotropy: f32, scene_radius: f32, casters_root: u32, loose_root: u32, shadowless_root: u32 }
struct GBufferMaterial { normal: vec3f, color: vec3f, metallic: f32, roughness: f32, specular: f32, transmission: f32, layers: u32, reflectance: vec3f, finish: Finish }
struct OwnRay { origin: vec3f, width: f32, direction: vec3f }
struct PackedReceiver { position: vec3f, normal: u32 }
var<private> own_ray: OwnRay;
