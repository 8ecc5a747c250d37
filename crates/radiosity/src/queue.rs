//! The history of changes to the geometry that some patch has yet to pass.
//!
//! A patch's stored rays are its old form factors, so all that is kept of an old object is its
//! box, and its patches until they have taken back their energy and no ray names them.

use std::collections::VecDeque;

use glam::{Affine3A, Mat3A, Vec3, Vec3A};
use lampgrid_trace::Ray;

use crate::patch::Patch;
use crate::patches::Patches;
use crate::triangle::Aabb;
use crate::world::Object;

/// With more volumes than this to test, tracing every ray again is as quick.
pub const MANY_VOLUMES: usize = 256;
const MAX_ENTRIES: usize = 32;

/// A box, turned as its object is, in which a surface came or went.
#[derive(Clone, Copy)]
pub struct Volume {
    pub aabb: Aabb,
    center: Vec3,
    /// From the centre to the middles of three faces.
    arms: Mat3A,
    radius: f32,
    /// The box is from −1 to 1 in its own space, where a unit of the world spans at most `stretch`.
    box_from_world: Mat3A,
    stretch: Vec3A,
}

impl Volume {
    pub fn around(object: &Object, margin: f32) -> Self {
        let local = object.shape.aabb;
        let placed = object.world_from_object;
        let inverse = placed.matrix3.try_inverse().filter(Mat3A::is_finite);
        inverse.map_or_else(
            || Self::of(object.aabb, margin),
            |inverse| {
                Self::new(
                    placed,
                    Aabb::about(local.center(), local.half() + Vec3::from(row_lengths(inverse)) * margin),
                )
            },
        )
    }

    pub fn of(aabb: Aabb, margin: f32) -> Self {
        Self::new(Affine3A::IDENTITY, aabb.padded(margin))
    }

    fn new(placed: Affine3A, local: Aabb) -> Self {
        let center = placed.transform_point3(local.center());
        let arms = placed.matrix3 * Mat3A::from_diagonal(local.half());
        let diagonals =
            [Vec3::ONE, Vec3::new(-1.0, 1.0, 1.0), Vec3::new(1.0, -1.0, 1.0), Vec3::new(1.0, 1.0, -1.0)];
        let radius = diagonals.iter().map(|&corner| (arms * corner).length()).fold(0.0, f32::max);
        // A box too thin or too large to invert is met by every ray.
        let box_from_world = arms.try_inverse().filter(Mat3A::is_finite).unwrap_or(Mat3A::ZERO);
        let aabb = Aabb::about(center, arms.abs() * Vec3::ONE);
        Self { aabb, center, arms, radius, box_from_world, stretch: row_lengths(box_from_world) }
    }

    /// Whether a ray passes within about `margin` of it, or nearer.
    #[inline]
    pub fn meets(&self, ray: Ray, margin: f32) -> bool {
        let from = self.box_from_world * Vec3A::from(ray.origin - self.center);
        let inverse = (self.box_from_world * Vec3A::from(ray.direction)).recip();
        let half = 1.0 + self.stretch * margin;
        let low = (-half - from) * inverse;
        let high = (half - from) * inverse;
        low.min(high).max_element().max(0.0) <= low.max(high).min_element().min(ray.length)
    }

    /// `None` if it lies wholly behind the patch. Otherwise an estimate of the form factor to it,
    /// `max(cos θ, 0)·Ω/π` over its bounding sphere, which is kept above 0.
    #[inline]
    pub fn exposure(&self, patch: &Patch) -> Option<f32> {
        let offset = self.center - patch.triangle.0[0];
        let depth = (self.arms.transpose() * patch.normal).abs().element_sum();
        let height = offset.dot(patch.normal);
        let squared = offset.length_squared().max(self.radius.powi(2));
        let cosine = height.max(0.5 * (height + depth)) / squared.sqrt();
        (height + depth > 0.0).then(|| (cosine * self.radius.powi(2) / squared).clamp(f32::MIN_POSITIVE, 1.0))
    }

    /// Its shadow volume from `patch`: an axis, and the least cosine with it of a ray that meets it.
    pub fn cone(&self, patch: &Patch) -> (Vec3, f32) {
        let (axis, distance) = (self.center - patch.triangle.center()).normalize_and_length();
        let sine = (self.radius + patch.triangle.radius() + patch.ray_offset) / distance;
        (axis, if sine < 1.0 { (1.0 - sine * sine).sqrt() - 1e-5 } else { -2.0 })
    }
}

fn row_lengths(matrix: Mat3A) -> Vec3A {
    Vec3A::from_array([0, 1, 2].map(|row| matrix.row(row).length()))
}

/// All that changed in one reading of the scene.
pub struct Entry {
    /// `None` stands for everywhere.
    pub volumes: Option<Vec<Volume>>,
    pub retired: Vec<u32>,
}

#[derive(Default)]
pub struct Queue {
    entries: VecDeque<Entry>,
    /// The position of the oldest entry.
    start: u64,
}

impl Queue {
    pub fn start(&self) -> u64 {
        self.start
    }

    /// The position of the next entry.
    pub fn end(&self) -> u64 {
        self.start + self.entries.len() as u64
    }

    pub fn push(&mut self, entry: Entry) {
        self.entries.push_back(entry);
    }

    /// Whether edits have outrun the steps so far that the oldest must be settled now.
    pub fn is_full(&self, patches: &Patches) -> bool {
        let retired: usize = self.entries.iter().map(|entry| entry.retired.len()).sum();
        self.entries.len() >= MAX_ENTRIES || self.entries.len() > 1 && 2 * retired > patches.geometry.len()
    }

    /// The volumes in front of `patch` from `position` on, or `None` if all its rays are in doubt.
    pub fn facing(&self, patch: &Patch, position: u64) -> Option<Vec<&Volume>> {
        let mut facing = Vec::new();
        for entry in self.entries.iter().skip(position.saturating_sub(self.start) as usize) {
            facing.extend(entry.volumes.as_ref()?.iter().filter(|volume| volume.exposure(patch).is_some()));
        }
        (facing.len() <= MANY_VOLUMES).then_some(facing)
    }

    /// Drops the entries before `position`, which every patch has passed.
    pub fn retire_before(&mut self, position: u64, patches: &mut Patches) {
        let passed = position.clamp(self.start, self.end()) - self.start;
        self.entries
            .drain(..passed as usize)
            .flat_map(|entry| entry.retired)
            .for_each(|id| patches.release(id));
        self.start += passed;
    }
}
