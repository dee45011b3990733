//! The most value that stands: passes of the beam, each wider than the last.

use fastrand::Rng;

use super::beam::Beam;
use super::cargo::Cargo;
use super::catalog::Catalog;
use super::state::{Score, Site};
use super::taste::{Aim, Taste, merits_by_value, merits_by_weight};
use super::towers::towers;
use crate::boxes::{Laid, Layout, most_boxes};
use crate::run::{Best, Control, Limit, Meter, Threshold};

/// Layouts of more boxes are not gone on from, nor built from several corners at once.
const FEW_BOXES: usize = 2000;
/// The search gives up after this many times the work that its last gain had taken, or so many steps for
/// each box and each kind, whichever is more; and within the two limits, unless gains come later still.
const PATIENCE: [u64; 2] = [300, 500_000];
const LEAST_PATIENCE: Threshold<u64> = Threshold { usual: 10_000_000, miniature: 100_000 };
const MOST_PATIENCE: u64 = 1_500_000_000;
/// The work of a pass grows as the square of its width.
const WIDENING: f64 = 1.35;
/// The catalog grows with the width, between these sizes.
const BUNDLES_PER_WIDTH: usize = 500;
const BUNDLES: [usize; 2] = [1000, 10_000];
/// How full a joined bundle must be, in turn. Where pieces have few copies, the second pair holds.
const LEAST_FILLS: [[f64; 2]; 2] = [[1.0, 0.985], [0.98, 0.97]];
const FEW_COPIES: usize = 4;
/// After so many passes without a layout, every other one has the required copies alone.
const PASSES_WITH_ALL: u32 = 2;

pub struct Stowing {
    cargo: Cargo,
    aim: Aim,
    /// Whether it builds from several corners at once.
    mirrors: bool,
    /// The most boxes that fit, times their kinds.
    size: u64,
    random: Rng,
    beam: Option<Beam>,
    /// Whether that pass has the required copies alone.
    is_bare: bool,
    /// The required copies in a layout of their own, if the passes with all found no place for them.
    start: Vec<Laid>,
    passes: u32,
    width: f64,
    /// Whether a pass has seen all its children, so that only another taste can find more.
    is_wide_enough: bool,
    score: Option<Score>,
    spent: u64,
    gained_at: u64,
}

impl Stowing {
    pub fn new(cargo: Cargo, random: Rng) -> Self {
        Self::aiming(Aim::Value, cargo, random)
    }

    pub(super) fn aiming(aim: Aim, cargo: Cargo, random: Rng) -> Self {
        let (boxes, kinds) =
            (most_boxes(&cargo.load), cargo.load.pieces.iter().filter(|it| !it.forms.is_empty()));
        let (mirrors, size) =
            (boxes <= FEW_BOXES as u64, boxes.saturating_mul(kinds.count() as u64));
        let (beam, is_bare, start, passes, is_wide_enough, score, spent, gained_at) =
            Default::default();
        Self {
            cargo,
            aim,
            mirrors,
            size,
            random,
            beam,
            is_bare,
            start,
            passes,
            width: 1.0,
            is_wide_enough,
            score,
            spent,
            gained_at,
        }
    }

    /// The same search with all its boxes laid towards the first corner.
    pub(super) fn towards_one_corner(self) -> Self {
        Self { mirrors: false, ..self }
    }

    /// Whether it has long stopped gaining.
    pub fn is_spent(&self, control: &Control) -> bool {
        let patience =
            self.gained_at.saturating_mul(PATIENCE[0]).max(self.size.saturating_mul(PATIENCE[1]));
        let patience = patience.min(MOST_PATIENCE.max(4 * self.gained_at));
        self.spent > self.gained_at + patience.max(LEAST_PATIENCE.at(control.scale()))
    }

    /// Works for about so many steps, or until it is spent or `is_enough` says so of a gain.
    pub fn improve(
        &mut self,
        steps: u64,
        best: &mut Best<Layout>,
        is_enough: &dyn Fn(&Best<Layout>) -> bool,
        control: &Control,
    ) -> Result<(), Limit> {
        let (load, end) = (self.cargo.load.clone(), self.spent.saturating_add(steps));
        let mut offer = |layout: Vec<Laid>| {
            let value = load.value(&layout).filter(|&value| best.would_keep(value));
            value.inspect(|&value| best.offer(value, || layout.into())).is_some() && is_enough(best)
        };
        self.run(end, &mut offer, control)
    }

    /// Gives `offer` each layout that is its best so far and has the required copies, until that says yes.
    pub(super) fn run(
        &mut self,
        end: u64,
        offer: &mut dyn FnMut(Vec<Laid>) -> bool,
        control: &Control,
    ) -> Result<(), Limit> {
        while self.spent < end && !self.is_spent(control) {
            let (turn, mut found) = (control.phase(u64::MAX), Vec::new());
            let outcome = self.take_turn(&mut found, &turn);
            self.spent += 1 + turn.spent();
            if let Some((score, layout)) = self.beam.as_mut().and_then(|beam| beam.found.take()) {
                if self.is_bare && score.0.0 == 0 {
                    (self.start, self.beam) = (layout.clone(), None);
                    found.push(layout);
                } else if !self.is_bare && Some(score) > self.score {
                    (self.score, self.gained_at) = (Some(score), self.spent);
                    found.extend((score.0.0 == 0).then_some(layout));
                }
            }
            if found.into_iter().fold(false, |is_enough, layout| offer(layout) | is_enough) {
                return Ok(());
            }
            outcome?;
        }
        Ok(())
    }

