//! The scene as the device holds it. Keeping it up costs what was edited, not what exists.

mod gathered;
mod lights;
mod materials;
mod meshes;
mod structures;
mod textures;

use std::sync::Arc;

use lampgrid_frame::{Bounce, Plan, Settings, Shadows};
use lampgrid_scene::{Mark, Scene, Table};
use lampgrid_trace::Geometry;

use self::gathered::Gathered;
pub(crate) use self::gathered::ONLY_INSTANCE;
use crate::engine::Occlusion;
use crate::gpu::{Commands, Result};

#[derive(Default)]
pub(crate) struct Resident {
    pub lights: lights::Lights,
    pub structures: structures::Structures,
    gathered: Option<Gathered>,
    textures: textures::Textures,
    materials: materials::Materials,
    meshes: meshes::Meshes,
    bounce: Option<Arc<Bounce>>,
}

impl Resident {
    pub fn upload(
        &mut self,
        commands: &mut Commands,
        scene: &Scene,
        geometry: &Geometry,
        plan: &Plan,
        settings: &Settings,
        occlusion: Option<Occlusion>,
    ) -> Result<()> {
        match occlusion {
            None => {
                commands.mirror("nodes", geometry.nodes())?;
                commands.mirror("triangles", geometry.triangles())?;
            }
            Some(Occlusion::Casters(casters)) => {
                self.gathered = Some(Gathered::build(commands, casters, plan.origin)?)
            }
            Some(_) if self.gathered.is_none() => {
                self.gathered = Some(Gathered::build(commands, &[], plan.origin)?)
            }
            Some(_) => {}
        }
        commands.mirror("placements", geometry.placements())?;
        let textures_moved = self.textures.upload(commands, scene)?;
        let sides_changed = self.materials.upload(commands, scene, &self.textures, textures_moved)?;
        self.meshes.upload(commands, scene, geometry, &self.materials, sides_changed)?;
        self.gathered.iter().try_for_each(|gathered| gathered.place(commands, plan.origin))?;
        let traced = settings.shadows == Shadows::Rays && occlusion.is_none();
        if traced && settings.ray_queries && commands.device.features().ray_queries {
            self.structures.upload(commands, scene, geometry)?;
        } else {
            self.structures = Default::default();
        }
        self.lights.upload(commands, scene, plan, crate::passes::searches_lights(plan, settings))?;
        let same = self.bounce.as_ref().zip(settings.bounce.as_ref()).is_some_and(|(a, b)| Arc::ptr_eq(a, b));
        if !same {
            commands.upload("bounce", settings.bounce.as_ref().map_or(&[], |bounce| bounce.words()))?;
            self.bounce.clone_from(&settings.bounce);
        }
        Ok(())
    }
}

/// The indices edited since `seen`, each once, and moves `seen` on. `None` means: start afresh.
fn take_edits<T>(table: &Table<T>, seen: &mut Mark) -> Option<Vec<u32>> {
    let mut edited = table.edited_since(std::mem::replace(seen, table.mark()))?.to_vec();
    edited.sort_unstable();
    edited.dedup();
    Some(edited)
}
