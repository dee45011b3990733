//! Replays the cuts of one board, or looks for some where the answer lists none.

use std::collections::BTreeMap;

use tilewright_model::boxes::Region;
use tilewright_model::{Cut, Placement, Puzzle};

use crate::boxes::FINENESS;
use crate::exact::exact;
use crate::verdict::{Rejection, require};

/// A piece of the board, by its first and its last coordinate on each axis, with the pieces in it.
struct Panel {
    sides: [[i64; 2]; 2],
    pieces: Vec<Region>,
}

impl Panel {
    /// How a cut on this axis finds it: by its ends on the other, and its start on this.
    #[exact]
    fn key(&self, axis: usize) -> (usize, [i64; 2], i64) {
        (axis, self.sides[1 - axis], self.sides[axis][0])
    }
}

/// The placements are legal on the puzzle's board. Each cut comes with its number.
#[exact]
pub(super) fn check(
    puzzle: &Puzzle,
    placements: &[Placement],
    cuts: &[(u64, Cut)],
) -> Result<(), Rejection> {
    let unsawn = || Rejection::new("only rectangles on a flat board can be sawn");
    let boxing = puzzle.boxing().filter(|it| !it.in_3d).ok_or_else(unsawn)?;
    let [rows, columns, _] = puzzle.board().region().size;
    let parts = FINENESS / rows.max(columns);
    let kerf =
        puzzle.spacing().map_or(0, |_| i64::from(puzzle.gap()).min(rows.max(columns)) * parts);
    let pieces = placements
        .iter()
        .map(|it| boxing.region(it, parts))
        .collect::<Option<_>>()
        .ok_or_else(unsawn)?;
    if cuts.is_empty() {
        require!(can_be_sawn(pieces, kerf), "no cuts from edge to edge part the pieces");
        return Ok(());
    }
    let mut panels = vec![Panel { sides: [[0, rows * parts], [0, columns * parts]], pieces }];
    let mut places = BTreeMap::from([0, 1].map(|axis| (panels[0].key(axis), 0)));
    for &(number, cut) in cuts {
        let fine = |length: f64| {
            Some(boxing.region(&Placement::of_box("", [length, 0.0, 0.0], [0.0; 3]), parts)?.at[0])
        };
        let astray =
            || Rejection::new(format!("cut {number} does not go from edge to edge of a panel"));
        let (axis, [Some(at), Some(from), Some(to)]) =
            (usize::from(cut.axis), [cut.at, cut.from, cut.to].map(fine))
        else {
            return Err(astray());
        };
        // The blade may hang over an edge, to take off less than its own width.
        let ends = (axis, [from, to], i64::MIN)..(axis, [from, to], at + kerf);
        let found = places.range(ends).map(|(_, &place)| place).next_back();
        let place = found.filter(|&place| at < panels[place].sides[axis][1]).ok_or_else(astray)?;
        let (sides, pieces) = (panels[place].sides, std::mem::take(&mut panels[place].pieces));
        for own in [0, 1] {
            places.remove(&panels[place].key(own));
        }
        let (near, far): (Vec<_>, Vec<_>) = pieces.into_iter().partition(|it| it.end(axis) <= at);
        require!(
            far.iter().all(|it| it.at[axis] >= at + kerf),
            "cut {number} goes through a piece"
        );
        for (span, pieces) in [([sides[axis][0], at], near), ([at + kerf, sides[axis][1]], far)] {
            let mut panel = Panel { sides, pieces };
            panel.sides[axis] = span;
            if span[0] < span[1] {
                places.extend([0, 1].map(|axis| (panel.key(axis), panels.len())));
                panels.push(panel);
            }
        }
    }
    require!(
        panels.iter().all(|it| it.pieces.len() <= 1),
        "the cuts leave two pieces in one panel"
    );
    Ok(())
}

/// Any cut that parts some pieces may come first, since the others can still be made after it.
#[exact]
fn can_be_sawn(pieces: Vec<Region>, kerf: i64) -> bool {
    let mut open = vec![pieces];
    while let Some(mut pieces) = open.pop() {
        let mut strips = |axis: usize| {
            pieces.sort_unstable_by_key(|it| it.at[axis]);
            let (mut strips, mut end) = (Vec::<Vec<Region>>::new(), i64::MIN);
            for &piece in &pieces {
                match strips.last_mut().filter(|_| piece.at[axis] < end) {
                    Some(strip) => strip.push(piece),
                    None => strips.push(vec![piece]),
                }
                end = end.max(piece.end(axis) + kerf);
            }
            (strips.len() > 1).then_some(strips)
        };
        match strips(0).or_else(|| strips(1)) {
            Some(strips) => open.extend(strips),
            None if pieces.len() > 1 => return false,
            None => {}
        }
    }
    true
}
