//! The smallest board: which boards are worth a search, and whether an answer has dealt with each.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use tilewright_model::limits::MAX_CELLS;
use tilewright_model::{Answer, Command, Fit, Grid, Orient, Puzzle, Status};

use crate::boxes::sizes;
use crate::effort::{Effort, Host};
use crate::evidence::concluded;
use crate::exact::{Totals, exact, squared};
use crate::table::gcd;
use crate::verdict::{Rejection, Verdict, counted, require};

/// Rows, columns and layers.
pub type Size = [usize; 3];

/// The boards that have the area for the pieces, and the sides for each. Of those that differ
/// by a turn which all pieces can make too, it has the one whose sides rise.
pub struct Boards {
    fit: Fit,
    /// The sides that may be swapped: the first so many.
    swappable: usize,
    /// The boxes round the forms of each piece that must be used.
    needed: Vec<Vec<[i64; 3]>>,
    /// The cells of those pieces.
    least: usize,
    /// In a tiling, the other cells are a multiple of this.
    step: usize,
}

#[exact]
impl Boards {
    /// For the pieces of a puzzle.
    pub fn new(puzzle: &Puzzle, fit: Fit) -> Self {
        let mut boards = Self { fit, swappable: 3, needed: Vec::new(), least: 0, step: 0 };
        for piece in puzzle.pieces().iter().map(|piece| fit.copies_of(piece)) {
            let cells = piece.shape().volume() as usize;
            boards.least += cells * piece.min_count() as usize;
            let is_square = piece.shape().grid() == Grid::Square;
            boards
                .needed
                .extend((piece.min_count() > 0 && is_square).then(|| sizes(&piece, fit.is_box)));
            if piece.count().is_none() {
                boards.step = gcd(boards.step, cells);
            }
            boards.swappable = boards.swappable.min(match piece.orient() {
                _ if !is_square => 0,
                Orient::Rotate | Orient::Flip if fit.is_box => 3,
                Orient::Rotate | Orient::Flip | Orient::Upright => 2,
                _ => 0,
            });
        }
        boards
    }

    /// The volumes that a board may have, up to the limit on any board.
    pub fn volumes(&self) -> RangeInclusive<usize> {
        self.least.max(1)..=if self.is_one_volume() { self.least } else { MAX_CELLS }
    }

    /// Whether the pieces must tile the board, and all have a count.
    pub fn is_one_volume(&self) -> bool {
        self.fit.exact && self.step == 0
    }

    /// The most compact first.
    pub fn of_volume(&self, volume: usize) -> Vec<Size> {
        let is_a_power = match self.fit.is_box {
            true => {
                (1usize..).map(|side| side * side * side).find(|&cube| cube >= volume)
                    == Some(volume)
            }
            false => squared(volume.isqrt()) == volume,
        };
        if self.fit.square && !is_a_power
            || self.fit.exact && !(volume - self.least).is_multiple_of(self.step)
        {
            return Vec::new();
        }
        let small = (1..=volume.isqrt()).filter(|&side| volume.is_multiple_of(side));
        let mut sides: Vec<_> = small.flat_map(|side| [side, volume / side]).collect();
        sides.dedup();
        let floors =
            sides.iter().flat_map(|&rows| sides.iter().map(move |&columns| [rows, columns]));
        let sizes = floors.filter(|&[rows, columns]| volume.is_multiple_of(rows * columns));
        let mut sizes: Vec<_> =
            sizes.map(|[rows, columns]| [rows, columns, volume / rows / columns]).collect();
        sizes.retain(|&size| {
            self.is_of_the_kind(size)
                && size[..self.swappable].is_sorted()
                && self.has_the_sides(size)
        });
        sizes.sort_by_key(|&size| (size.into_iter().total(), size));
        sizes
    }

    /// Whether what rules out the one board rules out the other.
    pub fn rules_out(&self, one: Size, other: Size) -> bool {
        if self.fit.exact { one == other } else { (0..3).all(|axis| other[axis] <= one[axis]) }
    }

    fn is_of_the_kind(&self, size: Size) -> bool {
        let sides = &size[..2 + usize::from(self.fit.is_box)];
        (self.fit.is_box || size[2] == 1)
            && (!self.fit.square || sides.iter().all(|&side| side == size[0]))
    }

    fn has_the_sides(&self, size: Size) -> bool {
        let fits = |form: &[i64; 3]| (0..3).all(|axis| form[axis] as usize <= size[axis]);
        self.needed.iter().all(|forms| forms.iter().any(fits))
    }
}

/// Such as `15x27` or `3x4x5`.
#[exact]
pub fn size_name(size: Size, fit: Fit) -> String {
    Vec::from_iter(size[..2 + usize::from(fit.is_box)].iter().map(usize::to_string)).join("x")
}

