//! `stack` against brute force, against stacks of known size, and at its limits.

mod damage;
mod letters;
mod limits;
mod reasons;
mod reference;

use fastrand::Rng;
use tilewright::{
    Answer, Cell, Edge, Options, Orient, Picture, Piece, Placement, Puzzle, Shape, Side, Stacker,
    Status, stack, verify,
};
use tilewright_check::stack::draw;

const SHAPES: [&str; 12] = [
    "#",
    "##",
    "###",
    "##/##",
    "#./##",
    "###/#..",
    "###/.#.",
    ".##/##.",
    "###/###",
    "#.#",
    "#./.#",
    "###/#.#/###",
];

fn piece(name: &str, rows: &str) -> Piece {
    Piece::new(name, Shape::from_rows(&rows.split('/').collect::<Vec<_>>()).unwrap())
}

fn puzzle(picture: Picture, pieces: &[Piece]) -> Puzzle {
    Puzzle::on_picture(picture).pieces(pieces.to_vec()).build().unwrap()
}

fn random_pieces(random: &mut Rng) -> Vec<Piece> {
    let orients = [Orient::Fixed, Orient::Rotate, Orient::Flip];
    let one = |number| {
        let shape = SHAPES[random.usize(..SHAPES.len())];
        piece(&format!("p{number}"), shape).with_orient(orients[random.usize(..3)])
    };
    (0..3).map(one).collect::<Vec<_>>()[..random.usize(1..=3)].to_vec()
}

/// A picture, and the sheets that drew it.
fn random_stack(
    [rows, columns]: [usize; 2],
    pieces: &[Piece],
    count: usize,
    random: &mut Rng,
) -> (Picture, Vec<Placement>) {
    let all = reference::sheets(&puzzle(Picture::blank(rows, columns).unwrap(), pieces));
    let sheets: Vec<_> =
        (0..count).filter_map(|_| random.choice(&all)).map(|(_, sheet)| sheet.clone()).collect();
    (draw(rows, columns, &sheets).unwrap(), sheets)
}

fn copies(piece: &Piece, sheets: &[Placement]) -> u32 {
    sheets.iter().filter(|sheet| sheet.piece() == piece.name()).count() as u32
}

fn solve(puzzle: &Puzzle, options: Options) -> Answer {
    let answer = stack(puzzle, &options.certificate(true)).unwrap();
    let verdict =
        verify(puzzle, &answer).unwrap_or_else(|fault| panic!("{fault}: {}", shown(puzzle)));
    assert!(
        verdict.is_proved() || answer.status() == Status::Unknown,
        "{verdict}: {}",
        shown(puzzle)
    );
    answer
}

fn one_thread() -> Options {
    Options::new().threads(1)
}

fn shown(puzzle: &Puzzle) -> String {
    tilewright_format::write_puzzle(puzzle, None, tilewright_format::Syntax::Toml)
}

/// Says whether the puzzle has a stack.
fn agrees_with_brute_force(puzzle: &Puzzle) -> bool {
    let fewest = reference::fewest(puzzle);
    let answer = solve(puzzle, one_thread());
    let status = if fewest.is_some() { Status::Optimal } else { Status::Impossible };
    assert_eq!((answer.status(), answer.value()), (status, fewest), "{}", shown(puzzle));
    let first = solve(puzzle, one_thread().first(true));
    assert_eq!(first.value().is_some(), fewest.is_some(), "{}", shown(puzzle));
    assert!(fewest.is_none() || first.bound() <= fewest, "{}", shown(puzzle));
    let stacker = Stacker::new(puzzle, &one_thread()).unwrap();
    assert_eq!(stacker.is_possible(puzzle.picture().unwrap()), Ok(fewest.is_some()));
    fewest.is_some()
}

#[test]
fn the_minimum_on_tiny_grids_is_that_of_brute_force() {
    let mut possible = 0;
    for seed in 0..1000 {
        let random = &mut Rng::with_seed(seed);
        let (size, pieces) = ([random.usize(2..=4), random.usize(3..=4)], random_pieces(random));
        let (mut picture, _) = random_stack(size, &pieces, random.usize(..12), random);
        if seed % 3 == 0 {
            let cell = Cell::new(random.i32(0..size[0] as i32), random.i32(0..size[1] as i32));
            let edge = Edge::new(cell, if random.bool() { Side::Top } else { Side::Left });
            picture.set_drawn(edge, !picture.is_drawn(edge)).unwrap();
        }
        possible += usize::from(agrees_with_brute_force(&puzzle(picture, &pieces)));
    }
    assert!((667..900).contains(&possible), "{possible}");
}

#[test]
fn so_it_is_with_limited_copies() {
    let mut possible = 0;
    for seed in 0..1500 {
        let random = &mut Rng::with_seed(seed);
        let (size, pieces) = ([random.usize(2..=4), random.usize(3..=4)], random_pieces(random));
        let (picture, sheets) = random_stack(size, &pieces, random.usize(..9), random);
        let limit = |piece: Piece| {
            let most = (copies(&piece, &sheets) + 1).saturating_sub(random.u32(..4));
            let least = if random.u8(..3) == 0 { random.u32(..=most) } else { 0 };
            piece.with_min_count(least).with_count((random.u8(..4) > 0).then_some(most))
        };
        let pieces: Vec<_> = pieces.into_iter().map(limit).collect();
        let cap = (seed % 4 == 0).then(|| random.u32(..8));
        let puzzle = puzzle(picture, &pieces).into_builder().max_sheets(cap).build().unwrap();
        possible += usize::from(agrees_with_brute_force(&puzzle));
    }
    assert!((500..1300).contains(&possible), "{possible}");
}

#[test]
fn a_random_stack_is_recovered_with_no_more_sheets() {
    for seed in 0..150 {
        let random = &mut Rng::with_seed(seed);
        let (size, mut pieces) =
            ([random.usize(5..11), random.usize(5..11)], random_pieces(random));
        let (picture, sheets) = random_stack(size, &pieces, random.usize(5..35), random);
        if seed % 2 == 0 {
            pieces = pieces.iter().map(|it| it.clone().with_count(copies(it, &sheets))).collect();
        }
        let puzzle = puzzle(picture, &pieces);
        let answer = solve(&puzzle, Options::new().threads(1 + seed as usize % 3).seed(seed));
        assert_eq!(answer.status(), Status::Optimal, "{}", shown(&puzzle));
        assert!(answer.placements().len() <= sheets.len(), "{}", shown(&puzzle));
    }
}

/// The mirrored picture is searched in another order, so a false proof would seldom be repeated.
#[test]
fn a_transposed_picture_has_the_same_minimum() {
    for seed in 0..40 {
        let random = &mut Rng::with_seed(seed);
        let pieces: Vec<_> =
            random_pieces(random).into_iter().map(|it| it.with_orient(Orient::Flip)).collect();
        let (picture, sheets) = random_stack([9, 12], &pieces, 45, random);
        let transpose = |sheet: &Placement| {
            let cells = sheet.cells().iter().map(|cell| Cell::new(cell.column(), cell.row()));
            Placement::new(sheet.piece(), cells)
        };
        let mirrored = draw(12, 9, &sheets.iter().map(transpose).collect::<Vec<_>>()).unwrap();
        let [one, other] = [picture, mirrored].map(|it| solve(&puzzle(it, &pieces), one_thread()));
        assert_eq!((one.status(), one.value()), (Status::Optimal, other.value()), "seed {seed}");
    }
}
