// What each slice of fog sends to the camera of the lights that its mask lets through.
// The twin of `fog/scatter.rs` in `lampgrid-cpu`, which gives the reasons.

import package::lib::fog::{
    fog, column_index, opacity_of, optical_depth, phase, quarter_length, quarter_position, slice_index, FogColumn, QUARTERS,
};
import package::lib::frame::{frame, pixel_size_at, receiver_index};
import package::lib::light::{incident, is_directional, Light};
import package::lib::lights::{lights, kept_in_air};
import package::lib::math::TILE_SIDE;
import package::lib::profile::profile_share;
import package::lib::reach_pass::{params, light_in_slot, stored_visibility, task_at};

@group(0) @binding(0) var<storage> columns: array<FogColumn>;
@group(0) @binding(0) var<storage, read_write> scattered: array<vec4f>;

// Of a column's width.
const BLUR = 0.25;
const BRIGHTEST = 1e34;

// The mean of 1 ÷ distance² over a quarter of a slice, over its value at the quarter's middle.
fn nearness(light: Light, column: FogColumn, middle: vec3f) -> f32 {
    let offset = light.position - middle;
    let aside = cross(offset, column.direction);
    let along = dot(offset, column.direction);
    let blur = BLUR * f32(fog.spacing) * pixel_size_at(middle);
    let gap = sqrt(dot(aside, aside) + blur * blur + 1e-30);
    let span = quarter_length(column);
    let squared = dot(offset, offset);
    if is_directional(light) || squared > 100.0 * (span * span + blur * blur) {
        return 1.0;
    }
    return squared * atan2(gap * span, gap * gap + along * along - 0.25 * span * span) / max(gap * span, 1e-30);
}

// `shares` are what each quarter takes out of the ray that reaches the camera.
fn from_light(light: Light, column: FogColumn, slice: u32, shares: vec4f) -> vec3f {
    var sum = vec3f(0.0);
    var lit = 0.0;
    for (var quarter = 0u; quarter < QUARTERS; quarter++) {
        let middle = quarter_position(column, slice * QUARTERS + quarter);
        let arriving = incident(light, middle);
        let lux = arriving.lux * profile_share(light, middle) * kept_in_air(light, middle, arriving);
        let turned = phase(dot(arriving.towards, column.direction));
        sum += lux * (nearness(light, column, middle) * turned * shares[quarter]);
        lit += f32(any(lux > vec3f(0.0)));
    }
    return sum * (f32(QUARTERS) / max(lit, 1.0));
}

fn shares_of(column: FogColumn, slice: u32) -> vec4f {
    let span = quarter_length(column);
    var passed = exp(-optical_depth(column, 0.0, f32(slice * QUARTERS) * span));
    var shares: vec4f;
    for (var quarter = 0u; quarter < QUARTERS; quarter++) {
        shares[quarter] = passed * opacity_of(optical_depth(column, f32(slice * QUARTERS + quarter) * span, span));
        passed -= shares[quarter];
    }
    return shares;
}

@compute @workgroup_size(8, 8)
fn fog_scatter(@builtin(global_invocation_id) id: vec3u) {
    let at = id.xy + vec2u(0u, TILE_SIDE * params.first_row);
    if any(at >= frame.size) {
        return;
    }
    let task = task_at(at, 0u);
    var sum = vec3f(0.0);
    if task.list_length > 0u {
        let column = columns[column_index(vec2u(at.x, at.y % fog.size.y))];
        let slice = at.y / fog.size.y;
        let shares = shares_of(column, slice);
        for (var slot = 0u; slot < min(task.list_length, task.end_slot); slot++) {
            let visibility = stored_visibility(task, slot);
            if any(visibility > vec3f(0.0)) {
                sum += visibility * from_light(lights[light_in_slot(task, slot)], column, slice, shares);
            }
        }
    }
    scattered[receiver_index(at)] = vec4f(min(sum, vec3f(BRIGHTEST)) * fog.color, 0.0);
}

// Gives each slice the sum of those up to it.
@compute @workgroup_size(8, 8)
fn fog_sum(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= fog.size) {
        return;
    }
    var sum = vec4f(0.0);
    for (var slice = 0u; slice < fog.slices; slice++) {
        sum += scattered[slice_index(id.xy, slice)];
        scattered[slice_index(id.xy, slice)] = sum;
    }
}
