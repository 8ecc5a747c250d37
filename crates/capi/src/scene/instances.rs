//! A scene's placed copies of meshes.

use lampgrid::{Instance, Layers, SceneError, Transform};

use super::meshes::LampgridMeshId;
use super::{Held, LampgridScene, with_scene};
use crate::border::{self, Growing, Out, OutList, OutStruct, struct_size};
use crate::status::{LampgridStatus, Result, guard};
use crate::values::{LampgridBool, LampgridLayers, LampgridTransform, layers};

/// An instance in a scene.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct LampgridInstanceId {
    pub id: u64,
}

/// One placed copy of a mesh. By default it is visible, on the first layer, and not moved.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct LampgridInstance {
    pub struct_size: u32,
    /// A hidden instance is neither drawn nor casts a shadow.
    pub visible: LampgridBool,
    pub mesh: LampgridMeshId,
    pub transform: LampgridTransform,
    /// Lights choose by these whom they light, and who blocks them.
    pub layers: LampgridLayers,
}

// SAFETY: it is `repr(C)`, starts with its size, and holds only numbers.
unsafe impl Growing for LampgridInstance {}

impl Default for LampgridInstance {
    fn default() -> Self {
        Self {
            struct_size: struct_size::<Self>(),
            visible: true.into(),
            mesh: LampgridMeshId::default(),
            transform: Transform::IDENTITY.into(),
            layers: Layers::FIRST.0.into(),
        }
    }
}

impl LampgridInstance {
    fn within(&self, held: &Held) -> Result<Instance> {
        let mut instance = Instance::new(held.meshes.handle(self.mesh.id)?, self.transform.into());
        instance.visible = self.visible != 0;
        instance.layers = layers(self.layers)?;
        Ok(instance)
    }
}

/// Fills an instance of `size` bytes with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lampgrid_instance_defaults(
    instance: *mut LampgridInstance,
    size: usize,
) -> LampgridStatus {
    // SAFETY: the caller's promise.
    unsafe { border::write_defaults(instance, size) }
}

/// Adds an instance.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lampgrid_scene_add_instance(
    scene: LampgridScene,
    instance: *const LampgridInstance,
    id: *mut LampgridInstanceId,
) -> LampgridStatus {
    guard(|| {
        // SAFETY: the caller's promise.
        let (out, given) = unsafe { (Out::new(id, "id")?, border::read(instance, "instance")?) };
        with_scene(scene, |held| {
            let handle = held.scene.add_instance(given.within(held)?)?;
            out.set(LampgridInstanceId { id: held.instances.id(handle) });
            Ok(())
        })
    })
}

/// Fills an instance of `size` bytes with one of the scene's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lampgrid_scene_get_instance(
    scene: LampgridScene,
    id: LampgridInstanceId,
    instance: *mut LampgridInstance,
    size: usize,
) -> LampgridStatus {
    guard(|| {
        // SAFETY: the caller's promise.
        let out = unsafe { OutStruct::new(instance, size, "instance") }?;
        with_scene(scene, |held| {
            let handle = held.instances.handle(id.id)?;
            let instance = held.scene.instances().get(handle).ok_or(SceneError::Missing("instance"))?;
            out.set(LampgridInstance {
                visible: instance.visible.into(),
                mesh: LampgridMeshId { id: held.meshes.id(instance.mesh) },
                transform: instance.transform.into(),
                layers: instance.layers.0.into(),
                ..LampgridInstance::default()
            });
            Ok(())
        })
    })
}

/// Replaces an instance, for example to move or hide it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lampgrid_scene_set_instance(
    scene: LampgridScene,
    id: LampgridInstanceId,
    instance: *const LampgridInstance,
) -> LampgridStatus {
    guard(|| {
        // SAFETY: the caller's promise.
        let given = unsafe { border::read(instance, "instance") }?;
        with_scene(scene, |held| {
            Ok(held.scene.set_instance(held.instances.handle(id.id)?, given.within(held)?)?)
        })
    })
}

/// Removes an instance.
#[unsafe(no_mangle)]
pub extern "C" fn lampgrid_scene_remove_instance(
    scene: LampgridScene,
    id: LampgridInstanceId,
) -> LampgridStatus {
    guard(|| {
        with_scene(scene, |held| held.instances.remove(id.id, |it| Ok(held.scene.remove_instance(it)?)))
    })
}

/// Lists the scene's instances, with those of its file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lampgrid_scene_instances(
    scene: LampgridScene,
    items: *mut LampgridInstanceId,
    capacity: usize,
    count: *mut usize,
) -> LampgridStatus {
    guard(|| {
        // SAFETY: the caller's promise.
        let out = unsafe { OutList::new(items, capacity, count) }?;
        with_scene(scene, |held| {
            let all = held.scene.instances();
            out.set(all.len(), all.iter().map(|(it, _)| LampgridInstanceId { id: held.instances.id(it) }))
        })
    })
}
