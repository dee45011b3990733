//! One independent part of an instance: its best packing, its bound, and a turn of work on them.

use std::mem;
use std::sync::Arc;

use super::tasks::{Schedule, Task};
use crate::instance::{Instance, Packing};
use crate::pack::bound::area::bound_by_area;
use crate::pack::bound::matching::best_matching;
use crate::pack::bound::relaxation::Relaxation;
use crate::pack::bound::strips::{ROUNDS, Strips};
use crate::pack::improve::crossover::crossover;
use crate::pack::improve::greedy::greedy;
use crate::pack::improve::windows::Windows;
use crate::pack::proof::Proved;
use crate::pack::sweep::sweeper::{Sweeper, Swept};
use crate::run::{Bound, Control, Effort, Goal, Limit};

/// Windows pause after this many steps at most, so that their gains are seen.
const LONGEST_WINDOWS_TURN: u64 = 1 << 24;
/// They get at least enough to cross the part.
const WINDOW_STEPS_PER_SITE: u64 = 20;
/// Between those limits, a turn adds one part in this many to the steps that they have had.
const WINDOWS_GROWTH: u64 = 4;

/// The size of a task's first turn, and its factor from each turn to the next.
struct Growth(u64, u64);

const HUNT_WIDTH: Growth = Growth(32, 2);
const PROOF_WIDTH: Growth = Growth(256, 3);
const POLISH_SLOWNESS: Growth = Growth(3, 4);
/// Narrow proofs are cheap, and show which route deserves the wide ones. Each turn tries one fewer.
const FIRST_ROUTES: usize = 4;
/// Up to this turn, a proof along a poor route costs less than trying them all again.
const CHEAP_PROOFS: u32 = 3;

/// Building strips is given up once it has taken this many times the steps of all turns before.
const STRIPS_ALLOWANCE: u64 = 4;
/// Strips cool for longer while this many more rounds like the last would settle the part.
const CLOSE_ROUNDS: f64 = 6.0;
/// They lead if they beat the weights by this many of the guide's degrees, and no sweep beats them.
const LEADING_DEGREES: f64 = 5.0;
/// Of their beam; the second once it has matched the best packing.
const HUNT_WIDENING: [usize; 2] = [1, 6];

