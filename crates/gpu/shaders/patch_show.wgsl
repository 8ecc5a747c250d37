// Gives receivers the bounce light of the patches round them.
//
// Where a patch is many pixels wide, most pixels interpolate it from a coarse lattice. The others are listed, and look
// it up in a pass of their own, in which every lane is busy.

import package::lib::bounce_shading::{add_bounce, Arriving};
import package::lib::coarse::{has_receiver, pixel_of_point, point_beside, weight_of_point, COARSE_SPACING};
import package::lib::frame::{frame, receiver_index};
import package::lib::math::{greatest, item_index, GROUPS_A_ROW, GROUP_ITEMS};
import package::lib::patch_lookup::{arriving_at, EVERY_SITE, NEAREST_SITE};
import package::lib::receivers::{receiver_at, receiver_texel};

// For each point of the lattice: its lux, its lean, and its patches' normal.
@group(0) @binding(0) var points_out: texture_storage_2d_array<rgba32uint, write>;
@group(0) @binding(0) var points: texture_2d_array<u32>;
// The pixels that are left, in any order: twice the index of each, plus the sites that it takes. It is a texture, since the
// lookup has no buffer to spare.
@group(0) @binding(0) var left_out: texture_storage_2d<r32uint, write>;
@group(0) @binding(0) var left_pixels: texture_2d<u32>;
// The workgroups for those along three axes, and their count.
@group(0) @binding(0) var<storage, read_write> left_counts_out: array<atomic<u32>>;
@group(0) @binding(0) var<uniform> left_counts: vec4u;


// A pixel is left if the lux of the points on its surface differ by more than this share, as a wall may part them.
const MOST_LUX_SPREAD = 0.5;

// Before the links are traced, so that what comes into view has its light at once.
@compute @workgroup_size(8, 8)
fn patch_ask(@builtin(global_invocation_id) id: vec3u) {
    if all(COARSE_SPACING * id.xy < frame.size + COARSE_SPACING) && has_receiver(pixel_of_point(id.xy)) {
        arriving_at(receiver_at(pixel_of_point(id.xy)), EVERY_SITE);
    }
}

@compute @workgroup_size(8, 8)
fn patch_show(@builtin(global_invocation_id) id: vec3u) {
    if has_receiver(id.xy) {
        add_bounce(id.xy, arriving_at(receiver_at(id.xy), EVERY_SITE));
    }
}

@compute @workgroup_size(8, 8)
fn patch_show_points(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < textureDimensions(points_out)) && has_receiver(pixel_of_point(id.xy)) {
        let arriving = arriving_at(receiver_at(pixel_of_point(id.xy)), EVERY_SITE);
        textureStore(points_out, id.xy, 0u, vec4u(bitcast<vec3u>(arriving.lux), 0u));
        textureStore(points_out, id.xy, 1u, vec4u(bitcast<vec3u>(arriving.lean), 0u));
        textureStore(points_out, id.xy, 2u, vec4u(bitcast<vec3u>(arriving.normal), 0u));
    }
}

fn stored_at(point: vec2u, layer: u32) -> vec3f {
    return bitcast<vec3f>(textureLoad(points, point, layer, 0).xyz);
}

fn pixel_of(index: u32) -> vec2u {
    return vec2u(index % frame.size.x, index / frame.size.x);
}

fn leave(at: vec2u, sites: u32) {
    let entry = atomicAdd(&left_counts_out[3], 1u);
    textureStore(left_out, receiver_texel(pixel_of(entry)), vec4u(2u * receiver_index(at) + sites));
    if entry % GROUP_ITEMS == 0u {
        atomicMax(&left_counts_out[0], min(entry / GROUP_ITEMS + 1u, GROUPS_A_ROW));
        atomicMax(&left_counts_out[1], entry / GROUP_ITEMS / GROUPS_A_ROW + 1u);
    }
}

@compute @workgroup_size(8, 8)
fn patch_interpolate(@builtin(global_invocation_id) id: vec3u) {
    if !has_receiver(id.xy) {
        return;
    }
    var sums: Arriving;
    var least = vec3f(3e38);
    var most = vec3f(0.0);
    for (var corner = 0u; corner < 4u; corner++) {
        let weight = weight_of_point(id.xy, corner);
        if weight > 0.0 {
            let point = point_beside(id.xy, corner);
            let lux = stored_at(point, 0u);
            least = min(least, lux);
            most = max(most, lux);
            sums.lux += weight * lux;
            sums.lean += weight * stored_at(point, 1u);
            sums.normal += weight * stored_at(point, 2u);
            sums.weight += weight;
        }
    }
    if sums.weight > 0.0 && greatest(most - least) <= MOST_LUX_SPREAD * greatest(most) {
        add_bounce(id.xy, Arriving(sums.lux / sums.weight, 1.0, sums.lean / sums.weight, sums.normal / sums.weight));
    } else {
        // A surface that slips through the lattice is too thin to show where one patch ends.
        leave(id.xy, select(NEAREST_SITE, EVERY_SITE, sums.weight > 0.0));
    }
}

@compute @workgroup_size(64)
fn patch_show_left(@builtin(global_invocation_id) id: vec3u) {
    if item_index(id) < left_counts.w {
        let entry = textureLoad(left_pixels, receiver_texel(pixel_of(item_index(id))), 0).x;
        let at = pixel_of(entry / 2u);
        add_bounce(at, arriving_at(receiver_at(at), entry % 2u));
    }
}
