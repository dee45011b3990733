//! From a file, flags or both to a puzzle.

use std::{fmt, io, sync::Arc};

use tilewright_model::Puzzle;

use crate::draft::{Draft, Ground};
use crate::drawing::{self, Drawing};
use crate::flags::Flags;
use crate::kind::{Kind, kind_of};
use crate::{Document, Result, Source, burrtools, keys, letters, lines, picture};

type Opener = Arc<dyn Fn(&str) -> io::Result<Vec<u8>> + Send + Sync>;

/// Reads a puzzle as the `tilewright` program does: from a file, from flags, or from both.
///
/// A file is TOML, JSON, a BurrTools file, a bare drawing of a board or a picture, a matrix, or a PNG.
#[derive(Clone, Default)]
#[must_use]
pub struct Reader {
    flags: Flags,
    expects_picture: bool,
    expects_fit: bool,
    allows_no_pieces: bool,
    open: Option<Opener>,
}

impl Reader {
    /// A reader with no flags, which opens no file.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets a key as the program's flag `--name value` does, such as `flag("piece", "S4:5")`.
    ///
    /// `piece`, `block`, `obstacle` and `pin` add to their keys, and any other flag replaces its key; a switch is `true` or `false`. An
    /// unknown name or a bad value is an error when the puzzle is read.
    pub fn flag(mut self, name: &str, value: impl fmt::Display) -> Self {
        self.flags.push(name, &value.to_string());
        self
    }

    /// Takes a bare drawing for a picture, whatever it looks like.
    #[doc(hidden)]
    pub fn expect_picture(self, expects_picture: bool) -> Self {
        Self { expects_picture, ..self }
    }

    /// Takes a puzzle with no board for one that asks for the smallest, though no key says so.
    #[doc(hidden)]
    pub fn expect_fit(self, expects_fit: bool) -> Self {
        Self { expects_fit, ..self }
    }

    /// Takes a board or a picture that has no pieces yet, to be drawn or written but not solved.
    #[doc(hidden)]
    pub fn allow_no_pieces(self) -> Self {
        Self { allows_no_pieces: true, ..self }
    }

    /// Lets `board`, `piece`, `set` and `labels` name files, whose bytes `open` gives.
    pub fn files(self, open: impl Fn(&str) -> io::Result<Vec<u8>> + Send + Sync + 'static) -> Self {
        Self { open: Some(Arc::new(open)), ..self }
    }

    /// Reads the contents of a file and lays the flags over it. Errors call the file `name`.
    pub fn read(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<Document> {
        self.document(Some((name, contents.as_ref())))
    }

    /// Reads the puzzle that the flags alone give.
    pub fn read_flags(&self) -> Result<Document> {
        self.document(None)
    }

    fn document(&self, file: Option<(&str, &[u8])>) -> Result<Document> {
        let flags = &self.flags;
        let mut draft = flags.draft().map_err(|error| flags.name_subject(error))?;
        let file = file.map(|(name, bytes)| draft.decode(name, bytes)).transpose()?;
        let file = file.as_ref().map(|file| (file, kind_of(file)));
        let explain = |error| match file {
            Some((file, Kind::Keys(syntax))) => {
                keys::name_subject(flags.name_subject(error), file, syntax)
            }
            _ => flags.name_subject(error),
        };
        self.fill(&mut draft, file)
            .and_then(|()| draft.finish(file.map(|it| it.0), explain))
            .map_err(explain)
    }

    fn fill(&self, draft: &mut Draft, file: Option<(&Source, Kind)>) -> Result<()> {
        match (file, self.flags.last("problem")) {
            (Some((file, Kind::BurrTools)), _) => burrtools::read(file, draft)?,
            (_, Some(problem)) => {
                return Err(problem
                    .source
                    .refuse("only a BurrTools file has problems to choose from"));
            }
            (Some((file, Kind::Keys(syntax))), _) => keys::read(file, syntax, draft)?,
            (Some((file, Kind::Bare)), _) => {
                read_bare(file, &self.flags, self.expects_picture, draft)?
            }
            (None, _) => {}
        }
        draft.notes.lines.extend(file.and_then(|(file, _)| file.encoding_note()));
        let no_files = |_: &str| Err(io::ErrorKind::NotFound.into());
        self.flags.apply(draft, self.open.as_deref().unwrap_or(&no_files))?;
        draft.asks_for_board |= self.expects_fit && draft.ground.is_none();
        draft.allows_no_pieces = self.allows_no_pieces;
        Ok(())
    }
}

impl fmt::Debug for Reader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("flags", &self.flags).finish_non_exhaustive()
    }
}

/// Reads a whole puzzle: TOML, JSON, or the first problem of a BurrTools file.
pub fn read_puzzle(name: &str, bytes: &[u8]) -> Result<Puzzle> {
    Reader::new().read(name, bytes).map(Document::into_puzzle)
}

fn read_bare(file: &Source, flags: &Flags, expects_picture: bool, draft: &mut Draft) -> Result<()> {
    let text = file.text();
    if text.trim().is_empty() && !expects_picture {
        return Err(file.refuse("the input is empty"));
    }
    if let Some(judge) = crate::judge_format(file) {
        return Err(file.refuse(format!("this is a judge's input: use `tilewright judge {judge}`")));
    }
    if flags.last("board").is_some() {
        return Err(file.refuse("this drawing and --board both give the board; use one of them"));
    }
    if (expects_picture || draft.marks.are_standard()) && lines::is_meant(text) {
        return draft.use_lines(&drawing::collect_rows(file.lines())?);
    }
    if (expects_picture || flags.last("sheet-shape").is_some()) && letters::is_bare(text) {
        let (rows, place) = (drawing::collect_rows(file.lines())?, file.place(0..0));
        draft.ground = Some(Ground::Letters(letters::read(
            &rows,
            &place,
            &draft.marks,
            true,
            &mut draft.notes,
        )?));
        return Ok(());
    }
    let looks_like_picture =
        draft.marks.are_standard() && text.contains(['_', '|']) && picture::is_bare(text);
    draft.ground = Some(if expects_picture || looks_like_picture {
        drawing::collect_rows(file.lines())?;
        Ground::Picture(picture::from_bare(text).map_err(
            |fault| match file.lines().nth(fault.row) {
                Some(row) => drawing::picture_error(row, &fault),
                None => file.refuse(fault.cause),
            },
        )?)
    } else {
        let drawing = Drawing::bare(file, &draft.marks, &mut draft.notes)?;
        Ground::Board(draft.drawn_board(&drawing, &draft.marks.clone())?)
    });
    Ok(())
}
