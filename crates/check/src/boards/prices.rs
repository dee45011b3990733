//! Checks the `prices` step. Each piece has a price, and a board's *capacity* is the highest total
//! price that it can hold. So in any plan, the boards' capacities add up to at least the price of
//! its copies.

use std::collections::{HashMap, HashSet};

use tilewright_model::limits::MAX_VALUE;
use tilewright_model::proof::{Prices, Step};
use tilewright_model::{Answer, BoardKind, Command, Fit, Piece, Puzzle, Solution};

use super::sawing::most_by_cuts;
use crate::effort::{Checked, Effort, Halt, Host};
use crate::exact::{Totals, exact};
use crate::proof::Bound;
use crate::table::gcd;
use crate::verdict::{Rejection, Verdict, require};

/// Checks an answer to a puzzle of one board.
pub(crate) type OnBoard = fn(&Puzzle, &Answer, &dyn Host) -> Result<Verdict, Rejection>;

/// A piece with its price.
type Priced = (Piece, u64);

/// The least cost if it `fits`, and else the most value.
#[exact]
pub(super) fn bound(
    puzzle: &Puzzle,
    step: &Step,
    fits: bool,
    host: &dyn Host,
    on_board: OnBoard,
) -> Checked<Bound> {
    let Step::Prices(groups) = step else {
        return Err(Rejection::new("one for several boards opens with `prices`").into());
    };
    let (kinds, effort) = (puzzle.boards(), &Effort::new(host, 0));
    require!(fits || !puzzle.board().has_values(), "prices know nothing of the values of cells");
    let (mut seen, mut group_of, mut total) = (HashSet::new(), HashMap::new(), Bound::AtMost(0));
    for (Prices { pieces, boards }, group) in groups.iter().zip(0usize..) {
        let mut priced = HashMap::new();
        for &(index, price) in pieces {
            let piece = puzzle
                .pieces()
                .get(index as usize)
                .filter(|_| seen.insert(index) && price <= MAX_VALUE);
            let piece = piece.ok_or_else(|| {
                Rejection::new("a price is past the limit, or is for no piece or a repeated one")
            })?;
            require!(
                *group_of.entry(piece.material()).or_insert(group) == group,
                "two groups of prices share a material"
            );
            priced.insert(
                index as usize,
                (if fits { Fit::default().copies_of(piece) } else { piece.clone() }, price),
            );
        }
        require!(boards.len() == kinds.len(), "it needs an entry for each kind of board");
        let mut capacities = Vec::new();
        for (kind, step) in kinds.iter().zip(boards) {
            effort.spend(100 * puzzle.pieces().len() + kind.board().volume() / 16)?;
            let offer = |index| {
                priced.get(&index).map_or((0, None), |(piece, price)| (*price, piece.count()))
            };
            let (plain, _) =
                puzzle.priced_on(kind, offer).map_err(|error| Rejection::new(error.to_string()))?;
            capacities.push(match step {
                _ if kind.count() == Some(0)
                    || plain.pieces().iter().all(|it| it.count() == Some(0)) =>
                {
                    0
                }
                Some(Step::Cuts) if puzzle.is_sawn() => most_by_cuts(&plain, effort)?,
                _ => capacity(&plain, step, host, on_board)?,
            });
        }
        let priced = Vec::from_iter(priced.into_values());
        let wanted = priced
            .iter()
            .map(|(it, price)| u128::from(it.min_count()) * u128::from(*price))
            .total();
        total = total.plus(match fits {
            true => least_cost(&kinds, &capacities, wanted, effort)?,
            false => most_value(puzzle, &kinds, &capacities, wanted, priced)?,
        });
    }
    require!(fits || seen.len() == puzzle.pieces().len(), "every piece needs a price");
    Ok(total)
}

fn capacity(
    plain: &Puzzle,
    step: &Option<Step>,
    host: &dyn Host,
    on_board: OnBoard,
) -> Checked<u64> {
    let claim = Solution { proof: step.clone(), ..Solution::unknown(None) };
    let verdict = on_board(plain, &Answer::new(Command::Pack, claim), host)?;
    verdict.stopped_by().map_or(Ok(()), |limit| Err(Halt::Limit(limit)))?;
    Ok(verdict
        .certified_bound()
        .ok_or_else(|| Rejection::new("it does not say what a board holds"))?)
}

