//! Weights that pay for every placement.
//!
//! A *group* is the placements on one site, or a clique: a solution has at most one of them. Each
//! placement pays the weights of its groups, and a resource's weight for each unit that it takes. What it pays
//! above `scale` times its value is its *slack*. Then for every solution
//!
//! ```text
//! scale * value = total - (weights of unused groups) - (slack) - (weights of unused stock)
//! ```
//!
//! and none of the last three, its *loss*, is negative.

use std::collections::BTreeMap;

use tilewright_model::proof::Weights;

use super::bound::Bound;
use crate::effort::{Checked, Effort};
use crate::exact::{Totals, exact};
use crate::table::{Draw, Table};
use crate::verdict::{Rejection, require};

/// Weights that have been checked against a table.
pub(crate) struct Weighed<'a> {
    pub table: &'a Table,
    pub weights: &'a Weights,
    /// The placements of each clique, without repeats.
    pub cliques: Vec<Vec<usize>>,
    pub resources: BTreeMap<u32, i64>,
    /// For each placement.
    pub slack: Vec<i128>,
    pub total: i128,
}

#[exact]
impl<'a> Weighed<'a> {
    pub fn new(weights: &'a Weights, table: &'a Table, effort: &Effort<'_>) -> Checked<Self> {
        let scale = i128::from(weights.scale);
        require!(scale > 0, "its scale is {scale}, and must be above 0");
        let (mut on_site, mut total) = (vec![0; table.sites.len()], 0);
        for &(name, weight) in &weights.sites {
            require!(weight >= 0, "site {name} has weight {weight}, below 0");
            if let Some(site) = table.site_named(name) {
                on_site[site] += i128::from(weight);
                total += i128::from(weight);
            }
        }
        let resources: BTreeMap<u32, i64> = weights.pieces.iter().copied().collect();
        for (&resource, &weight) in &resources {
            let stock = table.stock_of(resource);
            let amount = if weight > 0 { stock.most } else { Some(stock.least) };
            let no_most =
                || Rejection::new(format!("resource {resource} has a weight above 0 and no most"));
            total += i128::from(weight) * i128::from(amount.ok_or_else(no_most)?);
        }
        let paid_for = |(resource, amount): Draw| {
            i128::from(resources.get(&resource).copied().unwrap_or(0)) * i128::from(amount)
        };
        let mut slack = Vec::new();
        for (number, placement) in table.placements.iter().enumerate() {
            let under: i128 = table.sites_of(number).iter().map(|&s| on_site[s as usize]).total();
            let owed = scale * i128::from(placement.value);
            slack.push(under + table.draws(number).map(paid_for).total() - owed);
        }
        let mut cliques = Vec::new();
        for &(ref names, weight) in &weights.cliques {
            require!(weight >= 0, "a clique has weight {weight}, below 0");
            let members = clique(table, names, effort)?;
            members.iter().for_each(|&member| slack[member] += i128::from(weight));
            total += i128::from(weight);
            cliques.push(members);
        }
        for (placement, &slack) in table.placements.iter().zip(&slack) {
            require!(slack >= 0, "placement {} pays {} too little", placement.name, -slack);
        }
        Ok(Self { table, weights, cliques, resources, slack, total })
    }

    /// The most that a solution is worth, if `scale` times its value is at most `paid`.
    pub fn bound(&self, paid: i128) -> Bound {
        match paid.div_euclid(self.weights.scale.into()) {
            ..0 => Bound::Impossible,
            most => Bound::AtMost(most as u64),
        }
    }
}

#[exact]
fn clique(table: &Table, names: &[u64], effort: &Effort<'_>) -> Checked<Vec<usize>> {
    let members = names.iter().map(|&name| table.placement_named(name));
    let mut members = members.collect::<Result<Vec<_>, _>>()?;
    members.sort_unstable();
    members.dedup();
    for (at, &one) in members.iter().enumerate() {
        effort.spend(at * table.sites_of(one).len())?;
        require!(
            members[..at].iter().all(|&other| table.overlap(one, other)),
            "placement {} does not overlap all of its clique",
            table.placements[one].name
        );
    }
    Ok(members)
}
