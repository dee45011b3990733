//! The fewest sheets that draw a picture.
//!
//! The lines cut the grid into regions, and each region shows one sheet or the bare table
//! ([`problem`] has the rules). Peeling sheets off the top decides whether there is a stack, and
//! gives a first one. Then the problem is reduced and split into parts, and on each part solving
//! windows lowers the number of sheets while core-guided search raises the bound.
//!
//! Invariant: every stack that is given out has been peeled again on the whole picture, and every
//! bound is a sum of bounds on parts of a problem that has the same optimum, or a lower one.

mod catalog;
mod encode;
mod explain;
mod improve;
mod layout;
mod meter;
mod peel;
mod problem;
mod prove;
mod record;
mod reduce;
mod regions;
mod sat;
mod score;
mod search;
mod split;
mod strangers;
#[cfg(test)]
mod tests;
mod thin;
mod windows;

use std::time::Duration;

use tilewright_model::{Command, Subject};

use crate::control::Control;
use crate::{Answer, Error, Limit, Options, Picture, Puzzle};
use catalog::Catalog;
use layout::Layout;
use meter::Meter;
use peel::{Peeled, peel};
use problem::{NONE, Stock};
use record::Record;
use score::Front;
use search::search;
use split::simplify;
use strangers::strangers;
use thin::thin;

/// Kept back from a time limit, to order the sheets and hand them over: a second at the most.
const CLOSING_TIME_PER_CELL: Duration = Duration::from_nanos(250);

/// Finds the fewest sheets that draw the puzzle's picture, bottom first.
///
/// At a limit it gives the best stack so far, with a proved lower bound. For an impossible picture,
/// [`Answer::reason_edges`] has the edges that no stack explains.
///
/// ```
/// use tilewright::{Cell, Edge, Options, Picture, Piece, Puzzle, Shape, Side, Status};
///
/// // The outline of one cell.
/// let mut picture = Picture::blank(2, 2)?;
/// let outline = [(0, 0, Side::Top), (0, 0, Side::Left), (1, 0, Side::Top), (0, 1, Side::Left)];
/// for (row, column, side) in outline {
///     picture.set_drawn(Edge::new(Cell::new(row, column), side), true)?;
/// }
/// let dot = Piece::new("dot", Shape::from_rows(&["#"])?);
/// let puzzle = Puzzle::on_picture(picture).piece(dot).build()?;
/// let answer = tilewright::stack(&puzzle, &Options::new())?;
/// assert_eq!((answer.status(), answer.value()), (Status::Optimal, Some(1)));
/// # Ok::<(), tilewright::Error>(())
/// ```
///
/// # Errors
///
/// If the puzzle has no picture, or has a rule that makes no sense for sheets, such as spacing.
pub fn stack(puzzle: &Puzzle, options: &Options) -> Result<Answer, Error> {
    let stacker = Stacker::new(puzzle, options)?;
    Ok(stacker.answer(picture_of(puzzle)?, options.first))
}

/// The sheets and rules of a puzzle, set up once for many pictures.
#[doc(hidden)]
pub struct Stacker {
    catalog: Catalog,
    max_sheets: Option<u32>,
    control: Control,
}

impl Stacker {
    pub fn new(puzzle: &Puzzle, options: &Options) -> Result<Self, Error> {
        picture_of(puzzle)?;
        let closing = CLOSING_TIME_PER_CELL * puzzle.board().volume() as u32;
        let time_limit = options.time_limit.map(|limit| limit - closing.min(limit / 3));
        let control = Control::new(&options.clone().time_limit(time_limit));
        refuse_other_rules(puzzle)?;
        let catalog = Catalog::new(puzzle.pieces());
        let required = catalog.total().least;
        let bytes = required.saturating_mul(128 + 16 * catalog.largest as u64);
        let is_capped = puzzle.max_sheets().is_some_and(|most| u64::from(most) < required);
        if bytes > control.memory() as u64 && !is_capped {
            let message = format!(
                "`min_count` asks for {required} sheets, which is past the memory limit of {} MiB",
                control.memory() >> 20
            );
            return Err(Error::about(Subject::Key("min_count"), message));
        }
        Ok(Self { catalog, max_sheets: puzzle.max_sheets(), control })
    }

    pub fn answer(&self, picture: &Picture, first: bool) -> Answer {
        let mut meter = Meter::new(&self.control);
        let (layout, peeled) = match self.lay_out(picture, &mut meter) {
            Ok(start) => start,
            Err(limit) => return Answer::unknown(Command::Stack).with_stopped_by(Some(limit)),
        };
        if is_stuck(&layout, &peeled) {
            return explain::impossible(&layout, &peeled.owner);
        }
        let mut record = Record::new(&layout, self.max_sheets, first);
        let result = self.start(&mut record, peeled.owner, &mut meter);
        let result = result.and_then(|()| self.improve(&mut record, &mut meter));
        record.answer(result.err())
    }

