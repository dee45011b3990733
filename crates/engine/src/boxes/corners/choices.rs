//! Finds the most value, by branch and bound over choices of pieces.
//!
//! A choice starts with the required copies, and grows by one copy at a time, largest piece first.
//! It is tested for fit only once it is worth more than the best layout. The smaller choices that
//! led to it are tested then too, smallest first. So a *misfit*, a choice that does not fit, is as
//! short as it can be, and it rules out every choice that grows from it. A pass gives each trial a
//! limited number of steps, and the highest value that it leaves undecided is a bound.

use std::cmp::Reverse;

use fastrand::Rng;
use foldhash::HashMap;

use super::knapsacks::{Knapsacks, Spare};
use super::scales::Scale;
use super::trial::{Misfit, Reason, Trial, Verdict};
use crate::boxes::load::{BoxPiece, Choice, Laid, Load};
use crate::run::{Limit, Meter};

/// The steps for a trial in the first pass, and the factor for each next pass.
const FIRST_ALLOWANCE: usize = 20_000;
const ALLOWANCE_GROWTH: usize = 6;
/// For a choice that has had a trial, and for each piece of a misfit with its copies in a proof.
const BYTES_PER_TRIAL: usize = 64;
const BYTES_PER_PIECE: usize = 100;

/// Every choice that is worth more than `most` is too large by one of the scales, or grows from a misfit.
#[derive(Clone)]
pub struct Refutation {
    /// `None` if that holds of every choice.
    pub most: Option<u64>,
    pub scales: Vec<Scale>,
    pub misfits: Vec<Misfit>,
}

pub enum Event {
    /// A layout that is worth more than the best.
    Layout(Vec<Laid>),
    /// No layout is worth more than this; `None` if there is none.
    Bound(Option<u64>),
}

#[derive(Clone, Copy, PartialEq)]
enum Known {
    /// After so many steps.
    Undecided(usize),
    Fits,
    Misfit,
}

/// A choice on the way to the present one.
#[derive(Clone, Copy)]
struct Frame {
    /// The rank of its last copy, and the next to be added to it.
    last: Option<usize>,
    next: usize,
    value: u64,
}

pub struct Choices {
    load: Load,
    knapsacks: Knapsacks,
    frames: Vec<Frame>,
    /// For the first frames, which have had their trial in this pass, their places in `known`.
    tried: Vec<u32>,
    /// That of the next frame, if it has begun.
    trial: Option<Trial>,
    allowance: usize,
    known: Vec<Known>,
    /// From a choice's place in `known` and a rank, the place of the choice with that copy more.
    places: HashMap<(u32, u32), u32>,
    /// `None` unless a proof is wanted.
    misfits: Option<Vec<Misfit>>,
    /// The most value that this pass has left undecided.
    undecided: Option<u64>,
    bytes: usize,
    random: Rng,
}

