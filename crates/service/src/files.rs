//! Opening and saving. The browser holds the files: only their bytes pass through here.
//!
//! A puzzle is saved as `export` writes it. If the library refuses the puzzle, or would change the
//! sizes that the user typed, the page's keys are saved as they stand instead. Such a file is
//! reopened without being checked.

use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Map, Value, json};
use tilewright::{Answer, Cell, Document, Drawing, Export, Letters, Reader, Saved};

use crate::request::{BadRequest, parse, posted_keys, posted_puzzle};
use crate::{Question, offer};

type Keys = Map<String, Value>;

/// How to read a file that is opened.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Opening {
    /// For messages, and to tell formats apart by their endings.
    name: Option<String>,
    free: Option<String>,
    solid: Option<String>,
    problem: Option<usize>,
    lists: Option<String>,
    laid: Option<bool>,
    cell_size: Option<String>,
    /// Whether a bare drawing is a picture, if it can be read as one.
    picture: Option<bool>,
    /// Whether the library reads even a file that holds the page's keys as they stood.
    strict: Option<bool>,
    /// Whether it is a table of parts, whatever it looks like.
    parts: Option<bool>,
}

/// The first line of a saved puzzle has this, and then the question that it was saved from.
const QUESTION: &str = "# For: ";
/// This line comes next in a file that holds the page's keys as they stood.
const VERBATIM: &str = "# As it stood on the page.";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Saving {
    format: Format,
    puzzle: Box<RawValue>,
    answer: Option<Answer>,
    command: Option<Question>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Format {
    Toml,
    Svg,
    Png,
    Pdf,
    Csv,
    Cuts,
}

/// A file for the browser to keep.
#[derive(Debug)]
pub struct Download {
    /// Such as `image/png`.
    pub media_type: &'static str,
    /// The contents.
    pub bytes: Vec<u8>,
}

/// The puzzle that a file holds, with the question that it most likely asks and any notes; or the
/// answer or the table of parts that it holds.
pub fn open(opening: &Opening, contents: &[u8]) -> Result<Value, BadRequest> {
    if is_result(contents) {
        let answer = Answer::read(opening.name(), contents)?;
        return Ok(json!({ "answer": answer }));
    }
    if opening.parts == Some(true) {
        let parts = Document::keys_of_parts(opening.name(), contents).map_err(BadRequest::from);
        // The page offers a header to rows that have none.
        let has_header = Document::is_table_of_parts(contents);
        return parts.map_err(|fault| if has_header { fault } else { fault.about("header") });
    }
    let start = String::from_utf8_lossy(&contents[..contents.len().min(100)]);
    let heading = Vec::from_iter(start.trim_start_matches('\u{feff}').lines().take(2));
    let is_verbatim = heading.contains(&VERBATIM) && opening.strict != Some(true);
    let mut opened = match is_verbatim.then(|| Document::keys_of_toml(contents)).flatten() {
        Some(keys) => opened_verbatim(keys),
        None => match opening.read(contents) {
            Err(_) if Document::is_table_of_parts(contents) => {
                return Ok(Document::keys_of_parts(opening.name(), contents)?);
            }
            read => read?,
        },
    };
    let saved_from = heading.first().and_then(|line| line.strip_prefix(QUESTION));
    let saved_from = saved_from.and_then(|rest| rest.split_whitespace().next());
    let likely = opened["command"].as_str();
    let has_board = ["board", "boards"].iter().any(|key| opened["puzzle"].get(key).is_some());
    let suits =
        has_board && matches!(saved_from, Some("pack" | "tile" | "count" | "apart" | "fit"));
    if saved_from == likely || suits {
        (opened["command"], opened["is_told"]) = (saved_from.into(), true.into());
    }
    Ok(opened)
}

/// Every answer and count has a `status`, and no puzzle has.
fn is_result(contents: &[u8]) -> bool {
    #[derive(Deserialize)]
    struct Probe {
        status: Option<String>,
    }
    contents.trim_ascii_start().starts_with(b"{")
        && serde_json::from_slice(contents).is_ok_and(|probe: Probe| probe.status.is_some())
}

fn opened_verbatim(mut keys: Keys) -> Value {
    for shape in shapes(&mut keys) {
        if let Some(text) = shape.as_str() {
            *shape = text.lines().collect();
        }
    }
    let command = match (keys.contains_key("picture"), keys.contains_key("fit")) {
        (true, _) => "stack",
        (false, true) => "fit",
        (false, false) => "pack",
    };
    // Some size may be the very thing that is wrong, so the first that can be read decides.
    let read = |table: &mut Keys| {
        let board = json!({ "board": { "size": table.get("size")? } }).to_string();
        Reader::new().allow_no_pieces().read("board.json", board).ok()
    };
    let first = keys.values_mut().flat_map(tables).find_map(read);
    let has_height = first.is_some_and(|it| it.puzzle().board().is_3d());
    json!({
        "command": command, "puzzle": keys, "has_height": has_height,
        "notes": [], "problems": 0, "is_verbatim": true,
    })
}

impl Opening {
    fn name(&self) -> &str {
        self.name.as_deref().unwrap_or("file")
    }

    fn reader(&self) -> Reader {
        let flags = [
            ("free", &self.free),
            ("solid", &self.solid),
            ("problem", &self.problem.map(|it| it.to_string())),
            ("lists", &self.lists),
            ("laid", &self.laid.map(|it| it.to_string())),
            ("cell-size", &self.cell_size),
        ];
        let given = flags.into_iter().filter_map(|(flag, value)| Some((flag, value.as_ref()?)));
        given
            .fold(Reader::new().allow_no_pieces(), |reader, (flag, value)| reader.flag(flag, value))
    }

    fn read(&self, contents: &[u8]) -> Result<Value, BadRequest> {
        let document = match self.reader().read(self.name(), contents) {
            Err(_) if self.picture == Some(true) => self.read_picture(contents)?,
            Err(error) if is_foreign(contents) => return Err(BadRequest::from(error).about("file")),
            read => read?,
        };
        Ok(offer::opened(&document)?)
    }

    fn read_picture(&self, contents: &[u8]) -> Result<Document, BadRequest> {
        let name = self.name();
        let document = self.reader().expect_picture(true).read(name, contents)?;
        match document.puzzle().letters().and_then(why_no_picture) {
            Some(cause) => Err(BadRequest::new(format!("{name}: this is no picture: {cause}"))),
            None => Ok(document),
        }
    }
}

/// Whether a file that cannot be read is most likely of another kind altogether, and no puzzle with a slip in it.
fn is_foreign(contents: &[u8]) -> bool {
    let start = String::from_utf8_lossy(&contents[..contents.len().min(1 << 16)]);
    let has_keys = start.contains(['=', ':'])
        && ["board", "piece", "picture", "<puzzle"].iter().any(|key| start.contains(key));
    let is_packed = contents.starts_with(b"\x1f\x8b") || contents.starts_with(b"\x89PNG");
    let marks = start.matches(|it| ".#?|_+-01xXoO,;[] \t\r\n".contains(it)).count();
    !has_keys && !is_packed && 3 * marks < 2 * start.chars().count()
}

/// Any table of words can be read as a picture of letters, so a bare file must also look like one.
fn why_no_picture(letters: &Letters) -> Option<&'static str> {
    let is_board_mark = |name: &str| matches!(name, "0" | "1" | "x" | "X" | "o" | "O");
    if letters.names().iter().all(|name| is_board_mark(name)) {
        return Some("its marks are those of a board, which opens under Pieces");
    }
    let (rows, columns) = (letters.rows() as i32, letters.columns() as i32);
    let at = |row, column| {
        let is_inside = (0..rows).contains(&row) && (0..columns).contains(&column);
        is_inside.then(|| letters.number_at(Cell::new(row, column))).flatten()
    };
    let (mut lettered, mut joined) = (0, 0);
    for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
        let Some(letter) = at(row, column) else { continue };
        let sides = [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)];
        lettered += 1;
        joined += usize::from(sides.iter().any(|&(row, column)| at(row, column) == Some(letter)));
    }
    let is_one_word = rows == 1 && joined < lettered;
    (2 * joined <= lettered || is_one_word).then_some(
        "in a picture of letters, most cells lie beside another with the same letter. \
         If it is one all the same, give it as `letters` under [picture] in a puzzle file",
    )
}

