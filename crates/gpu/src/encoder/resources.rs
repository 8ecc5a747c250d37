//! Buffers, textures and the like, as the passes hold them.

use std::any::Any;
use std::marker::PhantomData;
use std::ops::Range;
use std::sync::Arc;

use lampgrid_scene::BlockFormat;

/// An encoder's own object.
pub type Handle = Arc<dyn Any + Send + Sync>;

/// Keeps a pooled resource from being given out again.
pub(crate) type Lease = Arc<()>;

/// Some bytes of a buffer.
#[derive(Clone, Debug)]
pub struct BufferSlice {
    /// The buffer.
    pub handle: Handle,
    /// The first byte.
    pub offset: u64,
    /// How many there are.
    pub bytes: u64,
}

/// An array on the device. It has at least one item, since no API binds less.
#[derive(Debug)]
pub struct Buffer<T> {
    slice: BufferSlice,
    lease: Option<Lease>,
    item: PhantomData<fn() -> T>,
}

impl<T> Clone for Buffer<T> {
    fn clone(&self) -> Self {
        self.cast()
    }
}

impl<T> Buffer<T> {
    pub(crate) const ITEM_BYTES: u64 = size_of::<T>() as u64;

    pub(crate) fn new(slice: BufferSlice, lease: Option<Lease>) -> Self {
        Self { slice, lease, item: PhantomData }
    }

    /// Its bytes.
    pub fn slice(&self) -> &BufferSlice {
        &self.slice
    }

    pub(crate) fn len(&self) -> u64 {
        self.slice.bytes / Self::ITEM_BYTES
    }

    /// Some of its items.
    pub(crate) fn part(&self, items: Range<u64>) -> Self {
        let mut part = self.clone();
        part.slice.offset += items.start * Self::ITEM_BYTES;
        part.slice.bytes = (items.end - items.start) * Self::ITEM_BYTES;
        part
    }

    /// The same bytes as other items.
    pub(crate) fn cast<U>(&self) -> Buffer<U> {
        Buffer::new(self.slice.clone(), self.lease.clone())
    }

    pub(crate) fn resource(&self) -> Resource<'_> {
        Resource::Buffer(&self.slice)
    }
}

/// How a texture stores its texels. The names are WebGPU's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Format {
    R8Unorm,
    R32Uint,
    R32Float,
    Rg32Uint,
    Rgba8Unorm,
    Rgba8UnormSrgb,
    Rgba16Float,
    Rgba32Uint,
    Rgba32Float,
    Depth32Float,
    Blocks(BlockFormat),
    SrgbBlocks(BlockFormat),
}

impl Format {
    /// The side of a block in texels, which is 1 without compression.
    pub fn block_side(self) -> u32 {
        if matches!(self, Self::Blocks(_) | Self::SrgbBlocks(_)) { 4 } else { 1 }
    }

    /// The bytes of a block.
    pub fn block_bytes(self) -> u32 {
        match self {
            Self::R8Unorm => 1,
            Self::R32Uint | Self::R32Float | Self::Depth32Float => 4,
            Self::Rgba8Unorm | Self::Rgba8UnormSrgb => 4,
            Self::Rg32Uint | Self::Rgba16Float => 8,
            Self::Rgba32Uint | Self::Rgba32Float | Self::Blocks(_) | Self::SrgbBlocks(_) => 16,
        }
    }
}

/// How shaders see a texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TextureShape {
    /// As one picture.
    Single,
    /// As layers.
    Array,
}

/// Who writes a texture. Shaders may read any.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TextureUsage {
    /// The host.
    Uploaded,
    /// Compute shaders.
    Storage,
    /// The rasteriser.
    Target,
}

/// What a texture is made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TextureDesc {
    /// Of its texels.
    pub format: Format,
    /// The width and height of the finest level.
    pub size: [u32; 2],
    /// 1 unless it is an array.
    pub layers: u32,
    /// Its mip levels.
    pub levels: u32,
    /// How shaders see it.
    pub shape: TextureShape,
    /// Who writes it.
    pub usage: TextureUsage,
}

impl TextureDesc {
    /// One picture of one level.
    pub fn single(format: Format, size: [u32; 2], usage: TextureUsage) -> Self {
        Self { format, size, layers: 1, levels: 1, shape: TextureShape::Single, usage }
    }

    /// The same, as an array of so many layers.
    #[must_use]
    pub fn with_layers(self, layers: u32) -> Self {
        Self { layers, shape: TextureShape::Array, ..self }
    }

    /// A level's width and height.
    pub fn level_size(&self, level: u32) -> [u32; 2] {
        self.size.map(|side| (side >> level).max(1))
    }

    /// The bytes of all its texels.
    pub fn bytes(&self) -> u64 {
        let blocks_along = |side: u32| u64::from(side.div_ceil(self.format.block_side()));
        let blocks_in = |level: u32| self.level_size(level).map(blocks_along).iter().product::<u64>();
        let blocks: u64 = (0..self.levels).map(blocks_in).sum();
        blocks * u64::from(self.layers) * u64::from(self.format.block_bytes())
    }
}

/// Whole rows of one level of one layer.
#[derive(Clone, Copy, Debug)]
pub struct TextureRows {
    /// The mip level.
    pub level: u32,
    /// The layer.
    pub layer: u32,
    /// The first row of texels.
    pub first: u32,
    /// How many there are.
    pub count: u32,
}

/// A texture on the device.
#[derive(Clone, Debug)]
pub struct Texture {
    /// The encoder's own.
    pub handle: Handle,
    /// What it was made from.
    pub desc: TextureDesc,
    pub(crate) _lease: Option<Lease>,
}

impl Texture {
    /// One that no pool holds.
    pub fn new(handle: Handle, desc: TextureDesc) -> Self {
        Self { handle, desc, _lease: None }
    }

    pub(crate) fn resource(&self) -> Resource<'_> {
        Resource::Texture(&self.handle)
    }
}

/// A sampler on the device.
#[derive(Clone, Debug)]
pub struct Sampler(pub(crate) Handle);

impl Sampler {
    pub(crate) fn resource(&self) -> Resource<'_> {
        Resource::Sampler(&self.0)
    }
}

/// What ray queries search.
#[derive(Clone, Debug)]
pub struct AccelerationStructure {
    /// The encoder's own.
    pub handle: Handle,
    /// By which an instance names it.
    pub address: u64,
}

impl AccelerationStructure {
    pub(crate) fn resource(&self) -> Resource<'_> {
        Resource::AccelerationStructure(&self.handle)
    }
}

/// What one binding of a shader stands for.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub enum Resource<'a> {
    Buffer(&'a BufferSlice),
    Texture(&'a Handle),
    Sampler(&'a Handle),
    AccelerationStructure(&'a Handle),
}

impl<'a> Resource<'a> {
    /// The encoder's own object.
    pub fn handle(self) -> &'a Handle {
        match self {
            Self::Buffer(slice) => &slice.handle,
            Self::Texture(handle) | Self::Sampler(handle) | Self::AccelerationStructure(handle) => handle,
        }
    }
}
