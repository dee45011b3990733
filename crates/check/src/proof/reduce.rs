//! The steps that turn a table into simpler ones.

use std::collections::BTreeMap;

use tilewright_model::proof::{Part, Step};

use crate::effort::{Checked, Effort};
use crate::exact::{Totals, exact};
use crate::table::{Names, Placement, Role, Stock, Table};
use crate::verdict::{Rejection, require};

/// Every solution stays one when stock is forgotten.
pub(crate) fn relax(mut table: Table, keep: &[u32]) -> Table {
    table.stock = keep.iter().filter_map(|&kept| Some((kept, *table.stock.get(&kept)?))).collect();
    table
}

/// If all that overlaps `stays` also overlaps `goes`, then a packing with `goes` can take `stays` in
/// its place. That may leave a cell empty, so the table that is left requires none.
#[exact]
pub(crate) fn substitute(table: Table, pairs: &[[u64; 2]], effort: &Effort<'_>) -> Checked<Table> {
    let by_site = table.by_site();
    let around = |placement: usize| {
        table
            .sites_of(placement)
            .iter()
            .flat_map(|&site| &by_site[site as usize])
            .map(|&p| p as usize)
    };
    let mut is_gone = vec![false; table.placements.len()];
    let mut last_overlapped = vec![None; table.placements.len()];
    for &[goes_name, stays_name] in pairs {
        let (goes, stays) = (table.placement_named(goes_name)?, table.placement_named(stays_name)?);
        let (old, new) = (table.placements[goes], table.placements[stays]);
        effort.spend(around(goes).count() + around(stays).count())?;
        around(goes).for_each(|near| last_overlapped[near] = Some(goes));
        require!(
            goes != stays
                && !is_gone[stays]
                && new.value >= old.value
                && table.limited_draws(stays).eq(table.limited_draws(goes))
                && around(stays).all(|near| is_gone[near] || last_overlapped[near] == Some(goes)),
            "placement {stays_name} cannot always replace {goes_name}"
        );
        is_gone[goes] = true;
    }
    let kept: Vec<_> = table.numbers().filter(|&placement| !is_gone[placement]).collect();
    let mut left = table.only(&kept, effort)?;
    left.stock = table.stock;
    Ok(left)
}

/// Visits each group of placements that shares no site and no stock with the others, with its proof.
/// All that draw on a limited resource are in one group. A solution is a solution of each group.
#[exact]
pub(crate) fn for_each_part<'a>(
    table: &Table,
    parts: &'a [Part],
    effort: &Effort<'_>,
    mut visit: impl FnMut(&'a Step, Table) -> Checked<()>,
) -> Checked<()> {
    // A forest over the sites, and one more member that stands for the stock.
    let stock = table.sites.len();
    let mut parents: Vec<usize> = (0..=stock).collect();
    for placement in table.numbers() {
        let sites = table.sites_of(placement);
        let is_limited = table.limited_draws(placement).next().is_some();
        let joined = root(&mut parents, if is_limited { stock } else { sites[0] as usize });
        for &site in sites {
            let other = root(&mut parents, site as usize);
            parents[other] = joined;
        }
    }
    let with_stock = root(&mut parents, stock);
    let mut groups = BTreeMap::from([(with_stock, Vec::new())]);
    for placement in table.numbers() {
        let group = root(&mut parents, table.sites_of(placement)[0] as usize);
        groups.entry(group).or_default().push(placement);
    }
    for (part, number) in parts.iter().zip(1..) {
        let member = part.site.map_or(Some(stock), |name| table.site_named(name));
        let group = member.map(|member| root(&mut parents, member));
        let unknown = || Rejection::new(format!("part {number} is no further part of the puzzle"));
        let placements = group.and_then(|group| groups.remove(&group)).ok_or_else(unknown)?;
        let mut own = table.only(&placements, effort)?;
        if group == Some(with_stock) {
            own.stock = table.stock.clone();
        }
        visit(&part.proof, own)?;
    }
    if let Some(&placement) = groups.values().flatten().next() {
        let name = table.placements[placement].name;
        return Err(Rejection::new(format!("no part has placement {name}")).into());
    }
    Ok(())
}

fn root(parents: &mut [usize], mut member: usize) -> usize {
    while parents[member] != member {
        parents[member] = parents[parents[member]];
        member = parents[member];
    }
    member
}

