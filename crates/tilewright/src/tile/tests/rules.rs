//! Made-up rules that drop placements and add resources, against the tilings that obey them.

use std::rc::Rc;

use fastrand::Rng;
use tilewright_engine::instance::Stock;

use super::*;
use crate::compile::Imposed;
use crate::{Board, Cell, Export, Piece, Shape};

/// For each resource, what a tiling takes. `None` if it has a placement that is dropped.
fn used(rule: &Imposed, tiling: &Tiling) -> Option<Vec<u32>> {
    tiling.iter().try_fold(vec![0; rule.stock.len()], |used, (piece, body)| {
        let mut cells = Vec::from_iter(body.iter().map(|&(point, _)| Cell::from(point)));
        cells.sort_unstable();
        Some(used.iter().zip((rule.amounts)(*piece, &cells)?).map(|(a, b)| a + b).collect())
    })
}

fn obeys(rule: &Imposed, tiling: &Tiling) -> bool {
    let is_met = |(stock, used): (&Stock, u32)| stock.is_met_by(used);
    used(rule, tiling).is_some_and(|used| rule.stock.iter().zip(used).all(is_met))
}

/// Sets each stock to about what some tiling takes, and keeps the tilings that obey the rule.
/// Resources from `alike` on share one stock. `None` if the pins break the rule.
fn fitted(
    mut rule: Imposed,
    alike: usize,
    puzzle: &Puzzle,
    tilings: &mut Vec<Tiling>,
    random: &mut Rng,
) -> Option<Imposed> {
    let sample = random.choice(Vec::from_iter(tilings.iter().filter_map(|it| used(&rule, it))));
    let sample = sample.unwrap_or(vec![1; rule.stock.len()]);
    let mut round = |used: &[u32]| {
        let (least, most) = (used.iter().min().unwrap_or(&0), used.iter().max().unwrap_or(&0));
        let least = if random.bool() { least.saturating_sub(random.u32(..2)) } else { 0 };
        Stock { least, most: (random.u8(..4) > 0).then(|| most + random.u32(..2)) }
    };
    rule.stock = sample[..alike].chunks(1).map(&mut round).collect();
    rule.stock.resize(sample.len(), round(&sample[alike..]));
    let pinned = used(&rule, &from_placements(puzzle, puzzle.pins()))?;
    rule.stock.iter().zip(pinned).all(|(stock, used)| stock.has(used)).then(|| {
        tilings.retain(|tiling| obeys(&rule, tiling));
        rule
    })
}

fn drawn_by(seed: u64, numbers: impl IntoIterator<Item = i32>) -> Rng {
    let mixed = |seed: u64, number| Rng::with_seed(seed.wrapping_add(number as u64)).u64(..);
    Rng::with_seed(numbers.into_iter().fold(seed, mixed))
}

/// A rule that every symmetry keeps. It goes by how far cells are from the centre, and has a budget
/// and perhaps a resource for each pair of neighbours, which symmetries exchange.
pub(super) fn symmetric(puzzle: &Puzzle, tilings: &mut Vec<Tiling>, seed: u64) -> Option<Imposed> {
    let random = &mut Rng::with_seed(!seed);
    let free = Vec::from_iter(puzzle.board().free_cells());
    let ends = |axis: usize| {
        let along = || free.iter().map(|cell| cell.coordinates()[axis]);
        Some(along().min()? + along().max()?)
    };
    let centre = [ends(0)?, ends(1)?, ends(2)?];
    let distance =
        |one: [i32; 3], other: [i32; 3]| (0..3).map(|i| (one[i] - other[i]).pow(2)).sum::<i32>();
    let pairs = free.iter().flat_map(|&a| free.iter().map(move |&b| [a, b]));
    let are_next = |[a, b]: &[Cell; 2]| a < b && distance(a.coordinates(), b.coordinates()) == 1;
    let pairs = if random.bool() { Vec::from_iter(pairs.filter(are_next)) } else { Vec::new() };
    let (stock, unit) = (vec![Stock::UNLIMITED; 1 + pairs.len()], [1, 1000][random.usize(..2)]);
    let amounts = move |_, cells: &[Cell]| {
        let far = cells.iter().map(|cell| distance(cell.coordinates().map(|at| 2 * at), centre));
        let own = &mut drawn_by(seed, [cells.len() as i32, far.sum()]);
        let (cost, is_wanted) = (own.u32(..4) * unit, own.u8(..4) == 0);
        let meets =
            |pair: &[Cell; 2]| u32::from(is_wanted && pair.iter().any(|it| cells.contains(it)));
        (own.u8(..10) > 0).then(|| [cost].into_iter().chain(pairs.iter().map(meets)).collect())
    };
    fitted(Imposed { stock, amounts: Rc::new(amounts) }, 1, puzzle, tilings, random)
}

