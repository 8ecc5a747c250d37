//! The groups of options that subcommands share.

pub mod choices;
mod scene;
mod settings;
pub mod values;

pub use scene::{FileArgs, ShotArgs};
pub use settings::SettingsArgs;
pub use values::Size;
