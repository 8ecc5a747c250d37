@compute @workgroup_size(8, 8) fn slots_of_receivers(@builtin(global_invocation_id) id: vec3u) { if any(id.xy >= frame.size) { return; } let receiver = receiver_index(id.xy); var list = vec2u(0u); if positions[receiver].normal != NONE { let cell = find_cell_around(positions[receiver].position); if cell != NONE { list = vec2u(cell_list[cell].first, cell_list[cell].kept); } } spans[receiver] = list; }
@group(0) @binding(0) var<storage, read> cell_list: array<Cell>;
@group(0) @binding(1) var<storage, read> cell_table: array<u32>;
@group(0) @binding(3) var<storage, read> positions: array<PackedReceiver>;
@group(0) @binding(4) var<storage, read_write> spans: array<vec2u>;
@group(0) @binding(2) var<uniform> frame: Frame;
const CELL_PAD = 0.001;
const FRUSTUM_TILE = 32.0;
const MOST_PROBES = 128u;
const NONE = 4294967295u;
fn find_cell(coordinate: vec3i) -> u32 { let hash = hash_coordinate(coordinate); for (var probe = 0u; probe < MOST_PROBES; probe++) { let cell = cell_table[(hash + probe) & (arrayLength(&cell_table) - 1u)] - 1u; if cell == NONE || all(cell_list[cell].coordinate == coordinate) { return cell; } } return NONE; }
fn find_cell_around(position: vec3f) -> u32 { let place = in_cells(position); var cell = find_cell(whole(place)); for (var corner = 0u; corner < 8u && cell == NONE; corner++) { let side = vec3f((vec3u(corner) >> vec3u(0u, 1u, 2u)) & vec3u(1u)) - 0.5; cell = find_cell(whole(place + CELL_PAD * side)); } return cell; }
fn hash_coordinate(coordinate: vec3i) -> u32 { let scattered = bitcast<vec3u>(coordinate) * vec3u(2654435761u, 2246822519u, 3266489917u); var hash = scattered.x + scattered.y + scattered.z; hash = (hash ^ (hash >> 15u)) * 739982445u; return hash ^ (hash >> 14u); }
fn in_cells(position: vec3f) -> vec3f { if !FRUSTUM_CELLS { return to_grid(position); } let view = to_view(position - frame.eye); let tile = FRUSTUM_TILE * frame.pixel_size; let depth = max(view.z, frame.near); let sliced = vec3f(view.xy / (depth * tile), log2(depth / frame.near) / log2(1.0 + tile)); return select(sliced, view / tile, frame.orthographic != 0u); }
fn receiver_index(at: vec2u) -> u32 { return at.y * frame.size.x + at.x; }
fn to_grid(v: vec3f) -> vec3f { return vec3f(dot(frame.grid_u, v), dot(frame.grid_v, v), dot(frame.grid_normal, v)); }
fn to_view(v: vec3f) -> vec3f { return vec3f(dot(frame.right, v), -dot(frame.up, v), dot(frame.forward, v)); }
fn whole(v: vec3f) -> vec3i { return vec3i(floor(clamp(v, vec3f(-1000000000.0), vec3f(1000000000.0)))); }
override FRUSTUM_CELLS: bool;
struct Cell { coordinate: vec3i, state: u32, first: u32, kept: u32, listed: u32 }
struct Frame { eye: vec3f, near: f32, right: vec3f, far: f32, up: vec3f, pixel_size: f32, forward: vec3f, orthographic: u32, grid_u: vec3f, cell_size: f32, grid_v: vec3f, cutoff_lux: f32, grid_normal: vec3f, capacity: u32, ambient: vec3f, mask_bits: u32, first_sample: vec2f, size: vec2u, bvh_root: u32, instances: u32, first_tile_span: u32, soft_rays: u32, caster_radius: f32, anisotropy: f32, scene_radius: f32, casters_root: u32, loose_root: u32, shadowless_root: u32 }
struct PackedReceiver { position: vec3f, normal: u32 }
