//! The work in progress: capped in number, and kept off the thread that serves requests.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::http::StatusCode;
use tilewright::Cancel;

use super::refusal::Refusal;

const MOST_JOBS: usize = 4;

#[derive(Clone, Default)]
pub struct Jobs(Arc<Mutex<Table>>);

#[derive(Default)]
struct Table {
    last_number: u64,
    running: HashMap<u64, Cancel>,
}

/// A place among the running jobs, given up when dropped.
pub struct Slot {
    pub number: u64,
    pub cancel: Cancel,
    jobs: Jobs,
}

impl Jobs {
    pub fn admit(&self) -> Result<Slot, Refusal> {
        let mut table = self.table();
        if table.running.len() >= MOST_JOBS {
            let cause = format!("{MOST_JOBS} jobs are running already: stop one, or wait for it");
            return Err(Refusal::new(StatusCode::TOO_MANY_REQUESTS, cause));
        }
        table.last_number += 1;
        let (number, cancel) = (table.last_number, Cancel::new());
        table.running.insert(number, cancel.clone());
        Ok(Slot { number, cancel, jobs: self.clone() })
    }

    /// Asks a job to stop, and says whether it was running.
    pub fn stop(&self, number: u64) -> bool {
        self.table().running.get(&number).map(Cancel::cancel).is_some()
    }

    fn table(&self) -> MutexGuard<'_, Table> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Slot {
    /// Does some work on a thread of its own, which holds the job's place even if the page goes.
    pub async fn run<T: Send + 'static>(
        self,
        work: impl FnOnce(Self) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        tokio::task::spawn_blocking(move || work(self)).await.unwrap_or_else(|failure| {
            Err(Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, failure.to_string()))
        })
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        self.jobs.table().running.remove(&self.number);
    }
}