    /// Whether any stack draws the picture. It spares the work of giving a good one.
    pub fn is_possible(&self, picture: &Picture) -> Result<bool, Limit> {
        let mut meter = Meter::new(&self.control);
        let (layout, peeled) = self.lay_out(picture, &mut meter)?;
        if is_stuck(&layout, &peeled) {
            return Ok(false);
        }
        let mut record = Record::new(&layout, self.max_sheets, true);
        if !self.kinds_compete() && record.would_keep(peeled.order.len() as u64) {
            return Ok(true);
        }
        self.improve(&mut record, &mut meter)?;
        Ok(!record.is_impossible())
    }

    fn lay_out(
        &self,
        picture: &Picture,
        meter: &mut Meter<'_>,
    ) -> Result<(Layout<'_>, Peeled), Limit> {
        let layout = Layout::new(&self.catalog, picture, self.control.memory(), meter)?;
        let peeled = peel(&layout.problem, layout.problem.all_sheets(), meter)?;
        Ok((layout, peeled))
    }

    /// A first stack and a first bound, in linear time.
    fn start(
        &self,
        record: &mut Record<'_>,
        mut owner: Vec<u32>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Limit> {
        let layout = record.layout;
        if record.is_impossible() {
            return Ok(());
        }
        let thinned = thin(&layout.problem, &mut owner, meter);
        record.offer(layout.problem.owners(&owner).into_iter());
        thinned?;
        meter.book()?;
        let regions = 0..layout.regions.sizes.len() as u32;
        let (_, bound) = strangers(&layout.problem, &layout.problem.holders(), regions, meter)?;
        record.raise_bound(bound);
        record.report(&self.control);
        meter.add(layout.problem.size())
    }

    fn improve(&self, record: &mut Record<'_>, meter: &mut Meter<'_>) -> Result<(), Limit> {
        let layout = record.layout;
        if record.is_settled() {
            return Ok(());
        }
        let unlimited = simplify(layout.unlimited(), meter)?;
        record.raise_bound(unlimited.taken.len() as u64);
        if record.is_settled() {
            return Ok(());
        }
        let mut fronts = vec![Front { parts: unlimited, surcharge: 0 }];
        if self.kinds_compete() {
            let surcharge = layout.required_kinds.len() as u64;
            fronts.push(Front { parts: simplify(layout.stocked(), meter)?, surcharge });
        }
        search(&fronts, record, &self.control)
    }

    /// With one kind, the stock only bounds the number of sheets.
    fn kinds_compete(&self) -> bool {
        let stock = &self.catalog.stock;
        stock.len() > 1 && stock.iter().any(|&stock| stock != Stock::ANY)
    }
}

fn is_stuck(layout: &Layout<'_>, peeled: &Peeled) -> bool {
    layout.regions.unexplained(&peeled.owner).next().is_some()
        || peeled.owner[layout.regions.sizes.len()..].contains(&NONE)
}

fn picture_of(puzzle: &Puzzle) -> Result<&Picture, Error> {
    let message = "this puzzle has a board and no picture: `stack` needs `picture.edges`";
    puzzle.picture().ok_or_else(|| Error::about(Subject::Key("board"), message))
}

fn refuse_other_rules(puzzle: &Puzzle) -> Result<(), Error> {
    let rules = [
        (!puzzle.pins().is_empty(), Subject::Pin(0), "pins"),
        (puzzle.spacing().is_some(), Subject::Key("spacing"), "`spacing`"),
        (puzzle.symmetry().is_some(), Subject::Key("symmetry"), "`symmetry`"),
        (puzzle.color_pairs().is_some(), Subject::Key("color_pairs"), "colours"),
    ];
    if let Some((_, subject, rule)) = rules.into_iter().find(|&(is_set, ..)| is_set) {
        return Err(Error::about(subject, format!("`stack` cannot honour {rule}")));
    }
    for (index, piece) in puzzle.pieces().iter().enumerate() {
        let (key, cause) = if piece.shape().size()[2] > 1 {
            ("layers", "has several layers, and a sheet is flat")
        } else if piece.shape().colors().iter().any(|&color| color != 0) {
            ("shape", "has colours, which `stack` cannot honour")
        } else {
            continue;
        };
        let message = format!("piece {:?} {cause}", piece.name());
        return Err(Error::about(Subject::Piece(index, key), message));
    }
    Ok(())
}
