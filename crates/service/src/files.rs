//! Opening and saving. The browser holds the files: only their bytes pass through here.

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;
use tilewright::{Answer, Drawing, Export, Reader};

use crate::request::{BadRequest, parse, posted_puzzle};
use crate::{Question, offer};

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
}

/// Stands in for the pieces of a puzzle that has none yet.
const STAND_IN: &str = "1x1";
/// The first line of a saved puzzle has this, and then the question that it was saved from.
const QUESTION: &str = "# For: ";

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
}

/// A file for the browser to keep.
#[derive(Debug)]
pub struct Download {
    /// Such as `image/png`.
    pub media_type: &'static str,
    /// The contents.
    pub bytes: Vec<u8>,
}

/// The puzzle that a file holds, with the question that it most likely asks and any notes.
pub fn open(opening: &Opening, contents: &[u8]) -> Result<Value, BadRequest> {
    let Opening { name, free, solid, problem, lists, laid, cell_size, picture } = opening;
    let name = name.as_deref().unwrap_or("file");
    let (problem, laid) = (&problem.map(|it| it.to_string()), &laid.map(|it| it.to_string()));
    let flags = [
        ("free", free),
        ("solid", solid),
        ("problem", problem),
        ("lists", lists),
        ("laid", laid),
        ("cell-size", cell_size),
    ];
    let reader = flags.into_iter().fold(Reader::new(), |reader, (flag, value)| {
        value.iter().fold(reader, |reader, value| reader.flag(flag, value))
    });
    let read = |reader: Reader| match reader.read(name, contents) {
        Ok(document) => offer::opened(&document),
        // A bare board or picture is a puzzle once it has a piece, which is then left out again.
        Err(_) => {
            let mut opened = offer::opened(&reader.flag("piece", STAND_IN).read(name, contents)?)?;
            opened["puzzle"].as_object_mut().map(|keys| keys.remove("piece"));
            Ok(opened)
        }
    };
    let as_picture = |error| match picture {
        Some(true) => read(reader.clone().expect_picture(true)),
        _ => Err(error),
    };
    let mut opened = read(reader.clone()).or_else(as_picture)?;
    let first = contents
        .strip_prefix(QUESTION.as_bytes())
        .and_then(|it| it.split(u8::is_ascii_whitespace).next());
    let saved_from = first.and_then(|word| str::from_utf8(word).ok());
    let is_on_board =
        |command: Option<&str>| matches!(command, Some("pack" | "tile" | "count" | "apart"));
    if is_on_board(saved_from) && is_on_board(opened["command"].as_str()) {
        (opened["command"], opened["is_told"]) = (saved_from.into(), true.into());
    }
    Ok(opened)
}

/// The request's puzzle as a file, or as a picture with its answer.
pub fn save(body: &[u8]) -> Result<Download, BadRequest> {
    let saving: Saving = parse(body)?;
    let (document, has_stand_in) = match posted_puzzle(&saving.puzzle, Reader::new()) {
        Ok(document) => (document, false),
        Err(fault) => {
            let document =
                posted_puzzle(&saving.puzzle, Reader::new().flag("piece", STAND_IN)).ok();
            (document.filter(|it| it.puzzle().pieces().len() == 1).ok_or(fault)?, true)
        }
    };
    let puzzle = document.puzzle();
    let drawing = match &saving.answer {
        Some(answer) => Drawing::of_answer(puzzle, answer),
        None => Drawing::of_puzzle(puzzle),
    };
    let (media_type, bytes) = match saving.format {
        Format::Toml => {
            let mut text = Export::toml().title(document.title()).write(puzzle)?;
            text.truncate(text.rfind("\n[[piece]]").filter(|_| has_stand_in).unwrap_or(text.len()));
            let question = saving
                .command
                .map(|it| format!("{QUESTION}{}\n", format!("{it:?}").to_lowercase()));
            ("application/toml", (question.unwrap_or_default() + &text).into())
        }
        Format::Svg => ("image/svg+xml", drawing.svg().into()),
        Format::Png => ("image/png", drawing.png()),
    };
    Ok(Download { media_type, bytes })
}
