//! Which kind of work a part gets next.
//!
//! Each kind comes in growing turns, and the one that has had least for its share goes next. So no
//! part waits long for the method that suits it, and the choice never depends on the clock.

use super::order::bounding_box;
use super::problem::Problem;
use super::relaxation::Relaxation;
use super::windows;

/// A part this small is swept at once, with no better weights than those by area.
const TINY_SITES: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Task {
    /// Meets the minimum counts, with nothing else on the board.
    Minimum,
    Windows,
    Cool,
    /// A beam over the whole part, for a better packing.
    Hunt,
    Prove,
    Tighten,
    Polish,
}

const TASKS: [Task; 7] = {
    use Task::*;
    [Minimum, Windows, Cool, Hunt, Prove, Tighten, Polish]
};

#[derive(Clone, Copy, Default)]
pub(super) struct Effort {
    pub turns: u32,
    pub steps: u64,
    out_of_memory: bool,
}

impl Effort {
    /// A size that starts at `first` and grows by `factor` each turn.
    pub fn growing(self, first: usize, factor: usize) -> usize {
        factor.saturating_pow(self.turns).saturating_mul(first).min(u32::MAX as usize)
    }
}

pub(super) struct Schedule {
    efforts: [Effort; TASKS.len()],
    /// About the steps of one pass over the moves.
    pass: f64,
    /// How many windows fit across the part.
    breadth: f64,
    is_long: bool,
    is_tiny: bool,
    counts_single_copies: bool,
}

impl Schedule {
    pub fn new(problem: &Problem) -> Self {
        let mut size = bounding_box(problem.positions.iter().copied()).1;
        size.sort_unstable();
        let is_tiny = problem.site_count <= TINY_SITES;
        let thickness = if is_tiny { size[2] } else { windows::thickness(problem) };
        let across = |side: i32| (f64::from(side) / f64::from(thickness)).max(1.0);
        Self {
            efforts: Default::default(),
            pass: problem.sites.entries() as f64,
            breadth: across(size[0]) * across(size[1]),
            is_long: across(size[2]) > 8.0,
            is_tiny,
            counts_single_copies: problem.moves.iter().all(|each| each.copies == 1),
        }
    }

    pub fn effort(&self, task: Task) -> Effort {
        self.efforts[task as usize]
    }

    pub fn steps(&self) -> u64 {
        self.efforts.iter().map(|effort| effort.steps).sum()
    }

    pub fn record(&mut self, task: Task, steps: u64, out_of_memory: bool) {
        let Effort { turns, steps: before, .. } = self.effort(task);
        self.efforts[task as usize] =
            Effort { turns: turns + 1, steps: before + steps + 1, out_of_memory };
    }

    /// Neither kind of sweep can grow any more.
    pub fn is_out_of_memory(&self) -> bool {
        self.effort(Task::Hunt).out_of_memory && self.effort(Task::Prove).out_of_memory
    }

    pub fn next(&self, has_packing: bool, relaxation: Option<&Relaxation>) -> Option<Task> {
        let has_guide = relaxation.is_some_and(Relaxation::has_guide);
        let is_cold = relaxation.is_some_and(Relaxation::is_cold);
        let is_broad = self.breadth >= 2.0;
        // Sweeping a broad part whole is nearly hopeless, so that starts late and gets little.
        let hopeless = (self.breadth / 2.0).max(1.0).powi(4);
        let late = (hopeless - 1.0) * 10.0 * self.pass;
        let has_had = |task: Task| self.effort(task).turns > 0;
        let due = |task: Task| {
            let effort = self.effort(task);
            let steps = effort.steps as f64;
            let due = match task {
                Task::Minimum if !has_packing && self.counts_single_copies => steps / 2.0,
                Task::Windows if has_packing && (is_broad || self.is_long) => steps,
                Task::Windows if has_packing && self.breadth > 1.2 => {
                    4.0 * (steps + 100.0 * self.pass)
                }
                Task::Cool if is_cold || self.is_tiny && !has_had(Task::Hunt) => return None,
                Task::Cool if is_broad => 4.0 * (steps + self.pass),
                Task::Cool if has_guide => steps / 2.0,
                Task::Cool => 0.0,
                Task::Hunt if has_guide || self.is_tiny => 2.0 * hopeless * (steps + late),
                Task::Prove if is_cold => hopeless * (steps + late),
                Task::Tighten if has_had(Task::Prove) && !has_had(task) => {
                    hopeless * 100.0 * self.pass
                }
                Task::Polish if is_cold => {
                    40.0 * steps + if is_broad { 2000.0 } else { 300.0 } * self.pass
                }
                _ => return None,
            };
            (!effort.out_of_memory).then_some((due, task))
        };
        TASKS.into_iter().filter_map(due).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, task)| task)
    }
}
