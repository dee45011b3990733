//! Drawing a tiling at random.
//!
//! Where the tilings can be counted they are ranked, and one rank is drawn. A sweep traces that rank back
//! through its counts. A search counts the tilings under each placement of one item, and goes on under the
//! placement that holds the rank. Both take turns, and only the work decides between them, never the draw.

use std::ops::ControlFlow;

use fastrand::Rng;
use num_bigint::BigUint;

use super::branch::Branch;
use super::cover::ExactCover;
use super::search::Search;
use super::search::sparse::Walker;
use super::search::walk::Preference;
use super::sweep::Sweep;
use crate::containers::hash;
use crate::instance::{NONE, Symmetry};
use crate::run::{Control, Limit, Threshold};

const FIRST_TURN_STEPS: Threshold<u64> = Threshold { usual: 2_000_000, miniature: 20 };
/// A window has up to so many pieces, and each piece is in about so many windows.
const WINDOW_PIECES: usize = 24;
const WINDOWS_PER_PIECE: usize = 24;
/// The most work for one window, and for all.
const WINDOW_STEPS: u64 = 200_000;
const SHUFFLING_STEPS: u64 = 100_000_000;

/// Each tiling with the same chance, or none if counting them would take more than `most` steps.
/// There must be a tiling.
pub fn draw_evenly(
    cover: &ExactCover,
    group: &[Symmetry],
    most: u64,
    control: &Control,
) -> Result<Option<Vec<u32>>, Limit> {
    let (control, random) = (&control.on_one_thread(), &mut generator(control));
    let (mut sweep, mut whole) = (Sweep::with_trail(cover, true, control), Branch::listing(cover));
    let (mut counts, mut searches, mut searched) = (Vec::new(), true, 0);
    let mut steps = FIRST_TURN_STEPS.at(cover.scale);
    let (placements, mut search) = (branching(cover, &whole), None::<Search<'_>>);
    while counts.len() < placements.len() {
        sweep.take_if(|it| {
            it.advance(steps, control).is_err() || !it.has_trail() || it.steps_left() > most as f64
        });
        if let Some(sweep) = sweep.as_ref().filter(|sweep| sweep.is_done()) {
            return Ok(sweep.tiling(below(&sweep.total, random)));
        }
        let turn = control.phase(steps);
        while searches && counts.len() < placements.len() && turn.check().is_ok() {
            let mut own = match search.take() {
                Some(own) => own,
                None => counting(cover, group, &whole, placements[counts.len()], control)?,
            };
            own.advance(steps, &turn);
            searches = !own.is_sampled() || own.steps_left() < most as f64;
            if own.branches.is_empty() { counts.push(own.total) } else { search = Some(own) }
        }
        searched += turn.spent();
        searches &= searched < most;
        control.check()?;
        if !searches && sweep.is_none() && counts.len() < placements.len() {
            return Ok(None);
        }
        steps += steps / 2;
    }
    let mut rank = below(&counts.iter().sum::<BigUint>().max(1u8.into()), random);
    let (mut counts, mut placements) = (counts.into_iter(), placements);
    while let Some(&last) = placements.last() {
        let mut chosen = last;
        for &placement in &placements[..placements.len() - 1] {
            let count = counts
                .next()
                .map_or_else(|| count(cover, group, &whole, placement, control), Ok)?;
            if rank < count {
                chosen = placement;
                break;
            }
            rank -= count;
        }
        whole.place(cover, chosen);
        (counts, placements) = (Default::default(), branching(cover, &whole));
    }
    Ok(whole.placements)
}

/// Tiles window after window of a tiling again, in a random order, until that is done or a limit comes.
pub fn draw_unevenly(cover: &ExactCover, tiling: &[u32], control: &Control) -> Vec<u32> {
    let (control, random) = (control.phase(SHUFFLING_STEPS), &mut generator(control));
    let (mut walker, mut tiling) = (Walker::new(cover), tiling.to_vec());
    let mut owners = vec![NONE; cover.site_count()];
    walker.preference = Preference::Shuffled(random.fork());
    for _ in 0..2 * tiling.len() * WINDOWS_PER_PIECE / WINDOW_PIECES + WINDOWS_PER_PIECE {
        owners.fill(NONE);
        tiling
            .iter()
            .for_each(|&it| cover.sites(it).iter().for_each(|&site| owners[site as usize] = it));
        // A window grows by the pieces under a placement that overlaps it.
        let mut window = Vec::from_iter(random.choice(&tiling).copied());
        let size = random.usize(2..=WINDOW_PIECES);
        for _ in 0..8 * size {
            let site = random.choice(&window).and_then(|&it| random.choice(cover.sites(it)));
            let over = site.and_then(|&site| random.choice(cover.placements(site as usize)));
            for owner in over.iter().flat_map(|&&it| cover.sites(it)).map(|&it| owners[it as usize])
            {
                if owner != NONE && window.len() < size && !window.contains(&owner) {
                    window.push(owner);
                }
            }
        }
        let mut rest = Branch::listing(cover);
        tiling.iter().filter(|it| !window.contains(it)).for_each(|&it| rest.place(cover, it));
        let mut keep = |placements: &[u32]| {
            tiling = placements.to_vec();
            ControlFlow::Break(())
        };
        let steps = WINDOW_STEPS + 2 * Walker::load_steps(cover);
        walker.walk(&rest, &control.phase(steps), Some(&mut keep));
        if control.spend(cover.site_count() as u64).is_err() {
            break;
        }
    }
    tiling
}

/// Seeds that follow each other must give draws that have nothing to do with each other.
fn generator(control: &Control) -> Rng {
    Rng::with_seed(hash(&[control.random(0).u64(..), 0]))
}

/// Each number below a positive one with the same chance.
fn below(end: &BigUint, random: &mut Rng) -> BigUint {
    loop {
        let words = end.bits().div_ceil(32);
        let number =
            BigUint::new((0..words).map(|_| random.u32(..)).collect()) >> (32 * words - end.bits());
        if number < *end {
            return number;
        }
    }
}

/// Placements of which each tiling of a branch has just one. There are none if it is a tiling already.
fn branching(cover: &ExactCover, branch: &Branch) -> Vec<u32> {
    let mut walker = Walker::new(cover);
    walker.load(&branch.rest);
    walker.scarcest().map_or_else(Vec::new, |item| walker.living_placements(item).collect())
}

fn counting<'a>(
    cover: &'a ExactCover,
    group: &[Symmetry],
    branch: &Branch,
    placement: u32,
    control: &Control,
) -> Result<Search<'a>, Limit> {
    let under = Branch::new(branch.rest.clone(), 1u8).with_placement(cover, placement);
    Search::new(cover, group, &[under], control)
}

fn count(
    cover: &ExactCover,
    group: &[Symmetry],
    branch: &Branch,
    placement: u32,
    control: &Control,
) -> Result<BigUint, Limit> {
    let mut search = counting(cover, group, branch, placement, control)?;
    while !search.branches.is_empty() {
        control.check()?;
        search.advance(FIRST_TURN_STEPS.at(cover.scale), control);
    }
    Ok(search.total)
}
