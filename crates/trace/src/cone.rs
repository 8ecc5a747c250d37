//! Soft shadows by one walk of the hierarchy.
//!
//! A cone is the 64 rays from a point to the [`DiscSamples`] on a light. In the cone's own space the
//! ray to sample `(x, y)` is `t · (x, y, 1)`. A triangle hides the samples that lie in four half-planes:
//! one for each edge, and one for being nearer than the light.

use glam::{Mat3A, Vec2, Vec3, Vec3A, Vec4};
use lampgrid_scene::Layers;

use crate::node::MAX_DEPTH;
use crate::scene_bvh::Sought;
use crate::{DiscSamples, GpuInstance, Hit, Node, Ray, SceneBvh, Triangle};

/// The disc's first axis is square to this vector, along which lights seldom lie.
const ASKEW: Vec3 = Vec3::new(0.31, 0.17, 0.93);
/// Slopes are clamped to this range, so that the cone's space is neither flat nor endless.
const SLOPES: [f32; 2] = [1e-6, 1e6];
/// After this many nodes, a box is entered only if a sample that is still open may lie in it. So a
/// cone among very many triangles costs no more than its rays would.
const NODES_BEFORE_CULLING: u32 = 24;
/// Up to this many samples near a triangle are tested one by one, rather than all 64 together.
const FEW_SAMPLES: u32 = 12;

/// The rays from one point to a disc that faces it, or to any ellipse or parallelogram, relative to the hierarchy's origin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cone {
    axis: Ray,
    /// From the disc's centre to its rim, at a distance of 1.
    radii: [Vec3; 2],
    is_square: bool,
    is_cut_off: bool,
}

impl Cone {
    /// The cone around `axis`, whose direction has unit length. `slope` is the disc's radius over its distance.
    #[inline]
    pub fn new(axis: Ray, slope: f32) -> Self {
        let slope = slope.clamp(SLOPES[0], SLOPES[1]);
        let across = axis.direction.cross(ASKEW).normalize_or(ASKEW.any_orthogonal_vector().normalize());
        Self {
            axis,
            radii: [across * slope, axis.direction.cross(across) * slope],
            is_square: false,
            is_cut_off: true,
        }
    }

    /// The cone to the ellipse whose points lie along `axis.direction` plus a mix of the `radii`, which need be square
    /// neither to it nor to each other. Every ray ends at `axis.length` times its own direction.
    #[inline]
    pub fn to_ellipse(axis: Ray, radii: [Vec3; 2]) -> Self {
        Self { axis, radii, is_square: false, is_cut_off: true }
    }

    /// The same for the parallelogram around that ellipse.
    #[inline]
    pub fn to_parallelogram(axis: Ray, half_sides: [Vec3; 2]) -> Self {
        Self {
            is_square: true,
            ..Self::to_ellipse(axis, half_sides.map(|side| side / DiscSamples::SQUARE_CORNER))
        }
    }

    /// This cone for a light that truly has its shape, so that no [part is cut off](ConeHit::cut_off).
    #[inline]
    #[must_use]
    pub fn never_cut_off(self) -> Self {
        Self { is_cut_off: false, ..self }
    }

    /// The points that its rays lead to.
    #[inline]
    pub fn samples(&self) -> &'static DiscSamples {
        if self.is_square { DiscSamples::square() } else { DiscSamples::get() }
    }

    #[inline]
    fn is_usable(&self) -> bool {
        let Ray { origin, direction, length } = self.axis;
        origin.is_finite() && direction.is_normalized() && length > 0.0
    }

    /// The ray to a point of the unit disc.
    #[inline]
    pub fn ray(&self, point: Vec2) -> Ray {
        let [u, v] = self.radii;
        Ray { direction: self.axis.direction + u * point.x + v * point.y, ..self.axis }
    }

    /// The samples above the horizon of a surface with this normal. A zero normal has them all.
    #[inline]
    pub fn above_horizon(&self, normal: Vec3) -> u64 {
        let [u, v] = self.radii;
        self.samples().in_half_plane(Vec3::new(normal.dot(u), normal.dot(v), normal.dot(self.axis.direction)))
    }
}

/// A triangle that some of a cone's rays meet, or that cuts its disc.
#[derive(Clone, Copy, Debug)]
pub struct ConeHit {
    /// The instance's index in the scene.
    pub instance: u32,
    /// The triangle's index in [`SceneBvh::triangles`].
    pub triangle: u32,
    /// The open samples whose rays meet it.
    pub samples: u64,
    /// The open samples that it parts from the disc's centre, where it cuts the disc.
    pub cut_off: u64,
    projection: Projection,
}

