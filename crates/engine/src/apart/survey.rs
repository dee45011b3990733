//! Trying to take every tiling apart, on all threads.
//!
//! Each tiling that the search finds stands for `w` of its images, where `w` is its branch's
//! weight. If `k` of the `g` symmetries map the tiling onto itself, it has `g / k` images in all.
//! So the sum of `w * k` is `g` times the number of classes, however the work was divided.
//!
//! Invariant: the findings so far, plus what the open branches will add to them, stay constant.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::Mutex;

use num_bigint::BigUint;

use super::moves::{Mover, Moves, Slide};
use super::slides::{Body, Slides};
use crate::containers::Lists;
use crate::instance::Symmetry;
use crate::run::{Control, Limit, Meter, Threshold};
use crate::tile::{Branch, ExactCover, Walker, by_symmetry};

/// The steps of a round on each thread, and those of one walk, after which its tilings are tried.
const ROUND_STEPS: Threshold<u64> = Threshold { usual: 10_000_000, miniature: 400 };
const WALK_STEPS: Threshold<u64> = Threshold { usual: 1_000_000, miniature: 100 };

/// What the placements of a cover are made of.
pub struct Workshop<'a> {
    pub slides: Slides,
    pub bodies: Vec<Body>,
    /// Those that every assembly starts with.
    pub pinned: Vec<u32>,
    /// Those of each placement but the holes.
    pub of_placement: Lists,
    /// Whether these parts, each a list of bodies, need not come apart.
    pub may_stay: &'a (dyn Fn(&[Vec<u32>]) -> bool + Sync),
}

#[derive(Default)]
pub struct Findings {
    /// The sums of `w`, and of `w * k`, over all tilings; and of `w * k` over those that come apart.
    pub tilings: BigUint,
    pub assemblies: BigUint,
    pub solutions: BigUint,
    /// The most moves that a solution needs for its first separation.
    pub level: usize,
    /// The placements and the moves of one that has raised the level.
    pub best: Option<(Vec<u32>, Vec<Slide>)>,
}

pub struct Survey<'a> {
    cover: &'a ExactCover,
    group: &'a [Symmetry],
    workshop: &'a Workshop<'a>,
    /// The last is searched first.
    pub branches: Vec<Branch>,
    pub findings: Findings,
}

impl<'a> Survey<'a> {
    /// All the work, in about so many branches, in an order that looks random and is always the same.
    pub fn split(
        cover: &ExactCover,
        group: &[Symmetry],
        wanted: usize,
        control: &Control,
    ) -> Result<Vec<Branch>, Limit> {
        let mut open = VecDeque::from(by_symmetry(cover, group, &Branch::listing(cover), control)?);
        let (mut walker, mut branches) = (Walker::new(cover), Vec::new());
        while let Some(branch) =
            (open.len() + branches.len() < wanted).then(|| open.pop_front()).flatten()
        {
            control.spend(Walker::load_steps(cover))?;
            match walker.load(&branch.rest).then(|| walker.scarcest()) {
                Some(Some(item)) => open.extend(
                    walker.living_placements(item).map(|it| branch.with_placement(cover, it)),
                ),
                Some(None) => branches.push(branch),
                None => {}
            }
        }
        branches.extend(open);
        fastrand::Rng::with_seed(0).shuffle(&mut branches);
        Ok(branches)
    }

    /// Only a solution above `level` is kept as the best.
    pub fn new(
        cover: &'a ExactCover,
        group: &'a [Symmetry],
        workshop: &'a Workshop<'a>,
        mut branches: Vec<Branch>,
        level: usize,
    ) -> Self {
        let share = 1.0 / branches.len() as f64;
        branches.iter_mut().for_each(|branch| branch.share = share);
        Self {
            cover,
            group,
            workshop,
            branches,
            findings: Findings { level, ..Findings::default() },
        }
    }

    /// An estimate of the share of the work that is done.
    pub fn fraction(&self) -> f64 {
        1.0 - self.branches.iter().map(|branch| branch.share).sum::<f64>()
    }

    /// Works to the end or to a limit, and calls `after_round` about ten times a second and at either.
    pub fn run(
        &mut self,
        control: &Control,
        mut after_round: impl FnMut(&mut Self, bool),
    ) -> Result<(), Limit> {
        let threads = Walker::how_many(self.cover, control);
        let bytes = control.memory() / 2 / threads;
        // Each keeps what it has learnt of the forms.
        let movers: Vec<_> =
            (0..threads).map(|_| Mutex::new(Mover::new(&self.workshop.slides, bytes))).collect();
        loop {
            let round = control.phase(ROUND_STEPS.at(self.cover.scale) * threads as u64);
            let shared = Mutex::new((
                std::mem::take(&mut self.branches),
                std::mem::take(&mut self.findings),
            ));
            let outcomes = round.on_threads(threads).on_each_thread(|thread| {
                let mover = &mut movers[thread].lock().expect("no holder panics");
                let outcome = self.work(&shared, mover, &round, control);
                round.end_phase();
                outcome
            });
            (self.branches, self.findings) = shared.into_inner().expect("no holder panics");
            let outcome = outcomes.into_iter().collect::<Result<(), _>>().and_then(|()| match self
                .branches
                .is_empty()
            {
                true => Ok(()),
                false => control.check(),
            });
            let is_last = outcome.is_err() || self.branches.is_empty();
            after_round(self, is_last);
            if is_last {
                return outcome;
            }
        }
    }

