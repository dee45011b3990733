//! Which kind of work a part gets next: the one that has had least for its share.

use crate::instance::{Instance, bounding_box};
use crate::pack::bound::relaxation::Relaxation;
use crate::pack::improve::windows::thickness;
use crate::run::{Effort, next_due};

/// A part this small is swept at once, with no better weights than those by area.
const TINY_SITES: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Task {
    Windows,
    Cool,
    /// A beam over the whole part, for a better packing.
    Hunt,
    Prove,
    Tighten,
    Polish,
}

const TASKS: [Task; 6] = {
    use Task::*;
    [Windows, Cool, Hunt, Prove, Tighten, Polish]
};

pub struct Schedule {
    efforts: [Effort; TASKS.len()],
    out_of_memory: [bool; TASKS.len()],
    /// About the steps of one pass over the placements.
    pass: f64,
    /// How many windows fit across the part.
    breadth: f64,
    is_long: bool,
    is_tiny: bool,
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
            out_of_memory: Default::default(),
            pass: instance.sites.entries() as f64,
            breadth: across(size[0]) * across(size[1]),
            is_long: across(size[2]) > 8.0,
            is_tiny,
        }
    }

    pub fn effort(&self, task: Task) -> Effort {
        self.efforts[task as usize]
    }

    pub fn steps(&self) -> u64 {
        self.efforts.iter().map(|effort| effort.steps).sum()
    }

    pub fn record(&mut self, task: Task, effort: Effort, out_of_memory: bool) {
        (self.efforts[task as usize], self.out_of_memory[task as usize]) = (effort, out_of_memory);
    }

    /// Neither kind of sweep can grow any more.
    pub fn is_out_of_memory(&self) -> bool {
        self.out_of_memory[Task::Hunt as usize] && self.out_of_memory[Task::Prove as usize]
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
            let steps = self.effort(task).steps as f64;
            let due = match task {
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
            (!self.out_of_memory[task as usize]).then_some((task, due))
        };
        next_due(TASKS.into_iter().filter_map(due))
    }
}
