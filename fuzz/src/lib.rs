//! What the targets share: checks on whatever a reader returns, and a way to change its input.

use std::fmt::Display;

use tilewright::{BoardKind, Puzzle};
use tilewright_format::{Document, Syntax, read_puzzle, write_puzzle};

/// Writing larger puzzles would only slow the fuzzer.
const MAX_WRITTEN_CELLS: usize = 2_000;
/// So would solving larger ones.
const MAX_SOLVED_CELLS: usize = 150;
/// Boxes are placed by their coordinates. If they list no cells, they may be of any size.
const MAX_CELLS_FOR_BOXES: usize = 15_000;

/// A puzzle must read back equal from both exports, and all text must be safe to print.
pub fn check(outcome: Result<Document, impl Display>) {
    let document = match outcome {
        Ok(document) => document,
        Err(error) => return check_printable(error),
    };
    let puzzle = document.puzzle();
    document.notes().iter().for_each(check_printable);
    let boxes = puzzle
        .pieces()
        .iter()
        .map(|piece| piece.shape().size().into_iter().fold(1, usize::saturating_mul));
    if puzzle.lists_cells()
        && boxes.fold(puzzle.board().volume(), usize::saturating_add) <= MAX_WRITTEN_CELLS
    {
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

/// Whether a puzzle is quick enough to solve and draw for each input.
pub fn is_small(puzzle: &Puzzle) -> bool {
    let most = if puzzle.boxing().is_some() { MAX_CELLS_FOR_BOXES } else { MAX_SOLVED_CELLS };
    let is_small_board = |kind: &BoardKind| kind.board().volume() <= most;
    !puzzle.lists_cells() || puzzle.boards().iter().all(is_small_board)
}

/// Mostly changes one number, since random bytes seldom leave both a puzzle and its answer readable.
pub fn mutate(data: &mut [u8], size: usize, max_size: usize, seed: u32) -> usize {
    let mut random = fastrand::Rng::with_seed(seed.into());
    // The puzzle comes first and is short, so early places are drawn more often.
    let reach = random.usize(..=size);
    let from = random.usize(..=reach);
    let start = (from..size).find(|&at| data[at].is_ascii_digit());
    let Some(start) = start.filter(|_| random.u8(..4) > 0) else {
        return libfuzzer_sys::fuzzer_mutate(data, size, max_size);
    };
    let end = (start..size).find(|&at| !data[at].is_ascii_digit()).unwrap_or(size);
    let old: i128 = String::from_utf8_lossy(&data[start..end]).parse::<u64>().unwrap_or(0).into();
    let near_a_limit =
        (1 << [8, 16, 31, 32, 53, 62, 63, 64][random.usize(..8)]) - random.i128(0..3);
    let choices = [old + 1, old - 1, old + 1, old - 1, old * 2, old / 2, 0, -old, near_a_limit];
    let number = choices[random.usize(..choices.len())].to_string();
    let changed = [&data[..start], number.as_bytes(), &data[end..size]].concat();
    let size = changed.len().min(max_size);
    data[..size].copy_from_slice(&changed[..size]);
    size
}
