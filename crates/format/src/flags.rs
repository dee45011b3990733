//! The command-line shorthand: flags that set the keys of a puzzle.

use std::{collections::BTreeSet, io, path::Path};

use serde_json::json;
use tilewright_model::limits::{MAX_CELLS, MAX_COUNT};
use tilewright_model::{Cell, Error, Grid, Piece, Placement, builtin};

use crate::draft::{self, Draft, Extent, Ground, PieceDraft, Pin};
use crate::drawing::{Drawing, Marks, blocks, brackets, collect_rows};
use crate::keys::Node;
use crate::kind::{Kind, kind_of};
use crate::size::Size;
use crate::table::{Key, PIECE_KEYS, Settings, TOP_KEYS, flagged_keys};
use crate::text::{listed, quoted};
use crate::{Line, Result, Source};

/// Gives the bytes of a file that a flag names.
type Open<'a> = &'a (dyn Fn(&str) -> io::Result<Vec<u8>> + Send + Sync);

/// The values of flags, as they were typed, each named as `--board` is.
#[derive(Clone, Debug, Default)]
pub(crate) struct Flags(Vec<Source>);

impl Flags {
    pub(crate) fn push(&mut self, name: &str, value: &str) {
        self.0.push(Source::flag(&format!("--{name}"), value));
    }

    /// A draft with the keys that say how to read a file, and those that override its own.
    pub(crate) fn draft(&self) -> Result<Draft> {
        let mut settings = Settings::default();
        for flag in self.0.iter().rev() {
            let Some((_, key)) = key_of(flag) else {
                let names = listed(flagged_keys().map(|(_, key)| quoted(&key.flag_name())), "and");
                return Err(
                    flag.refuse(format!("a puzzle has no such flag; its flags are {names}"))
                );
            };
            settings.extend(Node::of_flag(flag).setting(key)?);
        }
        if let Some(kerf) = self.last("kerf") {
            let gap =
                TOP_KEYS.iter().find(|key| key.name == "gap").expect("the table has that key");
            if settings.find("gap").is_some() {
                return Err(kerf.fault("--kerf sets the gap, so give just one of them"));
            }
            settings.extend(Node::of_flag(kerf.source).setting(gap)?);
            settings.put(TOP_KEYS, "cuts", json!("guillotine"), kerf.place());
        }
        let marks =
            Marks::new(self.last("free"), self.last("solid"))?.told(&settings, self.last("set"));
        let size = |text: Line<'_>| match builtin::parse_size(text.text) {
            Some([lines @ 1..=1000, characters @ 1..=1000, 1]) => Ok([lines, characters]),
            _ => Err(text.fault("expected the lines and the characters of a cell, such as 2x4")),
        };
        let cell_size = self.last("cell-size").map(size).transpose()?;
        Ok(Draft { settings, marks, cell_size, ..Draft::default() })
    }

    /// Gives an error the key of the flag in whose text it lies.
    pub(crate) fn name_subject(&self, error: Error) -> Error {
        let key = self.0.iter().find(|flag| flag.has(&error)).and_then(key_of);
        error.of_key(key.map(|(table, key)| format!("{table}{}", key.name)).as_deref())
    }

    fn all(&self, name: &'static str) -> impl Iterator<Item = Line<'_>> {
        self.0.iter().filter(move |flag| flag.name()[2..] == *name).map(Source::whole)
    }

    pub(crate) fn last(&self, name: &'static str) -> Option<Line<'_>> {
        self.all(name).last()
    }

    /// Lays over the file those that code of their own reads.
    pub(crate) fn apply(&self, draft: &mut Draft, open: Open<'_>) -> Result<()> {
        if let Some(board) = self.last("board") {
            set_board(board, draft, open)?;
        }
        if let Some(path) = self.last("labels") {
            let file = open_drawing(path, open, "there is no such file", draft)?;
            let labels = Drawing::of_labels(&file, &mut draft.notes)?;
            if draft.ground.is_none() {
                let rows = labels.layers[0].len();
                draft.notes.push(file.note(format!("read all its {rows} rows as the board")));
            }
            draft.use_labels(&labels)?;
        }
        if let Some(set) = self.last("set") {
            set_set(set, draft, open)?;
        }
        if let Some(path) = self.last("parts") {
            let bytes = open(path.text)
                .map_err(|error| path.fault(format!("cannot read this file: {error}")))?;
            crate::parts::read(
                if path.text == "-" { "standard input" } else { path.text },
                &bytes,
                draft,
            )?;
        }
        let from_file = draft.pieces.len();
        for piece in self.all("piece") {
            add_piece(piece, from_file, draft, open)?;
        }
        for block in self.all("block") {
            match block.text.contains(',') && !block.text.contains(char::is_alphabetic) {
                true => draft.blocks.push((cell(block)?, block.place())),
                false => draft.blocked_labels.push((block.text.trim().to_owned(), block.place())),
            }
        }
        for text in self.all("obstacle") {
            draft.obstacles.push(extent(text)?);
        }
        for text in self.all("pin") {
            draft.pins.push((pin(text)?, text.place()));
        }
        Ok(())
    }
}

fn key_of(flag: &Source) -> Option<(&'static str, &'static Key)> {
    flagged_keys().find(|(_, key)| key.flag_name() == flag.name()[2..])
}

/// Opens a file of one bare drawing. `missing` is the cause when there is no such file.
fn open_drawing(
    path: Line<'_>,
    open: Open<'_>,
    missing: &str,
    draft: &mut Draft,
) -> Result<Source> {
    let bytes = open(path.text).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => path.fault(missing),
        _ => path.fault(format!("cannot read this file: {error}")),
    })?;
    let file = draft.decode(if path.text == "-" { "standard input" } else { path.text }, &bytes)?;
    if kind_of(&file) != Kind::Bare {
        let cause = "this is a whole puzzle, not a bare drawing: give it without the flag";
        return Err(path.fault(cause));
    }
    draft.notes.lines.extend(file.encoding_note());
    Ok(file)
}

