//! `stack`, its judge, and `draw` and `verify` of stacks.

use serde_json::json;

use super::{Folder, has};

const TWO_SQUARES: &str = " _ _   \n|  _|_ \n|_|   |\n  |_ _|\n";

fn with_picture() -> Folder {
    let folder = Folder::new();
    folder.write("picture.txt", TWO_SQUARES);
    folder
}

#[test]
fn the_text_lists_the_sheets_and_what_each_cell_shows() {
    let text = with_picture().ok("tilewright stack picture.txt --piece 2x2 --steps");
    has(&text, "1: 2x2    2: 2x2\n _ _       _ _\n|   |     |  _|_\n|_ _|     |_|   |\n");
    has(&text, "1  2x2  at [0, 0]  ##/##\n2  2x2  at [1, 1]  ##/##\n");
    has(&text, "│ 1 │ 2   2 │\n");
    has(&text, "2 sheets, optimal");
}

#[test]
fn an_impossible_picture_is_marked_and_a_stray_stroke_refused() {
    let folder = with_picture();
    let text = folder.ok("printf ' _ _   _\\n|   |\\n|_ _|' | tilewright stack - --piece 2x2");
    has(&text, " _ _   =\n|   |\n|_ _|\n");
    has(&text, "Impossible: no stack explains 1 of the 9 drawn edges");
    let capped = folder.ok("tilewright stack picture.txt --piece 2x2 --max-sheets 1");
    has(&capped, "needs at least 2 sheets, and `max_sheets` is 1");
    folder.refuses("printf ' _ _\\n|___|' | tilewright stack - --piece 2x2", "input:2:3: no edge");
}

#[test]
fn a_list_of_sheets_draws_its_picture() {
    let folder = with_picture();
    let draw = "tilewright draw --board 3x3 --piece 2x2";
    folder.write("sheets.txt", "# bottom first\n2x2 0,0\n1,1 ##/##\n");
    let closed = TWO_SQUARES.replace('\n', "#\n");
    assert_eq!(folder.ok(&format!("{draw} --sheets sheets.txt")), closed);
    folder.ok(&format!("{draw} --sheets sheets.txt -o puzzle.json"));
    folder.ok("tilewright stack puzzle.json -o answer.json");
    assert_eq!(folder.ok(&format!("{draw} answer.json")), closed);
    for (line, cause) in [
        ("2x2 2,2", "outside the grid of 3x3"),
        ("3x3 0,0", "is no piece"),
        ("2x2 0,0 ####", "outside the grid"),
        ("2x2 0,0 ##/#.", "has 3 cells"),
        ("2x2 a,0", "expected a row"),
        ("2x2", "expected a sheet"),
    ] {
        folder.refuses(&format!("echo '{line}' | {draw} --sheets -"), cause);
    }
}

#[test]
fn verify_replays_a_stack_and_holds_it_to_its_claims() {
    let folder = with_picture();
    let answer = folder.json("tilewright stack picture.txt --piece 2x2 --json");
    let verify = |status, answer: &serde_json::Value, flags: &str| {
        folder.write("answer.json", answer.to_string());
        folder.exits(status, &format!("tilewright verify picture.txt answer.json --piece {flags}"))
    };
    has(&verify(0, &answer, "2x2"), "a stack of 2 sheets that draws the picture");
    has(&verify(1, &answer, "2x2:1"), "its count is 1");
    has(&verify(1, &answer, "2x2 --min-count 3"), "its min_count is 3");
    has(&verify(1, &answer, "2x2 --max-sheets 1"), "max_sheets is 1");
    let [bottom, top] = [0, 1].map(|at| &answer["placements"][at]);
    let bar = json!({"piece": "2x2", "cells": [[0, 0], [0, 1], [0, 2], [1, 0]]});
    for (key, value, cause) in [
        ("placements", json!([top, bottom]), "the picture has the edge above cell [1, 1]"),
        ("placements", json!([top]), "the picture has the edge above cell [0, 0]"),
        ("placements", json!([bar, bottom, top]), "does not have the shape"),
        ("value", json!(1), "the stated value is 1"),
        ("bound", json!(3), "below the stated bound"),
        ("bound", json!(1), "the status is optimal"),
        ("status", json!("feasible"), "equals the bound"),
        ("status", json!("impossible"), "yet it has placements"),
    ] {
        let mut forged = answer.clone();
        forged[key] = value;
        has(&verify(1, &forged, "2x2"), cause);
    }
}