impl ConeHit {
    /// Where the ray to one of the [`samples`](Self::samples) meets the triangle.
    #[inline]
    pub fn hit(&self, sample: usize) -> Hit {
        let Projection { edges: [x, y, z], plane, height, front, samples } = self.projection;
        let point = samples.point(sample);
        let weights = x * point.x + y * point.y + z;
        let weights = weights / weights.element_sum().max(f32::MIN_POSITIVE);
        Hit {
            distance: height / plane.dot(point.extend(1.0)),
            instance: self.instance,
            triangle: self.triangle,
            weights: Vec2::new(weights.y, weights.z),
            front,
        }
    }
}

/// A triangle as the apex sees it.
#[derive(Clone, Copy, Debug)]
struct Projection {
    /// The x, y and z of three half-planes. Each is of the edge opposite one corner, whose weight it gives.
    edges: [Vec3A; 3],
    /// The triangle lies where `plane · point = height`, which is above 0.
    plane: Vec3,
    height: f32,
    front: bool,
    samples: &'static DiscSamples,
}

impl Projection {
    /// The `open` samples that the triangle hides from the disc's centre. `nearer` has those that its plane hides from the apex.
    fn cut_off(&self, nearer: Vec3, open: u64) -> u64 {
        let samples = self.samples;
        let [x, y, z] = self.edges;
        let side = nearer.z.signum();
        let through_center = |edge: usize| {
            let normal = nearer.z * Vec2::new(x[edge], y[edge]) - z[edge] * nearer.truncate();
            samples.in_half_plane((side * normal).extend(0.0))
        };
        let beyond = open & samples.in_half_plane(-side * nearer);
        (0..3).fold(beyond, |left, edge| if left == 0 { 0 } else { left & through_center(edge) })
    }
}

/// A cone in the world's space or an object's.
struct LocalCone {
    apex: Vec3,
    /// Its columns are the rows of the matrix that takes offsets from the apex into the cone's space.
    rows: Mat3A,
    determinant: f32,
    mirrored: bool,
    length: f32,
    /// For each plane of a [`Node`], 1 ÷ the slope of the ray that is the most inclined to its inner side.
    inverse_slopes: [f32; 6],
    /// Whether that ray enters the box at the plane, rather than leaves it.
    enters: [bool; 6],
    samples: &'static DiscSamples,
    is_cut_off: bool,
}

impl LocalCone {
    #[inline]
    fn new(cone: &Cone, rows: Mat3A, mirrored: bool) -> Self {
        let Cone { axis, radii: [u, v], is_square, is_cut_off } = *cone;
        let spread = if is_square {
            (u.abs() + v.abs()) * DiscSamples::SQUARE_CORNER
        } else {
            (u * u + v * v).map(f32::sqrt)
        };
        let inverse = |slopes: Vec3| slopes.recip().clamp(Vec3::splat(-1e18), Vec3::splat(1e18));
        let [x0, y0, z0] = inverse(axis.direction + spread).to_array();
        let [x1, y1, z1] = inverse(axis.direction - spread).to_array();
        Self {
            apex: axis.origin,
            rows,
            determinant: rows.determinant(),
            mirrored,
            length: axis.length.min(f32::MAX),
            inverse_slopes: [x0, y0, z0, x1, y1, z1],
            enters: [x0 > 0.0, y0 > 0.0, z0 > 0.0, x1 < 0.0, y1 < 0.0, z1 < 0.0],
            samples: cone.samples(),
            is_cut_off,
        }
    }

    #[inline]
    fn in_world(cone: &Cone) -> Self {
        let [u, v] = cone.radii;
        let axis = cone.axis.direction;
        let rows = Mat3A::from_cols(v.cross(axis).into(), axis.cross(u).into(), u.cross(v).into())
            / u.cross(v).dot(axis);
        let mirrored = false;
        Self::new(cone, rows, mirrored)
    }

    #[inline]
    fn in_object(&self, cone: &Cone, instance: &GpuInstance) -> Self {
        let apex = instance.vector_to_object(cone.axis.origin - instance.translation());
        let axis = Ray::new(apex, instance.vector_to_object(cone.axis.direction), cone.axis.length);
        let radii = [instance.vector_to_object(cone.radii[0]), instance.vector_to_object(cone.radii[1])];
        let row = |index: usize| Vec3A::from_vec4(instance.world_from_object[index]);
        let rows = Mat3A::from_cols(row(0), row(1), row(2)) * self.rows;
        Self::new(&Cone { axis, radii, ..*cone }, rows, instance.flags & GpuInstance::MIRRORED != 0)
    }

