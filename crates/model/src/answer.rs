//! What `pack`, `tile` and `stack` give back.

use serde::{Deserialize, Serialize};

use crate::proof::Step;
use crate::{Cell, Certificate, Edge, Fit, Move, Placement, Symmetry, version::Version};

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

/// The sides of a rectangle or a box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, expecting = "a list of 2 or 3 sides")]
enum Sides {
    Flat([usize; 2]),
    Solid([usize; 3]),
}

impl Sides {
    fn new(size: [usize; 3], fit: Fit) -> Self {
        if fit.is_box { Self::Solid(size) } else { Self::Flat([size[0], size[1]]) }
    }

    fn size(self) -> [usize; 3] {
        match self {
            Self::Flat([rows, columns]) => [rows, columns, 1],
            Self::Solid(size) => size,
        }
    }
}

/// A packing, a tiling or a stack, or the reason that there is none.
///
/// With serde it is the JSON answer that the program prints and reads.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Answer {
    #[serde(default)]
    version: Version,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    command: Option<Command>,
    status: Status,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    value: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    bound: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    size: Option<Sides>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    fit: Option<Fit>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    open: Vec<Sides>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    ruled_out: Vec<Answer>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    without: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    unit: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    symmetry: Option<Symmetry>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    stopped_by: Option<Limit>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    reason_cells: Vec<Cell>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    reason_edges: Vec<Edge>,
    #[serde(default)]
    placements: Vec<Placement>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    level: Vec<u32>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    moves: Vec<Move>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    alternatives: Vec<Vec<Placement>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    exhaustive: Option<bool>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    below: Option<Vec<[String; 2]>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    could_be_first: Option<Vec<String>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    certificate: Option<Certificate>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    proof: Option<Step>,
}

impl Answer {
    /// The answer of a search that a limit stopped before it had found anything, or anything more.
    #[doc(hidden)]
    pub fn stopped(command: Command, limit: Limit) -> Self {
        Self::unknown(command).with_stopped_by(Some(limit))
    }

    /// How far the question was settled.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The value of a packing, what a tiling has the least of, or the sheets in a stack.
    pub fn value(&self) -> Option<u64> {
        self.value
    }

    /// The proved limit on the value: from above for a packing, and else from below.
    pub fn bound(&self) -> Option<u64> {
        self.bound
    }

    /// The rows, columns and layers of the board that `fit` has found, or ruled out.
    pub fn size(&self) -> Option<[usize; 3]> {
        self.size.map(Sides::size)
    }

    /// The kind of board that `fit` looked for.
    pub fn fit(&self) -> Option<Fit> {
        self.fit
    }

    /// The smaller boards that a limit kept `fit` from settling. With none, its board is the smallest.
    pub fn open_sizes(&self) -> impl Iterator<Item = [usize; 3]> + '_ {
        self.open.iter().map(|sides| sides.size())
    }

    /// Why each smaller board will not do, but for those that lack the area or the sides, or lie within one of these.
    pub fn ruled_out(&self) -> &[Self] {
        &self.ruled_out
    }

    /// The unit of each placement's corner and size, such as `mm`, if the board has one.
    pub fn unit(&self) -> Option<&str> {
        self.unit.as_deref()
    }

    /// The placed pieces, pins included; for a stack, bottom first.
    pub fn placements(&self) -> &[Placement] {
        &self.placements
    }

    /// For a solution of `apart`, the moves that take the placements apart.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The number of those moves up to each separation, that one included.
    pub fn level(&self) -> &[u32] {
        &self.level
    }

    /// Other packings of the same value, when several were asked for.
    pub fn alternatives(&self) -> &[Vec<Placement>] {
        &self.alternatives
    }

    /// When fewer packings are given than were asked for, whether they are all of that value.
    pub fn exhaustive(&self) -> Option<bool> {
        self.exhaustive
    }

    /// For a picture of letters, the pairs whose first lies below the second in every order, without
    /// those that follow from others. It is `None` where that would take long to work out.
    pub fn below(&self) -> Option<&[[String; 2]]> {
        self.below.as_deref()
    }

    /// Likewise, the letters that are at the bottom in some order.
    pub fn could_be_first(&self) -> Option<&[String]> {
        self.could_be_first.as_deref()
    }

    /// The forced symmetry. The status and the bound then speak of such packings alone.
    pub fn symmetry(&self) -> Option<Symmetry> {
        self.symmetry
    }

    /// The limit that ended the search early, if one did.
    pub fn stopped_by(&self) -> Option<Limit> {
        self.stopped_by
    }

    /// Why the puzzle is impossible, in plain words.
    pub fn reason(&self) -> Option<&str> {
        self.reason.as_deref()
    }

    /// Whether it brings anything for the verifier to follow: weights, or the steps of a proof.
    #[doc(hidden)]
    pub fn has_certificate(&self) -> bool {
        self.certificate.is_some() || self.proof.is_some()
    }

    /// The cells that the reason speaks of.
    pub fn reason_cells(&self) -> &[Cell] {
        &self.reason_cells
    }

    /// The edges of a picture that no stack explains.
    pub fn reason_edges(&self) -> &[Edge] {
        &self.reason_edges
    }

    /// The question. It is absent from an answer that another program wrote.
    pub fn command(&self) -> Option<Command> {
        self.command
    }

    /// The proof of a bound or of "impossible", if one was asked for and found.
    pub fn certificate(&self) -> Option<&Certificate> {
        self.certificate.as_ref()
    }

    /// The same claims for other placements. Nothing is checked: that is the job of `verify`.
    pub fn with_placements(self, placements: Vec<Placement>) -> Self {
        Self { placements, ..self }
    }

    /// The same answer with these alternatives, likewise unchecked.
    pub fn with_alternatives(self, alternatives: Vec<Vec<Placement>>) -> Self {
        Self { alternatives, ..self }
    }
}

