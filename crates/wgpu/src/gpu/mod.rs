//! The [`Encoder`](lampgrid_gpu::encoder::Encoder) for wgpu. The passes are in `lampgrid-gpu`.

mod arena;
mod bind_groups;
mod commands;
mod device;
mod encoder;
mod formats;
mod in_flight;
mod pipelines;
mod submit;
mod timer;

pub(crate) use lampgrid_gpu::encoder::Result;

pub(crate) use self::commands::{Commands, Lasting, MaskWriter};
pub use self::device::USEFUL_FEATURES;
pub(crate) use self::device::{Device, name_of, of_engine, raw, require_defaults};
pub(crate) use self::in_flight::{InFlight, Progress};
pub(crate) use self::submit::catching_errors;
