//! Checks the `joint` step. It follows several strips together, and they must agree on each
//! placement that they share.
//!
//! For each of its nodes, a strip knows the most that it can still gain. The *loss* of a choice is
//! how much it lowers that maximum. So a solution's shares add up to the sum of the strips' best
//! totals minus its loss, and the loss only grows as more choices are made.

mod lane;

use foldhash::HashMap;
use tilewright_model::proof::Joint;

use self::lane::Lane;
use super::Bound;
use crate::effort::{Checked, Effort};
use crate::exact::{Totals, exact};
use crate::table::Table;
use crate::verdict::require;

const MOST_STRIPS: usize = 64;
const STEPS_PER_STATE: usize = 6;

#[exact]
pub(super) fn bound(joint: &Joint, table: &Table, effort: &Effort<'_>) -> Checked<Bound> {
    require!(joint.scale > 0, "its strips have a scale of 0");
    require!(joint.strips.len() <= MOST_STRIPS, "it joins more than {MOST_STRIPS} strips");
    let named = joint.order.iter().map(|&name| table.placement_named(name));
    let order: Vec<usize> = named.collect::<Result<_, _>>()?;
    let (mut lanes, mut holders) = (Vec::new(), vec![Vec::new(); order.len()]);
    for strip in &joint.strips {
        lanes.push(Lane::new(strip, &order, table, effort)?);
        for &(turn, share) in &strip.shares {
            holders[turn as usize].push((lanes.len() - 1, share));
        }
    }
    let mut is_paid = Vec::from_iter(table.placements.iter().map(|it| it.value == 0));
    for (&number, holders) in order.iter().zip(&holders) {
        let shared: i128 = holders.iter().map(|&(_, share)| i128::from(share)).total();
        let owed = u128::from(joint.scale) * u128::from(table.placements[number].value);
        is_paid[number] |= u128::try_from(shared).is_ok_and(|shared| shared >= owed);
    }
    for (placement, is_paid) in table.placements.iter().zip(is_paid) {
        require!(is_paid, "the shares of placement {} fall short", placement.name);
    }
    let total: i128 = lanes.iter().map(|lane| i128::from(lane.best())).total();
    let budget = total - i128::from(joint.scale) * (i128::from(joint.most) + 1);
    if budget >= 0 {
        let counts = Vec::from_iter(holders.iter().map(Vec::len));
        Search::new(&lanes, &counts, budget as i64).refute(effort)?;
    }
    Ok(Bound::AtMost(joint.most))
}

/// A state is a node of each strip, and then its loss. It waits for its next choice.
struct Search<'a> {
    lanes: &'a [Lane],
    /// For each turn, how many strips have it.
    holders: &'a [usize],
    budget: i64,
    /// By turn, and then those that have come to the end.
    waiting: Vec<(Vec<u32>, Vec<i64>)>,
}

#[exact]
impl<'a> Search<'a> {
    fn new(lanes: &'a [Lane], holders: &'a [usize], budget: i64) -> Self {
        Self { lanes, holders, budget, waiting: vec![Default::default(); holders.len() + 1] }
    }

    fn refute(mut self, effort: &Effort<'_>) -> Checked<()> {
        let (strips, mut claim) = (self.lanes.len(), effort.claim(0)?);
        let mut nodes = Vec::from_iter(self.lanes.iter().map(Lane::first));
        let mut held = self.go_on(&mut nodes, 0);
        for turn in 0..self.holders.len() {
            let (keys, losses) = std::mem::take(&mut self.waiting[turn]);
            let needed = (2 * held + 3 * losses.len()) * (4 * strips + 8);
            claim.grow(needed.max(claim.bytes()) - claim.bytes())?;
            let mut least = HashMap::with_capacity_and_hasher(losses.len(), Default::default());
            for (key, &loss) in keys.chunks(strips.max(1)).zip(&losses) {
                least.entry(key).and_modify(|it: &mut i64| *it = loss.min(*it)).or_insert(loss);
            }
            for (key, loss) in least {
                effort.spend(STEPS_PER_STATE + strips)?;
                for takes in [false, true] {
                    nodes.copy_from_slice(key);
                    let loss = loss + self.decide(&mut nodes, turn, takes);
                    held += self.go_on(&mut nodes, loss);
                }
            }
            held -= losses.len();
        }
        require!(held == 0, "its strips agree on a packing that is worth more");
        Ok(())
    }

    /// Moves each strip that waits for this turn, and gives what they lose.
    fn decide(&self, nodes: &mut [u32], turn: usize, takes: bool) -> i64 {
        let mut loss = 0;
        for (node, lane) in nodes.iter_mut().zip(self.lanes) {
            if lane.turn_of(*node) == turn {
                let lost;
                (*node, lost) = lane.follow(*node, takes);
                loss += lost;
            }
        }
        loss
    }

    /// Leaves each placement that one of its strips has no room for, and queues the state unless it is
    /// past the budget. It gives the number of states queued.
    fn go_on(&mut self, nodes: &mut [u32], mut loss: i64) -> usize {
        while loss <= self.budget {
            let turns = || nodes.iter().zip(self.lanes).map(|(&node, lane)| lane.turn_of(node));
            let turn = turns().fold(self.holders.len(), usize::min);
            let with_room = || turns().filter(|&own| own == turn).count();
            if self.holders.get(turn).is_none_or(|&holders| with_room() == holders) {
                self.waiting[turn].0.extend(&*nodes);
                self.waiting[turn].1.push(loss);
                return 1;
            }
            loss += self.decide(nodes, turn, false);
        }
        0
    }
}
