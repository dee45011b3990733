//! What every stage of a search receives: the options, the limits, and a way to report progress.

use std::ops::ControlFlow;
use std::sync::Arc;

use tilewright_check::Referee;
use tilewright_engine::run::Control;
pub(crate) use tilewright_engine::run::Standing;
use tilewright_model::{Answer, Command, Error, ErrorKind, Puzzle, Solution};

use crate::coarse::list_cells;
use crate::dock::for_the_dock;
use crate::options::Options;
use crate::progress::Progress;
use crate::run::Run;

/// Takes each solution of a list, and may end the list.
pub(crate) type Visit<'a> = &'a mut dyn FnMut(Solution) -> ControlFlow<()>;

#[derive(Clone)]
pub(crate) struct Job<'a> {
    pub options: &'a Options,
    pub control: Control,
    pub run: Arc<Run>,
    /// The question that the listener hears of; `None` if nobody listens.
    heard: Option<Arc<(Puzzle, Command)>>,
}

impl<'a> Job<'a> {
    /// Starts the clock.
    pub fn start(puzzle: &Puzzle, command: Command, options: &'a Options) -> Self {
        let (run, control) = Run::start(options);
        let heard = options.listener.as_ref().map(|_| Arc::new((puzzle.clone(), command)));
        Self { options, control, run, heard }
    }

    /// The same job under other limits.
    pub fn under(&self, control: Control) -> Self {
        Self { control, ..self.clone() }
    }

    /// A question on the way to this one. The listener does not hear of it.
    pub fn part<'b>(&self, options: &'b Options, control: Control) -> Job<'b> {
        Job { options, control: control.unrecorded(), run: Arc::clone(&self.run), heard: None }
    }

    pub fn is_heard(&self) -> bool {
        self.heard.is_some()
    }

    /// Tells the listener, if that is due. `best` is called only if the listener asks for the layout.
    pub fn report(&self, standing: impl FnOnce() -> Standing, best: impl Fn() -> Solution) {
        if let Some(heard) = &self.heard {
            let best = || legal_so_far(heard, best());
            self.run.report(|| Progress::of(standing(), &best));
        }
    }

    /// The same again and again until the next post, however long the search's turns are.
    pub fn post(&self, standing: Standing, best: impl Fn() -> Solution + Send + 'static) {
        if let Some(heard) = self.heard.clone() {
            self.run.post(move |listener| {
                listener(&Progress::of(standing, &|| legal_so_far(&heard, best())));
            });
        }
    }
}

/// An illegal layout is withheld here, and is an error when the search ends.
fn legal_so_far((puzzle, command): &(Puzzle, Command), best: Solution) -> Option<Answer> {
    as_answer(&Referee::new(puzzle), puzzle, *command, best).ok()
}

/// A solution as the user gets it: checked, and in the user's cells and coordinates.
pub(crate) fn as_answer(
    referee: &Referee<'_>,
    puzzle: &Puzzle,
    command: Command,
    mut solution: Solution,
) -> Result<Answer, Error> {
    list_cells(puzzle, &mut solution);
    for_the_dock(puzzle, &mut solution);
    // Any search may pass over the packings that differ only in pieces that are worth nothing.
    if let Some(are_all) = solution.layouts_mut().and_then(|it| it.exhaustive.as_mut()) {
        *are_all &= puzzle.pieces().iter().all(|piece| puzzle.worth(piece) > 0);
    }
    legal(referee, Answer::to(puzzle, command, solution)).map(|answer| answer.for_user(puzzle))
}

/// The gate through which every answer leaves the library.
pub(crate) fn legal(referee: &Referee<'_>, answer: Answer) -> Result<Answer, Error> {
    referee.check(&answer).map_err(internal)?;
    Ok(answer)
}

pub(crate) fn internal(fault: impl std::fmt::Display) -> Error {
    let message = format!(
        "internal error, please report it with this puzzle: a search went wrong, as {fault}"
    );
    Error::new(message).of_kind(ErrorKind::Internal)
}
