//! A puzzle as TOML or JSON, which reads back to an equal puzzle.

use std::collections::HashMap;

use serde::Serialize;
use tilewright_model::boxes::{Boxing, Measure, Region};
use tilewright_model::version::FORMAT_VERSION;
use tilewright_model::{
    Board, BoardKind, Cell, Fit, Frame, Grid, Letters, Mark, Piece, Placement, PlacementLimit,
    Puzzle, Rule,
};
use toml::{Table, Value};

use crate::table::{BOARD_KEYS, Effect, FIT_KEYS, Key, PIECE_KEYS, TOP_KEYS, Type};
use crate::text::is_unsafe;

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
    let sized = puzzle.boxing().or(puzzle.fit_boxing()).filter(|boxing| !boxing.lists_cells);
    let keys = Writer { puzzle, sized, syntax }.top(title);
    if syntax == Syntax::Json {
        return json(&keys.into(), "") + "\n";
    }
    let text = toml::to_string(&keys).expect("TOML holds any table");
    // The crate escapes control characters in ASCII alone.
    let safe = |token: toml_parser::lexer::Token| {
        let written = &text[token.span().start()..token.span().end()];
        match written.contains(|it| it != '\n' && is_unsafe(it)).then(|| written.parse()) {
            Some(Ok(Value::String(text))) => string(&text),
            _ => written.to_owned(),
        }
    };
    toml_parser::Source::new(&text).lex().map(safe).collect()
}

/// A string in quotes that TOML and JSON read alike, with no control character left in it.
pub fn string(text: &str) -> String {
    let escape = |it| if is_unsafe(it) { format!("\\u{:04x}", it as u32) } else { it.into() };
    serde_json::json!(text).to_string().chars().map(escape).collect()
}

/// Lists of numbers stay on one line, and are written alike in TOML and JSON.
fn json(value: &Value, indent: &str) -> String {
    let inner = format!("{indent}  ");
    let block = |open, items: Vec<String>, close| {
        format!("{open}\n{inner}{}\n{indent}{close}", items.join(&format!(",\n{inner}")))
    };
    let entry = |(key, it): (&String, _)| format!("{}: {}", string(key), json(it, &inner));
    let is_text = |it: &Value| it.is_str() || it.is_table() || it.get(0).is_some_and(Value::is_str);
    match value {
        Value::String(text) => string(text),
        Value::Table(keys) => block('{', keys.iter().map(entry).collect(), '}'),
        Value::Array(items) if items.iter().any(is_text) => {
            block('[', items.iter().map(|it| json(it, &inner)).collect(), ']')
        }
        _ => value.to_string(),
    }
}

/// `None` for what TOML lacks: no value.
fn plain(value: impl Serialize) -> Option<Value> {
    Value::try_from(value).ok()
}

fn present<const N: usize>(keys: [(&str, Option<Value>); N]) -> Table {
    keys.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?))).collect()
}

fn tables(tables: impl Iterator<Item = Table>) -> Option<Value> {
    Some(Vec::from_iter(tables)).filter(|it| !it.is_empty()).map(Value::from)
}

struct Writer<'a> {
    puzzle: &'a Puzzle,
    /// Set where boxes are written by their sizes.
    sized: Option<Boxing>,
    syntax: Syntax,
}

