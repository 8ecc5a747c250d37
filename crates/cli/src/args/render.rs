use std::path::PathBuf;

use lampgrid::Level;

use super::game::GameArgs;
use super::scene::{FileArgs, ShotArgs};
use super::sequence::SequenceArgs;
use super::settings::SettingsArgs;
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
    pub shot: ShotArgs,
    #[command(flatten)]
    pub sequence: SequenceArgs,
    #[command(flatten)]
    pub settings: SettingsArgs,
    #[command(flatten)]
    pub file: FileArgs,
    #[command(flatten)]
    pub game: GameArgs,
    /// Draw only the fog of war, with alpha, to lay over the map
    #[arg(long, help_heading = "Map", requires = "players")]
    pub overlay: bool,
    #[command(flatten)]
    pub split: SplitArgs,
}

impl RenderArgs {
    pub fn size(&self, level: &Level) -> Size {
        self.size.unwrap_or_else(|| default_size(level))
    }
}

/// It has the shape of the level's camera.
pub fn default_size(level: &Level) -> Size {
    let aspect = level.aspect().unwrap_or(DEFAULT_ASPECT);
    let side = |share: f32| (DEFAULT_LONG_SIDE * share.min(1.0)).round().max(1.0) as u32;
    Size { width: side(aspect), height: side(aspect.recip()) }
}
