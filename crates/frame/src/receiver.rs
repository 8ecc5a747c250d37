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
    /// On a smooth surface, the normal of the vertices, of any length but 0. Light then falls on that, and
    /// [`normal`](Self::normal) is the flat triangle's.
    pub smooth_normal: Option<Vec3>,
    /// How far along the normal a ray to a grazing light starts, to clear the facets of a smooth surface. If it
    /// is negative, as on a leaf, rays to the lights behind the surface start so far back.
    pub bulge: f32,
    /// Only lights that light one of these layers count.
    pub layers: Layers,
}

impl Receiver {
    /// A point on the first layer that takes light from all sides, as a speck of dust does.
    pub fn in_air(position: DVec3) -> Self {
        Self { position, normal: None, smooth_normal: None, bulge: 0.0, layers: Layers::FIRST }
    }

    /// A point on the first layer that faces along `normal`. It may lie exactly on a triangle.
    pub fn on_surface(position: DVec3, normal: Vec3) -> Self {
        Self { normal: Some(normal), ..Self::in_air(position) }
    }

    /// Checks every field.
    pub fn validate(&self) -> Result<(), RenderError> {
        require(self.position.is_finite(), "a receiver's position must be finite")?;
        let mut normals = self.normal.iter().chain(&self.smooth_normal);
        let usable = normals.all(|&normal| normal.is_finite() && normal != Vec3::ZERO);
        require(usable, "a receiver's normal must be finite and not zero")?;
        require(self.bulge.is_finite(), "a receiver's bulge must be finite")
    }

    /// The flat normal and the smooth one, of unit length. Both are zero in the air.
    pub fn unit_normals(&self) -> [Vec3; 2] {
        // In double precision, where the square of any valid normal is finite and above zero.
        let unit = |normal: Vec3| normal.as_dvec3().normalize().as_vec3();
        self.normal.map_or([Vec3::ZERO; 2], |flat| [flat, self.smooth_normal.unwrap_or(flat)].map(unit))
    }
}
