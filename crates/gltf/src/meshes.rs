//! Decodes the meshes that are placed, with their materials, in the forms that their nodes need.

use std::collections::BTreeSet;
use std::sync::Arc;

use lampgrid_scene::{Bounds, Deformer, Handle, Mesh, Part, Scene};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::data::Data;
use crate::error::{Result, Within};
use crate::geometry::{self, DecodedMesh};
use crate::json::Index;
use crate::layout::{Layout, PlannedInstance};
use crate::material::{MaterialKey, MaterialPlan, Materials};
use crate::tree::Tree;

/// How a node uses its mesh.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MeshUse {
    mesh: Index,
    is_deformed: bool,
    casts_shadow: bool,
}

impl MeshUse {
    pub fn of(tree: &Tree, layout: &Layout, planned: &PlannedInstance) -> Self {
        Self {
            mesh: planned.mesh,
            is_deformed: layout.deformations.contains_key(&planned.ordinal),
            casts_shadow: tree.nodes[planned.ordinal as usize].casts_shadow,
        }
    }
}

pub enum MeshForm {
    /// In the scene, with the box that counts towards the scene's.
    Rigid(Handle<Mesh>, Bounds),
    /// For each deformed node to copy. The mesh has no pose.
    Deformable(Box<Mesh>, Arc<Deformer>),
}

pub struct Meshes {
    pub forms: FxHashMap<MeshUse, MeshForm>,
    pub materials: Materials,
}

pub fn add_all(data: &Data, tree: &Tree, layout: &Layout, scene: &mut Scene) -> Result<Meshes> {
    let nodes = layout.instances.chunk_by(|a, b| a.ordinal == b.ordinal);
    let mut uses: Vec<MeshUse> = nodes.map(|of_node| MeshUse::of(tree, layout, &of_node[0])).collect();
    uses.sort_unstable();
    uses.dedup();
    let by_mesh: Vec<&[MeshUse]> = uses.chunk_by(|a, b| a.mesh == b.mesh).collect();

    let plan = MaterialPlan::new(data, used_materials(data, &uses)?)?;
    let least_bytes = by_mesh.iter().map(|uses| layout.outline(uses[0].mesh).least_bytes);
    let admitted = data.budget.borrow(least_bytes.fold(0, u64::saturating_add));
    admitted.within("the set of", format_args!("{} meshes", by_mesh.len()))?;

    let decoded: Vec<_> = by_mesh.par_iter().map(|uses| DecodedMesh::read(data, uses[0].mesh)).collect();
    let decoded = decoded.into_iter().collect::<Result<Vec<_>>>()?;
    let mut meshes = Meshes { forms: FxHashMap::default(), materials: plan.add_to(data, scene)? };
    for (uses, decoded) in by_mesh.into_iter().zip(decoded) {
        meshes.add(data, layout, uses, decoded, scene).within("mesh", uses[0].mesh)?;
    }
    Ok(meshes)
}

fn used_materials(data: &Data, uses: &[MeshUse]) -> Result<BTreeSet<MaterialKey>> {
    let mut used = BTreeSet::new();
    for &MeshUse { mesh, casts_shadow, .. } in uses {
        used.extend(
            geometry::materials_of(data, mesh)?.into_iter().map(|index| MaterialKey { index, casts_shadow }),
        );
    }
    Ok(used)
}

impl Meshes {
    /// Adds one mesh for all of its `uses`. The last takes it, and the others get copies.
    fn add(
        &mut self,
        data: &Data,
        layout: &Layout,
        uses: &[MeshUse],
        mut decoded: DecodedMesh,
        scene: &mut Scene,
    ) -> Result<()> {
        let deformer =
            uses.iter().any(|used| used.is_deformed).then(|| decoded.take_deformer()).transpose()?;
        for used in uses {
            let mut mesh = if Some(used) == uses.last() {
                std::mem::take(&mut decoded.mesh)
            } else {
                spend_on_copy(data, &decoded.mesh, decoded.mesh.pose.positions.len())?;
                decoded.mesh.clone()
            };
            let part = |&(triangles, index): &(u32, Option<Index>)| {
                let key = MaterialKey { index, casts_shadow: used.casts_shadow };
                Part { triangles, material: self.materials.handle(key) }
            };
            mesh.parts = decoded.parts.iter().map(part).collect();
            let form = match deformer.as_ref().filter(|_| used.is_deformed) {
                Some(deformer) => {
                    mesh.pose = Default::default();
                    MeshForm::Deformable(Box::new(mesh), deformer.clone())
                }
                None => {
                    let handle = scene.add_mesh(mesh)?;
                    MeshForm::Rigid(
                        handle,
                        trusted(layout.outline(used.mesh).bounds, scene.mesh_bounds(handle)),
                    )
                }
            };
            self.forms.insert(*used, form);
        }
        Ok(())
    }
}

/// Accounts for a copy of `mesh` with this many vertices.
pub fn spend_on_copy(data: &Data, mesh: &Mesh, vertices: usize) -> Result<()> {
    /// A position, a normal, a tangent, two pairs of texture coordinates and a colour.
    type FullVertex = [f32; 3 + 3 + 4 + 2 * 2 + 4];
    data.budget.spend::<FullVertex>(vertices)?;
    data.budget.spend::<[u32; 3]>(mesh.triangles.len())
}

/// A subscene knows only the declared boxes of other parts' meshes, and must frame the same view
/// as the whole. So those count here too, unless they are plainly wrong.
fn trusted(declared: Bounds, found: Bounds) -> Bounds {
    let slack = 0.01 * found.size().max_element();
    let holds =
        (declared.min - slack).cmple(found.min).all() && (declared.max + slack).cmpge(found.max).all();
    if holds { declared } else { found }
}
