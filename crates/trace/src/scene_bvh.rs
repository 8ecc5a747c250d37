use bytemuck::Zeroable;
use glam::{DVec3, Mat3, Vec3};
use lampgrid_scene::{Revision, Scene};
use rayon::prelude::*;

use crate::build::{Contents, Item};
use crate::flat_tree::{Flattening, Piece};
use crate::mesh_tree::{Built, Quality, Slivers};
use crate::{Aabb, BoxTree, GpuInstance, MeshTree, Node, Store, Triangle};

/// This bounds the memory for their [`Upkeep`] when a scene is loaded.
const INSTANCES_A_BATCH: usize = 1 << 17;

/// What an edit of an instance leaves to be done on one thread.
enum Upkeep {
    Remove(u32),
    Put { item: Item, motion: Vec3, new_mesh: Option<u32> },
}

/// What a query looks for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sought {
    Surfaces,
    Casters,
}

/// A scene's triangles, ready for rays. Positions are relative to an origin of the caller's choice.
#[derive(Debug, Default)]
pub struct SceneBvh {
    pub(crate) nodes: Store<Node>,
    pub(crate) triangles: Store<Triangle>,
    pub(crate) instances: Store<GpuInstance>,
    top: BoxTree,
    pub(crate) flattening: Flattening,
    meshes: Vec<Option<MeshTree>>,
    /// By mesh index, the instances that have used it. Some may since have stopped.
    users: Vec<Vec<u32>>,
    origin: DVec3,
    leaves_deformations: bool,
    slivers: Slivers,
    meshes_seen: Revision,
    instances_seen: Revision,
}

impl SceneBvh {
    /// One that is only copied to a device, which poses and refits [deformed](Scene::deform_mesh) meshes.
    /// Here their instances' boxes follow the pose, but their triangles and trees do not.
    pub fn for_device() -> Self {
        Self { leaves_deformations: true, ..Self::default() }
    }

    /// One whose rays stay quick among fans of long, thin triangles. It lists such a triangle several times, so
    /// that a search may meet it more than once.
    pub fn with_sliced_slivers() -> Self {
        Self { slivers: Slivers::Sliced, ..Self::default() }
    }

    /// Catches up with `scene`. The work follows what was edited, unless the origin has changed.
    pub fn sync(&mut self, scene: &Scene, origin: DVec3) {
        let mut edited: Vec<u32> = match scene.meshes().edited_since(self.meshes_seen) {
            Some(edited) => edited.to_vec(),
            None => {
                *self = Self {
                    leaves_deformations: self.leaves_deformations,
                    slivers: self.slivers,
                    ..Self::default()
                };
                (0..scene.meshes().index_end()).collect()
            }
        };
        edited.sort_unstable();
        edited.dedup();
        self.sync_meshes(scene, &edited);
        edited.iter().for_each(|&mesh| self.flattening.dismiss_users(mesh, &self.users[mesh as usize]));

        match scene.instances().edited_since(self.instances_seen).filter(|_| origin == self.origin) {
            Some(instances) => {
                let users = edited.iter().flat_map(|&mesh| &self.users[mesh as usize]);
                self.sync_instances(scene, instances.iter().chain(users).copied().collect());
            }
            None => {
                match scene.instances().edited_since(self.instances_seen) {
                    Some(_) => self.top.shift(&mut self.nodes, self.origin - origin),
                    None => self.top.clear(),
                }
                if let Some(tree) = self.flattening.tree.as_mut().filter(|_| origin != self.origin) {
                    tree.shift(&mut self.nodes, self.origin - origin);
                }
                self.origin = origin;
                self.users.iter_mut().for_each(Vec::clear);
                self.instances = Store::default();
                self.sync_instances(scene, (0..scene.instances().index_end()).collect());
            }
        }
        self.top.settle(&mut self.nodes);
        self.flattening.settle(scene, &mut self.nodes);
        self.meshes_seen = scene.meshes().revision();
        self.instances_seen = scene.instances().revision();
    }

    /// Whether it has caught up with `scene`.
    pub(crate) fn is_current(&self, scene: &Scene) -> bool {
        self.meshes_seen == scene.meshes().revision() && self.instances_seen == scene.instances().revision()
    }

