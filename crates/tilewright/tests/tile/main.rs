//! `tile`, `tilings` and `count` at real sizes, through the public API.

mod counts;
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
fn a_forced_symmetry_is_refused() {
    let puzzle = puzzle("symmetry = 'half-turn'\nboard.size = '4x4'\npiece = [{ name = 'T4' }]");
    assert!(tile(&puzzle, &Options::new()).unwrap_err().to_string().contains("symmetry"));
    assert!(count(&puzzle, &Options::new()).unwrap_err().to_string().contains("symmetry"));
}
