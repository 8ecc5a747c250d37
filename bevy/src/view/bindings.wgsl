// The twin of `bindings.rs`. `docs/engines.md` has the layouts of the lists and the masks.

#define_import_path lampgrid::bindings

#import lampgrid::rectangle::Rectangle

struct Params {
    fog_color: vec3f,
    // 0 where there is no fog.
    fog_density: f32,
    fog_range: f32,
    fog_base_height: f32,
    // 0 for even fog.
    fog_inverse_falloff: f32,
    mask_bits: u32,
    is_tinted: u32,
    has_radiance: u32,
    rectangle_count: u32,
}

const KIND_BITS: u32 = 3u;
const POINT: u32 = 1u;
const SPOT: u32 = 2u;
const SUN: u32 = 3u;
const RECTANGLE: u32 = 4u;

@group(2) @binding(0) var<uniform> params: Params;
// Bounce light seen through the fog, and the fog's own light. It has the viewport's size.
@group(2) @binding(1) var radiance: texture_2d<f32>;
@group(2) @binding(2) var<storage> lists: array<u32>;
@group(2) @binding(3) var<storage> pixel_lists: array<vec2u>;
@group(2) @binding(4) var<storage> tiles: array<vec2u>;
@group(2) @binding(5) var<storage> words: array<u32>;
@group(2) @binding(6) var<storage> sources: array<u32>;
@group(2) @binding(7) var<storage> rectangles: array<Rectangle>;
