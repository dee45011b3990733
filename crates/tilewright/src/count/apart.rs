//! `apart`: a count that also tries to take each tiling apart.

use std::time::Duration;

use tilewright_engine::apart::{MOST_BODIES, Survey, Workshop};
use tilewright_engine::containers::Lists;
use tilewright_engine::instance::Stock;
use tilewright_engine::run::{Control, Host};
use tilewright_engine::tile::{Branch, ExactCover, at_a_glance};
use tilewright_model::limits::MAX_BODIES;
use tilewright_model::{Move, Subject};

use super::checkpoint::{Checkpoint, StoredBranch, Term, damaged};
use super::fingerprint::{self, Fingerprint};
use super::result::{Count, Disassembly, Solutions, Tally};
use super::translator::Translator;
use super::{BRANCHES_PER_SHARD, MAX_BRANCHES, UNMOVED, blank_tally, check_belongs, none_at_all};
use crate::compile::{Group, Orbits, bodies};
use crate::plan::{Task, route};
use crate::run::{Halt, Run, stopped_by};
use crate::tile::Tiler;
use crate::{Cell, Error, Mark, Options, Progress, Puzzle};

const _: () = assert!(MAX_BODIES <= MOST_BODIES);
const BETWEEN_CHECKPOINTS: Duration = Duration::from_secs(1);
/// Enough for the threads, and for an estimate of the time that is left.
const BRANCHES_FOR_ONE_RUN: usize = 64;

/// Counts the assemblies of a puzzle and those that can be taken apart, both up to symmetry, and finds
/// a solution whose first separation takes the most moves.
///
/// Only straight slides along the grid are tried: no piece is turned, and no two ways are gone at once.
/// Limits, shards and checkpoints are as for [`count`](crate::count), and a limit keeps the best solution so far.
///
/// ```
/// use tilewright::{Options, Reader};
///
/// let soma = Reader::new().flag("board", "3x3x3").flag("set", "soma").read_flags()?.into_puzzle();
/// let found = tilewright::apart(&soma, &Options::new())?;
/// assert_eq!(found.assemblies().as_deref(), Some("240"));
/// assert_eq!(found.solutions().as_deref(), Some("240"));
/// assert_eq!(found.best().unwrap().moves().len(), 6);
/// # Ok::<(), tilewright::Error>(())
/// ```
///
/// # Errors
///
/// As for [`count`](crate::count); and if the pieces are not cubes or prisms, the board wraps, or it
/// has room for more than 64 copies; and if a whole outer face of it is blocked, and the puzzle does not
/// say whether that is [walls](crate::PuzzleBuilder::walls).
pub fn apart(puzzle: &Puzzle, options: &Options) -> Result<Count, Error> {
    let mut tally = blank_tally(puzzle, &options.clone().unique(true))?;
    (tally.puzzle, tally.apart) = (fingerprint::of_moves(puzzle), Some(Solutions::default()));
    if let Some(checkpoint) = &options.resume {
        checkpoint.check()?;
        check_belongs(&checkpoint.tally, &tally)?;
        tally = checkpoint.tally.clone();
    } else {
        puzzle.refuse_doubt()?;
        refuse_doubtful_walls(puzzle)?;
    }
    survey(puzzle, options, &mut tally)
        .or_else(|halt| Ok(Count::stopped_apart(halt.limit()?, tally)))
}

