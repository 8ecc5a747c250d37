// Adds the sky's light, dimmed by what each receiver's rays found, and the background.

import package::lib::colors::radiance;
import package::lib::features::{HAS_SHADOWS, OF_BACKS, SHOWS_IRRADIANCE};
import package::lib::frame::{frame, camera_ray, receiver_index};
import package::lib::receivers::{material_at, receiver_at};
import package::lib::sky_light::{sky, background_towards, sky_irradiance};
import package::lib::sky_shading::{sky_reflected, sky_transmitted};
import package::lib::sky_sums::{open_sums, whole_sums};

// The sums may have a border.
struct SkyShadeParams {
    // The sums of the first receiver.
    corner: vec2u,
    columns: u32,
}

@group(0) @binding(0) var<uniform> params: SkyShadeParams;

fn light_on(at: vec2u, openness: vec4f) -> vec3f {
    if SHOWS_IRRADIANCE {
        return sky_irradiance(receiver_at(at).smooth_normal) * openness.rgb;
    }
    let to_eye = receiver_at(at).to_eye;
    if OF_BACKS {
        return sky_transmitted(material_at(at), to_eye, openness.rgb);
    }
    return sky_reflected(material_at(at), to_eye, openness);
}

@compute @workgroup_size(8, 8)
fn sky_shade(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= frame.size) {
        return;
    }
    let index = receiver_index(id.xy);
    let sums = (id.y + params.corner.y) * params.columns + id.x + params.corner.x;
    let whole = whole_sums[sums];
    var light = vec3f(0.0);
    if whole.w >= 0.0 {
        light = light_on(id.xy, select(vec4f(1.0), open_sums[sums] / max(whole, vec4f(1e-30)), HAS_SHADOWS));
    } else if radiance[index].a == 0.0 && sky.shows_background != 0u {
        light = background_towards(camera_ray(vec2f(id.xy)).direction);
    }
    radiance[index] = min(radiance[index] + vec4f(light, 0.0), vec4f(1e37));
}
