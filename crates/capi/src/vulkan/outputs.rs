//! What a frame gives back.

use lampgrid_vulkan::ash::vk::DescriptorBufferInfo as VkDescriptorBufferInfo;
use lampgrid_vulkan::{Masks, Outputs, Report};

use crate::border::{Growing, struct_size};
use crate::values::{LampgridBool, LampgridPoint};

/// What a recorded frame leaves, as storage buffers with pixels in rows from the top. Later commands may read them
/// with no barrier, until the next frame is recorded. `lampgrid.glsl` has the functions that read the masks.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct LampgridOutputs {
    pub struct_size: u32,
    /// The bits of a mask for each light.
    pub bits: u32,
    /// Four floats a pixel: linear light, and coverage.
    pub radiance: VkDescriptorBufferInfo,
    /// Four bytes a pixel: exposed and tone-mapped sRGB.
    pub picture: VkDescriptorBufferInfo,
    /// The lights, of 64 bytes each.
    pub lights: VkDescriptorBufferInfo,
    /// The cells' lists of lights.
    pub lists: VkDescriptorBufferInfo,
    /// For each pixel, where its list starts and how long it is.
    pub pixel_lists: VkDescriptorBufferInfo,
    /// For each tile of 8 by 8 pixels, its first word and its words a pixel.
    pub tiles: VkDescriptorBufferInfo,
    /// The words of the masks.
    pub words: VkDescriptorBufferInfo,
    /// For each pixel, three floats that are its position, and a packed normal.
    pub points: VkDescriptorBufferInfo,
    /// What the positions of lights and points are measured from.
    pub origin: LampgridPoint,
    /// The first row whose masks exist.
    pub first_row: u32,
    /// How many rows' masks exist: all, unless they would take over 256 MiB.
    pub row_count: u32,
}

// SAFETY: it is `repr(C)`, starts with its size, and holds only numbers.
unsafe impl Growing for LampgridOutputs {}

impl From<&Masks> for LampgridOutputs {
    fn from(masks: &Masks) -> Self {
        Self {
            struct_size: struct_size::<Self>(),
            bits: masks.bits.count(),
            lights: masks.lights,
            lists: masks.lists,
            pixel_lists: masks.pixel_lists,
            tiles: masks.tiles,
            words: masks.words,
            points: masks.points,
            origin: masks.origin.into(),
            first_row: masks.rows.start,
            row_count: masks.rows.end - masks.rows.start,
            ..Self::default()
        }
    }
}

impl From<Outputs> for LampgridOutputs {
    fn from(Outputs { radiance, picture, masks, .. }: Outputs) -> Self {
        Self { radiance, picture, ..masks.as_ref().map(Self::from).unwrap_or_default() }
    }
}

/// What a finished frame did.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct LampgridReport {
    pub struct_size: u32,
    /// False, like all else here, if the slot has had no frame since its last report.
    pub has_frame: LampgridBool,
    /// False if it ran out of room, and so left light out. Later frames have more.
    pub complete: LampgridBool,
    /// The lights whose shadows were drawn.
    pub shadowed_lights: u32,
    /// The pairs of visible cell and light that did not fit the capacity.
    pub dropped_lights: u64,
    /// The device memory that is held.
    pub memory_bytes: u64,
    /// The milliseconds of all its passes.
    pub milliseconds: f32,
}

// SAFETY: it is `repr(C)`, starts with its size, and holds only numbers.
unsafe impl Growing for LampgridReport {}

impl From<Option<Report>> for LampgridReport {
    fn from(report: Option<Report>) -> Self {
        let Some(Report { stats, complete, .. }) = report else { return Self::default() };
        Self {
            struct_size: struct_size::<Self>(),
            has_frame: true.into(),
            complete: complete.into(),
            shadowed_lights: stats.shadowed_lights,
            dropped_lights: stats.dropped_lights,
            memory_bytes: stats.gpu_memory_bytes,
            milliseconds: stats.pass_ms.iter().map(|(_, ms)| ms).sum(),
        }
    }
}
