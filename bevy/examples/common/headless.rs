//! A Bevy app with no window, which is stepped by hand.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use bevy::app::{PluginGroupBuilder, PluginsState, TerminalCtrlCHandlerPlugin};
use bevy::camera::{RenderTarget, ShadowLodOrigin};
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::render_resource::{PollType, TextureFormat};
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::render::settings::{InstanceFlags, WgpuSettings};
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::render::{Render, RenderApp, RenderPlugin, RenderSystems};
use bevy::time::TimeUpdateStrategy;
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;

const PATIENCE: Duration = Duration::from_secs(300);
const FRAMES_IN_FLIGHT: usize = 2;

pub fn plugins(mut wgpu: WgpuSettings) -> PluginGroupBuilder {
    // Bevy drops this costly check itself only when `WGPU_BACKEND` rules out Direct3D.
    wgpu.instance_flags.remove(InstanceFlags::VALIDATION_INDIRECT_CALL);
    let plugins = DefaultPlugins
        .set(LogPlugin { level: Level::WARN, ..default() })
        .set(WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() })
        .set(RenderPlugin {
            render_creation: wgpu.into(),
            synchronous_pipeline_compilation: true,
            ..default()
        })
        .disable::<TerminalCtrlCHandlerPlugin>()
        .disable::<WinitPlugin>();
    // A process has one log, however many apps it runs.
    static LOG: std::sync::Once = std::sync::Once::new();
    let mut is_first = false;
    LOG.call_once(|| is_first = true);
    if is_first { plugins } else { plugins.disable::<LogPlugin>() }
}

/// Makes an app that has its plug-ins ready to step. A step is a sixtieth of a second.
pub fn start(app: &mut App) {
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / 60));
    // Without a window, Bevy warns if this is missing.
    app.world_mut().spawn((ShadowLodOrigin, Transform::default()));
    app.sub_app_mut(RenderApp)
        .add_systems(Render, wait_for_device.after(RenderSystems::Render).before(RenderSystems::Cleanup));
    while app.plugins_state() == PluginsState::Adding {
        bevy::tasks::tick_global_task_pools_on_main_thread();
    }
    app.finish();
    app.cleanup();
}

/// As a swapchain would.
fn wait_for_device(
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
    mut running: Local<VecDeque<PollType>>,
) -> Result {
    running.push_back(PollType::Wait { submission_index: Some(queue.submit([])), timeout: None });
    if running.len() == FRAMES_IN_FLIGHT
        && let Some(oldest) = running.pop_front()
    {
        device.poll(oldest)?;
    }
    Ok(())
}

pub fn step(app: &mut App, frames: usize) -> Result {
    for _ in 0..frames {
        app.update();
        if app.should_exit().is_some() {
            return Err("the renderer stopped".into());
        }
    }
    Ok(())
}

pub fn step_until<T>(app: &mut App, what: &str, mut poll: impl FnMut(&World) -> Option<T>) -> Result<T> {
    let start = Instant::now();
    while start.elapsed() < PATIENCE {
        step(app, 1)?;
        if let Some(found) = poll(app.world()) {
            return Ok(found);
        }
    }
    Err(format!("gave up waiting for {what}").into())
}

pub fn target(world: &mut World, size: UVec2) -> RenderTarget {
    let image = Image::new_target_texture(size.x, size.y, TextureFormat::Rgba8UnormSrgb, None);
    RenderTarget::Image(world.resource_mut::<Assets<Image>>().add(image).into())
}

/// The next frame of a camera's target.
pub fn picture(app: &mut App, camera: Entity) -> Result<Image> {
    let target = app.world().get::<RenderTarget>(camera).ok_or("that is no camera")?.clone();
    let taken = Arc::new(Mutex::new(None));
    let slot = taken.clone();
    app.world_mut().spawn(Screenshot(target)).observe(move |captured: On<ScreenshotCaptured>| {
        if let Ok(mut slot) = slot.lock() {
            *slot = Some(captured.image.clone());
        }
    });
    step_until(app, "a picture", |_| taken.lock().ok()?.take())
}

pub fn save(picture: Image, path: &std::path::Path) -> Result {
    let saved = picture.try_into_dynamic()?.to_rgb8().save(path);
    saved.map_err(|error| format!("cannot write {}: {error}", path.display()).into())
}
