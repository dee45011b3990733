//! Checks an answer for the smallest board: whether it has ruled out every smaller one.

use tilewright_model::limits::{MAX_CELLS, MAX_FIT_CELLS};
use tilewright_model::{
    Answer, Command, Detail, Fit, Fitting, Grid, Layouts, Orient, Outcome, Piece, Puzzle, Sides,
    Status,
};

use crate::boxes::{open_board, sizes};
use crate::claims::refuse_misplaced;
use crate::effort::{Checked, Effort, Host};
use crate::evidence::concluded;
use crate::exact::{Totals, exact};
use crate::holes::empty_cells;
use crate::rules::Part;
use crate::table::gcd;
use crate::verdict::{Rejection, Verdict, counted, require};

/// Rows, columns and layers.
type Size = [usize; 3];

fn in_cells(puzzle: &Puzzle, sides: Sides) -> Result<Size, Rejection> {
    let size = puzzle.cells_of(sides).filter(|size| !size.contains(&0));
    size.ok_or_else(|| Rejection::new("a side of a board is 0, or finer than the pieces' sides"))
}

/// The answer's board, and those that tie with it.
fn boards(puzzle: &Puzzle, answer: &Answer) -> Result<Vec<Size>, Rejection> {
    let (size, ties) = (answer.fitting().and_then(|it| Some((it.size?, &it.ties))))
        .ok_or_else(|| Rejection::new("the puzzle has no board, and the answer no `size`"))?;
    [&size].into_iter().chain(ties.iter().flatten()).map(|&sides| in_cells(puzzle, sides)).collect()
}

/// If so, `exhaustive` speaks of boards, and is held against those.
fn lists_ties(answer: &Answer) -> bool {
    answer.status() == Status::Solved && answer.fitting().is_some_and(|it| it.ties.is_some())
}

/// Lends `check` the puzzle on the answer's board, and the answer without what it says of boards; and
/// before that, each board that ties with its own layout.
#[exact]
pub(crate) fn on_its_size<T>(
    puzzle: &Puzzle,
    fit: Fit,
    answer: &Answer,
    check: impl Fn(&Puzzle, &Answer) -> Result<T, Rejection>,
) -> Result<T, Rejection> {
    let boards = boards(puzzle, answer)?;
    let (size, ties, name) = (boards[0], &boards[1..], puzzle.size_name(boards[0]));
    let without = answer.fitting().map_or(&[][..], |it| &it.without);
    require!(
        without.is_empty() || !fit.exact && answer.status() == Status::Impossible,
        "on {name}, pieces are left out"
    );
    require!(answer.symmetry().is_none(), "`fit` forces no symmetry");
    let on = |size: Size, mut plain: Answer| {
        let name = puzzle.size_name(size);
        require!(is_of_the_kind(size, fit), "{name} is not the kind of board that is asked for");
        let is_laid_load = puzzle.is_load() && plain.status() == Status::Solved;
        let is_packing = is_laid_load || answer.command() == Some(Command::Pack);
        let fitted = puzzle.fitted(fit, size, without, is_packing);
        let fitted = fitted.map_err(|error| Rejection::new(error.to_string()))?;
        // A board with no cells cannot leave them optional, nor can that of a load, so there the layout is a packing.
        if let Outcome::Solved(layouts) = &plain.solution().outcome
            && (is_laid_load || !fitted.board().is_drawn())
        {
            plain = Answer::new(Command::Pack, Outcome::Feasible(layouts.clone()).into());
        }
        check(&fitted, &plain).map_err(|cause| Rejection::new(format!("on {name}, {cause}")))
    };
    let mut plain = answer.clone();
    let solution = plain.solution_mut();
    (solution.detail, solution.bound) = (Detail::None, None);
    let mut layouts_of_ties = Vec::new();
    if let Some(layouts) = solution.layouts_mut() {
        let (value, stated) = (volume(size) / volume_per_value(fit), layouts.value.take());
        require!(
            stated.is_none_or(|it| it == value),
            "the value is not that of {name}, which is {value}"
        );
        layouts.exhaustive.take_if(|_| lists_ties(answer));
        if !ties.is_empty() {
            layouts_of_ties = std::mem::take(&mut layouts.alternatives);
        }
    }
    require!(ties.len() == layouts_of_ties.len(), "each board that ties needs one alternative");
    for (at, (&tie, placements)) in ties.iter().zip(layouts_of_ties).enumerate() {
        let is_new = volume(tie) == volume(size) && !boards[..=at].contains(&tie);
        require!(is_new, "{} is no other board as small as {name}", puzzle.size_name(tie));
        let layouts = Layouts { placements, ..Layouts::default() };
        on(tie, Answer::new(Command::Tile, Outcome::Solved(layouts).into()))?;
    }
    on(size, plain)
}

