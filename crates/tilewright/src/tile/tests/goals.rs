//! The best tiling, a forced symmetry and the smallest board, each against the plain list of tilings.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use fastrand::Rng;
use tilewright_engine::boxes::Skyline;

use super::plain::{Plain, Tiling, from_placements, without_colors};
use super::{Case, for_each_case};
use crate::compile::CompiledLoad;
use crate::run::Run;
use crate::{
    Answer, Board, Command, Fit, Mark, Minimize, Options, Orient, Piece, Puzzle, Shape, Solution,
    Spacing, Status, Symmetry, count, fit, pack, tile, tilings, verify,
};

#[track_caller]
fn assert_proved(puzzle: &Puzzle, answer: &Answer, seed: u64) {
    // The verifier cannot know a rule that a test has made up.
    if crate::compile::Imposed::is_in_force() {
        return;
    }
    let saved = serde_json::from_str(&serde_json::to_string(answer).unwrap()).unwrap();
    let verdict = verify(puzzle, &saved);
    assert!(
        verdict.as_ref().is_ok_and(|it| it.is_proved()),
        "seed {seed}: {verdict:?}\n{}\n{answer:?}",
        crate::Export::toml().write(puzzle).unwrap()
    );
}

/// The image of a tiling, about the centre of the free cells. `None` if that is between cells.
fn image(puzzle: &Puzzle, symmetry: Symmetry, tiling: &Tiling) -> Option<Tiling> {
    let [rows, columns] = [0, 1].map(|axis| {
        let along = || puzzle.board().free_cells().map(|cell| cell.coordinates()[axis]);
        along().min().unwrap_or(0) + along().max().unwrap_or(0)
    });
    let carry = |[row, column, layer]: [i32; 3]| match symmetry {
        Symmetry::HalfTurn => [rows - row, columns - column, layer],
        Symmetry::Mirror => [row, columns - column, layer],
        _ => [(rows - columns) / 2 + column, (rows + columns) / 2 - row, layer],
    };
    let moved = |(piece, body): &(usize, Vec<([i32; 3], u8)>)| {
        (
            *piece,
            Vec::from_iter(BTreeSet::from_iter(body.iter().map(|&(point, _)| (carry(point), 0)))),
        )
    };
    let is_whole = symmetry != Symmetry::QuarterTurn || (rows + columns) % 2 == 0;
    is_whole.then(|| Vec::from_iter(BTreeSet::from_iter(tiling.iter().map(moved))))
}

/// The case under a symmetry, with its tilings told apart by their cells.
fn forced(case: &Case, symmetry: Symmetry) -> Option<(Puzzle, BTreeSet<Tiling>)> {
    image(&case.puzzle, symmetry, &Vec::new())?;
    let kept = case
        .tilings
        .iter()
        .map(without_colors)
        .filter(|it| image(&case.puzzle, symmetry, it).as_ref() == Some(it));
    Some((case.puzzle.clone().into_builder().symmetry(symmetry).build().unwrap(), kept.collect()))
}

const SYMMETRIES: [Symmetry; 3] = [Symmetry::HalfTurn, Symmetry::Mirror, Symmetry::QuarterTurn];

#[test]
fn a_forced_symmetry_leaves_the_tilings_that_have_it() {
    let mut some = 0;
    for_each_case(7000..7500, |case| {
        let Some((puzzle, kept)) = forced(case, SYMMETRIES[case.seed as usize % 3]) else { return };
        let answer = tile(&puzzle, &case.options().certificate(true)).unwrap();
        assert_eq!(answer.status() == Status::Solved, !kept.is_empty(), "seed {}", case.seed);
        assert_proved(&puzzle, &answer, case.seed);
        let [all, unique] = [false, true].map(|unique| {
            let mut listed = Vec::new();
            let keep = |answer: Answer| {
                listed.push(from_placements(&puzzle, answer.placements()));
                ControlFlow::Continue(())
            };
            tilings(&puzzle, &case.options().unique(unique), keep).unwrap();
            listed.sort_unstable();
            listed
        });
        assert_eq!(all, Vec::from_iter(kept), "seed {}", case.seed);
        let counted = count(&puzzle, &case.options().unique(true)).unwrap();
        assert_eq!(
            [counted.count(), counted.unique()],
            [&all, &unique].map(|it| Some(it.len().to_string())),
            "seed {}",
            case.seed
        );
        if puzzle.symmetry() == Some(Symmetry::HalfTurn)
            && !puzzle.board().is_3d()
            && !puzzle.board().has_colors()
        {
            // Every turn of a flat board keeps a half turn.
            let classes = BTreeSet::from_iter(Plain::new(&case.puzzle).class_names(&all));
            assert_eq!(classes.len(), unique.len(), "seed {}", case.seed);
        }
        some += usize::from(!all.is_empty());
    });
    assert!(some > 25, "{some}");
}

