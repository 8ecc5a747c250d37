//! The stages for an engine that keeps its own scene.
#![allow(unsafe_code)]

use ash::vk;
use lampgrid_frame::{RenderError, Settings};
use lampgrid_scene::{Bounds, Handle, Light, Scene};

use crate::engine::{GBuffer, Occlusion, Outputs};
use crate::gpu::{Device, Result};
use crate::stages::{Job, Report, Stages};

/// Lights an engine's own surfaces, with shadows from its own geometry or its own shaders.
///
/// It must not be dropped before the device has finished every frame that it has recorded.
pub struct Lighting {
    stages: Stages,
    /// It holds only lights.
    scene: Scene,
    lights: Vec<Handle<Light>>,
    reached: Bounds,
}

impl Lighting {
    /// For a caller that has at most `slots` frames or views unfinished at once.
    pub fn new(device: &Device, slots: usize) -> Result<Self> {
        Ok(Self {
            stages: Stages::new(device, slots)?,
            scene: Scene::new(),
            lights: Vec::new(),
            reached: Bounds::EMPTY,
        })
    }

    /// Replaces the lights. A light's id is its place in the slice; only those that differ are uploaded.
    pub fn set_lights(&mut self, lights: &[Light]) -> Result<()> {
        for (index, light) in lights.iter().enumerate() {
            let outcome = match self.lights.get(index) {
                Some(&handle) if self.scene.lights().get(handle) == Some(light) => Ok(()),
                Some(&handle) => self.scene.set_light(handle, *light),
                None => self.scene.add_light(*light).map(|handle| self.lights.push(handle)),
            };
            outcome.map_err(|cause| RenderError::Light { index, cause })?;
        }
        // The last first, so that their ids are given out again in order.
        self.lights.drain(lights.len()..).rev().for_each(|handle| _ = self.scene.remove_light(handle));
        let reach = |light: &Light| f64::from(light.range.unwrap_or(0.0));
        self.reached =
            Bounds::around(lights.iter().flat_map(|it| [it.position - reach(it), it.position + reach(it)]));
        Ok(())
    }

    /// Records the lighting of one view, using `slot`. Where lights have no range, give the settings
    /// [`scene_bounds`](Settings::scene_bounds) or a cut-off. After an error, `commands` must not be
    /// submitted, and casters must be handed over again.
    ///
    /// # Safety
    ///
    /// As [`Stages::record_over`]. The casters' buffers must be valid storage buffers, whose writes have
    /// been recorded or submitted before, and must last until the frame has finished.
    pub unsafe fn record(
        &mut self,
        commands: vk::CommandBuffer,
        slot: usize,
        gbuffer: &GBuffer,
        occlusion: Occlusion<'_>,
        settings: &Settings,
    ) -> Result<Outputs> {
        if settings.shadows.uses_maps() {
            return Err(RenderError::Unsupported("shadow maps need a scene; use rays"));
        }
        let mut settings = settings.with_source_chosen(false);
        settings.scene_bounds.get_or_insert(self.reached);
        let view = gbuffer.view()?;
        let job = Job {
            gbuffer: Some(gbuffer),
            occlusion: Some(occlusion),
            ..Job::new(&self.scene, &view, &settings)
        };
        // SAFETY: the caller's promise.
        unsafe { self.stages.record_job(commands, slot, &job) }
    }

    /// See [`Stages::report`].
    ///
    /// # Safety
    ///
    /// The device must have finished the last frame in `slot`.
    pub unsafe fn report(&mut self, slot: usize) -> Result<Option<Report>> {
        // SAFETY: the caller's promise.
        unsafe { self.stages.report(slot) }
    }
}
