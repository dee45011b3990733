//! A puzzle as a pseudo-Boolean model, and an answer's proof as one that VeriPB checks against it.
//!
//! Nothing here is trusted: a mistake makes VeriPB reject the proof.

mod model;
mod steps;
mod sweep;
mod text;

use tilewright_model::proof::Step;
use tilewright_model::{Answer, Command, Limit, Puzzle, Status};

use self::model::Model;
use self::text::Text;
use crate::certificate;
use crate::effort::{Checked, Effort, Halt, Host};
use crate::exact::{exact, guarded};
use crate::proof::Bound;
use crate::table::{self, Sought, Table};
use crate::verdict::{Rejection, require};

/// Why no text was written.
#[derive(Debug)]
pub enum Unwritten {
    /// What stands in the way, as a clause.
    Refused(String),
    /// The limit that came first.
    Stopped(Limit),
}

impl From<Halt> for Unwritten {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Wrong(cause) => Self::Refused(cause.to_string()),
            Halt::Limit(limit) => Self::Stopped(limit),
        }
    }
}

/// The model in the OPB format: its optimum is minus that of `pack`, or its solutions are the tilings.
pub fn model(puzzle: &Puzzle, is_tiling: bool, host: &dyn Host) -> Result<String, Unwritten> {
    let effort = Effort::new(host, 0);
    Ok(guarded(|| {
        let (table, pinned) = table_of(puzzle, is_tiling, &effort)?;
        Model::new(&table, pinned, is_tiling, &effort).map(|(_, text)| text)
    })?)
}

/// A proof in VeriPB's format 3 of what an accepted answer's certificate shows.
pub fn proof(puzzle: &Puzzle, answer: &Answer, host: &dyn Host) -> Result<String, Unwritten> {
    Ok(guarded(|| translate(puzzle, answer, &Effort::new(host, 0)))?)
}

fn table_of(puzzle: &Puzzle, is_tiling: bool, effort: &Effort<'_>) -> Checked<(Table, u64)> {
    require!(
        puzzle.picture().is_none(),
        "the order of a picture's sheets has no place in the model"
    );
    require!(
        puzzle.minimize().is_none() && !puzzle.cover() && puzzle.fit().is_none(),
        "the model has no `minimize`, `cover` or `fit`; an lp file has the first two"
    );
    require!(is_tiling || !puzzle.has_bonuses(), "the model cannot honour `bonus`");
    crate::check_pins(puzzle)?;
    crate::check_limits(puzzle).map_err(|(_, fault)| fault)?;
    let table = table::of_cells(puzzle, Sought { is_tiling, symmetry: puzzle.symmetry() }, effort)?;
    Ok(table
        .ok_or_else(|| Rejection::new("the pins' images under the symmetry break the rules"))?)
}

#[exact]
fn translate(puzzle: &Puzzle, answer: &Answer, effort: &Effort<'_>) -> Checked<String> {
    let is_tiling = answer.command() == Some(Command::Tile);
    let (table, pinned) = table_of(puzzle, is_tiling, effort)?;
    let (model, _) = Model::new(&table, pinned, is_tiling, effort)?;
    let weighed = answer.certificate().map(|it| certificate::as_weights(puzzle, it)).transpose()?;
    let covering = |step: Step| if is_tiling { Step::Cover { then: step.into() } } else { step };
    let weighed = weighed.map(Step::Weights).map(covering);
    let step = answer.proof().or(weighed.as_ref());
    let step = step.ok_or_else(|| Rejection::new("the answer has no certificate"))?;
    let solution = model.solution(puzzle, answer);
    let mut text = Text::new("pseudo-Boolean proof version 3.0\n", model.rows, effort)?;
    let (bound, fact) = steps::derive(step, table, &model, &mut text)?;
    let conclusion = match bound.plus(Bound::AtMost(pinned)) {
        Bound::Impossible => {
            let contradiction = text.add(format_args!("rup >= 1"))?;
            let (before, after) = if is_tiling { ("UNSAT", "") } else { ("BOUNDS INF", " INF") };
            format!("{before} : {contradiction}{after}")
        }
        Bound::AtMost(most) => {
            let best = match (answer.status(), answer.value().unwrap_or(most)) {
                (Status::Optimal | Status::Feasible, value) => {
                    format!("{} :{solution}", -i128::from(value))
                }
                _ => "INF".to_owned(),
            };
            let with_pins = text.add(format_args!("pol {fact}{}", model.pins_at_most()))?;
            format!("BOUNDS {} : {with_pins} {best}", -i128::from(most))
        }
    };
    text.write(format_args!(
        "output NONE;\nconclusion {conclusion};\nend pseudo-Boolean proof;\n"
    ))?;
    Ok(text.finish())
}
