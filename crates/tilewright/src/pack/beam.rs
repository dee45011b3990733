//! The beam on a board's cells: the first packing where a table of placements is large, and the only
//! search where memory cannot hold one.

use tilewright_engine::front::{Layout, Pack};
use tilewright_engine::run::{Limit, Meter, Threshold};
use tilewright_model::grid::Contacts;
use tilewright_model::{Cell, ErrorKind, Mark, Outcome, Puzzle, Solution};

use super::area::bound_by_area;
use super::cells;
use crate::compile::{Front, TableSize, stock_beside_pins, worth};
use crate::job::Job;
use crate::plan::Route;
use crate::run::{Halt, stopped_by};

/// With fewer placements, the search on their table does better alone.
const LEAST_PLACEMENTS: Threshold<u64> = Threshold { usual: 25_000, miniature: 100 };
/// With fewer forms, a greedy fill and windows on the table do better than the beam, which then runs
/// only if memory cannot hold that table.
const LEAST_FORMS: Threshold<u64> = Threshold { usual: 32, miniature: 8 };
/// The beam's work for each placement and each form, before the table is made. The more forms there are,
/// the less the table can add.
const STEPS_PER_PLACEMENT_AND_FORM: u64 = 1;
/// About what a full board's placements take, with the copies that are made on their way out.
const BYTES_PER_CELL: usize = 100;

struct Beam<'a> {
    puzzle: &'a Puzzle,
    job: &'a Job<'a>,
    front: &'a Front,
    search: Pack<'a>,
    by_area: u64,
    /// The best packing. Its bound leaves out the one by area, for which it has no proof to show.
    known: Solution,
}

/// The beam; the search on the table, from the beam's packing; and if memory stops that, the beam again.
pub(super) fn pack(
    puzzle: &Puzzle,
    start: Option<Solution>,
    job: &Job<'_>,
) -> Result<Solution, Halt> {
    let forms = TableSize::per_cell(puzzle.pieces(), puzzle.geometry()).placements;
    let placements = forms.saturating_mul(puzzle.board().volume() as u64);
    let is_due = placements >= LEAST_PLACEMENTS.at(job.control.scale())
        && is_suited(puzzle)
        && BYTES_PER_CELL * puzzle.board().volume() <= job.control.memory();
    let (stock, meter) = (stock_beside_pins(puzzle), &mut Meter::new(&job.control));
    let front = is_due.then(|| Front::new(puzzle, puzzle.geometry(), &stock, meter).ok()).flatten();
    let Some(front) = front.flatten().filter(|it| it.pieces.are_small()) else {
        return cells::pack(puzzle, None, start, job);
    };
    let by_area = match bound_by_area(puzzle, &stock) {
        Ok(bound) => bound,
        // The table has a proof to show.
        Err(_) if job.options.certificate => return cells::pack(puzzle, None, start, job),
        Err(reason) => return Ok(Solution::impossible(reason)),
    };
    let (search, known) =
        (Pack::new(empty_layout(puzzle, &front)), start.unwrap_or(Solution::unknown(None)));
    let mut beam = Beam { puzzle, job, front: &front, search, by_area, known };

    let has_many_forms = forms >= LEAST_FORMS.at(job.control.scale());
    let steps = if has_many_forms {
        placements.saturating_mul(forms * STEPS_PER_PLACEMENT_AND_FORM)
    } else {
        0
    };
    let mut outcome = beam.improve(steps);
    let needs_table = !beam.is_done() || job.options.certificate || job.options.solutions > 1;
    if needs_table && matches!(outcome, Ok(()) | Err(Limit::Memory)) {
        let start = beam.known.layouts().is_some().then(|| beam.known.clone());
        let limit = match cells::pack(puzzle, None, start, job) {
            Ok(found) => {
                beam.known = found;
                beam.known.stopped_by
            }
            Err(Halt::Error(error)) if error.kind() != ErrorKind::Memory => {
                return Err(error.into());
            }
            Err(Halt::Error(_)) => Some(stopped_by(Limit::Memory)),
            Err(Halt::Limit(limit)) => Some(stopped_by(limit)),
        };
        if limit != Some(stopped_by(Limit::Memory)) {
            return Ok(Solution { stopped_by: limit, ..beam.solution() });
        }
        outcome = beam.improve(u64::MAX);
        if job.options.solutions > 1 {
            outcome = outcome.and(Err(Limit::Memory));
        }
    }
    Ok(Solution { stopped_by: outcome.err().map(stopped_by), ..beam.solution() })
}

/// Boxes have searches of their own, a matching settles dominoes sooner, and the beam does not see
/// pieces touch across a joined edge.
fn is_suited(puzzle: &Puzzle) -> bool {
    Route::Beam.honours_all(puzzle)
        && puzzle.boxing().is_none()
        && puzzle.pieces().iter().any(|piece| piece.shape().volume() > 2)
        && (puzzle.board().wrap().is_none() || puzzle.spacing().is_none())
}

/// The cells that the pins leave.
fn empty_layout<'a>(puzzle: &Puzzle, front: &'a Front) -> Layout<'a> {
    let (board, contacts) = (puzzle.board(), Contacts::new(puzzle.geometry(), puzzle.spacing()));
    let pinned = puzzle.pins().iter().flat_map(|pin| pin.cells());
    let taken: foldhash::HashSet<Cell> =
        pinned.flat_map(|&cell| contacts.neighbours(cell).chain([cell])).collect();
    Layout::empty(&front.pieces, board.size(), |at| {
        board.mark(at.into()) != Mark::Blocked && !taken.contains(&at.into())
    })
}

impl Beam<'_> {
    /// Starts rounds until they have taken so many steps.
    fn improve(&mut self, steps: u64) -> Result<(), Limit> {
        let control = self.job.control.phase(u64::MAX);
        while !self.is_done() && control.spent() < steps {
            let (packed, outcome) = self.search.round(&control);
            if let Some(packed) = packed {
                let mut placements = self.puzzle.pins().to_vec();
                placements.extend(self.front.placements(&packed.laid, Cell::from));
                let value = worth(self.puzzle, &placements);
                if Some(value) > self.known.value() {
                    let scored =
                        Solution::scored([placements], value, self.known.bound.unwrap_or(u64::MAX));
                    let (certificate, proof) =
                        (self.known.certificate.take(), self.known.proof.take());
                    self.known = Solution { certificate, proof, ..scored };
                    self.post();
                }
            }
            if !self.is_done() {
                outcome?;
            }
        }
        Ok(())
    }

    fn post(&self) {
        if self.job.is_heard() {
            let best = self.solution();
            self.job.post((best.value(), best.bound), move || best.clone());
        }
    }

    fn is_done(&self) -> bool {
        let is_enough = |value| {
            self.job.options.first || value == self.by_area || Some(value) == self.known.bound
        };
        self.known.value().is_some_and(is_enough)
    }

    fn solution(&self) -> Solution {
        match (&self.known.outcome, self.known.value()) {
            _ if self.known.bound.is_some_and(|bound| bound <= self.by_area) => self.known.clone(),
            // A bound that comes with its proof is worth more than a lower one without.
            _ if self.known.certificate.is_some() || self.known.proof.is_some() => {
                self.known.clone()
            }
            (Outcome::Impossible(_), _) => self.known.clone(),
            (_, None) => Solution::unknown(Some(self.by_area)),
            (_, Some(value)) => {
                let others =
                    self.known.layouts().into_iter().flat_map(|it| it.alternatives.clone());
                Solution::scored(
                    [self.known.placements().to_vec()].into_iter().chain(others),
                    value,
                    self.by_area,
                )
            }
        }
    }
}
