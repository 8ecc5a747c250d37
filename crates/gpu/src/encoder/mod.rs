//! What the passes ask of a graphics API.

mod draw;
mod program;
mod resources;

use lampgrid_frame::RenderError;
use lampgrid_scene::BlockFormat;

pub use self::draw::{Cull, DepthTest, Draw, DrawCount, Load, Target};
pub(crate) use self::program::Bindings;
pub use self::program::{BindingKind, Call, Program, SampleKind, Stages};
pub(crate) use self::resources::Lease;
pub use self::resources::{
    AccelerationStructure, Buffer, BufferSlice, Format, Handle, Resource, Sampler, Texture, TextureDesc,
    TextureRows, TextureShape, TextureUsage,
};
use crate::Masks;

/// The outcome of recording a command.
pub type Result<T> = std::result::Result<T, RenderError>;

/// What a device has, and its limits.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Capabilities {
    /// The device's name.
    pub name: String,
    /// Whether it runs on the CPU.
    pub is_software: bool,
    /// The largest storage buffer that a shader can bind.
    pub binding_bytes: u64,
    /// The greatest width and height of a texture.
    pub texture_side: u32,
    /// The most layers of a texture.
    pub texture_layers: u32,
    /// All the memory that it has for buffers and textures, if it says.
    pub memory_bytes: Option<u64>,
    /// The memory that it can spare for a scene's textures.
    pub texture_bytes: u64,
    /// The compressed format that it samples.
    pub block_format: Option<BlockFormat>,
    /// Whether it builds acceleration structures and queries them.
    pub ray_queries: bool,
}

impl Capabilities {
    /// What WebGPU promises of every device, with 1.5 GiB for textures.
    pub fn least(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            is_software: false,
            binding_bytes: 128 << 20,
            texture_side: 8192,
            texture_layers: 256,
            memory_bytes: None,
            texture_bytes: 1536 << 20,
            block_format: None,
            ray_queries: false,
        }
    }

    /// `bytes`, or a quarter of the device's memory if that is less. No one working buffer or pool takes more.
    pub(crate) fn affordable(&self, bytes: u64) -> u64 {
        const LEAST_BYTES: u64 = 1 << 20;
        self.memory_bytes.map_or(bytes, |memory| bytes.min(LEAST_BYTES.max(memory / 4)))
    }
}

/// A technique that needs more than the ray-traced frame does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Technique {
    /// Indirect draws with a first instance, and storage buffers in vertex shaders.
    Raster,
    /// Indirect draws, and ten storage buffers in one shader.
    ShadowMaps,
    /// Blending into 32-bit floats.
    Proxies,
}

/// Whether the triangles of an acceleration structure will move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Motion {
    Rigid,
    Deforming,
}

/// How many workgroups a dispatch has.
#[derive(Clone, Copy, Debug)]
pub enum Groups<'a> {
    /// Along x and y.
    Known([u32; 2]),
    /// As many as three words on the device say.
    Indirect(&'a BufferSlice),
}

impl Groups<'_> {
    /// The counts that the bytes of [`Groups::Indirect`] hold.
    pub fn counts_in(bytes: &[u8]) -> [u32; 3] {
        bytes.get(..size_of::<[u32; 3]>()).map_or([0; 3], bytemuck::pod_read_unaligned)
    }
}

/// Bytes to copy. Both offsets count from the start of their slices.
#[derive(Clone, Copy, Debug)]
pub struct CopyRegion {
    /// In the source.
    pub from: u64,
    /// In the destination.
    pub to: u64,
    /// How many.
    pub bytes: u64,
}

/// What the device has left for the host once it has run all that one encoder recorded.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Finished {
    /// The bytes of each [`Encoder::read_back`], in order.
    pub readbacks: Vec<Vec<u8>>,
    /// The milliseconds before each [`Encoder::end_pass`], if the device can tell.
    pub pass_ms: Vec<(&'static str, f32)>,
    /// The device memory that is held.
    pub memory_bytes: u64,
    /// From the end of the recording, where the host has waited.
    pub(crate) waited_ms: f32,
}

