//! The final gather: once the energy has settled, each element looks around with four times its
//! stored rays, and is split where the light changes fast across it.

use glam::{Vec2, Vec3};

use crate::emitters::Targets;
use crate::form_factors::{Element, Rays, WHOLE};
use crate::patch::Patch;
use crate::pattern::{mix, samples, unit};
use crate::system::System;
use crate::tracer::Tracer;
use crate::triangle::{Triangle, all_weights, descend};
use crate::weld::Loose;

/// An element is quartered if its quarters differ by this share of its light, beyond their noise.
const CONTRAST: f32 = 0.3;

pub struct Gathered {
    pub leaves: Vec<Loose>,
    pub outline: Vec<u8>,
    pub rays: u64,
    /// See [`Account::fragile`](crate::patch::Account::fragile).
    pub fragile: bool,
}

pub fn final_gather(system: &System, id: u32, rays: &mut Rays) -> Gathered {
    let System { ref emitters, omits_emission, dim, .. } = *system;
    let tracer = system.tracer();
    let patch = &tracer.patches.geometry[id as usize];
    let account = &tracer.patches.accounts[id as usize];
    rays.gather(&tracer.patches.radiosity);
    for (element, hits) in rays.runs_mut() {
        element.gathered_then = element.gathered;
        if omits_emission {
            let emitted: Vec3 = hits.iter().map(|&hit| tracer.patches.accounts[hit as usize].emission).sum();
            element.omitted = emitted / element.rays as f32;
        }
    }
    let lux: f32 = rays.elements.iter().map(|element| element.gathered.element_sum() * element.weight).sum();
    let targets = emitters.seen_from(patch, lux);
    let result = Gathered {
        leaves: Vec::new(),
        outline: Vec::new(),
        rays: 0,
        fragile: targets.is_some() && emitters.signature != 0,
    };
    let mut gather = Gather {
        tracer,
        patch,
        targets,
        omits_emission,
        backdrop: account.direct.element_sum() + dim,
        result,
    };

    // The old outline, without what earlier gathers added below the elements.
    let mut outline = rays.outline.iter().copied();
    let mut runs = rays.runs().enumerate().peekable();
    let mut stack = vec![patch.triangle];
    while let (Some(part), Some(&(index, (element, hits)))) = (stack.pop(), runs.peek()) {
        if part.0 == element.triangle.0 {
            let mut open = 1;
            while open > 0 {
                open += if outline.next().unwrap_or(WHOLE) == WHOLE { -1 } else { 1 };
            }
            gather.refine(index, element, hits, element.gathered - element.omitted);
            runs.next();
        } else if let Some(edge) = outline.next() {
            gather.result.outline.push(edge);
            stack.extend(part.halves(edge).into_iter().rev());
        }
    }
    let mut result = gather.result;
    let detail: f32 = result.leaves.iter().map(|loose| loose.leaf.detail.abs().element_sum()).sum();
    result.fragile |= detail / result.leaves.len() as f32 > 0.5 * lux + 0.01 * dim;
    result
}

struct Gather<'a> {
    tracer: Tracer<'a>,
    patch: &'a Patch,
    targets: Option<Targets<'a>>,
    omits_emission: bool,
    /// Other light here, against which a change in the bounce light must show.
    backdrop: f32,
    result: Gathered,
}

/// A triangle halved, and each half halved again.
struct Quarters {
    edge: u8,
    halves: [(Triangle, u8); 2],
}

impl Quarters {
    fn of(triangle: &Triangle) -> Self {
        let edge = triangle.longest_edge().0;
        Self { edge, halves: triangle.halves(edge).map(|half| (half, half.longest_edge().0)) }
    }

    #[inline]
    fn holding(&self, weights: Vec2) -> usize {
        let mut weights = all_weights(weights);
        let half = descend(&mut weights, self.edge);
        2 * half + descend(&mut weights, self.halves[half].1)
    }
}

/// Samples, by the quarter that they start in.
#[derive(Default)]
struct Tally {
    sums: [Vec3; 4],
    counts: [f32; 4],
    squares: f64,
}

impl Tally {
    #[inline]
    fn add(&mut self, quarter: usize, value: Vec3) {
        self.sums[quarter] += value;
        self.counts[quarter] += 1.0;
        self.squares += f64::from(value.element_sum()).powi(2);
    }

