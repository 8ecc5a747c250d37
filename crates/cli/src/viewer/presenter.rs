//! The window's backend: Vulkan's own, or wgpu.

use std::sync::Arc;

use lampgrid::{Backend, BackendChoice, DeviceChoice, LightId, RenderError};
use winit::window::Window;

use crate::report::{self, say};

pub enum Presenter {
    Vulkan(Box<lampgrid_vulkan::Window>),
    Wgpu(Box<lampgrid_wgpu::Window>),
}

impl Presenter {
    /// Takes a device that can present to the window.
    pub fn open(
        choice: BackendChoice,
        device: &DeviceChoice,
        window: &Arc<Window>,
    ) -> Result<Self, RenderError> {
        let vulkan = || {
            let opened = lampgrid_vulkan::Window::open(window.clone(), device)?;
            Ok(Self::Vulkan(Box::new(report::passed_over(opened))))
        };
        let wgpu = || {
            let opened = lampgrid_wgpu::Window::open(window.clone(), device)?;
            Ok(Self::Wgpu(Box::new(report::passed_over(opened))))
        };
        match choice {
            BackendChoice::Vulkan => vulkan(),
            BackendChoice::Wgpu => wgpu(),
            _ => match vulkan() {
                Err(error @ RenderError::NoDevice(_)) => {
                    say(format_args!("note: {error}"));
                    wgpu()
                }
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
