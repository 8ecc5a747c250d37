//! The window's backend: Vulkan's own, or wgpu.

use std::sync::Arc;

use lampgrid::{Backend, BackendChoice, LightId, RenderError};
use winit::window::Window;

pub enum Presenter {
    Vulkan(Box<lampgrid_vulkan::Window>),
    Wgpu(Box<lampgrid_wgpu::Window>),
}

impl Presenter {
    pub fn open(choice: BackendChoice, window: &Arc<Window>) -> Result<Self, RenderError> {
        let vulkan = || Ok(Self::Vulkan(Box::new(lampgrid_vulkan::Window::new(window.clone())?)));
        let wgpu = || Ok(Self::Wgpu(Box::new(lampgrid_wgpu::Window::new(window.clone())?)));
        match choice {
            BackendChoice::Vulkan => vulkan(),
            BackendChoice::Wgpu => wgpu(),
            _ => match vulkan() {
                Err(RenderError::NoDevice(_) | RenderError::Unsupported(_)) => wgpu(),
                opened => opened,
            },
        }
    }

    pub fn backend(&mut self) -> &mut dyn Backend {
        match self {
            Self::Vulkan(window) => window.backend(),
            Self::Wgpu(window) => window.backend(),
        }
    }

    pub fn lights_at(&mut self, x: u32, y: u32) -> Result<Vec<(LightId, f32)>, RenderError> {
        match self {
            Self::Vulkan(window) => window.backend().lights_at(x, y),
            Self::Wgpu(window) => window.backend().lights_at(x, y),
        }
    }

    /// Says whether the window could take an image.
    pub fn present(
        &mut self,
        size: [u32; 2],
        context: &egui::Context,
        output: egui::FullOutput,
    ) -> Result<bool, RenderError> {
        match self {
            Self::Vulkan(window) => window.present(size, context, output),
            Self::Wgpu(window) => window.present(size, context, output),
        }
    }
}
