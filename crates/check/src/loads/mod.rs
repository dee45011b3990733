//! The rules of a load that look at what lies beneath a box: `support`, `max_load` and the loading order.

mod contacts;

use std::collections::{HashMap, HashSet};

use num_integer::Integer;
use tilewright_model::boxes::Region;
use tilewright_model::{Piece, Placement, Puzzle, millionths, weight_of};

use self::contacts::{Footing, from_the_top};
use crate::boxes::{FINENESS, parts_of_a_cell};
use crate::exact::{Cast, exact, product};
use crate::rules::weight;

/// What a box bears is worked out in millionths of a millionth, rounded down.
const PARTS_OF_WEIGHT: u128 = 1_000_000;
/// It may pass its `max_load` by one part in this many, as solvers divide weights in floating point.
const TOLERANCE: u128 = 1_000_000_000;

/// The boxes of a layout that is legal as geometry, in fine parts of a cell.
pub(crate) struct Pile<'a> {
    puzzle: &'a Puzzle,
    pub pieces: Vec<&'a Piece>,
    pub boxes: Vec<Region>,
    pub parts: i64,
    pins: HashSet<Region>,
}

#[exact]
impl<'a> Pile<'a> {
    /// `None` unless the puzzle is a load on one board.
    pub fn new<'p>(
        puzzle: &'a Puzzle,
        placements: impl Iterator<Item = &'p Placement>,
    ) -> Option<Self> {
        let (boxing, parts) = (puzzle.boxing().filter(|it| it.in_3d)?, parts_of_a_cell(puzzle));
        let by_name: HashMap<_, _> = puzzle.pieces().iter().map(|it| (it.name(), it)).collect();
        let placed = |it: &Placement| Some((*by_name.get(it.piece())?, boxing.region(it, parts)?));
        let (pieces, boxes) = placements.map(placed).collect::<Option<_>>()?;
        let pins = puzzle.pins().iter().filter_map(|pin| boxing.region(pin, parts)).collect();
        Some(Self { puzzle, pieces, boxes, parts, pins })
    }

    fn each_footing<E>(&self, visit: impl FnMut(usize, Footing) -> Result<(), E>) -> Result<(), E> {
        let fine = |lengths: [i64; 3]| lengths.map(|length| length * self.parts);
        let obstacles = self.puzzle.obstacles().iter();
        let obstacles = obstacles.map(|it| Region { at: fine(it.at), size: fine(it.size) });
        let gap = self.puzzle.spacing().map_or(0, |_| i64::from(self.puzzle.gap()));
        let gap = gap.min(FINENESS / self.parts) * self.parts;
        from_the_top(&self.boxes, &Vec::from_iter(obstacles), gap, visit)
    }

    fn is_pinned(&self, index: usize) -> bool {
        self.pins.contains(&self.boxes[index])
    }

    fn falls_short(&self, index: usize, footing: &Footing, support: u8) -> bool {
        100 * footing.held < u128::from(support) * footing.base && !self.is_pinned(index)
    }

    /// How many boxes have less than this support.
    pub fn short_of(&self, support: u8) -> usize {
        let mut short = 0;
        let Ok(()) = self.each_footing(|index, footing| {
            short += usize::from(self.falls_short(index, &footing, support));
            Ok::<_, std::convert::Infallible>(())
        });
        short
    }

    /// Fails with a box that breaks a rule, and words that follow its name. `describe` names another.
    pub fn check(&self, describe: impl Fn(usize) -> String) -> Result<(), (usize, String)> {
        let (support, mut borne) =
            (self.puzzle.support().unwrap_or(0), vec![0u128; self.boxes.len()]);
        let is_fragile = self.pieces.iter().any(|piece| piece.max_load().is_some());
        self.each_footing(|index, footing| {
            let (piece, fault) = (self.pieces[index], |cause| Err((index, cause)));
            if self.falls_short(index, &footing, support) {
                let share = 100 * footing.held / footing.base;
                return fault(format!(
                    "rests on {share}% of its base, and the `support` is {support}"
                ));
            }
            if let Some(most) = piece.max_load() {
                let limit = u128::from(millionths(most)) * PARTS_OF_WEIGHT;
                if borne[index] > limit + limit / TOLERANCE {
                    let borne = weight_of(borne[index].div_ceil(PARTS_OF_WEIGHT));
                    return fault(format!("bears {borne}, and its `max_load` is {most}"));
                }
            }
            let passed = borne[index] + u128::from(weight(piece)) * PARTS_OF_WEIGHT;
            for (lower, area) in footing.on {
                if self.pieces[lower].max_load() == Some(0.0) {
                    return fault(format!("lies on {}, whose `max_load` is 0", describe(lower)));
                }
                if support > 0 && lower > index && !self.is_pinned(lower) && !self.is_pinned(index)
                {
                    return fault(format!(
                        "is listed before {}, on which it rests",
                        describe(lower)
                    ));
                }
                if is_fragile {
                    borne[lower] += u128::of(product(passed, area).div_floor(&footing.held.into()));
                }
            }
            Ok(())
        })
    }
}
