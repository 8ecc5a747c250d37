// What every pass of a frame is told. Positions are relative to the frame's origin.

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
    // The region's size in pixels.
    size: vec2u,
    // Of the instances, of the lights with bounds, and of those without.
    roots: vec3u,
    soft_rays: u32,
    // For shadow maps: every caster lies within this distance of the origin.
    radius: f32,
}

// What a frame asked for. A count above its buffer's room tells the host to grow the buffer.
struct Counters {
    cells: atomic<u32>,
    entries: atomic<u32>,
    // The most that `entries` has been, which stays high if that wraps.
    most_entries: atomic<u32>,
    longest_list: atomic<u32>,
    dropped: atomic<u32>,
    band_words: atomic<u32>,
    most_band_words: atomic<u32>,
    wide_lights: atomic<u32>,
    // Pages in the table, pages that are read, those of them that the pool lacked, and those left to rays.
    pages_listed: atomic<u32>,
    pages_needed: atomic<u32>,
    pages_absent: atomic<u32>,
    pages_failed: atomic<u32>,
    batches: atomic<u32>,
    casters: atomic<u32>,
}

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(0) var<storage, read_write> counters: Counters;

const NONE = 0xffffffffu;
const PI = 3.14159265;
// Distances that differ by less than this share are equal but for rounding.
const TIE = 4e-6;

// Bits of `features`.
const ALPHA = 1u;
const TEXTURES = 2u;
const UNLIT = 4u;
const SOFT = 8u;
const REST = 16u;
const BOUNCE = 32u;
const IRRADIANCE = 64u;
const SHADOWS = 128u;
const FRUSTUM = 256u;
const HYBRID = 512u;
const SOFTWARE = 1024u;

// `cargo xtask shaders` turns this number into specialisation constant 0, so that a pipeline
// holds only the code that its scene needs.
fn features() -> u32 {
    return 0x5bec0000u;
}

fn has(feature: u32) -> bool {
    return (features() & feature) != 0u;
}

struct Ray {
    origin: vec3f,
    direction: vec3f,
    length: f32,
}

// The ray through a point of the region, from the near plane to the far one, in units of depth.
fn camera_ray(pixel: vec2f) -> Ray {
    let screen = (pixel + frame.first_sample) * frame.pixel_size;
    let across = frame.right * screen.x - frame.up * screen.y;
    // No `if` on a uniform alone: for that, lavapipe 22 may compile the shader again in every frame, and leak it.
    let parallel = f32(frame.orthographic);
    let direction = frame.forward + across * (1.0 - parallel);
    return Ray(frame.eye + across * parallel + direction * frame.near, direction, frame.far - frame.near);
}

fn towards_eye(position: vec3f) -> vec3f {
    return select(normalize(frame.eye - position), -frame.forward, frame.orthographic != 0u);
}

// The side of a pixel at a position.
fn pixel_size_at(position: vec3f) -> f32 {
    return frame.pixel_size * select(dot(frame.forward, position - frame.eye), 1.0, frame.orthographic != 0u);
}

fn pixel_index(pixel: vec2u) -> u32 {
    return pixel.y * frame.size.x + pixel.x;
}

// Long rows of work are dispatched in two dimensions, 32,768 groups of 64 to a row.
fn item_index(id: vec3u) -> u32 {
    return id.y * (32768u * 64u) + id.x;
}

fn greatest(v: vec3f) -> f32 {
    return max(v.x, max(v.y, v.z));
}

fn unit_or(v: vec3f, otherwise: vec3f) -> vec3f {
    // Scaled first, since the square of a tiny triangle's normal underflows.
    let size = greatest(abs(v));
    return select(otherwise, normalize(v / size), size > 1e-30);
}
