// Keeps the mean of a pixel's samples.

import package::lib::math::item_index;

struct AverageParams {
    // Of the new sample: 1 for the first.
    weight: f32,
}

@group(0) @binding(0) var<uniform> params: AverageParams;
@group(0) @binding(0) var<storage> samples: array<vec4f>;
@group(0) @binding(0) var<storage, read_write> means: array<vec4f>;

@compute @workgroup_size(64)
fn average(@builtin(global_invocation_id) id: vec3u) {
    let pixel = item_index(id);
    if pixel < arrayLength(&means) {
        let mean = means[pixel] + (samples[pixel] - means[pixel]) * params.weight;
        means[pixel] = select(mean, samples[pixel], params.weight == 1.0);
    }
}
