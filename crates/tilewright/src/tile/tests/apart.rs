//! `apart` against a plain search that moves any set of pieces by one step, and finds collisions by
//! sampling points in real space.

use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use fastrand::Rng;
use tilewright_check::Neighbours;

use super::grids::clump;
use super::space::{self, Layout, as_layout};
use crate::{
    Answer, Board, Cell, Checkpoint, Count, Grid, Mark, Move, Options, Orient, Piece, Puzzle,
    Shape, Spacing, apart, merge, tilings, verify,
};

/// A board that is cut into a few pieces, which need not hang together, with a few holes.
fn puzzle(seed: u64) -> Puzzle {
    let random = &mut Rng::with_seed(seed);
    let (grid, size) = [
        (Grid::Square, [3, 3, 3]),
        (Grid::Square, [3, 4, 3]),
        (Grid::Square, [5, 5, 1]),
        (Grid::Square, [5, 6, 1]),
        (Grid::Triangle, [4, 8, 1]),
        (Grid::Triangle, [2, 5, 3]),
        (Grid::Hex, [5, 5, 1]),
        (Grid::Hex, [3, 3, 3]),
    ][seed as usize % 8];
    let mut board = Board::open_on(grid, size).unwrap();
    let (mut left, mut parts) = (board.clone(), vec![Vec::new(); random.usize(2..5)]);
    let holes = random.u8(2..7);
    if size[2] == 1 {
        // A tray with a gap in its rim gives higher levels.
        let neighbours = Neighbours::new(&board, Some(Spacing::Edge));
        let is_rim = |cell: &Cell| neighbours.of(*cell).any(|it| board.mark(it) == Mark::Blocked);
        let rim = Vec::from_iter(board.free_cells().filter(is_rim));
        let gap = clump(random, &Board::of_cells(grid, &rim).unwrap(), 2 + seed as usize / 8 % 2);
        parts.push(Vec::from_iter(rim.iter().filter(|it| !gap.contains(it)).map(|&it| (it, 0))));
        rim.iter().for_each(|&cell| left.set_mark(cell, Mark::Blocked).unwrap());
        gap.iter().for_each(|&cell| board.set_mark(cell, Mark::Optional).unwrap());
        parts.remove(0);
    }
    while left.free_cells().next().is_some() {
        let (most, part) = (random.usize(1..9), random.usize(..parts.len()));
        let is_hole = random.u8(..holes) == 0;
        for cell in clump(random, &left, if is_hole { most.min(3) } else { most }) {
            left.set_mark(cell, Mark::Blocked).unwrap();
            if is_hole {
                board.set_mark(cell, Mark::Optional).unwrap()
            } else {
                parts[part].push((cell, 0))
            }
        }
    }
    let pieces =
        parts.into_iter().filter(|cells| !cells.is_empty()).enumerate().map(|(index, cells)| {
            let piece = Piece::new(&format!("p{index}"), Shape::on_grid(grid, cells).unwrap());
            piece.with_orient(Orient::Flip).with_count(1).with_min_count(1)
        });
    Puzzle::on_board(board).pieces(pieces).in_plane(size[2] == 1).build().unwrap()
}

struct Plain {
    /// Each shortest slide, with what a cell at the origin passes through on the way, by the kind of cell.
    steps: Vec<(Cell, [Vec<Cell>; 2])>,
    grid: Grid,
}

impl Plain {
    fn new(puzzle: &Puzzle) -> Self {
        let grid = puzzle.board().grid();
        let flat =
            grid.tiles().unwrap().slides.iter().map(|&[down, across]| Cell::new(down, across));
        let steps = flat.chain((!puzzle.in_plane()).then_some(Cell::in_layer(0, 0, 1)));
        let steps = steps.flat_map(|step| [step, Cell::default() - step]);
        let kinds = [Cell::new(0, 0), Cell::new(0, i32::from(grid == Grid::Triangle))];
        Self {
            steps: steps.map(|step| (step, kinds.map(|it| swept(grid, it, step)))).collect(),
            grid,
        }
    }

