//! Lets a pixel's further samples borrow the light of its guide.

use bytemuck::Zeroable;
use glam::Vec2;
use lampgrid_frame::{Guiding, Region};

use super::Inputs;
use super::receivers::{GBuffer, ReceiverArray};
use crate::encoder::{Buffer, Result};
use crate::gpu::Gpu;
use crate::interface::{GuideParams, Receivers, call};

fn rules() -> GuideParams {
    GuideParams {
        color_floor: Guiding::COLOR_FLOOR,
        most_bend: Guiding::MOST_BEND,
        most_height: Guiding::MOST_HEIGHT,
        least_cosine: Guiding::LEAST_COSINE,
        most_color_ratio: Guiding::MOST_COLOR_RATIO,
        most_finish_step: Guiding::MOST_FINISH_STEP,
        ..Zeroable::zeroed()
    }
}

/// The light on the solid surfaces of one sample.
pub(crate) struct Guide {
    light: Buffer<[f32; 4]>,
    receivers: Receivers,
    region: Region,
    offset: Vec2,
}

impl Guide {
    /// `gbuffer` has been lit, and has no blended surface on it yet.
    pub fn keep(
        gpu: &mut Gpu,
        inputs: &Inputs,
        pixels: &ReceiverArray,
        gbuffer: &GBuffer,
        offset: Vec2,
    ) -> Result<Self> {
        let light = gpu.buffer("the guide's light", pixels.count())?;
        let GBuffer { receivers, colors } = gbuffer;
        let keep =
            call::GuideKeep { colors, frame: &pixels.frame, guide_light: &light, params: rules(), receivers };
        gpu.dispatch(&pixels.features, &keep, pixels.each())?;
        gpu.end_pass("guide");
        Ok(Self { light, receivers: receivers.clone(), region: inputs.view.region(), offset })
    }

    /// Finishes those receivers of another sample that can do with this one's light.
    pub fn lend(
        &self,
        gpu: &mut Gpu,
        inputs: &Inputs,
        pixels: &ReceiverArray,
        gbuffer: &GBuffer,
        offset: Vec2,
    ) -> Result<()> {
        let region = inputs.view.region();
        let follow = call::GuideFollow {
            colors: &gbuffer.colors,
            frame: &pixels.frame,
            guide_light: &self.light,
            guide_materials: &self.receivers.gbuffer_materials,
            guide_positions: &self.receivers.positions,
            params: GuideParams {
                step: (offset - self.offset).to_array(),
                corner: [region.x - self.region.x, region.y - self.region.y],
                guide_columns: self.region.width,
                ..rules()
            },
            receivers: &gbuffer.receivers,
        };
        gpu.dispatch(&pixels.features, &follow, pixels.each())?;
        gpu.end_pass("guide");
        Ok(())
    }
}
