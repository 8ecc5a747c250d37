//! Traces the rays that a patch stores, and traces them again after an edit.

use glam::Vec3;
use lampgrid_trace::Ray;

use crate::form_factors::{Element, Rays, Shift, WHOLE};
use crate::patch::{NOWHERE, Patch};
use crate::patches::Patches;
use crate::pattern::{self, mix, samples};
use crate::queue::Volume;
use crate::scale::Scale;
use crate::triangle::Triangle;
use crate::world::World;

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
        let lost = has_region && !self.patches.geometry[id as usize].holds(origin + direction * hit.distance);
        if lost { NOWHERE } else { id }
    }

    /// A few rays for a dark patch.
    pub fn watch(&self, patch: &Patch) -> Rays {
        self.trace(patch, vec![Element::new(patch, patch.triangle, patch.seed, self.scale.rays_for(0.0))])
    }

    /// Cuts a patch into elements, and traces them.
    pub fn form_factors(&self, patch: &Patch) -> Rays {
        let mut elements = Vec::new();
        let mut outline = Vec::new();
        self.subdivide(patch, patch.triangle, patch.seed, &mut outline, &mut |triangle, seed| {
            let area = (triangle.area() * patch.living_fraction(&triangle, 16)).max(f32::MIN_POSITIVE);
            let rays = match patch.boost {
                0 => self.scale.rays_for(area),
                boost => (self.scale.stored_rays * boost).min(pattern::LENGTH),
            };
            elements.push(Element { weight: area, ..Element::new(patch, triangle, seed, rays) });
        });
        let area: f32 = elements.iter().map(|element| element.weight).sum();
        elements.iter_mut().for_each(|element| element.weight /= area);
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
        let edge = self.scale.edge_to_split(&part, self.scale.element.max(32.0 * patch.ray_offset));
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
        let mut shifts = Vec::new();
        let mut traced = 0;
        let mut doubtful = Vec::new();
        for (element, hits) in rays.runs_mut() {
            let turn = element.world_from_pattern(patch);
            let pattern = samples(element.seed, element.rays);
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
                    weight: element.weight / element.rays as f32,
                }));
            }
        }
        (shifts, traced)
    }
}
