//! The threads of a batch. Each takes the next job when it is free, and results come out in the jobs' order.

use std::io;
use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use tilewright::{Cancel, Options};

use crate::settings::Settings;

/// The results that may wait behind a slow job, for each thread.
const RESULTS_AHEAD: usize = 64;
/// As the program's main thread has.
const STACK_BYTES: usize = 8 << 20;

/// Threads that work through a series of jobs.
pub struct Pool<T> {
    /// For each job that has started, in order, where its result will arrive.
    started: Receiver<Receiver<T>>,
    awaited: Option<Receiver<T>>,
    cancel: Cancel,
    workers: Vec<JoinHandle<()>>,
}

/// One job's part of the machine.
#[derive(Clone, Copy, Debug)]
pub struct Share {
    threads: usize,
}

impl Share {
    /// Gives a search one thread, and by default its part of the memory.
    pub fn apply(self, settings: &mut Settings, options: Options) -> Options {
        settings.threads = Some(1);
        options.one_of(self.threads)
    }
}

/// What a wait for the next result ends with.
#[derive(Debug, PartialEq, Eq)]
pub enum Next<T> {
    /// The result.
    Done(T),
    /// The job ended in a panic. Later jobs go on.
    Panicked,
    /// The result is not there yet.
    Pending,
    /// There are no more results.
    End,
}

impl<T: Send + 'static> Pool<T> {
    /// Starts so many threads: by default one for each core that the process may use. Once `cancel`
    /// is cancelled, no further job starts. Stopping those that are under way is up to `work`.
    pub fn start<Job>(
        threads: Option<usize>,
        cancel: &Cancel,
        jobs: impl Iterator<Item = Job> + Send + 'static,
        work: impl Fn(Job, Share) -> T + Send + Sync + 'static,
    ) -> io::Result<Self> {
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        let threads = threads.unwrap_or_else(cores);
        let (order, started) = mpsc::sync_channel(RESULTS_AHEAD * threads);
        let queue = Mutex::new(Queue { jobs: jobs.fuse(), order, cancel: cancel.clone() });
        let shared = Arc::new((queue, work));
        let worker = |_| {
            let shared = Arc::clone(&shared);
            thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
                let (queue, work) = &*shared;
                while let Some((job, reply)) = queue.lock().ok().and_then(|mut it| it.take()) {
                    let work = AssertUnwindSafe(|| work(job, Share { threads }));
                    if let Ok(result) = panic::catch_unwind(work) {
                        // If the pool is gone, nobody wants the result.
                        let _ = reply.send(result);
                    }
                }
            })
        };
        let workers = (0..threads).map(worker).collect::<io::Result<_>>()?;
        Ok(Self { started, awaited: None, cancel: cancel.clone(), workers })
    }

    /// The number of jobs that run at once.
    pub fn threads(&self) -> usize {
        self.workers.len()
    }

    /// Waits about so long for the next result. After a cancel it ends with the last job that had
    /// started, and does not wait for further jobs, which may never come.
    pub fn next(&mut self, patience: Duration) -> Next<T> {
        let awaited = match self.awaited.take() {
            Some(awaited) => awaited,
            None => match self.started.recv_timeout(patience) {
                Ok(awaited) => awaited,
                Err(RecvTimeoutError::Timeout) if !self.cancel.is_cancelled() => {
                    return Next::Pending;
                }
                Err(_) => return Next::End,
            },
        };
        match awaited.recv_timeout(patience) {
            Ok(result) => Next::Done(result),
            Err(RecvTimeoutError::Disconnected) => Next::Panicked,
            Err(RecvTimeoutError::Timeout) => {
                self.awaited = Some(awaited);
                Next::Pending
            }
        }
    }

    /// Cancels, and waits for the threads. The series of jobs must not be left waiting for its next.
    pub fn stop(self) {
        self.cancel.cancel();
        drop(self.started);
        // A job may stop its own pool, as when Python collects garbage on that job's thread.
        let is_other = |worker: &JoinHandle<()>| worker.thread().id() != thread::current().id();
        self.workers.into_iter().filter(is_other).for_each(|worker| drop(worker.join()));
    }
}

/// It is under one lock, so that jobs are put in `order` as they are taken.
struct Queue<Jobs, T> {
    jobs: Jobs,
    order: SyncSender<Receiver<T>>,
    cancel: Cancel,
}

impl<Jobs: Iterator, T> Queue<Jobs, T> {
    /// The next job, and where its result goes.
    fn take(&mut self) -> Option<(Jobs::Item, SyncSender<T>)> {
        let job = self.jobs.next().filter(|_| !self.cancel.is_cancelled())?;
        let (reply, result) = mpsc::sync_channel(1);
        self.order.send(result).ok()?;
        Some((job, reply))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    fn results<T: Send + 'static>(pool: &mut Pool<T>) -> Vec<Next<T>> {
        let waits = std::iter::repeat_with(|| pool.next(Duration::from_millis(1)));
        let waits = waits.take_while(|next| !matches!(next, Next::End));
        waits.filter(|next| !matches!(next, Next::Pending)).collect()
    }

    #[test]
    fn a_result_waits_for_those_before_it() {
        // The first job ends only once the other thread has got to the last.
        let meeting = Barrier::new(2);
        let work = move |job, _| {
            if job == 0 || job == 9 {
                meeting.wait();
            }
            job
        };
        let mut pool = Pool::start(Some(2), &Cancel::new(), 0..10, work).unwrap();
        assert_eq!(results(&mut pool), Vec::from_iter((0..10).map(Next::Done)));
    }

    #[test]
    fn a_panic_costs_no_other_job() {
        let work = |job: u32, _| 6 / job;
        let mut pool = Pool::start(Some(1), &Cancel::new(), 0..3, work).unwrap();
        assert_eq!(results(&mut pool), [Next::Panicked, Next::Done(6), Next::Done(3)]);
    }

    #[test]
    fn no_job_starts_after_a_cancel() {
        let cancel = Cancel::new();
        let handle = cancel.clone();
        let work = move |job, _| {
            if job == 1 {
                handle.cancel();
            }
            job
        };
        let mut pool = Pool::start(Some(1), &cancel, 0.., work).unwrap();
        assert_eq!(results(&mut pool), [Next::Done(0), Next::Done(1)]);
        pool.stop();
    }
}
