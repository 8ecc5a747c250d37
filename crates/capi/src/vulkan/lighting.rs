//! Light for an engine that keeps its own scene.

use lampgrid_vulkan::Lighting;
use lampgrid_vulkan::ash::vk::CommandBuffer as VkCommandBuffer;

use super::device::{LampgridVulkanDevice, adopt};
use super::gbuffer::{LampgridGBuffer, read_gbuffer};
use super::not_null;
use super::occlusion::{LampgridOcclusion, with_occlusion};
use super::outputs::{LampgridOutputs, LampgridReport};
use crate::border::{Out, OutStruct};
use crate::fog::{LampgridFog, read_fog};
use crate::light::{LampgridLight, read_lights};
use crate::registry::Registry;
use crate::settings::{LampgridSettings, read_settings};
use crate::status::{LampgridStatus, guard};

/// Lights your own surfaces on your device, with shadows from your own geometry or your own shaders.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct LampgridLighting {
    pub id: u64,
}

static LIGHTINGS: Registry<Lighting> = Registry::new("lighting");

/// Makes a lighting for at most `slots` unfinished frames or views at once, from 1 to 64.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lampgrid_lighting_create(
    device: *const LampgridVulkanDevice,
    slots: u32,
    lighting: *mut LampgridLighting,
) -> LampgridStatus {
    guard(|| {
        // SAFETY: the caller's promise.
        let (out, device) = unsafe { (Out::new(lighting, "lighting")?, adopt(device)?) };
        out.set(LampgridLighting { id: LIGHTINGS.add(Lighting::new(&device, slots as usize)?) });
        Ok(())
    })
}

/// Frees the lighting, whose frames the device must have finished. A null handle is passed over.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lampgrid_lighting_destroy(lighting: LampgridLighting) -> LampgridStatus {
    guard(|| LIGHTINGS.destroy(lighting.id))
}

/// Replaces the lights. The cells' lists name each by its place in the array; only those that differ are uploaded.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lampgrid_lighting_set_lights(
    lighting: LampgridLighting,
    lights: *const LampgridLight,
    count: usize,
) -> LampgridStatus {
    guard(|| {
        // SAFETY: the caller's promise.
        let lights = unsafe { read_lights(lights, count) }?;
        LIGHTINGS.with(lighting.id, |lighting| Ok(lighting.set_lights(&lights)?))
    })
}

/// Sets the fog, or with null clears it. It ends at the G-buffer's surfaces, and the casters shadow it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lampgrid_lighting_set_fog(
    lighting: LampgridLighting,
    fog: *const LampgridFog,
) -> LampgridStatus {
    guard(|| {
        // SAFETY: the caller's promise.
        let fog = unsafe { read_fog(fog) }?;
        LIGHTINGS.with(lighting.id, |lighting| Ok(lighting.set_fog(fog)?))
    })
}

/// Records the lighting of one view, on the terms of `lampgrid_stages_record`. A null `occlusion` keeps the casters
/// that were last handed over; after an error, hand them over again. Give a cut-off if a light has no range.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lampgrid_lighting_record(
    lighting: LampgridLighting,
    commands: VkCommandBuffer,
    slot: u32,
    gbuffer: *const LampgridGBuffer,
    occlusion: *const LampgridOcclusion,
    settings: *const LampgridSettings,
    outputs: *mut LampgridOutputs,
    size: usize,
) -> LampgridStatus {
    guard(|| {
        let commands = not_null(commands, "commands")?;
        // SAFETY: the caller's promise, of its pointers and as above.
        unsafe {
            let out = OutStruct::new(outputs, size, "outputs")?;
            let (gbuffer, settings) = (read_gbuffer(gbuffer)?, read_settings(settings)?);
            let outputs = LIGHTINGS.with(lighting.id, |lighting| {
                with_occlusion(occlusion, |occlusion| {
                    Ok(lighting.record(commands, slot as usize, &gbuffer, occlusion, &settings)?)
                })
            })?;
            out.set(outputs.into());
        }
        Ok(())
    })
}

/// Fills a report of `size` bytes on the last frame in `slot`, which the device must have finished.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lampgrid_lighting_report(
    lighting: LampgridLighting,
    slot: u32,
    report: *mut LampgridReport,
    size: usize,
) -> LampgridStatus {
    guard(|| {
        // SAFETY: the caller's promise, of its pointers and as above.
        unsafe {
            let out = OutStruct::new(report, size, "report")?;
            out.set(LIGHTINGS.with(lighting.id, |lighting| Ok(lighting.report(slot as usize)?))?.into());
        }
        Ok(())
    })
}
