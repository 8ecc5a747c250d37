//! The camera as the rasteriser sees it.

use glam::{Vec2, Vec3, Vec3A, Vec4};
use lampgrid_frame::Region;

use super::Inputs;
use crate::encoder::Result;

/// The view's chunk, which is always what is projected to, and the region within it.
pub(super) struct Viewport {
    pub size: [u32; 2],
    pub area: Region,
    /// The rows of the projection, with depth reversed and y running down.
    pub clip_from_eye: [[f32; 4]; 4],
}

impl Viewport {
    pub fn new(inputs: &Inputs, offset: Vec2) -> Result<Self> {
        let chunk = inputs.view.chunk()?;
        let region = inputs.view.region();
        Ok(Self {
            size: [chunk.width, chunk.height],
            area: Region { x: region.x - chunk.x, y: region.y - chunk.y, ..region },
            clip_from_eye: clip_from_eye(inputs, chunk, offset).map(|row| row.to_array()),
        })
    }

    pub fn first_pixel(&self) -> [u32; 2] {
        [self.area.x, self.area.y]
    }
}

/// The rows of the projection onto `target`.
pub(super) fn clip_from_eye(inputs: &Inputs, target: Region, offset: Vec2) -> [Vec4; 4] {
    let view = inputs.view;
    let [right, up, forward] = view.axes();
    let size = |region: Region| Vec2::new(region.width as f32, region.height as f32);
    let corner = Vec2::new(target.x as f32, target.y as f32);
    let center = corner + 0.5 * (size(target) - size(view.whole())) + offset;
    let depth = forward.extend(0.0);
    let (z, w) = if view.is_orthographic() {
        let [near, far] = orthographic_depths(inputs, forward);
        ((far * Vec4::W - depth) / (far - near), Vec4::W)
    } else {
        let lampgrid_scene::Camera { near, far, .. } = *view.camera();
        ((Vec4::W - depth / far) * (near / (1.0 - near / far)), depth)
    };
    let across = |direction: Vec3, axis: usize| {
        (direction.extend(0.0) / view.pixel_size() - center[axis] * w) * (2.0 / size(target)[axis])
    };
    [across(right, 0), across(-up, 1), z, w]
}

/// Depth is linear under an orthographic camera, so its range is spent on the scene alone.
fn orthographic_depths(inputs: &Inputs, forward: Vec3) -> [f32; 2] {
    let bounds = inputs.bounds;
    let extent = (bounds.max - bounds.min).abs();
    let middle = forward.dot((0.5 * (bounds.min + bounds.max) - Vec3A::from(inputs.eye())).into());
    let half_depth = 0.5 * forward.abs().dot(extent.into());
    let rounding = 1e-4 * (middle.abs() + extent.max_element());
    let padded = 1.01 * half_depth + rounding;
    let near = inputs.view.camera().near.max(middle - padded);
    [near, inputs.view.camera().far.min(middle + padded).max(near.next_up())]
}
