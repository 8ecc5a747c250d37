//! Culls instances and rasterises them, with no work on the host for each.

use bytemuck::Zeroable;
use glam::Vec2;

use super::Inputs;
use super::projection::Viewport;
use super::receivers::ReceiverArray;
use crate::encoder::{
    Bindings, Buffer, Cull, DepthTest, Draw, DrawCount, Format, Load, Result, Target, Technique, TextureDesc,
    TextureUsage,
};
use crate::gpu::{Gpu, over_items};
use crate::interface::{
    CullParams, DrawArguments, DrawnInstance, FIRST_BATCH_TALLY, Hits, ONE_SIDED, RASTER_PIPELINES,
    RasterParams, TESTED, TWO_SIDED, call,
};

/// The instances in view, and for each pipeline its draws and their count.
struct Culled {
    drawn: Buffer<DrawnInstance>,
    lists: [(Buffer<DrawArguments>, Buffer<u32>); RASTER_PIPELINES as usize],
}

fn cull(gpu: &mut Gpu, inputs: &Inputs, pixels: &ReceiverArray, viewport: &Viewport) -> Result<Culled> {
    let scene = inputs.on_device;
    // Each mesh as it is, and mirrored.
    let batches = 2 * inputs.scene.meshes().index_end().max(1);
    let params = CullParams { clip_from_eye: viewport.clip_from_eye, batches, ..Zeroable::zeroed() };
    let tallies = &gpu.zeroed("the draws' tallies", FIRST_BATCH_TALLY + batches)?;
    let draws = &gpu.zeroed("the draws", RASTER_PIPELINES * batches)?;
    let drawn = gpu.buffer("the instances in view", scene.instance_count)?;
    let (bvh, frame, mesh_draws) = (&scene.bvh, &pixels.frame, &scene.mesh_draws);
    let instances = over_items(scene.instance_count);
    gpu.run(&call::CullCount { bvh, frame, mesh_draws, params, tallies }, instances)?;
    gpu.run(&call::CullDraws { draws, mesh_draws, params, tallies }, over_items(batches))?;
    gpu.run(&call::CullInstances { bvh, drawn: &drawn, frame, mesh_draws, params, tallies }, instances)?;
    let lists = std::array::from_fn(|pipeline| {
        let [pipeline, batches] = [pipeline as u64, batches.into()];
        (draws.part(pipeline * batches..(pipeline + 1) * batches), tallies.part(pipeline..pipeline + 1))
    });
    Ok(Culled { drawn, lists })
}

pub(super) fn raster(
    gpu: &mut Gpu,
    inputs: &Inputs,
    pixels: &ReceiverArray,
    offset: Vec2,
    hits: &Hits,
) -> Result<()> {
    gpu.encoder.require(Technique::Raster)?;
    let viewport = Viewport::new(inputs, offset)?;
    let Culled { drawn, lists } = &cull(gpu, inputs, pixels, &viewport)?;
    let target_of = |format| TextureDesc::single(format, viewport.size, TextureUsage::Target);
    let ids = gpu.texture("the drawn triangles", target_of(Format::Rg32Uint))?;
    let depth = gpu.texture("the drawn depths", target_of(Format::Depth32Float))?;

    let bvh = &inputs.on_device.bvh;
    let attributes = &inputs.on_device.attributes;
    let frame = &pixels.frame;
    let params = RasterParams { first_pixel: viewport.first_pixel() };
    let plain = call::RasterPlain { attributes, bvh, drawn, frame, params };
    let tested = call::RasterTested { attributes, bvh, drawn, frame, params };
    let pipelines = [
        (ONE_SIDED, plain.call(&pixels.features), Cull::Back),
        (TWO_SIDED, plain.call(&pixels.features), Cull::None),
        (TESTED, tested.call(&pixels.features), Cull::None),
    ];
    let draws = pipelines.map(|(pipeline, call, cull)| {
        let (draws, count) = &lists[pipeline as usize];
        let count = DrawCount::Indirect { draws: draws.slice(), count: count.slice() };
        Draw { call, cull, depth_test: DepthTest::Greater, count }
    });
    let target = Target { color: Some(&ids), depth: Some(&depth), load: Load::Clear, area: viewport.area };
    gpu.encoder.draw(&target, &draws)?;
    let copy = call::RasterCopy { attributes, bvh, drawn_ids: &ids, frame, hits, params };
    gpu.dispatch(&pixels.features, &copy, pixels.each())
}
