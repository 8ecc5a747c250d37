@fragment fn raster_tested(corner: Corner, @builtin(front_facing) counter_clockwise: bool) -> Drawn { let material = triangles[corner.ids.y].material; let flags = material_flags(material); let front = counter_clockwise != (corner.ids.x >= DRAWN_MIRRORED); if (!front && (flags & DOUBLE_SIDED) == 0u) || (flags & TRANSLUCENT) != 0u { discard; } if TESTS_MATERIALS && (flags & MASKED) != 0u && cut_out(corner.ids.y, material, corner.weights) { discard; } return drawn_at(corner); }
@group(0) @binding(0) var alpha_texels: texture_2d_array<f32>;
@group(0) @binding(1) var corners: texture_2d<u32>;
@group(0) @binding(5) var materials: texture_2d<u32>;
@group(0) @binding(7) var vertices: texture_2d<u32>;
@group(0) @binding(2) var<storage> drawn: array<DrawnInstance>;
@group(0) @binding(4) var<storage> instances: array<GpuInstance>;
@group(0) @binding(6) var<storage> triangles: array<Triangle>;
@group(0) @binding(3) var<uniform> frame: Frame;
@group(0) @binding(8) var<uniform> params: RasterParams;
@vertex fn raster_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) index: u32) -> Corner { let triangle = &triangles[vertex / 3u]; let corner = vertex % 3u; let p = vec4f(select(select((*triangle).c, (*triangle).b, corner == 1u), (*triangle).a, corner == 0u), 1.0); let rows = drawn[index].clip_from_object; let clip = vec4f(dot(rows[0], p), dot(rows[1], p), dot(rows[2], p), dot(rows[3], p)); return Corner(to_clip(clip), vec2u(drawn[index].instance, vertex / 3u), vec2f(vec2u(corner) == vec2u(1u, 2u))); }
const ALPHA_SIDE = 4096u;
const BASE_COLOR = 0u;
const DOUBLE_SIDED = 1u;
const DRAWN_MIRRORED = 2147483648u;
const LEAST_DISTANCE = 1e-15;
const MASKED = 2u;
const MATERIAL_TEXELS = 31u;
const SECOND_UV = 32u;
const SMALLNESS_A_HALVING = 4u;
const SMOOTH = 16u;
const TEXEL_ARRAY_WIDTH = 8192u;
const TEXTURE_USES = 12u;
const TIE = 4e-6;
const TRANSLUCENT = 4u;
const UNIT_EXPONENT = 127.0;
const VERTEX_TEXELS = 2u;
const WRAP_BITS = 2u;
const WRAP_CLAMP = 2u;
const WRAP_MIRROR = 1u;
fn alpha_at(triangle: u32, material: u32, weights: vec2f) -> f32 { return alpha_in(alpha_map(triangle, material), weights); }
fn alpha_in(map: AlphaMap, weights: vec2f) -> f32 { let point = interpolated(map.corners, weights); if HAS_ALPHA_TEXTURES && map.size.x != 0u { return point.z * bilinear_alpha(map.address, map.size, point.xy, map.flags); } return point.z; }
fn alpha_map(triangle: u32, material_index: u32) -> AlphaMap { let material = load_material(material_index); let v = vertices_of(triangle); var map = AlphaMap(mat3x3f(), material.alpha_address, vec2u(material.alpha_size & 65535u, material.alpha_size >> 16u), 0u); map.corners[0].z = material.base_color.a * vertex_color(v[0]).a; map.corners[1].z = material.base_color.a * vertex_color(v[1]).a; map.corners[2].z = material.base_color.a * vertex_color(v[2]).a; if HAS_ALPHA_TEXTURES && material.alpha_size != 0u { let used = load_texture_use(material_index, BASE_COLOR); map.flags = used.flags; map.corners[0] += vec3f(uv_vector(used, v[0].uvs) + used.offset, 0.0); map.corners[1] += vec3f(uv_vector(used, v[1].uvs) + used.offset, 0.0); map.corners[2] += vec3f(uv_vector(used, v[2].uvs) + used.offset, 0.0); } return map; }
fn alpha_texel(address: u32) -> f32 { let row = address / ALPHA_SIDE; return textureLoad(alpha_texels, vec2u(address % ALPHA_SIDE, row % ALPHA_SIDE), row / ALPHA_SIDE, 0).x; }
fn axes_across(axis: vec3f) -> mat2x3f { let side = select(-1.0, 1.0, axis.z >= 0.0); let a = -1.0 / (side + axis.z); let b = axis.x * axis.y * a; return mat2x3f(vec3f(1.0 + side * axis.x * axis.x * a, side * b, -side * axis.x), vec3f(b, side + axis.y * axis.y * a, -axis.y)); }
fn bilinear_alpha(first: u32, size: vec2u, uv: vec2f, flags: u32) -> f32 { let extent = vec2f(size); let at = uv * extent - 0.5; let corner = floor(at); let weight = select(step(vec2f(0.5), at - corner), at - corner, (flags & SMOOTH) != 0u); let wrap = vec2u(flags, flags >> WRAP_BITS) & vec2u(WRAP_MIRROR | WRAP_CLAMP); let left = wrapped(corner.x, extent.x, wrap.x); let right = wrapped(corner.x + 1.0, extent.x, wrap.x); let upper = first + size.x * wrapped(corner.y, extent.y, wrap.y); let lower = first + size.x * wrapped(corner.y + 1.0, extent.y, wrap.y); let top = mix(alpha_texel(upper + left), alpha_texel(upper + right), weight.x); return mix(top, mix(alpha_texel(lower + left), alpha_texel(lower + right), weight.x), weight.y); }
fn camera_ray(pixel: vec2f) -> Ray { if OF_RAYS { return Ray(own_ray.origin + axes_across(own_ray.direction) * pixel * own_ray.width, own_ray.direction, 1e30); } let screen = (pixel + frame.first_sample) * frame.pixel_size; let across = frame.right * screen.x - frame.up * screen.y; let parallel = f32(frame.orthographic); let direction = frame.forward + across * (1.0 - parallel); return Ray(frame.eye + across * parallel + direction * frame.near, direction, frame.far - frame.near); }
fn cut_out(triangle: u32, material: u32, weights: vec2f) -> bool { return alpha_at(triangle, material, weights) < load_material(material).alpha_cutoff; }
fn distance_to_plane(ray: Ray, instance: u32, triangle: u32) -> f32 { return distance_to_triangle_plane(ray, instances[instance], triangles[triangle]); }
fn distance_to_triangle_plane(ray: Ray, instance: GpuInstance, triangle: Triangle) -> f32 { let rows = instance.object_from_world; let normal = cross(triangle.b - triangle.a, triangle.c - triangle.a); return dot(normal, triangle.a - position_in_object(rows, ray.origin)) / dot(normal, times(rows, ray.direction)); }
fn drawn_at(corner: Corner) -> Drawn { let ids = vec2u(corner.ids.x & ~DRAWN_MIRRORED, corner.ids.y); let ray = camera_ray(floor(corner.clip.xy) - vec2f(params.first_pixel)); let rank = f32(size_exponent(ids.x)) - UNIT_EXPONENT - f32(smallness_of(ids.y)) / f32(SMALLNESS_A_HALVING); let distance = distance_to_plane(ray, ids.x, ids.y) * (1.0 + 2.0 * TIE * rank); return Drawn(ids + 1u, LEAST_DISTANCE / max(distance, LEAST_DISTANCE)); }
fn interpolated(corners: mat3x3f, weights: vec2f) -> vec3f { return corners[0] + (corners[1] - corners[0]) * weights.x + (corners[2] - corners[0]) * weights.y; }
fn load_material(index: u32) -> Material { let second = material_texel(index, 1u); let third = bitcast<vec4f>(material_texel(index, 2u)); let fourth = material_texel(index, 3u); var material: Material; material.base_color = bitcast<vec4f>(material_texel(index, 0u)); material.emission = bitcast<vec3f>(second.xyz); material.flags = second.w; material.metallic = third.x; material.roughness = third.y; material.specular = third.z; material.normal_scale = third.w; material.occlusion_strength = bitcast<f32>(fourth.x); material.alpha_cutoff = bitcast<f32>(fourth.y); material.alpha_address = fourth.z; material.alpha_size = fourth.w; let fifth = bitcast<vec4f>(material_texel(index, 4u)); let sixth = bitcast<vec4f>(material_texel(index, 5u)); let seventh = bitcast<vec4f>(material_texel(index, 6u)); material.reflectance = fifth.xyz; material.clearcoat = fifth.w; material.sheen_color = sixth.xyz; material.sheen_roughness = sixth.w; material.clearcoat_roughness = seventh.x; material.clearcoat_normal_scale = seventh.y; return material; }
fn load_texture_use(material: u32, which: u32) -> TextureUse { let first = MATERIAL_TEXELS - 2u * (TEXTURE_USES - which); let rest = material_texel(material, first + 1u); return TextureUse(bitcast<vec4f>(material_texel(material, first)), bitcast<vec2f>(rest.xy), rest.z, rest.w); }
fn load_vertex(index: u32) -> Vertex { let uvs = textureLoad(vertices, texel_of(VERTEX_TEXELS * index), 0); let rest = textureLoad(vertices, texel_of(VERTEX_TEXELS * index + 1u), 0); return Vertex(bitcast<vec4f>(uvs), rest.x, rest.y, rest.zw); }
fn material_flags(index: u32) -> u32 { return material_texel(index, 1u).w; }
fn material_texel(material: u32, texel: u32) -> vec4u { return textureLoad(materials, texel_of(MATERIAL_TEXELS * material + texel), 0); }
fn position_in_object(object_from_world: array<vec4f, 3>, position: vec3f) -> vec3f { return times(object_from_world, position - translation(object_from_world)); }
fn size_exponent(instance: u32) -> u32 { return instances[instance].flags >> 16u; }
fn smallness_of(triangle: u32) -> u32 { return textureLoad(corners, texel_of(triangle), 0).w; }
fn texel_of(index: u32) -> vec2u { return vec2u(index % TEXEL_ARRAY_WIDTH, index / TEXEL_ARRAY_WIDTH); }
fn times(rows: array<vec4f, 3>, v: vec3f) -> vec3f { return vec3f(dot(rows[0].xyz, v), dot(rows[1].xyz, v), dot(rows[2].xyz, v)); }
fn to_clip(position: vec4f) -> vec4f { return vec4f(position.x, -position.y, position.zw); }
fn translation(rows: array<vec4f, 3>) -> vec3f { return vec3f(rows[0].w, rows[1].w, rows[2].w); }
fn uv_vector(used: TextureUse, sets: vec4f) -> vec2f { let uv = select(sets.xy, sets.zw, (used.flags & SECOND_UV) != 0u); return used.linear.xy * uv.x + used.linear.zw * uv.y; }
fn vertex_color(vertex: Vertex) -> vec4f { return vec4f(unpack2x16unorm(vertex.color.x), unpack2x16unorm(vertex.color.y)); }
fn vertices_of(triangle: u32) -> array<Vertex, 3> { let indices = textureLoad(corners, texel_of(triangle), 0); return array(load_vertex(indices.x), load_vertex(indices.y), load_vertex(indices.z)); }
fn wrapped(texel: f32, size: f32, wrap: u32) -> u32 { var inside = texel; if wrap != WRAP_CLAMP { let period = select(size, 2.0 * size, wrap == WRAP_MIRROR); inside -= period * floor((texel + 0.5) / period); inside = min(inside, 2.0 * size - 1.0 - inside); } return u32(clamp(inside, 0.0, size - 1.0)); }
override HAS_ALPHA_TEXTURES: bool;
override OF_RAYS: bool;
override TESTS_MATERIALS: bool;
struct AlphaMap { corners: mat3x3f, address: u32, size: vec2u, flags: u32 }
struct Corner { @builtin(position) clip: vec4f, @location(0) @interpolate(flat) ids: vec2u, @location(1) weights: vec2f }
struct Drawn { @location(0) ids: vec2u, @builtin(frag_depth) depth: f32 }
struct DrawnInstance { clip_from_object: array<vec4f, 4>, instance: u32 }
struct Frame { eye: vec3f, near: f32, right: vec3f, far: f32, up: vec3f, pixel_size: f32, forward: vec3f, orthographic: u32, grid_u: vec3f, cell_size: f32, grid_v: vec3f, cutoff_lux: f32, grid_normal: vec3f, capacity: u32, ambient: vec3f, mask_bits: u32, first_sample: vec2f, size: vec2u, bvh_root: u32, instances: u32, first_tile_span: u32, soft_rays: u32, caster_radius: f32, anisotropy: f32, scene_radius: f32, casters_root: u32, loose_root: u32, shadowless_root: u32 }
struct GpuInstance { object_from_world: array<vec4f, 3>, root: u32, flags: u32, mesh: u32, stretch: f32, world_from_object: array<vec4f, 3> }
struct Material { base_color: vec4f, emission: vec3f, flags: u32, metallic: f32, roughness: f32, specular: f32, normal_scale: f32, occlusion_strength: f32, alpha_cutoff: f32, alpha_address: u32, alpha_size: u32, reflectance: vec3f, clearcoat: f32, sheen_color: vec3f, sheen_roughness: f32, clearcoat_roughness: f32, clearcoat_normal_scale: f32, textures: array<TextureUse, TEXTURE_USES> }
struct OwnRay { origin: vec3f, width: f32, direction: vec3f }
struct RasterParams { first_pixel: vec2u }
struct Ray { origin: vec3f, direction: vec3f, length: f32 }
struct TextureUse { linear: vec4f, offset: vec2f, image: u32, flags: u32 }
struct Triangle { a: vec3f, material: u32, b: vec3f, source: u32, c: vec3f, mesh: u32 }
struct Vertex { uvs: vec4f, normal: u32, tangent: u32, color: vec2u }
var<private> own_ray: OwnRay;
