//! Meters, exposes and tone-maps, and copies the results into textures.

use lampgrid_frame::{BloomLevel, exposure_scale, meter_stride};
use lampgrid_scene::ToneMap;

use super::Inputs;
use super::bloom::bloom;
use super::receivers::ReceiverArray;
use crate::encoder::{Buffer, Format, Result, Texture};
use crate::gpu::{Gpu, over_grid, over_items};
use crate::interface::{Colors, ToneParams, call};

/// In place of a scale.
const METERED: f32 = 0.0;

/// As `tone_curves.wgsl` has them.
fn curve_number(tone_map: ToneMap) -> u32 {
    match tone_map {
        ToneMap::Agx => 1,
        ToneMap::Neutral => 2,
        ToneMap::FalseColor => 3,
        _ => 0,
    }
}

pub(crate) fn tone(
    gpu: &mut Gpu,
    inputs: &Inputs,
    pixels: &ReceiverArray,
    colors: &Colors,
) -> Result<Buffer<u32>> {
    let exposure_ev = inputs.settings.exposure_ev;
    let params = ToneParams {
        stride: meter_stride(inputs.view.region()),
        scale: exposure_ev.map_or(METERED, exposure_scale),
        gain: inputs.settings.exposure_stops.exp2(),
        curve: curve_number(inputs.settings.tone_map),
    };
    let frame = &pixels.frame;
    let metered_scale = &gpu.single("the metered exposure")?;
    if exposure_ev.is_none() {
        let histogram = &gpu.zeroed("the histogram", 1_u32)?;
        let metered = over_grid(pixels.size.map(|side| side.div_ceil(params.stride)));
        gpu.run(&call::ToneCount { colors, frame, histogram, params }, metered)?;
        gpu.run(&call::ToneMeter { histogram, metered_scale }, over_items(1_u32))?;
    }
    let radiance = bloom(gpu, &colors.radiance, &BloomLevel::pyramid(pixels.size, inputs.settings.bloom))?;
    let colors = &Colors { radiance, ..colors.clone() };
    let picture = gpu.buffer("the picture", pixels.count())?;
    let map = call::ToneMap { colors, frame, metered_scale, params, picture: &picture };
    gpu.dispatch(&pixels.features, &map, pixels.each())?;
    gpu.end_pass("tone");
    Ok(picture)
}

/// A finished frame, for an engine to sample.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OutputTextures {
    /// [`Format::Rgba32Float`]: linear light, and coverage.
    pub radiance: Texture,
    /// [`Format::Rgba8Unorm`]: exposed, tone-mapped and encoded as sRGB.
    pub picture: Texture,
}

pub(crate) fn to_textures(
    gpu: &mut Gpu,
    pixels: &ReceiverArray,
    colors: &Colors,
    picture: &Buffer<u32>,
) -> Result<OutputTextures> {
    let textures = OutputTextures {
        radiance: gpu.texture("the radiance", pixels.texture_desc(Format::Rgba32Float))?,
        picture: gpu.texture("the picture", pixels.texture_desc(Format::Rgba8Unorm))?,
    };
    let copy = call::ToTextures {
        colors,
        frame: &pixels.frame,
        picture,
        picture_out: &textures.picture,
        radiance_out: &textures.radiance,
    };
    gpu.run(&copy, pixels.each())?;
    gpu.end_pass("tone");
    Ok(textures)
}
