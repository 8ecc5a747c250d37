//! The passes of a frame, one file each, named as their shaders are.

mod assign;
mod average;
mod blend;
mod frame;
mod raster;
mod reach;
mod rest;
mod shade;
mod surfaces;
mod tone;

use glam::Vec2;
use lampgrid_frame::{Order, Plan, Settings, Shadows, Show, Surfaces, View};
use lampgrid_scene::Scene;
use lampgrid_trace::Geometry;

use crate::gpu::{Commands, Device, Groups, Result, Staged};
use crate::room::{Counters, Room};
use crate::shaders::feature;

/// What every pass of one frame reads.
pub(crate) struct Passes<'a> {
    pub scene: &'a Scene,
    pub geometry: &'a Geometry,
    pub view: &'a View,
    pub settings: &'a Settings,
    pub plan: &'a Plan,
    pub light_roots: [u32; 2],
    pub room: Room,
}

/// Whether some pass walks the trees of lights.
pub(crate) fn searches_lights(plan: &Plan, settings: &Settings) -> bool {
    plan.blended || assign::order(settings) == Order::CellMajor
}

impl Passes<'_> {
    /// Records the frame, and returns where each sample's [`Counters`] will be.
    pub fn draw(&self, commands: &mut Commands) -> Result<Vec<Staged>> {
        let mut counters = Vec::new();
        let offsets = self.settings.sample_offsets();
        for (&offset, sample) in offsets.iter().zip(0..) {
            self.begin(commands, offset)?;
            self.surfaces(commands, offset)?;
            self.resolve(commands)?;
            self.assign(commands)?;
            self.rest_of_corners(commands)?;
            self.rest_of_pixels(commands)?;
            for band in self.room.bands(self.view.region()) {
                self.reach(commands, band)?;
                self.shade(commands, band)?;
            }
            self.blend(commands)?;
            self.average(commands, sample)?;
            counters.push(commands.download("counters", size_of::<Counters>() as u64)?);
        }
        self.tone(commands)?;
        Ok(counters)
    }

    /// Shades the last frame again from its mask. It had one sample and one band.
    pub fn reshade(&self, commands: &mut Commands) -> Result<()> {
        self.begin(commands, Vec2::ZERO)?;
        self.resolve(commands)?;
        self.rest_of_pixels(commands)?;
        self.shade(commands, (0, self.view.region().height.div_ceil(8)))?;
        self.blend(commands)?;
        self.tone(commands)
    }

    /// The source of reachability that is used.
    pub fn shadows(&self) -> Shadows {
        if self.settings.shadows == Shadows::Auto { Shadows::Rays } else { self.settings.shadows }
    }

    /// The way to find surfaces that is used.
    pub fn surfaces_by(&self, device: &Device) -> Surfaces {
        if self.settings.surfaces == Surfaces::Auto {
            surfaces::faster(self, device)
        } else {
            self.settings.surfaces
        }
    }

    /// Those of the features `wanted` that this frame has. A pass asks only for those that its
    /// shader tests, so that it is compiled as seldom as can be.
    fn features(&self, wanted: u32) -> u32 {
        let (plan, settings) = (self.plan, self.settings);
        let all = [
            (feature::ALPHA, plan.masked || plan.blended),
            (feature::TEXTURES, plan.textured),
            (feature::UNLIT, plan.unlit),
            (feature::SOFT, plan.soft),
            (feature::REST, settings.blends_overflow()),
            (feature::BOUNCE, settings.bounce.is_some()),
            (feature::IRRADIANCE, settings.show != Show::Shaded),
            (feature::SHADOWS, self.shadows() != Shadows::Off),
            (feature::FRUSTUM, false),
        ];
        all.into_iter().filter(|&(_, on)| on).fold(0, |all, (bit, _)| all | bit) & wanted
    }

    /// The features that a ray's search tests.
    fn ray_features(&self) -> u32 {
        self.features(feature::ALPHA | if self.plan.masked { feature::TEXTURES } else { 0 })
    }

    fn pixels(&self) -> u64 {
        self.view.region().pixels() as u64
    }

    fn each_pixel(&self) -> Groups {
        Groups::Pixels(self.view.region().width, self.view.region().height)
    }
}
