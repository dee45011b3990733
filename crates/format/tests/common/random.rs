//! Small random puzzles that use every rule.

use fastrand::Rng;
use tilewright_model::{
    Board, Cell, Mark, Maximize, Orient, Piece, Placement, Puzzle, Shape, Spacing, Symmetry,
};

/// Now and then, one of the choices.
fn sometimes<T: Copy>(rng: &mut Rng, choices: &[T]) -> Option<T> {
    choices.get(rng.usize(..4 * choices.len())).copied()
}

pub fn puzzle(seed: u64) -> Puzzle {
    let rng = &mut Rng::with_seed(seed);
    let sizes = [[3, 3, 1], [2, 4, 1], [2, 2, 2], [1, 6, 1], [5, 1, 1], [1, 3, 2]];
    let [rows, columns, layers] = rng.choice(sizes).unwrap();
    let mut board = Board::open_box(rows, columns, layers).unwrap();
    let palette: &[u8] = if rng.u8(..4) == 0 { &[1, 1, 2, 200] } else { &[0] };
    let marks: &[Mark] =
        if rng.bool() { &[Mark::Optional] } else { &[Mark::Optional, Mark::Blocked] };
    for cell in board.cells() {
        board.set_mark(cell, sometimes(rng, marks).unwrap_or(Mark::Free)).unwrap();
        board.set_color(cell, sometimes(rng, palette).unwrap_or(0)).unwrap();
    }
    let names = ["plain", "\"quoted\" \\ é\n\u{1b}[31m\u{7f}", "T4"];
    let pieces = names[..rng.usize(1..=3)].iter().map(|name| piece(rng, name, layers, palette));
    let mut builder = Puzzle::on_board(board)
        .pieces(pieces)
        .spacing(sometimes(rng, &[Spacing::Edge, Spacing::Corner]))
        .symmetry(sometimes(rng, &[Symmetry::HalfTurn, Symmetry::QuarterTurn, Symmetry::Mirror]))
        .maximize(sometimes(rng, &[Maximize::Area]).unwrap_or_default())
        .max_holes(sometimes(rng, &[0, 1, 2]));
    if let Some(pair) = sometimes(rng, &[[1, 2], [200, 1]]) {
        builder = builder.color_pairs([pair]);
    }
    let unpinned = builder.clone().build().unwrap();
    let pin = rng.choice(placements(&unpinned)).filter(|_| rng.u8(..4) == 0);
    let pinned = pin.map(|pin| builder.pin(pin).build().unwrap());
    pinned.filter(|puzzle| tilewright_check::check_pins(puzzle).is_ok()).unwrap_or(unpinned)
}

fn piece(rng: &mut Rng, name: &str, layers: usize, palette: &[u8]) -> Piece {
    let cells = (0..rng.usize(1..=3)).map(|_| {
        let cell = Cell::in_layer(rng.i32(0..2), rng.i32(0..2), rng.i32(0..layers as i32));
        (cell, sometimes(rng, palette).unwrap_or(0))
    });
    let shape = Shape::colored(cells).unwrap();
    let count = rng.choice([None, None, Some(0), Some(1), Some(2), Some(3)]).unwrap();
    Piece::new(name, shape)
        .with_orient(rng.choice([Orient::Fixed, Orient::Rotate, Orient::Flip]).unwrap())
        .with_count(count)
        .with_min_count(sometimes(rng, &[1, 2]).unwrap_or(0).min(count.unwrap_or(2)))
        .with_value(rng.u64(1..5))
}

pub fn placements(puzzle: &Puzzle) -> Vec<Placement> {
    let mut found = Vec::new();
    tilewright_check::for_each_placement::<()>(puzzle, |piece, cells| {
        found.push(Placement::new(puzzle.pieces()[piece].name(), cells.iter().copied()));
        Ok(())
    })
    .unwrap();
    found
}
