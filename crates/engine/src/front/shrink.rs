//! The search for a small board that holds every piece.
//!
//! Each try fills a board that is just smaller than the best so far, with a wider beam than the try
//! before. If all fits, the board is cut shorter and its end is laid again, for as long as that works.

use super::costs::{Costs, Temper};
use super::fill::{Filler, Job, widest_band};
use super::layout::Layout;
use super::pieces::{Laid, Pieces};
use super::shelves::{Boards, Fitted};
use super::widening::Widening;
use crate::run::{Control, Limit};

/// The cross-sections that each try chooses from, and the most that are drawn to find those.
const CROSS_SECTIONS: usize = 3;
const MOST_DRAWS: usize = 200;
/// The pieces that are laid again on a shorter board, and the share of a whole try's work that they get.
const END_PIECES: f64 = 30.0;
const END_WORK: f64 = 0.1;

pub struct Shrink<'a> {
    pieces: &'a Pieces,
    costs: Costs,
    boards: Boards,
    is_flat: bool,
    /// No board of less volume holds the pieces.
    needed: usize,
    /// Only boards of less volume are of use.
    to_beat: usize,
    widening: Widening,
}

/// Boards that differ in their length alone.
#[derive(Clone, Copy)]
struct Family {
    /// `None` for each side that is the length.
    sides: [Option<usize>; 3],
    /// The axis along which bands run, and the one that is cut shorter.
    along: usize,
    cut: usize,
}

impl Family {
    fn size(&self, length: usize) -> [usize; 3] {
        self.sides.map(|side| side.unwrap_or(length))
    }

    fn volume(&self, length: usize) -> usize {
        self.size(length).into_iter().fold(1, usize::saturating_mul)
    }

    /// The greatest length that has less than this volume.
    fn length_below(&self, volume: usize) -> usize {
        let (mut low, mut high) = (0, volume);
        while low + 1 < high {
            let middle = low.midpoint(high);
            *(if self.volume(middle) < volume { &mut low } else { &mut high }) = middle;
        }
        low
    }

    fn is_prism(&self) -> bool {
        self.sides.iter().flatten().count() == 2
    }
}

impl<'a> Shrink<'a> {
    /// Every kind must be required. No board of `to_beat` cells or more is tried.
    pub fn new(pieces: &'a Pieces, boards: Boards, is_flat: bool, to_beat: usize) -> Self {
        let cells: usize =
            pieces.kinds.iter().map(|kind| kind.cells() * kind.copies as usize).sum();
        let costs = Costs::new(pieces, cells, is_flat, Temper { greed: 0.0, thrift: 1.0 });
        Self { pieces, costs, boards, is_flat, needed: cells, to_beat, widening: Widening::new() }
    }

    /// Notes a board that was found in another way.
    pub fn beat(&mut self, volume: usize) {
        self.to_beat = self.to_beat.min(volume);
    }

    /// Notes that no board of less volume will do.
    pub fn rule_out_below(&mut self, volume: usize) {
        self.needed = self.needed.max(volume);
    }

    /// Makes one try on each thread. A board that is found is given even if a limit comes after it.
    pub fn round(&mut self, control: &Control) -> (Option<Fitted>, Result<(), Limit>) {
        let mut widening = self.widening;
        let (tries, outcome) = widening.round(control, |width, random, _, control| {
            let mut best = None;
            let outcome = self.try_family(self.family(random), width, &mut best, control);
            (best, outcome)
        });
        self.widening = widening;
        let volume = |fitted: &Fitted| fitted.size.iter().product();
        let best = tries.into_iter().flatten().min_by_key(volume);
        self.beat(best.as_ref().map_or(usize::MAX, volume));
        (best, outcome)
    }

