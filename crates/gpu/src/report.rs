//! What a frame says once the device has finished it.

use bytemuck::Pod;
use lampgrid_frame::{RenderError, Stats};

use crate::capacities::{Capacities, Further, Limits, greatest};
use crate::encoder::{Finished, Result};
use crate::interface::Counters;
use crate::live_bounce::PatchCache;
use crate::order::CounterReadbacks;
use crate::supervision::{Supervised, TIMED_BY_HOST, Timings};
use crate::trial::Trial;

/// What a finished frame did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// Its counts and times.
    pub stats: Stats,
    /// False if it ran out of room or of a software device's turns, and so left light out or traced rays in
    /// place of pages. The frames that are recorded after this report have more.
    pub complete: bool,
}

/// A frame that has been recorded and not yet reported.
#[must_use = "without its report, later frames never get more room"]
pub struct Pending {
    pub(crate) stats: Stats,
    pub(crate) readbacks: CounterReadbacks,
    pub(crate) capacities: Capacities,
    pub(crate) limits: Limits,
    /// In rows of pixels.
    pub(crate) height: u32,
    pub(crate) trial: Option<Trial>,
    pub(crate) supervised: Supervised,
}

impl Finished {
    /// Copies the bytes of the next readback. It fails if the host has no room for them.
    pub fn push_readback(&mut self, bytes: &[u8]) -> Result<()> {
        self.readbacks.push(copy_of(bytes)?);
        Ok(())
    }

    pub(crate) fn values<T: Pod>(&self, readback: usize) -> Result<Vec<T>> {
        copy_of(self.bytes(readback)?)
    }

    pub(crate) fn bytes(&self, readback: usize) -> Result<&[u8]> {
        self.readbacks.get(readback).map(Vec::as_slice).ok_or(ANOTHER_RECORDING)
    }

    pub(crate) fn value<T: Pod>(&self, readback: usize) -> Result<T> {
        bytemuck::try_pod_read_unaligned(self.bytes(readback)?).map_err(|_| ANOTHER_RECORDING)
    }

    fn all_counters(&self, readbacks: &[usize]) -> Result<Vec<Counters>> {
        readbacks.iter().map(|&readback| self.value(readback)).collect()
    }
}

/// A readback may be as large as a picture, so a lack of memory is an error and not an abort.
fn copy_of<T: Pod>(bytes: &[u8]) -> Result<Vec<T>> {
    let count = bytes.len() / size_of::<T>();
    let mut values = Vec::new();
    values.try_reserve_exact(count).map_err(|_| RenderError::OutOfMemory)?;
    values.resize(count, T::zeroed());
    bytemuck::cast_slice_mut(&mut values).copy_from_slice(&bytes[..count * size_of::<T>()]);
    Ok(values)
}

const ANOTHER_RECORDING: RenderError =
    RenderError::Invalid("what was read back belongs to another recording");

impl Pending {
    /// Sets `next` to what the frame would have needed.
    pub(crate) fn report(
        self,
        finished: &Finished,
        next: &mut Capacities,
        patch_cache: &mut PatchCache,
        timings: &mut Timings,
    ) -> Result<Report> {
        let Self { mut stats, readbacks, capacities, limits, height, trial, supervised } = self;
        let mut complete = true;
        let samples = finished.all_counters(&readbacks.receivers)?;
        let most_pages = capacities.pages.most_drawn();
        stats.pages_drawn = samples.iter().map(|sample| sample.pages_absent.min(most_pages)).sum();
        if let Some(asked) = samples.into_iter().reduce(greatest) {
            complete &= capacities.pixels.holds(&asked) && capacities.pages.holds(&asked);
            next.pixels = capacities.pixels.after(&asked, height, &limits)?;
            next.pages = capacities.pages.after(&asked, &limits);
            stats.cells = asked.cells;
            stats.dropped_lights = asked.dropped.into();
            stats.most_lights_in_a_cell = asked.longest_list;
            stats.pages_needed = asked.pages_needed;
        }
        if let Some(asked) = finished.all_counters(&readbacks.fragments)?.into_iter().reduce(greatest) {
            complete &= capacities.blended.holds(&asked);
            next.blended = capacities.blended.after(&asked, height, &limits)?;
        }
        for which in Further::ALL {
            let arrays = readbacks.further.iter().filter(|array| array.which == which);
            let counters: Vec<usize> = arrays.clone().map(|array| array.counters).collect();
            let asked = finished.all_counters(&counters)?.into_iter().reduce(greatest);
            if let Some((asked, array)) = asked.zip(arrays.min_by_key(|array| array.rows)) {
                complete &= array.capacities.holds(&asked);
                next.further[which as usize] = array.capacities.after(&asked, array.rows, &limits)?;
            }
        }
        if let Some(readback) = readbacks.patches {
            let counts: [u32; 2] = finished.value(readback.counts)?;
            stats.patches = counts.iter().sum();
            patch_cache.grow(readback, counts);
        }
        if let Some(trial) = trial {
            trial.decide(&finished.pass_ms);
        }
        if complete {
            timings.learn(&supervised, finished);
        }
        let by_device =
            finished.pass_ms.iter().filter(|(pass, _)| !Trial::owns(pass) && *pass != TIMED_BY_HOST);
        for &(pass, ms) in by_device.chain(supervised.pace.iter().flat_map(|pace| &pace.pass_ms)) {
            stats.add_time(pass, ms);
        }
        stats.gpu_memory_bytes = finished.memory_bytes;
        Ok(Report { stats, complete })
    }
}
