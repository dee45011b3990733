//! Says why no order shows the letters.

use tilewright_engine::sheet_orders::Sheets;
use tilewright_model::{Cell, Reason, Solution};

use crate::compile::letters::shown::Shown;

const MOST_NAMED: usize = 12;
const MOST_CELLS: usize = 10_000;

pub(super) fn bare(shown: &Shown<'_>, letter: u32, cell: Cell) -> Solution {
    let reason =
        format!("sheet {} would cover cell {cell}, which shows the table", shown.name(letter));
    impossible(shown, reason, [cell])
}

/// Each letter comes with a cell where it lies under the next.
pub(super) fn cycle(shown: &Shown<'_>, steps: &[(u32, Cell)]) -> Solution {
    let uppers = steps.iter().cycle().skip(1);
    let clause = |(&(lower, cell), &(upper, _)): (&(u32, Cell), &(u32, Cell))| {
        format!("{} under {} at {cell}", shown.name(lower), shown.name(upper))
    };
    let reason = format!(
        "the sheets would lie in a cycle: {}",
        listed(steps.iter().zip(uppers).map(clause))
    );
    impossible(shown, reason, steps.iter().map(|&(_, cell)| cell))
}

/// `is_stuck` has the letters that stay down when all come off that can. `noun` says what a sheet is.
pub(super) fn stuck(shown: &Shown<'_>, sheets: &Sheets, is_stuck: &[bool], noun: &str) -> Solution {
    if let Some(letter) = shown.all().find(|&letter| sheets.own[letter].is_empty()) {
        let reason = format!(
            "no {noun} covers all cells of {} and keeps off the bare table",
            shown.name(letter)
        );
        return impossible(shown, reason, shown.cells(letter));
    }
    let Some(mut letter) = shown.all().find(|&letter| is_stuck[letter as usize]) else {
        let reason = "no choice of a piece for each letter keeps to the pieces' counts";
        return Solution::impossible(reason);
    };
    let uppers = |letter: u32| {
        let upper =
            |&way: &u32| sheets.above[way].iter().copied().find(|&it| is_stuck[it as usize]);
        sheets.own[letter].iter().filter_map(upper)
    };
    // Walk into a cycle, and take all that keeps it down.
    let mut is_met = vec![false; is_stuck.len()];
    while !std::mem::replace(&mut is_met[letter as usize], true) {
        letter = uppers(letter).next().expect("a stuck letter lies under another");
    }
    is_met.fill(false);
    is_met[letter as usize] = true;
    let (mut knot, mut next) = (vec![letter], 0);
    while let Some(&lower) = knot.get(next) {
        knot.extend(
            uppers(lower).filter(|&upper| !std::mem::replace(&mut is_met[upper as usize], true)),
        );
        next += 1;
    }
    let reason = if knot.iter().all(|&letter| sheets.own[letter].len() == 1) {
        let clause = |(&lower, &upper): (&u32, &u32)| {
            format!("{} under {}", shown.name(lower), shown.name(upper))
        };
        format!(
            "the sheets would lie in a cycle: {}",
            listed(knot.iter().zip(knot.iter().cycle().skip(1)).map(clause))
        )
    } else {
        let names = listed(knot.iter().map(|&letter| shown.name(letter).to_owned()));
        format!("of {names}, each is under another however it lies, so they form a cycle")
    };
    impossible(shown, reason, knot.iter().flat_map(|&letter| shown.cells(letter)))
}

fn listed(items: impl Iterator<Item = String>) -> String {
    let items: Vec<String> = items.take(MOST_NAMED + 1).collect();
    items[..items.len().min(MOST_NAMED)].join(", ")
        + if items.len() > MOST_NAMED { " and more" } else { "" }
}

fn impossible(
    shown: &Shown<'_>,
    mut reason: String,
    cells: impl IntoIterator<Item = Cell>,
) -> Solution {
    if shown.letters.names().first().is_some_and(|name| &**name == "0") {
        reason +=
            "; if 0 is the bare table, leave those cells empty or make 0 a free mark (--free 0)";
    }
    let cells = cells.into_iter().take(MOST_CELLS).collect();
    Solution::impossible(Reason { cells, ..reason.into() })
}
