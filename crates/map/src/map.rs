use std::path::Path;

use glam::{DVec2, Vec3};
use lampgrid_walls::{Falloff, Glow, Region, View, Wall, Walls};

use crate::obstacles::{Obstacles, Outlines};
use crate::{MapError, Picture, uvtt};

/// A lamp on a map.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Lamp {
    /// Where it is.
    pub position: DVec2,
    /// The distance at which it has faded to nothing.
    pub range: f64,
    /// Linear RGB.
    pub color: Vec3,
    /// At 1 a white lamp shows the floor beneath it in the floor's own colour.
    pub intensity: f32,
    /// Whether walls block it.
    pub casts_shadow: bool,
}

impl Lamp {
    /// A white, shadow-casting lamp of intensity 1.
    pub fn new(position: impl Into<DVec2>, range: f64) -> Self {
        Self { position: position.into(), range, color: Vec3::ONE, intensity: 1.0, casts_shadow: true }
    }

    pub(crate) fn view(&self) -> View {
        View::at(self.position).with_radius(self.range)
    }

    pub(crate) fn glow(&self) -> Glow {
        let mut glow = Glow::new(self.intensity.into(), Falloff::Smooth).with_color(self.color.as_dvec3());
        glow.casts_shadow = self.casts_shadow;
        glow
    }
}

/// A top-down map, in the file's own coordinates: squares, with x to the right and y down.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Map {
    /// The coordinates of the top left corner.
    pub origin: DVec2,
    /// The width and height.
    pub size: DVec2,
    /// The scale at which the map was exported.
    pub pixels_per_square: f64,
    /// The straight stretches of its walls.
    pub walls: Vec<Wall>,
    /// The straight stretches of the outlines of objects that block sight.
    pub outlines: Vec<Wall>,
    /// Doors and windows, open or closed.
    pub portals: Vec<Wall>,
    /// Its lamps.
    pub lamps: Vec<Lamp>,
    /// The light that is everywhere, in linear RGB.
    pub ambient: Vec3,
    /// Whether the picture already shows the ambient light and the lamps.
    pub baked_lighting: bool,
    /// The picture, which covers the map's rectangle.
    pub picture: Option<Picture>,
}

impl Map {
    /// The file extensions under which Universal VTT maps are saved.
    pub const EXTENSIONS: [&str; 3] = ["dd2vtt", "uvtt", "df2vtt"];

    /// Reads a Universal VTT file.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, MapError> {
        Self::from_slice(&std::fs::read(path)?)
    }

    /// Reads the bytes of a Universal VTT file.
    pub fn from_slice(bytes: &[u8]) -> Result<Self, MapError> {
        let map = uvtt::parse(bytes)?;
        map.corners()?;
        Ok(map)
    }

    /// The walls, then the outlines, then the portals, just as the file has them, ready for queries and edits.
    pub fn blockers(&self) -> Result<Walls, MapError> {
        Ok(Walls::from_walls(self.walls.iter().chain(&self.outlines).chain(&self.portals).copied())?)
    }

    /// All that is in line of sight of `eye`, lit or not: within `radius`, or else within the map.
    ///
    /// Gaps of up to 0.01 squares between walls are closed, and outlines block as walls do. For many queries, play a
    /// [`Game`](crate::Game).
    pub fn visible(&self, eye: impl Into<DVec2>, radius: Option<f64>) -> Result<Region, MapError> {
        let view = View::at(eye);
        let [min, max] = self.corners()?;
        let view = view.with_radius(radius.unwrap_or(self.reach_from(view.eye))).with_circle_steps(1024);
        let seen = Obstacles::new(self, Outlines::Walls)?.walls.visibility(view)?.region()?;
        Ok(if radius.is_some() { seen } else { seen.intersection(&Region::rectangle(min, max)?) })
    }

    /// Whether a point is so far off the map that it is probably in pixels, or in another map's squares.
    pub fn is_far_from(&self, point: impl Into<DVec2>) -> bool {
        /// Of the map's longer side.
        const MARGIN: f64 = 0.1;
        let outside = (point.into() - self.origin - 0.5 * self.size).abs() - 0.5 * self.size;
        outside.max_element() > (MARGIN * self.size.max_element()).max(1.0)
    }

    /// A radius about `eye` that holds the whole map, with room to spare.
    pub(crate) fn reach_from(&self, eye: DVec2) -> f64 {
        2.0 * (eye - self.origin).abs().max((eye - self.origin - self.size).abs()).length()
    }

    pub(crate) fn corners(&self) -> Result<[DVec2; 2], MapError> {
        let corners = [self.origin, self.origin + self.size];
        let near = corners.iter().all(|corner| corner.abs().cmple(DVec2::splat(1e9)).all());
        if near && corners[1].cmpgt(corners[0]).all() { Ok(corners) } else { Err(MapError::Extent) }
    }
}
