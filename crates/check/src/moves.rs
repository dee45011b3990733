//! Replays the moves that take a tiling apart.

use std::collections::{BTreeSet, HashSet};

use tilewright_model::limits::{MAX_BODIES, MAX_CELLS};
use tilewright_model::{Answer, Cell, Grid, Mark, Move, Puzzle, Spacing};

use crate::effort::{Checked, Effort, Host};
use crate::evidence::concluded;
use crate::exact::{Totals, exact};
use crate::layout::describe;
use crate::spacing::Neighbours;
use crate::verdict::{Rejection, Verdict, counted, require};

/// The shortest slides that lead from cells to cells without a swerve, and their opposites.
#[exact]
fn steps(puzzle: &Puzzle) -> Vec<Cell> {
    let within: &[[i32; 2]] = match puzzle.board().grid() {
        Grid::Square => &[[0, 1], [1, 0]],
        Grid::Triangle => &[[0, 2], [1, 1], [-1, 1]],
        Grid::Hex => &[[0, 2], [1, 1], [-1, 1], [2, 0], [1, 3], [-1, 3]],
        _ => return Vec::new(),
    };
    let steps = within.iter().map(|&[rows, columns]| Cell::new(rows, columns));
    let steps = steps.chain((!puzzle.in_plane()).then_some(Cell::in_layer(0, 0, 1)));
    steps.flat_map(|step| [step, Cell::default() - step]).collect()
}

/// `verdict` is that on the placements, which are a tiling.
pub(crate) fn check(
    puzzle: &Puzzle,
    answer: &Answer,
    verdict: Verdict,
    host: &dyn Host,
) -> Result<Verdict, Rejection> {
    let (placements, level) = (answer.placements(), Move::level(answer.moves()));
    require!(puzzle.board().wrap().is_none(), "nothing comes apart on a board that wraps");
    require!(
        placements.len() <= MAX_BODIES,
        "the answer has moves, and is past the limit of {MAX_BODIES} copies"
    );
    require!(
        placements.iter().all(|it| !it.cells().is_empty()),
        "with moves, each placement needs its `cells`"
    );
    require!(
        answer.moves().last().is_some_and(|last| last.away),
        "the moves do not end by taking pieces away"
    );
    let dotted = |level: &[u32]| Vec::from_iter(level.iter().map(u32::to_string)).join(".");
    require!(
        answer.level().is_empty() || answer.level() == level,
        "the stated level is {}, and that of the moves {}",
        dotted(answer.level()),
        dotted(&level)
    );
    concluded(verdict, |verdict| {
        let board = puzzle.board();
        let is_wall = |&it: &Cell| board.geometry().has(it) && board.mark(it) == Mark::Blocked;
        let walls = Vec::from_iter(board.cells().filter(is_wall));
        let mut bodies = Vec::from_iter(placements.iter().map(|it| it.cells()));
        bodies.extend((puzzle.walls() == Some(true) && !walls.is_empty()).then_some(&walls[..]));
        let mut bench = Bench {
            puzzle,
            answer,
            bodies: &bodies,
            sides: Neighbours::new(puzzle.board(), Some(Spacing::Edge)),
            offsets: vec![Cell::default(); bodies.len()],
            parts: vec![(0..bodies.len()).collect()],
            effort: Effort::new(host, 0),
        };
        for (each, number) in answer.moves().iter().zip(1..) {
            bench.make(each, number)?;
        }
        let piece = |&copy: &usize| {
            puzzle.pieces().iter().position(|it| it.name() == placements[copy].piece())
        };
        let whole = bench.parts.iter().filter(|part| part.len() > 1);
        require!(
            whole.clone().flatten().all(|&body| body < placements.len()),
            "the moves leave pieces inside the walls"
        );
        let whole: Vec<Vec<usize>> =
            whole.map(|part| part.iter().filter_map(piece).collect()).collect();
        require!(
            puzzle.may_stay_together(&whole),
            "the moves leave pieces together that no `group` allows to stay so"
        );
        Ok(verdict
            .and(format!(
                "It comes apart in the {} given, with no collision: level {}",
                counted(answer.moves().len(), "move"),
                dotted(&level)
            ))
            .on_search("that no fewer moves will do, and what is said of other assemblies"))
    })
}