/// `on_board` checks an answer to a puzzle that has one.
#[exact]
pub(crate) fn verify(
    puzzle: &Puzzle,
    fit: Fit,
    answer: &Answer,
    host: &dyn Host,
    on_board: fn(&Puzzle, &Answer, &dyn Host) -> Result<Verdict, Rejection>,
) -> Result<Verdict, Rejection> {
    Part::Fit.require_known(puzzle)?;
    // Boxes have a staircase of boards instead, and no limit on their cells.
    let needs = puzzle.fit_boxing().is_none().then(|| Needs::new(puzzle, fit)).transpose()?;
    let tiled_cells = needs.as_ref().filter(|it| fit.exact && it.step == 0).map(|it| it.cells);
    let on_size =
        |answer| on_its_size(puzzle, fit, answer, |puzzle, it| on_board(puzzle, it, host));
    // Every board with less volume than `end` must be dealt with.
    let (mut verdict, end) = match (answer.status(), answer.size()) {
        (Status::Solved, _) => {
            let (verdict, size) = (on_size(answer)?, boards(puzzle, answer)?[0]);
            let (name, pieces) =
                (puzzle.size_name(size), counted(answer.placements().len(), "piece"));
            let how = if fit.exact { "tiled by" } else { "holding" };
            (verdict.headed(format!("Legal: {name}, {how} {pieces}")), volume(size))
        }
        (Status::Impossible, None) if let Some(cells) = tiled_cells => {
            (Verdict::empty(), cells + 1)
        }
        (Status::Unknown, None) => {
            let verdict =
                Verdict::new("Nothing is placed: the search stopped before it had an answer");
            (verdict.left_open(), answer.bound().unwrap_or(0) * volume_per_value(fit))
        }
        _ => {
            return Err(Rejection::new(
                "`fit` is solved or unknown, and impossible only if all pieces have counts and must tile",
            ));
        }
    };
    require!(
        answer.fitting().is_none_or(|it| it.without.is_empty()),
        "only a board that is ruled out has a `without`"
    );
    require!(answer.symmetry().is_none(), "`fit` forces no symmetry");
    require!(
        answer.status() == Status::Solved || matches!(answer.command(), None | Some(Command::Tile)),
        "an answer of `fit` with no layout has the command `tile`"
    );
    if let Some(key) = other_question(fit, answer) {
        let finding = format!(
            "Not proved: the answer is to another question, as `{key}` is not the puzzle's"
        );
        return Ok(verdict.and(finding).left_open());
    }
    if answer.status() != Status::Solved && answer.has_certificate() {
        verdict =
            verdict.and("Not checked, as it is for no one board: the answer's own certificate");
    }
    let (mut refuted, mut unproved) = (Vec::new(), 0);
    for other in answer.ruled_out() {
        refuse_misplaced(puzzle, other)?;
        require!(
            other.status() == Status::Impossible,
            "a board that is ruled out is not `impossible`"
        );
        let own = on_size(other)?;
        let Some(Fitting { kind: None, size: Some(size), ties: _, open, ruled_out, without: _ }) =
            other.fitting()
        else {
            return Err(Rejection::new("a board that is ruled out has a `fit` of its own"));
        };
        require!(
            open.is_empty() && ruled_out.is_empty(),
            "a board that is ruled out speaks of others"
        );
        if let Some(limit) = own.stopped_by() {
            return Ok(verdict.stopped(limit));
        }
        refuted.push(in_cells(puzzle, *size)?);
        unproved += usize::from(!own.is_proved());
    }
    if unproved > 0 {
        verdict = verdict.on_search(format!("{} ruled out", counted(unproved, "board")));
    }
    let claimed = claimed_volume(puzzle, fit, answer, end)?;
    require!(
        needs.is_none() || claimed <= Some(MAX_CELLS as u64),
        "the bound is past the limit of any board"
    );
    require!(
        answer.status() == Status::Solved || answer.ties().next().is_none(),
        "only a board that holds the pieces has ties"
    );
    concluded(verdict, |mut verdict| {
        let effort = Effort::new(host, 0);
        let open = |end: u64, refuted: &[Size]| match &needs {
            Some(needs) => needs.least_open(end, refuted, &effort),
            None => open_board(puzzle, fit, end, refuted, &effort),
        };
        if let Some(size) = open(claimed.unwrap_or(end), &refuted)? {
            let name = puzzle.size_name(size);
            require!(claimed.is_none(), "{name} is neither ruled out nor left open");
            return Ok(verdict
                .and(format!("Not ruled out: {name}, and perhaps larger boards"))
                .left_open());
        }
        let is_all = claimed.is_none_or(|it| it == end);
        if answer.exhaustive() == Some(true) && lists_ties(answer) {
            refuted.extend(boards(puzzle, answer)?);
            if !is_all || open(end + 1, &refuted)?.is_some() {
                verdict = verdict.on_search("no other board is as small".to_owned());
            }
        }
        Ok(conclude(fit, answer, verdict, is_all))
    })
}

