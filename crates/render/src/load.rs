//! Boxes by their corners: the one view of an answer that all drawings to scale share.

use std::collections::HashMap;
use std::ops::Range;

use tilewright_model::boxes::{AXES, Boxing, Region};
use tilewright_model::{Piece, Placement, Puzzle};

use crate::palette::{PIECES, Rgb};

/// A board longer than this, whose pieces are all this thick, is easier to read to scale than by cells.
const LONG_BOARD: usize = 24;
const THICK_PIECE: usize = 4;
/// A position is drawn to this part of a cell.
const PARTS: i64 = 1024;

/// Whether these placements are drawn to scale, and not cell by cell.
pub fn is_to_scale(puzzle: &Puzzle, placements: &[Placement]) -> bool {
    puzzle.boxing().is_some_and(|boxing| {
        let is_thick =
            |it: &Piece| it.shape().size()[..boxing.axes()].iter().all(|&side| side >= THICK_PIECE);
        let is_long = puzzle.board().size().iter().any(|&side| side > LONG_BOARD);
        !boxing.lists_cells
            || is_long && puzzle.pieces().iter().all(is_thick)
            || placements.iter().any(|it| it.cells().is_empty() && it.at().is_some())
    })
}

/// A length for a person, to six or more figures.
pub fn rounded(length: f64) -> String {
    let decimals = (5.0 - length.abs().log10().floor()).clamp(0.0, 12.0) as usize;
    format!("{length:.decimals$}").parse::<f64>().unwrap_or(length).to_string()
}

/// In cells, cut to the board.
#[derive(Clone, Copy)]
pub(crate) struct Solid {
    pub low: [f64; 3],
    pub high: [f64; 3],
}

impl Solid {
    pub fn size(self) -> [f64; 3] {
        AXES.map(|axis| self.high[axis] - self.low[axis])
    }
}

pub(crate) struct Loaded<'a> {
    pub solid: Solid,
    pub name: &'a str,
    pub color: Rgb,
}

pub(crate) struct Load<'a> {
    pub room: [f64; 3],
    pub obstacles: Vec<Solid>,
    /// From the bottom up: an order in which they can be lowered into place.
    pub boxes: Vec<Loaded<'a>>,
    /// Whether boxes should show their names: not when all would show the same.
    pub named: bool,
    pub boxing: Boxing,
}

impl<'a> Load<'a> {
    /// `None` if the placements are drawn by cells.
    pub fn new(puzzle: &Puzzle, placements: &'a [Placement]) -> Option<Self> {
        let boxing = puzzle.boxing().filter(|_| is_to_scale(puzzle, placements))?;
        let (room, named) =
            (puzzle.board().size().map(|side| side as f64), puzzle.pieces().len() > 1);
        let solid = |region: Region, parts: i64| {
            let within = |axis: usize, at: i64| (at as f64 / parts as f64).clamp(0.0, room[axis]);
            Solid {
                low: AXES.map(|a| within(a, region.at[a])),
                high: AXES.map(|a| within(a, region.end(a))),
            }
        };
        let kinds: HashMap<_, _> = puzzle.pieces().iter().map(Piece::name).zip(0..).collect();
        // The copies of a lone piece are coloured by the way that they lie.
        let forms = puzzle.box_forms(&puzzle.pieces()[0]);
        let loaded = |placement: &'a Placement| {
            let region = boxing.region(placement, PARTS)?;
            let form =
                || forms.iter().position(|form| form.map(|side| side * PARTS) == region.size);
            let color = if named { kinds.get(placement.piece()).copied() } else { form() };
            let (solid, color) = (solid(region, PARTS), PIECES[color.unwrap_or(0) % PIECES.len()]);
            solid.size().iter().all(|&side| side > 0.0).then(|| Loaded {
                solid,
                name: placement.piece(),
                color,
            })
        };
        let boxes = bottom_up(placements).into_iter().filter_map(loaded).collect();
        let obstacles = puzzle.obstacles().iter().map(|&obstacle| solid(obstacle, 1)).collect();
        Some(Self { room, obstacles, boxes, named, boxing })
    }

    /// Lengths in cells as the user's, such as `40x30`.
    pub fn lengths(&self, cells: &[f64]) -> String {
        let lengths = cells.iter().map(|cells| rounded(cells * self.boxing.measure.length(1)));
        lengths.collect::<Vec<_>>().join("x")
    }

    /// The same with the unit.
    pub fn measured(&self, cells: &[f64]) -> String {
        format!("{} {}", self.lengths(cells), self.boxing.measure.unit.name).trim_end().to_owned()
    }

    /// The runs of boxes that start at one height.
    pub fn levels(&self) -> Vec<Range<usize>> {
        let runs = self.boxes.chunk_by(|a, b| a.solid.low[2] == b.solid.low[2]);
        runs.scan(0, |end, run| Some(std::mem::replace(end, *end + run.len())..*end)).collect()
    }

    /// Such as "boxes 13 to 24, at height 150 mm".
    pub fn title(&self, boxes: &Range<usize>) -> String {
        let [low, high] = [boxes.start, boxes.end - 1].map(|index| self.boxes[index].solid.low[2]);
        let numbers = match boxes.len() {
            1 => format!("box {}", boxes.end),
            _ => format!("boxes {} to {}", boxes.start + 1, boxes.end),
        };
        format!(
            "{numbers}, {} height {}",
            if low == high { "at" } else { "from" },
            self.measured(&[low])
        )
    }
}

/// The first corner and the size of the box round a placement, in the board's unit.
pub(crate) fn extent(placement: &Placement) -> [[f64; 3]; 2] {
    let along =
        |axis: usize| placement.cells().iter().map(move |cell| f64::from(cell.coordinates()[axis]));
    let at = AXES.map(|axis| along(axis).reduce(f64::min).unwrap_or(0.0));
    let size =
        AXES.map(|axis| along(axis).fold(0.0, |side: f64, it| side.max(it - at[axis] + 1.0)));
    [placement.at().unwrap_or(at), placement.size().unwrap_or(size)]
}

/// By the layer, the row and the column of the first corner.
pub(crate) fn bottom_up(placements: &[Placement]) -> Vec<&Placement> {
    let mut keyed: Vec<_> = placements.iter().map(|it| (extent(it)[0], it)).collect();
    let order = |a: &[f64; 3], b: &[f64; 3], axis: usize| a[axis].total_cmp(&b[axis]);
    keyed.sort_by(|(a, _), (b, _)| order(a, b, 2).then(order(a, b, 0)).then(order(a, b, 1)));
    keyed.into_iter().map(|(_, placement)| placement).collect()
}
