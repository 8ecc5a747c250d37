use glam::{DVec2, Vec3};
use lampgrid_walls::{Cone, View};
use serde::{Deserialize, Serialize};

use crate::{Lamp, Map};

/// In linear RGB.
const FLAME: Vec3 = Vec3::new(1.0, 0.7, 0.4);

/// Someone on a map, whose sight the players share. Lengths are in squares.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Token {
    /// Where they stand.
    pub position: DVec2,
    /// How far they see. `None` is to the map's edge.
    pub sight: Option<f64>,
    /// Which way they look. `None` is all round.
    pub cone: Option<Cone>,
    /// How far they see with no light.
    pub darkvision: f64,
    /// How far the torch that they carry shines, all round. At 0 they have none.
    pub torch: f64,
}

impl Token {
    /// One who sees all round and without end, but only what is lit.
    pub fn at(position: impl Into<DVec2>) -> Self {
        Self { position: position.into(), sight: None, cone: None, darkvision: 0.0, torch: 0.0 }
    }

    pub(super) fn view(&self, map: &Map) -> View {
        let mut view =
            View::at(self.position).with_radius(self.sight.unwrap_or(map.reach_from(self.position)));
        view.cone = self.cone;
        view
    }

    pub(super) fn torch(&self) -> Option<Lamp> {
        (self.torch != 0.0).then(|| Lamp { color: FLAME, ..Lamp::new(self.position, self.torch) })
    }
}
