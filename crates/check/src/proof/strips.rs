//! Checks the `strips` step, a Lagrangian decomposition. Each placement's value is shared among the
//! strips, and each strip is bounded on its own.

use std::collections::BTreeMap;

use tilewright_model::proof::{Step, Strip};

use super::Bound;
use crate::effort::{Checked, Effort};
use crate::exact::exact;
use crate::table::Table;
use crate::verdict::require;

/// Of any solution, the placements that a strip has are a solution of that strip. Their shares in
/// all strips come to at least `scale` times its value, and so do the strips' bounds.
#[exact]
pub(crate) fn bound<'a>(
    table: &Table,
    scale: u64,
    strips: &'a [Strip],
    effort: &Effort<'_>,
    mut follow: impl FnMut(&'a Step, Table) -> Checked<Bound>,
) -> Checked<Bound> {
    require!(scale > 0, "its strips have a scale of 0");
    let (mut shared, mut total) = (vec![0u128; table.placements.len()], 0u128);
    for strip in strips {
        let mut shares = BTreeMap::new();
        for &(name, share) in &strip.shares {
            shares.insert(table.placement_named(name)?, share);
        }
        let mut own = table.only(&shares.keys().copied().collect::<Vec<_>>(), effort)?;
        for (placement, (&number, &share)) in own.placements.iter_mut().zip(&shares) {
            placement.value = share;
            shared[number] += u128::from(share);
        }
        let Bound::AtMost(most) = follow(&strip.proof, own)? else { return Ok(Bound::Impossible) };
        total += u128::from(most);
    }
    for (placement, shared) in table.placements.iter().zip(shared) {
        let owed = u128::from(scale) * u128::from(placement.value);
        require!(shared >= owed, "the shares of placement {} fall short", placement.name);
    }
    Ok(Bound::AtMost((total / u128::from(scale)) as u64))
}