    /// The boxes of a layout that keep the rules, with whatever else a greedy finish adds if it `fills`.
    /// Those boxes keep clear of each other.
    pub fn salvage(
        &mut self,
        layout: &[Laid],
        fills: bool,
        control: &Control,
    ) -> Result<Option<Vec<Laid>>, Limit> {
        if layout.len() > FEW_BOXES {
            return Ok(None);
        }
        let (meter, taste) = (&mut Meter::new(control), self.taste(&self.cargo.clone(), 1));
        let site = Site::new(Catalog::new(self.cargo.clone(), taste, meter)?);
        let root = site.root(layout, meter)?;
        if !fills {
            return Ok(Some(root.layout(&site.catalog)));
        }
        let (beam, outcome) = Beam::new(site, root, 1, meter);
        outcome.map(|()| beam.found.map(|(_, layout)| layout))
    }

    fn take_turn(&mut self, found: &mut Vec<Vec<Laid>>, control: &Control) -> Result<(), Limit> {
        if let Some(beam) = self.beam.as_mut().filter(|beam| !beam.is_over()) {
            return beam.advance(self.score.filter(|_| !self.is_bare), control);
        }
        if let Some(last) = self.beam.take() {
            self.is_wide_enough |= !last.is_narrow;
            self.width *= if last.is_narrow { WIDENING } else { 1.0 };
        }
        if self.passes == 1
            && self.cargo.stands()
            && let Some(towers) = towers(&self.cargo, &control.share(0.5))
        {
            let filled = self.salvage(&towers, true, control);
            found.extend([Some(towers), filled.clone().ok().flatten()].into_iter().flatten());
            found.retain(|layout| self.cargo.load.value(layout).is_some());
            self.passes += 1;
            return filled.map(drop);
        }
        let pieces = &self.cargo.load.pieces;
        self.is_bare = self.passes >= PASSES_WITH_ALL
            && self.passes.is_multiple_of(2)
            && self.start.is_empty()
            && self.score.is_some_and(|score| score.0.0 > 0)
            && pieces.iter().any(|piece| piece.stock.most != Some(piece.stock.least));
        let cargo = match self.is_bare {
            true => self.cargo.with_copies(pieces.iter().map(|piece| piece.stock.least)),
            false => self.cargo.clone(),
        };
        let (width, meter) = (self.width.ceil() as usize, &mut Meter::new(control));
        let taste = self.taste(&cargo, width);
        let site = Site::new(Catalog::new(cargo, taste, meter)?);
        let has_start = self.start.len() <= FEW_BOXES && !self.passes.is_multiple_of(4);
        let root = site.root(if has_start { &self.start } else { &[] }, meter)?;
        let (beam, outcome) = Beam::new(site, root, width, meter);
        (self.beam, self.passes) = (Some(beam), self.passes + 1);
        outcome.and(meter.book())
    }

    fn taste(&mut self, cargo: &Cargo, width: usize) -> Taste {
        let (stands, random) = (cargo.stands(), &mut self.random);
        let (is_few, room) = (self.mirrors, cargo.load.room);
        let is_plain = !stands || !cargo.is_fragile() && cargo.load.full_growth() == [0; 3];
        let copies =
            (0..cargo.hefts.len()).map(|piece| cargo.most(piece) as usize).filter(|&it| it > 0);
        let fills =
            LEAST_FILLS[usize::from(copies.clone().sum::<usize>() < FEW_COPIES * copies.count())];
        let mut taste = Taste {
            aim: self.aim,
            mirrors: [is_few, is_few, is_few && !stands],
            distance: [1; 3],
            most_bundles: (BUNDLES_PER_WIDTH * width).clamp(BUNDLES[0], BUNDLES[1]),
            least_fill: (is_plain && width > 1 && self.aim == Aim::Value)
                .then_some(fills[self.passes as usize % 2]),
            overhangs: stands && cargo.support < 100,
            merits: Vec::new(),
            squatness: 0.0,
        };
        if self.aim == Aim::Low {
            let (long, power) =
                (usize::from(room[1] > room[0]), [1.0, 0.0, 2.0][self.passes as usize % 3]);
            (taste.mirrors, taste.distance, taste.squatness) =
                ([false; 3], [1, 1, 1024], power / 2.0);
            taste.distance[long] = 4;
            taste.merits = merits_by_weight(cargo, power);
        } else {
            let reach = if self.passes == 0 { 0.9 } else { 0.75 + 0.3 * random.f64() };
            taste.merits = merits_by_value(cargo, reach);
        }
        if self.is_wide_enough {
            taste.mirrors = taste.mirrors.map(|may| may && random.bool());
            taste.distance = taste.distance.map(|times| times.max(1 << random.u8(..6)));
            taste.merits.iter_mut().for_each(|merit| *merit *= 0.3 + random.f64());
        }
        taste
    }
}
