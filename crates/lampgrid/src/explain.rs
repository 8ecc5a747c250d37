use lampgrid_cpu::Cpu;

use crate::{Explanation, RenderError, Scene, Settings, View};

/// Says why a pixel is dark. It works on the CPU, whatever drew the frame, and follows the scene's edits.
#[derive(Debug, Default)]
pub struct Explainer(Cpu);

impl Explainer {
    /// What lights the solid surface at a pixel of the view's region, and why the other lights near it do not.
    /// `None` if the pixel shows no surface. Shadows are those of rays, and bounce light is left out.
    pub fn explain(
        &mut self,
        scene: &Scene,
        view: &View,
        pixel: [u32; 2],
        settings: &Settings,
    ) -> Result<Option<Explanation>, RenderError> {
        self.0.explain(scene, view, pixel, settings)
    }
}
