//! Where other surfaces cross a patch, and which part of it is open to the light.
//!
//! ```text
//!     ┌──────────┬───┬────┐     A wall that stands on a patch cuts it twice. The patch lives
//!     │  anchor  │▒▒▒│    │     only where its anchor can see: rays start there, and a ray that
//!     │    •     │▒▒▒│    │     lands elsewhere is lost. A patch with open ground that the anchor
//!     └──────────┴───┴────┘     cannot see is divided, and is split.
//! ```

use glam::{Vec2, Vec3};

use crate::nearby::triangles_near;
use crate::pattern::mix_floats;
use crate::triangle::{Aabb, Triangle};
use crate::world::World;

/// Beyond this many cuts a patch is split unexamined.
pub const MANY_CUTS: usize = 16;

/// A triangle's trace on a patch's plane. Its front is to the left of `from → to`.
#[derive(Clone, Copy)]
pub struct Cut {
    from: Vec2,
    to: Vec2,
    /// What lies behind it is buried.
    solid: bool,
    /// A wall, rather than a slope.
    steep: bool,
}

impl Cut {
    fn normal(&self) -> Vec2 {
        (self.to - self.from).perp().normalize_or_zero()
    }

    fn distance(&self, point: Vec2) -> f32 {
        let along = self.to - self.from;
        point.distance(
            self.from + along * ((point - self.from).dot(along) / along.length_squared()).clamp(0.0, 1.0),
        )
    }

    /// How far along `start → end` it is crossed, and whether from the front.
    #[inline]
    fn crossing(&self, start: Vec2, end: Vec2) -> Option<(f32, bool)> {
        let path = end - start;
        let along = self.to - self.from;
        let before = along.perp_dot(start - self.from);
        let after = along.perp_dot(end - self.from);
        let between = (path.perp_dot(self.from - start) > 0.0) != (path.perp_dot(self.to - start) > 0.0);
        (between && (before > 0.0) != (after > 0.0)).then(|| (before / (before - after), before > 0.0))
    }
}

/// Coordinates on the plane of a patch.
#[derive(Clone, Copy)]
pub struct Plane {
    origin: Vec3,
    axes: [Vec3; 2],
    /// What is this near counts as touching.
    margin: f32,
}

impl Plane {
    pub fn new(triangle: &Triangle, normal: Vec3, ray_offset: f32) -> Self {
        Self { origin: triangle.0[0], axes: normal.any_orthonormal_pair().into(), margin: 4.0 * ray_offset }
    }

    #[inline]
    fn flat(&self, point: Vec3) -> Vec2 {
        Vec2::from_array(self.axes.map(|axis| axis.dot(point - self.origin)))
    }

    fn vector(&self, flat: Vec2) -> Vec3 {
        self.axes[0] * flat.x + self.axes[1] * flat.y
    }

    /// The box in which cuts can lie. It is thin along the normal, so as to miss the surface's own
    /// triangles, whose boxes overlap by the thousand where they are long.
    fn around_cuts(&self, triangle: &Triangle, normal: Vec3, ray_offset: f32) -> Aabb {
        let flat = triangle.aabb();
        let sideways = self.margin * (self.axes[0].abs() + self.axes[1].abs()).min(Vec3::ONE);
        let rounding = 0.5 * ray_offset;
        Aabb::about(flat.center() + normal * ray_offset, flat.half() + sideways + rounding)
    }

