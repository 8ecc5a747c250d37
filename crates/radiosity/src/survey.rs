//! One pass over the accounts: how much energy there is, and who has what to do.

use glam::DVec3;
use rayon::prelude::*;

use crate::patch::{Account, State, magnitude};
use crate::system::{System, Task};

const CHUNK: usize = 8192;

/// Fluxes are in lumens, summed over the channels.
#[derive(Default)]
pub struct Survey {
    /// Patches that wait for the lights.
    pub unlit: Vec<Task>,
    /// Propagations that go before any redistribution.
    pub urgent: Vec<Task>,
    /// Patches that are behind the queue, with the energy at stake.
    pub behind: Vec<Task>,
    /// Other patches that have energy to propagate, or rays to trace.
    pub due: Vec<Task>,
    pub area: f64,
    pub source: f64,
    pub output: f64,
    pub unshot: f64,
    /// The oldest entry of the queue that is still needed.
    pub oldest: Option<u64>,
}

impl Survey {
    fn join(mut self, mut other: Self) -> Self {
        self.unlit.append(&mut other.unlit);
        self.urgent.append(&mut other.urgent);
        self.behind.append(&mut other.behind);
        self.due.append(&mut other.due);
        self.area += other.area;
        self.source += other.source;
        self.output += other.output;
        self.unshot += other.unshot;
        self.oldest = self.oldest.into_iter().chain(other.oldest).min();
        self
    }

    #[inline]
    fn note(&mut self, id: u32, account: &mut Account, output: DVec3, dim: f64, tolerance: f64) {
        let task = |priority: f64, propagate| Task { id, priority: priority as f32, propagate };
        let area = f64::from(account.area);
        let unshot = magnitude(output - account.shot);
        let propagate = unshot > tolerance * (magnitude(output) + dim * area) && account.is_live();
        self.area += area;
        self.source += magnitude(account.source());
        self.output += magnitude(output);
        self.unshot += unshot;
        if account.needs_light {
            self.unlit.push(task(0.0, false));
        } else {
            account.urgent &= propagate;
        }
        if account.urgent && propagate {
            self.urgent.push(task(unshot, true));
        }
        if let Some(position) = account.behind {
            self.oldest = Some(self.oldest.map_or(position, |oldest| oldest.min(position)));
            // A dark patch shoots little at the change, but must see it too.
            let at_stake = (magnitude(account.shot) + dim * area) * f64::from(account.exposure);
            self.unshot += at_stake;
            self.behind.push(task(if account.is_live() { at_stake } else { unshot }, false));
        }
        if propagate {
            self.due.push(task(unshot, true));
        } else if account.state == State::Woken || account.state == State::Bare && account.visible {
            self.due.push(task(f64::from(account.inherited.element_sum()) * area, false));
        }
    }
}

impl System {
    /// Also brings the radiosities that elements gather up to date, and retires old changes.
    pub fn survey(&mut self) -> Survey {
        let patches = &mut self.patches;
        let dim = f64::from(self.dim);
        let tolerance = f64::from(self.tolerance);
        let chunks = patches.accounts.par_chunks_mut(CHUNK).zip(patches.radiosity.par_chunks_mut(CHUNK));
        let parts = chunks.zip(patches.received.par_chunks(CHUNK)).enumerate().map(
            |(chunk, ((accounts, shown), received))| {
                let mut survey = Survey::default();
                for (((account, shown), &received), id) in
                    accounts.iter_mut().zip(shown).zip(received).zip((chunk * CHUNK) as u32..)
                {
                    let output = account.output(received);
                    // Its own few rays may miss what others have shot at it.
                    let noticed = received.element_sum() > tolerance * dim * f64::from(account.area);
                    if account.state == State::Watching && noticed {
                        account.state = State::Woken;
                    }
                    survey.note(id, account, output, dim, tolerance);
                    if account.is_live() {
                        let guess =
                            account.emission + account.reflectance * (account.direct + account.inherited);
                        let guessing = account.state == State::Bare && account.inherited != glam::Vec3::ZERO;
                        let known = (output / f64::from(account.area)).as_vec3().max(account.emission);
                        *shown = if guessing { guess } else { known }.into();
                    }
                }
                survey
            },
        );
        let survey = parts.collect::<Vec<Survey>>().into_iter().fold(Survey::default(), Survey::join);
        self.queue.retire_before(survey.oldest.unwrap_or(u64::MAX), &mut self.patches);
        survey
    }

    /// The patches whose final gather is missing or stale.
    pub fn ungathered(&self) -> Vec<Task> {
        let accounts = self.patches.accounts.iter().zip(0..);
        let stale = accounts.filter(|(it, _)| it.has_rays() && it.visible && it.drift > 0.0);
        stale.map(|(account, id)| Task { id, priority: account.drift, propagate: false }).collect()
    }

    /// Settles the oldest changes until the queue has room.
    pub fn make_room(&mut self) {
        while self.queue.is_full(&self.patches) {
            let oldest = self.queue.start();
            let accounts = self.patches.accounts.iter().zip(0..);
            let last = accounts.filter(|(account, _)| account.behind == Some(oldest));
            let tasks: Vec<Task> = last.map(|(_, id)| Task { id, priority: 0.0, propagate: false }).collect();
            tasks.chunks(CHUNK).for_each(|batch| self.shoot(batch));
            self.queue.retire_before(oldest + 1, &mut self.patches);
        }
    }
}
