//! Converts the boards and pieces of a puzzle to the engine's numbers, and the engine's plans back
//! to a solution.

use std::collections::BTreeMap;

use tilewright_engine::boards::{Kind, Order, Part, Plan};
use tilewright_engine::boxes::{Block, Laid, Load};
use tilewright_engine::instance::Stock;
use tilewright_engine::run::{Control, Goal};
use tilewright_engine::stow::Cargo;
use tilewright_model::boxes::{AXES, Boxing, Region};
use tilewright_model::limits::MAX_PARTS;
use tilewright_model::{
    BoardKind, Cut, Detail, Error, ErrorKind, Fit, Piece, Placement, Puzzle, Subject,
};

use super::cuts::cuts_of;
use crate::compile::{Compiled, CompiledLoad, Worth};
use crate::run::{Halt, check_room};

/// What a copy and its cuts take in the search, in the answer and in the test of that.
const BYTES_PER_COPY: usize = 600;

pub(super) struct Yard {
    pub puzzle: Puzzle,
    pub kinds: Vec<BoardKind>,
    /// All pieces, which each [lot](Self::lots) narrows to its own.
    pub order: Order,
    pub tables: Tables,
}

/// For each kind of board, where the pieces may go.
pub(super) enum Tables {
    Boxes(Boxes),
    Cells(Vec<Compiled>),
}

pub(super) struct Boxes {
    /// Grown by the spacing.
    pub loads: Vec<Load>,
    /// The same as they are, with their weights.
    pub cargoes: Vec<Cargo>,
    growth: [i64; 3],
    /// Whether pieces keep the same distance along every axis, so that the growth loses no layout.
    pub is_exact: bool,
    /// How far the trim moves each load.
    margins: Vec<[i64; 3]>,
    boxing: Boxing,
}

/// A copy in a plan.
#[derive(Clone, Copy)]
pub(super) enum Placed {
    Box(Laid),
    OnCells(u32),
}

impl Yard {
    pub fn new(puzzle: &Puzzle, goal: Goal, control: &Control) -> Result<Self, Halt> {
        if goal == Goal::Most && puzzle.board().has_values() {
            let message = "the board's `values` cannot be had together with `material`";
            return Err(Error::about(Subject::Key("values"), message).into());
        }
        let kinds = puzzle.boards().into_owned();
        let is_weighed = kinds.iter().any(|kind| kind.board().max_weight().is_some());
        if is_weighed && (puzzle.boxing().is_none() || puzzle.is_sawn()) {
            let message =
                "on several boards, `max_weight` is for rectangles and boxes that are not sawn";
            return Err(Error::about(Subject::Key("max_weight"), message).into());
        }
        let plain =
            |kind| puzzle.priced_on(kind, |piece| (1, copies(&puzzle.pieces()[piece], goal).most));
        let tables = match puzzle.boxing() {
            Some(_) => Tables::Boxes(Boxes::new(kinds.iter().map(plain))?),
            None => {
                let compiled = |kind| Compiled::new(&plain(kind)?.0, Worth::OfPiece, control);
                Tables::Cells(kinds.iter().map(compiled).collect::<Result<_, Halt>>()?)
            }
        };
        let kind = |(kind, number): (&BoardKind, usize)| Kind {
            count: kind.count().or((goal == Goal::Most).then_some(1)),
            cost: kind.cost(),
            room: tables.room(number),
        };
        let mut materials = BTreeMap::new();
        let part = |piece: &Piece| {
            let (sides, next) =
                (Region::of_size(piece.shape().size()).size, materials.len() as u32);
            let size = match &tables {
                Tables::Boxes(boxes) => {
                    AXES.iter().map(|&axis| (sides[axis] + boxes.growth[axis]) as u128).product()
                }
                Tables::Cells(_) => piece.shape().volume(),
            };
            let value = if goal == Goal::Most { puzzle.worth(piece) } else { 0 };
            let material = *materials.entry(piece.material().map(str::to_owned)).or_insert(next);
            Part { stock: copies(piece, goal), value, size, material }
        };
        let order = Order {
            parts: puzzle.pieces().iter().map(part).collect(),
            kinds: kinds.iter().zip(0..).map(kind).collect(),
            goal,
        };
        refuse_too_many(&order, puzzle, control)?;
        Ok(Self { puzzle: puzzle.clone(), kinds, order, tables })
    }

