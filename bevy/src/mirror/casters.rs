//! Bevy's mesh entities as lampgrid's instances.

use std::sync::Arc;

use bevy::asset::UntypedAssetId;
use bevy::camera::primitives::Aabb;
use bevy::camera::visibility::{RenderLayers, VisibilityRange};
use bevy::ecs::entity::{EntityHashMap, EntityHashSet};
use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::query::QueryData;
use bevy::ecs::system::SystemParam;
use bevy::light::NotShadowCaster;
use bevy::mesh::morph::MeshMorphWeights;
use bevy::mesh::skinning::SkinnedMesh;
use bevy::pbr::decal::ForwardDecal;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::render::Extract;
use lampgrid_scene::{Deformer, Handle, Instance, Material, SceneError};

use super::Mirror;
use super::bulbs::{Bulbs, lies_in};
use super::looks::Look;
use crate::{Lampgrid, to_lampgrid};

type SceneMesh = Handle<lampgrid_scene::Mesh>;
type Painted = MeshMaterial3d<StandardMaterial>;

/// An entity's instance, and what its mesh was made from.
struct Placed {
    instance: Handle<Instance>,
    mesh: SceneMesh,
    shape: AssetId<Mesh>,
    material: Handle<Material>,
}

/// An entity with a mesh of its own, which joints or morph targets move.
pub(super) struct Deformed {
    pub instance: Handle<Instance>,
    pub mesh: SceneMesh,
    pub deformer: Arc<Deformer>,
    /// Its joints place it, and not its transform.
    pub is_skinned: bool,
    pub needs_pose: bool,
}

#[derive(Default)]
pub(super) struct Casters {
    placed: EntityHashMap<Placed>,
    pub deformed: EntityHashMap<Deformed>,
    /// Each entity's mesh and material, whether or not they are loaded, and the other way round.
    assets: EntityHashMap<[Option<UntypedAssetId>; 2]>,
    users: HashMap<UntypedAssetId, EntityHashSet>,
    /// Those whose level of detail is not the one that the camera sees.
    out_of_range: EntityHashSet,
    /// Those that a new light may turn into its bulb.
    flames: EntityHashSet,
    stale: EntityHashSet,
}

impl Casters {
    /// Has the users of a mesh or a material placed anew.
    pub fn note_asset(&mut self, asset: UntypedAssetId) {
        self.stale.extend(self.users.get(&asset).into_iter().flatten().copied());
    }

    fn set_assets(&mut self, entity: Entity, assets: Option<[Option<UntypedAssetId>; 2]>) {
        for asset in self.assets.remove(&entity).into_iter().flatten().flatten() {
            if self.users.get_mut(&asset).is_some_and(|users| users.remove(&entity) && users.is_empty()) {
                self.users.remove(&asset);
            }
        }
        for asset in assets.into_iter().flatten().flatten() {
            self.users.entry(asset).or_default().insert(entity);
        }
        self.assets.extend(assets.map(|assets| (entity, assets)));
    }
}

