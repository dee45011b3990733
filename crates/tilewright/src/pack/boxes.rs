//! Packs a puzzle of boxes. If sizes repeat, blocks give a first layout, and the search then runs
//! on the stops or on the cells. If sizes all differ, the searches by corners get most of the work,
//! and the other methods take short turns.

use std::cell::{OnceCell, RefCell};
use std::sync::Arc;

use tilewright_engine::boxes::corners::{Annealer, Corners};
use tilewright_engine::boxes::{AtStops, Laid, Layout, fill_once, lay_out, most_boxes, settle};
use tilewright_engine::pack::{Packings, Request, solve};
use tilewright_engine::run::{Best, Bound, Control, Goal, Limit};
use tilewright_engine::stow::Stowing;
use tilewright_model::boxes::Boxing;
use tilewright_model::limits::{MAX_BOXES, MAX_VALUE};
use tilewright_model::proof::Step;
use tilewright_model::{Error, ErrorKind, Puzzle, Solution, Subject};

use super::cells;
use crate::compile::{CompiledLoad, Naming};
use crate::job::Job;
use crate::options::Options;
use crate::run::check_room;
use crate::run::stopped_by;

/// The share of the time and the work for blocks, where a search follows.
const SHARE_FOR_BLOCKS: f64 = 0.5;
/// Stops are worth their loss of symmetry and of the knapsack once the cells are this many times more.
const LEAST_REDUCTION: u128 = 2;
/// Up to this many cells in all placements, `--certificate` also gives weights for the cells.
const MOST_CELLS_TO_WEIGH: u128 = 1_000_000;
/// Up to this many, a table of placements has the first turn, as other checkers can follow its proofs.
const FEW_CELLS: u128 = 10_000;
/// The steps of the corners in the first round, and the factor for each next round.
const FIRST_ROUND: u64 = 3_000_000;
const ROUND_GROWTH: u64 = 3;
/// Blocks and a table start afresh in each round, with one in so many of its steps each.
const SHARE_OF_OTHERS: u64 = 4;
/// A table is not made for a turn with fewer steps for each of its entries.
const LEAST_STEPS_PER_ENTRY: u128 = 20;
/// Before a table is searched, the beam over blocks gets as many steps for each entry: at most these,
/// on a flat board and in 3D.
const MOST_BEAM_STEPS: [u128; 2] = [10_000_000, 300_000_000];
/// In 3D and past so many boxes the beam does better than the corners, and gets this many times their steps.
const FEW_BOXES: usize = 24;
const BEAM_BEFORE_CORNERS: u64 = 20;
/// What a box takes in the search, in the answer and in the test of that.
const BYTES_PER_BOX: usize = 450;

pub(super) enum Loading {
    Final(Solution),
    /// For the search on cells to go on from.
    Start(Solution),
}

#[derive(Clone)]
struct Standing {
    best: Best<Layout>,
    alternatives: Vec<Layout>,
}

struct Loader<'a> {
    loaded: &'a Arc<CompiledLoad>,
    lists_cells: bool,
    standing: RefCell<Standing>,
    /// That of the standing's bound.
    proof: RefCell<Step>,
    stops: OnceCell<Option<AtStops<'a>>>,
    stowing: OnceCell<RefCell<Stowing>>,
    job: &'a Job<'a>,
}

/// One of the engine's ways to improve a layout.
type Method<'a> =
    &'a mut dyn FnMut(&mut Best<Layout>, &dyn Fn(&Best<Layout>) -> bool) -> Result<(), Limit>;

