//! Spares Bevy the shadow maps that no camera needs.
//!
//! A light's `shadow_maps_enabled` is cleared while Bevy culls and extracts, and is set again before the app's own
//! systems next run. So the app keeps the value that it wrote, and sees no change.

use bevy::ecs::component::Mutable;
use bevy::ecs::entity::EntityHashSet;
use bevy::ecs::entity_disabling::Disabled;
use bevy::light::{SimulationLightSystems, VolumetricLight};
use bevy::prelude::*;

use crate::{KeepShadowMap, Lampgrid};

pub(crate) fn add_to(app: &mut App) {
    add_for::<PointLight>(app);
    add_for::<SpotLight>(app);
}

fn add_for<L: Mapped>(app: &mut App) {
    app.insert_resource(Withheld::<L> { lights: default(), kind: default() })
        .add_systems(First, restore::<L>)
        .add_systems(PostUpdate, withhold::<L>.before(SimulationLightSystems::AssignLightsToClusters));
}

trait Mapped: Component<Mutability = Mutable> {
    fn shadow_maps_enabled(&mut self) -> &mut bool;
}

impl Mapped for PointLight {
    fn shadow_maps_enabled(&mut self) -> &mut bool {
        &mut self.shadow_maps_enabled
    }
}

impl Mapped for SpotLight {
    fn shadow_maps_enabled(&mut self) -> &mut bool {
        &mut self.shadow_maps_enabled
    }
}

#[derive(Resource)]
struct Withheld<L: Mapped> {
    /// In the order of the query, so that most frames find the same list.
    lights: Vec<Entity>,
    kind: std::marker::PhantomData<L>,
}

fn withhold<L: Mapped>(
    mut withheld: ResMut<Withheld<L>>,
    cameras: Query<(&Camera, Has<Lampgrid>), With<Camera3d>>,
    mut lights: Query<(Entity, &mut L, Has<KeepShadowMap>, Has<VolumetricLight>)>,
) {
    let are_needed = cameras.iter().any(|(camera, has_lampgrid)| camera.is_active && !has_lampgrid);
    let mut now = Vec::with_capacity(withheld.lights.len());
    for (entity, mut light, is_kept, is_volumetric) in &mut lights {
        let enabled = light.bypass_change_detection().shadow_maps_enabled();
        if *enabled && !(are_needed || is_kept || is_volumetric) {
            *enabled = false;
            now.push(entity);
        }
    }
    if now == withheld.lights {
        return;
    }
    // Bevy extracts only the lights that have changed.
    let [before, after] = [&withheld.lights, &now].map(|list| EntityHashSet::from_iter(list.iter().copied()));
    for &entity in before.symmetric_difference(&after) {
        if let Ok((_, mut light, ..)) = lights.get_mut(entity) {
            light.set_changed();
        }
    }
    withheld.lights = now;
}

fn restore<L: Mapped>(withheld: Res<Withheld<L>>, mut lights: Query<&mut L, Allow<Disabled>>) {
    for &entity in &withheld.lights {
        if let Ok(mut light) = lights.get_mut(entity) {
            *light.bypass_change_detection().shadow_maps_enabled() = true;
        }
    }
}
