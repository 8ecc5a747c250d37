//! The scene as ray queries need it: an acceleration structure for each mesh, and one over the instances.

use std::ops::Range;
use std::sync::Arc;

use lampgrid_scene::{Handle, Mesh, Revision, Scene};
use lampgrid_trace::SceneBvh;
use rustc_hash::FxHashMap;

use super::{every_index, take_edits};
use crate::encoder::{AccelerationStructure, Buffer, Motion, Result};
use crate::gpu::{Gpu, over_items};
use crate::interface::{Bvh, call};

#[derive(Default)]
pub(super) struct AccelerationStructures {
    top: Option<AccelerationStructure>,
    /// By mesh index.
    meshes: Arc<Vec<Option<AccelerationStructure>>>,
    /// By index, those that can be refitted, each with its triangles.
    deforming: FxHashMap<u32, (Handle<Mesh>, Range<u32>)>,
    seen: Revision,
}

impl AccelerationStructures {
    /// Gives the one over the instances.
    pub fn follow(
        &mut self,
        gpu: &mut Gpu,
        scene: &Scene,
        host: &SceneBvh,
        bvh: &Bvh,
    ) -> Result<AccelerationStructure> {
        let table = scene.meshes();
        let edited = take_edits(table, &mut self.seen).unwrap_or_else(|| {
            self.deforming.clear();
            every_index(table)
        });
        let instance_edits = host.instances().edits();
        let is_same = edited.is_empty() && instance_edits.items.is_empty() && instance_edits.runs.is_empty();
        if let Some(top) = self.top.as_ref().filter(|_| is_same) {
            return Ok(top.clone());
        }
        let mut refitted = Vec::new();
        for index in edited {
            let run = host.mesh(index).map(|tree| tree.triangles.clone()).filter(|run| !run.is_empty());
            let triangles =
                run.as_ref().map(|run| bvh.triangles.part(run.start.into()..run.end.into()).slice().clone());
            let deforming = table.handle_at(index).zip(run).filter(|_| scene.deformation(index).is_some());
            if deforming.is_some() && self.deforming.get(&index) == deforming.as_ref() {
                refitted.extend(self.meshes[index as usize].clone().zip(triangles));
                continue;
            }
            let motion = if deforming.is_some() { Motion::Deforming } else { Motion::Rigid };
            self.deforming.remove(&index);
            self.deforming.extend(deforming.map(|deforming| (index, deforming)));
            let meshes = Arc::make_mut(&mut self.meshes);
            meshes.resize(table.index_end() as usize, None);
            meshes[index as usize] =
                triangles.map(|it| gpu.encoder.build_triangles(&it, motion)).transpose()?;
        }
        if !refitted.is_empty() {
            gpu.encoder.refit_triangles(&refitted)?;
        }
        let addresses: Vec<u64> =
            self.meshes.iter().map(|mesh| mesh.as_ref().map_or(0, |it| it.address)).collect();
        let mesh_addresses: Buffer<[u32; 2]> = gpu.upload("the meshes' addresses", &addresses)?.cast();
        let count = host.instances().len() as u32;
        let listed = gpu.buffer("the instances for ray queries", count)?;
        gpu.run(
            &call::QueryInstances { bvh, listed: &listed, mesh_addresses: &mesh_addresses },
            over_items(count),
        )?;
        let top = gpu.encoder.build_instances(listed.slice(), count, self.meshes.clone())?;
        Ok(self.top.insert(top).clone())
    }
}
