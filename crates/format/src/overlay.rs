//! The command-line shorthand: flags that set the keys of a puzzle.

use std::{collections::BTreeSet, io, path::Path};

use tilewright_model::limits::{MAX_CELLS, MAX_COUNT};
use tilewright_model::{Cell, Maximize, Orient, Piece, Placement, Spacing, Symmetry, builtin};

use crate::draft::{self, Draft, Grid, PieceDraft, Stock};
use crate::drawing::{Drawing, Marks};
use crate::text::quoted;
use crate::{Line, Result, Source, decode, document};

/// Gives the bytes of a file that a flag names.
pub type Open<'a> = &'a dyn Fn(&str) -> io::Result<Vec<u8>>;

/// The flags that set keys, as they were typed. Each replaces its key, and those that may be
/// repeated add to it.
#[derive(Clone, Debug, Default)]
pub struct Overlay {
    /// A size such as `6x10`, a file, or rows such as `..#/...`.
    pub board: Option<String>,
    /// Each a name, a file, or rows such as `###/#..`; then perhaps `:5`, `:any`, `:2-5` or `:2-`.
    /// Naming a piece of the file or of the set changes its counts.
    pub pieces: Vec<String>,
    /// A built-in set, or a file with a letter for each piece.
    pub set: Option<String>,
    /// The default `orient`.
    pub orient: Option<Orient>,
    /// The default `count`: a number or `any`.
    pub count: Option<String>,
    /// The default `min_count`.
    pub min_count: Option<u32>,
    /// Cells to close, each `ROW,COL` or `ROW,COL,LAYER`.
    pub blocks: Vec<String>,
    /// Each `NAME:ROW,COL/ROW,COL/...`.
    pub pins: Vec<String>,
    /// The marks that mean an empty cell.
    pub free: Option<String>,
    /// The marks that mean a solid cell.
    pub solid: Option<String>,
    /// Which problem of a BurrTools file, from 1.
    pub problem: Option<usize>,
    /// The key `spacing`.
    pub spacing: Option<Spacing>,
    /// The key `symmetry`.
    pub symmetry: Option<Symmetry>,
    /// The key `maximize`.
    pub maximize: Option<Maximize>,
    /// The key `max_holes`.
    pub max_holes: Option<u32>,
    /// The key `max_sheets`.
    pub max_sheets: Option<u32>,
    /// Whether a bare drawing is a picture, whatever it looks like.
    pub expects_picture: bool,
}

fn source(flag: &str, value: Option<&String>) -> Option<Source> {
    value.map(|value| Source::flag(flag, value))
}

impl Overlay {
    pub(crate) fn marks(&self) -> Result<Marks> {
        let free = source("--free", self.free.as_ref());
        let solid = source("--solid", self.solid.as_ref());
        Marks::new(free.as_ref().map(Source::whole), solid.as_ref().map(Source::whole))
    }

    pub(crate) fn apply(&self, draft: &mut Draft, open: Open<'_>) -> Result<()> {
        if let Some(board) = source("--board", self.board.as_ref()) {
            set_board(board.whole(), draft, open)?;
        }
        if let Some(set) = source("--set", self.set.as_ref()) {
            set_set(set.whole(), draft, open)?;
        }
        let from_file = draft.pieces.len();
        for piece in &self.pieces {
            add_piece(Source::flag("--piece", piece).whole(), from_file, draft, open)?;
        }
        for block in &self.blocks {
            let block = Source::flag("--block", block);
            draft.blocks.push((cell(block.whole())?, block.whole().place()));
        }
        for text in &self.pins {
            let text = Source::flag("--pin", text);
            draft.pins.push((pin(text.whole())?, text.whole().place()));
        }
        let most = source("--count", self.count.as_ref());
        let least = |least: u32| Source::flag("--min-count", &least.to_string()).whole().place();
        let defaults = Stock {
            orient: self.orient,
            count: most.map(|most| count(most.whole())).transpose()?,
            min_count: self.min_count.map(|number| (number, least(number))),
        };
        draft.defaults = defaults.or(&draft.defaults);
        draft.spacing = self.spacing.or(draft.spacing);
        draft.symmetry = self.symmetry.or(draft.symmetry);
        draft.maximize = self.maximize.or(draft.maximize);
        draft.max_holes = self.max_holes.or(draft.max_holes);
        draft.max_sheets = self.max_sheets.or(draft.max_sheets);
        Ok(())
    }
}

/// Opens a file of one bare drawing. `missing` is the cause when there is no such file.
fn open_drawing(path: Line<'_>, open: Open<'_>, missing: &str) -> Result<Source> {
    let bytes = open(path.text).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => path.fault(missing),
        _ => path.fault(format!("cannot read this file: {error}")),
    })?;
    let file = decode(if path.text == "-" { "standard input" } else { path.text }, &bytes)?;
    if !document::is_bare(&file) {
        let cause = "this is a whole puzzle, not a bare drawing: give it without the flag";
        return Err(path.fault(cause));
    }
    Ok(file)
}

/// A drawing that is typed in the flag itself, with `/` between rows.
fn inline_drawing<'a>(text: Line<'a>, marks: &Marks, open: Open<'_>) -> Option<Drawing<'a>> {
    let is_strange = |mark: &char| !"#.?/".contains(*mark) && !marks.names(*mark);
    let strange: BTreeSet<char> = text.text.chars().filter(is_strange).collect();
    let rows: Vec<_> = text.split('/').collect();
    let width = |row: &Line<'_>| row.text.chars().count();
    // Rows in marks that no flag names could also be a path.
    let could_be_rows = strange.len() <= 2
        && rows.len() > 1
        && rows.iter().all(|row| width(row) == width(&rows[0]));
    let is_drawn = strange.is_empty() || could_be_rows && open(text.text).is_err();
    (is_drawn && !text.text.is_empty()).then(|| Drawing { layers: vec![rows], place: text.place() })
}

