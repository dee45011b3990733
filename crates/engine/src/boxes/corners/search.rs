//! The most value in a load: the annealer and the search over choices take turns.

use std::sync::Mutex;

use super::anneal::Annealer;
use super::choices::{Choices, Event, Refutation};
use crate::boxes::load::{Laid, Layout, Load};
use crate::run::{Best, Bound, Control, Goal, Limit, Meter, Threshold};

/// A turn has a share of the steps so far, within these limits.
const SHORTEST_TURN: Threshold<usize> = Threshold { usual: 10_000, miniature: 50 };
const LONGEST_TURN: usize = 2_000_000;
const TURNS_TO_DOUBLE: usize = 8;
/// Further threads anneal, once turns are long enough to pay for starting them.
const SHORTEST_SHARED_TURN: Threshold<usize> = Threshold { usual: 200_000, miniature: 100 };
/// Choices are seldom settled in layouts of more boxes. They get three quarters of the steps up to
/// this, and a quarter beyond it.
const FEW_BOXES: usize = 24;

pub struct Corners {
    load: Load,
    choices: Choices,
    /// One for each thread.
    annealers: Vec<Annealer>,
    /// Those of the first thread: for annealing, and for choices.
    steps: [usize; 2],
    /// The proof of the lowest bound that it has given, if proofs are kept.
    refutation: Option<Refutation>,
}

impl Corners {
    /// It lists every copy, so no more than [`Annealer::MOST_BOXES`] should fit.
    pub fn new(load: &Load, keeps_proof: bool, control: &Control) -> Result<Self, Limit> {
        let choices = Choices::new(load, keeps_proof, control.random(0), &mut Meter::new(control))?;
        Ok(Self {
            load: load.clone(),
            choices,
            annealers: Vec::new(),
            steps: [0; 2],
            refutation: None,
        })
    }

    /// The proof of the bound, if it has lowered that since the last call.
    pub fn take_refutation(&mut self) -> Option<Refutation> {
        self.refutation.take()
    }

    /// Improves `best` until `is_enough` says so of a change, or until a limit. It can then go on.
    pub fn advance(
        &mut self,
        best: &mut Best<Layout>,
        is_enough: &dyn Fn(&Best<Layout>) -> bool,
        control: &Control,
    ) -> Result<(), Limit> {
        let mut events = Vec::from_iter(self.choices.first_bound().map(Some).map(Event::Bound));
        let mut outcome = Ok(());
        loop {
            let before = (best.value(), best.bound());
            events.drain(..).for_each(|event| self.note(event, best));
            if best.is_settled() && before == (best.value(), best.bound())
                || before != (best.value(), best.bound()) && is_enough(best)
            {
                return Ok(());
            }
            outcome?;
            outcome = self.take_turn(best, &mut events, control);
        }
    }

    fn note(&mut self, event: Event, best: &mut Best<Layout>) {
        match event {
            Event::Layout(layout) => {
                let value = self.load.value(&layout).expect("a layout keeps to the stock");
                best.offer(value, || layout.into());
            }
            Event::Bound(most) => {
                let bound = most.map_or(Bound::Impossible, Bound::At);
                if bound.says_more(Goal::Most, best.bound()) {
                    self.refutation = self.choices.refutation(most);
                    best.prove(bound);
                }
            }
        }
    }

    fn take_turn(
        &mut self,
        best: &Best<Layout>,
        events: &mut Vec<Event>,
        control: &Control,
    ) -> Result<(), Limit> {
        let steps = ((self.steps[0] + self.steps[1]) / TURNS_TO_DOUBLE)
            .clamp(SHORTEST_TURN.at(control.scale()), LONGEST_TURN);
        if control.memory() / 2 < self.choices.bytes() {
            return Err(Limit::Memory);
        }
        let is_shared = steps >= SHORTEST_SHARED_TURN.at(control.scale());
        let threads = if is_shared { control.threads() } else { 1 };
        let chooses = self.is_time_to_choose(best.answer().map(|it| &it[..]));
        for thread in self.annealers.len()..threads {
            self.annealers.push(Annealer::new(&self.load, control.random(1 + thread as u64)));
        }
        let annealers: Vec<_> = self.annealers.iter_mut().map(Mutex::new).collect();
        let (choices, value) = (Mutex::new(&mut self.choices), best.value());
        let turns = control.on_threads(threads).on_each_thread(|thread| {
            let mut meter = Meter::new(control);
            let event = if thread == 0 && chooses {
                choices.lock().expect("it is its own").advance(value, steps, &mut meter)
            } else {
                let mut annealer = annealers[thread].lock().expect("it is its own");
                annealer.advance(value, steps, &mut meter).map(|it| it.map(Event::Layout))
            };
            (event, meter.total(), meter.book())
        });
        self.steps[usize::from(chooses)] += 1 + turns[0].1;
        let mut outcome = Ok(());
        for (event, _, booked) in turns {
            outcome = outcome.and(event.map(|event| events.extend(event))).and(booked);
        }
        outcome
    }

    fn is_time_to_choose(&self, best: Option<&[Laid]>) -> bool {
        let [annealing, choosing] = self.steps;
        // The trial of the required copies does its own annealing.
        match best {
            None => true,
            Some(layout) if layout.len() <= FEW_BOXES => choosing < 3 * annealing,
            Some(_) => 3 * choosing < annealing,
        }
    }
}
