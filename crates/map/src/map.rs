use std::path::Path;

use glam::{DVec2, Vec3};
use lampgrid_walls::{Region, View, Wall, Walls};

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

    /// The walls, then the outlines, then the portals, ready for queries and edits.
    pub fn blockers(&self) -> Result<Walls, MapError> {
        Ok(Walls::from_walls(self.walls.iter().chain(&self.outlines).chain(&self.portals).copied())?)
    }

    /// All that is in line of sight of `eye`, lit or not: within `radius`, or else within the map.
    ///
    /// For many queries, keep the [`blockers`](Self::blockers) and ask them.
    pub fn visible(&self, eye: impl Into<DVec2>, radius: Option<f64>) -> Result<Region, MapError> {
        let view = View::at(eye);
        let [min, max] = self.corners()?;
        let past_the_map = 2.0 * (view.eye - min).abs().max((view.eye - max).abs()).length();
        let view = view.with_radius(radius.unwrap_or(past_the_map)).with_circle_steps(1024);
        let seen = self.blockers()?.visibility(view)?.region()?;
        Ok(if radius.is_some() { seen } else { seen.intersection(&Region::rectangle(min, max)?) })
    }

    pub(crate) fn corners(&self) -> Result<[DVec2; 2], MapError> {
        let corners = [self.origin, self.origin + self.size];
        let near = corners.iter().all(|corner| corner.abs().cmple(DVec2::splat(1e9)).all());
        if near && corners[1].cmpgt(corners[0]).all() { Ok(corners) } else { Err(MapError::Extent) }
    }
}
