//! The rules that pieces on a board must keep, one piece at a time and then as a whole.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};

use tilewright_model::boxes::{Boxing, Region};
use tilewright_model::{Cell, Mark, Orient, Piece, Placement, Puzzle, Rule, Shape, weight_of};

use crate::boxes::Boxes;
use crate::exact::{Totals, exact, guarded};
use crate::forms::{Way, colors_match, forms, orientations, ways};
use crate::loads::Pile;
use crate::rules::{Ground, Part, Reaches, Resource, Resources, earnings, weight};
use crate::spacing::Neighbours;
use crate::verdict::{Rejection, counted, require};

/// Checks that the pinned pieces are legal placements that keep clear of each other.
pub fn check_pins(puzzle: &Puzzle) -> Result<(), Rejection> {
    if !puzzle.pins().is_empty() {
        guarded(|| Layout::of_pins(puzzle))?;
    }
    Ok(())
}

/// Checks that each limit can be met by some number, and has only placements that can exist. A fault
/// comes with the place of its limit.
#[exact]
pub fn check_limits(puzzle: &Puzzle) -> Result<(), (usize, Rejection)> {
    let catalogue = std::cell::LazyCell::new(|| Catalogue::new(puzzle));
    for (at, limit) in puzzle.limits().iter().enumerate() {
        let check = || {
            let (number, least) = (at + 1, limit.least());
            if let Some(most) = limit.most() {
                require!(
                    least <= most,
                    "limit {number} has a `least` of {least}, above its `most` of {most}"
                );
            }
            for (index, given) in limit.placements().iter().enumerate() {
                let placement = given.with_cells_renamed(|cell| puzzle.frame().inward(cell));
                let kind = catalogue.kind_of(&placement);
                if let Err(cause) = kind.and_then(|kind| catalogue.check_cells(kind, &placement)) {
                    let named = describe(puzzle, "placement", index, given);
                    return Err(Rejection::of_placement(
                        index,
                        format!("in limit {number}, {named} {cause}"),
                    ));
                }
            }
            Ok(())
        };
        guarded(check).map_err(|fault| (at, fault))?;
    }
    Ok(())
}

/// A puzzle's pieces by name, and the forms of those that were asked for.
pub(crate) struct Catalogue<'a> {
    ground: Ground<'a>,
    pub resources: Resources<'a>,
    pub reaches: Reaches<'a>,
    kinds: HashMap<&'a str, usize>,
    forms: Vec<OnceCell<Vec<Shape>>>,
}

impl<'a> Catalogue<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let kinds = puzzle.pieces().iter().map(Piece::name).zip(0..).collect();
        Self {
            ground: Ground::new(puzzle),
            resources: Resources::new(puzzle),
            reaches: Reaches::new(puzzle),
            kinds,
            forms: vec![OnceCell::new(); puzzle.pieces().len()],
        }
    }

    /// The place of a placement's piece among the puzzle's. Faults are words that follow the placement's name.
    pub fn kind_of(&self, placement: &Placement) -> Result<usize, String> {
        let kind = self.kinds.get(placement.piece()).copied();
        kind.ok_or_else(|| "names no piece of the puzzle".to_owned())
    }

    /// Fails unless the placement's cells are open ones, in a form of its piece.
    pub fn check_cells(&self, kind: usize, placement: &Placement) -> Result<(), String> {
        let (puzzle, piece) = (self.ground.puzzle, &self.ground.puzzle.pieces()[kind]);
        let forms = self.forms[kind].get_or_init(|| orientations(piece, puzzle.board().is_3d()));
        check_ground(puzzle, placement.cells())?;
        check_form(puzzle, piece, forms, placement)?;
        if !placement.reach().is_empty() {
            self.reaches.stated_by(kind, placement)?;
        }
        let broken = self.ground.broken_by(piece, placement.cells());
        broken.map_or(Ok(()), |rule| Err(format!("breaks its piece's `{}`", rule.key())))
    }
}

