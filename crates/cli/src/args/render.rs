use std::path::PathBuf;

use lampgrid::Level;

use super::scene::{FileArgs, ShotArgs};
use super::sequence::SequenceArgs;
use super::settings::SettingsArgs;
use super::sight::SightArgs;
use super::split::SplitArgs;
use super::values::Size;

const DEFAULT_LONG_SIDE: f32 = 1920.0;
const DEFAULT_ASPECT: f32 = 16.0 / 9.0;

#[derive(Clone, Debug, clap::Args)]
pub struct RenderArgs {
    /// The .png or .exr file to write
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
    /// The image's size; the camera's view is never cropped [default: 1920x1080, or the camera's shape, or a map's own]
    #[arg(long, value_name = "WxH")]
    pub size: Option<Size>,
    #[command(flatten)]
    pub file: FileArgs,
    #[command(flatten)]
    pub shot: ShotArgs,
    #[command(flatten)]
    pub sequence: SequenceArgs,
    #[command(flatten)]
    pub sight: SightArgs,
    #[command(flatten)]
    pub split: SplitArgs,
    #[command(flatten)]
    pub settings: SettingsArgs,
}

impl RenderArgs {
    /// By default it has the shape of the level's camera.
    pub fn size(&self, level: &Level) -> Size {
        let aspect = level.aspect().unwrap_or(DEFAULT_ASPECT);
        let side = |share: f32| (DEFAULT_LONG_SIDE * share.min(1.0)).round().max(1.0) as u32;
        self.size.unwrap_or(Size { width: side(aspect), height: side(aspect.recip()) })
    }
}