/// With random values and costs, and now and then values on the board.
fn priced(puzzle: &Puzzle, random: &mut Rng) -> Puzzle {
    let top = [3, 20, 1_000_000_000][random.usize(..3)];
    let mut board = puzzle.board().clone();
    for cell in puzzle.board().free_cells().filter(|_| top == 20) {
        board.set_value(cell, random.u32(..8)).unwrap();
    }
    let price =
        |piece: &Piece| piece.clone().with_value(random.u64(1..=top)).with_cost(random.u64(..=top));
    let builder =
        Puzzle::on_board(board).pieces(puzzle.pieces().iter().map(price)).spacing(puzzle.spacing());
    let builder = builder.symmetry(puzzle.symmetry()).max_holes(puzzle.max_holes());
    puzzle.pins().iter().cloned().fold(builder, |builder, pin| builder.pin(pin)).build().unwrap()
}

#[test]
fn the_best_tiling_is_found_and_proved_wherever_the_search_is_cut() {
    for_each_case(8000..8600, |case| {
        let (random, all) =
            (&mut Rng::with_seed(case.seed), case.tilings.iter().cloned().collect());
        let symmetric =
            SYMMETRIES.get(random.usize(..12)).and_then(|&symmetry| forced(case, symmetry));
        let (puzzle, tilings) = symmetric.unwrap_or((case.puzzle.clone(), all));
        let (puzzle, minimize) = (
            priced(&puzzle, random),
            random.choice([None, Some(Minimize::Pieces), Some(Minimize::Cost)]).unwrap(),
        );
        let worth = |(piece, body): &(usize, Vec<([i32; 3], u8)>)| match minimize {
            None => {
                puzzle.pieces()[*piece].value()
                    + body
                        .iter()
                        .map(|&(at, _)| u64::from(puzzle.board().value(at.into())))
                        .sum::<u64>()
            }
            Some(Minimize::Pieces) => 1,
            Some(_) => puzzle.pieces()[*piece].cost(),
        };
        let values = tilings.iter().map(|tiling| tiling.iter().map(worth).sum::<u64>());
        let best = if minimize.is_some() { values.min() } else { values.max() };
        let puzzle =
            puzzle.into_builder().minimize(minimize).cover(minimize.is_none()).build().unwrap();
        let solve = if minimize.is_some() { tile } else { pack };
        let answer = solve(&puzzle, &case.options().certificate(true)).unwrap();
        assert_eq!((answer.value(), answer.bound()), (best, best), "seed {}", case.seed);
        assert_proved(&puzzle, &answer, case.seed);
        let cut = solve(
            &puzzle,
            &Options::new().threads(1).certificate(true).work_limit(random.u64(..20_000)),
        )
        .unwrap();
        if cut.status() != Status::Unknown {
            assert!(
                if minimize.is_some() { cut.bound() <= best } else { cut.bound() >= best },
                "seed {}",
                case.seed
            );
            assert_proved(&puzzle, &cut, case.seed);
        }
    });
}

#[test]
fn values_on_the_board_count_in_a_packing() {
    let mut tried = 0;
    for seed in 0..400 {
        let (random, puzzle) = (&mut Rng::with_seed(seed), super::random::puzzle(seed));
        let mut board = puzzle.board().clone();
        for cell in puzzle.board().free_cells() {
            board.set_mark(cell, Mark::Optional).unwrap();
            board.set_value(cell, random.u32(..6)).unwrap();
        }
        let builder =
            Puzzle::on_board(board).pieces(puzzle.pieces().to_vec()).spacing(puzzle.spacing());
        let puzzle = puzzle
            .pins()
            .iter()
            .cloned()
            .fold(builder, |builder, pin| builder.pin(pin))
            .build()
            .unwrap();
        let Some(packings) = Plain::new(&puzzle).tilings() else { continue };
        let cells = |packing: &Tiling| {
            packing
                .iter()
                .flat_map(|(_, body)| body)
                .map(|&(at, _)| u64::from(puzzle.board().value(at.into())))
                .sum::<u64>()
        };
        let answer = pack(&puzzle, &Options::new().threads(1).certificate(true)).unwrap();
        assert_eq!(
            answer.value(),
            packings.iter().map(|it| it.len() as u64 + cells(it)).max(),
            "seed {seed}"
        );
        assert_proved(&puzzle, &answer, seed);
        tried += 1;
    }
    assert!(tried > 80, "{tried}");
}

