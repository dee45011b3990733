//! A puzzle *of boxes* has only solid rectangles or boxes as pieces, no colours, no optional cells,
//! and few obstacles. Only such a puzzle may have more cells than could be listed.

use super::{Puzzle, Space};
use crate::boxes::{AXES, Boxing, Measure, Region};
use crate::limits::{MAX_CELLS, MAX_SIDE};
use crate::rules::{Grain, Rule, set_rule};
use crate::{Error, Maximize, Orient, Piece, Placement, Subject};

/// Answers list cells unless the pieces' positions times their cells pass this.
const MOST_LISTED: u128 = 5_000_000_000;
/// On several boards, boxes list their cells only if no board has more than this.
const MOST_LISTED_ON_BOARDS: u128 = 1024;
/// No board has a larger area or volume, so that no value overflows.
const MOST_AREA: u64 = 1_000_000_000_000_000_000;

#[doc(hidden)]
impl Puzzle {
    /// `None` unless this is a puzzle of boxes.
    pub fn boxing(&self) -> Option<Boxing> {
        if let Space::Boxes { boxing, .. } = self.space { Some(boxing) } else { None }
    }

    /// Those of a puzzle of boxes. They may overlap.
    pub fn obstacles(&self) -> &[Region] {
        if let Space::Boxes { obstacles, .. } = &self.space { obstacles } else { &[] }
    }

    /// Whether a cell is not simply 1 long.
    pub fn is_measured(&self) -> bool {
        self.measure.is_some()
    }

    /// Whether answers list their cells.
    pub fn lists_cells(&self) -> bool {
        self.boxing().or_else(|| self.fit_boxing()).is_none_or(|boxing| boxing.lists_cells)
    }

    /// Whether the puzzle can be worked cell by cell.
    pub fn has_cells(&self) -> bool {
        let cells = || self.pieces.iter().map(|piece| piece.shape().volume()).sum::<u128>();
        let is_small = || self.board.is_drawn() && self.gap() == 1 && cells() <= MAX_CELLS as u128;
        self.boxing().is_none() || is_small()
    }

    /// The sizes in which a box may lie within the board, sorted.
    pub fn box_forms(&self, piece: &Piece) -> Vec<[i64; 3]> {
        let [a, b, c] = Region::of_size(piece.shape().size()).size;
        let all = [[a, b, c], [b, a, c], [a, c, b], [c, a, b], [b, c, a], [c, b, a]];
        let allowed = match piece.orient() {
            Orient::Fixed => 1,
            Orient::Rotate | Orient::Flip if self.board.is_3d() => 6,
            Orient::Rotate | Orient::Flip | Orient::Upright => 2,
        };
        let fits = |&size: &[i64; 3]| self.board.region().contains(Region { at: [0; 3], size });
        let mut forms: Vec<_> = all.into_iter().take(allowed).filter(fits).collect();
        forms.retain(|form| piece.may_be_high(form[2] as usize));
        forms.sort_unstable();
        forms.dedup();
        forms
    }

    /// The positions of all boxes on the empty board, times their cells.
    pub fn cells_of_all_boxes(&self) -> u128 {
        let room = self.board.region().size;
        let cells = |form: [i64; 3]| {
            let size = AXES.map(|axis| (room[axis] - form[axis] + 1) * form[axis]);
            Region { at: [0; 3], size }.volume()
        };
        let forms = self.pieces.iter().flat_map(|piece| self.box_forms(piece));
        forms.map(cells).fold(0, u128::saturating_add)
    }

    /// What covering so many cells is worth: their area or volume in the board's unit. Where a cell
    /// is a fraction `p/q` of that unit, it is counted in squares or cubes of side `1/q`.
    pub fn area(&self, cells: u128) -> u64 {
        let side = self.measure.map_or(1, |measure| measure.fraction()[0]);
        let area = side.saturating_pow(2 + u32::from(self.board.is_3d())).saturating_mul(cells);
        u64::try_from(area).unwrap_or(u64::MAX)
    }
}

impl Puzzle {
    pub(super) fn has_a_large_board(&self) -> bool {
        self.all_boards().any(|board| board.region().volume() > MOST_LISTED_ON_BOARDS)
    }

