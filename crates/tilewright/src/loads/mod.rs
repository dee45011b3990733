//! Loads: boxes that must stand, or that are weighed.

mod pack;

use std::borrow::Cow;

use tilewright_model::{Error, Outcome, Puzzle, Solution};

pub(crate) use self::pack::{afresh, stow};
use crate::plan::Task;

/// The puzzle that `pack` and `fit` solve: a load that names no `support` gets the usual one.
pub(crate) fn with_usual_support(puzzle: &Puzzle, task: Task) -> Result<Cow<'_, Puzzle>, Error> {
    let is_due =
        matches!(task, Task::Pack | Task::Fit) && puzzle.support().is_none() && !puzzle.cover();
    match is_due && puzzle.is_load() {
        true => {
            puzzle.clone().into_builder().support(Puzzle::USUAL_SUPPORT).build().map(Cow::Owned)
        }
        false => Ok(Cow::Borrowed(puzzle)),
    }
}

/// Tells why a search for a load that stands has ended with no layout.
pub(crate) fn explain_unknown(puzzle: &Puzzle, solution: &mut Solution) {
    if let (Outcome::Unknown(reason), Some(least @ 1..)) = (&mut solution.outcome, puzzle.support())
        && puzzle.must_stand()
    {
        reason.words = Some(format!(
            "no layout was found that stands, with each box on {least}% of its base; to let boxes float, set the support to 0 (--support 0)"
        ));
    }
}
