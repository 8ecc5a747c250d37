//! Fog. [`FogGrid`](lampgrid_frame::FogGrid) says where it is sampled.

mod medium;
mod scatter;
mod volume;

pub(crate) use volume::FogVolume;
