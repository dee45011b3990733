//! Says which rules each part of the verifier handles. A part rejects the answer if it meets any
//! other rule.

mod bonus;
mod resources;

use tilewright_model::{Cell, Piece, Puzzle, Rule, Spacing};

pub(crate) use self::bonus::{Reaches, earnings};
pub(crate) use self::resources::{Resource, Resources, weight};
use crate::spacing::Neighbours;
use crate::verdict::{Rejection, require};

/// A part of the verifier.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Part {
    /// Layouts and tables of placements, cell by cell.
    Cells,
    /// Layouts and proofs by the corners of boxes.
    Boxes,
    Stack,
    Fit,
    /// Several boards, each of which another part checks.
    Boards,
    /// The look for room for one more copy, which can refute a bound.
    OneMore,
}

impl Part {
    /// Whether the part checks the rule, or the rule can have no bearing on what it checks.
    fn knows(self, rule: &Rule) -> bool {
        use Part::*;
        match rule {
            Rule::Pins(_) | Rule::Symmetry(_) | Rule::Cover => {
                matches!(self, Cells | Boxes | OneMore)
            }
            Rule::Spacing(_) | Rule::ColorPairs(_) => self != Stack,
            Rule::Gap(_) => matches!(self, Boxes | Fit | Boards),
            Rule::Boards(_) | Rule::Guillotine | Rule::Material(_) => self == Boards,
            Rule::Budget(_) => matches!(self, Cells | Boxes),
            Rule::MaxHoles(_) => self != Fit,
            Rule::InPlane | Rule::Walls(_) | Rule::MaxSheets(_) => true,
            Rule::SheetShape(_) => self == Stack,
            Rule::Within(_) | Rule::Beside(_) => matches!(self, Cells | Boards),
            Rule::Bonus(_) | Rule::Reach(_) | Rule::Limits(_) => self == Cells,
            // Layouts are held to these. Most proofs pass them over, and so bound more layouts than there are.
            Rule::Support(1..) | Rule::MaxLoad(_) | Rule::MaxWeight | Rule::Up(_) => {
                matches!(self, Cells | Boxes | Fit | Boards)
            }
            Rule::Support(0) | Rule::Weight(_) => true,
        }
    }

    pub fn knows_all(self, puzzle: &Puzzle) -> bool {
        puzzle.rules().all(|rule| self.knows(rule))
    }

    pub fn require_known(self, puzzle: &Puzzle) -> Result<(), Rejection> {
        let noun = match self {
            Self::Cells | Self::OneMore => "a layout on cells",
            Self::Boxes => "a layout or a proof of boxes",
            Self::Stack => "a stack",
            Self::Boards => "a plan for several boards",
            Self::Fit => "an answer of `fit`",
        };
        let has_board = matches!(self, Self::Cells | Self::Boxes);
        require!(has_board || puzzle.minimize().is_none(), "{noun} cannot have `minimize`");
        for rule in puzzle.rules() {
            require!(self.knows(rule), "{noun} cannot have `{}`", rule.key());
        }
        Ok(())
    }
}

/// Whether a box that is so high has a side vertical that its `up` names.
pub(crate) fn stands_as_it_may(piece: &Piece, height: usize) -> bool {
    let mut sides = (1..).zip(piece.shape().size());
    piece.up().is_none_or(|up| sides.any(|(number, side)| side == height && up.contains(&number)))
}

/// Tests copies against the rules of their own piece.
pub(crate) struct Ground<'a> {
    pub puzzle: &'a Puzzle,
    sides: Neighbours<'a>,
}

impl<'a> Ground<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let looks_round = puzzle.rules().any(|rule| matches!(rule, Rule::Beside(_)));
        Self {
            puzzle,
            sides: Neighbours::new(puzzle.board(), looks_round.then_some(Spacing::Edge)),
        }
    }

    fn has_label(&self, cell: Cell, labels: &[String]) -> bool {
        self.puzzle.board().label(cell).is_some_and(|own| labels.iter().any(|it| it == own))
    }

    fn is_beside(&self, cells: &[Cell], labels: &[String]) -> bool {
        let (board, rim_counts) = (self.puzzle.board(), labels.iter().any(|it| it == Rule::RIM));
        cells.iter().flat_map(|&cell| self.sides.of(cell)).any(|near| {
            cells.binary_search(&near).is_err()
                && (self.has_label(near, labels) || rim_counts && board.index(near).is_none())
        })
    }

    /// The first rule that a copy on these cells, in reading order, breaks.
    pub fn broken_by<'p>(&self, piece: &'p Piece, cells: &[Cell]) -> Option<&'p Rule> {
        piece.rules().iter().find(|rule| match rule {
            Rule::Pins(_) | Rule::Spacing(_) | Rule::Gap(_) | Rule::Symmetry(_) | Rule::Cover => {
                false
            }
            Rule::Boards(_) | Rule::Guillotine | Rule::Material(_) => false,
            Rule::ColorPairs(_) | Rule::MaxHoles(_) | Rule::InPlane | Rule::Walls(_) => false,
            Rule::MaxSheets(_) | Rule::SheetShape(_) | Rule::Budget(_) => false,
            Rule::Bonus(_) | Rule::Reach(_) | Rule::Limits(_) => false,
            Rule::Support(_) | Rule::Weight(_) | Rule::MaxLoad(_) | Rule::MaxWeight => false,
            Rule::Up(_) => {
                !stands_as_it_may(piece, cells.chunk_by(|a, b| a.layer() == b.layer()).count())
            }
            Rule::Within(labels) => !cells.iter().all(|&cell| self.has_label(cell, labels)),
            Rule::Beside(labels) => !self.is_beside(cells, labels),
        })
    }
}
