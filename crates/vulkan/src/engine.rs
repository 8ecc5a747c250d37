//! What an engine hands over, and what it gets back. `docs/engines.md` has the layouts and barriers.

use std::ops::Range;
use std::sync::Arc;

use ash::vk;
use glam::{DVec3, Mat4, Quat};
use lampgrid_frame::Bits;
use lampgrid_gpu::encoder::{BufferSlice, Format, Texture, TextureDesc, TextureUsage};
use lampgrid_scene::Transform;

use crate::gpu::{Result, buffer_info};

/// WGSL that reads and writes what [`Masks`] names.
pub const WGSL: &str = lampgrid_gpu::WGSL;
/// The same functions in GLSL.
pub const GLSL: &str = lampgrid_gpu::GLSL;

fn slice_of(info: vk::DescriptorBufferInfo) -> BufferSlice {
    BufferSlice { handle: Arc::new(info.buffer), offset: info.offset, bytes: info.range }
}

/// Surfaces that an engine has drawn. The images are single-sampled, and made for sampling.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct GBuffer {
    /// A view of the depth alone, cleared to the far plane's value.
    pub depth: vk::ImageView,
    /// The world's normal in RGB. With an albedo, the roughness is in A.
    pub normals: vk::ImageView,
    /// Linear base colour in RGB, and metalness in A. Without it surfaces are white and matt.
    pub albedo: Option<vk::ImageView>,
    /// The layout of all three; `SHADER_READ_ONLY_OPTIMAL` by default.
    pub layout: vk::ImageLayout,
    /// Their width and height.
    pub size: [u32; 2],
    /// The projection that they were drawn with, for a view along −z, where a clip y of −1 is the
    /// image's first row. It may be reversed, infinite, jittered or orthographic.
    pub clip_from_view: Mat4,
    /// Where the camera is.
    pub position: DVec3,
    /// Turns the camera's axes into the world's.
    pub rotation: Quat,
    /// The bits of a fixed-point depth; `None` for floats.
    pub depth_bits: Option<u8>,
    /// Whether normals are stored from 0 to 1.
    pub unsigned_normals: bool,
}

impl GBuffer {
    /// Float depths and signed normals, seen from the world's origin.
    pub fn new(depth: vk::ImageView, normals: vk::ImageView, size: [u32; 2], clip_from_view: Mat4) -> Self {
        Self {
            depth,
            normals,
            albedo: None,
            layout: vk::ImageLayout::SHADER_READ_ONLY_OPTIMAL,
            size,
            clip_from_view,
            position: DVec3::ZERO,
            rotation: Quat::IDENTITY,
            depth_bits: None,
            unsigned_normals: false,
        }
    }

    pub(crate) fn for_passes(&self) -> lampgrid_gpu::GBuffer {
        // The passes look only at its size.
        let desc = TextureDesc::single(Format::Rgba32Float, self.size, TextureUsage::Target);
        let texture_of = |view| {
            Texture::new(
                Arc::new(vk::DescriptorImageInfo::default().image_view(view).image_layout(self.layout)),
                desc,
            )
        };
        lampgrid_gpu::GBuffer {
            depth: texture_of(self.depth),
            normals: texture_of(self.normals),
            albedo: self.albedo.map(texture_of),
            clip_from_view: self.clip_from_view,
            position: self.position,
            rotation: self.rotation,
            depth_bits: self.depth_bits,
            unsigned_normals: self.unsigned_normals,
        }
    }
}

/// The corners of a [`Caster`]'s triangles.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Indices {
    /// Every three vertices are a triangle.
    None,
    /// 16 bits each, in a range that is a multiple of 4 bytes.
    U16(vk::DescriptorBufferInfo),
    /// 32 bits each.
    U32(vk::DescriptorBufferInfo),
}