/// A drawing that is typed in the flag itself, with `/` between rows.
fn inline_drawing<'a>(
    text: Line<'a>,
    marks: &Marks,
    open: Open<'_>,
) -> Result<Option<Drawing<'a>>> {
    if brackets::is_meant(text.text) {
        return Drawing::of_brackets(text).map(Some);
    }
    let usual = if matches!(marks.grid(), Grid::Hex | Grid::Triangle) { "#.?/ " } else { "#.?/" };
    let is_strange = |mark: &char| !usual.contains(*mark) && !marks.names(*mark);
    let strange: BTreeSet<char> = text.text.chars().filter(is_strange).collect();
    let rows: Vec<_> = text.split('/').collect();
    let width = |row: &Line<'_>| row.text.chars().count();
    // Rows in marks that no flag names could also be a path.
    let could_be_rows = strange.len() <= 2
        && rows.len() > 1
        && rows.iter().all(|row| width(row) == width(&rows[0]));
    let is_drawn = strange.is_empty() || could_be_rows && open(text.text).is_err();
    Ok((is_drawn && !text.text.is_empty()).then(|| Drawing::of_rows(vec![rows], text.place())))
}

fn set_board(text: Line<'_>, draft: &mut Draft, open: Open<'_>) -> Result<()> {
    if matches!(draft.ground, Some(Ground::Picture(_) | Ground::Letters(_))) {
        return Err(text.fault("a puzzle has a board or a picture, not both"));
    }
    draft.origin = Cell::default();
    if !std::mem::take(&mut draft.other_boards).is_empty() {
        draft.kind = Settings::default();
    }
    if Size::is_meant(text.text) {
        draft.ground = Some(Ground::Sized(Size::parse(text)?));
        return Ok(());
    }
    let marks = draft.marks.clone();
    let file;
    let drawing = match inline_drawing(text, &marks, open)? {
        Some(drawing) => drawing,
        None => {
            file =
                open_drawing(text, open, "this is neither a file nor a size such as 6x10", draft)?;
            Drawing::bare(&file, &marks, &mut draft.notes)?
        }
    };
    let board = draft.drawn_board(&drawing, &marks)?;
    draft.ground = Some(Ground::Board(board));
    Ok(())
}

fn set_set(text: Line<'_>, draft: &mut Draft, open: Open<'_>) -> Result<()> {
    if builtin::is_set(text.text) {
        return draft.use_builtin_set(text);
    }
    let advice = draft::set_advice(text.text);
    let file =
        open_drawing(text, open, &format!("this is neither a file nor a set; {advice}"), draft)?;
    if crate::parts::is_meant(file.text().as_bytes()) {
        return Err(text.fault("this is a table of parts: give it with --parts"));
    }
    let rows = collect_rows(file.lines())?;
    if blocks::is_meant(&rows, &draft.marks) {
        return draft
            .use_drawn_set(&Drawing::of_rows(vec![rows], text.place()), &draft.marks.clone());
    }
    let drawing = Drawing::bare_letters(&file, &mut draft.notes)?;
    draft.use_drawn_set(&drawing, &draft.marks.clone())?;
    drawing.refuse_remarks(&draft.marks)
}

