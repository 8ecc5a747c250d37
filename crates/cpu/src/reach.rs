use lampgrid_frame::RenderError;
use lampgrid_reach::MaskImage;
use rayon::prelude::*;

use crate::assign::Clusters;
use crate::light::Incident;
use crate::pages::Pool;
use crate::stage::Stage;
use crate::surface::Surface;

impl Stage<'_> {
    /// The share of a light that would be shaded if nothing stood in its way.
    #[inline]
    pub fn facing_share(&self, surface: &Surface, arriving: &Incident) -> f32 {
        let share =
            arriving.above_cutoff(surface.normal, self.plan.cutoff_lux) * arriving.above_floor(surface.floor);
        if arriving.lights(surface.layers) { share } else { 0.0 }
    }

    /// Each pixel's mask, for the lights that face it: from the pool where that has a page, else by a ray.
    pub fn reach(
        &self,
        surfaces: &[Option<Surface>],
        clusters: &Clusters,
        pool: Option<&Pool>,
    ) -> Result<MaskImage, RenderError> {
        let too_large =
            |_| RenderError::Invalid("the masks would take over 4 GiB; use fewer bits, a capacity or tiles");
        let region = self.view.region();
        let slots: Vec<u32> =
            (0..surfaces.len()).map(|pixel| clusters.of_point(pixel).len() as u32).collect();
        let mut masks = MaskImage::from_slot_counts(region.width, region.height, self.plan.mask_bits, &slots)
            .map_err(too_large)?;
        let filled = masks.tiles_mut().into_par_iter().try_for_each(|mut tile| {
            tile.pixels().try_for_each(|(x, y)| {
                let pixel = (y * region.width + x) as usize;
                let Some(surface) = &surfaces[pixel] else { return Ok(()) };
                let shares = clusters.of_point(pixel).iter().zip(0..).map(|(&id, slot)| {
                    let arriving = Incident::new(self.light(id), surface.position);
                    let faces = self.facing_share(surface, &arriving) > 0.0;
                    let mapped = || self.mapped_share(pool?, surface, id);
                    let traced = || self.traced_share(surface.position, &arriving);
                    let outside =
                        if faces { self.outside_share(pixel, surface, false, id, slot) } else { 0.0 };
                    if outside > 0.0 { outside.min(mapped().unwrap_or_else(traced)) } else { 0.0 }
                });
                tile.pack(x, y, shares)
            })
        });
        filled.map_err(too_large)?;
        Ok(masks)
    }
}
