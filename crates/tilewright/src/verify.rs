//! `verify`: the verifier, under a call's limits.

use std::sync::Arc;

use tilewright_check::veripb::{self, Unwritten};
use tilewright_check::{Host, Rejection, Verdict};
use tilewright_engine::run::Control;

use crate::run::{Run, stopped_by};
use crate::{Answer, Error, ErrorKind, Limit, Options, Progress, Puzzle};

/// Checks an answer without trusting whoever found it. [`verify_with`] sets limits on that.
///
/// ```
/// use tilewright::{Board, Options, Piece, Puzzle, pack, verify};
///
/// let tees = Puzzle::on_board(Board::open(9, 9)?).pieces(Piece::builtin("T4")).build()?;
/// let answer = pack(&tees, &Options::new().certificate(true))?;
/// let verdict = verify(&tees, &answer)?;
/// assert!(verdict.is_proved());
/// assert_eq!(verdict.certified_bound(), Some(19));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// The answer breaks a rule of the puzzle, or its certificate is wrong.
pub fn verify(puzzle: &Puzzle, answer: &Answer) -> Result<Verdict, Rejection> {
    verify_with(puzzle, answer, &Options::new())
}

/// [`verify`] with the limits, threads and listener of `options`.
///
/// Placements are always checked. A limit leaves the certificate unchecked, and the answer
/// unproved: see [`Verdict::stopped_by`].
///
/// # Errors
///
/// As for [`verify`].
pub fn verify_with(
    puzzle: &Puzzle,
    answer: &Answer,
    options: &Options,
) -> Result<Verdict, Rejection> {
    tilewright_check::verify_with(puzzle, &answer.on_board(puzzle), &Checking::start(options))
}

/// What an answer's certificate shows, as a proof that VeriPB 3 can check against
/// [`Export::opb`](crate::Export::opb).
///
/// # Errors
///
/// The answer has no certificate, or one that is wrong or has a step that cannot be translated;
/// or a limit of `options` came first.
pub fn veripb_proof(puzzle: &Puzzle, answer: &Answer, options: &Options) -> Result<String, Error> {
    veripb::proof(puzzle, &answer.on_board(puzzle), &Checking::start(options))
        .map_err(|cause| unwritten("proof for VeriPB", cause))
}

pub(crate) fn opb_model(
    puzzle: &Puzzle,
    is_tiling: bool,
    options: &Options,
) -> Result<String, Error> {
    veripb::model(puzzle, is_tiling, &Checking::start(options))
        .map_err(|cause| unwritten("OPB model", cause))
}

fn unwritten(what: &str, cause: Unwritten) -> Error {
    let error = |cause: &str| Error::new(format!("there is no {what}: {cause}"));
    match cause {
        Unwritten::Refused(cause) => error(&cause),
        Unwritten::Stopped(Limit::Memory) => {
            error("it needs more than the memory limit").of_kind(ErrorKind::Memory)
        }
        Unwritten::Stopped(Limit::Cancelled) => error("the work was stopped"),
        Unwritten::Stopped(_) => error("a limit on time or work came first"),
    }
}

pub(crate) struct Checking {
    pub run: Arc<Run>,
    pub control: Control,
}

impl Checking {
    fn start(options: &Options) -> Self {
        let (run, control) = Run::start(options);
        Self { run, control }
    }
}

impl Host for Checking {
    fn threads(&self) -> usize {
        self.control.threads()
    }

    fn memory(&self) -> usize {
        self.control.memory()
    }

    fn spend(&self, steps: u64, done: u64, size: u64) -> Result<(), Limit> {
        let fraction = (size > 0).then(|| done as f64 / size as f64);
        self.run.report(|| Progress { fraction, ..Progress::default() });
        self.control.spend(steps).map_err(stopped_by)
    }
}
