//! Runs commands and waits for them, on a device that no other thread polls.

use std::time::{Duration, Instant};

use lampgrid_frame::RenderError;
use wgpu::{ErrorFilter, PollType};

use super::{Device, Result};

/// The device is polled for this long before the thread sleeps. A thread that sleeps wakes late.
const SPIN: Duration = Duration::from_millis(8);

fn failure(error: wgpu::Error) -> RenderError {
    match error {
        wgpu::Error::OutOfMemory { .. } => RenderError::OutOfMemory,
        other => RenderError::Driver(other.to_string()),
    }
}

/// Turns whatever wgpu objects to during `work` into an error. Without this it would panic.
pub(crate) fn catching_errors<T>(device: &wgpu::Device, work: impl FnOnce() -> Result<T>) -> Result<T> {
    let filters = [ErrorFilter::Internal, ErrorFilter::Validation, ErrorFilter::OutOfMemory];
    let scopes = filters.map(|filter| device.push_error_scope(filter));
    let outcome = work();
    // Lack of memory comes first, since it causes the others.
    let errors: Vec<_> =
        scopes.into_iter().rev().filter_map(|scope| pollster::block_on(scope.pop())).collect();
    errors.into_iter().next().map_or(outcome, |first| Err(failure(first)))
}

fn wait(device: &Device) -> Result<()> {
    let poll = |how| device.raw.poll(how).map_err(|_| RenderError::DeviceLost);
    let start = Instant::now();
    while !device.capabilities.is_software && start.elapsed() < SPIN {
        if poll(PollType::Poll)?.is_queue_empty() {
            return Ok(());
        }
    }
    poll(PollType::wait_indefinitely()).map(drop)
}

impl Device {
    pub fn run(&self, recorded: wgpu::CommandEncoder) -> Result<()> {
        let commands = catching_errors(&self.raw, || Ok(recorded.finish()))?;
        catching_errors(&self.raw, || {
            self.queue.submit([commands]);
            wait(self)
        })
    }
}
