//! The groups of options that subcommands share.

pub mod choices;
mod fog;
mod render;
mod scene;
mod sequence;
mod settings;
mod sight;
mod sky;
mod split;
pub mod values;

pub use render::RenderArgs;
#[cfg(feature = "viewer")]
pub use scene::LoadArgs;
pub use scene::{FileArgs, ShotArgs};
pub use sequence::SequenceArgs;
pub use settings::SettingsArgs;
pub use sight::SightArgs;
pub use split::{Exchange, SplitKind};
pub use values::Size;
