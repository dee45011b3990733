//! A search on a thread of its own, so that the caller's can hear Ctrl-C and call back into Python.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread::{self, JoinHandle};

use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use tilewright::{Answer, Cancel, CheckpointFile, Error, Options};
use tilewright_service::{Request, Settings, verdict_json};

use crate::batch::Membership;
use crate::errors::{Raising, from_json, to_json};
use crate::puzzle::{Puzzle, question};
use crate::threads::{BETWEEN_SIGNAL_CHECKS, Threads, cancel_on_interrupt};

/// A listing runs at most so far ahead of its reader.
const ANSWERS_AHEAD: usize = 16;
/// As the program's main thread has.
const STACK_BYTES: usize = 8 << 20;

enum Event {
    Progress((Option<u64>, Option<u64>, Option<String>, Option<f64>)),
    Warning(String),
    Listed(String),
    Done(Result<String, Error>),
}

#[pyclass(frozen, module = "tilewright._native")]
pub struct Job {
    cancel: Cancel,
    batch: Option<Membership>,
    running: Threads<(Receiver<Event>, JoinHandle<()>)>,
}

#[pymethods]
impl Job {
    /// Starts a command: a question, a list of its answers, or the check of a claim. Each setting is a
    /// name and its JSON.
    #[new]
    #[pyo3(signature = (puzzle, command, settings, *, lists = false, checkpoint = None, claim = None))]
    fn new(
        puzzle: &Puzzle,
        command: &str,
        settings: Vec<(String, String)>,
        lists: bool,
        checkpoint: Option<PathBuf>,
        claim: Option<&str>,
    ) -> PyResult<Self> {
        let (fields, mut settings) = (settings, Settings::default());
        for (name, json) in fields {
            settings.set(&name, &json).map_err(PyValueError::new_err)?;
        }
        let (question, claim) = (question(command)?, claim.map(from_json::<Answer>).transpose()?);
        let (cancel, (events, received)) = (Cancel::new(), mpsc::sync_channel(ANSWERS_AHEAD));
        let (document, batch) = (Arc::clone(&puzzle.0), Membership::of_this_thread());
        let mut options = reporting_to(&events).cancel(&cancel);
        if let Some(batch) = &batch {
            options = batch.share.apply(&mut settings, options);
        }
        let work = move |events: &SyncSender<Event>| {
            let puzzle = document.puzzle();
            if let Some(claim) = claim {
                let verdict =
                    tilewright::verify_with(puzzle, &claim, &settings.over(options, None));
                return Ok(verdict_json(&verdict).to_string());
            }
            if let Some(path) = checkpoint {
                options = CheckpointFile::open(path)?.keep(options)?;
            }
            let warn = &|text: &str| drop(events.send(Event::Warning(text.to_owned())));
            let pass_on = |answer| match events.send(Event::Listed(to_json(&answer))) {
                Ok(()) => ControlFlow::Continue(()),
                Err(_) => ControlFlow::Break(()),
            };
            let request = Request { question, puzzle, settings, options, warn };
            Ok(if lists { to_json(&request.list(pass_on)?) } else { to_json(&request.ask()?) })
        };
        let thread = thread::Builder::new().stack_size(STACK_BYTES);
        let thread = thread.spawn(move || drop(events.send(Event::Done(work(&events)))))?;
        Ok(Self { cancel, batch, running: Threads::new((received, thread)) })
    }

    /// Waits for the next answer, and says whether it is the last. The first Ctrl-C stops the search,
    /// which then gives its best; a second is raised.
    fn next(
        &self,
        python: Python<'_>,
        progress: Option<&Bound<'_, PyAny>>,
        warn: &Bound<'_, PyAny>,
    ) -> PyResult<(String, bool)> {
        loop {
            if self.batch.as_ref().is_some_and(|batch| batch.cancel.is_cancelled()) {
                self.cancel.cancel();
            }
            let event = python.detach(|| {
                self.running.with(|(events, _)| events.recv_timeout(BETWEEN_SIGNAL_CHECKS))
            })?;
            let heard = match event {
                Ok(Event::Listed(answer)) => return Ok((answer, false)),
                Ok(Event::Done(result)) => return Ok((result.raising()?, true)),
                Ok(Event::Progress(state)) => {
                    progress.map_or(Ok(()), |it| it.call1(state).map(drop))
                }
                Ok(Event::Warning(text)) => warn.call1((text,)).map(drop),
                Err(RecvTimeoutError::Timeout) => Ok(()),
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(PyRuntimeError::new_err("the search has ended"));
                }
            };
            cancel_on_interrupt(python, heard.and_then(|()| python.check_signals()), &self.cancel)?;
        }
    }

    /// Stops the search, and waits for its thread.
    fn close(&self, python: Python<'_>) {
        self.cancel.cancel();
        python.detach(|| {
            if let Some((events, thread)) = self.running.take() {
                drop(events);
                // A panic there has been printed, and `next` has raised it.
                let _ = thread.join();
            }
        });
    }
}

fn reporting_to(events: &SyncSender<Event>) -> Options {
    let (listener, warner) = (events.clone(), events.clone());
    Options::new()
        .on_warning(move |text| drop(warner.send(Event::Warning(text.to_owned()))))
        .on_progress(move |it| {
            let state = (it.value(), it.bound(), it.tilings().map(str::to_owned), it.fraction());
            drop(listener.try_send(Event::Progress(state)));
        })
}
