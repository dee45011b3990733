//! Small random puzzles that use every rule, most of them symmetric.

use fastrand::Rng;

use super::plain::Plain;
use crate::{Board, Cell, Mark, Orient, Piece, Placement, Puzzle, Shape, Spacing};

const SIZES: [[usize; 3]; 12] = [
    [3, 3, 1],
    [3, 4, 1],
    [4, 4, 1],
    [5, 3, 1],
    [2, 8, 1],
    [4, 5, 1],
    [5, 5, 1],
    [6, 4, 1],
    [2, 2, 2],
    [2, 3, 2],
    [3, 3, 2],
    [1, 3, 4],
];

pub fn puzzle(seed: u64) -> Puzzle {
    let random = &mut Rng::with_seed(seed);
    let spacing =
        [Some(Spacing::Edge), Some(Spacing::Corner)].get(random.usize(..16)).copied().flatten();
    let has_colors = random.u8(..8) == 0;
    let board = board(random, spacing.is_some(), has_colors);
    let mut builder = Puzzle::on_board(board.clone()).spacing(spacing);
    let all_differ = random.u8(..4) == 0;
    let (mut area, mut kinds) = (0, 0);
    while if all_differ { area < board.free_cells().count() } else { kinds < 1 + seed % 3 } {
        let shape = shape(random, board.is_3d(), has_colors);
        let orient = [Orient::Fixed, Orient::Flip, Orient::Flip]
            .get(random.usize(..8))
            .copied()
            .unwrap_or_default();
        let count = if all_differ { Some(1) } else { random.bool().then(|| random.u32(1..6)) };
        let least = if random.u8(..3) == 0 { random.u32(..=count.unwrap_or(3)) } else { 0 };
        let mirrored = shape
            .cells()
            .iter()
            .map(|cell| Cell::in_layer(cell.row(), -cell.column(), cell.layer()));
        let twin = Shape::colored(mirrored.zip(shape.colors().iter().copied())).unwrap();
        for shape in [shape, twin].into_iter().take(1 + usize::from(random.u8(..3) == 0)) {
            (area, kinds) = (area + shape.cells().len(), kinds + 1);
            let piece = Piece::new(&format!("p{kinds}"), shape).with_orient(orient);
            builder = builder.piece(piece.with_count(count).with_min_count(least));
        }
    }
    let puzzle = builder.max_holes((random.u8(..3) == 0).then(|| random.u32(..7))).build().unwrap();
    if has_colors || random.u8(..6) > 0 { puzzle } else { with_pin(puzzle, random) }
}

fn board(random: &mut Rng, all_optional: bool, has_colors: bool) -> Board {
    let [rows, columns, layers] = SIZES[random.usize(..SIZES.len())];
    let mut board = Board::open_box(rows, columns, layers).unwrap();
    let cells: Vec<_> = board.cells().collect();
    if all_optional || random.u8(..10) == 0 {
        cells.iter().for_each(|&cell| board.set_mark(cell, Mark::Optional).unwrap());
    }
    for _ in 0..random.u8(..4) {
        let at = random.usize(..cells.len());
        let mark = [Mark::Blocked, Mark::Optional, Mark::Optional, Mark::Free][random.usize(..4)];
        let color = if has_colors { random.u8(..3) } else { 0 };
        for cell in [cells[at], cells[cells.len() - 1 - at]].into_iter().take(random.usize(1..5)) {
            board.set_mark(cell, mark).unwrap();
            board.set_color(cell, color).unwrap();
        }
    }
    board
}

/// A random walk, which now and then jumps a cell.
fn shape(random: &mut Rng, in_3d: bool, has_colors: bool) -> Shape {
    let (mut at, mut cells) = ([0; 3], Vec::new());
    for _ in 0..random.u8(2..6) {
        cells.push((Cell::from(at), if has_colors { random.u8(..6).saturating_sub(3) } else { 0 }));
        at[random.usize(..2 + usize::from(in_3d))] +=
            [-1, 1, 1, -1, 1, -1, 1, -1, 1, 2][random.usize(..10)];
    }
    Shape::colored(cells).unwrap()
}

/// Pins one copy from some tiling, if there is one.
fn with_pin(puzzle: Puzzle, random: &mut Rng) -> Puzzle {
    let copies: Vec<_> = Plain::new(&puzzle).tilings().into_iter().flatten().flatten().collect();
    let Some((piece, body)) = random.choice(copies) else { return puzzle };
    let pin =
        Placement::new(puzzle.pieces()[piece].name(), body.iter().map(|&(point, _)| point.into()));
    puzzle.into_builder().pin(pin).build().unwrap()
}
