//! The `cuts` step: the most that a saw can take from one board, with any number of copies.

use std::collections::BTreeSet;

use tilewright_model::Puzzle;

use crate::boxes::{sizes, sums};
use crate::effort::{Checked, Effort};
use crate::exact::exact;

/// The puzzle is one of rectangles. A layout can be pushed together until every panel's sides are
/// sums of the pieces' sides, and a panel holds one piece or what the two sides of a cut hold.
#[exact]
pub(super) fn most_by_cuts(puzzle: &Puzzle, effort: &Effort<'_>) -> Checked<u64> {
    let kerf = puzzle.spacing().map_or(0, |_| i64::from(puzzle.gap()));
    let room = puzzle.board().region().size.map(|side| side + kerf);
    let mut forms = Vec::new();
    for piece in puzzle.pieces().iter().filter(|piece| piece.count() != Some(0)) {
        let grown = sizes(piece, false)
            .into_iter()
            .filter(|it| it[2] == 1)
            .map(|it| [it[0] + kerf, it[1] + kerf]);
        forms.extend(
            grown.filter(|it| it[0] <= room[0] && it[1] <= room[1]).map(|it| (it, piece.value())),
        );
    }
    let along = |axis: usize| {
        sums(
            [0].into_iter(),
            &BTreeSet::from_iter(forms.iter().map(|(it, _)| it[axis])),
            room[axis],
            effort,
        )
    };
    let (rows, columns) = (along(0)?, along(1)?);
    let _claim = effort.claim(8 * rows.len() * columns.len())?;
    let mut most = vec![vec![0; columns.len()]; rows.len()];
    let within = |sums: &[i64], length: i64| sums.partition_point(|&it| it <= length) - 1;
    for &([height, width], value) in &forms {
        let own = &mut most[within(&rows, height)][within(&columns, width)];
        *own = value.max(*own);
    }
    let cuts = |sums: &[i64], whole: usize| {
        let nears = (1..whole).take_while(|&near| 2 * sums[near] <= sums[whole]);
        Vec::from_iter(nears.map(|near| (near, within(sums, sums[whole] - sums[near]))))
    };
    let _claim = effort.claim(8 * columns.len() * columns.len())?;
    let lengthwise = Vec::from_iter((0..columns.len()).map(|column| cuts(&columns, column)));
    for row in 1..rows.len() {
        let crosswise = cuts(&rows, row);
        for (column, lengthwise) in lengthwise.iter().enumerate().skip(1) {
            effort.spend(1 + (crosswise.len() + lengthwise.len()) / 4)?;
            let one = crosswise.iter().map(|&(near, far)| most[near][column] + most[far][column]);
            let other = lengthwise.iter().map(|&(near, far)| most[row][near] + most[row][far]);
            let smaller = most[row - 1][column].max(most[row][column - 1]);
            most[row][column] = one.chain(other).fold(smaller.max(most[row][column]), u64::max);
        }
    }
    Ok(most[rows.len() - 1][columns.len() - 1])
}
