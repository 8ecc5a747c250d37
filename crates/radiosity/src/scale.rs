//! The sizes that follow from the options and the scene.

use glam::DVec3;
use lampgrid_scene::Bounds;

use crate::triangle::{AREA_PER_SQUARED_SIZE, Aabb, Triangle};
use crate::world::{Extent, World};
use crate::{Options, RadiosityError};

/// An element size that is chosen gives about this many elements if light falls everywhere,
const CHOSEN_ELEMENTS: f64 = 150_000.0;
/// but no more than this many along the scene's diagonal.
const CHOSEN_ACROSS: f64 = 48.0;

/// Bisection triples a sliver's pieces to halve their length, whatever their area. So a piece is a
/// sliver if it has less than this share of the usual area for its size limit,
const SLIVER_SHARE: f32 = 0.25;
/// and it may then be as long as this many elements.
const SLIVER_LENGTH: f32 = 5.0;

#[derive(Clone, Copy, Debug, Default)]
pub struct Scale {
    /// Positions are measured from here.
    pub origin: DVec3,
    /// The longest edge of an element.
    pub element: f32,
    /// The rays that a whole element stores.
    pub stored_rays: u32,
}

impl Scale {
    /// The best scale for `world`, if it has any surface.
    pub fn fitting(world: &World, options: &Options) -> Option<Self> {
        let objects = || world.objects.iter().flatten().filter(|object| object.extent.area > 0.0);
        let bounds = objects().map(|object| object.bounds).reduce(Bounds::union)?;
        let area: f64 = objects().map(|object| object.extent.area).sum();
        let by_area = (area / CHOSEN_ELEMENTS / f64::from(AREA_PER_SQUARED_SIZE)).sqrt();
        let by_diagonal = (bounds.size().length() / CHOSEN_ACROSS).min(area.sqrt() / 32.0);
        // In steps, so that a small edit leaves the choice as it is.
        let chosen = ((2.0 * by_area.max(by_diagonal).log2()).floor() / 2.0).exp2() as f32;
        let element = options.element_size.unwrap_or(chosen);
        Some(Self { origin: bounds.center(), element, stored_rays: options.rays / 4 })
    }

    /// Whether a solution at this scale is worth keeping, now that `best` fits the scene.
    pub fn is_near(&self, best: &Self) -> bool {
        (0.3..3.0).contains(&(self.element / best.element))
            && self.origin.distance(best.origin) < 2000.0 * f64::from(self.element)
    }

    /// The longest edge of a patch.
    pub fn patch(&self) -> f32 {
        2.0 * self.element
    }

    /// The edge to split if `triangle` is too large for a piece of this `size`.
    pub fn edge_to_split(&self, triangle: &Triangle, size: f32) -> Option<u8> {
        let is_sliver = triangle.area() < SLIVER_SHARE * AREA_PER_SQUARED_SIZE * size * size;
        triangle.edge_over(if is_sliver { size.max(SLIVER_LENGTH * self.element) } else { size })
    }

    /// Patches that a wall divides are split down to this size.
    pub fn finest(&self) -> f32 {
        0.1 * self.element
    }

    /// How far above a surface within `aabb` rays start, to clear rounding.
    pub fn ray_offset(&self, aabb: &Aabb) -> f32 {
        (2e-4 * self.element).max(2e-6 * aabb.magnitude())
    }

    /// About how many whole elements make up `area`.
    pub fn elements_in(&self, area: f32) -> f32 {
        area / self.element / self.element / AREA_PER_SQUARED_SIZE
    }

    /// The rays that an element of this area stores.
    pub fn rays_for(&self, area: f32) -> u32 {
        let size = self.elements_in(area);
        (self.stored_rays >> (u32::from(size < 0.4) + u32::from(size < 0.1))).max(4)
    }

    /// About how many elements bisection adds to the triangles of `world`.
    pub fn added_elements(&self, world: &World) -> f64 {
        let size = f64::from(self.element);
        let elements = |extent: Extent| {
            let by_area = extent.area / size / size / f64::from(AREA_PER_SQUARED_SIZE);
            let by_length = |length: f64| extent.needles / length.powf(1.5);
            let as_slivers =
                (by_area / f64::from(SLIVER_SHARE)).max(by_length(f64::from(SLIVER_LENGTH) * size));
            by_area.max(by_length(size).min(as_slivers))
        };
        world.objects.iter().flatten().map(|object| elements(object.extent)).sum()
    }
}

/// Refuses more elements than the options allow.
pub fn admit(elements: f64, options: &Options) -> Result<(), RadiosityError> {
    if elements <= f64::from(options.max_elements) {
        return Ok(());
    }
    Err(RadiosityError::TooManyElements { needed: elements as u64, limit: options.max_elements })
}
