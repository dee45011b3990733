//! What a search has found out, in the form in which it passes from stage to stage.

use serde::{Deserialize, Serialize};

use super::cargo::Cargo;
use super::sides::Sides;
use super::stats::MethodStats;
use crate::proof::Step;
use crate::{Cell, Certificate, Cut, Edge, Fit, Move, Placement, Symmetry};

/// The question that an answer is to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Command {
    /// The most value that fits.
    Pack,
    /// A cover of every required cell.
    Tile,
    /// The fewest sheets that draw a picture.
    Stack,
    /// The fewest or the cheapest of some given boards.
    Fit,
}

/// How far a question was settled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Status {
    /// A packing or a stack whose value equals its proved bound.
    Optimal,
    /// A legal packing or stack; a better one may exist, up to the bound.
    Feasible,
    /// A tiling.
    Solved,
    /// Proved to have no answer.
    Impossible,
    /// A limit came before any answer.
    Unknown,
}

/// What ended a search early.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Limit {
    /// The time limit.
    Time,
    /// The memory limit.
    Memory,
    /// The work limit.
    Work,
    /// The user, by Ctrl-C or a cancel handle.
    Cancelled,
}

/// A packing, a tiling or a stack, or the reason that there is none.
///
/// With serde it is the JSON answer that the program prints and reads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    pub(super) command: Option<Command>,
    pub(super) unit: Option<String>,
    pub(super) symmetry: Option<Symmetry>,
    pub(super) solution: Solution,
    /// Layouts that came with a status that says there is none. The verifier rejects them.
    pub(super) stray: Layouts,
    /// The fields of its file that mean nothing here. The verifier names them.
    pub(super) unread: Vec<String>,
    pub(super) stats: Vec<MethodStats>,
}

/// Layouts or the reason that there is none, with a bound and its proof.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// What was found.
    pub outcome: Outcome,
    /// No layout is better than this.
    pub bound: Option<u64>,
    /// What only one goal has.
    pub detail: Detail,
    /// What a load weighs and leaves out.
    pub cargo: Cargo,
    /// Weights for the cells that prove a bound.
    pub certificate: Option<Certificate>,
    /// What proves more than those weights do.
    pub proof: Option<Step>,
    /// The limit that ended the search early.
    pub stopped_by: Option<Limit>,
}

/// Each [`Status`], with what it brings.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "`Status` explains them")]
pub enum Outcome {
    Optimal(Layouts),
    Feasible(Layouts),
    Solved(Layouts),
    Impossible(Reason),
    Unknown(Reason),
}

/// The best layout, and any that are as good.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Layouts {
    /// Pins included.
    pub placements: Vec<Placement>,
    /// What each layout is worth or costs. A plain tiling has no value.
    pub value: Option<u64>,
    /// The other layouts.
    pub alternatives: Vec<Vec<Placement>>,
    /// If fewer layouts were found than were asked for, whether they are all.
    pub exhaustive: Option<bool>,
}

/// Why there is no layout, for a person.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reason {
    /// A clause in plain words.
    pub words: Option<String>,
    /// The cells that it speaks of.
    pub cells: Vec<Cell>,
    /// The edges of a picture that no stack explains.
    pub edges: Vec<Edge>,
}

/// The part of a solution that belongs to one goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Detail {
    /// A packing, a tiling or a stack on lines has none.
    None,
    /// The boards that `fit` has tried.
    Fit(Fitting),
    /// Where the puzzle has several boards, or a saw.
    Boards {
        /// The kind of each board that is used.
        boards: Vec<String>,
        /// In the order in which they are sawn.
        cuts: Vec<Cut>,
    },
    /// A tiling that was drawn at random.
    Drawn {
        /// Whether each had the same chance.
        is_uniform: bool,
    },
    /// How a tiling comes apart.
    Apart {
        /// In order.
        moves: Vec<Move>,
        /// The number of moves up to each separation.
        level: Vec<u32>,
    },
    /// What all orders of lettered sheets have in common, as far as that was worked out.
    Orders {
        /// Pairs whose first lies below the second.
        below: Option<Vec<[String; 2]>>,
        /// The letters that are at the bottom in some order.
        could_be_first: Option<Vec<String>>,
    },
}

