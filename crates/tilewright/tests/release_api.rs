//! The whole API of release 0.1.0, with its types. A change that this file does not compile
//! against breaks users' programs: add to it, and never edit what is here.
//!
//! cargo-semver-checks, in `.ci/steps`, sees neither types nor what this crate re-exports.

#![allow(clippy::type_complexity, reason = "the types are the point")]

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::{Add, ControlFlow, Sub};
use std::time::Duration;

use serde::{Serialize, de::DeserializeOwned};
use tilewright::{
    Answer, Board, Cancel, Cell, Checkpoint, Count, Edge, Error, Limit, Mark, Maximize, Options,
    Orient, Picture, Piece, Placement, Progress, Puzzle, PuzzleBuilder, Rejection, Shape, Side,
    Spacing, Status, Symmetry, Verdict,
};

type Outcome<T> = Result<T, Error>;

/// Each line compiles only if the function still has this type.
macro_rules! signatures {
    ($($function:expr => $signature:ty;)*) => {
        $(const _: $signature = $function;)*
    };
}

/// Each line compiles only if all its types still have these traits.
macro_rules! traits {
    ($([$($bounds:tt)*]: $($name:ty),*;)*) => {
        $(const _: () = {
            const fn has<T: $($bounds)*>() {}
            $(has::<$name>();)*
        };)*
    };
}

