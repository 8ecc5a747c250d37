//! Surfaces that the caller has drawn.

use lampgrid::glam::Mat4;
use lampgrid_vulkan::GBuffer;
use lampgrid_vulkan::ash::vk::{Handle, ImageLayout as VkImageLayout, ImageView as VkImageView};

use super::not_null;
use crate::border::{self, Growing, struct_size};
use crate::status::{LampgridStatus, Result, unknown};
use crate::values::{LampgridBool, LampgridPoint, LampgridQuat, unless_zero};

/// Surfaces that you have drawn. The images are single-sampled and made for sampling, and must last until the frame
/// has finished. By default depths are floats and normals are signed.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct LampgridGBuffer {
    pub struct_size: u32,
    /// The layout that all three are in; `VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL` by default.
    pub layout: VkImageLayout,
    /// A view of the depth alone, cleared to the far plane's value.
    pub depth: VkImageView,
    /// The world's normal in RGB. With an albedo, the roughness is in A.
    pub normals: VkImageView,
    /// Optional: base colour in RGB, and metalness in A. Without it surfaces are white and matt.
    pub albedo: VkImageView,
    pub width: u32,
    pub height: u32,
    /// The projection, column by column, for a view along -z, where a clip y of -1 is the first row. It may be
    /// reversed, infinite, jittered or orthographic.
    pub clip_from_view: [f32; 16],
    /// Where the camera is.
    pub position: LampgridPoint,
    /// Turns the camera's axes into the world's.
    pub rotation: LampgridQuat,
    /// The bits of a fixed-point depth; 0 for floats.
    pub depth_bits: u32,
    /// Whether normals are stored from 0 to 1.
    pub unsigned_normals: LampgridBool,
}

// SAFETY: it is `repr(C)`, starts with its size, and holds only numbers.
unsafe impl Growing for LampgridGBuffer {}

impl Default for LampgridGBuffer {
    fn default() -> Self {
        let none = VkImageView::null();
        let usual = GBuffer::new(none, none, [0, 0], Mat4::ZERO);
        Self {
            struct_size: struct_size::<Self>(),
            layout: usual.layout,
            depth: none,
            normals: none,
            albedo: none,
            width: 0,
            height: 0,
            clip_from_view: usual.clip_from_view.to_cols_array(),
            position: usual.position.into(),
            rotation: usual.rotation.into(),
            depth_bits: 0,
            unsigned_normals: usual.unsigned_normals.into(),
        }
    }
}

pub(super) unsafe fn read_gbuffer(gbuffer: *const LampgridGBuffer) -> Result<GBuffer> {
    // SAFETY: the caller's promise.
    let given = unsafe { border::read(gbuffer, "gbuffer") }?;
    let depth = not_null(given.depth, "depth")?;
    let normals = not_null(given.normals, "normals")?;
    let clip_from_view = Mat4::from_cols_array(&given.clip_from_view);
    let depth_bits =
        u8::try_from(given.depth_bits).map_err(|_| unknown("size of a depth", given.depth_bits))?;
    let mut gbuffer = GBuffer::new(depth, normals, [given.width, given.height], clip_from_view);
    gbuffer.albedo = Some(given.albedo).filter(|albedo| !albedo.is_null());
    gbuffer.layout = given.layout;
    gbuffer.position = given.position.into();
    gbuffer.rotation = given.rotation.into();
    gbuffer.depth_bits = unless_zero(depth_bits);
    gbuffer.unsigned_normals = given.unsigned_normals != 0;
    Ok(gbuffer)
}

/// Fills a G-buffer of `size` bytes with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lampgrid_gbuffer_defaults(
    gbuffer: *mut LampgridGBuffer,
    size: usize,
) -> LampgridStatus {
    // SAFETY: the caller's promise.
    unsafe { border::write_defaults(gbuffer, size) }
}
