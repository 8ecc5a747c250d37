// For the passes that make receivers.

import package::lib::packing::{pack_material, GBufferMaterial};
import package::lib::receivers::receiver_texel;

@group(0) @binding(0) var materials_out: texture_storage_2d<rgba32uint, write>;

fn store_material(at: vec2u, material: GBufferMaterial) {
    textureStore(materials_out, receiver_texel(at), pack_material(material));
}
