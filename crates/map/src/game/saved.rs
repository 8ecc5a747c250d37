//! A game as JSON.

use glam::DVec2;
use lampgrid_walls::{Blocking, Memory, Region, Wall};
use serde::{Deserialize, Serialize};

use super::{Game, Token};
use crate::uvtt::without_byte_order_mark;
use crate::{Map, MapError};

const VERSION: u64 = 1;
/// A map is the same if its corners and its doors are this near, in squares.
const SAME_PLACE: f64 = 1e-3;

#[derive(Deserialize)]
struct Header {
    #[serde(rename = "lampgridGame")]
    version: u64,
}

#[derive(Serialize, Deserialize)]
struct Saved {
    #[serde(rename = "lampgridGame")]
    version: u64,
    /// The map's.
    corners: [DVec2; 2],
    doors: Vec<Wall>,
    walls: Vec<(Wall, Blocking)>,
    ambient: Option<f32>,
    tokens: Vec<Token>,
    explored: Region,
}

impl Game {
    /// The tokens, the doors, the added walls, the ambient light and the explored ground, as versioned JSON.
    pub fn to_json(&self) -> Result<String, MapError> {
        let saved = Saved {
            version: VERSION,
            corners: self.map.corners()?,
            doors: self.map.portals.clone(),
            walls: self.added_walls.clone(),
            ambient: self.ambient,
            tokens: self.tokens.clone(),
            explored: self.memory.remembered(),
        };
        serde_json::to_string(&saved).map_err(MapError::SavedGame)
    }

    /// Goes on with a game from its [JSON](Self::to_json). Nothing is seen until the next [`look`](Self::look).
    pub fn from_json(map: Map, json: &[u8]) -> Result<Self, MapError> {
        let json = without_byte_order_mark(json);
        let Header { version } = serde_json::from_slice(json).map_err(MapError::SavedGame)?;
        if version != VERSION {
            return Err(MapError::SavedVersion(version));
        }
        let saved: Saved = serde_json::from_slice(json).map_err(MapError::SavedGame)?;
        let is_same = |one: [DVec2; 2], other: [DVec2; 2]| {
            (0..2).all(|end| one[end].distance(other[end]) <= SAME_PLACE)
        };
        let has_same_doors = saved.doors.len() == map.portals.len()
            && saved.doors.iter().zip(&map.portals).all(|(door, portal)| is_same(door.ends, portal.ends));
        if !(has_same_doors && is_same(saved.corners, map.corners()?)) {
            return Err(MapError::OtherMap);
        }
        let mut map = map;
        map.portals.iter_mut().zip(&saved.doors).for_each(|(portal, door)| portal.open = door.open);
        let mut game = Self::new(map)?;
        saved.walls.into_iter().try_for_each(|(wall, blocking)| game.add_wall(wall, blocking))?;
        game.set_ambient(saved.ambient)?;
        game.set_tokens(&saved.tokens)?;
        game.memory = Memory::of(saved.explored);
        Ok(game)
    }
}