    /// The cuts at the height `ray_offset` above `triangle`, in an order of their own, and their hash.
    pub fn cuts(&self, world: &World, triangle: &Triangle, normal: Vec3, ray_offset: f32) -> (Vec<Cut>, u32) {
        let mut cuts = Vec::new();
        triangles_near(&world.bvh, &self.around_cuts(triangle, normal, ray_offset), |instance, index| {
            let Some(object) = world.object(instance) else { return };
            let other = object.triangle(index);
            let heights = other.0.map(|corner| normal.dot(corner - self.origin) - ray_offset);
            // Going up each edge gives its two triangles the very same point.
            let mut ends = [(0, 1), (1, 2), (2, 0)].into_iter().filter_map(|(a, b)| {
                let (low, high) = if heights[a] < heights[b] { (a, b) } else { (b, a) };
                let fraction = heights[low] / (heights[low] - heights[high]);
                (heights[low] <= 0.0 && heights[high] > 0.0)
                    .then(|| self.flat(other.0[low].lerp(other.0[high], fraction)))
            });
            let (Some(from), Some(to)) = (ends.next(), ends.next()) else { return };
            let Some(material) = world.material(object, index).filter(|material| material.is_opaque()) else {
                return;
            };
            let front = other.cross().normalize_or_zero() * object.handedness();
            let (from, to) =
                if self.vector((to - from).perp()).dot(front) > 0.0 { (from, to) } else { (to, from) };
            let solid = object.shape.solid[index as usize] && !material.source.double_sided;
            cuts.push(Cut { from, to, solid, steep: front.dot(normal).abs() < 0.7 });
        });
        let mut cuts = self.touching(&cuts, triangle);
        let hash = |cut: &Cut| mix_floats(cut.solid.into(), &[cut.from.x, cut.from.y, cut.to.x, cut.to.y]);
        cuts.sort_by_cached_key(hash);
        // A sliver may have been found in several slices.
        cuts.dedup_by(|a, b| (a.from, a.to) == (b.from, b.to));
        let signature = cuts.iter().map(hash).fold(0, u32::wrapping_add);
        (cuts, signature)
    }

    pub fn touching(&self, cuts: &[Cut], triangle: &Triangle) -> Vec<Cut> {
        let corners = triangle.0.map(|corner| self.flat(corner));
        let touches =
            |cut: &&Cut| cut.from != cut.to && clip(cut.from, cut.to, corners, self.margin).is_some();
        cuts.iter().filter(touches).copied().collect()
    }
}

/// The part of a segment within a triangle that has grown by `margin`.
fn clip(from: Vec2, to: Vec2, corners: [Vec2; 3], margin: f32) -> Option<[Vec2; 2]> {
    let turn = (corners[1] - corners[0]).perp_dot(corners[2] - corners[0]).signum();
    let mut enter = 0.0f32;
    let mut leave = 1.0f32;
    for (a, b) in [(0, 1), (1, 2), (2, 0)] {
        let inwards = (corners[b] - corners[a]).perp().normalize_or_zero() * turn;
        let [start, end] = [from, to].map(|point| inwards.dot(point - corners[a]) + margin);
        match (start < 0.0, end < 0.0) {
            (true, true) => return None,
            (true, false) => enter = enter.max(start / (start - end)),
            (false, true) => leave = leave.min(start / (start - end)),
            (false, false) => {}
        }
    }
    (enter <= leave).then(|| [from.lerp(to, enter), from.lerp(to, leave)])
}

/// How a corner of an element lies to the patch's living part.
pub enum Access {
    Open,
    /// It is on or in walls. There is a bit for the way in which each faces the anchor.
    Walled(u64),
    /// It is on open ground beyond a wall.
    Beyond,
}

/// The living part of a patch that has cuts.
pub struct Region {
    plane: Plane,
    cuts: Box<[Cut]>,
    anchor: Vec2,
    /// Some open ground is hidden from the anchor.
    pub divided: bool,
}

