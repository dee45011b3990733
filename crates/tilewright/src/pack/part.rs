//! One independent part of a problem, and which kind of work it gets next.
//!
//! Each kind of work comes in growing turns, and the one that has had least for its share goes next.
//! So no part waits long for the method that suits it, and the choice never depends on the clock.

use super::contest::{Contest, Finding};
use super::greedy::greedy;
use super::knob;
use super::matching::best_matching;
use super::order::bounding_box;
use super::problem::{Move, Packing, Problem};
use super::relaxation::Relaxation;
use super::search::Search;
use super::weights::{Prices, Weights};
use super::windows::Windows;
use crate::Limit;
use crate::control::Control;
use crate::geometry::Stock;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
enum Task {
    /// Meets the minimum counts, with nothing else on the board.
    Minimum,
    Windows,
    Cool,
    Hunt,
    Prove,
    Tighten,
}

const TASKS: [Task; 6] =
    [Task::Minimum, Task::Windows, Task::Cool, Task::Hunt, Task::Prove, Task::Tighten];

#[derive(Clone, Copy, Default)]
struct Effort {
    turns: usize,
    steps: u64,
    out_of_memory: bool,
}

pub(super) struct Part {
    pub problem: Problem,
    pub best: Option<Packing>,
    /// `None` once it is proved that there is no packing.
    pub bound: Option<u64>,
    granule: u64,
    /// The sites across the part, and across one of its windows.
    front: u64,
    window_front: u64,
    efforts: [Effort; TASKS.len()],
    work: Option<Box<Work>>,
}

/// What a part holds only while it is unsolved.
#[derive(Default)]
struct Work {
    relaxation: Option<Relaxation>,
    contest: Option<Contest>,
    windows: Option<Windows>,
    minimum: Option<Minimum>,
}

/// The required copies alone, each worth 1: they fit exactly when the best packing has them all.
struct Minimum {
    search: Search,
    origins: Vec<u32>,
    copies: u64,
}

impl Part {
    pub fn new(problem: Problem) -> Self {
        let fits =
            problem.stock.iter().zip(problem.room()).all(|(stock, room)| stock.least <= room);
        let mut size = bounding_box(problem.positions.iter().copied()).1.map(|side| side as u64);
        size.sort_unstable();
        let thickness = Windows::thickness(&problem) as u64;
        let mut part = Self {
            best: greedy(&problem),
            bound: fits.then_some(u64::MAX),
            granule: problem.granule(),
            front: size[0] * size[1],
            window_front: size[0].min(thickness) * size[1].min(thickness),
            efforts: Default::default(),
            work: None,
            problem,
        };
        part.lower_bound(Weights::paying(&part.problem, &Prices::by_area(&part.problem)).bound(0));
        part
    }

    /// The least value that is of interest.
    fn target(&self, floor: u64) -> u64 {
        self.best
            .as_ref()
            .map_or(0, |best| best.value + 1)
            .max(floor)
            .next_multiple_of(self.granule)
    }

    /// Whether the best packing is optimal, or none can be worth `floor`.
    pub fn is_settled(&self, floor: u64) -> bool {
        self.bound.is_none_or(|bound| bound < self.target(floor))
    }

    pub fn steps(&self) -> u64 {
        self.efforts.iter().map(|effort| effort.steps).sum()
    }

    pub fn is_out_of_memory(&self) -> bool {
        self.efforts[Task::Prove as usize].out_of_memory && self.next_task().is_none()
    }

    pub fn offer(&mut self, moves: Vec<u32>) {
        if let Some(packing) = self.problem.packing(moves)
            && self.best.as_ref().is_none_or(|best| packing.value > best.value)
        {
            self.best = Some(packing);
        }
    }

    fn lower_bound(&mut self, bound: Option<u64>) {
        self.bound = self.bound.min(bound.map(|bound| bound - bound % self.granule));
    }

