//! Lights one camera's picture, in place of Bevy's deferred lighting pass.
//!
//! ```text
//! Bevy's prepasses ─► surfaces ─► lampgrid's masks ─► shade ─► Bevy's forward opaque pass ─► veil ─► the rest
//! ```

mod bindings;
mod passes;
mod pipelines;
mod surfaces;

use bevy::core_pipeline::core_3d::{main_opaque_pass_3d, main_transparent_pass_3d};
use bevy::core_pipeline::schedule::{Core3d, Core3dSystems};
use bevy::ecs::entity::EntityHashMap;
use bevy::pbr::deferred::{
    DeferredLightingLayout, SkipDeferredLighting, deferred_lighting, prepare_deferred_lighting_pipelines,
};
use bevy::pbr::{ViewKeyCache, main_transmissive_pass_3d};
use bevy::platform::cell::SyncCell;
use bevy::prelude::*;
use bevy::render::camera::ExtractedCamera;
use bevy::render::render_resource::{BindGroup, PipelineCache};
use bevy::render::sync_world::MainEntity;
use bevy::render::view::ExtractedView;
use bevy::render::{GpuResourceAppExt, Render, RenderApp, RenderSystems};
use lampgrid_wgpu::Stages;

use self::pipelines::{PipelineIds, Pipelines};
use crate::{Lampgrid, LampgridStatus};

pub(crate) fn add_to(app: &mut App, status: LampgridStatus) {
    pipelines::embed_shaders(app);
    let passes = (
        passes::shade.before(deferred_lighting),
        passes::veil
            .after(main_opaque_pass_3d)
            .before(main_transmissive_pass_3d)
            .before(main_transparent_pass_3d),
    );
    app.sub_app_mut(RenderApp)
        .insert_resource(status)
        .init_gpu_resource::<Pipelines>()
        .init_gpu_resource::<Views>()
        .add_systems(
            Render,
            prepare.in_set(RenderSystems::Prepare).before(prepare_deferred_lighting_pipelines),
        )
        .add_systems(Core3d, passes.in_set(Core3dSystems::MainPass));
}

/// What is kept for one camera.
struct View {
    camera: Entity,
    /// While they are being compiled nothing is lit, as with Bevy's own, so that no light flashes through walls.
    pipelines: Option<PipelineIds>,
    stages: SyncCell<Option<Stages>>,
    surfaces: Option<surfaces::Surfaces>,
    buffers: bindings::Buffers,
    /// Why the last frame could not be lit. Bevy's own pass then lights the next.
    failure: Option<String>,
    /// Whether Bevy's pass stands aside in this frame.
    is_ours: bool,
    /// From the shading pass, for the veil.
    fog_bindings: Option<BindGroup>,
}

/// By the render world's entity.
#[derive(Resource, Default)]
struct Views(EntityHashMap<View>);

type Lit = (With<Lampgrid>, With<ExtractedCamera>);

/// Decides whose pass lights each camera.
fn prepare(
    mut commands: Commands,
    mut views: ResMut<Views>,
    mut pipelines: ResMut<Pipelines>,
    status: Res<LampgridStatus>,
    (cache, keys, of_bevy): (Res<PipelineCache>, Res<ViewKeyCache>, Res<DeferredLightingLayout>),
    cameras: Query<(Entity, &MainEntity, &ExtractedView), Lit>,
    with_options: Query<(), With<Lampgrid>>,
) {
    // An inactive camera keeps what it has on the device.
    for (entity, view) in views.0.extract_if(|&entity, _| !with_options.contains(entity)) {
        status.reports().remove(&view.camera);
        if let Ok(mut camera) = commands.get_entity(entity) {
            camera.try_remove::<SkipDeferredLighting>();
        }
    }
    for (entity, camera, extracted) in &cameras {
        let view = views.0.entry(entity).or_insert_with(|| View {
            camera: camera.id(),
            pipelines: None,
            stages: SyncCell::new(None),
            surfaces: None,
            buffers: default(),
            failure: None,
            is_ours: false,
            fog_bindings: None,
        });
        let key = keys.get(&extracted.retained_view_entity);
        view.pipelines =
            key.map(|&key| pipelines.ids(&cache, &of_bevy, key)).filter(|ids| !ids.are_broken(&cache));
        view.is_ours = view.pipelines.is_some() && view.failure.is_none();
        if view.is_ours {
            commands.entity(entity).insert(SkipDeferredLighting);
        } else {
            commands.entity(entity).remove::<SkipDeferredLighting>();
            status.reports().remove(&view.camera);
        }
    }
}