/// Placements that are each legal, keep clear of each other, and are within every `count` and every other most.
pub(crate) struct Layout<'a> {
    puzzle: &'a Puzzle,
    placements: &'a [Placement],
    /// What a message calls one of the placements.
    noun: &'a str,
    /// The placement on each cell of the board.
    owners: Vec<Option<u32>>,
    /// In place of those, where the placements are checked by their corners.
    boxes: Option<Boxes<'a>>,
    /// The copies of each piece.
    used: Vec<u32>,
    /// What they take of each further resource.
    taken: Vec<u64>,
}

#[exact]
impl<'a> Layout<'a> {
    pub fn of_pins(puzzle: &'a Puzzle) -> Result<Self, Rejection> {
        Self::new(&Catalogue::new(puzzle), puzzle.pins(), "pin")
    }

    /// A whole answer, which must also hold the pins and meet every `min_count`.
    pub fn of_answer(
        catalogue: &Catalogue<'a>,
        placements: &'a [Placement],
    ) -> Result<Self, Rejection> {
        let (puzzle, layout) =
            (catalogue.ground.puzzle, Self::new(catalogue, placements, "placement")?);
        let is_missing = |pin: &&Placement| {
            let placed = pin.cells().first().and_then(|&cell| layout.placement_at(cell));
            placed.is_none_or(|it| (it.piece(), it.cells()) != (pin.piece(), pin.cells()))
        };
        let missing = match &layout.boxes {
            Some(boxes) => boxes.missing_pin(placements),
            None => puzzle.pins().iter().find(is_missing),
        };
        if let Some(pin) = missing {
            let pin = located(puzzle, pin);
            return Err(Rejection::new(format!("the pinned piece {pin} is not in the answer")));
        }
        for (piece, &used) in puzzle.pieces().iter().zip(&layout.used) {
            let (name, least, times) = (piece.name(), piece.min_count(), counted(used, "time"));
            require!(used >= least, "piece {name:?} is used {times}, and its min_count is {least}");
        }
        if let Some((resource, taken)) = layout.shortfall(catalogue) {
            let least = resource.end("least", resource.least);
            return Err(Rejection::new(format!("the pieces come to {taken}, short of {least}")));
        }
        Ok(layout)
    }

    pub fn new(
        catalogue: &Catalogue<'a>,
        placements: &'a [Placement],
        noun: &'a str,
    ) -> Result<Self, Rejection> {
        let puzzle = catalogue.ground.puzzle;
        let (board, pieces) = (puzzle.board(), puzzle.pieces());
        let (boxes, used) = (Boxes::for_placements(puzzle, placements), vec![0; pieces.len()]);
        let part = if boxes.is_some() { Part::Boxes } else { Part::Cells };
        part.require_known(puzzle)?;
        let owners = vec![None; if boxes.is_some() { 0 } else { board.volume() }];
        let taken = vec![0; catalogue.resources.list.len()];
        let mut layout = Self { puzzle, placements, noun, owners, boxes, used, taken };
        let neighbours = Neighbours::new(
            board,
            puzzle.spacing().filter(|_| layout.boxes.is_none() && !placements.is_empty()),
        );
        for (index, placement) in placements.iter().enumerate() {
            let fault = |cause| {
                Rejection::of_placement(
                    index,
                    format!("{} {cause}", describe(puzzle, noun, index, placement)),
                )
            };
            let kind = catalogue.kind_of(placement).map_err(fault)?;
            let piece = &pieces[kind];
            check_extent(puzzle, placement).map_err(fault)?;
            if let Some(boxes) = &mut layout.boxes {
                boxes.add(piece, placement).map_err(fault)?;
            } else {
                catalogue.check_cells(kind, placement).map_err(fault)?;
                layout.occupy(index, &neighbours).map_err(fault)?;
            }
            layout.used[kind] += 1;
            if let Some(count) = piece.count().filter(|&count| layout.used[kind] > count) {
                return Err(fault(format!("is one copy too many: the count is {count}")));
            }
            for (at, amount) in catalogue.resources.draws(kind, piece.name(), placement.cells()) {
                layout.taken[at] += amount;
                let (resource, taken) = (&catalogue.resources.list[at], layout.taken[at]);
                if let Some(most) = resource.most.filter(|&most| taken > most) {
                    let key = resource.rule.key();
                    if let (Rule::MaxWeight, Some(most)) = (resource.rule, board.max_weight()) {
                        let total = weight_of(layout.weight());
                        return Err(fault(format!(
                            "brings the weight to {total}, past the `{key}` of {most}"
                        )));
                    }
                    let most = resource.end("most", most);
                    return Err(fault(format!("brings the total to {taken}, past {most}")));
                }
            }
        }
        let describe = |other| layout.describe(other);
        let stands = || Pile::new(puzzle, placements.iter())?.check(describe).err();
        let fault = layout.boxes.as_ref().and_then(|boxes| boxes.fault(describe));
        match fault.or_else(|| puzzle.must_stand().then(stands)?) {
            Some((index, cause)) => {
                Err(Rejection::of_placement(index, format!("{} {cause}", describe(index))))
            }
            None => Ok(layout),
        }
    }

