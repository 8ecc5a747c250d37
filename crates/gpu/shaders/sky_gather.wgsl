// Gives each pixel the shares of the sky's directions that its neighbours along one axis have traced. The
// twin of `sky/links.rs` and `sky/gather.rs` in `lampgrid-cpu`.

import package::lib::frame::{frame, pixel_size_at, receiver_index};
import package::lib::light::ALL_LAYERS;
import package::lib::math::{Ray, NONE};
import package::lib::packing::unpack_normal;
import package::lib::receivers::{positions, material_at};
import package::lib::sky_light::sky;
import package::lib::sky_shading::{ramp, sharpest_lobe};
import package::lib::sky_sums::{open_sums, whole_sums};
import package::lib::trace::is_clear;

struct SkyGatherParams {
    // One pixel along a row, or along a column.
    axis: vec2u,
}

@group(0) @binding(0) var<uniform> params: SkyGatherParams;
// What each pixel is to the next.
@group(0) @binding(0) var<storage, read_write> sky_links: array<u32>;
@group(0) @binding(0) var<storage, read_write> open_out: array<vec4f>;
@group(0) @binding(0) var<storage, read_write> whole_out: array<vec4f>;

const APART = 0u;
const JOINED = 1u;
// By a wall that the camera does not see, since it is edge on or culled.
const WALLED = 2u;

fn is_one_surface(first: u32, second: u32) -> bool {
    let a = positions[first];
    let b = positions[second];
    let normals = mat2x3f(unpack_normal(a.normal), unpack_normal(b.normal));
    let step = b.position - a.position;
    let height = 0.5 * dot(step, normals[0] + normals[1]);
    let is_flush = dot(normals[0], normals[1]) >= sky.least_cosine && abs(height) <= sky.most_slope * length(step);
    return a.normal != NONE && b.normal != NONE && is_flush;
}

fn has_no_wall(first: u32, second: u32) -> bool {
    let lift = sky.most_slope * pixel_size_at(positions[first].position);
    let start = positions[first].position + unpack_normal(positions[first].normal) * lift;
    let end = positions[second].position + unpack_normal(positions[second].normal) * lift;
    return is_clear(Ray(start, end - start, 1.0), ALL_LAYERS);
}

// An invocation has the links from one multiple of the spacing to the next. One ray tries them all, and only
// if that fails does each get its own.
@compute @workgroup_size(8, 8)
fn sky_link(@builtin(global_invocation_id) id: vec3u) {
    let across = id.xy * params.axis.yx;
    let shift = dot(sky.first_pixel, params.axis) % sky.spacing;
    let span = dot(id.xy, params.axis);
    let start = max(span * sky.spacing, shift) - shift;
    let end = min((span + 1u) * sky.spacing - shift, dot(frame.size, params.axis) - 1u);
    if any(across >= frame.size) || start >= end {
        return;
    }
    let stride = receiver_index(params.axis);
    let first = receiver_index(across) + start * stride;
    let count = end - start;
    var joined = 0u;
    for (var link = 0u; link < count; link++) {
        joined |= u32(is_one_surface(first + link * stride, first + (link + 1u) * stride)) << link;
    }
    var walled = 0u;
    // The bit after the links' stands for them all. One loop, so that the walk is compiled once.
    let all_links = 1u << count;
    var untried = joined | select(0u, all_links, joined == all_links - 1u);
    while untried != 0u {
        let link = firstLeadingBit(untried);
        let ends = first + select(link + vec2u(0u, 1u), vec2u(0u, count), link == count) * stride;
        let is_open = has_no_wall(ends.x, ends.y);
        walled |= u32(!is_open) << link;
        untried = select(untried ^ (1u << link), 0u, is_open && link == count);
    }
    for (var link = 0u; link < count; link++) {
        sky_links[first + link * stride] = select(select(APART, JOINED, ((joined >> link) & 1u) != 0u), WALLED, ((walled >> link) & 1u) != 0u);
    }
}

// How many pixels on one side of a pixel can lend it their sums.
struct Lenders {
    on_surface: u32,
    before_wall: u32,
}

// There are `room` pixels on that side, each `stride` on from the last. It wraps, for those behind.
fn lenders_along(own: u32, first_link: u32, stride: u32, room: u32) -> Lenders {
    let normal = unpack_normal(positions[own].normal);
    var found = Lenders(0u, 0u);
    for (var steps = 0u; steps < min(room, sky.spacing - 1u); steps++) {
        let link = sky_links[first_link + steps * stride];
        if link == WALLED {
            break;
        }
        let is_alike = dot(unpack_normal(positions[own + (steps + 1u) * stride].normal), normal) >= sky.least_cosine;
        found.on_surface += u32(found.on_surface == steps && link == JOINED && is_alike);
        found.before_wall++;
    }
    return found;
}

fn is_near(own: u32, other: u32) -> bool {
    let position = positions[own].position;
    let farthest = sky.near_spacings * f32(sky.spacing) * pixel_size_at(position);
    return positions[other].normal != NONE && distance(positions[other].position, position) <= farthest;
}

@compute @workgroup_size(8, 8)
fn sky_gather(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= frame.size) {
        return;
    }
    let own = receiver_index(id.xy);
    var open = open_sums[own];
    var whole = whole_sums[own];
    if positions[own].normal != NONE {
        let stride = receiver_index(params.axis);
        let place = dot(id.xy, params.axis);
        let ahead = lenders_along(own, own, stride, dot(frame.size, params.axis) - 1u - place);
        let behind = lenders_along(own, own - stride, 0u - stride, place);
        let lent = vec4f(1.0, 1.0, 1.0, ramp(sky.shared_gloss, sharpest_lobe(material_at(id.xy)).w));
        // The pixels `forth` ahead and `back` behind have the same share.
        for (var forth = 1u; forth < sky.spacing; forth++) {
            let back = sky.spacing - forth;
            let others = vec2u(own + forth * stride, own - back * stride);
            var lends = vec2(forth <= ahead.on_surface, back <= behind.on_surface);
            var trust = 1.0;
            if !any(lends) {
                lends = vec2(forth <= ahead.before_wall && is_near(own, others.x), back <= behind.before_wall && is_near(own, others.y));
                trust = sky.loose_weight;
            }
            let nearness = vec2f(f32(back), f32(forth)) * vec2f(lends);
            let weights = nearness * (trust / max(nearness.x + nearness.y, 1.0));
            let lenders = select(vec2u(own), others, lends);
            open += lent * (weights.x * open_sums[lenders.x] + weights.y * open_sums[lenders.y]);
            whole += lent * (weights.x * whole_sums[lenders.x] + weights.y * whole_sums[lenders.y]);
        }
    }
    open_out[own] = open;
    whole_out[own] = whole;
}
