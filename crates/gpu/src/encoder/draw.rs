//! What the rasteriser is given. Vertex shaders fetch their own vertices.

use lampgrid_frame::Region;

use super::{BufferSlice, Call, Texture};

/// Which triangles are left out. Those in front run counter-clockwise in the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Cull {
    None,
    Front,
    Back,
}

/// When a fragment replaces a reversed depth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum DepthTest {
    Always,
    Greater,
}

/// What a target starts with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Load {
    /// Zeros.
    Clear,
    /// What it held.
    Keep,
}

/// How many vertices and instances are drawn.
#[derive(Clone, Copy, Debug)]
pub enum DrawCount<'a> {
    /// So many.
    Known {
        /// Of each instance.
        vertices: u32,
        /// How many times they are drawn.
        instances: u32,
    },
    /// A list of draws on the device.
    Indirect {
        /// Four words each. Those past the count are all zeros, so an encoder may ignore the count.
        draws: &'a BufferSlice,
        /// One word.
        count: &'a BufferSlice,
    },
}

impl DrawCount<'_> {
    /// The size of one indirect draw.
    pub const INDIRECT_BYTES: u64 = size_of::<crate::interface::DrawArguments>() as u64;
}

/// One list of triangles.
#[derive(Clone, Debug)]
pub struct Draw<'a> {
    /// Its shaders.
    pub call: Call<'a>,
    /// Which triangles are left out.
    pub cull: Cull,
    /// It matters only where the target has depth.
    pub depth_test: DepthTest,
    /// How much is drawn.
    pub count: DrawCount<'a>,
}

/// Textures of one size that are drawn to. Fragments are added to colours that are floats.
#[derive(Clone, Copy, Debug)]
pub struct Target<'a> {
    /// What fragment shaders write.
    pub color: Option<&'a Texture>,
    /// Reversed depth.
    pub depth: Option<&'a Texture>,
    /// What both start with.
    pub load: Load,
    /// The scissor. The viewport is the whole of the textures.
    pub area: Region,
}
