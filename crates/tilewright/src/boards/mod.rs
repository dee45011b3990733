//! Several boards, or a saw: the cheapest boards that hold all pieces, or the most value on the boards at hand.
//!
//! Each lot of pieces has its own search and its own bounds. They take turns in rounds of growing work.

mod cuts;
mod prices;
mod yard;

use std::sync::Arc;
use std::time::Duration;

use tilewright_engine::boards::{Order, Plan, Sharing};
use tilewright_engine::boxes::Laid;
use tilewright_engine::run::{Bound, Control, Goal, Limit};
use tilewright_model::proof::Step;
use tilewright_model::{Error, Puzzle, Solution};

use self::prices::Pricer;
use self::yard::{Placed, Tables, Yard};
use crate::job::Job;
use crate::run::{Halt, stopped_by};

/// The search's work in the first round, which doubles with each. The bounds get as much.
const FIRST_STEPS: u64 = 500_000;
/// The share of the time and the work that is kept for the offcut, and the most steps that it gets.
const SHARE_FOR_OFFCUT: f64 = 0.06;
const OFFCUT_STEPS: u64 = 15_000_000;
/// The same for making loads low and flat.
const LOWERING_STEPS: u64 = 200_000_000;
/// About what it takes to write a copy and its cuts, and to test them.
const ANSWER_TIME_PER_COPY: Duration = Duration::from_micros(8);

struct Lot<'a> {
    search: AnySharing<'a>,
    /// Their bounds add up.
    pricers: Vec<Pricer<'a>>,
}

