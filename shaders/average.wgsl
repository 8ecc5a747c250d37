// Keeps the mean of a pixel's samples.

import package::lib::frame::{frame, item_index};

struct Average {
    // Counted from 0.
    sample: u32,
}

var<immediate> job: Average;
@group(0) @binding(0) var<storage> source: array<vec4f>;
@group(0) @binding(0) var<storage, read_write> destination: array<vec4f>;

@compute @workgroup_size(64)
fn average(@builtin(global_invocation_id) id: vec3u) {
    let pixel = item_index(id);
    if pixel >= frame.size.x * frame.size.y {
        return;
    }
    var mean = source[pixel];
    if job.sample > 0u {
        mean = destination[pixel] + (mean - destination[pixel]) / f32(job.sample + 1u);
    }
    destination[pixel] = mean;
}
