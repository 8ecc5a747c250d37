//! A map's walls, outlines and doors as one set that does not leak.

use glam::DVec2;
use lampgrid_walls::{Wall, WallId, Walls, plugs};

use crate::{Map, MapError};

/// Ends that miss a wall by at most this many squares are joined to it.
const HAIR: f64 = 0.01;

/// What an outline that closes on itself is taken for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Outlines {
    Walls,
    /// It is seen and lit itself.
    Objects,
}

/// A portal, or a plug at its end.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Leaf {
    pub wall: WallId,
    /// It is open while either of these portals is.
    pub doors: [Option<usize>; 2],
}

pub(crate) struct Obstacles {
    pub walls: Walls,
    pub leaves: Vec<Leaf>,
}

/// Runs of stretches in which each starts where the last has ended.
fn chains(stretches: &[Wall]) -> impl Iterator<Item = &[Wall]> {
    let joined = stretches.chunk_by(|one, next| one.ends[1] == next.ends[0]);
    joined.flat_map(|run| {
        let mut start = None;
        run.split_inclusive(move |wall| {
            let closes = *start.get_or_insert(wall.ends[0]) == wall.ends[1] && wall.ends[0] != wall.ends[1];
            start = start.filter(|_| !closes);
            closes
        })
    })
}

/// The corners of a chain that closes on itself.
fn ring_of(chain: &[Wall]) -> Option<Vec<DVec2>> {
    let [first, _, .., last] = chain else { return None };
    let is_closed = first.ends[0].distance(last.ends[1]) <= HAIR && chain.iter().all(|wall| !wall.open);
    is_closed.then(|| chain.iter().map(|wall| wall.ends[0]).chain([last.ends[1]]).collect())
}

impl Obstacles {
    pub fn new(map: &Map, outlines: Outlines) -> Result<Self, MapError> {
        let mut fixed = map.walls.clone();
        let mut objects = Vec::new();
        for chain in chains(&map.outlines) {
            match ring_of(chain).filter(|_| outlines == Outlines::Objects) {
                Some(ring) => objects.push(ring),
                None => fixed.extend(chain),
            }
        }
        let all = [&map.walls[..], &map.outlines, &map.portals].concat();
        let first_door = all.len() - map.portals.len();
        let mut movable: Vec<_> =
            (0..).zip(&map.portals).map(|(door, wall)| (*wall, [Some(door), None])).collect();
        for plug in plugs(&all, HAIR)? {
            let wall = plug.wall.with_open(plug.between.iter().any(|&index| all[index].open));
            match plug.between.map(|index| index.checked_sub(first_door)) {
                [None, None] => fixed.push(wall),
                doors => movable.push((wall, doors)),
            }
        }
        let mut walls = Walls::from_walls(movable.iter().map(|(wall, _)| *wall).chain(fixed))?;
        let leaves = walls.iter().zip(movable).map(|((wall, _), (_, doors))| Leaf { wall, doors }).collect();
        objects.into_iter().try_for_each(|ring| walls.add_object(ring).map(drop))?;
        Ok(Self { walls, leaves })
    }
}
