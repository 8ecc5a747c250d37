//! Morph targets and skins, applied in that order.

use glam::{DMat4, DVec3, Mat3, Mat3A, Mat4, Vec3};
use lampgrid_scene::{Pose, Transform};

use crate::data::Data;
use crate::error::{Result, Within, invalid};
use crate::json::{Index, Shape};
use crate::tree::{Tree, transform_of};

/// What one morph target adds to one primitive's vertices. Any list may be empty.
#[derive(Debug)]
pub struct Morph {
    pub target: usize,
    pub first_vertex: usize,
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    pub tangents: Vec<Vec3>,
}

#[derive(Clone, Copy, Debug)]
pub struct Influence {
    pub joint: u32,
    pub weight: f32,
}

/// The joints that move one primitive's vertices. The weights of each vertex sum to 1.
#[derive(Debug)]
pub struct Binding {
    pub per_vertex: usize,
    pub influences: Vec<Influence>,
}

/// All that is needed to pose a mesh. The nodes that use the mesh share it.
#[derive(Debug, Default)]
pub struct DeformationData {
    pub rest: Pose,
    pub morphs: Vec<Morph>,
    /// Each primitive's vertices, with their joints.
    pub bindings: Vec<(std::ops::Range<usize>, Binding)>,
}

#[derive(Clone, Debug)]
pub struct Skin {
    /// Ordinals in the tree, until the rig renumbers them. There is at least one.
    pub joints: Vec<u32>,
    joint_from_mesh: Vec<Transform>,
}

impl Skin {
    pub fn read(data: &Data, tree: &Tree, index: Index) -> Result<Self> {
        let skin = data.document.skins.at(index)?;
        let read = || {
            let joints =
                skin.joints.iter().map(|&node| data.document.nodes.at(node).map(|_| tree.ordinal_of(node)));
            let joints = joints.collect::<Result<Vec<_>>>()?;
            let joint_from_mesh = match skin.inverse_bind_matrices {
                Some(accessor) => {
                    let values = data.all_floats(accessor, Shape::Mat4)?;
                    let matrices = values.as_chunks::<16>().0.iter();
                    matrices
                        .map(|matrix| transform_of(DMat4::from_cols_array(&matrix.map(f64::from))))
                        .collect()
                }
                None => vec![Transform::IDENTITY; joints.len()],
            };
            let count = joints.len();
            let matrices = joint_from_mesh.len();
            if count == 0 || matrices < count {
                return Err(invalid(format_args!(
                    "it has {count} joints and {matrices} inverse bind matrices"
                )));
            }
            Ok(Self { joints, joint_from_mesh })
        };
        read().within("skin", index)
    }

    /// Where the instance goes, and what each joint does to the mesh within it. The instance follows
    /// the first joint, so that vertices stay small far from the origin. It is mirrored if its node
    /// is, which keeps the fronts of triangles where glTF puts them.
    pub fn palette(&self, world_of: impl Fn(u32) -> Transform, mirrored: bool) -> (Transform, Vec<Mat4>) {
        let origin: DVec3 = world_of(self.joints[0]).translation;
        let flip = Mat3::from_diagonal(Vec3::new(if mirrored { -1.0 } else { 1.0 }, 1.0, 1.0));
        let matrices = self.joints.iter().zip(&self.joint_from_mesh).map(|(&joint, &joint_from_mesh)| {
            let moved = world_of(joint) * joint_from_mesh;
            Mat4::from_mat3_translation(flip * moved.linear, flip * (moved.translation - origin).as_vec3())
        });
        (Transform { linear: flip, translation: origin }, matrices.collect())
    }
}

impl DeformationData {
    pub fn check_joints(&self, skin: &Skin) -> Result<()> {
        let count = skin.joints.len();
        let mut influences = self.bindings.iter().flat_map(|(_, binding)| &binding.influences);
        match influences.find(|influence| influence.weight > 0.0 && influence.joint as usize >= count) {
            Some(Influence { joint, .. }) => {
                Err(invalid(format_args!("its mesh uses joint {joint}, but its skin has only {count}")))
            }
            None => Ok(()),
        }
    }

    /// `palette` is empty where there is no skin.
    pub fn pose(&self, weights: &[f32], palette: &[Mat4]) -> Pose {
        let mut pose = self.rest.clone();
        for morph in &self.morphs {
            let Some(&weight) = weights.get(morph.target).filter(|&&weight| weight != 0.0) else { continue };
            let first = morph.first_vertex;
            for (values, offsets) in
                [(&mut pose.positions, &morph.positions), (&mut pose.normals, &morph.normals)]
            {
                values
                    .iter_mut()
                    .skip(first)
                    .zip(offsets)
                    .for_each(|(value, offset)| *value += weight * *offset);
            }
            for (tangent, offset) in pose.tangents.iter_mut().skip(first).zip(&morph.tangents) {
                *tangent += (weight * *offset).extend(0.0);
            }
        }
        for (vertices, binding) in self.bindings.iter().filter(|_| !palette.is_empty()) {
            for (i, vertex) in vertices.clone().enumerate() {
                let influences = &binding.influences[i * binding.per_vertex..][..binding.per_vertex];
                let moving = influences.iter().filter(|influence| influence.weight > 0.0);
                let matrices = moving.map(|influence| palette[influence.joint as usize] * influence.weight);
                skin_vertex(
                    &mut pose,
                    vertex,
                    matrices.reduce(|sum, matrix| sum + matrix).unwrap_or(palette[0]),
                );
            }
        }
        pose.normals.iter_mut().for_each(|normal| *normal = normal.normalize_or_zero());
        for tangent in &mut pose.tangents {
            *tangent =
                tangent.truncate().try_normalize().map(|unit| unit.extend(tangent.w)).unwrap_or_default();
        }
        pose
    }
}

#[inline]
fn skin_vertex(pose: &mut Pose, vertex: usize, matrix: Mat4) {
    let linear = Mat3A::from_mat4(matrix);
    pose.positions[vertex] = linear * pose.positions[vertex] + matrix.w_axis.truncate();
    if let Some(normal) = pose.normals.get_mut(vertex) {
        // The cofactors are the inverse transpose up to a factor, and exist at a scale of zero too.
        let Mat3A { x_axis: x, y_axis: y, z_axis: z } = linear;
        *normal =
            Mat3A::from_cols(y.cross(z), z.cross(x), x.cross(y)) * *normal * linear.determinant().signum();
    }
    if let Some(tangent) = pose.tangents.get_mut(vertex) {
        *tangent = (linear * tangent.truncate()).extend(tangent.w);
    }
}
