//! What the solver knows of the scene, and what has changed in it. Items are compared by value, so
//! a copy of the scene, or an edit that changes nothing, costs no light.

use std::sync::Arc;

use glam::{Affine3A, DVec3, Vec2, Vec3};
use lampgrid_scene::{Bounds, Instance, Layers, Light, Profile, Revision, Scene, Table};
use lampgrid_trace::{Hit, Ray, SceneBvh};
use rayon::prelude::*;

use crate::material::{DiffuseMaterial, SurfacePoint};
use crate::shape::Shape;
use crate::sky::{SKY_LIGHTS, sky_lights};
use crate::triangle::{Aabb, Triangle};

/// Hits whose distances differ by less than this fraction are on one surface.
const SAME_SURFACE: f32 = 4e-6;

/// A visible instance.
pub struct Object {
    pub instance: Instance,
    pub shape: Arc<Shape>,
    pub bounds: Bounds,
    /// These two are measured from the solver's origin.
    pub world_from_object: Affine3A,
    pub aabb: Aabb,
    /// The indices of the lights whose range meets it.
    pub lights: Vec<u32>,
    pub extent: Extent,
}

/// What decides how many elements an object needs.
#[derive(Clone, Copy, Default)]
pub struct Extent {
    pub area: f64,
    /// The sum of each triangle's longest edge to the power 1.5: a needle's pieces grow so.
    pub needles: f64,
}

impl Object {
    #[inline]
    pub fn triangle(&self, triangle: u32) -> Triangle {
        Triangle(self.shape.corners(triangle).map(|corner| self.world_from_object.transform_point3(corner)))
    }

    pub fn triangle_count(&self) -> u32 {
        self.shape.materials.len() as u32
    }

    /// −1 if the front of a triangle is its clockwise side, and otherwise 1.
    pub fn handedness(&self) -> f32 {
        if self.instance.transform.linear.determinant() < 0.0 { -1.0 } else { 1.0 }
    }

    pub fn surface_point(&self, triangle: u32, weights: Vec2) -> SurfacePoint<'_> {
        SurfacePoint { mesh: &self.shape.mesh, triangle, weights }
    }

    fn new(scene: &Scene, instance: &Instance, shape: &Arc<Shape>) -> Self {
        let mut object = Self {
            instance: *instance,
            shape: shape.clone(),
            bounds: scene.instance_bounds(instance),
            world_from_object: Affine3A::IDENTITY,
            aabb: Aabb::EMPTY,
            lights: Vec::new(),
            extent: Extent::default(),
        };
        object.anchor(instance.transform.translation);
        object
    }

    fn anchor(&mut self, origin: DVec3) {
        let transform = self.instance.transform;
        let translation = (transform.translation - origin).as_vec3();
        self.world_from_object = Affine3A::from_mat3_translation(transform.linear, translation);
        self.aabb =
            Aabb { min: (self.bounds.min - origin).as_vec3(), max: (self.bounds.max - origin).as_vec3() };
    }

    fn measure(&mut self) {
        let triangles = (0..self.triangle_count()).map(|triangle| self.triangle(triangle));
        self.extent = triangles.filter(|it| it.area().is_normal()).fold(Extent::default(), |sum, it| {
            let length = f64::from(it.longest_edge().1);
            Extent { area: sum.area + f64::from(it.area()), needles: sum.needles + length * length.sqrt() }
        });
    }
}

/// What one reading of the scene found.
#[derive(Default)]
pub struct Edits {
    /// Instances that came, went, moved or changed shape, by ascending index, with what was there.
    pub replaced: Vec<(u32, Option<Object>)>,
    /// Instances whose colour or emission alone changed.
    pub recolored: Vec<u32>,
    /// Lights that changed, by ascending index, with what was there.
    pub lights: Vec<(u32, Option<Light>)>,
}

impl Edits {
    pub fn is_empty(&self) -> bool {
        self.replaced.is_empty() && self.recolored.is_empty() && self.lights.is_empty()
    }
}

/// Each list is by index in the scene.
pub struct World {
    pub bvh: SceneBvh,
    pub objects: Vec<Option<Object>>,
    /// Those of the sky come first.
    pub lights: Vec<Option<Light>>,
    pub profiles: Vec<Option<Profile>>,
    shapes: Vec<Option<Arc<Shape>>>,
    materials: Vec<Option<DiffuseMaterial>>,
    all_opaque: bool,
    seen: Revisions,
}

impl Default for World {
    fn default() -> Self {
        Self {
            bvh: SceneBvh::with_sliced_slivers(),
            objects: Vec::new(),
            lights: Vec::new(),
            profiles: Vec::new(),
            shapes: Vec::new(),
            materials: Vec::new(),
            all_opaque: false,
            seen: Revisions::default(),
        }
    }
}

