//! `apart`: a count that also tries to take each tiling apart.

use tilewright_check::Referee;
use tilewright_engine::apart::{MOST_BODIES, Survey, Workshop};
use tilewright_engine::containers::Lists;
use tilewright_engine::instance::Stock;
use tilewright_engine::run::Host;
use tilewright_engine::tile::{Branch, ExactCover};
use tilewright_model::grid::Tiles;
use tilewright_model::limits::MAX_BODIES;
use tilewright_model::{Answer, Command, Detail, Move, Solution, Subject};

use super::branch_codec::BranchCodec;
use super::checkpoint::{StoredBranch, Term, UNMOVED, damaged};
use super::fingerprint::Fingerprint;
use super::result::{Count, Disassembly, Solutions, Tally};
use super::saving::Pause;
use super::setup::{Setup, carry_out};
use crate::compile::{Orbits, bodies};
use crate::job::legal;
use crate::plan::{Task, route};
use crate::run::Halt;
use crate::{Cell, Error, Mark, Options, Progress, Puzzle};

const _: () = assert!(MAX_BODIES <= MOST_BODIES);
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
    if options.resume.is_none() {
        puzzle.refuse_doubt()?;
        refuse_doubtful_walls(puzzle)?;
    }
    route(puzzle, Task::Apart)?;
    let tiles = puzzle.board().grid().tiles().filter(|_| puzzle.board().wrap().is_none());
    let tiles = tiles.ok_or_else(|| {
        Error::about(
            Subject::Key("grid"),
            "`apart` slides cubes and prisms, on a board with no edges joined",
        )
    })?;
    refuse_too_many_copies(puzzle)?;
    let work = |setup: &Setup<'_>, tally: &mut Tally| survey(setup, tiles, tally).map(|()| None);
    let count = carry_out(puzzle, options, true, work)?;
    let best = count.best().map(|best| best.on_board(puzzle).into_owned());
    best.map(|best| legal(&Referee::new(puzzle), best)).transpose()?;
    Ok(count)
}

fn survey(setup: &Setup<'_>, tiles: &Tiles, tally: &mut Tally) -> Result<(), Halt> {
    let Setup { cover, group, run, control, .. } = *setup;
    let (orbits, puzzle) = (&setup.tiler.orbits, &setup.tiler.orbits.puzzle);
    let store = Store { orbits, cover, codec: BranchCodec::new(&orbits.compiled, cover) };
    let branches = match setup.resumed() {
        Some(terms) => {
            let parts = terms.iter().flat_map(|term| &term.parts);
            parts.map(|part| store.restore(part)).collect::<Result<_, _>>()?
        }
        None => {
            let wanted = setup.branches_for_shards().unwrap_or(BRANCHES_FOR_ONE_RUN);
            let all = Survey::split(cover, &group.symmetries.listed, wanted, control)?;
            let mut split = Fingerprint::new();
            let own = setup.own_share(all.into_iter(), &store.codec, &mut split);
            tally.shard.iter_mut().for_each(|it| it.split = format!("apart-{}", split.name()));
            own
        }
    };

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
    let mut pause = Pause::after(run.elapsed(), run);
    Survey::new(cover, &group.symmetries.listed, &workshop, branches, level).run(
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
            if setup.options.saver.is_some() && (is_last || pause.is_over(now)) {
                let parts = survey.branches.iter().map(|branch| store.store(branch)).collect();
                setup.save(tally.clone(), vec![Term::new(UNMOVED, parts)]);
                pause = Pause::after(now, run);
            }
        },
    )?;
    Ok(())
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
            "a whole outer face of the board is made of obstacles (`#`), which would be read as air that pieces pass through: \
             say whether they are fixed walls (--walls, or walls = true) or air (--no-walls, or walls = false)",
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

/// Puts the engine's work in the puzzle's own terms.
struct Store<'a> {
    orbits: &'a Orbits,
    cover: &'a ExactCover,
    codec: BranchCodec<'a>,
}

impl Store<'_> {
    fn store(&self, branch: &Branch) -> StoredBranch {
        let compiled = &self.orbits.compiled;
        let mut placed = compiled
            .with_pins(self.orbits.members(branch.placements.as_deref().unwrap_or_default()));
        StoredBranch { placed: placed.split_off(compiled.pins.len()), ..self.codec.store(branch) }
    }

    fn restore(&self, stored: &StoredBranch) -> Result<Branch, Error> {
        let (numbers, branch) =
            (self.orbits.numbers_of(&stored.placed), self.codec.restore(stored)?);
        // Placed again, they must take no site twice, none that is open, and no copy that is left.
        let mut again = Branch::listing(self.cover);
        let fits = |&number: &u32| {
            let is_closed = |&site: &u32| branch.rest.is_closed(site as usize);
            let fits = again.rest.admits(self.cover, number)
                && self.cover.sites(number).iter().all(is_closed);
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
            let moves = slides.into_iter().map(|it| Move::new(it.bodies, it.shift, it.is_away));
            let placements = self.orbits.compiled.with_pins(self.orbits.members(&placements));
            let mut solution = Solution::tiling(placements);
            solution.detail = Detail::Apart { moves: moves.collect(), level: Vec::new() };
            let best = Answer::new(Command::Tile, solution).for_user(&self.orbits.puzzle);
            let (placements, moves) = (best.placements().to_vec(), best.moves().to_vec());
            solutions.best = Some(Disassembly { placements, moves });
        }
    }
}
