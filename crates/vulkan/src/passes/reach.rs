//! Makes room for one band's masks, and writes them.

use super::Passes;
use crate::gpu::{Commands, Groups, Result};
use crate::room::Counters;
use crate::shaders::feature::{REST, SHADOWS, SOFT};
use crate::shaders::{REACH_BY_RAYS, SLOTS_OF_TILES, shared};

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

        let suspects = 8 * (self.room.mask_words / 2).next_power_of_two().min(MOST_SUSPECTS);
        if commands.buffer("suspects", suspects)? {
            commands.fill(&[("suspects", suspects, u32::MAX)])?;
        }
        let features = self.ray_features() | self.features(SHADOWS | SOFT | REST);
        let commands = commands.with("masks_out", "masks")?;
        commands.dispatch(
            &REACH_BY_RAYS,
            features,
            &Reach { first_row, slots },
            Groups::From("reach_groups"),
        )?;
        commands.end_pass("reach");
        Ok(())
    }
}