fn survey(puzzle: &Puzzle, options: &Options, tally: &mut Tally) -> Result<Count, Halt> {
    let (run, control) = &Run::start(options);
    route(puzzle, Task::Apart)?;
    let tiles = puzzle.board().grid().tiles().filter(|_| puzzle.board().wrap().is_none());
    let tiles = tiles.ok_or_else(|| {
        Error::about(
            Subject::Key("grid"),
            "`apart` slides cubes and prisms, on a board with no edges joined",
        )
    })?;
    refuse_too_many_copies(puzzle)?;
    let tiler = &match Tiler::new(puzzle, options, control)? {
        Ok(tiler) => tiler,
        Err(impossible) => {
            return Ok(none_at_all(
                tally.clone(),
                impossible.reason().and_then(|it| it.words.clone()).unwrap_or_default(),
            )?);
        }
    };
    let (task, orbits) = (&tiler.task(), &tiler.orbits);
    if let Some(reason) = at_a_glance(task, control)? {
        return Ok(none_at_all(tally.clone(), tiler.explain(task, &reason))?);
    }
    let cover = &ExactCover::new(task, control)?;
    let group = Group::keeping_groups(orbits, cover, control)?;
    let store = Store { orbits, cover, translator: Translator::new(&orbits.compiled, cover) };
    let branches = match &options.resume {
        Some(_) if tally.symmetries != Some(group.order() as u32) => {
            return Err(damaged("it has the wrong number of symmetries").into());
        }
        Some(checkpoint) => checkpoint
            .unfinished
            .iter()
            .flat_map(|term| &term.parts)
            .map(|it| store.restore(it))
            .collect::<Result<_, _>>()?,
        None => own_share(&store, &group, tally, control)?,
    };
    tally.symmetries = Some(group.order() as u32);

    let (slides, bodies, pieces) = bodies(&orbits.puzzle, &orbits.compiled, tiles);
    let may_stay = |parts: &[Vec<u32>]| {
        puzzle.may_stay_together(&Vec::from_iter(
            parts.iter().map(|part| Vec::from_iter(part.iter().map(|&body| pieces[body as usize]))),
        ))
    };
    let mut of_placement = Lists::new();
    orbits
        .instance()
        .placement_numbers()
        .for_each(|number| of_placement.push(orbits.members(&[number])));
    let pinned = (orbits.compiled.instance.placements.len() as u32..bodies.len() as u32).collect();
    let workshop = Workshop { slides, bodies, pinned, of_placement, may_stay: &may_stay };
    let level = tally.apart.as_ref().map_or(0, Solutions::level);
    let mut due = run.elapsed() + BETWEEN_CHECKPOINTS;
    let outcome = Survey::new(cover, &group.symmetries, &workshop, branches, level).run(
        control,
        |survey, is_last| {
            store.take_findings(survey, tally);
            run.report(|| Progress {
                value: Some(survey.findings.level as u64).filter(|&level| level > 0),
                tilings: Some(((&tally.count.0 + &tally.fixed.0) / group.order()).to_string()),
                fraction: Some(survey.fraction()),
                ..Progress::default()
            });
            let now = run.elapsed();
            if let Some(save) = options.saver.as_ref().filter(|_| is_last || now >= due) {
                let parts = survey.branches.iter().map(|branch| store.store(branch)).collect();
                save(&Checkpoint::new(tally.clone(), vec![Term::new(UNMOVED, parts)]).sealed());
                due = run.elapsed() + BETWEEN_CHECKPOINTS.max((run.elapsed() - now) * 20);
            }
        },
    );
    match outcome {
        Ok(()) => Ok(Count::complete(tally.clone(), None)?),
        Err(limit) => Ok(Count::stopped_apart(stopped_by(limit), tally.clone())),
    }
}

/// A whole outer face of `#` is a container to some people, and padding to others.
fn refuse_doubtful_walls(puzzle: &Puzzle) -> Result<(), Error> {
    let board = puzzle.board();
    let is_closed = |axis: usize, at: usize| {
        let is_on_face = |cell: &Cell| cell.coordinates()[axis] as usize == at;
        let mut face =
            board.cells().filter(is_on_face).filter(|&it| board.geometry().has(it)).peekable();
        face.peek().is_some() && face.all(|cell| board.mark(cell) == Mark::Blocked)
    };
    let has_closed_face = |axis| is_closed(axis, 0) || is_closed(axis, board.size()[axis] - 1);
    if puzzle.walls().is_none() && board.grid().tiles().is_some() && (0..3).any(has_closed_face) {
        return Err(Error::about(
            Subject::Key("walls"),
            "a whole outer face of the board is `#`, which would be read as air that pieces pass through: \
             give --walls (walls = true) if it is a container, or --no-walls (walls = false) if it is not",
        ));
    }
    Ok(())
}