/// How far each of the scene's tables has been read.
#[derive(Default)]
struct Revisions {
    lights: Revision,
    profiles: Revision,
    instances: Revision,
    materials: Revision,
    meshes: Revision,
}

/// The indices to look at again, ascending. `copies` grows to hold them all.
fn edited<T, C>(table: &Table<T>, seen: &mut Revision, copies: &mut Vec<Option<C>>) -> Vec<u32> {
    copies.resize_with(copies.len().max(table.index_end() as usize), || None);
    edited_among(table, seen, copies.len())
}

fn edited_among<T>(table: &Table<T>, seen: &mut Revision, count: usize) -> Vec<u32> {
    let journal = table.edited_since(std::mem::replace(seen, table.revision()));
    let mut indices = journal.map_or_else(|| (0..count as u32).collect(), <[u32]>::to_vec);
    indices.sort_unstable();
    indices.dedup();
    indices
}

impl World {
    /// Copies what changed. Rays may be traced only after [`prepare_rays`](Self::prepare_rays).
    pub fn read(&mut self, scene: &Scene) -> Edits {
        let mut edits = Edits::default();
        let mut new_profiles = edited(scene.profiles(), &mut self.seen.profiles, &mut self.profiles);
        new_profiles.retain(|&index| {
            let now = scene.profiles().at(index);
            std::mem::replace(&mut self.profiles[index as usize], now.cloned()).as_ref() != now
        });
        let has_new_profile =
            |light: Light| light.profile.is_some_and(|used| new_profiles.binary_search(&used.id.0).is_ok());
        self.lights.resize(self.lights.len().max(SKY_LIGHTS + scene.lights().index_end() as usize), None);
        let listed = edited_among(scene.lights(), &mut self.seen.lights, self.lights.len() - SKY_LIGHTS);
        let listed =
            listed.into_iter().map(|index| (SKY_LIGHTS as u32 + index, scene.lights().at(index).copied()));
        for (index, now) in (0..).zip(sky_lights(scene)).chain(listed) {
            let old = std::mem::replace(&mut self.lights[index as usize], now);
            edits.lights.extend((old != now || now.is_some_and(has_new_profile)).then_some((index, old)));
        }
        let (recolored, recut) = self.read_materials(scene);
        let reshaped = self.read_meshes(scene);
        let mut candidates = edited(scene.instances(), &mut self.seen.instances, &mut self.objects);
        if reshaped || !recolored.is_empty() {
            candidates = (0..self.objects.len() as u32).collect();
        }
        for index in candidates {
            let now = scene.instances().at(index).filter(|instance| instance.visible).and_then(|instance| {
                let shape = self.shapes[instance.mesh.index() as usize].as_ref()?;
                (!shape.materials.is_empty()).then_some((instance, shape))
            });
            let slot = &mut self.objects[index as usize];
            let uses = |shape: &Shape, materials: &[u32]| {
                shape.mesh.parts.iter().any(|part| materials.binary_search(&part.material.index()).is_ok())
            };
            match (&*slot, now) {
                (None, None) => {}
                (Some(old), Some((instance, shape)))
                    if old.instance == *instance
                        && Arc::ptr_eq(&old.shape, shape)
                        && !uses(shape, &recut) =>
                {
                    edits.recolored.extend(uses(shape, &recolored).then_some(index));
                }
                _ => {
                    let new = now.map(|(instance, shape)| Object::new(scene, instance, shape));
                    edits.replaced.push((index, std::mem::replace(slot, new)));
                }
            }
        }
        edits
    }

    /// The materials that changed, and those among them that now block light differently.
    fn read_materials(&mut self, scene: &Scene) -> (Vec<u32>, Vec<u32>) {
        let mut changed = Vec::new();
        let mut recut = Vec::new();
        for index in edited(scene.materials(), &mut self.seen.materials, &mut self.materials) {
            let now = scene.materials().at(index).map(|material| DiffuseMaterial::new(scene, material));
            let slot = &mut self.materials[index as usize];
            if *slot != now {
                changed.push(index);
                let alike = slot.as_ref().zip(now.as_ref()).is_some_and(|(old, new)| old.blocks_like(new));
                recut.extend((!alike).then_some(index));
                *slot = now;
            }
        }
        self.all_opaque = self.materials.iter().flatten().all(DiffuseMaterial::is_opaque);
        (changed, recut)
    }

    /// Whether any mesh changed.
    fn read_meshes(&mut self, scene: &Scene) -> bool {
        let mut indices = edited(scene.meshes(), &mut self.seen.meshes, &mut self.shapes);
        let copy = |index: u32| self.shapes[index as usize].as_deref();
        indices.retain(|&index| copy(index).map(|shape| &shape.mesh) != scene.meshes().at(index));
        let shape =
            |&index: &u32| scene.meshes().at(index).map(|mesh| Arc::new(Shape::new(mesh, copy(index))));
        let shapes: Vec<_> = indices.par_iter().map(shape).collect();
        indices.iter().zip(shapes).for_each(|(&index, shape)| self.shapes[index as usize] = shape);
        !indices.is_empty()
    }

