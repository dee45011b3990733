//! Counting tilings, in all and up to symmetry, in one run or in shards.
//!
//! A count is a sum of *terms*: all the tilings, and for the unique ones those that each kind of
//! symmetry carries onto themselves. Each term is an exact cover of its own. The whole state is a
//! [`Checkpoint`], the totals and the unfinished branches of each term, whether or not it is stored.

mod apart;
mod checkpoint;
mod checksum;
mod fingerprint;
mod result;
mod saving;
mod translator;

use num_bigint::BigUint;
use tilewright_engine::instance::Symmetry;
use tilewright_engine::run::{Control, Limit, Threshold};
use tilewright_engine::tile::{
    Branch, ExactCover, Race, Remains, Rest, TileTask, at_a_glance, by_weights,
};
use tilewright_model::grid::Motion;

pub use self::apart::apart;
pub use self::checkpoint::Checkpoint;
use self::checkpoint::{SymmetryName, Term, UNMOVED, damaged};
use self::fingerprint::Fingerprint;
pub use self::result::{Count, merge};
use self::result::{Decimal, Shard, Tally, unusable};
use self::saving::Saving;
use self::translator::Translator;
use crate::compile::Group;
use crate::plan::{Task, route};
use crate::run::{Halt, Run};
use crate::tile::Tiler;
use crate::{Error, Options, Progress, Puzzle};

const MAX_SHARDS: u32 = 1_000_000;
/// Enough branches that the shards of a search come out about equal.
const BRANCHES_PER_SHARD: Threshold<usize> = Threshold { usual: 300, miniature: 3 };
const MAX_BRANCHES: usize = 2_000_000;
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
    count_within(puzzle, options).or_else(|halt| halt.limit().map(Count::stopped))
}

fn count_within(puzzle: &Puzzle, options: &Options) -> Result<Count, Halt> {
    let (run, control) = &Run::start(options);
    route(puzzle, Task::Count)?;
    let mut tally = blank_tally(puzzle, options)?;
    if let Some(checkpoint) = &options.resume {
        checkpoint.check()?;
        check_belongs(&checkpoint.tally, &tally)?;
    }
    let tiler = &match Tiler::new(puzzle, options, control)? {
        Ok(tiler) => tiler,
        Err(impossible) => {
            return Ok(none_at_all(
                tally,
                impossible.reason().and_then(|it| it.words.clone()).unwrap_or_default(),
            )?);
        }
    };
    let task = &tiler.task();
    if let Some(reason) = at_a_glance(task, control)? {
        return Ok(none_at_all(tally, tiler.explain(task, &reason))?);
    }
    let cover = &ExactCover::new(task, control)?;
    let group = &tiler.group(cover, options.unique, control)?;
    tally.symmetries = options.unique.then_some(group.order() as u32);
    let counter = Counter { tiler, task, cover, group, options, run, control };
    let mut state = match &options.resume {
        Some(checkpoint) if checkpoint.tally.symmetries == tally.symmetries => {
            Checkpoint::clone(checkpoint)
        }
        Some(_) => return Err(damaged("it has the wrong number of symmetries").into()),
        None => counter.start(tally)?,
    };
    let reason = counter.finish(&mut state)?;
    options.saver.iter().for_each(|save| save(&state.clone().sealed()));
    Ok(Count::complete(state.tally, reason)?)
}

fn none_at_all(mut tally: Tally, reason: String) -> Result<Count, Error> {
    tally.shard.iter_mut().for_each(|shard| shard.split = "none".to_owned());
    Count::complete(tally, Some(reason))
}

fn blank_tally(puzzle: &Puzzle, options: &Options) -> Result<Tally, Error> {
    if let Some((index, of)) =
        options.shard.filter(|&(index, of)| of > MAX_SHARDS || !(1..=of).contains(&index))
    {
        return Err(Error::new(format!(
            "there is no shard {index}/{of}: shards are numbered from 1, and there are at most {MAX_SHARDS}"
        )));
    }
    Ok(Tally {
        puzzle: fingerprint::of_puzzle(puzzle),
        shard: options.shard.map(|(index, of)| Shard { index, of, split: String::new() }),
        symmetries: options.unique.then_some(1),
        count: Decimal::default(),
        fixed: Decimal::default(),
        apart: None,
    })
}

fn check_belongs(stored: &Tally, asked: &Tally) -> Result<(), Error> {
    let share = |tally: &Tally| match &tally.shard {
        Some(shard) => format!("shard {}/{}", shard.index, shard.of),
        None => "the whole count".to_owned(),
    };
    let cause = if stored.apart.is_some() != asked.apart.is_some() {
        format!("is for `{}`", if stored.apart.is_some() { "apart" } else { "count" })
    } else if stored.puzzle != asked.puzzle {
        "is for another puzzle".to_owned()
    } else if share(stored) != share(asked) {
        format!("is for {}, not {}", share(stored), share(asked))
    } else if stored.symmetries.is_some() != asked.symmetries.is_some() {
        format!(
            "is for a count {} unique tilings",
            if stored.symmetries.is_some() { "with" } else { "without" }
        )
    } else {
        return Ok(());
    };
    Err(unusable(format!("the checkpoint {cause}")))
}

struct Counter<'a> {
    tiler: &'a Tiler,
    task: &'a TileTask<'a>,
    run: &'a Run,
    cover: &'a ExactCover,
    group: &'a Group,
    options: &'a Options,
    control: &'a Control,
}

