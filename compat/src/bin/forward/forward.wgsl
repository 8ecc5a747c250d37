// A floor of 64 × 64, seen from above and lit by the lights of each fragment's cell.

struct Lamp {
    position: vec3f,
    range: f32,
    emitted: vec4f,
}

const CELLS = 32u;
const CELL_SIZE = 2.0;

@group(0) @binding(0) var<storage> lamps: array<Lamp>;
// For each cell, where its list starts in `ids`, and how long it is.
@group(0) @binding(1) var<storage> spans: array<vec2u>;
@group(0) @binding(2) var<storage> ids: array<u32>;

struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
}

@vertex
fn corner(@builtin(vertex_index) index: u32) -> Corner {
    let uv = vec2f(vec2u(index & 1u, index >> 1u));
    return Corner(vec4f((2.0 * uv - 1.0) * vec2f(1.0, -1.0), 0.0, 1.0), vec3f(uv.x, 0.0, uv.y) * f32(CELLS) * CELL_SIZE);
}

@fragment
fn shade(corner: Corner) -> @location(0) vec4f {
    let cell = min(vec2u(corner.position.xz / CELL_SIZE), vec2u(CELLS - 1u));
    let span = spans[cell.y * CELLS + cell.x];
    var lux = vec3f(0.0);
    for (var entry = span.x; entry < span.x + span.y; entry++) {
        let lamp = lamps[ids[entry]];
        let offset = lamp.position - corner.position;
        let window = saturate(1.0 - pow(length(offset) / lamp.range, 4.0));
        lux += lamp.emitted.rgb * window * normalize(offset).y / dot(offset, offset);
    }
    return vec4f(lux / (1.0 + lux), 1.0);
}
