//! `tilewright serve`: the page, and the few routes behind it.
//!
//! The server keeps nothing but its running jobs: every request brings its whole puzzle, and none
//! can name a file.

mod assets;
mod guard;
mod jobs;
mod refusal;
mod routes;

use std::io::{self, Write};
use std::net::Ipv4Addr;

use axum::extract::DefaultBodyLimit;
use axum::routing::{get, post};
use axum::{Router, middleware};
use tilewright::MAX_INPUT_BYTES;
use tokio::net::TcpListener;

use self::jobs::Jobs;
use crate::args::PuzzleArgs;
use crate::exit::{CommandResult, Exit, Failure};

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct ServeArgs {
    /// The port on 127.0.0.1; 0 picks a free one
    #[arg(long, default_value_t = 8453)]
    port: u16,

    #[command(flatten)]
    puzzle: PuzzleArgs,
}

const EXAMPLES: &str = "\
Examples:
  tilewright serve
  tilewright serve --port 0 --board 13x13 --piece T4";

pub fn run(args: ServeArgs) -> CommandResult {
    let opened = args.puzzle.document_if_given()?;
    let router = router(tilewright_service::start(opened.as_ref())?);
    let cannot_serve = |error: io::Error| {
        let taken = error.kind() == io::ErrorKind::AddrInUse;
        let advice = if taken { "; --port 0 picks a free one" } else { "" };
        Failure::new(format!("cannot serve on port {}: {error}{advice}", args.port))
    };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    runtime.map_err(cannot_serve)?.block_on(async {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, args.port)).await;
        let listener = listener.map_err(cannot_serve)?;
        let address = listener.local_addr().map_err(cannot_serve)?;
        writeln!(io::stdout(), "Open http://{address}/ in a browser. Ctrl-C stops the server.")?;
        axum::serve(listener, router).await.map_err(cannot_serve)?;
        Ok(Exit::Answered)
    })
}

fn router(start: serde_json::Value) -> Router {
    Router::new()
        .route("/api/start", get(async move || axum::Json(start)))
        .route("/api/open", post(routes::open))
        .route("/api/save", post(routes::save))
        .route("/api/show", post(routes::show))
        .route("/api/solve", post(routes::solve))
        .route("/api/stop", post(routes::stop))
        .fallback(assets::serve)
        .method_not_allowed_fallback(async || refusal::Refusal::wrong_method())
        .layer(DefaultBodyLimit::max(MAX_INPUT_BYTES))
        .layer(middleware::from_fn(guard::check))
        .with_state(Jobs::default())
}
