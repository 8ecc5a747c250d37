//! The rest poses, skins and morph targets of deformed meshes, as `shaders/deform.wgsl` reads them.

use std::sync::Arc;

use bytemuck::Zeroable;
use glam::{Vec3, Vec4};
use lampgrid_scene::{Deformer, Mesh};
use rustc_hash::FxHashMap;

use super::meshes::pack_color;
use crate::encoder::{Buffer, Result};
use crate::gpu::Gpu;
use crate::interface::{JointInfluence, MorphOffset, RestVertex};

/// Each deformer once, however many meshes share it.
#[derive(Default)]
pub(super) struct RestPoses {
    vertices: Vec<RestVertex>,
    influences: Vec<JointInfluence>,
    morph_offsets: Vec<MorphOffset>,
    /// By a deformer's address: the meshes' colours that it has been packed with, and where.
    packed: FxHashMap<usize, Vec<(Vec<Vec4>, u32)>>,
}

pub(super) struct DeviceRestPoses {
    pub vertices: Buffer<RestVertex>,
    pub influences: Buffer<JointInfluence>,
    pub morph_offsets: Buffer<MorphOffset>,
}

/// By vertex.
fn morph_offsets(deformer: &Deformer) -> Vec<Vec<MorphOffset>> {
    let rest = deformer.rest();
    let mut by_vertex = vec![Vec::new(); rest.positions.len()];
    for morph in deformer.morphs() {
        let normals = if rest.normals.is_empty() { &[][..] } else { &morph.normals };
        let tangents = if rest.tangents.is_empty() { &[][..] } else { &morph.tangents };
        let lists = [&morph.positions, normals, tangents];
        for index in 0..lists.iter().map(|list| list.len()).max().unwrap_or(0) {
            let offsets = lists.map(|list| list.get(index).copied().unwrap_or_default());
            if offsets != [Vec3::ZERO; 3] {
                let [position, normal, tangent] = offsets.map(Vec3::into);
                let weight_index = u32::try_from(morph.target).unwrap_or(u32::MAX);
                let offset = MorphOffset { position, weight_index, normal, tangent, ..Zeroable::zeroed() };
                by_vertex[morph.first_vertex + index].push(offset);
            }
        }
    }
    by_vertex
}

impl RestPoses {
    /// The index of its first vertex. The deformer must outlive this.
    pub fn place_of(&mut self, deformer: &Arc<Deformer>, mesh: &Mesh) -> u32 {
        let variants = self.packed.entry(Arc::as_ptr(deformer).addr()).or_default();
        if let Some(&(_, first)) = variants.last().filter(|(colors, _)| *colors == mesh.colors) {
            return first;
        }
        let first = self.vertices.len() as u32;
        variants.push((mesh.colors.clone(), first));
        let rest = deformer.rest();
        for (index, offsets) in morph_offsets(deformer).into_iter().enumerate() {
            let starts = [self.influences.len(), self.morph_offsets.len()];
            let influences = deformer.influences(index).iter();
            self.influences
                .extend(influences.map(|it| JointInfluence { joint: it.joint, weight: it.weight }));
            self.morph_offsets.extend(offsets);
            let tangent = rest.tangents.get(index).copied().unwrap_or_default();
            let [color_low, color_high] = pack_color(mesh, index);
            self.vertices.push(RestVertex {
                position: rest.positions[index].into(),
                handedness: tangent.w,
                normal: rest.normals.get(index).copied().unwrap_or_default().into(),
                color_low,
                tangent: tangent.truncate().into(),
                color_high,
                lists: [starts[0], starts[1], self.influences.len(), self.morph_offsets.len()]
                    .map(|it| it as u32),
            });
        }
        first
    }

    pub fn upload(self, gpu: &mut Gpu) -> Result<DeviceRestPoses> {
        Ok(DeviceRestPoses {
            vertices: gpu.upload("the rest poses", &self.vertices)?,
            influences: gpu.upload("the skins", &self.influences)?,
            morph_offsets: gpu.upload("the morph targets", &self.morph_offsets)?,
        })
    }
}
