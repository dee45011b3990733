//! Telling the kinds of input apart, and reading each to a puzzle.

use std::{io, path::Path};

use tilewright_model::{Board, Error, Piece, Puzzle};

use crate::draft::{Draft, Grid};
use crate::drawing::{self, Drawing, Marks};
use crate::{Open, Overlay, Result, Source, Syntax, burrtools, decode, keys, overlay, picture};

/// A puzzle, with what its file says besides.
#[derive(Clone, Debug)]
pub struct Document {
    /// The question.
    pub puzzle: Puzzle,
    /// The title, as the user wrote it.
    pub title: Option<String>,
    /// What the reader passed over or worked out, in lines that are safe to print.
    pub notes: Vec<String>,
}

/// Reads a whole puzzle: TOML, JSON, or the first problem of a BurrTools file.
pub fn read_puzzle(name: &str, bytes: &[u8]) -> Result<Puzzle> {
    let no_files = |_: &str| Err(io::ErrorKind::NotFound.into());
    Ok(read_document(Some(&decode(name, bytes)?), &Overlay::default(), &no_files)?.puzzle)
}

/// Reads a bare drawing of a board.
pub fn read_board(name: &str, bytes: &[u8]) -> Result<Board> {
    let (marks, notes) = (Marks::default(), &mut Vec::new());
    Drawing::bare(&decode(name, bytes)?, &marks, notes)?.board(&marks, notes)
}

/// Reads a bare drawing of a piece, which takes its name from the file's.
pub fn read_piece(name: &str, bytes: &[u8]) -> Result<Piece> {
    let (marks, notes) = (Marks::default(), &mut Vec::new());
    let shape = Drawing::bare(&decode(name, bytes)?, &marks, notes)?.shape(&marks, None, notes)?;
    Ok(Piece::new(&overlay::name_from_path(name), shape))
}

/// Reads a file, if there is one, and lays the flags over it. The file may also be a bare board
/// or a bare picture.
pub fn read_document(file: Option<&Source>, flags: &Overlay, open: Open<'_>) -> Result<Document> {
    let kind = file.map(|file| (file, kind_of(file)));
    if flags.problem.is_some() && !matches!(kind, Some((_, Kind::BurrTools))) {
        return Err(Error::new("--problem: only a BurrTools file has problems to choose from"));
    }
    let mut draft = Draft { marks: flags.marks()?, ..Draft::default() };
    match kind {
        None => {}
        Some((file, Kind::Keys(syntax))) => draft = keys::read(file, syntax, flags)?,
        Some((file, Kind::BurrTools)) => burrtools::read(file, flags.problem, &mut draft)?,
        Some((file, Kind::Bare)) => read_bare(file, flags, &mut draft)?,
    }
    flags.apply(&mut draft, open)?;
    draft.finish(file)
}

fn read_bare(file: &Source, flags: &Overlay, draft: &mut Draft) -> Result<()> {
    let text = file.text();
    if text.trim().is_empty() && !flags.expects_picture {
        return Err(file.refuse("the input is empty"));
    }
    if let Some(judge) = crate::judge_format(file) {
        return Err(file.refuse(format!("this is a judge's input: use `tilewright judge {judge}`")));
    }
    if flags.board.is_some() {
        return Err(file.refuse("this drawing and --board both give the board; use one of them"));
    }
    let looks_like_picture =
        draft.marks.are_standard() && text.contains(['_', '|']) && picture::is_bare(text);
    draft.grid = Some(if flags.expects_picture || looks_like_picture {
        drawing::collect_rows(file.lines())?;
        Grid::Picture(picture::from_bare(text).map_err(
            |fault| match file.lines().nth(fault.row) {
                Some(row) => drawing::picture_error(row, &fault),
                None => file.refuse(fault.cause),
            },
        )?)
    } else {
        let drawing = Drawing::bare(file, &draft.marks, &mut draft.notes)?;
        Grid::Board(drawing.board(&draft.marks, &mut draft.notes)?)
    });
    Ok(())
}

#[derive(Clone, Copy)]
enum Kind {
    Keys(Syntax),
    BurrTools,
    Bare,
}

pub(crate) fn is_bare(file: &Source) -> bool {
    matches!(kind_of(file), Kind::Bare)
}

/// The text decides, and the file's name where the text leaves it open.
fn kind_of(file: &Source) -> Kind {
    let text = file.text().trim_start();
    let extension = Path::new(file.name()).extension().unwrap_or_default().to_ascii_lowercase();
    if ["<?xml", "<puzzle", "<!"].iter().any(|opening| text.starts_with(opening)) {
        Kind::BurrTools
    } else if text.starts_with('{') {
        Kind::Keys(Syntax::Json)
    } else if extension == "toml" || looks_like_toml(text) {
        Kind::Keys(Syntax::Toml)
    } else if extension == "json" {
        Kind::Keys(Syntax::Json)
    } else if extension == "xmpuzzle" {
        Kind::BurrTools
    } else {
        Kind::Bare
    }
}

/// One line that sets an unknown key could be the title of a drawing; two could not.
fn looks_like_toml(text: &str) -> bool {
    let mut keys = text.lines().filter_map(|line| {
        let line = line.trim_start();
        let (key, _) = match line.strip_prefix('[') {
            Some(header) => header.split_once(']')?,
            None => line.split_once('=').filter(|(_, value)| !value.starts_with('='))?,
        };
        let key = key.trim_matches(['[', ' ', '\t', '"', '\'']).split('.').next()?;
        let is_word = key.len() > 2 && key.bytes().all(|b| b.is_ascii_alphabetic() || b == b'_');
        is_word.then_some(key)
    });
    keys.next().is_some_and(|first| keys::TOP_KEYS.contains(&first) || keys.next().is_some())
}
