//! The stages for an engine that keeps its own scene.

use lampgrid_frame::Settings;
use lampgrid_gpu::{EngineLights, Report};
use lampgrid_scene::{Fog, Light, SceneError};

use crate::engine::{GBuffer, Occlusion, Outputs};
use crate::gpu::Result;
use crate::stages::Stages;

/// Lights an engine's own surfaces, with shadows from its own geometry or its own shaders.
pub struct Lighting {
    stages: Stages,
    lights: EngineLights,
}

impl Lighting {
    /// See [`Stages::new`].
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Result<Self> {
        Ok(Self { stages: Stages::new(device, queue)?, lights: EngineLights::default() })
    }

    /// Replaces the lights. A light's id is its place in the slice; only those that differ are uploaded.
    pub fn set_lights(&mut self, lights: &[Light]) -> Result<()> {
        self.lights.set(lights)
    }

    /// Sets or clears the fog. It ends at the G-buffer's surfaces, and the casters shadow it.
    pub fn set_fog(&mut self, fog: Option<Fog>) -> std::result::Result<(), SceneError> {
        self.lights.set_fog(fog)
    }

    /// Records the lighting of one view. Where lights have no range, give the settings
    /// [`scene_bounds`](Settings::scene_bounds) or a cut-off. After an error, or a frame that was
    /// never submitted, casters must be handed over again.
    pub fn record(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        gbuffer: &GBuffer,
        occlusion: Occlusion<'_>,
        settings: &Settings,
    ) -> Result<Outputs> {
        let casters: Vec<_>;
        let (occlusion, mask_writer) = match occlusion {
            Occlusion::Casters(of_engine) => {
                let limits = &self.stages.device.limits;
                casters = of_engine.iter().map(|caster| caster.for_passes(limits)).collect::<Result<_>>()?;
                (lampgrid_gpu::Occlusion::Casters(&casters), None)
            }
            Occlusion::Unchanged => (lampgrid_gpu::Occlusion::Unchanged, None),
            Occlusion::Written(write) => (lampgrid_gpu::Occlusion::Written, Some(write)),
        };
        let gbuffer = gbuffer.for_passes()?;
        self.stages.record_job(encoder, self.lights.job(&gbuffer, occlusion, settings)?, mask_writer)
    }

    /// See [`Stages::report`].
    pub fn report(&mut self) -> Result<Option<Report>> {
        self.stages.report()
    }
}
