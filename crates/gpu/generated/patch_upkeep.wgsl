@compute @workgroup_size(64) fn patch_upkeep(@builtin(global_invocation_id) id: vec3u) { let slot = item_index(id); if slot >= 2u * cache.slots || patches[slot].state == FREE { return; } let kind = slot / cache.slots; if kind == SOURCE && is_seated(slot) { patches[slot].stamp = max(patches[slot].stamp, sources[slot - cache.slots].stamp); } let age = cache.now - patches[slot].stamp; atomicAdd(&patch_claims[2u * cache.slots + kind], 1u); if patches[slot].state == RETIRED && age > REFRESH_FRAMES + 1u { patches[slot].state = FREE; atomicStore(&patch_claims[key_index(slot)], 0u); } else if is_seated(slot) && (age > select(LIFETIMES.x, LIFETIMES.y, kind == SOURCE) || !follow(slot)) { patches[slot].state = RETIRED; patches[slot].stamp = cache.now; if kind == SOURCE { sources[slot - cache.slots].stamp = 0u; } patch_keys[key_index(slot)] = 0u; atomicStore(&patch_claims[key_index(slot)], RETIRED_KEY); } }
@group(0) @binding(4) var<storage, read_write> patch_claims: array<atomic<u32>>;
@group(0) @binding(5) var<storage, read_write> patch_keys: array<u32>;
@group(0) @binding(6) var<storage, read_write> patches: array<Patch>;
@group(0) @binding(7) var<storage, read_write> sources: array<Source>;
@group(0) @binding(2) var<storage> instances: array<GpuInstance>;
@group(0) @binding(3) var<storage> nodes: array<Node>;
@group(0) @binding(8) var<storage> triangles: array<Triangle>;
@group(0) @binding(0) var<uniform> cache: PatchFrame;
@group(0) @binding(1) var<uniform> frame: Frame;
const FREE = 0u;
const GROUPS_A_ROW = 32768u;
const GROUP_ITEMS = 64u;
const LIFETIMES = vec2u(12u, 48u);
const LINKED = 3u;
const LOOSE_LIFETIME = 8u;
const MOST_DRIFT = 0.5;
const MOST_SHOOTERS = 8u;
const NONE = 4294967295u;
const NORMAL_BIAS = 2147450879u;
const PRESENT = 256u;
const REFRESH_FRAMES = 4u;
const RETIRED = 4u;
const RETIRED_KEY = 1u;
const SOURCE = 1u;
const STIRRED_LEVELS_BELOW_ONE = 10u;
const STIRRED_VECTORS = 512u;
const UNLINKED = 2u;
const WAYS = 16u;
fn facing_normal(instance: u32, triangle: u32, towards: vec3f) -> vec3f { let corners = triangles[triangle]; let normal = unit_or(normal_to_world(instances[instance], cross(corners.b - corners.a, corners.c - corners.a)), towards); return select(-normal, normal, dot(normal, towards) >= 0.0); }
fn follow(slot: u32) -> bool { let own = patches[slot]; if own.instance == NONE { return !is_stirred(slot) || (cache.now + slot) % LOOSE_LIFETIME != 0u; } if own.instance >= frame.instances || !is_current(own.instance, own.triangle, PRESENT) { return false; } let point = point_of(own.instance, own.triangle, own.weights); let normal = facing_normal(own.instance, own.triangle, normal_of(slot)); patches[slot].position = point + own.offset; patches[slot].normal = pack_normal(normal); return distance(point, own.home) <= MOST_DRIFT * size_of(slot) && abs(normal[own.axis]) > 0.3 && dot(normal, own.offset) > 0.0; }
fn greatest(v: vec3f) -> f32 { return max(v.x, max(v.y, v.z)); }
fn hash_coordinate(coordinate: vec3i) -> u32 { let scattered = bitcast<vec3u>(coordinate) * vec3u(2654435761u, 2246822519u, 3266489917u); var hash = scattered.x + scattered.y + scattered.z; hash = (hash ^ (hash >> 15u)) * 739982445u; return hash ^ (hash >> 14u); }
fn is_current(instance: u32, triangle: u32, layers: u32) -> bool { if (instances[instance].flags & layers) == 0u { return false; } let root = &nodes[instances[instance].root]; return triangle - (*root).first_triangle_below < (*root).triangles_below; }
fn is_seated(slot: u32) -> bool { return patches[slot].state == UNLINKED || patches[slot].state == LINKED; }
fn is_stirred(slot: u32) -> bool { var stirred = cache.is_stirred != 0u; for (var levels = cache.stirred_levels; levels != 0u && !stirred; levels &= levels - 1u) { let level = i32(firstTrailingBit(levels)) - i32(STIRRED_LEVELS_BELOW_ONE); let cube = vec3i(floor(clamp(patches[slot].position * exp2(f32(-level)), vec3f(-1000000000.0), vec3f(1000000000.0)))); let bit = (hash_coordinate(cube) + firstTrailingBit(levels)) % (128u * STIRRED_VECTORS); stirred = ((cache.stirred_cubes[bit / 128u][bit / 32u % 4u] >> (bit % 32u)) & 1u) != 0u; } return stirred; }
fn item_index(id: vec3u) -> u32 { return id.y * (GROUPS_A_ROW * GROUP_ITEMS) + id.x; }
fn key_index(slot: u32) -> u32 { let buckets = cache.slots / WAYS; let within = slot % cache.slots; return slot - within + within % buckets * WAYS + within / buckets; }
fn normal_of(slot: u32) -> vec3f { return unpack_normal(patches[slot].normal); }
fn normal_to_world(instance: GpuInstance, normal: vec3f) -> vec3f { let rows = instance.object_from_world; return rows[0].xyz * normal.x + rows[1].xyz * normal.y + rows[2].xyz * normal.z; }
fn pack_normal(normal: vec3f) -> u32 { let flat = normal.xy / (abs(normal.x) + abs(normal.y) + abs(normal.z)); let folded = (1.0 - abs(flat.yx)) * select(vec2f(-1.0), vec2f(1.0), flat >= vec2f(0.0)); return pack2x16snorm(select(flat, folded, normal.z < 0.0)) + NORMAL_BIAS; }
fn point_of(instance: u32, triangle: u32, weights: vec2f) -> vec3f { let corners = triangles[triangle]; let rows = instances[instance].world_from_object; return times(rows, corners.a + (corners.b - corners.a) * weights.x + (corners.c - corners.a) * weights.y) + translation(rows); }
fn size_of(slot: u32) -> f32 { return exp2(f32(patches[slot].level)); }
fn times(rows: array<vec4f, 3>, v: vec3f) -> vec3f { return vec3f(dot(rows[0].xyz, v), dot(rows[1].xyz, v), dot(rows[2].xyz, v)); }
fn translation(rows: array<vec4f, 3>) -> vec3f { return vec3f(rows[0].w, rows[1].w, rows[2].w); }
fn unit_or(v: vec3f, otherwise: vec3f) -> vec3f { let size = greatest(abs(v)); return select(otherwise, normalize(v / size), size > 1e-30); }
fn unpack_normal(code: u32) -> vec3f { let flat = unpack2x16snorm(code - NORMAL_BIAS); let z = 1.0 - abs(flat.x) - abs(flat.y); let fold = max(-z, 0.0); return normalize(vec3f(flat + select(vec2f(fold), vec2f(-fold), flat >= vec2f(0.0)), z)); }
struct Frame { eye: vec3f, near: f32, right: vec3f, far: f32, up: vec3f, pixel_size: f32, forward: vec3f, orthographic: u32, grid_u: vec3f, cell_size: f32, grid_v: vec3f, cutoff_lux: f32, grid_normal: vec3f, capacity: u32, ambient: vec3f, mask_bits: u32, first_sample: vec2f, size: vec2u, bvh_root: u32, instances: u32, first_tile_span: u32, soft_rays: u32, caster_radius: f32, anisotropy: f32, scene_radius: f32, casters_root: u32, loose_root: u32, shadowless_root: u32 }
struct GpuInstance { object_from_world: array<vec4f, 3>, root: u32, flags: u32, mesh: u32, stretch: f32, world_from_object: array<vec4f, 3> }
struct Node { planes: array<vec4f, 6>, children: vec4u, parent: u32, first_triangle_below: u32, triangles_below: u32 }
struct Patch { position: vec3f, normal: u32, lux: vec3f, lift: f32, lean: vec3f, clearance: f32, home: vec3f, stamp: u32, offset: vec3f, state: u32, weights: vec2f, instance: u32, triangle: u32, lattice: vec2i, level: i32, axis: u32, neighbors: vec4u, near_lux: vec3f, far_share: f32, known: f32, has_pending: u32, fell_short: u32 }
struct PatchFrame { eye: vec3f, spacing: f32, least_size: f32, slots: u32, now: u32, shown_links: u32, is_stirred: u32, stirred_levels: u32, emits: u32, shooter_count: u32, shooter_ids: array<vec4u, 2>, shooters: array<vec4f, MOST_SHOOTERS>, sky_map: array<vec4f, 64>, stirred_cubes: array<vec4u, STIRRED_VECTORS> }
struct Source { exitance: vec3f, stamp: u32, shot: vec3f, direct: vec3f, reflectance: vec3f }
struct Triangle { a: vec3f, material: u32, b: vec3f, source: u32, c: vec3f, mesh: u32 }
