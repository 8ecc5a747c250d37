//! What an engine hands over, and what it gets back. `docs/engines.md` has the layouts.

use std::ops::Range;

use glam::{DVec3, Mat4, Quat, Vec3};
use lampgrid_frame::{Bits, RenderError};
use lampgrid_gpu::encoder::{BufferSlice, Format, Texture, TextureDesc, TextureUsage};
use lampgrid_scene::Transform;
use wgpu::{TextureFormat, TextureSampleType, TextureView};

use crate::gpu::{Result, of_engine, raw};

fn require(holds: bool, rule: &'static str) -> Result<()> {
    if holds { Ok(()) } else { Err(RenderError::Invalid(rule)) }
}

/// Some bytes of a storage buffer.
#[derive(Clone, Debug)]
pub struct BufferRange {
    /// The buffer.
    pub buffer: wgpu::Buffer,
    /// Which of its bytes.
    pub bytes: Range<u64>,
}

impl BufferRange {
    /// All of a buffer.
    pub fn whole(buffer: &wgpu::Buffer) -> Self {
        Self { buffer: buffer.clone(), bytes: 0..buffer.size() }
    }

    /// For a bind group.
    pub fn binding(&self) -> wgpu::BindingResource<'_> {
        let size = wgpu::BufferSize::new(self.bytes.end.saturating_sub(self.bytes.start));
        wgpu::BindingResource::Buffer(wgpu::BufferBinding {
            buffer: &self.buffer,
            offset: self.bytes.start,
            size,
        })
    }

    fn of(slice: &BufferSlice) -> Result<Self> {
        let buffer: &wgpu::Buffer = raw(&slice.handle)?;
        Ok(Self { buffer: buffer.clone(), bytes: slice.offset..slice.offset + slice.bytes })
    }

    fn for_passes(&self, limits: &wgpu::Limits) -> Result<BufferSlice> {
        let Range { start, end } = self.bytes;
        let is_storage = self.buffer.usage().contains(wgpu::BufferUsages::STORAGE);
        require(is_storage, "a caster's buffers must be storage buffers")?;
        require(start < end && end <= self.buffer.size(), "a caster's bytes must lie in their buffer")?;
        let bytes = end - start;
        let is_aligned = start.is_multiple_of(limits.min_storage_buffer_offset_alignment.into())
            && bytes.is_multiple_of(4);
        require(is_aligned, "a caster's bytes must be aligned as those of a storage binding are")?;
        require(
            bytes <= limits.max_storage_buffer_binding_size,
            "a caster's bytes must fit in one storage binding",
        )?;
        Ok(BufferSlice { handle: of_engine(self.buffer.clone()), offset: start, bytes })
    }
}

/// Surfaces that an engine has drawn. Each view is of the first level of a texture that has one sample a
/// pixel and `TEXTURE_BINDING`. All have one size.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GBuffer {
    /// A view of the depth alone, cleared to the far plane's value.
    pub depth: TextureView,
    /// The world's normal in RGB. With an albedo, the roughness is in A.
    pub normals: TextureView,
    /// Linear base colour in RGB, and metalness in A. Without it surfaces are white and matt.
    pub albedo: Option<TextureView>,
    /// The projection that they were drawn with, for a view along −z. It may be reversed, infinite,
    /// jittered or orthographic.
    pub clip_from_view: Mat4,
    /// Where the camera is.
    pub position: DVec3,
    /// Turns the camera's axes into the world's.
    pub rotation: Quat,
    /// Whether normals are stored from 0 to 1.
    pub unsigned_normals: bool,
}

impl GBuffer {
    /// Signed normals, seen from the world's origin.
    pub fn new(depth: &TextureView, normals: &TextureView, clip_from_view: Mat4) -> Self {
        Self {
            depth: depth.clone(),
            normals: normals.clone(),
            albedo: None,
            clip_from_view,
            position: DVec3::ZERO,
            rotation: Quat::IDENTITY,
            unsigned_normals: false,
        }
    }

    fn validate(&self) -> Result<()> {
        let depth = self.depth.texture();
        require(depth.format().has_depth_aspect(), "the G-buffer's depth must have a depth format")?;
        let colors = [&self.normals].into_iter().chain(&self.albedo).map(TextureView::texture);
        for color in colors.clone() {
            let is_float =
                matches!(color.format().sample_type(None, None), Some(TextureSampleType::Float { .. }));
            require(is_float, "the G-buffer's normals and albedo must be floats or normalised")?;
            let has_its_size = [color.width(), color.height()] == [depth.width(), depth.height()];
            require(has_its_size, "the G-buffer's textures must have one size")?;
        }
        for texture in colors.chain([depth]) {
            require(texture.sample_count() == 1, "the G-buffer must have one sample a pixel")?;
            let is_bindable = texture.usage().contains(wgpu::TextureUsages::TEXTURE_BINDING);
            require(is_bindable, "the G-buffer's textures need the usage `TEXTURE_BINDING`")?;
        }
        Ok(())
    }

