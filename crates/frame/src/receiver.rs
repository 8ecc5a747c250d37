use glam::{DVec3, Vec3};
use lampgrid_scene::Layers;

use crate::RenderError;
use crate::error::require;

/// A point at which [`Backend::light_at`](crate::Backend::light_at) measures light.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Receiver {
    /// Where it is in the world.
    pub position: DVec3,
    /// The way that it faces, of any length but 0. With `None` it faces each light in turn.
    pub normal: Option<Vec3>,
    /// Only lights that light one of these layers count.
    pub layers: Layers,
}

impl Receiver {
    /// A point on the first layer that takes light from all sides, as a speck of dust does.
    pub fn in_air(position: DVec3) -> Self {
        Self { position, normal: None, layers: Layers::FIRST }
    }

    /// A point on the first layer that faces along `normal`. It may lie exactly on a triangle.
    pub fn on_surface(position: DVec3, normal: Vec3) -> Self {
        Self { normal: Some(normal), ..Self::in_air(position) }
    }

    /// Checks every field.
    pub fn validate(&self) -> Result<(), RenderError> {
        require(self.position.is_finite(), "a receiver's position must be finite")?;
        let usable = self.normal.is_none_or(|normal| normal.is_finite() && normal != Vec3::ZERO);
        require(usable, "a receiver's normal must be finite and not zero")
    }
}
