// Bevy's deferred lighting, with the lights of lampgrid's masks in place of those of its clusters.

#import bevy_pbr::{clustered_forward, lighting, pbr_functions, prepass_utils, view_transformations}
#import bevy_pbr::lighting::{LAYER_BASE, LAYER_CLEARCOAT, LayerLightingInput, LightingInput}
#import bevy_pbr::mesh_types::MESH_FLAGS_SHADOW_RECEIVER_BIT
#import bevy_pbr::mesh_view_bindings::{deferred_prepass_texture, view}
#import bevy_pbr::pbr_deferred_functions::pbr_input_from_deferred_gbuffer
#import bevy_pbr::pbr_types::{PbrInput, STANDARD_MATERIAL_FLAGS_UNLIT_BIT}
#import lampgrid::direct::{shadowed_light, unshadowed_light}
#import lampgrid::{fog::veil_at, indirect::indirect_light}

// One triangle over the target, at the depth that stands for Bevy's own lighting pass.
@vertex
fn vertex(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
    let at = vec2f(f32(corner == 1u), f32(corner == 2u));
    return vec4f(4.0 * at - 1.0, f32(#{LIGHTING_PASS_ID}) / 255.0, 1.0);
}

fn with_depth(position: vec4f) -> vec4f {
    return vec4f(position.xy, prepass_utils::prepass_depth(position, 0u), 0.0);
}

fn layer_of(pbr: PbrInput, perceptual_roughness: f32) -> LayerLightingInput {
    let roughness = lighting::perceptualRoughnessToRoughness(perceptual_roughness);
    return LayerLightingInput(pbr.N, reflect(-pbr.V, pbr.N), max(dot(pbr.N, pbr.V), 1e-4), perceptual_roughness, roughness);
}

fn surface_of(pbr: PbrInput) -> LightingInput {
    let material = pbr.material;
    var surface: LightingInput;
    surface.layers[LAYER_BASE] = layer_of(pbr, material.perceptual_roughness);
    surface.layers[LAYER_CLEARCOAT] = layer_of(pbr, material.clearcoat_perceptual_roughness);
    surface.P = pbr.world_position.xyz;
    surface.V = pbr.V;
    surface.diffuse_color = material.base_color.rgb * (1.0 - material.metallic);
    surface.metallic = material.metallic;
    surface.F0_dielectric = pbr_functions::calculate_F0_dielectric(material.reflectance);
    surface.F0_metallic = material.base_color.rgb;
    surface.F_ab = lighting::F_AB(material.perceptual_roughness, surface.layers[LAYER_BASE].NdotV);
    surface.clearcoat_strength = material.clearcoat;
    return surface;
}

fn lit(pbr: PbrInput) -> vec3f {
    var surface = surface_of(pbr);
    let depth = view_transformations::position_world_to_view(surface.P).z;
    let cluster_index = clustered_forward::view_fragment_cluster_index(pbr.frag_coord.xy, depth, pbr.is_orthographic);
    let cluster = clustered_forward::unpack_clusterable_object_index_ranges(cluster_index);
    var light = indirect_light(pbr, cluster, &surface);
    if (pbr.flags & MESH_FLAGS_SHADOW_RECEIVER_BIT) != 0u {
        light += shadowed_light(vec2u(pbr.frag_coord.xy - view.viewport.xy), &surface);
    } else {
        light += unshadowed_light(cluster, &surface);
    }
    let under_coat = 1.0 - pbr.material.clearcoat * lighting::F_Schlick(0.04, 1.0, surface.layers[LAYER_CLEARCOAT].NdotV);
    return view.exposure * light + pbr.material.emissive.rgb * under_coat;
}

@fragment
fn shade(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pbr = pbr_input_from_deferred_gbuffer(with_depth(position), textureLoad(deferred_prepass_texture, vec2i(position.xy), 0));
    var color = pbr.material.base_color.rgb;
    if (pbr.material.flags & STANDARD_MATERIAL_FLAGS_UNLIT_BIT) == 0u {
        color = lit(pbr);
    }
    let over = veil_at(pbr.frag_coord);
    return pbr_functions::main_pass_post_lighting_processing(pbr, vec4f(color * over.a + over.rgb, 1.0));
}

@fragment
fn veil(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return veil_at(with_depth(position));
}