pub(super) fn pack(
    puzzle: &Puzzle,
    boxing: Boxing,
    start: Option<&Solution>,
    job: &Job<'_>,
) -> Result<Loading, Error> {
    let Job { options, control, .. } = job;
    let loaded = &Arc::new(CompiledLoad::new(puzzle, boxing)?);
    let (load, lists_cells) = (&loaded.load, boxing.lists_cells);
    let boxes = most_boxes(load);
    if !lists_cells {
        refuse_too_many(boxes, control)?;
    }
    let (mut best, (bound, proof)) = (Best::<Layout>::new(Goal::Most), loaded.bound());
    load.value(&[]).into_iter().for_each(|value| best.offer(value, Layout::default));
    best.prove(bound);
    let loader = Loader {
        loaded,
        lists_cells,
        standing: RefCell::new(Standing { best, alternatives: Vec::new() }),
        proof: RefCell::new(proof),
        stowing: OnceCell::new(),
        stops: OnceCell::new(),
        job,
    };
    start.into_iter().for_each(|start| loader.take_over(start));
    let outcome = loader.search(boxes);
    let found = loader.solution();
    let wants_weights = options.certificate
        && !options.steps_only
        && puzzle.cells_of_all_boxes() <= MOST_CELLS_TO_WEIGH;
    let needs_cells = || wants_weights || loader.is_open() && loader.stops().is_none();
    Ok(match lists_cells && outcome.is_ok() && needs_cells() {
        true => Loading::Start(found),
        false => Loading::Final(Solution { stopped_by: outcome.err().map(stopped_by), ..found }),
    })
}

pub(crate) fn refuse_too_many(boxes: u64, control: &Control) -> Result<(), Error> {
    let refuse = |cause| {
        Error::about(Subject::Key("board"), format!("up to {boxes} boxes might fit, which {cause}"))
    };
    if boxes > MAX_BOXES {
        return Err(refuse(format!(
            "is past the limit of {MAX_BOXES}; are the sizes in one unit?"
        )));
    }
    check_room(boxes as usize * BYTES_PER_BOX, control)
        .map_err(|cause| refuse(cause).of_kind(ErrorKind::Memory))
}

impl<'a> Loader<'a> {
    /// All but the last search on cells.
    fn search(&self, boxes: u64) -> Result<(), Limit> {
        let (load, control) = (&self.loaded.load, &self.job.control);
        let blocks = control.share(SHARE_FOR_BLOCKS);
        // The end of a share is no limit on the whole, which is asked again below.
        let _ = self.improve(&mut |best, is_enough| fill_once(load, best, is_enough, &blocks));
        let repeat = load.sizes_repeat(boxes) || boxes > Annealer::MOST_BOXES;
        if repeat && !self.is_enough() {
            let blocks = if self.lists_cells || self.stops().is_some() { &blocks } else { control };
            let _ = self.improve(&mut |best, is_enough| lay_out(load, best, is_enough, blocks));
            let entries =
                self.stops().map_or(self.loaded.puzzle.cells_of_all_boxes(), AtStops::entries);
            let most = MOST_BEAM_STEPS[usize::from(load.room[2] > 1)];
            let _ = self
                .by_beam(most.min(entries.saturating_mul(LEAST_STEPS_PER_ENTRY)) as u64, blocks);
        }
        // Where sizes repeat, corners are the last hope of placing the required copies.
        let is_stuck = || {
            self.standing.borrow().best.value().is_none()
                && boxes <= Annealer::MOST_BOXES
                && !self.lists_cells
        };
        if !self.is_enough() && (!repeat || is_stuck()) {
            self.by_corners(repeat)?;
        }
        match self.is_open().then(|| self.stops()) {
            Some(Some(stops)) => self.search_at_stops(stops, self.job),
            Some(None) if !self.lists_cells => self.by_beam(u64::MAX, control),
            _ => Ok(()),
        }
    }

    /// It ends sooner if it has a layout, and has long stopped gaining.
    fn by_beam(&self, steps: u64, control: &Control) -> Result<(), Limit> {
        let new = || Stowing::new(self.loaded.load.clone().into(), control.random(control.spent()));
        while !self.is_enough() {
            let mut search = self.stowing.get_or_init(|| new().into()).borrow_mut();
            self.improve(&mut |best, is_enough| search.improve(steps, best, is_enough, control))?;
            if steps < u64::MAX || self.standing.borrow().best.value().is_some() {
                break;
            }
            *search = new();
        }
        Ok(())
    }

