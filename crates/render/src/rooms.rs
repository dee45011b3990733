//! The boards of a puzzle of boxes as plain numbers, for the page to draw the boxes in.

use serde::Serialize;
use tilewright_model::boxes::Region;
use tilewright_model::{Answer, BoardKind, Puzzle};

use crate::sheets::{Kinds, Panel, Sheet};

/// A board, or several that are laid out alike. Lengths are in its unit, along its two or three sides.
#[derive(Debug, Serialize)]
pub struct Room {
    title: String,
    /// The placements with this `board` lie in it.
    board: usize,
    size: Vec<f64>,
    /// The axis that lies across the picture, by which the cuts speak of left and top.
    across: usize,
    /// The trim is among them.
    obstacles: Vec<Block>,
    /// What the blade takes, in the order of sawing.
    cuts: Vec<Block>,
    offcuts: Vec<Block>,
}

#[derive(Debug, Serialize)]
struct Block {
    at: Vec<f64>,
    size: Vec<f64>,
    label: String,
}

/// The different boards of an answer or, if it names none, one of each kind.
pub fn rooms(puzzle: &Puzzle, answer: &Answer) -> Vec<Room> {
    if puzzle.boxing().is_none() {
        return Vec::new();
    }
    if let Some(kinds) = Kinds::of(puzzle, answer) {
        let titled = |sheet: &Sheet<'_>| room(sheet, sheet.title(answer.boards().len()));
        return kinds.different(answer).iter().map(titled).collect();
    }
    let bare = |(kind, number): (&BoardKind, usize)| {
        let trimmed = puzzle.needs_boards().then(|| puzzle.on_kind(kind).ok()).flatten();
        let (puzzle, material) = (trimmed.as_ref().unwrap_or(puzzle), kind.material());
        let (placements, cuts) = Default::default();
        let sheet = Sheet {
            kind,
            puzzle,
            numbers: vec![number],
            placements,
            cuts,
            material,
            balance: None,
        };
        room(&sheet, sheet.description())
    };
    puzzle.boards().iter().zip(1..).map(bare).collect()
}

fn room(sheet: &Sheet<'_>, title: String) -> Room {
    let axes = 2 + usize::from(sheet.kind.board().is_3d());
    let lengths = |cells: [i64; 3]| {
        Vec::from_iter(cells[..axes].iter().map(|&it| it as f64 * sheet.puzzle.cell_length()))
    };
    let obstacle =
        |it: &Region| Block { at: lengths(it.at), size: lengths(it.size), label: String::new() };
    let size_of = |panel: Panel| panel.map(|[start, end]| end - start);
    let block = |panel: Panel, label| Block {
        at: panel.map(|[start, _]| start).into(),
        size: size_of(panel).into(),
        label,
    };
    let (sawn, offcuts) = sheet.sawn();
    let cuts = sheet.cuts.iter().zip(sawn).zip(1..).map(|((cut, panel), number)| {
        let mut blade = [[cut.from, cut.to]; 2];
        blade[usize::from(cut.axis.min(1))] = [cut.at, cut.at + sheet.kerf()];
        block(blade, sheet.instruction(number, cut, panel))
    });
    Room {
        title,
        board: sheet.numbers[0] - 1,
        size: lengths(sheet.kind.board().region().size),
        across: sheet.across(),
        obstacles: sheet.puzzle.obstacles().iter().map(obstacle).collect(),
        cuts: cuts.collect(),
        offcuts: offcuts.into_iter().map(|it| block(it, sheet.sides(&size_of(it)))).collect(),
    }
}
