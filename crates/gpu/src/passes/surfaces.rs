//! Finds each pixel's triangle.

use glam::Vec2;
use lampgrid_frame::Surfaces;

use super::Inputs;
use super::raster::raster;
use super::receivers::ReceiverArray;
use crate::encoder::Result;
use crate::gpu::Gpu;
use crate::interface::{Hits, call};

pub(crate) fn surfaces(gpu: &mut Gpu, inputs: &Inputs, pixels: &ReceiverArray, offset: Vec2) -> Result<Hits> {
    let hits = Hits {
        triangle_ids: gpu.buffer("the pixels' triangles", pixels.count())?,
        fragments: gpu.single("no fragments")?,
    };
    if inputs.settings.surfaces == Surfaces::Raster {
        raster(gpu, inputs, pixels, offset, &hits)?;
    } else {
        let scene = inputs.on_device;
        let rays = call::CameraRays {
            attributes: &scene.attributes,
            bvh: &scene.bvh,
            frame: &pixels.frame,
            hits: &hits,
        };
        gpu.dispatch(&pixels.features, &rays, pixels.each())?;
    }
    gpu.end_pass("surfaces");
    Ok(hits)
}