pub struct Part {
    pub instance: Instance,
    pub best: Option<Packing>,
    pub proved: Proved,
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
        let (granule, schedule) = (instance.granule(), Schedule::new(&instance));
        let proved = rounded(bound_by_area(&instance), granule);
        Ok(Self { instance, best, proved, schedule, granule, tools: None })
    }

    /// The least value that is of interest.
    fn target(&self, floor: u64) -> u64 {
        let better = self.best.as_ref().map_or(0, |best| best.value + 1);
        better.max(floor).next_multiple_of(self.granule)
    }

    /// Whether the best packing is optimal, or none can be worth `floor`.
    pub fn is_settled(&self, floor: u64) -> bool {
        self.proved.bound.rules_out(Goal::Most, self.target(floor))
    }

    pub fn offer(&mut self, placements: Vec<u32>) {
        if let Some(packing) = self.instance.packing(placements)
            && self.best.as_ref().is_none_or(|best| packing.value > best.value)
        {
            self.best = Some(packing);
            self.assert_sound();
        }
    }

    fn tighten_bound(&mut self, proved: Proved) {
        self.proved.tighten(rounded(proved, self.granule));
        self.assert_sound();
    }

    fn assert_sound(&self) {
        let is_ruled_out = |best: &Packing| self.proved.bound.rules_out(Goal::Most, best.value);
        assert!(!self.best.as_ref().is_some_and(is_ruled_out), "a packing beats a proved bound");
    }

    /// Takes one turn at finding a packing worth `floor` or more, or at proving that there is none.
    pub fn advance(&mut self, floor: u64, control: &Control) -> Result<(), Limit> {
        if self.schedule.steps() == 0
            && let Some(matching) = best_matching(&self.instance, control)
        {
            let (placements, weights) = matching?;
            self.offer(placements);
            self.tighten_bound(Proved::by_weights(weights, Arc::default()));
            return Ok(());
        }
        let mut tools = self.tools.take().unwrap_or_default();
        let task = self.schedule.next(self.best.is_some(), tools.relaxation.as_ref());
        let task = task.ok_or(Limit::Memory)?;
        let mut effort = self.schedule.effort(task);
        let outcome = effort.take_turn(control, |turn| match task {
            Task::Windows => self.improve_windows(&mut tools, turn),
            Task::Cool | Task::Tighten | Task::Polish => self.weigh(task, &mut tools, turn),
            Task::Strips => self.cut_into_strips(&mut tools, floor, turn),
            Task::Hunt | Task::Prove => self.sweep(task, &mut tools, self.target(floor), turn),
        });
        let out_of_memory = outcome == Err(Limit::Memory);
        self.schedule.record(task, effort, out_of_memory);
        self.tools = (!self.is_settled(0)).then_some(tools);
        if out_of_memory { Ok(()) } else { outcome }
    }

    fn improve_windows(&mut self, tools: &mut Tools, control: &Control) -> Result<(), Limit> {
        let (Some(best), Bound::At(bound)) = (&mut self.best, self.proved.bound) else {
            return Ok(());
        };
        let windows = tools.windows.get_or_insert_with(|| Windows::new(&self.instance, best));
        let steps =
            (self.schedule.effort(Task::Windows).steps / WINDOWS_GROWTH).min(LONGEST_WINDOWS_TURN);
        let steps = steps.max(WINDOW_STEPS_PER_SITE * self.instance.site_count as u64);
        windows.improve(&self.instance, best, bound, steps, control);
        control.check()
    }

    fn weigh(&mut self, task: Task, tools: &mut Tools, control: &Control) -> Result<(), Limit> {
        let instance = &self.instance;
        let relaxation = tools.relaxation.get_or_insert_with(|| Relaxation::new(instance));
        let changed = match task {
            Task::Tighten => relaxation.tighten(instance, control)?,
            Task::Polish => relaxation.polish(
                instance,
                size(self.schedule.effort(task), POLISH_SLOWNESS),
                control,
            )?,
            _ => relaxation.cool(instance, control).map(|()| true)?,
        };
        tools.sweeper.take_if(|_| changed);
        self.tighten_bound(Proved::by_weights(
            relaxation.weights.clone(),
            Arc::clone(&relaxation.cliques),
        ));
        Ok(())
    }

    /// One cut: its bound, round by round, and then its packings.
    fn cut_into_strips(
        &mut self,
        tools: &mut Tools,
        floor: u64,
        control: &Control,
    ) -> Result<(), Limit> {
        let cut = self.schedule.cuts.next().expect("strips are due only while there is a cut");
        let relaxation = tools.relaxation.get_or_insert_with(|| Relaxation::new(&self.instance));
        let allowance = control.phase(self.schedule.steps().saturating_mul(STRIPS_ALLOWANCE));
        let mut strips =
            match Strips::new(&self.instance, cut, &relaxation.guide.prices, &allowance) {
                Err(Limit::Work) => return control.check(),
                strips => strips?,
            };
        let (mut worth, mut bound) = (f64::MAX, 0.0);
        for round in 0..=2 * ROUNDS {
            let (proved, now) = strips.bound(control)?;
            let gain = mem::replace(&mut worth, now) - now;
            self.tighten_bound(proved);
            if self.is_settled(floor) {
                return Ok(());
            }
            bound = self.proved.bound.value().unwrap_or(0) as f64;
            if round >= ROUNDS && worth - CLOSE_ROUNDS * gain > self.target(floor) as f64 {
                break;
            }
            strips.cool(control)?;
        }
        let cuts = &mut self.schedule.cuts;
        cuts.least_worth = cuts.least_worth.min(worth);
        cuts.are_leading = cuts.least_worth < bound + self.granule as f64
            && cuts.least_worth
                < relaxation.weights.worth() - LEADING_DEGREES * relaxation.guide.temperature;
        let (widening, mut has_matched) = (HUNT_WIDENING[usize::from(cuts.have_matched)], false);
        for found in strips.hunt(&self.instance, widening, control)? {
            let best = self.best.as_ref().map_or(&[][..], |best| &best.placements);
            has_matched |= self.instance.value(&found) >= self.instance.value(best);
            self.offer(crossover(&self.instance, [best, &found]));
        }
        self.schedule.cuts.record(control.spent(), has_matched);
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
        let sweeper =
            tools.sweeper.get_or_insert_with(|| Sweeper::new(&self.instance, relaxation, target));
        let effort = self.schedule.effort(task);
        let turns = effort.turns as usize;
        let Swept { placements, proved } = match task {
            Task::Hunt => sweeper.hunt(size(effort, HUNT_WIDTH), turns, control)?,
            _ => {
                // A new sweeper knows no route yet, so it starts narrow unless proofs are still cheap.
                if sweeper.proofs == 0 && effort.turns <= CHEAP_PROOFS {
                    sweeper.proofs = effort.turns;
                }
                let effort = Effort { turns: sweeper.proofs, ..effort };
                let routes = FIRST_ROUTES.saturating_sub(sweeper.proofs as usize).max(1);
                sweeper.prove(size(effort, PROOF_WIDTH), routes, control)?
            }
        };
        placements.into_iter().for_each(|placements| self.offer(placements));
        self.tighten_bound(proved);
        Ok(())
    }
}

/// Every packing's value is a multiple of the granule.
fn rounded(proved: Proved, granule: u64) -> Proved {
    match proved.bound {
        Bound::At(most) => Proved { bound: Bound::At(most - most % granule), ..proved },
        Bound::Impossible => proved,
    }
}

/// The size of a task's next turn, within what any machine can index.
fn size(effort: Effort, Growth(first, factor): Growth) -> usize {
    effort.growing(first, factor).min(u32::MAX.into()) as usize
}
