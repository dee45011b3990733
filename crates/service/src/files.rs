//! Opening and saving. The browser holds the files: only their bytes pass through here.

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;
use tilewright::{Answer, Drawing, Export, Reader};

use crate::offer;
use crate::request::{BadRequest, parse, posted_puzzle};

/// How to read a file that is opened.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Opening {
    /// For messages, and to tell formats apart by their endings.
    name: Option<String>,
    free: Option<String>,
    solid: Option<String>,
    problem: Option<usize>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Saving {
    format: Format,
    puzzle: Box<RawValue>,
    answer: Option<Answer>,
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
    let Opening { name, free, solid, problem } = opening;
    let name = name.as_deref().unwrap_or("file");
    let flags = [("free", free), ("solid", solid), ("problem", &problem.map(|n| n.to_string()))];
    let reader = flags.into_iter().fold(Reader::new(), |reader, (flag, value)| {
        value.iter().fold(reader, |reader, value| reader.flag(flag, value))
    });
    if let Ok(document) = reader.read(name, contents) {
        return Ok(offer::opened(&document)?);
    }
    // A bare board or picture is a puzzle once it has a piece, which is then left out again.
    let mut opened = offer::opened(&reader.flag("piece", "1x1").read(name, contents)?)?;
    opened["puzzle"].as_object_mut().map(|keys| keys.remove("piece"));
    Ok(opened)
}

/// The request's puzzle as a file, or as a picture with its answer.
pub fn save(body: &[u8]) -> Result<Download, BadRequest> {
    let saving: Saving = parse(body)?;
    let document = posted_puzzle(&saving.puzzle)?;
    let puzzle = document.puzzle();
    let drawing = match &saving.answer {
        Some(answer) => Drawing::of_answer(puzzle, answer),
        None => Drawing::of_puzzle(puzzle),
    };
    let (media_type, bytes) = match saving.format {
        Format::Toml => {
            ("application/toml", Export::toml().title(document.title()).write(puzzle)?.into())
        }
        Format::Svg => ("image/svg+xml", drawing.svg().into()),
        Format::Png => ("image/png", drawing.png()),
    };
    Ok(Download { media_type, bytes })
}
