//! Poses skins and morph targets: worked out mesh by mesh on any thread, then written to the scene.

use std::sync::Arc;

use lampgrid_scene::{CheckedDeformation, Deformer, Handle, Instance, Mesh, Scene, SceneError, Transform};
use rayon::prelude::*;

use super::nodes::Node;
use super::stage::Stage;
use crate::error::{Result, Within};
use crate::geometry::Skin;
use crate::layout::Deformation;

/// The fewest meshes in one thread's task.
const BATCH: usize = 16;

#[derive(Clone, Debug)]
pub struct Deformed {
    pub mesh: Handle<Mesh>,
    pub deformer: Arc<Deformer>,
    /// Once on the stage, its skin is an index in [`Stage::skins`].
    pub deformation: Deformation,
    /// The instance that its skin moves.
    pub instance: Option<Handle<Instance>>,
}

/// A mesh on its way to the scene.
struct Job {
    /// In [`Stage::deformed`].
    index: u32,
    reweighted: bool,
    spare: Option<lampgrid_scene::Deformation>,
    posed: Option<Posed>,
}

struct Posed {
    instance: Option<(Handle<Instance>, Transform)>,
    checked: std::result::Result<CheckedDeformation, SceneError>,
}

impl Job {
    fn pose(&mut self, deformed: &Deformed, skins: &[Skin], nodes: &[Node], step: u64) {
        let Deformed { deformer, deformation, instance, .. } = deformed;
        let skin = deformation.skin.map(|skin| &skins[skin.get()]).zip(*instance);
        let has_moved = |&joint: &u32| nodes[joint as usize].changed == step;
        if !self.reweighted && !skin.is_some_and(|(skin, _)| skin.joints.iter().any(has_moved)) {
            return;
        }
        let mut pose =
            self.spare.take().unwrap_or_else(|| lampgrid_scene::Deformation::new(deformer.clone()));
        if !Arc::ptr_eq(&pose.deformer, deformer) {
            pose.deformer = deformer.clone();
        }
        pose.weights.clone_from(&deformation.weights);
        pose.joints.clear();
        let instance = skin.map(|(skin, instance)| {
            let world_of = |joint: u32| nodes[joint as usize].world;
            (instance, skin.palette(world_of, deformation.mirrored, &mut pose.joints))
        });
        self.posed = Some(Posed { instance, checked: pose.check() });
    }

    fn write(&mut self, mesh: Handle<Mesh>, scene: &mut Scene) -> Result<()> {
        let Some(Posed { instance, checked }) = self.posed.take() else { return Ok(()) };
        if let Some((handle, transform)) = instance
            && scene.instances().get(handle).is_some_and(|instance| instance.transform != transform)
        {
            scene.move_instance(handle, transform)?;
        }
        if scene.meshes().handle_at(mesh.index()) == Some(mesh) {
            self.spare = scene.set_deformation(mesh, checked?)?;
        }
        Ok(())
    }
}

/// Poses the meshes whose weights are stale, and those of `skinned` whose joints have moved. Both ascend.
pub fn update(stage: &mut Stage, scene: &mut Scene, skinned: &[u32], in_parallel: bool) -> Result<()> {
    let Stage { deformed, spares, skins, nodes, stale, step, .. } = stage;
    let mut indices = [skinned, &stale.meshes].concat();
    indices.sort();
    indices.dedup();
    spares.resize(deformed.len(), None);
    let job = |index: u32| Job {
        index,
        reweighted: stale.meshes.binary_search(&index).is_ok(),
        spare: spares[index as usize].take(),
        posed: None,
    };
    let mut jobs: Vec<Job> = indices.into_iter().map(job).collect();
    let pose = |job: &mut Job| job.pose(&deformed[job.index as usize].1, skins, nodes, *step);
    if in_parallel {
        jobs.par_iter_mut().with_min_len(BATCH).for_each(pose);
    } else {
        jobs.iter_mut().for_each(pose);
    }
    for job in &mut jobs {
        let (node, deformed) = &deformed[job.index as usize];
        job.write(deformed.mesh, scene).within("node", node)?;
        spares[job.index as usize] = job.spare.take();
    }
    Ok(())
}
