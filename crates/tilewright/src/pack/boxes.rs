//! A puzzle of boxes: blocks for a layout, the volume for a bound, and then a search at the stops.

use std::cell::RefCell;
use std::sync::Arc;

use tilewright_engine::boxes::{
    Laid, Layout, Reduced, bound_by_volume, keep_trying, lay_out, most_boxes, settle,
};
use tilewright_engine::pack::{Packings, Request, solve};
use tilewright_engine::run::{Best, Bound, Control, Goal, Limit};
use tilewright_model::boxes::Boxing;
use tilewright_model::limits::{MAX_BOXES, MAX_VALUE};
use tilewright_model::proof::Step;
use tilewright_model::{Error, ErrorKind, Puzzle, Solution, Subject};

use crate::compile::{Loaded, Naming};
use crate::job::Job;
use crate::run::stopped_by;

/// The share of the time and the work for blocks, where a search follows.
const SHARE_FOR_BLOCKS: f64 = 0.5;
/// Stops are worth their loss of symmetry and of the knapsack once the cells are this many times more.
const LEAST_REDUCTION: u128 = 2;
/// Up to this many cells in all placements, `--certificate` also gives weights for the cells.
const MOST_CELLS_TO_WEIGH: u128 = 1_000_000;
/// What a box takes in the search, in the answer and in the test of that.
const BYTES_PER_BOX: usize = 450;
/// With fewer bytes, nobody asks how much memory there is.
const SURELY_FITS: usize = 1 << 20;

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
    loaded: Arc<Loaded>,
    standing: RefCell<Standing>,
    job: &'a Job<'a>,
}

pub(super) fn pack(
    puzzle: &Puzzle,
    boxing: Boxing,
    start: Option<&Solution>,
    job: &Job<'_>,
) -> Result<Loading, Error> {
    let Job { options, control, .. } = job;
    let loaded = Arc::new(Loaded::new(puzzle, boxing)?);
    let load = &loaded.load;
    if !boxing.lists_cells {
        refuse_too_many(most_boxes(load), control)?;
    }
    let (mut best, (bound, shrinks)) = (Best::<Layout>::new(Goal::Most), bound_by_volume(load));
    let first = start.map_or_else(Vec::new, |start| loaded.laid(start.placements()));
    load.value(&first).into_iter().for_each(|value| best.offer(value, || first[..].into()));
    best.prove(bound);
    let mut proof = Step::Volume { shrinks };
    if let Some(start) = start.filter(|start| !options.certificate || start.proof.is_some())
        && let Some(proved) = start.bound
        && bound.value().is_some_and(|bound| proved < total(&loaded, bound))
    {
        best.prove(Bound::At((proved - loaded.pinned_value) / loaded.value_unit));
        proof = start.proof.clone().unwrap_or(proof);
    }
    let standing = RefCell::new(Standing { best: best.clone(), alternatives: Vec::new() });
    let loader = Loader { loaded: Arc::clone(&loaded), standing, job };
    let is_enough = |best: &Best<Layout>| {
        loader.post(Standing { best: best.clone(), alternatives: Vec::new() });
        best.is_settled() || options.first && best.value().is_some_and(|value| value > 0)
    };

    let is_searchable = load.pieces.iter().all(|piece| piece.value <= MAX_VALUE);
    let lists_all = boxing.lists_cells && options.solutions > 1;
    let reduced = (is_searchable && !lists_all).then(|| Reduced::new(load, control)).flatten();
    let reduced = reduced.filter(|it| {
        !boxing.lists_cells || it.entries() * LEAST_REDUCTION <= puzzle.cells_of_all_boxes()
    });
    let share = if reduced.is_some() || boxing.lists_cells { SHARE_FOR_BLOCKS } else { 1.0 };
    // The end of a share is no limit on the whole, which is asked again below.
    let _ = lay_out(load, &mut best, &is_enough, &control.share(share));
    let is_open = !is_enough(&best) || options.solutions > 1;
    let outcome = match &reduced {
        Some(reduced) if is_open => loader.search(reduced, &mut proof, control),
        None if is_open && !boxing.lists_cells => keep_trying(load, &mut best, &is_enough, control),
        _ => Ok(()),
    };
    let proof = options.certificate.then_some(proof);
    let found = Solution { proof, ..solution(&loaded, &loader.standing.borrow()) };
    let wants_weights = options.certificate
        && !options.steps_only
        && puzzle.cells_of_all_boxes() <= MOST_CELLS_TO_WEIGH;
    Ok(
        match boxing.lists_cells
            && outcome.is_ok()
            && (wants_weights || is_open && reduced.is_none())
        {
            true => Loading::Start(found),
            false => {
                Loading::Final(Solution { stopped_by: outcome.err().map(stopped_by), ..found })
            }
        },
    )
}

