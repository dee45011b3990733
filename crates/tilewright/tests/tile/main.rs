//! `tile`, `tilings` and `count` at real sizes, through the public API.

mod counts;
mod limits;
mod random;
mod reasons;

use std::ops::ControlFlow;

use tilewright::{Count, Limit, Options, Puzzle, Status, count, tile, tilings, verify};

fn puzzle(toml: &str) -> Puzzle {
    tilewright::read_puzzle("test.toml", toml.as_bytes()).unwrap()
}

fn with_set(size: &str, set: &str) -> Puzzle {
    puzzle(&format!("set = {set:?}\nboard.size = {size:?}"))
}

fn with_piece(size: &str, piece: &str) -> Puzzle {
    puzzle(&format!("orient = 'flip'\nboard.size = {size:?}\npiece = [{{ name = {piece:?} }}]"))
}

fn counted(puzzle: &Puzzle, options: &Options) -> Count {
    count(puzzle, options).unwrap()
}

#[test]
fn large_boards_are_tiled() {
    for puzzle in
        [with_piece("60x61", "L3"), with_piece("100x100", "T4"), with_piece("10x15", "Y5")]
    {
        let answer = tile(&puzzle, &Options::new().threads(1).work_limit(500_000_000)).unwrap();
        assert_eq!(answer.status(), Status::Solved);
        verify(&puzzle, &answer).unwrap();
    }
}

#[test]
fn pieces_that_must_all_be_placed_tile_a_ring_among_many_optional_cells() {
    let row = |row: usize| {
        let is_ring = |column: usize| (4..8).contains(&row.abs_diff(12).max(column.abs_diff(12)));
        String::from_iter((0..25).map(|column| if is_ring(column) { '.' } else { '?' }))
    };
    let rows = Vec::from_iter((0..25).map(row));
    // The ring has 176 cells, and the pieces from 3 to 39 more.
    for each in [8, 9, 10] {
        let piece =
            |(name, count)| format!("{{ name = '{name}', count = {count}, min_count = {count} }}");
        let stock =
            [("O4", each), ("S4", each), ("T4", each), ("I4", 9), ("X5", 4), ("L3", each * 2 - 7)];
        let pieces = stock.map(piece).join(", ");
        let puzzle = puzzle(&format!("board.shape = {rows:?}\npiece = [{pieces}]"));
        let answer = tile(&puzzle, &Options::new().threads(1).work_limit(100_000_000)).unwrap();
        assert_eq!(answer.status(), Status::Solved, "{each}");
    }
}

#[test]
fn a_listing_starts_at_once_and_stops_when_told() {
    let puzzle = with_piece("30x30", "L3");
    for unique in [false, true] {
        let mut listed = Vec::new();
        let options = Options::new().unique(unique).work_limit(200_000_000);
        let answer = tilings(&puzzle, &options, |tiling| {
            assert!(!listed.contains(&tiling));
            verify(&puzzle, &tiling).unwrap();
            listed.push(tiling);
            if listed.len() < 20 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        assert_eq!((listed.len(), answer.unwrap().stopped_by()), (20, None));
    }
}

#[test]
fn a_listing_is_whole_or_says_that_it_is_not() {
    let listing = |options: Options| {
        let mut listed = 0;
        let answer = tilings(&with_set("4x15", "pentominoes"), &options, |_| {
            listed += 1;
            ControlFlow::Continue(())
        });
        (listed, answer.unwrap().stopped_by())
    };
    assert_eq!(listing(Options::new()), (1472, None));
    assert_eq!(listing(Options::new().unique(true)), (368, None));
    assert_eq!(listing(Options::new().work_limit(400_000)).1, Some(Limit::Work));
}

#[test]
fn equal_pieces_are_one_until_they_are_named() {
    let pieces = (1..=25)
        .map(|number| format!("{{ name = 'p{number}', shape = ['####', '.#..'], count = 1 }}"));
    let pieces = Vec::from_iter(pieces).join(", ");
    for (size, status) in [("5x5x5", Status::Solved), ("5x25", Status::Impossible)] {
        let puzzle = puzzle(&format!("orient = 'flip'\nboard.size = '{size}'\npiece = [{pieces}]"));
        assert_proved(&puzzle, status, 2_000_000_000);
    }
}

#[test]
fn many_copies_of_a_set_are_tiled_block_by_block() {
    let puzzle = puzzle("set = 'pentominoes'\ncount = 20\nboard.size = '30x40'");
    assert_proved(&puzzle, Status::Solved, 500_000_000);
}

/// Moroń's two squared rectangles, of 1925.
#[test]
fn large_rectangles_are_tiled_by_their_skyline() {
    let squares = |sides: &[u32], board: &str| {
        let pieces =
            Vec::from_iter(sides.iter().map(|side| format!("{{ name = '{side}x{side}' }}")));
        puzzle(&format!("count = 1\nboard.size = '{board}'\npiece = [{}]", pieces.join(", ")))
    };
    assert_proved(&squares(&[1, 4, 7, 8, 9, 10, 14, 15, 18], "32x33"), Status::Solved, 100_000_000);
    assert_proved(
        &squares(&[2, 5, 7, 9, 16, 25, 28, 33, 36], "61x69"),
        Status::Solved,
        100_000_000,
    );
    assert_proved(
        &squares(&[1, 4, 7, 8, 9, 10, 14, 15, 18], "24x44"),
        Status::Impossible,
        100_000_000,
    );
}

fn assert_proved(puzzle: &Puzzle, status: Status, steps: u64) {
    let answer =
        tile(puzzle, &Options::new().threads(1).work_limit(steps).certificate(true)).unwrap();
    assert_eq!(answer.status(), status);
    assert!(tilewright::verify(puzzle, &answer).unwrap().is_proved());
}
