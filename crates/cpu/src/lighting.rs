//! What every pass reads.

use bytemuck::Zeroable;
use glam::{DVec3, Vec3};
use lampgrid_frame::{PackedLight, Plan, Settings, Shadows};
use lampgrid_scene::{Incident, LightId, Scene};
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

    /// What a light gives `position`, before its profile and any shadow.
    #[inline]
    pub fn incident(&self, light: &PackedLight, position: Vec3) -> Incident {
        light.incident_among(self.lights, position)
    }

    /// The share of each colour that a light's profile sends to `position`.
    #[inline]
    pub fn profile_share(&self, id: LightId, position: Vec3) -> Vec3 {
        if self.scene.profiles().is_empty() {
            return Vec3::ONE;
        }
        let light = self.scene.lights().at(id.0);
        light.map_or(Vec3::ONE, |light| self.scene.profile_share(light, self.in_world(position)))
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

/// By id, and then what the emitters are made of.
pub(crate) fn pack_lights(scene: &Scene, plan: &Plan) -> Vec<PackedLight> {
    let pack = |light| PackedLight::new(light, plan.origin, plan.cutoff_lux);
    (0..scene.lights().index_end())
        .map(|id| scene.lights().at(id).map_or(PackedLight::zeroed(), pack))
        .chain(plan.emitters.records().iter().copied())
        .collect()
}
