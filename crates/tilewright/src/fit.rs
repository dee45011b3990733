//! `fit`: the smallest board for some pieces.
//!
//! Each board is a question for `tile` or `pack`. They are asked in rounds, with more work for each and
//! more boards every round: the smallest that are open, and some on the way up to the best so far.

use tilewright_check::fit::{Boards, Size};
use tilewright_engine::run::Control;
use tilewright_model::Subject;
use tilewright_model::boxes::Boxing;
use tilewright_model::limits::MAX_FIT_CELLS;

use crate::run::{Halt, Run};
use crate::{Answer, Command, Error, Fit, Limit, Options, Placement, Progress, Puzzle, Status};

/// The work for a board in the first round, and for each of its cells; and the factor for each next round.
const FIRST_STEPS: u64 = 200_000;
const FIRST_STEPS_PER_CELL: u64 = 2000;
const ROUND_GROWTH: u64 = 3;
const FIRST_BOARDS: usize = 16;
/// Until there is an answer, the volume also goes up by so many parts in a hundred, which double.
const FIRST_LEAP: usize = 20;

/// Finds the rectangle of least area, or the box of least volume, that holds the pieces or that they tile.
///
/// Each piece has its `count` of copies. The answer is a tiling with the board's [`Answer::size`]. After
/// a limit, [`Answer::open_sizes`] has the smaller boards that may still do. With unlimited copies that
/// tile nothing, only a limit ends the search.
///
/// ```
/// use tilewright::{Fit, Options, Piece, Puzzle};
///
/// let squares = ["1x1", "2x2", "3x3", "4x4"].into_iter().filter_map(Piece::builtin);
/// let puzzle = Puzzle::to_fit(Fit::default()).pieces(squares).build()?;
/// assert_eq!(tilewright::fit(&puzzle, &Options::new())?.size(), Some([5, 7, 1]));
/// # Ok::<(), tilewright::Error>(())
/// ```
///
/// # Errors
///
/// The puzzle has a board, or its pieces have more than 100,000 cells in all.
pub fn fit(puzzle: &Puzzle, options: &Options) -> Result<Answer, Error> {
    let refuse = |message: &str| Err(Error::about(Subject::Key("fit"), message));
    let Some(fit) = puzzle.fit() else {
        return refuse("`fit` finds the board, so the puzzle may have none");
    };
    let boards = Boards::new(puzzle, fit);
    if *boards.volumes().start() > MAX_FIT_CELLS {
        return refuse("the copies together are past the limit of 100,000 cells for `fit`");
    }
    if puzzle.pieces().iter().all(|piece| piece.count() == Some(0)) {
        return refuse("there is nothing to fit: every `count` is 0");
    }
    let (run, control) = Run::start(options);
    let mut asking = Options::new().first(true).certificate(options.certificate);
    asking.steps_only = true;
    let mut fitter = Fitter {
        puzzle,
        fit,
        boards,
        asking,
        run: &run,
        best: None,
        ruled_out: Vec::new(),
        tried: 0,
        left_out: Default::default(),
    };
    let limit = fitter.search(&control).err().map(Halt::limit).transpose()?;
    Ok(fitter.answer(limit))
}

struct Fitter<'a> {
    puzzle: &'a Puzzle,
    fit: Fit,
    boards: Boards,
    asking: Options,
    run: &'a Run,
    best: Option<Answer>,
    ruled_out: Vec<Answer>,
    /// The largest volume that was tried in its turn.
    tried: usize,
    /// For each board, how many of the smallest pieces are not yet known to fit beside the others.
    left_out: foldhash::HashMap<Size, usize>,
}

fn volume(size: Size) -> usize {
    size.iter().product()
}

