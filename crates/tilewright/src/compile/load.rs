//! From a puzzle of boxes to a load, and from boxes back to placements.

use tilewright_engine::boxes::corners::{self, Refutation};
use tilewright_engine::boxes::{Block, BoxPiece, Laid, Load};
use tilewright_engine::instance::Stock;
use tilewright_model::boxes::proof::{Choices, Misfit, Reason};
use tilewright_model::boxes::{AXES, Boxing, Region};
use tilewright_model::proof::Step;

use super::placements::{stock_beside_pins, worth};
use crate::{Error, Piece, Placement, Puzzle, Spacing};

pub(crate) struct CompiledLoad {
    /// Its values are the puzzle's, divided by `value_unit`, so that a finer unit changes nothing.
    pub load: Load,
    pub value_unit: u64,
    pub pinned_value: u64,
    pub puzzle: Puzzle,
    boxing: Boxing,
}

impl CompiledLoad {
    pub fn new(puzzle: &Puzzle, boxing: Boxing) -> Result<Self, Error> {
        let piece = |(piece, stock): (&Piece, Stock)| {
            let forms = if stock.has(1) { puzzle.box_forms(piece) } else { Vec::new() };
            BoxPiece { forms, value: puzzle.worth(piece), stock }
        };
        let mut pieces: Vec<_> =
            puzzle.pieces().iter().zip(stock_beside_pins(puzzle)).map(piece).collect();
        let in_use = pieces.iter().filter(|piece| !piece.forms.is_empty());
        let value_unit = in_use.map(|piece| piece.value).fold(0, num_integer::gcd).max(1);
        pieces.iter_mut().for_each(|piece| {
            piece.value = if piece.forms.is_empty() { 1 } else { piece.value / value_unit }
        });
        let growth = |grows: &dyn Fn(usize) -> bool| {
            AXES.map(|axis| if grows(axis) { puzzle.gap().into() } else { 0 })
        };
        let load = Load {
            room: puzzle.board().region().size,
            obstacles: puzzle.obstacles().iter().copied().map(block).collect(),
            pins: puzzle.pins().iter().filter_map(|pin| boxing.region(pin, 1)).map(block).collect(),
            pieces,
            growths: match puzzle.spacing() {
                None => vec![[0; 3]],
                Some(Spacing::Edge) => {
                    (0..boxing.axes()).map(|own| growth(&|axis| axis == own)).collect()
                }
                Some(Spacing::Corner) => vec![growth(&|axis| axis < boxing.axes())],
                Some(other) => unreachable!("{other:?} spacing has no rule for boxes"),
            },
        };
        Ok(Self {
            load,
            value_unit,
            pinned_value: worth(puzzle, puzzle.pins()),
            puzzle: puzzle.clone(),
            boxing,
        })
    }

    /// The boxes of a legal packing, without its pins.
    pub fn laid(&self, packing: &[Placement]) -> Vec<Laid> {
        let numbers: foldhash::HashMap<_, _> =
            self.puzzle.pieces().iter().map(Piece::name).zip(0..).collect();
        let pins: foldhash::HashSet<_> = self.load.pins.iter().map(|pin| pin.low).collect();
        let laid = |placed: &Placement| {
            Some(Laid {
                piece: numbers[placed.piece()],
                block: block(self.boxing.region(placed, 1)?),
            })
        };
        packing.iter().filter_map(laid).filter(|laid| !pins.contains(&laid.block.low)).collect()
    }

    /// A value of the load as one of the puzzle.
    pub fn total(&self, value: u64) -> u64 {
        value.saturating_mul(self.value_unit).saturating_add(self.pinned_value)
    }

    /// A refutation as a step of a proof.
    pub fn step(&self, Refutation { most, scales, misfits }: Refutation) -> Step {
        let scale = |scale: corners::Scale| scale.0.map(|ruler| [ruler.least, ruler.step]);
        let misfit = |misfit: corners::Misfit| Misfit {
            copies: misfit.choice,
            by: match misfit.reason {
                corners::Reason::Volume(own) => Reason::Scale(scale(own)),
                corners::Reason::Windows(weights) => Reason::Windows(weights),
            },
        };
        Step::Choices(Box::new(Choices {
            most: most.map(|most| most.saturating_mul(self.value_unit)),
            scales: scales.into_iter().map(scale).collect(),
            misfits: misfits.into_iter().map(misfit).collect(),
        }))
    }

    /// The pins and the boxes in the user's terms, from the bottom up.
    pub fn with_pins(&self, boxes: &[Laid]) -> Vec<Placement> {
        let pins = self
            .puzzle
            .pins()
            .iter()
            .map(|pin| pin.piece().into())
            .zip(self.load.pins.iter().copied());
        let named =
            |laid: &Laid| (self.puzzle.pieces()[laid.piece as usize].shared_name(), laid.block);
        let mut all: Vec<_> = pins.chain(boxes.iter().map(named)).collect();
        all.sort_by_key(|(_, block)| [2, 0, 1].map(|axis| block.low[axis]));
        let placed = |(name, block): (_, Block)| {
            self.boxing.placed(name, Region { at: block.low, size: block.size() })
        };
        all.into_iter().map(placed).collect()
    }
}

fn block(region: Region) -> Block {
    Block::new(region.at, region.size)
}