/// Tries every number of each kind, the cheapest for its capacity first, unless that cannot beat the least so far.
#[exact]
fn least_cost(
    kinds: &[BoardKind],
    capacities: &[u64],
    wanted: u128,
    effort: &Effort<'_>,
) -> Checked<Bound> {
    let kinds = kinds.iter().zip(capacities).filter(|&(_, &holds)| holds > 0);
    let mut kinds = Vec::from_iter(
        kinds.map(|(it, &holds)| (u128::from(it.cost()), u128::from(holds), it.count())),
    );
    kinds.sort_by(|a, b| (a.0 * b.1).cmp(&(b.0 * a.1)));
    let most = |kind: usize, wanted: u128| {
        let (_, holds, count) = kinds[kind];
        count.map_or(u128::MAX, u128::from).min(wanted.div_ceil(holds))
    };
    let mut least = (wanted == 0).then_some(0);
    // Each has a kind and its boards, with what was wanted and spent before them.
    let mut open = Vec::from_iter(
        kinds.first().filter(|_| wanted > 0).map(|_| (0, most(0, wanted), wanted, 0)),
    );
    while let Some((kind, boards, before, paid)) = open.pop() {
        effort.spend(4 + kinds.len())?;
        let (left, spent) =
            (before.saturating_sub(boards * kinds[kind].1), paid + boards * kinds[kind].0);
        if left == 0 {
            least = Some(least.map_or(spent, |least| spent.min(least)));
        } else {
            // Fewer boards of this kind leave more to the dearer ones, so they are hopeless too.
            let later = kind + 1..kinds.len();
            let is_in_reach = later.clone().map(|it| most(it, left) * kinds[it].1).total() >= left;
            let may_win = |&(cost, holds, _): &(u128, u128, _)| {
                least.is_none_or(|least| spent + (left * cost).div_ceil(holds) < least)
            };
            if !is_in_reach || !may_win(&kinds[later.start]) {
                continue;
            }
        }
        open.extend(boards.checked_sub(1).map(|fewer| (kind, fewer, before, paid)));
        open.extend((left > 0).then(|| (kind + 1, most(kind + 1, left), left, spent)));
    }
    Ok(least.map_or(Bound::Impossible, |least| Bound::AtMost(least as u64)))
}

/// The copies that must be placed, and then those with the most value for their price, the last in part.
#[exact]
fn most_value(
    puzzle: &Puzzle,
    kinds: &[BoardKind],
    capacities: &[u64],
    wanted: u128,
    mut priced: Vec<Priced>,
) -> Checked<Bound> {
    let each = kinds
        .iter()
        .zip(capacities)
        .map(|(kind, &holds)| u128::from(kind.count().unwrap_or(1)) * u128::from(holds));
    let Some(mut room) = each.total().checked_sub(wanted) else { return Ok(Bound::Impossible) };
    let worth = |piece: &Piece| u128::from(puzzle.worth(piece));
    priced.retain(|(piece, _)| worth(piece) > 0 && piece.count() != Some(0));
    priced.sort_by(|a, b| (worth(&b.0) * u128::from(a.1)).cmp(&(worth(&a.0) * u128::from(b.1))));
    let (mut value, mut unit) = (0, 0);
    for (piece, price) in &priced {
        let (price, spare) =
            (u128::from(*price), piece.count().map(|it| u128::from(it - piece.min_count())));
        require!(price > 0 || spare.is_some(), "a piece with any number of copies has no price");
        let taken = spare.map_or(room, |spare| room.min(spare * price));
        let gain = (taken * worth(piece))
            .checked_div(price)
            .unwrap_or_else(|| spare.unwrap_or(0) * worth(piece));
        (room, value) = (room - taken, value + u128::from(piece.min_count()) * worth(piece) + gain);
        unit = gcd(unit, puzzle.worth(piece));
    }
    Ok(Bound::AtMost(value as u64).rounded(unit.max(1)))
}
