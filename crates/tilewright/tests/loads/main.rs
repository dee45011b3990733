//! Loads against a plain simulation: the solver's layouts, their order, and the verifier's verdicts.

mod simulation;

use fastrand::Rng;
use tilewright::{
    Answer, Board, BoardKind, Cell, Fit, Mark, Maximize, Options, Piece, Placement, Puzzle,
    PuzzleBuilder, Shape, Spacing, Status, verify,
};

use self::simulation::{Crate, Simulation};

fn options(seed: u64) -> Options {
    let threads = if seed.is_multiple_of(10) { 2 } else { 1 };
    Options::new().threads(threads).seed(seed).work_limit(400_000).certificate(true)
}

fn board(longest: usize, random: &mut Rng) -> Board {
    let size = [(); 3].map(|()| random.usize(longest / 2 + 1..=longest));
    let mut board = Board::of_size(size).unwrap();
    for _ in 0..random.usize(..5).saturating_sub(2) {
        let own = size.map(|side| random.usize(1..=side / 2));
        let at = [0, 1, 2]
            .map(|axis| (random.usize(..=size[axis] - own[axis]) * random.usize(..2)) as i32);
        board.add_obstacle(Cell::from(at), own).unwrap();
    }
    board.with_max_weight((random.u8(..3) == 0).then(|| f64::from(random.u32(20..400)) / 10.0))
}

fn with_cargo(
    builder: PuzzleBuilder,
    longest: usize,
    most: u32,
    random: &mut Rng,
) -> PuzzleBuilder {
    let is_fragile = random.bool();
    let piece = |name: &str| {
        let shape = Shape::of_box([(); 3].map(|()| random.usize(1..=longest))).unwrap();
        let piece =
            Piece::new(name, shape).with_count(random.u32(1..=most)).with_value(random.u64(1..6));
        let max_load = (is_fragile && random.bool()).then(|| f64::from(random.u8(..6)) * 1.5);
        let piece = piece.with_weight(f64::from(random.u8(..30)) / 10.0).with_max_load(max_load);
        if random.bool() { piece.with_up([random.u8(1..=3), random.u8(2..=3)]) } else { piece }
    };
    let builder = builder
        .pieces(Vec::from_iter(["A", "B", "C", "D"].map(piece)).drain(..random.usize(1..=4)));
    let spacing =
        [None, None, None, None, Some(Spacing::Edge), Some(Spacing::Corner)][random.usize(..6)];
    builder.spacing(spacing).support([None, None, Some(0), Some(51), Some(100)][random.usize(..5)])
}

fn forms(piece: &Piece) -> Vec<[i32; 3]> {
    let sides = piece.shape().size().map(|side| side as i32);
    let up = (0..3).filter(|&side| piece.up().is_none_or(|up| up.contains(&(side as u8 + 1))));
    let turns = |up: usize| {
        [[1, 2], [2, 1]].map(|[a, b]| [sides[(up + a) % 3], sides[(up + b) % 3], sides[up]])
    };
    up.flat_map(turns).collect()
}

/// Whether one more box keeps clear of the board's edges and obstacles, and of the others.
fn has_room(puzzle: &Puzzle, boxes: &[Crate], next: Crate) -> bool {
    let gaps = |other: &Crate| {
        [0, 1, 2].map(|a| {
            (next.at[a] - other.at[a] - other.size[a]).max(other.at[a] - next.at[a] - next.size[a])
        })
    };
    let is_clear = |other: &Crate| match puzzle.spacing() {
        None => gaps(other).iter().any(|&gap| gap >= 0),
        _ => gaps(other).iter().any(|&gap| gap >= 1),
    };
    let copies = boxes.iter().filter(|it| it.piece == next.piece).count();
    Some(copies as u32) < puzzle.pieces()[next.piece].count()
        && next.cells().all(|cell| puzzle.board().mark(cell) != Mark::Blocked)
        && boxes.iter().all(is_clear)
}

/// Boxes that are thrown in, and mostly drop as far as they can.
fn thrown(puzzle: &Puzzle, throws: usize, random: &mut Rng) -> Vec<Crate> {
    let mut boxes = Vec::new();
    for _ in 0..throws {
        let piece = random.usize(..puzzle.pieces().len());
        let size = random.choice(forms(&puzzle.pieces()[piece])).unwrap();
        let [row, column, layer] = puzzle.board().size().map(|side| random.i32(0..side as i32));
        let layers = (if random.u8(..12) == 0 { layer } else { 0 })..puzzle.board().layers() as i32;
        let mut places =
            layers.map(|layer| Crate { piece, at: [row / 2, column / 2, layer], size });
        boxes.extend(places.find(|&next| has_room(puzzle, &boxes, next)));
    }
    boxes.sort_by_key(|it| it.at[2]);
    boxes
}

