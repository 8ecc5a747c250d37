//! A patch's elements and their stored rays.
//!
//! The share of a patch's rays that land on another is the form factor between them. The same
//! rays serve both ways: the patch shoots along them, and each element gathers along its own.

use std::f32::consts::TAU;

use glam::{DVec3, Mat3, Vec2, Vec3, Vec3A};
use lampgrid_trace::Ray;

use crate::patch::{NOWHERE, Patch, Patches};
use crate::pattern::{self, mix, samples, unit};
use crate::queue::Volume;
use crate::scale::Scale;
use crate::triangle::Triangle;
use crate::weld::Leaf;
use crate::world::World;

/// In [`Rays::outline`], a piece that is not split.
pub const WHOLE: u8 = 3;

/// A piece of a patch with rays of its own.
#[derive(Clone, Copy)]
pub struct Element {
    pub triangle: Triangle,
    pub seed: u32,
    /// Turns its pattern about the normal.
    tangent: Vec3,
    pub rays: u32,
    /// Its share of the patch's living area.
    pub share: f32,
    /// The irradiance by its stored rays, now and at the last final gather.
    pub gathered: Vec3,
    pub gathered_then: Vec3,
}

impl Element {
    pub fn new(patch: &Patch, triangle: Triangle, seed: u32, rays: u32) -> Self {
        let ((x, y), turn) = (patch.normal.any_orthonormal_pair(), Vec2::from_angle(TAU * unit(seed)));
        let tangent = x * turn.x + y * turn.y;
        Self { triangle, seed, tangent, rays, share: 1.0, gathered: Vec3::ZERO, gathered_then: Vec3::ZERO }
    }

    pub fn world_from_pattern(&self, patch: &Patch) -> Mat3 {
        Mat3::from_cols(self.tangent, patch.normal.cross(self.tangent), patch.normal)
    }
}

#[derive(Default)]
pub struct Rays {
    pub elements: Box<[Element]>,
    /// The patch that each ray lands on, element after element.
    pub hits: Box<[u32]>,
    /// What is shown: the elements, split further where the light changes fast.
    pub leaves: Box<[Leaf]>,
    /// The tree of the leaves, each node before its halves: the edge that is split, or [`WHOLE`].
    pub outline: Box<[u8]>,
}

/// A ray that lands elsewhere now, and the share of the patch's energy that it carries.
pub struct Shift {
    pub from: u32,
    pub to: u32,
    pub share: f32,
}

impl Rays {
    /// Each element with its hits.
    pub fn runs(&self) -> impl Iterator<Item = (&Element, &[u32])> {
        let mut rest = &*self.hits;
        self.elements
            .iter()
            .filter_map(move |element| Some((element, rest.split_off(..element.rays as usize)?)))
    }

    fn runs_mut(&mut self) -> impl Iterator<Item = (&mut Element, &mut [u32])> {
        let mut rest = &mut *self.hits;
        self.elements.iter_mut().filter_map(move |element| {
            let hits = rest.split_off_mut(..element.rays as usize)?;
            Some((element, hits))
        })
    }

    pub fn shoot(&self, flux: DVec3, received: &mut [DVec3]) {
        for (element, hits) in self.runs() {
            let each = flux * f64::from(element.share / element.rays as f32);
            hits.iter().for_each(|&hit| received[hit as usize] += each);
        }
    }

    pub fn gather(&mut self, radiosity: &[Vec3A]) {
        for (element, hits) in self.runs_mut() {
            let sum = hits.iter().fold(Vec3A::ZERO, |sum, &hit| sum + radiosity[hit as usize]);
            element.gathered = (sum / element.rays as f32).into();
        }
    }

    pub fn memory_bytes(&self) -> usize {
        let lists = size_of_val(&*self.elements) + size_of_val(&*self.hits) + size_of_val(&*self.leaves);
        size_of::<Self>() + lists + self.outline.len()
    }
}

/// All that tracing reads.
#[derive(Clone, Copy)]
pub struct Tracer<'a> {
    pub world: &'a World,
    pub patches: &'a Patches,
    pub scale: &'a Scale,
}