    /// Takes one turn at finding a packing worth `floor` or more, or at proving that there is none.
    pub fn advance(&mut self, floor: u64, control: &Control) -> Result<(), Limit> {
        if self.steps() == 0
            && let Some(matching) = best_matching(&self.problem, control)
        {
            let (moves, weights) = matching?;
            self.offer(moves);
            self.lower_bound(weights.bound(0));
            return Ok(());
        }
        let Some(task) = self.next_task() else { return Ok(()) };
        let (turn, mut work) = (control.phase(u64::MAX), self.work.take().unwrap_or_default());
        let t = std::time::Instant::now();
        let outcome = self.perform(task, &mut work, floor, &turn);
        if knob("LOG", 0.0) > 0.0 {
            eprintln!(
                "{task:?}#{} sites {} moves {} best {:?} bound {:?} lp {:.3?} work {} {:?}",
                self.efforts[task as usize].turns,
                self.problem.site_count,
                self.problem.moves.len(),
                self.best.as_ref().map(|b| b.value),
                self.bound,
                work.relaxation.as_ref().map(|r| r.weights.total as f64 / r.weights.scale as f64),
                turn.spent(),
                t.elapsed()
            );
        }
        let effort = &mut self.efforts[task as usize];
        (effort.turns, effort.steps) = (effort.turns + 1, effort.steps + turn.spent() + 1);
        effort.out_of_memory = outcome == Err(Limit::Memory);
        self.work = (!self.is_settled(0)).then_some(work);
        outcome.or_else(|limit| if limit == Limit::Memory { Ok(()) } else { Err(limit) })
    }

