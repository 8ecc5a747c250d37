//! Whether the plug-in runs, and what its frames report.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bevy::ecs::entity::EntityHashMap;
use bevy::pbr::deferred::DeferredPbrLightingPlugin;
use bevy::prelude::*;
use bevy::render::RenderApp;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use lampgrid_wgpu::{Report, Stages};

/// The six of the shading pass, and the most that Bevy's view can have.
const STORAGE_BUFFERS: u32 = 6 + 9;

/// Why the plug-in is off.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unsupported {
    /// The app does not render, or the plug-in came before the renderer.
    #[error("there is no render device; add `LampgridPlugin` after `DefaultPlugins`")]
    NoRenderer,
    /// The app has no deferred lighting to build on.
    #[error("it needs `PbrPlugin`, with `add_default_deferred_lighting_plugin`")]
    NoDeferredLighting,
    /// The device lacks what the text names.
    #[error("{0}")]
    Device(String),
}

/// How the plug-in is doing. The resource is there from the first update on.
#[derive(Resource, Clone, Debug)]
pub struct LampgridStatus {
    unsupported: Option<Unsupported>,
    reports: Arc<Mutex<EntityHashMap<Report>>>,
}

impl LampgridStatus {
    /// Why the plug-in is off, if it is.
    pub fn unsupported(&self) -> Option<&Unsupported> {
        self.unsupported.as_ref()
    }

    /// The counts and times of the last frame that the device finished for a camera. There is none while Bevy's own
    /// pass lights it.
    pub fn report(&self, camera: Entity) -> Option<Report> {
        self.reports().get(&camera).cloned()
    }

    pub(crate) fn of(app: &App) -> Self {
        Self { unsupported: check(app).err(), reports: Arc::default() }
    }

    pub(crate) fn reports(&self) -> MutexGuard<'_, EntityHashMap<Report>> {
        self.reports.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn check(app: &App) -> Result<(), Unsupported> {
    let world = app.get_sub_app(RenderApp).ok_or(Unsupported::NoRenderer)?.world();
    let device = world.get_resource::<RenderDevice>().ok_or(Unsupported::NoRenderer)?;
    let queue = world.get_resource::<RenderQueue>().ok_or(Unsupported::NoRenderer)?;
    if !app.is_plugin_added::<DeferredPbrLightingPlugin>() {
        return Err(Unsupported::NoDeferredLighting);
    }
    let buffers = device.limits().max_storage_buffers_per_shader_stage;
    if buffers < STORAGE_BUFFERS {
        return Err(Unsupported::Device(format!(
            "it needs a `max_storage_buffers_per_shader_stage` of {STORAGE_BUFFERS}, and the device has {buffers}"
        )));
    }
    Stages::new(device.wgpu_device(), queue).map(drop).map_err(|error| Unsupported::Device(error.to_string()))
}
