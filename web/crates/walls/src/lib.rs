//! `lampgrid-walls` for JavaScript. `package/src/walls.ts` is its only caller, and passes records as JSON.

use lampgrid_walls::{DVec2, View, Visibility, Wall, WallId, Walls, WallsError};
use serde::Deserialize;
use wasm_bindgen::prelude::*;

type Result<T> = std::result::Result<T, JsError>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WallFields {
    from: [f64; 2],
    to: [f64; 2],
    #[serde(default)]
    open: bool,
}

impl From<WallFields> for Wall {
    fn from(fields: WallFields) -> Self {
        Wall::new(fields.from, fields.to).with_open(fields.open)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct ConeFields {
    direction: [f64; 2],
    half_angle: f64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ViewFields {
    eye: [f64; 2],
    radius: Option<f64>,
    cone: Option<ConeFields>,
}

impl From<ViewFields> for View {
    fn from(fields: ViewFields) -> Self {
        let mut view = View::at(fields.eye);
        view.radius = fields.radius;
        fields.cone.map_or(view, |cone| view.with_cone(cone.direction, cone.half_angle))
    }
}

fn wall_from(json: &str) -> Result<Wall> {
    Ok(serde_json::from_str::<WallFields>(json)?.into())
}

/// Walls that are numbered in the order of their adding.
#[wasm_bindgen]
pub struct RawWalls {
    walls: Walls,
    ids: Vec<WallId>,
}

#[wasm_bindgen]
impl RawWalls {
    /// From a list of walls.
    #[wasm_bindgen(constructor)]
    pub fn new(list: &str) -> Result<Self> {
        let list: Vec<WallFields> = serde_json::from_str(list)?;
        let walls = Walls::from_walls(list.into_iter().map(Wall::from))?;
        let ids = walls.iter().map(|(id, _)| id).collect();
        Ok(Self { walls, ids })
    }

    fn id(&self, number: usize) -> Result<WallId> {
        Ok(*self.ids.get(number).ok_or(WallsError::NoSuchWall)?)
    }

    /// Adds a wall, and gives its number.
    pub fn add(&mut self, wall: &str) -> Result<usize> {
        self.ids.push(self.walls.add(wall_from(wall)?)?);
        Ok(self.ids.len() - 1)
    }

    /// Replaces a wall.
    pub fn set(&mut self, number: usize, wall: &str) -> Result<()> {
        self.walls.set(self.id(number)?, wall_from(wall)?)?;
        Ok(())
    }

    /// Opens or closes a wall.
    pub fn set_open(&mut self, number: usize, open: bool) -> Result<()> {
        Ok(self.walls.set_open(self.id(number)?, open)?)
    }

    /// Removes a wall.
    pub fn remove(&mut self, number: usize) -> Result<()> {
        self.walls.remove(self.id(number)?)?;
        Ok(())
    }

    /// Whether two points see each other.
    pub fn line_of_sight(&self, from_x: f64, from_y: f64, to_x: f64, to_y: f64) -> Result<bool> {
        Ok(self.walls.line_of_sight([from_x, from_y], [to_x, to_y])?)
    }

    /// All that a view sees.
    pub fn visibility(&self, view: &str) -> Result<RawVisibility> {
        let view: ViewFields = serde_json::from_str(view)?;
        Ok(RawVisibility(self.walls.visibility(view.into())?))
    }
}

/// What one view sees.
#[wasm_bindgen]
pub struct RawVisibility(Visibility);

#[wasm_bindgen]
impl RawVisibility {
    /// Whether a point is seen.
    pub fn contains(&self, x: f64, y: f64) -> bool {
        self.0.contains([x, y])
    }

    /// Its area.
    pub fn area(&self) -> f64 {
        self.0.area()
    }

    /// The x and y of each corner in turn.
    pub fn polygon(&self) -> Result<Vec<f64>> {
        Ok(self.0.polygon()?.iter().flat_map(DVec2::to_array).collect())
    }
}
