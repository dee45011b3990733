//! Which kind of work a part gets next: the one that has had least for its share.

use super::cuts::Cuts;
use crate::instance::{Instance, bounding_box};
use crate::pack::bound::relaxation::Relaxation;
use crate::pack::improve::windows::thickness;
use crate::run::{Effort, next_due};

/// A part this small is swept at once, with no better weights than those by area.
const TINY_SITES: usize = 32;

// A part's sides, in windows.
/// From this breadth on, windows find better packings than a sweep of the whole does.
const BROAD: f64 = 2.0;
/// Up to this breadth, a window is nearly the whole, and of use only on a long part.
const NARROW: f64 = 1.2;
const LONG: f64 = 8.0;
/// Past [`BROAD`], a sweep's chances fall as about this power of the breadth.
const HOPELESSNESS: i32 = 4;

/// When a task is due: `cost` times its own steps, plus `wait` passes over the placements.
#[derive(Clone, Copy)]
struct Due {
    cost: f64,
    wait: f64,
}

const AT_ONCE: Due = Due { cost: 0.0, wait: 0.0 };
const MAIN_TASK: Due = Due { cost: 1.0, wait: 0.0 };
const WINDOWS_BESIDE_SWEEPS: Due = Due { cost: 4.0, wait: 400.0 };
const COOLING_BESIDE_WINDOWS: Due = Due { cost: 4.0, wait: 4.0 };
/// Proofs wait for cold weights.
const COOLING_BESIDE_HUNTS: Due = Due { cost: 0.5, wait: 0.0 };
/// Cliques come once, when proofs have had about what they cost.
const TIGHTENING: Due = Due { cost: 0.0, wait: 100.0 };
const POLISHING: Due = Due { cost: 40.0, wait: 300.0 };
const POLISHING_BESIDE_WINDOWS: Due = Due { cost: 40.0, wait: 2000.0 };
/// Strips wait for the packing to settle: so long for each window of the part's breadth.
const LEADING_STRIPS: Due = Due { cost: 0.4, wait: 700.0 };
const TRAILING_STRIPS: Due = Due { cost: 4.0, wait: 700.0 };
/// On a part that is not broad, sweeps mostly succeed within this many passes.
const STRIPS_AFTER_SWEEPS: f64 = 5000.0;
/// A turn of strips can be many times the last, so this share of it counts before it begins.
const STRIPS_IN_ADVANCE: f64 = 0.25;
/// A hunt gets one step for every so many of a proof.
const HUNT_COST: f64 = 2.0;
/// A sweep that gets a share of `1 / n` also starts `n - 1` times this many of its passes late.
const LATE_PASSES: f64 = 10.0;

impl Due {
    fn times(self, factor: f64) -> Self {
        Self { cost: self.cost * factor, wait: self.wait * factor }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Task {
    Windows,
    Cool,
    /// A beam over the whole part, for a better packing.
    Hunt,
    Prove,
    Tighten,
    Polish,
    Strips,
}

const TASKS: [Task; 7] = {
    use Task::*;
    [Windows, Cool, Hunt, Prove, Tighten, Polish, Strips]
};

pub struct Schedule {
    efforts: [Effort; TASKS.len()],
    /// Whether a task has nothing more to give, within the memory limit.
    is_spent: [bool; TASKS.len()],
    /// About the steps of one pass over the placements.
    pass: f64,
    /// How many windows fit across the part.
    breadth: f64,
    is_long: bool,
    is_tiny: bool,
    pub cuts: Cuts,
}

impl Schedule {
    pub fn new(instance: &Instance) -> Self {
        let mut size = bounding_box(instance.positions.iter().copied()).1;
        size.sort_unstable();
        let is_tiny = instance.site_count <= TINY_SITES;
        let window = if is_tiny { size[2] } else { thickness(instance) };
        let across = |side: i32| (f64::from(side) / f64::from(window)).max(1.0);
        Self {
            efforts: Default::default(),
            is_spent: Default::default(),
            pass: instance.sites.entries() as f64,
            breadth: across(size[0]) * across(size[1]),
            is_long: across(size[2]) > LONG,
            is_tiny,
            cuts: Cuts::new(instance),
        }
    }

    pub fn effort(&self, task: Task) -> Effort {
        self.efforts[task as usize]
    }

    pub fn steps(&self) -> u64 {
        self.efforts.iter().map(|effort| effort.steps).sum()
    }

    pub fn record(&mut self, task: Task, effort: Effort, is_spent: bool) {
        (self.efforts[task as usize], self.is_spent[task as usize]) = (effort, is_spent);
    }

    /// Neither kind of sweep can grow any more.
    pub fn is_out_of_memory(&self) -> bool {
        self.is_spent[Task::Hunt as usize] && self.is_spent[Task::Prove as usize]
    }

    pub fn next(&self, has_packing: bool, relaxation: Option<&Relaxation>) -> Option<Task> {
        let has_guide = relaxation.is_some_and(Relaxation::has_guide);
        let is_cold = relaxation.is_some_and(Relaxation::is_cold);
        let is_broad = self.breadth >= BROAD;
        // Sweeping a broad part whole is nearly hopeless, so that starts late and gets little.
        let hopeless = (self.breadth / BROAD).max(1.0).powi(HOPELESSNESS);
        let sweeping = Due { wait: (hopeless - 1.0) * LATE_PASSES, ..MAIN_TASK }.times(hopeless);
        let has_had = |task: Task| self.effort(task).turns > 0;
        let due = |task: Task| {
            let Due { cost, wait } = match task {
                Task::Windows if has_packing && (is_broad || self.is_long) => MAIN_TASK,
                Task::Windows if has_packing && self.breadth > NARROW => WINDOWS_BESIDE_SWEEPS,
                Task::Cool if is_cold || self.is_tiny && !has_had(Task::Hunt) => return None,
                Task::Cool if is_broad => COOLING_BESIDE_WINDOWS,
                Task::Cool if has_guide => COOLING_BESIDE_HUNTS,
                Task::Cool => AT_ONCE,
                Task::Hunt if has_guide || self.is_tiny => sweeping.times(HUNT_COST),
                Task::Prove if is_cold => sweeping,
                Task::Tighten if has_had(Task::Prove) && !has_had(task) => {
                    TIGHTENING.times(hopeless)
                }
                Task::Polish if is_cold && is_broad => POLISHING_BESIDE_WINDOWS,
                Task::Polish if is_cold => POLISHING,
                Task::Strips if has_guide => {
                    let due = if self.cuts.are_leading { LEADING_STRIPS } else { TRAILING_STRIPS };
                    let early = due.cost * STRIPS_IN_ADVANCE * self.cuts.next_steps()?;
                    let wait = if is_broad { due.wait * self.breadth } else { STRIPS_AFTER_SWEEPS };
                    Due { wait: wait + early / self.pass, ..due }
                }
                Task::Strips
                | Task::Windows
                | Task::Hunt
                | Task::Prove
                | Task::Tighten
                | Task::Polish => {
                    return None;
                }
            };
            let due = cost * self.effort(task).steps as f64 + wait * self.pass;
            (!self.is_spent[task as usize]).then_some((task, due))
        };
        next_due(TASKS.into_iter().filter_map(due))
    }
}
