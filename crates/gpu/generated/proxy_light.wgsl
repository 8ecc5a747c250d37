@fragment fn proxy_light(proxy: Proxy) -> @location(0) vec4f { let at = vec2u(proxy.clip.xy) - params.first_pixel; let light = lights[proxy.light]; let receiver = receiver_at(at); if positions[receiver_index(at)].normal == NONE || (light.flags & receiver.layers) == 0u { discard; } return vec4f(unshadowed(light, receiver, material_at(at)), 0.0); }
@group(0) @binding(0) var fade_thresholds: texture_2d<f32>;
@group(0) @binding(2) var gbuffer_materials: texture_2d_array<u32>;
@group(0) @binding(4) var<storage, read> positions: array<PackedReceiver>;
@group(0) @binding(3) var<storage> lights: array<Light>;
@group(0) @binding(1) var<uniform> frame: Frame;
@group(0) @binding(5) var<uniform> params: ProxyParams;
@vertex fn proxy_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) light: u32) -> Proxy { let square = 2.0 * vec2f(square_corner(vertex % SQUARE_VERTICES)) - 1.0; let face = vertex / SQUARE_VERTICES; let range = lights[light].range; if range > params.longest_range { return Proxy(to_clip(vec4f(square * f32(face == 0u), 0.0, 1.0)), light); } let axis = vec3f(vec3u(face >> 1u) == vec3u(0u, 1u, 2u)); let side = select(1.0, -1.0, (face & 1u) != 0u); let corner = side * (axis + axis.zxy * square.x) + axis.yzx * square.y; let clip = vec4f(lights[light].position - frame.eye + corner * (1.01 * range), 1.0) * params.clip_from_eye; let near = 0.0001 * min(range, 1.0) * f32(frame.orthographic == 0u); return Proxy(to_clip(vec4f(clip.xy, near, clip.w)), light); }
const ALBEDO_FIT = mat3x3f(vec3f(0.737, -1.885, 0.517), vec3f(-1.092, 1.638, -1.4), vec3f(0.263, -0.168, -0.599));
const ALL_LAYERS = 255u;
const DIRECTIONAL = 65536u;
const FINISH_LAYER = 2u;
const FIT_ROUGHNESS = 0.15;
const FULL_TINT = 1023u;
const LEAST_ALPHA = 0.002;
const LEAST_SHEEN_ROUGHNESS = 0.07;
const MATERIAL_LAYER = 0u;
const NONE = 4294967295u;
const NORMAL_BIAS = 2147450879u;
const NO_NORMAL = 4294934527u;
const PI = 3.14159265;
const PLAIN_REFLECTANCE = 0.04;
const RECEIVER_TEXTURE_ROWS = 8192u;
const SHAPE_LAYER = 1u;
const SQUARE_VERTICES = 6u;
const TINT_SHIFTS = vec3u(0u, 10u, 20u);
fn arriving_share(normal: vec3f, smooth_normal: vec3f, to_light: vec3f) -> f32 { let lit = max(dot(normal, to_light), 0.0); let ratio = saturate(dot(smooth_normal, to_light) / max(lit * dot(smooth_normal, normal), 1e-9)); return lit * ratio * (1.0 + ratio * (1.0 - ratio)) / PI; }
fn coat_share(finish: Finish, to_eye: vec3f) -> f32 { return finish.coat * mix(PLAIN_REFLECTANCE, 1.0, schlick(abs(dot(finish.coat_normal, to_eye)))); }
fn cosine_on(normal: vec3f, towards: vec3f) -> f32 { return select(dot(normal, towards), 1.0, MAY_LACK_NORMALS && all(normal == vec3f(0.0))); }
fn cosine_to_eye(normal: vec3f, to_eye: vec3f) -> f32 { return max(abs(dot(normal, to_eye)), 0.0001); }
fn cutoff_weight(light: Light, arriving: Incident, cosine: f32) -> f32 { let lux = greatest(arriving.lux) * cosine; if (frame.cutoff_lux > 0.0) & !is_directional(light) { return saturate(lux / frame.cutoff_lux - 1.0); } return f32(lux > 0.0); }
fn fade_weight(light: Light, arriving: Incident, fade_threshold: f32) -> f32 { if fade_threshold > 0.0 && may_fade(light) { return saturate(greatest(arriving.lux) / fade_threshold - 1.0); } return 1.0; }
fn fresnel(material: GBufferMaterial, grazing: f32) -> vec3f { return material.specular * mix(material.reflectance, vec3f(1.0), grazing); }
fn greatest(v: vec3f) -> f32 { return max(v.x, max(v.y, v.z)); }
fn incident(light: Light, position: vec3f) -> Incident { if is_directional(light) { return Incident(-light.direction, 1e30, light.emitted); } let offset = light.position - position; let squared = max(dot(offset, offset), 1e-30); let over_distance = inverseSqrt(squared); let towards = offset * over_distance; let beyond = squared * light.inverse_range * light.inverse_range; let cone = saturate(light.cone_offset - dot(towards, light.direction) * light.cone_scale); let falloff = saturate(1.0 - beyond * beyond) * cone * cone / max(squared, 1e-8); return Incident(towards, squared * over_distance, light.emitted * falloff); }
fn is_directional(light: Light) -> bool { return (light.flags & DIRECTIONAL) != 0u; }
fn lit_layers(light: Light) -> u32 { return light.flags & ALL_LAYERS; }
fn masking_fit(x: f32, alpha: f32) -> f32 { let smoothness = (1.0 - alpha) * (1.0 - alpha); let curve = mix(vec3f(21.5473, 3.82987, 0.19823), vec3f(25.3245, 3.32435, 0.16801), smoothness); let straight = mix(vec2f(-1.9776, -4.32054), vec2f(-1.27393, -4.85967), smoothness); return curve.x / (1.0 + curve.y * pow(max(x, 1e-30), curve.z)) + straight.x * x + straight.y; }
fn material_at(at: vec2u) -> GBufferMaterial { var material = unpack_material(textureLoad(gbuffer_materials, receiver_texel(at), MATERIAL_LAYER, 0)); material.reflectance = unpack_dark(textureLoad(gbuffer_materials, receiver_texel(at), SHAPE_LAYER, 0).w); if HAS_FINISHES { material.finish = unpack_finish(textureLoad(gbuffer_materials, receiver_texel(at), FINISH_LAYER, 0)); } return material; }
fn may_fade(light: Light) -> bool { return !is_directional(light) && lit_layers(light) == ALL_LAYERS; }
fn microfacet(normal: vec3f, roughness: f32, halfway: vec3f, to_eye: vec3f, lit: f32) -> f32 { let seen = cosine_to_eye(normal, to_eye); let alpha = max(roughness * roughness, LEAST_ALPHA); let alpha2 = alpha * alpha; let off = cross(normal, halfway); let spread = mix(alpha2, 1.0, min(dot(off, off), 1.0)); let masking = lit * sqrt(mix(seen * seen, 1.0, alpha2)) + seen * sqrt(mix(lit * lit, 1.0, alpha2)); return 0.5 * alpha2 / (spread * spread * masking); }
fn receiver_at(at: vec2u) -> Receiver { let stored = positions[receiver_index(at)]; let shape = textureLoad(gbuffer_materials, receiver_texel(at), SHAPE_LAYER, 0); let in_air = MAY_LACK_NORMALS && stored.normal == NO_NORMAL; let normal = select(unpack_normal(stored.normal), vec3f(0.0), in_air); let smooth_normal = select(unpack_normal(shape.x), vec3f(0.0), in_air); var fade_threshold = 0.0; if HAS_RESIDUAL { fade_threshold = textureLoad(fade_thresholds, receiver_texel(at), 0).x; } return Receiver(stored.position, normal, smooth_normal, bitcast<f32>(shape.y), shape.z, fade_threshold); }
fn receiver_index(at: vec2u) -> u32 { return at.y * frame.size.x + at.x; }
fn receiver_texel(at: vec2u) -> vec2u { return vec2u(at.x + at.y / RECEIVER_TEXTURE_ROWS * frame.size.x, at.y % RECEIVER_TEXTURE_ROWS); }
fn reflected(material: GBufferMaterial, smooth_normal: vec3f, to_eye: vec3f, to_light: vec3f) -> vec3f { let halfway = unit_or(to_eye + to_light, material.normal); let below = under_coat(material, halfway, to_eye, to_light) * arriving_share(material.normal, smooth_normal, to_light); let finish = material.finish; if !HAS_FINISHES || finish.coat == 0.0 { return below; } let highlight = microfacet(finish.coat_normal, finish.coat_roughness, halfway, to_eye, max(dot(finish.coat_normal, to_light), 0.0)); return mix(below, vec3f(highlight * arriving_share(finish.coat_normal, smooth_normal, to_light)), coat_share(finish, to_eye)); }
fn schlick(cosine: f32) -> f32 { let edge = 1.0 - saturate(cosine); return edge * edge * edge * edge * edge; }
fn sheen_albedo(roughness: f32, cosine: f32) -> f32 { let smoothness = 1.0 / (max(roughness, FIT_ROUGHNESS) + FIT_ROUGHNESS); let terms = vec3f(1.0, sqrt(cosine), cosine) * ALBEDO_FIT; return min(exp(dot(terms, vec3f(1.0, smoothness, smoothness * smoothness))), 1.0); }
fn sheen_lambda(cosine: f32, alpha: f32) -> f32 { let nearer_end = masking_fit(min(cosine, 1.0 - cosine), alpha); return exp(select(2.0 * masking_fit(0.5, alpha) - nearer_end, nearer_end, cosine < 0.5)); }
fn sheen_lobe(roughness: f32, cos_half: f32, seen: f32, lit: f32) -> f32 { let alpha = max(roughness, LEAST_SHEEN_ROUGHNESS) * max(roughness, LEAST_SHEEN_ROUGHNESS); let distribution = (1.0 + 0.5 / alpha) * pow(max(1.0 - cos_half * cos_half, 1e-30), 0.5 / alpha); let masking = 1.0 + sheen_lambda(seen, alpha) + sheen_lambda(lit, alpha); return distribution / max(4.0 * masking * seen * lit, 1e-9); }
fn square_corner(vertex: u32) -> vec2u { return (vec2u(50u, 44u) >> vec2u(vertex)) & vec2u(1u); }
fn tint_of(material: GBufferMaterial) -> vec3f { return material.color * (material.transmission * (1.0 - material.metallic)); }
fn to_clip(position: vec4f) -> vec4f { return vec4f(position.x, -position.y, position.zw); }
fn towards_eye(position: vec3f) -> vec3f { return select(normalize(frame.eye - position), -frame.forward, frame.orthographic != 0u); }
fn transmitted(material: GBufferMaterial, to_eye: vec3f, to_light: vec3f) -> vec3f { let lit = -dot(material.normal, to_light); if lit <= 0.0 { return vec3f(0.0); } let halfway = unit_or(to_eye + reflect(to_light, material.normal), material.normal); let entering = 1.0 - greatest(fresnel(material, schlick(dot(to_eye, halfway)))); return tint_of(material) * (entering * microfacet(material.normal, material.roughness, halfway, to_eye, lit) * lit / PI); }
fn under_coat(material: GBufferMaterial, halfway: vec3f, to_eye: vec3f, to_light: vec3f) -> vec3f { let lit = max(dot(material.normal, to_light), 0.0); let highlight = microfacet(material.normal, material.roughness, halfway, to_eye, lit); let grazing = schlick(dot(to_eye, halfway)); let mirrored = fresnel(material, grazing); let dielectric = material.color * ((1.0 - material.transmission) * (1.0 - greatest(mirrored))) + mirrored * highlight; let metal = mix(material.color, vec3f(1.0), grazing) * highlight; let bare = mix(dielectric, metal, material.metallic); let finish = material.finish; if !HAS_FINISHES || all(finish.sheen_color == vec3f(0.0)) { return bare; } let seen = cosine_to_eye(material.normal, to_eye); let passed = 1.0 - greatest(finish.sheen_color) * sheen_albedo(finish.sheen_roughness, min(seen, lit)); return bare * passed + finish.sheen_color * sheen_lobe(finish.sheen_roughness, dot(material.normal, halfway), seen, lit); }
fn unit_or(v: vec3f, otherwise: vec3f) -> vec3f { let size = greatest(abs(v)); return select(otherwise, normalize(v / size), size > 1e-30); }
fn unpack_dark(code: u32) -> vec3f { return unpack_tint(code) * unpack_tint(code); }
fn unpack_finish(code: vec4u) -> Finish { let coat = unpack2x16unorm(code.z); return Finish(unpack_dark(code.x), bitcast<f32>(code.y), coat.x, coat.y, unpack_normal(code.w)); }
fn unpack_material(code: vec4u) -> GBufferMaterial { let second = unpack2x16unorm(code.z); let color = vec3f(unpack2x16unorm(code.y), second.x); let bytes = unpack4x8unorm(code.w); let metallic = select(unpack2x16unorm(code.w).x, bytes.y, OF_FRAGMENTS); let transmission = select(0.0, bytes.x, OF_FRAGMENTS); return GBufferMaterial(unpack_normal(code.x), color, metallic, second.y, bytes.z, transmission, code.w >> 24u, vec3f(0.0), Finish()); }
fn unpack_normal(code: u32) -> vec3f { let flat = unpack2x16snorm(code - NORMAL_BIAS); let z = 1.0 - abs(flat.x) - abs(flat.y); let fold = max(-z, 0.0); return normalize(vec3f(flat + select(vec2f(fold), vec2f(-fold), flat >= vec2f(0.0)), z)); }
fn unpack_tint(code: u32) -> vec3f { return vec3f((vec3u(code) >> TINT_SHIFTS) & vec3u(FULL_TINT)) / f32(FULL_TINT); }
fn unshadowed(light: Light, receiver: Receiver, material: GBufferMaterial) -> vec3f { let arriving = incident(light, receiver.position); let lux = arriving.lux * weight_at(receiver, light, arriving); if SHOWS_IRRADIANCE { return lux * cosine_on(receiver.smooth_normal, arriving.towards); } if OF_BACKS { return lux * transmitted(material, towards_eye(receiver.position), arriving.towards); } return lux * reflected(material, receiver.smooth_normal, towards_eye(receiver.position), arriving.towards); }
fn weight_at(receiver: Receiver, light: Light, arriving: Incident) -> f32 { var weight = cutoff_weight(light, arriving, cosine_on(receiver.smooth_normal, arriving.towards)); if HAS_RESIDUAL { weight *= fade_weight(light, arriving, receiver.fade_threshold); } return weight; }
override HAS_FINISHES: bool;
override HAS_RESIDUAL: bool;
override MAY_LACK_NORMALS: bool;
override OF_BACKS: bool;
override OF_FRAGMENTS: bool;
override SHOWS_IRRADIANCE: bool;
struct Finish { sheen_color: vec3f, sheen_roughness: f32, coat: f32, coat_roughness: f32, coat_normal: vec3f }
struct Frame { eye: vec3f, near: f32, right: vec3f, far: f32, up: vec3f, pixel_size: f32, forward: vec3f, orthographic: u32, grid_u: vec3f, cell_size: f32, grid_v: vec3f, cutoff_lux: f32, grid_normal: vec3f, capacity: u32, ambient: vec3f, mask_bits: u32, first_sample: vec2f, size: vec2u, bvh_root: u32, instances: u32, first_tile_span: u32, soft_rays: u32, caster_radius: f32, anisotropy: f32, scene_radius: f32 }
struct GBufferMaterial { normal: vec3f, color: vec3f, metallic: f32, roughness: f32, specular: f32, transmission: f32, layers: u32, reflectance: vec3f, finish: Finish }
struct Incident { towards: vec3f, distance: f32, lux: vec3f }
struct Light { position: vec3f, range: f32, emitted: vec3f, inverse_range: f32, direction: vec3f, flags: u32, cone_scale: f32, cone_offset: f32, cone_cosine: f32, radius: f32 }
struct PackedReceiver { position: vec3f, normal: u32 }
struct Proxy { @builtin(position) clip: vec4f, @location(0) @interpolate(flat) light: u32 }
struct ProxyParams { clip_from_eye: mat4x4f, first_pixel: vec2u, longest_range: f32 }
struct Receiver { position: vec3f, normal: vec3f, smooth_normal: vec3f, bulge: f32, layers: u32, fade_threshold: f32 }
