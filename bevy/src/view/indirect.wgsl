// All that Bevy's deferred pass adds beside its lights. Its `apply_pbr_lighting` cannot leave those out.

#define_import_path lampgrid::indirect

#import bevy_pbr::{ambient, mesh_view_bindings}
#import bevy_pbr::clustered_forward::ClusterableObjectIndexRanges
#import bevy_pbr::lighting::{LAYER_BASE, LightingInput}
#import bevy_pbr::pbr_types::PbrInput
#ifdef ENVIRONMENT_MAP
#import bevy_pbr::environment_map
#endif
#ifdef IRRADIANCE_VOLUME
#import bevy_pbr::irradiance_volume
#endif
#ifdef SCREEN_SPACE_AMBIENT_OCCLUSION
#import bevy_pbr::ssao_utils::ssao_multibounce
#endif

struct Openness {
    diffuse: vec3f,
    specular: f32,
}

fn openness_of(pbr: PbrInput, surface: ptr<function, LightingInput>) -> Openness {
#ifdef SCREEN_SPACE_AMBIENT_OCCLUSION
    let open = textureLoad(mesh_view_bindings::screen_space_ambient_occlusion_texture, vec2i(pbr.frag_coord.xy), 0).r;
    let base = (*surface).layers[LAYER_BASE];
    // Lagarde and de Rousiers, 2014.
    let specular = saturate(pow(base.NdotV + open, exp2(-16.0 * base.roughness - 1.0)) - 1.0 + open);
    return Openness(min(pbr.diffuse_occlusion, ssao_multibounce(open, pbr.material.base_color.rgb)), specular);
#else
    return Openness(pbr.diffuse_occlusion, pbr.specular_occlusion);
#endif
}

// Whether a later pass of Bevy's adds the surface's reflection of the environment.
fn is_mirrored_later(roughness: f32) -> bool {
#ifdef SCREEN_SPACE_REFLECTIONS
    return mesh_view_bindings::ssr_settings.min_perceptual_roughness <= roughness
        && roughness <= mesh_view_bindings::ssr_settings.max_perceptual_roughness;
#else
    return false;
#endif
}

fn indirect_light(pbr: PbrInput, cluster: ClusterableObjectIndexRanges, surface: ptr<function, LightingInput>) -> vec3f {
    let open = openness_of(pbr, surface);
    let matt = (*surface).diffuse_color;
    let roughness = pbr.material.perceptual_roughness;
    let reflectance = mix((*surface).F0_dielectric, (*surface).F0_metallic, (*surface).metallic);
    let facing = (*surface).layers[LAYER_BASE].NdotV;
    var sum = ambient::ambient_light(pbr.world_position, pbr.N, pbr.V, facing, matt, reflectance, roughness, open.diffuse);

    var probes = cluster;
    var has_diffuse = false;
#ifdef IRRADIANCE_VOLUME
    sum += irradiance_volume::irradiance_volume_light(pbr.world_position.xyz, pbr.N, &probes) * matt * open.diffuse;
    has_diffuse = true;
#endif
#ifdef ENVIRONMENT_MAP
    let environment = environment_map::environment_map_light(surface, &probes, has_diffuse);
    sum += environment.diffuse * open.diffuse;
    sum += environment.specular * select(open.specular, 0.0, is_mirrored_later(roughness));
#endif
    return sum;
}
