//! Every question on every grid, against the reference in `space`.

use std::collections::BTreeSet;
use std::ops::{ControlFlow, Range};

use fastrand::Rng;
use tilewright_check::{Neighbours, orientations};
use tilewright_model::grid::Contacts;

use super::space::{self, Layout, as_layout};
use crate::{
    Answer, Board, Cell, Command, Export, Grid, Mark, Options, Orient, Piece, Placement, Puzzle,
    Shape, Spacing, Status, Symmetry, Wrap, count, merge, pack, read_puzzle, tile, tilings, verify,
};

const BOARDS: [(Grid, [usize; 3]); 16] = [
    (Grid::Square, [3, 3, 1]),
    (Grid::Square, [2, 5, 1]),
    (Grid::Square, [4, 3, 1]),
    (Grid::Square, [2, 3, 2]),
    (Grid::Hex, [3, 3, 1]),
    (Grid::Hex, [4, 3, 1]),
    (Grid::Hex, [2, 4, 1]),
    (Grid::Hex, [2, 2, 2]),
    (Grid::Triangle, [2, 6, 1]),
    (Grid::Triangle, [3, 5, 1]),
    (Grid::Triangle, [4, 4, 1]),
    (Grid::Triangle, [2, 3, 2]),
    (Grid::Balls, [2, 2, 2]),
    (Grid::Balls, [2, 3, 2]),
    (Grid::Rhombic, [1, 1, 1]),
    (Grid::TetraOcta, [2, 1, 1]),
];

/// Some cells of a board that hang together.
pub fn clump(random: &mut Rng, board: &Board, cells: usize) -> Vec<Cell> {
    let neighbours = Neighbours::new(board, Some(Spacing::Edge));
    let mut clump = Vec::from_iter(random.choice(Vec::from_iter(board.free_cells())));
    for _ in 1..cells {
        let next = clump.iter().flat_map(|&cell| neighbours.of(cell));
        let next = next.filter(|it| board.mark(*it) != Mark::Blocked && !clump.contains(it));
        clump.extend(random.choice(Vec::from_iter(next)));
    }
    clump
}

/// A plain one has only what `space::classes` knows.
fn puzzle(seed: u64, is_plain: bool) -> Puzzle {
    let random = &mut Rng::with_seed(seed);
    let (grid, size) = BOARDS[seed as usize % BOARDS.len()];
    let open = Board::open_on(grid, size).unwrap();
    let wrap = [Wrap::LeftRight, Wrap::TopBottom, Wrap::Both].get(random.usize(..6)).copied();
    let wrap = wrap.filter(|_| !is_plain || grid == Grid::Square && !open.is_3d());
    let mut board = open.clone().with_wrap(wrap).unwrap_or(open.clone());
    let spacing = [Spacing::Edge, Spacing::Corner].get(random.usize(..8)).copied();
    let colors = if !is_plain && random.u8(..6) == 0 { 3 } else { 1 };
    let cells = Vec::from_iter(open.free_cells());
    if spacing.is_some() || random.u8(..8) == 0 {
        cells.iter().for_each(|&cell| board.set_mark(cell, Mark::Optional).unwrap());
    }
    for _ in 0..random.u8(..3) {
        let cell = cells[random.usize(..cells.len())];
        board.set_mark(cell, [Mark::Blocked, Mark::Optional][random.usize(..2)]).unwrap();
        if board.mark(cell) != Mark::Blocked {
            board.set_color(cell, random.u8(..colors)).unwrap();
        }
    }
    let least = 1 + cells.len() / 8;
    let mut builder = Puzzle::on_board(board).spacing(spacing);
    for kind in 0..random.usize(1..3) {
        let size = least + kind + 2 * kind * usize::from(random.bool()) + seed as usize / 16 % 2;
        let cells = clump(random, &open, size).into_iter().map(|it| (it, random.u8(..colors)));
        let piece = Piece::new(&format!("p{kind}"), Shape::on_grid(grid, cells).unwrap());
        let orient = [Orient::Flip, Orient::Rotate, Orient::Fixed, Orient::Upright];
        let orient = orient[if is_plain { 0 } else { random.usize(..4) }];
        let count = (random.u8(..4) == 0).then(|| random.u32(1..4));
        builder =
            builder.piece(piece.with_orient(orient).with_count(count).with_value(size as u64));
    }
    let puzzle = builder.build().unwrap();
    let pins = (!is_plain && colors == 1 && random.u8(..5) == 0).then(|| space::layouts(&puzzle));
    match random.choice(pins.flatten().unwrap_or_default().concat()) {
        Some((piece, cells)) => {
            let pin = Placement::new(puzzle.pieces()[piece].name(), cells);
            puzzle.into_builder().pin(pin).build().unwrap()
        }
        None => puzzle,
    }
}

/// Hands over each puzzle with all its packings, and those of them that are tilings.
fn for_each_case(
    seeds: Range<u64>,
    is_plain: bool,
    check: impl Fn(u64, &Puzzle, &[Layout], &[Layout]),
) {
    let mut tiled = BTreeSet::new();
    for seed in seeds {
        let puzzle = puzzle(seed, is_plain);
        let Some(layouts) = space::layouts(&puzzle) else { continue };
        let tilings = layouts.iter().filter(|it| space::is_tiling(puzzle.board(), it));
        let tilings = Vec::from_iter(tilings.cloned());
        check(seed, &puzzle, &layouts, &tilings);
        tiled.extend((tilings.len() > 1).then_some(seed as usize % BOARDS.len()));
    }
    assert_eq!(tiled.len(), BOARDS.len());
}