enum AnySharing<'a> {
    Boxes(Sharing<'a, Laid>),
    Cells(Sharing<'a, u32>),
}

/// Calls the same method of either kind of search.
macro_rules! either {
    ($search:expr, $it:ident => $call:expr) => {
        match $search {
            AnySharing::Boxes($it) => $call,
            AnySharing::Cells($it) => $call,
        }
    };
}

/// A plan with its cost or its value.
type Scored = (u64, Plan<Placed>);

impl<'a> Lot<'a> {
    fn new(
        yard: &'a Yard,
        order: &'a Order,
        pieces: &[usize],
        job: &Job<'_>,
    ) -> Result<Self, Halt> {
        let search = match &yard.tables {
            Tables::Boxes(boxes) => AnySharing::Boxes(Sharing::of_boxes(
                order,
                &boxes.loads,
                &boxes.cargoes,
                yard.puzzle.is_sawn(),
                &job.control,
            )),
            Tables::Cells(all) => {
                let instances = Vec::from_iter(all.iter().map(|it| &it.instance));
                AnySharing::Cells(Sharing::of_cells(order, &instances, &job.control))
            }
        };
        // Each material needs boards of its own, which says more than their area together.
        let mut groups =
            if order.goal == Goal::Least { yard.materials() } else { vec![pieces.to_vec()] };
        groups.retain(|group| pieces.binary_search(&group[0]).is_ok());
        let pricers = groups
            .into_iter()
            .map(|group| Pricer::new(yard, group, job))
            .collect::<Result<_, _>>()?;
        let lot = Self { search, pricers };
        either!(&lot.search, it => it.prove(lot.bound()));
        Ok(lot)
    }

    fn bound(&self) -> Bound {
        self.pricers.iter().map(|pricer| pricer.bound).sum()
    }

    fn score(&self) -> Option<u64> {
        either!(&self.search, it => it.plan().map(|(score, _)| score))
    }

    fn is_settled(&self) -> bool {
        either!(&self.search, it => it.is_settled())
    }

    /// With a control, it is first rearranged for its offcut.
    fn plan(&self, tidying: Option<&Control>) -> Option<Scored> {
        fn scored<P: Copy + Send + Sync>(
            search: &Sharing<'_, P>,
            tidying: Option<&Control>,
            placed: fn(P) -> Placed,
        ) -> Option<Scored> {
            let (score, plan) =
                tidying.map_or_else(|| search.plan(), |control| search.tidied(control))?;
            Some((
                score,
                plan.iter()
                    .map(|(kind, all)| (*kind, all.iter().copied().map(placed).collect()))
                    .collect(),
            ))
        }
        match &self.search {
            AnySharing::Boxes(search) => scored(search, tidying, Placed::Box),
            AnySharing::Cells(search) => scored(search, tidying, Placed::OnCells),
        }
    }

    fn take_turn(&mut self, round: u32, job: &Job<'_>) -> Result<(), Halt> {
        let steps = FIRST_STEPS.saturating_mul(2u64.saturating_pow(round));
        // The end of a turn is no limit on the whole, which is asked again below.
        let _ =
            either!(&self.search, it => it.advance(job.options.first, &job.control.phase(steps)));
        if !job.options.first || self.score().is_none() {
            let best = self.score().filter(|_| self.pricers.len() == 1);
            for at in 0..self.pricers.len() {
                if !self.is_settled() {
                    let share = steps / 2 / self.pricers.len() as u64;
                    self.pricers[at].improve(round, best, share, job)?;
                    either!(&self.search, it => it.prove(self.bound()));
                }
            }
        }
        Ok(job.control.check()?)
    }
}

pub(crate) fn share(puzzle: &Puzzle, goal: Goal, job: &Job<'_>) -> Result<Solution, Halt> {
    if job.options.start.is_some() || job.options.solutions > 1 {
        return Err(Error::new(
            "a plan for several boards or a saw takes neither `start` nor `solutions`",
        )
        .into());
    }
    let yard = Arc::new(Yard::new(puzzle, goal, &job.control)?);
    let copies: u32 =
        yard.order.parts.iter().map(|it| it.stock.most.unwrap_or(0).min(1 << 16)).sum();
    let job =
        &job.under(job.control.clone().keeping_back(ANSWER_TIME_PER_COPY * copies.min(1 << 18)));
    let pieces = yard.lots();
    let orders = Vec::from_iter(pieces.iter().map(|pieces| yard.order_of(pieces)));
    let lots =
        orders.iter().zip(&pieces).map(|(order, pieces)| Lot::new(&yard, order, pieces, job));
    let mut lots = lots.collect::<Result<Vec<_>, _>>()?;
    let searching = job.under(job.control.share(1.0 - SHARE_FOR_OFFCUT));
    let limit = match search(&yard, &mut lots, &searching) {
        Ok(()) => None,
        Err(Halt::Limit(limit)) => Some(limit),
        Err(error) => return Err(error),
    };
    let bound: Bound = lots.iter().map(Lot::bound).sum();
    let tidies = !job.options.first && limit != Some(Limit::Cancelled);
    let steps = if puzzle.must_stand() { LOWERING_STEPS } else { OFFCUT_STEPS };
    let plans = lots.iter().enumerate().map(|(at, lot)| {
        let control = job.control.share(1.0 / (lots.len() - at) as f64).phase(steps);
        lot.plan(tidies.then_some(&control))
    });
    let solution = match bound {
        Bound::At(bound) => solution(&yard, plans.collect(), bound),
        Bound::Impossible => Solution::impossible(reason(&yard, &lots)),
    };
    let is_settled = bound.value() == solution.value();
    let groups = lots.into_iter().flat_map(|lot| lot.pricers).map(|pricer| pricer.proof);
    let proof = Some(Step::Prices(groups.filter(|it| !it.boards.is_empty()).collect()))
        .filter(|_| job.options.certificate);
    Ok(Solution { proof, stopped_by: limit.filter(|_| !is_settled).map(stopped_by), ..solution })
}

fn search(yard: &Arc<Yard>, lots: &mut [Lot<'_>], job: &Job<'_>) -> Result<(), Halt> {
    let is_done = |lot: &Lot<'_>| lot.is_settled() || job.options.first && lot.score().is_some();
    for round in 0.. {
        for at in 0..lots.len() {
            let Bound::At(bound) = lots.iter().map(Lot::bound).sum() else { return Ok(()) };
            if lots.iter().all(is_done) {
                return Ok(());
            }
            if job.is_heard() {
                let plans = lots.iter().map(|lot| lot.plan(None)).collect::<Option<Vec<_>>>();
                let (yard, score) = (Arc::clone(yard), lots.iter().map(Lot::score).sum());
                job.post((score, Some(bound)), move || solution(&yard, plans.clone(), bound));
            }
            // Every lot has a plan before any gets a better one.
            if !is_done(&lots[at])
                && (lots[at].score().is_none() || lots.iter().all(|it| it.score().is_some()))
            {
                lots[at].take_turn(round, job)?;
            }
        }
    }
    Ok(())
}

fn solution(yard: &Yard, plans: Option<Vec<Scored>>, bound: u64) -> Solution {
    let Some(plans) = plans else { return Solution::unknown(Some(bound)) };
    let (placements, detail) = yard.written(plans.iter().map(|(_, plan)| plan));
    Solution {
        detail,
        ..Solution::scored([placements], plans.iter().map(|(score, _)| score).sum(), bound)
    }
}

fn reason(yard: &Yard, lots: &[Lot<'_>]) -> String {
    let Some(piece) = lots.iter().flat_map(|lot| &lot.pricers).find_map(Pricer::misfit) else {
        return "there are too few boards for the pieces that must be placed".to_owned();
    };
    let piece = &yard.puzzle.pieces()[piece];
    let material = piece.material().map_or_else(String::new, |it| format!(" that takes {it:?}"));
    format!("piece {:?} fits no board{material}", piece.name())
}