/// The request's puzzle as a file, or with its answer as a picture or a table.
pub fn save(body: &[u8]) -> Result<Download, BadRequest> {
    let saving: Saving = parse(body)?;
    let (media_type, bytes) = match saving.format {
        Format::Toml => ("application/toml", saving.toml()?.into()),
        Format::Svg => ("image/svg+xml", saving.picture(|drawing| drawing.svg().into())?),
        Format::Png => ("image/png", saving.picture(|drawing| drawing.png())?),
        Format::Pdf => ("application/pdf", saving.picture(|drawing| drawing.pdf())?),
        Format::Csv => ("text/csv", saving.picture(|it| it.csv().unwrap_or_default().into())?),
        Format::Cuts => {
            ("text/csv", saving.picture(|it| it.cuts_csv().unwrap_or_default().into())?)
        }
    };
    Ok(Download { media_type, bytes })
}

impl Saving {
    fn toml(&self) -> Result<String, BadRequest> {
        let question =
            self.command.map(|it| format!("{QUESTION}{}\n", format!("{it:?}").to_lowercase()));
        let keys = posted_keys(&self.puzzle)?;
        let text = match posted_puzzle(&self.puzzle, Reader::new()) {
            Ok(document) if exports_alike(&keys, &document) => {
                Export::toml().title(document.title()).write(document.puzzle())?
            }
            _ => verbatim_toml(keys)?,
        };
        Ok(question.unwrap_or_default() + &text)
    }

