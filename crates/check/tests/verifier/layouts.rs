use serde_json::json;
use tilewright_check::check_pins;
use tilewright_model::{Maximize, Orient, Spacing, Symmetry};

use super::*;

#[test]
fn a_legal_packing_is_accepted_and_its_bound_left_to_the_search() {
    let verdict = accepted(&on("...").piece(domino()), &packing(1, drawn("D", "aa.")));
    assert!(!verdict.is_proved());
    assert_eq!(
        verdict.to_string(),
        "Legal: a packing of 1 piece, worth 1.\n\
         Not checked, as it rests on the solver's search: no packing is worth more than 1."
    );
}

#[test]
fn a_bad_placement_is_named_with_its_fault() {
    let puzzle = on("..../..../...#").piece(piece("L", "###/#.."));
    let one = |rows| packing(1, drawn("L", rows));
    accepted(&puzzle, &one("..a./aaa."));
    rejected(&puzzle, &one("aaa/..a"), "placement 1 (\"L\" at [0, 0]) is a mirror image");
    rejected(&puzzle, &one("aa/aa"), "does not have the shape");
    rejected(&puzzle, &one("aaa"), "has 3 cells, and the piece has 4");
    rejected(&puzzle, &one("..../...a/.aaa"), "[2, 3], which is an obstacle");
    rejected(&puzzle, &one("..aaa/..a"), "[0, 4], which is outside the board");
    rejected(&puzzle, &packing(1, drawn("J", "aaa/a")), "names no piece");
    rejected(&puzzle, &packing(1, vec![Placement::new("L", [])]), "has 0 cells");
    let overlap = packing(2, [drawn("L", "aaa/a"), drawn("L", "..a/aaa")].concat());
    rejected(&puzzle, &overlap, "placement 2 (\"L\" at [0, 2]) overlaps placement 1");
}

#[test]
fn a_cell_listed_twice_or_in_another_layer_is_no_shape() {
    let puzzle = on("../..").piece(domino());
    let on_cells = |cells: [Cell; 2]| packing(1, vec![Placement::new("D", cells)]);
    rejected(&puzzle, &on_cells([Cell::new(0, 0); 2]), "does not have the shape");
    rejected(&puzzle, &on_cells([Cell::new(0, 0), Cell::in_layer(0, 0, 1)]), "outside");
    rejected(&puzzle, &on_cells([Cell::new(0, -1), Cell::new(0, 0)]), "outside");
}

#[test]
fn each_orient_allows_its_own_forms() {
    let puzzle = |orient| on(".../...").piece(piece("L", "###/#..").with_orient(orient));
    let (turned, mirrored) = (packing(1, drawn("L", "..a/aaa")), packing(1, drawn("L", "a/aaa")));
    rejected(&puzzle(Orient::Fixed), &turned, "is turned, and the piece is fixed");
    rejected(&puzzle(Orient::Rotate), &mirrored, "may not be flipped");
    accepted(&puzzle(Orient::Flip), &mirrored);
    let deep = Puzzle::on_board(Board::open_box(2, 3, 2).unwrap())
        .piece(piece("L", "###/#..").with_count(1));
    accepted(&deep, &mirrored);
}

#[test]
fn counts_are_kept() {
    let (one, two) = (packing(1, drawn("D", "aa")), packing(2, drawn("D", "aabb")));
    rejected(&on("....").piece(domino().with_count(1)), &two, "one copy too many");
    rejected(&on("....").piece(domino().with_min_count(2)), &one, "\"D\" is used 1 time");
    accepted(&on("....").piece(domino().with_count(2).with_min_count(2)), &two);
}

#[test]
fn value_bound_and_status_must_agree() {
    let puzzle = on("....").piece(domino().with_value(5));
    let right = packing(10, drawn("D", "aabb"));
    accepted(&puzzle, &right);
    rejected(&puzzle, &packing(2, drawn("D", "aabb")), "worth 10, and the stated value is 2");
    rejected(&puzzle.clone().maximize(Maximize::Area), &right, "worth 4");
    rejected(&puzzle, &with(right.clone(), "bound", json!(9)), "above the stated bound");
    rejected(&puzzle, &with(right.clone(), "bound", json!(11)), "status is optimal");
    rejected(&puzzle, &with(right.clone(), "status", json!("feasible")), "status is feasible");
    rejected(&puzzle, &with(right.clone(), "status", json!("impossible")), "yet it has");
    rejected(&puzzle, &with(right.clone(), "command", json!("tile")), "cannot be optimal");
    rejected(&puzzle, &with(right, "command", json!("stack")), "has no picture");
    let bare = json!({"status": "feasible", "placements": drawn("D", "aa")});
    assert_eq!(accepted(&puzzle, &bare).to_string(), "Legal: a packing of 1 piece, worth 5.");
}

