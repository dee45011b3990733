//! Boxes by their corners: the one view of an answer that all drawings to scale share.

use std::cmp::Ordering;
use std::collections::{BTreeSet, HashMap};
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
            || puzzle.pieces().iter().any(|piece| piece.weight().is_some()) && puzzle.is_load()
            || is_long && puzzle.pieces().iter().all(is_thick)
            || placements.iter().any(|it| it.cells().is_empty() && it.at().is_some())
    })
}

/// A length for a person, to six or more figures.
pub fn rounded(length: f64) -> String {
    let decimals = (5.0 - length.abs().log10().floor()).clamp(0.0, 12.0) as usize;
    format!("{length:.decimals$}").parse::<f64>().unwrap_or(length).to_string()
}

/// Such as "412.5 of 1000; centre of gravity at 598, 401, 310 mm".
pub fn balance_words(
    weight: f64,
    most: Option<f64>,
    center: Option<[f64; 3]>,
    unit: Option<&str>,
) -> String {
    let to_four_figures =
        |length: f64| format!("{length:.3e}").parse().map_or_else(|_| String::new(), rounded);
    let center = center.map(|center| {
        let at = format!("{} {}", center.map(to_four_figures).join(", "), unit.unwrap_or_default());
        format!("; centre of gravity at {}", at.trim_end())
    });
    let most = most.map(|most| format!(" of {most}"));
    format!("{weight}{}{}", most.unwrap_or_default(), center.unwrap_or_default())
}

/// In cells, cut to the board.
#[derive(Clone, Copy)]
pub(crate) struct Solid {
    pub low: [f64; 3],
    pub high: [f64; 3],
}

impl Solid {
    /// Of a region that is counted in so many parts of a cell.
    fn within(room: [f64; 3], region: Region, parts: i64) -> Self {
        let within = |axis: usize, at: i64| (at as f64 / parts as f64).clamp(0.0, room[axis]);
        Self {
            low: AXES.map(|axis| within(axis, region.at[axis])),
            high: AXES.map(|axis| within(axis, region.end(axis))),
        }
    }

    pub fn size(self) -> [f64; 3] {
        AXES.map(|axis| self.high[axis] - self.low[axis])
    }
}

pub(crate) struct LoadView<'a> {
    pub solid: Solid,
    pub name: &'a str,
    /// From 1.
    pub number: usize,
    pub color: Rgb,
}

/// It keeps no list of its boxes, since there may be a million, of which few can be seen.
pub(crate) struct Load<'a> {
    pub room: [f64; 3],
    pub obstacles: Vec<Solid>,
    pub placements: &'a [Placement],
    /// Whether boxes should show their names: not when all would show the same.
    pub named: bool,
    pub boxing: Boxing,
    /// Whether the placements are in loading order, and numbered by that. Others are numbered from the bottom up.
    pub is_ordered: bool,
    pub puzzle: &'a Puzzle,
    kinds: HashMap<&'a str, usize>,
    /// The copies of a lone piece are coloured by which of these ways they lie.
    forms: Vec<[i64; 3]>,
}

impl<'a> Load<'a> {
    /// `None` if the placements are drawn by cells.
    pub fn new(puzzle: &'a Puzzle, placements: &'a [Placement]) -> Option<Self> {
        let boxing = puzzle.boxing().filter(|_| is_to_scale(puzzle, placements))?;
        let room = puzzle.board().size().map(|side| side as f64);
        Some(Self {
            room,
            obstacles: puzzle.obstacles().iter().map(|&it| Solid::within(room, it, 1)).collect(),
            placements,
            named: puzzle.pieces().len() > 1,
            boxing,
            is_ordered: puzzle.is_load(),
            puzzle,
            kinds: puzzle.pieces().iter().map(Piece::name).zip(0..).collect(),
            forms: puzzle.pieces().first().map_or_else(Vec::new, |piece| puzzle.box_forms(piece)),
        })
    }

    /// Those that lie on the board, in the answer's order.
    pub fn boxes(&self) -> impl DoubleEndedIterator<Item = LoadView<'a>> {
        self.placements.iter().enumerate().filter_map(|(at, placement)| {
            let region = self.boxing.region(placement, PARTS)?;
            let is_form = |form: &[i64; 3]| form.map(|side| side * PARTS) == region.size;
            let kind = match self.named {
                true => self.kinds.get(placement.piece()).copied(),
                false => self.forms.iter().position(is_form),
            };
            let solid = Solid::within(self.room, region, PARTS);
            let color = PIECES[kind.unwrap_or(0) % PIECES.len()];
            let is_on_board = solid.size().iter().all(|&side| side > 0.0);
            is_on_board.then(|| LoadView { solid, name: placement.piece(), number: at + 1, color })
        })
    }

    /// The heights at which boxes start, from the lowest.
    pub fn heights(&self) -> Vec<f64> {
        let mut heights = BTreeSet::new();
        // The bits of floats from 0 are in the order of their values.
        heights.extend(self.boxes().map(|it| it.solid.low[2].to_bits()));
        heights.into_iter().map(f64::from_bits).collect()
    }

    /// The boxes that start below a height, from the bottom up.
    pub fn boxes_below(&self, height: f64) -> Vec<LoadView<'a>> {
        let mut boxes: Vec<_> = self.boxes().filter(|it| it.solid.low[2] < height).collect();
        boxes.sort_by(|a, b| lower_first(&a.solid.low, &b.solid.low));
        boxes
            .iter_mut()
            .zip(1..)
            .filter(|_| !self.is_ordered)
            .for_each(|(it, number)| it.number = number);
        boxes
    }

    /// What a box weighs, if its piece says.
    pub fn weight(&self, name: &str) -> Option<f64> {
        self.puzzle.pieces()[*self.kinds.get(name)?].weight()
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

    /// Such as "boxes 13 to 24, at height 150 mm", for a part of a list from the bottom up.
    pub fn title(&self, list: &[LoadView<'_>], boxes: &Range<usize>) -> String {
        let [low, high] = [boxes.start, boxes.end - 1].map(|index| list[index].solid.low[2]);
        let numbers = match boxes.len() {
            1 => format!("box {}", list[boxes.start].number),
            many if self.is_ordered => format!("{many} boxes"),
            _ => format!("boxes {} to {}", boxes.start + 1, boxes.end),
        };
        format!(
            "{numbers}, {} height {}",
            if low == high { "at" } else { "from" },
            self.measured(&[low])
        )
    }
}

/// The runs of boxes that start at one height, in a list from the bottom up.
pub(crate) fn levels(boxes: &[LoadView<'_>]) -> Vec<Range<usize>> {
    let runs = boxes.chunk_by(|a, b| a.solid.low[2] == b.solid.low[2]);
    runs.scan(0, |end, run| Some(std::mem::replace(end, *end + run.len())..*end)).collect()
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

pub(crate) fn bottom_up(placements: &[Placement]) -> Vec<&Placement> {
    let mut keyed: Vec<_> = placements.iter().map(|it| (extent(it)[0], it)).collect();
    keyed.sort_by(|(a, _), (b, _)| lower_first(a, b));
    keyed.into_iter().map(|(_, placement)| placement).collect()
}

/// Orders first corners by their layer, their row and their column.
fn lower_first(a: &[f64; 3], b: &[f64; 3]) -> Ordering {
    let along = |axis: usize| a[axis].total_cmp(&b[axis]);
    along(2).then(along(0)).then(along(1))
}
