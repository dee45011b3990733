//! Follows a proof step by step. `docs/proofs.md` states each step and why it is sound.
//!
//! Invariant: whatever a step says, the bound that comes back holds for the table that went in.
//! A step that is wrong is rejected or proves less; nothing in it is taken on trust.

mod bound;
mod counting;
mod joint;
mod knapsack;
pub(crate) mod reduce;
mod search;
pub(crate) mod strips;
pub(crate) mod sweep;
#[cfg(test)]
mod tests;
pub(crate) mod weights;

use tilewright_model::proof::Step;

pub(crate) use self::bound::Bound;
use crate::effort::{Checked, Effort};
use crate::exact::{Totals, exact};
use crate::table::{Table, gcd};
use crate::verdict::{Rejection, require};

/// Steps within steps. It keeps the stack small, and is far above what a proof needs.
const MAX_DEPTH: usize = 64;

/// Every solution's value is a multiple of this.
pub(crate) fn unit(table: &Table) -> u64 {
    table.placements.iter().fold(0, |unit, placement| gcd(placement.value, unit))
}

pub(crate) fn bound(step: &Step, table: Table, effort: &Effort<'_>) -> Checked<Bound> {
    follow(step, table, effort, 0)
}

#[exact]
fn follow(step: &Step, mut table: Table, effort: &Effort<'_>, depth: usize) -> Checked<Bound> {
    require!(depth < MAX_DEPTH, "its steps lie more than {MAX_DEPTH} deep");
    effort.spend(table.size())?;
    effort.advance(1);
    let next = |step: &Step, table: Table| follow(step, table, effort, depth + 1);
    let falls_short = |then: &Step, (table, goal): (Table, u128)| {
        if let Bound::AtMost(most) = next(then, table)? {
            require!(u128::from(most) < goal, "it leaves room for {most}, where {goal} is enough");
        }
        Checked::Ok(Bound::Impossible)
    };
    let unit = unit(&table);
    let bound = match step {
        Step::Sum => Bound::AtMost(table.placements.iter().map(|it| it.value).total()),
        Step::Weights(weights) => sweep::weighed_bound(weights, &table, effort)?,
        Step::Relax { keep, then } => next(then, reduce::relax(table, keep))?,
        Step::Substitute { pairs, then } => next(then, reduce::substitute(table, pairs, effort)?)?,
        Step::Parts(parts) => {
            let mut sum = Bound::AtMost(0);
            reduce::for_each_part(&table, parts, effort, |proof, part| {
                next(proof, part).map(|bound| sum = sum.plus(bound))
            })?;
            sum
        }
        Step::Strips { scale, strips } => strips::bound(&table, *scale, strips, effort, next)?,
        Step::Joint(joint) => joint::bound(joint, &table, effort)?,
        Step::Minimum { worths, then } => {
            falls_short(then, reduce::minimum(table, worths, effort)?)?
        }
        Step::Cover { then } => falls_short(then, reduce::cover(table))?,
        Step::Area { then } => match counting::narrow_by_area(&mut table) {
            true => next(then, table)?,
            false => Bound::Impossible,
        },
        Step::Holes { then } => next(then, reduce::with_holes(table)?)?,
        Step::Parity { black } => counting::parity(&table, black).map(|()| Bound::Impossible)?,
        Step::Search => search::refute(&table, effort).map(|()| Bound::Impossible)?,
        Step::Knapsack { resource, refuted } => {
            knapsack::bound(*resource, refuted, &table, effort, next)?
        }
        Step::Pool { twins, then } => next(then, reduce::pool(table, twins, effort)?)?,
        Step::Volume { .. }
        | Step::Stops { .. }
        | Step::Choices(_)
        | Step::Bonuses(_)
        | Step::Prices(_)
        | Step::Cuts
        | Step::Skyline
        | Step::Charge { .. }
        | Step::Stack(_) => {
            return Err(Rejection::new(
                "it has a step that can only open the proof of another question",
            )
            .into());
        }
    };
    Ok(bound.rounded(unit))
}

/// A guess at the work of checking, for a report of progress.
#[exact]
pub(crate) fn size(proof: &Step) -> u64 {
    let (mut size, mut open) = (0u64, vec![proof]);
    while let Some(step) = open.pop() {
        let mut own = 0;
        match step {
            Step::Sum | Step::Parity { .. } | Step::Volume { .. } | Step::Bonuses(_) => {}
            Step::Skyline | Step::Stack(_) | Step::Prices(_) | Step::Cuts | Step::Joint(_) => {}
            Step::Choices(choices) => own = choices.misfits.len() as u64,
            Step::Search => own = search::SIZE,
            Step::Weights(weights) => own = weights.sweeps.as_ref().map_or(0, sweep::size),
            Step::Parts(parts) => open.extend(parts.iter().map(|part| &part.proof)),
            Step::Knapsack { refuted, .. } => open.extend(refuted.iter().map(|(_, proof)| proof)),
            Step::Strips { strips, .. } => open.extend(strips.iter().map(|strip| &strip.proof)),
            Step::Relax { then, .. }
            | Step::Substitute { then, .. }
            | Step::Minimum { then, .. }
            | Step::Cover { then }
            | Step::Stops { then, .. }
            | Step::Pool { then, .. }
            | Step::Charge { then, .. }
            | Step::Area { then }
            | Step::Holes { then } => open.push(then),
        }
        size += own + 1;
    }
    size
}