    fn occupy(&mut self, index: usize, neighbours: &Neighbours<'_>) -> Result<(), String> {
        let cells = self.placements[index].cells();
        for &cell in cells {
            let at = || shown(self.puzzle, cell);
            if let Some(other) = self.owner(cell) {
                return Err(format!("overlaps {} on cell {}", self.describe(other), at()));
            }
            if let Some(other) = neighbours.of(cell).find_map(|near| self.owner(near)) {
                let other = self.describe(other);
                return Err(format!("touches {other} at cell {}, against the spacing", at()));
            }
        }
        for place in cells.iter().filter_map(|&cell| self.puzzle.board().index(cell)) {
            self.owners[place] = Some(index as u32);
        }
        Ok(())
    }

    pub fn owner(&self, cell: Cell) -> Option<usize> {
        self.owners.get(self.puzzle.board().index(cell)?)?.map(|index| index as usize)
    }

    pub fn placement_at(&self, cell: Cell) -> Option<&'a Placement> {
        self.owner(cell).map(|index| &self.placements[index])
    }

    pub fn placements(&self) -> &'a [Placement] {
        self.placements
    }

    /// Names a placement so that a person can find it, in the file or on the board.
    pub fn describe(&self, index: usize) -> String {
        describe(self.puzzle, self.noun, index, &self.placements[index])
    }

    /// The copies of each piece.
    pub fn used(&self) -> &[u32] {
        &self.used
    }

    /// What the copies take of each further resource.
    pub fn taken(&self) -> &[u64] {
        &self.taken
    }

    /// What the copies earn from each other. Each must face as its pin does, and any `earns` must be right.
    pub fn bonuses(&self, catalogue: &Catalogue<'_>) -> Result<i128, Rejection> {
        let states_earnings = self.placements.iter().any(|it| !it.earns().is_empty());
        let (mut total, mut reaches) = (0, Vec::new());
        for (index, placement) in self.placements.iter().enumerate() {
            let fault =
                |cause| Rejection::of_placement(index, format!("{} {cause}", self.describe(index)));
            let kind = catalogue.kind_of(placement).map_err(fault)?;
            let reach = catalogue.reaches.stated_by(kind, placement).map_err(fault)?;
            let others =
                reach.iter().filter_map(|&cell| self.owner(cell)).filter(|&it| it != index);
            let earned = earnings(&self.puzzle.pieces()[kind], others, self.placements);
            let mut stated = placement.earns().to_vec();
            stated.sort_unstable();
            if states_earnings && stated != earned {
                return Err(fault("does not earn what its `earns` says".to_owned()));
            }
            total += earned.iter().map(|it| i128::from(it.bonus)).total();
            reaches.push(reach);
        }
        for pin in self.puzzle.pins().iter().filter(|pin| !pin.reach().is_empty()) {
            let placed = pin.cells().first().and_then(|&cell| self.owner(cell));
            require!(
                placed.is_some_and(|index| reaches[index] == pin.reach()),
                "the pinned piece {} faces another way in the answer",
                located(self.puzzle, pin)
            );
        }
        Ok(total)
    }

    /// The first further resource that is short of its least, and what is taken of it.
    fn shortfall<'c>(&self, catalogue: &'c Catalogue<'c>) -> Option<(&'c Resource<'c>, u64)> {
        let all = catalogue.resources.list.iter().zip(self.taken.iter().copied());
        { all }.find(|(resource, taken)| *taken < resource.least)
    }

    /// What the pieces earn with no bonus: at most some million copies of a billion each, or the board's area.
    pub fn value(&self) -> u64 {
        let copies = self.puzzle.pieces().iter().zip(&self.used);
        let cells = self.placements.iter().flat_map(|placement| placement.cells()).copied();
        self.puzzle.value_of_cells(cells)
            + copies.map(|(piece, &used)| self.puzzle.worth(piece) * u64::from(used)).total()
    }

    /// In millionths.
    pub fn weight(&self) -> u128 {
        let copies = self.puzzle.pieces().iter().zip(&self.used);
        copies.map(|(piece, &used)| u128::from(weight(piece)) * u128::from(used)).total()
    }

    /// Whether every `min_count` is met.
    fn has_all_required(&self) -> bool {
        self.puzzle.pieces().iter().zip(&self.used).all(|(piece, &used)| used >= piece.min_count())
    }

    /// A piece worth more than `worth` of which one more copy fits, and that copy's first cell.
    /// It is a plain look and no search, so on a huge board it gives up.
    pub fn room_for_more_than(&self, worth: u64) -> Option<(&'a Piece, Cell)> {
        const MOST_LOOKS: usize = 20_000_000;
        let (puzzle, board) = (self.puzzle, self.puzzle.board());
        if self.boxes.is_some() || !Part::OneMore.knows_all(puzzle) {
            return None;
        }
        let (neighbours, looks) =
            (Neighbours::new(board, puzzle.spacing()), std::cell::Cell::new(0));
        let is_clear = |cell: Cell| {
            looks.set(looks.get() + 1);
            board.mark(cell) != Mark::Blocked
                && self.owner(cell).is_none()
                && neighbours.of(cell).all(|near| self.owner(near).is_none())
        };
        for (piece, &used) in puzzle.pieces().iter().zip(&self.used) {
            if puzzle.worth(piece) <= worth || piece.count() == Some(used) {
                continue;
            }
            for form in orientations(piece, board.is_3d()) {
                for first in board.cells() {
                    let way = Way { form: &form, first };
                    let fits = |cells: Vec<Cell>| {
                        HashSet::<&Cell>::from_iter(&cells).len() == cells.len()
                            && colors_match(puzzle, form.colors(), &cells)
                    };
                    if way.cells(board).all(is_clear)
                        && way.is_on_grid()
                        && fits(way.cells(board).collect())
                    {
                        return Some((piece, first));
                    }
                    if looks.get() > MOST_LOOKS {
                        return None;
                    }
                }
            }
        }
        None
    }

    /// The cells with this mark that no piece covers.
    fn uncovered(&self, mark: Mark) -> impl Iterator<Item = Cell> {
        let board = self.puzzle.board();
        let cells = board.cells().filter(|_| self.boxes.is_none());
        cells.filter(move |&cell| board.mark(cell) == mark && self.owner(cell).is_none())
    }

    /// Fails unless the placements are a tiling.
    pub fn check_cover(&self) -> Result<(), Rejection> {
        require!(
            self.boxes.as_ref().is_none_or(Boxes::fill_the_board),
            "the boxes leave part of the board empty"
        );
        if let Some(cell) = self.uncovered(Mark::Free).next() {
            return Err(Rejection::new(format!(
                "no piece covers cell {}",
                shown(self.puzzle, cell)
            )));
        }
        let (holes, most) = (self.uncovered(Mark::Optional).count(), self.puzzle.max_holes());
        let most = most.map_or(usize::MAX, |most| most as usize);
        require!(
            holes <= most,
            "the tiling leaves {}, and max_holes is {most}",
            counted(holes, "hole")
        );
        Ok(())
    }

    /// Whether the placements are a packing as they are.
    pub fn is_a_packing(&self) -> bool {
        self.has_all_required()
            && self.shortfall(&Catalogue::new(self.puzzle)).is_none()
            && (!self.puzzle.cover() || self.check_cover().is_ok())
    }
}

