//! "Do these boxes fit this room?" The scales, the annealer and the exact search take turns at it.

use std::cmp::Reverse;

use fastrand::Rng;

use super::anneal::Annealer;
use super::scales::{Scale, find_scale};
use super::windows::{Finding, MOST_BOXES, Windows};
use crate::boxes::load::{AXES, Choice, Laid, Load};
use crate::run::{Limit, Meter};

/// The first turn of each method for each box, and the longest turn.
const FIRST_TURN: usize = 20;
const LONGEST_TURN: usize = 1 << 18;
/// Each exact search settles one axis sooner than the others, by this weight.
const LEAD: u32 = 16;

/// Copies that do not fit together, and how that is shown.
#[derive(Clone, Debug)]
pub struct Misfit {
    /// The largest first.
    pub choice: Choice,
    pub reason: Reason,
}

#[derive(Clone, Copy, Debug)]
pub enum Reason {
    /// They are too large by this scale, or one of them has no form.
    Volume(Scale),
    /// The exact search ends without a layout, with these weights for the axes.
    Windows([u32; 3]),
}

pub enum Verdict {
    Fits(Vec<Laid>),
    Misfit(Misfit),
}

pub struct Trial {
    /// With only the copies on trial, numbered as in the choice.
    load: Load,
    choice: Choice,
    boxes: u64,
    random: Rng,
    annealer: Option<Annealer>,
    /// Each with its weights. They take the largest boxes only, if there are too many.
    searches: Vec<([u32; 3], Windows)>,
    turns: usize,
    steps: usize,
}

impl Trial {
    /// The load's stock and values do not count.
    pub fn new(load: &Load, choice: &[(u32, u32)], random: Rng) -> Self {
        let mut choice: Choice = choice.iter().copied().filter(|it| it.1 > 0).collect();
        choice.sort_by_key(|&(piece, _)| (Reverse(load.pieces[piece as usize].volume()), piece));
        Self {
            load: load.with_only(&choice),
            boxes: choice.iter().map(|&(_, copies)| u64::from(copies)).sum(),
            choice,
            random,
            annealer: None,
            searches: Vec::new(),
            turns: 0,
            steps: 0,
        }
    }

    /// The steps that it has had.
    pub fn steps(&self) -> usize {
        self.steps
    }

    /// Goes on for about so many steps, or until it has a verdict. After a limit it can go on.
    pub fn advance(
        &mut self,
        steps: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Verdict>, Limit> {
        let until = self.steps.saturating_add(steps);
        while self.steps < until {
            let before = meter.total();
            let verdict = self.take_turn(meter);
            self.steps += 1 + meter.total() - before;
            if !matches!(verdict, Ok(None)) {
                return verdict;
            }
        }
        Ok(None)
    }

    fn take_turn(&mut self, meter: &mut Meter<'_>) -> Result<Option<Verdict>, Limit> {
        meter.add(10 * self.choice.len())?;
        if self.boxes == 0 {
            return Ok(Some(Verdict::Fits(Vec::new())));
        }
        // Most boxes that fit do so at the first try, which costs less than all the scales.
        if self.turns <= 1
            && let Some(scale) = self.overflowing_scale(self.turns == 1, meter)?
        {
            let misfit = Misfit { choice: self.choice.clone(), reason: Reason::Volume(scale) };
            return Ok(Some(Verdict::Misfit(misfit)));
        }
        let axes = 2 + usize::from(self.load.room[2] > 1);
        let steps = (FIRST_TURN * self.boxes as usize).max(self.steps / 8).min(LONGEST_TURN);
        let method = self.turns % (1 + axes);
        self.turns += 1;
        let verdict = match method.checked_sub(1) {
            None if self.boxes > Annealer::MOST_BOXES => None,
            None => {
                let new = || Annealer::new(&self.load, self.random.fork());
                self.annealer
                    .get_or_insert_with(new)
                    .advance(None, steps, meter)?
                    .map(Verdict::Fits)
            }
            Some(axis) => self.search(axis, steps, meter)?,
        };
        Ok(verdict.map(|mut verdict| {
            if let Verdict::Fits(layout) = &mut verdict {
                layout.iter_mut().for_each(|laid| laid.piece = self.choice[laid.piece as usize].0);
            }
            verdict
        }))
    }

    fn overflowing_scale(
        &self,
        tries_all: bool,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Scale>, Limit> {
        let load = self.load.grown(self.load.growths[0]);
        let overflows = |_, room: u128, volumes: &[u128]| {
            let copies = volumes.iter().zip(&self.choice);
            copies
                .map(|(volume, &(_, copies))| volume * u128::from(copies))
                .fold(0, u128::saturating_add)
                > room
        };
        if tries_all {
            return find_scale(&load, meter, overflows);
        }
        let volumes: Vec<_> = load.pieces.iter().map(|piece| piece.volume()).collect();
        let room = Scale::TRUE.of_room(load.room, &load.solids());
        Ok((volumes.contains(&0) || overflows(Scale::TRUE, room, &volumes)).then_some(Scale::TRUE))
    }

    fn search(
        &mut self,
        axis: usize,
        steps: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Verdict>, Limit> {
        let mut left = MOST_BOXES as u32;
        let taken = |&(piece, copies): &(u32, u32)| {
            let copies = copies.min(left);
            left -= copies;
            (copies > 0).then_some((piece, copies))
        };
        let largest: Choice = self.choice.iter().map_while(taken).collect();
        if self.searches.len() <= axis {
            let weights = AXES.map(|other| if other == axis { LEAD } else { 1 });
            let own: Choice = (0..).zip(&largest).map(|(at, &(_, copies))| (at, copies)).collect();
            self.searches.push((weights, Windows::new(&self.load.with_only(&own), weights)));
        }
        let (weights, search) = &mut self.searches[axis];
        Ok(match search.advance(steps, meter)? {
            Some(Finding::NoLayout) => Some(Verdict::Misfit(Misfit {
                choice: self.choice.clone(),
                reason: Reason::Windows(*weights),
            })),
            Some(Finding::Layout(layout)) if layout.len() as u64 == self.boxes => {
                Some(Verdict::Fits(layout))
            }
            _ => None,
        })
    }
}
