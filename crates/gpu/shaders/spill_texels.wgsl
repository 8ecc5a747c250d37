// Samples the textures of one bank ahead of `resolve`, which binds only the first.

import package::lib::attributes::{load_texture_use, vertices_of, CORE_TEXTURE_USES, TEXTURE_USES};
import package::lib::bank::{sample_bank, BANK_SIZE};
import package::lib::bvh::{instances, triangles};
import package::lib::features::HAS_FINISHES;
import package::lib::footprint::uvs_at;
import package::lib::frame::{frame, receiver_index};
import package::lib::hits::{triangle_ids, ids_of, pixel_of};
import package::lib::math::NONE;
import package::lib::own_rays::look_along_ray;
import package::lib::receivers::receiver_texel;

struct SpillParams {
    first_image: u32,
}

@group(0) @binding(0) var<uniform> params: SpillParams;
@group(0) @binding(0) var texels_out: texture_storage_2d_array<rgba16float, write>;

@compute @workgroup_size(8, 8)
fn spill_texels(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= frame.size) || triangle_ids[receiver_index(id.xy)].x == NONE {
        return;
    }
    let ids = ids_of(triangle_ids[receiver_index(id.xy)]);
    look_along_ray(id.xy);
    let triangle = triangles[ids.y];
    for (var which = 0u; which < select(CORE_TEXTURE_USES, TEXTURE_USES, HAS_FINISHES); which++) {
        let used = load_texture_use(triangle.material, which);
        if used.image - params.first_image < BANK_SIZE {
            let uvs = uvs_at(pixel_of(id.xy), instances[ids.x], triangle, vertices_of(ids.y));
            textureStore(texels_out, receiver_texel(id.xy), which, sample_bank(used.image - params.first_image, used, uvs));
        }
    }
}
