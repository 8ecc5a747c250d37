//! The solver's copy of a mesh.

use std::collections::hash_map::Entry;

use glam::{DVec3, Vec3};
use lampgrid_scene::Mesh;
use rustc_hash::FxHashMap;

use crate::triangle::Aabb;

pub struct Shape {
    pub mesh: Mesh,
    pub aabb: Aabb,
    /// By triangle, the material's index.
    pub materials: Vec<u32>,
    /// By triangle, whether it is on the skin of a body, so that what lies behind it is buried.
    pub solid: Vec<bool>,
}

impl Shape {
    /// A new pose of `earlier` keeps its bodies.
    pub fn new(mesh: &Mesh, earlier: Option<&Self>) -> Self {
        let points = mesh.pose.positions.iter().map(|&point| Aabb { min: point, max: point });
        let posed = earlier.filter(|earlier| earlier.mesh.triangles == mesh.triangles);
        Self {
            mesh: mesh.clone(),
            aabb: points.fold(Aabb::EMPTY, Aabb::union),
            materials: mesh.faces().map(|(_, material)| material.index()).collect(),
            solid: posed.map_or_else(|| find_bodies(mesh), |earlier| earlier.solid.clone()),
        }
    }

    #[inline]
    pub fn corners(&self, triangle: u32) -> [Vec3; 3] {
        self.mesh.triangles[triangle as usize].map(|vertex| self.mesh.pose.positions[vertex as usize])
    }
}

#[derive(Clone, Copy, Default)]
struct Measures {
    area: f64,
    volume: f64,
    rim: f64,
    on_rim: Option<DVec3>,
}

/// A body is a connected surface that faces outwards and is closed, or nearly so, as a pillar
/// without a base is.
fn find_bodies(mesh: &Mesh) -> Vec<bool> {
    let mut first_at = FxHashMap::default();
    let keys = mesh.pose.positions.iter().map(|point| (*point + 0.0).to_array().map(f32::to_bits));
    let welded: Vec<u32> =
        keys.zip(0..).map(|(key, vertex)| *first_at.entry(key).or_insert(vertex)).collect();
    let triangles = || mesh.triangles.iter().map(|corners| corners.map(|vertex| welded[vertex as usize]));
    let point = |vertex: u32| mesh.pose.positions[vertex as usize].as_dvec3();

    let mut parents: Vec<u32> = (0..welded.len() as u32).collect();
    let mut unpaired: FxHashMap<(u32, u32), i32> = FxHashMap::default();
    for (from, to) in triangles().flat_map(|[a, b, c]| [(a, b), (b, c), (c, a)]) {
        let one = root(&mut parents, from);
        let other = root(&mut parents, to);
        parents[one.max(other)] = one.min(other) as u32;
        let sign = if from < to { 1 } else { -1 };
        match unpaired.entry((from.min(to), from.max(to))) {
            Entry::Occupied(edge) if *edge.get() == -sign => drop(edge.remove()),
            edge => *edge.or_default() += sign,
        }
    }

    let mut bodies = vec![Measures::default(); welded.len()];
    for &(from, to) in unpaired.keys() {
        let body = &mut bodies[root(&mut parents, from)];
        body.rim += point(from).distance(point(to));
        body.on_rim = Some(point(from));
    }
    for corners in triangles() {
        let body = &mut bodies[root(&mut parents, corners[0])];
        let [a, b, c] = corners.map(point);
        let cross = (b - a).cross(c - a);
        body.area += 0.5 * cross.length();
        body.volume += cross.dot(a - *body.on_rim.get_or_insert(a)) / 6.0;
    }
    let is_solid =
        |body: Measures| body.volume > 1e-6 * body.area.powf(1.5) && body.rim.powi(2) < 4.0 * body.area;
    triangles().map(|corners| is_solid(bodies[root(&mut parents, corners[0])])).collect()
}

fn root(parents: &mut [u32], vertex: u32) -> usize {
    let mut at = vertex as usize;
    while parents[at] as usize != at {
        parents[at] = parents[parents[at] as usize];
        at = parents[at] as usize;
    }
    at
}
