use glam::{DVec2, DVec3, Vec3};
use lampgrid_cluster::{Clusters, Light, LightId, LightKind};
use lampgrid_reach::{Bits, MaskImage, ReachError};
use lampgrid_walls::{MAX_COORDINATE, View, Visibility, Walls};
use rayon::prelude::*;

use crate::MapError;

/// Walls as a source of reachability: it writes the same mask as shadow rays or shadow maps do.
///
/// Walls are given in the `u` and `v` of the clusters' plane, and are endlessly high. They block point
/// and spot lights that cast shadows, and no directional light.
#[derive(Clone, Debug)]
pub struct WallShadows<'a> {
    clusters: &'a Clusters,
    /// By light id. A light that nothing blocks has none.
    lit: Vec<Option<Visibility>>,
}

impl<'a> WallShadows<'a> {
    /// Finds what each light of `clusters` sees among `walls`.
    pub fn new(walls: &Walls, clusters: &'a Clusters) -> Result<Self, MapError> {
        let lit = |light: &Light| {
            let mut view = View::at(on_plane(clusters, light.position));
            view.radius = light.range.map(f64::from).filter(|&range| range <= MAX_COORDINATE);
            (light.casts_shadow && light.kind != LightKind::Directional)
                .then(|| walls.illumination(view))
                .transpose()
        };
        Ok(Self { clusters, lit: clusters.lights().par_iter().map(lit).collect::<Result<_, _>>()? })
    }

    /// Whether `position` is within the light's range and cone, with no wall between them.
    pub fn reaches(&self, id: LightId, position: DVec3) -> bool {
        let index = id.0 as usize;
        let shines = |light: &Light| light.incident(position).lux != Vec3::ZERO;
        self.clusters.lights().get(index).is_some_and(shines)
            && self.lit[index].as_ref().is_none_or(|lit| lit.contains(on_plane(self.clusters, position)))
    }

    /// The mask of an image whose pixels show `positions`, row by row. Slot `s` of a pixel has one
    /// bit, for light `s` of `clusters.at(position)`.
    pub fn mask(&self, width: u32, height: u32, positions: &[DVec3]) -> Result<MaskImage, MapError> {
        let lists: Vec<&[LightId]> =
            positions.par_iter().map(|&position| self.clusters.at(position)).collect();
        let counts: Vec<u32> = lists.iter().map(|list| list.len() as u32).collect();
        let mut mask = MaskImage::from_slot_counts(width, height, Bits::One, &counts)?;
        mask.tiles_mut().into_par_iter().try_for_each(|mut tile| -> Result<(), ReachError> {
            for (x, y) in tile.pixels() {
                let pixel = y as usize * width as usize + x as usize;
                tile.pack(
                    x,
                    y,
                    lists[pixel].iter().map(|&id| f32::from(self.reaches(id, positions[pixel]))),
                )?;
            }
            Ok(())
        })?;
        Ok(mask)
    }
}

fn on_plane(clusters: &Clusters, position: DVec3) -> DVec2 {
    clusters.grid().plane().local_from_world(position).truncate()
}