/// Holds one board's boxes to the rules, the loading order and the stated weight.
fn hold(
    puzzle: &Puzzle,
    board: &Board,
    placements: &[Placement],
    stated: (Option<f64>, Option<[f64; 3]>),
) {
    let boxes = Vec::from_iter(placements.iter().map(|it| Crate::of(puzzle, it)));
    let simulation = Simulation::new(puzzle, board, &boxes);
    assert!(
        simulation.holds(puzzle.support().unwrap_or(75), puzzle, board, &boxes),
        "{boxes:?}\n{puzzle:?}"
    );
    assert!(boxes.iter().all(|it| forms(&puzzle.pieces()[it.piece]).contains(&it.size)));
    let inwards = usize::from(board.columns() > board.rows());
    for (turn, own) in boxes.iter().enumerate() {
        let is_ready = |&at: &usize| simulation.rests_on(at).all(|lower| lower < turn);
        let nearest = (turn..boxes.len()).filter(is_ready).map(|at| boxes[at].at[inwards]).min();
        assert!(is_ready(&turn) && nearest == Some(own.at[inwards]), "box {turn} of {boxes:?}");
    }
    assert!((stated.0.unwrap() - simulation.weight).abs() < 1e-7);
    assert_eq!(stated.1.is_some(), simulation.weight > 0.0);
    for (axis, center) in stated.1.into_iter().flatten().enumerate() {
        let moment = |it: &Crate| {
            puzzle.pieces()[it.piece].weight().unwrap()
                * (f64::from(2 * it.at[axis] + it.size[axis]) / 2.0 - center)
        };
        assert!(boxes.iter().map(moment).sum::<f64>().abs() < 1e-6);
    }
}

fn is_proved(puzzle: &Puzzle, answer: &Answer) -> bool {
    verify(puzzle, answer).unwrap_or_else(|fault| panic!("{fault}\n{puzzle:?}")).is_proved()
}

#[test]
fn packings_stand_and_are_in_loading_order() {
    let (mut stacked, mut pinned) = (0, 0);
    for seed in 0..400 {
        let random = &mut Rng::with_seed(seed);
        let builder = with_cargo(Puzzle::on_board(board(9, random)), 5, 14, random);
        let plain = builder
            .maximize(if random.bool() { Maximize::Area } else { Maximize::Value })
            .build()
            .unwrap();
        let pins = thrown(&plain, random.usize(..6).saturating_sub(3), random);
        let puzzle = pins
            .iter()
            .fold(plain.clone().into_builder(), |all, pin| all.pin(pin.placement(&plain)));
        let puzzle = puzzle.build().unwrap();
        let Ok(answer) = tilewright::pack(&puzzle, &options(seed)) else {
            assert!(
                !Simulation::new(&puzzle, puzzle.board(), &pins).holds(
                    0,
                    &puzzle,
                    puzzle.board(),
                    &pins
                ),
                "seed {seed}"
            );
            continue;
        };
        hold(
            &puzzle,
            puzzle.board(),
            answer.placements(),
            (answer.weight(), answer.center_of_gravity()),
        );
        assert!(is_proved(&puzzle, &answer));
        let placed = answer.placements().len() as u32 + answer.left_out().values().sum::<u32>();
        assert_eq!(Some(placed), puzzle.pieces().iter().map(Piece::count).sum());
        stacked += usize::from(answer.placements().iter().any(|it| it.at().unwrap()[2] > 0.0));
        pinned += usize::from(!pins.is_empty());
    }
    assert!(stacked > 200 && pinned > 50, "{stacked} stacked, {pinned} pinned");
}

#[test]
fn plans_for_several_boards_stand_on_each() {
    let mut several = 0;
    for seed in 0..150 {
        let random = &mut Rng::with_seed(seed);
        let kind = |name| {
            BoardKind::new(name, board(7, random)).with_count(30).with_cost(random.u64(1..4))
        };
        let puzzle = with_cargo(Puzzle::on_boards(["small", "large"].map(kind)), 4, 12, random)
            .build()
            .unwrap();
        let solve = if random.bool() { tilewright::fit } else { tilewright::pack };
        let answer = solve(&puzzle, &options(seed)).unwrap();
        assert!(is_proved(&puzzle, &answer) || answer.status() == Status::Unknown);
        let boards = answer.placements().chunk_by(|a, b| a.board() == b.board());
        for ((placements, name), load) in boards.zip(answer.boards()).zip(answer.loads()) {
            let kinds = puzzle.boards();
            let board = kinds.iter().find(|kind| kind.name() == name).unwrap().board();
            hold(&puzzle, board, placements, (Some(load.weight), load.center_of_gravity));
        }
        several += usize::from(answer.loads().len() > 1);
    }
    assert!(several > 80, "{several}");
}