    /// Ends only when the answer is enough, or at a limit. If sizes `repeat`, a table has as many steps.
    fn by_corners(&self, repeat: bool) -> Result<(), Limit> {
        let (load, Job { options, control, .. }) = (&self.loaded.load, self.job);
        if self.lists_cells && self.loaded.puzzle.cells_of_all_boxes() <= FEW_CELLS {
            self.by_table(FIRST_ROUND);
        }
        let (mut corners, mut steps) = (None, FIRST_ROUND);
        let mut needs_blocks =
            !repeat && load.pieces.iter().any(|piece| piece.stock.most.is_none());
        while !self.is_enough() {
            let corners = match &mut corners {
                Some(corners) => corners,
                none => none.insert(Corners::new(load, options.certificate, control)?),
            };
            let turn = control.phase(steps);
            let outcome =
                self.improve(&mut |best, is_enough| corners.advance(best, is_enough, &turn));
            if let Some(refutation) = corners.take_refutation() {
                self.proof.replace(self.loaded.step(refutation));
            }
            match outcome {
                Err(Limit::Work) => control.check()?,
                outcome => return outcome,
            }
            if needs_blocks {
                let turn = control.phase(steps / SHARE_OF_OTHERS);
                let outcome =
                    self.improve(&mut |best, is_enough| lay_out(load, best, is_enough, &turn));
                needs_blocks = outcome.is_err();
            }
            let boxes = self.standing.borrow().best.answer().map_or(0, |layout| layout.len());
            let leads = load.room[2] > 1 && boxes > FEW_BOXES;
            self.by_beam(
                if leads {
                    steps.saturating_mul(BEAM_BEFORE_CORNERS)
                } else {
                    steps / SHARE_OF_OTHERS
                },
                control,
            )?;
            if !self.is_enough() {
                self.by_table(if repeat { steps } else { steps / SHARE_OF_OTHERS });
            }
            steps = steps.saturating_mul(ROUND_GROWTH);
        }
        Ok(())
    }

    /// One turn at the stops or on the cells. Whatever ends it, the corners go on.
    fn by_table(&self, steps: u64) {
        let mut options = Options::new().first(self.job.options.first);
        (options.certificate, options.steps_only) = (self.job.options.certificate, true);
        let job = self.job.part(&options, self.job.control.phase(steps));
        let is_affordable = |entries: u128| entries <= u128::from(steps) / LEAST_STEPS_PER_ENTRY;
        let puzzle = &self.loaded.puzzle;
        match self.stops() {
            Some(stops) if is_affordable(stops.entries()) => _ = self.search_at_stops(stops, &job),
            None if self.lists_cells && is_affordable(puzzle.cells_of_all_boxes()) => {
                let found = cells::pack(puzzle, None, Some(self.solution()), &job);
                found.iter().for_each(|found| self.take_over(found));
            }
            _ => {}
        }
    }

