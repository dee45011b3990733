//! UVa 12113: whether at most six 2x2 sheets draw a picture.

use tilewright::{Answer, Error, Options, Picture, Piece, Puzzle, Stacker};
use tilewright_format::{Source, uva12113_cases};
use tilewright_model::Command;

use super::Judge;
use crate::exit::{Failure, warn};

pub fn run(source: &Source, judge: &mut Judge) -> Result<(), Failure> {
    let stacker = Stacker::new(&puzzle(Picture::blank(4, 4)?)?, &Options::new())?;
    judge.each(uva12113_cases(source), |judge, number, case| {
        case.stray.iter().for_each(warn);
        let unproved = |_| Failure::new(format!("case {number} needs more memory than there is"));
        let is_possible =
            case.stray.is_none() && stacker.is_possible(&case.picture).map_err(unproved)?;
        judge.line(format_args!("Case {number}: {}", if is_possible { "Yes" } else { "No" }))?;
        if judge.terminal.is_none() {
            return Ok(());
        }
        let answer = match case.stray {
            Some(_) => Answer::impossible(Command::Stack, "a stroke stands where no edge can be"),
            None => stacker.answer(&case.picture, false),
        };
        judge.show(&puzzle(case.picture)?, || Ok(answer))
    })
}

fn puzzle(picture: Picture) -> Result<Puzzle, Error> {
    Puzzle::on_picture(picture).pieces(Piece::builtin("2x2")).max_sheets(6).build()
}
