//! One independent part of an instance: its best packing, its bound, and a turn of work on them.

use std::sync::Arc;

use super::tasks::{Progress, Schedule, Task};
use crate::instance::{Instance, Packing};
use crate::pack::bound::area::bound_by_area;
use crate::pack::bound::matching::best_matching;
use crate::pack::bound::relaxation::Relaxation;
use crate::pack::bound::strips::{Joint, ROUNDS, Strips};
use crate::pack::improve::crossover::crossover;
use crate::pack::improve::greedy::greedy;
use crate::pack::improve::windows::{Kind, Windows};
use crate::pack::proof::{Proof, Proved, Swept};
use crate::pack::sweep::sweeper::Sweeper;
use crate::run::{Bound, Control, Effort, Goal, Limit, Standing, Turn};

/// Windows pause after this many steps at most, so that their gains are seen.
const LONGEST_WINDOWS_TURN: u64 = 1 << 24;
/// They get at least enough to cross the part.
const WINDOW_STEPS_PER_SITE: u64 = 20;
/// Between those limits, a turn adds one part in this many to the steps that they have had.
const WINDOWS_GROWTH: u64 = 4;

/// How many times more slowly the first polish cools, and the factor for each next.
const POLISH_SLOWNESS: [f64; 2] = [3.0, 4.0];
/// Narrow proofs are cheap, and show which route deserves the wide ones. Each turn tries one fewer.
const FIRST_ROUTES: usize = 4;
/// Up to this turn, a proof along a poor route costs less than trying them all again.
const CHEAP_PROOFS: u32 = 3;

/// Cooling takes about this much off the gap of a part whose proof is in reach at its end.
const NEAR_REACHES: f64 = 3.0;
/// Of the beam along the strips; the second once it has matched the best packing, while no proof is in reach.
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
    joint: Option<Joint>,
    /// That of the last sweep.
    swept: Option<Arc<Proof>>,
}

impl Part {
    pub fn new(instance: Instance, control: &Control) -> Result<Self, Limit> {
        let best = greedy(&instance);
        control.check()?;
        let (granule, schedule) = (instance.granule(), Schedule::new(&instance, control.tuning()));
        let proved = rounded(bound_by_area(&instance), granule);
        Ok(Self { instance, best, proved, schedule, granule, tools: None })
    }

    fn standing(&self) -> Standing {
        (self.best.as_ref().map(|best| best.value), self.proved.bound.value())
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
        let (target, before) = (self.target(floor), self.standing());
        self.schedule.record_value(before.0);
        let bound = before.1.unwrap_or(0);
        let least_worth =
            self.schedule.strips_worth.unwrap_or(f64::MAX).min(self.schedule.swept_worth);
        let progress = Progress {
            has_packing: self.best.is_some(),
            relaxation: tools.relaxation.as_ref(),
            gap: least_worth - target as f64,
            joint_steps: tools.joint.as_ref().and_then(|joint| joint.steps_to_rule_out(bound)),
        };
        let task = self.schedule.next(progress, control.tuning()).ok_or(Limit::Memory)?;
        let mut effort = self.schedule.effort(task);
        let outcome = effort.take_turn(control, |turn| match task {
            Task::Windows | Task::Bands => self.improve_windows(task, &mut tools, turn),
            Task::Weights | Task::Cliques | Task::Polish => self.weigh(task, &mut tools, turn),
            Task::Beam | Task::Sweep => self.sweep(task, &mut tools, target, turn),
            Task::Strips => self.cut_into_strips(&mut tools, floor, turn),
            Task::Joint => self.sweep_jointly(&mut tools, [target, bound], turn),
        });
        let steps = effort.steps - self.schedule.effort(task).steps;
        control.record(Turn::new(task.name(), steps, before, self.standing()));
        let out_of_memory = outcome == Err(Limit::Memory);
        self.schedule.record(task, effort, out_of_memory);
        self.tools = (!self.is_settled(0)).then_some(tools);
        if out_of_memory { Ok(()) } else { outcome }
    }

    fn improve_windows(
        &mut self,
        task: Task,
        tools: &mut Tools,
        control: &Control,
    ) -> Result<(), Limit> {
        let (Some(best), Bound::At(bound)) = (&mut self.best, self.proved.bound) else {
            return Ok(());
        };
        let windows = tools.windows.get_or_insert_with(|| Windows::new(&self.instance, best));
        let steps = (self.schedule.effort(task).steps / WINDOWS_GROWTH).min(LONGEST_WINDOWS_TURN);
        let steps = steps.max(WINDOW_STEPS_PER_SITE * self.instance.site_count as u64);
        let kind = if task == Task::Bands { Kind::Band } else { Kind::Window };
        windows.improve(kind, &self.instance, best, bound, steps, control)?;
        control.check()
    }

