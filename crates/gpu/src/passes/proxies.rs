//! Adds each light's term behind a rasterised box.

use bytemuck::Zeroable;
use glam::Vec2;

use super::Inputs;
use super::projection::Viewport;
use super::receivers::{GBuffer, ReceiverArray};
use crate::encoder::{
    Bindings, Cull, DepthTest, Draw, DrawCount, Format, Load, Result, Target, Technique, TextureDesc,
    TextureUsage,
};
use crate::gpu::Gpu;
use crate::interface::{ProxyParams, SQUARE_VERTICES, call};

const BOX_FACES: u32 = 6;

pub(crate) fn proxies(
    gpu: &mut Gpu,
    inputs: &Inputs,
    pixels: &ReceiverArray,
    offset: Vec2,
    gbuffer: &GBuffer,
) -> Result<()> {
    gpu.encoder.require(Technique::Proxies)?;
    let viewport = Viewport::new(inputs, offset)?;
    let params = ProxyParams {
        clip_from_eye: viewport.clip_from_eye,
        first_pixel: viewport.first_pixel(),
        longest_range: inputs.plan.bounds.size().length() as f32,
        ..Zeroable::zeroed()
    };
    let desc = TextureDesc::single(Format::Rgba32Float, viewport.size, TextureUsage::Target);
    let proxy_sums = &gpu.texture("the proxies' sums", desc)?;
    let lights = &inputs.on_device.lights;
    let frame = &pixels.frame;
    let light = call::ProxyLight {
        frame,
        highlight_table: &inputs.on_device.highlight_table,
        lights: &lights.records,
        params,
        receivers: &gbuffer.receivers,
    };
    let boxes = Draw {
        call: light.call(&pixels.features),
        cull: Cull::Front,
        depth_test: DepthTest::Always,
        count: DrawCount::Known { vertices: BOX_FACES * SQUARE_VERTICES, instances: lights.count },
    };
    let target = Target { color: Some(proxy_sums), depth: None, load: Load::Clear, area: viewport.area };
    gpu.encoder.draw(&target, &[boxes])?;
    gpu.run(&call::ProxyAdd { colors: &gbuffer.colors, frame, params, proxy_sums }, pixels.each())?;
    gpu.end_pass("shade");
    Ok(())
}
