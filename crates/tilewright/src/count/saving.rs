//! Decides when to make a checkpoint, and what to put in it.
//!
//! A sweep may hold millions of states, and writing them can take longer than finding them did. So
//! a large checkpoint is made only if the work that it preserves is ten times the cost of writing
//! it. If the count is stopping, equal work is enough. Until then, only the search's few branches
//! are saved, or the last checkpoint is left in place.

use std::mem::replace;
use std::time::Duration;

use tilewright_engine::run::{Control, Host, Limit, Threshold};
use tilewright_engine::tile::{Race, Remains};

use crate::Options;
use crate::run::Run;

/// Checkpoints are at least this far apart, and take at most a twentieth of the time.
const PAUSE: Duration = Duration::from_secs(1);
/// So many bytes in memory are always worth saving. The file has less than half as many.
const SMALL: Threshold<usize> = Threshold { usual: 16 << 20, miniature: 2000 };
/// What it takes to save a byte in memory: about a step.
const SECONDS_PER_BYTE: f64 = 1e-8;
/// By so much the moment for the last save may be missed.
const LONGEST_ROUND: Duration = Duration::from_millis(250);
const UNSAVED_WORTH_A_WORD: Duration = Duration::from_secs(10);

/// When the next checkpoint is due.
pub(super) struct Pause(Duration);

impl Pause {
    /// After a save that began at this time, or else now.
    pub fn after(began: Duration, run: &Run) -> Self {
        Self(run.elapsed() + PAUSE.max((run.elapsed() - began) * 20))
    }

    pub fn is_over(&self, now: Duration) -> bool {
        now >= self.0
    }
}

pub(super) struct Saving<'a> {
    options: &'a Options,
    run: &'a Run,
    control: &'a Control,
    bytes_per_branch: usize,
    pause: Pause,
    /// The steps that the last checkpoint holds the fruit of.
    held: u64,
    has_told_of_size: bool,
    has_told_of_loss: bool,
}

impl<'a> Saving<'a> {
    pub fn new(
        options: &'a Options,
        run: &'a Run,
        control: &'a Control,
        race: &Race<'_>,
        bytes_per_branch: usize,
    ) -> Self {
        Self {
            options,
            run,
            control,
            bytes_per_branch,
            pause: Pause::after(run.elapsed(), run),
            held: if options.resume.is_some() && race.continues_a_sweep() { u64::MAX } else { 0 },
            has_told_of_size: false,
            has_told_of_loss: false,
        }
    }

    /// Calls `save` if it is time to. Gives the round's outcome, or the time limit if the save needed
    /// all the time that was left.
    pub fn after_round(
        &mut self,
        race: &Race<'_>,
        outcome: Result<(), Limit>,
        save: impl FnOnce(Remains<'_>),
    ) -> Result<(), Limit> {
        let now = self.run.elapsed();
        let for_last = self.options.time_limit.map_or(race.spent(), |limit| {
            let time = now.min((limit.saturating_add(LONGEST_ROUND)).saturating_sub(now));
            (time.as_secs_f64() / SECONDS_PER_BYTE) as u64
        });
        let size = self.choose(race, for_last).map_or(0, |remains| self.bytes(&remains));
        let done = now + Duration::from_secs_f64(size as f64 * SECONDS_PER_BYTE);
        let is_last = self.options.time_limit.is_some_and(|limit| done >= limit);
        let outcome = outcome.and(if is_last { Err(Limit::Time) } else { Ok(()) });
        if outcome.is_ok() && !self.pause.is_over(now) {
            return Ok(());
        }
        let chosen = self
            .choose(race, if outcome.is_ok() { for_last.min(race.spent() / 10) } else { for_last });
        self.tell(race, chosen.as_ref(), outcome.is_err(), now);
        if let Some(remains) = chosen {
            self.held = remains.steps;
            save(remains);
        }
        self.pause = Pause::after(now, self.run);
        outcome
    }

    /// The most that can be saved in about so many steps.
    fn choose<'r>(&self, race: &'r Race<'_>, steps: u64) -> Option<Remains<'r>> {
        let earned =
            usize::try_from(steps).unwrap_or(usize::MAX).max(SMALL.at(self.control.scale()));
        let fits = |remains: &Remains<'_>| self.bytes(remains) <= earned.min(self.room(race));
        let of_search =
            || Some(race.remains_of_search()).filter(|it| fits(it) && it.steps >= self.held);
        Some(race.remains()).filter(fits).or_else(of_search)
    }

    fn tell(
        &mut self,
        race: &Race<'_>,
        chosen: Option<&Remains<'_>>,
        is_last: bool,
        now: Duration,
    ) {
        let all = race.remains();
        let states = all.count;
        if chosen.is_some_and(|chosen| chosen.steps == all.steps) {
            if self.bytes(&all) > SMALL.usual && !replace(&mut self.has_told_of_size, true) {
                let warning =
                    format!("the checkpoint is large, as it holds {states} partial tilings");
                self.options.warn(&warning);
            }
        } else if is_last
            || now > UNSAVED_WORTH_A_WORD && !replace(&mut self.has_told_of_loss, true)
        {
            let lack = match self.bytes(&all) > self.room(race) {
                true => "within the memory limit",
                false => "after so short a run",
            };
            self.options.warn(&format!(
                "the checkpoint leaves out some work: {states} partial tilings are too many to save {lack}"
            ));
        }
    }

    fn bytes(&self, remains: &Remains<'_>) -> usize {
        remains.count.saturating_mul(self.bytes_per_branch)
    }

    fn room(&self, race: &Race<'_>) -> usize {
        self.control.memory().saturating_sub(race.bytes())
    }
}
