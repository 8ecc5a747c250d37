//! Times lampgrid's passes by timestamps at the ends of wgpu's, which is all that every API can take.

use std::ops::Range;

use super::Device;

const TIMESTAMPS: u32 = 1024;
pub(super) const TICK_BYTES: u64 = size_of::<u64>() as u64;

pub(super) struct Timer {
    pub queries: wgpu::QuerySet,
    pub resolved: wgpu::Buffer,
    pub written: u32,
    /// Each of lampgrid's passes, and the timestamps at its start and its end.
    passes: Vec<(&'static str, Range<u32>)>,
}

impl Timer {
    /// `None` if the device has no clock.
    pub fn new(device: &Device) -> Option<Self> {
        let label = Some("the timestamps");
        device.features.contains(wgpu::Features::TIMESTAMP_QUERY).then(|| Self {
            queries: device.raw.create_query_set(&wgpu::QuerySetDescriptor {
                label,
                ty: wgpu::QueryType::Timestamp,
                count: TIMESTAMPS,
            }),
            resolved: device.raw.create_buffer(&wgpu::BufferDescriptor {
                label,
                size: TICK_BYTES * u64::from(TIMESTAMPS),
                usage: wgpu::BufferUsages::QUERY_RESOLVE | wgpu::BufferUsages::COPY_SRC,
                mapped_at_creation: false,
            }),
            written: 0,
            passes: Vec::new(),
        })
    }

    pub fn restart(&mut self) {
        self.written = 0;
        self.passes.clear();
    }

    /// For the next of wgpu's passes: the timestamp at its start, which only the first has, and at its end.
    pub fn next_indices(&mut self) -> Option<(&wgpu::QuerySet, Option<u32>, u32)> {
        if self.written == TIMESTAMPS {
            return None;
        }
        let start = (self.written == 0).then_some(0);
        self.written = self.written.max(1) + 1;
        Some((&self.queries, start, self.written - 1))
    }

    pub fn end_pass(&mut self, pass: &'static str) {
        let start = self.passes.last().map_or(0, |(_, earlier)| earlier.end);
        self.passes.push((pass, start..self.written.saturating_sub(1)));
    }

    pub fn pass_ms(&self, resolved: &[u8], ns_a_tick: f32) -> Vec<(&'static str, f32)> {
        let ticks: Vec<u64> = bytemuck::pod_collect_to_vec(resolved);
        let ticks_at = |index: u32| ticks.get(index as usize).copied().unwrap_or(0);
        let ms_of = |span: &Range<u32>| {
            ticks_at(span.end).saturating_sub(ticks_at(span.start)) as f32 * ns_a_tick * 1e-6
        };
        self.passes.iter().map(|(pass, span)| (*pass, ms_of(span))).collect()
    }
}
