//! The plug-in's three pipelines. Each is Bevy's deferred one with another shader, and so has the same view bindings
//! and shader definitions.

use bevy::asset::{embedded_asset, load_embedded_asset};
use bevy::core_pipeline::FullscreenShader;
use bevy::pbr::MeshPipelineKey;
use bevy::pbr::deferred::{DEFAULT_PBR_DEFERRED_LIGHTING_PASS_ID, DeferredLightingLayout};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::render::render_resource::{
    BindGroupLayoutDescriptor, BlendComponent, BlendFactor, BlendOperation, BlendState, CachedPipelineState,
    CachedRenderPipelineId, ColorWrites, CompareFunction, PipelineCache, RenderPipeline,
    RenderPipelineDescriptor, SpecializedRenderPipeline, VertexState,
};
use bevy::shader::{ShaderCacheError, ShaderDefVal, load_shader_library};

use super::{bindings, surfaces};

/// The groups before it are those of Bevy's view.
pub(super) const OWN_GROUP: usize = 2;

/// The fog's light is added, and what lies behind it is dimmed by the alpha.
const VEILED: BlendComponent = BlendComponent {
    src_factor: BlendFactor::One,
    dst_factor: BlendFactor::SrcAlpha,
    operation: BlendOperation::Add,
};

pub(super) fn embed_shaders(app: &mut App) {
    load_shader_library!(app, "bindings.wgsl");
    load_shader_library!(app, "direct.wgsl");
    load_shader_library!(app, "fog.wgsl");
    load_shader_library!(app, "indirect.wgsl");
    load_shader_library!(app, "rectangle.wgsl");
    embedded_asset!(app, "shade.wgsl");
    embedded_asset!(app, "surfaces.wgsl");
}

#[derive(Clone, Copy)]
pub(super) struct Three<T> {
    pub surfaces: T,
    pub shade: T,
    pub veil: T,
}

pub(super) type PipelineIds = Three<CachedRenderPipelineId>;

impl PipelineIds {
    /// Whether one of them will never be compiled. Bevy logs why.
    pub fn are_broken(self, cache: &PipelineCache) -> bool {
        [self.surfaces, self.shade, self.veil].into_iter().any(|id| {
            matches!(
                cache.get_render_pipeline_state(id),
                CachedPipelineState::Err(
                    ShaderCacheError::ProcessShaderError(_) | ShaderCacheError::CreateShaderModule(_)
                )
            )
        })
    }

    pub fn get(self, cache: &PipelineCache) -> Option<Three<&RenderPipeline>> {
        Some(Three {
            surfaces: cache.get_render_pipeline(self.surfaces)?,
            shade: cache.get_render_pipeline(self.shade)?,
            veil: cache.get_render_pipeline(self.veil)?,
        })
    }
}

#[derive(Resource)]
pub(super) struct Pipelines {
    pub layout: BindGroupLayoutDescriptor,
    fullscreen: VertexState,
    surfaces_shader: Handle<Shader>,
    shade_shader: Handle<Shader>,
    queued: HashMap<MeshPipelineKey, PipelineIds>,
}

impl FromWorld for Pipelines {
    fn from_world(world: &mut World) -> Self {
        Self {
            layout: bindings::layout(),
            fullscreen: world.resource::<FullscreenShader>().to_vertex_state(),
            surfaces_shader: load_embedded_asset!(world, "surfaces.wgsl"),
            shade_shader: load_embedded_asset!(world, "shade.wgsl"),
            queued: HashMap::new(),
        }
    }
}

impl Pipelines {
    pub fn ids(
        &mut self,
        cache: &PipelineCache,
        of_bevy: &DeferredLightingLayout,
        key: MeshPipelineKey,
    ) -> PipelineIds {
        if let Some(&ids) = self.queued.get(&key) {
            return ids;
        }
        let deferred = of_bevy.specialize(key);
        let ids = Three {
            surfaces: cache.queue_render_pipeline(self.surfaces(deferred.clone())),
            shade: cache.queue_render_pipeline(self.over_target(deferred.clone(), "shade")),
            veil: cache.queue_render_pipeline(self.veil(deferred)),
        };
        self.queued.insert(key, ids);
        ids
    }

    fn surfaces(&self, mut pipeline: RenderPipelineDescriptor) -> RenderPipelineDescriptor {
        pipeline.label = Some("lampgrid surfaces".into());
        pipeline.layout.truncate(OWN_GROUP);
        pipeline.vertex = self.fullscreen.clone();
        if let Some(fragment) = &mut pipeline.fragment {
            fragment.shader = self.surfaces_shader.clone();
            fragment.targets = vec![Some(surfaces::NORMALS.into()), Some(surfaces::ALBEDO.into())];
        }
        if let Some(depth) = &mut pipeline.depth_stencil {
            depth.format = surfaces::DEPTH;
            depth.depth_write_enabled = Some(true);
            depth.depth_compare = Some(CompareFunction::Always);
        }
        pipeline
    }

    fn over_target(
        &self,
        mut pipeline: RenderPipelineDescriptor,
        entry_point: &'static str,
    ) -> RenderPipelineDescriptor {
        pipeline.label = Some(format!("lampgrid {entry_point}").into());
        pipeline.set_layout(OWN_GROUP, self.layout.clone());
        pipeline.vertex.shader = self.shade_shader.clone();
        let pass_id =
            ShaderDefVal::UInt("LIGHTING_PASS_ID".into(), DEFAULT_PBR_DEFERRED_LIGHTING_PASS_ID.into());
        pipeline.vertex.shader_defs.push(pass_id);
        if let Some(fragment) = &mut pipeline.fragment {
            fragment.shader = self.shade_shader.clone();
            fragment.shader_defs.clone_from(&pipeline.vertex.shader_defs);
            fragment.entry_point = Some(entry_point.into());
        }
        pipeline
    }

    /// It covers the pixels that the shading pass does not.
    fn veil(&self, deferred: RenderPipelineDescriptor) -> RenderPipelineDescriptor {
        let mut pipeline = self.over_target(deferred, "veil");
        if let Some(depth) = &mut pipeline.depth_stencil {
            depth.depth_compare = Some(CompareFunction::NotEqual);
        }
        for target in pipeline.fragment.iter_mut().flat_map(|fragment| fragment.targets.iter_mut().flatten())
        {
            target.blend = Some(BlendState { color: VEILED, alpha: VEILED });
            target.write_mask = ColorWrites::COLOR;
        }
        pipeline
    }
}
