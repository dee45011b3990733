//! A search on a thread of its own, so that the caller's can hear Ctrl-C and call back into Python.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread::{self, JoinHandle};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use tilewright::{Answer, Cancel, CheckpointFile, Error, Options};
use tilewright_service::{Question, Reply};

use crate::batch::Membership;
use crate::errors::{Raising, from_json, read_settings, to_json};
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
    /// Asks a question.
    #[staticmethod]
    fn solve(
        puzzle: &Puzzle,
        command: &str,
        settings: &str,
        checkpoint: Option<PathBuf>,
    ) -> PyResult<Self> {
        let (question, settings) = (question(command)?, read_settings(settings)?);
        let is_unique = settings.is_unique() || question == Question::Apart;
        let usual = Options::new().time_limit(question.usual_time_limit(puzzle.0.puzzle()));
        Self::start(puzzle, settings.apply(usual), move |puzzle, options, events| {
            let warn = |warning| drop(events.send(Event::Warning(warning)));
            question.idle_rules(puzzle).into_iter().for_each(warn);
            let keep = |options, path| CheckpointFile::open(path)?.keep(options);
            let reply = question.ask(puzzle, &checkpoint.into_iter().try_fold(options, keep)?)?;
            if matches!(&reply, Reply::Count(count) if count.count().is_some_and(|it| it != "0")) {
                tilewright::counting_cautions(puzzle, is_unique).into_iter().for_each(warn);
            }
            Ok(to_json(&reply))
        })
    }

    /// Lists the tilings, or the orders of a stack.
    #[staticmethod]
    fn list(puzzle: &Puzzle, command: &str, settings: &str) -> PyResult<Self> {
        let (question, settings) = (question(command)?, read_settings(settings)?);
        Self::start(puzzle, settings.apply(Options::new()), move |puzzle, options, events| {
            let pass_on = |answer: Answer| match events.send(Event::Listed(to_json(&answer))) {
                Ok(()) => ControlFlow::Continue(()),
                Err(_) => ControlFlow::Break(()),
            };
            Ok(to_json(&match question {
                Question::Stack => tilewright::stacks(puzzle, &options, pass_on)?,
                _ => tilewright::tilings(puzzle, &options, pass_on)?,
            }))
        })
    }

    /// Checks an answer.
    #[staticmethod]
    fn verify(puzzle: &Puzzle, answer: &str, settings: &str) -> PyResult<Self> {
        let (answer, settings) = (from_json::<Answer>(answer)?, read_settings(settings)?);
        Self::start(puzzle, settings.apply(Options::new()), move |puzzle, options, _| {
            Ok(tilewright_service::verdict_json(&tilewright::verify_with(
                puzzle, &answer, &options,
            ))
            .to_string())
        })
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

impl Job {
    fn start(
        puzzle: &Puzzle,
        options: Options,
        work: impl FnOnce(&tilewright::Puzzle, Options, &SyncSender<Event>) -> Result<String, Error>
        + Send
        + 'static,
    ) -> PyResult<Self> {
        let (cancel, (events, received)) = (Cancel::new(), mpsc::sync_channel(ANSWERS_AHEAD));
        let (document, listener, warner) = (Arc::clone(&puzzle.0), events.clone(), events.clone());
        let batch = Membership::of_this_thread();
        let options = match &batch {
            Some(batch) => batch.share.apply(options),
            None => options,
        };
        let options = options
            .cancel(&cancel)
            .on_warning(move |text| drop(warner.send(Event::Warning(text.to_owned()))))
            .on_progress(move |it| {
                let state =
                    (it.value(), it.bound(), it.tilings().map(str::to_owned), it.fraction());
                drop(listener.try_send(Event::Progress(state)));
            });
        let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            drop(events.send(Event::Done(work(document.puzzle(), options, &events))));
        })?;
        Ok(Self { cancel, batch, running: Threads::new((received, thread)) })
    }
}
