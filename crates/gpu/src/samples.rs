//! The order of a frame's samples. [`Guiding`] says which are lit in full.

use glam::Vec2;
use lampgrid_frame::{Guiding, RenderError};

use crate::encoder::Result;
use crate::gpu::Gpu;
use crate::interface::Colors;
use crate::order::{Order, Sample};
use crate::passes::average::Means;
use crate::passes::guide::Guide;

const NO_SAMPLE: RenderError = RenderError::Invalid("a pixel takes at least one sample");

/// What a sample is to the others.
pub(crate) enum Role<'a> {
    Alone,
    /// It leaves its light here.
    Guide(&'a mut Option<Guide>),
    Follower(&'a Guide),
}

impl Order<'_> {
    /// Gives the mean of the samples, and one of them that was lit in every pixel, for its masks.
    pub fn frame(&mut self, gpu: &mut Gpu) -> Result<(Colors, Sample)> {
        let mut means = None;
        let mut last = None;
        let groups = Guiding::groups(self.inputs.settings);
        for group in &groups {
            // First, so that the next samples get its buffers.
            drop(last.take());
            last = match group[..] {
                [] => return Err(NO_SAMPLE),
                [only] => Some(self.add_sample(gpu, &mut means, only, Role::Alone)?),
                [first, ref others @ ..] => self.add_group(gpu, &mut means, first, others)?,
            };
        }
        let colors = means.ok_or(NO_SAMPLE)?.colors;
        let whole = match last {
            Some(sample) => sample,
            None => self.sample(gpu, groups[0][0], Role::Alone)?,
        };
        Ok((colors, whole))
    }

    fn add_sample(
        &mut self,
        gpu: &mut Gpu,
        means: &mut Option<Means>,
        offset: Vec2,
        role: Role,
    ) -> Result<Sample> {
        let region = self.inputs.view.region();
        let sample = self.sample(gpu, offset, role)?;
        match means {
            Some(means) => means.add(gpu, &sample.gbuffer.colors, region)?,
            None => *means = Some(Means::of(&sample.gbuffer.colors, region)),
        }
        Ok(sample)
    }

    /// Gives the guide, unless it has a border, with which its masks do not fit the region.
    fn add_group(
        &mut self,
        gpu: &mut Gpu,
        means: &mut Option<Means>,
        first: Vec2,
        others: &[Vec2],
    ) -> Result<Option<Sample>> {
        let view = std::mem::replace(&mut self.inputs.view, self.guide_view);
        let mut guide = None;
        let guiding = self.sample(gpu, first, Role::Guide(&mut guide))?;
        self.inputs.view = view;

        for &offset in others {
            let role = guide.as_ref().map_or(Role::Alone, Role::Follower);
            self.add_sample(gpu, means, offset, role)?;
        }
        // Last, since it may cover more than the means do.
        means.as_mut().ok_or(NO_SAMPLE)?.add(gpu, &guiding.gbuffer.colors, self.guide_view.region())?;
        Ok((self.guide_view == view).then_some(guiding))
    }
}
