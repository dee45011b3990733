//! One pass of the beam (Araya and Riff, 2014). Each of its states has as many children as the beam is wide,
//! and each child is judged by a greedy finish. Children whose finishes have the same boxes count as one.

use std::sync::Mutex;

use super::ranking::Ranker;
use super::state::{Move, Score, Site, State};
use crate::boxes::Laid;
use crate::run::{Control, Limit, Meter, Threshold};

/// The work of each thread between two looks at the results. It is more where threads must be started.
const BATCH_STEPS: [Threshold<usize>; 2] =
    [Threshold { usual: 50_000, miniature: 300 }, Threshold { usual: 1_000_000, miniature: 300 }];

pub(super) struct Beam {
    site: Site,
    width: usize,
    states: Vec<State>,
    /// The children of those, each with its parent.
    children: Vec<(usize, Move)>,
    /// For the children that have been judged, what their finishes came to.
    finishes: Vec<(Score, u64)>,
    /// The steps of the last finish.
    cost: usize,
    /// Whether any child was left out, so that a wider beam would see more.
    pub is_narrow: bool,
    best: Option<Score>,
    /// The best finish, until it is taken.
    pub found: Option<(Score, Vec<Laid>)>,
}

impl Beam {
    /// It finishes the root at once. A limit keeps as much of that as was laid.
    pub fn new(
        site: Site,
        root: State,
        width: usize,
        meter: &mut Meter<'_>,
    ) -> (Self, Result<(), Limit>) {
        let (mut finished, ranker, before) = (root.clone(), &mut Ranker::default(), meter.total());
        let outcome = finish(&mut finished, &site, ranker, meter);
        let score = finished.score(&site.catalog);
        let mut beam = Self {
            width,
            states: vec![root],
            children: Vec::new(),
            finishes: Vec::new(),
            cost: 1 + meter.total() - before,
            is_narrow: width == 1,
            best: Some(score),
            found: Some((score, finished.layout(&site.catalog))),
            site,
        };
        if width > 1 {
            beam.expand(width * width, ranker);
        }
        (beam, outcome)
    }

    pub fn is_over(&self) -> bool {
        self.children.is_empty()
    }

    /// Judges the next batch of children. It keeps no finish that is not better than `to_beat`.
    pub fn advance(&mut self, to_beat: Option<Score>, control: &Control) -> Result<(), Limit> {
        self.best = self.best.max(to_beat);
        let waiting = &self.children[self.finishes.len()..];
        let is_shared =
            control.threads() > 1 && waiting.len() * self.cost > BATCH_STEPS[0].at(control.scale());
        let control = &control.on_threads(if is_shared { control.threads() } else { 1 });
        let each = BATCH_STEPS[usize::from(is_shared)].at(control.scale()).div_ceil(self.cost);
        let batch = &waiting[..waiting.len().min(each * control.threads())];
        let scratch = |_| Mutex::new((State::default(), Ranker::default(), Meter::new(control)));
        let (scratch, best) =
            (Vec::from_iter((0..control.threads()).map(scratch)), Mutex::new(None));
        let finishes = control.for_each_of(batch.len(), |item, thread| {
            let ((parent, next), (state, ranker, meter)) =
                (batch[item], &mut *scratch[thread].lock().expect("it is its own"));
            state.copy_from(&self.states[parent]);
            state.put(next, &self.site, &mut ranker.tools);
            ranker.tools.steps += state.bytes() / 400;
            finish(state, &self.site, ranker, meter)?;
            let score = state.score(&self.site.catalog);
            if Some(score) > self.best {
                // Of equals the first is kept, whichever thread has it.
                let (key, mut best) =
                    ((score, std::cmp::Reverse(item)), best.lock().expect("no holder panics"));
                if best.as_ref().is_none_or(|(other, _)| key > *other) {
                    *best = Some((key, state.clone()));
                }
            }
            Ok((score, state.signature()))
        });
        if let Some(((score, _), state)) = best.into_inner().expect("no holder panics") {
            (self.best, self.found) =
                (Some(score), Some((score, state.layout(&self.site.catalog))));
        }
        let mut meters =
            Vec::from_iter(scratch.into_iter().map(|it| it.into_inner().expect("it is its own").2));
        self.cost = 1 + meters.iter().map(Meter::total).sum::<usize>() / batch.len();
        self.finishes.extend(finishes?);
        if self.finishes.len() == self.children.len() {
            meters[0].add(self.next_level(control.memory() / 4))?;
        }
        meters.iter_mut().try_for_each(Meter::book)
    }

    /// It gives its steps.
    fn next_level(&mut self, memory: usize) -> usize {
        let mut order = Vec::from_iter(0..self.children.len());
        order.sort_by_key(|&child| std::cmp::Reverse(self.finishes[child]));
        order.dedup_by_key(|child| self.finishes[*child]);
        self.is_narrow |= order.len() > self.width;
        let ranker = &mut Ranker::default();
        let child = |&child: &usize| {
            let (parent, next) = self.children[child];
            let mut state = self.states[parent].clone();
            state.put(next, &self.site, &mut ranker.tools);
            state
        };
        let kept = self.width.min(1 + memory / self.states[0].bytes());
        self.states = order.iter().take(kept).map(child).collect();
        self.expand(self.width, ranker);
        ranker.tools.steps + 10 * order.len()
    }

    fn expand(&mut self, children: usize, ranker: &mut Ranker) {
        self.children.clear();
        self.finishes.clear();
        for (parent, state) in self.states.iter_mut().enumerate() {
            ranker.rank(state, &self.site, children);
            self.is_narrow |= ranker.best.len() == children;
            self.children.extend(ranker.best.iter().map(|&(_, next)| (parent, next)));
        }
    }
}

/// Lays the best bundle, again and again.
fn finish(
    state: &mut State,
    site: &Site,
    ranker: &mut Ranker,
    meter: &mut Meter<'_>,
) -> Result<(), Limit> {
    loop {
        ranker.rank(state, site, 1);
        let Some(&(_, next)) = ranker.best.first() else {
            return meter.add(std::mem::take(&mut ranker.tools.steps));
        };
        state.put(next, site, &mut ranker.tools);
        meter.add(std::mem::take(&mut ranker.tools.steps))?;
    }
}
