//! A picture of letters: one order of its sheets, or each in turn.

mod blame;

use std::sync::Arc;

use tilewright_engine::run::{Control, Limit, Meter};
use tilewright_engine::sheet_orders::{could_be_first, list, must_lie_below, solve};
use tilewright_model::limits::MAX_CELLS;
use tilewright_model::{Detail, Placement, Puzzle, SheetShape, Solution};

use super::proof;
use crate::compile::letters::rectangles::{self, Recognition};
use crate::compile::letters::shown::Shown;
use crate::compile::letters::ways::{Place, Ways};
use crate::compile::picture::sheets::Sheets;
use crate::job::{Job, Visit};
use crate::run::{Halt, stopped_by};

/// The work for saying what all orders have in common: about a third of a second.
const SUMMARY_STEPS: u64 = 30_000_000;
/// With more letters, the pairs among them are not worked out.
const MOST_PAIRED: usize = 1000;

/// One order. Each is given to `visit` too, if there is one.
pub(crate) fn order(
    puzzle: &Puzzle,
    job: &Job<'_>,
    visit: Option<Visit<'_>>,
) -> Result<Solution, Halt> {
    let (letters, control) =
        (puzzle.letters().expect("only letters take this route"), job.control.clone());
    let (shown, pieces) = (Shown::new(letters), Sheets::new(puzzle.pieces()));
    let orderer = Orderer { shape: puzzle.sheet_shape(), shown, pieces, control };
    let count = letters.names().len();
    let found = match puzzle.max_sheets().filter(|&most| count > most as usize) {
        Some(most) => {
            let reason = format!("the picture has {count} letters, and `max_sheets` is {most}");
            Solution::impossible(reason)
        }
        None => orderer.find()?,
    };
    if found.layouts().is_none() {
        return Ok(Solution { proof: job.options.certificate.then(proof::peeling), ..found });
    }
    let found = Solution {
        detail: if job.options.first { Detail::None } else { orderer.in_common() },
        ..found
    };
    let limit = visit.and_then(|visit| orderer.list(found.detail.clone(), visit).err());
    Ok(Solution { stopped_by: limit.map(stopped_by), ..found })
}

struct Orderer<'a> {
    shape: Option<SheetShape>,
    shown: Shown<'a>,
    pieces: Sheets,
    control: Control,
}

impl Orderer<'_> {
    fn find(&self) -> Result<Solution, Limit> {
        let (shown, meter) = (&self.shown, &mut Meter::new(&self.control));
        if self.shape == Some(SheetShape::Rectangle) {
            let placed = |letter: u32| (letter, Place::Spanned(shown.spans[letter as usize]));
            return Ok(match rectangles::order(shown, meter)? {
                Recognition::Order(order) => self.stack(order.into_iter().map(placed).collect()),
                Recognition::Bare(letter, cell) => blame::bare(shown, letter, cell),
                Recognition::Cycle(steps) => blame::cycle(shown, &steps),
            });
        }
        // A frame has very many places, and one close round its letter mostly does.
        let mut reach = if self.shape.is_some() { 2 } else { self.whole_reach() };
        loop {
            let ways = self.ways(reach, &self.control)?;
            if let Some(order) = solve(&ways.sheets, meter)? {
                return Ok(self.stack_of(&ways, &order));
            }
            if reach >= self.whole_reach() {
                let noun = self.shape.map_or("piece", SheetShape::name);
                return Ok(blame::stuck(shown, &ways.sheets, &ways.sheets.stuck(meter)?, noun));
            }
            reach *= 2;
        }
    }

    /// What all orders have in common, as far as that is soon worked out.
    fn in_common(&self) -> Detail {
        let control = &self.control.phase(SUMMARY_STEPS);
        let (meter, name) = (&mut Meter::new(control), |letter| self.shown.name(letter).to_owned());
        let (is_paired, are_rectangles) =
            (self.shown.spans.len() <= MOST_PAIRED, self.shape == Some(SheetShape::Rectangle));
        let ways = (is_paired || !are_rectangles)
            .then(|| self.ways(self.whole_reach(), control).ok())
            .flatten();
        let first = match are_rectangles {
            true => Some(rectangles::could_be_first(&self.shown)),
            false => ways.as_ref().and_then(|ways| could_be_first(&ways.sheets, meter).ok()),
        };
        let below =
            ways.filter(|_| is_paired).and_then(|ways| must_lie_below(&ways.sheets, meter).ok());
        Detail::Orders {
            below: below.map(|pairs| pairs.into_iter().map(|pair| pair.map(name)).collect()),
            could_be_first: first.map(|letters| letters.into_iter().map(name).collect()),
        }
    }

    /// The first order carries what all have in common.
    fn list(&self, mut in_common: Detail, visit: Visit<'_>) -> Result<(), Limit> {
        let ways = self.ways(self.whole_reach(), &self.control)?;
        list(&ways.sheets, &mut Meter::new(&self.control), |order| {
            let stack = self.stack_of(&ways, order);
            let cells: usize = stack.placements().iter().map(|sheet| sheet.cells().len()).sum();
            // A limit that this meets is met again by the list's own count.
            let _ = self.control.spend(4 * cells as u64);
            visit(Solution { detail: std::mem::replace(&mut in_common, Detail::None), ..stack })
        })
    }

    fn whole_reach(&self) -> i32 {
        self.shown.letters.rows().max(self.shown.letters.columns()) as i32
    }

    fn ways(&self, reach: i32, control: &Control) -> Result<Ways, Limit> {
        Ways::new(&self.shown, self.shape, &self.pieces, reach, control)
    }

    fn stack_of(&self, ways: &Ways, order: &[u32]) -> Solution {
        let placed = |&way: &u32| (ways.sheets.ways[way as usize].sheet, ways.places[way as usize]);
        self.stack(order.iter().map(placed).collect())
    }

    /// Rectangles and frames list their cells unless those are too many.
    fn stack(&self, order: Vec<(u32, Place)>) -> Solution {
        let (mut spans, mut forms) = (Vec::new(), Vec::new());
        for &(_, place) in &order {
            match place {
                Place::Spanned(span) => spans.push(span),
                Place::Piece(form) => forms.push(form),
            }
        }
        let (is_frame, name) = (
            self.shape == Some(SheetShape::Frame),
            Arc::<str>::from(self.shape.map_or("", SheetShape::name)),
        );
        let area = |[rows, columns]: [i32; 2]| {
            if is_frame { 2 * (rows + columns) } else { rows * columns }
        };
        let lists_cells =
            spans.iter().map(|span| area(span.size()) as u64).sum::<u64>() <= MAX_CELLS as u64;
        let spanned = spans.into_iter().map(|span| {
            let cells = if lists_cells { span.cells(is_frame).collect() } else { Vec::new() };
            let [rows, columns] = span.size().map(f64::from);
            Placement::on_board(Arc::clone(&name), cells, false)
                .with_extent([span.top.into(), span.left.into(), 0.0], [rows, columns, 1.0])
        });
        let lettered = |(sheet, (letter, _)): (Placement, &(u32, Place))| {
            sheet.with_letter(Arc::clone(&self.shown.letters.names()[*letter as usize]))
        };
        let sheets =
            spanned.chain(self.pieces.placements(forms.into_iter())).zip(&order).map(lettered);
        Solution::scored([sheets.collect()], order.len() as u64, order.len() as u64)
    }
}