/// `on_board` checks an answer to a puzzle that has one.
#[exact]
pub(crate) fn verify(
    puzzle: &Puzzle,
    own: Fit,
    answer: &Answer,
    host: &dyn Host,
    on_board: fn(&Puzzle, &Answer, &dyn Host) -> Result<Verdict, Rejection>,
) -> Result<Verdict, Rejection> {
    let fit = asked(own, answer)?;
    let boards = Boards::new(puzzle, fit);
    let on_size = |answer: &Answer| {
        let size = answer
            .size()
            .ok_or_else(|| Rejection::new("the puzzle has no board, and the answer no `size`"))?;
        let name = size_name(size, fit);
        require!(boards.is_of_the_kind(size), "{name} is not the kind of board that is asked for");
        require!(
            answer.without().is_empty() || !fit.exact && answer.status() == Status::Impossible,
            "on {name}, pieces are left out"
        );
        let fitted = puzzle
            .fitted(fit, size, answer.without(), answer.command().unwrap_or(Command::Tile))
            .map_err(|error| Rejection::new(error.to_string()))?;
        let verdict = on_board(&fitted, answer, host)
            .map_err(|cause| Rejection::new(format!("on {name}, {cause}")))?;
        Ok::<_, Rejection>((size, verdict))
    };
    let (mut verdict, smaller) = match answer.status() {
        Status::Solved => {
            let (size, _) = on_size(answer)?;
            let (name, pieces) =
                (size_name(size, fit), counted(answer.placements().len(), "piece"));
            let how = if fit.exact { "tiled by" } else { "holding" };
            (
                Verdict::new(format!("Legal: {name}, {how} {pieces}")),
                size.into_iter().multiplied() - 1,
            )
        }
        Status::Impossible if boards.is_one_volume() => (Verdict::empty(), MAX_CELLS),
        Status::Unknown => (
            Verdict::new("Nothing is placed: the search stopped before it had an answer")
                .left_open(),
            0,
        ),
        _ => {
            return Err(Rejection::new(
                "`fit` is solved or unknown, and impossible only if all pieces have counts and must tile",
            ));
        }
    };
    let (mut refuted, mut unproved) = (Vec::new(), 0);
    for other in answer.ruled_out() {
        require!(
            other.status() == Status::Impossible,
            "a board that is ruled out is not `impossible`"
        );
        let (size, own) = on_size(other)?;
        if let Some(limit) = own.stopped_by() {
            return Ok(verdict.stopped(limit));
        }
        refuted.push(size);
        unproved += usize::from(!own.is_proved());
    }
    if unproved > 0 {
        verdict = verdict.on_search(format!("{} ruled out", counted(unproved, "board")));
    }
    concluded(verdict, |verdict| {
        let (effort, open, mut left_open) =
            (Effort::new(host, 0), HashSet::<Size>::from_iter(answer.open_sizes()), 0);
        for volume in boards.volumes().take_while(|&volume| volume <= smaller) {
            effort.spend(volume.isqrt() + refuted.len())?;
            for size in boards.of_volume(volume) {
                if !refuted.iter().any(|&one| boards.rules_out(one, size)) {
                    let name = size_name(size, fit);
                    require!(
                        answer.fit().is_none() || open.contains(&size),
                        "{name} is neither ruled out nor left open"
                    );
                    left_open += 1;
                }
            }
        }
        let kind = [["rectangle", "square"], ["box", "cube"]][usize::from(fit.is_box)]
            [usize::from(fit.square)];
        Ok(match answer.status() {
            _ if left_open > 0 => verdict
                .and(format!("Not ruled out: {}", counted(left_open, "smaller board")))
                .left_open(),
            _ if !verdict.is_proved() => verdict,
            Status::Solved => {
                verdict.and(format!("Optimal by certificate: no smaller {kind} will do"))
            }
            _ => verdict.and(format!("Impossible by certificate: the pieces tile no {kind}")),
        })
    })
}

/// An answer may be to the puzzle with more asked of the board, if it says so; the verdict names the kind.
fn asked(own: Fit, answer: &Answer) -> Result<Fit, Rejection> {
    let mut fit = answer.fit().unwrap_or(own);
    fit.is_box |= answer.size().is_some_and(|size| size[2] > 1);
    let rules = [
        ("square", own.square, fit.square),
        ("exact", own.exact, fit.exact),
        ("box", own.is_box, fit.is_box),
    ];
    match rules.into_iter().find(|&(_, asked, given)| asked && !given) {
        Some((key, ..)) => Err(Rejection::new(format!(
            "the puzzle asks for `{key}`, and the answer does not have it"
        ))),
        None => Ok(fit),
    }
}
