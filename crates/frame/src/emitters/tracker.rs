//! Keeps a scene's emitters up with its edits.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{DVec3, Mat3};
use lampgrid_scene::{Handle, Mesh, Revision, Scene, Table, Transform, axes_across};

use super::facets::facets_of;
use super::glow::Glow;
use super::tree::{Source, sources_of};
use super::{EmitterLights, Piece, Placed};
use crate::RenderError;

/// Instances whose stretches agree to one part in this many share their sources.
const STRETCH_STEPS: f32 = 65_536.0;
/// A record names a piece by a float.
const MOST_RECORDS: usize = 1 << f32::MANTISSA_DIGITS;
const MOST_LIGHTS: usize = 1 << 20;
const TOO_MANY: RenderError = RenderError::Invalid(
    "the emissive surfaces make over 1,048,576 lights, or too many pieces; switch emitters off",
);

/// A mesh's index, and its stretch in steps.
type ShapeKey = (u32, [i32; 9]);

/// All that the lights depend on beside the emitters.
#[derive(Clone, Copy, Debug, PartialEq)]
struct MadeFor {
    first_id: u32,
    origin: DVec3,
    cutoff_lux: f32,
}

#[derive(Debug, Default)]
struct Seen {
    materials: Revision,
    meshes: Revision,
    instances: Revision,
}

#[derive(Debug, Default)]
pub(crate) struct EmitterTracker {
    seen: Seen,
    /// By material index.
    glows: Vec<Option<Glow>>,
    glowing_materials: usize,
    /// The visible instances of meshes that glow, by index.
    instances: BTreeMap<u32, Handle<Mesh>>,
    shapes: BTreeMap<ShapeKey, Arc<[Source]>>,
    placed: Vec<Placed>,
    pieces: Vec<Piece>,
    /// Of all that are placed.
    pub lumens: f64,
    /// The peak candela of the middle one.
    pub median_candela: f32,
    lights: Option<(MadeFor, Arc<EmitterLights>)>,
}

/// `None` means all of them.
fn take_edits<'a, T>(table: &'a Table<T>, seen: &mut Revision) -> Option<&'a [u32]> {
    table.edited_since(std::mem::replace(seen, table.revision()))
}

/// A transform as a rotation with an even scale, and the stretch that comes before it.
fn parted(linear: Mat3) -> (Mat3, Mat3) {
    let scale = linear.x_axis.length().max(linear.y_axis.length()).max(linear.z_axis.length());
    let x_axis = linear.x_axis.normalize_or(glam::Vec3::X);
    let z_axis = x_axis.cross(linear.y_axis).normalize_or(axes_across(x_axis)[0]);
    let rotation = Mat3::from_cols(x_axis, z_axis.cross(x_axis), z_axis);
    (rotation * scale, rotation.transpose() * linear / scale)
}

impl EmitterTracker {
    pub fn count(&self) -> u32 {
        self.placed.len() as u32
    }

    /// It costs nothing more than the materials' edits if none of them glows.
    pub fn sync(&mut self, scene: &Scene) -> Result<(), RenderError> {
        let recolored = self.sync_materials(scene);
        let edited_meshes = take_edits(scene.meshes(), &mut self.seen.meshes);
        let edited_instances = take_edits(scene.instances(), &mut self.seen.instances);
        if self.glowing_materials == 0 && self.instances.is_empty() {
            return Ok(());
        }
        let has_material = |mesh: u32, test: &dyn Fn(u32) -> bool| {
            scene
                .undeformed_mesh(mesh)
                .is_some_and(|mesh| mesh.parts.iter().any(|part| test(part.material.index())))
        };
        let glows = |mesh: u32| has_material(mesh, &|material| self.glows[material as usize].is_some());

        let shapes_before = self.shapes.len();
        if let Some(edited) = edited_meshes {
            let mut posed: Vec<u32> = edited.iter().copied().filter(|&mesh| glows(mesh)).collect();
            posed.sort_unstable();
            if !posed.is_empty() || !recolored.is_empty() {
                let is_recolored =
                    |mesh: u32| has_material(mesh, &|material| recolored.binary_search(&material).is_ok());
                self.shapes
                    .retain(|&(mesh, _), _| posed.binary_search(&mesh).is_err() && !is_recolored(mesh));
            }
        } else {
            self.shapes.clear();
        }
        let mut is_stale = self.shapes.len() != shapes_before;

        let every: Vec<u32>;
        let edited = match edited_instances.filter(|_| recolored.is_empty()) {
            Some(edited) => edited,
            None => {
                is_stale = true;
                self.instances.clear();
                every = (0..scene.instances().index_end()).collect();
                &every
            }
        };
        for &index in edited {
            let instance = scene.instances().at(index).filter(|it| it.visible && glows(it.mesh.index()));
            is_stale |= self.instances.remove(&index).is_some() || instance.is_some();
            self.instances.extend(instance.map(|instance| (index, instance.mesh)));
        }
        if is_stale { self.place(scene).inspect_err(|_| *self = Self::default()) } else { Ok(()) }
    }

