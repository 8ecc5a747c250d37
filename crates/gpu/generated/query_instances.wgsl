@compute @workgroup_size(64) fn query_instances(@builtin(global_invocation_id) id: vec3u) { let index = item_index(id); if index < arrayLength(&listed) { let instance = instances[index]; let address = select(mesh_addresses[instance.mesh], vec2u(0u), instance.flags == 0u); listed[index] = QueryInstance(instance.world_from_object, instance.flags << 24u, 0u, address); } }
@group(0) @binding(1) var<storage, read_write> listed: array<QueryInstance>;
@group(0) @binding(0) var<storage> instances: array<GpuInstance>;
@group(0) @binding(2) var<storage> mesh_addresses: array<vec2u>;
const GROUPS_A_ROW = 32768u;
const GROUP_ITEMS = 64u;
fn item_index(id: vec3u) -> u32 { return id.y * (GROUPS_A_ROW * GROUP_ITEMS) + id.x; }
struct GpuInstance { object_from_world: array<vec4f, 3>, root: u32, flags: u32, mesh: u32, stretch: f32, world_from_object: array<vec4f, 3> }
struct QueryInstance { world_from_object: array<vec4f, 3>, mask: u32, flags: u32, address: vec2u }
