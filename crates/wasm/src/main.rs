//! One request of the page, for a browser's worker to run. Each has a fresh instance, and so all its memory.
//!
//! Standard input has a line of JSON with the `route` and its `query`, and then the body. Standard output
//! gets the body of the reply. A refusal goes to standard error as JSON, with the exit status 2.

use std::error::Error;
use std::io::{self, BufRead, Read, Write};
use std::process::ExitCode;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use serde::Deserialize;
use tilewright::Options;
use tilewright_service::{self as service, BadRequest, Connection, Opening, Stream};

#[derive(Deserialize)]
struct Head {
    route: String,
    query: Opening,
}

/// What the page may need to read and paint a report. Reports that came faster would pile up before Stop.
const TIME_PER_BYTE: Duration = Duration::from_micros(3);

struct Worker {
    next_offer: Mutex<Instant>,
}

impl Connection for Worker {
    fn send(&self, line: String) {
        // The worker takes all that is written.
        let _ = io::stdout().write_all(line.as_bytes());
    }

    fn offer(&self, build: impl FnOnce() -> String) {
        if let Some(mut due) = self.next_offer.lock().ok().filter(|due| **due <= Instant::now()) {
            let line = build();
            *due = Instant::now() + TIME_PER_BYTE * line.len() as u32;
            self.send(line);
        }
    }
}

fn respond() -> Result<(), Box<dyn Error>> {
    let (mut input, mut head, mut body) = (io::stdin().lock(), Vec::new(), Vec::new());
    input.read_until(b'\n', &mut head)?;
    input.read_to_end(&mut body)?;
    let Head { route, query } = service::parse(&head)?;
    let worker = Arc::new(Worker { next_offer: Mutex::new(Instant::now()) });
    let reply = match route.as_str() {
        "start" => service::start(None)?.to_string().into(),
        "open" => service::open(&query, &body)?.to_string().into(),
        "save" => service::save(&body)?.bytes,
        "show" => service::show(&body)?.to_string().into(),
        _ => Stream::new(&body)?.run(1, Options::new(), &worker).into(),
    };
    let mut out = io::stdout().lock();
    Ok(out.write_all(&reply).and_then(|()| out.flush())?)
}

fn main() -> ExitCode {
    respond().map_or_else(
        |error| {
            let refusal =
                error.downcast().map_or_else(|it| BadRequest::new(it.to_string()), |it| *it);
            eprint!("{}", serde_json::json!(refusal));
            ExitCode::from(2)
        },
        |()| ExitCode::SUCCESS,
    )
}
