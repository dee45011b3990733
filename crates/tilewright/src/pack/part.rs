//! One independent part of a problem: its best packing, its bound, and a turn of work on them.

use super::contest::{Contest, Finding};
use super::greedy::greedy;
use super::matching::best_matching;
use super::minimum::{Fit, Minimum};
use super::problem::{Packing, Problem};
use super::relaxation::Relaxation;
use super::schedule::{Schedule, Task};
use super::weights::bound_by_area;
use super::windows::Windows;
use crate::Limit;
use crate::control::Control;

/// Windows pause after this many steps at most, so that their gains are seen.
const LONGEST_WINDOWS_TURN: u64 = 1 << 24;

pub(super) struct Part {
    pub problem: Problem,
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
    contest: Option<Contest>,
    windows: Option<Windows>,
    minimum: Option<Minimum>,
}

impl Part {
    pub fn new(problem: Problem) -> Self {
        let mut part = Self {
            best: greedy(&problem),
            bound: Some(u64::MAX),
            schedule: Schedule::new(&problem),
            granule: problem.granule(),
            tools: None,
            problem,
        };
        part.lower_bound(bound_by_area(&part.problem));
        part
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

    pub fn offer(&mut self, moves: Vec<u32>) {
        if let Some(packing) = self.problem.packing(moves)
            && self.best.as_ref().is_none_or(|best| packing.value > best.value)
        {
            debug_assert!(self.bound >= Some(packing.value), "a packing beats a proved bound");
            self.best = Some(packing);
        }
    }

    fn lower_bound(&mut self, bound: Option<u64>) {
        self.bound = self.bound.min(bound.map(|bound| bound - bound % self.granule));
        debug_assert!(self.bound >= self.best.as_ref().map(|best| best.value));
    }

    /// Takes one turn at finding a packing worth `floor` or more, or at proving that there is none.
    pub fn advance(&mut self, floor: u64, control: &Control) -> Result<(), Limit> {
        if self.schedule.steps() == 0
            && let Some(matching) = best_matching(&self.problem, control)
        {
            let (moves, weights) = matching?;
            self.offer(moves);
            self.lower_bound(weights.bound(0));
            return Ok(());
        }
        let (turn, mut tools) = (control.phase(u64::MAX), self.tools.take().unwrap_or_default());
        let task = self.schedule.next(self.best.is_some(), tools.relaxation.as_ref());
        let task = task.ok_or(Limit::Memory)?;
        let outcome = match task {
            Task::Minimum => self.meet_minimum(&mut tools, &turn),
            Task::Windows => self.improve_windows(&mut tools, &turn),
            Task::Cool | Task::Tighten | Task::Polish => self.weigh(task, &mut tools, &turn),
            Task::Hunt | Task::Prove => self.sweep(task, &mut tools, self.target(floor), &turn),
        };
        let out_of_memory = outcome == Err(Limit::Memory);
        self.schedule.record(task, turn.spent(), out_of_memory);
        self.tools = (!self.is_settled(0)).then_some(tools);
        if out_of_memory { Ok(()) } else { outcome }
    }

    fn meet_minimum(&mut self, tools: &mut Tools, control: &Control) -> Result<(), Limit> {
        let minimum = tools.minimum.get_or_insert_with(|| Minimum::new(&self.problem, control));
        match minimum.advance(control)? {
            Fit::Found(moves) => self.offer(moves),
            Fit::Impossible => self.bound = None,
            Fit::Open => return Ok(()),
        }
        tools.minimum = None;
        Ok(())
    }

    fn improve_windows(&mut self, tools: &mut Tools, control: &Control) -> Result<(), Limit> {
        let (Some(best), Some(bound)) = (&mut self.best, self.bound) else { return Ok(()) };
        let windows = tools.windows.get_or_insert_with(|| Windows::new(&self.problem, best));
        let steps = (self.schedule.effort(Task::Windows).steps / 4).min(LONGEST_WINDOWS_TURN);
        let steps = steps.max(20 * self.problem.site_count as u64);
        windows.improve(&self.problem, best, bound, steps, control);
        control.check()
    }

    fn weigh(&mut self, task: Task, tools: &mut Tools, control: &Control) -> Result<(), Limit> {
        let problem = &self.problem;
        let relaxation = tools.relaxation.get_or_insert_with(|| Relaxation::new(problem));
        let changed = match task {
            Task::Tighten => relaxation.tighten(problem, control)?,
            Task::Polish => {
                relaxation.polish(problem, self.schedule.effort(task).growing(3, 4), control)?
            }
            _ => relaxation.cool(problem, control).map(|()| true)?,
        };
        tools.contest.take_if(|_| changed);
        self.lower_bound(relaxation.weights.bound(0));
        Ok(())
    }

    fn sweep(
        &mut self,
        task: Task,
        tools: &mut Tools,
        target: u64,
        control: &Control,
    ) -> Result<(), Limit> {
        let relaxation = tools.relaxation.get_or_insert_with(|| Relaxation::new(&self.problem));
        tools.contest.take_if(|contest| contest.target != target);
        let contest = tools.contest.get_or_insert_with(|| {
            let problem = relaxation.tightened.as_ref().unwrap_or(&self.problem);
            Contest::new(problem, &relaxation.weights, &relaxation.guide, target)
        });
        let effort = self.schedule.effort(task);
        let Finding { moves, bound } = match task {
            Task::Hunt => contest.hunt(effort.growing(32, 2), effort.turns as usize, control)?,
            // Narrow proofs are cheap, and show which route deserves the wide ones.
            _ => {
                contest.prove(effort.growing(256, 3), 4 - effort.turns.min(3) as usize, control)?
            }
        };
        moves.into_iter().for_each(|moves| self.offer(moves));
        self.lower_bound(bound.max(target.checked_sub(1)));
        Ok(())
    }
}
