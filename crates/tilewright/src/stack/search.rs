//! Shares the time among the parts: each has a prover and an improver, which take turns.
//!
//! The picture is solved with no regard to stock, in many parts. Where several kinds of sheet
//! compete for a stock, it is solved a second time as one part, with the stock. Each of the two
//! gives a valid bound, and the record takes a stack from whichever has a legal one.

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::improve::Improver;
use super::meter::Meter;
use super::problem::Problem;
use super::prove::{Finding, Prover};
use super::record::{Record, UNREACHABLE};
use super::score::{Front, Score};
use crate::Limit;
use crate::control::Control;

const FIRST_TURN: usize = 1 << 14;
const LONGEST_TURN: usize = 1 << 20;
/// After how many passes with no gain a part is left, once there is no memory to prove it.
const IDLE_PASSES: u32 = 20;

enum Worker<'a> {
    Prover(Option<Box<Prover>>),
    Improver(Option<Box<Improver<'a>>>),
}

struct Task<'a> {
    front: usize,
    part: usize,
    turn: usize,
    /// The memory booked to it.
    bytes: usize,
    worker: Worker<'a>,
}

struct Shared<'a, 'r> {
    record: &'a mut Record<'r>,
    scores: Vec<Score>,
    tasks: VecDeque<Task<'a>>,
    free_bytes: usize,
    /// The work done when stacks are next put together, which takes a pass over the picture.
    next_assembly: u64,
}

struct Search<'a, 'r> {
    fronts: &'a [Front],
    control: &'a Control,
    shared: Mutex<Shared<'a, 'r>>,
}

/// Improves the record until it is settled.
pub(super) fn search(
    fronts: &[Front],
    record: &mut Record<'_>,
    control: &Control,
) -> Result<(), Limit> {
    let (mut scores, mut tasks) = (Vec::new(), VecDeque::new());
    let mut meter = Meter::new(control);
    for (number, front) in fronts.iter().enumerate() {
        scores.push(Score::new(front, &mut meter)?);
        for part in 0..front.parts.parts.len() {
            let task = |worker| Task { front: number, part, turn: FIRST_TURN, bytes: 0, worker };
            tasks.push_front(task(Worker::Improver(None)));
            tasks.push_back(task(Worker::Prover(None)));
        }
    }
    let parts = fronts.iter().flat_map(|front| &front.parts.parts);
    let held = record.layout.problem.bytes() + parts.map(Problem::bytes).sum::<usize>();
    let free_bytes = control.memory().saturating_sub(held);
    let shared = Mutex::new(Shared { record, scores, tasks, free_bytes, next_assembly: 0 });
    let search = Search { fronts, control, shared };
    search.update_record(&mut search.lock(), false);

    // Small puzzles are over before a thread could start.
    let mut result = search.work(control.spent() + LONGEST_TURN as u64 / 4);
    if result.is_ok() && !search.lock().record.is_settled() {
        result = control.on_each_thread(|_| search.work(u64::MAX)).into_iter().collect();
    }
    let mut shared = search.lock();
    search.update_record(&mut shared, true);
    result.and(if shared.record.is_settled() { Ok(()) } else { Err(Limit::Memory) })
}

impl<'a, 'r> Search<'a, 'r> {
    fn lock(&self) -> MutexGuard<'_, Shared<'a, 'r>> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn problem(&self, task: &Task<'a>) -> &'a Problem {
        &self.fronts[task.front].parts.parts[task.part]
    }

    fn work(&self, until: u64) -> Result<(), Limit> {
        let mut meter = Meter::new(self.control);
        while self.control.spent() < until {
            let mut shared = self.lock();
            let next = if shared.record.is_settled() { None } else { shared.tasks.pop_front() };
            let Some(mut task) = next else { break };
            shared.free_bytes += std::mem::take(&mut task.bytes);
            let score = &shared.scores[task.front].parts[task.part];
            let is_hopeless = match &task.worker {
                Worker::Improver(Some(it)) => score.is_abandoned && it.idle_passes >= IDLE_PASSES,
                _ => false,
            };
            if is_hopeless || score.is_proved() {
                continue;
            }
            let memory = shared.free_bytes / self.control.threads().min(shared.tasks.len() + 1);
            drop(shared);
            self.take_turn(task, memory, &mut meter)?;
        }
        Ok(())
    }

    fn take_turn(
        &self,
        mut task: Task<'a>,
        memory: usize,
        meter: &mut Meter<'_>,
    ) -> Result<(), Limit> {
        let problem = self.problem(&task);
        let (mut bound, mut solution, mut has_memory) = (0, None, true);
        let random = self.control.random((2 * task.part + task.front) as u64);
        match &mut task.worker {
            Worker::Improver(Some(improver)) => {
                solution = improver.run(task.turn, meter)?.then(|| improver.sheets());
            }
            Worker::Improver(slot) => {
                solution =
                    Some(slot.insert(Improver::new(problem, random, meter)?.into()).sheets());
            }
            Worker::Prover(slot) => {
                if slot.is_none() {
                    match Prover::new(problem, memory, random, meter) {
                        Ok(prover) => *slot = Some(prover.into()),
                        Err(Limit::Memory) => has_memory = false,
                        Err(limit) => return Err(limit),
                    }
                }
                if let Some(prover) = slot {
                    let finding = prover.run(task.turn, meter)?;
                    (bound, task.bytes) = (prover.bound, prover.bytes());
                    match finding {
                        Finding::Nothing => {}
                        Finding::Solution(sheets) => solution = Some(sheets),
                        Finding::Impossible => bound = UNREACHABLE,
                    }
                }
            }
        }
        let mut shared = self.lock();
        let score = &mut shared.scores[task.front];
        score.raise_bound(task.part, bound);
        solution.inspect(|sheets| score.offer(task.part, problem, sheets));
        if has_memory && task.bytes <= shared.free_bytes {
            shared.free_bytes -= task.bytes;
            shared.tasks.push_back(Task { turn: (2 * task.turn).min(LONGEST_TURN), ..task });
        } else {
            shared.scores[task.front].parts[task.part].is_abandoned = true;
        }
        self.update_record(&mut shared, false);
        shared.record.report(self.control);
        drop(shared);
        meter.add(64)
    }

    fn update_record(&self, shared: &mut Shared<'a, 'r>, is_last: bool) {
        let (record, spent) = (&mut *shared.record, self.control.spent());
        let is_due = is_last || spent >= shared.next_assembly;
        for (front, score) in self.fronts.iter().zip(&mut shared.scores) {
            let is_unreachable = score.bound == UNREACHABLE;
            let surcharge = if is_unreachable { 0 } else { front.surcharge };
            record.raise_bound(score.bound.saturating_sub(surcharge));
            let sheets = score.cost.saturating_sub(surcharge);
            if score.is_fresh
                && score.unsolved == 0
                && record.would_keep(sheets)
                && (is_due || record.would_settle(sheets) && score.cost == score.bound)
            {
                let chosen = score.parts.iter().flat_map(|part| &part.sheets);
                record.offer(front.parts.taken.iter().chain(chosen).copied());
                score.is_fresh = false;
                shared.next_assembly = spent + 128 * record.layout.problem.region_count() as u64;
            }
        }
    }
}
