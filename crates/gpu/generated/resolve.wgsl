@compute @workgroup_size(8, 8) fn resolve(@builtin(global_invocation_id) id: vec3u) { if any(id.xy >= frame.size) { return; } let index = receiver_index(id.xy); let ids = ids_of(triangle_ids[index]); var receiver = PackedReceiver(vec3f(0.0), NONE); var light = vec4f(0.0); var shown = vec4f(0.0); if ids.x != NONE { look_along_ray(id.xy); let surface = surface_at(pixel_of(id.xy), ids, receiver_texel(id.xy)); let color = surface.material.color; var lux = vec3f(0.0); if HAS_BOUNCE { lux = bounce_lux(ids.x, triangles[ids.y].source, surface.front, surface.weights); } receiver = PackedReceiver(surface.position, pack_normal(surface.normal)); store_material(id.xy, surface.material, surface.smooth_normal, surface.bulge); let coverage = surface.coverage; if OF_FRAGMENTS { fragments[index].see_through = pack_tint(see_through(surface.material, towards_eye(surface.position))); } if OF_BACKS && surface.material.transmission == 0.0 { receiver.normal = NONE; } if SHOWS_IRRADIANCE { light = vec4f(select(lux, PI * surface.emission, OF_RAYS), coverage); } else if surface.is_unlit || coverage == 0.0 { light.a = coverage; shown = vec4f(color, 0.0); receiver.normal = NONE; } else { let to_eye = towards_eye(surface.position); let mirrored = mirror_of(surface.material, to_eye).shares.x; let diffuse_color = color * (1.0 - surface.material.metallic * mirrored) - clear_tint(surface.material); light = vec4f(surface.emission + diffuse_color * (frame.ambient * surface.occlusion + lux / PI), coverage); if HAS_BOUNCE { light += vec4f(gloss_gain(surface.material, to_eye, mirrored) * lux / PI, 0.0); } } } positions[index] = receiver; radiance[index] = light; if HAS_UNLIT { unlit[index] = shown; } }
@group(0) @binding(1) var corners: texture_2d<u32>;
@group(0) @binding(4) var image_0: texture_2d_array<f32>;
@group(0) @binding(6) var image_10: texture_2d_array<f32>;
@group(0) @binding(7) var image_11: texture_2d_array<f32>;
@group(0) @binding(5) var image_1: texture_2d_array<f32>;
@group(0) @binding(8) var image_2: texture_2d_array<f32>;
@group(0) @binding(9) var image_3: texture_2d_array<f32>;
@group(0) @binding(10) var image_4: texture_2d_array<f32>;
@group(0) @binding(11) var image_5: texture_2d_array<f32>;
@group(0) @binding(12) var image_6: texture_2d_array<f32>;
@group(0) @binding(13) var image_7: texture_2d_array<f32>;
@group(0) @binding(14) var image_8: texture_2d_array<f32>;
@group(0) @binding(15) var image_9: texture_2d_array<f32>;
@group(0) @binding(17) var materials: texture_2d<u32>;
@group(0) @binding(18) var materials_out: texture_storage_2d_array<rgba32uint, write>;
@group(0) @binding(21) var sampler_0: sampler;
@group(0) @binding(23) var sampler_10: sampler;
@group(0) @binding(24) var sampler_11: sampler;
@group(0) @binding(22) var sampler_1: sampler;
@group(0) @binding(25) var sampler_2: sampler;
@group(0) @binding(26) var sampler_3: sampler;
@group(0) @binding(27) var sampler_4: sampler;
@group(0) @binding(28) var sampler_5: sampler;
@group(0) @binding(29) var sampler_6: sampler;
@group(0) @binding(30) var sampler_7: sampler;
@group(0) @binding(31) var sampler_8: sampler;
@group(0) @binding(32) var sampler_9: sampler;
@group(0) @binding(33) var spilled_texels: texture_2d_array<f32>;
@group(0) @binding(37) var vertices: texture_2d<u32>;
@group(0) @binding(2) var<storage, read_write> fragments: array<Fragment>;
@group(0) @binding(19) var<storage, read_write> positions: array<PackedReceiver>;
@group(0) @binding(20) var<storage, read_write> radiance: array<vec4f>;
@group(0) @binding(34) var<storage, read> triangle_ids: array<vec2u>;
@group(0) @binding(36) var<storage, read_write> unlit: array<vec4f>;
@group(0) @binding(0) var<storage> bounce: array<u32>;
@group(0) @binding(16) var<storage> instances: array<GpuInstance>;
@group(0) @binding(35) var<storage> triangles: array<Triangle>;
@group(0) @binding(3) var<uniform> frame: Frame;
const ALL_LAYERS = 255u;
const BANK_SIZE = 12u;
const BASE_COLOR = 0u;
const BENT_COSINE = 0.87;
const BLENDED = 32u;
const CLEARCOAT = 7u;
const CLEARCOAT_NORMAL = 9u;
const CLEARCOAT_ROUGHNESS = 8u;
const CORE_TEXTURE_USES = 5u;
const EMISSION = 4u;
const FINISH_LAYER = 2u;
const FULL_TINT = 1023u;
const HOLLOW_ANGLE = 0.1;
const LAYER_SHIFT = 16u;
const LIFT = 2e-6;
const MASKED = 2u;
const MATERIAL_LAYER = 0u;
const MATERIAL_TEXELS = 31u;
const METALLIC_ROUGHNESS = 1u;
const MIPMAPPED = 64u;
const MIRRORED = 512u;
const MIRROR_ROUGHNESS = vec2f(0.15, 0.35);
const NONE = 4294967295u;
const NORMAL = 2u;
const NORMAL_BIAS = 2147450879u;
const OCCLUSION = 3u;
const PAIRS_A_RAY = 4u;
const PI = 3.14159265;
const PLAIN_REFLECTANCE = 0.04;
const RECEIVER_TEXTURE_ROWS = 8192u;
const REVERSED_COSINE = -0.5;
const REVERSED_CUT_OUT_COSINE = -0.99;
const SECOND_UV = 32u;
const SHAPE_LAYER = 1u;
const SHARP_COSINE = 0.64;
const SHEEN_COLOR = 10u;
const SHEEN_ROUGHNESS = 11u;
const SMOOTH = 16u;
const SPECULAR = 5u;
const SPECULAR_COLOR = 6u;
const TEXEL_ARRAY_WIDTH = 8192u;
const TEXTURE_USES = 12u;
const TINT_SHIFTS = vec3u(0u, 10u, 20u);
const TRANSMISSION_SHIFT = 16u;
const UNLIT = 8u;
const VAST = 64.0;
const VEILED = 2147483648u;
const VERTEX_TEXELS = 2u;
fn axes_across(axis: vec3f) -> mat2x3f { let side = select(-1.0, 1.0, axis.z >= 0.0); let a = -1.0 / (side + axis.z); let b = axis.x * axis.y * a; return mat2x3f(vec3f(1.0 + side * axis.x * axis.x * a, side * b, -side * axis.x), vec3f(b, side + axis.y * axis.y * a, -axis.y)); }
fn bounce_color(at: u32) -> vec3f { return bitcast<vec3f>(vec3u(bounce[at], bounce[at + 1u], bounce[at + 2u])); }
fn bounce_lux(instance: u32, triangle: u32, front: bool, weights: vec3f) -> vec3f { if instance >= bounce[0] { return vec3f(0.0); } let roots = vec2u(bounce[1u + 2u * instance], bounce[2u + 2u * instance]); if triangle >= roots.y { return vec3f(0.0); } var link = bounce[roots.x + 2u * triangle + u32(!front)]; if link == NONE { return vec3f(0.0); } var w = weights; while ((link & 3u) != 3u) { let start = vec3f(vec3u(link & 3u) == vec3u(0u, 1u, 2u)); let end = start.zxy; let second = dot(w, end) > dot(w, start); w += select(end - start, start - end, second) * min(dot(w, start), dot(w, end)); link = bounce[(link >> 2u) + u32(second)]; } let leaf = link >> 2u; return bounce_color(leaf) * w.x + bounce_color(leaf + 3u) * w.y + bounce_color(leaf + 6u) * w.z; }
fn bulge_of(facet: Facet, weights: vec3f, lift: f32) -> f32 { let n = facet.corner_normals; let edges = facet.edges; let spreads = vec3f(dot(n[1] - n[0], edges[0]), dot(n[2] - n[1], edges[1]), dot(n[0] - n[2], edges[2])); let is_hollow = any(spreads < -HOLLOW_ANGLE * vec3f(length(edges[0]), length(edges[1]), length(edges[2]))); if mean_cosine(facet) < BENT_COSINE && !is_hollow { return -2.0 * lift; } if any(facet.normal * n < vec3f(SHARP_COSINE)) { return 0.0; } return dot(max(spreads, vec3f(0.0)), weights * weights.yzx); }
fn bumped(normal: vec3f, bump: vec3f, instance: GpuInstance, in_object: vec4f) -> vec3f { let in_world = times(instance.world_from_object, in_object.xyz); let tangent = unit_or(in_world - normal * dot(normal, in_world), vec3f(0.0)); let handedness = select(1.0, -1.0, (in_object.w != 0.0) != ((instance.flags & MIRRORED) != 0u)); return unit_or(tangent * bump.x + cross(normal, tangent) * (handedness * bump.y) + normal * bump.z, normal); }
fn camera_ray(pixel: vec2f) -> Ray { if OF_RAYS { return Ray(own_ray.origin + axes_across(own_ray.direction) * pixel * own_ray.width, own_ray.direction, 1e30); } let screen = (pixel + frame.first_sample) * frame.pixel_size; let across = frame.right * screen.x - frame.up * screen.y; let parallel = f32(frame.orthographic); let direction = frame.forward + across * (1.0 - parallel); return Ray(frame.eye + across * parallel + direction * frame.near, direction, frame.far - frame.near); }
fn clear_tint(material: GBufferMaterial) -> vec3f { return tint_of(material) * (1.0 - material.roughness * material.roughness); }
fn coat_share(finish: Finish, to_eye: vec3f) -> f32 { return finish.coat * mix(PLAIN_REFLECTANCE, 1.0, schlick(abs(dot(finish.coat_normal, to_eye)))); }
fn corner_normal(instance: GpuInstance, vertex: Vertex, outward: vec3f) -> vec3f { return unit_or(normal_to_world(instance, unpack_or_zero(vertex.normal)), outward); }
fn distance_to_triangle_plane(ray: Ray, instance: GpuInstance, triangle: Triangle) -> f32 { let rows = instance.object_from_world; let normal = cross(triangle.b - triangle.a, triangle.c - triangle.a); return dot(normal, triangle.a - position_in_object(rows, ray.origin)) / dot(normal, times(rows, ray.direction)); }
fn facet_of(instance: GpuInstance, triangle: Triangle, v: array<Vertex, 3>, outward: vec3f) -> Facet { let ab = times(instance.world_from_object, triangle.b - triangle.a); let ac = times(instance.world_from_object, triangle.c - triangle.a); let normals = mat3x3f(corner_normal(instance, v[0], outward), corner_normal(instance, v[1], outward), corner_normal(instance, v[2], outward)); return Facet(mat3x3f(ab, ac - ab, -ac), outward, normals); }
fn filter_in_software(image: u32, used: TextureUse, uv: vec2f, steps: mat2x2f) -> vec4f { let size = vec2f(image_size(image)); let lengths = clamp(vec2f(length(steps[0] * size), length(steps[1] * size)), vec2f(1e-9), vec2f(1000000000.0)); let longer = max(lengths.x, lengths.y); let is_anisotropic = (used.flags & (SMOOTH | MIPMAPPED)) == (SMOOTH | MIPMAPPED); let ratio = min(longer / min(lengths.x, lengths.y), select(1.0, frame.anisotropy, is_anisotropic)); let level = max(log2(longer / ratio), 0.0); let major_axis = select(steps[1], steps[0], lengths.x > lengths.y); let taps = ceil(ratio); var sum = vec4f(0.0); for (var index = 1.0; index <= taps; index += 1.0) { let offset = (index / (taps + 1.0) - 0.5) * major_axis; sum += tap_bank(image, uv + offset, used.flags >> LAYER_SHIFT, steps, level); } return sum / taps; }
fn first_pair(at: vec2u) -> u32 { return frame.size.x * frame.size.y + PAIRS_A_RAY * receiver_index(at); }
fn fresnel(material: GBufferMaterial, grazing: f32) -> vec3f { return material.specular * mix(material.reflectance, vec3f(1.0), grazing); }
fn gloss_gain(material: GBufferMaterial, to_eye: vec3f, mirrored: f32) -> vec3f { let gloss = wide_gloss(material, material.normal, to_eye); let matt = material.color * (1.0 - material.metallic) - clear_tint(material); return gloss * ((1.0 - material.metallic) * (1.0 - mirrored)) - matt * greatest(gloss); }
fn greatest(v: vec3f) -> f32 { return max(v.x, max(v.y, v.z)); }
fn ids_of(stored: vec2u) -> vec2u { return vec2u(stored.x, stored.y & ~VEILED); }
fn image_size(image: u32) -> vec2u { if BANK_IMAGES > 0u && image == 0u { return textureDimensions(image_0); } if BANK_IMAGES > 1u && image == 1u { return textureDimensions(image_1); } if BANK_IMAGES > 2u && image == 2u { return textureDimensions(image_2); } if BANK_IMAGES > 3u && image == 3u { return textureDimensions(image_3); } if BANK_IMAGES > 4u && image == 4u { return textureDimensions(image_4); } if BANK_IMAGES > 5u && image == 5u { return textureDimensions(image_5); } if BANK_IMAGES > 6u && image == 6u { return textureDimensions(image_6); } if BANK_IMAGES > 7u && image == 7u { return textureDimensions(image_7); } if BANK_IMAGES > 8u && image == 8u { return textureDimensions(image_8); } if BANK_IMAGES > 9u && image == 9u { return textureDimensions(image_9); } if BANK_IMAGES > 10u && image == 10u { return textureDimensions(image_10); } if BANK_IMAGES > 11u && image == 11u { return textureDimensions(image_11); } return vec2u(1u); }
fn is_reversed(facet: Facet, is_cut_out: bool) -> bool { return mean_cosine(facet) < select(REVERSED_COSINE, REVERSED_CUT_OUT_COSINE, is_cut_out); }
fn load_material(index: u32) -> Material { let second = material_texel(index, 1u); let third = bitcast<vec4f>(material_texel(index, 2u)); let fourth = material_texel(index, 3u); var material: Material; material.base_color = bitcast<vec4f>(material_texel(index, 0u)); material.emission = bitcast<vec3f>(second.xyz); material.flags = second.w; material.metallic = third.x; material.roughness = third.y; material.specular = third.z; material.normal_scale = third.w; material.occlusion_strength = bitcast<f32>(fourth.x); material.alpha_cutoff = bitcast<f32>(fourth.y); material.alpha_address = fourth.z; material.alpha_size = fourth.w; let fifth = bitcast<vec4f>(material_texel(index, 4u)); let sixth = bitcast<vec4f>(material_texel(index, 5u)); let seventh = bitcast<vec4f>(material_texel(index, 6u)); material.reflectance = fifth.xyz; material.clearcoat = fifth.w; material.sheen_color = sixth.xyz; material.sheen_roughness = sixth.w; material.clearcoat_roughness = seventh.x; material.clearcoat_normal_scale = seventh.y; return material; }
fn load_texture_use(material: u32, which: u32) -> TextureUse { let first = MATERIAL_TEXELS - 2u * (TEXTURE_USES - which); let rest = material_texel(material, first + 1u); return TextureUse(bitcast<vec4f>(material_texel(material, first)), bitcast<vec2f>(rest.xy), rest.z, rest.w); }
fn load_vertex(index: u32) -> Vertex { let uvs = textureLoad(vertices, texel_of(VERTEX_TEXELS * index), 0); let rest = textureLoad(vertices, texel_of(VERTEX_TEXELS * index + 1u), 0); return Vertex(bitcast<vec4f>(uvs), rest.x, rest.y, rest.zw); }
fn look_along_ray(at: vec2u) { if OF_RAYS { var pairs: mat4x2f; for (var pair = 0u; pair < PAIRS_A_RAY; pair++) { pairs[pair] = bitcast<vec2f>(triangle_ids[first_pair(at) + pair]); } let ray = transpose(pairs); own_ray = OwnRay(ray[0].xyz, ray[0].w, ray[1].xyz); } }
fn material_texel(material: u32, texel: u32) -> vec4u { return textureLoad(materials, texel_of(MATERIAL_TEXELS * material + texel), 0); }
fn mean_cosine(facet: Facet) -> f32 { return dot(unit_or(facet.corner_normals * vec3f(1.0), facet.normal), facet.normal); }
fn mirror_of(material: GBufferMaterial, to_eye: vec3f) -> Mirror { let finish = material.finish; if HAS_FINISHES && finish.coat > 0.0 && finish.coat_roughness < material.roughness { let share = smoothness(finish.coat_roughness); return Mirror(finish.coat_normal, vec3f(coat_share(finish, to_eye) * share), vec2f(0.0, share)); } let grazing = schlick(abs(dot(material.normal, to_eye))); let tint = mix(fresnel(material, grazing), mix(material.color, vec3f(1.0), grazing), material.metallic); return Mirror(material.normal, tint * smoothness(material.roughness), vec2f(smoothness(material.roughness), 0.0)); }
fn multiply_factors(material: ptr<function, Material>, which: u32, texel: vec4f) { switch which { case BASE_COLOR { (*material).base_color *= texel; } case METALLIC_ROUGHNESS { (*material).roughness *= texel.g; (*material).metallic *= texel.b; } case EMISSION { (*material).emission *= texel.rgb; } case SPECULAR { (*material).specular *= texel.a; } case SPECULAR_COLOR { (*material).reflectance *= texel.rgb; } case CLEARCOAT { (*material).clearcoat *= texel.r; } case CLEARCOAT_ROUGHNESS { (*material).clearcoat_roughness *= texel.g; } case SHEEN_COLOR { (*material).sheen_color *= texel.rgb; } case SHEEN_ROUGHNESS { (*material).sheen_roughness *= texel.a; } case default { } } }
fn normal_to_world(instance: GpuInstance, normal: vec3f) -> vec3f { let rows = instance.object_from_world; return rows[0].xyz * normal.x + rows[1].xyz * normal.y + rows[2].xyz * normal.z; }
fn pack_coarse_normal(normal: vec3f) -> u32 { let code = pack_normal(normal) - NORMAL_BIAS; return (code & 4293918720u) | ((code & 65520u) << 4u); }
fn pack_dark(color: vec3f) -> u32 { return pack_tint(sqrt(color)); }
fn pack_finish(finish: Finish) -> vec4u { let coat = pack2x16unorm(vec2f(finish.coat, finish.coat_roughness)); return vec4u(pack_dark(finish.sheen_color), bitcast<u32>(finish.sheen_roughness), coat, pack_normal(finish.coat_normal)); }
fn pack_material(material: GBufferMaterial) -> vec4u { let of_fragment = pack4x8unorm(vec4f(material.transmission, material.metallic, 0.0, 0.0)); let metallic = select(pack2x16unorm(vec2f(material.metallic, 0.0)), of_fragment, OF_FRAGMENTS); let factors = metallic | pack4x8unorm(vec4f(0.0, 0.0, material.specular, 0.0)); return vec4u(pack_normal(material.normal), pack2x16unorm(material.color.rg), pack2x16unorm(vec2f(material.color.b, material.roughness)), factors | (material.layers << 24u)); }
fn pack_normal(normal: vec3f) -> u32 { let flat = normal.xy / (abs(normal.x) + abs(normal.y) + abs(normal.z)); let folded = (1.0 - abs(flat.yx)) * select(vec2f(-1.0), vec2f(1.0), flat >= vec2f(0.0)); return pack2x16snorm(select(flat, folded, normal.z < 0.0)) + NORMAL_BIAS; }
fn pack_tint(tint: vec3f) -> u32 { let fields = vec3u(saturate(tint) * f32(FULL_TINT) + 0.5) << TINT_SHIFTS; return fields.r | fields.g | fields.b; }
fn pixel_of(at: vec2u) -> vec2f { if OF_FRAGMENTS { let pixel = fragments[receiver_index(at)].pixel; return vec2f(vec2u(pixel & 65535u, pixel >> 16u)); } return select(vec2f(at), vec2f(0.0), OF_RAYS); }
fn plain_material(normal: vec3f, layers: u32) -> GBufferMaterial { return GBufferMaterial(normal, vec3f(1.0), 0.0, 1.0, 0.0, 0.0, layers, vec3f(PLAIN_REFLECTANCE), Finish()); }
fn position_and_lift(pixel: vec2f, instance: GpuInstance, triangle: Triangle, w: vec3f, normal: vec3f) -> vec4f { let rows = instance.world_from_object; let position = times(rows, triangle.a + (triangle.b - triangle.a) * w.y + (triangle.c - triangle.a) * w.z) + translation(rows); let extents = max(abs(triangle.a), max(abs(triangle.b), abs(triangle.c))); let extent = instance.stretch * greatest(extents); let ray = camera_ray(pixel); if extent <= VAST * (greatest(abs(position)) + distance(position, ray.origin)) { return vec4f(position, LIFT * (greatest(abs(position)) + extent)); } let axes = rows[0].xyz * normal.x + rows[1].xyz * normal.y + rows[2].xyz * normal.z; let across = dot(abs(axes), extents) + dot(abs(normal), abs(translation(rows))); let on_ray = ray.origin + ray.direction * distance_to_triangle_plane(ray, instance, triangle); return vec4f(on_ray, LIFT * (greatest(abs(on_ray)) + distance(on_ray, ray.origin) + across)); }
fn position_in_object(object_from_world: array<vec4f, 3>, position: vec3f) -> vec3f { return times(object_from_world, position - translation(object_from_world)); }
fn receiver_index(at: vec2u) -> u32 { return at.y * frame.size.x + at.x; }
fn receiver_texel(at: vec2u) -> vec2u { return vec2u(at.x + at.y / RECEIVER_TEXTURE_ROWS * frame.size.x, at.y % RECEIVER_TEXTURE_ROWS); }
fn sample_bank(image: u32, used: TextureUse, uvs: Uvs) -> vec4f { let uv = uv_vector(used, uvs.at) + used.offset; let steps = mat2x2f(uv_vector(used, uvs.along_x), uv_vector(used, uvs.along_y)); if IN_SOFTWARE { return filter_in_software(image, used, uv, steps); } return tap_bank(image, uv, used.flags >> LAYER_SHIFT, steps, 0.0); }
fn schlick(cosine: f32) -> f32 { let edge = 1.0 - saturate(cosine); return edge * edge * edge * edge * edge; }
fn see_through(material: GBufferMaterial, to_eye: vec3f) -> vec3f { return clear_tint(material) * (1.0 - greatest(fresnel(material, schlick(abs(dot(to_eye, material.normal)))))); }
fn smoothness(roughness: f32) -> f32 { return f32(REFLECTS) * saturate((MIRROR_ROUGHNESS.y - roughness) / (MIRROR_ROUGHNESS.y - MIRROR_ROUGHNESS.x)); }
fn store_material(at: vec2u, material: GBufferMaterial, smooth_normal: vec3f, bulge: f32) { let layers = material.layers | select(0u, pack_coarse_normal(-own_ray.direction), OF_RAYS); let shape = vec4u(pack_normal(smooth_normal), bitcast<u32>(bulge), layers, pack_dark(material.reflectance)); textureStore(materials_out, receiver_texel(at), MATERIAL_LAYER, pack_material(material)); textureStore(materials_out, receiver_texel(at), SHAPE_LAYER, shape); if HAS_FINISHES { textureStore(materials_out, receiver_texel(at), FINISH_LAYER, pack_finish(material.finish)); } }
fn surface_at(pixel: vec2f, ids: vec2u, spill_texel: vec2u) -> Surface { let instance = instances[ids.x]; let triangle = triangles[ids.y]; let met = weights_at(pixel, instance, triangle); let w = within_triangle(met.xyz); let ab = triangle.b - triangle.a; let ac = triangle.c - triangle.a; let side = select(-1.0, 1.0, met.w > 0.0); let outward = unit_or(normal_to_world(instance, cross(ab, ac)), vec3f(0.0, 0.0, 1.0)); let placed = position_and_lift(pixel, instance, triangle, w, outward); let lift = placed.w; var material = load_material(triangle.material); let v = vertices_of(ids.y); let blended = unpack_or_zero(v[0].normal) * w.x + unpack_or_zero(v[1].normal) * w.y + unpack_or_zero(v[2].normal) * w.z; let facet = facet_of(instance, triangle, v, outward); let winding = select(1.0, -1.0, is_reversed(facet, (material.flags & (MASKED | BLENDED)) != 0u)); let vertex_normal = unit_or(normal_to_world(instance, blended), outward) * winding; var normal = vertex_normal; var coat_normal = vertex_normal; material.base_color *= vertex_color(v[0]) * w.x + vertex_color(v[1]) * w.y + vertex_color(v[2]) * w.z; var occlusion = 1.0; if BANK_IMAGES > 0u { let uvs = uvs_at(pixel, instance, triangle, v); for (var which = 0u; which < select(CORE_TEXTURE_USES, TEXTURE_USES, HAS_FINISHES); which++) { let used = load_texture_use(triangle.material, which); if used.image == NONE { continue; } let texel = texel_for(used, which, uvs, spill_texel); if which == OCCLUSION { occlusion = mix(1.0, texel.r, material.occlusion_strength); } else if which == NORMAL || which == CLEARCOAT_NORMAL { let scale = select(material.clearcoat_normal_scale, material.normal_scale, which == NORMAL); let bump = (2.0 * texel.xyz - 1.0) * vec3f(scale, scale, 1.0); let mapped = bumped(vertex_normal, bump, instance, tangent_at(used, triangle, v, w)); normal = select(normal, mapped, which == NORMAL); coat_normal = select(mapped, coat_normal, which == NORMAL); } else { multiply_factors(&material, which, texel); } } } let color = saturate(material.base_color); var shown = plain_material(normal * side, instance.flags & ALL_LAYERS); shown.color = color.rgb; shown.metallic = saturate(material.metallic); shown.roughness = saturate(material.roughness); shown.specular = saturate(material.specular); shown.transmission = select(0.0, transmission_of(material.flags), OF_FRAGMENTS); shown.reflectance = saturate(material.reflectance); if HAS_FINISHES { let factors = saturate(vec3f(material.sheen_roughness, material.clearcoat, material.clearcoat_roughness)); shown.finish = Finish(saturate(material.sheen_color), factors.x, factors.y, factors.z, coat_normal * side); material.emission *= 1.0 - coat_share(shown.finish, towards_eye(placed.xyz)); } let facing = outward * select(side, -side, OF_BACKS); let coverage = select(1.0, color.a, OF_FRAGMENTS && (material.flags & BLENDED) != 0u); var smooth_normal = facing; var bulge = 0.0; if !SHOWS_IRRADIANCE && !OF_BACKS { smooth_normal = vertex_normal * side; bulge = bulge_of(Facet(facet.edges, facing, facet.corner_normals * (winding * side)), w, lift); } let is_unlit = (material.flags & UNLIT) != 0u; return Surface(placed.xyz + facing * lift, facing, smooth_normal, bulge, w, side > 0.0, shown, coverage, material.emission, occlusion, is_unlit); }
fn tangent_at(used: TextureUse, triangle: Triangle, v: array<Vertex, 3>, w: vec3f) -> vec4f { if v[0].tangent != NONE { let blended = unpack_or_zero(v[0].tangent) * w.x + unpack_or_zero(v[1].tangent) * w.y + unpack_or_zero(v[2].tangent) * w.z; return vec4f(blended, f32(v[0].tangent & 1u)); } let to_b = uv_vector(used, v[1].uvs - v[0].uvs); let to_c = uv_vector(used, v[2].uvs - v[0].uvs); let reversed = to_b.x * to_c.y > to_c.x * to_b.y; let along_u = (triangle.b - triangle.a) * to_c.y - (triangle.c - triangle.a) * to_b.y; return vec4f(along_u * select(-1.0, 1.0, reversed), f32(reversed)); }
fn tap(image: texture_2d_array<f32>, filtering: sampler, uv: vec2f, layer: u32, steps: mat2x2f, level: f32) -> vec4f { if IN_SOFTWARE { return textureSampleLevel(image, filtering, uv, layer, level); } return textureSampleGrad(image, filtering, uv, layer, steps[0], steps[1]); }
fn tap_bank(image: u32, uv: vec2f, layer: u32, steps: mat2x2f, level: f32) -> vec4f { if BANK_IMAGES > 0u && image == 0u { return tap(image_0, sampler_0, uv, layer, steps, level); } if BANK_IMAGES > 1u && image == 1u { return tap(image_1, sampler_1, uv, layer, steps, level); } if BANK_IMAGES > 2u && image == 2u { return tap(image_2, sampler_2, uv, layer, steps, level); } if BANK_IMAGES > 3u && image == 3u { return tap(image_3, sampler_3, uv, layer, steps, level); } if BANK_IMAGES > 4u && image == 4u { return tap(image_4, sampler_4, uv, layer, steps, level); } if BANK_IMAGES > 5u && image == 5u { return tap(image_5, sampler_5, uv, layer, steps, level); } if BANK_IMAGES > 6u && image == 6u { return tap(image_6, sampler_6, uv, layer, steps, level); } if BANK_IMAGES > 7u && image == 7u { return tap(image_7, sampler_7, uv, layer, steps, level); } if BANK_IMAGES > 8u && image == 8u { return tap(image_8, sampler_8, uv, layer, steps, level); } if BANK_IMAGES > 9u && image == 9u { return tap(image_9, sampler_9, uv, layer, steps, level); } if BANK_IMAGES > 10u && image == 10u { return tap(image_10, sampler_10, uv, layer, steps, level); } if BANK_IMAGES > 11u && image == 11u { return tap(image_11, sampler_11, uv, layer, steps, level); } return vec4f(1.0); }
fn texel_for(used: TextureUse, which: u32, uvs: Uvs, spill_texel: vec2u) -> vec4f { if HAS_SPILLED_TEXELS && used.image >= BANK_SIZE { return textureLoad(spilled_texels, spill_texel, which, 0); } return sample_bank(used.image, used, uvs); }
fn texel_of(index: u32) -> vec2u { return vec2u(index % TEXEL_ARRAY_WIDTH, index / TEXEL_ARRAY_WIDTH); }
fn times(rows: array<vec4f, 3>, v: vec3f) -> vec3f { return vec3f(dot(rows[0].xyz, v), dot(rows[1].xyz, v), dot(rows[2].xyz, v)); }
fn tint_of(material: GBufferMaterial) -> vec3f { return material.color * (material.transmission * (1.0 - material.metallic)); }
fn towards_eye(position: vec3f) -> vec3f { if OF_RAYS { return -own_ray.direction; } return select(normalize(frame.eye - position), -frame.forward, frame.orthographic != 0u); }
fn translation(rows: array<vec4f, 3>) -> vec3f { return vec3f(rows[0].w, rows[1].w, rows[2].w); }
fn transmission_of(flags: u32) -> f32 { return f32(flags >> TRANSMISSION_SHIFT) / 65535.0; }
fn unit_or(v: vec3f, otherwise: vec3f) -> vec3f { let size = greatest(abs(v)); return select(otherwise, normalize(v / size), size > 1e-30); }
fn unpack_normal(code: u32) -> vec3f { let flat = unpack2x16snorm(code - NORMAL_BIAS); let z = 1.0 - abs(flat.x) - abs(flat.y); let fold = max(-z, 0.0); return normalize(vec3f(flat + select(vec2f(fold), vec2f(-fold), flat >= vec2f(0.0)), z)); }
fn unpack_or_zero(code: u32) -> vec3f { return select(unpack_normal(code), vec3f(0.0), code == NONE); }
fn uv_vector(used: TextureUse, sets: vec4f) -> vec2f { let uv = select(sets.xy, sets.zw, (used.flags & SECOND_UV) != 0u); return used.linear.xy * uv.x + used.linear.zw * uv.y; }
fn uvs_at(pixel: vec2f, instance: GpuInstance, triangle: Triangle, v: array<Vertex, 3>) -> Uvs { let sets = mat3x4f(v[0].uvs, v[1].uvs, v[2].uvs); let weights = weights_at(pixel, instance, triangle).xyz; let along_x = weights_at(pixel + vec2f(1.0, 0.0), instance, triangle).xyz - weights; let along_y = weights_at(pixel + vec2f(0.0, 1.0), instance, triangle).xyz - weights; return Uvs(sets * within_triangle(weights), sets * along_x, sets * along_y); }
fn vertex_color(vertex: Vertex) -> vec4f { return vec4f(unpack2x16unorm(vertex.color.x), unpack2x16unorm(vertex.color.y)); }
fn vertices_of(triangle: u32) -> array<Vertex, 3> { let indices = textureLoad(corners, texel_of(triangle), 0); return array(load_vertex(indices.x), load_vertex(indices.y), load_vertex(indices.z)); }
fn weights_at(pixel: vec2f, instance: GpuInstance, triangle: Triangle) -> vec4f { let ray = camera_ray(pixel); let origin = position_in_object(instance.object_from_world, ray.origin); let direction = times(instance.object_from_world, ray.direction); let ab = triangle.b - triangle.a; let ac = triangle.c - triangle.a; let swept = cross(origin - triangle.a, direction); let facing = -dot(cross(ab, ac), direction); let weights = select(vec2f(dot(ac, swept), -dot(ab, swept)) / facing, vec2f(0.0), abs(facing) < 1e-36); return vec4f(1.0 - weights.x - weights.y, weights, facing); }
fn wide_gloss(material: GBufferMaterial, normal: vec3f, to_eye: vec3f) -> vec3f { return fresnel(material, schlick(abs(dot(normal, to_eye))) * (1.0 - material.roughness)); }
fn within_triangle(weights: vec3f) -> vec3f { let inside = max(weights, vec3f(0.0)); return inside / (inside.x + inside.y + inside.z); }
override BANK_IMAGES: u32;
override HAS_BOUNCE: bool;
override HAS_FINISHES: bool;
override HAS_SPILLED_TEXELS: bool;
override HAS_UNLIT: bool;
override IN_SOFTWARE: bool;
override OF_BACKS: bool;
override OF_FRAGMENTS: bool;
override OF_RAYS: bool;
override REFLECTS: bool;
override SHOWS_IRRADIANCE: bool;
struct Facet { edges: mat3x3f, normal: vec3f, corner_normals: mat3x3f }
struct Finish { sheen_color: vec3f, sheen_roughness: f32, coat: f32, coat_roughness: f32, coat_normal: vec3f }
struct Fragment { pixel: u32, nearer: u32, see_through: u32 }
struct Frame { eye: vec3f, near: f32, right: vec3f, far: f32, up: vec3f, pixel_size: f32, forward: vec3f, orthographic: u32, grid_u: vec3f, cell_size: f32, grid_v: vec3f, cutoff_lux: f32, grid_normal: vec3f, capacity: u32, ambient: vec3f, mask_bits: u32, first_sample: vec2f, size: vec2u, bvh_root: u32, instances: u32, first_tile_span: u32, soft_rays: u32, caster_radius: f32, anisotropy: f32, scene_radius: f32, casters_root: u32, loose_root: u32, shadowless_root: u32 }
struct GBufferMaterial { normal: vec3f, color: vec3f, metallic: f32, roughness: f32, specular: f32, transmission: f32, layers: u32, reflectance: vec3f, finish: Finish }
struct GpuInstance { object_from_world: array<vec4f, 3>, root: u32, flags: u32, mesh: u32, stretch: f32, world_from_object: array<vec4f, 3> }
struct Material { base_color: vec4f, emission: vec3f, flags: u32, metallic: f32, roughness: f32, specular: f32, normal_scale: f32, occlusion_strength: f32, alpha_cutoff: f32, alpha_address: u32, alpha_size: u32, reflectance: vec3f, clearcoat: f32, sheen_color: vec3f, sheen_roughness: f32, clearcoat_roughness: f32, clearcoat_normal_scale: f32, textures: array<TextureUse, TEXTURE_USES> }
struct Mirror { normal: vec3f, weight: vec3f, shares: vec2f }
struct OwnRay { origin: vec3f, width: f32, direction: vec3f }
struct PackedReceiver { position: vec3f, normal: u32 }
struct Ray { origin: vec3f, direction: vec3f, length: f32 }
struct Surface { position: vec3f, normal: vec3f, smooth_normal: vec3f, bulge: f32, weights: vec3f, front: bool, material: GBufferMaterial, coverage: f32, emission: vec3f, occlusion: f32, is_unlit: bool }
struct TextureUse { linear: vec4f, offset: vec2f, image: u32, flags: u32 }
struct Triangle { a: vec3f, material: u32, b: vec3f, source: u32, c: vec3f, mesh: u32 }
struct Uvs { at: vec4f, along_x: vec4f, along_y: vec4f }
struct Vertex { uvs: vec4f, normal: u32, tangent: u32, color: vec2u }
var<private> own_ray: OwnRay;
