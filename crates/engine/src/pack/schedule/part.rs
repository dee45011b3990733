//! One independent part of a instance: its best packing, its bound, and a turn of work on them.

use super::tasks::{Schedule, Task};
use crate::instance::{Instance, Packing};
use crate::pack::bound::matching::best_matching;
use crate::pack::bound::relaxation::Relaxation;
use crate::pack::bound::weights::bound_by_area;
use crate::pack::improve::greedy::greedy;
use crate::pack::improve::windows::Windows;
use crate::pack::sweep::sweeper::{Sweeper, Swept};
use crate::run::{Control, Effort, Limit};

/// Windows pause after this many steps at most, so that their gains are seen.
const LONGEST_WINDOWS_TURN: u64 = 1 << 24;

pub struct Part {
    pub instance: Instance,
    pub best: Option<Packing>,
    /// `None` once it is proved that there is no packing.
    pub bound: Option<u64>,
    pub schedule: Schedule,
    granule: u64,
    tools: Option<Box<Tools>>,
}

/// What a part holds only while it is unsolved.
#[derive(Default)]
struct Tools {
    relaxation: Option<Relaxation>,
    sweeper: Option<Sweeper>,
    windows: Option<Windows>,
}

impl Part {
    pub fn new(instance: Instance, control: &Control) -> Result<Self, Limit> {
        let best = greedy(&instance);
        control.check()?;
        let mut part = Self {
            best,
            bound: Some(u64::MAX),
            schedule: Schedule::new(&instance),
            granule: instance.granule(),
            tools: None,
            instance,
        };
        part.tighten_bound(bound_by_area(&part.instance));
        Ok(part)
    }

    /// The least value that is of interest.
    fn target(&self, floor: u64) -> u64 {
        let better = self.best.as_ref().map_or(0, |best| best.value + 1);
        better.max(floor).next_multiple_of(self.granule)
    }

    /// Whether the best packing is optimal, or none can be worth `floor`.
    pub fn is_settled(&self, floor: u64) -> bool {
        self.bound < Some(self.target(floor))
    }

    pub fn offer(&mut self, placements: Vec<u32>) {
        if let Some(packing) = self.instance.packing(placements)
            && self.best.as_ref().is_none_or(|best| packing.value > best.value)
        {
            debug_assert!(self.bound >= Some(packing.value), "a packing beats a proved bound");
            self.best = Some(packing);
        }
    }

    fn tighten_bound(&mut self, bound: Option<u64>) {
        self.bound = self.bound.min(bound.map(|bound| bound - bound % self.granule));
        debug_assert!(self.bound >= self.best.as_ref().map(|best| best.value));
    }

    /// Takes one turn at finding a packing worth `floor` or more, or at proving that there is none.
    pub fn advance(&mut self, floor: u64, control: &Control) -> Result<(), Limit> {
        if self.schedule.steps() == 0
            && let Some(matching) = best_matching(&self.instance, control)
        {
            let (placements, weights) = matching?;
            self.offer(placements);
            self.tighten_bound(weights.bound(0));
            return Ok(());
        }
        let mut tools = self.tools.take().unwrap_or_default();
        let task = self.schedule.next(self.best.is_some(), tools.relaxation.as_ref());
        let task = task.ok_or(Limit::Memory)?;
        let mut effort = self.schedule.effort(task);
        let outcome = effort.take_turn(control, |turn| match task {
            Task::Windows => self.improve_windows(&mut tools, turn),
            Task::Cool | Task::Tighten | Task::Polish => self.weigh(task, &mut tools, turn),
            Task::Hunt | Task::Prove => self.sweep(task, &mut tools, self.target(floor), turn),
        });
        let out_of_memory = outcome == Err(Limit::Memory);
        self.schedule.record(task, effort, out_of_memory);
        self.tools = (!self.is_settled(0)).then_some(tools);
        if out_of_memory { Ok(()) } else { outcome }
    }

    fn improve_windows(&mut self, tools: &mut Tools, control: &Control) -> Result<(), Limit> {
        let (Some(best), Some(bound)) = (&mut self.best, self.bound) else { return Ok(()) };
        let windows = tools.windows.get_or_insert_with(|| Windows::new(&self.instance, best));
        let steps = (self.schedule.effort(Task::Windows).steps / 4).min(LONGEST_WINDOWS_TURN);
        let steps = steps.max(20 * self.instance.site_count as u64);
        windows.improve(&self.instance, best, bound, steps, control);
        control.check()
    }

    fn weigh(&mut self, task: Task, tools: &mut Tools, control: &Control) -> Result<(), Limit> {
        let instance = &self.instance;
        let relaxation = tools.relaxation.get_or_insert_with(|| Relaxation::new(instance));
        let changed = match task {
            Task::Tighten => relaxation.tighten(instance, control)?,
            Task::Polish => {
                relaxation.polish(instance, size(self.schedule.effort(task), 3, 4), control)?
            }
            _ => relaxation.cool(instance, control).map(|()| true)?,
        };
        tools.sweeper.take_if(|_| changed);
        self.tighten_bound(relaxation.weights.bound(0));
        Ok(())
    }

    fn sweep(
        &mut self,
        task: Task,
        tools: &mut Tools,
        target: u64,
        control: &Control,
    ) -> Result<(), Limit> {
        let relaxation = tools.relaxation.get_or_insert_with(|| Relaxation::new(&self.instance));
        tools.sweeper.take_if(|sweeper| sweeper.target != target);
        let sweeper = tools.sweeper.get_or_insert_with(|| {
            let instance = relaxation.tightened.as_ref().unwrap_or(&self.instance);
            Sweeper::new(instance, &relaxation.weights, &relaxation.guide, target)
        });
        let effort = self.schedule.effort(task);
        let Swept { placements, bound } = match task {
            Task::Hunt => sweeper.hunt(size(effort, 32, 2), effort.turns as usize, control)?,
            // Narrow proofs are cheap, and show which route deserves the wide ones.
            _ => sweeper.prove(size(effort, 256, 3), 4 - effort.turns.min(3) as usize, control)?,
        };
        placements.into_iter().for_each(|placements| self.offer(placements));
        self.tighten_bound(bound.max(target.checked_sub(1)));
        Ok(())
    }
}

/// The size of a task's next turn, within what any machine can index.
fn size(effort: Effort, first: u64, factor: u64) -> usize {
    effort.growing(first, factor).min(u32::MAX.into()) as usize
}
