//! From each receiver's triangle to its position, its material and the light that needs no shadow.

use super::Inputs;
use super::receivers::{GBuffer, ReceiverArray};
use crate::encoder::{Format, Result, Texture, TextureDesc};
use crate::gpu::Gpu;
use crate::interface::{
    BANK_SIZE, CORE_TEXTURE_USES, Features, Hits, PAIRS_A_RAY, SpillParams, TEXTURE_USES, call,
};

/// Room for receivers' own rays and the triangles that they meet (`shaders/lib/own_rays.wgsl`), with any contents.
pub(crate) fn ray_hits(gpu: &mut Gpu, array: &ReceiverArray) -> Result<Hits> {
    Ok(Hits {
        triangle_ids: gpu
            .buffer("the rays and their triangles", u64::from(array.count()) * u64::from(1 + PAIRS_A_RAY))?,
        fragments: gpu.single("no fragments")?,
    })
}

pub(crate) fn resolve(gpu: &mut Gpu, inputs: &Inputs, array: &ReceiverArray, hits: &Hits) -> Result<GBuffer> {
    let scene = inputs.on_device;
    let spilled_texels = &spill_texels(gpu, inputs, array, hits)?;
    let gbuffer = array.gbuffer(gpu)?;
    let resolve = call::Resolve {
        attributes: &scene.attributes,
        bank: &scene.banks[0].bank,
        bounce: &scene.bounce,
        bvh: &scene.bvh,
        colors: &gbuffer.colors,
        frame: &array.frame,
        hits,
        materials_out: &gbuffer.receivers.gbuffer_materials,
        receivers: &gbuffer.receivers,
        spilled_texels,
    };
    gpu.dispatch(&array.features, &resolve, array.each())?;
    gpu.end_pass("resolve");
    Ok(gbuffer)
}

/// Samples every bank of textures but the first.
fn spill_texels(gpu: &mut Gpu, inputs: &Inputs, array: &ReceiverArray, hits: &Hits) -> Result<Texture> {
    let scene = inputs.on_device;
    let layers = if array.features.has_finishes { TEXTURE_USES } else { CORE_TEXTURE_USES };
    let desc = array.texture_desc(Format::Rgba16Float).with_layers(layers);
    let desc = if array.features.has_spilled_texels { desc } else { TextureDesc { size: [1, 1], ..desc } };
    let texels = gpu.texture("the spilled texels", desc)?;
    for (bank, number) in scene.banks.iter().zip(0..).skip(1) {
        let spill = call::SpillTexels {
            attributes: &scene.attributes,
            bank: &bank.bank,
            bvh: &scene.bvh,
            frame: &array.frame,
            hits,
            params: SpillParams { first_image: number * BANK_SIZE },
            texels_out: &texels,
        };
        gpu.dispatch(&Features { bank_images: bank.images, ..array.features }, &spill, array.each())?;
    }
    Ok(texels)
}
