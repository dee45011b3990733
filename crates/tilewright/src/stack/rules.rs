//! The rules of a puzzle that no stack can honour.

use tilewright_model::Subject;

use crate::{Error, Puzzle};

pub(super) fn refuse_other_rules(puzzle: &Puzzle) -> Result<(), Error> {
    let rules = [
        (!puzzle.pins().is_empty(), Subject::Pin(0), "pins"),
        (puzzle.spacing().is_some(), Subject::Key("spacing"), "`spacing`"),
        (puzzle.symmetry().is_some(), Subject::Key("symmetry"), "`symmetry`"),
        (puzzle.color_pairs().is_some(), Subject::Key("color_pairs"), "colours"),
    ];
    if let Some((_, subject, rule)) = rules.into_iter().find(|&(is_set, ..)| is_set) {
        return Err(Error::about(subject, format!("`stack` cannot honour {rule}")));
    }
    for (index, piece) in puzzle.pieces().iter().enumerate() {
        let (key, cause) = if piece.shape().size()[2] > 1 {
            ("layers", "has several layers, and a sheet is flat")
        } else if piece.shape().colors().iter().any(|&color| color != 0) {
            ("shape", "has colours, which `stack` cannot honour")
        } else {
            continue;
        };
        let message = format!("piece {:?} {cause}", piece.name());
        return Err(Error::about(Subject::Piece(index, key), message));
    }
    Ok(())
}
