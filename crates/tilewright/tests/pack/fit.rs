//! The smallest board for rectangles and boxes, against `pack` on the cells of every smaller board.

use fastrand::Rng;
use serde_json::{Value, json};
use tilewright::{Answer, Export, Options, Puzzle, Status, read_puzzle};

use crate::boxes::{read, times};
use crate::{builtin, one_thread};

/// Solves, and has the verifier prove all that the answer claims, once it has been stored.
fn fitted(puzzle: &Puzzle, options: Options) -> Answer {
    let answer = tilewright::fit(puzzle, &options.certificate(true)).unwrap();
    let stored = serde_json::from_value(json!(answer)).unwrap();
    let verdict = tilewright::verify(puzzle, &stored);
    let is_right = verdict.as_ref().is_ok_and(|it| it.is_proved() || answer.size().is_none());
    assert!(is_right, "{verdict:?}\n{}", json!(answer));
    answer
}

fn keys(seed: u64, write: &dyn Fn(&[usize]) -> String) -> Value {
    let random = &mut Rng::with_seed(seed);
    let axes = if seed.is_multiple_of(4) { 3 } else { 2 };
    let orient = random.choice(["fixed", "rotate", "rotate", "upright"]);
    let piece = |number: usize| {
        let size = Vec::from_iter((0..axes).map(|axis| random.usize(1 + axis / 2..=9 - 2 * axes)));
        let (count, is_odd) = (random.choice([0, 1, 1, 1, 2, 2, 5 - axes]), random.u8(..8) == 0);
        let count = if number == 0 { Some(1) } else { count };
        let orient = if is_odd { Some("fixed") } else { orient };
        json!({"name": format!("p{number}"), "size": write(&size), "count": count, "orient": orient})
    };
    let mut keys = json!({"piece": Vec::from_iter((0..5 - axes).map(piece))});
    if axes == 3 {
        keys["support"] = json!(0);
    }
    keys["fit"] = match seed % 5 {
        0 => json!({"square": true}),
        1 if axes == 2 => json!({"width": write(&[6])}),
        _ => json!({}),
    };
    if let Some(spacing) = ["edge", "corner"].get(seed as usize % 7) {
        (keys["spacing"], keys["gap"]) = (json!(spacing), json!(write(&[1])));
    }
    keys
}

fn holds(keys: &Value, size: &[usize]) -> bool {
    let mut keys = keys.clone();
    keys.as_object_mut().unwrap().remove("fit");
    for piece in keys["piece"].as_array_mut().unwrap() {
        piece["min_count"] = piece["count"].clone();
    }
    // A closed layer lets boxes tip over in a box that is 1 high.
    keys["board"] = match *size {
        [rows, columns, layers] => {
            let lid = json!({"at": [0, 0, layers], "size": [rows, columns, 1]});
            json!({"size": [rows, columns, layers + 1], "obstacles": [lid]})
        }
        _ => json!({"size": size}),
    };
    // One piece that is no box keeps all of them on their cells.
    let on_cells = read(&keys).into_builder().piece(builtin("L3").with_count(0)).build().unwrap();
    tilewright::pack(&on_cells, &one_thread()).unwrap().status() != Status::Impossible
}

#[test]
fn no_smaller_board_holds_the_pieces_and_the_unit_changes_nothing() {
    for seed in 0..60 {
        let plain = keys(seed, &times(1.0, ""));
        let answer = fitted(&read(&plain), one_thread());
        let (size, kind) = (answer.size().unwrap(), answer.fit().unwrap());
        let (axes, volume) = (2 + usize::from(kind.is_box), size.iter().product::<usize>());
        assert_eq!(answer.value(), answer.bound(), "seed {seed}");
        // The longest board on each base that has less volume.
        for (rows, columns) in (1..16).flat_map(|rows| (1..16).map(move |columns| (rows, columns)))
        {
            let last = (volume - 1) / if kind.is_box { rows * columns } else { rows };
            let board = if kind.square {
                [rows; 3]
            } else if kind.is_box {
                [rows, columns, last]
            } else {
                [rows, last, 1]
            };
            let is_asked = (columns == 1 || kind.is_box && !kind.square)
                && kind.width.is_none_or(|width| width == rows)
                && (1..volume).contains(&board[..axes].iter().product());
            assert!(!is_asked || !holds(&plain, &board[..axes]), "seed {seed}: {board:?}");
        }
        for (factor, unit) in [(0.375, "in"), (7001.0, "")] {
            let puzzle = read(&keys(seed, &times(factor, unit)));
            let lengths = fitted(&puzzle, one_thread().threads(2)).lengths().unwrap();
            let cells = lengths[..axes].iter().map(|length| length / factor).product::<f64>();
            assert_eq!(cells, volume as f64, "seed {seed}");
            fitted(&puzzle, one_thread().work_limit(seed * 50));
            let text = Export::toml().write(&puzzle).unwrap();
            let again = read_puzzle("again.toml", &text).unwrap();
            assert_eq!((again.pieces(), again.gap()), (puzzle.pieces(), puzzle.gap()), "{text}");
            assert_eq!(Export::toml().write(&again).unwrap(), text);
        }
    }
}

