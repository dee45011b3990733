//! From a puzzle of boxes to a load, and from boxes back to placements.

use tilewright_engine::boxes::corners::{self, Refutation};
use tilewright_engine::boxes::{Block, BoxPiece, Laid, Load, bound_by_weight};
use tilewright_engine::instance::Stock;
use tilewright_engine::run::Bound;
use tilewright_engine::stow::{Cargo, Heft};
use tilewright_model::boxes::proof::{Choices, Misfit, Reason};
use tilewright_model::boxes::{AXES, Boxing, Region};
use tilewright_model::millionths;
use tilewright_model::proof::Step;

use super::placements::{stock_beside_pins, worth};
use crate::{Error, Piece, Placement, Puzzle, Solution, Spacing, Status};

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

    /// The load with the rules of the real world. The pins keep those.
    pub fn cargo(&self) -> Cargo {
        let (puzzle, stands) = (&self.puzzle, self.puzzle.must_stand());
        let heft = |piece: &Piece| Heft {
            takes: [piece.weight().map_or(0, millionths), piece.cost()],
            max_load: piece.max_load().filter(|_| stands).map(millionths),
        };
        let hefts = Vec::from_iter(puzzle.pieces().iter().map(heft));
        let by_name: foldhash::HashMap<_, _> =
            puzzle.pieces().iter().map(Piece::name).zip(&hefts).collect();
        let pinned = Vec::from_iter(puzzle.pins().iter().map(|pin| *by_name[pin.piece()]));
        let totals = [puzzle.board().max_weight().map(millionths), puzzle.budget().map(u64::from)];
        let left = |at: usize| {
            Some(u128::from(totals[at]? - pinned.iter().map(|it| it.takes[at]).sum::<u64>()))
        };
        let (totals, support) =
            ([0, 1].map(left), puzzle.support().filter(|_| stands).unwrap_or(0));
        Cargo { load: self.load.clone(), hefts, pinned, totals, support }
    }

    /// The bound by volume and by weight, with its proof.
    pub fn bound(&self) -> (Bound, Step) {
        let cargo = self.puzzle.board().max_weight().map(|_| self.cargo());
        let weights =
            Vec::from_iter(cargo.iter().flat_map(|it| &it.hefts).map(|heft| heft.takes[0]));
        let total = cargo.and_then(|cargo| cargo.totals[0]);
        let (bound, shrinks) =
            bound_by_weight(&self.load, total.map(|total| (total, &weights[..])));
        (bound, Step::Volume { shrinks })
    }

    /// For a load that is proved to have no layout.
    pub fn why_impossible(&self) -> String {
        let (cargo, pieces) = (self.cargo(), self.puzzle.pieces());
        let required = || self.load.pieces.iter().enumerate().filter(|(_, it)| it.stock.least > 0);
        let weight = required()
            .map(|(at, it)| u128::from(cargo.hefts[at].takes[0]) * u128::from(it.stock.least));
        match required().find(|(_, it)| it.forms.is_empty()) {
            Some((at, _)) => {
                format!("piece {:?} must be used, but fits nowhere", pieces[at].name())
            }
            None if cargo.totals[0].is_some_and(|most| weight.sum::<u128>() > most) => {
                "the pieces that must be used weigh more than the `max_weight`".to_owned()
            }
            None => {
                "the pieces that must be used do not fit together, in any arrangement".to_owned()
            }
        }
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

    /// The bound of a solution of the puzzle, as one of the load.
    pub fn bound_of(&self, solution: &Solution) -> Option<Bound> {
        match solution.status() {
            Status::Impossible => Some(Bound::Impossible),
            _ => Some(Bound::At((solution.bound? - self.pinned_value) / self.value_unit)),
        }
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
            layers: None,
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
