//! Edits to single lights, which touch only the cells whose lists change.

use lampgrid_grid::{CellBox, Tile};
use lampgrid_light::{Light, LightId};

use crate::clusters::checked_footprint;
use crate::lister::Job;
use crate::lit::{footprint, is_sun};
use crate::tiles::Cover;
use crate::{ClusterError, Clusters, Span};

impl Clusters {
    /// Moves or otherwise replaces one light. Every cell then has the list that a fresh assignment
    /// would give it. On an error the lights stay as they were.
    ///
    /// The cost follows the cells that change. It is that of [`reassign`](Self::reassign) when a
    /// directional light comes, goes or may change rank, and whenever edits have doubled the memory.
    pub fn set(&mut self, id: LightId, light: Light) -> Result<(), ClusterError> {
        let old = *self.lights.get(id.0 as usize).ok_or(ClusterError::Missing(id))?;
        let new_footprint = checked_footprint(&self.grid, &self.options, id, &light)?;
        self.lights[id.0 as usize] = light;
        if is_sun(&old)
            && is_sun(&light)
            && self.lister.suns.len() <= self.options.capacity.most_lights() as usize
        {
            return Ok(());
        }

        let mut new_tiles = std::mem::take(&mut self.new_tiles);
        new_tiles.clear();
        new_footprint
            .inspect(|footprint| footprint.for_each_tile(|tile, cells| new_tiles.push((tile, cells))));
        let most_added = 64 * new_tiles.len() as u64 * (1 + self.lister.suns.len() as u64);
        let mut outcome = Ok(());
        if is_sun(&old)
            || is_sun(&light)
            || self.is_bloated()
            || self.options.admit(self.pairs + most_added).is_err()
        {
            outcome = self.build();
        } else {
            let old_bounds = footprint(&self.grid, &old, self.options.cutoff_lux).map(|old| old.bounds());
            self.replace_covers(id, old_bounds.unwrap_or(CellBox::EMPTY), &mut new_tiles);
        }
        self.new_tiles = new_tiles;
        if outcome.is_err() {
            self.lights[id.0 as usize] = old;
            self.build()?;
        }
        outcome
    }

    /// Adds a light after the last, and gives its id.
    pub fn push(&mut self, light: Light) -> Result<LightId, ClusterError> {
        let id = LightId(self.lights.len() as u32);
        self.lights.push(dark());
        self.set(id, light).map(|()| id).inspect_err(|_| self.lights.truncate(id.0 as usize))
    }

    /// Takes a light out of every cell by making it dark. Other ids stay, and [`set`](Self::set) can
    /// use this one again.
    pub fn remove(&mut self, id: LightId) -> Result<(), ClusterError> {
        self.set(id, dark())
    }

    fn replace_covers(&mut self, id: LightId, old_bounds: CellBox, new_tiles: &mut [(Tile, u64)]) {
        new_tiles.sort_unstable();
        for tile in Tile::over(old_bounds) {
            if new_tiles.binary_search_by_key(&tile, |&(tile, _)| tile).is_err()
                && let Some(number) = self.tiles.number(tile)
            {
                self.set_cover(Cover { tile: number, light: id.0, cells: 0 });
            }
        }
        for &mut (tile, cells) in new_tiles {
            let tile = self.tiles.add(tile, cells);
            self.lists.spans.resize(64 * self.tiles.list.len(), Span::default());
            self.set_cover(Cover { tile, light: id.0, cells });
        }
    }

    /// Changes which cells of one tile a light covers.
    fn set_cover(&mut self, new: Cover) {
        let tile = new.tile as usize;
        let id = LightId(new.light);
        let covers = &mut self.tiles.covers;
        let held = covers.get_mut(tile).iter_mut().find(|cover| cover.light == new.light);
        let old = held.map_or(0, |held| std::mem::replace(&mut held.cells, new.cells));
        if old == 0 && new.cells != 0 {
            covers.insert(tile, new, |cover| cover.light > new.light);
        } else if old != 0 && new.cells == 0 {
            covers.remove(tile, |cover| cover.light == new.light);
        }

        let capacity = self.options.capacity.most_lights();
        let suns = self.lister.suns.len() as u32;
        let may_be_full = covers.get(tile).len() + suns as usize >= capacity as usize;
        // In a full cell the light may gain or lose its place, even if it covers the cell as before.
        for bit in Tile::bits(if may_be_full { old | new.cells } else { old ^ new.cells }) {
            let run = 64 * tile + bit as usize;
            let was = old >> bit & 1;
            let is = new.cells >> bit & 1;
            let count = self.lists.spans[run].count;
            if count >= capacity || (suns > 0 && count <= suns + 1) {
                self.relist(tile, bit, was, is);
            } else if is > was {
                self.lists.insert(run, id, |&other| other > id);
                self.pairs += 1;
            } else if was > is {
                self.lists.remove(run, |&other| other == id);
                self.pairs -= 1;
            }
        }
    }

    /// Makes one cell's list afresh. `was` and `is` are 1 if the edited light did and does cover it.
    fn relist(&mut self, tile: usize, bit: u32, was: u64, is: u64) {
        let list = &mut self.full_list;
        let suns = self.lister.suns.len() as u64;
        list.clear();
        let covers = self.tiles.covers.get(tile).iter().filter(|cover| cover.cells >> bit & 1 == 1);
        list.extend(covers.map(|cover| LightId(cover.light)));
        let old_covers = list.len() as u64 + was - is;
        let old_pairs = if old_covers > 0 { old_covers + suns } else { 0 };
        if !list.is_empty() && suns > 0 {
            list.extend_from_slice(&self.lister.suns);
            list.sort_unstable();
        }

        let job = Job { grid: &self.grid, lights: &self.lights, options: &self.options };
        let kept = self.lister.keep_strongest(job, self.tiles.list[tile].0.cell(bit), list) as usize;
        let run = 64 * tile + bit as usize;
        self.pairs = self.pairs - old_pairs + list.len() as u64;
        self.lister.dropped -= old_pairs - u64::from(self.lists.spans[run].count);
        self.lister.dropped += (list.len() - kept) as u64;
        self.lists.resize(run, kept).copy_from_slice(&list[..kept]);
    }
}

fn dark() -> Light {
    Light::point(glam::DVec3::ZERO, 0.0)
}
