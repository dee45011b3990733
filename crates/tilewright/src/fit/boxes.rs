//! The smallest board for rectangles and boxes, by their corners. Where sizes repeat, `pack` is asked too.

use foldhash::HashMap;
use tilewright_engine::boxes::corners::{Annealer, Misfit, Refutation, Size, Smallest, Wanted};
use tilewright_engine::boxes::{Laid, Load, volume};
use tilewright_engine::run::{Control, Limit};
use tilewright_model::boxes::Boxing;
use tilewright_model::limits::MAX_BOXES;
use tilewright_model::proof::Step;
use tilewright_model::{
    Answer, Command, Detail, Error, ErrorKind, Fit, Fitting, Layouts, Outcome, Placement, Puzzle,
    Solution, Status, Subject,
};

use super::boards::MOST_LISTED;
use crate::compile::CompiledLoad;
use crate::job::{Job, Standing};
use crate::options::Options;
use crate::run::{Halt, stopped_by};

/// So that a value fits 64 bits.
const MOST_VOLUME: u128 = 10_000_000_000_000_000_000;

struct Fitter<'a> {
    puzzle: &'a Puzzle,
    fit: Fit,
    /// The puzzle on the largest board that there can be.
    loaded: CompiledLoad,
    /// Why `pack` has ruled a board out.
    refuted: HashMap<Size, Solution>,
    job: &'a Job<'a>,
}

pub(crate) fn least_board_for_boxes(puzzle: &Puzzle, job: &Job<'_>) -> Result<Solution, Halt> {
    let refuse = |message: &str| Err(Error::about(Subject::Key("fit"), message).into());
    let (fit, largest) = (puzzle.fit().expect("it is on this route"), puzzle.on_largest_board()?);
    let loaded = CompiledLoad::new(&largest, largest.boxing().expect("its pieces are boxes"))?;
    let load = &loaded.load;
    let boxes: u64 = load.pieces.iter().map(|piece| u64::from(piece.stock.least)).sum();
    let mut pieces = puzzle.pieces().iter().zip(&load.pieces);
    if let Some((piece, _)) = pieces.find(|(_, it)| it.stock.least > 0 && it.forms.is_empty()) {
        let name = piece.name();
        return refuse(&format!("piece {name:?} is wider than the roll, however it may lie"));
    } else if boxes == 0 {
        return refuse("there is nothing to fit: every `count` is 0");
    } else if boxes > MAX_BOXES {
        return refuse(&format!("the copies together are past the limit of {MAX_BOXES} boxes"));
    }
    let wanted = Wanted {
        axes: 2 + usize::from(fit.is_box),
        width: fit.width.map(|width| width as i64),
        has_equal_sides: fit.square,
        swappable: if fit.width.is_some() { 0 } else { swappable(load, fit) },
    };
    let mut search = Smallest::new(load, wanted, job.options.solutions.max(1), &job.control);
    let asks_pack = load.sizes_repeat(boxes) || boxes > Annealer::MOST_BOXES;
    let mut fitter = Fitter { puzzle, fit, loaded, refuted: HashMap::default(), job };
    let mut limit = None;
    while limit.is_none() && search.open().next().is_some() {
        let mut fault = None;
        let mut ask = |size, control: &Control| {
            fitter.ask_pack(size, control).map_err(|error| fault = Some(error)).ok().flatten()
        };
        limit = search.take_turn(asks_pack.then_some(&mut ask), &job.control).err();
        match fault {
            Some(error) if error.kind() != ErrorKind::Memory || search.best().is_empty() => {
                return Err(error.into());
            }
            Some(_) => limit = Some(Limit::Memory),
            None => {}
        }
        if search.best().first().map_or(search.bound(), |best| volume(best.0)) > MOST_VOLUME {
            return refuse("the board's area or volume is past the limit of 10^19");
        }
        job.report(|| fitter.standing(&search), || fitter.solution(&search, None));
    }
    if limit.is_none() && search.best().is_empty() {
        return refuse("the board would have a side past the limit of a billion");
    }
    Ok(fitter.solution(&search, limit))
}

/// How many of the first sides of a board can change places, with every box following.
fn swappable(load: &Load, fit: Fit) -> usize {
    let can_swap = |axis: usize| {
        load.forms().all(|(piece, mut form)| {
            form.swap(axis - 1, axis);
            load.pieces[piece as usize].forms.contains(&form)
        })
    };
    if can_swap(1) { 2 + usize::from(fit.is_box && can_swap(2)) } else { 0 }
}