    /// Of a few cross-sections, the one with a board that is nearest to the best so far.
    fn family(&self, random: &mut fastrand::Rng) -> Family {
        let layers = self.is_flat.then_some(1);
        let widest =
            |axis| widest_band(self.pieces, axis, self.is_flat) / self.pieces.lattice.pitch[axis];
        match self.boards {
            Boards::Equal => Family { sides: [None, None, layers], along: 0, cut: 1 },
            Boards::Roll(width) => Family {
                sides: [Some(width), None, layers],
                along: usize::from(width <= widest(0)),
                cut: 1,
            },
            Boards::Any => {
                // Near the bound few boards are left, and the range of sides must grow to find one.
                let mut draw = |number: usize| {
                    let mut side =
                        |axis: usize| {
                            let (usual, more) = (widest(axis), number / CROSS_SECTIONS);
                            let narrowest =
                                if self.widening.is_first() { usual } else { usual * 11 / 20 };
                            Some(random.usize(
                                narrowest.saturating_sub(more / 8).max(1)..=usual + more / 2,
                            ))
                        };
                    Family { sides: [None, side(1), layers.or_else(|| side(2))], along: 0, cut: 0 }
                };
                let volume = |it: &Family| it.volume(it.length_below(self.to_beat));
                let useful = (0..MOST_DRAWS).map(&mut draw).filter(|it| volume(it) >= self.needed);
                let best = useful.take(CROSS_SECTIONS).max_by_key(volume);
                best.unwrap_or_else(|| draw(0))
            }
        }
    }

    fn try_family(
        &self,
        family: Family,
        width: usize,
        best: &mut Option<Fitted>,
        control: &Control,
    ) -> Result<(), Limit> {
        let pieces = self.pieces;
        let mut filler = Filler::new(&self.costs, control);
        let job = Job { corner: [0; 3], along: family.along, width, needs_all: true };
        let (pitch, copies) = (
            pieces.lattice.pitch,
            pieces.kinds.iter().map(|kind| kind.copies as usize).sum::<usize>(),
        );
        let positions = |length| [0, 1, 2].map(|axis| family.size(length)[axis] * pitch[axis]);
        let empty = |length| Layout::empty(pieces, positions(length), |at| pieces.lattice.has(at));
        // Lengths up to `low` have failed or cannot hold the pieces, and `high` is the least that has done.
        let (mut low, mut high) =
            (family.length_below(self.needed), family.length_below(self.to_beat) + 1);
        // One band shows how much of a long board it has used. Several must start tight, and grow.
        let is_one_band = family.along == family.cut;
        let mut growth =
            if is_one_band { low / 4 + pieces.reach[family.cut] } else { low / 64 + 1 };
        let mut length =
            if self.widening.is_first() { (high - 1).min(low + growth) } else { high - 1 };
        // The last layout, if only its end is to be laid again.
        let mut earlier: Option<Vec<Laid>> = None;
        while low < length {
            let (mut layout, mut job) = (empty(length), job);
            let share = (END_PIECES / copies as f64).min(1.0);
            let end = ((share * length as f64) as usize).max(2 * pieces.reach[family.cut]);
            let end_width = (width as f64 * END_WORK * length as f64 / end as f64) as usize;
            let is_whole = earlier.is_none();
            if let Some(earlier) = earlier.take() {
                let start = length.saturating_sub(end) * pitch[family.cut];
                let stays =
                    |&laid: &Laid| pieces.cells(laid).any(|at| (at[family.cut] as usize) < start);
                earlier.into_iter().filter(stays).for_each(|laid| layout.lay(laid));
                (job.corner[family.cut], job.width) = (start, width.max(end_width));
            }
            control.spend((family.volume(length) / 2) as u64)?;
            filler.fill(&mut layout, job)?;
            let missing = copies - layout.laid.len();
            if missing == 0 {
                let (used, axes) =
                    (layout.used(), (0..3).filter(|&axis| family.sides[axis].is_none()));
                high = axes.map(|axis| used[axis].div_ceil(pitch[axis])).fold(1, usize::max);
                *best = Some(Fitted { size: family.size(high), laid: layout.laid });
                length = if is_one_band { high - 1 } else { low.midpoint(high) };
            } else if is_whole
                && family.is_prism()
                && end_width > 2 * width
                && (missing as f64) < END_PIECES
            {
                // Only the end has failed, and a much wider beam there costs little.
                earlier = Some(layout.laid);
                continue;
            } else {
                (low, growth) = (length, 2 * growth);
                length =
                    if best.is_some() { low.midpoint(high) } else { (high - 1).min(low + growth) };
            }
            earlier = best.as_ref().filter(|_| family.is_prism()).map(|best| best.laid.clone());
        }
        Ok(())
    }
}
