//! Finds the most valuable load that stands. The beam over blocks finds the layouts. If the boxes
//! are few or all of one kind, `pack` also solves the geometry alone. Its bound holds for the load
//! too, and the part of its layout that stands is kept.

use std::sync::Arc;
use std::time::Duration;

use tilewright_check::Referee;
use tilewright_engine::boxes::{Block, Laid, Layout, most_boxes};
use tilewright_engine::run::{Best, Control, Goal, Limit};
use tilewright_engine::stow::{Cargo, Stowing, lowered, top};
use tilewright_model::proof::Step;
use tilewright_model::{Command, ErrorKind, Placement, Puzzle, Solution};

use crate::compile::{CompiledLoad, MaxWeight};
use crate::job::{Job, as_answer};
use crate::options::Options;
use crate::pack::{packing, refuse_too_many, unproved};
use crate::plan::{Route, Task, route};
use crate::run::{Halt, stopped_by};

/// The steps of the beam in the first round, and the factor for each next round.
const FIRST_ROUND: u64 = 300_000;
const ROUND_GROWTH: u64 = 4;
/// The geometry starts afresh in each round. It gets so many times the beam's steps while that could prove
/// the best layout optimal, and otherwise the inverse.
const FOR_GEOMETRY: u64 = 4;
/// With more boxes of several kinds, the geometry has no better bound than the volume.
const FEW_BOXES: u64 = 60;
/// Up to this many cells in all placements, the geometry keeps the `max_weight` and the `budget`.
const FEW_CELLS: u128 = 1_000_000;
/// The share of the time and the work that is kept for making the load low and flat.
const SHARE_FOR_LOWERING: f64 = 0.08;
/// About what it takes to put a box in order, test it and write it out.
const ANSWER_TIME_PER_BOX: Duration = Duration::from_nanos(1500);

struct Stower<'a> {
    loaded: Arc<CompiledLoad>,
    cargo: Cargo,
    search: Stowing,
    /// Whether the beam keeps every rule. If not, only layouts of the geometry are had.
    has_beam: bool,
    best: Best<Layout>,
    /// It has nothing but the proof of the bound.
    proved: Solution,
    /// The most value that the geometry is known to hold.
    held: Option<u64>,
    referee: Referee<'a>,
    puzzle: &'a Puzzle,
}

/// A packing by whichever route suits the puzzle, for a search that needs one on its way.
pub(crate) fn afresh(puzzle: &Puzzle, job: &Job<'_>) -> Result<Solution, Halt> {
    match route(puzzle, Task::Pack)? {
        Route::Stow => stow(puzzle, None, job),
        route => packing(puzzle, route, None, job),
    }
}

/// `start` is legal, and its bound is proved.
pub(crate) fn stow(
    puzzle: &Puzzle,
    start: Option<Solution>,
    job: &Job<'_>,
) -> Result<Solution, Halt> {
    let loaded =
        Arc::new(CompiledLoad::new(puzzle, puzzle.boxing().expect("only boxes take this route"))?);
    let (boxes, cargo, (bound, proof)) = (most_boxes(&loaded.load), loaded.cargo(), loaded.bound());
    if !puzzle.lists_cells() {
        refuse_too_many(boxes, &job.control)?;
    }
    let whole = &job.control;
    let job = &job.under(whole.clone().keeping_back(ANSWER_TIME_PER_BOX * boxes as u32));
    let mut stower = Stower {
        search: Stowing::new(cargo.clone(), job.control.random(0)),
        has_beam: Route::Blocks.honours_all(puzzle),
        best: Best::new(Goal::Most),
        proved: Solution { proof: Some(proof), ..Solution::unknown(None) },
        held: None,
        referee: Referee::new(puzzle),
        loaded,
        cargo,
        puzzle,
    };
    stower.best.prove(bound);
    stower.offer(Vec::new());
    if let Some(start) = start {
        stower.take_bound(&start, job);
        stower.offer(stower.loaded.laid(start.placements()));
    }
    // Writing out very many boxes may take all the time, and a late answer is better than an empty one.
    if stower.has_beam && job.control.check() == Err(Limit::Time) {
        let _ = stower.search.improve(1, &mut stower.best, &|_| true, whole);
    }
    let searching = job.under(job.control.share(1.0 - SHARE_FOR_LOWERING));
    let limit = match stower.run(boxes, &searching) {
        Ok(()) => None,
        Err(Halt::Limit(limit)) => Some(limit).filter(|_| !stower.best.is_settled()),
        Err(error) => return Err(error),
    };
    let mut layout = stower.best.answer().map(|layout| layout.to_vec());
    if stower.has_beam && job.options.solutions <= 1 {
        layout = layout.map(|it| {
            if stower.has_room_to_spare(&it) {
                lowered(&stower.cargo, it, &job.control)
            } else {
                it
            }
        });
    }
    let mut solution = solution(&stower.loaded, &stower.best, layout.as_deref());
    if job.options.solutions > 1 {
        stower.add_alternatives(&mut solution, job)?;
    }
    let Solution { certificate, proof, .. } = stower.proved;
    let (certificate, proof) =
        if job.options.certificate { (certificate, proof) } else { (None, None) };
    Ok(Solution { certificate, proof, stopped_by: limit.map(stopped_by), ..solution })
}

