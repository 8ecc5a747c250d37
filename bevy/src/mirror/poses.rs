//! Follows joints and morph weights. The device moves the vertices.

use bevy::ecs::system::SystemParam;
use bevy::mesh::morph::MeshMorphWeights;
use bevy::mesh::skinning::{SkinnedMesh, SkinnedMeshInverseBindposes};
use bevy::prelude::*;
use bevy::render::Extract;
use lampgrid_scene::{Scene, SceneError};

use super::Mirror;
use super::casters::Deformed;
use crate::to_lampgrid::{mat4, vec3};

#[derive(SystemParam)]
pub(super) struct Rigs<'w, 's> {
    skins: Query<'w, 's, &'static SkinnedMesh>,
    joints: Query<'w, 's, Ref<'static, GlobalTransform>>,
    bindposes: Res<'w, Assets<SkinnedMeshInverseBindposes>>,
    weights: Query<'w, 's, &'static MeshMorphWeights>,
    shared_weights: Query<'w, 's, &'static MorphWeights>,
}

impl Rigs<'_, '_> {
    fn weights_of(&self, entity: Entity) -> &[f32] {
        match self.weights.get(entity) {
            Ok(MeshMorphWeights::Value { weights }) => weights,
            Ok(&MeshMorphWeights::Reference(owner)) => {
                self.shared_weights.get(owner).map_or(&[], MorphWeights::weights)
            }
            Err(_) => &[],
        }
    }

    fn has_moved(&self, skin: &SkinnedMesh) -> bool {
        self.joints.iter_many(&skin.joints).any(|joint| joint.is_changed())
    }

    /// The first joint's place, and the joints' matrices measured from there, which keeps their digits.
    fn joints_of(&self, skin: &SkinnedMesh) -> Option<(Vec3, Vec<glam::Mat4>)> {
        let origin = self.joints.get(*skin.joints.first()?).ok()?.translation();
        let matrix_of = |(&joint, &bindpose): (&Entity, &Mat4)| {
            let mut placed = self.joints.get(joint).ok()?.affine();
            placed.translation -= Vec3A::from(origin);
            Some(mat4(placed * bindpose))
        };
        let bindposes = self.bindposes.get(&skin.inverse_bindposes)?;
        Some((origin, skin.joints.iter().zip(bindposes.iter()).map(matrix_of).collect::<Option<_>>()?))
    }

    fn pose(&self, scene: &mut Scene, entity: Entity, deformed: &mut Deformed) -> Result<(), SceneError> {
        let skin = self.skins.get(entity).ok().filter(|_| deformed.is_skinned);
        let weights = self.weights_of(entity);
        let has_weights =
            scene.deformation(deformed.mesh.index()).is_some_and(|posed| posed.weights == weights);
        if has_weights && !deformed.needs_pose && !skin.is_some_and(|skin| self.has_moved(skin)) {
            return Ok(());
        }
        let mut joints = Vec::new();
        if let Some(skin) = skin {
            let Some((origin, matrices)) = self.joints_of(skin) else { return Ok(()) };
            let placed = lampgrid_scene::Transform::from_translation(vec3(origin).as_dvec3());
            scene.move_instance(deformed.instance, placed)?;
            joints = matrices;
        }
        deformed.needs_pose = false;
        scene.deform_mesh(deformed.mesh, &deformed.deformer, joints, weights.to_vec())
    }
}

pub(super) fn follow(mut mirror: ResMut<Mirror>, rigs: Extract<Rigs>) {
    let Mirror { scene, casters, .. } = &mut *mirror;
    for (&entity, deformed) in &mut casters.deformed {
        if let Err(error) = rigs.pose(scene, entity, deformed) {
            warn_once!("the shadow of {entity} keeps its last pose, as does any like it: {error}");
        }
    }
}
