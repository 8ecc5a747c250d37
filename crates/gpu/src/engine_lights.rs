//! The lights of an engine that keeps its own scene.

use std::borrow::Cow;

use lampgrid_frame::{RenderError, Settings};
use lampgrid_scene::{Bounds, Fog, Handle, Light, Scene, SceneError};

use crate::encoder::Result;
use crate::{GBuffer, Job, Occlusion};

/// The lights of an engine that keeps its own scene.
pub struct EngineLights {
    /// It holds only lights.
    scene: Scene,
    handles: Vec<Handle<Light>>,
    /// Around their ranges.
    bounds: Bounds,
}

impl Default for EngineLights {
    fn default() -> Self {
        Self { scene: Scene::new(), handles: Vec::new(), bounds: Bounds::EMPTY }
    }
}

impl EngineLights {
    /// Replaces the lights. A light's id is its place in the slice; only those that differ are uploaded.
    pub fn set(&mut self, lights: &[Light]) -> Result<()> {
        for (index, light) in lights.iter().enumerate() {
            let outcome = match self.handles.get(index) {
                Some(&handle) if self.scene.lights().get(handle) == Some(light) => Ok(()),
                Some(&handle) => self.scene.set_light(handle, *light),
                None => self.scene.add_light(*light).map(|handle| self.handles.push(handle)),
            };
            outcome.map_err(|cause| RenderError::Light { index, cause })?;
        }
        // The last first, so that their ids are given out again in order.
        for handle in self.handles.drain(lights.len()..).rev() {
            _ = self.scene.remove_light(handle);
        }
        let corners = |light: &Light| {
            let range = f64::from(light.range.unwrap_or(0.0));
            [light.position - range, light.position + range]
        };
        self.bounds = Bounds::around(lights.iter().flat_map(corners));
        Ok(())
    }

    /// Sets or clears the fog that they shine in.
    pub fn set_fog(&mut self, fog: Option<Fog>) -> std::result::Result<(), SceneError> {
        self.scene.set_fog(fog)
    }

    /// The job of lighting an engine's surfaces with them.
    pub fn job<'a>(
        &'a self,
        gbuffer: &'a GBuffer,
        occlusion: Occlusion<'a>,
        settings: &'a Settings,
    ) -> Result<Job<'a>> {
        if settings.shadows.uses_maps() {
            return Err(RenderError::Unsupported("shadow maps need a scene; use rays"));
        }
        let mut bounded = settings.clone();
        bounded.scene_bounds.get_or_insert(self.bounds);
        Ok(Job { occlusion, settings: Cow::Owned(bounded), ..Job::over(&self.scene, gbuffer, settings)? })
    }
}
