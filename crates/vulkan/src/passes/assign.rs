//! Lists the occupied cells, gives each its lights, and gives each pixel its cell's list.

use lampgrid_frame::{Order, Ranking, Settings};

use super::Passes;
use crate::gpu::{Commands, Groups, Result};
use crate::shaders::feature::FRUSTUM;
use crate::shaders::{
    ASSIGN_BY_CELL, ASSIGN_BY_LIGHT, ASSIGN_DROP, ASSIGN_ROOM, ASSIGN_SORT, ASSIGN_WIDE, OCCUPY,
    SLOTS_OF_PIXELS, shared,
};

shared! {
    struct Occupy {
        first: u32,
        end: u32,
    }

    struct Assign {
        storing: u32,
        lights: u32,
        by_distance: u32,
    }
}

pub(super) fn order(settings: &Settings) -> Order {
    // A light cannot walk through the frustum's cells, only try them all.
    let in_frustum = settings.assign == lampgrid_frame::Assign::Frustum;
    settings.order.unwrap_or(if in_frustum { Order::CellMajor } else { Order::LightMajor })
}

impl Passes<'_> {
    /// Leaves an empty table, so that blended surfaces find their lights in the trees.
    pub(super) fn without_cells(&self, commands: &mut Commands) -> Result<()> {
        commands.fill(&[("cell_table", 0, u32::MAX), ("cells", 0, 0)])
    }

    pub(super) fn assign(&self, commands: &mut Commands) -> Result<()> {
        let (room, features) = (self.room, self.features(FRUSTUM));
        let table = 4 * (2 * room.cells).next_power_of_two();
        commands.fill(&[
            ("claims", table, u32::MAX),
            ("cell_table", table, u32::MAX),
            ("bricks", table / 2, 0),
            ("cell_counts", 4 * room.cells, 0),
        ])?;
        commands.buffer("cells", 32 * room.cells)?;
        commands.buffer("pairs", 8 * room.pairs)?;
        commands.buffer("lists", 4 * room.pairs)?;
        commands.buffer("pixel_lists", 8 * self.pixels())?;
        commands.dispatch(&OCCUPY, features, &Occupy { first: 13, end: 14 }, self.each_pixel())?;
        if self.settings.blends_overflow() {
            commands.dispatch(&OCCUPY, features, &Occupy { first: 0, end: 27 }, self.each_pixel())?;
        }
        commands.end_pass("occupy");

        let (lights, by_distance) =
            (self.scene.lights().index_end(), u32::from(self.settings.ranking == Ranking::Distance));
        let job = |storing| Assign { storing, lights, by_distance };
        commands.buffer("wide_lights", 4 * u64::from(lights))?;
        let wide_groups = if commands.device.is_software() { 256 } else { 2048 };
        let find = |commands: &mut Commands, job: Assign| match order(self.settings) {
            Order::LightMajor => {
                commands.dispatch(&ASSIGN_BY_LIGHT, features, &job, Groups::Items(8 * u64::from(lights)))?;
                commands.dispatch(&ASSIGN_WIDE, features, &job, Groups::Items(64 * wide_groups))
            }
            _ => commands.dispatch(&ASSIGN_BY_CELL, features, &job, Groups::Items(room.cells)),
        };
        find(commands, job(0))?;
        commands.dispatch(&ASSIGN_ROOM, 0, &(), Groups::Items(room.cells))?;
        find(commands, job(1))?;
        if self.settings.capacity.limit().is_some() {
            commands.dispatch(&ASSIGN_DROP, features, &job(1), Groups::Items(room.pairs))?;
        }
        commands.dispatch(&ASSIGN_SORT, 0, &(), Groups::Items(room.pairs))?;
        commands.end_pass("assign");
        commands.dispatch(&SLOTS_OF_PIXELS, features, &(), self.each_pixel())?;
        commands.end_pass("slots");
        Ok(())
    }
}
