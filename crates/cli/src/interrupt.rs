//! Ctrl-C, and the polite signals that end a job.

use std::process;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use tilewright::Cancel;

use crate::exit::warn;

/// Tools such as `timeout` send one signal twice, and that is no sign of impatience.
const SAME_SIGNAL: Duration = Duration::from_millis(500);
const INTERRUPTED: i32 = 130;

/// A handle that the first Ctrl-C cancels, so that the search gives its best answer so far.
/// A later one ends the program at once.
pub fn on_interrupt() -> &'static Cancel {
    static CANCEL: OnceLock<Cancel> = OnceLock::new();
    CANCEL.get_or_init(|| {
        let cancel = Cancel::new();
        let (handle, mut first) = (cancel.clone(), None);
        let installed = ctrlc::set_handler(move || {
            if first.get_or_insert_with(Instant::now).elapsed() > SAME_SIGNAL {
                process::exit(INTERRUPTED);
            }
            handle.cancel();
        });
        if let Err(error) = installed {
            warn(format_args!("Ctrl-C will not keep the best answer: {error}"));
        }
        cancel
    })
}