impl Region {
    /// Each piece of open ground borders on a cut, so points just off the cuts stand for all of it.
    pub fn new(plane: Plane, cuts: &[Cut], triangle: &Triangle) -> Self {
        let inner = [(0.33, 0.36), (0.14, 0.15), (0.71, 0.16), (0.13, 0.72)];
        let mut points: Vec<Vec2> =
            inner.iter().map(|&weights| plane.flat(triangle.at(weights.into()))).collect();
        let corners = triangle.0.map(|corner| plane.flat(corner));
        for cut in cuts.iter().take(2 * MANY_CUTS) {
            let front = cut.normal() * plane.margin;
            for off in [front, -front].into_iter().take(if cut.solid { 1 } else { 2 }) {
                if let Some([start, end]) = clip(cut.from + off, cut.to + off, corners, -0.5 * plane.margin) {
                    points.extend([0.47, 0.06, 0.93].map(|fraction| start.lerp(end, fraction)));
                }
            }
        }
        let mut region = Self { plane, cuts: cuts.into(), anchor: points[0], divided: true };
        let depths: Vec<i32> = points.iter().map(|&point| region.depth(point)).collect();
        let least = depths.iter().copied().min();
        let open: Vec<Vec2> =
            points.iter().zip(depths).filter(|it| Some(it.1) == least).map(|it| *it.0).collect();
        let mut best = (0, region.anchor);
        for &anchor in open.iter().take(12) {
            region.anchor = anchor;
            let seen = open.iter().filter(|&&point| region.sees(point)).count();
            if seen > best.0 {
                best = (seen, anchor);
            }
            if seen == open.len() {
                break;
            }
        }
        Self { anchor: best.1, divided: best.0 < open.len(), ..region }
    }

    /// In how many more bodies `point` lies than the anchor does.
    fn depth(&self, point: Vec2) -> i32 {
        let crossings =
            self.cuts.iter().filter(|cut| cut.solid).filter_map(|cut| cut.crossing(self.anchor, point));
        crossings.map(|(_, entering)| if entering { 1 } else { -1 }).sum()
    }

    #[inline]
    fn sees(&self, point: Vec2) -> bool {
        self.cuts.iter().all(|cut| cut.crossing(self.anchor, point).is_none())
    }

    fn first_cut(&self, point: Vec2) -> Option<(&Cut, f32, bool)> {
        let crossings =
            self.cuts.iter().filter_map(|cut| cut.crossing(self.anchor, point).map(|at| (cut, at.0, at.1)));
        crossings.min_by(|a, b| a.1.total_cmp(&b.1))
    }

    #[inline]
    pub fn holds(&self, point: Vec3) -> bool {
        self.sees(self.plane.flat(point))
    }

    /// `point` if it lives, and otherwise a living point on the way to it.
    #[inline]
    pub fn pull(&self, point: Vec3) -> Vec3 {
        let flat = self.plane.flat(point);
        self.first_cut(flat)
            .map_or(point, |(_, at, _)| point + self.plane.vector((self.anchor - flat) * (1.0 - 0.8 * at)))
    }

    pub fn access(&self, corner: Vec3) -> Access {
        let flat = self.plane.flat(corner);
        let past = flat + (flat - self.anchor).normalize_or_zero() * self.plane.margin;
        let Some((cut, _, front)) = self.first_cut(past) else { return Access::Open };
        let normal = cut.normal() * if front { 1.0 } else { -1.0 };
        let on_cut = normal.dot(flat - cut.from) > -self.plane.margin;
        if on_cut && !cut.steep {
            Access::Open
        } else if !on_cut && self.divided && self.depth(flat) <= 0 {
            Access::Beyond
        } else {
            // Where two walls meet, either may be the first, and both part the corner from its neighbours.
            let through = self.cuts.iter().filter(|cut| cut.steep && cut.distance(flat) < self.plane.margin);
            Access::Walled(through.chain([cut]).fold(0, |bits, cut| bits | self.facing_bit(cut)))
        }
    }

    fn facing_bit(&self, cut: &Cut) -> u64 {
        let front = cut.normal().dot(self.anchor - cut.from) > 0.0;
        let normal = self.plane.vector(cut.normal()) * if front { 1.0 } else { -1.0 };
        let way = (1.5 * normal + 1.5).min(Vec3::splat(2.0)).as_uvec3().dot(glam::uvec3(1, 3, 9));
        1 << (2 * way + u32::from(front))
    }

    pub fn memory_bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.cuts)
    }
}
