//! The scene as ray queries need it: a structure for each mesh, and one over the instances.

use std::sync::Arc;

use lampgrid_scene::{Mark, Scene};
use lampgrid_trace::Geometry;

use super::take_edits;
use crate::gpu::{Commands, Groups, Result, Structure};
use crate::shaders::PLACE_FOR_QUERIES;

#[derive(Default)]
pub(crate) struct Structures {
    pub top: Option<Arc<Structure>>,
    /// By mesh index.
    meshes: Arc<[Option<Arc<Structure>>]>,
    seen: Mark,
}

impl Structures {
    pub fn upload(&mut self, commands: &mut Commands, scene: &Scene, geometry: &Geometry) -> Result<()> {
        let edited = take_edits(scene.meshes(), &mut self.seen);
        if edited.as_ref().is_none_or(|edited| !edited.is_empty()) {
            let mut meshes = self.meshes.to_vec();
            meshes.resize(scene.meshes().index_end() as usize, None);
            for index in edited.unwrap_or_else(|| (0..scene.meshes().index_end()).collect()) {
                let run =
                    geometry.mesh(index).map(|tree| tree.triangles.clone()).filter(|run| !run.is_empty());
                meshes[index as usize] = run.map(|run| commands.structure_of_triangles(run)).transpose()?;
            }
            let addresses: Vec<u64> =
                meshes.iter().map(|mesh| mesh.as_ref().map_or(0, |it| it.address)).collect();
            commands.upload("mesh_addresses", &addresses)?;
            (self.meshes, self.top) = (meshes.into(), None);
        }
        let edits = geometry.placements().edits();
        if self.top.is_none() || !edits.items.is_empty() || !edits.runs.is_empty() {
            let count = geometry.placements().len() as u32;
            commands.buffer("query_instances", 64 * u64::from(count))?;
            commands.dispatch(&PLACE_FOR_QUERIES, 0, &count, Groups::Items(count.into()))?;
            self.top = Some(commands.structure_of_instances(count, self.meshes.clone())?);
        }
        Ok(())
    }
}