    fn picture(&self, paint: impl Fn(Drawing<'_>) -> Vec<u8>) -> Result<Vec<u8>, BadRequest> {
        let document = posted_puzzle(&self.puzzle, Reader::new().allow_no_pieces())?;
        Ok(paint(match &self.answer {
            Some(answer) => Drawing::of_answer(document.puzzle(), answer),
            None => Drawing::of_puzzle(document.puzzle()),
        }))
    }
}

/// An export draws the pieces of a puzzle that lists its cells, by which the page tells cells from
/// boxes. Else it gives their sizes in the board's unit, which need not be the user's.
fn exports_alike(keys: &Keys, document: &Document) -> bool {
    let pieces =
        |keys: &Keys| keys.get("piece").and_then(Value::as_array).cloned().unwrap_or_default();
    let sizes = |keys: &Keys| Vec::from_iter(pieces(keys).iter().map(|it| it["size"].clone()));
    let is_alike = |exported: &Keys| {
        let is_gap_kept = keys.get("gap").is_none_or(|gap| exported.get("gap") == Some(gap));
        sizes(exported) == sizes(keys) && is_gap_kept
    };
    offer::puzzle_json(document.puzzle(), None).is_ok_and(|it| it.as_object().is_some_and(is_alike))
}

fn verbatim_toml(mut keys: Keys) -> Result<String, BadRequest> {
    drop_nulls(&mut keys);
    // As one text, the rows of a drawing stand beneath each other.
    for shape in shapes(&mut keys) {
        if let Ok(rows) = Vec::<String>::deserialize(&*shape) {
            *shape = (rows.join("\n") + "\n").into();
        }
    }
    Ok(format!("{VERBATIM}\n{}", Document::toml_of_keys(&keys)?))
}

/// A key whose value is `null` counts as not given.
fn drop_nulls(keys: &mut Keys) {
    keys.retain(|_, value| !value.is_null());
    keys.values_mut().flat_map(tables).for_each(drop_nulls);
}

/// The flat drawings of the board and the pieces.
fn shapes(keys: &mut Keys) -> impl Iterator<Item = &mut Value> {
    keys.values_mut().flat_map(tables).filter_map(|table| table.get_mut("shape"))
}

/// The table that a value is, or those that it lists.
fn tables(value: &mut Value) -> impl Iterator<Item = &mut Keys> {
    let items = match value {
        Value::Array(items) => items.as_mut_slice(),
        other => std::slice::from_mut(other),
    };
    items.iter_mut().filter_map(Value::as_object_mut)
}