impl Choices {
    pub fn new(
        load: &Load,
        keeps_proof: bool,
        random: Rng,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Limit> {
        let grown = load.grown(load.growths[0]);
        let spare = |(piece, own): (u32, &BoxPiece)| {
            let left = own.most_in(grown.room).saturating_sub(own.stock.least);
            (left > 0 && own.value > 0).then_some(Spare { piece, value: own.value, left })
        };
        let mut spares: Vec<_> = (0..).zip(&grown.pieces).filter_map(spare).collect();
        spares.sort_by_key(|it| Reverse(grown.pieces[it.piece as usize].volume()));
        Ok(Self {
            load: load.clone(),
            knapsacks: Knapsacks::new(grown, spares, meter)?,
            frames: Vec::new(),
            tried: Vec::new(),
            trial: None,
            allowance: FIRST_ALLOWANCE,
            known: vec![Known::Undecided(0)],
            places: HashMap::default(),
            misfits: keeps_proof.then(Vec::new),
            undecided: None,
            bytes: 0,
            random,
        })
    }

    fn required_value(&self) -> u64 {
        let values =
            self.load.pieces.iter().map(|it| it.value.saturating_mul(it.stock.least.into()));
        values.fold(0, u64::saturating_add)
    }

    /// What the scales alone show. `None` in the middle of a pass.
    pub fn first_bound(&self) -> Option<u64> {
        let more = self.knapsacks.most_to_add(0).min().filter(|_| self.frames.is_empty())?;
        Some(self.required_value().saturating_add(more))
    }

    /// The proof of a bound that it has given.
    pub fn refutation(&self, most: Option<u64>) -> Option<Refutation> {
        Some(Refutation { most, scales: self.knapsacks.scales(), misfits: self.misfits.clone()? })
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Goes on for about so many steps, or until there is news. `best` is the value of the best layout.
    pub fn advance(
        &mut self,
        best: Option<u64>,
        steps: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Event>, Limit> {
        let until = meter.total().saturating_add(steps);
        if self.frames.is_empty() {
            self.frames.push(Frame { last: None, next: 0, value: self.required_value() });
        }
        while let Some(&Frame { next, value, .. }) = self.frames.last() {
            if meter.total() >= until {
                return Ok(None);
            }
            if Some(value) > best && self.tried.len() < self.frames.len() {
                if let Some(layout) = self.try_next_frame(best, until - meter.total(), meter)? {
                    return Ok(Some(Event::Layout(layout)));
                }
                continue;
            }
            meter.add(4 + self.knapsacks.spares.len() - next)?;
            let may_gain = |more: u64| Some(value.saturating_add(more)) > best;
            let is_promising = self.knapsacks.most_to_add(next).all(may_gain);
            match is_promising.then(|| self.knapsacks.take_from(next)).flatten() {
                Some(rank) => {
                    self.frames.last_mut().expect("it was just seen").next = rank + 1;
                    let value = value + self.knapsacks.spares[rank].value;
                    self.frames.push(Frame { last: Some(rank), next: rank, value });
                }
                None => self.drop_frames_from(self.frames.len() - 1),
            }
        }
        self.allowance = self.allowance.saturating_mul(ALLOWANCE_GROWTH);
        Ok(Some(Event::Bound(best.max(self.undecided.take()))))
    }

    fn drop_frames_from(&mut self, depth: usize) {
        for rank in self.frames.drain(depth..).filter_map(|frame| frame.last) {
            self.knapsacks.put_back(rank);
        }
        if self.tried.len() >= depth {
            self.tried.truncate(depth);
            self.trial = None;
        }
    }

    /// Works on the first frame that has not had its trial, and gives its layout if that beats the best.
    fn try_next_frame(
        &mut self,
        best: Option<u64>,
        steps: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Vec<Laid>>, Limit> {
        meter.add(10)?;
        let (depth, place) = (self.tried.len(), self.place_of_next_frame());
        // All else waits on whether the required copies fit.
        let allowance = if best.is_none() { usize::MAX } else { self.allowance };
        let mut layout = None;
        if matches!(self.known[place], Known::Undecided(had) if had < allowance) {
            if self.trial.is_none() {
                let random = self.random.fork();
                self.trial = Some(Trial::new(&self.load, &self.choice_at(depth), random));
            }
            let trial = self.trial.as_mut().expect("it was just made");
            let steps = steps.min(allowance.saturating_sub(trial.steps()));
            self.known[place] = match trial.advance(steps, meter)? {
                None if trial.steps() < allowance => return Ok(None),
                None => Known::Undecided(allowance),
                Some(Verdict::Fits(found)) => {
                    layout = Some(found);
                    Known::Fits
                }
                Some(Verdict::Misfit(misfit)) => {
                    self.learn(misfit, depth);
                    self.known[place] = Known::Misfit;
                    return Ok(None);
                }
            };
            self.trial = None;
        }
        if self.known[place] == Known::Misfit {
            self.drop_frames_from(depth);
            return Ok(None);
        }
        self.tried.push(place as u32);
        let value = Some(self.frames[depth].value);
        if layout.is_none() && value > best {
            self.undecided = self.undecided.max(value);
        }
        Ok(layout.filter(|_| value > best))
    }

    fn place_of_next_frame(&mut self) -> usize {
        let last = self.frames[self.tried.len()].last;
        let Some((&before, rank)) = self.tried.last().zip(last) else { return 0 };
        *self.places.entry((before, rank as u32)).or_insert_with(|| {
            self.bytes += BYTES_PER_TRIAL;
            self.known.push(Known::Undecided(0));
            self.known.len() as u32 - 1
        }) as usize
    }

    fn choice_at(&self, depth: usize) -> Choice {
        let mut choice = self.load.required();
        for rank in self.frames[..=depth].iter().filter_map(|frame| frame.last) {
            let piece = self.knapsacks.spares[rank].piece;
            match choice.iter_mut().find(|it| it.0 == piece) {
                Some((_, copies)) => *copies += 1,
                None => choice.push((piece, 1)),
            }
        }
        choice
    }

    /// A scale that has ruled out one choice is likely to rule out more.
    fn learn(&mut self, misfit: Misfit, depth: usize) {
        self.drop_frames_from(depth);
        if let Reason::Volume(scale) = misfit.reason
            && depth > 0
        {
            self.knapsacks.add(scale);
        }
        if let Some(misfits) = &mut self.misfits {
            self.bytes += BYTES_PER_PIECE * misfit.choice.len();
            misfits.push(misfit);
        }
    }
}
