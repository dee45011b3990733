//! Each step becomes one constraint: the placements of its table are worth at most its bound.

use tilewright_model::proof::{Step, Weights};

use super::model::Model;
use super::sweep;
use super::text::{Id, Text, plus, sum};
use crate::effort::Checked;
use crate::exact::{Totals, exact};
use crate::proof::sweep::plan::{Plan, Rows};
use crate::proof::sweep::weighed_bound;
use crate::proof::weights::Weighed;
use crate::proof::{Bound, reduce, strips, unit};
use crate::table::{Role, Table};
use crate::verdict::{Rejection, require};

/// The proof must have been checked, which also limits its depth.
pub(super) fn derive(
    step: &Step,
    table: Table,
    model: &Model,
    text: &mut Text<'_>,
) -> Checked<(Bound, Id)> {
    let (effort, values) = (text.effort, values(&table, model));
    let untranslated =
        |what: &str| Err(Rejection::new(format!("{what} cannot be translated")).into());
    // The bound follows from the sum of these constraints.
    let (bound, premises) = match step {
        Step::Weights(weights) => {
            return by_weights(
                weights,
                weighed_bound(weights, &table, effort)?,
                &table,
                model,
                text,
            );
        }
        Step::Joint(joint) => {
            let has_order =
                |it: &&Weights| it.sweeps.as_ref().is_some_and(|it| !it.passes.is_empty());
            let Some(weights) = joint.for_veripb.as_ref().filter(has_order) else {
                return untranslated("a joint sweep without weights");
            };
            // Nothing has checked these yet.
            weighed_bound(weights, &table, effort)?;
            return by_weights(weights, Bound::AtMost(joint.most), &table, model, text);
        }
        Step::Relax { keep, then } => return derive(then, reduce::relax(table, keep), model, text),
        Step::Sum => (Bound::AtMost(table.placements.iter().map(|p| p.value).total()), Vec::new()),
        Step::Substitute { pairs, then } => {
            pairs.iter().try_for_each(|&pair| substitute(pair, &table, model, text))?;
            let (bound, fact) =
                derive(then, reduce::substitute(table, pairs, effort)?, model, text)?;
            (bound, vec![fact])
        }
        Step::Parts(parts) => {
            let (mut total, mut facts) = (Bound::AtMost(0), Vec::new());
            reduce::for_each_part(&table, parts, effort, |proof, part| {
                let (bound, fact) = derive(proof, part, model, text)?;
                total = total.plus(bound);
                facts.push(fact);
                Ok(())
            })?;
            (total, facts)
        }
        Step::Strips { scale, strips } => {
            let mut facts = Vec::new();
            let bound = strips::bound(&table, *scale, strips, effort, |proof, strip| {
                let (bound, fact) = derive(proof, strip, model, text)?;
                facts.push((fact, 1));
                Ok(bound)
            })?;
            let (unit, facts) = (unit(&table).max(1), plus(facts.into_iter()));
            let bound = bound.rounded(unit);
            let fact = conclude(&values, bound, text, |text, more| {
                text.add(format_args!("pol {more} {unit} d {unit} * {scale} *{facts}")).map(drop)
            })?;
            return Ok((bound, fact));
        }
        Step::Cover { then } => {
            let required = table.sites.iter().filter(|site| site.role == Role::Required);
            let mut facts: Vec<Id> = required.map(|site| model.at_least[&site.name]).collect();
            facts.push(derive(then, reduce::cover(table).0, model, text)?.1);
            let total = text.add(format_args!(
                "pol {}{}",
                facts[0],
                plus(facts[1..].iter().map(|&id| (id, 1)))
            ))?;
            return Ok((Bound::Impossible, total));
        }
        Step::Minimum { .. } => return untranslated("a proof that the required copies do not fit"),
        Step::Area { .. } | Step::Holes { .. } => return untranslated("an argument by area"),
        Step::Parity { .. } => return untranslated("an argument by parity"),
        Step::Knapsack { .. } => return untranslated("a knapsack"),
        Step::Stack(_) => return untranslated("a proof for a stack"),
        Step::Bonuses(_) => return untranslated("a search with bonuses"),
        Step::Pool { .. } => return untranslated("pooled pieces"),
        Step::Charge { .. } => return untranslated("a charge on cells"),
        Step::Volume { .. } | Step::Stops { .. } | Step::Choices(_) | Step::Skyline => {
            return untranslated("a step for boxes");
        }
        Step::Prices(_) | Step::Cuts => return untranslated("a step for several boards"),
        Step::Search => return untranslated("an exhaustive search"),
    };
    let fact = conclude(&values, bound, text, |text, more| {
        text.add(format_args!("pol {more}{}", plus(premises.iter().map(|&id| (id, 1))))).map(drop)
    })?;
    Ok((bound, fact))
}

