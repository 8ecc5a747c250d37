use std::time::{Duration, Instant};

use ash::vk;
use lampgrid_frame::RenderError;

use super::{Device, Result, failure};

/// A device that has not finished after this many nanoseconds counts as lost. Software takes minutes
/// over a large frame, and no driver watches it.
const PATIENCE: u64 = 3_600_000_000_000;
/// The fence is polled for this long first. A thread that sleeps wakes late, and with cold caches.
const SPIN: Duration = Duration::from_millis(8);

/// Runs one command buffer at a time, on the first queue of a device that was opened here.
pub(crate) struct Queue {
    pub(super) raw: vk::Queue,
    pub(super) pool: vk::CommandPool,
    commands: vk::CommandBuffer,
    fence: vk::Fence,
    lost: bool,
    device: Device,
}

impl Queue {
    /// `device` must have no other user of its queue.
    pub fn new(device: &Device) -> Result<Self> {
        let (raw, pool, commands, fence) = Default::default();
        let mut queue = Self { raw, pool, commands, fence, lost: false, device: device.clone() };
        let (family, device) = (device.0.queue_family, device.raw());
        // SAFETY: the device was made with one queue of this family, and `Drop` destroys what is stored.
        unsafe {
            queue.raw = device.get_device_queue(family, 0);
            let info = vk::CommandPoolCreateInfo::default().queue_family_index(family);
            queue.pool = device.create_command_pool(&info, None).map_err(failure)?;
            let info =
                vk::CommandBufferAllocateInfo::default().command_pool(queue.pool).command_buffer_count(1);
            queue.commands = device.allocate_command_buffers(&info).map_err(failure)?[0];
            queue.fence = device.create_fence(&Default::default(), None).map_err(failure)?;
        }
        Ok(queue)
    }

    /// Gives `record` a command buffer that is recording, then runs it and waits for it. When `record`
    /// is called, all that was run before has finished.
    pub fn run<T>(&mut self, record: impl FnOnce(Recording) -> Result<T>) -> Result<T> {
        self.begin()?;
        let recorded = record(Recording(self))?;
        self.submit()?;
        self.device.check_validation().map(|()| recorded)
    }

    fn begin(&mut self) -> Result<()> {
        if self.lost {
            return Err(RenderError::DeviceLost);
        }
        let device = self.device.raw();
        let once = vk::CommandBufferBeginInfo::default().flags(vk::CommandBufferUsageFlags::ONE_TIME_SUBMIT);
        // SAFETY: the last submission has finished, or `lost` would be set.
        unsafe {
            device.reset_command_pool(self.pool, Default::default()).map_err(failure)?;
            device.reset_fences(&[self.fence]).map_err(failure)?;
            device.begin_command_buffer(self.commands, &once).map_err(failure)
        }
    }

    /// The command buffer must be recording.
    fn submit(&mut self) -> Result<()> {
        let device = self.device.raw();
        let commands = [self.commands];
        self.lost = true;
        // SAFETY: the command buffer is recording, and this is the queue's only user.
        unsafe {
            device.end_command_buffer(self.commands).map_err(failure)?;
            device
                .queue_submit(self.raw, &[vk::SubmitInfo::default().command_buffers(&commands)], self.fence)
                .map_err(failure)?;
            let start = Instant::now();
            let spins = || !self.device.is_software() && start.elapsed() < SPIN;
            while spins() && !device.get_fence_status(self.fence).map_err(failure)? {
                std::hint::spin_loop();
            }
            device.wait_for_fences(&[self.fence], true, PATIENCE).map_err(failure)?;
        }
        self.lost = false;
        Ok(())
    }
}

/// A queue whose command buffer is recording.
pub(crate) struct Recording<'a>(&'a mut Queue);

impl Recording<'_> {
    pub fn commands(&self) -> vk::CommandBuffer {
        self.0.commands
    }

    /// Runs what has been recorded, waits for it, and begins the command buffer anew. After an error it is
    /// not recording.
    pub fn run_so_far(&mut self) -> Result<()> {
        self.0.submit()?;
        self.0.begin()
    }
}

impl Drop for Queue {
    fn drop(&mut self) {
        // SAFETY: nothing is running once the queue is idle or the device is lost. Null handles are allowed.
        unsafe {
            _ = self.device.raw().queue_wait_idle(self.raw);
            self.device.raw().destroy_fence(self.fence, None);
            self.device.raw().destroy_command_pool(self.pool, None);
        }
    }
}
