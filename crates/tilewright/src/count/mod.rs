//! Counting tilings, in all and up to symmetry, in one run or in shards.
//!
//! A count is a sum of *terms*. The first term is the number of all tilings. A count up to symmetry
//! (Burnside's lemma) also has a term for each kind of symmetry, which counts the tilings that it
//! maps onto themselves. Each term is an exact cover problem of its own. The whole state is a
//! [`Checkpoint`], whether or not it is stored. That holds the total and the unfinished branches of
//! each term.

mod apart;
mod branch_codec;
mod checkpoint;
mod checksum;
mod fingerprint;
mod result;
mod saving;
mod setup;

use num_bigint::BigUint;
use tilewright_engine::instance::Symmetry;
use tilewright_engine::run::{Limit, Threshold};
use tilewright_engine::tile::{Branch, ExactCover, Race, Remains, Rest, by_weights};
use tilewright_model::grid::Motion;

pub use self::apart::apart;
use self::branch_codec::BranchCodec;
pub use self::checkpoint::Checkpoint;
use self::checkpoint::{SymmetryName, Term, UNMOVED, damaged};
use self::fingerprint::Fingerprint;
use self::result::Tally;
pub use self::result::{Count, merge};
use self::saving::Saving;
use self::setup::{Setup, carry_out};
use crate::compile::Group;
use crate::plan::{Task, route};
use crate::run::Halt;
use crate::{Error, Options, Progress, Puzzle};

/// A count that has found nothing after so much work looks, once, for a colouring proof.
const STEPS_PER_PLACEMENT_BEFORE_COLOURING: Threshold<u64> =
    Threshold { usual: 5000, miniature: 20 };

/// Counts the tilings of a puzzle exactly, and with [`Options::unique`] also up to symmetry.
///
/// ```
/// use tilewright::{Board, Options, Piece, Puzzle, Shape};
///
/// let domino = Piece::new("domino", Shape::from_rows(&["##"])?);
/// let puzzle = Puzzle::on_board(Board::open(4, 4)?).piece(domino).build()?;
/// let count = tilewright::count(&puzzle, &Options::new().unique(true))?;
/// assert_eq!(count.count().as_deref(), Some("36"));
/// assert_eq!(count.unique().as_deref(), Some("9"));
/// # Ok::<(), tilewright::Error>(())
/// ```
///
/// # Errors
///
/// The puzzle has a picture or an illegal pin; its placements do not fit in
/// memory; the shard does not exist; or the checkpoint is that of another count.
pub fn count(puzzle: &Puzzle, options: &Options) -> Result<Count, Error> {
    let stored = options.resume.as_ref().map(|checkpoint| &checkpoint.tally.puzzle);
    if stored.is_none() {
        puzzle.refuse_doubt()?;
    }
    route(puzzle, Task::Count)?;
    // A checkpoint goes on in the cells in which it began.
    let began_as_it_is = || stored.is_some_and(|it| *it == fingerprint::of(puzzle, None, false));
    let coarse = puzzle.in_largest_cells().filter(|_| !began_as_it_is());
    carry_out(coarse.as_ref().unwrap_or(puzzle), options, false, |setup, tally| {
        let terms =
            setup.resumed().map_or_else(|| first_terms(setup, tally), |it| Ok(it.to_vec()))?;
        let reason = finish(setup, tally, terms)?;
        setup.save(tally.clone(), Vec::new());
        Ok(reason)
    })
}

/// All the work, or this shard's share of it. The last term is done first.
fn first_terms(setup: &Setup<'_>, tally: &mut Tally) -> Result<Vec<Term>, Halt> {
    let mut terms = vec![(UNMOVED, 1)];
    if setup.options.unique {
        terms.extend(
            setup.group.classes().into_iter().map(|(it, size)| (name(setup, it), size as u32)),
        );
    }
    let Some(wanted) = setup.branches_for_shards() else {
        return Ok(terms.into_iter().map(|(name, weight)| Term::not_begun(name, weight)).collect());
    };
    let (mut unfinished, mut split, mut method) = (Vec::new(), Fingerprint::new(), None);
    let (alone, mut bytes) = (setup.control.on_one_thread(), 0);
    for (symmetry, weight) in terms {
        with_term(setup, symmetry, |cover, group, codec| {
            let whole = vec![Branch::new(Rest::whole(cover), weight)];
            let mut race = Race::new(cover, group, whole, &alone);
            method.get_or_insert(race.split(wanted, &alone)?);
            let Remains { total, branches, .. } = race.remains();
            split.list(total.iter_u64_digits());
            if matches!(setup.options.shard, Some((1, _))) {
                add(tally, symmetry, total);
            }
            let own = setup.own_share(branches, codec, &mut split);
            bytes += own.len() * codec.bytes_per_branch();
            unfinished.push(Term::new(symmetry, own.iter().map(|it| codec.store(it)).collect()));
            if bytes > setup.control.memory() { Err(Limit::Memory.into()) } else { Ok(()) }
        })?;
    }
    if let (Some(shard), Some(method)) = (&mut tally.shard, method) {
        shard.split = format!("{method}-{}", split.name());
    }
    Ok(unfinished)
}

