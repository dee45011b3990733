//! algospot BOARDCOVER: the number of tilings by L-trominoes.

use tilewright::Options;
use tilewright_format::{Source, boardcover_cases};

use super::Judge;
use crate::exit::Failure;

pub fn run(source: &Source, judge: &mut Judge) -> Result<(), Failure> {
    let options = Options::new();
    judge.each(boardcover_cases(source), |judge, number, puzzle| {
        let too_wide = || Failure::new(format!("case {number} needs more memory than there is"));
        judge.line(tilewright::count(&puzzle, &options)?.count().ok_or_else(too_wide)?)?;
        judge.show(&puzzle, || tilewright::tile(&puzzle, &options))
    })
}