signatures! {
    tilewright::pack => fn(&Puzzle, &Options) -> Outcome<Answer>;
    tilewright::tile => fn(&Puzzle, &Options) -> Outcome<Answer>;
    tilewright::stack => fn(&Puzzle, &Options) -> Outcome<Answer>;
    tilewright::count => fn(&Puzzle, &Options) -> Outcome<Count>;
    tilewright::tilings => fn(&Puzzle, &Options, fn(Answer) -> ControlFlow<()>) -> Outcome<Answer>;
    tilewright::merge => fn(Vec<(&'static str, &'static Count)>) -> Outcome<Count>;
    tilewright::verify => fn(&Puzzle, &Answer) -> Result<Verdict, Rejection>;
    tilewright::read_puzzle => fn(&str, Vec<u8>) -> Outcome<Puzzle>;

    Answer::status => fn(&Answer) -> Status;
    Answer::value => fn(&Answer) -> Option<u64>;
    Answer::bound => fn(&Answer) -> Option<u64>;
    Answer::placements => fn(&Answer) -> &[Placement];
    Answer::alternatives => fn(&Answer) -> &[Vec<Placement>];
    Answer::symmetry => fn(&Answer) -> Option<Symmetry>;
    Answer::stopped_by => fn(&Answer) -> Option<Limit>;
    Answer::reason => fn(&Answer) -> Option<&str>;
    Answer::reason_cells => fn(&Answer) -> &[Cell];
    Answer::reason_edges => fn(&Answer) -> &[Edge];

    Board::open => fn(usize, usize) -> Outcome<Board>;
    Board::open_box => fn(usize, usize, usize) -> Outcome<Board>;
    Board::from_rows => fn(&[String]) -> Outcome<Board>;
    Board::rows => fn(&Board) -> usize;
    Board::columns => fn(&Board) -> usize;
    Board::layers => fn(&Board) -> usize;
    Board::mark => fn(&Board, Cell) -> Mark;
    Board::set_mark => fn(&mut Board, Cell, Mark) -> Outcome<()>;
    Board::color => fn(&Board, Cell) -> u8;
    Board::set_color => fn(&mut Board, Cell, u8) -> Outcome<()>;
    |board| board.free_cells().collect() => fn(&Board) -> Vec<Cell>;

    Cancel::new => fn() -> Cancel;
    Cancel::cancel => fn(&Cancel);
    Cancel::is_cancelled => fn(&Cancel) -> bool;

    Cell::new => fn(i32, i32) -> Cell;
    Cell::in_layer => fn(i32, i32, i32) -> Cell;
    Cell::row => fn(Cell) -> i32;
    Cell::column => fn(Cell) -> i32;
    Cell::layer => fn(Cell) -> i32;
    Cell::coordinates => fn(Cell) -> [i32; 3];

    Count::is_complete => fn(&Count) -> bool;
    Count::count => fn(&Count) -> Option<String>;
    Count::unique => fn(&Count) -> Option<String>;
    Count::reason => fn(&Count) -> Option<&str>;
    Count::stopped_by => fn(&Count) -> Option<Limit>;
    Count::shard => fn(&Count) -> Option<(u32, u32)>;

    Edge::new => fn(Cell, Side) -> Edge;
    Edge::cell => fn(Edge) -> Cell;
    Edge::side => fn(Edge) -> Side;

    Options::new => fn() -> Options;
    Options::time_limit => fn(Options, Duration) -> Options;
    Options::time_limit => fn(Options, Option<Duration>) -> Options;
    Options::work_limit => fn(Options, u64) -> Options;
    Options::work_limit => fn(Options, Option<u64>) -> Options;
    Options::memory_limit => fn(Options, u64) -> Options;
    Options::memory_limit => fn(Options, Option<u64>) -> Options;
    Options::threads => fn(Options, usize) -> Options;
    Options::seed => fn(Options, u64) -> Options;
    Options::cancel => fn(Options, &Cancel) -> Options;
    Options::on_progress => fn(Options, fn(&Progress<'_>)) -> Options;
    Options::first => fn(Options, bool) -> Options;
    Options::certificate => fn(Options, bool) -> Options;
    Options::unique => fn(Options, bool) -> Options;
    Options::solutions => fn(Options, usize) -> Options;
    Options::start => fn(Options, Answer) -> Options;
    Options::shard => fn(Options, u32, u32) -> Options;
    Options::on_checkpoint => fn(Options, fn(&Checkpoint)) -> Options;
    Options::resume => fn(Options, Checkpoint) -> Options;

    Picture::blank => fn(usize, usize) -> Outcome<Picture>;
    Picture::rows => fn(&Picture) -> usize;
    Picture::columns => fn(&Picture) -> usize;
    Picture::is_drawn => fn(&Picture, Edge) -> bool;
    Picture::set_drawn => fn(&mut Picture, Edge, bool) -> Outcome<()>;
    Picture::to_rows => fn(&Picture) -> Vec<String>;

    Piece::new => fn(&str, Shape) -> Piece;
    Piece::builtin => fn(&str) -> Option<Piece>;
    Piece::builtin_set => fn(&str) -> Option<Vec<Piece>>;
    Piece::with_orient => fn(Piece, Orient) -> Piece;
    Piece::with_count => fn(Piece, u32) -> Piece;
    Piece::with_count => fn(Piece, Option<u32>) -> Piece;
    Piece::with_min_count => fn(Piece, u32) -> Piece;
    Piece::with_value => fn(Piece, u64) -> Piece;
    Piece::name => fn(&Piece) -> &str;
    Piece::shape => fn(&Piece) -> &Shape;
    Piece::orient => fn(&Piece) -> Orient;
    Piece::count => fn(&Piece) -> Option<u32>;
    Piece::min_count => fn(&Piece) -> u32;
    Piece::value => fn(&Piece) -> u64;

    Placement::new => fn(&str, Vec<Cell>) -> Placement;
    Placement::piece => fn(&Placement) -> &str;
    Placement::cells => fn(&Placement) -> &[Cell];

    |it| (it.value(), it.bound()) => fn(&Progress<'_>) -> (Option<u64>, Option<u64>);
    |it| it.tilings() => for<'a> fn(&'a Progress<'_>) -> Option<&'a str>;
    |it| (it.fraction(), it.best()) => fn(&Progress<'_>) -> (Option<f64>, Option<Answer>);

    Puzzle::on_board => fn(Board) -> PuzzleBuilder;
    Puzzle::on_picture => fn(Picture) -> PuzzleBuilder;
    Puzzle::into_builder => fn(Puzzle) -> PuzzleBuilder;
    Puzzle::board => fn(&Puzzle) -> &Board;
    Puzzle::picture => fn(&Puzzle) -> Option<&Picture>;
    Puzzle::pieces => fn(&Puzzle) -> &[Piece];
    Puzzle::pins => fn(&Puzzle) -> &[Placement];
    Puzzle::spacing => fn(&Puzzle) -> Option<Spacing>;
    Puzzle::symmetry => fn(&Puzzle) -> Option<Symmetry>;
    Puzzle::maximize => fn(&Puzzle) -> Maximize;
    Puzzle::color_pairs => fn(&Puzzle) -> Option<&[[u8; 2]]>;
    Puzzle::max_holes => fn(&Puzzle) -> Option<u32>;
    Puzzle::max_sheets => fn(&Puzzle) -> Option<u32>;

    PuzzleBuilder::piece => fn(PuzzleBuilder, Piece) -> PuzzleBuilder;
    PuzzleBuilder::pieces => fn(PuzzleBuilder, Option<Piece>) -> PuzzleBuilder;
    PuzzleBuilder::pin => fn(PuzzleBuilder, Placement) -> PuzzleBuilder;
    PuzzleBuilder::spacing => fn(PuzzleBuilder, Spacing) -> PuzzleBuilder;
    PuzzleBuilder::spacing => fn(PuzzleBuilder, Option<Spacing>) -> PuzzleBuilder;
    PuzzleBuilder::symmetry => fn(PuzzleBuilder, Symmetry) -> PuzzleBuilder;
    PuzzleBuilder::symmetry => fn(PuzzleBuilder, Option<Symmetry>) -> PuzzleBuilder;
    PuzzleBuilder::maximize => fn(PuzzleBuilder, Maximize) -> PuzzleBuilder;
    PuzzleBuilder::color_pairs => fn(PuzzleBuilder, Vec<[u8; 2]>) -> PuzzleBuilder;
    PuzzleBuilder::max_holes => fn(PuzzleBuilder, u32) -> PuzzleBuilder;
    PuzzleBuilder::max_holes => fn(PuzzleBuilder, Option<u32>) -> PuzzleBuilder;
    PuzzleBuilder::max_sheets => fn(PuzzleBuilder, u32) -> PuzzleBuilder;
    PuzzleBuilder::max_sheets => fn(PuzzleBuilder, Option<u32>) -> PuzzleBuilder;
    PuzzleBuilder::build => fn(PuzzleBuilder) -> Outcome<Puzzle>;

    Shape::new => fn(Vec<Cell>) -> Outcome<Shape>;
    Shape::colored => fn(Vec<(Cell, u8)>) -> Outcome<Shape>;
    Shape::from_rows => fn(&[String]) -> Outcome<Shape>;
    Shape::cells => fn(&Shape) -> &[Cell];
    Shape::colors => fn(&Shape) -> &[u8];
    Shape::size => fn(&Shape) -> [usize; 3];

    Verdict::is_proved => fn(&Verdict) -> bool;
    Verdict::certified_bound => fn(&Verdict) -> Option<u64>;
}

traits! {
    [Clone + Debug + Send + Sync + 'static]: Cancel, Options, PuzzleBuilder;
    [Clone + Debug + Eq + Send + Sync + 'static]: Answer, Board, Checkpoint, Count, Error, Picture,
        Piece, Placement, Puzzle, Rejection, Shape, Verdict;
    [Copy + Debug + Eq + Send + Sync]: Cell, Edge, Limit, Mark, Maximize, Orient, Side, Spacing,
        Status, Symmetry;
    [Serialize + DeserializeOwned]: Answer, Cell, Checkpoint, Count, Edge, Limit, Maximize, Orient,
        Placement, Side, Spacing, Status, Symmetry;
    [Hash]: Cell, Edge, Mark, Orient, Picture, Shape, Side;
    [Ord]: Cell, Edge, Shape, Side;
    [Default]: Cancel, Cell, Maximize, Options, Orient, Progress<'static>;
    [Display]: Cell, Verdict;
    [std::error::Error]: Error, Rejection;
    [Add<Output = Cell> + Sub<Output = Cell> + From<[i32; 3]> + TryFrom<Vec<i32>>]: Cell;
}

#[test]
fn variants_keep_their_names_in_rust_and_in_json() {
    use Status::{Feasible, Impossible, Optimal, Solved, Unknown};
    let variants = (
        [Optimal, Feasible, Solved, Impossible, Unknown],
        [Limit::Time, Limit::Memory, Limit::Work, Limit::Cancelled],
        [Maximize::Value, Maximize::Area],
        [Orient::Fixed, Orient::Rotate, Orient::Flip],
        [Side::Top, Side::Left],
        [Spacing::Edge, Spacing::Corner],
        [Symmetry::HalfTurn, Symmetry::QuarterTurn, Symmetry::Mirror],
    );
    let names = serde_json::json!([
        ["optimal", "feasible", "solved", "impossible", "unknown"],
        ["time", "memory", "work", "cancelled"],
        ["value", "area"],
        ["fixed", "rotate", "flip"],
        ["top", "left"],
        ["edge", "corner"],
        ["half-turn", "quarter-turn", "mirror"],
    ]);
    assert_eq!(serde_json::to_value(variants).unwrap(), names);
    let board = Board::from_rows(&["#.?"]).unwrap();
    let marks = [0, 1, 2].map(|column| board.mark(Cell::new(0, column)));
    assert_eq!(marks, [Mark::Blocked, Mark::Free, Mark::Optional]);
}
