//! The weight of a load in words.

use tilewright_model::{Answer, Puzzle};
use tilewright_render::balance_words;

/// The most boards that get a line of their own.
const MOST_BOARDS: usize = 12;

/// Such as "Weight 412.5 of 1000; centre of gravity at 598, 401, 310 mm.", and a line for each of several boards.
pub(super) fn weights(puzzle: &Puzzle, answer: &Answer) -> Vec<String> {
    let Some(weight) = answer.weight() else { return Vec::new() };
    let kinds = puzzle.boards();
    let words = |board: Option<&String>, weight, center| {
        let kind = kinds.iter().find(|kind| board.is_none_or(|name| name == kind.name()));
        balance_words(
            weight,
            kind.and_then(|kind| kind.board().max_weight()),
            center,
            puzzle.unit(),
        )
    };
    if answer.boards().is_empty() {
        return vec![format!("Weight {}.", words(None, weight, answer.center_of_gravity()))];
    }
    let each = answer.boards().iter().zip(answer.loads()).zip(1..).take(MOST_BOARDS);
    let each = each.map(|((name, it), number)| {
        format!("Board {number} weighs {}.", words(Some(name), it.weight, it.center_of_gravity))
    });
    let whole = (answer.boards().len() > 1).then(|| format!("Weight in all: {weight}."));
    whole.into_iter().chain(each).collect()
}