impl Fitter<'_> {
    fn search(&mut self, control: &Control) -> Result<(), Halt> {
        for round in 0.. {
            let smallest: Vec<_> = self.open_from(0).take(FIRST_BOARDS << round.min(12)).collect();
            for (at, &size) in smallest.iter().enumerate() {
                self.tried = self.tried.max(volume(size));
                self.ask(size, round, control)?;
                if at == 0 && !self.fit.exact {
                    self.leap_from(volume(size) + 1, round, control)?;
                }
            }
            if smallest.is_empty() {
                break;
            }
        }
        Ok(())
    }

    /// Tries compact boards: ever larger ones until there is an answer, and then halfway to the best so far.
    fn leap_from(&mut self, mut low: usize, round: u32, control: &Control) -> Result<(), Halt> {
        let mut leap = FIRST_LEAP;
        loop {
            let next = self.best_volume().map_or(low + low * leap / 100, |best| low.midpoint(best));
            let mut boards = self.open_from(next.max(low)).peekable();
            let Some(first) = boards.peek().copied().map(volume) else { return Ok(()) };
            let near = boards.take_while(|&size| volume(size) <= first + first.isqrt() / 2);
            let size =
                near.min_by_key(|size| size.iter().sum::<usize>()).expect("the first is near");
            if !self.ask(size, round, control)? {
                (low, leap) = (volume(size) + 1, 2 * leap);
            }
        }
    }

    fn best_volume(&self) -> Option<usize> {
        self.best.as_ref().and_then(Answer::size).map(volume)
    }

    fn is_open(&self, size: Size) -> bool {
        self.best_volume().is_none_or(|best| volume(size) < best)
            && !self
                .ruled_out
                .iter()
                .filter_map(Answer::size)
                .any(|other| self.boards.rules_out(other, size))
    }

    fn open_from(&self, least: usize) -> impl Iterator<Item = Size> + '_ {
        let volumes = self.boards.volumes();
        let volumes = least.max(*volumes.start())..self.best_volume().unwrap_or(volumes.end() + 1);
        volumes.flat_map(|volume| self.boards.of_volume(volume)).filter(|&size| self.is_open(size))
    }

    /// Says whether the pieces were found to fit.
    fn ask(&mut self, size: Size, round: u32, control: &Control) -> Result<bool, Halt> {
        if !self.is_open(size) {
            return Ok(false);
        }
        let steps = (FIRST_STEPS + FIRST_STEPS_PER_CELL * volume(size) as u64)
            .saturating_mul(ROUND_GROWTH.saturating_pow(round));
        let answer = self.settle(size, steps, control)?;
        let fits = answer.as_ref().is_some_and(|it| !it.placements().is_empty());
        match answer {
            Some(answer) if fits => {
                self.best =
                    Some(Answer::tiling(answer.placements().to_vec()).with_size(size, self.fit))
            }
            Some(answer) if answer.status() == Status::Impossible => {
                self.ruled_out.retain(|other| {
                    !other.size().is_some_and(|other| self.boards.rules_out(size, other))
                });
                self.ruled_out.push(answer.with_reason_cells(Vec::new()).with_size(size, self.fit));
            }
            _ => {}
        }
        self.run.report(|| {
            let [value, bound] = [self.best_volume(), self.open_from(0).next().map(volume)]
                .map(|it| it.map(|it| it as u64));
            Progress { value, bound, ..Progress::default() }
        });
        // A board that is settled at a glance books nothing by itself.
        control
            .spend(FIRST_STEPS_PER_CELL / 10 * volume(size) as u64 + self.ruled_out.len() as u64)?;
        Ok(fits)
    }

    /// A tiling or a packing, the reason that there is none, or nothing if that takes more than `steps`.
    fn settle(
        &mut self,
        size: Size,
        steps: u64,
        control: &Control,
    ) -> Result<Option<Answer>, Halt> {
        let packed =
            if self.fit.exact { None } else { self.pack_largest_first(size, steps, control)? };
        if packed.is_some() {
            return Ok(packed);
        }
        let board = self.puzzle.fitted(self.fit, size, &[], Command::Tile)?;
        match crate::tile::one(&board, &self.asking, &control.phase(steps)) {
            Err(Halt::Limit(_)) => Ok(None),
            outcome => outcome.map(Some),
        }
    }

    /// Most often the largest pieces are what does not fit, and they alone are far sooner searched.
    fn pack_largest_first(
        &mut self,
        size: Size,
        steps: u64,
        control: &Control,
    ) -> Result<Option<Answer>, Error> {
        let mut pieces = Vec::from_iter(self.puzzle.pieces());
        pieces.sort_by_key(|piece| piece.shape().volume());
        let starts_a_size =
            |&at: &usize| at == 0 || pieces[at].shape().volume() > pieces[at - 1].shape().volume();
        let ((silent, _), left_out) =
            (Run::start(&self.asking), self.left_out.entry(size).or_insert(pieces.len()));
        for first in (0..*left_out).rev().filter(starts_a_size) {
            let without =
                Vec::from_iter(pieces[..first].iter().map(|piece| piece.name().to_owned()));
            let board = self.puzzle.fitted(self.fit, size, &without, Command::Pack)?;
            let answer = crate::pack::within(&board, &self.asking, &silent, control.phase(steps))?;
            match answer.status() {
                Status::Unknown => break,
                Status::Impossible => return Ok(Some(answer.even_without(without))),
                _ if first == 0 => {
                    // The answer is checked on cells, however large the boxes.
                    let listing =
                        board.boxing().map(|boxing| Boxing { lists_cells: true, ..boxing });
                    let listed = |it: &Placement| {
                        listing.iter().fold(it.clone(), |it, boxing| boxing.restated(it))
                    };
                    return Ok(Some(Answer::tiling(
                        answer.placements().iter().map(listed).collect(),
                    )));
                }
                _ => *left_out = first,
            }
        }
        Ok(None)
    }

    fn answer(mut self, limit: Option<Limit>) -> Answer {
        let best = self.best_volume();
        let open: Vec<_> = self
            .open_from(0)
            .take_while(|&size| best.is_some() || volume(size) <= self.tried)
            .collect();
        let is_settled = self.open_from(0).next().is_none();
        let answer =
            self.best.take().unwrap_or_else(|| match is_settled && self.boards.is_one_volume() {
                true => Answer::impossible(
                    Command::Tile,
                    format!(
                        "the pieces tile no such board of their {} cells",
                        self.boards.volumes().start()
                    ),
                ),
                false => Answer::unknown(Command::Tile),
            });
        self.ruled_out.sort_by_key(|other| other.size().map(|size| (volume(size), size)));
        answer
            .with_other_boards(self.fit, self.ruled_out, &open)
            .with_stopped_by(limit.filter(|_| !is_settled))
    }
}
