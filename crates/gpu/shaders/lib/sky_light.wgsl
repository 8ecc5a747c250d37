// The sky's image and tables. The twin of `lampgrid-sky`.

import package::lib::math::{unit_or, PI};

const SKY_LEVELS = 8u;
const LOBE_TABLE_SIDE = 32u;

struct SkyFrame {
    // Rows.
    image_from_world: array<vec4f, 3>,
    // Of each level in `sky_texels`: its first texel, its columns and its rows.
    levels: array<vec4u, SKY_LEVELS>,
    // The integral over the sphere, before the intensity.
    total: vec3f,
    intensity: f32,
    first_lobe: u32,
    // A direction takes two texels: itself, and its weight.
    first_direction: u32,
    shows_background: u32,
    // From here on, as in `SkySampling`.
    parts: u32,
    spacing: u32,
    rays: u32,
    gloss_rays: u32,
    loose_weight: f32,
    least_cosine: f32,
    most_slope: f32,
    near_spacings: f32,
    least_frost: f32,
    shared_gloss: vec2f,
    spread_gloss: vec2f,
    matt_gloss: vec2f,
    // Where the first of the pixels that trace rays lies in the whole image.
    first_pixel: vec2u,
}

@group(0) @binding(0) var<uniform> sky: SkyFrame;
@group(0) @binding(0) var<storage> sky_texels: array<vec4f>;
@group(0) @binding(0) var sky_background: texture_2d<f32>;

fn to_image(direction: vec3f) -> vec3f {
    let rows = sky.image_from_world;
    return vec3f(dot(rows[0].xyz, direction), dot(rows[1].xyz, direction), dot(rows[2].xyz, direction));
}

fn from_image(direction: vec3f) -> vec3f {
    let rows = sky.image_from_world;
    return rows[0].xyz * direction.x + rows[1].xyz * direction.y + rows[2].xyz * direction.z;
}

// Where a direction of the world lies in the unit square of a panorama.
fn place_of(direction: vec3f) -> vec2f {
    let turned = to_image(direction);
    let level = length(turned.xz);
    let around = select(atan2(turned.z, turned.x), 0.0, level == 0.0);
    return vec2f(0.5 + around / (2.0 * PI), atan2(level, turned.y) / PI);
}

// The four texels around a place.
struct Quad {
    columns: vec2u,
    rows: vec2u,
    within: vec2f,
}

fn quad_at(place: vec2f, size: vec2u) -> Quad {
    // A turn further on, so that it is never negative.
    let at = max((place + vec2f(1.0, 0.0)) * vec2f(size) - 0.5, vec2f(0.0));
    let first = vec2u(at);
    return Quad((first.x + vec2u(0u, 1u)) % size.x, min(first.y + vec2u(0u, 1u), vec2u(size.y - 1u)), fract(at));
}

fn texel_within(first: u32, columns: u32, quad: Quad) -> vec4f {
    let upper = first + quad.rows.x * columns + quad.columns;
    let lower = first + quad.rows.y * columns + quad.columns;
    return mix(
        mix(sky_texels[upper.x], sky_texels[upper.y], quad.within.x),
        mix(sky_texels[lower.x], sky_texels[lower.y], quad.within.x),
        quad.within.y,
    );
}

fn level_at(level: u32, place: vec2f) -> vec3f {
    let stored = sky.levels[level];
    return texel_within(stored.x, stored.y, quad_at(place, stored.yz)).rgb;
}

fn background_texel(column: u32, row: u32) -> vec3f {
    return textureLoad(sky_background, vec2u(column, row), 0).rgb;
}

fn background_towards(direction: vec3f) -> vec3f {
    let quad = quad_at(place_of(direction), textureDimensions(sky_background));
    let upper = mix(background_texel(quad.columns.x, quad.rows.x), background_texel(quad.columns.y, quad.rows.x), quad.within.x);
    let lower = mix(background_texel(quad.columns.x, quad.rows.y), background_texel(quad.columns.y, quad.rows.y), quad.within.x);
    return sky.intensity * mix(upper, lower, quad.within.y);
}

// Before the intensity.
fn blurred_image(direction: vec3f, roughness: f32) -> vec3f {
    let over_first = roughness * roughness * f32(1u << (SKY_LEVELS - 2u));
    let level = select(1.0 + log2(max(over_first, 1.0)), over_first, over_first < 1.0);
    let finer = min(u32(level), SKY_LEVELS - 2u);
    let place = place_of(direction);
    return mix(level_at(finer, place), level_at(finer + 1u, place), level - f32(finer));
}

// A normal of zero faces every direction in turn.
fn sky_irradiance(normal: vec3f) -> vec3f {
    return sky.intensity * select(PI * level_at(SKY_LEVELS - 1u, place_of(normal)), sky.total, all(normal == vec3f(0.0)));
}

struct Lobe {
    albedo: f32,
    grazing: f32,
    diffuse_grazing: f32,
    center: vec3f,
}

fn lobe_of(normal: vec3f, roughness: f32, to_eye: vec3f) -> Lobe {
    let cosine = dot(normal, to_eye);
    let at = saturate(vec2f(sqrt(abs(cosine)), roughness)) * f32(LOBE_TABLE_SIDE - 1u);
    let first = min(vec2u(at), vec2u(LOBE_TABLE_SIDE - 2u));
    let quad = Quad(first.x + vec2u(0u, 1u), first.y + vec2u(0u, 1u), at - vec2f(first));
    let entry = texel_within(sky.first_lobe, LOBE_TABLE_SIDE, quad);
    let away = normal * cosine - to_eye;
    let angle = entry.z * atan2(length(away), abs(cosine));
    return Lobe(entry.x, entry.y, entry.w, normal * cos(angle) + unit_or(away, vec3f(0.0)) * sin(angle));
}