    pub fn fits(&self, piece: usize, kind: usize) -> bool {
        self.order.kinds[kind].count != Some(0)
            && match &self.tables {
                Tables::Boxes(boxes) => boxes.cargoes[kind].most(piece) > 0,
                Tables::Cells(all) => {
                    all[kind].instance.placements.iter().any(|it| it.piece as usize == piece)
                }
            }
    }

    /// The pieces of each material.
    pub fn materials(&self) -> Vec<Vec<usize>> {
        let mut materials = BTreeMap::<_, Vec<_>>::new();
        self.order
            .parts
            .iter()
            .zip(0..)
            .for_each(|(part, piece)| materials.entry(part.material).or_default().push(piece));
        materials.into_values().collect()
    }

    /// The sets of pieces that can be planned apart: each material, unless several vie for a limited board.
    pub fn lots(&self) -> Vec<Vec<usize>> {
        let is_shared =
            |(kind, own): (&BoardKind, &Kind)| kind.material().is_none() && own.count.is_some();
        match self.kinds.iter().zip(&self.order.kinds).any(is_shared) {
            true => vec![(0..self.order.parts.len()).collect()],
            false => self.materials(),
        }
    }

    /// The order with no copies of other pieces, and no boards that none of these fits.
    pub fn order_of(&self, pieces: &[usize]) -> Order {
        let mut order = self.order.clone();
        order.parts.iter_mut().for_each(|part| part.stock = Stock::SPENT);
        pieces.iter().for_each(|&piece| order.parts[piece].stock = self.order.parts[piece].stock);
        for (kind, number) in order.kinds.iter_mut().zip(0..) {
            if !pieces.iter().any(|&piece| self.fits(piece, number)) {
                kind.count = Some(0);
            }
        }
        order
    }

    /// The placements of some plans, and their boards and cuts.
    pub fn written<'a>(
        &self,
        plans: impl Iterator<Item = &'a Plan<Placed>>,
    ) -> (Vec<Placement>, Detail) {
        let (mut placements, mut boards, mut cuts) = (Vec::new(), Vec::new(), Vec::new());
        for ((kind, placed), board) in plans.flatten().zip(0..) {
            let kind = *kind as usize;
            boards.push(self.kinds[kind].name().to_owned());
            let own = match &self.tables {
                Tables::Boxes(boxes) => self.boxes_on(boxes, kind, placed, board, &mut cuts),
                Tables::Cells(all) => {
                    let numbers = placed.iter().filter_map(|it| {
                        if let Placed::OnCells(it) = it { Some(*it) } else { None }
                    });
                    all[kind].with_pins(std::collections::BTreeSet::from_iter(numbers))
                }
            };
            placements.extend(own.into_iter().map(|it| it.with_board(board)));
        }
        (placements, Detail::Boards { boards, cuts })
    }

    fn boxes_on(
        &self,
        boxes: &Boxes,
        kind: usize,
        placed: &[Placed],
        board: u32,
        cuts: &mut Vec<Cut>,
    ) -> Vec<Placement> {
        let on_board = |placed: &Placed| {
            let Placed::Box(laid) = placed else { return None };
            let low = AXES.map(|axis| laid.block.low[axis] + boxes.margins[kind][axis]);
            Some((laid.piece as usize, Block::new(low, laid.shrunk(boxes.growth).block.size())))
        };
        let mut all = Vec::from_iter(placed.iter().filter_map(on_board));
        all.sort_by_key(|(_, block)| [2, 0, 1].map(|axis| block.low[axis]));
        if self.puzzle.is_sawn() {
            let whole = Block::new([0; 3], self.kinds[kind].board().region().size);
            let lines = cuts_of(whole, all.iter().map(|it| it.1).collect(), boxes.growth[0]);
            let length = |cells| boxes.boxing.measure.length(cells);
            cuts.extend(
                lines.into_iter().map(|(axis, line)| Cut::new(board, axis, line.map(length))),
            );
        }
        let placement = |(piece, block): (usize, Block)| {
            boxes.boxing.placed(
                self.puzzle.pieces()[piece].shared_name(),
                Region { at: block.low, size: block.size() },
            )
        };
        all.into_iter().map(placement).collect()
    }
}