/// The first `from_file` pieces of the draft are those that a flag may change.
fn add_piece(text: Line<'_>, from_file: usize, draft: &mut Draft, open: Open<'_>) -> Result<()> {
    // A colon may also be part of a path.
    let split = text.text.rsplit_once(':').filter(|(_, rest)| !rest.contains(['/', '\\', '.']));
    let (name, mut settings) = match split {
        Some((name, counts)) => (text.part(name), stock(text.part(counts))?),
        None => (text, Settings::default()),
    };
    if let Some(known) = draft.pieces[..from_file].iter_mut().find(|it| it.name == name.text) {
        settings.extend(known.settings.0.drain(..));
        known.settings = settings;
        return Ok(());
    }
    let mut piece = PieceDraft { settings, ..PieceDraft::sized_by_name(name)? };
    let is_named = draft.set.iter().any(|(member, _)| member.name() == name.text)
        || piece.size.is_some()
        || Piece::builtin(name.text).is_some();
    if let Some(drawing) = inline_drawing(name, &draft.marks, open)?.filter(|_| !is_named) {
        // Marks that are turned round for a board do not turn `###/#..` round too.
        let is_standard = name.text.chars().all(|mark| "#./".contains(mark));
        piece.shape = Some(match is_standard {
            true => drawing.shape(&draft.marks.standard(), None, &mut draft.notes)?,
            false => draft.shape(&drawing, Marks::default(), None)?,
        });
    } else if !is_named {
        let (word, advice) = (quoted(name.text), draft::piece_advice(name.text));
        let missing = format!("{word} is neither a built-in piece nor a file; {advice}");
        let file = open_drawing(name, open, &missing, draft)?;
        let drawing = Drawing::bare(&file, &draft.marks, &mut draft.notes)?;
        piece.shape = Some(draft.shape(&drawing, Marks::default(), None)?);
        piece.name = name_from_path(name.text);
    }
    draft.add_piece(piece)
}

/// A piece in a file of its own is named after the file.
fn name_from_path(path: &str) -> String {
    let stem = Path::new(path).file_stem().and_then(|stem| stem.to_str());
    stem.filter(|&stem| stem != "-").unwrap_or("piece").to_owned()
}

/// `5`, `any`, `2-5` or `2-`.
fn stock(text: Line<'_>) -> Result<Settings> {
    let range = text.text.split_once('-').filter(|(least, _)| !least.is_empty());
    let copies = |part, meaning| text.part(part).number(MAX_COUNT, meaning);
    let least = range.map(|(least, _)| copies(least, "a number of copies")).transpose()?;
    let most = match range.map_or(text.text, |(_, most)| if most.is_empty() { "any" } else { most })
    {
        "any" => json!("any"),
        most => json!(copies(most, "`any` or a number of copies")?),
    };
    let mut settings = Settings::default();
    settings.put(PIECE_KEYS, "count", most, text.place());
    settings.put(PIECE_KEYS, "min_count", json!(least), text.place());
    Ok(settings)
}

fn cell(text: Line<'_>) -> Result<Cell> {
    let text = text.part(text.text.trim().trim_start_matches('[').trim_end_matches(']'));
    let at = |number: Line<'_>| {
        let (number, sign) =
            (number.trim(), if number.trim().text.starts_with('-') { -1 } else { 1 });
        let digits = number.part(number.text.strip_prefix('-').unwrap_or(number.text));
        digits.number(MAX_CELLS as i32, "a row, column or layer").map(|it| sign * it)
    };
    match text.split(',').collect::<Vec<_>>()[..] {
        [row, column] => Ok(Cell::new(at(row)?, at(column)?)),
        [row, column, layer] => Ok(Cell::in_layer(at(row)?, at(column)?, at(layer)?)),
        _ => Err(text.fault("expected ROW,COL or ROW,COL,LAYER, counted from 0")),
    }
}

/// `SIZE@ROW,COL`.
fn extent(text: Line<'_>) -> Result<Extent> {
    let expected = || text.fault("expected a size and its first corner, such as 30x20@0,50");
    let (size, at) = text.text.split_once('@').ok_or_else(expected)?;
    let (at, size) = (text.part(at), Size::parse(text.part(size))?);
    match &at.split(',').collect::<Vec<_>>()[..] {
        lengths @ ([_, _] | [_, _, _]) => {
            Ok(Extent { at: Size::of_lengths(lengths, at.place())?, size })
        }
        _ => Err(expected()),
    }
}

fn pin(text: Line<'_>) -> Result<Pin> {
    let expected = "expected a piece and the cells that it covers, such as L3:0,0/1,0/1,1";
    let (name, cells) = text.text.rsplit_once(':').ok_or_else(|| text.fault(expected))?;
    if cells.contains('@') {
        return Ok(Pin::Box(name.to_owned(), extent(text.part(cells))?));
    }
    let listed = |cells: &str| {
        cells.split(['/', ';']).map(|one| cell(text.part(one))).collect::<Result<Vec<_>>>()
    };
    let (cells, reach) =
        cells.split_once('*').map_or((cells, None), |(own, reach)| (own, Some(reach)));
    let reach = reach.map(listed).transpose()?.unwrap_or_default();
    Ok(Pin::OnCells(Placement::new(name, listed(cells)?).with_reach(reach)))
}
