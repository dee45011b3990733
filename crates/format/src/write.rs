//! A puzzle as TOML or JSON, which reads back to an equal puzzle.

use std::collections::HashMap;

use serde::Serialize;
use tilewright_model::boxes::{Boxing, Region};
use tilewright_model::{
    Board, Cell, Fit, Grid, Letters, Mark, Maximize, Picture, Piece, Puzzle,
    version::FORMAT_VERSION,
};

/// The two ways to write the keys of a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    /// For people.
    Toml,
    /// For programs.
    Json,
}

/// The text of a puzzle file. Every piece is drawn or has its size, so the file needs no built-in one.
pub fn write_puzzle(puzzle: &Puzzle, title: Option<&str>, syntax: Syntax) -> String {
    let keys = top_keys(puzzle, title);
    match syntax {
        Syntax::Toml => toml_table(&keys),
        Syntax::Json => json(&Value::Table(keys), "") + "\n",
    }
}

enum Value {
    /// Written alike in TOML and JSON.
    Plain(String),
    Text(String),
    Rows(Vec<String>),
    Layers(Vec<Value>),
    Table(Keys),
    Tables(Vec<Value>),
}

type Keys = Vec<(&'static str, Value)>;

/// A number, a word of ours, or lists of numbers.
fn plain(value: impl Serialize) -> Value {
    let text = serde_json::to_string(&value).expect("numbers, lists and unit variants are JSON");
    Value::Plain(text.replace(',', ", "))
}

fn present<const N: usize>(keys: [(&'static str, Option<Value>); N]) -> Keys {
    keys.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
}

fn top_keys(puzzle: &Puzzle, title: Option<&str>) -> Keys {
    // What all pieces share goes at the top, where a flag can replace it.
    let (pieces, board) = (puzzle.pieces(), puzzle.board());
    let orient = pieces.first().map(Piece::orient);
    let shared_orient = pieces.iter().all(|piece| Some(piece.orient()) == orient);
    let sized = puzzle.boxing().filter(|boxing| !boxing.lists_cells);
    let piece_tables =
        pieces.iter().map(|piece| Value::Table(piece_keys(piece, !shared_orient, sized)));
    let pins = puzzle.pins().iter().map(|pin| {
        let place = match sized.and_then(|boxing| Some((boxing, boxing.region(pin, 1)?))) {
            Some((boxing, region)) => extent_keys(region, boxing),
            None => vec![("cells", cell_list(pin.cells().iter().copied(), board))],
        };
        Value::Table(
            [("piece", Value::Text(pin.piece().to_owned()))].into_iter().chain(place).collect(),
        )
    });
    let board_keys = || sized.map_or_else(|| board_keys(board), |boxing| room_keys(puzzle, boxing));
    let gap = |boxing: Boxing| Value::Text(boxing.measure.text(&[puzzle.gap().into()]));
    let picture = |picture: &Picture| match puzzle.letters() {
        Some(letters) => Value::Table(vec![("letters", Value::Rows(letter_rows(letters)))]),
        None => Value::Table(vec![("edges", Value::Rows(picture.to_rows()))]),
    };
    let fit = |fit: Fit| {
        Value::Table(vec![
            ("square", plain(fit.square)),
            ("exact", plain(fit.exact)),
            ("box", plain(fit.is_box)),
        ])
    };
    present([
        ("version", Some(plain(FORMAT_VERSION))),
        ("title", title.map(|title| Value::Text(title.to_owned()))),
        ("grid", (board.grid() != Grid::Square).then(|| plain(board.grid()))),
        ("orient", orient.filter(|_| shared_orient).map(plain)),
        ("spacing", puzzle.spacing().map(plain)),
        ("gap", puzzle.spacing().and(sized).map(gap)),
        ("symmetry", puzzle.symmetry().map(plain)),
        ("maximize", (puzzle.maximize() != Maximize::default()).then(|| plain(puzzle.maximize()))),
        ("minimize", puzzle.minimize().map(plain)),
        ("cover", puzzle.cover().then(|| plain(true))),
        ("in_plane", puzzle.in_plane().then(|| plain(true))),
        ("color_pairs", puzzle.color_pairs().map(plain)),
        ("max_holes", puzzle.max_holes().map(plain)),
        ("max_sheets", puzzle.max_sheets().map(plain)),
        ("sheet_shape", puzzle.sheet_shape().map(plain)),
        ("fit", puzzle.fit().map(fit)),
        (
            "board",
            (puzzle.picture().is_none() && puzzle.fit().is_none())
                .then(|| Value::Table(board_keys())),
        ),
        ("picture", puzzle.picture().map(picture)),
        ("piece", orient.map(|_| Value::Tables(piece_tables.collect()))),
        ("pin", (!puzzle.pins().is_empty()).then(|| Value::Tables(pins.collect()))),
    ])
}

/// A lone longer label is closed by a comma, or it would be read as several cells.
fn letter_rows(letters: &Letters) -> Vec<String> {
    let width = letters.names().iter().map(|name| name.chars().count()).max().unwrap_or(1);
    let end = if width > 1 && letters.columns() == 1 { "," } else { "" };
    let row = |row| {
        let label = |column| {
            format!("{:>1$}", letters.at(Cell::new(row, column)).unwrap_or("."), width.min(4))
        };
        let labels: Vec<_> = (0..letters.columns() as i32).map(label).collect();
        labels.join(if width > 1 { " " } else { "" }) + end
    };
    (0..letters.rows() as i32).map(row).collect()
}

fn cell_list(cells: impl Iterator<Item = Cell>, board: &Board) -> Value {
    let axes = |cell: Cell| if board.is_3d() || cell.layer() != 0 { 3 } else { 2 };
    plain(cells.map(|cell| cell.coordinates()[..axes(cell)].to_vec()).collect::<Vec<_>>())
}

fn board_keys(board: &Board) -> Keys {
    let mut keys = if has_drawing(board.grid(), board.size()) {
        drawn_keys(board)
    } else {
        listed_keys(board)
    };
    keys.extend(board.wrap().map(|wrap| ("wrap", plain(wrap))));
    keys.extend(board.labels().next().map(|_| ("labels", label_rows(board))));
    keys
}

/// Each is closed by a semicolon, the one mark that no label has.
fn label_rows(board: &Board) -> Value {
    let (labels, [rows, columns, _]) = (HashMap::<_, _>::from_iter(board.labels()), board.size());
    let line = |cells: &[Cell]| {
        let cells = cells.iter().filter(|&&cell| board.geometry().has(cell));
        let words = Vec::from_iter(cells.map(|cell| labels.get(cell).copied().unwrap_or(".")));
        string(&(words.join("; ") + ";"))
    };
    let list = |items: &[String]| format!("[{}]", items.join(", "));
    let lines = Vec::from_iter(Vec::from_iter(board.cells()).chunks(columns).map(line));
    let layers = Vec::from_iter(lines.chunks(rows).map(list));
    Value::Plain(if board.is_3d() { list(&layers) } else { layers.concat() })
}

/// A lone row or column of hexagons cannot show where its box ends.
fn has_drawing(grid: Grid, [rows, columns, _]: [usize; 3]) -> bool {
    grid.unit() == 1 && (grid != Grid::Hex || rows.min(columns) > 1)
}

fn listed_keys(board: &Board) -> Keys {
    let optional = || board.free_cells().filter(|&cell| board.mark(cell) == Mark::Optional);
    let each = |number: &dyn Fn(Cell) -> u32| plain(Vec::from_iter(board.free_cells().map(number)));
    present([
        ("cells", Some(cell_list(board.free_cells(), board))),
        ("optional", optional().next().map(|_| cell_list(optional(), board))),
        ("last", board.cells().last().map(plain)),
        ("colors", board.has_colors().then(|| each(&|cell| board.color(cell).into()))),
        ("values", board.has_values().then(|| each(&|cell| board.value(cell)))),
    ])
}

fn drawn_keys(board: &Board) -> Keys {
    let is_all = |mark| board.cells().all(|cell| board.mark(cell) == mark);
    let ([rows, columns, layers], geometry) = (board.size(), board.geometry());
    let depth = if board.is_3d() { format!("x{layers}") } else { String::new() };
    let size = ("size", Value::Text(format!("{rows}x{columns}{depth}")));
    let mut keys = if is_all(Mark::Free) {
        vec![size]
    } else if is_all(Mark::Blocked) && board.grid() != Grid::Hex {
        // A drawing with no free cell is refused as a slip.
        vec![size, ("block", cell_list(board.cells(), board))]
    } else {
        vec![shape_key(board.size(), |cell| match board.mark(cell) {
            Mark::Free => '.',
            Mark::Optional => '?',
            _ if geometry.has(cell) => '#',
            _ => ' ',
        })]
    };
    let color = |cell| geometry.has(cell).then(|| board.color(cell));
    keys.extend(board.has_colors().then(|| colors_key(board.size(), board.grid(), color)));
    keys.extend(board.has_values().then(|| {
        let cells: Vec<_> = board.cells().collect();
        let line = |cells: &[Cell]| {
            Vec::from_iter(cells.iter().filter(|&&it| geometry.has(it)).map(|&it| board.value(it)))
        };
        let lines: Vec<_> = cells.chunks(columns).map(line).collect();
        (
            "values",
            if board.is_3d() { plain(Vec::from_iter(lines.chunks(rows))) } else { plain(lines) },
        )
    }));
    keys
}

/// A piece with layers keeps them on a flat board, where it fits nowhere.
fn size_key(size: [i64; 3], boxing: Boxing) -> (&'static str, Value) {
    let mut text = boxing.measure.text(&size[..boxing.axes()]);
    if !boxing.in_3d && size[2] != 1 {
        text += &format!("x{}", size[2]);
    }
    ("size", Value::Text(text))
}

fn extent_keys(region: Region, boxing: Boxing) -> Keys {
    let (measure, at) = (boxing.measure, &region.at[..boxing.axes()]);
    let bare = at.iter().map(|&at| measure.unit.decimal(at as u128 * measure.cell));
    let at = match bare.collect::<Option<Vec<_>>>() {
        Some(numbers) => Value::Plain(format!("[{}]", numbers.join(", "))),
        None => Value::Text(measure.text(at)),
    };
    vec![("at", at), size_key(region.size, boxing)]
}

fn room_keys(puzzle: &Puzzle, boxing: Boxing) -> Keys {
    let obstacles = puzzle.obstacles().iter().map(|&it| Value::Table(extent_keys(it, boxing)));
    let mut keys = vec![size_key(puzzle.board().region().size, boxing)];
    keys.extend((obstacles.len() > 0).then(|| ("obstacles", Value::Tables(obstacles.collect()))));
    keys
}

fn piece_keys(piece: &Piece, with_orient: bool, sized: Option<Boxing>) -> Keys {
    let shape = piece.shape();
    let color = |cell| shape.cells().binary_search(&cell).ok().map(|at| shape.colors()[at]);
    let group = |&[group, copies]: &[u32; 2]| match copies {
        u32::MAX => serde_json::json!(group),
        _ => serde_json::json!([group, copies]),
    };
    let mut keys = present([
        ("name", Some(Value::Text(piece.name().to_owned()))),
        ("count", piece.count().map(plain)),
        ("min_count", (piece.min_count() != 0).then(|| plain(piece.min_count()))),
        ("value", (piece.value() != 1).then(|| plain(piece.value()))),
        ("cost", (piece.cost() != 1).then(|| plain(piece.cost()))),
        (
            "group",
            (!piece.groups().is_empty())
                .then(|| plain(Vec::from_iter(piece.groups().iter().map(group)))),
        ),
        ("orient", with_orient.then(|| plain(piece.orient()))),
    ]);
    if let Some(boxing) = sized {
        keys.push(size_key(Region::of_size(shape.size()).size, boxing));
        return keys;
    }
    let (grid, is_colored) = (shape.grid(), shape.colors().iter().any(|&color| color != 0));
    if !has_drawing(grid, shape.size()) {
        keys.push(("cells", plain(shape.cells())));
        keys.extend(is_colored.then(|| ("colors", plain(shape.colors()))));
        return keys;
    }
    keys.push(shape_key(shape.size(), |cell| match color(cell) {
        Some(_) => '#',
        None if grid.has(cell) => '.',
        None => ' ',
    }));
    let color = |cell| grid.has(cell).then(|| color(cell).unwrap_or(0));
    keys.extend(is_colored.then(|| colors_key(shape.size(), grid, color)));
    keys
}

fn shape_key(size: [usize; 3], mark: impl Fn(Cell) -> char) -> (&'static str, Value) {
    (if size[2] > 1 { "layers" } else { "shape" }, drawing(size, |row| row.map(&mark).collect()))
}

/// `color` is none between hexagons, which gives their rows a drawing's spaces.
fn colors_key(
    size: [usize; 3],
    grid: Grid,
    color: impl Fn(Cell) -> Option<u8>,
) -> (&'static str, Value) {
    let row = |cells: &mut dyn Iterator<Item = Cell>| {
        let word = |color| match color {
            None => " ".to_owned(),
            Some(0) => ".".to_owned(),
            Some(color) => format!("{color}"),
        };
        let words: Vec<_> = cells.map(&color).map(word).collect();
        words.join(if grid == Grid::Hex || words.iter().all(|word| word.len() == 1) {
            ""
        } else {
            " "
        })
    };
    ("colors", drawing(size, row))
}

fn drawing(size: [usize; 3], row: impl Fn(&mut dyn Iterator<Item = Cell>) -> String) -> Value {
    let [rows, columns, layers] = size.map(|side| side as i32);
    let layer = |layer| {
        let line = |at| row(&mut (0..columns).map(|column| Cell::in_layer(at, column, layer)));
        Value::Rows((0..rows).map(line).collect())
    };
    if layers == 1 { layer(0) } else { Value::Layers((0..layers).map(layer).collect()) }
}

/// A string in quotes that TOML and JSON read alike, with no control character left in it.
pub fn string(text: &str) -> String {
    let escaped = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        _ if crate::text::is_unsafe(c) => format!("\\u{:04x}", c as u32),
        _ => c.to_string(),
    };
    format!("\"{}\"", text.chars().map(escaped).collect::<String>())
}

fn toml_table(keys: &Keys) -> String {
    let entry = |(key, value): &(&str, Value)| match value {
        Value::Table(keys) => format!("\n[{key}]\n{}", toml_table(keys)),
        Value::Tables(tables) => {
            let path = if *key == "obstacles" { "board.obstacles" } else { key };
            tables.iter().map(|table| format!("\n[[{path}]]\n{}", toml_value(table))).collect()
        }
        // Editors strip the trailing spaces that are a picture's margin, unless quotes close them.
        Value::Rows(_) if *key == "edges" => format!("{key} = {}\n", json(value, "")),
        _ => format!("{key} = {}\n", toml_value(value)),
    };
    keys.iter().map(entry).collect()
}

fn toml_value(value: &Value) -> String {
    match value {
        Value::Plain(text) => text.clone(),
        Value::Text(text) => string(text),
        Value::Rows(rows) => format!("\"\"\"\n{}\n\"\"\"", rows.join("\n")),
        Value::Layers(items) | Value::Tables(items) => {
            format!("[{}]", items.iter().map(toml_value).collect::<Vec<_>>().join(", "))
        }
        Value::Table(keys) => toml_table(keys),
    }
}

fn json(value: &Value, indent: &str) -> String {
    let inner = format!("{indent}  ");
    let block = |open: char, items: Vec<String>, close: char| {
        format!("{open}\n{inner}{}\n{indent}{close}", items.join(&format!(",\n{inner}")))
    };
    match value {
        Value::Plain(text) => text.clone(),
        Value::Text(text) => string(text),
        Value::Rows(rows) => block('[', rows.iter().map(|row| format!("\"{row}\"")).collect(), ']'),
        Value::Layers(items) | Value::Tables(items) => {
            block('[', items.iter().map(|item| json(item, &inner)).collect(), ']')
        }
        Value::Table(keys) => {
            let entry =
                |(key, value): &(&str, Value)| format!("\"{key}\": {}", json(value, &inner));
            block('{', keys.iter().map(entry).collect(), '}')
        }
    }
}
