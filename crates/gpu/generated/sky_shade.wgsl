@compute @workgroup_size(8, 8) fn sky_shade(@builtin(global_invocation_id) id: vec3u) { if any(id.xy >= frame.size) { return; } let index = receiver_index(id.xy); let sums = (id.y + params.corner.y) * params.columns + id.x + params.corner.x; let whole = whole_sums[sums]; var light = vec3f(0.0); if whole.w >= 0.0 { light = light_on(id.xy, select(vec4f(1.0), open_sums[sums] / max(whole, vec4f(1e-30)), HAS_SHADOWS)); } else if radiance[index].a == 0.0 && sky.shows_background != 0u { light = background_towards(camera_ray(vec2f(id.xy)).direction); } radiance[index] = min(radiance[index] + vec4f(light, 0.0), vec4f(1e37)); }
@group(0) @binding(0) var fade_thresholds: texture_2d<f32>;
@group(0) @binding(2) var gbuffer_materials: texture_2d_array<u32>;
@group(0) @binding(7) var sky_background: texture_2d<f32>;
@group(0) @binding(3) var<storage, read> open_sums: array<vec4f>;
@group(0) @binding(4) var<storage, read> positions: array<PackedReceiver>;
@group(0) @binding(5) var<storage, read_write> radiance: array<vec4f>;
@group(0) @binding(9) var<storage, read> whole_sums: array<vec4f>;
@group(0) @binding(8) var<storage> sky_texels: array<vec4f>;
@group(0) @binding(1) var<uniform> frame: Frame;
@group(0) @binding(10) var<uniform> params: SkyShadeParams;
@group(0) @binding(6) var<uniform> sky: SkyFrame;
const ALBEDO_FIT = mat3x3f(vec3f(0.737, -1.885, 0.517), vec3f(-1.092, 1.638, -1.4), vec3f(0.263, -0.168, -0.599));
const FINISH_LAYER = 2u;
const FIT_ROUGHNESS = 0.15;
const FULL_TINT = 1023u;
const LOBE_TABLE_SIDE = 32u;
const MATERIAL_LAYER = 0u;
const NORMAL_BIAS = 2147450879u;
const NO_NORMAL = 4294934527u;
const PI = 3.14159265;
const PLAIN_REFLECTANCE = 0.04;
const RECEIVER_TEXTURE_ROWS = 8192u;
const SHAPE_LAYER = 1u;
const SKY_LEVELS = 8u;
const TINT_SHIFTS = vec3u(0u, 10u, 20u);
fn axes_across(axis: vec3f) -> mat2x3f { let side = select(-1.0, 1.0, axis.z >= 0.0); let a = -1.0 / (side + axis.z); let b = axis.x * axis.y * a; return mat2x3f(vec3f(1.0 + side * axis.x * axis.x * a, side * b, -side * axis.x), vec3f(b, side + axis.y * axis.y * a, -axis.y)); }
fn background_texel(column: u32, row: u32) -> vec3f { return textureLoad(sky_background, vec2u(column, row), 0).rgb; }
fn background_towards(direction: vec3f) -> vec3f { let quad = quad_at(place_of(direction), textureDimensions(sky_background)); let upper = mix(background_texel(quad.columns.x, quad.rows.x), background_texel(quad.columns.y, quad.rows.x), quad.within.x); let lower = mix(background_texel(quad.columns.x, quad.rows.y), background_texel(quad.columns.y, quad.rows.y), quad.within.x); return sky.intensity * mix(upper, lower, quad.within.y); }
fn blurred_image(direction: vec3f, roughness: f32) -> vec3f { let over_first = roughness * roughness * f32(1u << (SKY_LEVELS - 2u)); let level = select(1.0 + log2(max(over_first, 1.0)), over_first, over_first < 1.0); let finer = min(u32(level), SKY_LEVELS - 2u); let place = place_of(direction); return mix(level_at(finer, place), level_at(finer + 1u, place), level - f32(finer)); }
fn camera_ray(pixel: vec2f) -> Ray { if OF_RAYS { return Ray(own_ray.origin + axes_across(own_ray.direction) * pixel * own_ray.width, own_ray.direction, 1e30); } let screen = (pixel + frame.first_sample) * frame.pixel_size; let across = frame.right * screen.x - frame.up * screen.y; let parallel = f32(frame.orthographic); let direction = frame.forward + across * (1.0 - parallel); return Ray(frame.eye + across * parallel + direction * frame.near, direction, frame.far - frame.near); }
fn coat_share(finish: Finish, to_eye: vec3f) -> f32 { return finish.coat * mix(PLAIN_REFLECTANCE, 1.0, schlick(abs(dot(finish.coat_normal, to_eye)))); }
fn fresnel(material: GBufferMaterial, grazing: f32) -> vec3f { return material.specular * mix(material.reflectance, vec3f(1.0), grazing); }
fn frosted_tint(material: GBufferMaterial) -> vec3f { return tint_of(material) * (material.roughness * material.roughness); }
fn greatest(v: vec3f) -> f32 { return max(v.x, max(v.y, v.z)); }
fn has_coat(material: GBufferMaterial) -> bool { return HAS_FINISHES && material.finish.coat > 0.0; }
fn has_sheen(material: GBufferMaterial) -> bool { return HAS_FINISHES && any(material.finish.sheen_color > vec3f(0.0)); }
fn level_at(level: u32, place: vec2f) -> vec3f { let stored = sky.levels[level]; return texel_within(stored.x, stored.y, quad_at(place, stored.yz)).rgb; }
fn light_on(at: vec2u, openness: vec4f) -> vec3f { if SHOWS_IRRADIANCE { return sky_irradiance(receiver_at(at).smooth_normal) * openness.rgb; } let to_eye = receiver_at(at).to_eye; if OF_BACKS { return sky_transmitted(material_at(at), to_eye, openness.rgb); } return sky_reflected(material_at(at), to_eye, openness); }
fn lobe_of(normal: vec3f, roughness: f32, to_eye: vec3f) -> Lobe { let cosine = dot(normal, to_eye); let at = saturate(vec2f(sqrt(abs(cosine)), roughness)) * f32(LOBE_TABLE_SIDE - 1u); let first = min(vec2u(at), vec2u(LOBE_TABLE_SIDE - 2u)); let quad = Quad(first.x + vec2u(0u, 1u), first.y + vec2u(0u, 1u), at - vec2f(first)); let entry = texel_within(sky.first_lobe, LOBE_TABLE_SIDE, quad); let away = normal * cosine - to_eye; let angle = entry.z * atan2(length(away), abs(cosine)); return Lobe(entry.x, entry.y, entry.w, normal * cos(angle) + unit_or(away, vec3f(0.0)) * sin(angle)); }
fn material_at(at: vec2u) -> GBufferMaterial { var material = unpack_material(textureLoad(gbuffer_materials, receiver_texel(at), MATERIAL_LAYER, 0)); material.reflectance = unpack_dark(textureLoad(gbuffer_materials, receiver_texel(at), SHAPE_LAYER, 0).w); if HAS_FINISHES { material.finish = unpack_finish(textureLoad(gbuffer_materials, receiver_texel(at), FINISH_LAYER, 0)); } return material; }
fn place_of(direction: vec3f) -> vec2f { let turned = to_image(direction); let level = length(turned.xz); let around = select(atan2(turned.z, turned.x), 0.0, level == 0.0); return vec2f(0.5 + around / (2.0 * PI), atan2(level, turned.y) / PI); }
fn quad_at(place: vec2f, size: vec2u) -> Quad { let at = max((place + vec2f(1.0, 0.0)) * vec2f(size) - 0.5, vec2f(0.0)); let first = vec2u(at); return Quad((first.x + vec2u(0u, 1u)) % size.x, min(first.y + vec2u(0u, 1u), vec2u(size.y - 1u)), fract(at)); }
fn ramp(ends: vec2f, value: f32) -> f32 { return saturate((value - ends.x) / (ends.y - ends.x)); }
fn receiver_at(at: vec2u) -> Receiver { let stored = positions[receiver_index(at)]; let shape = textureLoad(gbuffer_materials, receiver_texel(at), SHAPE_LAYER, 0); let in_air = MAY_LACK_NORMALS && stored.normal == NO_NORMAL; let normal = select(unpack_normal(stored.normal), vec3f(0.0), in_air); let smooth_normal = select(unpack_normal(shape.x), vec3f(0.0), in_air); var fade_threshold = 0.0; if HAS_RESIDUAL { fade_threshold = textureLoad(fade_thresholds, receiver_texel(at), 0).x; } let to_eye = select(towards_eye(stored.position), unpack_coarse_normal(shape.z), OF_RAYS); return Receiver(stored.position, normal, smooth_normal, bitcast<f32>(shape.y), shape.z & 255u, fade_threshold, to_eye); }
fn receiver_index(at: vec2u) -> u32 { return at.y * frame.size.x + at.x; }
fn receiver_texel(at: vec2u) -> vec2u { return vec2u(at.x + at.y / RECEIVER_TEXTURE_ROWS * frame.size.x, at.y % RECEIVER_TEXTURE_ROWS); }
fn schlick(cosine: f32) -> f32 { let edge = 1.0 - saturate(cosine); return edge * edge * edge * edge * edge; }
fn sheen_albedo(roughness: f32, cosine: f32) -> f32 { let smoothness = 1.0 / (max(roughness, FIT_ROUGHNESS) + FIT_ROUGHNESS); let terms = vec3f(1.0, sqrt(cosine), cosine) * ALBEDO_FIT; return min(exp(dot(terms, vec3f(1.0, smoothness, smoothness * smoothness))), 1.0); }
fn sky_highlight(lobe: Lobe, roughness: f32, openness: vec4f) -> vec3f { let open = mix(openness.www, openness.rgb, ramp(sky.matt_gloss, roughness)); return blurred_image(lobe.center, roughness) * open * (sky.intensity * lobe.albedo); }
fn sky_irradiance(normal: vec3f) -> vec3f { return sky.intensity * select(PI * level_at(SKY_LEVELS - 1u, place_of(normal)), sky.total, all(normal == vec3f(0.0))); }
fn sky_reflected(material: GBufferMaterial, to_eye: vec3f, openness: vec4f) -> vec3f { let matt = sky_irradiance(material.normal) * openness.rgb / PI; let lobe = lobe_of(material.normal, material.roughness, to_eye); let mirrored = sky_highlight(lobe, material.roughness, openness); let entering = (1.0 - material.transmission) * (1.0 - greatest(fresnel(material, lobe.diffuse_grazing))); let dielectric = material.color * entering * matt + fresnel(material, lobe.grazing) * mirrored; let metal = mix(material.color, vec3f(1.0), lobe.grazing) * mirrored; var light = mix(dielectric, metal, material.metallic); let finish = material.finish; if has_sheen(material) { let sheen = finish.sheen_color * sheen_albedo(finish.sheen_roughness, abs(dot(material.normal, to_eye))); light = light * (1.0 - greatest(sheen)) + sheen * matt; } if has_coat(material) { let varnish = sky_highlight(lobe_of(finish.coat_normal, finish.coat_roughness, to_eye), finish.coat_roughness, openness); light = mix(light, varnish, coat_share(finish, to_eye)); } return light; }
fn sky_transmitted(material: GBufferMaterial, to_eye: vec3f, openness: vec3f) -> vec3f { let lobe = lobe_of(material.normal, material.roughness, to_eye); let entering = 1.0 - greatest(fresnel(material, lobe.grazing)); let behind = blurred_image(reflect(lobe.center, material.normal), material.roughness); return frosted_tint(material) * behind * openness * (sky.intensity * entering); }
fn texel_within(first: u32, columns: u32, quad: Quad) -> vec4f { let upper = first + quad.rows.x * columns + quad.columns; let lower = first + quad.rows.y * columns + quad.columns; return mix(mix(sky_texels[upper.x], sky_texels[upper.y], quad.within.x), mix(sky_texels[lower.x], sky_texels[lower.y], quad.within.x), quad.within.y); }
fn tint_of(material: GBufferMaterial) -> vec3f { return material.color * (material.transmission * (1.0 - material.metallic)); }
fn to_image(direction: vec3f) -> vec3f { let rows = sky.image_from_world; return vec3f(dot(rows[0].xyz, direction), dot(rows[1].xyz, direction), dot(rows[2].xyz, direction)); }
fn towards_eye(position: vec3f) -> vec3f { if OF_RAYS { return -own_ray.direction; } return select(normalize(frame.eye - position), -frame.forward, frame.orthographic != 0u); }
fn unit_or(v: vec3f, otherwise: vec3f) -> vec3f { let size = greatest(abs(v)); return select(otherwise, normalize(v / size), size > 1e-30); }
fn unpack_coarse_normal(word: u32) -> vec3f { return unpack_normal(((word & 4293918720u) | ((word >> 4u) & 65520u) | 524296u) + NORMAL_BIAS); }
fn unpack_dark(code: u32) -> vec3f { return unpack_tint(code) * unpack_tint(code); }
fn unpack_finish(code: vec4u) -> Finish { let coat = unpack2x16unorm(code.z); return Finish(unpack_dark(code.x), bitcast<f32>(code.y), coat.x, coat.y, unpack_normal(code.w)); }
fn unpack_material(code: vec4u) -> GBufferMaterial { let second = unpack2x16unorm(code.z); let color = vec3f(unpack2x16unorm(code.y), second.x); let bytes = unpack4x8unorm(code.w); let metallic = select(unpack2x16unorm(code.w).x, bytes.y, OF_FRAGMENTS); let transmission = select(0.0, bytes.x, OF_FRAGMENTS); return GBufferMaterial(unpack_normal(code.x), color, metallic, second.y, bytes.z, transmission, code.w >> 24u, vec3f(0.0), Finish()); }
fn unpack_normal(code: u32) -> vec3f { let flat = unpack2x16snorm(code - NORMAL_BIAS); let z = 1.0 - abs(flat.x) - abs(flat.y); let fold = max(-z, 0.0); return normalize(vec3f(flat + select(vec2f(fold), vec2f(-fold), flat >= vec2f(0.0)), z)); }
fn unpack_tint(code: u32) -> vec3f { return vec3f((vec3u(code) >> TINT_SHIFTS) & vec3u(FULL_TINT)) / f32(FULL_TINT); }
override HAS_FINISHES: bool;
override HAS_RESIDUAL: bool;
override HAS_SHADOWS: bool;
override MAY_LACK_NORMALS: bool;
override OF_BACKS: bool;
override OF_FRAGMENTS: bool;
override OF_RAYS: bool;
override SHOWS_IRRADIANCE: bool;
struct Finish { sheen_color: vec3f, sheen_roughness: f32, coat: f32, coat_roughness: f32, coat_normal: vec3f }
struct Frame { eye: vec3f, near: f32, right: vec3f, far: f32, up: vec3f, pixel_size: f32, forward: vec3f, orthographic: u32, grid_u: vec3f, cell_size: f32, grid_v: vec3f, cutoff_lux: f32, grid_normal: vec3f, capacity: u32, ambient: vec3f, mask_bits: u32, first_sample: vec2f, size: vec2u, bvh_root: u32, instances: u32, first_tile_span: u32, soft_rays: u32, caster_radius: f32, anisotropy: f32, scene_radius: f32, casters_root: u32, loose_root: u32, shadowless_root: u32 }
struct GBufferMaterial { normal: vec3f, color: vec3f, metallic: f32, roughness: f32, specular: f32, transmission: f32, layers: u32, reflectance: vec3f, finish: Finish }
struct Lobe { albedo: f32, grazing: f32, diffuse_grazing: f32, center: vec3f }
struct OwnRay { origin: vec3f, width: f32, direction: vec3f }
struct PackedReceiver { position: vec3f, normal: u32 }
struct Quad { columns: vec2u, rows: vec2u, within: vec2f }
struct Ray { origin: vec3f, direction: vec3f, length: f32 }
struct Receiver { position: vec3f, normal: vec3f, smooth_normal: vec3f, bulge: f32, layers: u32, fade_threshold: f32, to_eye: vec3f }
struct SkyFrame { image_from_world: array<vec4f, 3>, levels: array<vec4u, SKY_LEVELS>, total: vec3f, intensity: f32, first_lobe: u32, first_direction: u32, shows_background: u32, parts: u32, spacing: u32, rays: u32, gloss_rays: u32, loose_weight: f32, least_cosine: f32, most_slope: f32, near_spacings: f32, least_frost: f32, shared_gloss: vec2f, spread_gloss: vec2f, matt_gloss: vec2f, first_pixel: vec2u }
struct SkyShadeParams { corner: vec2u, columns: u32 }
var<private> own_ray: OwnRay;
