//! Records a camera's passes.

use bevy::camera::MainPassResolutionOverride;
use bevy::camera::visibility::RenderLayers;
use bevy::core_pipeline::deferred::copy_lighting_id::DeferredLightingIdDepthTexture;
use bevy::ecs::query::QueryData;
use bevy::ecs::system::SystemParam;
use bevy::pbr::MeshViewBindGroup;
use bevy::prelude::*;
use bevy::render::camera::TemporalJitter;
use bevy::render::render_phase::TrackedRenderPass;
use bevy::render::render_resource::{
    BindGroup, LoadOp, Operations, PipelineCache, RenderPassDepthStencilAttachment, RenderPassDescriptor,
    RenderPipeline, StoreOp,
};
use bevy::render::renderer::{RenderContext, RenderDevice, RenderQueue, ViewQuery};
use bevy::render::view::{ExtractedView, ViewTarget};
use lampgrid_frame::RenderError;
use lampgrid_scene::SceneError;
use lampgrid_wgpu::Stages;

use super::bindings::BevyLights;
use super::pipelines::{OWN_GROUP, Pipelines};
use super::surfaces::Surfaces;
use super::{View, Views};
use crate::mirror::{Aspect, Mirror};
use crate::{Lampgrid, LampgridStatus, Shadows, to_lampgrid};