impl Tracer<'_> {
    /// The patch that a ray lands on.
    #[inline]
    pub fn land(&self, origin: Vec3, direction: Vec3) -> u32 {
        let Some((hit, source)) = self.world.nearest(origin, direction) else { return NOWHERE };
        let faces = self.patches.trees.get(hit.instance as usize);
        let Some(sides) = faces.and_then(|faces| faces.get(source as usize)) else { return NOWHERE };
        let (id, has_region) = sides[usize::from(!hit.front)].locate(hit.weights);
        let lost = has_region && !self.patches.places[id as usize].holds(origin + direction * hit.distance);
        if lost { NOWHERE } else { id }
    }

    /// A few rays for a dark patch.
    pub fn watch(&self, patch: &Patch) -> Rays {
        self.trace(patch, vec![Element::new(patch, patch.triangle, patch.seed, self.scale.rays_for(0.0))])
    }

    /// Cuts a patch into elements, and traces them.
    pub fn form_factors(&self, patch: &Patch) -> Rays {
        let (mut elements, mut outline) = (Vec::new(), Vec::new());
        self.subdivide(patch, patch.triangle, patch.seed, &mut outline, &mut |triangle, seed| {
            let area = (triangle.area() * patch.living_share(&triangle, 16)).max(f32::MIN_POSITIVE);
            let rays = match patch.boost {
                0 => self.scale.rays_for(area),
                boost => (self.scale.stored_rays * boost).min(pattern::LENGTH),
            };
            elements.push(Element { share: area, ..Element::new(patch, triangle, seed, rays) });
        });
        let area: f32 = elements.iter().map(|element| element.share).sum();
        elements.iter_mut().for_each(|element| element.share /= area);
        Rays { outline: outline.into(), ..self.trace(patch, elements) }
    }

    fn subdivide(
        &self,
        patch: &Patch,
        part: Triangle,
        seed: u32,
        outline: &mut Vec<u8>,
        found: &mut impl FnMut(Triangle, u32),
    ) {
        let edge = part.edge_over(self.scale.element.max(32.0 * patch.lift));
        outline.push(edge.unwrap_or(WHOLE));
        let Some(edge) = edge else { return found(part, seed) };
        for (half, index) in part.halves(edge).into_iter().zip(0..) {
            self.subdivide(patch, half, mix(seed, index), outline, found);
        }
    }

    fn trace(&self, patch: &Patch, elements: Vec<Element>) -> Rays {
        let mut hits = Vec::with_capacity(elements.iter().map(|element| element.rays as usize).sum());
        for element in &elements {
            let turn = element.world_from_pattern(patch);
            let rays = samples(element.seed, element.rays).iter();
            hits.extend(
                rays.map(|it| {
                    self.land(patch.ray_origin(&element.triangle, it.weights), turn * it.direction)
                }),
            );
        }
        Rays { elements: elements.into(), hits: hits.into(), ..Rays::default() }
    }

    /// Traces again the rays that pass through `volumes`, or all of them. Returns the change in the
    /// form factors, and the number of rays traced.
    pub fn retrace(&self, patch: &Patch, rays: &mut Rays, volumes: Option<&[&Volume]>) -> (Vec<Shift>, u64) {
        let cones: Vec<_> =
            volumes.into_iter().flatten().map(|volume| (volume, volume.cone(patch))).collect();
        let (mut shifts, mut traced) = (Vec::new(), 0);
        let mut doubtful = Vec::new();
        for (element, hits) in rays.runs_mut() {
            let (turn, pattern) = (element.world_from_pattern(patch), samples(element.seed, element.rays));
            let ray = |index: usize| {
                let origin = patch.ray_origin(&element.triangle, pattern[index].weights);
                Ray::new(origin, turn * pattern[index].direction, f32::INFINITY)
            };
            doubtful.clear();
            doubtful.extend(0..if volumes.is_none() { hits.len() } else { 0 });
            for (volume, (axis, cosine)) in &cones {
                let axis = turn.transpose() * *axis;
                let in_cone = pattern.iter().enumerate().filter(|(_, it)| it.direction.dot(axis) >= *cosine);
                doubtful
                    .extend(in_cone.map(|(index, _)| index).filter(|&index| volume.meets(ray(index), 0.0)));
            }
            doubtful.sort_unstable();
            doubtful.dedup();
            traced += doubtful.len() as u64;
            for &index in &doubtful {
                let Ray { origin, direction, .. } = ray(index);
                let to = self.land(origin, direction);
                let from = std::mem::replace(&mut hits[index], to);
                shifts.extend((from != to).then(|| Shift {
                    from,
                    to,
                    share: element.share / element.rays as f32,
                }));
            }
        }
        (shifts, traced)
    }
}
