use glam::{DVec3, Vec2, Vec3};
use lampgrid_frame::{PackedLight, Plan, Settings, Shadows, View};
use lampgrid_scene::{LightId, Scene};
use lampgrid_trace::{Geometry, Ray};

/// What every stage of one sample reads.
pub(crate) struct Stage<'a> {
    pub scene: &'a Scene,
    pub view: &'a View,
    pub settings: &'a Settings,
    pub plan: &'a Plan,
    pub geometry: &'a Geometry,
    /// By id.
    pub lights: &'a [PackedLight],
    pub camera_ray: &'a (dyn Fn(Vec2) -> Ray + Sync),
}

impl Stage<'_> {
    pub fn light(&self, id: LightId) -> &PackedLight {
        &self.lights[id.0 as usize]
    }

    pub fn shadowed(&self) -> bool {
        self.settings.shadows != Shadows::Off
    }

    pub fn in_world(&self, position: Vec3) -> DVec3 {
        self.plan.origin + position.as_dvec3()
    }

    /// The column and row of the region's pixel with this index.
    pub fn pixel(&self, index: usize) -> Vec2 {
        let width = self.view.region().width as usize;
        Vec2::new((index % width) as f32, (index / width) as f32)
    }
}
