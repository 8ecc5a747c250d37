@compute @workgroup_size(64) fn patch_gather(@builtin(global_invocation_id) id: vec3u) { let slot = params.kind * cache.slots + item_index(id); if !is_seated(slot) { return; } let count = link_count(slot); let axes = axes_of(slot); var sums: LinkSums; var near = vec3f(0.0); var has_pending = false; for (var index = 0u; index < count; index++) { let link = followed_link(slot, index); let direction = link_direction(index, count, phase_of(slot)); var seen = vec3f(0.0); if link.end == TO_SOURCE { seen = max(sources[link.source].exitance - link.photon_share * sources[link.source].shot, vec3f(0.0)); } else if link.end == TO_SKY && params.kind == SOURCE { seen = sky_towards(axes * direction); } seen *= link.passed; let is_known = f32(link.end <= TO_SKY); near += seen * link.nearness; sums.far += vec4f(seen, is_known) * (1.0 - link.nearness); sums.lean += vec4f(vec3f(direction.xy, 0.0) * dot(seen, vec3f(1.0)), is_known); has_pending |= link.end == TO_PENDING; } let known = max(sums.lean.w, 1.0); for (var part = 0u; part < REFRESH_FRAMES; part++) { sums.shot += photon_lux[REFRESH_FRAMES * slot + part]; } link_sums[slot] = LinkSums(sums.far, vec4f(axes * sums.lean.xyz, sums.lean.w), vec4f(sums.shot.rgb, 1.0)); patches[slot].near_lux = near / known; patches[slot].far_share = sums.far.w / known; patches[slot].known = sums.lean.w / f32(count); patches[slot].has_pending = u32(has_pending); patches[slot].state = LINKED; }
@group(0) @binding(1) var<storage, read_write> link_sums: array<LinkSums>;
@group(0) @binding(2) var<storage, read_write> patch_links: array<u32>;
@group(0) @binding(3) var<storage, read_write> patches: array<Patch>;
@group(0) @binding(4) var<storage, read> photon_lux: array<vec4f>;
@group(0) @binding(5) var<storage, read_write> sources: array<Source>;
@group(0) @binding(0) var<uniform> cache: PatchFrame;
@group(0) @binding(6) var<uniform> params: PatchParams;
const GROUPS_A_ROW = 32768u;
const GROUP_ITEMS = 64u;
const LINKED = 3u;
const LINK_SHIFTS = vec3u(18u, 22u, 26u);
const LINK_STEPS = 15.0;
const MOST_SHOOTERS = 8u;
const NORMAL_BIAS = 2147450879u;
const PHASES = 16u;
const PHASES_A_SIDE = 4u;
const PHASE_TURN = 0.381966;
const PI = 3.14159265;
const REFRESH_FRAMES = 4u;
const SKY_MAP_SIDE = 8u;
const SOURCE = 1u;
const SOURCE_LINKS = 32u;
const SPIRAL_TURN = 0.21137288;
const STAMP_STEP = 8u;
const STIRRED_VECTORS = 512u;
const TO_PENDING = 2u;
const TO_SKY = 1u;
const TO_SOURCE = 0u;
const UNLINKED = 2u;
fn axes_of(slot: u32) -> mat3x3f { let normal = normal_of(slot); let lattice = lattice_axes(patches[slot].axis); let tangent = unit_or(cross(lattice[1], normal), lattice[0]); return mat3x3f(tangent, cross(normal, tangent), normal); }
fn followed_link(slot: u32, index: u32) -> Link { var link = unpack_link(patch_links[link_index(slot, index)]); let held = sources[link.source].stamp; let stamp = patches[slot].stamp - STAMP_STEP; if link.end == TO_SOURCE && held == 0u { link.end = TO_PENDING; patch_links[link_index(slot, index)] = pack_link(link); } else if link.end == TO_SOURCE && held < stamp { sources[link.source].stamp = stamp; } return link; }
fn greatest(v: vec3f) -> f32 { return max(v.x, max(v.y, v.z)); }
fn is_seated(slot: u32) -> bool { return patches[slot].state == UNLINKED || patches[slot].state == LINKED; }
fn item_index(id: vec3u) -> u32 { return id.y * (GROUPS_A_ROW * GROUP_ITEMS) + id.x; }
fn lattice_axes(axis: u32) -> mat3x3f { let across = vec3f(vec3u(axis) == vec3u(0u, 1u, 2u)); return mat3x3f(across.zxy, across.yzx, across); }
fn link_count(slot: u32) -> u32 { return select(SOURCE_LINKS, cache.shown_links, slot < cache.slots); }
fn link_direction(link: u32, count: u32, phase: u32) -> vec3f { let step = spiral_step(link, count, phase); return vec3f(step.xy * sqrt(step.z), sqrt(1.0 - step.z)); }
fn link_index(slot: u32, link: u32) -> u32 { return (slot / cache.slots * cache.shown_links + link) * cache.slots + slot % cache.slots; }
fn normal_of(slot: u32) -> vec3f { return unpack_normal(patches[slot].normal); }
fn pack_link(link: Link) -> u32 { let shares = vec3u(saturate(vec3f(link.nearness, link.photon_share, link.passed)) * LINK_STEPS + 0.5) << LINK_SHIFTS; return link.source | shares.x | shares.y | shares.z | (link.end << 30u); }
fn phase_of(slot: u32) -> u32 { let within = bitcast<vec2u>(patches[slot].lattice) % PHASES_A_SIDE; return within.y * PHASES_A_SIDE + within.x; }
fn sky_towards(direction: vec3f) -> vec3f { let place = vec2f(atan2(direction.z, direction.x + 1e-18) / PI, direction.y); let texel = min(vec2u((0.5 + 0.5 * place) * f32(SKY_MAP_SIDE)), vec2u(SKY_MAP_SIDE - 1u)); return cache.sky_map[texel.y * SKY_MAP_SIDE + texel.x].rgb; }
fn spiral_step(index: u32, count: u32, phase: u32) -> vec3f { let angle = 2.0 * PI * fract(f32(index) * PHASE_TURN + f32(phase) * SPIRAL_TURN); return vec3f(cos(angle), sin(angle), (f32(index * PHASES + phase) + 0.5) / f32(count * PHASES)); }
fn unit_or(v: vec3f, otherwise: vec3f) -> vec3f { let size = greatest(abs(v)); return select(otherwise, normalize(v / size), size > 1e-30); }
fn unpack_link(word: u32) -> Link { let shares = vec3f((vec3u(word) >> LINK_SHIFTS) & vec3u(15u)) / LINK_STEPS; return Link(word >> 30u, word & 262143u, shares.x, shares.y, shares.z); }
fn unpack_normal(code: u32) -> vec3f { let flat = unpack2x16snorm(code - NORMAL_BIAS); let z = 1.0 - abs(flat.x) - abs(flat.y); let fold = max(-z, 0.0); return normalize(vec3f(flat + select(vec2f(fold), vec2f(-fold), flat >= vec2f(0.0)), z)); }
struct Link { end: u32, source: u32, nearness: f32, photon_share: f32, passed: f32 }
struct LinkSums { far: vec4f, lean: vec4f, shot: vec4f }
struct Patch { position: vec3f, normal: u32, lux: vec3f, lift: f32, lean: vec3f, clearance: f32, home: vec3f, stamp: u32, offset: vec3f, state: u32, weights: vec2f, instance: u32, triangle: u32, lattice: vec2i, level: i32, axis: u32, neighbors: vec4u, near_lux: vec3f, far_share: f32, known: f32, has_pending: u32, fell_short: u32 }
struct PatchFrame { eye: vec3f, spacing: f32, least_size: f32, slots: u32, now: u32, shown_links: u32, is_stirred: u32, stirred_levels: u32, emits: u32, shooter_count: u32, shooter_ids: array<vec4u, 2>, shooters: array<vec4f, MOST_SHOOTERS>, sky_map: array<vec4f, 64>, stirred_cubes: array<vec4u, STIRRED_VECTORS> }
struct PatchParams { kind: u32 }
struct Source { exitance: vec3f, stamp: u32, shot: vec3f, direct: vec3f, reflectance: vec3f }