impl Boxes {
    /// From the puzzle on each kind, with its margin.
    fn new(
        puzzles: impl Iterator<Item = Result<(Puzzle, [i64; 3]), Error>>,
    ) -> Result<Self, Error> {
        let (loads, cargoes, margins) = Default::default();
        let mut boxes =
            Self { loads, cargoes, growth: [0; 3], is_exact: true, margins, boxing: Boxing::CELLS };
        for puzzle in puzzles {
            let (puzzle, margin) = puzzle?;
            let too_many = || {
                Error::about(
                    Subject::Key("boards"),
                    "with its trim, a board is past the limit of 1,000 obstacles",
                )
            };
            boxes.boxing = puzzle.boxing().ok_or_else(too_many)?;
            let cargo = CompiledLoad::new(&puzzle, boxes.boxing)?.cargo();
            let load = &cargo.load;
            (boxes.growth, boxes.is_exact) = (load.full_growth(), load.growths.len() == 1);
            boxes.loads.push(load.grown(boxes.growth));
            boxes.cargoes.push(cargo);
            boxes.margins.push(margin);
        }
        Ok(boxes)
    }
}

impl Tables {
    fn room(&self, kind: usize) -> u128 {
        match self {
            Self::Boxes(boxes) => boxes.loads[kind].room.iter().map(|&side| side as u128).product(),
            Self::Cells(all) => all[kind].cells.len() as u128,
        }
    }
}

fn copies(piece: &Piece, goal: Goal) -> Stock {
    let piece = if goal == Goal::Least { &Fit::default().copies_of(piece) } else { piece };
    Stock { least: piece.min_count(), most: piece.count() }
}

fn refuse_too_many(order: &Order, puzzle: &Puzzle, control: &Control) -> Result<(), Error> {
    let room =
        order.kinds.iter().map(|it| it.room.saturating_mul(it.count.unwrap_or(u32::MAX).into()));
    let room = room.fold(0, u128::saturating_add);
    let stated = order
        .parts
        .iter()
        .map(|it| it.stock.most.map_or(u128::MAX, u128::from))
        .fold(0, u128::saturating_add);
    let smallest = order.parts.iter().filter(|it| it.stock.has(1)).map(|it| it.size).min();
    let copies = if order.goal == Goal::Least {
        stated
    } else {
        stated.min(room / smallest.unwrap_or(u128::MAX))
    };
    let dearest = puzzle.pieces().iter().map(|it| puzzle.worth(it)).fold(0, u64::max);
    let cause = if copies > MAX_PARTS.into() {
        format!(
            "up to {copies} copies might be placed, which is past the limit of {MAX_PARTS} for several boards or a saw"
        )
    } else if order.goal == Goal::Most && copies * u128::from(dearest) > i64::MAX as u128 {
        "the pieces' areas together are past the limit of 9 x 10^18".to_owned()
    } else {
        return check_room(copies as usize * BYTES_PER_COPY, control).map_err(|cause| {
            let cause = format!("up to {copies} copies might be placed, which {cause}");
            Error::about(Subject::Key("piece"), cause).of_kind(ErrorKind::Memory)
        });
    };
    Err(Error::about(Subject::Key("piece"), cause))
}