fn set_board(text: Line<'_>, draft: &mut Draft, open: Open<'_>) -> Result<()> {
    if matches!(draft.grid, Some(Grid::Picture(_))) {
        return Err(text.fault("a puzzle has a board or a picture, not both"));
    }
    let board = if builtin::parse_size(text.text).is_some() {
        draft::open_board(text)?
    } else if let Some(drawing) = inline_drawing(text, &draft.marks, open) {
        drawing.board(&draft.marks, &mut draft.notes)?
    } else {
        let file = open_drawing(text, open, "this is neither a file nor a size such as 6x10")?;
        Drawing::bare(&file, &draft.marks, &mut draft.notes)?
            .board(&draft.marks, &mut draft.notes)?
    };
    draft.grid = Some(Grid::Board(board));
    Ok(())
}

fn set_set(text: Line<'_>, draft: &mut Draft, open: Open<'_>) -> Result<()> {
    if builtin::set_names().any(|name| name == text.text) {
        return draft.use_builtin_set(text);
    }
    let advice = draft::set_advice(text.text);
    let file = open_drawing(text, open, &format!("this is neither a file nor a set; {advice}"))?;
    let drawing = Drawing::bare_letters(&file, &mut draft.notes)?;
    draft.use_drawn_set(&drawing, &draft.marks.clone())
}

/// The first `from_file` pieces of the draft are those that a flag may change.
fn add_piece(text: Line<'_>, from_file: usize, draft: &mut Draft, open: Open<'_>) -> Result<()> {
    // A colon may also be part of a path.
    let split = text.text.rsplit_once(':').filter(|(_, rest)| !rest.contains(['/', '\\', '.']));
    let (name, stock) = match split {
        Some((name, counts)) => (text.part(name), stock(text.part(counts))?),
        None => (text, Stock::default()),
    };
    if let Some(known) = draft.pieces[..from_file].iter_mut().find(|it| it.name == name.text) {
        known.stock = stock.or(&known.stock);
        return Ok(());
    }
    let mut piece = PieceDraft { stock, ..PieceDraft::named(name.text, name.place()) };
    let is_named = draft.set.iter().any(|(member, _)| member.name() == name.text)
        || builtin::parse_size(name.text).is_some()
        || Piece::builtin(name.text).is_some();
    if let Some(drawing) = inline_drawing(name, &draft.marks, open).filter(|_| !is_named) {
        // Marks that are turned round for a board do not turn `###/#..` round too.
        let is_standard = name.text.chars().all(|mark| "#./".contains(mark));
        let marks = if is_standard { Marks::default() } else { draft.marks.clone() };
        piece.shape = Some(drawing.shape(&marks, None, &mut draft.notes)?);
    } else if !is_named {
        let (word, advice) = (quoted(name.text), draft::piece_advice(name.text));
        let missing = format!("{word} is neither a built-in piece nor a file; {advice}");
        let file = open_drawing(name, open, &missing)?;
        let drawing = Drawing::bare(&file, &draft.marks, &mut draft.notes)?;
        piece.shape = Some(drawing.shape(&draft.marks, None, &mut draft.notes)?);
        piece.name = name_from_path(name.text);
    }
    draft.add_piece(piece)
}

/// A piece in a file of its own is named after the file.
pub(crate) fn name_from_path(path: &str) -> String {
    let stem = Path::new(path).file_stem().and_then(|stem| stem.to_str());
    stem.filter(|&stem| stem != "-").unwrap_or("piece").to_owned()
}

/// `5`, `any`, `2-5` or `2-`.
fn stock(text: Line<'_>) -> Result<Stock> {
    let Some((least, most)) = text.text.split_once('-').filter(|(least, _)| !least.is_empty())
    else {
        return Ok(Stock { count: Some(count(text)?), ..Stock::default() });
    };
    Ok(Stock {
        count: Some(if most.is_empty() { None } else { count(text.part(most))? }),
        min_count: Some((text.part(least).number(MAX_COUNT, "a number of copies")?, text.place())),
        orient: None,
    })
}

fn count(text: Line<'_>) -> Result<Option<u32>> {
    match text.text {
        "any" => Ok(None),
        _ => text.number(MAX_COUNT, "`any` or a number of copies").map(Some),
    }
}

fn cell(text: Line<'_>) -> Result<Cell> {
    let text = text.part(text.text.trim().trim_start_matches('[').trim_end_matches(']'));
    let at = |number: Line<'_>| number.trim().number(MAX_CELLS as i32, "a row, column or layer");
    match text.split(',').collect::<Vec<_>>()[..] {
        [row, column] => Ok(Cell::new(at(row)?, at(column)?)),
        [row, column, layer] => Ok(Cell::in_layer(at(row)?, at(column)?, at(layer)?)),
        _ => Err(text.fault("expected ROW,COL or ROW,COL,LAYER, counted from 0")),
    }
}

fn pin(text: Line<'_>) -> Result<Placement> {
    let expected = "expected a piece and the cells that it covers, such as L3:0,0/1,0/1,1";
    let (name, cells) = text.text.rsplit_once(':').ok_or_else(|| text.fault(expected))?;
    let cells = cells.split(['/', ';']).map(|one| cell(text.part(one)));
    Ok(Placement::new(name, cells.collect::<Result<Vec<_>>>()?))
}