#[test]
fn pins_must_be_legal_and_in_the_answer() {
    let pinned = |rows| on("....").piece(domino()).pin(drawn("D", rows).remove(0));
    accepted(&pinned(".aa"), &packing(1, drawn("D", ".aa")));
    rejected(&pinned(".aa"), &packing(2, drawn("D", "aabb")), "pinned piece \"D\" at [0, 1]");
    let clash = pinned(".aa").pin(drawn("D", "aa").remove(0)).build().unwrap();
    assert!(check_pins(&clash).unwrap_err().to_string().contains("overlaps pin 1"));
}

#[test]
fn spacing_forbids_edges_or_also_corners() {
    let puzzle = |spacing| on("...../.....").piece(domino()).spacing(spacing);
    let two = |rows| packing(2, drawn("D", rows));
    rejected(&puzzle(Spacing::Edge), &two("aa/.bb"), "touches placement 1");
    accepted(&puzzle(Spacing::Edge), &two("aa/..bb"));
    rejected(&puzzle(Spacing::Corner), &two("aa/..bb"), "touches placement 1");
    accepted(&puzzle(Spacing::Corner), &two("aa/...bb"));

    let cube = Puzzle::on_board(Board::open_box(2, 2, 2).unwrap()).piece(piece("o", "#"));
    let dots = [[0, 0, 0], [1, 1, 1]].map(|cell| Placement::new("o", [cell.into()]));
    accepted(&cube.clone().spacing(Spacing::Edge), &packing(2, dots.to_vec()));
    rejected(&cube.spacing(Spacing::Corner), &packing(2, dots.to_vec()), "[0, 0, 0]");
}

#[test]
fn symmetry_is_about_the_centre_of_the_free_cells() {
    let puzzle = on("...#/...#/...#").piece(domino());
    let forced = |symmetry| puzzle.clone().symmetry(symmetry);
    let pinwheel = packing(4, drawn("D", "aab/d.b/dcc"));
    accepted(&forced(Symmetry::QuarterTurn), &pinwheel);
    accepted(&forced(Symmetry::HalfTurn), &pinwheel);
    rejected(&forced(Symmetry::Mirror), &pinwheel, "no partner under the mirror symmetry");
    let bars = packing(2, drawn("D", "aa./.../.bb"));
    rejected(&forced(Symmetry::QuarterTurn), &bars, "no partner");
    accepted(&forced(Symmetry::Mirror), &packing(3, drawn("D", "abc/abc")));

    let stated = with(bars, "symmetry", json!("half-turn"));
    assert!(accepted(&puzzle, &stated).to_string().contains("no packing with half-turn symmetry"));
    rejected(&forced(Symmetry::Mirror), &stated, "the puzzle forces mirror");
    let twins = [drawn("D", "aa."), drawn("E", "//.aa")].concat();
    rejected(&forced(Symmetry::HalfTurn).piece(piece("E", "##")), &packing(2, twins), "no partner");
}

#[test]
fn colours_must_match() {
    let mut board = Board::open(1, 3).unwrap();
    for (column, color) in [(0, 1), (1, 2), (2, 2)] {
        board.set_color(Cell::new(0, column), color).unwrap();
    }
    let shape = Shape::colored([(Cell::new(0, 0), 0), (Cell::new(0, 1), 1)]).unwrap();
    let puzzle = Puzzle::on_board(board).piece(Piece::new("D", shape));
    accepted(&puzzle, &packing(1, drawn("D", "aa.")));
    rejected(&puzzle, &packing(1, drawn("D", ".aa")), "colours do not match");
    accepted(&puzzle.color_pairs([[1, 2]]), &packing(1, drawn("D", ".aa")));
}

#[test]
fn a_tiling_covers_every_required_cell_and_leaves_few_holes() {
    let puzzle = on("..??").piece(domino());
    let tiling = |rows| json!({"status": "solved", "placements": drawn("D", rows)});
    assert!(accepted(&puzzle, &tiling("aa")).is_proved());
    rejected(&puzzle, &tiling(".aa"), "no piece covers cell [0, 0]");
    rejected(&puzzle.clone().max_holes(1), &tiling("aa"), "leaves 2 holes");
    accepted(&puzzle.max_holes(1), &tiling("aabb"));
}

#[test]
fn alternatives_are_legal_as_good_and_all_different() {
    let puzzle = on("../..").piece(domino());
    let also =
        |rows| with(packing(2, drawn("D", "aa/bb")), "alternatives", json!([drawn("D", rows)]));
    accepted(&puzzle, &also("ab/ab"));
    rejected(&puzzle, &also("bb/aa"), "alternative 1 repeats the answer");
    rejected(&puzzle, &also("a./a."), "in alternative 1, the pieces are worth 1");
    rejected(&puzzle, &also("ab/ba"), "in alternative 1, placement 1");
}

#[test]
fn impossible_and_unknown_are_not_proved_by_saying_so() {
    for status in ["impossible", "unknown"] {
        assert!(!accepted(&on("..").piece(domino()), &json!({"status": status})).is_proved());
    }
}
