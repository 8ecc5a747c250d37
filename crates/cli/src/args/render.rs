use std::path::PathBuf;

use super::scene::{FileArgs, ShotArgs};
use super::sequence::SequenceArgs;
use super::settings::SettingsArgs;
use super::sight::SightArgs;
use super::split::SplitArgs;
use super::values::Size;

#[derive(Clone, Debug, clap::Args)]
pub struct RenderArgs {
    /// The .png or .exr file to write
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
    /// The image's size; the vertical field of view is kept [default: 1920x1080, or a map's own]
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
    pub fn size(&self) -> Size {
        self.size.unwrap_or(Size { width: 1920, height: 1080 })
    }
}
