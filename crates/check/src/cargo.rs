//! Checks what an answer says about a load's weight and the copies left out, and whether the load
//! stands.

use std::collections::{BTreeMap, HashMap};

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use tilewright_model::{Answer, Balance, Cargo, Placement, Puzzle, weight_of};

use crate::exact::{Totals, exact, product};
use crate::loads::Pile;
use crate::rules::weight;
use crate::verdict::{Rejection, Verdict, require};

/// A stated weight or position may be off by this share, as it is a float.
const TOLERANCE: f64 = 1e-9;

/// The answer's layout is legal. A claim that it leaves out is not missed.
#[exact]
pub(crate) fn check(
    puzzle: &Puzzle,
    answer: &Answer,
    verdict: Verdict,
) -> Result<Verdict, Rejection> {
    let cargo @ Cargo { weight, center_of_gravity, loads, left_out } = &answer.solution().cargo;
    if !puzzle.is_load() || answer.solution().layouts().is_none() {
        require!(
            *cargo == Cargo::default(),
            "only the layout of a load has a `weight`, a `center_of_gravity`, `loads` or `left_out`"
        );
        return Ok(verdict);
    }
    require!(
        left_out.is_empty() || *left_out == missing(puzzle, answer.placements()),
        "`left_out` is not what the counts offer and the layout lacks"
    );
    require!(
        (loads.is_empty() || loads.len() == answer.boards().len())
            && (center_of_gravity.is_none() || answer.boards().len() <= 1),
        "on several boards, `loads` has the weight and the centre of gravity of each"
    );
    let kinds = match answer.boards() {
        [] => {
            vec![("", puzzle.on_found_board(answer.fitting().and_then(|it| it.size)).into_owned())]
        }
        _ => Vec::new(),
    };
    let (mut kinds, boards) = (HashMap::<_, _>::from_iter(kinds), puzzle.boards());
    for kind in boards.iter().filter(|kind| answer.boards().iter().any(|it| it == kind.name())) {
        kinds.insert(
            kind.name(),
            puzzle.on_kind(kind).map_err(|it| Rejection::new(it.to_string()))?,
        );
    }
    let mut on_boards = vec![Vec::new(); answer.boards().len().max(1)];
    answer.placements().iter().for_each(|it| on_boards[it.board().unwrap_or(0) as usize].push(it));
    let (mut total, mut short) = (0, 0);
    for (board, placements) in on_boards.into_iter().enumerate() {
        let own = &kinds[answer.boards().get(board).map_or("", String::as_str)];
        let pile = Pile::new(own, placements.into_iter());
        let pile =
            pile.ok_or_else(|| Rejection::new("the layout is not one of boxes on a board"))?;
        let weight = pile.pieces.iter().map(|&piece| u128::from(self::weight(piece))).total();
        let stated = Balance::new(weight_of(weight), *center_of_gravity);
        [&stated]
            .into_iter()
            .chain(loads.get(board))
            .try_for_each(|it| hold(own, &pile, weight, it))?;
        total += weight;
        short += puzzle.support().map_or_else(|| pile.short_of(Puzzle::USUAL_SUPPORT), |_| 0);
    }
    weight.map_or(Ok(()), |stated| hold_weight(stated, total))?;
    let usual = Puzzle::USUAL_SUPPORT;
    Ok(match (puzzle.support(), short) {
        (Some(0), _) => verdict,
        (least, 0) => verdict.and(format!(
            "It stands: each box rests on at least {}% of its base",
            least.unwrap_or(usual)
        )),
        (_, 1) => {
            verdict.and(format!("It may not stand: 1 box rests on less than {usual}% of its base"))
        }
        _ => verdict.and(format!(
            "It may not stand: {short} boxes rest on less than {usual}% of their base"
        )),
    })
}

#[exact]
fn missing(puzzle: &Puzzle, placements: &[Placement]) -> BTreeMap<String, u32> {
    let offered = puzzle.pieces().iter().filter_map(|it| Some((it.name().to_owned(), it.count()?)));
    let mut left = BTreeMap::from_iter(offered);
    placements
        .iter()
        .for_each(|it| left.get_mut(it.piece()).into_iter().for_each(|left| *left -= 1));
    left.retain(|_, copies| *copies > 0);
    left
}

fn hold_weight(stated: f64, millionths: u128) -> Result<(), Rejection> {
    let own = weight_of(millionths);
    let is_near = (stated - own).abs() <= TOLERANCE * own;
    require!(is_near, "the boxes weigh {own}, and not {stated}");
    Ok(())
}

fn hold(puzzle: &Puzzle, pile: &Pile<'_>, weight: u128, stated: &Balance) -> Result<(), Rejection> {
    hold_weight(stated.weight, weight)?;
    let Some(center) = stated.center_of_gravity else { return Ok(()) };
    for (axis, side) in puzzle.board().size().into_iter().enumerate() {
        let [moment, divisor] =
            moments(pile, weight, axis).map(|it| it.to_f64().unwrap_or(f64::NAN));
        let own = moment / divisor * puzzle.cell_length();
        let slack = TOLERANCE * side.to_f64().unwrap_or(0.0) * puzzle.cell_length();
        let is_near = (center[axis] - own).abs() <= slack;
        require!(is_near, "the centre of gravity is not at {center:?}");
    }
    Ok(())
}

/// The centre of gravity along an axis, in cells, as a fraction.
#[exact]
#[expect(clippy::disallowed_methods, reason = "these numbers have no limit")]
fn moments(pile: &Pile<'_>, total: u128, axis: usize) -> [BigUint; 2] {
    let each = pile.pieces.iter().zip(&pile.boxes);
    let each = each
        .map(|(&piece, at)| product(weight(piece).into(), (at.at[axis] + at.end(axis)) as u128));
    [each.sum(), product(total, 2 * pile.parts as u128)]
}
