use std::path::PathBuf;

use crate::args::{SettingsArgs, ShotArgs, Size};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The .gltf or .glb file [default: the built-in town]
    #[arg(value_name = "SCENE")]
    pub path: Option<PathBuf>,
    /// The window's size at first
    #[arg(long, value_name = "WxH", default_value = "1280x720")]
    pub size: Size,
    /// Which of the file's scenes [default: the one that it names]
    #[arg(long, value_name = "N", requires = "path", help_heading = "Scene")]
    pub scene: Option<usize>,
    /// Let the file use buffers and images outside its own folder
    #[arg(long, requires = "path", help_heading = "Scene")]
    pub allow_outside_files: bool,
    #[command(flatten)]
    pub shot: ShotArgs,
    #[command(flatten)]
    pub settings: SettingsArgs,
}
