//! Emissive triangles as lights.
//!
//! ```text
//! triangles ─► facets ─► sources ─► pieces
//!              of one    a light    a tree, of which a receiver
//!              colour    each       takes more the nearer it is
//! ```
//!
//! That is done once for a mesh, and again only when it is posed, stretched or recoloured.

mod facets;
mod fit;
mod glow;
mod piece;
mod tracker;
mod tree;

use glam::{DVec3, Mat3, Vec3};
use lampgrid_scene::{Light, LightId, Transform};

pub(crate) use self::piece::Piece;
pub(crate) use self::tracker::EmitterTracker;
use crate::PackedLight;
use crate::area_record::{EMITTER, coordinates_across};

/// Whether emissive surfaces are lights.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Emitters {
    /// They are, except in a subscene, whose emitters the other parts would not know.
    #[default]
    Auto,
    /// They are, and a subscene is refused.
    On,
    /// They only glow, and give [bounce light](crate::Settings::bounce).
    Off,
}

/// The lights that stand for a frame's emissive triangles. Their ids follow those of the scene's own lights.
#[derive(Debug, Default)]
pub struct EmitterLights {
    first_id: u32,
    bounds: Vec<Light>,
    records: Vec<PackedLight>,
}

impl EmitterLights {
    /// How many there are.
    pub fn count(&self) -> u32 {
        self.bounds.len() as u32
    }

    /// Each as a ball with its place, size, range and peak candela, for whatever lists or ranks lights.
    pub fn bounds(&self) -> impl Iterator<Item = (LightId, &Light)> {
        (self.first_id..).map(LightId).zip(&self.bounds)
    }

    /// The [ball](Self::bounds) of one.
    pub fn get(&self, id: LightId) -> Option<&Light> {
        self.bounds.get(id.0.checked_sub(self.first_id)? as usize)
    }

    /// What follows the scene's lights in the array of records: one for each, and then what they are made of.
    pub fn records(&self) -> &[PackedLight] {
        &self.records
    }
}

/// A source of a mesh as one instance places it.
#[derive(Debug)]
struct Placed {
    position: DVec3,
    /// A rotation times a scale.
    axes: Mat3,
    radius: f32,
    /// At its brightest.
    candela: Vec3,
    lumens: f32,
    /// Among the pieces of all.
    root: usize,
}

impl Placed {
    fn new(source: &tree::Source, transform: &Transform, root: usize) -> Self {
        let scale = transform.linear.x_axis.length();
        Self {
            position: transform.point(source.center),
            axes: transform.linear,
            radius: source.radius * scale,
            candela: source.candela * (scale * scale),
            lumens: source.lumens * (scale * scale),
            root,
        }
    }

    fn bounds(&self, cutoff_lux: f32) -> Light {
        let mut ball = Light::sphere(self.position, self.radius, 1.0);
        let peak = self.candela.max_element();
        ball.color = self.candela / peak;
        ball.intensity = peak / ball.kind.candela_per_intensity();
        ball.range = (cutoff_lux > 0.0).then(|| ball.effective_range(cutoff_lux));
        ball
    }

    /// `first_piece` is the index of the first piece of all among the records.
    fn record(&self, bounds: &Light, origin: DVec3, first_piece: usize) -> PackedLight {
        let ball = PackedLight::new(bounds, origin, 0.0);
        let direction = self.axes.z_axis.normalize();
        let [cone_scale, cone_offset] = coordinates_across(direction, self.axes.x_axis);
        PackedLight {
            inverse_range: (first_piece + Piece::RECORDS * self.root) as f32,
            direction,
            flags: ball.flags & !PackedLight::SHAPE | EMITTER,
            cone_scale,
            cone_offset,
            ..ball
        }
    }
}