    fn count(&self) -> f32 {
        self.counts.iter().sum::<f32>().max(1.0)
    }

    fn mean(&self) -> Vec3 {
        self.sums.iter().sum::<Vec3>() / self.count()
    }

    fn level(&self, quarter: usize) -> f32 {
        self.sums[quarter].element_sum() / self.counts[quarter].max(1.0)
    }

    /// The variance of a quarter's level.
    fn variance(&self) -> f64 {
        let explained: f64 =
            (0..4).map(|it| f64::from(self.level(it)).powi(2) * f64::from(self.counts[it])).sum();
        4.0 * (self.squares - explained).max(0.0) / f64::from(self.count()).powi(2)
    }
}

impl Gather<'_> {
    /// Gathers on `part` of element `index`, whose stored rays gave `base`. `hits` are the first of its own.
    fn refine(&mut self, index: usize, part: &Element, hits: &[u32], base: Vec3) {
        let quarters = Quarters::of(&part.triangle);
        let [around, aimed] = self.sample(part, hits, &quarters);
        let lux = around.mean() + aimed.mean();
        let levels =
            glam::Vec4::from_array([0, 1, 2, 3].map(|quarter| around.level(quarter) + aimed.level(quarter)));
        let noise = 3.0 * (around.variance() + aimed.variance()).sqrt() as f32;
        let steep = levels.max_element() - levels.min_element()
            > CONTRAST * (lux.element_sum() + self.backdrop) + noise;
        let Tracer { world, scale, .. } = self.tracer;
        if !steep
            || part.triangle.edge_over((0.3 * scale.element).max(64.0 * self.patch.ray_offset)).is_none()
        {
            self.result.outline.push(WHOLE);
            self.result.leaves.push(Loose::new(world, scale, self.patch, &part.triangle, index, lux - base));
            return;
        }
        self.result.outline.push(quarters.edge);
        for ((half, edge), first) in quarters.halves.into_iter().zip([0, 2]) {
            self.result.outline.push(edge);
            for (quarter, number) in half.halves(edge).into_iter().zip(first..) {
                self.refine(
                    index,
                    &Element::new(self.patch, quarter, mix(part.seed, number), part.rays),
                    &[],
                    base,
                );
            }
        }
    }

    /// Rays all around, and rays aimed at emitters.
    fn sample(&mut self, part: &Element, hits: &[u32], quarters: &Quarters) -> [Tally; 2] {
        let Self { tracer, patch, targets, .. } = &*self;
        let mut tallies = [Tally::default(), Tally::default()];
        let count =
            if patch.boost == 0 { 4 * part.rays } else { part.rays.max(4 * tracer.scale.stored_rays) };
        let turn = part.world_from_pattern(patch);
        for (index, sample) in samples(part.seed, count).iter().enumerate() {
            let trace =
                || tracer.land(patch.ray_origin(&part.triangle, sample.weights), turn * sample.direction);
            let hit = hits.get(index).copied().unwrap_or_else(trace);
            let mut seen = Vec3::from(tracer.patches.radiosity[hit as usize]);
            if self.omits_emission {
                seen -= tracer.patches.accounts[hit as usize].emission;
            }
            let seen =
                (seen - targets.as_ref().map_or(Vec3::ZERO, |targets| targets.covered(hit))).max(Vec3::ZERO);
            tallies[0].add(quarters.holding(sample.weights), seen);
        }
        let mut rays = u64::from(count) - hits.len() as u64;
        if let Some(targets) = targets {
            let count = count / 4;
            let jitter = unit(mix(part.seed, 4));
            for (index, (here, there)) in
                samples(part.seed, count).iter().zip(samples(part.seed / 64, count).iter().rev()).enumerate()
            {
                let origin = patch.ray_origin(&part.triangle, here.weights);
                let choice = (index as f32 + jitter) / count as f32;
                tallies[1].add(
                    quarters.holding(here.weights),
                    targets.sample(tracer, origin, patch.normal, choice, there.weights),
                );
            }
            rays += u64::from(count);
        }
        self.result.rays += rays;
        tallies
    }
}
