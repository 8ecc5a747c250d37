// A `RectLight`, by linearly transformed cosines (Heitz and others, 2016), as Bevy has it for its eight.

#define_import_path lampgrid::rectangle

#import bevy_pbr::lighting
#import bevy_pbr::lighting::{LAYER_BASE, LAYER_CLEARCOAT, LightingInput}
#import bevy_pbr::mesh_view_bindings
#import bevy_render::maths::{PI, orthonormalize}

struct Rectangle {
    position: vec3f,
    half_width: vec3f,
    half_height: vec3f,
    luminance: vec3f,
    range: f32,
}

const COAT_REFLECTANCE: f32 = 0.04;

// The share of a transformed cosine lobe around the normal that the rectangle fills.
fn filled(light: Rectangle, surface: ptr<function, LightingInput>, cosine_from_lobe: mat3x3f) -> f32 {
    let normal = (*surface).layers[LAYER_BASE].N;
    // Bevy takes a tangent from the view, which has none if it is along the normal.
    let to_eye = (*surface).V + 1e-4 * orthonormalize(normal)[0];
    let right = light.position + light.half_width;
    let left = light.position - light.half_width;
    let up = light.half_height;
    let corners = array(right - up, left - up, left + up, right + up);
    return lighting::ltc_integrate_quad(normal, to_eye, (*surface).P, cosine_from_lobe, corners);
}

#ifdef AREA_LIGHT_LUTS
const TABLE_SIDE: f32 = 64.0;

// A layer's highlight: the share of its lobe that is filled, and the weights of its reflectance and of the rest.
fn highlight(light: Rectangle, surface: ptr<function, LightingInput>, layer: u32, matt: f32) -> vec3f {
    let at = vec2f((*surface).layers[layer].perceptual_roughness, sqrt(saturate(1.0 - (*surface).layers[layer].NdotV)));
    let uv = (at * (TABLE_SIDE - 1.0) + 0.5) / TABLE_SIDE;
    let fit = textureSampleLevel(mesh_view_bindings::area_light_luts, mesh_view_bindings::area_light_luts_sampler, uv, 0, 0.0);
    let weights = textureSampleLevel(mesh_view_bindings::area_light_luts, mesh_view_bindings::area_light_luts_sampler, uv, 1, 0.0);
    return vec3f(filled(light, surface, mat3x3f(fit.x, 0.0, fit.y, 0.0, 1.0, 0.0, fit.z, 0.0, fit.w)), weights.xy);
}
#else
// Without Bevy's tables it is that of a point light, blurred by the rectangle's apparent size.
fn highlight(light: Rectangle, surface: ptr<function, LightingInput>, layer: u32, matt: f32) -> vec3f {
    let to_light = light.position - (*surface).P;
    let spread = sqrt(length(light.half_width) * length(light.half_height) / dot(to_light, to_light));
    let roughness = saturate(length(vec2f((*surface).layers[layer].roughness, 0.5 * spread)));
    let angles = lighting::derive_lighting_input((*surface).layers[layer].N, (*surface).V, normalize(to_light));
    let visible = lighting::V_SmithGGXCorrelated(roughness, (*surface).layers[layer].NdotV, angles.NdotL);
    let lobe = lighting::D_GGX(roughness, angles.NdotH) * visible;
    return vec3f(PI * matt * lobe, 1.0, lighting::F_Schlick(0.0, 1.0, angles.LdotH));
}
#endif

fn rectangle_light(light: Rectangle, surface: ptr<function, LightingInput>) -> vec3f {
    let from_light = (*surface).P - light.position;
    let window = lighting::getRangeFalloff(dot(from_light, from_light), 1.0 / (light.range * light.range));
    if window == 0.0 || dot(from_light, cross(light.half_height, light.half_width)) <= 0.0 {
        return vec3f(0.0);
    }
    let matt = filled(light, surface, mat3x3f(1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0));
    let base = highlight(light, surface, LAYER_BASE, matt);
    let reflectance = mix((*surface).F0_dielectric, (*surface).F0_metallic, (*surface).metallic);
    let gloss = base.x * mix(vec3f(base.z), vec3f(base.y), reflectance);
    var reflected = matt * (*surface).diffuse_color + gloss;
    if (*surface).clearcoat_strength > 0.0 {
        let coat = highlight(light, surface, LAYER_CLEARCOAT, matt);
        let coated = (*surface).clearcoat_strength * mix(coat.z, coat.y, COAT_REFLECTANCE);
        reflected = (reflected - coated * gloss) * (1.0 - coated) + coated * coat.x;
    }
    return reflected * light.luminance * window;
}
