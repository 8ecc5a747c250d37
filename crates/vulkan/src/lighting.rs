//! The stages for an engine that keeps its own scene.
#![allow(unsafe_code)]

use ash::vk;
use lampgrid_frame::Settings;
use lampgrid_gpu::EngineLights;
use lampgrid_scene::{Fog, Light, SceneError};

use crate::engine::{Caster, GBuffer, Occlusion, Outputs};
use crate::gpu::{Device, Result};
use crate::stages::{Report, Stages};

/// Lights an engine's own surfaces, with shadows from its own geometry or its own shaders.
///
/// It must not be dropped before the device has finished every frame that it has recorded.
pub struct Lighting {
    stages: Stages,
    lights: EngineLights,
}

impl Lighting {
    /// For a caller that has at most `slots` frames or views unfinished at once.
    pub fn new(device: &Device, slots: usize) -> Result<Self> {
        Ok(Self { stages: Stages::new(device, slots)?, lights: EngineLights::default() })
    }

    /// Replaces the lights. A light's id is its place in the slice; only those that differ are uploaded.
    pub fn set_lights(&mut self, lights: &[Light]) -> Result<()> {
        self.lights.set(lights)
    }

    /// Sets or clears the fog. It ends at the G-buffer's surfaces, and the casters shadow it.
    pub fn set_fog(&mut self, fog: Option<Fog>) -> std::result::Result<(), SceneError> {
        self.lights.set_fog(fog)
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
        let casters: Vec<_>;
        let (occlusion, mask_writer) = match occlusion {
            Occlusion::Casters(of_engine) => {
                casters = of_engine.iter().map(Caster::for_passes).collect();
                (lampgrid_gpu::Occlusion::Casters(&casters), None)
            }
            Occlusion::Unchanged => (lampgrid_gpu::Occlusion::Unchanged, None),
            Occlusion::Written(write) => (lampgrid_gpu::Occlusion::Written, Some(write)),
        };
        let gbuffer = gbuffer.for_passes();
        let job = self.lights.job(&gbuffer, occlusion, settings)?;
        // SAFETY: the caller's promise.
        unsafe { self.stages.record_job(commands, slot, &job, mask_writer) }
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