    fn can_step(&self, bodies: &[Vec<Cell>], set: usize, step: usize) -> bool {
        let side =
            |is_moved| (0..bodies.len()).filter(move |body| (set >> body & 1 == 1) == is_moved);
        let still = BTreeSet::from_iter(side(false).flat_map(|body| &bodies[body]));
        side(true).flat_map(|body| &bodies[body]).all(|&cell| {
            let kind =
                usize::from(self.grid == Grid::Triangle && (cell.row() + cell.column()) & 1 == 1);
            self.steps[step].1[kind].iter().all(|&on| !still.contains(&(cell + on)))
        })
    }

    /// The moves to the first separation, and the two parts after it.
    fn separation(&self, bodies: &[Vec<Cell>]) -> Option<(usize, [Vec<Vec<Cell>>; 2])> {
        let mut seen = BTreeSet::from([bodies.to_vec()]);
        let mut open = VecDeque::from([(bodies.to_vec(), 1)]);
        while let Some((state, level)) = open.pop_front() {
            // The first body stays where it is.
            for set in (2..1 << bodies.len()).step_by(2) {
                for step in 0..self.steps.len() {
                    let (mut moved, mut stops) = (state.clone(), Vec::new());
                    while self.can_step(&moved, set, step) {
                        let own =
                            moved.iter_mut().enumerate().filter(|(body, _)| set >> body & 1 == 1);
                        own.flat_map(|(_, it)| it).for_each(|it| *it = *it + self.steps[step].0);
                        stops.push(moved.clone());
                        if stops.len() > 20 {
                            let side =
                                |bit| (0..bodies.len()).filter(move |body| set >> body & 1 == bit);
                            return Some((
                                level,
                                [0, 1].map(|bit| side(bit).map(|it| state[it].clone()).collect()),
                            ));
                        }
                    }
                    open.extend(
                        stops
                            .into_iter()
                            .filter(|it| seen.insert(it.clone()))
                            .map(|it| (it, level + 1)),
                    );
                }
            }
        }
        None
    }

    /// If it comes wholly apart.
    fn level(&self, bodies: &[Vec<Cell>]) -> Option<usize> {
        let (level, parts) = self.separation(bodies)?;
        parts.iter().all(|part| part.len() == 1 || self.level(part).is_some()).then_some(level)
    }
}

/// The cells that points just inside a cell pass through in one step, as seen from it.
fn swept(grid: Grid, cell: Cell, step: Cell) -> Vec<Cell> {
    let tiles = grid.tiles().unwrap();
    let near = (-4..=4).flat_map(|row| (-6..=6).map(move |column| Cell::new(row, column)));
    let near = Vec::from_iter(near.filter(|&it| grid.has(it)).map(|it| (it, tiles.middle(it))));
    let [from, to] = [cell, cell + step].map(|it| tiles.middle(it));
    let mut swept = BTreeSet::from([step]);
    for side in (tiles.sides)(cell).iter().filter(|_| step.layer() == 0) {
        for time in 0..=40 {
            let corner = tiles.place(side.from);
            let point = [0, 1].map(|i| {
                0.99 * corner[i] + 0.01 * from[i] + (to[i] - from[i]) * f64::from(time) / 40.0
            });
            let distance = |middle: &[f64; 2]| (middle[0] - point[0]).hypot(middle[1] - point[1]);
            let nearest = near.iter().min_by(|a, b| distance(&a.1).total_cmp(&distance(&b.1)));
            swept.insert(nearest.unwrap().0 - cell);
        }
    }
    swept.into_iter().collect()
}

struct Case {
    seed: u64,
    puzzle: Puzzle,
    /// Of each class of assemblies.
    levels: Vec<Option<usize>>,
}

