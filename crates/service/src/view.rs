//! What the page cannot work out for itself: an answer in words, the boards that boxes lie in, and a piece's turns.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Value, json};
use tilewright::{Answer, Cell, Drawing, Piece, Placement, Puzzle, Reader, Room, Summary};

use crate::question::Question;
use crate::request::{BadRequest, located, parse, posted_puzzle};

/// How to show a puzzle, or an answer to it.
#[derive(Serialize)]
pub(crate) struct View {
    #[serde(skip_serializing_if = "Option::is_none")]
    summary: Option<Summary>,
    unit: Option<&'static str>,
    /// These two are empty but for boxes.
    rooms: Vec<Room>,
    pins: Vec<Placement>,
}

impl View {
    pub fn of(puzzle: &Puzzle, answer: Option<&Answer>) -> Self {
        let drawing =
            answer.map_or_else(|| Drawing::of_puzzle(puzzle), |it| Drawing::of_answer(puzzle, it));
        let pins = puzzle
            .boxing()
            .into_iter()
            .flat_map(|boxing| puzzle.pins().iter().map(move |pin| boxing.restated(pin.clone())));
        let summary = answer.map(|it| tilewright::summary_in_parts(puzzle, it));
        Self { summary, unit: puzzle.unit(), rooms: drawing.rooms(), pins: pins.collect() }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Showing {
    command: Question,
    puzzle: Box<RawValue>,
    answer: Option<Answer>,
    /// The name of a piece whose turns are wanted.
    held: Option<String>,
}

/// The view of the request's puzzle or answer, and the `turns` of its `held` piece. A puzzle that a
/// search would refuse as doubtful is refused here too, unless it comes with an answer.
pub fn show(body: &[u8]) -> Result<Value, BadRequest> {
    let Showing { command, puzzle: keys, answer, held } = parse(body)?;
    let document = posted_puzzle(&keys, command.reader(Reader::new().allow_no_pieces()))?;
    let puzzle = document.puzzle();
    if answer.is_none() {
        puzzle.refuse_doubt().map_err(|doubt| located(doubt, &keys))?;
    }
    let mut shown = json!(View::of(puzzle, answer.as_ref()));
    if let Some(piece) = puzzle.pieces().iter().find(|it| Some(it.name()) == held.as_deref()) {
        shown["turns"] = json!(turns(puzzle, piece));
    }
    Ok(shown)
}

/// The cells of each way that a piece may lie, as drawn first. Boxes in real units have none.
fn turns(puzzle: &Puzzle, piece: &Piece) -> Vec<Vec<Cell>> {
    if !puzzle.has_cells() {
        return Vec::new();
    }
    let mut turns =
        Vec::from_iter(puzzle.geometry().forms(piece).iter().map(|form| form.cells().to_vec()));
    turns.sort_by_key(|cells| cells != piece.shape().cells());
    turns.dedup();
    turns
}
