//! A Bevy plug-in with which every light casts a shadow.
//!
//! ```no_run
//! use bevy::prelude::*;
//! use bevy_lampgrid::{Lampgrid, LampgridPlugin};
//!
//! App::new()
//!     .add_plugins((DefaultPlugins, LampgridPlugin))
//!     .add_systems(Startup, |mut commands: Commands| {
//!         commands.spawn((Camera3d::default(), Lampgrid::default()));
//!     })
//!     .run();
//! ```
//!
//! Bevy draws its G-buffer, lampgrid finds which lights reach each pixel, and Bevy's own shading functions
//! add those up. `docs/bevy.md` is the manual.

mod cameras;
mod mirror;
mod options;
mod shadow_maps;
mod status;
mod to_lampgrid;
mod view;

use bevy::pbr::DefaultOpaqueRendererMethod;
use bevy::prelude::*;
use bevy::render::extract_component::ExtractComponentPlugin;

pub use lampgrid_wgpu::Report;
pub use options::{Fog, KeepShadowMap, Lampgrid, Quality, Shadows, Unshadowed};
pub use status::{LampgridStatus, Unsupported};

/// Lights each camera that has a [`Lampgrid`]. Add it after `DefaultPlugins`.
///
/// It makes deferred shading the default of materials, so every 3D camera gets its prepasses and loses MSAA. Where
/// it [cannot run](LampgridStatus::unsupported), it logs why and changes nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct LampgridPlugin;

impl Plugin for LampgridPlugin {
    fn build(&self, app: &mut App) {
        app.register_type::<Lampgrid>().register_type::<Unshadowed>().register_type::<KeepShadowMap>();
        app.add_plugins(ExtractComponentPlugin::<Lampgrid>::default());
    }

    // Only now is there a device.
    fn finish(&self, app: &mut App) {
        let status = LampgridStatus::of(app);
        app.insert_resource(status.clone());
        if let Some(reason) = status.unsupported() {
            warn!("lampgrid is off, and Bevy's own lighting stays: {reason}");
            return;
        }
        app.insert_resource(DefaultOpaqueRendererMethod::deferred());
        cameras::add_to(app);
        shadow_maps::add_to(app);
        mirror::add_to(app);
        view::add_to(app, status);
    }
}
