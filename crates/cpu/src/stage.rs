use bytemuck::Zeroable;
use glam::{DVec3, Vec2, Vec3};
use lampgrid_frame::{PackedLight, Plan, Settings, Shadows, View};
use lampgrid_reach::Slot;
use lampgrid_scene::{LightId, Scene};
use lampgrid_trace::{Ray, SceneBvh};

use crate::surface::Surface;

/// A light at a visible point, for whatever lies outside the scene to shadow.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Shade {
    /// The pixel's index.
    pub pixel: usize,
    /// Whether the point is on a blended surface.
    pub blended: bool,
    /// The light.
    pub light: LightId,
    /// Its slot in the point's cell.
    pub slot: Slot,
    /// The point, from the frame's [origin](crate::Subscene::origin).
    pub position: Vec3,
    /// Its triangle's normal.
    pub normal: Vec3,
}

/// What every stage of one sample reads.
pub(crate) struct Stage<'a> {
    pub scene: &'a Scene,
    pub view: &'a View,
    pub settings: &'a Settings,
    pub plan: &'a Plan,
    pub bvh: &'a SceneBvh,
    /// By id.
    pub lights: &'a [PackedLight],
    pub camera_ray: &'a (dyn Fn(Vec2) -> Ray + Sync),
    /// The share of a light that things outside the scene let through.
    pub outside: Option<&'a (dyn Fn(&Shade) -> f32 + Sync)>,
}

impl Stage<'_> {
    pub fn light(&self, id: LightId) -> &PackedLight {
        &self.lights[id.0 as usize]
    }

    pub fn outside_share(
        &self,
        pixel: usize,
        surface: &Surface,
        blended: bool,
        light: LightId,
        slot: u32,
    ) -> f32 {
        let casts = |_: &_| self.shadowed() && self.light(light).flags & PackedLight::CASTS_SHADOW != 0;
        let Surface { position, normal, .. } = *surface;
        self.outside
            .filter(casts)
            .map_or(1.0, |share| share(&Shade { pixel, blended, light, slot: Slot(slot), position, normal }))
    }

    /// The camera's position, from the frame's origin.
    pub fn eye(&self) -> Vec3 {
        (self.view.camera().position - self.plan.origin).as_vec3()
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

/// By id.
pub(crate) fn pack_lights(scene: &Scene, plan: &Plan) -> Vec<PackedLight> {
    let pack = |light| PackedLight::new(light, plan.origin, plan.cutoff_lux);
    (0..scene.lights().index_end())
        .map(|id| scene.lights().at(id).map_or(PackedLight::zeroed(), pack))
        .collect()
}
