//! What blocks light where there is no scene.

use std::ffi::c_void;
use std::ptr::{null, null_mut};

use lampgrid::Transform;
use lampgrid_vulkan::ash::vk::{
    CommandBuffer as VkCommandBuffer, DescriptorBufferInfo as VkDescriptorBufferInfo,
    IndexType as VkIndexType,
};
use lampgrid_vulkan::{Caster, Indices, Masks, Occlusion};

use super::not_null;
use super::outputs::LampgridOutputs;
use crate::border::{self, Growing, struct_size};
use crate::status::{Failure, LampgridStatus, Result, unknown};
use crate::values::LampgridTransform;

/// A triangle list in your own storage buffers, which must last until the frame has finished. By default its
/// vertices are packed and in the world's coordinates, and it has no indices.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct LampgridCaster {
    pub struct_size: u32,
    /// The bytes from one vertex to the next.
    pub stride: u32,
    /// Each vertex starts with three floats, its position. The range is in bytes, and is not `VK_WHOLE_SIZE`.
    pub vertices: VkDescriptorBufferInfo,
    /// Its range is a multiple of 4 bytes.
    pub indices: VkDescriptorBufferInfo,
    /// `VK_INDEX_TYPE_UINT16`, `VK_INDEX_TYPE_UINT32` or `VK_INDEX_TYPE_NONE_KHR`.
    pub index_type: VkIndexType,
    pub triangle_count: u32,
    pub transform: LampgridTransform,
}

// SAFETY: it is `repr(C)`, starts with its size, and holds only numbers.
unsafe impl Growing for LampgridCaster {}

impl Default for LampgridCaster {
    fn default() -> Self {
        Self {
            struct_size: struct_size::<Self>(),
            stride: size_of::<[f32; 3]>() as u32,
            vertices: VkDescriptorBufferInfo::default(),
            indices: VkDescriptorBufferInfo::default(),
            index_type: VkIndexType::NONE_KHR,
            triangle_count: 0,
            transform: Transform::IDENTITY.into(),
        }
    }
}

fn checked(buffer: VkDescriptorBufferInfo, name: &str) -> Result<VkDescriptorBufferInfo> {
    not_null(buffer.buffer, name)?;
    if buffer.range == lampgrid_vulkan::ash::vk::WHOLE_SIZE {
        return Err(LampgridStatus::Invalid.because(format_args!("give the range of `{name}` in bytes")));
    }
    Ok(buffer)
}

impl TryFrom<LampgridCaster> for Caster {
    type Error = Failure;

    fn try_from(given: LampgridCaster) -> Result<Self> {
        let indices = match given.index_type {
            VkIndexType::NONE_KHR => Indices::None,
            VkIndexType::UINT16 => Indices::U16(checked(given.indices, "indices")?),
            VkIndexType::UINT32 => Indices::U32(checked(given.indices, "indices")?),
            other => return Err(unknown("usable type of index", other.as_raw() as u32)),
        };
        let vertices = checked(given.vertices, "vertices")?;
        let mut caster = Self::new(vertices, given.stride, indices, given.triangle_count);
        caster.transform = given.transform.into();
        Ok(caster)
    }
}

/// Records your commands that write the masks, which are all zeros. It is called for each band of rows, between full
/// barriers; `masks` has no radiance and no picture yet. It must return, and must not use the lighting that calls it.
pub type LampgridMaskWriter =
    Option<unsafe extern "C" fn(user: *mut c_void, commands: VkCommandBuffer, masks: *const LampgridOutputs)>;

/// Where shadows come from: casters, or else a function of yours. By default there is neither.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct LampgridOcclusion {
    pub struct_size: u32,
    pub caster_count: u32,
    /// These take the place of any before. The frame copies them, and builds a tree on the device.
    pub casters: *const LampgridCaster,
    /// Optional.
    pub write_masks: LampgridMaskWriter,
    /// What that is called with.
    pub user: *mut c_void,
}

// SAFETY: it is `repr(C)`, starts with its size, and holds only numbers and pointers that may be null.
unsafe impl Growing for LampgridOcclusion {}

impl Default for LampgridOcclusion {
    fn default() -> Self {
        let struct_size = struct_size::<Self>();
        Self { struct_size, caster_count: 0, casters: null(), write_masks: None, user: null_mut() }
    }
}

/// Lends the occlusion to `work`. Null is [`Occlusion::Unchanged`].
pub(super) unsafe fn with_occlusion<R>(
    occlusion: *const LampgridOcclusion,
    work: impl FnOnce(Occlusion<'_>) -> Result<R>,
) -> Result<R> {
    // SAFETY: the caller's promise.
    let Some(given) = unsafe { border::read_optional(occlusion, "occlusion") }? else {
        return work(Occlusion::Unchanged);
    };
    // SAFETY: the caller's promise.
    let casters = unsafe { border::read_all(given.casters, given.caster_count as usize, "casters") }?;
    let casters = casters.into_iter().map(Caster::try_from).collect::<Result<Vec<_>>>()?;
    match given.write_masks {
        None => work(Occlusion::Casters(&casters)),
        Some(write) if casters.is_empty() => work(Occlusion::Written(&|commands, masks: &Masks| {
            let masks = LampgridOutputs::from(masks);
            // SAFETY: the caller's promise.
            unsafe { write(given.user, commands, &masks) };
        })),
        Some(_) => {
            Err(LampgridStatus::Invalid.because("shadows come from casters or `write_masks`, not both"))
        }
    }
}

/// Fills a caster of `size` bytes with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lampgrid_caster_defaults(
    caster: *mut LampgridCaster,
    size: usize,
) -> LampgridStatus {
    // SAFETY: the caller's promise.
    unsafe { border::write_defaults(caster, size) }
}

/// Fills an occlusion of `size` bytes with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lampgrid_occlusion_defaults(
    occlusion: *mut LampgridOcclusion,
    size: usize,
) -> LampgridStatus {
    // SAFETY: the caller's promise.
    unsafe { border::write_defaults(occlusion, size) }
}