type Edited = Or<(
    Changed<Mesh3d>,
    Changed<Painted>,
    Changed<InheritedVisibility>,
    Changed<RenderLayers>,
    Changed<SkinnedMesh>,
    Changed<ChildOf>,
    Changed<Children>,
    Added<MeshMorphWeights>,
    Added<NotShadowCaster>,
    Added<PointLight>,
    Added<SpotLight>,
    Added<Disabled>,
)>;
type Moved = (With<Mesh3d>, Changed<GlobalTransform>);
type Ranged = (Entity, &'static VisibilityRange, &'static GlobalTransform, Option<&'static Aabb>);

#[derive(SystemParam)]
pub(super) struct Changes<'w, 's> {
    edited: Query<'w, 's, Entity, (With<Mesh3d>, Edited, Allow<Disabled>)>,
    meshes: RemovedComponents<'w, 's, Mesh3d>,
    materials: RemovedComponents<'w, 's, Painted>,
    layers: RemovedComponents<'w, 's, RenderLayers>,
    skins: RemovedComponents<'w, 's, SkinnedMesh>,
    morphs: RemovedComponents<'w, 's, MeshMorphWeights>,
    not_casters: RemovedComponents<'w, 's, NotShadowCaster>,
    disabled: RemovedComponents<'w, 's, Disabled>,
    ranges: RemovedComponents<'w, 's, VisibilityRange>,
}

pub(super) fn note_changes(
    mut mirror: ResMut<Mirror>,
    mut changes: Extract<Changes>,
    ranged: Extract<Query<Ranged>>,
    cameras: Extract<Query<(&Camera, &GlobalTransform), With<Lampgrid>>>,
) {
    let Casters { stale, out_of_range, .. } = &mut mirror.casters;
    stale.extend(changes.edited.iter());
    stale.extend(changes.meshes.read());
    stale.extend(changes.materials.read());
    stale.extend(changes.layers.read());
    stale.extend(changes.skins.read());
    stale.extend(changes.morphs.read());
    stale.extend(changes.not_casters.read());
    stale.extend(changes.disabled.read());
    stale.extend(changes.ranges.read().filter(|entity| out_of_range.remove(entity)));

    let first = cameras.iter().filter(|(camera, _)| camera.is_active).min_by_key(|(camera, _)| camera.order);
    let Some((_, eye)) = first else { return };
    for (entity, range, transform, aabb) in ranged.iter() {
        let middle = aabb.filter(|_| range.use_aabb).map_or(Vec3::ZERO, |aabb| aabb.center.into());
        let distance = transform.transform_point(middle).distance(eye.translation());
        // Two levels that fade into each other must not both cast, or each would shadow the other.
        let [start, end] =
            [&range.start_margin, &range.end_margin].map(|margin| margin.start.midpoint(margin.end));
        let is_in_range = (start..end).contains(&distance);
        let has_changed =
            if is_in_range { out_of_range.remove(&entity) } else { out_of_range.insert(entity) };
        stale.extend(has_changed.then_some(entity));
    }
}

#[derive(QueryData)]
pub(super) struct Row {
    mesh: &'static Mesh3d,
    transform: &'static GlobalTransform,
    visibility: &'static InheritedVisibility,
    material: Option<&'static Painted>,
    layers: Option<&'static RenderLayers>,
    has_skin: Has<SkinnedMesh>,
    has_weights: Has<MeshMorphWeights>,
}

type Casts = (Without<NotShadowCaster>, Without<ForwardDecal>);

pub(super) fn place(
    mut mirror: ResMut<Mirror>,
    rows: Extract<Query<Row, Casts>>,
    moved: Extract<Query<(Entity, &GlobalTransform), Moved>>,
    bulbs: Extract<Bulbs>,
) {
    for (entity, transform) in moved.iter() {
        mirror.move_caster(entity, transform);
    }
    mirror.note_flames_around(&bulbs.new_lamps());
    for entity in std::mem::take(&mut mirror.casters.stale) {
        mirror.casters.flames.remove(&entity);
        let row = rows.get(entity).ok();
        let assets =
            row.as_ref().map(|row| [Some(row.mesh.id().untyped()), row.material.map(|it| it.id().untyped())]);
        mirror.casters.set_assets(entity, assets);
        match row.map_or(Ok(None), |row| mirror.place(entity, &row, &bulbs)) {
            Ok(Some(())) => continue,
            Ok(None) => {}
            Err(error) => warn_once!("the entity {entity} casts no shadow, nor does any like it: {error}"),
        }
        mirror.remove_caster(entity);
    }
}

impl Mirror {
    fn note_flames_around(&mut self, lamps: &[GlobalTransform]) {
        if lamps.is_empty() {
            return;
        }
        let Casters { placed, flames, stale, .. } = &mut self.casters;
        for &flame in flames.iter() {
            let instance = placed.get(&flame).and_then(|it| self.scene.instances().get(it.instance));
            let bounds = instance.map(|instance| self.scene.instance_bounds(instance));
            if bounds.is_some_and(|bounds| lamps.iter().any(|lamp| lies_in(lamp, bounds))) {
                stale.insert(flame);
            }
        }
    }

    fn move_caster(&mut self, entity: Entity, transform: &GlobalTransform) {
        let casters = &mut self.casters;
        if casters.deformed.get(&entity).is_some_and(|deformed| deformed.is_skinned) {
            return;
        }
        let moved = casters
            .placed
            .get(&entity)
            .map(|it| self.scene.move_instance(it.instance, to_lampgrid::transform(transform)));
        // One that a NaN keeps out of the scene comes back with its next move.
        if moved.is_none_or(|moved| moved.is_err()) && casters.assets.contains_key(&entity) {
            casters.stale.insert(entity);
        }
    }

    /// It gives `None` for an entity that has nothing to cast a shadow with.
    fn place(&mut self, entity: Entity, row: &RowItem, bulbs: &Bulbs) -> Result<Option<()>, SceneError> {
        let Self { scene, shapes, looks, casters, layers, .. } = self;
        let look = looks.of(row.material.map(|material| material.id()));
        let Some((shape, look)) = shapes.get_mut(&row.mesh.id()).zip(look) else { return Ok(None) };
        let material = looks.handle(scene, look)?;
        let transform = to_lampgrid::transform(row.transform);
        if !transform.is_finite() {
            return Err(SceneError::NotFinite("transform"));
        }

        let deformer = shape.deformer.clone().filter(|_| row.has_skin || row.has_weights);
        let made = match &deformer {
            None => shape.copies.get(&material).copied(),
            Some(deformer) => (casters.deformed.get(&entity).zip(casters.placed.get(&entity)))
                .filter(|(before, placed)| {
                    Arc::ptr_eq(&before.deformer, deformer) && placed.material == material
                })
                .map(|(before, _)| before.mesh),
        };
        let mesh = match (made, look) {
            (Some(made), _) => made,
            (None, Look::Plain) => scene.add_mesh(shape.bare_mesh(material))?,
            (None, Look::Own(_)) => scene.add_mesh(shape.painted_mesh(material))?,
        };
        if deformer.is_none() {
            shape.copies.insert(material, mesh);
        }

        let mut instance = Instance::new(mesh, transform);
        instance.layers = layers.of(row.layers);
        let bounds = scene.instance_bounds(&instance);
        if bulbs.is_flame(entity, bounds) {
            casters.flames.insert(entity);
        }
        instance.visible =
            row.visibility.get() && !casters.out_of_range.contains(&entity) && !bulbs.is_bulb(entity, bounds);
        let handle = match casters.placed.get(&entity).map(|before| before.instance) {
            Some(handle) if scene.instances().get(handle) == Some(&instance) => handle,
            Some(handle) => scene.set_instance(handle, instance).map(|()| handle)?,
            None => scene.add_instance(instance)?,
        };

        casters.deformed.remove(&entity);
        if let Some(deformer) = deformer {
            let is_skinned = row.has_skin && deformer.joint_count() > 0;
            casters
                .deformed
                .insert(entity, Deformed { instance: handle, mesh, deformer, is_skinned, needs_pose: true });
        }
        let placed = Placed { instance: handle, mesh, shape: row.mesh.id(), material };
        if let Some(before) = casters.placed.insert(entity, placed) {
            self.release_mesh(&before);
        }
        Ok(Some(()))
    }

    fn remove_caster(&mut self, entity: Entity) {
        self.casters.deformed.remove(&entity);
        if let Some(placed) = self.casters.placed.remove(&entity) {
            self.scene.remove_instance(placed.instance).ok();
            self.release_mesh(&placed);
        }
    }

    /// The scene refuses to remove a mesh that some instance still has.
    fn release_mesh(&mut self, placed: &Placed) {
        if self.scene.remove_mesh(placed.mesh).is_ok()
            && let Some(shape) = self.shapes.get_mut(&placed.shape)
            && shape.copies.get(&placed.material) == Some(&placed.mesh)
        {
            shape.copies.remove(&placed.material);
        }
    }
}