    fn sync_meshes(&mut self, scene: &Scene, edited: &[u32]) {
        self.meshes.resize(scene.meshes().index_end() as usize, None);
        self.users.resize(self.meshes.len(), Vec::new());
        if !self.leaves_deformations {
            // Reading a deformed mesh poses it.
            edited.par_iter().for_each(|&index| _ = scene.meshes().at(index));
        }
        let refitted = self.refit_posed(scene, edited);
        let mut to_build = Vec::new();
        for &index in edited.iter().filter(|index| refitted.binary_search(index).is_err()) {
            let is_left = self.is_left_to_device(scene, index);
            if is_left && self.posed_tree(scene, index).is_some() {
                continue;
            }
            if let Some(tree) = self.meshes[index as usize].take() {
                self.nodes.release(tree.nodes);
                self.triangles.release(tree.triangles);
            }
            let mesh = if is_left { scene.undeformed_mesh(index) } else { scene.meshes().at(index) };
            let now = scene.meshes().handle_at(index).zip(mesh);
            to_build.extend(now.map(|(handle, mesh)| (index, handle, mesh)));
        }
        // In batches, so that the trees are never all in memory twice.
        for batch in to_build.chunks(256) {
            let built: Vec<Built> =
                batch.par_iter().map(|&(_, handle, mesh)| Built::new(handle, mesh, self.slivers)).collect();
            for (&(index, ..), built) in batch.iter().zip(built) {
                self.meshes[index as usize] = Some(built.store(&mut self.nodes, &mut self.triangles));
            }
        }
    }

    fn is_left_to_device(&self, scene: &Scene, mesh: u32) -> bool {
        self.leaves_deformations && scene.deformation(mesh).is_some()
    }

    /// The tree at a mesh's index, if it is that of the same mesh, which can then only have been posed.
    fn posed_tree(&self, scene: &Scene, mesh: u32) -> Option<&MeshTree> {
        self.mesh(mesh).filter(|tree| scene.meshes().handle_at(mesh) == Some(tree.handle))
    }

    /// Refits the trees of those `edited` meshes that have only been posed, in parallel. It returns the
    /// ones that are still good, in the same order.
    fn refit_posed(&mut self, scene: &Scene, edited: &[u32]) -> Vec<u32> {
        let on_host: Vec<u32> =
            edited.iter().copied().filter(|&index| !self.is_left_to_device(scene, index)).collect();
        let trees = on_host.iter().filter_map(|&index| self.meshes[index as usize].as_ref());
        let posed: Vec<_> = trees.filter_map(|tree| Some((tree, scene.meshes().get(tree.handle)?))).collect();
        if posed.is_empty() {
            return Vec::new();
        }
        let nodes = self.nodes.edit_runs(posed.iter().map(|(tree, _)| tree.nodes.clone()));
        let triangles = self.triangles.edit_runs(posed.iter().map(|(tree, _)| tree.triangles.clone()));
        let good =
            (posed, nodes, triangles).into_par_iter().filter_map(|((tree, mesh), nodes, triangles)| {
                (tree.refit(mesh, nodes, triangles) == Quality::Good).then_some(tree.handle.index())
            });
        good.collect()
    }

    /// `None` if there is nothing for rays to meet.
    #[inline]
    fn describe(&self, scene: &Scene, index: u32) -> Option<(GpuInstance, Item)> {
        let instance = scene.instances().at(index).filter(|instance| instance.visible)?;
        let tree = self.mesh(instance.mesh.index()).filter(|tree| !tree.triangles.is_empty())?;
        let bounds = scene.instance_bounds(instance);
        let size = bounds.size().max_element() as f32;
        let mut gpu_instance = GpuInstance::new(instance, self.origin, tree.nodes.start, size)?;
        if self.flattening.tree.as_ref().is_some_and(|flat| flat.holds(index, instance)) {
            gpu_instance.flags |= GpuInstance::FLATTENED;
        }
        let Mat3 { x_axis, y_axis, z_axis } = instance.transform.linear;
        let mean_squared_scale =
            (x_axis.length_squared() + y_axis.length_squared() + z_axis.length_squared()) / 3.0;
        let contents = Contents { area: tree.contents.area * mean_squared_scale, ..tree.contents };
        Some((gpu_instance, Item { aabb: Aabb::relative(bounds, self.origin), contents, id: index }))
    }