    /// `None` where they are too many, or save too little beside the cells.
    fn stops(&self) -> Option<&AtStops<'a>> {
        let CompiledLoad { load, puzzle, .. } = &**self.loaded;
        let new = || {
            let is_searchable = load.pieces.iter().all(|piece| piece.value <= MAX_VALUE);
            let lists_all = self.lists_cells && self.job.options.solutions > 1;
            let stops =
                (is_searchable && !lists_all).then(|| AtStops::new(load, &self.job.control));
            stops.flatten().filter(|it| {
                !self.lists_cells || it.entries() * LEAST_REDUCTION <= puzzle.cells_of_all_boxes()
            })
        };
        self.stops.get_or_init(new).as_ref()
    }

    fn improve(&self, method: Method<'_>) -> Result<(), Limit> {
        let mut best = self.standing.borrow().best.clone();
        method(&mut best, &|best| {
            self.post(Standing { best: best.clone(), alternatives: Vec::new() });
            self.is_enough()
        })
    }

    fn is_enough(&self) -> bool {
        let best = &self.standing.borrow().best;
        best.is_settled() || self.job.options.first && best.value().is_some_and(|value| value > 0)
    }

    fn is_open(&self) -> bool {
        !self.is_enough() || self.job.options.solutions > 1
    }

    /// Keeps the layout and the bound of a legal solution where they are better.
    fn take_over(&self, other: &Solution) {
        let (loaded, mut best) = (self.loaded, self.standing.borrow().best.clone());
        let layout = loaded.laid(other.placements());
        loaded.load.value(&layout).into_iter().for_each(|it| best.offer(it, || layout[..].into()));
        let bound = loaded.bound_of(other).unwrap_or(best.bound());
        let is_lower = match (bound.value(), best.bound().value()) {
            (Some(bound), Some(own)) => loaded.total(bound) < loaded.total(own),
            (bound, own) => bound < own,
        };
        if is_lower && (!self.job.options.certificate || other.proof.is_some()) {
            best.prove(bound);
            other.proof.iter().for_each(|proof| drop(self.proof.replace(proof.clone())));
        }
        self.post(Standing { best, alternatives: Vec::new() });
    }

    fn solution(&self) -> Solution {
        let proof = self.job.options.certificate.then(|| self.proof.borrow().clone());
        Solution { proof, ..solution(self.loaded, &self.standing.borrow()) }
    }

    fn post(&self, standing: Standing) {
        let loaded = Arc::clone(self.loaded);
        self.standing.replace(standing.clone());
        let in_total = |value: Option<u64>| value.map(|value| loaded.total(value));
        let now = (in_total(standing.best.value()), in_total(standing.best.bound().value()));
        self.job.post(now, move || solution(&loaded, &standing));
    }

    fn search_at_stops(&self, stops: &AtStops<'_>, job: &Job<'_>) -> Result<(), Limit> {
        let (instance, boxes) = stops.instance(&job.control)?;
        let before = self.standing.borrow().best.clone();
        let request = Request {
            instance: &instance,
            folds: &Vec::new,
            start: before.answer().map(|layout| stops.numbers_of(layout, &boxes)),
            bound: before.bound(),
            choices: None,
            first: job.options.first,
            solutions: job.options.solutions,
            certified: None,
        };
        let latest = RefCell::new(None);
        let post = |known: &Packings| {
            let layout =
                |numbers: &Arc<[u32]>| numbers.iter().map(|&it| boxes[it as usize]).collect();
            // Blocks are easier to build than their image at the stops, but alternatives differ from that.
            let mut best =
                if known.alternatives.is_empty() { before.clone() } else { Best::new(Goal::Most) };
            known
                .best
                .answer()
                .into_iter()
                .for_each(|it| best.offer(instance.value(it), || layout(it)));
            best.prove(known.best.bound());
            latest.replace(known.proof.clone());
            self.post(Standing {
                best,
                alternatives: known.alternatives.iter().map(layout).collect(),
            });
        };
        let outcome = solve(&request, &post, &job.control);
        if let Some(found) = latest.take().filter(|_| job.options.certificate) {
            let naming = Naming { site: &u64::from, placement: &u64::from, piece: &|piece| piece };
            let (points, then) = (stops.points().to_vec(), naming.step(&found).into());
            self.proof.replace(Step::Stops { points, then });
        }
        outcome
    }
}

fn solution(loaded: &CompiledLoad, Standing { best, alternatives }: &Standing) -> Solution {
    match (best.bound(), best.value().zip(best.answer())) {
        (Bound::Impossible, _) => Solution::impossible(loaded.why_impossible()),
        (Bound::At(bound), None) => Solution::unknown(Some(loaded.total(bound))),
        (Bound::At(bound), Some((value, layout))) => {
            let mut layout: Vec<Laid> = layout.to_vec();
            // Settling could make two alternatives one.
            if alternatives.is_empty() {
                settle(&loaded.load, &mut layout);
            }
            let all = [&layout[..]].into_iter().chain(alternatives.iter().map(|other| &other[..]));
            Solution::scored(
                all.map(|it| loaded.with_pins(it)),
                loaded.total(value),
                loaded.total(bound),
            )
        }
    }
}
