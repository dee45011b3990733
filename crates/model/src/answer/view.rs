//! The public view of a solution.

use std::collections::BTreeMap;

use super::cargo::{Balance, Cargo};
use super::sides::Sides;
use super::solution::{Answer, Command, Detail, Fitting, Layouts, Limit, Solution, Status};
use super::stats::MethodStats;
use crate::proof::Step;
use crate::{Cell, Certificate, Cut, Edge, Fit, Move, Placement, Puzzle, Symmetry};

impl Answer {
    /// How far the question was settled.
    pub fn status(&self) -> Status {
        self.solution.status()
    }

    /// The value of a packing, what a tiling has the least of, the sheets in a stack, or for `fit` the
    /// board's area or volume or the roll's length.
    pub fn value(&self) -> Option<u64> {
        self.layouts().value
    }

    /// The proved limit on the value: from above for a packing, and else from below.
    pub fn bound(&self) -> Option<u64> {
        self.solution.bound
    }

    /// The rows, columns and layers of the board that `fit` has found, or ruled out.
    /// Sides that are not whole are rounded up: see [`Self::lengths`].
    pub fn size(&self) -> Option<[usize; 3]> {
        self.fitting()?.size.map(Sides::size)
    }

    /// The sides of that board in the answer's [`unit`](Self::unit). A flat one has 1 layer.
    pub fn lengths(&self) -> Option<[f64; 3]> {
        self.fitting()?.size.map(Sides::lengths)
    }

