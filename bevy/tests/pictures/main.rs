//! Renders with no window, and checks the pictures. One program, since each takes long to link.

mod cameras;
mod edits;
#[path = "../../examples/common/headless.rs"]
mod headless;
mod like_bevy;
mod options;
mod receivers;
mod stage;