/// The board that holds the pieces, or that is ruled out, and what is known of the smaller ones.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Fitting {
    /// The kind of board that was looked for.
    pub kind: Option<Fit>,
    /// The board.
    pub size: Option<Sides>,
    /// Other boards of the same area or volume, one for each alternative. With this list, even an empty
    /// one, `exhaustive` speaks of boards and not of layouts.
    pub ties: Option<Vec<Sides>>,
    /// Smaller boards that may still do.
    pub open: Vec<Sides>,
    /// An "impossible" for each smaller board that needs one.
    pub ruled_out: Vec<Answer>,
    /// The pieces that a board is too small even without.
    pub without: Vec<String>,
}

impl From<Outcome> for Solution {
    fn from(outcome: Outcome) -> Self {
        let (bound, certificate, proof, stopped_by) = (None, None, None, None);
        Self {
            outcome,
            bound,
            detail: Detail::None,
            cargo: Cargo::default(),
            certificate,
            proof,
            stopped_by,
        }
    }
}

impl From<String> for Reason {
    fn from(words: String) -> Self {
        Self { words: Some(words), ..Self::default() }
    }
}

impl From<&str> for Reason {
    fn from(words: &str) -> Self {
        words.to_owned().into()
    }
}

impl Solution {
    /// Layouts with a value, the best first. They are optimal exactly when that equals the bound.
    pub fn scored(all: impl IntoIterator<Item = Vec<Placement>>, value: u64, bound: u64) -> Self {
        let mut all = all.into_iter();
        let (placements, alternatives) = (all.next().unwrap_or_default(), all.collect());
        let layouts = Layouts { placements, value: Some(value), alternatives, exhaustive: None };
        let outcome = if value == bound { Outcome::Optimal } else { Outcome::Feasible };
        Self { bound: Some(bound), ..outcome(layouts).into() }
    }

    /// A layout with no value.
    pub fn tiling(placements: Vec<Placement>) -> Self {
        Outcome::Solved(Layouts { placements, ..Layouts::default() }).into()
    }

    /// Proved to have no layout.
    pub fn impossible(reason: impl Into<Reason>) -> Self {
        Outcome::Impossible(reason.into()).into()
    }

    /// No layout yet.
    pub fn unknown(bound: Option<u64>) -> Self {
        Self { bound, ..Outcome::Unknown(Reason::default()).into() }
    }

    /// A limit came before anything was known.
    pub fn stopped(limit: Limit) -> Self {
        Self { stopped_by: Some(limit), ..Self::unknown(None) }
    }

    /// The name of the outcome.
    pub fn status(&self) -> Status {
        match self.outcome {
            Outcome::Optimal(_) => Status::Optimal,
            Outcome::Feasible(_) => Status::Feasible,
            Outcome::Solved(_) => Status::Solved,
            Outcome::Impossible(_) => Status::Impossible,
            Outcome::Unknown(_) => Status::Unknown,
        }
    }

    /// `None` if none was found.
    pub fn layouts(&self) -> Option<&Layouts> {
        match &self.outcome {
            Outcome::Optimal(all) | Outcome::Feasible(all) | Outcome::Solved(all) => Some(all),
            Outcome::Impossible(_) | Outcome::Unknown(_) => None,
        }
    }

    /// `None` if none was found.
    pub fn layouts_mut(&mut self) -> Option<&mut Layouts> {
        match &mut self.outcome {
            Outcome::Optimal(all) | Outcome::Feasible(all) | Outcome::Solved(all) => Some(all),
            Outcome::Impossible(_) | Outcome::Unknown(_) => None,
        }
    }

    /// `None` if there is a layout.
    pub fn reason(&self) -> Option<&Reason> {
        match &self.outcome {
            Outcome::Optimal(_) | Outcome::Feasible(_) | Outcome::Solved(_) => None,
            Outcome::Impossible(reason) | Outcome::Unknown(reason) => Some(reason),
        }
    }

    /// Those of the best layout; none if there is no layout.
    pub fn placements(&self) -> &[Placement] {
        self.layouts().map_or(&[], |layouts| &layouts.placements)
    }

    /// That of the best layout.
    pub fn value(&self) -> Option<u64> {
        self.layouts()?.value
    }
}
