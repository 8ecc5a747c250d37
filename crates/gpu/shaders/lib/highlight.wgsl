// What a surface reflects of an area light. Highlights are linearly transformed cosines (Heitz, Dupuy, Hill and
// Neubelt 2016). The twin of `highlight.rs` in `lampgrid-frame` and `area_shading.rs` in `lampgrid-cpu`.

import package::lib::brdf::{coat_share, fresnel, reflected_in_part, tint_of, transmitted, LEAST_ALPHA};
import package::lib::features::{HAS_FINISHES, OF_BACKS};
import package::lib::light::Light;
import package::lib::math::{greatest, unit_or, PI};
import package::lib::mirrors::mirror_of;
import package::lib::outline::{axes_across, is_dark, is_emitter, light_vector, next_outline, outlines_of, slope_of, Outline};
import package::lib::packing::GBufferMaterial;

const HIGHLIGHT_STEPS = 32u;
// A light has the highlight of a point up to the first of these slopes, in widths of the lobe, and one of its own
// shape from the second.
const SHAPED_SLOPES = vec2f(0.25, 0.75);
// A mirror shows an emitter in the detail that it has from this share of its distance.
const MIRROR_NEARNESS = 0.1;

@group(0) @binding(0) var highlight_table: texture_2d<f32>;

fn highlight_entry(at: vec2f, texel: u32) -> vec4f {
    let cell = min(vec2u(at), vec2u(HIGHLIGHT_STEPS - 2u));
    let first = vec2u(2u * cell.x + texel, cell.y);
    let within = at - vec2f(cell);
    return mix(
        mix(textureLoad(highlight_table, first, 0), textureLoad(highlight_table, first + vec2u(2u, 0u), 0), within.x),
        mix(textureLoad(highlight_table, first + vec2u(0u, 1u), 0), textureLoad(highlight_table, first + vec2u(2u, 1u), 0), within.x),
        within.y,
    );
}

fn square_to(normal: vec3f, vector: vec3f) -> vec3f {
    return unit_or(vector - normal * dot(normal, vector), axes_across(normal)[0]);
}

// What GGX reflects of an outline of 1 cd/m² if its Fresnel factor is 1, and the share of that which Schlick's term has.
fn shaped_highlight(outline: Outline, normal: vec3f, to_eye: vec3f, roughness: f32) -> vec2f {
    let cosine = min(abs(dot(normal, to_eye)), 1.0);
    let at = vec2f(clamp(roughness, sqrt(LEAST_ALPHA), 1.0), sqrt(1.0 - cosine)) * f32(HIGHLIGHT_STEPS - 1u);
    let map = highlight_entry(at, 0u);
    let sums = highlight_entry(at, 1u);
    // Twice, since little is left of a view along the normal but rounding.
    let tangent = square_to(normal, square_to(normal, to_eye));
    let to_cosine = transpose(mat3x3f(tangent * map.x + normal * map.y, cross(normal, tangent), tangent * map.z + normal * map.w));
    var mapped = outline;
    mapped.center = to_cosine * outline.center;
    mapped.axes = to_cosine * outline.axes;
    return vec2f(sums.x * max(light_vector(mapped, vec3f(0.0, 0.0, 1.0)).z, 0.0) / PI, sums.y / sums.x);
}

// How much of its highlight has the outline's shape. A lobe narrows sideways as the view grazes.
fn shaped_share(outline: Outline, normal: vec3f, to_eye: vec3f, roughness: f32) -> f32 {
    let width = max(roughness * roughness, LEAST_ALPHA) * mix(abs(dot(normal, to_eye)), 1.0, roughness);
    return saturate((slope_of(outline) / max(width, 1e-6) - SHAPED_SLOPES.x) / (SHAPED_SLOPES.y - SHAPED_SLOPES.x));
}

// With these `shares` of the base's highlight and the coat's.
fn reflected_from(outline: Outline, material: GBufferMaterial, smooth_normal: vec3f, to_eye: vec3f, shares: vec2f) -> vec3f {
    let vector = light_vector(outline, material.normal);
    if all(vector == vec3f(0.0)) {
        return vec3f(0.0);
    }
    let finish = material.finish;
    let coat = select(0.0, coat_share(finish, to_eye), HAS_FINISHES && finish.coat > 0.0);
    let shaped = vec2f(
        shaped_share(outline, material.normal, to_eye, material.roughness),
        select(0.0, shaped_share(outline, finish.coat_normal, to_eye, finish.coat_roughness), coat > 0.0),
    );
    var sum = length(vector) * reflected_in_part(material, smooth_normal, to_eye, unit_or(vector, material.normal), shares * (1.0 - shaped));
    if shaped.x > 0.0 && material.specular + material.metallic > 0.0 {
        let highlight = shaped_highlight(outline, material.normal, to_eye, material.roughness);
        let tint = mix(fresnel(material, highlight.y), mix(material.color, vec3f(1.0), highlight.y), material.metallic);
        sum += tint * (highlight.x * shares.x * shaped.x * (1.0 - coat));
    }
    if HAS_FINISHES && shaped.y > 0.0 {
        sum += shaped_highlight(outline, finish.coat_normal, to_eye, finish.coat_roughness).x * shares.y * shaped.y * coat;
    }
    return sum;
}

// The highlight of its mirror image, in the glass's tint.
fn transmitted_from(outline: Outline, material: GBufferMaterial, to_eye: vec3f) -> vec3f {
    let normal = material.normal;
    let vector = light_vector(outline, -normal);
    let shaped = shaped_share(outline, normal, to_eye, material.roughness);
    var mirrored = outline;
    mirrored.center = reflect(outline.center, normal);
    mirrored.axes = mat2x3f(reflect(outline.axes[0], normal), reflect(outline.axes[1], normal));
    let highlight = shaped_highlight(mirrored, normal, to_eye, material.roughness);
    let entering = tint_of(material) * (1.0 - greatest(fresnel(material, highlight.y)));
    return mix(length(vector) * transmitted(material, to_eye, unit_or(vector, normal)), entering * highlight.x, shaped);
}

// Luminance towards `to_eye`.
fn area_luminance(light: Light, position: vec3f, material: GBufferMaterial, smooth_normal: vec3f, to_eye: vec3f) -> vec3f {
    let nearness = clamp(4.0 * material.roughness * material.roughness, MIRROR_NEARNESS, 1.0);
    // An emitter is a surface too, which a mirror's ray shows, and clear glass lets the eye see.
    let shares = select(vec2f(1.0), 1.0 - mirror_of(material, to_eye).shares, is_emitter(light));
    let scattered = select(1.0, material.roughness * material.roughness, is_emitter(light));
    var sum = vec3f(0.0);
    var walk = outlines_of(light);
    while walk.next < walk.end {
        let outline = next_outline(light, position, nearness, &walk);
        if is_dark(outline) {
            continue;
        }
        if OF_BACKS {
            sum += outline.luminance * scattered * transmitted_from(outline, material, to_eye);
        } else {
            sum += outline.luminance * reflected_from(outline, material, smooth_normal, to_eye, shares);
        }
    }
    return sum;
}
