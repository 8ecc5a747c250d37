//! The scene as the device holds it. Keeping it up costs what was edited, not what exists.

mod lights;
mod materials;
mod meshes;
mod textures;

use std::sync::Arc;

use lampgrid_frame::{Bounce, Plan, Settings};
use lampgrid_scene::{Mark, Scene, Table};
use lampgrid_trace::Geometry;

use crate::gpu::{Commands, Result};

#[derive(Default)]
pub(crate) struct Resident {
    pub lights: lights::Lights,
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
    ) -> Result<()> {
        commands.mirror("nodes", geometry.nodes())?;
        commands.mirror("triangles", geometry.triangles())?;
        commands.mirror("placements", geometry.placements())?;
        let textures_moved = self.textures.upload(commands, scene)?;
        let sides_changed = self.materials.upload(commands, scene, &self.textures, textures_moved)?;
        self.meshes.upload(commands, scene, geometry, &self.materials, sides_changed)?;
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
