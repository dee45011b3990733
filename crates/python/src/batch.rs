//! Calls of a Python function on the threads of the program's `batch`.

use std::cell::RefCell;
use std::sync::mpsc::{self, Sender};

use pyo3::exceptions::{PyKeyboardInterrupt, PyRuntimeError};
use pyo3::prelude::*;
use tilewright::Cancel;
use tilewright_service::pool::{Next, Pool, Share};

use crate::threads::{BETWEEN_SIGNAL_CHECKS, Threads, cancel_on_interrupt};

/// What a batch lays on each search that one of its calls starts.
#[derive(Clone)]
pub struct Membership {
    pub share: Share,
    pub cancel: Cancel,
}

thread_local! {
    /// It goes with the thread, so that it also reaches a search inside the caller's own function.
    static MEMBERSHIP: RefCell<Option<Membership>> = const { RefCell::new(None) };
}

impl Membership {
    pub fn of_this_thread() -> Option<Self> {
        MEMBERSHIP.with_borrow(Clone::clone)
    }
}

struct Running {
    puzzles: Sender<Py<PyAny>>,
    pool: Pool<PyResult<Py<PyAny>>>,
}

#[pyclass(frozen, module = "tilewright._native")]
pub struct Batch {
    cancel: Cancel,
    running: Threads<Running>,
    /// The number of calls that run at once.
    #[pyo3(get)]
    threads: usize,
}

#[pymethods]
impl Batch {
    #[new]
    fn new(function: Py<PyAny>, threads: Option<usize>) -> PyResult<Self> {
        let (cancel, (puzzles, waiting)) = (Cancel::new(), mpsc::channel());
        let shared = cancel.clone();
        let call = move |puzzle: Py<PyAny>, share| {
            MEMBERSHIP.set(Some(Membership { share, cancel: shared.clone() }));
            Python::attach(|python| function.call1(python, (puzzle.into_bound(python),)))
        };
        let pool = Pool::start(threads, &cancel, waiting.into_iter(), call)?;
        Ok(Self {
            cancel,
            threads: pool.threads(),
            running: Threads::new(Running { puzzles, pool }),
        })
    }

    /// Queues a call of the function.
    fn submit(&self, python: Python<'_>, puzzle: Py<PyAny>) -> PyResult<()> {
        // Sending fails only once Ctrl-C has ended the threads, which `next` then reports.
        python.detach(|| self.running.with(|running| drop(running.puzzles.send(puzzle))))
    }

    /// Waits for the oldest call's result. Ctrl-C stops the searches, and is raised once those under way
    /// have given their best. A second is raised at once.
    fn next(&self, python: Python<'_>) -> PyResult<Py<PyAny>> {
        loop {
            match python.detach(|| self.running.with(|it| it.pool.next(BETWEEN_SIGNAL_CHECKS)))? {
                Next::Done(result) => return result,
                Next::Panicked => {
                    return Err(PyRuntimeError::new_err("the search ended in a fault of its own"));
                }
                Next::End => return Err(PyKeyboardInterrupt::new_err(())),
                Next::Pending => cancel_on_interrupt(python, python.check_signals(), &self.cancel)?,
            }
        }
    }

    /// Whether Ctrl-C has come.
    fn is_cancelled(&self) -> bool {
        self.cancel.is_cancelled()
    }

    /// Stops the searches, and waits for their threads.
    fn close(&self, python: Python<'_>) {
        self.cancel.cancel();
        python.detach(|| {
            if let Some(Running { puzzles, pool }) = self.running.take() {
                drop(puzzles);
                pool.stop();
            }
        });
    }
}