#[test]
fn the_judge_allows_six_sheets_and_no_stray_stroke() {
    let folder = Folder::new();
    let case = |sheets: usize| {
        let corners = ["0,0", "0,1", "0,2", "1,0", "1,1", "1,2", "2,0"][..sheets].join("\n");
        folder.write("sheets.txt", corners);
        let drawing = folder.ok("tilewright draw --board 4x4 --piece 2x2 --sheets sheets.txt");
        // A script may still close the rows itself.
        if sheets == 6 { drawing.replace('\n', "#\n") } else { drawing }
    };
    let stray = case(1).replacen(" _ _ ", "__ _ ", 1);
    let cases = [case(0), case(6), case(7), stray].join("\n");
    let answers = "Case 1: Yes\nCase 2: Yes\nCase 3: No\nCase 4: No\n";
    for input in [format!("{cases}0\nnot read"), format!("Title\n{cases}").replace('\n', " \r\n")] {
        folder.write("input.txt", input);
        let run = folder.run("tilewright judge uva12113 < input.txt");
        assert_eq!((run.status, &*run.stdout), (Some(0), answers));
        has(&run.stderr, "case 4, line ");
    }
    has(&folder.ok("tilewright judge uva12113 input.txt --case 3 --show"), "at least 7 sheets");

    folder.write("cut.txt", case(1) + &case(1)[..22]);
    let run = folder.run("tilewright judge uva12113 cut.txt");
    assert_eq!((run.status, &*run.stdout), (Some(2), "Case 1: Yes\n"));
    has(&run.stderr, "case 2: the picture ends after 2 of its 5 rows");
}

#[test]
fn lines_may_be_drawn_in_other_characters() {
    let folder = with_picture();
    let boxes = "┌───────┐\n│       │\n│   ┌───┴───┐\n│   │       │\n└───┤       │\n    │       │\n    └───────┘\n";
    let pluses = "A title\n  +---+---+\n  |       |\n  +   +---+---+\n  |   |       |\n  +---+       +\n      |       |\n      +---+---+\n";
    let small = "┌───┐\n│ ┌─┴─┐\n└─┤   │\n  └───┘\n";
    let export =
        |name: &str| folder.run(&format!("tilewright export {name} --piece 2x2 --to json"));
    for (drawing, note) in [(boxes, ""), (pluses, ""), (small, "read a cell as 1x2 characters")] {
        folder.write("other.txt", drawing);
        assert_eq!(export("other.txt").stdout, export("picture.txt").stdout, "{drawing}");
        assert!(export("other.txt").stderr.contains(note));
    }
    folder.write("square.txt", "+-+-+\n|   |\n+-+-+\n");
    has(&folder.ok("tilewright stack square.txt --piece 2x2 --cell-size 1x2"), "1 sheet, optimal");
    folder.write("broken.txt", "+---+\n|   |\n+- -+\n");
    folder.refuses(
        "tilewright stack broken.txt --piece 1x1",
        "broken.txt:3:2: this line does not run",
    );
    folder
        .refuses("tilewright stack picture.txt --piece 2x2 --cell-size 1x2", "--cell-size is for");
}

#[test]
fn letters_give_their_order_however_they_are_saved() {
    let folder = Folder::new();
    for (drawing, order) in [
        ("1 1 0 0\n1 2 2 0\n0 2 3 3\n0 0 3 3\n", "1 2 3"),
        ("4 4\n1100\n1220\n0233\n0033\n", "1 2 3"),
        ("My sheets\n9,9,,\n9,10,10,\n,10,red,red\n,,red,red\n", "9 10 red"),
        ("Two words,,,\n1e+00,１,0,0\n1,2,2,0\n0,2,3,3\n0,0,3,3\n  \n", "1 2 3"),
        ("1.0;1.0;0.0;0.0\r\n1;2;2;0\r\n\r\n0;2;3;3\r\n0;0;3;3", "1 2 3"),
    ] {
        folder.write("p.txt", drawing);
        let flags = "p.txt --piece 2x2 --free 0";
        has(
            &folder.ok(&format!("tilewright stack {flags} -o a.json -o a.svg")),
            &format!("bottom first: {order}\n"),
        );
        has(&folder.ok(&format!("tilewright verify {flags} a.json")), "Legal");
    }
    for (drawing, cause) in [
        ("AA\nA\nBB\n", "p.txt:2:1: ragged"),
        ("A\nAB\nAB\n", "p.txt:1:1: ragged"),
        ("A*\n", "p.txt:1:2: unknown mark"),
    ] {
        folder.write("p.txt", drawing);
        folder.refuses("tilewright stack p.txt --sheet-shape rectangle", cause);
    }
    folder.refuses("echo AB | tilewright stack -", "--sheet-shape rectangle");
    with_picture()
        .refuses("tilewright stack picture.txt --piece 2x2 --all", "only a picture of letters");
}

#[test]
fn an_impossible_picture_of_letters_names_the_cells_or_the_cycle() {
    let stack = |rows: &str, shape| {
        Folder::new()
            .json(&format!("printf '{rows}' | tilewright stack - --sheet-shape {shape} --json"))
    };
    let cycle = stack("ABAB", "rectangle");
    assert_eq!(
        cycle["reason"],
        "the sheets would lie in a cycle: B under A at [0, 2], A under B at [0, 1]"
    );
    assert_eq!(stack("A.A", "rectangle")["reason_cells"].to_string(), "[[0,1]]");
    has(
        stack("AAA\\nAAA\\nAAA", "frame")["reason"].as_str().unwrap(),
        "no frame covers all cells of A",
    );
}