impl Case {
    fn assert_matches(&self, found: &Count) {
        let solutions = self.levels.iter().flatten();
        let expected =
            [self.levels.len(), solutions.clone().count()].map(|it| Some(it.to_string()));
        assert_eq!([found.assemblies(), found.solutions()], expected, "seed {}", self.seed);
        let level = found.best().map(|best| best.level()[0] as usize);
        assert_eq!(level, solutions.max().copied(), "seed {}", self.seed);
        let verdict = found.best().map(|best| verify(&self.puzzle, &best)).transpose();
        assert!(verdict.is_ok(), "seed {}: {verdict:?}", self.seed);
    }
}

fn for_each_case(seeds: std::ops::Range<u64>, mut check: impl FnMut(&Case)) {
    let mut levels = HashMap::<_, usize>::new();
    for seed in seeds {
        let (puzzle, mut all) = (puzzle(seed), Vec::<Layout>::new());
        // High levels are rare and the plain search is slow, so most cases are kept only if they claim one.
        let claim = apart(&puzzle, &Options::new().threads(1).work_limit(100_000)).unwrap().best();
        if seed % 17 > 0 && claim.is_none_or(|best| best.level()[0] < 2) {
            continue;
        }
        let keep = |answer: Answer| {
            all.push(as_layout(&puzzle, answer.placements()));
            if all.len() > 60 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        tilings(&puzzle, &Options::new().threads(1), keep).unwrap();
        let sizes = BTreeSet::from_iter(puzzle.pieces().iter().map(|it| it.shape().volume()));
        if all.len() > 60 || sizes.len() < puzzle.pieces().len().max(2) {
            continue;
        }
        let plain = Plain::new(&puzzle);
        let classes =
            BTreeMap::from_iter(space::classes(puzzle.board(), &all).into_iter().zip(all));
        let level =
            |tiling: Layout| plain.level(&Vec::from_iter(tiling.into_iter().map(|it| it.1)));
        let case = Case { seed, puzzle, levels: classes.into_values().map(level).collect() };
        case.levels.iter().for_each(|it| *levels.entry(it.map(|it| it.min(2))).or_default() += 1);
        check(&case);
    }
    assert!([None, Some(1), Some(2)].iter().all(|it| levels.get(it) > Some(&3)), "{levels:?}");
}

#[test]
fn solutions_and_levels_match_whole_and_in_shards() {
    for_each_case(0..1500, |case| {
        let options = Options::new().threads(1 + usize::from(case.seed % 5 == 0));
        case.assert_matches(&apart(&case.puzzle, &options).unwrap());
        let shards =
            [1, 2, 3].map(|it| apart(&case.puzzle, &options.clone().shard(it, 3)).unwrap());
        case.assert_matches(&merge(shards.iter().map(|shard| ("a shard", shard))).unwrap());
    });
}

#[test]
fn it_goes_on_from_any_stored_checkpoint() {
    let mut resumed = 0;
    for_each_case(3000..4000, |case| {
        let stored = Arc::new(Mutex::new(None));
        for steps in (1..).map(|run| 200 * run * run) {
            let store = Arc::clone(&stored);
            let save =
                move |it: &Checkpoint| *store.lock().unwrap() = serde_json::to_string(it).ok();
            let mut options = Options::new().threads(1).work_limit(steps).on_checkpoint(save);
            if let Some(text) = &*stored.lock().unwrap() {
                options = options.resume(serde_json::from_str(text).unwrap());
                resumed += 1;
            }
            let found = apart(&case.puzzle, &options).unwrap();
            if found.is_complete() {
                return case.assert_matches(&found);
            }
        }
    });
    assert!(resumed > 30, "{resumed}");
}

#[test]
fn the_verifier_accepts_a_first_move_exactly_when_nothing_collides() {
    let mut verdicts = BTreeSet::new();
    for_each_case(4000..5000, |case| {
        let Some(best) = apart(&case.puzzle, &Options::new().threads(1)).unwrap().best() else {
            return;
        };
        let (plain, bodies) = (Plain::new(&case.puzzle), best.placements().iter());
        let bodies = Vec::from_iter(bodies.map(|it| it.cells().to_vec()));
        for (body, step) in
            (0..bodies.len()).flat_map(|it| (0..plain.steps.len()).map(move |step| (it, step)))
        {
            let by = plain.steps[step].0;
            let there_and_back =
                [by, Cell::default() - by].map(|it| Move::new(vec![body], it.coordinates(), false));
            let moves = [&there_and_back, best.moves()].concat();
            let claim = with_moves(&best, &moves);
            let is_accepted = verify(&case.puzzle, &claim).is_ok();
            assert_eq!(is_accepted, plain.can_step(&bodies, 1 << body, step), "seed {}", case.seed);
            verdicts.insert(is_accepted);
        }
        let unfinished = &best.moves()[..best.moves().len() - 1];
        let claim = with_moves(&best, unfinished);
        assert!(
            unfinished.is_empty() || verify(&case.puzzle, &claim).is_err(),
            "seed {}",
            case.seed
        );
    });
    assert_eq!(verdicts.len(), 2);
}

#[test]
fn walls_act_as_a_pinned_piece_that_never_moves() {
    let mut outcomes = BTreeSet::new();
    for seed in 0..160 {
        let (whole, options) = (puzzle(seed), Options::new().threads(1).work_limit(200_000));
        let sizes = BTreeSet::from_iter(whole.pieces().iter().map(|it| it.shape().volume()));
        let tiling = crate::tile(&whole, &options).unwrap();
        let pin = tiling.placements().iter().max_by_key(|it| it.cells().len());
        let Some(pin) = pin.filter(|_| sizes.len() == whole.pieces().len().max(2)) else {
            continue;
        };
        let mut board = whole.board().clone();
        pin.cells().iter().for_each(|&cell| board.set_mark(cell, Mark::Blocked).unwrap());
        let others = whole.pieces().iter().filter(|it| it.name() != pin.piece()).cloned();
        let walled = Puzzle::on_board(board).pieces(others).in_plane(whole.in_plane()).walls(true);
        let puzzles =
            [walled, whole.clone().into_builder().pin(pin.clone())].map(|it| it.build().unwrap());
        let found = puzzles.each_ref().map(|it| apart(it, &options).unwrap());
        if found.iter().all(Count::is_complete) {
            let [walled, pinned] = found
                .each_ref()
                .map(|it| (it.assemblies(), it.solutions(), it.best().map(|best| best.level()[0])));
            assert_eq!(walled, pinned, "seed {seed}");
            found[0].best().iter().for_each(|best| drop(verify(&puzzles[0], best).unwrap()));
            outcomes.insert(walled.2.is_some());
        }
    }
    assert_eq!(outcomes.len(), 2);
}

#[test]
fn pieces_of_one_group_may_stay_together() {
    let solutions = |groups: [u32; 2]| {
        let piece =
            |name, rows: &[&str]| Piece::new(name, Shape::from_rows(rows).unwrap()).with_count(1);
        let pieces = [
            piece("ring", &["###", "#.#", "###"]).in_group(groups[0], None),
            piece("core", &["#"]).in_group(groups[1], None),
            piece("lid", &["###"]),
        ];
        let puzzle = Puzzle::on_board(Board::open(3, 4).unwrap()).pieces(pieces).in_plane(true);
        let puzzle = puzzle.build().unwrap();
        let found = apart(&puzzle, &Options::new()).unwrap();
        assert!(found.best().is_none_or(|best| verify(&puzzle, &best).is_ok()));
        found.solutions().unwrap()
    };
    assert_eq!([solutions([1, 1]), solutions([1, 2])], ["1", "0"]);
}

fn with_moves(tiling: &crate::Answer, moves: &[Move]) -> crate::Answer {
    let mut claim = tiling.clone();
    claim.solution_mut().detail =
        tilewright_model::Detail::Apart { moves: moves.to_vec(), level: Move::level(moves) };
    claim
}
