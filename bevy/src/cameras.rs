//! Gives cameras what deferred shading and fog need.

use bevy::camera::Hdr;
use bevy::core_pipeline::core_3d::check_msaa;
use bevy::core_pipeline::prepass::{DeferredPrepass, DepthPrepass};
use bevy::prelude::*;

use crate::Lampgrid;

pub(crate) fn add_to(app: &mut App) {
    app.add_systems(PostUpdate, (defer_cameras, give_fog_hdr).before(check_msaa));
}

type LacksPrepass = Or<(Without<DeferredPrepass>, Without<DepthPrepass>)>;

/// All of them, since a camera without the prepasses draws no deferred material.
fn defer_cameras(mut commands: Commands, cameras: Query<Entity, (With<Camera3d>, LacksPrepass)>) {
    for camera in &cameras {
        commands.entity(camera).try_insert((DeferredPrepass, DepthPrepass, Msaa::Off));
    }
}

/// Fog is laid over what other passes have drawn, which must not have been tone-mapped yet.
fn give_fog_hdr(mut commands: Commands, cameras: Query<(Entity, &Lampgrid), Without<Hdr>>) {
    for (camera, options) in &cameras {
        if options.fog.is_some() {
            commands.entity(camera).try_insert(Hdr);
        }
    }
}
