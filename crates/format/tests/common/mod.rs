//! What the tests of the readers share.

#![allow(dead_code, reason = "each test file uses a part")]

pub mod random;

use std::io::ErrorKind;

use tilewright_format::{Document, Reader};
use tilewright_model::{Board, Cell, Mark, Shape};

/// Reads a puzzle file, if there is one, with flags such as `("piece", "T4")`. The flags may name
/// a file `f.txt`, which holds `drawing`.
pub fn read(file: Option<&str>, flags: &[(&str, &str)], drawing: &str) -> Result<Document, String> {
    let drawing = drawing.to_owned();
    let reader = Reader::new().files(move |path| match path {
        "f.txt" => Ok(drawing.clone().into()),
        _ => Err(ErrorKind::NotFound.into()),
    });
    let reader = flags.iter().fold(reader, |reader, (flag, value)| reader.flag(flag, value));
    let read = file.map_or_else(|| reader.read_flags(), |text| reader.read("p", text));
    read.map_err(|error| error.to_string())
}

/// A board with `/` between rows and `|` between layers.
pub fn board_text(board: &Board) -> String {
    sketch(board.size(), |cell| match board.mark(cell) {
        Mark::Free => '.',
        Mark::Optional => '?',
        _ => '#',
    })
}

/// The same for a shape.
pub fn shape_text(shape: &Shape) -> String {
    sketch(shape.size(), |cell| if shape.cells().contains(&cell) { '#' } else { '.' })
}

fn sketch(size: [usize; 3], mark: impl Fn(Cell) -> char) -> String {
    let [rows, columns, layers] = size.map(|side| side as i32);
    let row = |r, l| (0..columns).map(|c| mark(Cell::in_layer(r, c, l))).collect::<String>();
    let layer = |l| (0..rows).map(|r| row(r, l)).collect::<Vec<_>>().join("/");
    (0..layers).map(layer).collect::<Vec<_>>().join("|")
}

/// Asserts that there was an error, and that it holds this text.
#[track_caller]
pub fn assert_refused<T: std::fmt::Debug>(outcome: Result<T, impl ToString>, expected: &str) {
    let message = outcome.map_err(|error| error.to_string()).expect_err(expected);
    assert!(message.contains(expected), "expected {expected:?} in:\n{message}");
}

/// The board of a bare drawing.
pub fn read_board(name: &str, bytes: &[u8]) -> Result<Board, tilewright_model::Error> {
    Reader::new().flag("piece", "I1").read(name, bytes).map(|it| it.puzzle().board().clone())
}
