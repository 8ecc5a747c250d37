//! Finds the cell of each receiver, and the lights of those cells.

use glam::Vec3;
use lampgrid_cluster::{Capacity, Cell, CellId, CellLists, Options};
use lampgrid_frame::RenderError;
use lampgrid_scene::LightId;
use rustc_hash::FxHashMap;

use crate::lighting::Lighting;

const TOO_LONG: RenderError =
    RenderError::Invalid("the cells' lists are too long; use larger cells or a higher cut-off");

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
    point_cells: Vec<Option<CellId>>,
}

impl Clusters {
    pub fn point_count(&self) -> usize {
        self.point_cells.len()
    }

    pub fn lights_at(&self, point: usize) -> &[LightId] {
        self.point_cells[point].map_or(&[], |cell| self.lists.get(cell))
    }

    pub fn share_a_cell(&self, point: usize, other: usize) -> bool {
        self.point_cells[point] == self.point_cells[other]
    }

    pub fn longest_list(&self) -> usize {
        self.lists.spans().iter().map(|span| span.range().len()).max().unwrap_or(0)
    }
}

/// A point with no position gets no lights.
pub(crate) fn assign(
    lighting: &Lighting,
    positions: impl Iterator<Item = Option<Vec3>>,
    capacity: Capacity,
) -> Result<Clusters, RenderError> {
    let mut occupied = CellSet::default();
    let cells = positions.map(|position| Some(lighting.plan.grid.cell_at(lighting.in_world(position?))));
    let point_cells = cells.map(|cell| Some(occupied.insert(cell?))).collect();
    let lists = list_lights(lighting, &occupied.cells, capacity)?;
    Ok(Clusters { occupied, lists, point_cells })
}

pub(crate) fn list_lights(
    lighting: &Lighting,
    cells: &[Cell],
    capacity: Capacity,
) -> Result<CellLists, RenderError> {
    let options = Options::from(capacity)
        .with_impact(lighting.settings.ranking.into())
        .with_cutoff(lighting.plan.cutoff_lux)
        .with_order(lighting.settings.order.unwrap_or_default());
    let lights = lighting.scene.lights().iter().map(|(handle, light)| (handle.id(), *light));
    let lights = lights.chain(lighting.plan.emitters.bounds().map(|(id, light)| (id, *light)));
    let mut lists = CellLists::default();
    lists.assign(&lighting.plan.grid, cells, lights, &options).map_err(|_| TOO_LONG)?;
    Ok(lists)
}
