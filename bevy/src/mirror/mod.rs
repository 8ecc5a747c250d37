//! A lampgrid `Scene` in the render world, which follows the app's lights and meshes.
//!
//! It takes nothing from Bevy's culling, since what is out of view still casts a shadow into it.

mod bulbs;
mod casters;
mod layers;
mod lights;
mod looks;
mod poses;
mod shapes;
#[cfg(test)]
mod tests;
mod textures;

use bevy::ecs::schedule::ScheduleConfigs;
use bevy::ecs::system::ScheduleSystem;
use bevy::prelude::*;
use bevy::render::RenderApp;
use bevy::render::render_asset::AssetExtractionSystems;
use lampgrid_scene::Scene;

pub(crate) use self::lights::{Aspect, Rectangle, Source};

#[derive(Resource, Default)]
pub(crate) struct Mirror {
    pub scene: Scene,
    pub lights: lights::Lights,
    layers: layers::LayerBits,
    shapes: shapes::Shapes,
    looks: looks::Looks,
    casters: casters::Casters,
}

pub(crate) fn add_to(app: &mut App) {
    app.sub_app_mut(RenderApp)
        .init_resource::<Mirror>()
        .add_systems(ExtractSchedule, follow().after(AssetExtractionSystems));
}

fn follow() -> ScheduleConfigs<ScheduleSystem> {
    let systems = (
        lights::follow::<PointLight>,
        lights::follow::<SpotLight>,
        lights::follow::<DirectionalLight>,
        lights::follow::<RectLight>,
        shapes::follow,
        looks::follow,
        casters::note_changes,
        casters::place,
        poses::follow,
    );
    systems.chain()
}
