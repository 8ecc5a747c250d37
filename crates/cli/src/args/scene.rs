use std::path::PathBuf;

use anyhow::Result;
use lampgrid::glam::Vec3;
use lampgrid::{Light, OpenOptions, Scene};

use super::camera::CameraArgs;
use super::fog::FogArgs;
use super::values::{color, within};

/// Which file is read, and what of it.
#[derive(Clone, Debug, clap::Args)]
pub struct FileArgs {
    /// The .gltf or .glb file; render, view and info also take a Universal VTT map
    #[arg(value_name = "SCENE")]
    pub path: PathBuf,
    #[command(flatten)]
    pub load: LoadArgs,
}

/// How a file is read.
#[derive(Clone, Debug, clap::Args)]
pub struct LoadArgs {
    /// Which of the file's scenes [default: the one that it names]
    #[arg(
        long,
        value_name = "N",
        help_heading = "Reading the file",
        hide_short_help = true,
        requires = "path"
    )]
    pub scene: Option<usize>,
    /// Which of the file's material variants; `lampgrid info` lists them
    #[arg(
        long,
        value_name = "NAME",
        help_heading = "Reading the file",
        hide_short_help = true,
        requires = "path"
    )]
    pub variant: Option<String>,
    /// Let the file use buffers and images outside its own folder
    #[arg(long, help_heading = "Reading the file", hide_short_help = true, requires = "path")]
    pub allow_outside_files: bool,
    /// Leave lights sealed in their lanterns, and suns outside a sky dome
    #[arg(long, help_heading = "Reading the file", hide_short_help = true, requires = "path")]
    pub sealed_lamps: bool,
    /// Fail on whatever in the file would be a warning
    #[arg(long, help_heading = "Reading the file", hide_short_help = true, requires = "path")]
    pub strict: bool,
}

/// The camera, the pose and the lighting of a file.
#[derive(Clone, Debug, clap::Args)]
pub struct ShotArgs {
    #[command(flatten)]
    pub view: CameraArgs,
    /// Pose the animation at this second, looping [default: the rest pose]
    #[arg(long, help_heading = "Animation", value_name = "S", allow_negative_numbers = true, value_parser = within(-1e12..=1e12_f64))]
    pub time: Option<f64>,
    /// Which animation plays; repeat it to play several together [default: 0]
    #[arg(long, help_heading = "Animation", value_name = "N|NAME|all")]
    pub animation: Vec<String>,
    /// Unshadowed light from all around, in cd/m², as a grey or R,G,B
    #[arg(long, help_heading = "Light", value_name = "LUMINANCE", value_parser = color)]
    pub ambient: Option<Vec3>,
    /// Give every point and spot light this radius, for soft shadows
    #[arg(long, help_heading = "Light", value_name = "METRES", value_parser = within(0.0..=1e15_f32))]
    pub light_radius: Option<f32>,
    #[command(flatten)]
    pub sky: super::sky::SkyArgs,
    #[command(flatten)]
    pub fog: FogArgs,
}

impl FileArgs {
    pub fn options(&self) -> OpenOptions {
        let mut options = OpenOptions::default();
        options.gltf.scene = self.load.scene;
        options.gltf.variant.clone_from(&self.load.variant);
        options.gltf.allow_outside_files = self.load.allow_outside_files;
        options.open_lamps = !self.load.sealed_lamps;
        options.gltf.strict = self.load.strict;
        options
    }
}

impl ShotArgs {
    /// The time of the pose; `None` is the rest pose.
    pub fn time(&self) -> Option<f64> {
        self.time.or(self.animation.first().map(|_| 0.0))
    }

    pub fn relight(&self, scene: &mut Scene) -> Result<()> {
        self.sky.apply(scene)?;
        if let Some(luminance) = self.ambient {
            scene.set_ambient(luminance)?;
        }
        self.fog.apply(scene)?;
        let Some(radius) = self.light_radius else { return Ok(()) };
        let placed = scene.lights().iter().filter(|(_, light)| !light.kind.is_directional());
        let softened: Vec<(_, Light)> =
            placed.map(|(handle, light)| (handle, light.with_radius(radius))).collect();
        Ok(softened.into_iter().try_for_each(|(handle, light)| scene.set_light(handle, light))?)
    }
}
