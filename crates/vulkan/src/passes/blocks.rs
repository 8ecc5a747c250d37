//! Gives each pixel its lights through a block index texture, which the host makes.

use glam::{Vec3, Vec4};
use lampgrid_cluster::{BlockOptions, BlockTexture};
use lampgrid_frame::{PackedLight, RenderError};

use super::Passes;
use crate::gpu::{Commands, Groups, Result};
use crate::room::Counters;
use crate::shaders::{BLOCKS_LIST, BLOCKS_OF_PIXELS, shared};

shared! {
    struct Blocks {
        uv_from_position: [Vec4; 2],
        side: u32,
        layers: u32,
        _padding: [u32; 2],
    }
}

impl Passes<'_> {
    /// The lights whose reach meets the view, by id, and how many more there were than a channel can name.
    fn lights_in_view(&self) -> (Vec<u32>, usize) {
        let ([x, y, _, w], eye) = (self.clip_from_eye(self.view.whole(), glam::Vec2::ZERO), self.eye());
        let in_view = self.scene.lights().iter().filter_map(|(handle, light)| {
            let light = PackedLight::new(light, self.plan.origin, self.plan.cutoff_lux);
            let offset: Vec3 = light.position - eye;
            let reaches =
                |side: Vec4| side.dot(offset.extend(1.0)) + light.reach * side.truncate().length() > 0.0;
            let seen = light.reach > 0.0 && [w + x, w - x, w + y, w - y].into_iter().all(reaches);
            let impact = match light.flags & PackedLight::DIRECTIONAL {
                0 => light.emitted.max_element() / offset.length_squared(),
                _ => f32::INFINITY,
            };
            seen.then_some((impact, handle.index()))
        });
        let mut ranked: Vec<(f32, u32)> = in_view.collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut ids: Vec<u32> = ranked.iter().take(BlockTexture::EMPTY.into()).map(|(_, id)| *id).collect();
        ids.sort_unstable();
        let left_out = ranked.len() - ids.len();
        (ids, left_out)
    }

    pub(super) fn blocks(&self, commands: &mut Commands) -> Result<()> {
        let (settings, plan, (ids, left_out)) = (self.settings, self.plan, self.lights_in_view());
        let lights: Vec<_> = ids.iter().filter_map(|&id| self.scene.lights().at(id).copied()).collect();
        let mut options = BlockOptions::default();
        (options.side, options.overflow) = (settings.blocks, settings.block_overflow);
        (options.impact, options.cutoff_lux) = (settings.ranking.into(), plan.cutoff_lux);
        options.lights_per_block = settings.capacity.limit().unwrap_or(8);
        let bounds =
            if plan.bounds.is_empty() { [plan.origin; 2] } else { [plan.bounds.min, plan.bounds.max] };
        let plane = settings.plane.with_origin(plan.origin).ok();
        let texture = plane.and_then(|plane| BlockTexture::new(plane, bounds, &lights, &options).ok());
        let texture = texture.ok_or(RenderError::Invalid("the scene is too large to cut into blocks"))?;

        let blocks = u64::from(texture.side()).pow(2);
        let uv_from_position = texture.uv_from_position().map(Vec4::from_array);
        let job =
            Blocks { uv_from_position, side: texture.side(), layers: texture.layers(), ..Blocks::default() };
        let dropped = (texture.dropped() + left_out as u64) as u32;
        commands.write("counters", 0, &Counters { dropped, ..Counters::default() })?;
        self.without_cells(commands)?;
        commands.upload("block_texels", texture.texels())?;
        commands.upload("block_lights", &ids)?;
        commands.buffer("lists", 36 * blocks)?;
        commands.buffer("pixel_lists", 8 * self.pixels())?;
        commands.dispatch(&BLOCKS_LIST, 0, &job, Groups::Items(blocks))?;
        commands.dispatch(&BLOCKS_OF_PIXELS, 0, &job, self.each_pixel())?;
        commands.end_pass("assign");
        Ok(())
    }
}
