//! Shadows from things that are not in the scene.

use glam::Vec3;
use lampgrid_reach::Slot;
use lampgrid_scene::LightId;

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

/// What is known of a light's visibility from outside the scene.
#[derive(Clone, Copy)]
pub(crate) enum External {
    /// That past everything which lies outside. The scene's own shadows are still to be found.
    Limit(f32),
    /// That past the scene as well.
    Whole(Vec3),
}

pub(crate) type ExternalShadows<'a> = &'a (dyn Fn(&Shade) -> External + Sync);
