//! Reads the masks of a caller's points on the host. `shaders/lib/mask_layout.wgsl` has their layout.

use std::ops::Range;

use glam::Vec3;
use lampgrid_frame::{Bits, RenderError};
use lampgrid_scene::LightId;

use crate::capacities::Band;
use crate::encoder::{Finished, Result};
use crate::gpu::Gpu;
use crate::interface::{TILE_RECEIVERS, TILE_SIDE};
use crate::passes::Inputs;
use crate::passes::reach::Clustered;

/// The planes of red, green and blue, where shadows are tinted.
const TINTED_PLANES: [usize; 3] = [1, 0, 2];
const TILE: usize = TILE_RECEIVERS as usize;

/// Where one band's masks will be read back. The points lie in one column of tiles.
pub(crate) struct BandReadbacks {
    points: Range<usize>,
    bits: Bits,
    planes: [usize; 3],
    lists: usize,
    point_lists: usize,
    tiles: usize,
    words: usize,
}

impl BandReadbacks {
    /// Call it while the masks hold `band`.
    pub fn record(gpu: &mut Gpu, inputs: &Inputs, clustered: Clustered, band: Band) -> Result<Self> {
        let masks = clustered.exported(inputs, band);
        let first_in = |row: u32| (row * TILE_SIDE) as usize;
        Ok(Self {
            points: first_in(masks.rows.start)..first_in(masks.rows.end),
            bits: masks.bits,
            planes: if inputs.plan.tinted_shadows { TINTED_PLANES } else { [0; 3] },
            lists: gpu.encoder.read_back(&masks.lists)?,
            point_lists: gpu.encoder.read_back(&masks.pixel_lists)?,
            tiles: gpu.encoder.read_back(&masks.tiles)?,
            words: gpu.encoder.read_back(&masks.words)?,
        })
    }

    /// Gives `visit` each point's index, with each light that reaches it and its visibility.
    pub fn visit(&self, finished: &Finished, visit: &mut dyn FnMut(usize, LightId, Vec3)) -> Result<()> {
        let lists: Vec<u32> = finished.values(self.lists)?;
        let point_lists: Vec<[u32; 2]> = finished.values(self.point_lists)?;
        let tiles: Vec<[u32; 2]> = finished.values(self.tiles)?;
        let words: Vec<u32> = finished.values(self.words)?;
        let slots_a_word = (u32::BITS / self.bits.count()) as usize;
        let visit_point = |point: usize| {
            let [first_id, id_count] = point_lists.get(point)?.map(|it| it as usize);
            let [first_word, word_count] = tiles.get(point / TILE)?.map(|it| it as usize);
            for (index, ids) in lists.get(first_id..first_id + id_count)?.chunks(slots_a_word).enumerate() {
                let word_in =
                    |plane| words.get(first_word + point % TILE + TILE * (plane * word_count + index));
                let [red, green, blue] = self.planes.map(word_in);
                let of_colors = [[*red?], [*green?], [*blue?]];
                let [red, green, blue] = of_colors.each_ref().map(|word| self.bits.unpack(word));
                let shares = red.zip(green).zip(blue).map(|((red, green), blue)| Vec3::new(red, green, blue));
                for (&id, share) in ids.iter().zip(shares).filter(|(_, share)| *share != Vec3::ZERO) {
                    visit(point, LightId(id), share);
                }
            }
            Some(())
        };
        self.points.clone().try_for_each(visit_point).ok_or_else(absent_words)
    }
}

pub(crate) fn absent_words() -> RenderError {
    RenderError::Driver("the masks name words that do not exist".into())
}
