//! The CPLEX LP format, which HiGHS, SCIP and Gurobi read.

use tilewright_model::Puzzle;

use super::Question;
use super::cover::{Cover, Item};
use crate::Result;

/// Keeps lines well under the 255 characters that the strictest readers take.
const TERMS_PER_LINE: usize = 8;

/// An integer program with a binary variable for each placement. `memory_limit` is in bytes.
pub fn export_lp(puzzle: &Puzzle, question: Question, memory_limit: usize) -> Result<String> {
    let cover = Cover::new(puzzle, question, memory_limit)?;
    let mut text = match question {
        Question::Pack => "\\ The optimum is the value of the best packing.",
        Question::Tile => "\\ Each feasible point is a tiling.",
    }
    .to_owned();
    text += " Row cR_C is the cell in row R, column C.\n";
    text.extend(cover.legend(puzzle, "x").iter().map(|line| format!("\\ {line}\n")));

    let earning = cover.options.iter().filter(|_| question == Question::Pack);
    let objective = (1..).zip(earning).map(|(variable, option)| (option.worth, variable));
    text += &format!("Maximize\n value:{}\nSubject To\n", sum(objective));

    let mut rows = vec![Vec::new(); cover.items.len()];
    for (variable, option) in (1..).zip(&cover.options) {
        for uses in option.items.chunk_by(|a, b| a == b) {
            rows[uses[0]].push((uses.len() as u64, variable));
        }
    }
    for (Item { name, least, most }, row) in cover.items.iter().zip(rows) {
        let terms = sum(row.into_iter());
        // Readers differ on how a range is written, so it takes two rows.
        text += &match least {
            0 => format!(" {name}:{terms} <= {most}\n"),
            _ if least == most => format!(" {name}:{terms} = {most}\n"),
            _ => format!(" {name}:{terms} <= {most}\n {name}_min:{terms} >= {least}\n"),
        };
    }
    text += " nothing: x0 = 0\nBinary\n";
    text += &wrapped((0..=cover.options.len()).map(|variable| format!(" x{variable}")));
    Ok(text + "\nEnd\n")
}

/// A sum of coefficients times variables. No row may be empty, so `x0` stands for nothing.
fn sum(terms: impl Iterator<Item = (u64, usize)>) -> String {
    let text = wrapped(terms.map(|(coefficient, variable)| match coefficient {
        1 => format!(" + x{variable}"),
        _ => format!(" + {coefficient} x{variable}"),
    }));
    text.strip_prefix(" +").unwrap_or(" x0").to_owned()
}

fn wrapped(terms: impl Iterator<Item = String>) -> String {
    let mut text = String::new();
    for (at, term) in terms.enumerate() {
        if at > 0 && at % TERMS_PER_LINE == 0 {
            text += "\n ";
        }
        text += &term;
    }
    text
}
