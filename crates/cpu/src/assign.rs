use lampgrid_cluster::{Capacity, Cell, CellId, CellLists, Options};
use lampgrid_frame::RenderError;
use lampgrid_scene::LightId;
use rustc_hash::FxHashMap;

use crate::stage::Stage;

/// Distinct cells, numbered as they are first met.
#[derive(Clone, Default)]
pub(crate) struct CellSet {
    pub cells: Vec<Cell>,
    ids: FxHashMap<Cell, CellId>,
}

impl CellSet {
    pub fn insert(&mut self, cell: Cell) -> CellId {
        *self.ids.entry(cell).or_insert_with(|| {
            self.cells.push(cell);
            CellId(self.cells.len() as u32 - 1)
        })
    }

    pub fn find(&self, cell: Cell) -> Option<CellId> {
        self.ids.get(&cell).copied()
    }
}

/// The cells that some points occupy, and their lights.
pub(crate) struct Clusters {
    pub occupied: CellSet,
    pub lists: CellLists,
    of_points: Vec<Option<CellId>>,
}

impl Clusters {
    pub fn of_point(&self, point: usize) -> &[LightId] {
        self.of_points[point].map_or(&[], |cell| self.lists.get(cell))
    }
}

impl Stage<'_> {
    pub fn assign(
        &self,
        points: impl Iterator<Item = Option<glam::Vec3>>,
        capacity: Capacity,
    ) -> Result<Clusters, RenderError> {
        let mut occupied = CellSet::default();
        let of_points = points
            .map(|point| Some(occupied.insert(self.plan.grid.cell_at(self.in_world(point?)))))
            .collect();
        Ok(Clusters { lists: self.lists(&occupied.cells, capacity)?, occupied, of_points })
    }

    pub fn lists(&self, cells: &[Cell], capacity: Capacity) -> Result<CellLists, RenderError> {
        let options = Options::from(capacity)
            .with_impact(self.settings.ranking.into())
            .with_cutoff(self.plan.cutoff_lux);
        let lights = self.scene.lights().iter().map(|(handle, light)| (handle.id(), *light));
        let mut lists = CellLists::default();
        lists
            .assign(
                &self.plan.grid,
                cells,
                lights,
                &options.with_order(self.settings.order.unwrap_or_default()),
            )
            .map_err(|_| {
                RenderError::Invalid("the cells' lists are too long; use larger cells or a higher cut-off")
            })?;
        Ok(lists)
    }
}
