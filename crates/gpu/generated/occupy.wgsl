@compute @workgroup_size(8, 8) fn occupy(@builtin(global_invocation_id) id: vec3u) { let receiver = receiver_index(id.xy); if any(id.xy >= frame.size) || positions[receiver].normal == NONE { return; } let coordinate = cell_coordinate(positions[receiver].position); if (id.x > 0u && lies_in(receiver - 1u, coordinate)) || (id.y > 0u && lies_in(receiver - frame.size.x, coordinate)) { return; } for (var around = params.first; around < min(params.end, CELLS_AROUND); around++) { insert(receiver, around); } }
@group(0) @binding(0) var<storage, read_write> bricks: array<atomic<u32>>;
@group(0) @binding(1) var<storage, read_write> cell_list: array<Cell>;
@group(0) @binding(2) var<storage, read_write> cell_table: array<u32>;
@group(0) @binding(3) var<storage, read_write> claims: array<atomic<u32>>;
@group(0) @binding(4) var<storage, read_write> counters: Counters;
@group(0) @binding(6) var<storage, read> positions: array<PackedReceiver>;
@group(0) @binding(5) var<uniform> frame: Frame;
@group(0) @binding(7) var<uniform> params: OccupyParams;
const AROUND_BITS = 5u;
const BRICK_SHIFT = vec3u(2u, 2u, 1u);
const CELLS_AROUND = 27u;
const FRUSTUM_TILE = 32.0;
const MOST_PROBES = 128u;
const NEIGHBOUR = 2u;
const NONE = 4294967295u;
const OCCUPIED = 1u;
const OWN_CELL = 13u;
fn brick_bit(coordinate: vec3i) -> u32 { return 1u << u32(dot(coordinate & vec3i(3, 3, 1), vec3i(1, 4, 16))); }
fn brick_word(brick: vec3i) -> u32 { return hash_coordinate(brick) & (arrayLength(&bricks) - 1u); }
fn cell_coordinate(position: vec3f) -> vec3i { return whole(in_cells(position)); }
fn claimed_coordinate(claim: u32) -> vec3i { let around = i32(claim & ((1u << AROUND_BITS) - 1u)); return cell_coordinate(positions[claim >> AROUND_BITS].position) + vec3i(around % 3, around / 3 % 3, around / 9) - 1; }
fn hash_coordinate(coordinate: vec3i) -> u32 { let scattered = bitcast<vec3u>(coordinate) * vec3u(2654435761u, 2246822519u, 3266489917u); var hash = scattered.x + scattered.y + scattered.z; hash = (hash ^ (hash >> 15u)) * 739982445u; return hash ^ (hash >> 14u); }
fn in_cells(position: vec3f) -> vec3f { if !FRUSTUM_CELLS { return to_grid(position); } let view = to_view(position - frame.eye); let tile = FRUSTUM_TILE * frame.pixel_size; let depth = max(view.z, frame.near); let sliced = vec3f(view.xy / (depth * tile), log2(depth / frame.near) / log2(1.0 + tile)); return select(sliced, view / tile, frame.orthographic != 0u); }
fn insert(receiver: u32, around: u32) { let claim = (receiver << AROUND_BITS) | around; let coordinate = claimed_coordinate(claim); let hash = hash_coordinate(coordinate); for (var probe = 0u; probe < MOST_PROBES; probe++) { let slot = (hash + probe) & (arrayLength(&claims) - 1u); let owner = take_slot(slot, claim); if owner == NONE { let cell = atomicAdd(&counters.cells, 1u); if cell < arrayLength(&cell_list) { cell_list[cell] = Cell(coordinate, select(NEIGHBOUR, OCCUPIED, around == OWN_CELL), 0u, 0u, 0u); cell_table[slot] = cell + 1u; atomicOr(&bricks[brick_word(coordinate >> BRICK_SHIFT)], brick_bit(coordinate)); } return; } if all(claimed_coordinate(owner) == coordinate) { return; } } atomicAdd(&counters.cells, 1u); }
fn lies_in(receiver: u32, coordinate: vec3i) -> bool { return positions[receiver].normal != NONE && all(cell_coordinate(positions[receiver].position) == coordinate); }
fn receiver_index(at: vec2u) -> u32 { return at.y * frame.size.x + at.x; }
fn take_slot(slot: u32, claim: u32) -> u32 { var held = atomicLoad(&claims[slot]); while (held == 0u) { let outcome = atomicCompareExchangeWeak(&claims[slot], 0u, claim + 1u); if outcome.exchanged { break; } held = outcome.old_value; } return held - 1u; }
fn to_grid(v: vec3f) -> vec3f { return vec3f(dot(frame.grid_u, v), dot(frame.grid_v, v), dot(frame.grid_normal, v)); }
fn to_view(v: vec3f) -> vec3f { return vec3f(dot(frame.right, v), -dot(frame.up, v), dot(frame.forward, v)); }
fn whole(v: vec3f) -> vec3i { return vec3i(floor(clamp(v, vec3f(-1000000000.0), vec3f(1000000000.0)))); }
override FRUSTUM_CELLS: bool;
struct Cell { coordinate: vec3i, state: u32, first: u32, kept: u32, listed: u32 }
struct Counters { cells: atomic<u32>, pairs: atomic<u32>, most_pairs: atomic<u32>, longest_list: atomic<u32>, dropped: atomic<u32>, tile_ids: atomic<u32>, wide_lights: atomic<u32>, near_lights: atomic<u32>, band_words: atomic<u32>, most_band_words: atomic<u32>, fragments: atomic<u32>, pages_listed: atomic<u32>, pages_needed: atomic<u32>, pages_absent: atomic<u32>, pages_failed: atomic<u32>, caster_batches: atomic<u32>, casters: atomic<u32> }
struct Frame { eye: vec3f, near: f32, right: vec3f, far: f32, up: vec3f, pixel_size: f32, forward: vec3f, orthographic: u32, grid_u: vec3f, cell_size: f32, grid_v: vec3f, cutoff_lux: f32, grid_normal: vec3f, capacity: u32, ambient: vec3f, mask_bits: u32, first_sample: vec2f, size: vec2u, bvh_root: u32, instances: u32, first_tile_span: u32, soft_rays: u32, caster_radius: f32, anisotropy: f32, scene_radius: f32, casters_root: u32, loose_root: u32, shadowless_root: u32 }
struct OccupyParams { first: u32, end: u32 }
struct PackedReceiver { position: vec3f, normal: u32 }