#[doc(hidden)]
impl Answer {
    pub fn unknown(command: Command) -> Self {
        Self {
            version: Version,
            command: Some(command),
            status: Status::Unknown,
            value: None,
            bound: None,
            size: None,
            fit: None,
            open: Vec::new(),
            ruled_out: Vec::new(),
            without: Vec::new(),
            unit: None,
            symmetry: None,
            stopped_by: None,
            reason: None,
            reason_cells: Vec::new(),
            reason_edges: Vec::new(),
            placements: Vec::new(),
            level: Vec::new(),
            moves: Vec::new(),
            alternatives: Vec::new(),
            exhaustive: None,
            below: None,
            could_be_first: None,
            certificate: None,
            proof: None,
        }
    }

    /// A packing or a stack: optimal exactly when the value equals the bound.
    pub fn scored(command: Command, placements: Vec<Placement>, value: u64, bound: u64) -> Self {
        let status = if value == bound { Status::Optimal } else { Status::Feasible };
        Self {
            status,
            value: Some(value),
            bound: Some(bound),
            placements,
            ..Self::unknown(command)
        }
    }

    pub fn tiling(placements: Vec<Placement>) -> Self {
        Self { status: Status::Solved, placements, ..Self::unknown(Command::Tile) }
    }

    pub fn impossible(command: Command, reason: impl Into<String>) -> Self {
        Self { status: Status::Impossible, reason: Some(reason.into()), ..Self::unknown(command) }
    }

    pub fn with_moves(self, moves: Vec<Move>, level: Vec<u32>) -> Self {
        Self { moves, level, ..self }
    }

    pub fn with_bound(self, bound: u64) -> Self {
        Self { bound: Some(bound), ..self }
    }

    pub fn with_all_orders(
        self,
        below: Option<Vec<[String; 2]>>,
        could_be_first: Option<Vec<String>>,
    ) -> Self {
        Self { below, could_be_first, ..self }
    }

    pub fn with_exhaustive(self, exhaustive: Option<bool>) -> Self {
        Self { exhaustive, ..self }
    }

    pub fn with_symmetry(self, symmetry: Option<Symmetry>) -> Self {
        Self { symmetry, ..self }
    }

    pub fn with_size(self, size: [usize; 3], fit: Fit) -> Self {
        Self { size: Some(Sides::new(size, fit)), ..self }
    }

    pub fn with_other_boards(self, fit: Fit, ruled_out: Vec<Self>, open: &[[usize; 3]]) -> Self {
        let open = open.iter().map(|&size| Sides::new(size, fit)).collect();
        Self { fit: Some(fit), ruled_out, open, ..self }
    }

    /// The pieces that a board is too small even without.
    pub fn without(&self) -> &[String] {
        &self.without
    }

    pub fn even_without(self, without: Vec<String>) -> Self {
        Self { without, ..self }
    }

    pub fn with_command(self, command: Command) -> Self {
        Self { command: Some(command), ..self }
    }

    pub fn with_unit(self, unit: Option<&str>) -> Self {
        Self { unit: unit.map(str::to_owned), ..self }
    }

    pub fn with_stopped_by(self, stopped_by: Option<Limit>) -> Self {
        Self { stopped_by, ..self }
    }

    pub fn with_reason(self, reason: String) -> Self {
        Self { reason: Some(reason), ..self }
    }

    pub fn with_reason_cells(self, reason_cells: Vec<Cell>) -> Self {
        Self { reason_cells, ..self }
    }

    pub fn with_reason_edges(self, reason_edges: Vec<Edge>) -> Self {
        Self { reason_edges, ..self }
    }

    pub fn with_certificate(self, certificate: Option<Certificate>) -> Self {
        Self { certificate, ..self }
    }

    pub fn with_proof(self, proof: Option<Step>) -> Self {
        Self { proof, ..self }
    }

    /// What proves more than the certificate's weights do.
    pub fn proof(&self) -> Option<&Step> {
        self.proof.as_ref()
    }
}