fn assert_proved(seed: u64, puzzle: &Puzzle, answer: &Answer) {
    let verdict = verify(puzzle, answer);
    assert!(verdict.as_ref().is_ok_and(|it| it.is_proved()), "seed {seed}: {verdict:?}");
}

fn worth(puzzle: &Puzzle, layout: &Layout) -> u64 {
    layout.iter().map(|&(piece, _)| puzzle.pieces()[piece].value()).sum()
}

#[test]
fn the_model_and_the_verifier_have_the_same_forms_and_neighbours() {
    for seed in 0..400 {
        let puzzle = puzzle(seed, false);
        let (board, geometry) = (puzzle.board(), puzzle.geometry());
        for piece in puzzle.pieces() {
            let mut forms = geometry.forms(piece);
            forms.sort_unstable();
            assert_eq!(forms, orientations(piece, board.is_3d()), "seed {seed}");
        }
        let own = Contacts::new(geometry, puzzle.spacing());
        let theirs = Neighbours::new(board, puzzle.spacing());
        for cell in board.free_cells() {
            let is_other = |it: &Cell| *it != cell && board.mark(*it) != Mark::Blocked;
            assert_eq!(
                BTreeSet::from_iter(
                    own.neighbours(cell).map(|it| geometry.wrapped(it)).filter(is_other)
                ),
                BTreeSet::from_iter(theirs.of(cell).filter(is_other)),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn a_puzzle_reads_back_from_its_export() {
    for seed in 0..400 {
        let puzzle = puzzle(seed, false);
        for (name, export) in [("p.toml", Export::toml()), ("p.json", Export::json())] {
            let text = export.write(&puzzle).unwrap();
            let again = read_puzzle(name, &text).unwrap_or_else(|it| panic!("{it}\n{text}"));
            assert!(again == puzzle, "seed {seed}\n{text}");
        }
    }
}

#[test]
fn packings_are_the_best_and_proved() {
    for_each_case(1000..1500, false, |seed, puzzle, layouts, _| {
        let answer = pack(puzzle, &Options::new().threads(1).certificate(true)).unwrap();
        assert_eq!(answer.value(), layouts.iter().map(|it| worth(puzzle, it)).max(), "seed {seed}");
        assert_proved(seed, puzzle, &answer);
    });
}

#[test]
fn a_forced_symmetry_keeps_the_best_packing_that_the_verifier_accepts() {
    use Symmetry::*;
    let tried = std::cell::Cell::new(0);
    for_each_case(2000..2500, false, |seed, puzzle, layouts, _| {
        let symmetry = [HalfTurn, Mirror, QuarterTurn, ThirdTurn, SixthTurn][seed as usize % 5];
        let Ok(puzzle) = &puzzle.clone().into_builder().symmetry(symmetry).build() else { return };
        let Ok(answer) = pack(puzzle, &Options::new().threads(1).certificate(true)) else { return };
        let is_accepted = |layout: &&Layout| {
            let name = |piece: usize| puzzle.pieces()[piece].name();
            let copies =
                layout.iter().map(|(piece, cells)| Placement::new(name(*piece), cells.clone()));
            let claim = crate::Solution::scored([copies.collect()], worth(puzzle, layout), 999);
            verify(puzzle, &Answer::to(puzzle, Command::Pack, claim)).is_ok()
        };
        let better = layouts.iter().filter(|it| Some(worth(puzzle, it)) >= answer.value());
        let best = better.filter(is_accepted).map(|it| worth(puzzle, it)).max();
        assert_eq!(answer.value(), best, "seed {seed}");
        assert_proved(seed, puzzle, &answer);
        tried.set(tried.get() + usize::from(answer.value() > Some(0)));
    });
    assert!(tried.get() > 40, "{tried:?}");
}

#[test]
fn tilings_are_all_listed_and_their_absence_is_proved() {
    for_each_case(3000..3500, false, |seed, puzzle, _, expected| {
        let answer = tile(puzzle, &Options::new().threads(1).certificate(true)).unwrap();
        assert_eq!(answer.status() == Status::Impossible, expected.is_empty(), "seed {seed}");
        assert_proved(seed, puzzle, &answer);
        let mut listed = BTreeSet::new();
        let keep = |answer: Answer| {
            listed.insert(as_layout(puzzle, answer.placements()));
            ControlFlow::Continue(())
        };
        tilings(puzzle, &Options::new().threads(1), keep).unwrap();
        assert_eq!(listed, expected.iter().cloned().collect(), "seed {seed}");
    });
}

#[test]
fn classes_are_counted_whole_and_in_shards() {
    for_each_case(4000..4600, true, |seed, puzzle, _, tilings| {
        let classes = BTreeSet::from_iter(space::classes(puzzle.board(), tilings));
        let expected = [tilings.len(), classes.len()].map(|number| Some(number.to_string()));
        let options = Options::new().threads(1).unique(true);
        let shards = [1, 2].map(|index| count(puzzle, &options.clone().shard(index, 2)).unwrap());
        let merged = merge(shards.iter().map(|shard| ("a shard", shard))).unwrap();
        for count in [count(puzzle, &options).unwrap(), merged] {
            assert_eq!([count.count(), count.unique()], expected, "seed {seed}");
        }
    });
}