    pub(crate) fn for_passes(&self) -> Result<lampgrid_gpu::GBuffer> {
        self.validate()?;
        let depth = self.depth.texture();
        // The passes look only at its size.
        let desc =
            TextureDesc::single(Format::Rgba32Float, [depth.width(), depth.height()], TextureUsage::Target);
        let texture_of = |view: &TextureView| Texture::new(of_engine(view.clone()), desc);
        let first_row_at_minus_one = Mat4::from_scale(Vec3::new(1.0, -1.0, 1.0));
        Ok(lampgrid_gpu::GBuffer {
            depth: texture_of(&self.depth),
            normals: texture_of(&self.normals),
            albedo: self.albedo.as_ref().map(texture_of),
            clip_from_view: first_row_at_minus_one * self.clip_from_view,
            position: self.position,
            rotation: self.rotation,
            depth_bits: match depth.format() {
                TextureFormat::Depth16Unorm => Some(16),
                TextureFormat::Depth24Plus | TextureFormat::Depth24PlusStencil8 => Some(24),
                _ => None,
            },
            unsigned_normals: self.unsigned_normals,
        })
    }
}

/// The corners of a [`Caster`]'s triangles.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Indices {
    /// Every three vertices are a triangle.
    None,
    /// 16 bits each, in a range that is a multiple of 4 bytes.
    U16(BufferRange),
    /// 32 bits each.
    U32(BufferRange),
}

/// A triangle list in an engine's own storage buffers.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Caster {
    /// Each vertex starts with three floats, its position.
    pub vertices: BufferRange,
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
    pub fn new(vertices: BufferRange, stride: u32, indices: Indices, triangles: u32) -> Self {
        Self { vertices, stride, indices, triangles, transform: Transform::IDENTITY }
    }

    pub(crate) fn for_passes(&self, limits: &wgpu::Limits) -> Result<lampgrid_gpu::Caster> {
        let indices = match &self.indices {
            Indices::None => lampgrid_gpu::Indices::None,
            Indices::U16(range) => lampgrid_gpu::Indices::U16(range.for_passes(limits)?),
            Indices::U32(range) => lampgrid_gpu::Indices::U32(range.for_passes(limits)?),
        };
        let Self { stride, triangles, transform, .. } = *self;
        Ok(lampgrid_gpu::Caster {
            vertices: self.vertices.for_passes(limits)?,
            stride,
            indices,
            triangles,
            transform,
        })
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
    /// band of rows. The masks' buffers overlap, so all but the words must be bound read-only.
    Written(&'a dyn Fn(&mut wgpu::CommandEncoder, &Masks)),
}

/// A frame's clusters and masks, as storage buffers. [`WGSL`](crate::WGSL) reads them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Masks {
    /// The lights by id, each a [`PackedLight`](lampgrid_frame::PackedLight).
    pub lights: BufferRange,
    /// The cells' lists of ids.
    pub lists: BufferRange,
    /// For each pixel, where its list starts and how long it is.
    pub pixel_lists: BufferRange,
    /// For each pixel, three floats that are its position, and a packed normal.
    pub points: BufferRange,
    /// For each tile of 8 × 8 pixels, its first word and its words a pixel.
    pub tiles: BufferRange,
    /// The words of the masks.
    pub words: BufferRange,
    /// The bits of a mask for each light.
    pub bits: Bits,
    /// Whether a tile's words are those of green, and as many again follow for red, and then for blue.
    pub tinted: bool,
    /// What the positions of lights and points are measured from.
    pub origin: DVec3,
    /// The rows of pixels whose masks exist: all, unless they would take more than one binding or
    /// [`band_memory_mib`](lampgrid_frame::Settings::band_memory_mib).
    pub rows: Range<u32>,
}

impl Masks {
    pub(crate) fn of(masks: &lampgrid_gpu::Masks) -> Result<Self> {
        Ok(Self {
            lights: BufferRange::of(&masks.lights)?,
            lists: BufferRange::of(&masks.lists)?,
            pixel_lists: BufferRange::of(&masks.pixel_lists)?,
            points: BufferRange::of(&masks.points)?,
            tiles: BufferRange::of(&masks.tiles)?,
            words: BufferRange::of(&masks.words)?,
            bits: masks.bits,
            tinted: masks.tinted,
            origin: masks.origin,
            rows: masks.rows.clone(),
        })
    }
}

/// What a recorded frame leaves. Commands recorded after it may read all of this, until the next frame
/// is recorded. The textures may be sampled and copied from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outputs {
    /// `Rgba32Float`: linear light, and coverage.
    pub radiance: TextureView,
    /// `Rgba8Unorm`: exposed, tone-mapped, and already encoded as sRGB.
    pub picture: TextureView,
    /// Proxies have none.
    pub masks: Option<Masks>,
}

impl Outputs {
    pub(crate) fn of(outputs: &lampgrid_gpu::Outputs) -> Result<Self> {
        let textures = outputs.textures.as_ref().ok_or(RenderError::NoFrame)?;
        Ok(Self {
            radiance: raw::<TextureView>(&textures.radiance.handle)?.clone(),
            picture: raw::<TextureView>(&textures.picture.handle)?.clone(),
            masks: outputs.masks.as_ref().map(Masks::of).transpose()?,
        })
    }
}
