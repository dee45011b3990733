//! One request of the page, for a browser's worker to run. Each has a fresh instance, and so all its memory.
//!
//! Standard input has a line of JSON with the `route` and its `query`, and then the body. Standard output
//! gets the body of the reply. A refusal goes to standard error, with the exit status 2.

use std::error::Error;
use std::io::{self, BufRead, Read, Write};
use std::process::ExitCode;
use std::sync::Arc;
use std::time::{Duration, Instant};

use serde::Deserialize;
use tilewright::Options;
use tilewright_service::{self as service, Host, Opening, Search};

#[derive(Deserialize)]
struct Head {
    route: String,
    query: Opening,
}

struct Worker(Instant);

impl Host for Worker {
    fn now(&self) -> Duration {
        self.0.elapsed()
    }

    fn send(&self, line: String) {
        // The worker takes all that is written.
        let _ = io::stdout().write_all(line.as_bytes());
    }

    fn offer(&self, build: impl FnOnce() -> String) {
        self.send(build());
    }
}

fn respond() -> Result<(), Box<dyn Error>> {
    let (mut input, mut head, mut body) = (io::stdin().lock(), Vec::new(), Vec::new());
    input.read_until(b'\n', &mut head)?;
    input.read_to_end(&mut body)?;
    let Head { route, query } = service::parse(&head)?;
    let reply = match route.as_str() {
        "start" => service::start(None)?.to_string().into(),
        "open" => service::open(&query, &body)?.to_string().into(),
        "save" => service::save(&body)?.bytes,
        _ => Search::new(&body)?
            .run(1, Options::new().threads(1), &Arc::new(Worker(Instant::now())))
            .into(),
    };
    let mut out = io::stdout().lock();
    Ok(out.write_all(&reply).and_then(|()| out.flush())?)
}

fn main() -> ExitCode {
    respond().map_or_else(
        |error| {
            eprint!("{error}");
            ExitCode::from(2)
        },
        |()| ExitCode::SUCCESS,
    )
}
