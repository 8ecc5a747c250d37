//! A scene's lights.

use lampgrid::{Handle, Light, Scene, SceneError};

use super::{LampgridScene, with_scene};
use crate::border::{Out, OutList, OutStruct};
use crate::light::{LampgridLight, read_light};
use crate::status::{LampgridStatus, Result, guard};
use crate::values::LampgridPoint;

/// A light in a scene.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct LampgridLightId {
    pub id: u64,
}

/// The suns of a sky go with it, although C may still know them.
fn light_in(scene: &Scene, handle: Handle<Light>) -> Result<&Light> {
    Ok(scene.lights().get(handle).ok_or(SceneError::Missing("light"))?)
}

/// Adds a light.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lampgrid_scene_add_light(
    scene: LampgridScene,
    light: *const LampgridLight,
    id: *mut LampgridLightId,
) -> LampgridStatus {
    guard(|| {
        // SAFETY: the caller's promise.
        let (out, light) = unsafe { (Out::new(id, "id")?, read_light(light)?) };
        let id = with_scene(scene, |held| Ok(held.lights.id(held.scene.add_light(light)?)))?;
        out.set(LampgridLightId { id });
        Ok(())
    })
}

/// Fills a light of `size` bytes with one of the scene's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lampgrid_scene_get_light(
    scene: LampgridScene,
    id: LampgridLightId,
    light: *mut LampgridLight,
    size: usize,
) -> LampgridStatus {
    guard(|| {
        // SAFETY: the caller's promise.
        let out = unsafe { OutStruct::new(light, size, "light") }?;
        out.set(with_scene(scene, |held| Ok(light_in(&held.scene, held.lights.handle(id.id)?)?.into()))?);
        Ok(())
    })
}

/// Replaces a light, for example to dim or turn it. It keeps any IES profile or picture that its file gave it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lampgrid_scene_set_light(
    scene: LampgridScene,
    id: LampgridLightId,
    light: *const LampgridLight,
) -> LampgridStatus {
    guard(|| {
        // SAFETY: the caller's promise.
        let mut light = unsafe { read_light(light) }?;
        with_scene(scene, |held| {
            let handle = held.lights.handle(id.id)?;
            light.profile = light_in(&held.scene, handle)?.profile;
            Ok(held.scene.set_light(handle, light)?)
        })
    })
}

/// Moves a light, which costs a frame less than replacing it.
#[unsafe(no_mangle)]
pub extern "C" fn lampgrid_scene_move_light(
    scene: LampgridScene,
    id: LampgridLightId,
    position: LampgridPoint,
) -> LampgridStatus {
    guard(|| {
        with_scene(scene, |held| Ok(held.scene.move_light(held.lights.handle(id.id)?, position.into())?))
    })
}

/// Removes a light.
#[unsafe(no_mangle)]
pub extern "C" fn lampgrid_scene_remove_light(scene: LampgridScene, id: LampgridLightId) -> LampgridStatus {
    guard(|| {
        with_scene(scene, |held| held.lights.remove(id.id, |light| Ok(held.scene.remove_light(light)?)))
    })
}

/// Lists the scene's lights, with those of its file and the suns of its sky.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lampgrid_scene_lights(
    scene: LampgridScene,
    items: *mut LampgridLightId,
    capacity: usize,
    count: *mut usize,
) -> LampgridStatus {
    guard(|| {
        // SAFETY: the caller's promise.
        let out = unsafe { OutList::new(items, capacity, count) }?;
        with_scene(scene, |held| {
            let lights = held.scene.lights();
            out.set(
                lights.len(),
                lights.iter().map(|(light, _)| LampgridLightId { id: held.lights.id(light) }),
            )
        })
    })
}