impl Writer<'_> {
    fn top(&self, title: Option<&str>) -> Table {
        let (puzzle, pieces, grid) =
            (self.puzzle, self.puzzle.pieces(), self.puzzle.board().grid());
        // What all pieces share goes at the top, where a flag can replace it.
        let orient = pieces.first().map(Piece::orient);
        let orient = orient.filter(|&it| pieces.iter().all(|piece| piece.orient() == it));
        let pins = puzzle.pins().iter().map(|pin| {
            let mut keys = present([("piece", plain(pin.piece()))]);
            keys.extend(match self.sized.and_then(|it| Some((it, it.region(pin, 1)?))) {
                Some((boxing, region)) => extent(region, boxing),
                None => {
                    let listed = |cells: &[Cell]| {
                        cells.first().and(self.cells(cells.iter().copied(), puzzle.frame()))
                    };
                    present([("cells", listed(pin.cells())), ("reach", listed(pin.reach()))])
                }
            });
            keys
        });
        // Editors strip the trailing spaces that are a picture's margin, unless quotes close them.
        let picture = puzzle.picture().map(|picture| match puzzle.letters() {
            Some(letters) => present([("letters", Some(self.rows(letter_rows(letters))))]),
            None => present([("edges", plain(picture.to_rows()))]),
        });
        let kinds = puzzle
            .rules()
            .find_map(|rule| if let Rule::Boards(kinds) = rule { Some(kinds) } else { None });
        let has_board = picture.is_none() && puzzle.fit().is_none() && kinds.is_none();
        let mut keys = present([
            ("version", plain(FORMAT_VERSION)),
            ("title", plain(title)),
            ("grid", plain(grid).filter(|_| grid != Grid::Square)),
            ("orient", plain(orient)),
        ]);
        keys.extend(self.rules(TOP_KEYS, None));
        keys.extend(present([
            ("fit", puzzle.fit().map(|_| self.rules(FIT_KEYS, None).into())),
            ("board", has_board.then(|| self.board().into())),
            ("boards", tables(kinds.into_iter().flatten().map(|kind| self.kind(kind)))),
            ("picture", picture.map(Value::from)),
            ("piece", tables(pieces.iter().map(|piece| self.piece(piece, orient.is_some())))),
            ("pin", tables(pins)),
            ("limit", tables(puzzle.limits().iter().map(|limit| self.limit(limit)))),
        ]));
        keys
    }

    fn limit(&self, limit: &PlacementLimit) -> Table {
        let placement = |it: &Placement| {
            let cells = self.cells(it.cells().iter().copied(), Frame::default());
            present([("piece", plain(it.piece())), ("cells", cells)])
        };
        present([
            ("least", plain(limit.least()).filter(|_| limit.least() > 0 || limit.most().is_none())),
            ("most", plain(limit.most())),
            ("placements", Some(Vec::from_iter(limit.placements().iter().map(placement)).into())),
        ])
    }

    /// Those rows of a table whose values differ from their defaults.
    fn rules(&self, keys: &[Key], piece: Option<&Piece>) -> Table {
        let (puzzle, board) = (self.puzzle, Board::open(1, 1).expect("one cell is a board"));
        let blank = Puzzle::on_board(board).pieces(Piece::builtin("I1")).build().expect("so it is");
        let rule = |key: &Key| {
            let [own, usual] = match key.effect {
                Effect::Puzzle(_, get) => [puzzle, &blank].map(get),
                Effect::Piece(_, get) => [piece?, &blank.pieces()[0]].map(get),
                Effect::Board(_, get) => [puzzle.board(), blank.board()].map(get),
                Effect::Fit(_, get) => [&puzzle.fit()?, &Fit::default()].map(get),
                Effect::Own | Effect::Kept => return None,
            };
            let value = match (own.as_i64(), key.takes) {
                _ if own == usual => None,
                (Some(cells), Type::Length) => {
                    plain(self.sized.map_or(Measure::PLAIN, |it| it.measure).text(&[cells]))
                }
                _ => plain(own),
            };
            Some((key.name.to_owned(), value?))
        };
        keys.iter().filter_map(rule).collect()
    }

    fn cells(&self, cells: impl Iterator<Item = Cell>, frame: Frame) -> Option<Value> {
        let axes =
            |cell: Cell| if self.puzzle.board().is_3d() || cell.layer() != 0 { 3 } else { 2 };
        let numbers = |cell: Cell| cell.coordinates()[..axes(cell)].to_vec();
        plain(Vec::from_iter(cells.map(|cell| numbers(frame.outward(cell)))))
    }

    fn board(&self) -> Table {
        let (puzzle, board, origin) =
            (self.puzzle, self.puzzle.board(), self.puzzle.frame().origin);
        let mut keys = match self.sized {
            Some(boxing) => present([
                ("size", size(board.region().size, boxing)),
                ("obstacles", tables(puzzle.obstacles().iter().map(|&it| extent(it, boxing)))),
            ]),
            None if has_drawing(board.grid(), board.size()) => self.drawn(board),
            None => self.listed(board),
        };
        keys.extend(present([
            ("origin", plain(origin).filter(|_| origin != Cell::default())),
            ("labels", board.labels().next().and_then(|_| labels(board))),
        ]));
        keys.extend(self.rules(BOARD_KEYS, None));
        keys
    }

    fn kind(&self, kind: &BoardKind) -> Table {
        let puzzle = &self.puzzle.on_one(kind.board().clone()).expect("each kind makes a puzzle");
        let trim = self.sized.map_or(Measure::PLAIN, |it| it.measure).text(&[kind.trim().into()]);
        let mut keys = present([("name", plain(kind.name()))]);
        keys.extend(Writer { puzzle, ..*self }.board());
        keys.extend(present([
            ("count", plain(kind.count())),
            ("cost", plain(kind.cost()).filter(|_| kind.cost() != 1)),
            ("trim", plain(trim).filter(|_| kind.trim() > 0)),
            ("material", plain(kind.material())),
        ]));
        keys
    }

    fn listed(&self, board: &Board) -> Table {
        let optional = || board.free_cells().filter(|&cell| board.mark(cell) == Mark::Optional);
        let each =
            |number: &dyn Fn(Cell) -> u32| plain(Vec::from_iter(board.free_cells().map(number)));
        present([
            ("cells", self.cells(board.free_cells(), self.puzzle.frame())),
            ("optional", optional().next().and(self.cells(optional(), self.puzzle.frame()))),
            ("last", plain(board.cells().last())),
            ("colors", each(&|cell| board.color(cell).into()).filter(|_| board.has_colors())),
            ("values", each(&|cell| board.value(cell)).filter(|_| board.has_values())),
        ])
    }

    fn drawn(&self, board: &Board) -> Table {
        let is_all = |mark| board.cells().all(|cell| board.mark(cell) == mark);
        let has = |cell| board.geometry().has(cell);
        let mark = |cell| match board.mark(cell) {
            Mark::Free => '.',
            Mark::Optional => '?',
            _ if has(cell) => '#',
            _ => ' ',
        };
        let color = board.has_colors().then_some(|cell| has(cell).then(|| board.color(cell)));
        let mut keys = self.drawings(board.size(), board.grid(), mark, color);
        if is_all(Mark::Free) {
            keys.retain(|key, _| key == "colors");
            keys.extend(present([(
                "size",
                size(board.region().size, Boxing { in_3d: false, ..Boxing::CELLS }),
            )]));
        }
        keys.extend(present([
            // A drawing with no free cell is refused as a slip, unless its marks are named.
            ("solid", plain("#").filter(|_| is_all(Mark::Blocked))),
            (
                "values",
                board
                    .has_values()
                    .then(|| by_row(board, |row| Vec::from_iter(row.map(|it| board.value(it)))))
                    .flatten(),
            ),
        ]));
        keys
    }

    fn piece(&self, piece: &Piece, shares_orient: bool) -> Table {
        let (shape, grid) = (piece.shape(), piece.shape().grid());
        let mut keys = present([("name", plain(piece.name()))]);
        keys.extend(self.rules(PIECE_KEYS, Some(piece)));
        keys.retain(|key, _| key != "orient" || !shares_orient);
        let is_colored = || shape.colors().iter().any(|&color| color != 0);
        let both = piece.reach().first().and_then(|_| piece.shape_with_reach().ok());
        let drawn = both.as_ref().unwrap_or(shape);
        let color = |cell| drawn.cells().binary_search(&cell).ok().map(|at| drawn.colors()[at]);
        let is_reached = |cell| both.is_some() && color(cell) == Some(Piece::REACH_COLOR);
        let listed = |cells: &[Cell]| {
            cells.first().and(self.cells(cells.iter().copied(), self.puzzle.frame().of_shifts()))
        };
        keys.extend(match self.sized {
            Some(boxing) => present([("size", size(Region::of_size(shape.size()).size, boxing))]),
            None if has_drawing(grid, drawn.size()) => {
                let mark = |cell| match color(cell) {
                    Some(_) if is_reached(cell) => '*',
                    Some(_) => '#',
                    None if grid.has(cell) => '.',
                    None => ' ',
                };
                let own = |cell| color(cell).filter(|_| !is_reached(cell)).unwrap_or(0);
                let color = is_colored().then_some(|cell| grid.has(cell).then(|| own(cell)));
                self.drawings(drawn.size(), grid, mark, color)
            }
            None => present([
                ("cells", listed(shape.cells())),
                ("reach", listed(piece.reach())),
                ("colors", plain(shape.colors()).filter(|_| is_colored())),
            ]),
        });
        keys
    }

    /// A shape, and its colours if it has any. There is none between hexagons, which gives their rows a drawing's spaces.
    fn drawings(
        &self,
        size: [usize; 3],
        grid: Grid,
        mark: impl Fn(Cell) -> char,
        color: Option<impl Fn(Cell) -> Option<u8>>,
    ) -> Table {
        let [rows, columns, layers] = size.map(|side| side as i32);
        let drawing = |word: &dyn Fn(Cell) -> String| {
            let line = |row, layer| {
                let words = Vec::from_iter(
                    (0..columns).map(|column| word(Cell::in_layer(row, column, layer))),
                );
                words.join(if grid == Grid::Hex || words.iter().all(|it| it.len() == 1) {
                    ""
                } else {
                    " "
                })
            };
            let layer = |layer| self.rows((0..rows).map(|row| line(row, layer)).collect());
            if layers == 1 { layer(0) } else { Value::Array((0..layers).map(layer).collect()) }
        };
        let word = |color| match color {
            None => " ".to_owned(),
            Some(0) => ".".to_owned(),
            Some(color) => format!("{color}"),
        };
        present([
            (if layers > 1 { "layers" } else { "shape" }, Some(drawing(&|cell| mark(cell).into()))),
            ("colors", color.map(|color| drawing(&|cell| word(color(cell))))),
        ])
    }

    fn rows(&self, rows: Vec<String>) -> Value {
        if self.syntax == Syntax::Toml { (rows.join("\n") + "\n").into() } else { rows.into() }
    }
}

