//! `fit`: the smallest board for some pieces.
//!
//! The beam finds good boards, and takes turns with the exact search, which asks `tile` or `pack`
//! about one board at a time. The exact search works in rounds. Each round asks about more boards
//! than the last, and gives each more work. It picks the smallest boards that are still open, and a
//! few larger ones up to the best so far.

mod beam;
mod boards;
mod boxes;
mod holes;
mod standing;

use std::time::Duration;

use tilewright_engine::run as engine;
use tilewright_model::boxes::Boxing;
use tilewright_model::grid::Geometry;
use tilewright_model::limits::MAX_FIT_CELLS;
use tilewright_model::{
    Answer, Command, Detail, Error, ErrorKind, Fit, Fitting, Layouts, Limit, Outcome, Piece,
    Placement, Puzzle, Sides, Solution, Status, Subject,
};

use self::beam::{Beam, Found};
use self::boards::{Boards, MOST_LISTED, Size, volume};
pub(crate) use self::boxes::least_board_for_boxes;
pub(crate) use self::standing::least_room_to_stand;
use crate::compile::TableSize;
use crate::job::{Job, Standing};
use crate::options::Options;
use crate::run::Halt;

/// The work for a board in the first round, and for each of its cells; and the factor for each next round.
const FIRST_STEPS: u64 = 200_000;
const FIRST_STEPS_PER_CELL: u64 = 2000;
const ROUND_GROWTH: u64 = 3;
const FIRST_BOARDS: usize = 16;
/// Until there is an answer, the volume also goes up by so many parts in a hundred, which double.
const FIRST_LEAP: usize = 20;
/// The beam gets a step for each of the exact search's when a table has so many entries, and more or
/// fewer in proportion, within these bounds. It also gets so many for each entry before any table is made.
const EVEN_ENTRIES: f64 = 100_000.0;
const BEAM_SHARE: [f64; 2] = [0.1, 20.0];
const HEAD_START: f64 = 5.0;
/// What a table takes for each entry, and for a placement's contacts under a spacing.
const BYTES_PER_ENTRY: u64 = 40;
const BYTES_FOR_CONTACTS: u64 = 2000;
/// About what it takes to build an answer, test it and write it out.
const ANSWER_TIME_PER_CELL: Duration = Duration::from_nanos(1000);

pub(crate) fn least_board(puzzle: &Puzzle, job: &Job<'_>) -> Result<Solution, Halt> {
    let refuse = |message: &str| Err(Error::about(Subject::Key("fit"), message).into());
    let fit = puzzle.fit().expect("only such a puzzle takes this route");
    let boards = Boards::new(puzzle, fit);
    if boards.cells > MAX_FIT_CELLS {
        return refuse("the copies together are past the limit of 100,000 cells for `fit`");
    }
    if puzzle.pieces().iter().all(|piece| piece.count() == Some(0)) {
        return refuse("there is nothing to fit: every `count` is 0");
    }
    if let Some(width) = fit.width {
        let is_too_wide = |piece: &&Piece| {
            let forms = || puzzle.geometry().forms(piece);
            fit.copies_of(piece).min_count() > 0
                && piece.shape().size()[0] > width
                && forms().iter().all(|form| form.size()[0] > width)
        };
        if let Some(piece) = puzzle.pieces().iter().find(is_too_wide) {
            return refuse(&format!(
                "piece {:?} is wider than the roll, however it may lie",
                piece.name()
            ));
        }
    }
    let asking = Options::for_part().first(true).certificate(job.options.certificate);
    let job =
        &job.under(job.control.clone().keeping_back(ANSWER_TIME_PER_CELL * boards.cells as u32));
    let front = (!fit.exact).then(|| beam::pieces(puzzle, fit)).flatten();
    let (beam, best) =
        front.as_ref().map(|front| Beam::start(front, fit, boards.swappable)).unzip();
    let table =
        TableSize::per_cell(puzzle.pieces(), Geometry::new(puzzle.board().grid(), fit.is_box));
    let mut fitter = Fitter {
        beam,
        table,
        exact_steps: 0,
        puzzle,
        fit,
        boards,
        asking,
        job,
        best: best.flatten(),
        ruled_out: Vec::new(),
        tried: 0,
        left_out: Default::default(),
    };
    let limit = fitter.search().err().map(Halt::limit).transpose()?;
    fitter.with_ties(limit)
}

