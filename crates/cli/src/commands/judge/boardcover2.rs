//! algospot BOARDCOVER2: the most copies of a block that fit, turned but never flipped.

use tilewright::{Options, Status};
use tilewright_format::{Source, boardcover2_cases};

use super::Judge;
use crate::exit::Failure;

pub fn run(source: &Source, judge: &mut Judge) -> Result<(), Failure> {
    let options = Options::new();
    judge.each(boardcover2_cases(source), |judge, number, puzzle| {
        let answer = tilewright::pack(&puzzle, &options)?;
        let proved = answer.value().filter(|_| answer.status() == Status::Optimal);
        let unproved = || Failure::new(format!("case {number} needs more memory than there is"));
        judge.line(proved.ok_or_else(unproved)?)?;
        judge.show(&puzzle, || Ok(answer))
    })
}
