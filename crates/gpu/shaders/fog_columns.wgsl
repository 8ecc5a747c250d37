// Finds where each column of fog ends, and gives each of its slices a receiver.

import package::lib::bvh::PRESENT;
import package::lib::fog::{fog, column_along, column_index, column_to, quarter_of, quarter_position, FogColumn, QUARTERS};
import package::lib::frame::{frame, camera_ray, receiver_index};
import package::lib::light::ALL_LAYERS;
import package::lib::materials_out::store_material;
import package::lib::packing::{plain_material, NO_NORMAL};
import package::lib::receivers::{positions, PackedReceiver};
import package::lib::trace::{trace, NEAREST_SOLID};

struct FogColumnParams {
    // Of the region, where the first column's ray passes.
    first_pixel: vec2f,
}

@group(0) @binding(0) var<uniform> params: FogColumnParams;
@group(0) @binding(0) var<storage, read_write> columns: array<FogColumn>;

fn pixel_of_column(column: vec2u) -> vec2f {
    return params.first_pixel + vec2f(column * fog.spacing);
}

@compute @workgroup_size(8, 8)
fn fog_columns_by_rays(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < fog.size) {
        var ray = camera_ray(pixel_of_column(id.xy));
        ray.length = min(ray.length, fog.range / length(ray.direction));
        ray.length = trace(ray, 0.0, PRESENT, NEAREST_SOLID).distance;
        columns[column_index(id.xy)] = column_along(ray);
    }
}

// An engine's surfaces need not be among the casters, so its columns end at its own pixels.
@compute @workgroup_size(8, 8)
fn fog_columns_by_pixels(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < fog.size) {
        let pixel = min(vec2u(max(pixel_of_column(id.xy), vec2f(0.0))), frame.size - 1u);
        columns[column_index(id.xy)] = column_to(vec2f(pixel), positions[receiver_index(pixel)].position);
    }
}

@compute @workgroup_size(8, 8)
fn fog_receivers(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= frame.size) {
        return;
    }
    let column = vec2u(id.x, id.y % fog.size.y);
    let quarter = id.y / fog.size.y * QUARTERS + quarter_of(column);
    positions[receiver_index(id.xy)] = PackedReceiver(quarter_position(columns[column_index(column)], quarter), NO_NORMAL);
    let any_normal = vec3f(0.0, 0.0, 1.0);
    store_material(id.xy, plain_material(any_normal, ALL_LAYERS), any_normal, 0.0);
}
