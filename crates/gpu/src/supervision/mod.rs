//! Keeps any dispatch from running too long, whatever its pass.
//!
//! A system resets a GPU that spends a second or two on one submission, so [`pace`] cuts long work into
//! several. Lavapipe silently ends an invocation's loops, which [`watch`] finds out. Both do so by
//! [wrapping](wrapper) a program's entry point, and a short frame on a GPU runs the plain programs.

mod pace;
mod slices;
mod watch;
mod wrapper;

use bytemuck::Zeroable;

pub(crate) use self::pace::{Pace, TIMED_BY_HOST, Timings, Work};
use self::slices::{SLICED, Slice, Slices};
use self::watch::{WATCHED, Watch};
use crate::encoder::{Call, Groups, Resource, Result};
use crate::gpu::Gpu;

/// The state of one recording.
#[derive(Default)]
pub(crate) struct Supervision {
    pub pace: Option<Pace>,
    /// Whether an invocation traces to one light alone, since more have been cut short.
    pub spares_turns: bool,
    watch: Option<Watch>,
}

/// What a recording leaves to be judged once it has run.
pub(crate) struct Supervised {
    pub pace: Option<Pace>,
    pub spared_turns: bool,
    /// Where the watch's verdict will be read back.
    pub verdict: Option<usize>,
}

impl Gpu<'_> {
    /// Call it before the passes of each sample.
    pub fn start_sample(&mut self) -> Result<()> {
        self.supervision.pace.as_mut().map_or(Ok(()), |pace| pace.start_sample(self.encoder))
    }

    /// Call it after the last pass.
    pub fn end_supervision(&mut self) -> Result<Supervised> {
        let verdict = self.supervision.watch.take().map(|watch| watch.end(self)).transpose()?;
        Ok(Supervised {
            pace: self.supervision.pace.take(),
            spared_turns: self.supervision.spares_turns,
            verdict,
        })
    }

    pub(crate) fn supervise(&mut self, call: Call, groups: Groups) -> Result<()> {
        let is_watched = self.capabilities().is_software;
        let has_sliced = self.supervision.pace.as_ref().is_some_and(|pace| pace.has_sliced);
        if !(is_watched || has_sliced) || !call.program.has_loops() {
            return self.submit_if_slicing(&call, groups).map(drop);
        }
        if is_watched && self.supervision.watch.is_none() {
            self.supervision.watch = Some(Watch::start(self)?);
        }
        let verdict = self.supervision.watch.as_ref().map(|watch| watch.verdict.handle.clone());
        let mut call = call;
        if let Some(verdict) = &verdict {
            call.program = WATCHED.around(call.program)?;
            call.resources.push(Resource::Texture(verdict));
        }
        if has_sliced { self.dispatch_in_slices(&call, groups) } else { self.encoder.dispatch(&call, groups) }
    }

    fn dispatch_in_slices(&mut self, call: &Call, groups: Groups) -> Result<()> {
        let Some(mut slices) = self.slices_of(groups)? else {
            return self.dispatch_slice(call, Slice::zeroed(), groups).map(drop);
        };
        while let Some((slice, count)) = slices.upcoming() {
            slices.advance(self.dispatch_slice(call, slice, Groups::Known([count, 1]))?);
        }
        Ok(())
    }

    fn slices_of(&mut self, groups: Groups) -> Result<Option<Slices>> {
        let Some(pace) = self.supervision.pace.as_mut().filter(|pace| pace.is_slicing) else {
            return Ok(None);
        };
        // What came before must not count as the first slice's time.
        pace.submit(self.encoder)?;
        let counts = match groups {
            Groups::Known([x, y]) => [x, y, 1],
            Groups::Indirect(counts) => self.encoder.read_groups_now(counts)?,
        };
        Ok(Slices::new(counts, pace.submission_ms))
    }

    fn dispatch_slice(&mut self, call: &Call, slice: Slice, groups: Groups) -> Result<f32> {
        let slice = self.upload("the slice of a dispatch", &[slice])?;
        let mut call = call.clone();
        call.program = SLICED.around(call.program)?;
        call.resources.push(Resource::Buffer(slice.slice()));
        self.submit_if_slicing(&call, groups)
    }

    /// Records a dispatch, and gives the milliseconds that were waited for it.
    fn submit_if_slicing(&mut self, call: &Call, groups: Groups) -> Result<f32> {
        self.encoder.dispatch(call, groups)?;
        let pace = self.supervision.pace.as_mut().filter(|pace| pace.is_slicing);
        pace.map_or(Ok(0.0), |pace| pace.submit(self.encoder))
    }
}
