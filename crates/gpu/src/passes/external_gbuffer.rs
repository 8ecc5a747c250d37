//! Takes receivers from an engine's own depth and normals.

use glam::Mat4;

use super::receivers::{GBuffer, ReceiverArray};
use crate::encoder::Result;
use crate::gpu::Gpu;
use crate::interface::{ExternalParams, call};

pub(crate) fn external_gbuffer(
    gpu: &mut Gpu,
    pixels: &ReceiverArray,
    external: &crate::GBuffer,
) -> Result<GBuffer> {
    let view_from_clip = external.clip_from_view.as_dmat4().inverse();
    let eye_from_clip = Mat4::from_quat(external.rotation).as_dmat4() * view_from_clip;
    let params = ExternalParams {
        eye_from_clip: eye_from_clip.as_mat4().to_cols_array_2d(),
        empty_depth: external.empty_depth(),
        depth_step: external.depth_bits.map_or(0.0, |bits| (-f32::from(bits)).exp2()),
        unsigned_normals: external.unsigned_normals.into(),
        has_albedo: external.albedo.is_some().into(),
    };
    let gbuffer = pixels.gbuffer(gpu)?;
    gpu.encoder.clear(gbuffer.colors.unlit.slice())?;
    let import = call::ExternalGbuffer {
        colors: &gbuffer.colors,
        external_albedo: external.albedo.as_ref().unwrap_or(&external.normals),
        external_depth: &external.depth,
        external_normals: &external.normals,
        frame: &pixels.frame,
        materials_out: &gbuffer.receivers.gbuffer_materials,
        params,
        receivers: &gbuffer.receivers,
    };
    gpu.dispatch(&pixels.features, &import, pixels.each())?;
    gpu.end_pass("resolve");
    Ok(gbuffer)
}
