// A forward renderer with a prepass. lampgrid's WGSL is put before this.

@group(0) @binding(0) var<uniform> clip_from_world: mat4x4f;

struct Lit {
    origin: vec3f,
    width: u32,
    bits: u32,
}

@group(1) @binding(0) var<uniform> lit: Lit;
@group(1) @binding(1) var<storage> lampgrid_lights: array<LampgridLight>;
@group(1) @binding(2) var<storage> lampgrid_lists: array<u32>;
@group(1) @binding(3) var<storage> lampgrid_pixel_lists: array<vec2u>;
@group(1) @binding(4) var<storage> lampgrid_tiles: array<vec2u>;
@group(1) @binding(5) var<storage> lampgrid_words: array<u32>;

struct Corner {
    @builtin(position) @invariant clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
}

@vertex
fn corner(@location(0) position: vec3f, @location(1) normal: vec3f) -> Corner {
    return Corner(clip_from_world * vec4f(position, 1.0), position, normal);
}

@fragment
fn prepass(corner: Corner) -> @location(0) vec4f {
    return vec4f(corner.normal, 0.0);
}

@fragment
fn shade(corner: Corner) -> @location(0) vec4f {
    let pixel = vec2u(corner.clip.xy);
    var lux = vec3f(0.0);
    for (var slot = 0u; slot < lampgrid_slots(pixel, lit.width); slot++) {
        let light = lampgrid_light_id(pixel, lit.width, slot);
        let unshadowed = lampgrid_irradiance(light, corner.position - lit.origin, corner.normal);
        lux += unshadowed * lampgrid_reach(pixel, lit.width, lit.bits, slot);
    }
    return vec4f(lux / (1.0 + lux), 1.0);
}