#[test]
fn known_boards_are_found_and_proved() {
    let squares = Vec::from_iter((1..=12).map(|side| format!("{side}x{side}")));
    let roll = json!({"a": "90x60", "b": "90x60", "c": "70x45", "d": "70x45", "e": "110x35"});
    for (keys, least) in [
        (json!({"fit": {}, "pieces": squares}), 667),
        (
            json!({"fit": {}, "pieces": ["83x57", "69x44", "71x26", "46x23", "37x35", "41x19"]}),
            13_130,
        ),
        (json!({"fit": {}, "count": 2, "pieces": ["600x400", "300x200"]}), 600_000),
        (json!({"fit": {}, "count": 2, "pieces": ["600x400mm", "30x20cm"]}), 600_000),
        // In squares of 0.1 m.
        (json!({"fit": {}, "count": 2, "pieces": ["0.6x0.4m", "30x20cm"]}), 60),
        (json!({"fit": {"width": 150}, "pieces": roll}), 165),
        (json!({"fit": {"width": "1m"}, "gap": 3, "count": 3, "pieces": ["400x400mm"]}), 803),
        (json!({"fit": {"square": true}, "count": 17, "pieces": ["190x270mm"]}), 1_000_000),
    ] {
        let answer = fitted(&read(&keys), one_thread().work_limit(500_000_000));
        assert_eq!([answer.value(), answer.bound()], [Some(least); 2], "{keys}");
    }
}

#[test]
fn a_square_is_found_while_the_one_below_it_stays_open() {
    let squares = Vec::from_iter((1..=24).map(|side| format!("{side}x{side}")));
    let puzzle = read(&json!({"fit": {"square": true}, "pieces": squares}));
    let answer = fitted(&puzzle, one_thread().work_limit(50_000_000));
    assert!(answer.value() <= Some(73 * 73) && answer.bound() >= Some(70 * 70));
}

#[test]
fn boards_that_tie_are_listed_and_checked() {
    let pieces = json!({"a": "2x3", "b": "2x3", "c": "2x6", "d": "3x4"});
    let puzzle = read(&json!({"fit": {}, "pieces": pieces}));
    let answer = fitted(&puzzle, one_thread().solutions(9));
    let mut rows = Vec::from_iter(answer.ties().chain(answer.lengths()).map(|it| it[0] as u32));
    rows.sort_unstable();
    assert_eq!((rows, answer.exhaustive()), (vec![4, 6], Some(true)));
    let altered = |change: &dyn Fn(&mut Value)| {
        let mut claim = json!(answer);
        change(&mut claim);
        tilewright::verify(&puzzle, &serde_json::from_value(claim).unwrap())
    };
    assert!(altered(&|it| it["ties"] = json!([[3, 12]])).is_err());
    assert!(altered(&|it| it["ties"] = json!([[7, 9]])).is_err());
    assert!(altered(&|it| it["ties"] = json!([it["size"]])).is_err());
    assert!(altered(&|it| it["alternatives"] = json!([])).is_err());
    let without_the_tie =
        |it: &mut Value| (it["ties"], it["alternatives"]) = (json!([]), json!([]));
    assert!(!altered(&without_the_tie).unwrap().is_proved());
}

