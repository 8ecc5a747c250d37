use std::time::Instant;

use lampgrid_scene::Scene;

use crate::patch::State;
use crate::scale::{Scale, admit};
use crate::schedule::Schedule;
use crate::system::System;
use crate::{Budget, Options, Progress, RadiosityError, Solution, Statistics};

/// Batches are sized for a slow core, which traces this many rays a second.
const RAYS_A_SECOND: f64 = 1e6;

/// Solves for the bounce light of a scene, and follows its edits.
pub struct Solver {
    options: Options,
    system: System,
    schedule: Schedule,
    /// Whether the system's scale has been chosen.
    scaled: bool,
}

impl std::fmt::Debug for Solver {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Solver").field("options", &self.options).field("progress", &self.progress()).finish()
    }
}

impl Solver {
    /// A solver that knows no scene yet.
    pub fn new(options: Options) -> Result<Self, RadiosityError> {
        options.validate()?;
        Ok(Self::empty(options))
    }

    /// The options that it was made with.
    pub fn options(&self) -> &Options {
        &self.options
    }

    fn empty(options: Options) -> Self {
        let system = System {
            tolerance: options.tolerance,
            omits_emission: !options.direct_emission,
            ..System::default()
        };
        Self { options, system, schedule: Schedule::default(), scaled: false }
    }

    /// Catches up with `scene`, at any time and after any edits. It cuts new objects into patches,
    /// and leaves the light to [`step`](Self::step). After an error the solver is empty.
    ///
    /// It starts again only if the scene has changed in size or place beyond recognition.
    pub fn sync(&mut self, scene: &Scene) -> Result<(), RadiosityError> {
        self.follow(scene).inspect_err(|_| *self = Self::empty(self.options))
    }

    fn follow(&mut self, scene: &Scene) -> Result<(), RadiosityError> {
        let system = &mut self.system;
        system.make_room();
        let edits = system.world.read(scene);
        if edits.is_empty() {
            // The rays' copy of the geometry must not fall behind the journal.
            system.world.prepare_rays(scene, &edits, system.scale.origin);
            return Ok(());
        }
        if !edits.replaced.is_empty() {
            let triangles: f64 =
                system.world.objects.iter().flatten().map(|it| f64::from(it.triangle_count())).sum();
            admit(triangles, &self.options)?;
            system.world.measure(&edits);
            match Scale::fitting(&system.world, &self.options) {
                Some(best) if self.scaled && system.scale.is_near(&best) => {}
                Some(best)
                    if system.world.objects.iter().flatten().count() <= edits.replaced.len()
                        && !self.scaled =>
                {
                    system.scale = best;
                    self.scaled = true;
                }
                Some(_) => {
                    *self = Self::empty(self.options);
                    return self.follow(scene);
                }
                None => {}
            }
            if self.scaled {
                admit(triangles + system.scale.added_elements(&system.world), &self.options)?;
            }
        }
        system.world.prepare_rays(scene, &edits, system.scale.origin);
        if self.scaled {
            system.apply(&edits);
            self.schedule.note_edit();
        }
        Ok(())
    }

    /// Works within `budget`, on every core of the current `rayon` pool, or until it has converged.
    /// The [`solution`](Self::solution) is fit to show after any step.
    pub fn step(&mut self, budget: Budget) -> Progress {
        let start = Instant::now();
        let threads = rayon::current_num_threads() as u64;
        let largest = threads << 16;
        let left = |spent: u64| match budget {
            Budget::Time(time) => {
                (time.saturating_sub(start.elapsed()).as_secs_f64() * RAYS_A_SECOND) as u64 * threads
            }
            Budget::Rays(rays) => rays.saturating_sub(spent),
            Budget::Unlimited => u64::MAX,
        };
        let smallest = if matches!(budget, Budget::Time(_)) { threads << 8 } else { 1 };
        let mut spent = 0;
        while !self.progress().converged {
            let allowance = left(spent).clamp(smallest, largest);
            spent += self.schedule.advance(&mut self.system, self.options.strategy, allowance).max(1);
            if left(spent) == 0 {
                break;
            }
        }
        self.progress()
    }

    /// Where the last step left off.
    pub fn progress(&self) -> Progress {
        self.schedule.progress
    }

    /// The bounce light as it stands. This visits every element.
    pub fn solution(&self) -> Solution {
        Solution::of(&self.system.patches)
    }

    /// Counts what the solver holds. This visits every patch.
    pub fn statistics(&self) -> Statistics {
        let System { patches, queue, scale, rays_traced, .. } = &self.system;
        let traced =
            patches.accounts.iter().zip(&patches.rays).filter(|(account, _)| account.state == State::Traced);
        Statistics {
            element_size: scale.element,
            patches: patches.accounts.iter().filter(|account| account.is_live()).count(),
            elements: traced.flat_map(|(_, rays)| rays).map(|rays| rays.leaves.len()).sum(),
            pending_edits: (queue.end() - queue.start()) as usize,
            rays_traced: *rays_traced,
            memory_bytes: patches.memory_bytes(),
        }
    }
}
