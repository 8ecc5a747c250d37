use glam::DVec3;
use lampgrid_grid::{Cell, Footprint, Grid, Tile};
use lampgrid_light::{Light, LightId};

use crate::lister::{Job, Lister};
use crate::runs::Runs;
use crate::tiles::{Cover, Tiles};
use crate::{ClusterError, Options, Order, Span, lit};

/// The lights of every cell of a grid. A light's id is its index in the list that was assigned.
///
/// Only cells that a point or spot light covers are stored. All others share one list, of the
/// directional lights.
#[derive(Clone, Debug)]
pub struct Clusters {
    pub(crate) grid: Grid,
    pub(crate) options: Options,
    pub(crate) lights: Vec<Light>,
    pub(crate) tiles: Tiles,
    pub(crate) lister: Lister,
    /// Cell `bit` of tile `n` has list `64 * n + bit`, which is empty if the cell is not stored.
    pub(crate) lists: Runs<LightId>,
    elsewhere: Span,
    /// Cell-light pairs in stored cells, kept or dropped.
    pub(crate) pairs: u64,
    /// How many spans, ids and covers the last build made.
    built_size: usize,
    /// Scratch for edits.
    pub(crate) new_tiles: Vec<(Tile, u64)>,
    pub(crate) full_list: Vec<LightId>,
}

impl Clusters {
    /// A light is refused if the box around it holds more cells than this: 2,048² or about 161³.
    /// [`CellLists`](crate::CellLists) has no such limit.
    pub const MAX_CELLS_PER_LIGHT: u64 = 1 << 22;

    /// Assigns `lights` to all the cells that they cover. The options may be just a
    /// [`Capacity`](crate::Capacity).
    pub fn assign(grid: &Grid, lights: &[Light], options: impl Into<Options>) -> Result<Self, ClusterError> {
        let mut clusters = Self {
            grid: *grid,
            options: options.into(),
            lights: Vec::new(),
            tiles: Tiles::default(),
            lister: Lister::default(),
            lists: Runs::default(),
            elsewhere: Span::default(),
            pairs: 0,
            built_size: 0,
            new_tiles: Vec::new(),
            full_list: Vec::new(),
        };
        clusters.options.validate()?;
        clusters.reassign(lights)?;
        Ok(clusters)
    }

    /// Starts again with other lights, in the same memory. After an error there are no lights.
    pub fn reassign(&mut self, lights: &[Light]) -> Result<(), ClusterError> {
        self.lights.clear();
        self.lights.extend_from_slice(lights);
        let outcome = self.build();
        if outcome.is_err() {
            self.lights.clear();
            self.build()?;
        }
        outcome
    }

    /// The lights of the cell around `position`, in ascending order.
    #[inline]
    pub fn at(&self, position: DVec3) -> &[LightId] {
        self.get(self.grid.cell_at(position))
    }

    /// The lights of `cell`, in ascending order.
    #[inline]
    pub fn get(&self, cell: Cell) -> &[LightId] {
        &self.lists.items[self.span(cell).range()]
    }

    /// Where the list of `cell` lies in [`ids`](Self::ids). A table to upload for a box of cells is
    /// `cells.cells().map(|cell| clusters.span(cell))`.
    #[inline]
    pub fn span(&self, cell: Cell) -> Span {
        let (tile, bit) = Tile::of(cell);
        let span = self.tiles.number(tile).map(|tile| self.lists.spans[64 * tile as usize + bit as usize]);
        span.filter(|span| span.count > 0).unwrap_or(self.elsewhere)
    }

    /// The stored cells and their spans, in no set order.
    pub fn spans(&self) -> impl Iterator<Item = (Cell, Span)> {
        let cells = self.tiles.list.iter().flat_map(|&(tile, _)| (0..64).map(move |bit| tile.cell(bit)));
        cells.zip(self.lists.spans.iter().copied()).filter(|(_, span)| span.count > 0)
    }

    /// The span of every cell that is not stored.
    pub fn span_elsewhere(&self) -> Span {
        self.elsewhere
    }

    /// Every list. Edits leave gaps between them, which no span points into.
    #[inline]
    pub fn ids(&self) -> &[LightId] {
        &self.lists.items
    }

    /// How many cell-light pairs the capacity left out of the stored cells.
    pub fn dropped(&self) -> u64 {
        self.lister.dropped
    }

    /// The grid.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The lights, by id.
    pub fn lights(&self) -> &[Light] {
        &self.lights
    }

    pub(crate) fn build(&mut self) -> Result<(), ClusterError> {
        self.tiles.clear();
        self.lists.clear();
        self.lister.reset(&self.lights);
        self.pairs = 0;
        for (light, source) in (0..).zip(&self.lights) {
            let Some(footprint) = &checked_footprint(&self.grid, &self.options, LightId(light), source)?
            else {
                continue;
            };
            footprint.for_each_tile(|tile, cells| {
                let tile = self.tiles.add(tile, cells);
                self.tiles.found.push(Cover { tile, light, cells });
                self.pairs += u64::from(cells.count_ones());
            });
            self.options.admit(self.pairs)?;
        }
        let sun_pairs = self.tiles.cell_count() * self.lister.suns.len() as u64;
        self.pairs += sun_pairs;
        self.options.admit(self.pairs)?;
        if self.options.order == Order::CellMajor {
            // An unbounded grid has no list of cells to walk, so the pass above serves to make one.
            self.tiles.find(&self.grid, &self.lights, &self.options, sun_pairs)?;
        }
        self.tiles.sort();

        let job = Job { grid: &self.grid, lights: &self.lights, options: &self.options };
        let Runs { spans, items, .. } = &mut self.lists;
        items.extend_from_slice(&self.lister.suns);
        self.elsewhere = Span { offset: 0, count: self.lister.keep_strongest(job, Cell::default(), items) };
        items.truncate(self.elsewhere.count as usize);
        for (number, &tile) in self.tiles.list.iter().enumerate() {
            spans.extend_from_slice(&self.lister.list(job, tile, self.tiles.covers.get(number), items));
        }
        self.built_size = self.size();
        Ok(())
    }

    /// Whether edits have doubled the memory in use, so that a build should close the gaps.
    pub(crate) fn is_bloated(&self) -> bool {
        self.size() > (2 * self.built_size + 4096).min(self.built_size + (1 << 29))
    }

    fn size(&self) -> usize {
        self.lists.spans.len() + self.lists.items.len() + self.tiles.covers.items.len()
    }
}

/// The footprint of a light that is valid and not too wide.
#[inline]
pub(crate) fn checked_footprint(
    grid: &Grid,
    options: &Options,
    id: LightId,
    light: &Light,
) -> Result<Option<Footprint>, ClusterError> {
    lit::validate(id, light)?;
    match lit::footprint(grid, light, options.cutoff_lux) {
        Some(wide) if wide.bounds().count() > Clusters::MAX_CELLS_PER_LIGHT => Err(ClusterError::TooWide(id)),
        footprint => Ok(footprint),
    }
}