/// A rule that tells congruent pieces apart, and keeps no symmetry but by chance.
fn arbitrary(puzzle: &Puzzle, tilings: &mut Vec<Tiling>, seed: u64) -> Option<Imposed> {
    let random = &mut Rng::with_seed(!seed);
    let (resources, dropped, most) = (random.usize(..5), random.u8(..3), random.u32(1..4));
    let amounts = move |piece: usize, cells: &[Cell]| {
        let own = &mut drawn_by(seed + piece as u64, cells.iter().flat_map(|it| it.coordinates()));
        let is_allowed = own.u8(..16) >= dropped;
        is_allowed.then(|| (0..resources).map(|_| own.u32(..=most) * (own.u32(..3) / 2)).collect())
    };
    let rule = Imposed { stock: vec![Stock::UNLIMITED; resources], amounts: Rc::new(amounts) };
    fitted(rule, resources, puzzle, tilings, random)
}

#[test]
fn any_rule_is_kept_by_counts_lists_and_single_tilings() {
    let mut narrowed = 0;
    for seed in 7000..7600 {
        let puzzle = random::puzzle(seed);
        let Some(mut all) = Plain::new(&puzzle).tilings() else { continue };
        let before = all.len();
        let Some(rule) = arbitrary(&puzzle, &mut all, seed) else { continue };
        narrowed += usize::from((1..before).contains(&all.len()));
        let all = Vec::from_iter(all.iter().map(without_colors));
        rule.during(|| {
            let options = Options::new().threads(1).unique(true);
            let (count, mut listed) = (count(&puzzle, &options).unwrap(), 0);
            assert_eq!(count.count(), Some(all.len().to_string()), "seed {seed}");
            let is_legal =
                |it: &crate::Answer| all.contains(&from_placements(&puzzle, it.placements()));
            let keep = |tiling| {
                assert!(is_legal(&tiling), "seed {seed}");
                listed += 1;
                ControlFlow::Continue(())
            };
            tilings(&puzzle, &options, keep).unwrap();
            assert_eq!(count.unique(), Some(listed.to_string()), "seed {seed}");
            let one = tile(&puzzle, &options).unwrap();
            assert_eq!(one.status() == Status::Impossible, all.is_empty(), "seed {seed}");
            assert!(all.is_empty() || is_legal(&one), "seed {seed}");
        });
    }
    assert!(narrowed > 60, "{narrowed}");
}

#[test]
fn tilings_within_a_budget_are_counted_and_the_best_or_their_absence_is_proved() {
    let mut ruled_out = 0;
    for seed in 8000..8300 {
        let (free, random) = (random::puzzle(seed), &mut Rng::with_seed(!seed));
        let Some(all) = Plain::new(&free).tilings().filter(|all| !all.is_empty()) else { continue };
        let priced = |it: &Piece| it.clone().with_cost(random.u64(..9)).with_value(random.u64(..9));
        let pieces = Vec::from_iter(free.pieces().iter().map(priced));
        let sum = |tiling: &Tiling, of: fn(&Piece) -> u64| -> u64 {
            tiling.iter().map(|(piece, _)| of(&pieces[*piece])).sum()
        };
        let budget =
            sum(&all[random.usize(..all.len())], Piece::cost).saturating_sub(random.u64(..2));
        let builder = free.with_pieces(pieces.clone()).unwrap().into_builder();
        let puzzle = builder.budget(budget as u32).cover(true).build().unwrap();
        if tilewright_check::check_pins(&puzzle).is_err() {
            continue;
        }
        let within = || all.iter().filter(|tiling| sum(tiling, Piece::cost) <= budget);
        let options = Options::new().threads(1).certificate(true);
        let count = count(&puzzle, &options).unwrap().count();
        assert_eq!(count, Some(within().count().to_string()), "seed {seed}");
        let best = crate::pack(&puzzle, &options).unwrap();
        assert_eq!(best.value(), within().map(|it| sum(it, Piece::value)).max(), "seed {seed}");
        let verdict = verify(&puzzle, &best);
        assert!(verdict.as_ref().is_ok_and(|it| it.is_proved()), "seed {seed}: {verdict:?}");
        ruled_out += usize::from(best.value().is_none());
    }
    assert!(ruled_out > 15, "{ruled_out}");
}