/// A lone row or column of hexagons cannot show where its box ends.
fn has_drawing(grid: Grid, [rows, columns, _]: [usize; 3]) -> bool {
    grid.unit() == 1 && (grid != Grid::Hex || rows.min(columns) > 1)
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

/// A list with an item for the cells of each row; in 3D, a list of such lists.
fn by_row<T: Serialize>(
    board: &Board,
    item: impl Fn(&mut dyn Iterator<Item = Cell>) -> T,
) -> Option<Value> {
    let row =
        |cells: &[Cell]| item(&mut cells.iter().copied().filter(|&it| board.geometry().has(it)));
    let rows = Vec::from_iter(Vec::from_iter(board.cells()).chunks(board.columns()).map(row));
    if board.is_3d() { plain(Vec::from_iter(rows.chunks(board.rows()))) } else { plain(rows) }
}

/// Each is closed by a semicolon, so that a row of one has a delimiter too.
fn labels(board: &Board) -> Option<Value> {
    let labels = HashMap::<_, _>::from_iter(board.labels());
    let word = |cell| match labels.get(&cell).copied().unwrap_or(".") {
        word if word.contains([';', '"']) => format!("\"{}\"", word.replace('"', "\"\"")),
        word => word.to_owned(),
    };
    by_row(board, |row| Vec::from_iter(row.map(word)).join("; ") + ";")
}

/// A piece with layers keeps them on a flat board, where it fits nowhere.
fn size(size: [i64; 3], boxing: Boxing) -> Option<Value> {
    let text = boxing.measure.text(&size[..boxing.axes()]);
    let height = if boxing.in_3d || size[2] == 1 { String::new() } else { format!("x{}", size[2]) };
    // A fourth decimal shows that the point does not part thousands.
    let side = |side: &str| {
        let number = side.trim_end_matches(char::is_alphabetic);
        let has_three = number.split_once('.').is_some_and(|(_, decimals)| decimals.len() == 3);
        format!("{number}{}{}", if has_three { "0" } else { "" }, &side[number.len()..])
    };
    plain(Vec::from_iter(text.split('x').map(side)).join("x") + &height)
}

fn extent(region: Region, boxing: Boxing) -> Table {
    let (measure, at) = (boxing.measure, &region.at[..boxing.axes()]);
    // A float holds 15 digits.
    let number = |&at: &i64| {
        measure
            .unit
            .decimal(at as u128 * measure.cell)
            .filter(|it| it.len() <= 15)?
            .parse::<Value>()
            .ok()
    };
    let numbers = at.iter().map(number).collect::<Option<_>>().map(Value::Array);
    present([("at", numbers.or(plain(measure.text(at)))), ("size", size(region.size, boxing))])
}