#[test]
fn no_smaller_board_will_do() {
    let mut ruled_out = 0;
    'seeds: for seed in 0..200 {
        let (random, mut kind) = (&mut Rng::with_seed(seed), Fit::default());
        (kind.square, kind.exact, kind.is_box) =
            (random.u8(..4) == 0, random.u8(..3) == 0, random.u8(..4) == 0);
        kind.width =
            Some(random.usize(3..6)).filter(|_| !kind.square && !kind.is_box && seed % 4 == 0);
        let mut names = ["I2", "I3", "L3", "O4", "T4", "S4", "L4", "U5", "X5"];
        random.shuffle(&mut names);
        let piece = |name: &&str| {
            let orient =
                [Orient::Fixed, Orient::Flip].get(random.usize(..6)).copied().unwrap_or_default();
            let copies = random.u32(1..=2);
            Piece::builtin(name)
                .unwrap()
                .with_orient(orient)
                .with_count(copies)
                .with_min_count(copies)
        };
        let pieces = Vec::from_iter(names[..2].iter().map(piece));
        let spacing = [Spacing::Edge, Spacing::Corner].get(random.usize(..8)).copied();
        let puzzle = Puzzle::to_fit(kind).pieces(pieces.clone()).spacing(spacing).build().unwrap();
        let answer = fit(&puzzle, &Options::new().threads(1).certificate(true)).unwrap();
        assert_proved(&puzzle, &answer, seed);
        let area = pieces.iter().map(|it| it.shape().cells().len() * it.min_count() as usize).sum();
        let found: usize = answer.size().map_or(area + 1, |size| size.iter().product());
        let value = answer.size().map(|_| (found / kind.width.unwrap_or(1)) as u64);
        assert_eq!([answer.value(), answer.bound()], [value; 2], "seed {seed}");
        for [rows, columns, layers] in
            (0..found.pow(3)).map(|n| [n % found, n / found % found, n / found / found])
        {
            let is_square = rows == columns && (!kind.is_box || rows == layers);
            let volumes = area..if kind.exact { found.min(area + 1) } else { found };
            if !volumes.contains(&(rows * columns * layers))
                || kind.square && !is_square
                || kind.width.is_some_and(|width| rows != width)
                || !kind.is_box && layers > 1
            {
                continue;
            }
            let mut board =
                Board::open_box(rows, columns, layers + usize::from(kind.is_box)).unwrap();
            for cell in board.cells() {
                board
                    .set_mark(
                        cell,
                        if cell.layer() as usize == layers {
                            Mark::Blocked
                        } else {
                            Mark::Optional
                        },
                    )
                    .unwrap();
            }
            let holes = (rows * columns * layers - area) as u32;
            let smaller = Puzzle::on_board(board)
                .pieces(pieces.clone())
                .spacing(spacing)
                .max_holes(holes)
                .build()
                .unwrap();
            let Some(ways) = Plain::new(&smaller).tilings() else { continue 'seeds };
            assert!(ways.is_empty(), "seed {seed}: {rows}x{columns}x{layers} will do");
            ruled_out += 1;
        }
    }
    assert!(ruled_out > 500, "{ruled_out}");
}

#[test]
fn a_skyline_finds_a_tiling_exactly_when_there_is_one() {
    let mut outcomes = [0; 2];
    for seed in 0..800 {
        let random = &mut Rng::with_seed(seed);
        let board = Board::open(random.usize(3..=8), random.usize(3..=8)).unwrap();
        let piece = |name: &str| {
            let shape = Shape::of_box([random.usize(1..=4), random.usize(1..=5), 1]).unwrap();
            let (count, orient) = (
                (random.u8(..4) > 0).then(|| random.u32(1..=4)),
                if random.bool() { Orient::Fixed } else { Orient::Rotate },
            );
            Piece::new(name, shape)
                .with_orient(orient)
                .with_count(count)
                .with_min_count(random.u32(..5) / 4)
        };
        let puzzle =
            Puzzle::on_board(board).pieces(["a", "b", "c", "d"].map(piece)).build().unwrap();
        let Some(all) = Plain::new(&puzzle).tilings() else { continue };
        let (loaded, (_, control)) = (
            CompiledLoad::new(&puzzle, puzzle.boxing().unwrap()).unwrap(),
            Run::start(&Options::new()),
        );
        let mut skyline = Skyline::new(&loaded.load);
        let found = std::iter::repeat_with(|| skyline.advance(&control.phase(60)))
            .find_map(Result::ok)
            .unwrap();
        assert_eq!(found.is_some(), !all.is_empty(), "seed {seed}");
        let proof = Some(tilewright_model::proof::Step::Skyline);
        let refuted = Answer::new(Command::Tile, Solution { proof, ..Solution::impossible("") });
        assert_eq!(
            verify(&puzzle, &refuted).is_ok_and(|it| it.is_proved()),
            all.is_empty(),
            "seed {seed}"
        );
        found.iter().for_each(|boxes| {
            assert_proved(
                &puzzle,
                &Answer::new(Command::Tile, Solution::tiling(loaded.with_pins(boxes))),
                seed,
            )
        });
        outcomes[usize::from(found.is_some())] += 1;
    }
    assert!(outcomes.iter().all(|&cases| cases > 80), "{outcomes:?}");
}