fn refuse_too_many_copies(puzzle: &Puzzle) -> Result<(), Error> {
    let mut pieces =
        Vec::from_iter(puzzle.pieces().iter().map(|piece| (piece.shape().volume(), piece)));
    pieces.sort_by_key(|&(cells, _)| cells);
    let needed: u128 =
        pieces.iter().map(|&(cells, piece)| cells * u128::from(piece.min_count())).sum();
    let mut room = (puzzle.board().free_cells().count() as u128).saturating_sub(needed);
    // The walls are one more body.
    let mut copies = u128::from(puzzle.walls() == Some(true));
    for (cells, piece) in pieces {
        let more = piece
            .count()
            .map_or(u128::MAX, |count| (count - piece.min_count()).into())
            .min(room / cells);
        (room, copies) = (room - more * cells, copies + more + u128::from(piece.min_count()));
    }
    let message = format!(
        "an assembly could have {copies} copies, past the limit of {MAX_BODIES} for `apart`"
    );
    if copies > MAX_BODIES as u128 { Err(Error::new(message)) } else { Ok(()) }
}

/// All the work, or this shard's share of it.
fn own_share(
    store: &Store<'_>,
    group: &Group,
    tally: &mut Tally,
    control: &Control,
) -> Result<Vec<Branch>, Halt> {
    let split = |wanted| Survey::split(store.cover, &group.symmetries, wanted, control);
    let Some(shard) = &mut tally.shard else { return Ok(split(BRANCHES_FOR_ONE_RUN)?) };
    let branches =
        split((shard.of as usize * BRANCHES_PER_SHARD.at(control.scale())).min(MAX_BRANCHES))?;
    let mut print = Fingerprint::new();
    branches.iter().for_each(|branch| store.translator.store(branch.clone()).add_to(&mut print));
    shard.split = format!("apart-{}", print.name());
    Ok(branches.into_iter().skip(shard.index as usize - 1).step_by(shard.of as usize).collect())
}

/// Puts the engine's work in the puzzle's own terms.
struct Store<'a> {
    orbits: &'a Orbits,
    cover: &'a ExactCover,
    translator: Translator<'a>,
}

impl Store<'_> {
    fn store(&self, branch: &Branch) -> StoredBranch {
        let compiled = &self.orbits.compiled;
        let mut placed = compiled
            .with_pins(self.orbits.members(branch.placements.as_deref().unwrap_or_default()));
        StoredBranch {
            placed: placed.split_off(compiled.pins.len()),
            ..self.translator.store(branch.clone())
        }
    }

    fn restore(&self, stored: &StoredBranch) -> Result<Branch, Error> {
        let (numbers, branch) =
            (self.orbits.numbers_of(&stored.placed), self.translator.restore(stored)?);
        // Placed again, they must take no site twice, none that is open, and no copy that is left.
        let mut again = Branch::listing(self.cover);
        let fits = |&number: &u32| {
            let (piece, mut sites) = (
                self.cover.piece(number),
                self.cover.sites(number).iter().map(|&site| site as usize),
            );
            let fits = again.rest.stock[piece].has(self.cover.copies(number))
                && sites.all(|site| branch.rest.is_closed(site) && !again.rest.is_closed(site));
            fits.then(|| again.place(self.cover, number)).is_some()
        };
        let is_within = |(own, left): (&Stock, &Stock)| {
            left.most.unwrap_or(u32::MAX) <= own.most.unwrap_or(u32::MAX)
        };
        if numbers.iter().all(fits)
            && self.orbits.members(&numbers).len() == stored.placed.len()
            && again.rest.stock.iter().zip(&branch.rest.stock).all(is_within)
        {
            Ok(Branch { placements: Some(numbers), ..branch })
        } else {
            Err(damaged("a branch has placements that do not fit"))
        }
    }

    fn take_findings(&self, survey: &mut Survey<'_>, tally: &mut Tally) {
        let (findings, solutions) = (&mut survey.findings, tally.apart.get_or_insert_default());
        let tilings = std::mem::take(&mut findings.tilings);
        tally.fixed.0 += std::mem::take(&mut findings.assemblies) - &tilings;
        tally.count.0 += tilings;
        solutions.weighted.0 += std::mem::take(&mut findings.solutions);
        if let Some((placements, slides)) = findings.best.take() {
            solutions.best = Some(Disassembly {
                placements: self.orbits.compiled.with_pins(self.orbits.members(&placements)),
                moves: slides
                    .into_iter()
                    .map(|it| Move::new(it.bodies, it.shift, it.is_away))
                    .collect(),
            });
        }
    }
}
