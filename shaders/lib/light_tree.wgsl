// Finds the lights whose boxes meet a box, or those of any position.

import package::lib::cells::{cells, find_cell, lists, place_of};
import package::lib::frame::{frame, NONE};

// Laid out as the nodes of the geometry are.
@group(0) @binding(0) var<storage> light_nodes: array<vec4u>;

var<private> scratch_light_stack: array<u32, 58>;

struct LightSearch {
    least: vec3f,
    most: vec3f,
    height: u32,
    // The part of a cell's list that is still to come.
    next: u32,
    end: u32,
}

fn lights_in(least: vec3f, most: vec3f) -> LightSearch {
    scratch_light_stack[0] = frame.roots.y;
    scratch_light_stack[1] = frame.roots.z;
    return LightSearch(least, most, 2u, 0u, 0u);
}

// The same search, in another tree of boxes.
fn boxes_in(root: u32, least: vec3f, most: vec3f) -> LightSearch {
    scratch_light_stack[0] = root;
    return LightSearch(least, most, 1u, 0u, 0u);
}

// Every light that may reach a position: its cell's, or the tree's where the frame has no cell.
fn lights_at(position: vec3f) -> LightSearch {
    let cell = find_cell(place_of(position));
    if cell == NONE {
        return lights_in(position, position);
    }
    return LightSearch(position, position, 0u, cells[cell].first, cells[cell].first + cells[cell].all);
}

fn overlap(at: u32, least: f32, most: f32) -> vec4<bool> {
    return (bitcast<vec4f>(light_nodes[at]) <= vec4f(most)) & (bitcast<vec4f>(light_nodes[at + 3u]) >= vec4f(least));
}

// The next light's id, or NONE.
fn next_light(search: ptr<function, LightSearch>) -> u32 {
    if (*search).next < (*search).end {
        (*search).next++;
        return lists[(*search).next - 1u];
    }
    let least = (*search).least;
    let most = (*search).most;
    while (*search).height > 0u {
        (*search).height--;
        let child = scratch_light_stack[(*search).height];
        if child >= 0xc0000000u {
            return child - 0xc0000000u;
        }
        let at = 8u * child;
        let near = overlap(at, least.x, most.x) & overlap(at + 1u, least.y, most.y) & overlap(at + 2u, least.z, most.z);
        let met = select(vec4u(NONE), light_nodes[at + 6u], near);
        if met.x != NONE { scratch_light_stack[(*search).height] = met.x; (*search).height++; }
        if met.y != NONE { scratch_light_stack[(*search).height] = met.y; (*search).height++; }
        if met.z != NONE { scratch_light_stack[(*search).height] = met.z; (*search).height++; }
        if met.w != NONE { scratch_light_stack[(*search).height] = met.w; (*search).height++; }
    }
    return NONE;
}
