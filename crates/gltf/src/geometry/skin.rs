//! A skin's joints, and the matrices that they give.

use glam::{DMat4, DVec3, Mat3, Mat3A, Mat4, Vec3, Vec3A};
use lampgrid_scene::{Deformer, Transform};

use crate::data::Data;
use crate::error::{Result, Within, invalid};
use crate::json::{Index, Shape};
use crate::tree::{Tree, transform_of};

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

    /// Returns where the instance goes, and appends what each joint does to the mesh within it. The
    /// instance follows the first joint, so that vertices stay small far from the origin. It is mirrored
    /// if its node is, which keeps the fronts of triangles where glTF puts them.
    pub fn palette(
        &self,
        world_of: impl Fn(u32) -> Transform,
        mirrored: bool,
        matrices: &mut Vec<Mat4>,
    ) -> Transform {
        let origin: DVec3 = world_of(self.joints[0]).translation;
        let flip = Vec3::new(if mirrored { -1.0 } else { 1.0 }, 1.0, 1.0);
        let column = |axis: Vec3A, w: f32| (axis * Vec3A::from(flip)).extend(w);
        matrices.extend(self.joints.iter().zip(&self.joint_from_mesh).map(|(&joint, joint_from_mesh)| {
            let world = world_of(joint);
            let linear = Mat3A::from(world.linear) * Mat3A::from(joint_from_mesh.linear);
            let offset = world.translation + world.linear.as_dmat3() * joint_from_mesh.translation - origin;
            Mat4::from_cols(
                column(linear.x_axis, 0.0),
                column(linear.y_axis, 0.0),
                column(linear.z_axis, 0.0),
                column(offset.as_vec3a(), 1.0),
            )
        }));
        Transform { linear: Mat3::from_diagonal(flip), translation: origin }
    }

    pub fn check_joints(&self, deformer: &Deformer) -> Result<()> {
        let count = self.joints.len();
        if deformer.joint_count() > count {
            let joint = deformer.joint_count() - 1;
            return Err(invalid(format_args!("its mesh uses joint {joint}, but its skin has only {count}")));
        }
        Ok(())
    }
}
