//! A problem split into parts that share no site and no stock, each solved on its own.

use std::sync::Mutex;

use super::part::Part;
use super::problem::Problem;
use super::reduce::substitutes;
use crate::Limit;
use crate::containers::{Groups, Lists};
use crate::control::Control;

/// Above this many sites in all moves, looking for substitutes would hold up the first packing.
const MOST_ENTRIES_TO_REDUCE: usize = 100_000;
/// A part that has taken fewer steps gains little from several threads.
const STEPS_WORTH_SHARING: u64 = 1 << 20;

pub(super) struct Search {
    parts: Vec<Part>,
    /// For each part, the problem's number of each of its moves.
    origins: Vec<Vec<u32>>,
    /// For each move, the one that stands for it; empty if all were kept.
    substitutes: Vec<u32>,
}

impl Search {
    /// Starts with a greedy packing and the bound by area.
    pub fn new(problem: &Problem, control: &Control) -> Self {
        let counted = problem.counted_kinds();
        let substitutes = match problem.sites.entries() {
            ..=MOST_ENTRIES_TO_REDUCE => substitutes(problem, &counted, control),
            _ => Vec::new(),
        };
        let is_kept =
            |&number: &u32| substitutes.get(number as usize).is_none_or(|&to| to == number);
        let groups = independent_groups(problem, &counted, problem.move_numbers().filter(is_kept));
        let (mut parts, mut origins) = (Vec::new(), Vec::new());
        for (moves, group) in groups.iter().zip(0..) {
            if !moves.is_empty() || group == 0 && counted.contains(&true) {
                let stock = if group == 0 { problem.stock.clone() } else { Vec::new() };
                let mut part = problem.restricted(moves.to_vec(), stock);
                part.problem.stop_needless_counting();
                parts.push(Part::new(part.problem));
                origins.push(part.origins);
            }
        }
        Self { parts, origins, substitutes }
    }

    pub fn value(&self) -> Option<u64> {
        self.parts.iter().map(|part| Some(part.best.as_ref()?.value)).sum()
    }

    /// `None` once it is proved that there is no packing.
    pub fn bound(&self) -> Option<u64> {
        self.parts.iter().map(|part| part.bound).sum()
    }

    /// The best packing, if [`Self::value`] says that there is one.
    pub fn moves(&self) -> Vec<u32> {
        let packings = self.parts.iter().zip(&self.origins);
        let lifted = packings.flat_map(|(part, origins)| {
            part.best.iter().flat_map(|best| &best.moves).map(|&number| origins[number as usize])
        });
        lifted.collect()
    }

    /// Whether the best packing is optimal, or none can be worth `floor`.
    pub fn is_settled(&self, floor: u64) -> bool {
        self.bound() < Some(floor) || self.bound() == self.value()
    }

    /// Takes over a packing, in each part where it is better.
    pub fn offer(&mut self, moves: &[u32]) {
        let kept = |&number: &u32| *self.substitutes.get(number as usize).unwrap_or(&number);
        let offered: foldhash::HashSet<u32> = moves.iter().map(kept).collect();
        for (part, origins) in self.parts.iter_mut().zip(&self.origins) {
            let own = origins.iter().zip(0..).filter(|(origin, _)| offered.contains(origin));
            part.offer(own.map(|(_, number)| number).collect());
        }
    }

    /// Gives a turn to the parts that have had least. Only packings worth `floor` are of interest.
    pub fn advance(&mut self, floor: u64, control: &Control) -> Result<(), Limit> {
        control.spend(self.parts.len() as u64)?;
        let Some(spare) = self.bound().and_then(|bound| bound.checked_sub(floor)) else {
            return Ok(());
        };
        // A part must make up what the others cannot, even at their bounds.
        let floor_of = |part: &Part| part.bound.unwrap_or(0).saturating_sub(spare);
        let mut open: Vec<_> =
            self.parts.iter_mut().filter(|part| !part.is_settled(floor_of(part))).collect();
        open.retain(|part| !part.schedule.is_out_of_memory());
        let steps_by_size =
            |part: &Part| part.schedule.steps() / (part.problem.site_count as u64 + 1);
        let least = open.iter().map(|part| steps_by_size(part)).min().ok_or(Limit::Memory)?;
        open.retain(|part| steps_by_size(part) <= 2 * least);
        let is_heavy = |part: &&mut Part| {
            part.schedule.steps() + 100 * part.problem.site_count as u64 > STEPS_WORTH_SHARING
        };
        let (heavy, light): (Vec<_>, Vec<_>) = open.into_iter().partition(is_heavy);
        let threads = control.threads().min(light.len() / 8 + 1);
        let (queue, alone) = (Mutex::new(light.into_iter()), control.on_one_thread());
        let next = || queue.lock().expect("no holder panics").next();
        let outcomes = control.on_threads(threads).on_each_thread(|_| {
            std::iter::from_fn(next).try_for_each(|part| part.advance(floor_of(part), &alone))
        });
        outcomes.into_iter().collect::<Result<(), _>>()?;
        heavy.into_iter().try_for_each(|part| part.advance(floor_of(part), control))
    }
}

/// The moves, in groups that share no site. Group 0 has all that draw on counted stock.
fn independent_groups(
    problem: &Problem,
    counted: &[bool],
    moves: impl Iterator<Item = u32> + Clone,
) -> Lists {
    // Member 0 stands for the stock, and the sites follow.
    let mut groups = Groups::new(problem.site_count + 1);
    for number in moves.clone() {
        let sites = &problem.sites[number];
        let is_counted = problem.moves[number as usize].kind().is_some_and(|kind| counted[kind]);
        let first = if is_counted { 0 } else { sites[0] + 1 };
        sites.iter().for_each(|&site| groups.join(first, site + 1));
    }
    let (group_of, count) = groups.numbered();
    Lists::grouped(count, moves.map(|n| (group_of[problem.sites[n][0] as usize + 1], n)))
}