    fn next_task(&self) -> Option<Task> {
        let effort = |task: Task| self.efforts[task as usize];
        let relaxation = self.work.as_ref().and_then(|work| work.relaxation.as_ref());
        let (has_guide, is_cold) =
            relaxation.map_or((false, false), |r| (r.has_guide(), r.is_cold()));
        let entries = self.problem.sites.entries() as f64;
        // How many windows fit across the part. Sweeping it whole soon gets hopeless as that grows.
        let breadth = self.front as f64 / self.window_front as f64;
        let whole = (breadth / 2.0).max(1.0).powi(3);
        let is_tiny = self.problem.site_count <= knob("TINY", 32.0) as usize;
        let sweeps_on = !(effort(Task::Hunt).out_of_memory && effort(Task::Prove).out_of_memory);
        let due = |task: Task| {
            let Effort { turns, steps, out_of_memory } = effort(task);
            let steps = steps as f64;
            let due = match task {
                Task::Minimum if self.best.is_none() && self.counts_single_copies() => steps * 0.5,
                Task::Windows if self.best.is_some() && sweeps_on => {
                    let is_long = self.problem.site_count as u64 > 8 * self.window_front.pow(2);
                    match breadth {
                        2.0.. => steps,
                        _ if is_long => steps,
                        1.2.. => (steps + 100.0 * entries) * knob("WSHARE", 4.0),
                        _ => return None,
                    }
                }
                Task::Cool if is_tiny && effort(Task::Hunt).turns == 0 => return None,
                Task::Cool if !has_guide && breadth < 2.0 => 0.0,
                Task::Cool if !is_cold => (steps + entries) * if breadth < 2.0 { 0.5 } else { 4.0 },
                Task::Hunt if has_guide || is_tiny => {
                    (steps + (whole - 1.0) * 10.0 * entries) * whole * knob("HSHARE", 2.0)
                }
                Task::Prove if is_cold => (steps + (whole - 1.0) * 10.0 * entries) * whole,
                Task::Tighten
                    if is_cold
                        && turns < knob("TIGHTEN", 1.0) as usize
                        && effort(Task::Prove).turns > 0 =>
                {
                    (steps + knob("TDUE", 100.0) * entries) * whole
                }
                _ => return None,
            };
            (!out_of_memory).then_some((due, task))
        };
        TASKS.into_iter().filter_map(due).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, task)| task)
    }

    fn counts_single_copies(&self) -> bool {
        self.problem.moves.iter().all(|each| each.copies == 1)
    }

    fn perform(
        &mut self,
        task: Task,
        work: &mut Work,
        floor: u64,
        control: &Control,
    ) -> Result<(), Limit> {
        let Effort { turns, steps, .. } = self.efforts[task as usize];
        if task == Task::Minimum {
            return self.meet_minimum(
                work.minimum.get_or_insert_with(|| Minimum::new(&self.problem, control)),
                control,
            );
        }
        if task == Task::Windows {
            let (Some(best), Some(bound)) = (&mut self.best, self.bound) else { return Ok(()) };
            let windows = work.windows.get_or_insert_with(|| Windows::new(&self.problem, best));
            let steps = (steps / 4).min(1 << 24).max(20 * self.problem.site_count as u64);
            windows.improve(&self.problem, best, bound, steps, control);
            return control.check();
        }
        let relaxation = work.relaxation.get_or_insert_with(|| Relaxation::new(&self.problem));
        if matches!(task, Task::Cool | Task::Tighten) {
            work.contest = None;
            match task {
                Task::Cool => relaxation.cool(&self.problem, control)?,
                _ => relaxation.tighten(&self.problem, control)?,
            }
            self.lower_bound(relaxation.weights.bound(0));
            return Ok(());
        }
        let target = self.target(floor);
        work.contest.take_if(|contest| contest.target != target);
        let contest = work.contest.get_or_insert_with(|| {
            let problem = relaxation.tightened.as_ref().unwrap_or(&self.problem);
            Contest::new(problem, &relaxation.weights, &relaxation.guide, target)
        });
        let width =
            |first: f64, growth: f64| (first * growth.powi(turns as i32)).min(1e12) as usize;
        let Finding { moves, bound } = match task {
            Task::Hunt => {
                contest.hunt(width(knob("HFIRST", 32.0), knob("HGROW", 2.0)), turns, control)?
            }
            _ => contest.prove(
                width(knob("PFIRST", 256.0), knob("PGROW", 3.0)),
                (knob("ROUTES", 5.0) as usize).saturating_sub(turns).max(1),
                control,
            )?,
        };
        moves.into_iter().for_each(|moves| self.offer(moves));
        self.lower_bound(bound.max(target.checked_sub(1)));
        Ok(())
    }

    fn meet_minimum(&mut self, minimum: &mut Minimum, control: &Control) -> Result<(), Limit> {
        if !minimum.search.is_settled(minimum.copies) {
            minimum.search.advance(minimum.copies, control)?;
        }
        if minimum.search.bound() < Some(minimum.copies) {
            self.bound = None;
        } else if minimum.search.value() == Some(minimum.copies) {
            let moves = minimum.search.moves().into_iter().map(|n| minimum.origins[n as usize]);
            self.offer(moves.collect());
        }
        Ok(())
    }
}

impl Minimum {
    fn new(problem: &Problem, control: &Control) -> Self {
        let required = |&number: &u32| {
            problem.moves[number as usize].kind().is_some_and(|kind| problem.stock[kind].least > 0)
        };
        let stock = problem.stock.iter().map(|stock| Stock { least: 0, most: Some(stock.least) });
        let mut only =
            problem.restricted(problem.move_numbers().filter(required).collect(), stock.collect());
        let mut sizes = vec![0; problem.stock.len()];
        for (each, sites) in only.problem.moves.iter().zip(only.problem.sites.iter()) {
            sizes[each.kind as usize] = sites.len() as u64;
        }
        only.problem
            .moves
            .iter_mut()
            .for_each(|each| *each = Move { value: sizes[each.kind as usize], ..*each });
        let copies = problem
            .stock
            .iter()
            .zip(sizes)
            .map(|(stock, size)| u64::from(stock.least) * size)
            .sum();
        Self { search: Search::new(&only.problem, control), origins: only.origins, copies }
    }
}