#[derive(Debug, thiserror::Error)]
enum ViewError {
    #[error(transparent)]
    Render(#[from] RenderError),
    #[error(transparent)]
    Scene(#[from] SceneError),
    #[error("its masks do not fit in one storage binding; use hard shadows, shorter ranges or fewer pixels")]
    TooManyMasks,
    #[error("`MainPassResolutionOverride` is not supported")]
    ResolutionOverride,
}

#[derive(QueryData)]
pub(super) struct Seen {
    options: &'static Lampgrid,
    extracted: &'static ExtractedView,
    target: &'static ViewTarget,
    bindings: &'static MeshViewBindGroup,
    lighting_ids: &'static DeferredLightingIdDepthTexture,
    jitter: Option<&'static TemporalJitter>,
    layers: Option<&'static RenderLayers>,
    overrides_resolution: Has<MainPassResolutionOverride>,
}

#[derive(SystemParam)]
pub(super) struct Lighter<'w, 's> {
    mirror: ResMut<'w, Mirror>,
    status: Res<'w, LampgridStatus>,
    device: Res<'w, RenderDevice>,
    queue: Res<'w, RenderQueue>,
    cache: Res<'w, PipelineCache>,
    pipelines: Res<'w, Pipelines>,
    lights: BevyLights<'w, 's>,
}

impl Lighter<'_, '_> {
    /// Records all that comes before shading, and binds what that leaves.
    fn masks(
        &mut self,
        context: &mut RenderContext,
        view: &mut View,
        seen: &SeenItem,
        unpack: &RenderPipeline,
    ) -> Result<BindGroup, ViewError> {
        if seen.overrides_resolution {
            return Err(ViewError::ResolutionOverride);
        }
        let options = seen.options;
        let layers = seen.layers.unwrap_or_default();
        let Mirror { scene, lights, .. } = &mut *self.mirror;
        lights.show(scene, Aspect { is_soft: options.shadows == Shadows::Soft, layers: layers.clone() })?;
        scene.set_fog(options.fog.map(to_lampgrid::fog))?;

        let size = seen.extracted.viewport.zw();
        view.surfaces.take_if(|surfaces| surfaces.size != size);
        let surfaces = view.surfaces.get_or_insert_with(|| Surfaces::new(&self.device, size));
        surfaces.draw(context, unpack, seen.bindings);

        let stages = match view.stages.get() {
            Some(stages) => stages,
            none => none.insert(Stages::new(self.device.wgpu_device(), &self.queue)?),
        };
        while let Some(report) = stages.report()? {
            if view.is_ours {
                self.status.reports().insert(view.camera, report);
            }
        }
        let gbuffer = surfaces.gbuffer(seen.extracted, seen.jitter);
        let outputs = stages.record_unshaded(
            context.command_encoder(),
            scene,
            &gbuffer,
            &to_lampgrid::settings(options),
        )?;
        let masks = outputs.masks.filter(|masks| masks.rows == (0..size.y)).ok_or(ViewError::TooManyMasks)?;

        let layout = self.cache.get_bind_group_layout(&self.pipelines.layout);
        let sources = self.lights.sources(&self.mirror, layers);
        Ok(view.buffers.bind(
            (&self.device, &self.queue),
            &layout,
            options,
            (&outputs.radiance, &masks),
            &sources,
        ))
    }
}

/// Lights the deferred materials.
pub(super) fn shade(
    seen: ViewQuery<Seen>,
    mut views: ResMut<Views>,
    cache: Res<PipelineCache>,
    mut lighter: Lighter,
    mut context: RenderContext,
) {
    let Some(view) = views.0.get_mut(&seen.entity()) else { return };
    let Some(pipelines) = view.pipelines.and_then(|ids| ids.get(&cache)) else { return };
    let seen = seen.into_inner();
    let masks = lighter.masks(&mut context, view, &seen, pipelines.surfaces);

    let failure = masks.as_ref().err().map(ViewError::to_string);
    if let Some(reason) = failure.as_ref().filter(|_| failure != view.failure) {
        error!("Bevy's own pass lights the camera {}, as lampgrid cannot: {reason}", view.camera);
    }
    view.failure = failure;
    if let Some(masks) = masks.ok().filter(|_| view.is_ours) {
        draw_on_target(&mut context, &seen, pipelines.shade, &masks);
        view.fog_bindings = seen.options.fog.map(|_| masks);
    }
}

/// Lays fog over the sky and over opaque forward materials.
pub(super) fn veil(
    seen: ViewQuery<Seen>,
    mut views: ResMut<Views>,
    cache: Res<PipelineCache>,
    mut context: RenderContext,
) {
    let Some(view) = views.0.get_mut(&seen.entity()) else { return };
    if let Some((bindings, pipelines)) =
        view.fog_bindings.take().zip(view.pipelines.and_then(|ids| ids.get(&cache)))
    {
        draw_on_target(&mut context, &seen.into_inner(), pipelines.veil, &bindings);
    }
}

/// Bevy keeps the id of each pixel's lighting pass as a depth, so the depth test picks the pixels.
fn draw_on_target(context: &mut RenderContext, seen: &SeenItem, pipeline: &RenderPipeline, own: &BindGroup) {
    let lighting_ids = RenderPassDepthStencilAttachment {
        view: &seen.lighting_ids.texture.default_view,
        depth_ops: Some(Operations { load: LoadOp::Load, store: StoreOp::Store }),
        stencil_ops: None,
    };
    let mut pass = context.begin_tracked_render_pass(RenderPassDescriptor {
        label: Some("lampgrid"),
        color_attachments: &[Some(seen.target.get_color_attachment())],
        depth_stencil_attachment: Some(lighting_ids),
        ..default()
    });
    let [x, y, width, height] = seen.extracted.viewport.to_array();
    pass.set_scissor_rect(x, y, width, height);
    pass.set_bind_group(OWN_GROUP, own, &[]);
    cover(&mut pass, pipeline, seen.bindings);
}

/// Draws one triangle over the whole target.
pub(super) fn cover<'a>(
    pass: &mut TrackedRenderPass<'a>,
    pipeline: &'a RenderPipeline,
    of_view: &'a MeshViewBindGroup,
) {
    pass.set_render_pipeline(pipeline);
    pass.set_bind_group(0, &of_view.main, &of_view.main_offsets);
    pass.set_bind_group(1, &of_view.binding_array, &[]);
    pass.draw(0..3, 0..1);
}
