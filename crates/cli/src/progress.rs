//! One line on the terminal that shows how a long search stands.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use console::Term;
use tilewright::{Options, Progress};

const QUIET_AT_FIRST: Duration = Duration::from_millis(500);
const REDRAW_EVERY: Duration = Duration::from_millis(100);

/// The line is shown from half a second on, and wiped when this is dropped.
pub struct ProgressLine {
    stop: Sender<()>,
    painter: Option<JoinHandle<()>>,
}

impl ProgressLine {
    /// Shows the progress of a search with the returned options, if standard error is a terminal.
    pub fn watch(options: Options) -> (Options, Option<Self>) {
        if !io::stderr().is_terminal() {
            return (options, None);
        }
        let started = Instant::now();
        let latest = Arc::new(Mutex::new(String::from("searching")));
        let shown = Arc::clone(&latest);
        let (stop, stopped) = mpsc::channel();
        let painter = thread::spawn(move || {
            let (term, mut wait) = (Term::buffered_stderr(), QUIET_AT_FIRST);
            while stopped.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                let state = shown.lock().unwrap_or_else(PoisonError::into_inner).clone();
                paint(&term, &format!("{}  {state}", duration(started.elapsed().as_secs_f64())));
                wait = REDRAW_EVERY;
            }
            if wait != QUIET_AT_FIRST {
                paint(&term, "");
            }
        });
        let options = options.on_progress(move |progress| {
            *latest.lock().unwrap_or_else(PoisonError::into_inner) =
                describe(progress, started.elapsed());
        });
        (options, Some(Self { stop, painter: Some(painter) }))
    }
}

impl Drop for ProgressLine {
    fn drop(&mut self) {
        if let (Ok(()), Some(painter)) = (self.stop.send(()), self.painter.take()) {
            let _ = painter.join();
        }
    }
}

fn paint(term: &Term, line: &str) {
    // A line that wrapped could not be wiped, and one that cannot be shown is no loss.
    let line = console::truncate_str(line, usize::from(term.size().1).saturating_sub(1), "");
    let _ = term.clear_line().and_then(|()| term.write_str(&line)).and_then(|()| term.flush());
}

fn describe(progress: &Progress<'_>, elapsed: Duration) -> String {
    let estimate = |done: f64| {
        let left = duration(elapsed.as_secs_f64() * (1.0 - done) / done);
        format!("{:.1}% done, about {left} left", 100.0 * done)
    };
    let parts = [
        progress.value().map(|value| format!("best {value}")),
        progress.bound().map(|bound| format!("bound {bound}")),
        progress.tilings().map(|tilings| format!("{tilings} tilings so far")),
        progress.fraction().filter(|&done| done > 0.0).map(estimate),
    ];
    let known: Vec<_> = parts.into_iter().flatten().collect();
    if known.is_empty() { "searching".to_owned() } else { known.join(", ") }
}

fn duration(seconds: f64) -> String {
    let units = [(31_557_600.0, "years"), (86_400.0, "days"), (3600.0, "h"), (60.0, "min")];
    let (length, unit) =
        units.into_iter().find(|(length, _)| seconds >= 2.0 * length).unwrap_or((1.0, "s"));
    match seconds / length {
        huge if huge >= 1e6 => format!("{huge:.0e} {unit}"),
        amount => format!("{amount:.1} {unit}"),
    }
}
