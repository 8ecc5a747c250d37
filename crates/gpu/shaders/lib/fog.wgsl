// Fog, and the columns in which it is sampled. The twin of `FogGrid`, and of `fog/medium.rs` in `lampgrid-cpu`.

import package::lib::frame::camera_ray;
import package::lib::math::{Ray, PI};

struct Fog {
    color: vec3f,
    density: f32,
    anisotropy: f32,
    range: f32,
    // From the frame's origin.
    base_height: f32,
    // 0 for even fog.
    inverse_falloff: f32,
    first_column: vec2u,
    size: vec2u,
    spacing: u32,
    slices: u32,
}

@group(0) @binding(0) var<uniform> fog: Fog;

// A camera's ray up to where the fog ends for it.
struct FogColumn {
    origin: vec3f,
    length: f32,
    // A unit vector.
    direction: vec3f,
}

const QUARTERS = 4u;
// Below this, 1 − exp(−x) is lost in rounding.
const THIN = 1e-3;

// `ray` is in units of depth.
fn column_along(ray: Ray) -> FogColumn {
    let stretch = length(ray.direction);
    return FogColumn(ray.origin, min(ray.length * stretch, fog.range), ray.direction / stretch);
}

// To the receiver of a pixel or a fragment. Where there is no surface, its position is zero.
fn column_to(pixel: vec2f, position: vec3f) -> FogColumn {
    let ray = camera_ray(pixel);
    if all(position == vec3f(0.0)) {
        return column_along(ray);
    }
    return column_along(Ray(ray.origin, position - ray.origin + 1e-12 * ray.direction, 1.0));
}

fn column_index(column: vec2u) -> u32 {
    return column.y * fog.size.x + column.x;
}

// The receivers lie slice by slice, so that those of a tile are neighbours in the world.
fn slice_index(column: vec2u, slice: u32) -> u32 {
    return column_index(column) + slice * fog.size.x * fog.size.y;
}

fn quarter_of(column: vec2u) -> u32 {
    let odd = (fog.first_column + column) & vec2u(1u);
    return 2u * (odd.x ^ odd.y) + odd.y;
}

fn quarter_length(column: FogColumn) -> f32 {
    return column.length / f32(QUARTERS * fog.slices);
}

// The middle of a quarter, counted from the column's first.
fn quarter_position(column: FogColumn, quarter: u32) -> vec3f {
    return column.origin + column.direction * ((f32(quarter) + 0.5) * quarter_length(column));
}

fn opacity_of(optical_depth: f32) -> f32 {
    return select(1.0 - exp(-optical_depth), optical_depth, optical_depth < THIN);
}

// Over `span` of a column, from `start` on.
fn optical_depth(column: FogColumn, start: f32, span: f32) -> f32 {
    let climb = column.direction.y * span * fog.inverse_falloff;
    let first = (column.origin.y + column.direction.y * start - fog.base_height) * fog.inverse_falloff;
    let low = min(first, first + climb);
    let rise = max(abs(climb), 1e-20);
    let below = clamp(-low, 0.0, rise);
    return fog.density * span * ((below + exp(-max(low, 0.0)) * opacity_of(rise - below)) / rise);
}

// Henyey and Greenstein's, for the cosine of the angle through which light is turned.
fn phase(cosine: f32) -> f32 {
    let g = fog.anisotropy;
    let squared = 1.0 + g * g - 2.0 * g * cosine;
    return (1.0 - g * g) / (4.0 * PI * squared * sqrt(squared));
}
