//! The search of a whole puzzle, beside searches of its symmetric packings.
//!
//! Records on symmetric boards tend to be symmetric, and those searches are far smaller. They lend
//! their packings to the free search, never their bounds, which say nothing about it.

use super::fold::{Folded, Folding, Motion};
use super::problem::Problem;
use super::search::Search;
use crate::control::Control;
use crate::geometry::Placements;
use crate::{Board, Limit};

/// Past this many sites a symmetry no longer makes the search small.
const MOST_SITES_TO_FOLD: usize = 5000;
/// The free search gets this many times the work of each symmetric one.
const SIDE_SHARE: u64 = 4;

pub(super) struct Portfolio<'a> {
    pub search: Search,
    placements: &'a Placements,
    problem: &'a Problem,
    steps: u64,
    sides: Vec<Side>,
}

struct Side {
    folding: Folding,
    started: Option<(Folded, Search)>,
    steps: u64,
}

impl<'a> Portfolio<'a> {
    /// With no board, only `problem` is searched. With one, its moves must be the placements.
    pub fn new(
        problem: &'a Problem,
        placements: &'a Placements,
        board: Option<&Board>,
        control: &Control,
    ) -> Self {
        let mut sides = Vec::new();
        if let Some(board) = board.filter(|_| problem.site_count <= MOST_SITES_TO_FOLD) {
            let motions =
                [Motion::QuarterTurn, Motion::HalfTurn, Motion::DiagonalMirror, Motion::Mirror];
            let keeps_board = |folding: &Folding| {
                placements
                    .cells
                    .iter()
                    .all(|&cell| placements.site_at(folding.image(cell)).is_some())
            };
            let foldings = motions.into_iter().filter_map(|motion| Folding::new(motion, board));
            let steps = 30 * problem.sites.entries() as u64;
            sides.extend(foldings.filter(keeps_board).map(|folding| Side {
                folding,
                started: None,
                steps,
            }));
        }
        Self { search: Search::new(problem, control), placements, problem, steps: 0, sides }
    }

    /// One turn of the search that is due. Only packings worth `floor` are of interest.
    pub fn advance(&mut self, floor: u64, control: &Control) -> Result<(), Limit> {
        let turn = control.phase(u64::MAX);
        let side = (0..self.sides.len()).min_by_key(|&side| self.sides[side].steps);
        let Some(index) = side.filter(|&side| self.sides[side].steps * SIDE_SHARE < self.steps)
        else {
            let outcome = self.search.advance(floor, &turn);
            self.steps += turn.spent();
            return outcome;
        };
        let side = &mut self.sides[index];
        let (folded, search) = match &mut side.started {
            Some(started) => started,
            unstarted => {
                let folded = Folded::new(side.folding, self.placements, self.problem, &turn)?;
                let search = Search::new(&folded.problem, &turn);
                unstarted.insert((folded, search))
            }
        };
        let floor = self.search.value().map_or(0, |value| value + 1).max(floor);
        let outcome = if search.is_settled(floor) { Ok(()) } else { search.advance(floor, &turn) };
        side.steps += turn.spent();
        if search.value() >= Some(floor) {
            self.search.offer(&folded.unfold(&search.moves()));
        }
        if search.is_settled(floor) || outcome == Err(Limit::Memory) {
            self.sides.remove(index);
            return Ok(());
        }
        outcome
    }
}
