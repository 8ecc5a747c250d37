//! The radiosity system, and the four things that can be done to a batch of its patches. Rays are
//! traced in parallel; energy is booked in order, so the number of threads changes nothing.

use glam::Vec3;
use rayon::prelude::*;

use crate::direct::direct_light;
use crate::emitters::Emitters;
use crate::form_factors::{Element, Rays, Shift};
use crate::gather::final_gather;
use crate::patch::State;
use crate::patches::Patches;
use crate::queue::Queue;
use crate::scale::Scale;
use crate::tracer::Tracer;
use crate::weld::Loose;
use crate::world::World;

/// What one patch is to do.
#[derive(Clone, Copy)]
pub struct Task {
    pub id: u32,
    /// In lumens; the larger goes first.
    pub priority: f32,
    /// It shoots its unshot energy, after it has redistributed.
    pub propagate: bool,
}

#[derive(Default)]
pub struct System {
    pub world: World,
    pub scale: Scale,
    pub patches: Patches,
    pub queue: Queue,
    pub emitters: Emitters,
    pub rays_traced: u64,
    /// A radiosity, summed over the channels, beside which errors do not matter.
    pub dim: f32,
    pub tolerance: f32,
    /// What is shown leaves out the light that comes straight from emitters.
    pub omits_emission: bool,
}

/// What tracing found for a shooter.
#[derive(Default)]
struct Found {
    rays: Option<Box<Rays>>,
    state: State,
    shifts: Vec<Shift>,
    leaves: Vec<Loose>,
    traced: u64,
}