struct Bench<'a> {
    puzzle: &'a Puzzle,
    answer: &'a Answer,
    /// The cells of each placement, and then those of the walls, if there are any.
    bodies: &'a [&'a [Cell]],
    sides: Neighbours<'a>,
    offsets: Vec<Cell>,
    /// The bodies that are still together.
    parts: Vec<BTreeSet<usize>>,
    effort: Effort<'a>,
}

#[exact]
impl Bench<'_> {
    fn cells(&self, copy: usize) -> impl Iterator<Item = Cell> + '_ {
        self.bodies[copy].iter().map(move |&cell| cell + self.offsets[copy])
    }

    fn make(&mut self, each: &Move, number: usize) -> Checked<()> {
        let moved = BTreeSet::from_iter(each.pieces.iter().copied());
        let are_pieces = moved.last().is_some_and(|&last| last < self.answer.placements().len());
        let part = self
            .parts
            .iter()
            .position(|part| are_pieces && moved.is_subset(part) && moved != *part);
        let part = part.ok_or_else(|| {
            Rejection::new(format!(
                "move {number} must take some, and not all, of the pieces that are together"
            ))
        })?;
        let length = each
            .shift
            .iter()
            .map(|by| by.unsigned_abs())
            .max()
            .filter(|&it| it as usize <= MAX_CELLS)
            .unwrap_or(0) as i32;
        let times = |step: Cell| {
            length / step.coordinates().map(|by| by.max(-by)).into_iter().max().unwrap_or(1)
        };
        let step = steps(self.puzzle).into_iter().find(|&step| {
            length > 0 && step.coordinates().map(|by| by * times(step)) == each.shift
        });
        let step = step.ok_or_else(|| {
            Rejection::new(format!("move {number} is no slide that this puzzle allows"))
        })?;

        let staying = BTreeSet::from_iter(self.parts[part].difference(&moved).copied());
        let taken: HashSet<Cell> = staying.iter().flat_map(|&copy| self.cells(copy)).collect();
        let along = |cell: Cell| {
            (0..3)
                .map(|i| i64::from(cell.coordinates()[i]) * i64::from(step.coordinates()[i]))
                .total()
        };
        let end = taken.iter().map(|&cell| along(cell)).max().unwrap_or(0) + along(step);
        for &copy in &moved {
            for start in self.cells(copy) {
                // On its way a tile also crosses those that lie beside both ends of a step.
                let between = self
                    .sides
                    .of(start)
                    .filter(|&cell| self.sides.of(start + step).any(|it| it == cell));
                let crossed: Vec<_> = between.map(|cell| cell - start).chain([step]).collect();
                let way = std::iter::successors(Some(start), |&cell| Some(cell + step));
                for cell in way
                    .take(if each.away { usize::MAX } else { times(step) as usize })
                    .take_while(|&it| along(it) <= end)
                {
                    self.effort.spend(4 * crossed.len())?;
                    if let Some(hit) =
                        crossed.iter().map(|&by| cell + by).find(|it| taken.contains(it))
                    {
                        let other = staying
                            .iter()
                            .copied()
                            .find(|&other| self.cells(other).any(|it| it == hit))
                            .unwrap_or(copy);
                        let [one, other] =
                            [copy, other].map(|it| match self.answer.placements().get(it) {
                                Some(placement) => {
                                    describe(self.puzzle, "placement", it, placement)
                                }
                                None => "the walls".to_owned(),
                            });
                        return Err(Rejection::new(format!(
                            "in move {number}, {one} collides with {other}"
                        ))
                        .into());
                    }
                }
            }
        }
        self.effort.spend(4 * taken.len())?;
        if each.away {
            self.parts[part] = staying;
            self.parts.push(moved);
            return Ok(());
        }
        for copy in moved {
            self.offsets[copy] = self.offsets[copy] + each.shift.into();
            require!(
                self.offsets[copy]
                    .coordinates()
                    .iter()
                    .all(|at| at.unsigned_abs() as usize <= MAX_CELLS),
                "move {number} goes far outside any board"
            );
        }
        Ok(())
    }
}
