//! Triangles, their bisection, and boxes around them.

use glam::{Vec2, Vec3};

/// The mean area of the triangles that bisection leaves, over the square of their size limit.
pub const AREA_PER_SQUARED_SIZE: f32 = 0.18;

/// Corners, measured from the solver's origin. Edge `e` runs from corner `e` to the next.
#[derive(Clone, Copy, Debug, Default)]
pub struct Triangle(pub [Vec3; 3]);

impl Triangle {
    /// Twice the area, along the normal of the counter-clockwise side.
    pub fn cross(&self) -> Vec3 {
        (self.0[1] - self.0[0]).cross(self.0[2] - self.0[0])
    }

    pub fn area(&self) -> f32 {
        0.5 * self.cross().length()
    }

    pub fn center(&self) -> Vec3 {
        (self.0[0] + self.0[1] + self.0[2]) / 3.0
    }

    /// Of the sphere about the [`center`](Self::center) that holds it.
    pub fn radius(&self) -> f32 {
        let center = self.center();
        self.0.iter().map(|corner| corner.distance_squared(center)).fold(0.0, f32::max).sqrt()
    }

    pub fn aabb(&self) -> Aabb {
        let [a, b, c] = self.0;
        Aabb { min: a.min(b).min(c), max: a.max(b).max(c) }
    }

    /// The point at which the second and third corners have these weights.
    #[inline]
    pub fn at(&self, weights: Vec2) -> Vec3 {
        self.0[0] + (self.0[1] - self.0[0]) * weights.x + (self.0[2] - self.0[0]) * weights.y
    }

    /// The inverse of [`at`](Self::at).
    pub fn weights_of(&self, point: Vec3) -> Vec2 {
        let cross = self.cross();
        let dual = cross / cross.length_squared();
        let from = point - self.0[0];
        Vec2::new(from.cross(self.0[2] - self.0[0]).dot(dual), (self.0[1] - self.0[0]).cross(from).dot(dual))
    }

    /// The longest edge and its length.
    pub fn longest_edge(&self) -> (u8, f32) {
        let squared = |edge: u8| self.0[edge as usize].distance_squared(self.0[next(edge)]);
        let edge = (1..3).fold(0, |best, edge| if squared(edge) > squared(best) { edge } else { best });
        (edge, squared(edge).sqrt())
    }

    /// The edge to split if any is longer than `size`. An edge's fate depends on its length alone,
    /// so triangles that share it split it alike.
    pub fn edge_over(&self, size: f32) -> Option<u8> {
        let (edge, length) = self.longest_edge();
        (length > size).then_some(edge)
    }

    /// In the first half the edge's midpoint replaces its end, and in the second its start.
    pub fn halves(&self, edge: u8) -> [Self; 2] {
        let middle = 0.5 * (self.0[edge as usize] + self.0[next(edge)]);
        let mut halves = [*self; 2];
        halves[0].0[next(edge)] = middle;
        halves[1].0[edge as usize] = middle;
        halves
    }
}

/// The corner at which `edge` ends.
#[inline]
pub fn next(edge: u8) -> usize {
    [1, 2, 0, 0][edge as usize & 3]
}

/// The weights of all three corners.
#[inline]
pub fn all_weights(weights: Vec2) -> [f32; 3] {
    [1.0 - weights.x - weights.y, weights.x, weights.y]
}

/// Says which of [`Triangle::halves`] holds a point, and makes its weights that half's.
#[inline]
pub fn descend(weights: &mut [f32; 3], edge: u8) -> usize {
    let start = weights[edge as usize];
    let end = weights[next(edge)];
    let second = end > start;
    weights[edge as usize] = if second { 2.0 * start } else { start - end };
    weights[next(edge)] = if second { end - start } else { 2.0 * end };
    usize::from(second)
}

/// A box along the axes.
#[derive(Clone, Copy, Debug)]
pub struct Aabb {
    pub min: Vec3,
    pub max: Vec3,
}

impl Aabb {
    pub const EMPTY: Self = Self { min: Vec3::INFINITY, max: Vec3::NEG_INFINITY };
    pub const ALL: Self = Self { min: Vec3::NEG_INFINITY, max: Vec3::INFINITY };

    pub fn about(center: Vec3, half: Vec3) -> Self {
        Self { min: center - half, max: center + half }
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn padded(self, by: f32) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    pub fn is_empty(&self) -> bool {
        !self.min.cmple(self.max).all()
    }

    pub fn meets(&self, other: &Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    pub fn center(&self) -> Vec3 {
        0.5 * (self.min + self.max)
    }

    pub fn half(&self) -> Vec3 {
        0.5 * (self.max - self.min)
    }

    /// The largest coordinate, which says how much rounding there is.
    pub fn magnitude(&self) -> f32 {
        self.min.abs().max(self.max.abs()).max_element()
    }
}