#[exact]
fn values(table: &Table, model: &Model) -> Vec<(i128, usize)> {
    table.placements.iter().map(|p| (-i128::from(p.value), model.variable(p.name))).collect()
}

/// Proves the bound. `prepare` gets its negation, and must leave propagation to find a contradiction.
#[exact]
fn conclude(
    values: &[(i128, usize)],
    bound: Bound,
    text: &mut Text<'_>,
    prepare: impl FnOnce(&mut Text<'_>, Id) -> Checked<()>,
) -> Checked<Id> {
    let side = bound.value().map_or(1, |most| -i128::from(most));
    text.by_contradiction(format_args!("{}>= {side}", sum(values.iter().copied())), |text, more| {
        prepare(text, more)?;
        text.add(format_args!("rup >= 1"))
    })
}

fn substitute(
    [goes, stays]: [u64; 2],
    table: &Table,
    model: &Model,
    text: &mut Text<'_>,
) -> Checked<()> {
    let draw = |name: u64| {
        let has_row = |it: &u32| model.most.contains_key(it) || model.least.contains_key(it);
        let draws = table.draws(table.placement_named(name)?);
        Checked::Ok(Vec::from_iter(draws.filter(|(resource, _)| has_row(resource))))
    };
    require!(!model.is_tiling, "a substitute in a tiling cannot be translated");
    require!(
        draw(goes)? == draw(stays)?,
        "a substitute from another piece's stock cannot be translated"
    );
    let (goes, stays) = (model.variable(goes), model.variable(stays));
    text.add(format_args!("red +1 ~x{goes} >= 1 : x{goes} -> 0 x{stays} -> 1")).map(drop)
}

#[exact]
fn by_weights(
    weights: &Weights,
    bound: Bound,
    table: &Table,
    model: &Model,
    text: &mut Text<'_>,
) -> Checked<(Bound, Id)> {
    let (effort, unit) = (text.effort, unit(table));
    let bound = bound.rounded(unit);
    let weighed = Weighed::new(weights, table, effort)?;
    // For each group, that it has at most one placement.
    let on_site =
        |&(name, _): &(u64, i64)| table.site_named(name).and(model.at_most.get(&name).copied());
    let mut groups: Vec<Option<Id>> = weights.sites.iter().map(on_site).collect();
    for members in &weighed.cliques {
        let variables: Vec<_> =
            members.iter().map(|&p| model.variable(table.placements[p].name)).collect();
        groups.push(clique(&variables, text)?);
    }
    let (unit, scale) = (unit.max(1), u128::from(weights.scale.unsigned_abs()));
    let target = bound.value().map_or(0, |most| most + unit);
    let mut swept = None;
    if let Some(sweeps) = &weights.sweeps
        && let Some(pass) = sweeps.passes.last()
    {
        let rows = Rows::new(&weighed, target, effort)?;
        let plan = Plan::new(&rows, &sweeps.orders[pass.order as usize], effort)?;
        swept = Some(sweep::refute(&weighed, &rows, &plan, &groups, target, model, text)?);
    }
    let of_groups =
        weights.sites.iter().map(|site| site.1).chain(weights.cliques.iter().map(|c| c.1));
    let of_groups = groups.iter().zip(of_groups).filter_map(|(id, weight)| Some(((*id)?, weight)));
    let of_resources = weighed.resources.iter().filter_map(|(resource, &weight)| {
        let rows = if weight > 0 { &model.most } else { &model.least };
        Some((*rows.get(resource).filter(|_| table.stock.contains_key(resource))?, weight))
    });
    let paid =
        plus(of_groups.chain(of_resources).map(|(id, weight)| (id, weight.unsigned_abs().into())));
    let fact = conclude(&values(table, model), bound, text, |text, more| {
        let enough = text.add(format_args!("pol {more} {unit} d {unit} *"))?;
        // Without a sweep this is a contradiction. With one, it rules out the placements that it left out.
        text.add(format_args!("pol {enough} {scale} *{paid}"))?;
        for (premise, definition) in swept.into_iter().flatten() {
            text.add(format_args!("pol {} {definition} +", premise.unwrap_or(enough)))?;
        }
        Ok(())
    })?;
    Ok((bound, fact))
}

/// At most one of these variables is true: of two, and then of one more each time.
#[exact]
fn clique(variables: &[usize], text: &mut Text<'_>) -> Checked<Option<Id>> {
    let Some(first) = variables.first() else { return Ok(None) };
    let mut fact = text.add(format_args!("pol ~x{first}"))?;
    for (count, &next) in variables.iter().enumerate().skip(1) {
        let before = variables[..count].iter().map(|&variable| (-1, variable));
        let apart = text.add(format_args!("rup -{count} x{next} {}>= -{count}", sum(before)))?;
        let earlier = plus([(fact, count as u128 - 1)].into_iter());
        fact = text.add(format_args!("pol {apart}{earlier} {count} d"))?;
    }
    Ok(Some(fact))
}
