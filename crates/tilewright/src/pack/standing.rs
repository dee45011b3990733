//! The best so far, where another thread can turn it into an answer at any moment.

use std::sync::{Arc, Mutex};

use tilewright_model::Command;

use super::certificate::certificate;
use super::question::Question;
use super::weights::Weights;
use crate::control::Control;
use crate::{Answer, Progress};

#[derive(Clone)]
pub(super) struct Standing {
    pub question: Arc<Question>,
    /// The moves of the best packing, if there is one, and then those of its alternatives.
    pub packings: Vec<Arc<[u32]>>,
    pub value: Option<u64>,
    /// `None` once it is proved that there is no packing.
    pub bound: Option<u64>,
    /// For a certificate.
    pub weights: Option<Arc<Weights>>,
}

impl Standing {
    fn answer(&self) -> Answer {
        let question = &*self.question;
        let answer = match (self.bound, self.packings.split_first()) {
            (None, _) => Answer::impossible(Command::Pack, question.reason()),
            (Some(bound), None) => Answer::unknown(Command::Pack).with_bound(question.total(bound)),
            (Some(bound), Some((best, others))) => {
                let others = others.iter().map(|moves| question.placements_of(moves));
                question.packing(best, bound).with_alternatives(others.collect())
            }
        };
        // Weights that leave room for a packing say nothing for an "impossible" that a search found.
        let weights =
            self.weights.as_ref().filter(|w| self.bound.is_some() || w.bound(0).is_none());
        answer.with_certificate(
            weights.map(|w| certificate(&question.puzzle, &question.placements, w)),
        )
    }
}

#[derive(Default)]
pub(super) struct Noticeboard(Mutex<Option<Standing>>);

impl Noticeboard {
    pub fn post(&self, standing: &Standing) {
        *self.0.lock().expect("no holder panics") = Some(standing.clone());
    }

    fn read(&self) -> Option<Standing> {
        self.0.lock().expect("no holder panics").clone()
    }

    pub fn answer(&self) -> Option<Answer> {
        self.read().map(|standing| standing.answer())
    }

    pub fn report(&self, control: &Control) {
        let Some(standing) = self.read() else { return };
        let standing = Standing { weights: None, ..standing };
        let total = |value: Option<u64>| value.map(|value| standing.question.total(value));
        let best: &dyn Fn() -> Answer = &|| standing.answer();
        control.report(|| Progress {
            value: total(standing.value),
            bound: total(standing.bound),
            best: standing.value.and(Some(best)),
            ..Progress::default()
        });
    }
}