    /// One assembly may take longer than a round, so only the limits of `whole` cut that short.
    fn work(
        &self,
        shared: &Mutex<(Vec<Branch>, Findings)>,
        mover: &mut Mover<'_>,
        round: &Control,
        whole: &Control,
    ) -> Result<(), Limit> {
        let (mut walker, mut meter) = (Walker::new(self.cover), Meter::new(whole));
        let lock = || shared.lock().expect("no holder panics");
        loop {
            let Some(branch) = lock().0.pop() else { return Ok(()) };
            let mut tilings = Vec::new();
            let mut keep = |placements: &[u32]| {
                tilings.push(placements.to_vec());
                ControlFlow::Continue(())
            };
            let outcome = walker.walk(
                &branch,
                &round.phase(WALK_STEPS.at(self.cover.scale)),
                Some(&mut keep),
            );
            // Any others are in the leftovers again.
            tilings.truncate(outcome.tilings as usize);
            lock().0.extend(outcome.leftovers.into_iter().rev());
            let (mut own, before) =
                (Findings { level: lock().1.level, ..Findings::default() }, meter.total());
            let mut tried = Ok(());
            while let Some(tiling) = tilings.last().filter(|_| tried.is_ok()) {
                tried =
                    self.try_out(tiling, mover, &mut own, &mut meter).map(|()| drop(tilings.pop()));
            }
            let (branches, findings) = &mut *lock();
            branches.extend(tilings.iter().map(|tiling| self.as_branch(tiling, &branch)));
            findings.add(own, &branch.weight);
            tried?;
            if meter.total() - before > ROUND_STEPS.at(self.cover.scale) as usize
                || round.check().is_err()
            {
                return Ok(());
            }
        }
    }

    /// The branch that has this tiling alone.
    fn as_branch(&self, tiling: &[u32], from: &Branch) -> Branch {
        let mut branch =
            Branch { weight: from.weight.clone(), share: 0.0, ..Branch::listing(self.cover) };
        tiling.iter().for_each(|&placement| branch.place(self.cover, placement));
        (0..self.cover.site_count()).for_each(|site| branch.rest.set_closed(site, true));
        branch
    }

    /// Adds a tiling of weight 1 to the findings, unless a limit comes first.
    fn try_out(
        &self,
        tiling: &[u32],
        mover: &mut Mover<'_>,
        findings: &mut Findings,
        meter: &mut Meter<'_>,
    ) -> Result<(), Limit> {
        let Workshop { slides, bodies, pinned, of_placement, may_stay, .. } = self.workshop;
        let mut placements: Vec<_> =
            tiling.iter().copied().filter(|&it| (it as usize) < of_placement.len()).collect();
        placements.sort_unstable();
        let numbers: Vec<u32> = pinned
            .iter()
            .chain(placements.iter().flat_map(|&it| &of_placement[it]))
            .copied()
            .collect();
        // The walls come last, so that each other body has its place among the placements.
        let walls = slides.walls.map(|form| Body { form, at: [0; 3] });
        let assembly: Vec<_> =
            numbers.iter().map(|&body| bodies[body as usize]).chain(walls).collect();
        let may_stay = |parts: &[Vec<usize>]| {
            parts.iter().flatten().all(|&place| place < numbers.len())
                && may_stay(&Vec::from_iter(
                    parts
                        .iter()
                        .map(|part| Vec::from_iter(part.iter().map(|&place| numbers[place]))),
                ))
        };
        let keeps = |symmetry: &&Symmetry| {
            placements
                .iter()
                .all(|&it| placements.binary_search(&symmetry.placements[it as usize]).is_ok())
        };
        let keeping = 1 + self.group.iter().filter(keeps).count();
        if let Some(slides) = mover.take_apart(&assembly, (Moves::Least, 0), may_stay, meter)? {
            let level = |slides: &[Slide]| 1 + slides.iter().take_while(|it| !it.is_away).count();
            // It needs no more moves than these.
            if level(&slides) > findings.level
                && let Some(slides) =
                    mover.take_apart(&assembly, (Moves::All, findings.level), may_stay, meter)?
            {
                (findings.level, findings.best) = (level(&slides), Some((placements, slides)));
            }
            findings.solutions += keeping;
        }
        findings.tilings += 1u8;
        findings.assemblies += keeping;
        Ok(())
    }
}

impl Findings {
    fn add(&mut self, other: Self, weight: &BigUint) {
        self.tilings += other.tilings * weight;
        self.assemblies += other.assemblies * weight;
        self.solutions += other.solutions * weight;
        if other.level > self.level {
            (self.level, self.best) = (other.level, other.best);
        }
    }
}
