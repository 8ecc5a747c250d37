//! Square maps with about one wall to a unit of area, enclosed by four more.

use std::f64::consts::TAU;

use lampgrid_walls::{DVec2, Wall};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// Rooms with doorways. Walls meet only at their ends.
    Rooms,
    /// Walls at any angle that never touch, with long views between them.
    Scatter,
    /// Walls that cross.
    Crossing,
}

pub struct Scene {
    pub walls: Vec<Wall>,
    pub eyes: Vec<DVec2>,
    pub side: f64,
}

pub fn scene(kind: Kind, count: usize, eyes: usize) -> Scene {
    let mut random = fastrand::Rng::with_seed(1);
    let side = (count as f64).sqrt().ceil();
    let mut walls = Vec::new();
    for cell in 0..count {
        let corner = DVec2::new(cell as f64 % side, (cell as f64 / side).floor());
        let half = DVec2::from_angle(random.f64() * TAU);
        let centre = corner + 0.5 + (DVec2::new(random.f64(), random.f64()) - 0.5) * 0.3;
        match kind {
            Kind::Scatter => walls.push(Wall::new(centre - half * 0.3, centre + half * 0.3)),
            Kind::Crossing => {
                let inside = |end: DVec2| end.clamp(DVec2::splat(-0.9), DVec2::splat(side + 0.9));
                walls.push(Wall::new(inside(centre - half * 0.7), inside(centre + half * 0.7)));
            }
            Kind::Rooms if corner % 2.0 == DVec2::ZERO => {
                for along in [DVec2::X, DVec2::Y] {
                    let door = 0.2 + random.f64() * 1.1;
                    walls.push(Wall::new(corner, corner + along * door));
                    walls.push(Wall::new(corner + along * (door + 0.5), corner + along * 2.0));
                }
            }
            Kind::Rooms => {}
        }
    }
    let (low, high) = (-1.0, side + 2.0);
    let fence = [[low, low], [high, low], [high, high], [low, high], [low, low]];
    walls.extend(fence.windows(2).map(|pair| Wall::new(pair[0], pair[1])));
    let eyes = (0..eyes).map(|_| DVec2::new(random.f64(), random.f64()) * side).collect();
    Scene { walls, eyes, side }
}
