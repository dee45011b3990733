//! Finds the most value that guillotine cuts can take from one flat board, with any number of
//! copies, by dynamic programming (Gilmore and Gomory). A panel holds either one piece, or the
//! contents of the two sides of its best cut.

use crate::boxes::{Load, distinct, last_within, sums_up_to};
use crate::run::{Limit, Meter};

/// With more sums of sides along an axis, the table would take too long.
const MOST_SUMS: usize = 600;

/// `load` has no spacing. `None` if the table is too large.
pub fn most_by_cuts(load: &Load, meter: &mut Meter<'_>) -> Result<Option<u64>, Limit> {
    let (Some(rows), Some(columns)) = (sums(load, 0), sums(load, 1)) else { return Ok(None) };
    let mut most = vec![vec![0; columns.len()]; rows.len()];
    for (piece, form) in load.forms() {
        let [row, column] = [(&rows, 0), (&columns, 1)]
            .map(|(sums, axis)| sums.partition_point(|&it| it < form[axis]));
        most[row][column] = load.pieces[piece as usize].value.max(most[row][column]);
    }
    let (across, along) = (cuts(&rows), cuts(&columns));
    for (row, across) in across.iter().enumerate().skip(1) {
        for (column, along) in along.iter().enumerate().skip(1) {
            meter.add(1 + (across.len() + along.len()) / 4)?;
            let one = across.iter().map(|&[near, far]| most[near][column] + most[far][column]);
            let other = along.iter().map(|&[near, far]| most[row][near] + most[row][far]);
            let narrower = most[row - 1][column].max(most[row][column - 1]);
            most[row][column] = one.chain(other).fold(narrower.max(most[row][column]), u64::max);
        }
    }
    Ok(most.last().and_then(|row| row.last()).copied())
}

/// Every sum of sides that fits along an axis, from 0.
fn sums(load: &Load, axis: usize) -> Option<Vec<i64>> {
    let sides = distinct(load.forms().map(|(_, form)| form[axis]));
    sums_up_to(MOST_SUMS, [0].into_iter(), &sides, load.room[axis])
}

/// For each sum, the pairs of sums that a cut parts it into.
fn cuts(sums: &[i64]) -> Vec<Vec<[usize; 2]>> {
    let pairs = |&whole: &i64| {
        let nears = (1..sums.len()).take_while(|&near| 2 * sums[near] <= whole);
        nears.map(|near| [near, last_within(sums, whole - sums[near])]).collect()
    };
    sums.iter().map(pairs).collect()
}
