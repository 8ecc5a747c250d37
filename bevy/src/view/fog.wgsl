// What lampgrid adds to a pixel beside direct light, and how much its fog hides.

#define_import_path lampgrid::fog

#import bevy_pbr::mesh_view_bindings::{lights, view}
#import bevy_pbr::view_transformations::{frag_coord_to_ndc, position_ndc_to_world}
#import lampgrid::bindings::{params, radiance}

// Over less of a climb than this, in heights of falloff, the density counts as even.
const LEVEL: f32 = 1e-2;

// The integral of the density's share, from the fog's base up to a height.
fn air_below(height: f32) -> f32 {
    return min(height, 0.0) + 1.0 - exp(-max(height, 0.0));
}

fn transmittance(frag_coord: vec4f) -> f32 {
    let ndc = frag_coord_to_ndc(frag_coord);
    let is_sky = ndc.z == 0.0;
    let start = position_ndc_to_world(vec3f(ndc.xy, 1.0));
    let ray = position_ndc_to_world(vec3f(ndc.xy, select(ndc.z, 1e-3, is_sky))) - start;
    let span = select(min(length(ray), params.fog_range), params.fog_range, is_sky);
    let height = (start.y - params.fog_base_height) * params.fog_inverse_falloff;
    let climb = span * ray.y / max(length(ray), 1e-20) * params.fog_inverse_falloff;
    var share = exp(-max(height + 0.5 * climb, 0.0));
    if abs(climb) > LEVEL {
        share = (air_below(height + climb) - air_below(height)) / climb;
    }
    return exp(-params.fog_density * span * share);
}

// The exposed light to add, and in alpha what is left of all that lies behind it.
fn veil_at(frag_coord: vec4f) -> vec4f {
    if params.has_radiance == 0u {
        return vec4f(0.0, 0.0, 0.0, 1.0);
    }
    let left = transmittance(frag_coord);
    let of_lights = textureLoad(radiance, vec2u(frag_coord.xy - view.viewport.xy), 0).rgb;
    let of_ambient = lights.ambient_color.rgb * params.fog_color * (1.0 - left);
    return vec4f(view.exposure * (of_lights + of_ambient), left);
}