/// A triangle list in an engine's own storage buffers.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Caster {
    /// Each vertex starts with three floats, its position.
    pub vertices: vk::DescriptorBufferInfo,
    /// The bytes from one vertex to the next.
    pub stride: u32,
    /// Which vertices make each triangle.
    pub indices: Indices,
    /// How many triangles there are.
    pub triangles: u32,
    /// Where it is in the world.
    pub transform: Transform,
}

impl Caster {
    /// A list whose vertices are in the world's coordinates.
    pub fn new(vertices: vk::DescriptorBufferInfo, stride: u32, indices: Indices, triangles: u32) -> Self {
        Self { vertices, stride, indices, triangles, transform: Transform::IDENTITY }
    }

    pub(crate) fn for_passes(&self) -> lampgrid_gpu::Caster {
        let indices = match self.indices {
            Indices::None => lampgrid_gpu::Indices::None,
            Indices::U16(info) => lampgrid_gpu::Indices::U16(slice_of(info)),
            Indices::U32(info) => lampgrid_gpu::Indices::U32(slice_of(info)),
        };
        let Self { stride, triangles, transform, .. } = *self;
        lampgrid_gpu::Caster { vertices: slice_of(self.vertices), stride, indices, triangles, transform }
    }
}

/// What blocks light where there is no scene.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum Occlusion<'a> {
    /// These triangles, in place of any before. The frame copies them and builds a tree on the device.
    Casters(&'a [Caster]),
    /// The casters that were last handed over; at first none.
    Unchanged,
    /// The function records commands that write the masks, which are all zeros. It is called for each
    /// band of rows, between full barriers.
    Written(&'a dyn Fn(vk::CommandBuffer, &Masks)),
}

/// A frame's clusters and masks, as storage buffers.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Masks {
    /// The lights by id, each a [`PackedLight`](lampgrid_frame::PackedLight).
    pub lights: vk::DescriptorBufferInfo,
    /// The cells' lists of ids.
    pub lists: vk::DescriptorBufferInfo,
    /// For each pixel, where its list starts and how long it is.
    pub pixel_lists: vk::DescriptorBufferInfo,
    /// For each pixel, three floats that are its position, and a packed normal.
    pub points: vk::DescriptorBufferInfo,
    /// For each tile of 8 × 8 pixels, its first word and its words a pixel.
    pub tiles: vk::DescriptorBufferInfo,
    /// The words of the masks.
    pub words: vk::DescriptorBufferInfo,
    /// The bits of a mask for each light.
    pub bits: Bits,
    /// What the positions of lights and points are measured from.
    pub origin: DVec3,
    /// The rows of pixels whose masks exist: all, unless they would take more than
    /// [`band_memory_mib`](lampgrid_frame::Settings::band_memory_mib).
    pub rows: Range<u32>,
}

impl Masks {
    pub(crate) fn of(masks: &lampgrid_gpu::Masks) -> Result<Self> {
        Ok(Self {
            lights: buffer_info(&masks.lights)?,
            lists: buffer_info(&masks.lists)?,
            pixel_lists: buffer_info(&masks.pixel_lists)?,
            points: buffer_info(&masks.points)?,
            tiles: buffer_info(&masks.tiles)?,
            words: buffer_info(&masks.words)?,
            bits: masks.bits,
            origin: masks.origin,
            rows: masks.rows.clone(),
        })
    }
}

/// What a recorded frame leaves. Commands recorded after it may read all of this with no further
/// barrier, until the next frame is recorded.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outputs {
    /// Four floats a pixel, in rows from the top: linear light, and coverage.
    pub radiance: vk::DescriptorBufferInfo,
    /// Four bytes a pixel: exposed and tone-mapped sRGB.
    pub picture: vk::DescriptorBufferInfo,
    /// Proxies have none.
    pub masks: Option<Masks>,
}

impl Outputs {
    pub(crate) fn of(outputs: &lampgrid_gpu::Outputs) -> Result<Self> {
        Ok(Self {
            radiance: buffer_info(&outputs.radiance)?,
            picture: buffer_info(&outputs.picture)?,
            masks: outputs.masks.as_ref().map(Masks::of).transpose()?,
        })
    }
}
