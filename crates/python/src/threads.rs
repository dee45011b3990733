//! Waiting for threads from Python, where Ctrl-C or a fork may come at any time.

use std::process;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use pyo3::exceptions::{PyKeyboardInterrupt, PyRuntimeError};
use pyo3::prelude::*;
use tilewright::Cancel;

/// A wait for a thread lasts so long before Python's signals are looked at.
pub const BETWEEN_SIGNAL_CHECKS: Duration = Duration::from_millis(50);

/// Turns the first Ctrl-C into a cancel. A second is raised, as is any other exception.
pub fn cancel_on_interrupt(
    python: Python<'_>,
    heard: PyResult<()>,
    cancel: &Cancel,
) -> PyResult<()> {
    match heard {
        Err(error)
            if error.is_instance_of::<PyKeyboardInterrupt>(python) && !cancel.is_cancelled() =>
        {
            cancel.cancel();
            Ok(())
        }
        other => other,
    }
}

/// What reaches some threads, until they are stopped.
///
/// A forked child has a copy of this but none of the threads. It must not wait for them, nor for a lock
/// that one of them held, so it never touches the handles, not even to drop them.
pub struct Threads<T> {
    process: u32,
    handles: Option<Mutex<Option<T>>>,
}

impl<T> Threads<T> {
    pub fn new(handles: T) -> Self {
        Self { process: process::id(), handles: Some(Mutex::new(Some(handles))) }
    }

    /// Uses the handles. Call it without the GIL, since another thread may be waiting with them.
    pub fn with<R>(&self, work: impl FnOnce(&mut T) -> R) -> PyResult<R> {
        let handles = self.own().ok_or_else(|| {
            PyRuntimeError::new_err(
                "this search stayed in the parent process at the fork: start another in the child",
            )
        })?;
        let mut handles = handles.lock().unwrap_or_else(PoisonError::into_inner);
        handles.as_mut().map(work).ok_or_else(|| PyRuntimeError::new_err("the search has ended"))
    }

    /// The handles, the first time that their own process asks.
    pub fn take(&self) -> Option<T> {
        self.own()?.lock().unwrap_or_else(PoisonError::into_inner).take()
    }

    fn own(&self) -> Option<&Mutex<Option<T>>> {
        self.handles.as_ref().filter(|_| self.process == process::id())
    }
}

impl<T> Drop for Threads<T> {
    fn drop(&mut self) {
        if self.own().is_none() {
            std::mem::forget(self.handles.take());
        }
    }
}
