// Writes edited items to their places in a buffer: one dispatch where a copy would need thousands.

import package::lib::frame::item_index;

struct Scatter {
    items: u32,
    // The words that are given of each item, and those that it has.
    words_each: u32,
    stride: u32,
}

var<immediate> job: Scatter;
// The items' indices, then the items.
@group(0) @binding(0) var<storage> source: array<u32>;
@group(0) @binding(0) var<storage, read_write> destination: array<u32>;

@compute @workgroup_size(64)
fn scatter(@builtin(global_invocation_id) id: vec3u) {
    let word = item_index(id);
    let item = word / job.words_each;
    if item < job.items {
        destination[source[item] * job.stride + word % job.words_each] = source[job.items + word];
    }
}