    /// A bit for each child whose box the cone may meet: the slab test, with a range of slopes on each axis.
    #[inline]
    fn meets(&self, node: &Node) -> u32 {
        let mut enter = Vec4::ZERO;
        let mut leave = Vec4::splat(self.length);
        for plane in 0..6 {
            let crossing =
                (Vec4::from_array(node.planes[plane]) - self.apex[plane % 3]) * self.inverse_slopes[plane];
            if self.enters[plane] {
                enter = enter.max(crossing);
            } else {
                leave = leave.min(crossing);
            }
        }
        (enter * (1.0 - 4.0 * f32::EPSILON)).cmple(leave).bitmask()
    }

    /// Those of the children in the mask `among` whose boxes may hide an `open` sample.
    #[inline]
    fn may_hide(&self, node: &Node, among: u32, open: u64) -> u32 {
        let extent = |row: Vec3A| {
            let mut low = Vec4::ZERO;
            let mut high = Vec4::ZERO;
            for axis in 0..3 {
                let along =
                    |plane: usize| (Vec4::from_array(node.planes[plane]) - self.apex[axis]) * row[axis];
                low += along(axis).min(along(axis + 3));
                high += along(axis).max(along(axis + 3));
            }
            [low, high]
        };
        let [near, far] = extent(self.rows.z_axis);
        let projected = |[low, high]: [Vec4; 2]| [(low / near).min(low / far), (high / near).max(high / far)];
        let [left, right] = projected(extent(self.rows.x_axis));
        let [bottom, top] = projected(extent(self.rows.y_axis));
        let samples = self.samples;
        let hides = |&lane: &usize| {
            let min = Vec2::new(left[lane], bottom[lane]);
            let max = Vec2::new(right[lane], top[lane]);
            near[lane] <= 0.0 || far[lane] >= self.length || samples.near_rectangle(min, max) & open != 0
        };
        DiscSamples::indices(among.into()).filter(hides).fold(0, |kept, lane| kept | 1 << lane)
    }

    /// The `open` samples that a triangle hides and those that it cuts off, if there are any.
    #[inline]
    fn hidden_by(&self, triangle: &Triangle, open: u64) -> Option<(u64, u64, Projection)> {
        let offset = |corner: Vec3| Vec3A::from(corner) - Vec3A::from(self.apex);
        let offsets =
            Mat3A::from_cols(offset(triangle.a), offset(triangle.b), offset(triangle.c)).transpose();
        // Each holds one coordinate of all three corners.
        let Mat3A { x_axis: x, y_axis: y, z_axis: z } = offsets * self.rows;
        let beside = x.cmpgt(z).all() || x.cmplt(-z).all() || y.cmpgt(z).all() || y.cmplt(-z).all();
        if beside || z.cmpgt(Vec3A::splat(self.length)).all() {
            return None;
        }
        let corner = |index: usize| Vec3::new(x[index], y[index], z[index]);
        let normal = (corner(1) - corner(0)).cross(corner(2) - corner(0));
        // In the object's space a vast, level triangle keeps its distance from a point just above it.
        let in_object = (triangle.b - triangle.a).cross(triangle.c - triangle.a);
        let signed_height = in_object.dot(triangle.a - self.apex) * self.determinant;
        if signed_height == 0.0 {
            return None;
        }
        let sign = signed_height.signum();
        let edges = [y.cross(z) * sign, z.cross(x) * sign, x.cross(y) * sign];
        let [edge_x, edge_y, edge_z] = edges;
        if (edge_z + edge_x.abs() + edge_y.abs()).cmplt(Vec3A::ZERO).any() {
            return None;
        }
        let plane = normal * sign;
        let height = signed_height.abs();
        let nearer = plane - Vec3::Z * (height / self.length);
        let edge = |index: usize| Vec3::new(edge_x[index], edge_y[index], edge_z[index]);
        let samples = self.samples;
        let projection = Projection { edges, plane, height, front: (sign < 0.0) != self.mirrored, samples };
        let may_cut_disc = self.is_cut_off && z.max_element() >= self.length;
        let cut_off = if may_cut_disc { projection.cut_off(nearer, open) } else { 0 };
        let mut hidden = open;
        if z.min_element() > 0.0 {
            let [across, up] = [x / z, y / z];
            let min = Vec2::new(across.min_element(), up.min_element());
            hidden &= samples.near_rectangle(min, Vec2::new(across.max_element(), up.max_element()));
        }
        let is_small = hidden.count_ones() <= FEW_SAMPLES;
        if is_small {
            let is_behind = |sample: usize| {
                let point = samples.point(sample);
                let in_edges = (edge_x * point.x + edge_y * point.y).cmpge(-edge_z).all();
                in_edges & (nearer.x * point.x + nearer.y * point.y >= -nearer.z)
            };
            hidden = DiscSamples::indices(hidden)
                .fold(0, |kept, sample| kept | u64::from(is_behind(sample)) << sample);
        }
        for index in 0..4 {
            if is_small || hidden == 0 {
                break;
            }
            hidden &= samples.in_half_plane(if index < 3 { edge(index) } else { nearer });
        }
        (hidden | cut_off != 0).then_some((hidden, cut_off, projection))
    }
}

