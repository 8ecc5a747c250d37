// The engine's own shading, from lampgrid's clusters and masks: the lux on each pixel.

struct Job {
    width: u32,
    bits: u32,
}

var<immediate> job: Job;
@group(0) @binding(0) var<storage> lampgrid_lights: array<LampgridLight>;
@group(0) @binding(1) var<storage> lampgrid_lists: array<u32>;
@group(0) @binding(2) var<storage> lampgrid_pixel_lists: array<vec2u>;
@group(0) @binding(3) var<storage> lampgrid_tiles: array<vec2u>;
@group(0) @binding(4) var<storage> lampgrid_words: array<u32>;
@group(0) @binding(5) var<storage> points: array<vec4f>;
@group(0) @binding(6) var<storage, read_write> lux: array<vec4f>;

// All that this engine shows faces up.
@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let index = id.y * job.width + id.x;
    var sum = vec3f(0.0);
    for (var slot = 0u; slot < lampgrid_slots(id.xy, job.width); slot++) {
        let light = lampgrid_light_id(id.xy, job.width, slot);
        sum += lampgrid_reach(id.xy, job.width, job.bits, slot) * lampgrid_irradiance(light, points[index].xyz, vec3f(0.0, 1.0, 0.0));
    }
    lux[index] = vec4f(sum, 1.0);
}
