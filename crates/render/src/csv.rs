//! An answer as a table for a spreadsheet.

use std::collections::HashMap;

use tilewright_model::{Answer, Placement, Puzzle};

use crate::load::{bottom_up, extent, rounded};
use crate::names::safe_name;
use crate::sheets::Kinds;

/// One row for each placement, bottom first or in loading order, numbered as in a picture to scale. Lengths are in the
/// board's unit. Unless all pieces are boxes, a column has the cells.
pub fn csv(puzzle: &Puzzle, answer: &Answer) -> String {
    let axes = 2 + usize::from(puzzle.board().is_3d());
    let has_cells =
        !puzzle.board().is_plain() || !puzzle.pieces().iter().all(|piece| piece.shape().is_box());
    let mut head = [
        &["number", "piece"],
        &["row", "column", "layer"][..axes],
        &["rows", "columns", "layers"][..axes],
    ]
    .concat();
    head.extend(puzzle.unit().map(|_| "unit").into_iter().chain(has_cells.then_some("cells")));
    head.extend(puzzle.letters().map(|_| "letter"));
    let weights: HashMap<_, _> =
        puzzle.pieces().iter().filter_map(|it| Some((it.name(), it.weight()?))).collect();
    head.extend((!weights.is_empty()).then_some("weight"));
    let has_boards = !answer.boards().is_empty();
    head.extend(["board", "kind"].into_iter().filter(|_| has_boards));
    let row = |(placement, number): (&Placement, u64)| {
        let mut fields = vec![number.to_string(), text(placement.piece())];
        fields.extend(
            extent(placement).iter().flat_map(|lengths| &lengths[..axes]).map(f64::to_string),
        );
        fields.extend(puzzle.unit().map(str::to_owned));
        let cells =
            placement.cells().iter().map(|cell| format!("{:?}", &cell.coordinates()[..axes]));
        fields.extend(has_cells.then(|| text(&cells.collect::<Vec<_>>().join(" "))));
        fields.extend(puzzle.letters().map(|_| text(placement.letter().unwrap_or_default())));
        let weight = weights.get(placement.piece()).map(f64::to_string);
        fields.extend((!weights.is_empty()).then(|| weight.unwrap_or_default()));
        if has_boards {
            let board = placement.board().unwrap_or(0) as usize;
            fields.extend([
                (board + 1).to_string(),
                text(answer.boards().get(board).map_or("", String::as_str)),
            ]);
        }
        fields.join(",") + "\r\n"
    };
    let mut placements = match puzzle.picture().is_some() || puzzle.is_load() {
        true => answer.placements().iter().collect(),
        false => bottom_up(answer.placements()),
    };
    placements.sort_by_key(|it| it.board());
    let mut table = head.join(",") + "\r\n";
    // The boxes of a load are numbered board by board, as in its pictures.
    let runs = placements.chunk_by(|a, b| !puzzle.is_load() || a.board() == b.board());
    table.extend(runs.flat_map(|run| run.iter().copied().zip(1..)).map(row));
    marked(table)
}

/// One row for each cut, in the order of sawing. `offset` is measured from the edge of the cut's own
/// panel, as a saw's fence is set; the other lengths are measured on the whole board.
pub fn cuts_csv(puzzle: &Puzzle, answer: &Answer) -> String {
    let mut table =
        "board,kind,cut,across,offset,at,from,to,panel length,panel width,unit\r\n".to_owned();
    let kinds = Kinds::of(puzzle, answer);
    for sheet in kinds.iter().flat_map(|kinds| kinds.each(answer)) {
        for ((cut, panel), number) in sheet.cuts.iter().zip(sheet.sawn().0).zip(1..) {
            let (axis, [length, width]) =
                (usize::from(cut.axis.min(1)), panel.map(|[start, end]| end - start));
            let lengths = [cut.at - panel[axis][0], cut.at, cut.from, cut.to, length, width]
                .map(rounded)
                .join(",");
            let (board, kind, side) =
                (sheet.numbers[0], text(sheet.kind.name()), ["length", "width"][axis]);
            table += &format!(
                "{board},{kind},{number},{side},{lengths},{}\r\n",
                puzzle.unit().unwrap_or_default()
            );
        }
    }
    marked(table)
}

fn marked(mut table: String) -> String {
    // Without the mark, Excel reads other letters as those of its own code page.
    if !table.is_ascii() {
        table.insert(0, '\u{feff}');
    }
    table
}

/// In quotes, and behind an apostrophe if a spreadsheet would take it for a formula, a number or a date.
fn text(name: &str) -> String {
    let name = safe_name(name);
    let is_formula = name.trim_start().starts_with(['=', '+', '-', '@']);
    let is_figure = name.contains(|it: char| it.is_ascii_digit())
        && name.chars().all(|letter| letter.is_ascii_digit() || " .,:/-+%$()eE".contains(letter))
        && !name.starts_with(['e', 'E']);
    let is_truth = ["true", "false"].iter().any(|word| word.eq_ignore_ascii_case(&name));
    let guard = if is_formula || is_figure || is_truth { "'" } else { "" };
    format!("\"{guard}{}\"", name.replace('"', "\"\""))
}
