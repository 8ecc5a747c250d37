// What every pass over one array of receivers is told. Positions are relative to the frame's origin.

import package::lib::features::OF_RAYS;
import package::lib::math::Ray;
import package::lib::outline::axes_across;

struct Frame {
    eye: vec3f,
    near: f32,
    right: vec3f,
    far: f32,
    up: vec3f,
    // A pixel's side: at a depth of 1, or everywhere for an orthographic camera.
    pixel_size: f32,
    forward: vec3f,
    orthographic: u32,
    // The rows that turn a position into cells: the grid's u, v and normal over the cell size.
    grid_u: vec3f,
    cell_size: f32,
    grid_v: vec3f,
    cutoff_lux: f32,
    grid_normal: vec3f,
    // The most lights that a cell keeps.
    capacity: u32,
    ambient: vec3f,
    mask_bits: u32,
    // Where the sample of the region's first pixel lies, in pixels from the image's centre.
    first_sample: vec2f,
    // The receivers' columns and rows. Those that are not pixels lie in rows one tile wide.
    size: vec2u,
    bvh_root: u32,
    instances: u32,
    // Where the tiles' spans start, after the receivers'.
    first_tile_span: u32,
    soft_rays: u32,
    // For shadow maps: every caster lies within this distance of the origin.
    caster_radius: f32,
    anisotropy: f32,
    // Every instance lies within this distance of the origin.
    scene_radius: f32,
    // With a flat tree, these together stand for `bvh_root`. See `FlatRoots` in `lampgrid-trace`.
    casters_root: u32,
    loose_root: u32,
    shadowless_root: u32,
}

@group(0) @binding(0) var<uniform> frame: Frame;

struct OwnRay {
    origin: vec3f,
    // How far apart the rays of neighbouring pixels would be.
    width: f32,
    direction: vec3f,
}

// See `own_rays.wgsl`.
var<private> own_ray: OwnRay;

// The ray through a point of the region, from the near plane to the far one, in units of depth.
fn camera_ray(pixel: vec2f) -> Ray {
    if OF_RAYS {
        return Ray(own_ray.origin + axes_across(own_ray.direction) * pixel * own_ray.width, own_ray.direction, 1e30);
    }
    let screen = (pixel + frame.first_sample) * frame.pixel_size;
    let across = frame.right * screen.x - frame.up * screen.y;
    // No `if` on a uniform alone: for that, lavapipe 22 may compile the shader again in every frame, and leak it.
    let parallel = f32(frame.orthographic);
    let direction = frame.forward + across * (1.0 - parallel);
    return Ray(frame.eye + across * parallel + direction * frame.near, direction, frame.far - frame.near);
}

fn towards_eye(position: vec3f) -> vec3f {
    if OF_RAYS {
        return -own_ray.direction;
    }
    return select(normalize(frame.eye - position), -frame.forward, frame.orthographic != 0u);
}

// The side of a pixel at a position.
fn pixel_size_at(position: vec3f) -> f32 {
    return frame.pixel_size * select(dot(frame.forward, position - frame.eye), 1.0, frame.orthographic != 0u);
}

// From a receiver's column and row.
fn receiver_index(at: vec2u) -> u32 {
    return at.y * frame.size.x + at.x;
}
