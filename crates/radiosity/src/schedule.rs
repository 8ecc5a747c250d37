//! What to do next. Work goes round the stages, one job from each that has something to do, and a
//! job can be left after any patch.

use crate::emitters::Emitters;
use crate::patch::{Account, State};
use crate::survey::Survey;
use crate::system::{System, Task};
use crate::{Progress, Strategy};

/// [`Strategy::RedistributeFirst`] interleaves once shots fall to this share of the first.
const FIRST_SHOTS: f32 = 0.02;
/// Errors are measured against a patch's own light plus this share of the scene's mean.
const DIM: f64 = 0.02;
/// After this many edits without a rest, jobs run to their end, so that no stage starves.
const RESTLESS: u32 = 4;
/// Following this many stored rays costs as much as tracing one.
const FOLLOWED: u64 = 64;
/// The share of all the work that comes before the final gather.
const BEFORE_GATHER: f32 = 0.35;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Stage {
    /// The lights shoot.
    Light,
    /// What edited lights and emitters gave is propagated.
    Emit,
    /// Patches redistribute and propagate.
    Shoot,
    /// Elements gather along their stored rays.
    Refresh,
    /// The final gather.
    #[default]
    Gather,
}

const ROUND: [Stage; 5] = [Stage::Light, Stage::Emit, Stage::Shoot, Stage::Refresh, Stage::Gather];

#[derive(Default)]
pub struct Schedule {
    pub progress: Progress,
    stage: Stage,
    tasks: Vec<Task>,
    /// How far the job has come, and where it ends: in `tasks`, or for a refresh in patch ids.
    cursor: usize,
    end: usize,
    edits_without_rest: u32,
    /// The energy of the largest redistribution since the last edit.
    first_shot: f32,
    /// The work, in rays, that elements do not show yet, and what it took to show it last time.
    unshown: u64,
    refresh_cost: u64,
    mean_radiosity: f64,
    brightest: f64,
}

impl Schedule {
    pub fn note_edit(&mut self) {
        self.edits_without_rest = self.edits_without_rest.saturating_add(1);
        if !self.is_restless() {
            self.stage = Stage::Gather;
        }
        // A final gather under way may be aiming at emitters that are gone.
        if self.stage == Stage::Gather {
            self.end = 0;
        }
        self.first_shot = 0.0;
        self.unshown += 1;
        self.progress = Progress { done: 0.0, converged: false, ..self.progress };
    }

    fn is_restless(&self) -> bool {
        self.edits_without_rest > RESTLESS
    }

    /// Does about `allowance` rays' worth of work, and says how much it was.
    pub fn advance(&mut self, system: &mut System, strategy: Strategy, allowance: u64) -> u64 {
        let mut work = 0;
        if self.cursor >= self.end {
            self.plan(system, strategy);
            work += system.patches.accounts.len() as u64 / 32;
        }
        let start = self.cursor;
        let mut cost = 0;
        while self.cursor < self.end && cost < allowance {
            cost += self.cost(system, self.cursor);
            self.cursor += 1;
        }
        match self.stage {
            _ if start >= self.end => {}
            Stage::Light => system.light(&self.tasks[start..self.cursor]),
            Stage::Emit | Stage::Shoot => system.shoot(&self.tasks[start..self.cursor]),
            Stage::Refresh => system.refresh(start..self.cursor),
            Stage::Gather => {
                system.gather(&self.tasks[start..self.cursor]);
                self.raise_progress(
                    BEFORE_GATHER + (0.99 - BEFORE_GATHER) * self.cursor as f32 / self.end as f32,
                );
            }
        }
        match self.stage {
            Stage::Light | Stage::Emit | Stage::Shoot => self.unshown += cost,
            Stage::Refresh => self.refresh_cost += cost,
            Stage::Gather => {}
        }
        work + cost
    }

    fn raise_progress(&mut self, done: f32) {
        self.progress.done = self.progress.done.max(done);
    }

    /// An estimate, in rays, for one item of the job.
    fn cost(&self, system: &System, item: usize) -> u64 {
        let id = if self.stage == Stage::Refresh { item } else { self.tasks[item].id as usize };
        let account = &system.patches.accounts[id];
        let whole = u64::from(system.scale.stored_rays);
        let stored = || match account.state {
            State::Watching => whole / 4,
            _ => (system.scale.elements_in(account.area).clamp(0.25, 8.0) * whole as f32) as u64,
        };
        1 + match self.stage {
            Stage::Light => 8,
            Stage::Refresh if !account.has_rays() => return 0,
            Stage::Refresh => stored() / FOLLOWED,
            Stage::Gather => 3 * stored(),
            _ if matches!(account.state, State::Bare | State::Woken) => stored(),
            _ if account.behind.is_some() => (stored() as f32 * (0.05 + account.exposure)) as u64,
            _ => stored() / FOLLOWED,
        }
    }

