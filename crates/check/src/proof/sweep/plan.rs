//! The placements that a sweep follows, and their layout along one order.

use crate::effort::{Checked, Claim, Effort};
use crate::exact::{Totals, exact};
use crate::proof::weights::Weighed;
use crate::verdict::require;

/// A larger loss counts as this one, which is no more than the truth and rules out as much.
pub(super) const PAST_ANY_BUDGET: u64 = 1 << 62;

/// A placement whose slack is within the budget.
pub(crate) struct Row {
    pub placement: usize,
    pub slack: i128,
    /// Places among the weights' sites and then cliques.
    pub groups: Vec<usize>,
}

pub(crate) struct Rows {
    pub list: Vec<Row>,
    /// The weight of each group that a row has.
    pub weights: Vec<Option<u64>>,
    /// Without the other groups, which no solution that meets the target uses.
    pub total: i128,
    /// What such a solution can lose of that total.
    pub budget: i128,
    _claim: Claim,
}

#[exact]
impl Rows {
    pub fn new(weighed: &Weighed<'_>, target: u64, effort: &Effort<'_>) -> Checked<Self> {
        let Weighed { table, weights, .. } = weighed;
        let owed = i128::from(target) * i128::from(weights.scale);
        let spare = weighed.total - owed;
        let (mut list, mut row_of) = (Vec::new(), vec![None; table.placements.len()]);
        for (placement, &slack) in weighed.slack.iter().enumerate() {
            if slack <= spare {
                row_of[placement] = Some(list.len());
                list.push(Row { placement, slack, groups: Vec::new() });
            }
        }
        let (by_site, mut claim) = (table.by_site(), effort.claim(list.len() * size_of::<Row>())?);
        let on_site = |&(name, weight): &(u64, i64)| {
            let members = table.site_named(name).map_or(&[][..], |site| &by_site[site]);
            (members.iter().map(|&placement| placement as usize).collect(), weight)
        };
        let cliques = weighed.cliques.iter().cloned().zip(weights.cliques.iter().map(|c| c.1));
        let (mut used, mut total) = (Vec::new(), weighed.total);
        for (group, (members, weight)) in
            weights.sites.iter().map(on_site).chain(cliques).enumerate()
        {
            effort.spend(members.len())?;
            claim.grow(16 * members.len())?;
            let rows: Vec<usize> = members.into_iter().filter_map(|p| row_of[p]).collect();
            rows.iter().for_each(|&row| list[row].groups.push(group));
            used.push((!rows.is_empty()).then_some(weight.unsigned_abs()));
        }
        for ((name, weight), _) in
            weights.sites.iter().zip(&used).filter(|(_, used)| used.is_none())
        {
            total -= table.site_named(*name).map_or(0, |_| i128::from(*weight));
        }
        let cliques = weights.cliques.iter().zip(&used[weights.sites.len()..]);
        total -= cliques.filter(|(_, used)| used.is_none()).map(|(c, _)| i128::from(c.1)).total();
        Ok(Self { list, weights: used, total, budget: total - owed, _claim: claim })
    }
}

/// A row as it starts at a step. Bit `n` of a mask is the `n`th step from there.
pub(crate) struct Start {
    pub row: usize,
    pub slack: u64,
    pub steps: Vec<usize>,
    pub mask: Vec<u64>,
}

/// A *step* is a group in the order, and a row starts at the first of its steps.
pub(crate) struct Plan {
    /// For each step, its group and that group's weight.
    pub groups: Vec<(usize, u64)>,
    /// For each step.
    pub starts: Vec<Vec<Start>>,
    /// For each step, the one after the last that a row up to it covers.
    pub reach: Vec<usize>,
    /// The words of a mask.
    pub words: usize,
    /// For each group that a row has, and then for each row, the first step that may charge for it.
    pub first_charges: Vec<usize>,
    _claim: Claim,
}

#[exact]
impl Plan {
    /// Groups that no row has are passed over, and are no steps.
    pub fn new(rows: &Rows, order: &[u32], effort: &Effort<'_>) -> Checked<Self> {
        let entries: usize = rows.list.iter().map(|row| row.groups.len() + 12).total();
        effort.spend(entries + order.len() + rows.weights.len())?;
        let mut claim = effort.claim(8 * entries + 96 * rows.weights.len() + size_of::<Self>())?;
        let (mut groups, mut step_of) = (Vec::new(), vec![None; rows.weights.len()]);
        for group in order.iter().map(|&group| group as usize) {
            if let Some(&Some(weight)) = rows.weights.get(group) {
                let before = step_of[group].replace(groups.len());
                require!(before.is_none(), "a sweep's order has {group} twice");
                groups.push((group, weight));
            }
        }
        let mut starts: Vec<Vec<Start>> = groups.iter().map(|_| Vec::new()).collect();
        let mut row_starts = Vec::new();
        for (row, each) in rows.list.iter().enumerate() {
            let mut steps: Vec<usize> = each.groups.iter().filter_map(|&g| step_of[g]).collect();
            require!(
                !steps.is_empty() && steps.len() == each.groups.len(),
                "a sweep's order leaves out a placement's sites"
            );
            steps.sort_unstable();
            row_starts.push(steps[0]);
            let slack = each.slack.min(PAST_ANY_BUDGET.into()) as u64;
            starts[steps[0]].push(Start { row, slack, steps, mask: Vec::new() });
        }
        let (mut reach, mut reached_at, mut span) = (Vec::new(), Vec::new(), 1);
        for (step, starting) in starts.iter().enumerate() {
            let last = starting.iter().flat_map(|start| &start.steps).fold(step, |a, &b| a.max(b));
            reached_at.resize(reached_at.len().max(last + 1), step);
            reach.push(reached_at.len());
            span = span.max(reached_at.len() - step);
        }
        let words = span.div_ceil(64);
        claim.grow(8 * words * rows.list.len())?;
        for start in starts.iter_mut().flatten() {
            start.mask = vec![0; words];
            for bit in start.steps.iter().map(|&step| step - start.steps[0]) {
                start.mask[bit / 64] |= 1 << (bit % 64);
            }
        }
        let first_charges =
            step_of.iter().flatten().map(|&s| reached_at[s]).chain(row_starts).collect();
        Ok(Self { groups, starts, reach, words, first_charges, _claim: claim })
    }

    pub fn steps(&self) -> usize {
        self.groups.len()
    }
}