/// Records commands for a device. Each command sees all that those before it wrote, and whatever
/// it names lasts until it has run. Offsets and sizes of buffers are multiples of 4.
pub trait Encoder {
    /// What the device has.
    fn capabilities(&self) -> &Capabilities;

    /// Fails, with the name of what is missing, unless the device can run `technique`.
    fn require(&self, technique: Technique) -> Result<()>;

    /// A buffer that is fit for every use, with any contents.
    fn create_buffer(&mut self, label: &'static str, bytes: u64) -> Result<Handle>;

    /// A texture with any contents.
    fn create_texture(&mut self, label: &'static str, desc: &TextureDesc) -> Result<Handle>;

    /// A sampler that takes up to `anisotropy` samples.
    fn create_sampler(&mut self, filter: lampgrid_scene::Sampler, anisotropy: u32) -> Result<Handle>;

    /// Bytes that `fill` writes now, and that later commands may copy or read as a storage buffer.
    fn stage(&mut self, bytes: u64, fill: &mut dyn FnMut(&mut [u8])) -> Result<BufferSlice>;

    /// Copies regions that do not overlap.
    fn copy(&mut self, from: &BufferSlice, to: &BufferSlice, regions: &[CopyRegion]) -> Result<()>;

    /// Writes zeros.
    fn clear(&mut self, buffer: &BufferSlice) -> Result<()>;

    /// Writes tightly packed rows of texels or blocks.
    fn write_texture(&mut self, texture: &Texture, rows: TextureRows, bytes: &[u8]) -> Result<()>;

    /// Runs a compute shader.
    fn dispatch(&mut self, call: &Call<'_>, groups: Groups<'_>) -> Result<()>;

    /// Rasterises lists of triangles.
    fn draw(&mut self, target: &Target<'_>, draws: &[Draw<'_>]) -> Result<()>;

    /// Copies bytes to the host, and gives their place in [`Finished::readbacks`].
    fn read_back(&mut self, buffer: &BufferSlice) -> Result<usize>;

    /// Gives `pass` the time since the last call.
    fn end_pass(&mut self, pass: &'static str);

    /// Whether it has a queue of its own, and so can [run](Self::run_so_far) a part of its commands.
    fn can_run_so_far(&self) -> bool {
        false
    }

    /// Submits all that has been recorded, waits for it, and goes on recording. After an error nothing
    /// more may be recorded.
    fn run_so_far(&mut self) -> Result<()> {
        Err(NO_QUEUE)
    }

    /// As [`run_so_far`](Self::run_so_far), and reads the counts of an indirect dispatch.
    fn read_groups_now(&mut self, counts: &BufferSlice) -> Result<[u32; 3]> {
        let _ = counts;
        Err(NO_QUEUE)
    }

    /// Lets the engine record the commands that write one band's masks.
    fn write_masks(&mut self, masks: &Masks) -> Result<()>;

    /// An acceleration structure over [`Triangle`](lampgrid_trace::Triangle)s.
    fn build_triangles(&mut self, triangles: &BufferSlice, motion: Motion) -> Result<AccelerationStructure> {
        let _ = (triangles, motion);
        Err(NO_RAY_QUERIES)
    }

    /// Updates structures that were built as [`Motion::Deforming`], each for as many triangles as before.
    fn refit_triangles(&mut self, batch: &[(AccelerationStructure, BufferSlice)]) -> Result<()> {
        let _ = batch;
        Err(NO_RAY_QUERIES)
    }

    /// An acceleration structure over `count` instances, which name only what `meshes` keeps alive.
    fn build_instances(
        &mut self,
        instances: &BufferSlice,
        count: u32,
        meshes: Handle,
    ) -> Result<AccelerationStructure> {
        let _ = (instances, count, meshes);
        Err(NO_RAY_QUERIES)
    }
}

const NO_QUEUE: RenderError = RenderError::Unsupported("these commands are the engine's to submit");
const NO_RAY_QUERIES: RenderError = RenderError::Unsupported("this backend has no ray queries");
