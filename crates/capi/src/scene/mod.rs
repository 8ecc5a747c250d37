//! Scenes, and what belongs to the whole of one.

mod files;
mod instances;
mod lights;
mod materials;
mod meshes;
mod names;

use lampgrid::{Instance, Level, Light, Material, Mesh, Scene, Texture};

use self::names::Names;
use crate::border::Out;
use crate::fog::{LampgridFog, read_fog};
use crate::registry::Registry;
use crate::status::{LampgridStatus, Result, guard};
use crate::values::LampgridVec3;

/// Everything that is drawn and everything that shines. An edit that is refused leaves it as it was.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct LampgridScene {
    pub id: u64,
}

static SCENES: Registry<Held> = Registry::new("scene");

/// A scene, and the handles that C has been given to its items.
#[derive(Default)]
pub(crate) struct Held {
    pub scene: Scene,
    /// The rest of the file that it came from.
    level: Option<Level>,
    textures: Names<Texture>,
    materials: Names<Material>,
    meshes: Names<Mesh>,
    instances: Names<Instance>,
    lights: Names<Light>,
}

pub(crate) fn with_scene<R>(scene: LampgridScene, work: impl FnOnce(&mut Held) -> Result<R>) -> Result<R> {
    SCENES.with(scene.id, work)
}

/// Makes an empty scene.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lampgrid_scene_create(scene: *mut LampgridScene) -> LampgridStatus {
    guard(|| {
        // SAFETY: the caller's promise.
        let out = unsafe { Out::new(scene, "scene") }?;
        out.set(LampgridScene { id: SCENES.add(Held::default()) });
        Ok(())
    })
}

/// Frees the scene and all that is in it. A null handle is passed over.
#[unsafe(no_mangle)]
pub extern "C" fn lampgrid_scene_destroy(scene: LampgridScene) -> LampgridStatus {
    guard(|| SCENES.destroy(scene.id))
}

/// Sets the nits that arrive from all around and are never shadowed.
#[unsafe(no_mangle)]
pub extern "C" fn lampgrid_scene_set_ambient(
    scene: LampgridScene,
    luminance: LampgridVec3,
) -> LampgridStatus {
    guard(|| with_scene(scene, |held| Ok(held.scene.set_ambient(luminance.into())?)))
}

/// Sets the fog, or with null clears it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lampgrid_scene_set_fog(
    scene: LampgridScene,
    fog: *const LampgridFog,
) -> LampgridStatus {
    guard(|| {
        // SAFETY: the caller's promise.
        let fog = unsafe { read_fog(fog) }?;
        with_scene(scene, |held| Ok(held.scene.set_fog(fog)?))
    })
}