/// A table of the placements that draw on these resources, and a value that it reaches if the given
/// one has any solution: take that solution, and lift the other placements and those beyond the least.
#[exact]
pub(crate) fn minimum(
    table: Table,
    worths: &[(u32, u32)],
    effort: &Effort<'_>,
) -> Checked<(Table, u128)> {
    let worths: BTreeMap<u32, u32> = worths.iter().copied().collect();
    let wanted = |p: usize| table.draws(p).filter(|(resource, _)| worths.contains_key(resource));
    let kept: Vec<_> = table.numbers().filter(|&p| wanted(p).next().is_some()).collect();
    let mut only = table.only(&kept, effort)?;
    for (placement, &p) in only.placements.iter_mut().zip(&kept) {
        placement.value = wanted(p).map(|(it, amount)| u64::from(worths[&it]) * amount).total();
    }
    for resource in only.further_resources() {
        if let most @ Some(_) = table.stock_of(resource).most {
            only.stock.insert(resource, Stock { least: 0, most });
        }
    }
    // Placements that take several units may have to exceed the least.
    let are_single = kept.iter().all(|&p| wanted(p).map(|(_, amount)| amount).eq([1]));
    let mut goal = 0;
    for (&resource, &worth) in &worths {
        let least = table.stock_of(resource).least;
        goal += u128::from(least) * u128::from(worth);
        if are_single {
            only.stock.insert(resource, Stock { least: 0, most: Some(least) });
        }
    }
    Ok((only, goal))
}

/// The table in which a placement is worth the required sites that it covers, and their number.
pub(crate) fn cover(mut table: Table) -> (Table, u128) {
    for placement in table.numbers() {
        let required =
            table.count_under(placement, |site| table.sites[site].role == Role::Required);
        table.placements[placement].value = required;
    }
    let goal = table.count_sites(Role::Required).into();
    table.require_nothing();
    (table, goal)
}

/// The table in which each optional cell is required, and a piece worth nothing may cover it.
#[exact]
pub(crate) fn with_holes(mut table: Table) -> Checked<Table> {
    let has_holes = table.placements.last().is_some_and(|last| last.piece == Names::HOLE);
    require!(!has_holes, "it adds holes twice");
    table.stock.insert(Names::HOLE, Stock { least: 0, most: table.max_holes.take() });
    for site in 0..table.sites.len() {
        if table.sites[site].role == Role::Optional {
            table.sites[site].role = Role::Required;
            let name = Names::hole(table.sites[site].name);
            table.push(
                Placement { name, value: 0, piece: Names::HOLE, copies: 1 },
                &[site as u32],
            )?;
        }
    }
    Ok(table)
}

/// Each twin's placements go, and its stock joins that of the first piece, which has them all too.
#[exact]
pub(crate) fn pool(mut table: Table, twins: &[Vec<u32>], effort: &Effort<'_>) -> Checked<Table> {
    let (mut leaders, further) = (BTreeMap::new(), table.further_resources());
    require!(twins.iter().flatten().all(|it| !further.contains(it)), "it pools what is no piece");
    for (&leader, others) in twins.iter().filter_map(|pieces| pieces.split_first()) {
        for &twin in others {
            require!(
                twin != leader && leaders.insert(twin, leader).is_none(),
                "it pools piece {twin} twice"
            );
            let (own, joining) =
                (table.stock_of(leader), table.stock.remove(&twin).unwrap_or_default());
            let most = own.most.zip(joining.most).map(|(one, other)| one + other);
            table.stock.insert(leader, Stock { least: own.least + joining.least, most });
        }
    }
    require!(
        leaders.values().all(|leader| !leaders.contains_key(leader)),
        "it pools a piece into one that goes"
    );
    let (gone, kept): (Vec<_>, Vec<_>) =
        table.numbers().partition(|&it| leaders.contains_key(&table.placements[it].piece));
    let mut pooled = table.on_same_sites(&kept, effort)?;
    let places: BTreeMap<_, _> = kept
        .iter()
        .zip(0..)
        .map(|(&it, at)| {
            ((table.placements[it].piece, table.sites_of(it), table.further_of(it)), at)
        })
        .collect();
    for number in gone {
        let twin = table.placements[number];
        let same = places
            .get(&(leaders[&twin.piece], table.sites_of(number), table.further_of(number)))
            .map(|&at: &usize| &mut pooled.placements[at]);
        let Some(same) = same.filter(|same| same.copies == twin.copies) else {
            return Err(Rejection::new(format!("placement {} has no twin", twin.name)).into());
        };
        same.value = same.value.max(twin.value);
    }
    Ok(pooled)
}

/// Every cell is required, with holes for the optional ones, and earns `each`. Values count as costs
/// if `are_costs`. Gives the table with no cell required, and what all cells earn.
#[exact]
pub(crate) fn charged(table: Table, each: u64, are_costs: bool) -> Checked<(Table, u64)> {
    let mut table = with_holes(table)?;
    let total =
        each.checked_mul(table.count_sites(Role::Required)).filter(|&total| total < 1 << 60);
    let total = total.ok_or_else(|| Rejection::new("its charge is too high"))?;
    for number in table.numbers() {
        let earned =
            each * table.count_under(number, |site| table.sites[site].role == Role::Required);
        let value = &mut table.placements[number].value;
        *value = if are_costs { earned.saturating_sub(*value) } else { earned + *value };
    }
    table.require_nothing();
    Ok((table, total))
}
