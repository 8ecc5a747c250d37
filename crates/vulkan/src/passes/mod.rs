//! The passes of a frame, one file each, named as their shaders are.

mod assign;
mod average;
mod blend;
mod blocks;
mod frame;
mod given;
mod pages;
mod proxies;
mod raster;
mod reach;
mod rest;
mod shade;
mod surfaces;
mod tone;

use glam::Vec2;
use lampgrid_frame::{Assign, Order, Plan, Settings, Shadows, Show, Surfaces, View};
use lampgrid_scene::Scene;
use lampgrid_trace::Geometry;

use crate::engine::{GBuffer, Occlusion};
use crate::gpu::{Commands, Device, Groups, Result, Staged};
use crate::resident::Resident;
use crate::room::{Counters, Room};
use crate::shaders::feature;

/// What every pass of one frame reads.
pub(crate) struct Passes<'a> {
    pub scene: &'a Scene,
    pub geometry: &'a Geometry,
    pub view: &'a View,
    pub settings: &'a Settings,
    pub plan: &'a Plan,
    pub resident: &'a Resident,
    pub room: Room,
    /// Whether the device runs on the CPU.
    pub software: bool,
    pub gbuffer: Option<&'a GBuffer>,
    /// What casts, if not the scene.
    pub occlusion: Option<Occlusion<'a>>,
}

/// Whether some pass walks the trees of lights.
pub(crate) fn searches_lights(plan: &Plan, settings: &Settings) -> bool {
    plan.blended || assign::order(settings) == Order::CellMajor
}

impl Passes<'_> {
    /// Records the frame, and returns where each sample's [`Counters`] will be.
    pub fn draw(&self, commands: &mut Commands) -> Result<Vec<Staged>> {
        let mut counters = Vec::new();
        for (offset, sample) in self.settings.sample_offsets().into_iter().zip(0..) {
            self.begin(commands, offset)?;
            match self.gbuffer {
                Some(gbuffer) => self.import(commands, gbuffer)?,
                None => self.surfaces(commands, offset).and_then(|()| self.resolve(commands))?,
            }
            match self.settings.assign {
                Assign::Proxies => self.proxies(commands, offset)?,
                Assign::Blocks => self.blocks(commands).and_then(|()| self.light(commands, sample))?,
                _ => self.assign(commands).and_then(|()| self.light(commands, sample))?,
            }
            self.blend(commands)?;
            self.average(commands, sample)?;
            counters.push(commands.download("counters", 0..size_of::<Counters>() as u64)?);
        }
        self.tone(commands)?;
        Ok(counters)
    }

    /// From each pixel's list of lights to its radiance.
    fn light(&self, commands: &mut Commands, sample: u32) -> Result<()> {
        self.rest_of_corners(commands)?;
        self.rest_of_pixels(commands)?;
        self.pages(commands, sample)?;
        for band in self.room.bands(self.view.region()) {
            self.reach(commands, band)?;
            self.shade(commands, band)?;
        }
        Ok(())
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
            (feature::ALPHA, plan.masked || plan.blended || plan.shadowless),
            (feature::TEXTURES, plan.textured),
            (feature::UNLIT, plan.unlit),
            (feature::SOFT, plan.soft),
            (feature::REST, settings.blends_overflow()),
            (feature::BOUNCE, settings.bounce.is_some()),
            (feature::IRRADIANCE, settings.show != Show::Shaded),
            (feature::SHADOWS, settings.shadows != Shadows::Off),
            (feature::FRUSTUM, settings.assign == Assign::Frustum),
            (feature::HYBRID, settings.shadows == Shadows::Hybrid),
            (feature::SOFTWARE, self.software),
        ];
        all.into_iter().filter(|&(_, on)| on).fold(0, |all, (bit, _)| all | bit) & wanted
    }

    /// The features that a ray's search tests.
    fn ray_features(&self) -> u32 {
        self.features(
            feature::ALPHA | feature::SOFTWARE | if self.plan.masked { feature::TEXTURES } else { 0 },
        )
    }

    fn pixels(&self) -> u64 {
        self.view.region().pixels() as u64
    }

    fn each_pixel(&self) -> Groups {
        Groups::Pixels(self.view.region().width, self.view.region().height)
    }
}