    fn plan(&mut self, system: &mut System, strategy: Strategy) {
        let mut survey = system.survey();
        self.take_stock(system, &survey);
        let settled = survey.unlit.is_empty() && survey.behind.is_empty() && survey.due.is_empty();
        self.cursor = 0;
        self.end = 0;
        self.tasks = Vec::new();
        for _ in ROUND {
            self.stage = ROUND[(self.stage as usize + 1) % ROUND.len()];
            self.tasks = match self.stage {
                Stage::Light => std::mem::take(&mut survey.unlit),
                Stage::Emit if strategy == Strategy::RedistributeFirst => {
                    in_order(std::mem::take(&mut survey.urgent))
                }
                Stage::Shoot => self.shooters(&mut survey, strategy),
                Stage::Refresh if self.unshown > 0 && (settled || self.unshown > 3 * self.refresh_cost) => {
                    self.end = system.patches.accounts.len();
                    self.unshown = 0;
                    self.refresh_cost = 0;
                    return;
                }
                Stage::Gather if settled && self.unshown == 0 => self.gatherers(system, usize::MAX),
                Stage::Gather if self.is_restless() && self.progress.unshot < 0.05 => {
                    self.gatherers(system, 256)
                }
                _ => Vec::new(),
            };
            self.end = self.tasks.len();
            if self.end > 0 {
                return;
            }
        }
        self.edits_without_rest = 0;
        self.progress.done = 1.0;
        self.progress.converged = true;
    }

    fn take_stock(&mut self, system: &mut System, survey: &Survey) {
        self.mean_radiosity = survey.output / survey.area.max(f64::MIN_POSITIVE);
        self.brightest = self.brightest.max(self.mean_radiosity);
        // When every light goes out, what rounding leaves must not count as light.
        let level = self.mean_radiosity.max(1e-4 * self.brightest);
        system.dim = (DIM * level) as f32;
        let waiting = survey.unlit.len() as f64 / system.patches.accounts.len() as f64;
        let source = survey.source.max(1e-4 * self.brightest * survey.area).max(f64::MIN_POSITIVE);
        self.progress.unshot = (survey.unshot / source).max(waiting).min(f32::MAX.into()) as f32;
        if survey.unlit.is_empty() {
            self.raise_progress(BEFORE_GATHER * (1.0 - self.progress.unshot.sqrt()));
        }
    }

    fn shooters(&mut self, survey: &mut Survey, strategy: Strategy) -> Vec<Task> {
        let mut behind = std::mem::take(&mut survey.behind);
        let due = std::mem::take(&mut survey.due);
        let largest = behind.iter().map(|task| task.priority).fold(0.0, f32::max);
        self.first_shot = self.first_shot.max(largest);
        let threshold = FIRST_SHOTS * self.first_shot;
        // While edits keep coming, there would be no end to what goes first.
        if strategy == Strategy::RedistributeFirst && largest > threshold && !self.is_restless() {
            behind.retain(|task| task.priority > threshold);
            return in_order(behind);
        }
        // Both lists are by id. A patch that is in both redistributes and propagates in one turn.
        let mut tasks = behind;
        tasks.extend(due);
        tasks.sort_by_key(|task| task.id);
        tasks.dedup_by(|second, first| {
            let same = second.id == first.id;
            if same {
                *first = Task { priority: first.priority.max(second.priority), ..*second };
            }
            same
        });
        let best = tasks.iter().map(|task| task.priority).fold(0.0, f32::max);
        let near_best = tasks.iter().filter(|task| task.priority >= 0.25 * best).count();
        let count = near_best.max(tasks.len() / 4);
        strongest(tasks, count)
    }

    fn gatherers(&self, system: &mut System, count: usize) -> Vec<Task> {
        let exitance = if system.omits_emission { Account::footprint } else { Account::own_exitance };
        let emitters = Emitters::find(&system.patches, self.mean_radiosity as f32, exitance);
        if std::mem::replace(&mut system.emitters, emitters).signature != system.emitters.signature {
            system.patches.accounts.iter_mut().for_each(|account| account.gather_again());
        }
        strongest(system.ungathered(), count)
    }
}

fn by_priority(a: &Task, b: &Task) -> std::cmp::Ordering {
    b.priority.total_cmp(&a.priority).then(a.id.cmp(&b.id))
}

fn in_order(mut tasks: Vec<Task>) -> Vec<Task> {
    tasks.sort_unstable_by(by_priority);
    tasks
}

fn strongest(mut tasks: Vec<Task>, count: usize) -> Vec<Task> {
    if count < tasks.len() {
        tasks.select_nth_unstable_by(count, by_priority);
        tasks.truncate(count);
    }
    in_order(tasks)
}