fn solution(loaded: &CompiledLoad, best: &Best<Layout>, layout: Option<&[Laid]>) -> Solution {
    match (best.bound().value().map(|bound| loaded.total(bound)), best.value().zip(layout)) {
        (None, _) => Solution::impossible(loaded.why_impossible()),
        (bound, None) => Solution::unknown(bound),
        (Some(bound), Some((value, layout))) => {
            Solution::scored([loaded.with_pins(layout)], loaded.total(value), bound)
        }
    }
}

/// Tells the listener, and says whether the search may end.
fn post(loaded: &Arc<CompiledLoad>, best: &Best<Layout>, job: &Job<'_>) -> bool {
    let [value, bound] =
        [best.value(), best.bound().value()].map(|it| it.map(|it| loaded.total(it)));
    let (loaded, known) = (Arc::clone(loaded), best.clone());
    job.post((value, bound), move || solution(&loaded, &known, known.answer().map(|it| &it[..])));
    best.is_settled() || job.options.first && best.value().is_some_and(|value| value > 0)
}

impl Stower<'_> {
    fn run(&mut self, boxes: u64, job: &Job<'_>) -> Result<(), Halt> {
        let (loaded, control) = (Arc::clone(&self.loaded), &job.control);
        let kinds = loaded.load.pieces.iter().filter(|piece| !piece.forms.is_empty());
        let is_ample = kinds.clone().all(|piece| piece.stock.most.is_none());
        let mut asks_geometry =
            boxes <= FEW_BOXES || kinds.count() == 1 || is_ample || !self.has_beam;
        let mut steps = FIRST_ROUND;
        while !post(&loaded, &self.best, job) {
            if self.has_beam {
                self.search.improve(
                    steps,
                    &mut self.best,
                    &|best| post(&loaded, best, job),
                    control,
                )?;
            }
            let (is_spent, is_beaten) =
                (!self.has_beam || self.search.is_spent(control), self.held > self.best.value());
            if is_spent && (!asks_geometry || is_beaten && self.has_beam) {
                break;
            }
            if asks_geometry && !post(&loaded, &self.best, job) {
                let turn = if is_beaten && !is_spent {
                    steps / FOR_GEOMETRY
                } else {
                    steps.saturating_mul(FOR_GEOMETRY)
                };
                asks_geometry = self.ask_geometry(&control.phase(turn), job)?;
                control.check()?;
            }
            steps = steps.saturating_mul(ROUND_GROWTH);
        }
        Ok(())
    }

    /// The puzzle of the geometry, and whether that keeps the totals.
    fn geometry(&self) -> (Puzzle, bool) {
        let keeps_totals = self.puzzle.has_cells()
            && self.puzzle.cells_of_all_boxes() <= FEW_CELLS
            && MaxWeight::new(self.puzzle).is_coarse_enough();
        (self.puzzle.weightless(keeps_totals), keeps_totals || self.cargo.totals == [None; 2])
    }

    /// `None` if the memory or the work does not let it start.
    fn pack_geometry(
        &self,
        options: &Options,
        control: &Control,
        job: &Job<'_>,
    ) -> Result<Option<Solution>, Halt> {
        let (geometry, has_all_resources) = self.geometry();
        let route = if Route::PackBoxes.honours_all(&geometry) {
            Route::PackBoxes
        } else {
            Route::PackCells
        };
        // The bound that is known here may rest on the weight, so the geometry finds its own.
        let start = self.best.answer().map(|it| unproved(&geometry, self.loaded.with_pins(it)));
        let mut found = match packing(&geometry, route, start, &job.part(options, control.clone()))
        {
            Err(Halt::Error(error)) if error.kind() != ErrorKind::Memory && !self.has_beam => {
                return Err(error.into());
            }
            Err(_) => return Ok(None),
            Ok(found) => found,
        };
        let is_on_cells = |step: &mut Step| {
            !matches!(step, Step::Volume { .. } | Step::Choices(_) | Step::Stops { .. })
        };
        if let Some(then) = found.proof.take_if(|step| !has_all_resources && is_on_cells(step)) {
            found.proof = Some(Step::Relax {
                keep: (0..self.cargo.hefts.len() as u32).collect(),
                then: then.into(),
            });
        }
        Ok(Some(found))
    }

    /// It says whether more work could bring more.
    fn ask_geometry(&mut self, control: &Control, job: &Job<'_>) -> Result<bool, Halt> {
        let options = Options::for_part().certificate(job.options.certificate);
        let Some(found) = self.pack_geometry(&options, control, job)? else {
            return Ok(control.check().is_err());
        };
        self.take_bound(&found, job);
        let layout = self.loaded.laid(found.placements());
        self.held = self.held.max(found.layouts().and(self.loaded.load.value(&layout)));
        // Upside down, the boxes that were too small to bear others may be on top.
        let (load, top) = (&self.cargo.load, top(&layout));
        let turned = |laid: &Laid| {
            let Block { low, high } = laid.block;
            Laid { block: Block::new([low[0], low[1], top - high[2]], laid.block.size()), ..*laid }
        };
        let turned = (load.obstacles.is_empty() && load.pins.is_empty())
            .then(|| Vec::from_iter(layout.iter().map(turned)));
        for layout in [Some(layout), turned].into_iter().flatten() {
            if self.held > self.best.value() && !self.offer(layout.clone()) {
                let standing = self.search.salvage(&layout, self.has_beam, &job.control)?;
                standing.into_iter().for_each(|layout| _ = self.offer(layout));
            }
        }
        Ok(found.stopped_by == Some(stopped_by(Limit::Work)))
    }

    fn is_legal(&self, placements: Vec<Placement>) -> bool {
        let value = crate::compile::worth(self.puzzle, &placements);
        as_answer(
            &self.referee,
            self.puzzle,
            Command::Pack,
            Solution::scored([placements], value, value),
        )
        .is_ok()
    }

    /// Keeps a layout if it is the best so far and keeps every rule, and says whether it did.
    fn offer(&mut self, layout: Vec<Laid>) -> bool {
        let value = self.loaded.load.value(&layout).filter(|&value| self.best.would_keep(value));
        let value = value.filter(|_| self.is_legal(self.loaded.with_pins(&layout)));
        value.inspect(|&value| self.best.offer(value, || layout.into())).is_some()
    }

    fn take_bound(&mut self, other: &Solution, job: &Job<'_>) {
        let bound = self.loaded.bound_of(other).unwrap_or(self.best.bound());
        let has_proof = other.proof.is_some() || other.certificate.is_some();
        if bound.says_more(Goal::Most, self.best.bound()) && (has_proof || !job.options.certificate)
        {
            self.best.prove(bound);
            self.proved = Solution {
                certificate: other.certificate.clone(),
                proof: other.proof.clone(),
                ..Solution::unknown(None)
            };
        }
    }

    /// Whether the stock or a total, and not the room, is what keeps out every further box.
    fn has_room_to_spare(&self, layout: &[Laid]) -> bool {
        let (mut rest, mut used) = (self.cargo.clone(), vec![0; self.cargo.hefts.len()]);
        for laid in layout {
            used[laid.piece as usize] += 1;
            let takes = self.cargo.hefts[laid.piece as usize].takes;
            rest.totals = [0, 1].map(|at| rest.totals[at].map(|left| left - u128::from(takes[at])));
        }
        rest.load
            .pieces
            .iter_mut()
            .zip(used)
            .for_each(|(piece, used)| piece.stock = piece.stock.after(used));
        (0..rest.hefts.len()).all(|piece| rest.most(piece) == 0)
    }

    /// Those of the geometry's that stand. They need not be all.
    fn add_alternatives(&self, solution: &mut Solution, job: &Job<'_>) -> Result<(), Halt> {
        let (Some(layouts), wanted) = (solution.layouts_mut(), job.options.solutions) else {
            return Ok(());
        };
        let found =
            self.pack_geometry(&Options::for_part().solutions(wanted), &job.control, job)?;
        let others =
            found.iter().filter_map(Solution::layouts).filter(|it| it.value == layouts.value);
        let others = others.flat_map(|it| [&it.placements].into_iter().chain(&it.alternatives));
        let others = others.map(|it| self.loaded.with_pins(&self.loaded.laid(it)));
        let stands = |other: &Vec<_>| *other != layouts.placements && self.is_legal(other.clone());
        layouts.alternatives = others.filter(stands).take(wanted - 1).collect();
        layouts.exhaustive = (1 + layouts.alternatives.len() < wanted).then_some(false);
        Ok(())
    }
}
