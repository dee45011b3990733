//! The test of legality: whether an answer's layouts keep the rules, and are worth what it says.
//!
//! It takes time close to linear in the answer, so the library puts every answer through it.

use std::collections::HashMap;

use tilewright_model::{Answer, Cell, Placement, Puzzle, Status, Symmetry};

use crate::claims::{has_earnings, is_on_boards};
use crate::exact::{exact, guarded};
use crate::layout::{Catalogue, Layout};
use crate::symmetry::{Motion, symmetry_name};
use crate::verdict::{Rejection, check_bound, require};

/// Tests answers to one puzzle. It keeps the forms of the pieces from one answer to the next.
pub struct Referee<'a> {
    puzzle: &'a Puzzle,
    catalogue: Catalogue<'a>,
}

impl<'a> Referee<'a> {
    /// For a puzzle of any kind.
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self { puzzle, catalogue: Catalogue::new(puzzle) }
    }

    /// Fails if a layout breaks a rule, or if the value, the bound and the status do not agree with it.
    pub fn check(&self, answer: &Answer) -> Result<(), Rejection> {
        guarded(|| match (self.puzzle.picture(), self.puzzle.fit()) {
            _ if answer.solution().layouts().is_none() => Ok(()),
            _ if is_on_boards(self.puzzle, answer) => {
                crate::boards::check_legal(self.puzzle, answer).map(drop)
            }
            (Some(picture), _) => crate::stack::check_legal(self.puzzle, picture, answer).map(drop),
            (None, Some(fit)) => {
                crate::fit::on_its_size(self.puzzle, fit, answer, |puzzle, answer| {
                    Referee::new(puzzle).on_board(answer).map(drop)
                })
            }
            (None, None) => self.on_board(answer).map(drop),
        })
    }

    /// Checks the layouts of a packing or a tiling, and gives the value of the first.
    pub(crate) fn on_board(&self, answer: &Answer) -> Result<u64, Rejection> {
        let (puzzle, is_tiling) = (self.puzzle, answer.status() == Status::Solved);
        let must_cover = is_tiling || puzzle.cover() || puzzle.minimize().is_some();
        let motion = forced_symmetry(puzzle, answer)?.map(|it| Motion::new(puzzle.board(), it));
        let has_earnings = has_earnings(puzzle, answer);
        let check = |placements: &[Placement], stated: Option<u64>| {
            let layout = Layout::of_answer(&self.catalogue, placements)?;
            motion.as_ref().map_or(Ok(()), |motion| motion.check(&layout))?;
            let mut worth = layout.value();
            if has_earnings {
                worth = with_bonuses(worth, layout.bonuses(&self.catalogue)?)?;
            }
            let value = stated.unwrap_or(worth);
            require!(
                worth == value,
                "the pieces are worth {worth}, and the stated value is {value}"
            );
            if must_cover { layout.check_cover().map(|()| worth) } else { Ok(worth) }
        };
        let value = check(answer.placements(), answer.value())?;
        // Plain tilings need not be worth the same.
        let is_scored = !is_tiling || puzzle.minimize().is_some();
        if is_scored {
            check_bound(answer, value, puzzle.minimize().is_some())?;
        }
        if answer.alternatives().is_empty() {
            return Ok(value);
        }
        // Packings on the same cells are one, and tilings that differ in colour are two.
        let mut seen =
            HashMap::from([(in_order(answer.placements(), is_tiling), "the answer".to_owned())]);
        for (placements, number) in answer.alternatives().iter().zip(1..) {
            let name = format!("alternative {number}");
            check(placements, answer.value().or(is_scored.then_some(value)))
                .map_err(|cause| Rejection::new(format!("in {name}, {cause}")))?;
            if let Some(earlier) = seen.insert(in_order(placements, is_tiling), name) {
                return Err(Rejection::new(format!("alternative {number} repeats {earlier}")));
            }
        }
        Ok(value)
    }
}

#[exact]
fn with_bonuses(value: u64, bonuses: i128) -> Result<u64, Rejection> {
    let worth = i128::from(value) + bonuses;
    require!(worth >= 0, "the pieces are worth {worth}, and no answer's value is below 0");
    Ok(worth as u64)
}

/// An answer may be to the puzzle with a symmetry added, if it says so; the verdict repeats it.
pub(crate) fn forced_symmetry(
    puzzle: &Puzzle,
    answer: &Answer,
) -> Result<Option<Symmetry>, Rejection> {
    if let (Some(asked), Some(given)) = (puzzle.symmetry(), answer.symmetry()) {
        let (wanted, stated) = (symmetry_name(asked), symmetry_name(given));
        require!(asked == given, "the puzzle forces {wanted} symmetry, and the answer {stated}");
    }
    require!(
        answer.symmetry().is_none() || puzzle.lists_cells(),
        "the answer has a symmetry, which these boxes cannot be held to"
    );
    let lists_cells =
        |all: &[Placement]| all.iter().all(|it| !it.cells().is_empty() || it.at().is_none());
    let symmetry = puzzle.symmetry().or(answer.symmetry());
    require!(
        symmetry.is_none()
            || lists_cells(answer.placements())
                && answer.alternatives().iter().all(|it| lists_cells(it)),
        "under a symmetry, each placement needs its `cells`"
    );
    Ok(symmetry)
}

/// What tells a placement from another.
type Identity<'a> = ([&'a [Cell]; 2], &'a str, Option<&'a [u8]>, Option<[[u64; 3]; 2]>);

fn in_order(placements: &[Placement], tells_colors: bool) -> Vec<Identity<'_>> {
    let extent = |it: &Placement| {
        let extent = it.at().zip(it.size()).filter(|_| it.cells().is_empty());
        extent.map(|(at, size)| [at, size].map(|lengths| lengths.map(f64::to_bits)))
    };
    let keys = placements.iter().map(|it| {
        ([it.cells(), it.reach()], it.piece(), it.colors().filter(|_| tells_colors), extent(it))
    });
    let mut sorted: Vec<_> = keys.collect();
    sorted.sort_unstable();
    sorted
}
