//! The search on a board's cells.

use std::cell::RefCell;
use std::sync::Arc;

use tilewright_engine::pack::{Choices, Fits, Packings, Request, solve};
use tilewright_engine::run::Control;
use tilewright_engine::tile::fit_choice;
use tilewright_model::Command;

use super::packer::Packer;
use crate::compile::{clash_of_images, folds_to_try, with_symmetric_pins};
use crate::run::{Halt, Run, stopped_by};
use crate::{Answer, Error, Limit, Options, Puzzle};

/// `start` is legal and its bound is proved.
pub(super) fn pack(
    puzzle: &Puzzle,
    start: Option<Answer>,
    options: &Options,
    run: &Run,
    control: &Control,
) -> Result<Answer, Error> {
    let (pinned, symmetry) = with_symmetric_pins(puzzle)?;
    if let Some(impossible) = clash_of_images(&pinned, Command::Pack, options) {
        return Ok(impossible);
    }
    // Weights for the puzzle with further pins would prove nothing about the user's own.
    let certificate =
        options.certificate && !options.steps_only && pinned.pins().len() == puzzle.pins().len();
    let (answer, limit) = match Packer::new(pinned, symmetry, control).map(Arc::new) {
        // Boxes that are laid out already are worth more than a refusal.
        Err(Halt::Error(_)) if start.is_some() && puzzle.boxing().is_some() => {
            (None, Some(Limit::Memory))
        }
        Err(halt) => (None, Some(halt.limit()?)),
        Ok(packer) => {
            let (instance, required) =
                (packer.instance(), vec![false; packer.compiled.cells.len()]);
            let fits: Fits<'_> =
                &|choice, turn| fit_choice(instance, &required, None, choice, turn);
            let request = Request {
                instance,
                folds: &|| folds_to_try(&packer.puzzle, &packer.compiled),
                start: start.as_ref().map(|start| packer.numbers_of(start.placements())),
                bound: packer.bound_of(start.as_ref()),
                choices: packer.area().map(|area| Choices { instance, area, extra: 0, fits }),
                first: options.first,
                solutions: options.solutions,
                certified: certificate.then_some(&packer.compiled.instance),
            };
            let latest = RefCell::new(None);
            let post = |known: &Packings| {
                latest.replace(Some(known.clone()));
                let (packer, known) = (Arc::clone(&packer), known.clone());
                run.post(move |listener| packer.tell(&known, listener));
            };
            let limit = solve(&request, &post, control).err().map(stopped_by);
            let answer = |known: Packings| {
                let proof = options.certificate.then(|| packer.proof(&known));
                packer.answer(&known).with_proof(proof.flatten())
            };
            (latest.take().map(answer), limit)
        }
    };
    let answer = match (answer, start) {
        (Some(answer), Some(start)) if answer.value() >= start.value() => {
            if answer.bound() == start.bound() && answer.proof().is_none() {
                let weights = start.certificate().or(answer.certificate()).cloned();
                answer.with_certificate(weights).with_proof(start.proof().cloned())
            } else {
                answer
            }
        }
        (Some(answer), None) => answer,
        (_, start) => start.unwrap_or_else(|| Answer::unknown(Command::Pack)),
    };
    Ok(answer.with_stopped_by(limit))
}
