//! The stages on a device and a queue of their own.
#![allow(unsafe_code)]

use lampgrid_frame::{DeviceChoice, Opened};
use lampgrid_gpu::Blocking;
use lampgrid_gpu::encoder::{Capabilities, Encoder, Finished};
use lampgrid_scene::LightId;

use crate::gpu::{Commands, Device, InFlight, Lasting, Queue, Result};

/// A queue, and what its one frame needs.
pub(crate) struct OneSlot {
    /// First, so that it is idle before anything else is dropped.
    pub queue: Queue,
    frame: InFlight,
    lasting: Lasting,
    device: Device,
}

impl lampgrid_gpu::Queue for OneSlot {
    fn capabilities(&self) -> &Capabilities {
        self.device.capabilities()
    }

    fn run(&mut self, record: &mut dyn FnMut(&mut dyn Encoder) -> Result<()>) -> Result<Finished> {
        self.queue.run(|recording| {
            let raw = recording.commands();
            // SAFETY: the queue gives a command buffer that is recording, once all before it has finished.
            let mut commands =
                unsafe { Commands::new(&self.device, raw, &mut self.frame, &mut self.lasting) }?;
            commands.own_queue = Some(recording);
            record(&mut commands)?;
            commands.finish();
            Ok(())
        })?;
        // SAFETY: the queue has waited.
        unsafe { self.frame.finish() }
    }
}

/// A backend that opens the best Vulkan device, and waits for each frame.
pub struct Headless(pub(crate) Blocking<OneSlot>);

impl Headless {
    /// Opens the device as [`Device::open`] does.
    pub fn new() -> Result<Self> {
        Self::on(&Device::open()?)
    }

    /// Opens one of the [`devices`](crate::devices).
    pub fn open(choice: &DeviceChoice) -> Result<Opened<Self>> {
        let Opened { value: device, passed_over } = Device::open_chosen(choice)?;
        Ok(Opened { value: Self::on(&device)?, passed_over })
    }

    pub(crate) fn on(device: &Device) -> Result<Self> {
        Ok(Self(Blocking::new(OneSlot {
            queue: Queue::new(device)?,
            frame: InFlight::new(device)?,
            lasting: Lasting::default(),
            device: device.clone(),
        })))
    }

    /// The device.
    pub fn device(&self) -> &Device {
        &self.0.queue().device
    }

    /// The lights of a pixel's cell in the last frame, each with the share of it that the mask lets through.
    /// With shared shadows, a long list may lack those that add nothing there.
    pub fn lights_at(&mut self, x: u32, y: u32) -> Result<Vec<(LightId, f32)>> {
        self.0.lights_at(x, y)
    }
}

lampgrid_gpu::backend_by_blocking!(Headless);
