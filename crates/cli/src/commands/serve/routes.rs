//! The routes, each of which hands its request to the service on a job's thread.

use std::convert::Infallible;
use std::sync::Arc;

use axum::Json;
use axum::body::Body;
use axum::extract::rejection::QueryRejection;
use axum::extract::{Query, State};
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use futures_util::stream;
use serde::Deserialize;
use serde_json::{Value, json};
use tilewright::{Cancel, Options};
use tilewright_service::{self as service, Connection, Opening, Stream};
use tokio::sync::mpsc::{self, Receiver, Sender};

use super::jobs::Jobs;
use super::refusal::{Refusal, Upload};

pub async fn open(
    State(jobs): State<Jobs>,
    query: Result<Query<Opening>, QueryRejection>,
    body: Upload,
) -> Result<Json<Value>, Refusal> {
    let (Query(opening), body) = (query?, body?);
    jobs.admit()?.run(move |_job| Ok(Json(service::open(&opening, &body)?))).await
}

pub async fn save(State(jobs): State<Jobs>, body: Upload) -> Result<impl IntoResponse, Refusal> {
    let body = body?;
    let file = jobs.admit()?.run(move |_job| Ok(service::save(&body)?)).await?;
    Ok(([(CONTENT_TYPE, file.media_type)], file.bytes))
}

pub async fn show(State(jobs): State<Jobs>, body: Upload) -> Result<Json<Value>, Refusal> {
    let body = body?;
    jobs.admit()?.run(move |_job| Ok(Json(service::show(&body)?))).await
}

/// The search lives no longer than the connection.
pub async fn solve(State(jobs): State<Jobs>, body: Upload) -> Result<impl IntoResponse, Refusal> {
    let body = body?;
    let (search, job) = jobs.admit()?.run(move |job| Ok((Stream::new(&body)?, job))).await?;
    let (sender, lines) = mpsc::channel(2);
    let reader = Reader { lines, cancel: job.cancel.clone() };
    tokio::task::spawn_blocking(move || {
        let writer = Arc::new(Writer(sender));
        let last = search.run(job.number, Options::new().cancel(&job.cancel), &writer);
        drop(job);
        writer.send(last);
    });
    let lines = stream::unfold(reader, |mut reader| async {
        Some((Ok::<_, Infallible>(reader.lines.recv().await?), reader))
    });
    Ok(([(CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(lines)))
}

pub async fn stop(State(jobs): State<Jobs>, body: Upload) -> Result<Json<Value>, Refusal> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Stopping {
        job: u64,
    }
    let Stopping { job } = service::parse(&body?)?;
    Ok(Json(json!({ "running": jobs.stop(job) })))
}

/// The search's end of its connection.
struct Writer(Sender<String>);

impl Connection for Writer {
    fn send(&self, line: String) {
        // If the page has gone, its reader has cancelled the search.
        let _ = self.0.blocking_send(line);
    }

    /// A page that reads slowly misses some lines.
    fn offer(&self, build: impl FnOnce() -> String) {
        if let Ok(place) = self.0.try_reserve() {
            place.send(build());
        }
    }
}

/// The page's end of a search. The server drops it when the connection closes.
struct Reader {
    lines: Receiver<String>,
    cancel: Cancel,
}

impl Drop for Reader {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}
