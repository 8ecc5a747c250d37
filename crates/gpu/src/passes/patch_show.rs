//! Brings the light of the patches to receivers.

use super::Inputs;
use super::patches::PatchPasses;
use super::receivers::{GBuffer, ReceiverArray, ReceiverKind};
use crate::encoder::{Buffer, Format, Groups, Result};
use crate::gpu::{Gpu, over_grid};
use crate::interface::call;
use crate::scene_data::DeviceScene;

/// From this width of a patch on, most pixels are interpolated.
const LEAST_PIXELS_TO_INTERPOLATE: f32 = 12.0;
/// Lux, lean and normal.
const POINT_LAYERS: u32 = 3;
/// The workgroups along three axes, and then the count of pixels.
const NONE_LEFT: [u32; 4] = [0, 1, 1, 0];

impl PatchPasses {
    /// Claims the patches that the pixels will need.
    pub fn ask(
        &self,
        gpu: &mut Gpu,
        inputs: &Inputs,
        pixels: &ReceiverArray,
        gbuffer: &GBuffer,
    ) -> Result<()> {
        let DeviceScene { attributes, bvh, .. } = inputs.on_device;
        let ask = call::PatchAsk {
            attributes,
            bvh,
            frame: &pixels.frame,
            patches: &self.patches,
            receivers: &gbuffer.receivers,
        };
        gpu.dispatch(&pixels.features, &ask, over_grid(pixels.coarse_size()))
    }

    /// Adds the light to any receivers.
    pub fn show(
        &self,
        gpu: &mut Gpu,
        inputs: &Inputs,
        array: &ReceiverArray,
        gbuffer: &GBuffer,
    ) -> Result<()> {
        if array.kind == ReceiverKind::Pixels && self.pixels >= LEAST_PIXELS_TO_INTERPOLATE {
            self.interpolate(gpu, inputs, array, gbuffer)?;
        } else {
            let DeviceScene { attributes, bvh, .. } = inputs.on_device;
            let GBuffer { receivers, colors } = gbuffer;
            let show = call::PatchShow {
                attributes,
                bvh,
                colors,
                frame: &array.frame,
                patches: &self.patches,
                receivers,
            };
            gpu.dispatch(&array.features, &show, array.each())?;
        }
        gpu.end_pass("bounce");
        Ok(())
    }

    fn interpolate(
        &self,
        gpu: &mut Gpu,
        inputs: &Inputs,
        pixels: &ReceiverArray,
        gbuffer: &GBuffer,
    ) -> Result<()> {
        let DeviceScene { attributes, bvh, .. } = inputs.on_device;
        let GBuffer { receivers, colors } = gbuffer;
        let ReceiverArray { features, frame, .. } = pixels;
        let patches = &self.patches;
        let points = &gpu.texture(
            "the coarse bounce light",
            pixels.coarse_desc(Format::Rgba32Uint).with_layers(POINT_LAYERS),
        )?;
        let look_up =
            call::PatchShowPoints { attributes, bvh, frame, patches, points_out: points, receivers };
        gpu.dispatch(features, &look_up, over_grid(pixels.coarse_size()))?;

        let left_pixels =
            &gpu.texture("the pixels that look up bounce light", pixels.texture_desc(Format::R32Uint))?;
        let counts: &Buffer<u32> = &gpu.upload("the counts of those pixels", &NONE_LEFT)?;
        let interpolate = call::PatchInterpolate {
            colors,
            frame,
            left_counts_out: counts,
            left_out: left_pixels,
            points,
            receivers,
        };
        gpu.dispatch(features, &interpolate, pixels.each())?;

        let left_counts = &counts.cast();
        let show_left = call::PatchShowLeft {
            attributes,
            bvh,
            colors,
            frame,
            left_counts,
            left_pixels,
            patches,
            receivers,
        };
        gpu.dispatch(features, &show_left, Groups::Indirect(counts.slice()))
    }
}
