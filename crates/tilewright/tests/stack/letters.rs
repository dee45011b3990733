//! Pictures of letters, against every permutation of their sheets.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use tilewright::{Export, Letters, Saved, SheetShape, read_puzzle, stacks};

use super::*;

const SIZE: [i32; 2] = [5, 6];

/// Every sheet that fits the grid, with the index of its piece.
fn all_sheets(shape: Option<SheetShape>, pieces: &[Piece]) -> Vec<(usize, Vec<Cell>)> {
    let Some(shape) = shape else {
        let blank = puzzle(Picture::blank(SIZE[0] as usize, SIZE[1] as usize).unwrap(), pieces);
        return reference::sheets(&blank)
            .into_iter()
            .map(|(piece, it)| (piece, it.cells().to_vec()))
            .collect();
    };
    let least = if shape == SheetShape::Frame { 2 } else { 0 };
    let spans = move |side| {
        (0..side).flat_map(move |first| (first + least..side).map(move |last| (first, last)))
    };
    let sheet = |((top, bottom), (left, right))| {
        let cells =
            (top..=bottom).flat_map(|row| (left..=right).map(move |column| Cell::new(row, column)));
        let is_outer =
            |it: &Cell| [top, bottom].contains(&it.row()) || [left, right].contains(&it.column());
        (0, cells.filter(|cell| shape == SheetShape::Rectangle || is_outer(cell)).collect())
    };
    spans(SIZE[0])
        .flat_map(|rows| spans(SIZE[1]).map(move |columns| (rows, columns)))
        .map(sheet)
        .collect()
}

fn random_puzzle(seed: u64) -> (Puzzle, Vec<(usize, Vec<Cell>)>) {
    let random = &mut Rng::with_seed(seed);
    let shape =
        [Some(SheetShape::Rectangle), Some(SheetShape::Frame), None, None][seed as usize % 4];
    let mut pieces = if shape.is_some() { Vec::new() } else { random_pieces(random) };
    let sheets = all_sheets(shape, &pieces);
    if seed % 4 == 3 {
        let limit = |it: Piece| it.with_count(random.u32(1..4)).with_min_count(random.u32(..2));
        pieces = pieces.into_iter().map(limit).collect();
    }
    let (mut cells, names) = (vec![None; (SIZE[0] * SIZE[1]) as usize], ["A", "B", "C", "D", "E"]);
    for name in &names[..random.usize(2..=5)] {
        let (_, sheet) = random.choice(&sheets).unwrap();
        sheet
            .iter()
            .for_each(|it| cells[(it.row() * SIZE[1] + it.column()) as usize] = Some(*name));
    }
    if random.u8(..3) == 0 {
        let covered: Vec<_> = (0..cells.len()).filter(|&at| cells[at].is_some()).collect();
        cells[random.choice(covered).unwrap()] =
            random.choice(names).filter(|_| random.u8(..4) > 0);
    }
    let letters = Letters::new(SIZE[1] as usize, cells).unwrap();
    (Puzzle::on_letters(letters).sheet_shape(shape).pieces(pieces).build().unwrap(), sheets)
}

fn permutations(letters: &str) -> Vec<String> {
    let starting = |first: char| {
        permutations(&letters.replace(first, ""))
            .into_iter()
            .map(move |rest| format!("{first}{rest}"))
    };
    if letters.is_empty() {
        vec![String::new()]
    } else {
        letters.chars().flat_map(starting).collect()
    }
}

/// Whether sheets can lie in this order, bottom first: each on its own letter and else on later ones.
fn is_possible(puzzle: &Puzzle, sheets: &[(usize, Vec<Cell>)], order: &str) -> bool {
    let letters = puzzle.letters().unwrap();
    let mut copies = BTreeSet::from([vec![0; puzzle.pieces().len().max(1)]]);
    for at in 0..order.len() {
        let is_own = |cell: &Cell| letters.at(*cell) == Some(&order[at..=at]);
        let own = puzzle.board().cells().filter(is_own).count();
        let fits = |(_, cells): &&(usize, Vec<Cell>)| {
            cells.iter().all(|&cell| letters.at(cell).is_some_and(|it| order[at..].contains(it)))
                && cells.iter().filter(|cell| is_own(cell)).count() == own
        };
        let pieces: BTreeSet<usize> = sheets.iter().filter(fits).map(|&(piece, _)| piece).collect();
        let with = |(mut used, piece): (Vec<u32>, usize)| {
            used[piece] += 1;
            used
        };
        copies = copies
            .iter()
            .flat_map(|used| pieces.iter().map(|&piece| (used.clone(), piece)))
            .map(with)
            .collect();
    }
    let is_met = |(piece, &used): (&Piece, &u32)| {
        (piece.min_count()..=piece.count().unwrap_or(9)).contains(&used)
    };
    copies.iter().any(|used| puzzle.pieces().iter().zip(used).all(is_met))
}