/// A layout on a board of this size, with its cells if that has any.
pub(super) fn placements_on(
    puzzle: &Puzzle,
    loaded: &CompiledLoad,
    size: Size,
    layout: &[Laid],
) -> Vec<Placement> {
    let placements = loaded.with_pins(layout);
    match puzzle.fit_boxing().filter(|_| puzzle.draws_board(size.map(|it| it as usize))) {
        Some(boxing) => {
            let boxing = Boxing { lists_cells: true, ..boxing };
            placements.into_iter().map(|it| boxing.restated(it)).collect()
        }
        None => placements,
    }
}

impl Fitter<'_> {
    fn on_board(&self, size: Size) -> Result<Puzzle, Error> {
        self.puzzle.fitted(self.fit, size.map(|side| side as usize), &[], true)
    }

    /// A layout, or that there is none; nothing if a limit comes first.
    fn ask_pack(
        &mut self,
        size: Size,
        control: &Control,
    ) -> Result<Option<Option<Vec<Laid>>>, Error> {
        let options = Options::for_part().first(true).certificate(self.job.options.certificate);
        let (board, job) = (self.on_board(size)?, self.job.part(&options, control.clone()));
        let packing = match crate::loads::afresh(&board, &job) {
            Err(halt) => return halt.limit().map(|_| None),
            Ok(packing) => packing,
        };
        Ok(match packing.status() {
            Status::Unknown => None,
            Status::Impossible => {
                self.refuted.insert(size, packing);
                Some(None)
            }
            _ => Some(Some(self.loaded.laid(packing.placements()))),
        })
    }

    /// The value of a roll is its length, and that of any other board its volume.
    fn standing(&self, search: &Smallest) -> Standing {
        let value = |volume: u128| u64::try_from(volume / self.fit.width.unwrap_or(1) as u128).ok();
        (search.best().first().and_then(|best| value(volume(best.0))), value(search.bound()))
    }

    fn solution(&self, search: &Smallest, limit: Option<Limit>) -> Solution {
        let sides = |size: Size| self.puzzle.sides(size.map(|side| side as usize));
        let ruled_out = |(size, misfit): &(Size, Option<Misfit>)| {
            let mut why =
                Solution::impossible("the pieces do not fit together, in any arrangement");
            why.proof = match misfit {
                _ if !self.job.options.certificate => None,
                None => self.refuted[size].proof.clone(),
                Some(misfit) => {
                    let misfits = vec![misfit.clone()];
                    let mut step =
                        self.loaded.step(Refutation { most: None, scales: Vec::new(), misfits });
                    // A box of one layer is a board of two, of which the second is closed.
                    if let Step::Choices(choices) = &mut step {
                        choices.layers = (self.fit.is_box && size[2] == 1).then_some(1);
                    }
                    Some(step)
                }
            };
            why.detail = Detail::Fit(Fitting { size: Some(sides(*size)), ..Fitting::default() });
            Answer::new(Command::Pack, why)
        };
        let mut boards = Vec::from_iter(search.ruled_out());
        boards.sort_by_key(|board| (volume(board.0), board.0));
        let ((value, bound), best) = (self.standing(search), search.best());
        let is_settled = search.open().next().is_none();
        let fitting = Fitting {
            kind: Some(self.fit),
            size: best.first().map(|best| sides(best.0)),
            ties: (self.job.options.solutions > 1 && !best.is_empty())
                .then(|| best.iter().skip(1).map(|tie| sides(tie.0)).collect()),
            open: search.smaller_rooms(MOST_LISTED).into_iter().map(sides).collect(),
            ruled_out: boards.into_iter().map(ruled_out).collect(),
            without: Vec::new(),
        };
        let mut layouts = best
            .iter()
            .map(|(size, layout)| placements_on(self.puzzle, &self.loaded, *size, layout));
        let solution = match layouts.next() {
            None => Solution::unknown(None),
            Some(placements) => {
                let exhaustive = (best.len() < self.job.options.solutions).then_some(is_settled);
                let alternatives = layouts.collect();
                Outcome::Solved(Layouts { placements, value, alternatives, exhaustive }).into()
            }
        };
        let stopped_by = limit.filter(|_| !is_settled).map(stopped_by);
        Solution { bound, detail: Detail::Fit(fitting), stopped_by, ..solution }
    }
}