impl Counter<'_> {
    /// All the work, or this shard's share of it. The last term is done first.
    fn start(&self, mut tally: Tally) -> Result<Checkpoint, Halt> {
        let mut terms = vec![(UNMOVED, 1)];
        if self.options.unique {
            terms.extend(self.group.classes().into_iter().map(|(it, size)| (self.name(it), size)));
        }
        let (mut unfinished, mut print, mut method) = (Vec::new(), Fingerprint::new(), None);
        let mut bytes = 0;
        for (symmetry, weight) in terms {
            let Some((index, of)) = self.options.shard else {
                let mut term = Term::new(symmetry, Vec::new());
                term.whole = Some(weight as u32);
                unfinished.push(term);
                continue;
            };
            let parts = self.with_term(symmetry, |cover, group| {
                let translator = Translator::new(&self.tiler.orbits.compiled, cover);
                let whole = Branch::new(Rest::whole(cover), weight);
                let alone = self.control.on_one_thread();
                let mut race = Race::new(cover, group, vec![whole], &alone);
                let engine = race.split(
                    (of as usize * BRANCHES_PER_SHARD.at(cover.scale)).min(MAX_BRANCHES),
                    &alone,
                )?;
                method.get_or_insert(engine);
                let Remains { total, branches, .. } = race.remains();
                print.list(total.iter_u64_digits());
                if index == 1 {
                    add(&mut tally, symmetry, total);
                }
                let parts = branches
                    .map(|branch| translator.store(branch))
                    .inspect(|branch| branch.add_to(&mut print));
                let dealt = (1..=of).cycle().zip(parts).filter(|&(shard, _)| shard == index);
                let parts: Vec<_> = dealt.map(|(_, branch)| branch).collect();
                bytes += parts.len() * translator.bytes_per_branch();
                if bytes > self.control.memory() { Err(Limit::Memory.into()) } else { Ok(parts) }
            })?;
            unfinished.push(Term::new(symmetry, parts));
        }
        if let (Some(shard), Some(method)) = (&mut tally.shard, method) {
            shard.split = format!("{method}-{}", print.name());
        }
        Ok(Checkpoint::new(tally, unfinished))
    }

    /// Does all that is unfinished. Gives the reason if it turns out that there is no tiling at all.
    fn finish(&self, state: &mut Checkpoint) -> Result<Option<String>, Halt> {
        let mut colouring_due = Some(
            STEPS_PER_PLACEMENT_BEFORE_COLOURING.at(self.cover.scale)
                * self.cover.placement_count() as u64,
        );
        let mut reason = None;
        while let Some(term) = state.unfinished.pop() {
            let symmetry = term.symmetry();
            let total = self.with_term(symmetry, |cover, group| {
                let translator = Translator::new(&self.tiler.orbits.compiled, cover);
                let whole = term.whole.map(|weight| Ok(Branch::new(Rest::whole(cover), weight)));
                let parts = term.parts.into_iter().map(|branch| translator.restore(&branch));
                let parts = parts.chain(whole).collect::<Result<_, _>>()?;
                let mut race = Race::new(cover, group, parts, self.control);
                if symmetry == UNMOVED && state.tally.shard.is_none() {
                    race.sweep_afresh(&mut state.tally.count.0, self.control);
                }
                let bytes = translator.bytes_per_branch();
                let mut saving = Saving::new(self.options, self.run, self.control, &race, bytes);
                while !race.is_done() && reason.is_none() {
                    let mut outcome = race.advance(self.control);
                    if let Some(save) = self.options.saver.as_ref().filter(|_| !race.is_done()) {
                        outcome = saving.after_round(&race, outcome, |remains| {
                            let mut saved = state.clone();
                            add(&mut saved.tally, symmetry, remains.total);
                            let parts = remains.branches.map(|it| translator.store(it)).collect();
                            saved.unfinished.push(Term::new(symmetry, parts));
                            save(&saved.sealed());
                        });
                    }
                    outcome?;
                    self.run.report(|| progress(&state.tally, &race, symmetry));
                    if colouring_due.take_if(|due| self.control.spent() > *due).is_some()
                        && race.remains().total == BigUint::ZERO
                    {
                        reason = by_weights(self.task, self.control);
                    }
                }
                Ok(race.remains().total)
            })?;
            add(&mut state.tally, symmetry, total);
        }
        Ok(reason.map(|reason| self.tiler.explain(self.task, &reason)))
    }

    /// Calls `work` with the cover of a term, and the symmetries that its search may use.
    fn with_term<T>(
        &self,
        symmetry: SymmetryName,
        work: impl FnOnce(&ExactCover, &[Symmetry]) -> Result<T, Halt>,
    ) -> Result<T, Halt> {
        if symmetry == UNMOVED {
            return work(self.cover, &self.group.symmetries.listed);
        }
        let motion = self.group.motions.iter().find(|&&motion| self.name(motion) == symmetry);
        let motion = motion.ok_or_else(|| damaged("it names a symmetry that the puzzle lacks"))?;
        let symmetry = Group::symmetry(*motion, &self.tiler.orbits, self.cover, self.control)?;
        work(&self.cover.fixed_by(&symmetry, self.control)?.0, &[])
    }

    fn name(&self, motion: Motion) -> SymmetryName {
        (motion.turn.name(), self.tiler.orbits.puzzle.geometry().wraps().then_some(motion.shift))
    }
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
