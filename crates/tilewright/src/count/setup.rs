//! What `count` and `apart` share: setting up, going on from a checkpoint, dealing out shards, and saving.

use tilewright_engine::run::{Control, Threshold};
use tilewright_engine::tile::{Branch, ExactCover, TileTask, at_a_glance};

use super::branch_codec::BranchCodec;
use super::checkpoint::{Checkpoint, Term, damaged};
use super::fingerprint::{self, Fingerprint};
use super::result::{Count, Decimal, Shard, Solutions, Tally, unusable};
use crate::compile::Group;
use crate::run::{Halt, Run};
use crate::tile::Tiler;
use crate::{Error, Options, Puzzle};

const MAX_SHARDS: u32 = 1_000_000;
/// Enough branches that the shards of a search come out about equal.
const BRANCHES_PER_SHARD: Threshold<usize> = Threshold { usual: 300, miniature: 3 };
const MAX_BRANCHES: usize = 2_000_000;

/// A puzzle that may have tilings, ready for the engines.
pub(super) struct Setup<'a> {
    pub tiler: &'a Tiler,
    pub task: &'a TileTask<'a>,
    pub cover: &'a ExactCover,
    pub group: &'a Group,
    pub options: &'a Options,
    pub run: &'a Run,
    pub control: &'a Control,
}

/// Sets up a count, and has `work` complete its tally. That gives the reason if it finds that there is no tiling at all.
pub(super) fn carry_out(
    puzzle: &Puzzle,
    options: &Options,
    is_apart: bool,
    work: impl FnOnce(&Setup<'_>, &mut Tally) -> Result<Option<String>, Halt>,
) -> Result<Count, Error> {
    let mut tally = blank_tally(options, is_apart)?;
    match set_up_and_work(puzzle, options, &mut tally, work) {
        Ok(reason) => Count::complete(tally, reason),
        Err(halt) => Ok(Count::stopped(halt.limit()?, tally)),
    }
}

fn set_up_and_work(
    puzzle: &Puzzle,
    options: &Options,
    tally: &mut Tally,
    work: impl FnOnce(&Setup<'_>, &mut Tally) -> Result<Option<String>, Halt>,
) -> Result<Option<String>, Halt> {
    let ((run, control), is_apart) = (&Run::start(options), tally.apart.is_some());
    options.resume.iter().try_for_each(|checkpoint| checkpoint.check())?;
    // No limit may lose the best solution of a checkpoint, and that is known to belong only once the puzzle is compiled.
    let has_best = is_apart && options.resume.is_some();
    let tiler = Tiler::new(
        puzzle,
        options,
        &if has_best { control.without_limits() } else { control.clone() },
    )?;
    tally.puzzle =
        fingerprint::of(puzzle, tiler.as_ref().ok().map(|it| &it.orbits.compiled), is_apart);
    if let Some(checkpoint) = &options.resume {
        check_belongs(&checkpoint.tally, tally)?;
        tally.clone_from(&checkpoint.tally);
    }
    let tiler = &match tiler {
        Ok(tiler) => tiler,
        Err(impossible) => {
            return Ok(none_at_all(tally, impossible.reason().and_then(|it| it.words.clone())));
        }
    };
    let task = &tiler.task();
    if let Some(reason) = at_a_glance(task, control)? {
        return Ok(none_at_all(tally, Some(tiler.explain(task, &reason))));
    }
    let cover = &ExactCover::new(task, control)?;
    let group = &match is_apart {
        true => Group::keeping_groups(&tiler.orbits, cover, control)?,
        false => tiler.group(cover, options.unique, control)?,
    };
    let symmetries = tally.symmetries.map(|_| group.order() as u32);
    if options.resume.is_some() && tally.symmetries != symmetries {
        return Err(damaged("it has the wrong number of symmetries").into());
    }
    tally.symmetries = symmetries;
    work(&Setup { tiler, task, cover, group, options, run, control }, tally)
}

impl Setup<'_> {
    /// What the checkpoint left to do, if the count goes on from one.
    pub fn resumed(&self) -> Option<&[Term]> {
        self.options.resume.as_ref().map(|checkpoint| &checkpoint.unfinished[..])
    }

    /// Into how many branches the work is to be cut, if this is a shard.
    pub fn branches_for_shards(&self) -> Option<usize> {
        let (_, of) = self.options.shard?;
        Some((of as usize * BRANCHES_PER_SHARD.at(self.control.scale())).min(MAX_BRANCHES))
    }

    /// The branches that fall to this shard. All of them go into the name of the split.
    pub fn own_share(
        &self,
        branches: impl Iterator<Item = Branch>,
        codec: &BranchCodec<'_>,
        split: &mut Fingerprint,
    ) -> Vec<Branch> {
        let (index, of) = self.options.shard.unwrap_or((1, 1));
        let branches = branches.inspect(|branch| {
            let stored = codec.store(branch);
            split.list(stored.weight.0.iter_u64_digits());
            split.list(stored.open.bytes().map(u64::from));
            let ends = |&(least, most): &(u32, Option<u32>)| {
                [least.into(), most.map_or(u64::MAX, u64::from)]
            };
            split.list(stored.left.iter().flat_map(ends));
        });
        let dealt = (1..=of).cycle().zip(branches).filter(|&(shard, _)| shard == index);
        dealt.map(|(_, branch)| branch).collect()
    }

    pub fn save(&self, tally: Tally, unfinished: Vec<Term>) {
        if let Some(save) = &self.options.saver {
            save(&Checkpoint::sealed(tally, unfinished));
        }
    }
}

fn none_at_all(tally: &mut Tally, reason: Option<String>) -> Option<String> {
    tally.shard.iter_mut().for_each(|shard| shard.split = "none".to_owned());
    reason
}

fn blank_tally(options: &Options, is_apart: bool) -> Result<Tally, Error> {
    if let Some((index, of)) =
        options.shard.filter(|&(index, of)| of > MAX_SHARDS || !(1..=of).contains(&index))
    {
        return Err(Error::new(format!(
            "there is no shard {index}/{of}: shards are numbered from 1, and there are at most {MAX_SHARDS}"
        )));
    }
    Ok(Tally {
        puzzle: String::new(),
        shard: options.shard.map(|(index, of)| Shard { index, of, split: String::new() }),
        symmetries: (options.unique || is_apart).then_some(1),
        count: Decimal::default(),
        fixed: Decimal::default(),
        apart: is_apart.then(Solutions::default),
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
