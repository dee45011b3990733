//! The course of one call: a first packing, a certificate, the search, and then alternatives.

use std::sync::Arc;

use super::alternatives::Alternatives;
use super::certificate::polished_weights;
use super::greedy::greedy;
use super::portfolio::Portfolio;
use super::question::Question;
use super::standing::{Noticeboard, Standing};
use super::weights::bound_by_area;
use crate::control::Control;
use crate::{Limit, Options};

/// Shares of the time and of the work that are left.
const SHARE_FOR_CERTIFICATE: f64 = 0.5;
const SHARE_BEFORE_ALTERNATIVES: f64 = 0.8;

/// Posts each gain as it comes. Fails with the limit that kept it from finishing.
pub(super) fn run(
    question: &Arc<Question>,
    options: &Options,
    notices: &Noticeboard,
    control: &Control,
) -> Result<(), Limit> {
    let problem = question.problem();
    let start = options.start.as_ref().map(|start| question.moves_of(start.placements()));
    let first = start.and_then(|moves| problem.packing(moves)).or_else(|| greedy(problem));
    let mut standing = Standing {
        question: Arc::clone(question),
        value: first.as_ref().map(|first| first.value),
        packings: first.into_iter().map(|first| first.moves.into()).collect(),
        bound: bound_by_area(problem),
        weights: None,
    };
    notices.post(&standing);
    if options.certificate {
        let weights = polished_weights(&question.free, &control.share(SHARE_FOR_CERTIFICATE));
        standing.bound = standing.bound.min(weights.bound(0));
        standing.weights = Some(Arc::new(weights));
        notices.post(&standing);
    }
    if options.solutions <= 1 {
        return search(&mut standing, options, notices, control);
    }
    let searched =
        search(&mut standing, options, notices, &control.share(SHARE_BEFORE_ALTERNATIVES));
    let Some(best) = standing.packings.first() else { return searched };
    let announce = |packings: &[Arc<[u32]>]| {
        let (value, packings) = (Some(problem.value(&packings[0])), packings.to_vec());
        notices.post(&Standing { packings, value, ..standing.clone() });
    };
    let mut alternatives = Alternatives::new(problem, best.to_vec(), options.solutions, &announce);
    searched.and(alternatives.find(control.spent().clamp(1 << 20, 1 << 24), control))
}

fn search(
    standing: &mut Standing,
    options: &Options,
    notices: &Noticeboard,
    control: &Control,
) -> Result<(), Limit> {
    let is_done = |now: &Standing| now.value == now.bound || options.first && now.value.is_some();
    if is_done(standing) {
        return Ok(());
    }
    control.check()?;
    let question = Arc::clone(&standing.question);
    let board = question.puzzle.symmetry().is_none().then(|| question.puzzle.board());
    let mut portfolio = Portfolio::new(question.problem(), &question.placements, board, control);
    // Without a start, each part has made its own greedy packing.
    if let (Some(_), Some(start)) = (&options.start, standing.packings.first()) {
        portfolio.search.offer(start);
    }
    let mut outcome = Ok(());
    loop {
        let search = &portfolio.search;
        if search.value() > standing.value {
            (standing.packings, standing.value) = (vec![search.moves().into()], search.value());
        }
        standing.bound = standing.bound.min(search.bound());
        debug_assert!(standing.bound >= standing.value, "a packing beats a proved bound");
        notices.post(standing);
        if is_done(standing) {
            return Ok(());
        }
        outcome?;
        outcome = portfolio.advance(0, control);
    }
}
