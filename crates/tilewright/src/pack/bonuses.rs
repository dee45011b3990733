//! Packings with bonuses. The other engines find a first packing, or prove that there is none.

use std::cell::RefCell;
use std::sync::Arc;

use tilewright_engine::bonus::{Known, Request, solve};
use tilewright_model::{Error, Outcome, Placement, Puzzle, Solution};

use super::cells;
use super::start::legal_placements;
use crate::compile::CompiledGame;
use crate::job::Job;
use crate::options::Options;
use crate::run::{Halt, stopped_by};

/// `first_tiling` gives any tiling, or the reason that there is none.
pub(super) fn pack(
    puzzle: &Puzzle,
    first_tiling: impl FnOnce() -> Result<Solution, Halt>,
    job: &Job<'_>,
) -> Result<Solution, Halt> {
    CompiledGame::check_pins(puzzle)?;
    let Options { certificate, first, solutions, .. } = *job.options;
    let start = job.options.start.as_ref().map(|it| legal_placements(puzzle, it)).transpose()?;
    // No limit may lose a start.
    let control = if start.is_some() { job.control.without_limits() } else { job.control.clone() };
    let compiled = Arc::new(CompiledGame::new(puzzle, &control)?);
    let game = &compiled.game;
    let start: Vec<Placement> = match start {
        Some(start) => start,
        None if !puzzle.cover() && game.instance.stock.iter().all(|it| it.least == 0) => Vec::new(),
        None => {
            let options = Options::for_part().first(true).certificate(certificate);
            let any = match puzzle.cover() {
                true => first_tiling()?,
                false => cells::pack(puzzle, None, None, &job.part(&options, job.control.clone()))?,
            };
            match any.outcome {
                Outcome::Impossible(_) => return Ok(any),
                // Its bound knows no bonus.
                Outcome::Unknown(_) => {
                    return Ok(Solution { stopped_by: any.stopped_by, ..Solution::unknown(None) });
                }
                _ => any.placements().to_vec(),
            }
        }
    };

    let latest = RefCell::new(None);
    let post = |known: &Known| {
        latest.replace(Some(known.clone()));
        let (compiled, known) = (Arc::clone(&compiled), known.clone());
        job.post(standing(&compiled, &known), move || solution(&compiled, &known));
    };
    let enough = first.then_some(-compiled.pinned);
    let request = Request { game, start: &compiled.numbers_of(&start), enough, solutions };
    let stopped_by = solve(&request, &post, &job.control).err().map(stopped_by);
    let known = latest.take().expect("the start is posted");
    let most = compiled.pinned.saturating_add(known.bound);
    if most < 0 {
        return Err(Error::new(format!(
            "with its negative `bonus`, no packing is worth more than {most}, and an answer's value cannot be below 0: raise the `value` of the pieces that must be used"
        )).into());
    }
    let proof = certificate.then(|| compiled.step(most as u64, &known.prices));
    Ok(Solution { proof, stopped_by, ..solution(&compiled, &known) })
}

/// A packing that is worth less than 0 is no answer yet.
fn standing(compiled: &CompiledGame, known: &Known) -> (Option<u64>, Option<u64>) {
    let total = |own: i64| u64::try_from(compiled.pinned.saturating_add(own)).ok();
    (total(known.value), total(known.bound))
}

fn solution(compiled: &CompiledGame, known: &Known) -> Solution {
    match standing(compiled, known) {
        (Some(value), Some(bound)) => {
            Solution::scored(known.packings.iter().map(|it| compiled.layout(it)), value, bound)
        }
        (_, bound) => Solution::unknown(bound),
    }
}
