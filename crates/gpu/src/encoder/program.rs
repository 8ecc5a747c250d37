//! Shaders, and what they bind.

use super::{Format, Resource, TextureShape};
use crate::interface::Features;

/// A WGSL module that makes one pipeline.
#[derive(Debug)]
pub struct Program {
    /// No other program has it.
    pub name: &'static str,
    /// The source.
    pub wgsl: &'static str,
    /// The entry points.
    pub stages: Stages,
    /// Of group 0, in the order of their numbers.
    pub bindings: &'static [BindingKind],
    /// The size of the uniform `params`, which takes the next number, or 0 if there is none.
    pub params_bytes: u32,
    /// The names of its overridable constants.
    pub constants: &'static [&'static str],
}

impl Program {
    /// A call may bind one uniform buffer and one storage texture more than its program in
    /// [`ALL_PROGRAMS`](crate::ALL_PROGRAMS) does.
    pub const ADDED_OF_A_KIND: u32 = 1;

    /// The most storage buffers that any program binds.
    pub fn most_storage_buffers() -> u32 {
        let is_storage =
            |kind: &&BindingKind| matches!(kind, BindingKind::ReadBuffer | BindingKind::WriteBuffer);
        let counts =
            crate::ALL_PROGRAMS.iter().map(|program| program.bindings.iter().filter(is_storage).count());
        counts.max().unwrap_or(0) as u32
    }

    pub(crate) fn has_loops(&self) -> bool {
        ["for (", "while ", "loop {"].iter().any(|keyword| self.wgsl.contains(keyword))
    }
}

/// A program's entry points.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub enum Stages {
    Compute(&'static str),
    Render { vertex: &'static str, fragment: Option<&'static str> },
}

/// What a shader gets from a texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SampleKind {
    /// Depths, texel by texel.
    Depth,
    /// Integers.
    Uint,
    /// Floats, texel by texel.
    Float,
    /// Floats through a sampler.
    FilteredFloat,
}

/// What a binding holds, and what the shader does with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum BindingKind {
    UniformBuffer,
    ReadBuffer,
    /// It may be read too.
    WriteBuffer,
    ReadTexture(TextureShape, SampleKind),
    WriteTexture(TextureShape, Format),
    ReadWriteTexture(TextureShape, Format),
    Sampler,
    AccelerationStructure,
}

impl BindingKind {
    /// Whether the shader may write it.
    pub fn is_written(self) -> bool {
        matches!(self, Self::WriteBuffer | Self::WriteTexture(..) | Self::ReadWriteTexture(..))
    }
}

/// A program with all that it is given.
#[derive(Clone, Debug)]
pub struct Call<'a> {
    /// What runs.
    pub program: &'static Program,
    /// One for each of [`Program::constants`].
    pub constants: Vec<u32>,
    /// One for each of [`Program::bindings`].
    pub resources: Vec<Resource<'a>>,
    /// [`Program::params_bytes`] of them.
    pub params: &'a [u8],
}

/// A program's bindings as typed fields. `cargo xtask shaders` writes one for each program.
pub(crate) trait Bindings {
    fn program(&self) -> &'static Program;

    fn resources(&self) -> Vec<Resource<'_>>;

    fn params(&self) -> &[u8];

    /// Only those that the program tests, so that it is compiled as seldom as can be.
    fn constants(&self, features: &Features) -> Vec<u32>;

    fn call(&self, features: &Features) -> Call<'_> {
        Call {
            program: self.program(),
            constants: self.constants(features),
            resources: self.resources(),
            params: self.params(),
        }
    }
}