    fn weigh(&mut self, task: Task, tools: &mut Tools, control: &Control) -> Result<(), Limit> {
        let instance = &self.instance;
        let relaxation = tools.relaxation.get_or_insert_with(|| Relaxation::new(instance));
        let changed = match task {
            Task::Cliques => relaxation.tighten(instance, control)?,
            Task::Polish => relaxation.polish(
                instance,
                size(self.schedule.effort(task), POLISH_SLOWNESS),
                control,
            )?,
            _ => relaxation.cool(instance, control).map(|()| true)?,
        };
        tools.sweeper.take_if(|_| changed);
        self.schedule.swept_worth = self.schedule.swept_worth.min(relaxation.weights.worth());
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
        let tuning = control.tuning();
        let allowance =
            control.phase((self.schedule.steps() as f64 * tuning.strips_allowance) as u64);
        let mut strips = match Strips::new(&self.instance, cut, relaxation.prices(), &allowance) {
            Err(Limit::Work) => return control.check(),
            strips => strips?,
        };
        let (reach, mut worth) = (tuning.reach * self.schedule.typical, f64::MAX);
        for round in 0..=ROUNDS {
            let proved;
            (proved, worth) = strips.bound(control)?;
            self.tighten_bound(proved);
            self.schedule.lower_strips_worth(worth);
            if self.is_settled(floor) {
                return Ok(());
            }
            let is_in_reach = worth - reach <= self.target(floor) as f64;
            let is_joint_due = is_in_reach
                && round as f64 >= tuning.rounds_before_joint
                && f64::from(cut.count) <= tuning.few_strips;
            if round == ROUNDS || is_joint_due {
                break;
            }
            let is_near = worth - NEAR_REACHES * reach <= self.target(floor) as f64;
            strips.cool(
                if is_near { tuning.strips_moves } else { tuning.far_strips_moves } as usize,
                control,
            )?;
        }
        let is_far = worth - reach > self.target(floor) as f64;
        let widening = HUNT_WIDENING[usize::from(is_far && self.schedule.cuts.have_matched)];
        let mut has_matched = false;
        for found in strips.hunt(&self.instance, widening, control)? {
            let best = self.best.as_ref().map_or(&[][..], |best| &best.placements);
            has_matched |= self.instance.value(&found) >= self.instance.value(best);
            self.offer(crossover(&self.instance, [best, &found]));
        }
        let least = self.target(floor).max((worth - reach).ceil() as u64);
        tools.joint = None;
        if !self.is_settled(floor) {
            tools.joint = strips.join(&self.instance, least, control)?;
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
        let (turns, tuning) = (effort.turns as usize, control.tuning());
        let swept = match task {
            Task::Beam => sweeper.hunt(
                size(effort, [tuning.beam_width, tuning.beam_growth]),
                turns,
                control,
            )?,
            _ => {
                // A new sweeper knows no route yet, so it starts narrow unless proofs are still cheap.
                if sweeper.proofs == 0 && effort.turns <= CHEAP_PROOFS {
                    sweeper.proofs = effort.turns;
                }
                let effort = Effort { turns: sweeper.proofs, ..effort };
                let routes = FIRST_ROUTES.saturating_sub(sweeper.proofs as usize).max(1);
                sweeper.prove(
                    size(effort, [tuning.sweep_width, tuning.sweep_growth]),
                    routes,
                    control,
                )?
            }
        };
        self.schedule.swept_worth = self.schedule.swept_worth.min(sweeper.worth());
        if task == Task::Sweep {
            tools.swept = Some(Arc::clone(&swept.proved.proof));
        }
        self.accept(swept);
        Ok(())
    }

    fn sweep_jointly(
        &mut self,
        tools: &mut Tools,
        range: [u64; 2],
        control: &Control,
    ) -> Result<(), Limit> {
        let joint = tools.joint.as_mut().expect("it is due only while there is one");
        let swept = joint.advance(range, tools.swept.clone(), control)?;
        self.schedule.lower_strips_worth(joint.worth());
        self.accept(swept);
        Ok(())
    }

    fn accept(&mut self, Swept { placements, proved }: Swept) {
        placements.into_iter().for_each(|placements| self.offer(placements));
        self.tighten_bound(proved);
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
fn size(effort: Effort, [first, factor]: [f64; 2]) -> usize {
    (first * factor.powf(effort.turns.into())).clamp(1.0, u32::MAX.into()) as usize
}
