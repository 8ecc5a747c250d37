// The engine's own geometry pass.

var<immediate> clip_from_world: mat4x4f;

struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) normal: vec3f,
}

@vertex
fn vertex(@location(0) position: vec3f, @location(1) normal: vec3f) -> Corner {
    return Corner(clip_from_world * vec4f(position, 1.0), normal);
}

@fragment
fn fragment(corner: Corner) -> @location(0) vec4f {
    return vec4f(corner.normal, 0.0);
}