#[test]
fn boards_that_tie_for_drawn_pieces_are_listed_too() {
    let puzzle = read(&json!({"fit": {}, "count": 4, "pieces": ["L3"]}));
    let answer = fitted(&puzzle, one_thread().solutions(9));
    let mut rows = Vec::from_iter(answer.ties().chain(answer.lengths()).map(|it| it[0] as u32));
    rows.sort_unstable();
    assert_eq!((rows, answer.exhaustive()), (vec![2, 3], Some(true)));
}

#[test]
fn no_bound_is_proved_above_a_board_that_holds_the_pieces() {
    for seed in 0..120 {
        let (puzzle, random) = (read(&keys(seed, &times(2.5, "mm"))), &mut Rng::with_seed(seed));
        let answer = json!(fitted(&puzzle, one_thread()));
        let mut claim = json!({"command": "tile", "status": "unknown", "fit": answer["fit"]});
        claim["ruled_out"] = answer.get("ruled_out").cloned().unwrap_or(json!([]));
        claim["bound"] = json!(answer["value"].as_u64().unwrap() + 1);
        let verdict = |claim: &Value| {
            tilewright::verify(&puzzle, &serde_json::from_value(claim.clone()).unwrap())
        };
        assert!(verdict(&claim).is_err(), "seed {seed}");
        // A proof for one board is none for a board that holds the pieces.
        if let Some(other) = random.choice(claim["ruled_out"].as_array_mut().unwrap()) {
            other["size"] = answer["size"].clone();
            assert!(verdict(&claim).is_err(), "seed {seed}");
        }
    }
}

#[test]
fn sizes_that_cannot_be_fitted_name_their_cause() {
    for (keys, cause) in [
        (json!({"fit": {}, "pieces": ["40x30", "40x30cm"]}), "the first piece needs one too"),
        (json!({"fit": {}, "pieces": ["40x30cm", "40x30x2cm"]}), "so this needs two"),
        (json!({"fit": {}, "pieces": ["40x30cm", "T4"]}), "no rectangle or box"),
        (json!({"fit": {"exact": true}, "pieces": ["40x30cm"]}), "`exact` needs whole sizes"),
        (json!({"fit": {"box": true}, "pieces": ["40x30cm"]}), "three sides"),
        (json!({"fit": {"width": 29}, "pieces": ["40x30cm"]}), "wider than the roll"),
        (json!({"fit": {}, "count": 2_000_000, "pieces": ["4x3cm"]}), "past the limit"),
        (json!({"fit": {"width": 1}, "count": 2, "pieces": ["1x900000000"]}), "past the limit"),
        (json!({"fit": {}, "pieces": ["900000000x900000000x900000000"]}), "past the limit"),
    ] {
        let answer = read_puzzle("p.json", keys.to_string())
            .and_then(|it| tilewright::fit(&it, &one_thread()));
        assert!(
            answer.as_ref().is_err_and(|it| it.to_string().contains(cause)),
            "{keys}: {answer:?}"
        );
    }
}

/// Under `edge` a box grows on one axis, so that its forms differ in volume.
#[test]
fn boxes_that_may_touch_at_corners_agree_with_their_cells() {
    for seed in 0..150 {
        let random = &mut Rng::with_seed(seed);
        let piece = |number: u8| {
            let size = [random.u8(1..3), random.u8(2..7)];
            json!({"name": format!("p{number}"), "size": size, "count": random.u8(1..5), "value": random.u8(1..9)})
        };
        let pieces = Vec::from_iter((0..3).map(piece));
        let board = json!({"size": [random.u8(2..8), random.u8(2..8)]});
        let puzzle = read(&json!({"board": board, "piece": pieces, "spacing": "edge"}));
        let answer = tilewright::pack(&puzzle, &one_thread().certificate(true)).unwrap();
        assert!(tilewright::verify(&puzzle, &answer).unwrap().is_proved(), "seed {seed}");
        let on_cells = puzzle.into_builder().piece(builtin("L3").with_count(0)).build().unwrap();
        let plain = tilewright::pack(&on_cells, &one_thread()).unwrap();
        assert_eq!(answer.value(), plain.value(), "seed {seed}");
    }
    let pieces =
        json!([{"name": "a", "size": "1x2", "count": 6}, {"name": "b", "size": "2x2", "count": 2}]);
    let puzzle = read(&json!({"fit": {}, "piece": pieces, "spacing": "edge"}));
    assert_eq!(fitted(&puzzle, one_thread()).value(), Some(34));
}
