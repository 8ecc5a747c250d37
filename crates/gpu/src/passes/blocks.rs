//! Gives each pixel its lights through a block index texture, which the host makes.

use bytemuck::Zeroable;
use glam::{Vec2, Vec4};
use lampgrid_cluster::{BlockOptions, BlockTexture};
use lampgrid_frame::{PackedLight, RenderError};
use lampgrid_scene::LightId;

use super::Inputs;
use super::projection::clip_from_eye;
use super::receivers::ReceiverArray;
use crate::encoder::Result;
use crate::gpu::{Gpu, over_items};
use crate::interface::{BLOCK_LIGHTS, BLOCK_LIST_WORDS, BlockParams, Counters, Lists, Receivers, call};

/// The ids of the lights whose range meets the view, the strongest first.
fn lights_in_view(inputs: &Inputs) -> Vec<u32> {
    let [x, y, _, w] = clip_from_eye(inputs, inputs.view.whole(), Vec2::ZERO);
    let eye = inputs.eye();
    let lights = inputs.scene.lights().iter().map(|(handle, light)| (handle.id(), light));
    let in_view = lights.chain(inputs.plan.emitters.bounds()).filter_map(|(id, light)| {
        let light = PackedLight::new(light, inputs.plan.origin, inputs.plan.cutoff_lux);
        let offset = light.position - eye;
        let meets =
            |side: Vec4| side.dot(offset.extend(1.0)) + light.range() * side.truncate().length() > 0.0;
        let is_seen = light.range() > 0.0 && [w + x, w - x, w + y, w - y].into_iter().all(meets);
        let impact = if light.is_directional() {
            f32::INFINITY
        } else {
            light.emitted.max_element() / offset.length_squared()
        };
        is_seen.then_some((impact, id.0))
    });
    let mut ranked: Vec<(f32, u32)> = in_view.collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    ranked.into_iter().map(|(_, id)| id).collect()
}

fn block_texture(inputs: &Inputs, ids: &[u32]) -> Option<BlockTexture> {
    let Inputs { settings, plan, .. } = *inputs;
    let light = |id: u32| inputs.scene.lights().at(id).or_else(|| plan.emitters.get(LightId(id)));
    let lights: Vec<_> = ids.iter().filter_map(|&id| light(id).copied()).collect();
    let mut options = BlockOptions::default();
    options.side = settings.blocks;
    options.overflow = settings.block_overflow;
    options.impact = settings.ranking.into();
    options.cutoff_lux = plan.cutoff_lux;
    options.lights_per_block = settings.capacity.limit().unwrap_or(BLOCK_LIGHTS);
    let bounds = if plan.bounds.is_empty() { [plan.origin; 2] } else { [plan.bounds.min, plan.bounds.max] };
    BlockTexture::new(settings.plane.with_origin(plan.origin).ok()?, bounds, &lights, &options).ok()
}

pub(crate) fn blocks(
    gpu: &mut Gpu,
    inputs: &Inputs,
    pixels: &ReceiverArray,
    receivers: &Receivers,
) -> Result<Lists> {
    let mut ids = lights_in_view(inputs);
    let unnamed = ids.len().saturating_sub(BlockTexture::EMPTY.into());
    ids.truncate(BlockTexture::EMPTY.into());
    ids.sort_unstable();
    let texture = block_texture(inputs, &ids)
        .ok_or(RenderError::Invalid("the scene is too large to cut into blocks"))?;
    let dropped = (texture.dropped() + unnamed as u64) as u32;
    gpu.write(&pixels.counters, &[Counters { dropped, ..Zeroable::zeroed() }])?;

    let blocks = texture.side().pow(2);
    let params = BlockParams {
        uv_from_position: texture.uv_from_position(),
        side: texture.side(),
        layers: texture.layers(),
        ..Zeroable::zeroed()
    };
    let block_texels = &gpu.upload("the blocks' texels", texture.texels())?.cast();
    let block_lights = &gpu.upload("the blocks' lights", &ids)?;
    let lists = pixels.lists(gpu, (BLOCK_LIST_WORDS * blocks).into())?;
    gpu.run(&call::BlocksList { block_lights, block_texels, lists: &lists, params }, over_items(blocks))?;
    gpu.run(&call::BlocksOfPixels { frame: &pixels.frame, lists: &lists, params, receivers }, pixels.each())?;
    gpu.end_pass("assign");
    Ok(lists)
}
