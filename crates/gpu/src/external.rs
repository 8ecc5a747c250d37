//! What an engine hands over, and what it gets back, in no API's terms.

use std::ops::Range;

use glam::{DVec3, DVec4, Mat4, Quat, Vec4};
use lampgrid_frame::{Bits, RenderError, View};
use lampgrid_scene::{Camera, Lens, Transform};

use crate::encoder::{BufferSlice, Result, Texture};

/// WGSL that reads and writes what [`Masks`] names.
pub const WGSL: &str = include_str!("../include/lampgrid.wgsl");
/// The same functions in GLSL.
pub const GLSL: &str = include_str!("../include/lampgrid.glsl");

/// Surfaces that an engine has drawn.
#[derive(Clone, Debug)]
pub struct GBuffer {
    /// Cleared to the far plane's value. Its size is the frame's.
    pub depth: Texture,
    /// The world's normal in RGB. With an albedo, the roughness is in A.
    pub normals: Texture,
    /// Linear base colour in RGB, and metalness in A.
    pub albedo: Option<Texture>,
    /// The projection, for a view along −z, where a clip y of −1 is the first row.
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
    /// The camera's own near plane is not known, and only the frustum's slices start from this one.
    const NEAR: f32 = 1e-3;

    /// 0 where depth is reversed, else 1.
    pub(crate) fn empty_depth(&self) -> f32 {
        let depth_at = |distance: f64| {
            let clip = self.clip_from_view.as_dmat4() * DVec4::new(0.0, 0.0, -distance, 1.0);
            clip.z / clip.w
        };
        f32::from(depth_at(1e4) > depth_at(1.0))
    }

    /// A view that is close enough to choose cells and pages by.
    pub(crate) fn view(&self) -> Result<View> {
        if !self.clip_from_view.is_finite() || self.clip_from_view.as_dmat4().determinant() == 0.0 {
            return Err(RenderError::Invalid("the projection has no inverse"));
        }
        let half_height = self.clip_from_view.y_axis.y.abs().recip();
        let lens = if self.clip_from_view.row(3) == Vec4::W {
            Lens::Orthographic { half_height }
        } else {
            Lens::Perspective { fov_y: 2.0 * half_height.atan() }
        };
        let [width, height] = self.depth.desc.size;
        View::new(Camera::new(self.position, self.rotation, lens, Self::NEAR), width, height)
    }
}

/// The corners of a [`Caster`]'s triangles.
#[derive(Clone, Debug)]
pub enum Indices {
    /// Every three vertices are a triangle.
    None,
    /// 16 bits each.
    U16(BufferSlice),
    /// 32 bits each.
    U32(BufferSlice),
}

/// A triangle list in an engine's own storage buffers.
#[derive(Clone, Debug)]
pub struct Caster {
    /// Each vertex starts with three floats, its position.
    pub vertices: BufferSlice,
    /// The bytes from one vertex to the next.
    pub stride: u32,
    /// Which vertices make each triangle.
    pub indices: Indices,
    /// How many triangles there are.
    pub triangles: u32,
    /// Where it is in the world.
    pub transform: Transform,
}

/// What blocks light.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Occlusion<'a> {
    /// The scene's instances.
    Scene,
    /// These triangles, in place of any before.
    Casters(&'a [Caster]),
    /// The casters that were last handed over; at first none.
    Unchanged,
    /// Whatever [`Encoder::write_masks`](crate::encoder::Encoder::write_masks) says.
    Written,
}

/// A frame's clusters and masks. [`WGSL`] reads them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Masks {
    /// The lights by id, each a [`PackedLight`](lampgrid_frame::PackedLight).
    pub lights: BufferSlice,
    /// The cells' lists of ids.
    pub lists: BufferSlice,
    /// For each pixel, where its list starts and how long it is.
    pub pixel_lists: BufferSlice,
    /// For each pixel, three floats that are its position, and a packed normal.
    pub points: BufferSlice,
    /// For each tile of 8 × 8 pixels, its first word and its words a pixel.
    pub tiles: BufferSlice,
    /// The words of the masks.
    pub words: BufferSlice,
    /// The bits of a mask for each light.
    pub bits: Bits,
    /// Whether a tile's words are those of green, and as many again follow for red, and then for blue.
    pub tinted: bool,
    /// What the positions of lights and points are measured from.
    pub origin: DVec3,
    /// The rows of pixels whose masks exist.
    pub rows: Range<u32>,
}