/// The volume below which the answer says that no board will do, if it says so of any up to `end`.
#[exact]
fn claimed_volume(
    puzzle: &Puzzle,
    fit: Fit,
    answer: &Answer,
    end: u64,
) -> Result<Option<u64>, Rejection> {
    let bound = answer.bound().map(|bound| bound * volume_per_value(fit));
    if let Some((stated, bound)) =
        answer.bound().zip(bound).filter(|_| answer.status() == Status::Solved)
    {
        require!(
            bound <= end,
            "the value {} is below the stated bound {stated}",
            end / volume_per_value(fit)
        );
    }
    // An answer that leaves no board open is the smallest.
    let open = answer.fitting().into_iter().flat_map(|it| &it.open);
    let open = open.map(|&sides| in_cells(puzzle, sides)).collect::<Result<Vec<_>, _>>()?;
    // Boxes may leave too many open for a list to have the least, so there the bound alone speaks.
    let listed = match open.into_iter().map(volume).min() {
        Some(_) if bound.is_some() && puzzle.fit_boxing().is_some() => None,
        least => least.or(answer.fit().map(|_| end)),
    };
    Ok(bound.max(listed).map(|claimed| claimed.min(end)))
}

/// For an answer whose claims hold. `is_all` says that those rule out every smaller board.
fn conclude(fit: Fit, answer: &Answer, verdict: Verdict, is_all: bool) -> Verdict {
    let kind = [["rectangle", "square"], ["box", "cube"]][usize::from(fit.is_box)]
        [usize::from(fit.square)];
    let (kind, less) = if fit.width.is_some() { ("roll", "shorter") } else { (kind, "smaller") };
    match (answer.status(), answer.bound()) {
        (Status::Solved, None) | (Status::Impossible, _) if !is_all => {
            verdict.and("Not ruled out: the boards that are left open").left_open()
        }
        _ if !verdict.is_proved() => verdict,
        (Status::Solved, Some(bound)) if !is_all => {
            verdict.and(format!("Bound by certificate: no {kind} of less than {bound} will do"))
        }
        (Status::Solved, _) => {
            verdict.and(format!("Optimal by certificate: no {less} {kind} will do"))
        }
        _ => verdict.and(format!("Impossible by certificate: the pieces tile no {kind}")),
    }
}

/// The value of a roll is its length, and that of any other board its volume.
#[exact]
fn volume_per_value(fit: Fit) -> u64 {
    fit.width.unwrap_or(1) as u64
}

/// A key of `fit` in which the answer differs from the puzzle, which alone sets the question.
fn other_question(own: Fit, answer: &Answer) -> Option<&'static str> {
    let given = answer.fit().filter(|&given| given != own)?;
    let keys = [
        ("square", own.square != given.square),
        ("exact", own.exact != given.exact),
        ("box", own.is_box != given.is_box),
        ("width", own.width != given.width),
    ];
    Some(keys.into_iter().find(|&(_, differs)| differs).map_or("fit", |(key, _)| key))
}