fn dominoes(rows: usize, columns: usize, names: &[&str]) -> Puzzle {
    let domino = |name: &&str| Piece::new(name, Shape::from_rows(&["##"]).unwrap());
    let board = Board::open(rows, columns).unwrap();
    Puzzle::on_board(board).pieces(names.iter().map(domino)).build().unwrap()
}

/// No four dominoes meet: each square of four cells holds a whole one.
fn tatami(rows: i32, columns: i32) -> Imposed {
    let corners =
        Vec::from_iter((1..rows).flat_map(|r| (1..columns).map(move |c| Cell::new(r, c))));
    let stock = vec![Stock { least: 1, most: None }; corners.len()];
    let amounts = move |_, cells: &[Cell]| {
        let is_at = |corner: Cell, cell: Cell| {
            (corner - cell).coordinates().iter().all(|it| (0..2).contains(it))
        };
        Some(corners.iter().map(|&at| cells.iter().all(|&it| is_at(at, it)).into()).collect())
    };
    Imposed { stock, amounts: Rc::new(amounts) }
}

#[test]
fn a_sweep_carries_hundreds_of_small_resources() {
    // These counts are from plain backtracking.
    for (rows, columns, expected) in [(8, 8, 2u32), (2, 30, 85_626), (6, 40, 70)] {
        let (puzzle, options) = (dominoes(rows, columns, &["D"]), Options::new().threads(1));
        tatami(rows as i32, columns as i32).during(|| {
            let (_, control) = Run::start(&options);
            let tiler = Tiler::new(&puzzle, &options, &control).unwrap().unwrap();
            let cover = ExactCover::new(&tiler.task(), &control).unwrap();
            let whole = [Branch::new(Rest::whole(&cover), 1u8)];
            let mut sweep = Sweep::new(&cover, &whole, &control).unwrap();
            sweep.advance(200_000, &control).unwrap();
            assert_eq!((sweep.is_done(), sweep.total), (true, expected.into()));
            let count = count(&puzzle, &options.clone().work_limit(1_000_000)).unwrap();
            assert_eq!(count.count(), Some(expected.to_string()));
        });
    }
}

#[test]
fn a_mirror_exchanges_equal_pieces_that_keep_to_its_two_sides() {
    let amounts = |piece: usize, cells: &[Cell]| {
        cells.iter().all(|cell| cell.column() / 2 == piece as i32).then(Vec::new)
    };
    let rule = Imposed { stock: Vec::new(), amounts: Rc::new(amounts) };
    let puzzle = dominoes(2, 4, &["left", "right"]);
    let count = rule.during(|| count(&puzzle, &Options::new().unique(true)).unwrap());
    assert_eq!([count.count().unwrap(), count.unique().unwrap()], ["4", "3"]);
}

#[test]
fn exports_have_a_row_for_each_resource() {
    let (puzzle, rule) = (dominoes(2, 3, &["D"]), tatami(2, 3));
    let lp = rule.during(|| Export::lp().write(&puzzle).unwrap());
    assert!(lp.contains(" r2_min: x3 + x4 + x5 + x7 >= 1"), "{lp}");
    let dlx = rule.during(|| Export::dlx().write(&puzzle).unwrap());
    assert!(dlx.contains("1:3|r1 1:3|r2") && dlx.contains("\nr1 r2 c0_1 c1_1"), "{dlx}");
}
