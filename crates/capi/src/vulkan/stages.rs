//! Frames of a scene, in the caller's command buffer.

use lampgrid_vulkan::Stages;
use lampgrid_vulkan::ash::vk::CommandBuffer as VkCommandBuffer;

use super::device::{LampgridVulkanDevice, adopt};
use super::gbuffer::{LampgridGBuffer, read_gbuffer};
use super::not_null;
use super::outputs::{LampgridOutputs, LampgridReport};
use crate::border::{Out, OutStruct};
use crate::camera::{LampgridCamera, read_view};
use crate::registry::Registry;
use crate::scene::{LampgridScene, with_scene};
use crate::settings::{LampgridSettings, read_settings};
use crate::status::{LampgridStatus, guard};

/// Records frames of a scene on your device, and keeps the scene there from one to the next.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct LampgridStages {
    pub id: u64,
}

static STAGES: Registry<Stages> = Registry::new("stages");

/// Makes stages for at most `slots` unfinished frames or views at once, from 1 to 64.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lampgrid_stages_create(
    device: *const LampgridVulkanDevice,
    slots: u32,
    stages: *mut LampgridStages,
) -> LampgridStatus {
    guard(|| {
        // SAFETY: the caller's promise.
        let (out, device) = unsafe { (Out::new(stages, "stages")?, adopt(device)?) };
        out.set(LampgridStages { id: STAGES.add(Stages::new(&device, slots as usize)?) });
        Ok(())
    })
}

/// Frees the stages, whose frames the device must have finished. A null handle is passed over.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lampgrid_stages_destroy(stages: LampgridStages) -> LampgridStatus {
    guard(|| STAGES.destroy(stages.id))
}

/// Records a whole frame. `commands` must be recording, outside any render pass, and must be submitted once, in the
/// order of recording, to one queue; after an error, not at all. The device must have finished the last frame in
/// `slot`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lampgrid_stages_record(
    stages: LampgridStages,
    commands: VkCommandBuffer,
    slot: u32,
    scene: LampgridScene,
    camera: *const LampgridCamera,
    settings: *const LampgridSettings,
    width: u32,
    height: u32,
    outputs: *mut LampgridOutputs,
    size: usize,
) -> LampgridStatus {
    guard(|| {
        let commands = not_null(commands, "commands")?;
        // SAFETY: the caller's promise, of its pointers and as above.
        unsafe {
            let out = OutStruct::new(outputs, size, "outputs")?;
            let (view, settings) = (read_view(camera, width, height)?, read_settings(settings)?);
            let outputs = STAGES.with(stages.id, |stages| {
                with_scene(scene, |held| {
                    Ok(stages.record(commands, slot as usize, &held.scene, &view, &settings)?)
                })
            })?;
            out.set(outputs.into());
        }
        Ok(())
    })
}

/// As `lampgrid_stages_record`, but it lights your G-buffer. The scene gives the lights and the casters.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lampgrid_stages_record_over(
    stages: LampgridStages,
    commands: VkCommandBuffer,
    slot: u32,
    scene: LampgridScene,
    gbuffer: *const LampgridGBuffer,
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
            let outputs = STAGES.with(stages.id, |stages| {
                with_scene(scene, |held| {
                    Ok(stages.record_over(commands, slot as usize, &held.scene, &gbuffer, &settings)?)
                })
            })?;
            out.set(outputs.into());
        }
        Ok(())
    })
}

/// Fills a report of `size` bytes on the last frame in `slot`, which the device must have finished.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lampgrid_stages_report(
    stages: LampgridStages,
    slot: u32,
    report: *mut LampgridReport,
    size: usize,
) -> LampgridStatus {
    guard(|| {
        // SAFETY: the caller's promise, of its pointers and as above.
        unsafe {
            let out = OutStruct::new(report, size, "report")?;
            out.set(STAGES.with(stages.id, |stages| Ok(stages.report(slot as usize)?))?.into());
        }
        Ok(())
    })
}
