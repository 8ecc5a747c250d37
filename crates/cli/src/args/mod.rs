//! The groups of options that subcommands share.

mod camera;
pub mod choices;
mod fog;
mod game;
mod look;
mod render;
mod scene;
mod sequence;
mod settings;
mod sky;
mod split;
pub mod values;

pub use camera::CameraArgs;
pub use game::GameArgs;
pub use look::LookArgs;
pub use render::{RenderArgs, default_size};
#[cfg(feature = "viewer")]
pub use scene::LoadArgs;
pub use scene::{FileArgs, ShotArgs};
pub use sequence::SequenceArgs;
pub use settings::SettingsArgs;
pub use split::{Exchange, SplitKind};
pub use values::Size;
