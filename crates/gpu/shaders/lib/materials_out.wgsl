// For the passes that make receivers.

import package::lib::features::{HAS_FINISHES, OF_RAYS};
import package::lib::frame::own_ray;
import package::lib::packing::{pack_coarse_normal, pack_dark, pack_finish, pack_material, pack_normal, GBufferMaterial};
import package::lib::receivers::{receiver_texel, FINISH_LAYER, MATERIAL_LAYER, SHAPE_LAYER};

@group(0) @binding(0) var materials_out: texture_storage_2d_array<rgba32uint, write>;

fn store_material(at: vec2u, material: GBufferMaterial, smooth_normal: vec3f, bulge: f32) {
    let layers = material.layers | select(0u, pack_coarse_normal(-own_ray.direction), OF_RAYS);
    let shape = vec4u(pack_normal(smooth_normal), bitcast<u32>(bulge), layers, pack_dark(material.reflectance));
    textureStore(materials_out, receiver_texel(at), MATERIAL_LAYER, pack_material(material));
    textureStore(materials_out, receiver_texel(at), SHAPE_LAYER, shape);
    if HAS_FINISHES {
        textureStore(materials_out, receiver_texel(at), FINISH_LAYER, pack_finish(material.finish));
    }
}
