//! Takes receivers from a caller's points.

use bytemuck::Zeroable;
use lampgrid_frame::Receiver;

use super::Inputs;
use super::receivers::{GBuffer, ReceiverArray};
use crate::encoder::Result;
use crate::gpu::Gpu;
use crate::interface::{PackedPoint, PointParams, call};

pub(crate) fn points(
    gpu: &mut Gpu,
    inputs: &Inputs,
    array: &ReceiverArray,
    points: &[Receiver],
) -> Result<GBuffer> {
    let pack = |point: &Receiver| {
        let [normal, smooth_normal] = point.unit_normals();
        PackedPoint {
            position: (point.position - inputs.plan.origin).as_vec3().to_array(),
            layers: point.layers.0.into(),
            normal: normal.to_array(),
            bulge: point.bulge,
            smooth_normal: smooth_normal.to_array(),
            ..Zeroable::zeroed()
        }
    };
    let packed = gpu.upload("the points", &points.iter().map(pack).collect::<Vec<_>>())?;
    let gbuffer = array.gbuffer(gpu)?;
    let import = call::PointsToReceivers {
        colors: &gbuffer.colors,
        frame: &array.frame,
        materials_out: &gbuffer.receivers.gbuffer_materials,
        params: PointParams { count: points.len() as u32 },
        points: &packed,
        receivers: &gbuffer.receivers,
    };
    gpu.dispatch(&array.features, &import, array.each())?;
    gpu.end_pass("resolve");
    Ok(gbuffer)
}