/// Does all that is unfinished. Gives the reason if it turns out that there is no tiling at all.
fn finish(
    setup: &Setup<'_>,
    tally: &mut Tally,
    mut terms: Vec<Term>,
) -> Result<Option<String>, Halt> {
    let Setup { options, run, control, .. } = *setup;
    let steps_per_placement = STEPS_PER_PLACEMENT_BEFORE_COLOURING.at(control.scale());
    let mut colouring_due = Some(steps_per_placement * setup.cover.placement_count() as u64);
    let mut reason = None;
    while let Some(symmetry) = terms.last().map(Term::symmetry) {
        let waiting = terms.len();
        let total = with_term(setup, symmetry, |cover, group, codec| {
            let term = terms.pop().expect("it was just seen");
            let whole = term.whole.map(|weight| Ok(Branch::new(Rest::whole(cover), weight)));
            let parts = term.parts.into_iter().map(|branch| codec.restore(&branch));
            let parts = parts.chain(whole).collect::<Result<_, _>>()?;
            let mut race = Race::new(cover, group, parts, control);
            if symmetry == UNMOVED && tally.shard.is_none() {
                race.sweep_afresh(&mut tally.count.0, control);
            }
            let mut saving = Saving::new(options, run, control, &race, codec.bytes_per_branch());
            while !race.is_done() && reason.is_none() {
                let mut outcome = race.advance(control);
                if options.saver.is_some() && !race.is_done() {
                    outcome = saving.after_round(&race, outcome, |remains| {
                        let (mut tally, mut terms) = (tally.clone(), terms.clone());
                        add(&mut tally, symmetry, remains.total);
                        let parts = remains.branches.map(|it| codec.store(&it)).collect();
                        terms.push(Term::new(symmetry, parts));
                        setup.save(tally, terms);
                    });
                }
                outcome?;
                run.report(|| progress(tally, &race, symmetry));
                if colouring_due.take_if(|due| control.spent() > *due).is_some()
                    && race.remains().total == BigUint::ZERO
                {
                    reason = by_weights(setup.task, control);
                }
            }
            Ok(race.remains().total)
        });
        // A limit that comes between two terms must not lose those that are done.
        if matches!(total, Err(Halt::Limit(_))) && terms.len() == waiting {
            setup.save(tally.clone(), std::mem::take(&mut terms));
        }
        add(tally, symmetry, total?);
    }
    Ok(reason.map(|reason| setup.tiler.explain(setup.task, &reason)))
}

/// Calls `work` with the cover of a term, the symmetries that its search may use, and its codec.
fn with_term<T>(
    setup: &Setup<'_>,
    symmetry: SymmetryName,
    work: impl FnOnce(&ExactCover, &[Symmetry], &BranchCodec<'_>) -> Result<T, Halt>,
) -> Result<T, Halt> {
    let orbits = &setup.tiler.orbits;
    let work = |cover: &ExactCover, group: &[Symmetry]| {
        work(cover, group, &BranchCodec::new(&orbits.compiled, cover))
    };
    if symmetry == UNMOVED {
        return work(setup.cover, &setup.group.symmetries.listed);
    }
    let motion = setup.group.motions.iter().find(|&&motion| name(setup, motion) == symmetry);
    let motion = motion.ok_or_else(|| damaged("it names a symmetry that the puzzle lacks"))?;
    let symmetry = Group::symmetry(*motion, orbits, setup.cover, setup.control)?;
    let (fixed, _) = setup.cover.fixed_by(&symmetry, setup.control)?;
    work(&fixed, &[])
}

fn name(setup: &Setup<'_>, motion: Motion) -> SymmetryName {
    (motion.turn.name(), setup.tiler.orbits.puzzle.geometry().wraps().then_some(motion.shift))
}

fn add(tally: &mut Tally, symmetry: SymmetryName, tilings: BigUint) {
    let sum = if symmetry == UNMOVED { &mut tally.count } else { &mut tally.fixed };
    sum.0 += tilings;
}

/// The symmetric terms come first and are small beside the last, so they show no progress.
fn progress(tally: &Tally, race: &Race<'_>, symmetry: SymmetryName) -> Progress<'static> {
    if symmetry != UNMOVED {
        return Progress::default();
    }
    let tilings =
        Some(&tally.count.0 + race.remains().total).filter(|tilings| *tilings != BigUint::ZERO);
    Progress {
        tilings: tilings.map(|n| n.to_string()),
        fraction: race.fraction(),
        ..Progress::default()
    }
}