    /// Writes an instance's record, and says what else must follow. Most moves need nothing more.
    #[inline]
    fn write_instance(&self, scene: &Scene, index: u32, record: &mut GpuInstance) -> Option<Upkeep> {
        let Some((new, item)) = self.describe(scene, index) else {
            *record = GpuInstance::zeroed();
            return Some(Upkeep::Remove(index));
        };
        let old = std::mem::replace(record, new);
        let motion = if old.flags == 0 { Vec3::ZERO } else { new.translation() - old.translation() };
        let new_mesh = (old.flags == 0 || old.mesh != new.mesh).then_some(new.mesh);
        let flat = self.flattening.tree.as_ref().filter(|_| !new.is_flattened());
        let fits = self.top.fits(index, item.aabb) && flat.is_none_or(|flat| flat.fits(index, item.aabb));
        (new_mesh.is_some() || !fits).then_some(Upkeep::Put { item, motion, new_mesh })
    }

    pub(crate) fn sync_instances(&mut self, scene: &Scene, mut indices: Vec<u32>) {
        indices.sort_unstable();
        indices.dedup();
        for batch in indices.chunks(INSTANCES_A_BATCH) {
            let mut records = std::mem::take(&mut self.instances);
            let upkeep = records.edit_each(batch, |index, record| self.write_instance(scene, index, record));
            self.instances = records;
            upkeep.into_iter().flatten().for_each(|upkeep| self.keep_up(upkeep));
        }
    }

    fn keep_up(&mut self, upkeep: Upkeep) {
        match upkeep {
            Upkeep::Remove(instance) => {
                self.top.remove(&mut self.nodes, instance);
                self.flattening.remove(&mut self.nodes, instance);
            }
            Upkeep::Put { item, motion, new_mesh } => {
                self.top.put_filled(&mut self.nodes, item, motion);
                if !self.instances[item.id as usize].is_flattened() {
                    self.flattening.put(&mut self.nodes, item, motion);
                }
                new_mesh.into_iter().for_each(|mesh| self.add_user(mesh, item.id));
            }
        }
    }

    /// Sweeps out former users whenever the list would have to grow.
    fn add_user(&mut self, mesh: u32, instance: u32) {
        let users = &mut self.users[mesh as usize];
        if users.len() == users.capacity() {
            users.sort_unstable();
            users.dedup();
            users.retain(|&user| self.instances[user as usize].mesh == mesh);
            users.reserve(users.len());
        }
        users.push(instance);
    }

    /// The point of the world from which every position is measured.
    pub fn origin(&self) -> DVec3 {
        self.origin
    }

    /// The root of the tree over the instances.
    pub fn root(&self) -> u32 {
        self.top.root()
    }

    /// The trees that a query walks, one after the other.
    #[inline]
    pub(crate) fn roots_for(&self, sought: Sought) -> impl Iterator<Item = u32> {
        let flat = self.flat_roots();
        let shadowless = flat.filter(|_| sought == Sought::Surfaces).map(|roots| roots.shadowless);
        let instances = flat.map_or(self.root(), |roots| roots.loose);
        [flat.map(|roots| roots.casters), Some(instances), shadowless].into_iter().flatten()
    }

    /// The instance that a leaf of one of those trees names, if it counts, and the child of its mesh's tree to go on from.
    #[inline]
    pub(crate) fn enter(&self, leaf: u32) -> Option<(u32, &GpuInstance, u32)> {
        if leaf < Node::PIECE {
            let record = &self.instances[(leaf ^ Node::ITEM) as usize];
            return Some((leaf ^ Node::ITEM, record, record.root));
        }
        let Piece { instance, leaf } = Piece::at(&self.nodes, leaf);
        let record = &self.instances[instance as usize];
        record.is_flattened().then_some((instance, record, leaf))
    }

    /// A box that holds every visible instance.
    pub fn bounds(&self) -> Aabb {
        self.nodes.get(self.root() as usize).map_or(Aabb::EMPTY, Node::bounds)
    }

    /// Where the mesh with this index in the scene lies.
    pub fn mesh(&self, index: u32) -> Option<&MeshTree> {
        self.meshes.get(index as usize)?.as_ref()
    }

    /// The nodes of both levels.
    pub fn nodes(&self) -> &Store<Node> {
        &self.nodes
    }

    /// Every mesh's triangles.
    pub fn triangles(&self) -> &Store<Triangle> {
        &self.triangles
    }

    /// The instances, by their index in the scene.
    pub fn instances(&self) -> &Store<GpuInstance> {
        &self.instances
    }

    /// The former name of [`instances`](Self::instances).
    #[deprecated(note = "renamed to `instances`")]
    pub fn placements(&self) -> &Store<GpuInstance> {
        self.instances()
    }

    /// Says that copies of the three stores are up to date.
    pub fn forget_edits(&mut self) {
        self.nodes.forget_edits();
        self.triangles.forget_edits();
        self.instances.forget_edits();
    }
}