    /// The sides of other boards that are as small, one for each of the [`alternatives`](Self::alternatives).
    pub fn ties(&self) -> impl Iterator<Item = [f64; 3]> + '_ {
        self.fitting().into_iter().flat_map(|it| &it.ties).flatten().map(|sides| sides.lengths())
    }

    /// The kind of board that `fit` looked for.
    pub fn fit(&self) -> Option<Fit> {
        self.fitting()?.kind
    }

    /// The first 100 smaller boards that a limit kept `fit` from settling. With none, its board is the smallest.
    pub fn open_sizes(&self) -> impl Iterator<Item = [usize; 3]> + '_ {
        self.fitting().into_iter().flat_map(|it| &it.open).map(|sides| sides.size())
    }

    /// Why each smaller board will not do, but for those that lack the area or the sides, or lie within one of these.
    pub fn ruled_out(&self) -> &[Self] {
        self.fitting().map_or(&[], |it| &it.ruled_out)
    }

    /// The unit of each placement's corner and size, such as `mm`, if the board has one.
    pub fn unit(&self) -> Option<&str> {
        self.unit.as_deref()
    }

    /// The placed pieces, pins included: for a stack bottom first, and for a load in loading order.
    pub fn placements(&self) -> &[Placement] {
        &self.layouts().placements
    }

    /// Where the puzzle has several boards, the name of the kind of each that is used.
    pub fn boards(&self) -> &[String] {
        if let Detail::Boards { boards, .. } = &self.solution.detail { boards } else { &[] }
    }

    /// What all boxes of a [load](Puzzle::is_load) weigh, if its pieces have weights.
    pub fn weight(&self) -> Option<f64> {
        self.solution.cargo.weight
    }

    /// Where that weight acts, in the answer's [`unit`](Self::unit). On several boards see [`Self::loads`].
    pub fn center_of_gravity(&self) -> Option<[f64; 3]> {
        self.solution.cargo.center_of_gravity
    }

    /// The same two for each of the [`boards`](Self::boards).
    pub fn loads(&self) -> &[Balance] {
        &self.solution.cargo.loads
    }

    /// For a load, how many copies of each piece are left out, of those that its `count` offers.
    pub fn left_out(&self) -> &BTreeMap<String, u32> {
        &self.solution.cargo.left_out
    }

    /// Where a saw must part the pieces, its cuts in order.
    pub fn cuts(&self) -> &[Cut] {
        if let Detail::Boards { cuts, .. } = &self.solution.detail { cuts } else { &[] }
    }

    /// For a solution of `apart`, the moves that take the placements apart.
    pub fn moves(&self) -> &[Move] {
        if let Detail::Apart { moves, .. } = &self.solution.detail { moves } else { &[] }
    }

    /// The number of those moves up to each separation, that one included.
    pub fn level(&self) -> &[u32] {
        if let Detail::Apart { level, .. } = &self.solution.detail { level } else { &[] }
    }

    /// Other packings of the same value, when several were asked for.
    pub fn alternatives(&self) -> &[Vec<Placement>] {
        &self.layouts().alternatives
    }

    /// When fewer packings are given than were asked for, whether they are all of that value.
    pub fn exhaustive(&self) -> Option<bool> {
        self.layouts().exhaustive
    }
    /// What each method cost and gained, if the search was asked for that. A stored answer has none.
    pub fn stats(&self) -> &[MethodStats] {
        &self.stats
    }

    /// For a tiling that was drawn at random, whether each had the same chance.
    pub fn is_uniform(&self) -> Option<bool> {
        if let Detail::Drawn { is_uniform } = self.solution.detail {
            Some(is_uniform)
        } else {
            None
        }
    }

    /// For a picture of letters, the pairs whose first lies below the second in every order, without
    /// those that follow from others. It is `None` where that would take long to work out.
    pub fn below(&self) -> Option<&[[String; 2]]> {
        let Detail::Orders { below, .. } = &self.solution.detail else { return None };
        below.as_deref()
    }

    /// Likewise, the letters that are at the bottom in some order.
    pub fn could_be_first(&self) -> Option<&[String]> {
        let Detail::Orders { could_be_first, .. } = &self.solution.detail else { return None };
        could_be_first.as_deref()
    }

    /// The forced symmetry. The status and the bound then speak of such packings alone.
    pub fn symmetry(&self) -> Option<Symmetry> {
        self.symmetry
    }

    /// The limit that ended the search early, if one did.
    pub fn stopped_by(&self) -> Option<Limit> {
        self.solution.stopped_by
    }

    /// Why the puzzle is impossible, in plain words.
    pub fn reason(&self) -> Option<&str> {
        self.solution.reason()?.words.as_deref()
    }

    /// Whether it brings anything for the verifier to follow: weights, or the steps of a proof.
    #[doc(hidden)]
    pub fn has_certificate(&self) -> bool {
        self.solution.certificate.is_some() || self.solution.proof.is_some()
    }

    /// The cells that the reason speaks of.
    pub fn reason_cells(&self) -> &[Cell] {
        self.solution.reason().map_or(&[], |reason| &reason.cells)
    }

    /// The edges of a picture that no stack explains.
    pub fn reason_edges(&self) -> &[Edge] {
        self.solution.reason().map_or(&[], |reason| &reason.edges)
    }

    /// The question. It is absent from an answer that another program wrote.
    pub fn command(&self) -> Option<Command> {
        self.command
    }

    /// The proof of a bound or of "impossible", if one was asked for and found.
    pub fn certificate(&self) -> Option<&Certificate> {
        self.solution.certificate.as_ref()
    }

    /// The same status, value and bound for other placements. Nothing is checked: that is the job of `verify`.
    pub fn with_placements(mut self, placements: Vec<Placement>) -> Self {
        self.solution.cargo = Cargo::default();
        self.solution.layouts_mut().unwrap_or(&mut self.stray).placements = placements;
        self
    }

    /// The same answer with these alternatives, likewise unchecked.
    pub fn with_alternatives(mut self, alternatives: Vec<Vec<Placement>>) -> Self {
        self.solution.layouts_mut().unwrap_or(&mut self.stray).alternatives = alternatives;
        self
    }

    pub(super) fn layouts(&self) -> &Layouts {
        self.solution.layouts().unwrap_or(&self.stray)
    }
}

#[doc(hidden)]
impl Answer {
    /// A solution as the answer to a question, with no unit and no symmetry.
    pub fn new(command: Command, solution: Solution) -> Self {
        let (command, stray, unread) = (Some(command), Layouts::default(), Vec::new());
        Self { command, unit: None, symmetry: None, solution, stray, unread, stats: Vec::new() }
    }

    /// The same in the unit and under the symmetry of a puzzle.
    pub fn to(puzzle: &Puzzle, command: Command, solution: Solution) -> Self {
        let (unit, symmetry) = (puzzle.unit().map(str::to_owned), puzzle.symmetry());
        Self { unit, symmetry, ..Self::new(command, solution) }
    }

    pub fn with_stats(self, stats: Vec<MethodStats>) -> Self {
        Self { stats, ..self }
    }

    pub fn solution(&self) -> &Solution {
        &self.solution
    }

    pub fn solution_mut(&mut self) -> &mut Solution {
        &mut self.solution
    }

    pub fn fitting(&self) -> Option<&Fitting> {
        if let Detail::Fit(fitting) = &self.solution.detail { Some(fitting) } else { None }
    }

    pub fn proof(&self) -> Option<&Step> {
        self.solution.proof.as_ref()
    }

    /// The fields of its file that mean nothing here.
    pub fn unread(&self) -> &[String] {
        &self.unread
    }
}