    /// Works out whether this is a puzzle of boxes, and refuses what only such a one may have.
    pub(super) fn with_boxes_checked(mut self) -> Result<Self, Error> {
        let refuse = |key, cause: &str| Err(Error::about(Subject::Key(key), cause));
        if !(1..=MAX_SIDE).contains(&(self.gap() as usize))
            || self.gap() > 1 && self.spacing().is_none()
        {
            return refuse("gap", "a gap needs a spacing, and is from 1 to a billion cells");
        }
        let is_capped = self.all_boards().any(|board| board.max_weight().is_some());
        set_rule(&mut self.rules, "max_weight", is_capped.then_some(Rule::MaxWeight));
        let odd_one = self.pieces.iter().position(|piece| !piece.shape().is_box());
        let is_a_board = matches!(self.space, Space::Cells | Space::Boxes { .. });
        let are_boxes = is_a_board
            && odd_one.is_none()
            && self.all_boards().all(|it| it.is_plain())
            && self.all_boards().skip(1).all(|it| it.obstacles().is_some())
            && self.rules().all(|rule| rule.grain() <= Grain::Lengths);
        let measure = self.measure.unwrap_or(Measure::PLAIN);
        let boxing = Boxing { measure, in_3d: self.board.is_3d(), lists_cells: false };
        if is_a_board {
            let obstacles = are_boxes.then(|| self.board.obstacles()).flatten();
            self.space =
                obstacles.map_or(Space::Cells, |obstacles| Space::Boxes { boxing, obstacles });
        }
        let is_too_large = |piece: &Piece| piece.shape().volume() > MAX_CELLS as u128;
        let needs_boxes =
            self.is_measured() || !self.all_boards().all(|it| it.is_drawn()) || self.gap() > 1;
        if self.boxing().is_some() {
            let shares = self.rules().any(Rule::is_about_boards);
            let lists_cells = !(needs_boxes || shares && self.has_a_large_board())
                && self.has_cells()
                && self.cells_of_all_boxes() <= MOST_LISTED;
            if let Space::Boxes { boxing, .. } = &mut self.space {
                boxing.lists_cells = lists_cells;
            }
        } else if self.fit_boxing().is_some() {
            // Its boards are made as they are needed, and drawn only where that is possible.
        } else if let Some(index) = odd_one.filter(|_| needs_boxes) {
            let cause = "is no rectangle or box, as all must be with units, decimals, a gap, or a board past the limit of 4 million cells";
            let message = format!("piece {:?} {cause}", self.pieces[index].name());
            return Err(Error::about(Subject::Piece(index, "name"), message));
        } else if needs_boxes && self.fit().is_some() {
            return refuse("fit", "`exact` needs whole sizes with no unit, and no gap");
        } else if let Some(rule) = self.rules().find(|it| needs_boxes && it.grain() == Grain::Cells)
        {
            let key = rule.key();
            return refuse(
                key,
                &format!(
                    "`{key}` speaks of single cells, so it cannot go with units, decimals, a gap, or a board past the limit of 4 million cells"
                ),
            );
        } else if needs_boxes {
            return refuse(
                "board",
                "units, decimals and a gap need a board of squares with no colours, values, optional cells or joined edges, and at most 1,000 obstacles",
            );
        } else if let Some(index) = self.pieces.iter().position(is_too_large) {
            let message = "the piece is past the limit of 4 million cells";
            return Err(Error::about(Subject::Piece(index, "name"), message));
        }
        if self.symmetry().is_some() && !self.lists_cells() {
            return refuse(
                "symmetry",
                "a forced symmetry needs whole sizes with no unit and no gap, and a board of few enough cells to list",
            );
        }
        if self.maximize() == Maximize::Area
            && self.all_boards().any(|it| self.area(it.region().volume()) > MOST_AREA)
        {
            return refuse("maximize", "the board's area or volume is past the limit of 10^18");
        }
        self.set_pins(self.pins_on_cells(boxing)?);
        Ok(self)
    }

    /// A pin that is given as a box must lie on whole cells, and gets those if the puzzle has any.
    fn pins_on_cells(&self, boxing: Boxing) -> Result<Vec<Placement>, Error> {
        let (boxing, mut covered) = (Boxing { lists_cells: self.has_cells(), ..boxing }, 0);
        let on_cells = |(index, pin): (usize, &Placement)| {
            if pin.at().is_none() {
                return Ok(pin.clone());
            }
            let refuse =
                |cause| Error::about(Subject::Pin(index), format!("pin {} {cause}", index + 1));
            let region =
                boxing.whole_region(pin).ok_or_else(|| refuse("does not lie on whole cells"))?;
            let cause = if region.volume() == 0 || !self.board.region().contains(region) {
                "does not lie within the board"
            } else {
                covered += region.volume();
                if covered <= self.board.region().volume() {
                    return Ok(boxing.placed(pin.piece().into(), region));
                }
                "overlaps another"
            };
            Err(refuse(cause))
        };
        self.pins().iter().enumerate().map(on_cells).collect()
    }
}
