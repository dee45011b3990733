//! Follows the proof of a lower bound on a stack. `docs/stack-proofs.md` says why each step is sound.

use tilewright_model::stack_proof::{StackProof, TableProof};
use tilewright_model::{Picture, Puzzle};

use super::picture::{forget_stock, of_picture};
use super::table::Table;
use super::{cores, letters, reduce};
use crate::effort::{Checked, Effort};
use crate::exact::{Totals, exact};
use crate::verdict::{Rejection, require};

/// The fewest sheets that any stack has, `max_sheets` aside; `None` if there is no stack. With
/// `peels`, it also looks whether the picture can be drawn at all.
#[exact]
pub(super) fn bound(
    proof: &StackProof,
    puzzle: &Puzzle,
    picture: &Picture,
    peels: bool,
    effort: &Effort<'_>,
) -> Checked<Option<u64>> {
    let pieces = puzzle.pieces().iter();
    let required: u64 = pieces.clone().map(|piece| u64::from(piece.min_count())).total();
    let copies: Option<u64> =
        { pieces }.try_fold(0, |sum, piece| Some(sum + u64::from(piece.count()?)));
    let is_in_stock =
        |&least: &u64| puzzle.sheet_shape().is_some() || copies.is_none_or(|all| least <= all);
    if let Some(shown) = puzzle.letters() {
        // Each letter is one sheet, and there are no others.
        let sheets = Some(shown.names().len() as u64)
            .filter(|&sheets| sheets >= required)
            .filter(is_in_stock);
        return Ok(if sheets.is_some() && letters::peels(puzzle, shown, effort)? {
            sheets
        } else {
            None
        });
    }
    let Some(mut whole) = of_picture(puzzle, picture, effort)? else { return Ok(None) };
    if peels && !whole.peels(effort)? {
        return Ok(None);
    }
    if !proof.stock {
        forget_stock(&mut whole);
    }
    let witnesses = whole.stock.last().map_or(0, |stock| stock.least);
    let sum = sum_of_tables(&proof.tables, whole, effort)?;
    Ok(sum.map(|sum| sum.saturating_sub(witnesses).max(required)).filter(is_in_stock))
}

/// A table that parts may be cut from.
struct Parent {
    table: Table,
    /// The regions that are in a part already.
    is_spent: Vec<bool>,
}

#[exact]
fn sum_of_tables(proofs: &[TableProof], whole: Table, effort: &Effort<'_>) -> Checked<Option<u64>> {
    let (mut whole, mut parents, mut sum) = (Some(whole), Vec::<Option<Parent>>::new(), 0u64);
    for proof in proofs {
        let mut table = match &proof.part {
            None => whole.take().ok_or_else(|| Rejection::new("the whole picture comes twice"))?,
            Some((parent, regions)) => {
                let missing = || Rejection::new("a part is of no table that may have one");
                cut(parents.get_mut(*parent as usize).ok_or_else(missing)?, regions, effort)?
                    .ok_or_else(missing)?
            }
        };
        sum += reduce::replay(&mut table, &proof.reductions, effort)?;
        let own = match &proof.cores {
            Some(cores) => cores::bound(cores, &table, effort)?,
            None => Some(independent(&proof.independent, &table, effort)?),
        };
        let Some(own) = own else { return Ok(None) };
        sum += own;
        let is_parent = proof.cores.is_none() && proof.independent.is_empty();
        parents
            .push(is_parent.then(|| Parent { is_spent: vec![false; table.required.len()], table }));
        effort.advance(1);
    }
    Ok(Some(sum))
}

/// A table with a stock has one part at most, as each part would count the whole stock's least.
fn cut(slot: &mut Option<Parent>, regions: &[u32], effort: &Effort<'_>) -> Checked<Option<Table>> {
    let Some(Parent { table, is_spent }) = slot else { return Ok(None) };
    for &region in regions {
        let was_spent = std::mem::replace(&mut is_spent[table.region(region)?], true);
        require!(!was_spent, "region {region} is in two parts");
    }
    let part = table.part(regions, effort)?;
    slot.take_if(|_| !part.stock.is_empty());
    Ok(Some(part))
}

/// Some placement shows a region of each group, and none can show regions of two.
#[exact]
fn independent(groups: &[Vec<u32>], table: &Table, effort: &Effort<'_>) -> Checked<u64> {
    let mut group_of = vec![None; table.required.len()];
    for (number, group) in groups.iter().enumerate() {
        for &region in group {
            let earlier = group_of[table.region(region)?].replace(number);
            require!(earlier.is_none(), "region {region} is counted twice");
        }
        let is_lifted = match group[..] {
            [only] => table.required[only as usize],
            [one, other] => table.are_neighbours(one, other),
            _ => false,
        };
        require!(is_lifted, "group {number} is neither a required region nor two neighbours");
    }
    for placement in &table.placements {
        let counted =
            || placement.holds.iter().filter(|&&region| group_of[region as usize].is_some());
        effort.spend(placement.holds.len() * (1 + counted().count()))?;
        for &one in counted() {
            let shared =
                counted().find(|&&other| one != other && !table.are_neighbours(one, other));
            require!(
                shared.is_none(),
                "region {one} can share a placement with another that is counted"
            );
        }
    }
    Ok(groups.len() as u64)
}
