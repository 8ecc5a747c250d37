//! The passes, one file each, named as their shaders are. `order.rs` puts them in order.

pub(crate) mod assign;
mod assign_lists;
pub(crate) mod average;
mod beams;
pub(crate) mod blend;
pub(crate) mod blocks;
mod bloom;
pub(crate) mod dropped;
pub(crate) mod external_gbuffer;
pub(crate) mod fog;
pub(crate) mod guide;
pub(crate) mod pages;
mod patch_show;
pub(crate) mod patches;
pub(crate) mod points;
mod projection;
pub(crate) mod proxies;
mod prune;
mod raster;
pub(crate) mod reach;
mod reach_soft;
pub(crate) mod receivers;
pub(crate) mod residual;
pub(crate) mod resolve;
pub(crate) mod shade;
pub(crate) mod sky;
pub(crate) mod surfaces;
pub(crate) mod tone;

use glam::Vec3;
use lampgrid_frame::{Plan, Settings, View};
use lampgrid_scene::Scene;
use lampgrid_trace::Aabb;

use crate::scene_data::DeviceScene;

/// What every pass of one frame may read.
#[derive(Clone, Copy)]
pub(crate) struct Inputs<'a> {
    pub scene: &'a Scene,
    pub on_device: &'a DeviceScene,
    /// Of the scene's instances, from the frame's origin. It is endless where an engine has the casters.
    pub bounds: Aabb,
    pub view: &'a View,
    /// With nothing left on `Auto`.
    pub settings: &'a Settings,
    pub plan: &'a Plan,
}

impl Inputs<'_> {
    /// The camera's position, from the frame's origin.
    pub fn eye(&self) -> Vec3 {
        (self.view.camera().position - self.plan.origin).as_vec3()
    }

    /// The columns and rows of pixels.
    pub fn size(&self) -> [u32; 2] {
        [self.view.region().width, self.view.region().height]
    }
}
