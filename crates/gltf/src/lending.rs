//! Chooses what a part of a scene borrows from the others. See [`Options::lend_lamps`](crate::Options).

use lampgrid_scene::{Layers, Material};
use rustc_hash::FxHashMap;

use crate::data::Data;
use crate::error::Result;
use crate::json::Index;
use crate::layout::PlannedInstance;
use crate::tree::Tree;
use crate::{geometry, material};

/// Gives the part's own instances, and those that are lent to it.
pub fn choose(data: &Data, tree: &Tree, instances: &[PlannedInstance]) -> Result<Vec<PlannedInstance>> {
    let mut glowing: FxHashMap<Index, bool> = FxHashMap::default();
    let mut seen_layers = Layers::FIRST.0;
    let mut chosen = Vec::new();
    for planned in instances {
        let glows = match glowing.get(&planned.mesh) {
            Some(&known) => known,
            None => *glowing.entry(planned.mesh).or_insert(glows(data, planned.mesh)?),
        };
        let layers = tree.nodes[planned.ordinal as usize].layers.0;
        if planned.is_own || glows || layers & !seen_layers != 0 {
            chosen.push(*planned);
        }
        seen_layers |= layers;
    }
    Ok(chosen)
}

fn glows(data: &Data, mesh: Index) -> Result<bool> {
    Ok(geometry::materials_of(data, mesh)?.into_iter().flatten().any(|index| {
        let mut factors = Material::default();
        material::set_factors(&data.document.materials[index.get()], &mut factors);
        factors.unlit || factors.emission.max_element() > 0.0
    }))
}
