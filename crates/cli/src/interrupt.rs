//! Ctrl-C, and the polite signals that end a job.

use std::ffi::c_int;
use std::io;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use signal_hook::{consts, low_level};
use tilewright::Cancel;

use crate::exit::warn;

const SIGNALS: &[c_int] = &[consts::SIGINT, consts::SIGTERM];
/// Tools such as `timeout` send one signal twice, and that is no sign of impatience.
const SAME_SIGNAL_MILLIS: u64 = 500;

/// A handle that the first Ctrl-C cancels, so that the search gives its best answer so far.
/// A later one ends the program at once.
pub fn on_interrupt() -> &'static Cancel {
    static CANCEL: OnceLock<Cancel> = OnceLock::new();
    CANCEL.get_or_init(|| {
        let cancel = Cancel::new();
        let mut signals = SIGNALS.iter().filter(|&&signal| !is_ignored(signal));
        if let Err(error) = signals.try_for_each(|&signal| listen(signal, cancel.clone())) {
            warn(format_args!("Ctrl-C will not keep the best answer: {error}"));
        }
        cancel
    })
}

/// A shell starts a job in the background so, to keep the Ctrl-C of another job from it.
#[cfg(unix)]
#[expect(unsafe_code)]
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: all zeros are a valid `sigaction`, and with no new action the call only reads the old.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn is_ignored(_: c_int) -> bool {
    false
}

/// The safe way is a thread that waits for signals, which costs a small puzzle a tenth of its time.
#[expect(unsafe_code)]
fn listen(signal: c_int, cancel: Cancel) -> io::Result<()> {
    let (started, first) = (Instant::now(), AtomicU64::new(u64::MAX));
    let handler = move || {
        let now = started.elapsed().as_millis() as u64;
        if now.saturating_sub(first.fetch_min(now, Relaxed)) > SAME_SIGNAL_MILLIS {
            low_level::exit(128 + signal);
        }
        cancel.cancel();
    };
    // SAFETY: the handler reads the clock, touches atomics and calls `_exit`. All of that is allowed
    // inside a signal handler, and none of it panics.
    unsafe { low_level::register(signal, handler) }.map(drop)
}
