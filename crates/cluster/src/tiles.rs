//! The first half of assignment: which lights cover which cells of each tile.

use bytemuck::Zeroable;
use lampgrid_grid::{CellBox, Footprint, Grid, Tile};
use lampgrid_light::Light;
use rustc_hash::FxHashMap;

use crate::lit::footprint;
use crate::runs::Runs;
use crate::tree::BoxTree;
use crate::{ClusterError, Options, Order, Span};

/// The cells of one tile that one light covers. Both are named by their index in a list.
#[derive(Clone, Copy, Debug, Zeroable)]
pub(crate) struct Cover {
    pub tile: u32,
    pub light: u32,
    pub cells: u64,
}

/// The tiles in use, numbered as they were first met, and the lights on each.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tiles {
    numbers: FxHashMap<Tile, u32>,
    /// Each tile, and those of its cells that get a list.
    pub list: Vec<(Tile, u64)>,
    /// For each tile, in ascending order of light, once [`Tiles::sort`] has run.
    pub covers: Runs<Cover>,
    /// Covers as they are found. Those of any one tile must come in ascending order of light.
    pub found: Vec<Cover>,
    tree: BoxTree,
    footprints: Vec<(u32, Footprint)>,
    nearby: Vec<u32>,
}

impl Tiles {
    pub fn clear(&mut self) {
        self.numbers.clear();
        self.list.clear();
        self.covers.clear();
        self.found.clear();
    }

    #[inline]
    pub fn number(&self, tile: Tile) -> Option<u32> {
        self.numbers.get(&tile).copied()
    }

    /// Marks some of a tile's cells as in use, and gives the tile's number.
    #[inline]
    pub fn add(&mut self, tile: Tile, cells: u64) -> u32 {
        let number = self.number(tile).unwrap_or_else(|| self.push(tile));
        self.list[number as usize].1 |= cells;
        number
    }

    #[cold]
    fn push(&mut self, tile: Tile) -> u32 {
        let number = self.list.len() as u32;
        self.numbers.insert(tile, number);
        self.list.push((tile, 0));
        self.covers.spans.push(Span::default());
        number
    }

    /// How many cells are in use.
    pub fn cell_count(&self) -> u64 {
        self.list.iter().map(|(_, cells)| u64::from(cells.count_ones())).sum()
    }

    /// Finds the covers of the cells in use, which already have `pairs` lights in all.
    pub fn find(
        &mut self,
        grid: &Grid,
        lights: &[Light],
        options: &Options,
        pairs: u64,
    ) -> Result<(), ClusterError> {
        self.found.clear();
        let all = self.list.iter().fold(CellBox::EMPTY, |all, (tile, _)| all.union(tile.bounds()));
        let footprints = (0..).zip(lights).filter_map(|(number, light)| {
            let footprint = footprint(grid, light, options.cutoff_lux)?;
            (!footprint.bounds().intersection(all).is_empty()).then_some((number, footprint))
        });
        options.admit(pairs)?;
        match options.order {
            Order::LightMajor => self.find_by_light(footprints, options, pairs),
            Order::CellMajor => self.find_by_cell(footprints, options, pairs),
        }
    }

    fn find_by_light(
        &mut self,
        footprints: impl Iterator<Item = (u32, Footprint)>,
        options: &Options,
        mut pairs: u64,
    ) -> Result<(), ClusterError> {
        self.tree.rebuild(self.list.iter().map(|(tile, _)| tile.bounds()));
        for (light, footprint) in footprints {
            self.tree.search(footprint.bounds(), |tile| {
                let (area, used) = self.list[tile as usize];
                let cells = footprint.in_tile(area, used);
                if cells != 0 {
                    pairs += u64::from(cells.count_ones());
                    self.found.push(Cover { tile, light, cells });
                }
            });
            options.admit(pairs)?;
        }
        Ok(())
    }

    fn find_by_cell(
        &mut self,
        footprints: impl Iterator<Item = (u32, Footprint)>,
        options: &Options,
        mut pairs: u64,
    ) -> Result<(), ClusterError> {
        self.footprints.clear();
        self.footprints.extend(footprints);
        self.tree.rebuild(self.footprints.iter().map(|(_, footprint)| footprint.bounds()));
        for (tile, &(area, used)) in (0..).zip(&self.list) {
            // The cells of a tile share one search of the tree.
            self.nearby.clear();
            self.tree.search(area.bounds(), |near| self.nearby.push(near));
            self.nearby.sort_unstable();
            let nearby = self.nearby.iter().map(|&near| &self.footprints[near as usize]);
            let first = self.found.len();
            self.found.extend(nearby.clone().map(|&(light, _)| Cover { tile, light, cells: 0 }));
            for bit in Tile::bits(used) {
                let cell = area.cell(bit);
                for (cover, (_, footprint)) in self.found[first..].iter_mut().zip(nearby.clone()) {
                    let covered = u64::from(footprint.covers(cell));
                    cover.cells |= covered << bit;
                    pairs += covered;
                }
            }
            self.found.extract_if(first.., |cover| cover.cells == 0).for_each(drop);
            options.admit(pairs)?;
        }
        Ok(())
    }

    /// Groups what was found by tile, keeping its order.
    pub fn sort(&mut self) {
        let Runs { spans, items, .. } = &mut self.covers;
        for cover in &self.found {
            spans[cover.tile as usize].count += 1;
        }
        let mut offset = 0;
        for span in spans.iter_mut() {
            span.offset = offset;
            offset += std::mem::take(&mut span.count);
        }
        items.resize(self.found.len(), Cover::zeroed());
        for cover in &self.found {
            let span = &mut spans[cover.tile as usize];
            items[(span.offset + span.count) as usize] = *cover;
            span.count += 1;
        }
    }
}
