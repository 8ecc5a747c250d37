// The instances as an acceleration structure is built from them.

import package::lib::bvh::instances;
import package::lib::math::item_index;

// As Vulkan, Direct3D 12 and wgpu lay it out.
struct QueryInstance {
    world_from_object: array<vec4f, 3>,
    // The layers are in the top byte.
    mask: u32,
    flags: u32,
    address: vec2u,
}

@group(0) @binding(0) var<storage> mesh_addresses: array<vec2u>;
@group(0) @binding(0) var<storage, read_write> listed: array<QueryInstance>;

@compute @workgroup_size(64)
fn query_instances(@builtin(global_invocation_id) id: vec3u) {
    let index = item_index(id);
    if index < arrayLength(&listed) {
        let instance = instances[index];
        let address = select(mesh_addresses[instance.mesh], vec2u(0u), instance.flags == 0u);
        listed[index] = QueryInstance(instance.world_from_object, instance.flags << 24u, 0u, address);
    }
}
