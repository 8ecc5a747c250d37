//! A game on a map: tokens, doors, and what the players have explored.

mod drawing;
mod saved;
mod token;

use glam::{DVec2, DVec3, Vec3};
use lampgrid_walls::{Blocking, LampId, Lighting, Memory, Region, Wall};

use self::drawing::Canvas;
pub use self::token::Token;
use crate::obstacles::{Leaf, Obstacles, Outlines};
use crate::{Map, MapError};

/// A map with tokens on it. Change those and the doors, and then [`look`](Self::look).
///
/// ```
/// use lampgrid_map::walls::Seen;
/// use lampgrid_map::{Game, Map, Token};
///
/// let map = Map::from_slice(br#"{
///     "resolution": {"map_size": {"x": 8, "y": 4}},
///     "portals": [{"bounds": [{"x": 3, "y": 0}, {"x": 3, "y": 4}]}],
///     "environment": {"ambient_light": "ff000000"}
/// }"#)?;
/// let mut game = Game::new(map)?;
/// let mut thief = Token::at([2.0, 2.0]);
/// thief.torch = 3.0;
/// game.set_tokens(&[thief])?;
/// game.set_door(0, true)?;
/// game.look()?;
/// game.set_door(0, false)?;
/// game.look()?;
/// assert_eq!(game.memory().at([4.0, 2.0]), Seen::Before);
/// # Ok::<(), lampgrid_map::MapError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    /// Its portals are as they stand now.
    map: Map,
    lighting: Lighting,
    leaves: Vec<Leaf>,
    added_walls: Vec<(Wall, Blocking)>,
    tokens: Vec<Token>,
    torches: Vec<LampId>,
    ambient: Option<f32>,
    memory: Memory,
    canvas: Option<Canvas>,
}

impl Game {
    /// Ambient light of at least this level, in its brightest channel, lights the whole map.
    pub const DAYLIGHT: f32 = 0.1;

    /// A game with no tokens, in which nothing is explored.
    pub fn new(map: Map) -> Result<Self, MapError> {
        map.corners()?;
        let Obstacles { walls, leaves } = Obstacles::new(&map, Outlines::Objects)?;
        let mut lighting = Lighting::new(walls);
        map.lamps.iter().try_for_each(|lamp| lighting.add_lamp_with(lamp.view(), lamp.glow()).map(drop))?;
        Ok(Self {
            map,
            lighting,
            leaves,
            added_walls: Vec::new(),
            tokens: Vec::new(),
            torches: Vec::new(),
            ambient: None,
            memory: Memory::new(),
            canvas: None,
        })
    }

    /// The map, with its portals as they stand now.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// The tokens.
    pub fn tokens(&self) -> &[Token] {
        &self.tokens
    }

    /// The walls that were [added](Self::add_wall).
    pub fn added_walls(&self) -> &[(Wall, Blocking)] {
        &self.added_walls
    }

    /// Replaces the tokens. If one is refused, nothing changes.
    pub fn set_tokens(&mut self, tokens: &[Token]) -> Result<(), MapError> {
        let mut trial = Lighting::default();
        for token in tokens {
            trial.sight(token.view(&self.map))?.with_darkvision(token.darkvision)?;
            token.torch().map(|torch| trial.add_lamp(torch.view())).transpose()?;
        }
        for torch in std::mem::take(&mut self.torches) {
            self.lighting.remove_lamp(torch)?;
        }
        for torch in tokens.iter().filter_map(Token::torch) {
            self.torches.push(self.lighting.add_lamp_with(torch.view(), torch.glow())?);
        }
        self.tokens = tokens.to_vec();
        Ok(())
    }

    /// Opens or shuts one of the map's [portals](Map::portals).
    pub fn set_door(&mut self, index: usize, open: bool) -> Result<(), MapError> {
        let count = self.map.portals.len();
        self.map.portals.get_mut(index).ok_or(MapError::NoDoor { index, count })?.open = open;
        for leaf in self.leaves.iter().filter(|leaf| leaf.doors.contains(&Some(index))) {
            let is_open = leaf.doors.iter().flatten().any(|&door| self.map.portals[door].open);
            self.lighting.set_open(leaf.wall, is_open)?;
        }
        // A plan shows its doors.
        self.canvas.take_if(|_| self.map.picture.is_none());
        Ok(())
    }

    /// Adds a wall that the map lacks, unless it has been added already. It is not drawn.
    pub fn add_wall(&mut self, wall: Wall, blocking: Blocking) -> Result<(), MapError> {
        if !self.added_walls.contains(&(wall, blocking)) {
            let id = self.lighting.add_wall(wall)?;
            self.lighting.set_blocking(id, blocking)?;
            self.added_walls.push((wall, blocking));
        }
        Ok(())
    }

    /// White ambient light of this level in place of the map's: 0 is night. With it, a picture whose lighting is
    /// baked is lit again.
    pub fn set_ambient(&mut self, level: Option<f32>) -> Result<(), MapError> {
        self.map.lighting(level)?;
        self.ambient = level;
        Ok(())
    }

    /// The level that was [set](Self::set_ambient), if any.
    pub fn ambient_level(&self) -> Option<f32> {
        self.ambient
    }

    /// The ambient light, in linear RGB.
    pub fn ambient(&self) -> Vec3 {
        self.ambient.map_or(self.map.ambient, Vec3::splat)
    }

    /// How lit a point is by the ambient light, the lamps and the torches, in linear RGB.
    pub fn light_at(&self, point: impl Into<DVec2>) -> DVec3 {
        self.ambient().as_dvec3() + self.lighting.light_at(point)
    }

    /// The part of the map that has light enough to be seen: all of it in [daylight](Self::DAYLIGHT), and otherwise
    /// what lamps and torches reach.
    pub fn lit(&self) -> Result<Region, MapError> {
        let whole = self.whole()?;
        Ok(if self.is_day() { whole } else { self.lighting.lit_region()?.intersection(&whole) })
    }

    /// Works out what the tokens see, and remembers it.
    pub fn look(&mut self) -> Result<(), MapError> {
        let seen = self.union_of_sights(|token| {
            let sight = self.lighting.sight(token.view(&self.map))?.with_darkvision(token.darkvision)?;
            Ok(if self.is_day() { sight.in_view().region()? } else { sight.region()? })
        })?;
        self.memory.update(seen);
        Ok(())
    }

    /// What was seen at the last [`look`](Self::look), and all that has been explored.
    pub fn memory(&self) -> &Memory {
        &self.memory
    }

    /// Forgets all that has been explored.
    pub fn forget(&mut self) {
        self.memory = Memory::new();
    }

    fn is_day(&self) -> bool {
        self.ambient().max_element() >= Self::DAYLIGHT
    }

    fn whole(&self) -> Result<Region, MapError> {
        let [min, max] = self.map.corners()?;
        Ok(Region::rectangle(min, max)?)
    }

    /// Within the map. They are joined in pairs, so that many tokens cost little more than their sights.
    fn union_of_sights(
        &self,
        sight: impl Fn(&Token) -> Result<Region, MapError>,
    ) -> Result<Region, MapError> {
        fn union(regions: &[Region]) -> Region {
            let (first, second) = regions.split_at(regions.len() / 2);
            if first.is_empty() {
                second.first().cloned().unwrap_or_default()
            } else {
                union(first).union(&union(second))
            }
        }
        let sights = self.tokens.iter().map(sight).collect::<Result<Vec<_>, _>>()?;
        Ok(union(&sights).intersection(&self.whole()?))
    }
}
