//! What must hold of whatever a reader returns.

use std::fmt::Display;

use tilewright_format::{Document, Syntax, read_puzzle, write_puzzle};

/// Writing larger puzzles would only slow the fuzzer.
const MAX_WRITTEN_CELLS: usize = 2_000;

/// A puzzle must read back equal from both exports, and all text must be safe to print.
pub fn check(outcome: Result<Document, impl Display>) {
    let document = match outcome {
        Ok(document) => document,
        Err(error) => return check_printable(error),
    };
    let puzzle = document.puzzle();
    document.notes().iter().for_each(check_printable);
    let boxes = puzzle.pieces().iter().map(|piece| piece.shape().size().into_iter().fold(1, usize::saturating_mul));
    if puzzle.lists_cells() && boxes.fold(puzzle.board().volume(), usize::saturating_add) <= MAX_WRITTEN_CELLS {
        for syntax in [Syntax::Toml, Syntax::Json] {
            let text = write_puzzle(puzzle, document.title(), syntax);
            assert_eq!(read_puzzle("export", text.as_bytes()).as_ref(), Ok(puzzle), "{text}");
        }
    }
}

/// A message is short, and has no control character but line breaks.
pub fn check_printable(message: impl Display) {
    let text = message.to_string();
    assert!(
        text.len() < 10_000 && !text.contains(|c: char| c.is_control() && c != '\n'),
        "{text:?}"
    );
}
