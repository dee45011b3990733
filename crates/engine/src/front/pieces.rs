//! What is to be laid, and the grid that it is laid on, in numbers.

/// A position, or the step from one to another.
pub type Point = [i32; 3];

/// What a layout is judged by: the cells of the required copies that it has, and then its value.
pub type Merit = (u64, u64);

/// A grid that repeats. Positions are of one class if a form may be moved from one to the other.
#[derive(Clone)]
pub struct Lattice {
    /// After so many positions along any axis, the classes repeat.
    pub period: i32,
    /// The class of each position of one period, with the last axis changing fastest.
    pub classes: Vec<u16>,
    /// For each class, the steps to the cells that share a side. None if its positions are no cells.
    pub sides: Vec<Vec<Point>>,
    /// The positions along each axis for each cell of a board's side: hexagons are two columns apart.
    pub pitch: [usize; 3],
}

impl Lattice {
    /// Whether a position is a cell.
    pub fn has(&self, at: Point) -> bool {
        !self.sides[self.class(at) as usize].is_empty()
    }

    pub fn class(&self, at: Point) -> u16 {
        if self.period == 1 {
            return 0;
        }
        let index = at.iter().fold(0, |index, at| index * self.period + at.rem_euclid(self.period));
        self.classes[index as usize]
    }
}

/// One way that a piece may lie. It may be moved by any step that keeps the class of its cells.
#[derive(Clone)]
pub struct Form {
    pub cells: Vec<Point>,
    /// The cells that no other piece may then cover. Two forms must keep each other away alike.
    pub margin: Vec<Point>,
}

impl Form {
    /// The last position before all its cells at which a period of the lattice starts.
    pub(super) fn corner(&self, period: i32) -> Point {
        let low = |axis: usize| self.cells.iter().map(|cell| cell[axis]).fold(i32::MAX, i32::min);
        [0, 1, 2].map(|axis| low(axis).div_euclid(period) * period)
    }
}

/// Copies of a piece that are all required, or all optional.
#[derive(Clone)]
pub struct Kind {
    pub forms: Vec<Form>,
    pub copies: u32,
    pub is_required: bool,
    pub value: u64,
}

impl Kind {
    pub(super) fn added_to(&self, (required, value): Merit) -> Merit {
        (required + if self.is_required { self.cells() as u64 } else { 0 }, value + self.value)
    }

    pub(super) fn cells(&self) -> usize {
        self.forms[0].cells.len()
    }

    /// The cells that a copy uses up, if it shares its margin with its neighbours.
    pub(super) fn room(&self) -> f64 {
        self.cells() as f64 + self.forms[0].margin.len() as f64 / 2.0
    }
}

/// A form, moved by `shift`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Laid {
    pub kind: u32,
    pub form: u32,
    pub shift: Point,
}

/// Says whether a form may lie in a place where it has room.
pub type Allows = Box<dyn Fn(Laid) -> bool + Sync>;

pub struct Pieces {
    pub(super) allows: Option<Allows>,
    pub(super) lattice: Lattice,
    pub(super) kinds: Vec<Kind>,
    /// Along each axis, the longest step from a cell to the next of its form, to a neighbour or
    /// into a margin. A wall that is so thick cannot be crossed.
    pub(super) wall: [usize; 3],
    /// Along each axis, the longest form with its margin.
    pub(super) reach: [usize; 3],
}

impl Pieces {
    /// There must be a kind, and each must have a form.
    pub fn new(lattice: Lattice, kinds: Vec<Kind>) -> Self {
        let (mut wall, mut reach, mut along) = ([1; 3], [1; 3], Vec::new());
        for axis in 0..3 {
            for step in lattice.sides.iter().flatten() {
                wall[axis] = wall[axis].max(step[axis].unsigned_abs() as usize);
            }
            for form in kinds.iter().flat_map(|kind| &kind.forms) {
                along.clear();
                along.extend(form.cells.iter().map(|cell| cell[axis]));
                along.sort_unstable();
                let (low, high) = (along[0], along[along.len() - 1]);
                let beyond = form.margin.iter().map(|at| (low - at[axis]).max(at[axis] - high));
                let beyond = beyond.fold(0, i32::max);
                let gap = along.windows(2).map(|pair| pair[1] - pair[0]).fold(beyond, i32::max);
                wall[axis] = wall[axis].max(gap as usize);
                reach[axis] = reach[axis].max((high - low + 1 + beyond) as usize);
            }
        }
        Self { allows: None, lattice, kinds, wall, reach }
    }

    /// The same pieces with a rule on where each may lie.
    pub fn allowing(self, allows: Allows) -> Self {
        Self { allows: Some(allows), ..self }
    }

    /// Whether the pieces are small enough for a beam, which reads a box that holds any of them at each move.
    pub fn are_small(&self) -> bool {
        self.reach.into_iter().fold(1, usize::saturating_mul) <= 40_000
    }

    /// The mean cells of a kind.
    pub(super) fn usual_cells(&self) -> f64 {
        self.kinds.iter().map(Kind::cells).sum::<usize>() as f64 / self.kinds.len() as f64
    }

    pub(super) fn form(&self, laid: Laid) -> &Form {
        &self.kinds[laid.kind as usize].forms[laid.form as usize]
    }

    /// The cells that it covers.
    pub fn cells(&self, laid: Laid) -> impl Iterator<Item = Point> + '_ {
        self.form(laid).cells.iter().map(move |&cell| plus(cell, laid.shift))
    }
}

pub(super) fn plus(one: Point, other: Point) -> Point {
    std::array::from_fn(|axis| one[axis] + other[axis])
}

pub(super) fn minus(one: Point, other: Point) -> Point {
    std::array::from_fn(|axis| one[axis] - other[axis])
}