#[exact]
fn volume(size: Size) -> u64 {
    size.into_iter().map(|side| side as u64).multiplied()
}

fn is_of_the_kind([rows, columns, layers]: Size, fit: Fit) -> bool {
    (fit.is_box || layers == 1)
        && fit.width.is_none_or(|width| rows == width)
        && (!fit.square || rows == columns && (!fit.is_box || rows == layers))
}

/// What the pieces ask of any board, with no search.
struct Needs {
    fit: Fit,
    /// The cells of the copies that must be placed.
    cells: u64,
    /// The same with the holes that they leave empty.
    room: u64,

    /// In a tiling, the other cells are a multiple of this.
    step: u64,
    /// For each piece that must be placed, the boxes round its forms.
    forms: Vec<Vec<[i64; 3]>>,
    /// Every piece can follow the board when so many of its first sides change places.
    swappable: usize,
}

#[exact]
impl Needs {
    fn new(puzzle: &Puzzle, fit: Fit) -> Result<Self, Rejection> {
        let pieces = Vec::from_iter(puzzle.pieces().iter().map(|piece| fit.copies_of(piece)));
        let size = |piece: &Piece| piece.shape().volume() as u64;
        let cells = pieces.iter().map(|piece| size(piece) * u64::from(piece.min_count())).total();
        require!(cells <= MAX_FIT_CELLS as u64, "the copies together are past the limit of `fit`");
        let step = pieces.iter().filter(|piece| piece.count().is_none()).map(size).fold(0, gcd);
        let on_squares = puzzle.board().grid() == Grid::Square;
        let needed = pieces.iter().filter(|piece| on_squares && piece.min_count() > 0);
        let mut forms = Vec::from_iter(needed.map(|piece| sizes(piece, fit.is_box)));
        forms.sort_unstable();
        forms.dedup();
        let all = |allowed: &[Orient]| {
            on_squares
                && fit.width.is_none()
                && pieces.iter().all(|it| allowed.contains(&it.orient()))
        };
        let swappable = if fit.is_box && all(&[Orient::Rotate, Orient::Flip]) {
            3
        } else if all(&[Orient::Rotate, Orient::Flip, Orient::Upright]) {
            2
        } else {
            0
        };
        let room = cells + if fit.exact { 0 } else { empty_cells(&pieces, fit.is_box) };

        Ok(Self { fit, cells, room, step, forms, swappable })
    }

    /// The board of least volume, below `end`, that neither these needs nor a refuted board rule out.
    fn least_open(
        &self,
        mut end: u64,
        refuted: &[Size],
        effort: &Effort<'_>,
    ) -> Checked<Option<Size>> {
        let mut least = None;
        let mut layers = 1;
        while layers < end && (layers == 1 || self.fit.is_box) {
            let mut rows = 1;
            while rows * layers < end {
                let across = rows * layers;
                let mut columns = self.room.div_ceil(across).max(1);
                effort.spend(1)?;
                while across * columns < end {
                    let size = [rows, columns, layers].map(|side| side as usize);
                    effort.spend(1 + refuted.len())?;
                    if self.allow(size) && !refuted.iter().any(|&other| self.rules_out(other, size))
                    {
                        (least, end) = (Some(size), across * columns);
                    }
                    columns += 1;
                }
                rows += 1;
            }
            layers += 1;
        }
        Ok(least)
    }

    fn allow(&self, size: Size) -> bool {
        let fits = |form: &[i64; 3]| (0..3).all(|axis| form[axis] as usize <= size[axis]);
        is_of_the_kind(size, self.fit)
            && size[..self.swappable].is_sorted()
            && (!self.fit.exact || (volume(size) - self.cells).is_multiple_of(self.step))
            && self.forms.iter().all(|forms| forms.iter().any(fits))
    }

    /// Whether what rules out the one board rules out the other.
    fn rules_out(&self, one: Size, other: Size) -> bool {
        if self.fit.exact { one == other } else { (0..3).all(|axis| other[axis] <= one[axis]) }
    }
}
