use std::path::PathBuf;

use crate::args::{GameArgs, LoadArgs, SettingsArgs, ShotArgs, Size};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The .gltf or .glb file, or a Universal VTT map [default: the built-in town]
    #[arg(value_name = "SCENE")]
    pub path: Option<PathBuf>,
    /// The window's size at first
    #[arg(long, value_name = "WxH", default_value = "1280x720")]
    pub size: Size,
    #[command(flatten)]
    pub shot: ShotArgs,
    #[command(flatten)]
    pub settings: SettingsArgs,
    #[command(flatten)]
    pub load: LoadArgs,
    #[command(flatten)]
    pub game: GameArgs,
}
