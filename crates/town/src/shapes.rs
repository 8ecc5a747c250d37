//! The town's meshes, from boxes and turned profiles.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use fastrand::Rng;
use glam::{Quat, Vec3, vec3};
use lampgrid_scene::{Handle, Material, Mesh};

pub const STOREY: f32 = 2.8;
/// Half of a house's side.
pub const HOUSE: f32 = 4.0;

/// Loose triangles.
#[derive(Clone, Default)]
pub struct Shape(Vec<Vec3>);

impl Shape {
    pub fn block(mut self, min: [f32; 3], max: [f32; 3]) -> Self {
        let corner = |i: usize| Vec3::from_array([0, 1, 2].map(|axis| [min, max][i >> axis & 1][axis]));
        for [a, b, c, d] in
            [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]]
        {
            self.0.extend([a, b, c, a, c, d].map(corner));
        }
        self
    }

    /// Turns a profile of radii and heights about the upright through `base`.
    pub fn lathe(mut self, base: Vec3, sides: u8, profile: &[[f32; 2]]) -> Self {
        let at = |side: u8, [radius, y]: [f32; 2]| {
            base + Quat::from_rotation_y(TAU * (f32::from(side) + 0.5) / f32::from(sides))
                * vec3(radius, y, 0.0)
        };
        for (pair, side) in profile.windows(2).flat_map(|pair| (0..sides).map(move |side| (pair, side))) {
            let [a, b] = [side, side + 1].map(|side| at(side, pair[0]));
            let [d, c] = [side, side + 1].map(|side| at(side, pair[1]));
            self.0.extend([a, b, c, a, c, d]);
        }
        self
    }

    pub fn ball(self, center: Vec3, radius: f32) -> Self {
        let arc =
            [0.0, 0.2, 0.4, 0.6, 0.8, 1.0].map(|t: f32| [radius * (PI * t).sin(), -radius * (PI * t).cos()]);
        self.lathe(center, 8, &arc)
    }

    /// `count` copies, evenly turned about the upright.
    pub fn around(self, count: u8) -> Self {
        let turns = (0..count).map(|i| Quat::from_rotation_y(TAU * f32::from(i) / f32::from(count)));
        Self(turns.flat_map(|turn| self.0.iter().map(move |&corner| turn * corner)).collect())
    }

    pub fn turned(self, turn: Quat) -> Self {
        Self(self.0.into_iter().map(|corner| turn * corner).collect())
    }

    pub fn vertex_count(&self) -> usize {
        self.0.len()
    }

    pub fn mesh(self, material: Handle<Material>) -> Mesh {
        let triangles = (0..self.0.len() as u32 / 3).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]).collect();
        Mesh::new(self.0, triangles, material)
    }
}

/// Four walls with three barred windows each, and a ceiling.
pub fn storey() -> Shape {
    let inner = HOUSE - 0.15;
    let outer = HOUSE;
    let wall = |shape: Shape, x: [f32; 2], y: [f32; 2]| shape.block([x[0], y[0], inner], [x[1], y[1], outer]);
    let mut side = wall(Shape::default(), [-inner, outer], [0.0, 0.6]);
    side = wall(side, [-inner, outer], [2.2, STOREY]);
    for pier in [[-inner, -3.1], [-1.7, -0.7], [0.7, 1.7], [3.1, outer]] {
        side = wall(side, pier, [0.6, 2.2]);
    }
    for x in [-2.4, 0.0, 2.4] {
        side = side.block([x - 0.04, 0.6, inner + 0.04], [x + 0.04, 2.2, outer - 0.04]);
        side = side.block([x - 0.7, 1.5, inner + 0.05], [x + 0.7, 1.58, outer - 0.05]);
    }
    side.around(4).block([-inner, STOREY - 0.1, -inner], [inner, STOREY, inner])
}

pub fn roof() -> Shape {
    let eaves = (HOUSE + 0.45) * 2f32.sqrt();
    Shape::default()
        .lathe(Vec3::ZERO, 4, &[[0.0, 0.0], [eaves, 0.0], [eaves, 0.12], [0.0, 2.6]])
        .block([1.4, 0.5, 1.0], [2.0, 2.6, 1.6])
}

pub fn fence() -> Shape {
    let rail = Shape::default().block([-3.4, 0.8, -0.06], [3.4, 0.88, -0.02]);
    let pickets = (-10..=10_i8).map(|i| 0.33 * f32::from(i));
    pickets.fold(rail, |shape, x| shape.block([x - 0.06, 0.0, -0.02], [x + 0.06, 1.25, 0.02]))
}

/// A ring of columns under a ring of stone.
pub fn rotunda() -> Shape {
    let column = [[0.34, 0.0], [0.34, 0.3], [0.24, 0.4], [0.2, 3.2], [0.32, 3.4]];
    let beam = [[2.9, 3.4], [3.8, 3.4], [3.8, 3.8], [2.9, 3.8], [2.9, 3.4]];
    Shape::default().lathe(3.35 * Vec3::X, 10, &column).around(14).lathe(Vec3::ZERO, 28, &beam).lathe(
        Vec3::ZERO,
        10,
        &[[0.3, 0.0], [0.12, 0.3], [0.1, 1.0], [0.2, 1.2], [0.0, 1.2]],
    )
}

pub fn crown(random: &mut Rng) -> Shape {
    (0..14).fold(Shape::default(), |shape, _| {
        let [x, y, z] = [(); 3].map(|()| random.f32() - 0.5);
        shape.ball(vec3(2.2 * x, 3.2 + 1.7 * y, 2.2 * z), 0.35 + 0.3 * random.f32())
    })
}

/// A ring of neon that stands out from a wall along z.
pub fn sign() -> Shape {
    let tube = [[0.5, -0.035], [0.57, -0.035], [0.57, 0.035], [0.5, 0.035], [0.5, -0.035]];
    Shape::default().lathe(Vec3::ZERO, 20, &tube).turned(Quat::from_rotation_z(FRAC_PI_2))
}

pub fn trunk() -> Shape {
    Shape::default().lathe(Vec3::ZERO, 8, &[[0.22, 0.0], [0.14, 0.6], [0.1, 3.2], [0.0, 3.2]])
}

/// Its lamp hangs at (0, 4.2, 0.9).
pub fn lamp_post() -> Shape {
    Shape::default()
        .lathe(Vec3::ZERO, 8, &[[0.14, 0.0], [0.06, 0.6], [0.05, 4.6], [0.0, 4.6]])
        .block([-0.03, 4.45, 0.0], [0.03, 4.51, 1.0])
}

/// A cage on wheels, with room for a lantern at (0, 1.1, 0).
pub fn cart() -> Shape {
    let disc =
        Shape::default().lathe(Vec3::ZERO, 12, &[[0.0, -0.04], [0.4, -0.04], [0.4, 0.04], [0.0, 0.04]]);
    let wheel = disc.turned(Quat::from_rotation_x(FRAC_PI_2));
    let mut half = Shape::default();
    for x in [-0.6, 0.6] {
        half.0.extend(wheel.0.iter().map(|&corner| corner + vec3(x, 0.4, 0.6)));
    }
    for x in [-0.9, -0.45, 0.0, 0.45, 0.9] {
        half = half.block([x - 0.04, 0.6, 0.46], [x + 0.04, 1.6, 0.54]);
    }
    half.block([-1.0, 1.6, 0.44], [1.0, 1.68, 0.56]).around(2).block([-1.0, 0.5, -0.3], [1.0, 0.6, 0.3])
}
