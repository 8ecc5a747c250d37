//! What every pass is told (`shaders/lib/frame.wgsl`).

use glam::{DVec3, UVec2, UVec3, Vec2, Vec3};

use super::Passes;
use crate::gpu::{Commands, Result};
use crate::resident::ONLY_INSTANCE;
use crate::room::Counters;
use crate::shaders::shared;

shared! {
    struct Frame {
        eye: Vec3,
        near: f32,
        right: Vec3,
        far: f32,
        up: Vec3,
        pixel_size: f32,
        forward: Vec3,
        orthographic: u32,
        grid_u: Vec3,
        cell_size: f32,
        grid_v: Vec3,
        cutoff_lux: f32,
        grid_normal: Vec3,
        capacity: u32,
        ambient: Vec3,
        mask_bits: u32,
        first_sample: Vec2,
        size: UVec2,
        roots: UVec3,
        soft_rays: u32,
        radius: f32,
        _padding: [u32; 3],
    }
}

impl Passes<'_> {
    /// The camera's position, from the frame's origin.
    pub(super) fn eye(&self) -> Vec3 {
        (self.view.camera().position - self.plan.origin).as_vec3()
    }

    /// Starts a sample that lies `offset` from each pixel's centre.
    pub(super) fn begin(&self, commands: &mut Commands, offset: Vec2) -> Result<()> {
        let (view, grid, [right, up, forward]) = (self.view, &self.plan.grid, self.view.axes());
        let per_cell = |axis: DVec3| (axis / grid.cell_size()).as_vec3();
        let root = if self.occlusion.is_some() { ONLY_INSTANCE } else { self.geometry.root() };
        let [bounded, boundless] = self.resident.lights.roots();
        let frame = Frame {
            eye: self.eye(),
            near: view.camera().near,
            right,
            far: view.camera().far.min(1e30),
            up,
            pixel_size: view.pixel_size(),
            forward,
            orthographic: view.is_orthographic().into(),
            grid_u: per_cell(grid.plane().u()),
            cell_size: grid.cell_size() as f32,
            grid_v: per_cell(grid.plane().v()),
            cutoff_lux: self.plan.cutoff_lux,
            grid_normal: per_cell(grid.plane().normal()),
            capacity: self.settings.capacity.limit().unwrap_or(u32::MAX),
            ambient: self.scene.ambient(),
            mask_bits: self.plan.mask_bits.count(),
            first_sample: view.first_center() + offset,
            size: UVec2::new(view.region().width, view.region().height),
            roots: UVec3::new(root, bounded, boundless),
            soft_rays: self.settings.soft_rays,
            radius: self.plan.changes.as_ref().map_or(0.0, |changes| changes.radius),
            _padding: [0; 3],
        };
        commands.write("counters", 0, &Counters::default())?;
        commands.write("frame", 0, &frame)
    }
}
