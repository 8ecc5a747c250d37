//! Makes room for one band's masks, and writes them.

use lampgrid_frame::RenderError;

use super::Passes;
use crate::engine::{Masks, Occlusion};
use crate::gpu::{Commands, Groups, Result};
use crate::room::Counters;
use crate::shaders::feature::{HYBRID, REST, SHADOWS, SOFT};
use crate::shaders::{
    REACH_BY_MAPS, REACH_BY_QUERIES, REACH_BY_RAYS, REACH_WITHOUT_PAGES, SLOTS_OF_TILES, shared,
};

const MOST_SUSPECTS: u64 = 1 << 23;

shared! {
    struct Band {
        first_row: u32,
        rows: u32,
        room: u32,
        slots: u32,
    }

    struct Reach {
        first_row: u32,
        slots: u32,
    }
}

impl Passes<'_> {
    pub(super) fn reach(&self, commands: &mut Commands, (first_row, rows): (u32, u32)) -> Result<()> {
        let region = self.view.region();
        let columns = region.width.div_ceil(8);
        // Lavapipe 22 ends an invocation's loops after 65,535 turns, so there it takes few rays.
        let slots = match (commands.device.is_software(), self.plan.soft) {
            (true, true) => 1,
            (true, false) => 32,
            (false, _) => 1 << 24,
        };
        commands.buffer("mask_tiles", 8 * u64::from(columns) * u64::from(region.height.div_ceil(8)))?;
        commands.buffer("masks", 4 * self.room.mask_words)?;
        if slots < 32 {
            commands.fill(&[("masks", 4 * self.room.mask_words, 0)])?;
        }
        if first_row > 0 {
            commands.write("counters", std::mem::offset_of!(Counters, band_words) as u64, &0u32)?;
        }
        commands.write("reach_groups", 0, &[columns, rows, 1])?;
        let band = Band { first_row, rows, room: self.room.mask_words as u32, slots };
        commands.dispatch(&SLOTS_OF_TILES, 0, &band, Groups::Pixels(columns, rows))?;
        commands.end_pass("slots");

        self.write_masks(commands, &Reach { first_row, slots }, rows)?;
        commands.end_pass("reach");
        Ok(())
    }

    fn write_masks(&self, commands: &mut Commands, job: &Reach, rows: u32) -> Result<()> {
        let (groups, traced) =
            (Groups::From("reach_groups"), self.ray_features() | self.features(SOFT | REST));
        if let Some(Occlusion::Written(write)) = self.occlusion {
            commands.fill(&[("masks", 4 * self.room.mask_words, 0)])?;
            let rows = 8 * job.first_row..(8 * (job.first_row + rows)).min(self.view.region().height);
            let masks = Masks::of(commands.resources(), self.plan, rows).ok_or(RenderError::NoFrame)?;
            commands.hand_over(|raw| write(raw, &masks));
            return Ok(());
        }
        commands.with("masks_out", "masks")?;
        if self.plan.changes.is_some() {
            commands.write("page_state", 0, &[0_u32; 3])?;
            commands.dispatch(&REACH_BY_MAPS, self.features(REST | HYBRID), job, groups)?;
            commands.with("masks_out", "masks")?;
            return commands.dispatch(
                &REACH_WITHOUT_PAGES,
                traced | self.features(HYBRID),
                job,
                Groups::From("page_state"),
            );
        }
        if let Some(top) = &self.resident.structures.top {
            return commands.with_structure("structure", top).dispatch(
                &REACH_BY_QUERIES,
                traced,
                job,
                groups,
            );
        }
        let suspects = 8 * (self.room.mask_words / 2).next_power_of_two().min(MOST_SUSPECTS);
        if commands.buffer("suspects", suspects)? {
            commands.fill(&[("suspects", suspects, u32::MAX)])?;
        }
        commands.dispatch(&REACH_BY_RAYS, traced | self.features(SHADOWS), job, groups)
    }
}
