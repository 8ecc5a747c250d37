//! Joins the corners of elements into vertices, across patches, triangles and instances, but never
//! across a wall or a crease. A vertex shows the mean of the elements around it.

use glam::Vec3;
use rustc_hash::FxHashMap;

use crate::form_factors::Leaf;
use crate::patch::Patch;
use crate::pattern::mix_wide;
use crate::region::Access;
use crate::scale::Scale;
use crate::triangle::Triangle;
use crate::world::World;

/// A leaf whose vertices are known only by their hashes.
pub struct Loose {
    pub leaf: Leaf,
    keys: [u64; 3],
}

impl Loose {
    pub fn new(
        world: &World,
        scale: &Scale,
        patch: &Patch,
        part: &Triangle,
        element: usize,
        detail: Vec3,
    ) -> Self {
        let mut beyond = 0;
        let keys = [0, 1, 2].map(|index| {
            let corner = part.0[index];
            let key = mix_cell(
                mix_cell(0, corner * (512.0 / scale.element)),
                8.0 * shading_normal(world, patch, corner),
            );
            match patch.region.as_ref().map_or(Access::Open, |region| region.access(corner)) {
                Access::Open => key,
                Access::Walled(walls) => mix_wide(key, walls),
                Access::Beyond => {
                    beyond |= 1 << index;
                    key
                }
            }
        });
        let living = patch.living_fraction(part, 16);
        let weight = living * scale.rays_for(part.area() * living) as f32;
        Self { leaf: Leaf { element: element as u16, beyond, weight, detail, vertices: [0; 3] }, keys }
    }
}

/// The cells' borders avoid round numbers, where vertices like to lie.
fn mix_cell(seed: u64, point: Vec3) -> u64 {
    (point + 0.4137).floor().to_array().iter().fold(seed, |seed, &cell| mix_wide(seed, cell as i64 as u64))
}

/// Facets join where the mesh is shaded smoothly.
fn shading_normal(world: &World, patch: &Patch, point: Vec3) -> Vec3 {
    let smooth = world.object(patch.instance).and_then(|object| {
        let surface_point =
            object.surface_point(patch.source, object.triangle(patch.source).weights_of(point));
        let normal = surface_point.blend(&object.shape.mesh.pose.normals)?;
        (object.world_from_object.matrix3.try_inverse()?.transpose() * normal).try_normalize()
    });
    smooth.map_or(patch.normal, |normal| normal * normal.dot(patch.normal).signum())
}

/// Numbers the vertices, and reuses the numbers of those that no leaf has any more.
#[derive(Default)]
pub struct Welds {
    by_key: FxHashMap<u64, u32>,
    /// Each vertex's key and the count of its corners.
    vertices: Vec<(u64, u32)>,
    free: Vec<u32>,
}

impl Welds {
    /// One more than the highest number.
    pub fn end(&self) -> usize {
        self.vertices.len()
    }

    pub fn join(&mut self, leaves: Vec<Loose>) -> Box<[Leaf]> {
        leaves
            .iter()
            .map(|loose| Leaf { vertices: loose.keys.map(|key| self.vertex(key)), ..loose.leaf })
            .collect()
    }

    fn vertex(&mut self, key: u64) -> u32 {
        let vertex = *self.by_key.entry(key).or_insert_with(|| {
            self.free.pop().unwrap_or_else(|| {
                self.vertices.push((0, 0));
                self.vertices.len() as u32 - 1
            })
        });
        let slot = &mut self.vertices[vertex as usize];
        *slot = (key, slot.1 + 1);
        vertex
    }

    pub fn release(&mut self, leaves: &[Leaf]) {
        for vertex in leaves.iter().flat_map(|leaf| leaf.vertices) {
            let (key, corners) = &mut self.vertices[vertex as usize];
            *corners -= 1;
            if *corners == 0 {
                self.by_key.remove(key);
                self.free.push(vertex);
            }
        }
    }

    pub fn memory_bytes(&self) -> usize {
        self.vertices.len() * 2 * size_of::<(u64, u32)>()
    }
}
