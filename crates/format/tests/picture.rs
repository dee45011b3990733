//! Drawings as people save them.

use tilewright_format::picture::{from_bare, from_rows};

const ROWS: [&str; 4] = [" _ _   ", "|  _|_ ", "|_|   |", "  |_ _|"];

fn each_row(change: impl Fn(&str) -> String) -> String {
    ROWS.map(change).join("\n")
}

#[test]
fn rows_come_back_as_drawn() {
    let picture = from_rows(&ROWS).unwrap();
    assert_eq!((picture.rows(), picture.columns()), (3, 3));
    assert_eq!(picture.to_rows(), ROWS);
}

#[test]
fn reworked_drawings_are_the_same_picture() {
    let plain = ROWS.join("\n");
    for text in [
        format!("\n\n{plain}\n\n \n"),
        format!("Two sheets (my_file)\n{plain}"),
        format!("# Case 1\n\n{plain}\n"),
        plain.replace('\n', "\r\n"),
        plain.replace(' ', "\u{a0}"),
        each_row(|row| row.trim_end().to_owned()),
        each_row(|row| format!("{row} ")),
        each_row(|row| format!("{row}#")) + "\n0\n",
        each_row(|row| format!(" {row}")),
        each_row(|row| format!("\t{row}")),
    ] {
        assert_eq!(from_bare(&text), from_rows(&ROWS), "{text}");
    }
}

#[test]
fn margins_are_kept() {
    let rows = ["       ", "   _   ", "  |_|  ", "       "];
    assert_eq!(from_bare(&rows.join("\n")).unwrap().to_rows(), rows);
    assert_eq!(from_bare(&(rows.join("#\n") + "#")).unwrap().to_rows(), rows);
    let trimmed = from_rows(&rows.map(str::trim_end)).unwrap();
    assert_eq!(trimmed.to_rows(), rows.map(|row| &row[..5]));
}

#[test]
fn a_stray_stroke_is_named_by_its_place() {
    for (text, row, column, cause) in [
        ("title\n\n _ _\n|___|", 3, 2, "`_`"),
        ("  _ _\n | | |\n |_||", 2, 4, "`|`"),
        ("|_|\n|_|", 0, 0, "first row"),
        (" _ x _\n|_|", 0, 3, "'x'"),
        (" _\n|\t|", 1, 1, "tab"),
        ("", 0, 0, "two rows"),
        ("\n\ntitle\n", 3, 0, "two rows"),
    ] {
        let fault = from_bare(text).unwrap_err();
        assert_eq!((fault.row, fault.column), (row, column), "{text}");
        assert!(fault.cause.contains(cause), "{}", fault.cause);
    }
    assert_eq!(from_rows(&["  _", " |_|"]).unwrap_err().column, 2);
}
