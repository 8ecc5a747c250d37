//! The stages as a backend that waits for each frame.

use lampgrid_frame::{DeviceChoice, Opened, RenderError};
use lampgrid_gpu::Blocking;
use lampgrid_gpu::encoder::{Capabilities, Encoder, Finished};
use lampgrid_scene::LightId;

use crate::adapters::{open_adapter, open_instance};
use crate::gpu::{Commands, Device, InFlight, Lasting, Progress, Result, USEFUL_FEATURES, catching_errors};

/// A device, and what its one frame needs.
pub(crate) struct OneSlot {
    pub device: Device,
    lasting: Lasting,
    /// A frame that has failed leaves none.
    frame: Option<InFlight>,
}

impl lampgrid_gpu::Queue for OneSlot {
    fn capabilities(&self) -> &Capabilities {
        &self.device.capabilities
    }

    fn run(&mut self, record: &mut dyn FnMut(&mut dyn Encoder) -> Result<()>) -> Result<Finished> {
        let device = &self.device;
        let mut frame = catching_errors(&device.raw, || {
            let mut frame = self.frame.take().unwrap_or_else(|| InFlight::new(device));
            let mut encoder = device.raw.create_command_encoder(&Default::default());
            let mut commands = Commands::new(device, &mut encoder, &mut frame, &mut self.lasting);
            commands.has_own_queue = true;
            record(&mut commands)?;
            commands.finish()?;
            device.run(encoder)?;
            Ok(frame)
        })
        // It may hold pipelines and bind groups that could not be made.
        .inspect_err(|_| self.lasting = Lasting::default())?;
        let Progress::Finished(finished) = frame.progress(device)? else {
            return Err(RenderError::DeviceLost);
        };
        self.frame = Some(frame);
        Ok(finished)
    }
}

/// A backend that waits for each frame.
pub struct Headless(pub(crate) Blocking<OneSlot>);

impl Headless {
    /// Opens the best adapter, with all its limits and useful features. `WGPU_BACKEND` in the
    /// environment may name the API: `vulkan`, `metal` or `dx12`.
    pub fn new() -> Result<Self> {
        Ok(Self::open(&DeviceChoice::default())?.value)
    }

    /// Likewise opens one of the [`devices`](crate::devices).
    pub fn open(choice: &DeviceChoice) -> Result<Opened<Self>> {
        Ok(open_adapter(&open_instance()?, choice, None)?.map(|(backend, _)| backend))
    }

    pub(crate) fn on_adapter(adapter: &wgpu::Adapter) -> Result<Self> {
        let desc = wgpu::DeviceDescriptor {
            label: Some("lampgrid"),
            required_features: adapter.features() & USEFUL_FEATURES,
            required_limits: adapter.limits(),
            // The default takes blocks of 128 MiB and more, which a small heap has no room for.
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let opened = pollster::block_on(adapter.request_device(&desc));
        let (device, queue) = opened.map_err(|cause| RenderError::Driver(cause.to_string()))?;
        Self::on(&device, &queue)
    }

    /// Uses the caller's device, which no other thread may poll meanwhile.
    pub fn on(device: &wgpu::Device, queue: &wgpu::Queue) -> Result<Self> {
        Ok(Self(Blocking::new(OneSlot {
            device: Device::new(device, queue)?,
            lasting: Lasting::default(),
            frame: None,
        })))
    }

    /// The device.
    pub fn device(&self) -> &wgpu::Device {
        &self.0.queue().device.raw
    }

    /// The lights of a pixel's cell in the last frame, each with the share of it that the mask lets through.
    /// With shared shadows, a long list may lack those that add nothing there.
    pub fn lights_at(&mut self, x: u32, y: u32) -> Result<Vec<(LightId, f32)>> {
        self.0.lights_at(x, y)
    }
}

lampgrid_gpu::backend_by_blocking!(Headless);
