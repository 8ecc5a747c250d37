use bytemuck::{Pod, Zeroable};
use lampgrid_grid::{Cell, Grid, Tile};
use lampgrid_light::{Light, LightId};

use crate::lister::{Job, Lister};
use crate::tiles::Tiles;
use crate::{ClusterError, Options, Span, lit};

/// A cell's index in the list that was given to [`CellLists::assign`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(transparent)]
pub struct CellId(pub u32);

/// The lights of chosen cells, such as those that visible surfaces occupy.
///
/// Time and memory follow the cells given, however wide the lights are. Keep one of these between
/// frames, and it stops allocating.
///
/// ```
/// use lampgrid_cluster::{CellId, CellLists, Grid, Light, LightId, Options, Plane, glam::DVec3};
///
/// let grid = Grid::layered(Plane::XZ, 2.0)?;
/// let seen = [grid.cell_at(DVec3::splat(50_000.0))];
/// let endless = (LightId(7), Light::point(DVec3::ZERO, 1e9));
/// let mut lists = CellLists::default();
/// lists.assign(&grid, &seen, [endless], &Options::default())?;
/// assert_eq!(lists.get(CellId(0)), [LightId(7)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct CellLists {
    spans: Vec<Span>,
    ids: Vec<LightId>,
    /// The lights in ascending order of id, and their ids.
    lights: Vec<Light>,
    light_ids: Vec<LightId>,
    unsorted: Vec<(LightId, Light)>,
    tiles: Tiles,
    lister: Lister,
    /// The tile of each given cell.
    homes: Vec<u32>,
    /// The spans of the distinct cells, tile by tile, and where each tile's start.
    distinct: Vec<Span>,
    firsts: Vec<u32>,
}

impl CellLists {
    /// Replaces the lists by those of `cells`. Ids may have gaps and come in any order. A cell that is
    /// given twice shares one list. After an error there are no lists.
    pub fn assign(
        &mut self,
        grid: &Grid,
        cells: &[Cell],
        lights: impl IntoIterator<Item = (LightId, Light)>,
        options: &Options,
    ) -> Result<(), ClusterError> {
        self.lights.clear();
        self.light_ids.clear();
        for (id, light) in lights {
            self.lights.push(light);
            self.light_ids.push(id);
        }
        self.build(grid, cells, options)
    }

    /// The lights of a cell, in ascending order; none if there is no such cell.
    #[inline]
    pub fn get(&self, cell: CellId) -> &[LightId] {
        self.spans.get(cell.0 as usize).map_or(&[], |span| &self.ids[span.range()])
    }

    /// Where each cell's list lies in [`ids`](Self::ids), in the order that the cells were given.
    #[inline]
    pub fn spans(&self) -> &[Span] {
        &self.spans
    }

    /// Every list, with no gaps between them.
    #[inline]
    pub fn ids(&self) -> &[LightId] {
        &self.ids
    }

    /// How many cell-light pairs the capacity left out.
    pub fn dropped(&self) -> u64 {
        self.lister.dropped
    }

    fn build(&mut self, grid: &Grid, cells: &[Cell], options: &Options) -> Result<(), ClusterError> {
        self.spans.clear();
        self.ids.clear();
        self.lister.dropped = 0;
        options.validate()?;
        self.check_lights()?;
        self.lister.reset(&self.lights);

        self.tiles.clear();
        self.homes.clear();
        self.homes.extend(
            cells.iter().map(|&cell| Tile::of(cell)).map(|(tile, bit)| self.tiles.add(tile, 1 << bit)),
        );
        let sun_pairs = self.tiles.cell_count().saturating_mul(self.lister.suns.len() as u64);
        self.tiles.find(grid, &self.lights, options, sun_pairs)?;
        self.tiles.sort();

        self.distinct.clear();
        self.firsts.clear();
        let job = Job { grid, lights: &self.lights, options };
        for (number, &(tile, used)) in self.tiles.list.iter().enumerate() {
            let first = self.ids.len();
            let spans = self.lister.list(job, (tile, used), self.tiles.covers.get(number), &mut self.ids);
            self.ids[first..].iter_mut().for_each(|id| *id = self.light_ids[id.0 as usize]);
            self.firsts.push(self.distinct.len() as u32);
            self.distinct.extend(Tile::bits(used).map(|bit| spans[bit as usize]));
        }
        self.spans.extend(cells.iter().zip(&self.homes).map(|(&cell, &home)| {
            let before = self.tiles.list[home as usize].1 & ((1 << Tile::of(cell).1) - 1);
            self.distinct[(self.firsts[home as usize] + before.count_ones()) as usize]
        }));
        Ok(())
    }

    /// Puts the lights in order of id, and refuses bad ones.
    fn check_lights(&mut self) -> Result<(), ClusterError> {
        if !self.light_ids.is_sorted() {
            self.unsorted.extend(self.light_ids.drain(..).zip(self.lights.drain(..)));
            self.unsorted.sort_unstable_by_key(|&(id, _)| id);
            self.light_ids.extend(self.unsorted.iter().map(|&(id, _)| id));
            self.lights.extend(self.unsorted.drain(..).map(|(_, light)| light));
        }
        if let Some(pair) = self.light_ids.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(ClusterError::Duplicate(pair[0]));
        }
        self.light_ids.iter().zip(&self.lights).try_for_each(|(&id, light)| lit::validate(id, light))
    }
}
