//! Checks sweeps, which show how much of the weights is lost by every solution that meets a target.
//!
//! Such a solution can afford to lose only a *budget*. A pass follows all these solutions along one
//! order of the groups, and finds the least that they have lost by each step. A later pass uses
//! another order. It subtracts from its own budget the loss that earlier passes have proved for the
//! groups that it has not reached yet.

mod counters;
pub(crate) mod pass;
pub(crate) mod plan;

use tilewright_model::proof::{Pass, Sweeps, Weights};

use self::counters::Counters;
use self::pass::size_of_step;
use self::plan::{PAST_ANY_BUDGET, Plan, Rows};
use super::bound::Bound;
use super::weights::Weighed;
use crate::effort::{Checked, Effort};
use crate::exact::{Totals, exact};
use crate::table::Table;
use crate::verdict::{Rejection, require};

/// What weights prove, with their sweeps if they have any.
pub(crate) fn weighed_bound(
    weights: &Weights,
    table: &Table,
    effort: &Effort<'_>,
) -> Checked<Bound> {
    let weighed = Weighed::new(weights, table, effort)?;
    match &weights.sweeps {
        Some(sweeps) => bound(sweeps, &weighed, effort),
        None => Ok(weighed.bound(weighed.total)),
    }
}

#[exact]
fn bound(sweeps: &Sweeps, weighed: &Weighed<'_>, effort: &Effort<'_>) -> Checked<Bound> {
    let rows = Rows::new(weighed, sweeps.target, effort)?;
    require!(rows.budget < PAST_ANY_BUDGET.into(), "a sweep's budget is above 2^62");
    let least_loss = match u64::try_from(rows.budget) {
        Ok(budget) => least_loss(sweeps, &rows, &Counters::new(weighed, &rows), budget, effort)?,
        Err(_) => 0,
    };
    // The solutions that were followed, and those below the target that were not.
    let followed = weighed.bound(rows.total - i128::from(least_loss)).value();
    let most = followed.into_iter().chain(sweeps.target.checked_sub(1)).max();
    Ok(most.map_or(Bound::Impossible, Bound::AtMost))
}

/// No solution loses less. One past the budget says that none meets the target.
#[exact]
fn least_loss(
    sweeps: &Sweeps,
    rows: &Rows,
    counters: &Counters,
    budget: u64,
    effort: &Effort<'_>,
) -> Checked<u64> {
    let plans = sweeps.orders.iter().map(|order| Plan::new(rows, order, effort));
    let plans = plans.collect::<Checked<Vec<_>>>()?;
    let mut profiles: Vec<Vec<u64>> = plans.iter().map(|plan| vec![0; plan.steps()]).collect();
    let mut least_loss = 0;
    for pass in &sweeps.passes {
        let order = pass.order as usize;
        let plan = plans.get(order).ok_or_else(|| Rejection::new("a pass names no order"))?;
        let mut ahead = vec![0; plan.steps()];
        for (other, profile) in plans.iter().zip(&profiles) {
            effort.spend(1 + plan.steps() + rows.list.len())?;
            raise(&mut ahead, &losses_ahead(plan, other, profile));
        }
        let shown = pass::replay(pass, plan, counters, budget, &ahead, effort)?;
        let midway = shown.profile.iter().zip(&ahead).map(|(&behind, &ahead)| behind + ahead);
        least_loss = midway.fold(shown.at_the_end.max(least_loss), u64::max);
        raise(&mut profiles[order], &shown.profile);
    }
    Ok(least_loss.min(budget + 1))
}

fn raise(known: &mut [u64], new: &[u64]) {
    known.iter_mut().zip(new).for_each(|(known, &new)| *known = new.max(*known));
}

/// For each step of `plan`, a loss that is still to come: the `profile` of `other` at its last step
/// that has charged for nothing that `plan` may have charged for by then.
fn losses_ahead(plan: &Plan, other: &Plan, profile: &[u64]) -> Vec<u64> {
    let mut shared_from = vec![other.steps(); plan.steps()];
    for (ours, theirs) in plan.first_charges.iter().zip(&other.first_charges) {
        shared_from[*ours] = shared_from[*ours].min(*theirs);
    }
    let mut apart = other.steps();
    let ahead = shared_from.into_iter().map(|step| {
        apart = apart.min(step);
        profile[..apart].last().copied().unwrap_or(0)
    });
    ahead.collect()
}

#[exact]
pub(super) fn size(sweeps: &Sweeps) -> u64 {
    let steps = |pass: &Pass| sweeps.orders.get(pass.order as usize).map_or(0, Vec::len) as u64;
    sweeps.passes.iter().map(|pass| steps(pass) * size_of_step(pass)).total()
}
