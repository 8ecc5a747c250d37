//! What every pass reads.

use bytemuck::Zeroable;
use glam::{DVec3, Vec3};
use lampgrid_frame::{PackedLight, Plan, Settings, Shadows};
use lampgrid_scene::{LightId, Scene};
use lampgrid_trace::SceneBvh;

/// A scene that is ready to be lit. It has no camera.
#[derive(Clone, Copy)]
pub(crate) struct Lighting<'a> {
    pub scene: &'a Scene,
    pub settings: &'a Settings,
    pub plan: &'a Plan,
    pub bvh: &'a SceneBvh,
    /// By id.
    pub lights: &'a [PackedLight],
}

impl<'a> Lighting<'a> {
    #[inline]
    pub fn light(&self, id: LightId) -> &'a PackedLight {
        &self.lights[id.0 as usize]
    }

    pub fn has_shadows(&self) -> bool {
        self.settings.shadows != Shadows::Off
    }

    /// Whether anything can block this light.
    pub fn is_shadowed(&self, light: &PackedLight) -> bool {
        self.has_shadows() && light.casts_shadow()
    }

    pub fn in_world(&self, position: Vec3) -> DVec3 {
        self.plan.origin + position.as_dvec3()
    }
}

/// By id.
pub(crate) fn pack_lights(scene: &Scene, plan: &Plan) -> Vec<PackedLight> {
    let pack = |light| PackedLight::new(light, plan.origin, plan.cutoff_lux);
    (0..scene.lights().index_end())
        .map(|id| scene.lights().at(id).map_or(PackedLight::zeroed(), pack))
        .collect()
}