    /// Finds the extent of each new object.
    pub fn measure(&mut self, edits: &Edits) {
        self.new_objects(edits).into_par_iter().for_each(Object::measure);
    }

    /// Measures the new objects from `origin`, and makes the scene ready for rays.
    pub fn prepare_rays(&mut self, scene: &Scene, edits: &Edits, origin: DVec3) {
        self.bvh.sync(scene, origin);
        self.bvh.forget_edits();
        self.new_objects(edits).into_iter().for_each(|object| object.anchor(origin));
        let all = 0..self.lights.len() as u32;
        let moved = edits.lights.iter().map(|light| light.0);
        let lights = &self.lights;
        self.objects.par_iter_mut().enumerate().for_each(|(index, object)| {
            let Some(Object { lights: near, aabb, .. }) = object else { return };
            let in_range =
                |&light: &u32| lights[light as usize].is_some_and(|light| in_range(&light, origin, aabb));
            if edits.replaced.binary_search_by_key(&(index as u32), |edit| edit.0).is_ok() {
                near.extend(all.clone().filter(in_range));
            } else {
                near.retain(|light| edits.lights.binary_search_by_key(light, |edit| edit.0).is_err());
                near.extend(moved.clone().filter(in_range));
            }
        });
    }

    fn new_objects(&mut self, edits: &Edits) -> Vec<&mut Object> {
        let mut indices = edits.replaced.iter().map(|edit| edit.0).peekable();
        let slots = self.objects.iter_mut().zip(0..).filter(|(_, index)| indices.next_if_eq(index).is_some());
        slots.filter_map(|(slot, _)| slot.as_mut()).collect()
    }

    pub fn object(&self, instance: u32) -> Option<&Object> {
        self.objects.get(instance as usize)?.as_ref()
    }

    pub fn material(&self, object: &Object, triangle: u32) -> Option<&DiffuseMaterial> {
        self.materials[object.shape.materials[triangle as usize] as usize].as_ref()
    }

    /// The nearest surface that blocks light, with the triangle's index in its mesh.
    #[inline]
    pub fn nearest(&self, origin: Vec3, direction: Vec3) -> Option<(Hit, u32)> {
        let hit = self.bvh.closest(Ray::new(origin, direction, f32::INFINITY), |hit| self.blocks(hit))?;
        Some((hit, self.bvh.triangles()[hit.triangle as usize].source))
    }

    #[inline]
    pub fn is_blocked(&self, ray: Ray) -> bool {
        self.bvh.any(ray, Layers::ALL, |hit| self.blocks(hit))
    }

    /// The share of each colour that gets along a ray to a light, past glass and whatever casts no shadow.
    #[inline]
    pub fn transmittance(&self, ray: Ray, layers: Layers) -> Vec3 {
        let mut passed = Vec3::ONE;
        let mut filters: Vec<f32> = Vec::new();
        self.bvh.any(ray, layers, |hit| {
            // At an edge, a ray meets both triangles of one pane, and it may meet a sliver twice.
            if filters.iter().all(|distance| (hit.distance - distance).abs() > SAME_SURFACE * hit.distance) {
                let here = self.passed_at(hit);
                passed *= here;
                filters.extend((here != Vec3::ONE && here != Vec3::ZERO).then_some(hit.distance));
            }
            passed == Vec3::ZERO
        });
        passed
    }

    fn passed_at(&self, hit: &Hit) -> Vec3 {
        let triangle = self.bvh.triangles()[hit.triangle as usize].source;
        let Some(object) = self.object(hit.instance) else { return Vec3::ONE };
        let material = self.material(object, triangle);
        material.map_or(Vec3::ONE, |material| material.passed(object.surface_point(triangle, hit.weights)))
    }

    #[inline]
    fn blocks(&self, hit: &Hit) -> bool {
        self.all_opaque
            || self.object(hit.instance).is_some_and(|object| {
                let triangle = self.bvh.triangles()[hit.triangle as usize].source;
                self.material(object, triangle)
                    .is_some_and(|material| material.blocks(object.surface_point(triangle, hit.weights)))
            })
    }
}

/// Whether `aabb` lies within the light's range.
pub fn in_range(light: &Light, origin: DVec3, aabb: &Aabb) -> bool {
    let position = (light.position - origin).as_vec3();
    let range = light.effective_range(0.0);
    range.is_infinite() || position.distance(position.max(aabb.min).min(aabb.max)) < range
}