impl System {
    pub fn tracer(&self) -> Tracer<'_> {
        Tracer { world: &self.world, patches: &self.patches, scale: &self.scale }
    }

    /// The lights shoot at these patches.
    pub fn light(&mut self, tasks: &[Task]) {
        let lux =
            |task: &Task| direct_light(&self.world, &self.scale, &self.patches.geometry[task.id as usize]);
        let tasks: Vec<Task> = tasks
            .iter()
            .filter(|task| self.patches.accounts[task.id as usize].needs_light)
            .copied()
            .collect();
        for (task, direct) in tasks.iter().zip(tasks.par_iter().map(lux).collect::<Vec<Vec3>>()) {
            let account = &mut self.patches.accounts[task.id as usize];
            account.direct = direct;
            account.needs_light = false;
        }
    }

    /// Each patch passes the queue, redistributing what it has shot, and then may propagate.
    pub fn shoot(&mut self, tasks: &[Task]) {
        let lent: Vec<_> =
            tasks.iter().map(|task| (task, self.patches.rays[task.id as usize].take())).collect();
        let found: Vec<Found> =
            lent.into_par_iter().map(|(task, rays)| self.update_rays(task, rays)).collect();
        let patches = &mut self.patches;
        for (task, mut found) in tasks.iter().zip(found) {
            let at = task.id as usize;
            let account = &mut patches.accounts[task.id as usize];
            self.rays_traced += found.traced;
            for Shift { from, to, weight } in found.shifts {
                let flux = account.shot * f64::from(weight);
                patches.received[from as usize] -= flux;
                patches.received[to as usize] += flux;
            }
            if account.state == State::Bare {
                account.gather_again();
            }
            account.state = found.state;
            account.behind = None;
            account.exposure = 0.0;
            if let Some(rays) = found.rays.as_mut().filter(|_| account.state == State::Traced) {
                if !found.leaves.is_empty() {
                    rays.leaves = patches.welds.join(found.leaves);
                    account.drift = f32::MAX;
                    account.inherited = Vec3::ZERO;
                }
                if task.propagate {
                    let output = account.output(patches.received[at]);
                    rays.shoot(output - account.shot, &mut patches.received);
                    account.shot = output;
                    account.urgent = false;
                }
            }
            patches.rays[at] = found.rays;
            if found.state == State::Retired {
                patches.take_back(task.id);
            }
        }
    }

    fn update_rays(&self, task: &Task, rays: Option<Box<Rays>>) -> Found {
        let patch = &self.patches.geometry[task.id as usize];
        let account = &self.patches.accounts[task.id as usize];
        let tracer = self.tracer();
        let mut found = Found { rays, state: account.state, ..Found::default() };
        let lit = task.propagate || account.state == State::Woken;
        let mut new = match (account.state, &mut found.rays) {
            (State::Free | State::Retired, _) => return found,
            (State::Bare | State::Watching | State::Woken, _) if lit => {
                let rays = tracer.form_factors(patch);
                let elements = rays.elements.iter().enumerate();
                let leaf = |(index, element): (usize, &Element)| {
                    Loose::new(&self.world, &self.scale, patch, &element.triangle, index, Vec3::ZERO)
                };
                found.state = State::Traced;
                found.leaves = elements.map(leaf).collect();
                rays
            }
            (_, None) => {
                found.state = State::Watching;
                tracer.watch(patch)
            }
            (_, Some(rays)) => {
                if let Some(position) = account.behind {
                    (found.shifts, found.traced) =
                        tracer.retrace(patch, rays, self.queue.facing(patch, position).as_deref());
                }
                return found;
            }
        };
        new.gather(&self.patches.radiosity);
        Found { traced: new.hits.len() as u64, rays: Some(Box::new(new)), ..found }
    }

    /// The elements of a run of patches gather along their stored rays.
    pub fn refresh(&mut self, ids: std::ops::Range<usize>) {
        let Patches { rays, accounts, radiosity, .. } = &mut self.patches;
        let dim = self.dim;
        let tolerance = self.tolerance;
        rays[ids.clone()].par_iter_mut().zip(&mut accounts[ids]).for_each(|(rays, account)| {
            let Some(rays) = rays.as_mut().filter(|_| account.has_rays()) else { return };
            rays.gather(radiosity);
            let mut lux = 0.0;
            let mut change = 0.0;
            for element in &rays.elements {
                lux += element.gathered.element_sum() * element.weight;
                change += (element.gathered - element.gathered_then).abs().element_sum() * element.weight;
            }
            if account.state == State::Watching && lux > tolerance * dim {
                account.state = State::Woken;
            } else if change > 10.0 * tolerance * (lux + dim) {
                account.drift = account.drift.max(change * account.area);
            }
        });
    }

    /// A small, bright emitter may light a dark patch although no ray has passed between them.
    fn wake_under_emitters(&mut self, tasks: &[Task]) {
        let watching =
            tasks.par_iter().filter(|task| self.patches.accounts[task.id as usize].state == State::Watching);
        let looked = watching.map(|task| {
            let patch = &self.patches.geometry[task.id as usize];
            let targets = self.emitters.seen_from(patch, self.dim);
            (task.id, targets.map(|targets| targets.any_in_sight(&self.tracer(), patch)))
        });
        for (id, seen) in looked.collect::<Vec<_>>() {
            let account = &mut self.patches.accounts[id as usize];
            account.drift = 0.0;
            account.fragile = seen.is_some();
            account.state = if seen == Some(true) { State::Woken } else { State::Watching };
        }
    }

    /// The final gather, for those of these patches that are ready for it.
    pub fn gather(&mut self, tasks: &[Task]) {
        self.wake_under_emitters(tasks);
        let Patches { accounts, rays, .. } = &mut self.patches;
        let ready = |id: &u32| {
            accounts[*id as usize].state == State::Traced && accounts[*id as usize].behind.is_none()
        };
        let ids = tasks.iter().map(|task| task.id).filter(ready);
        let mut lent: Vec<_> = ids.filter_map(|id| Some((id, rays[id as usize].take()?))).collect();
        let gather = |(id, rays): &mut (u32, Box<Rays>)| final_gather(self, *id, rays);
        let results: Vec<_> = lent.par_iter_mut().map(gather).collect();
        for ((id, mut rays), result) in lent.into_iter().zip(results) {
            if *rays.outline == result.outline {
                rays.leaves
                    .iter_mut()
                    .zip(result.leaves)
                    .for_each(|(leaf, new)| leaf.detail = new.leaf.detail);
            } else {
                let leaves = self.patches.welds.join(result.leaves);
                self.patches.welds.release(&std::mem::replace(&mut rays.leaves, leaves));
                rays.outline = result.outline.into();
            }
            let account = &mut self.patches.accounts[id as usize];
            account.drift = 0.0;
            account.fragile = result.fragile;
            self.patches.rays[id as usize] = Some(rays);
            self.rays_traced += result.rays;
        }
    }
}
