//! Adds each light's term behind a rasterised box.

use ash::vk;
use glam::{Vec2, Vec3, Vec4};
use lampgrid_frame::{PackedLight, Region, RenderError};

use super::Passes;
use crate::gpu::{Commands, Count, Draw, ImageKind, Input, Result, Target};
use crate::shaders::feature::IRRADIANCE;
use crate::shaders::{PROXY_ADD, PROXY_FRAGMENT, PROXY_VERTEX, shared};

const SPHERES: [Input; 1] = [Input {
    buffer: "lights",
    stride: size_of::<PackedLight>() as u32,
    rate: vk::VertexInputRate::INSTANCE,
    attributes: &[(vk::Format::R32G32B32A32_SFLOAT, 0)],
}];

shared! {
    struct Proxies {
        clip_from_eye: [Vec4; 4],
        eye: Vec3,
        most_reach: f32,
    }
}

impl Passes<'_> {
    pub(super) fn proxies(&self, commands: &mut Commands, offset: Vec2) -> Result<()> {
        if !commands.device.features().raster || !commands.device.blends_floats() {
            return Err(RenderError::Unsupported(
                "proxies need a device that rasterises and blends 32-bit floats",
            ));
        }
        let (chunk, region) = (self.view.chunk()?, self.view.region());
        let area = Region { x: region.x - chunk.x, y: region.y - chunk.y, ..region };
        let most_reach = self.plan.bounds.size().length() as f32;
        let job = Proxies { clip_from_eye: self.clip_from_eye(chunk, offset), eye: self.eye(), most_reach };
        self.without_cells(commands)?;
        commands.buffer("lists", 0)?;
        commands.write("proxy_corner", 0, &[area.x, area.y])?;
        commands.image("gathered", ImageKind::Sum, [chunk.width, chunk.height, 1])?;
        let boxes = Draw {
            vertex: &PROXY_VERTEX,
            fragment: Some(&PROXY_FRAGMENT),
            features: self.features(IRRADIANCE),
            inputs: &SPHERES,
            cull: vk::CullModeFlags::FRONT,
            depth_test: vk::CompareOp::ALWAYS,
            push: bytemuck::bytes_of(&job),
            count: Count::Known { vertices: 36, instances: self.scene.lights().index_end() },
        };
        commands.draw(&Target { color: Some("gathered"), depth: None, area }, &[boxes])?;
        commands.dispatch(&PROXY_ADD, 0, &(), self.each_pixel())?;
        commands.end_pass("shade");
        Ok(())
    }
}
