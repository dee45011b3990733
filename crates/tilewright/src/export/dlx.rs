//! The input of Knuth's DLX programs: that of DLX1 where it is enough, and else that of DLX3.

use tilewright_model::{Error, Puzzle};

use super::Question;
use super::cover::{Cover, Item};
use crate::Result;

/// An exact cover problem with one solution for each tiling. `memory_limit` is in bytes.
pub fn export_dlx(puzzle: &Puzzle, question: Question, memory_limit: usize) -> Result<String> {
    if question == Question::Pack {
        return Err(Error::new("DLX has nothing to maximise: export a packing as lp"));
    }
    let cover = Cover::new(puzzle, question, memory_limit)?;
    if cover.options.iter().any(|option| option.items.windows(2).any(|pair| pair[0] == pair[1])) {
        return Err(Error::new(
            "DLX cannot count the copies of a piece under a `symmetry`: export this puzzle as lp",
        ));
    }
    let is_secondary = |item: &&Item| (item.least, item.most) == (0, 1);
    let (secondary, primary): (Vec<_>, Vec<_>) = cover.items.iter().partition(is_secondary);
    if primary.is_empty() {
        return Err(Error::new("DLX needs an item to cover, and the board has no free cell"));
    }
    let mut header: Vec<String> = primary.into_iter().map(with_multiplicity).collect();
    header.extend((!secondary.is_empty()).then(|| "|".to_owned()));
    header.extend(secondary.into_iter().map(|item| item.name.clone()));

    let mut text =
        "| Each solution is a tiling. Item cR_C is the cell in row R, column C.\n".to_owned();
    text.extend(cover.legend(puzzle, "").iter().map(|line| format!("| Options {line}\n")));
    text += &(header.join(" ") + "\n");
    for option in &cover.options {
        let names: Vec<&str> = option.items.iter().map(|&item| &*cover.items[item].name).collect();
        text += &(names.join(" ") + "\n");
    }
    Ok(text)
}

fn with_multiplicity(Item { name, least, most }: &Item) -> String {
    match (least, most) {
        (1, 1) => name.clone(),
        _ => format!("{least}:{most}|{name}"),
    }
}
