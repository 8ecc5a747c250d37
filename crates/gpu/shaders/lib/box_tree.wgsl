// Finds the boxes that meet a box: those of lights, or of changed casters.

import package::lib::bvh::{Node, ITEM};
import package::lib::math::NONE;

@group(0) @binding(0) var<storage> box_nodes: array<Node>;

// Three children a level in a tree of at most 18 levels, and the roots.
var<private> box_stack: array<u32, 58>;

struct BoxSearch {
    least: vec3f,
    most: vec3f,
    height: u32,
}

fn boxes_in(root: u32, least: vec3f, most: vec3f) -> BoxSearch {
    box_stack[0] = root;
    return BoxSearch(least, most, 1u);
}

// Makes a search go through another tree as well.
fn push_box(search: ptr<function, BoxSearch>, child: u32) {
    if child != NONE {
        box_stack[(*search).height] = child;
        (*search).height++;
    }
}

fn overlap(node: u32, axis: u32, least: f32, most: f32) -> vec4<bool> {
    return (box_nodes[node].planes[axis] <= vec4f(most)) & (box_nodes[node].planes[axis + 3u] >= vec4f(least));
}

// The next box's number, or NONE.
fn next_box(search: ptr<function, BoxSearch>) -> u32 {
    let least = (*search).least;
    let most = (*search).most;
    while (*search).height > 0u {
        (*search).height--;
        let child = box_stack[(*search).height];
        if child >= ITEM {
            return child - ITEM;
        }
        let near = overlap(child, 0u, least.x, most.x) & overlap(child, 1u, least.y, most.y) & overlap(child, 2u, least.z, most.z);
        let met = select(vec4u(NONE), box_nodes[child].children, near);
        push_box(search, met.x);
        push_box(search, met.y);
        push_box(search, met.z);
        push_box(search, met.w);
    }
    return NONE;
}
