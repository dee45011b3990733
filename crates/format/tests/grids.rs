//! Drawings and lists on the other grids.

mod common;

use common::{assert_refused, board_text, read};

fn on(grid: &str, drawing: &str) -> Result<String, String> {
    let flags = [("grid", grid), ("board", "f.txt"), ("piece", "#")];
    read(None, &flags, drawing).map(|it| board_text(it.puzzle().board()))
}

#[test]
fn hexagons_are_read_however_they_were_typed() {
    for drawing in [". . .\n . #", "   . . .\r\n    . #  \r\n", "The island\n\n. . .\n . #\n\n"] {
        assert_eq!(on("hex", drawing).unwrap(), ".#.#./#.###", "{drawing:?}");
    }
}

#[test]
fn a_cell_off_the_grid_is_pointed_at() {
    assert_refused(on("hex", ". . .\n . ..\n. . ."), "f.txt:2:5: this is off the grid");
    assert_refused(on("rhombic", ".."), "has no drawings");
    let listed = |grid, cells| {
        read(Some(&format!("grid = '{grid}'\nboard.cells = {cells}")), &[("piece", "1x1")], "")
    };
    assert_refused(listed("hex", "[[0, 0], [0, 1]]"), "p:2:24: ");
    assert_refused(listed("rhombic", "[[0, 1, 2], [0, 0, 0]]"), "p:2:27: ");
    assert_refused(listed("triangle", "[[0, 0], [0, 0]]"), "listed twice");
}

#[test]
fn edges_that_cannot_meet_are_refused() {
    let flags = [("grid", "hex"), ("board", "3x4"), ("piece", "#"), ("wrap", "top-bottom")];
    assert_refused(read(None, &flags, ""), "only if the rows are a multiple of 2, and there are 3");
}
