//! The sizes that follow from the options and the scene.

use glam::DVec3;
use lampgrid_scene::Bounds;

use crate::triangle::{AREA_PER_SQUARED_SIZE, Aabb};
use crate::world::World;
use crate::{Options, RadiosityError};

/// An element size that is chosen gives about this many elements if light falls everywhere,
const CHOSEN_ELEMENTS: f64 = 150_000.0;
/// but no more than this many along the scene's diagonal.
const CHOSEN_ACROSS: f64 = 48.0;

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
        let extents = world.objects.iter().flatten().map(|object| object.extent);
        extents
            .map(|it| {
                (it.area / size / size / f64::from(AREA_PER_SQUARED_SIZE)).max(it.needles / size.powf(1.5))
            })
            .sum()
    }
}

/// Refuses more elements than the options allow.
pub fn admit(elements: f64, options: &Options) -> Result<(), RadiosityError> {
    if elements <= f64::from(options.max_elements) {
        return Ok(());
    }
    Err(RadiosityError::TooManyElements { needed: elements as u64, limit: options.max_elements })
}