#[test]
fn the_orders_are_those_among_all_permutations() {
    let (mut impossible, mut ambiguous) = (0, 0);
    for seed in 0..600 {
        let (puzzle, sheets) = random_puzzle(seed);
        let (name, names) = (shown(&puzzle), puzzle.letters().unwrap().names().concat());
        assert_eq!(read_puzzle("p", Export::json().write(&puzzle).unwrap()).as_ref(), Ok(&puzzle));
        let mut expected = permutations(&names);
        expected.retain(|order| is_possible(&puzzle, &sheets, order));
        let order_of = |stack: &Answer| {
            let mut json = Vec::new();
            stack.write(&mut json).unwrap();
            let verdict = verify(&puzzle, &Answer::read("a", json).unwrap())
                .unwrap_or_else(|it| panic!("{it}: {name}"));
            let rests_on_counts = stack.reason().is_some_and(|reason| reason.contains("counts"));
            assert!(verdict.is_proved() || rests_on_counts, "{verdict}: {name}");
            stack.placements().iter().flat_map(Placement::letter).collect::<String>()
        };
        let mut listed = Vec::new();
        let answer = stacks(&puzzle, &one_thread().certificate(true), |stack| {
            listed.push(order_of(&stack));
            ControlFlow::Continue(())
        });
        let (answer, claim) =
            (answer.unwrap(), r#"{"status": "impossible", "proof": {"stack": {"tables": []}}}"#);
        let found = order_of(&answer);
        assert_eq!(listed, expected, "{name}");
        if expected.is_empty() {
            assert_eq!(answer.status(), Status::Impossible, "{name}");
            impossible += 1;
            continue;
        }
        assert!(expected.contains(&found), "{name}");
        assert!(
            !verify(&puzzle, &Answer::read("lie", claim).unwrap()).unwrap().is_proved(),
            "{name}"
        );
        let firsts: BTreeSet<_> = expected.iter().map(|order| order[..1].to_owned()).collect();
        assert_eq!(answer.could_be_first().unwrap(), Vec::from_iter(firsts), "{name}");
        let is_below =
            |a: char, b: char| expected.iter().all(|order| order.find(a) < order.find(b));
        let is_direct = |&(a, b): &(char, char)| {
            is_below(a, b) && !names.chars().any(|c| is_below(a, c) && is_below(c, b))
        };
        let pairs =
            names.chars().flat_map(|a| names.chars().map(move |b| (a, b))).filter(is_direct);
        assert_eq!(
            answer.below().unwrap(),
            Vec::from_iter(pairs.map(|(a, b)| [a, b].map(String::from))),
            "{name}"
        );
        ambiguous += usize::from(expected.len() > 1);
    }
    assert!(impossible > 100 && ambiguous > 150, "{impossible} {ambiguous}");
}

#[test]
fn sheets_in_another_order_or_place_are_rejected() {
    let letters = Letters::from_rows(&["AAA.", "ABBB", "AAA."]).unwrap();
    let puzzle = Puzzle::on_letters(letters).sheet_shape(SheetShape::Rectangle).build().unwrap();
    let answer = stack(&puzzle, &one_thread().first(true)).unwrap();
    let [a, b] = [0, 1].map(|at| answer.placements()[at].clone());
    let moved = |size| Placement::of_box("rectangle", [1.0, 1.0, 0.0], size).with_letter("B");
    assert!(
        verify(&puzzle, &answer.clone().with_placements(vec![a.clone(), moved([1.0, 3.0, 1.0])]))
            .is_ok()
    );
    for (sheets, cause) in [
        (vec![b.clone(), a.clone()], "is on top at cell [1, 1], where the picture shows B"),
        (vec![b.clone(), b.clone()], "no letter of the picture to itself"),
        (vec![b], "no sheet covers cell [0, 0]"),
        (vec![a.clone(), moved([1.0, 4.0, 1.0])], "does not lie within"),
        (vec![a.clone(), moved([1.0, 2.0, 1.0])], "no sheet covers cell [1, 3]"),
        (vec![a, moved([0.0, 3.0, 1.0])], "does not have the puzzle's `sheet_shape`"),
    ] {
        let said =
            verify(&puzzle, &answer.clone().with_placements(sheets)).unwrap_err().to_string();
        assert!(said.contains(cause), "{said}");
    }
}

/// Each rectangle lies over all before it, which makes millions of pairs.
#[test]
fn large_rectangles_take_work_in_proportion_to_the_picture() {
    const SIDE: usize = 700;
    let names: Vec<_> = (0..SIDE).map(|number| number.to_string()).collect();
    let cells = (0..SIDE * SIDE).map(|at| Some(&*names[(at / SIDE).min(at % SIDE)]));
    let puzzle = Puzzle::on_letters(Letters::new(SIDE, cells).unwrap())
        .sheet_shape(SheetShape::Rectangle)
        .build()
        .unwrap();
    let answer = solve(&puzzle, one_thread().first(true).work_limit(3 * (SIDE * SIDE) as u64));
    assert!(
        answer.placements().iter().flat_map(Placement::letter).eq(names.iter().map(String::as_str))
    );
}