/// What a cone carries through both levels of the hierarchy.
struct Progress {
    open: u64,
    nodes_visited: u32,
}

impl SceneBvh {
    /// Those of the `open` samples that one triangle of one instance hides.
    #[inline]
    pub fn samples_hidden_by(&self, cone: &Cone, open: u64, instance: u32, triangle: u32) -> u64 {
        let pair = self.instances.get(instance as usize).zip(self.triangles.get(triangle as usize));
        let Some((instance, triangle)) = pair.filter(|_| cone.is_usable()) else { return 0 };
        let in_object = LocalCone::in_world(cone).in_object(cone, instance);
        in_object.hidden_by(triangle, open).map_or(0, |(samples, ..)| samples)
    }

    /// Which of the `open` samples stay open. `block` is given each triangle that hides some of them, on
    /// an instance on one of `layers`, and returns those that it stops.
    pub fn trace_cone(
        &self,
        cone: &Cone,
        layers: Layers,
        open: u64,
        mut block: impl FnMut(&ConeHit) -> u64,
    ) -> u64 {
        if open == 0 || self.nodes.is_empty() || !cone.is_usable() {
            return open;
        }
        let in_world = LocalCone::in_world(cone);
        let mut progress = Progress { open, nodes_visited: 0 };
        // Pieces of one instance often follow one another.
        let mut entered: Option<(u32, LocalCone)> = None;
        let mut visit = |leaf: u32, progress: &mut Progress| {
            let Some((instance, record, child)) = self.enter(leaf) else { return };
            if !record.layers().meets(layers) {
                return;
            }
            let (_, in_object) = match &mut entered {
                Some(last) if last.0 == instance => last,
                other => other.insert((instance, in_world.in_object(cone, record))),
            };
            walk(&self.nodes, child, in_object, progress, |leaf, progress| {
                for triangle in Node::triangles(leaf) {
                    let hidden = in_object.hidden_by(&self.triangles[triangle as usize], progress.open);
                    if let Some((samples, cut_off, projection)) = hidden {
                        progress.open &=
                            !block(&ConeHit { instance, triangle, samples, cut_off, projection });
                    }
                }
            });
        };
        self.roots_for(Sought::Casters)
            .for_each(|root| walk(&self.nodes, root, &in_world, &mut progress, &mut visit));
        progress.open
    }
}

/// Calls `visit` with each leaf whose box the cone meets, until no sample is open.
#[inline]
fn walk(
    nodes: &[Node],
    root: u32,
    cone: &LocalCone,
    progress: &mut Progress,
    mut visit: impl FnMut(u32, &mut Progress),
) {
    let mut stack = [root; 3 * MAX_DEPTH as usize + 1];
    let mut height = 1;
    while height > 0 && progress.open != 0 {
        height -= 1;
        let child = stack[height];
        if child & Node::LEAF != 0 {
            visit(child, progress);
            continue;
        }
        let node = &nodes[child as usize];
        let mut met = cone.meets(node);
        progress.nodes_visited = progress.nodes_visited.saturating_add(1);
        if met != 0 && progress.nodes_visited > NODES_BEFORE_CULLING {
            met = cone.may_hide(node, met, progress.open);
        }
        while met != 0 {
            let lane = met.ilog2();
            met ^= 1 << lane;
            stack[height] = node.children[lane as usize];
            height += usize::from(stack[height] != Node::NONE);
        }
    }
}