fn refuse_too_many(boxes: u64, control: &Control) -> Result<(), Error> {
    let refuse = |cause| {
        Error::about(Subject::Key("board"), format!("up to {boxes} boxes might fit, which {cause}"))
    };
    if boxes > MAX_BOXES {
        return Err(refuse(format!(
            "is past the limit of {MAX_BOXES}; are the sizes in one unit?"
        )));
    }
    let bytes = boxes as usize * BYTES_PER_BOX;
    if bytes > SURELY_FITS && bytes > control.memory() {
        let (needed, limit) = (bytes.div_ceil(1 << 20), control.memory() >> 20);
        let cause = format!("need about {needed} MiB, past the memory limit of {limit} MiB");
        return Err(refuse(cause).of_kind(ErrorKind::Memory));
    }
    Ok(())
}

impl Loader<'_> {
    fn post(&self, standing: Standing) {
        let loaded = Arc::clone(&self.loaded);
        self.standing.replace(standing.clone());
        let in_total = |value: Option<u64>| value.map(|value| total(&loaded, value));
        let now = (in_total(standing.best.value()), in_total(standing.best.bound().value()));
        self.job.post(now, move || solution(&loaded, &standing));
    }

    /// Replaces `proof` if it lowers the bound.
    fn search(
        &self,
        reduced: &Reduced<'_>,
        proof: &mut Step,
        control: &Control,
    ) -> Result<(), Limit> {
        let (instance, boxes) = reduced.instance(control)?;
        let before = self.standing.borrow().best.clone();
        let request = Request {
            instance: &instance,
            folds: &Vec::new,
            start: before.answer().map(|layout| reduced.numbers_of(layout, &boxes)),
            bound: before.bound(),
            choices: None,
            first: self.job.options.first,
            solutions: self.job.options.solutions,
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
        let outcome = solve(&request, &post, control);
        if let Some(found) = latest.take().filter(|_| self.job.options.certificate) {
            let naming = Naming { site: &u64::from, placement: &u64::from, piece: &|piece| piece };
            *proof =
                Step::Stops { points: reduced.points().to_vec(), then: naming.step(&found).into() };
        }
        outcome
    }
}

/// A value of the load as one of the puzzle.
fn total(loaded: &Loaded, value: u64) -> u64 {
    value.saturating_mul(loaded.value_unit).saturating_add(loaded.pinned_value)
}

fn solution(loaded: &Loaded, Standing { best, alternatives }: &Standing) -> Solution {
    match (best.bound(), best.value().zip(best.answer())) {
        (Bound::Impossible, _) => {
            let pieces = loaded.puzzle.pieces().iter().zip(&loaded.load.pieces);
            let reason = match pieces
                .into_iter()
                .find(|(_, it)| it.forms.is_empty() && it.stock.least > 0)
            {
                Some((piece, _)) => {
                    format!("piece {:?} must be used, but fits nowhere", piece.name())
                }
                None => "the pieces that must be used do not fit together, in any arrangement"
                    .to_owned(),
            };
            Solution::impossible(reason)
        }
        (Bound::At(bound), None) => Solution::unknown(Some(total(loaded, bound))),
        (Bound::At(bound), Some((value, layout))) => {
            let mut layout: Vec<Laid> = layout.to_vec();
            // Settling could make two alternatives one.
            if alternatives.is_empty() {
                settle(&loaded.load, &mut layout);
            }
            let all = [&layout[..]].into_iter().chain(alternatives.iter().map(|other| &other[..]));
            Solution::scored(
                all.map(|it| loaded.with_pins(it)),
                total(loaded, value),
                total(loaded, bound),
            )
        }
    }
}
