//! Opening and saving. The browser holds the files: only their bytes pass through here.

use std::io;

use axum::Json;
use axum::extract::rejection::QueryRejection;
use axum::extract::{Query, State};
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;
use tilewright::{Answer, Error};
use tilewright_format::{Document, Overlay, Source, Syntax, decode, read_document, write_puzzle};
use tilewright_model::Command;

use super::jobs::Jobs;
use super::offer;
use super::refusal::{Refusal, Upload, parse};

#[derive(Deserialize)]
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

pub async fn open(
    State(jobs): State<Jobs>,
    query: Result<Query<Opening>, QueryRejection>,
    body: Upload,
) -> Result<Json<Value>, Refusal> {
    let (Query(Opening { name, free, solid, problem }), body) = (query?, body?);
    let work = move |_job| {
        let source = decode(name.as_deref().unwrap_or("file"), &body)?;
        let flags = Overlay { free, solid, problem, ..Overlay::default() };
        if let Ok(document) = read(&source, &flags) {
            return Ok(Json(offer::opened(&document)));
        }
        // A bare board or picture is a puzzle once it has a piece, which is then left out again.
        let flags = Overlay { pieces: vec!["1x1".to_owned()], ..flags };
        let mut opened = offer::opened(&read(&source, &flags)?);
        opened["puzzle"].as_object_mut().map(|keys| keys.remove("piece"));
        Ok(Json(opened))
    };
    jobs.admit()?.run(work).await
}

pub async fn save(State(jobs): State<Jobs>, body: Upload) -> Result<impl IntoResponse, Refusal> {
    let body = body?;
    let work = move |_job| {
        let saving: Saving = parse(&body)?;
        let Document { puzzle, title, .. } = posted_puzzle(&saving.puzzle)?;
        let only_pins = || Answer::unknown(Command::Pack).with_placements(puzzle.pins().to_vec());
        let answer = saving.answer.unwrap_or_else(only_pins);
        Ok(match saving.format {
            Format::Toml => {
                ("application/toml", write_puzzle(&puzzle, title.as_deref(), Syntax::Toml).into())
            }
            Format::Svg => ("image/svg+xml", tilewright_render::svg(&puzzle, &answer).into()),
            Format::Png => ("image/png", tilewright_render::png(&puzzle, &answer)),
        })
    };
    let (media_type, bytes) = jobs.admit()?.run(work).await?;
    Ok(([(CONTENT_TYPE, media_type)], bytes))
}

/// Reads the `puzzle` of a request. The page's user never sees this JSON, so of an error only the
/// cause is kept, without the line that it points at.
pub fn posted_puzzle(json: &RawValue) -> Result<Document, Refusal> {
    const NAME: &str = "puzzle.json";
    if !json.get().starts_with('{') {
        return Err(Refusal::bad_request("`puzzle` must be an object with a puzzle file's keys"));
    }
    read(&decode(NAME, json.get().as_bytes())?, &Overlay::default()).map_err(|error| {
        let message = error.to_string();
        let line = message.lines().next().unwrap_or("");
        let placed = line.strip_prefix(NAME).and_then(|rest| rest.split_once(": "));
        Refusal::bad_request(placed.map_or(line, |(_place, cause)| cause))
    })
}

fn read(source: &Source, flags: &Overlay) -> Result<Document, Error> {
    read_document(Some(source), flags, &|_path| Err(io::ErrorKind::NotFound.into()))
}
