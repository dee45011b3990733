//! The verifier accepts right answers, and rejects each kind of damage with its cause.

#![allow(clippy::disallowed_methods, reason = "only the verifier itself must be exact")]

mod certificates;
mod choices;
mod layouts;
mod placements;
mod soundness;

use serde_json::{Value, json};
use tilewright_check::{Verdict, verify};
use tilewright_model::{Answer, Board, Cell, Piece, Placement, Puzzle, PuzzleBuilder, Shape};

/// A board from rows with `/` between them.
fn on(rows: &str) -> PuzzleBuilder {
    Puzzle::on_board(Board::from_rows(&rows.split('/').collect::<Vec<_>>()).unwrap())
}

fn piece(name: &str, rows: &str) -> Piece {
    Piece::new(name, Shape::from_rows(&rows.split('/').collect::<Vec<_>>()).unwrap())
}

fn domino() -> Piece {
    piece("D", "##")
}

/// A placement for each letter of a drawing, in alphabetical order.
fn drawn(name: &str, rows: &str) -> Vec<Placement> {
    let cells_of = |letter: char| {
        let numbered = (0..).zip(rows.split('/'));
        let cells = numbered.flat_map(|(row, text)| {
            text.match_indices(letter).map(move |(column, _)| Cell::new(row, column as i32))
        });
        Placement::new(name, cells)
    };
    ('a'..='z').filter(|&letter| rows.contains(letter)).map(cells_of).collect()
}

/// A packing that claims to be optimal, as another program would write it: with no `command`.
fn packing(value: u64, placements: Vec<Placement>) -> Value {
    json!({"status": "optimal", "value": value, "bound": value, "placements": placements})
}

fn with(mut answer: Value, key: &str, value: Value) -> Value {
    answer[key] = value;
    answer
}

fn judged(puzzle: &PuzzleBuilder, answer: &Value) -> Result<Verdict, String> {
    let answer: Answer = serde_json::from_value(answer.clone()).unwrap();
    verify(&puzzle.clone().build().unwrap(), &answer).map_err(|rejection| rejection.to_string())
}

#[track_caller]
fn accepted(puzzle: &PuzzleBuilder, answer: &Value) -> Verdict {
    judged(puzzle, answer).unwrap()
}

#[track_caller]
fn rejected(puzzle: &PuzzleBuilder, answer: &Value, cause: &str) {
    let message = judged(puzzle, answer).unwrap_err();
    assert!(message.contains(cause), "{message:?} does not say {cause:?}");
}