struct Fitter<'a> {
    puzzle: &'a Puzzle,
    fit: Fit,
    boards: Boards,
    asking: Options,
    job: &'a Job<'a>,
    beam: Option<Beam<'a>>,
    table: TableSize,
    exact_steps: u64,
    best: Option<Found>,
    ruled_out: Vec<Answer>,
    /// The largest volume that was tried in its turn.
    tried: usize,
    /// For each board, how many of the smallest pieces are not yet known to fit beside the others.
    left_out: foldhash::HashMap<Size, usize>,
}

enum Settled {
    Holds(Vec<Placement>),
    RuledOut(Box<Answer>),
}

impl Fitter<'_> {
    fn search(&mut self) -> Result<(), Halt> {
        self.post();
        for round in 0.. {
            let smallest: Vec<_> = self.open_from(0).take(FIRST_BOARDS << round.min(12)).collect();
            for (at, &size) in smallest.iter().enumerate() {
                self.tried = self.tried.max(volume(size));
                self.ask(size, round)?;
                if at == 0 && !self.fit.exact && self.beam.as_ref().is_none_or(Beam::is_spent) {
                    self.leap_from(volume(size) + 1, round)?;
                }
            }
            if smallest.is_empty() {
                break;
            }
        }
        Ok(())
    }

    /// Gives the beam its share of the work so far. Where no table fits the memory, that is all of it.
    fn give_beam_its_turn(&mut self) -> Result<(), Halt> {
        let entries = self.table.entries as f64 * self.boards.cells as f64;
        let share = (entries / EVEN_ENTRIES).clamp(BEAM_SHARE[0], BEAM_SHARE[1]);
        let has_table = self.fit.exact || self.has_memory_for(self.boards.cells);
        let due = if has_table {
            share * (HEAD_START * entries + self.exact_steps as f64)
        } else {
            f64::INFINITY
        };
        while let Some(bound) = self.least_open() {
            let best = self.best_volume();
            let Some(beam) =
                self.beam.as_mut().filter(|it| !it.is_spent() && (it.steps as f64) < due)
            else {
                return if has_table { Ok(()) } else { Err(engine::Limit::Memory.into()) };
            };
            let (found, outcome) = beam.round(bound, best, &self.job.control);
            if found.is_some() {
                self.best = found;
                self.post();
            }
            outcome?;
        }
        Ok(())
    }

    fn has_memory_for(&self, volume: usize) -> bool {
        let contacts = if self.puzzle.spacing().is_some() { BYTES_FOR_CONTACTS } else { 0 };
        let per_cell = BYTES_PER_ENTRY * self.table.entries + contacts * self.table.placements;
        per_cell.saturating_mul(volume as u64) <= self.job.control.memory() as u64
    }

    fn post(&self) {
        if self.job.is_heard() {
            let best = self.solution(None);
            self.job.post((best.value(), best.bound), move || best.clone());
        }
    }

    /// Tries compact boards: ever larger ones until there is an answer, and then halfway to the best so far.
    fn leap_from(&mut self, mut low: usize, round: u32) -> Result<(), Halt> {
        let mut leap = FIRST_LEAP;
        loop {
            let next = self.best_volume().map_or(low + low * leap / 100, |best| low.midpoint(best));
            let mut boards = self.open_from(next.max(low)).peekable();
            let Some(first) = boards.peek().copied().map(volume) else { return Ok(()) };
            let near = boards.take_while(|&size| volume(size) <= first + first.isqrt() / 2);
            let size =
                near.min_by_key(|size| size.iter().sum::<usize>()).expect("the first is near");
            if !self.ask(size, round)? {
                (low, leap) = (volume(size) + 1, 2 * leap);
            }
        }
    }

    fn best_volume(&self) -> Option<usize> {
        self.best.as_ref().map(|&(size, _)| volume(size))
    }

    fn is_open(&self, size: Size) -> bool {
        self.best_volume().is_none_or(|best| volume(size) < best)
            && !self
                .ruled_out
                .iter()
                .filter_map(Answer::size)
                .any(|other| self.boards.rules_out(other, size))
    }

    fn least_open(&self) -> Option<usize> {
        self.open_from(0).next().map(volume)
    }

    fn open_from(&self, least: usize) -> impl Iterator<Item = Size> + '_ {
        let volumes = self.boards.volumes();
        let volumes = least.max(*volumes.start())..self.best_volume().unwrap_or(volumes.end() + 1);
        volumes.flat_map(|volume| self.boards.of_volume(volume)).filter(|&size| self.is_open(size))
    }

    /// Says whether the pieces were found to fit.
    fn ask(&mut self, size: Size, round: u32) -> Result<bool, Halt> {
        self.give_beam_its_turn()?;
        if !self.is_open(size) {
            return Ok(false);
        }
        let steps = (FIRST_STEPS + FIRST_STEPS_PER_CELL * volume(size) as u64)
            .saturating_mul(ROUND_GROWTH.saturating_pow(round));
        let (mut fits, before) = (false, self.job.control.spent());
        let settled = match self.settle(size, steps) {
            Err(Halt::Error(error)) if error.kind() == ErrorKind::Memory => {
                return Err(engine::Limit::Memory.into());
            }
            settled => settled?,
        };
        let has_news = settled.is_some();
        match settled {
            Some(Settled::Holds(placements)) => {
                (self.best, fits) = (Some((size, placements)), true)
            }
            Some(Settled::RuledOut(why)) => {
                let is_within = |other| self.boards.rules_out(size, other);
                self.ruled_out.retain(|other| !other.size().is_some_and(is_within));
                self.ruled_out.push(*why);
            }
            None => {}
        }
        if has_news {
            self.post();
        }
        // A board that is settled at a glance books nothing by itself.
        let steps = FIRST_STEPS_PER_CELL / 10 * volume(size) as u64 + self.ruled_out.len() as u64;
        self.job.control.spend(steps)?;
        self.exact_steps += self.job.control.spent() - before;
        Ok(fits)
    }

    /// `None` if that takes more than `steps`.
    fn settle(&mut self, size: Size, steps: u64) -> Result<Option<Settled>, Halt> {
        if !self.fit.exact
            && let Some(settled) = self.pack_largest_first(size, steps)?
        {
            return Ok(Some(settled));
        }

        let board = self.puzzle.fitted(self.fit, size, &[], false)?;
        match crate::tile::one(&board, &self.job.part(&self.asking, self.job.control.phase(steps)))
        {
            Err(Halt::Limit(_)) => Ok(None),
            Err(error) => Err(error),
            Ok(none) if none.layouts().is_none() => {
                Ok(Some(self.rule_out(size, Command::Tile, none, Vec::new())))
            }
            Ok(tiling) => Ok(Some(Settled::Holds(tiling.placements().to_vec()))),
        }
    }

    fn rule_out(
        &self,
        size: Size,
        command: Command,
        mut why: Solution,
        without: Vec<String>,
    ) -> Settled {
        if let Outcome::Impossible(reason) = &mut why.outcome {
            reason.cells.clear();
        }
        let size = Some(Sides::new(size, self.fit));
        why.detail = Detail::Fit(Fitting { size, without, ..Fitting::default() });
        Settled::RuledOut(Box::new(Answer::new(command, why)))
    }

    /// Most often the largest pieces are what does not fit, and they alone are far sooner searched.
    fn pack_largest_first(&mut self, size: Size, steps: u64) -> Result<Option<Settled>, Halt> {
        let mut pieces = Vec::from_iter(self.puzzle.pieces());
        pieces.sort_by_key(|piece| piece.shape().volume());
        let starts_a_size =
            |&at: &usize| at == 0 || pieces[at].shape().volume() > pieces[at - 1].shape().volume();
        let left_out = self.left_out.get(&size).copied().unwrap_or(pieces.len());
        for first in (0..left_out).rev().filter(starts_a_size) {
            let without =
                Vec::from_iter(pieces[..first].iter().map(|piece| piece.name().to_owned()));
            let board = self.puzzle.fitted(self.fit, size, &without, true)?;
            let job = self.job.part(&self.asking, self.job.control.phase(steps));
            let packing = match crate::loads::afresh(&board, &job) {
                Err(Halt::Limit(_)) => break,
                outcome => outcome?,
            };
            match packing.status() {
                Status::Unknown => break,
                Status::Impossible => {
                    return Ok(Some(self.rule_out(size, Command::Pack, packing, without)));
                }
                _ if first == 0 => {
                    // The answer is checked on cells, however large the boxes.
                    let listing =
                        board.boxing().map(|boxing| Boxing { lists_cells: true, ..boxing });
                    let listed = |it: &Placement| {
                        listing.iter().fold(it.clone(), |it, boxing| boxing.restated(it))
                    };
                    return Ok(Some(Settled::Holds(
                        packing.placements().iter().map(listed).collect(),
                    )));
                }
                _ => self.left_out.insert(size, first),
            };
        }
        Ok(None)
    }

    /// The value of a roll is its length, and that of any other board its volume.
    fn standing(&self) -> Standing {
        let value = |volume: usize| (volume / self.fit.width.unwrap_or(1)) as u64;
        let (best, open) = (self.best_volume(), self.least_open());
        (best.map(value), open.or(best).map(value))
    }

    fn solution(&self, limit: Option<Limit>) -> Solution {
        let sides = |size| Sides::new(size, self.fit);
        let is_listed = |&size: &Size| self.best.is_some() || volume(size) <= self.tried;
        let open = self.open_from(0).take_while(is_listed).take(MOST_LISTED).map(sides).collect();
        let (value, bound) = self.standing();
        let is_settled = self.open_from(0).next().is_none();
        let solution = match &self.best {
            Some((_, placements)) => Outcome::Solved(Layouts {
                placements: placements.clone(),
                value,
                ..Layouts::default()
            })
            .into(),
            None if is_settled && self.boards.is_one_volume() => {
                let cells = self.boards.cells;
                Solution::impossible(format!(
                    "the pieces tile no such board of their {cells} cells"
                ))
            }
            None => Solution::unknown(None),
        };
        let mut ruled_out = self.ruled_out.clone();
        ruled_out.sort_by_key(|other| other.size().map(|size| (volume(size), size)));
        let size = self.best.as_ref().map(|&(size, _)| sides(size));
        let fitting = Fitting { kind: Some(self.fit), size, open, ruled_out, ..Fitting::default() };
        Solution {
            bound,
            detail: Detail::Fit(fitting),
            stopped_by: limit.filter(|_| !is_settled),
            ..solution
        }
    }

    /// The solution with the other boards that are as small, if those are asked for.
    fn with_ties(&mut self, mut limit: Option<Limit>) -> Result<Solution, Halt> {
        let wanted = self.job.options.solutions.saturating_sub(1);
        let Some(best) = self.best.as_ref().map(|best| best.0).filter(|_| wanted > 0) else {
            return Ok(self.solution(limit));
        };
        let mut others = self.boards.of_volume(volume(best));
        others.retain(|&size| size != best);
        let mut steps = FIRST_STEPS + FIRST_STEPS_PER_CELL * volume(best) as u64;
        let (mut ties, mut alternatives) = (Vec::new(), Vec::new());
        while limit.is_none() && ties.len() < wanted && !others.is_empty() {
            let size = others.remove(0);
            match self.settle(size, steps)? {
                Some(Settled::Holds(placements)) => {
                    ties.push(Sides::new(size, self.fit));
                    alternatives.push(placements);
                }
                Some(Settled::RuledOut(why)) => self.ruled_out.push(*why),
                None => {
                    others.push(size);
                    steps = steps.saturating_add(steps / others.len() as u64);
                    limit = self.job.control.check().err().map(crate::run::stopped_by);
                }
            }
        }
        let mut solution = Solution { stopped_by: limit, ..self.solution(limit) };
        if let Some(layouts) = solution.layouts_mut() {
            layouts.exhaustive = (ties.len() < wanted).then_some(limit.is_none());
            layouts.alternatives = alternatives;
        }
        if let Detail::Fit(fitting) = &mut solution.detail {
            fitting.ties = Some(ties);
        }
        Ok(solution)
    }
}