/// A placement that says both ways where it lies must say the same.
pub(crate) fn check_extent(puzzle: &Puzzle, placement: &Placement) -> Result<(), String> {
    if placement.at().is_none() || placement.cells().is_empty() {
        return Ok(());
    }
    let stated = puzzle.boxing().unwrap_or(Boxing::CELLS).whole_region(placement);
    match stated.is_some() && stated == Region::filled_by(placement.cells()) {
        true => Ok(()),
        false => Err("has an `at` and a `size` that are not those of its cells".to_owned()),
    }
}

fn check_ground(puzzle: &Puzzle, cells: &[Cell]) -> Result<(), String> {
    let board = puzzle.board();
    let Some(&cell) = cells.iter().find(|&&cell| board.mark(cell) == Mark::Blocked) else {
        return Ok(());
    };
    let ground = match board.index(cell) {
        Some(_) if board.geometry().has(cell) => "an obstacle",
        Some(_) => "off the grid",
        None => "outside the board",
    };
    Err(format!("covers cell {}, which is {ground}", shown(puzzle, cell)))
}

fn check_form(
    puzzle: &Puzzle,
    piece: &Piece,
    allowed: &[Shape],
    placement: &Placement,
) -> Result<(), String> {
    let cells = placement.cells();
    let size = piece.shape().cells().len();
    if cells.len() != size {
        return Err(format!("has {}, and the piece has {size}", counted(cells.len(), "cell")));
    }
    let board = puzzle.board();
    let colorings = || ways(board, allowed, cells).map(|way| way.colors(board));
    let named = || colorings().filter(|own| placement.colors().is_none_or(|colors| colors == own));
    let is_colored = board.has_colors() || placement.colors().is_some();
    if !is_colored && ways(board, allowed, cells).next().is_some()
        || named().any(|own| colors_match(puzzle, &own, cells))
    {
        return Ok(());
    }
    let reached_by =
        |orient| ways(board, &forms(piece.shape(), orient, board.is_3d()), cells).next().is_some();
    let cause = if named().next().is_some() {
        "lies on cells whose colours do not match its own"
    } else if colorings().next().is_some() {
        "has `colors` that the piece cannot show there"
    } else if piece.orient() == Orient::Upright && reached_by(Orient::Rotate) {
        "is tipped over, and the piece must stay upright"
    } else if reached_by(Orient::Rotate) {
        "is turned, and the piece is fixed"
    } else if reached_by(Orient::Flip) {
        "is a mirror image, and the piece may not be flipped"
    } else {
        "does not have the shape of the piece"
    };
    Err(cause.to_owned())
}

#[exact]
pub(crate) fn describe(puzzle: &Puzzle, noun: &str, index: usize, placement: &Placement) -> String {
    format!("{noun} {} ({})", index + 1, located(puzzle, placement))
}

#[exact]
fn located(puzzle: &Puzzle, placement: &Placement) -> String {
    if let Some(at) = placement.at() {
        let at: Vec<_> =
            at[..2 + usize::from(puzzle.board().is_3d())].iter().map(f64::to_string).collect();
        return format!("{:?} at [{}]", placement.piece(), at.join(", "));
    }
    match placement.cells().first() {
        Some(&cell) => format!("{:?} at {}", placement.piece(), shown(puzzle, cell)),
        None => format!("{:?}", placement.piece()),
    }
}

/// A cell as an answer writes it: with its layer on a 3D board, even in the first.
pub(crate) fn shown(puzzle: &Puzzle, cell: Cell) -> String {
    if puzzle.board().is_3d() { format!("{:?}", cell.coordinates()) } else { cell.to_string() }
}