#[test]
fn the_smallest_room_has_a_layout_that_stands() {
    let mut larger = 0;
    for seed in 0..80 {
        let (random, mut fit) = (&mut Rng::with_seed(seed), Fit::default());
        (fit.is_box, fit.square) = (true, random.u8(..4) == 0);
        let puzzle = with_cargo(Puzzle::to_fit(fit), 4, 2, random).build().unwrap();
        let answer = tilewright::fit(&puzzle, &options(seed).work_limit(3_000_000)).unwrap();
        let board = Board::of_size(answer.size().unwrap()).unwrap();
        hold(&puzzle, &board, answer.placements(), (answer.weight(), answer.center_of_gravity()));
        assert!(is_proved(&puzzle, &answer));
        assert_eq!(answer.value() == answer.bound(), answer.open_sizes().next().is_none());
        larger += usize::from(answer.value() > answer.bound());
    }
    assert!((1..60).contains(&larger), "{larger}");
}

#[test]
fn the_verifier_agrees_with_the_simulation() {
    let mut verdicts = [0; 2];
    for seed in 0..3000 {
        let random = &mut Rng::with_seed(seed);
        let puzzle = with_cargo(Puzzle::on_board(board(7, random)), 3, 5, random).build().unwrap();
        let boxes = thrown(&puzzle, random.usize(2..9), random);
        let placements = Vec::from_iter(boxes.iter().map(|it| it.placement(&puzzle)));
        let claim = serde_json::json!({"status": "feasible", "placements": placements});
        let verdict = verify(&puzzle, &serde_json::from_value(claim).unwrap());
        let simulation = Simulation::new(&puzzle, puzzle.board(), &boxes);
        let holds =
            simulation.holds(puzzle.support().unwrap_or(0), &puzzle, puzzle.board(), &boxes);
        assert_eq!(verdict.is_ok(), holds, "seed {seed}: {verdict:?}");
        if let (Ok(verdict), None) = (verdict, puzzle.support()) {
            let words = match simulation.short_of(75, &puzzle, &boxes) {
                0 => "It stands".to_owned(),
                short => format!("It may not stand: {short} box"),
            };
            assert!(verdict.to_string().contains(&words), "seed {seed}: {verdict}");
        }
        verdicts[usize::from(holds)] += 1;
    }
    assert!(verdicts.iter().all(|&each| each > 600), "{verdicts:?}");
}

/// The most value of any layout that grows from these boxes by later places.
fn most_value(puzzle: &Puzzle, boxes: &mut Vec<Crate>, places: &[Crate]) -> u64 {
    let (board, support) = (puzzle.board(), puzzle.support().unwrap_or(75));
    if !Simulation::new(puzzle, board, boxes).holds(support, puzzle, board, boxes) {
        return 0;
    }
    let mut most = boxes.iter().map(|it| puzzle.pieces()[it.piece].value()).sum();
    for (at, &next) in places.iter().enumerate() {
        if has_room(puzzle, boxes, next) {
            boxes.push(next);
            most = most_value(puzzle, boxes, &places[at + 1..]).max(most);
            boxes.pop();
        }
    }
    most
}

#[test]
fn tiny_loads_have_a_true_bound_and_mostly_their_optimum() {
    let mut reached = 0;
    for seed in 0..150 {
        let random = &mut Rng::with_seed(seed);
        let puzzle = with_cargo(Puzzle::on_board(board(3, random)), 3, 1, random).build().unwrap();
        let kinds = puzzle
            .pieces()
            .iter()
            .zip(0..)
            .flat_map(|(it, piece)| forms(it).into_iter().map(move |size| (piece, size)));
        let corners = puzzle.board().free_cells().map(Cell::coordinates);
        let mut places = Vec::from_iter(
            corners
                .flat_map(|at| kinds.clone().map(move |(piece, size)| Crate { piece, at, size })),
        );
        places.retain(|&next| has_room(&puzzle, &[], next));
        places.sort_by_key(|it| (it.at[2], it.at, it.piece, it.size));
        places.dedup();
        let most = most_value(&puzzle, &mut Vec::new(), &places);
        let answer = tilewright::pack(&puzzle, &options(seed)).unwrap();
        assert!(answer.bound() >= Some(most), "seed {seed}");
        reached += usize::from(answer.value() >= Some(most));
    }
    assert!(reached >= 145, "{reached}");
}
