//! Makes sure that no claim of an answer is skipped. Each is checked elsewhere, rejected here, or
//! reported as unchecked.

use tilewright_model::{
    Answer, Command, Detail, Layouts, Outcome, Placement, Puzzle, Reason, Solution, Status,
};

use crate::verdict::{Rejection, Verdict, require};

/// Refuses what can mean nothing for this puzzle. The patterns name every field, so that a new one
/// does not compile until the verifier has said what it does with it.
pub(crate) fn refuse_misplaced(puzzle: &Puzzle, answer: &Answer) -> Result<(), Rejection> {
    let Solution { outcome, detail, bound: _, cargo: _, certificate: _, proof: _, stopped_by: _ } =
        answer.solution();
    let is_stack = puzzle.picture().is_some();
    if let Some(unit) = answer.unit() {
        let own = puzzle.unit().unwrap_or("no unit");
        require!(puzzle.unit() == Some(unit), "the answer is in {unit:?}, and the board in {own}");
    }
    require!(!is_stack || answer.symmetry().is_none(), "a stack has no symmetry");
    match outcome {
        Outcome::Optimal(layouts) | Outcome::Feasible(layouts) | Outcome::Solved(layouts) => {
            let Layouts { placements, alternatives, value: _, exhaustive: _ } = layouts;
            let mut all = placements.iter().chain(alternatives.iter().flatten());
            require!(
                is_on_boards(puzzle, answer) || all.clone().all(|it| it.board().is_none()),
                "a placement has a `board`, and the answer no `boards`"
            );
            require!(
                all.clone().all(|it| it.reach().is_empty() && it.earns().is_empty())
                    || has_earnings(puzzle, answer),
                "a placement has a `reach` or `earns`, which only a packing with bonuses has"
            );
            all.try_for_each(|placement| refuse_marks(puzzle, placement))?;
        }
        Outcome::Impossible(reason) | Outcome::Unknown(reason) => {
            let Reason { edges, words: _, cells: _ } = reason;
            require!(
                answer.placements().is_empty()
                    && answer.alternatives().is_empty()
                    && answer.value().is_none_or(|value| value == 0),
                "the status says that there is no answer, yet it has placements or a value"
            );
            require!(
                is_stack || edges.is_empty(),
                "the reason marks edges, which only a picture has"
            );
        }
    }
    match detail {
        Detail::None => {}
        Detail::Boards { boards: _, cuts: _ } => require!(
            !is_stack && puzzle.fit().is_none() && answer.solution().layouts().is_some(),
            "only a layout on given boards has `boards` or `cuts`"
        ),
        Detail::Fit(_) => require!(!is_stack, "a stack has no `size`, and rules out no boards"),
        Detail::Drawn { is_uniform: _ } => require!(
            !is_stack && puzzle.fit().is_none() && answer.status() == Status::Solved,
            "only a tiling of a board can be `uniform`"
        ),
        Detail::Apart { moves: _, level: _ } => require!(
            !is_stack
                && puzzle.fit().is_none()
                && puzzle.minimize().is_none()
                && answer.status() == Status::Solved,
            "only a tiling of a board can have moves"
        ),
        Detail::Orders { below: _, could_be_first: _ } => require!(
            puzzle.letters().is_some() && answer.solution().layouts().is_some(),
            "only a stack of lettered sheets has `below` or `could_be_first`"
        ),
    }
    Ok(())
}

/// Whether bonuses count in the answer's value. They do not in a plain tiling, or in a cost.
pub(crate) fn has_earnings(puzzle: &Puzzle, answer: &Answer) -> bool {
    let is_scored = answer.status() != Status::Solved || answer.value().is_some();
    is_scored && puzzle.minimize().is_none() && puzzle.has_bonuses()
}

/// Whether the answer is to be checked board by board.
pub(crate) fn is_on_boards(puzzle: &Puzzle, answer: &Answer) -> bool {
    let says_so = answer.command() == Some(Command::Fit)
        || matches!(answer.solution().detail, Detail::Boards { .. });
    puzzle.picture().is_none() && puzzle.fit().is_none() && (says_so || puzzle.needs_boards())
}

fn refuse_marks(puzzle: &Puzzle, placement: &Placement) -> Result<(), Rejection> {
    require!(
        placement.letter().is_none() || puzzle.letters().is_some(),
        "a placement has a `letter`, and the puzzle has no letters"
    );
    let is_on_cells =
        !placement.cells().is_empty() && puzzle.has_cells() && puzzle.sheet_shape().is_none();
    require!(
        is_on_cells || placement.colors().is_none(),
        "a placement has `colors`, which a plain rectangle or box cannot show"
    );
    Ok(())
}

/// Names what no check can speak of. It has no bearing on the status, the value or the bound.
pub(crate) fn name_unchecked(answer: &Answer, mut verdict: Verdict) -> Verdict {
    const MOST_NAMED: usize = 8;
    if verdict.is_proved() && answer.solution().reason().is_some_and(|it| *it != Reason::default())
    {
        verdict = verdict.and("Not checked, as the proof does not rest on it: the `reason`");
    }
    if answer.exhaustive().is_some() && answer.solution().layouts().is_none() {
        verdict = verdict.and("Not checked, as there is no layout: `exhaustive`");
    }
    if answer.is_uniform().is_some() {
        verdict = verdict.and("Not checked, as one tiling cannot show its chance: `uniform`");
    }
    let unread = answer.unread().iter().take(MOST_NAMED);
    let names =
        Vec::from_iter(unread.map(|name| format!("{:?}", &name[..name.floor_char_boundary(40)])));
    match names.len() {
        0 => verdict,
        named => {
            let more = if answer.unread().len() > named { " and more" } else { "" };
            verdict
                .and(format!("Not checked, as they mean nothing here: {}{more}", names.join(", ")))
        }
    }
}
