// Keeps the mean of a pixel's samples.

import package::lib::math::item_index;

struct AverageParams {
    // The sample's pixel that is the first of the means.
    corner: vec2u,
    sample_columns: u32,
    columns: u32,
    // Of the new sample.
    weight: f32,
}

@group(0) @binding(0) var<uniform> params: AverageParams;
@group(0) @binding(0) var<storage> samples: array<vec4f>;
@group(0) @binding(0) var<storage, read_write> means: array<vec4f>;

@compute @workgroup_size(64)
fn average(@builtin(global_invocation_id) id: vec3u) {
    let pixel = item_index(id);
    if pixel < arrayLength(&means) {
        let at = vec2u(pixel % params.columns, pixel / params.columns) + params.corner;
        means[pixel] += (samples[at.y * params.sample_columns + at.x] - means[pixel]) * params.weight;
    }
}
