//! What an engine hands over, and what it gets back. `docs/engines.md` has the layouts and barriers.

use std::ops::Range;

use ash::vk;
use glam::{DVec3, Mat4, Quat, Vec4};
use lampgrid_frame::{Bits, Plan, RenderError, View};
use lampgrid_scene::{Camera, Lens, Transform};

use crate::gpu::{Resources, Result};

/// WGSL that reads and writes what [`Masks`] names.
pub const WGSL: &str = include_str!("../include/lampgrid.wgsl");
/// The same functions in GLSL.
pub const GLSL: &str = include_str!("../include/lampgrid.glsl");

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

    /// 0 where depth is reversed, else 1.
    pub(crate) fn empty_depth(&self) -> f32 {
        let [near, far] =
            [1.0, 1e4].map(|distance| self.clip_from_view.as_dmat4() * glam::dvec4(0.0, 0.0, -distance, 1.0));
        f32::from(far.z / far.w > near.z / near.w)
    }

    /// A view that is close enough to choose cells and pages by.
    pub(crate) fn view(&self) -> Result<View> {
        if !self.clip_from_view.is_finite() || self.clip_from_view.as_dmat4().determinant() == 0.0 {
            return Err(RenderError::Invalid("the projection has no inverse"));
        }
        let half_height = self.clip_from_view.y_axis.y.abs().recip();
        let lens = match self.clip_from_view.row(3) == Vec4::W {
            true => Lens::Orthographic { half_height },
            false => Lens::Perspective { fov_y: 2.0 * half_height.atan() },
        };
        View::new(Camera::new(self.position, self.rotation, lens, 1e-3), self.size[0], self.size[1])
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
    /// The rows of pixels whose masks exist: all, unless they would take over 256 MiB.
    pub rows: Range<u32>,
}

impl Masks {
    pub(crate) fn of(resources: &Resources, plan: &Plan, rows: Range<u32>) -> Option<Self> {
        Some(Self {
            lights: resources.range("lights")?,
            lists: resources.range("lists")?,
            pixel_lists: resources.range("pixel_lists")?,
            points: resources.range("points")?,
            tiles: resources.range("mask_tiles")?,
            words: resources.range("masks")?,
            bits: plan.mask_bits,
            origin: plan.origin,
            rows,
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
