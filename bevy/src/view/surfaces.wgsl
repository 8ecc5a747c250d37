// Unpacks the viewport's part of Bevy's G-buffer.

#import bevy_pbr::mesh_view_bindings::{deferred_prepass_texture, view}
#import bevy_pbr::pbr_deferred_functions::pbr_input_from_deferred_gbuffer
#import bevy_pbr::pbr_types::STANDARD_MATERIAL_FLAGS_UNLIT_BIT
#import bevy_pbr::prepass_utils::prepass_depth

struct Surface {
    @builtin(frag_depth) depth: f32,
    // And the roughness.
    @location(0) normal: vec4f,
    // And the metalness.
    @location(1) albedo: vec4f,
}

@fragment
fn fragment(@builtin(position) position: vec4f) -> Surface {
    let at = vec4f(position.xy + view.viewport.xy, 0.0, 0.0);
    let depth = prepass_depth(at, 0u);
    let packed = textureLoad(deferred_prepass_texture, vec2i(at.xy), 0);
    let pbr = pbr_input_from_deferred_gbuffer(vec4f(at.xy, depth, 0.0), packed);
    let is_forward = all(packed == vec4u(0u));
    if is_forward || (pbr.material.flags & STANDARD_MATERIAL_FLAGS_UNLIT_BIT) != 0u {
        // Fog must end here, but a black metal takes no bounce light.
        return Surface(depth, vec4f(pbr.V, 1.0), vec4f(0.0, 0.0, 0.0, 1.0));
    }
    return Surface(depth, vec4f(pbr.N, pbr.material.perceptual_roughness), vec4f(pbr.material.base_color.rgb, pbr.material.metallic));
}
