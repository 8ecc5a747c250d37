@fragment fn page_tested(corner: InPage) { let material = triangles[corner.triangle].material; if (material_flags(material) & MASKED) != 0u && cut_out(corner.triangle, material, corner.weights) { discard; } }
@group(0) @binding(0) var alpha_texels: texture_2d_array<f32>;
@group(0) @binding(2) var corners: texture_2d<u32>;
@group(0) @binding(3) var materials: texture_2d<u32>;
@group(0) @binding(5) var vertices: texture_2d<u32>;
@group(0) @binding(1) var<storage> caster_corners: array<CasterCorner>;
@group(0) @binding(4) var<storage> triangles: array<Triangle>;
@vertex fn page_solid(@builtin(vertex_index) vertex: u32) -> InPage { let corner = caster_corners[vertex]; let clip = vec4f(corner.clip[0], corner.clip[1], corner.clip[2], corner.clip[3]); return InPage(to_clip(clip), corner.triangle, unpack2x16unorm(corner.weights)); }
const ALPHA_SIDE = 4096u;
const BASE_COLOR = 0u;
const MASKED = 2u;
const MATERIAL_TEXELS = 31u;
const SECOND_UV = 32u;
const SMOOTH = 16u;
const TEXEL_ARRAY_WIDTH = 8192u;
const TEXTURE_USES = 12u;
const VERTEX_TEXELS = 2u;
const WRAP_BITS = 2u;
const WRAP_CLAMP = 2u;
const WRAP_MIRROR = 1u;
fn alpha_at(triangle: u32, material: u32, weights: vec2f) -> f32 { return alpha_in(alpha_map(triangle, material), weights); }
fn alpha_in(map: AlphaMap, weights: vec2f) -> f32 { let point = interpolated(map.corners, weights); if HAS_ALPHA_TEXTURES && map.size.x != 0u { return point.z * bilinear_alpha(map.address, map.size, point.xy, map.flags); } return point.z; }
fn alpha_map(triangle: u32, material_index: u32) -> AlphaMap { let material = load_material(material_index); let v = vertices_of(triangle); var map = AlphaMap(mat3x3f(), material.alpha_address, vec2u(material.alpha_size & 65535u, material.alpha_size >> 16u), 0u); map.corners[0].z = material.base_color.a * vertex_color(v[0]).a; map.corners[1].z = material.base_color.a * vertex_color(v[1]).a; map.corners[2].z = material.base_color.a * vertex_color(v[2]).a; if HAS_ALPHA_TEXTURES && material.alpha_size != 0u { let used = load_texture_use(material_index, BASE_COLOR); map.flags = used.flags; map.corners[0] += vec3f(uv_vector(used, v[0].uvs) + used.offset, 0.0); map.corners[1] += vec3f(uv_vector(used, v[1].uvs) + used.offset, 0.0); map.corners[2] += vec3f(uv_vector(used, v[2].uvs) + used.offset, 0.0); } return map; }
fn alpha_texel(address: u32) -> f32 { let row = address / ALPHA_SIDE; return textureLoad(alpha_texels, vec2u(address % ALPHA_SIDE, row % ALPHA_SIDE), row / ALPHA_SIDE, 0).x; }
fn bilinear_alpha(first: u32, size: vec2u, uv: vec2f, flags: u32) -> f32 { let extent = vec2f(size); let at = uv * extent - 0.5; let corner = floor(at); let weight = select(step(vec2f(0.5), at - corner), at - corner, (flags & SMOOTH) != 0u); let wrap = vec2u(flags, flags >> WRAP_BITS) & vec2u(WRAP_MIRROR | WRAP_CLAMP); let left = wrapped(corner.x, extent.x, wrap.x); let right = wrapped(corner.x + 1.0, extent.x, wrap.x); let upper = first + size.x * wrapped(corner.y, extent.y, wrap.y); let lower = first + size.x * wrapped(corner.y + 1.0, extent.y, wrap.y); let top = mix(alpha_texel(upper + left), alpha_texel(upper + right), weight.x); return mix(top, mix(alpha_texel(lower + left), alpha_texel(lower + right), weight.x), weight.y); }
fn cut_out(triangle: u32, material: u32, weights: vec2f) -> bool { return alpha_at(triangle, material, weights) < load_material(material).alpha_cutoff; }
fn interpolated(corners: mat3x3f, weights: vec2f) -> vec3f { return corners[0] + (corners[1] - corners[0]) * weights.x + (corners[2] - corners[0]) * weights.y; }
fn load_material(index: u32) -> Material { let second = material_texel(index, 1u); let third = bitcast<vec4f>(material_texel(index, 2u)); let fourth = material_texel(index, 3u); var material: Material; material.base_color = bitcast<vec4f>(material_texel(index, 0u)); material.emission = bitcast<vec3f>(second.xyz); material.flags = second.w; material.metallic = third.x; material.roughness = third.y; material.specular = third.z; material.normal_scale = third.w; material.occlusion_strength = bitcast<f32>(fourth.x); material.alpha_cutoff = bitcast<f32>(fourth.y); material.alpha_address = fourth.z; material.alpha_size = fourth.w; let fifth = bitcast<vec4f>(material_texel(index, 4u)); let sixth = bitcast<vec4f>(material_texel(index, 5u)); let seventh = bitcast<vec4f>(material_texel(index, 6u)); material.reflectance = fifth.xyz; material.clearcoat = fifth.w; material.sheen_color = sixth.xyz; material.sheen_roughness = sixth.w; material.clearcoat_roughness = seventh.x; material.clearcoat_normal_scale = seventh.y; return material; }
fn load_texture_use(material: u32, which: u32) -> TextureUse { let first = MATERIAL_TEXELS - 2u * (TEXTURE_USES - which); let rest = material_texel(material, first + 1u); return TextureUse(bitcast<vec4f>(material_texel(material, first)), bitcast<vec2f>(rest.xy), rest.z, rest.w); }
fn load_vertex(index: u32) -> Vertex { let uvs = textureLoad(vertices, texel_of(VERTEX_TEXELS * index), 0); let rest = textureLoad(vertices, texel_of(VERTEX_TEXELS * index + 1u), 0); return Vertex(bitcast<vec4f>(uvs), rest.x, rest.y, rest.zw); }
fn material_flags(index: u32) -> u32 { return material_texel(index, 1u).w; }
fn material_texel(material: u32, texel: u32) -> vec4u { return textureLoad(materials, texel_of(MATERIAL_TEXELS * material + texel), 0); }
fn texel_of(index: u32) -> vec2u { return vec2u(index % TEXEL_ARRAY_WIDTH, index / TEXEL_ARRAY_WIDTH); }
fn to_clip(position: vec4f) -> vec4f { return vec4f(position.x, -position.y, position.zw); }
fn uv_vector(used: TextureUse, sets: vec4f) -> vec2f { let uv = select(sets.xy, sets.zw, (used.flags & SECOND_UV) != 0u); return used.linear.xy * uv.x + used.linear.zw * uv.y; }
fn vertex_color(vertex: Vertex) -> vec4f { return vec4f(unpack2x16unorm(vertex.color.x), unpack2x16unorm(vertex.color.y)); }
fn vertices_of(triangle: u32) -> array<Vertex, 3> { let indices = textureLoad(corners, texel_of(triangle), 0); return array(load_vertex(indices.x), load_vertex(indices.y), load_vertex(indices.z)); }
fn wrapped(texel: f32, size: f32, wrap: u32) -> u32 { var inside = texel; if wrap != WRAP_CLAMP { let period = select(size, 2.0 * size, wrap == WRAP_MIRROR); inside -= period * floor((texel + 0.5) / period); inside = min(inside, 2.0 * size - 1.0 - inside); } return u32(clamp(inside, 0.0, size - 1.0)); }
override HAS_ALPHA_TEXTURES: bool;
struct AlphaMap { corners: mat3x3f, address: u32, size: vec2u, flags: u32 }
struct CasterCorner { clip: array<f32, 4>, triangle: u32, weights: u32 }
struct InPage { @builtin(position) clip: vec4f, @location(0) @interpolate(flat) triangle: u32, @location(1) weights: vec2f }
struct Material { base_color: vec4f, emission: vec3f, flags: u32, metallic: f32, roughness: f32, specular: f32, normal_scale: f32, occlusion_strength: f32, alpha_cutoff: f32, alpha_address: u32, alpha_size: u32, reflectance: vec3f, clearcoat: f32, sheen_color: vec3f, sheen_roughness: f32, clearcoat_roughness: f32, clearcoat_normal_scale: f32, textures: array<TextureUse, TEXTURE_USES> }
struct TextureUse { linear: vec4f, offset: vec2f, image: u32, flags: u32 }
struct Triangle { a: vec3f, material: u32, b: vec3f, source: u32, c: vec3f, mesh: u32 }
struct Vertex { uvs: vec4f, normal: u32, tangent: u32, color: vec2u }
