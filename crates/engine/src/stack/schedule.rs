//! Shares the work among the parts: each has a prover and an improver, which take turns.

use std::collections::VecDeque;
use std::sync::{Mutex, PoisonError};

use foldhash::HashSet;

use super::best::BestStack;
use super::improve::Improver;
use super::model::Instance;
use super::presolve::Split;
use super::prove::Prover;
use super::totals::Totals;
use crate::run::{Control, Effort, Limit, Meter};

const FIRST_TURN: u64 = 1 << 14;
const LONGEST_TURN: u64 = 1 << 20;
/// Assembling a stack takes a pass over the picture, so this much work lies between two.
const STEPS_PER_ASSEMBLED_REGION: u64 = 128;

/// Told of the best stack after each turn, on any thread.
pub type Report<'a> = &'a (dyn Fn(&BestStack<'_>) + Sync);

/// Each is built in its first turn.
enum Method<'a> {
    Prover(Option<Box<Prover>>),
    Improver(Option<Box<Improver<'a>>>),
}

struct Task<'a> {
    split: usize,
    part: usize,
    instance: &'a Instance,
    method: Method<'a>,
    effort: Effort,
    /// The memory booked to it.
    bytes: usize,
    keeps_proof: bool,
}

/// A new solution, if a turn has found one.
type Found = Result<Option<Vec<u32>>, Limit>;

impl Task<'_> {
    fn take_turn(&mut self, memory: usize, control: &Control) -> Found {
        let steps = self.effort.growing(FIRST_TURN, 2).min(LONGEST_TURN) as usize;
        let (part, random) = (self.instance, control.random((2 * self.part + self.split) as u64));
        let name = if matches!(self.method, Method::Prover(_)) { "prover" } else { "improver" };
        self.effort.take_named_turn(name, control, |turn| {
            let meter = &mut Meter::new(turn);
            let solution = match &mut self.method {
                Method::Prover(Some(prover)) => prover.run(steps, meter)?,
                Method::Prover(slot) => {
                    let mut prover = Prover::new(part, memory, random, meter)?;
                    if self.keeps_proof {
                        prover.keep_proof();
                    }
                    slot.insert(prover.into()).run(steps, meter)?
                }
                Method::Improver(Some(it)) => it.run(steps, meter)?.then(|| it.solution()),
                Method::Improver(slot) => {
                    Some(slot.insert(Improver::new(part, random, meter)?.into()).solution())
                }
            };
            meter.book().map(|()| solution)
        })
    }
}

struct Schedule<'a, 'w> {
    stack: &'a mut BestStack<'w>,
    totals: Vec<Totals<'a>>,
    /// A queue, since there may be too many to search for the one that is due.
    tasks: VecDeque<Task<'a>>,
    /// The splits and parts whose prover ran out of memory.
    abandoned: HashSet<(usize, usize)>,
    free_bytes: usize,
    /// The work done when a stack is next assembled.
    next_assembly: u64,
}

/// Improves the stack until it is settled.
pub fn take_turns(
    splits: &[Split],
    stack: &mut BestStack<'_>,
    control: &Control,
    report: Report<'_>,
) -> Result<(), Limit> {
    let (mut totals, mut tasks, mut meter) = (Vec::new(), VecDeque::new(), Meter::new(control));
    let (mut held, effort) = (stack.whole.instance.bytes(), Effort::default());
    for (number, split) in splits.iter().enumerate() {
        totals.push(Totals::new(split, &mut meter)?);
        let keeps_proof = split.proof.is_some();
        for (part, instance) in split.parts.iter().enumerate() {
            let task = |method| Task {
                split: number,
                part,
                instance,
                method,
                effort,
                bytes: 0,
                keeps_proof,
            };
            tasks.push_front(task(Method::Improver(None)));
            tasks.push_back(task(Method::Prover(None)));
            held += instance.bytes();
        }
    }
    let (abandoned, free_bytes) = (HashSet::default(), control.memory().saturating_sub(held));
    let shared = Schedule { stack, totals, tasks, abandoned, free_bytes, next_assembly: 0 };
    let shared = Mutex::new(shared);
    let lock = || shared.lock().unwrap_or_else(PoisonError::into_inner);
    let work = |until: u64| {
        while control.spent() < until {
            let mut schedule = lock();
            let Some(mut task) = schedule.next_task() else { break };
            let memory = schedule.free_bytes / control.threads().min(schedule.tasks.len() + 1);
            drop(schedule);
            let found = task.take_turn(memory, control);
            let mut schedule = lock();
            schedule.end_turn(task, found)?;
            schedule.update_stack(control.spent(), false);
            report(schedule.stack);
        }
        Ok(())
    };
    lock().update_stack(control.spent(), false);
    // Small puzzles are over before a thread could start.
    let mut result = work(control.spent() + LONGEST_TURN / 4);
    if result.is_ok() && !lock().stack.is_settled() {
        result = control.on_each_thread(|_| work(u64::MAX)).into_iter().collect();
    }
    lock().update_stack(control.spent(), true);
    let Schedule { stack, totals, .. } =
        shared.into_inner().unwrap_or_else(PoisonError::into_inner);
    totals.into_iter().for_each(|totals| stack.prove(totals.bound(), || totals.into_proof()));
    result.and(if stack.is_settled() { Ok(()) } else { Err(Limit::Memory) })
}

impl<'a> Schedule<'a, '_> {
    fn next_task(&mut self) -> Option<Task<'a>> {
        while !self.stack.is_settled() {
            let task = self.tasks.pop_front()?;
            self.free_bytes += task.bytes;
            let is_hopeless = self.abandoned.contains(&(task.split, task.part))
                && matches!(&task.method, Method::Improver(Some(improver)) if improver.is_idle());
            if !is_hopeless && !self.totals[task.split].parts[task.part].is_settled() {
                return Some(task);
            }
        }
        None
    }

    /// Notes what a task has found, and queues it again if there is memory for it.
    fn end_turn(&mut self, mut task: Task<'a>, found: Found) -> Result<(), Limit> {
        let totals = &mut self.totals[task.split];
        if let Method::Prover(Some(prover)) = &mut task.method {
            totals.hear(task.part, prover);
            task.bytes = prover.bytes();
        }
        match found {
            Ok(Some(solution)) => totals.offer(task.part, &solution),
            Ok(None) => {}
            Err(Limit::Memory) => task.bytes = usize::MAX,
            Err(limit) => return Err(limit),
        }
        if let Some(left) = self.free_bytes.checked_sub(task.bytes) {
            self.free_bytes = left;
            self.tasks.push_back(task);
        } else {
            self.abandoned.insert((task.split, task.part));
        }
        Ok(())
    }

    fn update_stack(&mut self, spent: u64, is_last: bool) {
        let is_due = is_last || spent >= self.next_assembly;
        let regions = self.stack.whole.instance.region_count() as u64;
        for totals in &mut self.totals {
            if totals.hand_to(self.stack, is_due) {
                self.next_assembly = spent + STEPS_PER_ASSEMBLED_REGION * regions;
            }
        }
    }
}