    /// Gives the indices of those whose light has changed, in order.
    fn sync_materials(&mut self, scene: &Scene) -> Vec<u32> {
        let materials = scene.materials();
        let mut edited = match take_edits(materials, &mut self.seen.materials) {
            Some(edited) => edited.to_vec(),
            None => (0..materials.index_end().max(self.glows.len() as u32)).collect(),
        };
        self.glows.resize(self.glows.len().max(materials.index_end() as usize), None);
        edited.retain(|&index| {
            let glow = materials.at(index).and_then(Glow::of);
            let old = std::mem::replace(&mut self.glows[index as usize], glow);
            self.glowing_materials =
                self.glowing_materials + usize::from(glow.is_some()) - usize::from(old.is_some());
            old != glow
        });
        edited.sort_unstable();
        edited
    }

    /// Fits what has no sources yet, and forgets what no instance uses.
    fn place(&mut self, scene: &Scene) -> Result<(), RenderError> {
        let mut unused = std::mem::take(&mut self.shapes);
        let mut first_pieces: BTreeMap<ShapeKey, usize> = BTreeMap::new();
        self.placed.clear();
        self.pieces.clear();
        self.lights = None;
        for (&index, &handle) in &self.instances {
            let Some(instance) = scene.instances().at(index) else { continue };
            let (linear, stretch) = parted(instance.transform.linear);
            let key = (handle.index(), stretch.to_cols_array().map(|it| (it * STRETCH_STEPS).round() as i32));
            let fit = || {
                let facets =
                    scene.meshes().get(handle).map(|mesh| facets_of(scene, mesh, &self.glows, stretch));
                sources_of(facets.unwrap_or_default()).into()
            };
            let sources = self.shapes.entry(key).or_insert_with(|| unused.remove(&key).unwrap_or_else(fit));
            let mut root = *first_pieces.entry(key).or_insert_with(|| {
                let first = self.pieces.len();
                self.pieces.extend(sources.iter().flat_map(|source| &source.pieces));
                first
            });
            for source in sources.iter() {
                let placed = Placed::new(source, &Transform { linear, ..instance.transform }, root);
                let is_usable =
                    placed.candela.max_element().is_normal() && placed.bounds(0.0).validate().is_ok();
                self.placed.extend(is_usable.then_some(placed));
                root += source.pieces.len();
            }
            if self.placed.len() > MOST_LIGHTS || Piece::RECORDS * self.pieces.len() > MOST_RECORDS {
                return Err(TOO_MANY);
            }
        }
        self.lumens = self.placed.iter().map(|placed| f64::from(placed.lumens)).sum();
        let mut candelas: Vec<f32> = self.placed.iter().map(|placed| placed.candela.max_element()).collect();
        candelas.sort_unstable_by(f32::total_cmp);
        self.median_candela = candelas.get(candelas.len() / 2).copied().unwrap_or(0.0);
        Ok(())
    }

    /// The same `Arc` as long as nothing changes.
    pub fn lights(
        &mut self,
        first_id: u32,
        origin: DVec3,
        cutoff_lux: f32,
    ) -> Result<Arc<EmitterLights>, RenderError> {
        let made_for = MadeFor { first_id, origin, cutoff_lux };
        if let Some((_, lights)) = self.lights.as_ref().filter(|(kept, _)| *kept == made_for) {
            return Ok(lights.clone());
        }
        let first_piece = first_id as usize + self.placed.len();
        if !self.placed.is_empty() && first_piece + Piece::RECORDS * self.pieces.len() > MOST_RECORDS {
            return Err(TOO_MANY);
        }
        let bounds: Vec<_> = self.placed.iter().map(|placed| placed.bounds(cutoff_lux)).collect();
        let sources = self
            .placed
            .iter()
            .zip(&bounds)
            .map(|(placed, bounds)| placed.record(bounds, origin, first_piece));
        let records = sources.chain(bytemuck::cast_slice(&self.pieces).iter().copied()).collect();
        let lights = Arc::new(EmitterLights { first_id, bounds, records });
        self.lights = Some((made_for, lights.clone()));
        Ok(lights)
    }
}
