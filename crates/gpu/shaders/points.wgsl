// From a caller's points to receivers.

import package::lib::colors::radiance;
import package::lib::frame::{frame, receiver_index};
import package::lib::light::ALL_LAYERS;
import package::lib::materials_out::store_material;
import package::lib::math::{greatest, unit_or, NONE};
import package::lib::packing::{pack_normal, plain_material, NO_NORMAL};
import package::lib::receivers::{positions, PackedReceiver};

struct PackedPoint {
    position: vec3f,
    layers: u32,
    // Zero in the air.
    normal: vec3f,
    bulge: f32,
    smooth_normal: vec3f,
}

struct PointParams {
    count: u32,
}

@group(0) @binding(0) var<uniform> params: PointParams;
@group(0) @binding(0) var<storage> points: array<PackedPoint>;

// A point may lie on a surface, so it is lifted by this fraction of its coordinates and the cell size.
const POINT_LIFT = 1e-5;

@compute @workgroup_size(8, 8)
fn points_to_receivers(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= frame.size) {
        return;
    }
    let index = receiver_index(id.xy);
    radiance[index] = vec4f(0.0);
    if index >= params.count {
        positions[index] = PackedReceiver(vec3f(0.0), NONE);
        return;
    }
    let position = points[index].position;
    let normal = unit_or(points[index].normal, vec3f(0.0));
    let lift = POINT_LIFT * (greatest(abs(position)) + frame.cell_size);
    let in_air = all(normal == vec3f(0.0));
    positions[index] = PackedReceiver(position + normal * lift, select(pack_normal(normal), NO_NORMAL, in_air));
    let smooth_normal = unit_or(points[index].smooth_normal, vec3f(0.0, 0.0, 1.0));
    let bulge = points[index].bulge - select(0.0, 2.0 * lift, points[index].bulge < 0.0);
    store_material(id.xy, plain_material(smooth_normal, points[index].layers & ALL_LAYERS), smooth_normal, bulge);
}
