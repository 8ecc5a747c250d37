//! Culls instances and rasterises them, with no work on the host for each.

use ash::vk;
use glam::{Vec2, Vec3A, Vec4};
use lampgrid_frame::Region;

use super::Passes;
use crate::gpu::{Commands, Count, Draw, Groups, ImageKind, Input, Result, Target};
use crate::shaders::{
    CULL_COUNT, CULL_DRAWS, CULL_PLACE, RASTER_PLAIN, RASTER_TESTED, RASTER_VERTEX, shared,
};

const ROW: vk::Format = vk::Format::R32G32B32A32_SFLOAT;
const INPUTS: [Input; 2] = [
    Input {
        buffer: "triangles",
        stride: 16,
        rate: vk::VertexInputRate::VERTEX,
        attributes: &[(vk::Format::R32G32B32_SFLOAT, 0)],
    },
    Input {
        buffer: "drawn",
        stride: 80,
        rate: vk::VertexInputRate::INSTANCE,
        attributes: &[(ROW, 0), (ROW, 16), (ROW, 32), (ROW, 48), (vk::Format::R32_UINT, 64)],
    },
];

shared! {
    struct Cull {
        clip_from_eye: [Vec4; 4],
        instances: u32,
        batches: u32,
        _padding: [u32; 2],
    }
}

impl Passes<'_> {
    pub(super) fn raster(&self, commands: &mut Commands, offset: Vec2) -> Result<()> {
        let (chunk, region) = (self.view.chunk()?, self.view.region());
        let (instances, batches) =
            (self.geometry.placements().len() as u32, 2 * self.scene.meshes().index_end().max(1));
        let job =
            Cull { clip_from_eye: self.clip_from_eye(chunk, offset), instances, batches, ..Cull::default() };
        commands.fill(&[("tallies", 4 * (4 + u64::from(batches)), 0)])?;
        commands.buffer("draws", 3 * 16 * u64::from(batches))?;
        commands.buffer("drawn", 80 * u64::from(instances))?;
        for (shader, items) in [(&CULL_COUNT, instances), (&CULL_DRAWS, batches), (&CULL_PLACE, instances)] {
            commands.dispatch(shader, 0, &job, Groups::Items(items.into()))?;
        }
        commands.image("ids", ImageKind::Ids, [chunk.width, chunk.height, 1])?;
        commands.image("depth", ImageKind::Depth, [chunk.width, chunk.height, 1])?;
        let list = |list, fragment, features, cull| Draw {
            vertex: &RASTER_VERTEX,
            fragment: Some(fragment),
            features,
            inputs: &INPUTS,
            cull,
            depth_test: vk::CompareOp::GREATER,
            push: &[],
            count: Count::Listed { draws: "draws", tallies: "tallies", list, room: batches },
        };
        let lists = [
            list(0, &RASTER_PLAIN, 0, vk::CullModeFlags::BACK),
            list(1, &RASTER_PLAIN, 0, vk::CullModeFlags::NONE),
            list(2, &RASTER_TESTED, self.ray_features(), vk::CullModeFlags::NONE),
        ];
        let area = Region { x: region.x - chunk.x, y: region.y - chunk.y, ..region };
        commands.draw(&Target { color: Some("ids"), depth: Some("depth"), area }, &lists)?;
        commands.copy_to_buffer("ids", area, "hits")
    }

    /// The rows of the projection onto `chunk`, with depth reversed.
    pub(super) fn clip_from_eye(&self, chunk: Region, offset: Vec2) -> [Vec4; 4] {
        let (view, [right, up, forward]) = (self.view, self.view.axes());
        let size = |region: Region| Vec2::new(region.width as f32, region.height as f32);
        let center =
            Vec2::new(chunk.x as f32, chunk.y as f32) + 0.5 * (size(chunk) - size(view.whole())) + offset;
        let (near, far, depth) = (view.camera().near, view.camera().far, forward.extend(0.0));
        let (z, w) = if view.is_orthographic() {
            // Depth is linear here, so its range is spent on the scene alone.
            let bounds = self.geometry.bounds();
            let middle = forward.dot((0.5 * (bounds.min + bounds.max) - Vec3A::from(self.eye())).into());
            let half = forward.abs().dot((0.5 * (bounds.max - bounds.min)).abs().into());
            let half = 1.01 * half + 1e-4 * (middle.abs() + (bounds.max - bounds.min).abs().max_element());
            let near = near.max(middle - half);
            let far = far.min(middle + half).max(near.next_up());
            ((far * Vec4::W - depth) / (far - near), Vec4::W)
        } else {
            ((Vec4::W - depth / far) * (near / (1.0 - near / far)), depth)
        };
        let across = |axis: glam::Vec3, i: usize| {
            (axis.extend(0.0) / view.pixel_size() - center[i] * w) * (2.0 / size(chunk)[i])
        };
        [across(right, 0), across(-up, 1), z, w]
    }
}
