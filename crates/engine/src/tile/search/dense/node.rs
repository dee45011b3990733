//! The inner loop of the dense search. All of it is inlined into one function for each instruction
//! set and width of frame, since only there may the vector instructions be used.

use fearless_simd::Simd;

use super::Dense;
use super::frame::{Frame, Frames, width_for};
use super::items::Items;
use super::memo::Key;
use super::rows::Rows;
use crate::run::Threshold;
use crate::tile::search::walk::Status;

/// Below this many rows a node is searched sooner than it is looked up.
const ROWS_WORTH_A_MEMO: Threshold<u32> = Threshold { usual: 64, miniature: 4 };
/// So many counters fit in a word of a memo's key, at a byte each.
const COUNTERS_IN_KEY: usize = 8;
/// An item is scarce if it has at most this many rows, and one more for each [`ROWS_PER_SCARCE`]
/// of the node. The larger the subtree, the more it gains from each row that is dropped.
const SCARCE: u32 = 14;
const ROWS_PER_SCARCE: u32 = 22;
/// What it costs to move a row to a narrower frame, in words of a column that are counted.
const COST_OF_MOVING: Threshold<usize> = Threshold { usual: 4, miniature: 16 };

/// The item with the fewest rows, spare ones last.
#[derive(Clone, Copy)]
struct Scarcest(u32);

impl Scarcest {
    #[inline(always)]
    fn only_choice(item: u8) -> Self {
        Self(1 << 8 | u32::from(item))
    }

    #[inline(always)]
    fn offer(&mut self, item: u8, count: u32, first_spare: usize) {
        let put_off = u32::from(usize::from(item) >= first_spare) << 24;
        self.0 = self.0.min(put_off | count << 8 | u32::from(item));
    }

    #[inline(always)]
    fn item(self) -> u8 {
        self.0 as u8
    }

    #[inline(always)]
    fn count(self) -> usize {
        usize::from((self.0 >> 8) as u16)
    }
}

impl Dense<'_, '_, '_> {
    /// Searches these rows of the matrix, in the narrowest frame that holds them.
    #[inline(never)]
    pub fn enter<S: Simd>(&mut self, simd: S, numbers: Vec<u16>) {
        self.enter_to_branch(simd, numbers, None);
    }

    fn enter_to_branch<S: Simd>(&mut self, simd: S, numbers: Vec<u16>, on: Option<Scarcest>) {
        self.walk.spend(numbers.len() as u64 / 2 + 8);
        match width_for(numbers.len(), self.cover.scale) {
            8 => self.enter_frame(simd, |frames| &mut frames.0, numbers, on),
            16 => self.enter_frame(simd, |frames| &mut frames.1, numbers, on),
            32 => self.enter_frame(simd, |frames| &mut frames.2, numbers, on),
            _ => self.enter_frame(simd, |frames| &mut frames.3, numbers, on),
        }
    }

    #[inline(never)]
    fn enter_frame<S: Simd, const N: usize>(
        &mut self,
        simd: S,
        place: fn(&mut Frames) -> &mut Option<Frame<N>>,
        numbers: Vec<u16>,
        on: Option<Scarcest>,
    ) {
        let mut frame = place(self.frames).take().unwrap_or_else(Frame::new);
        let live = Rows::first(numbers.len());
        simd.vectorize(
            #[inline(always)]
            || {
                frame.fill(simd, self.matrix, numbers);
                match on {
                    Some(scarcest) => self.branch(simd, &frame, &live, scarcest),
                    None => self.descend(simd, &frame, &live),
                }
            },
        );
        *place(self.frames) = Some(frame);
    }

    #[inline(always)]
    fn descend<S: Simd, const N: usize>(&mut self, simd: S, frame: &Frame<N>, live: &Rows<N>) {
        simd.vectorize(
            #[inline(always)]
            move || self.recall_or_search(simd, frame, *live),
        );
    }

    #[inline(always)]
    fn recall_or_search<S: Simd, const N: usize>(
        &mut self,
        simd: S,
        frame: &Frame<N>,
        mut live: Rows<N>,
    ) {
        let row_count = live.count_common(simd, &live);
        let is_memoised = row_count >= ROWS_WORTH_A_MEMO.at(self.cover.scale)
            && self.counters.len() <= COUNTERS_IN_KEY;
        let [a, b, c, d] = self.taken.0;
        let key: Key = [a, b, c, d, self.placed, self.serial];
        if is_memoised && let Some(tilings) = self.memo.get(&key) {
            self.walk.tilings += tilings;
            return;
        }
        let before = self.walk.tilings;
        if let Some(scarcest) = self.choose(simd, frame, &mut live, row_count) {
            if self.is_worth_narrowing(simd, &live, scarcest) {
                self.enter_to_branch(simd, frame.numbers_of(&live), Some(scarcest));
            } else {
                self.branch(simd, frame, &live, scarcest);
            }
        }
        let (tilings, is_whole) = (self.walk.tilings - before, self.walk.status == Status::Going);
        if is_memoised && is_whole && (tilings == 0 || !self.walk.is_listing()) {
            self.memo.put(&key, tilings);
        }
    }

    /// Drops rows that no tiling has, and picks the item to branch on. None at a dead end.
    #[inline(always)]
    fn choose<S: Simd, const N: usize>(
        &mut self,
        simd: S,
        frame: &Frame<N>,
        live: &mut Rows<N>,
        row_count: u32,
    ) -> Option<Scarcest> {
        let wanted = self.wanted.without(self.taken);
        self.walk.spend(3 + (wanted.len() * N / 64) as u64);
        let mut scarcest = Scarcest(u32::MAX);
        let most = SCARCE + row_count / ROWS_PER_SCARCE;
        let scarce = self.count(simd, frame, live, (wanted, most), &mut scarcest)?;
        if self.needed != 0 && self.is_short(simd, frame, live) {
            return None;
        }
        // A forced choice, or a few rows of large pieces, are searched sooner than looked ahead from.
        if scarcest.count() > 1 && row_count as usize >= scarce.len() {
            self.walk.spend((scarce.len() * N / 6) as u64);
            scarce.each(
                #[inline(always)]
                |item| *live = live.without(simd, &frame.blocking(simd, self.matrix, live, item)),
            );
            self.count(simd, frame, live, (scarce, 0), &mut scarcest)?;
        }
        Some(scarcest)
    }

    /// Those of `items` that have at most `most` rows. It stops at a forced choice, and gives none
    /// if an item before that has no row.
    #[inline(always)]
    fn count<S: Simd, const N: usize>(
        &self,
        simd: S,
        frame: &Frame<N>,
        live: &Rows<N>,
        (items, most): (Items, u32),
        scarcest: &mut Scarcest,
    ) -> Option<Items> {
        let mut scarce = Items::default();
        for word in 0..items.0.len() {
            let mut bits = items.0[word];
            while bits != 0 {
                let item = 64 * word as u8 + bits.trailing_zeros() as u8;
                let count = live.count_common(simd, frame.column(item));
                if count <= 1 {
                    *scarcest = Scarcest::only_choice(item);
                    return (count == 1).then_some(scarce);
                }
                scarcest.offer(item, count, self.first_spare);
                scarce.0[word] |= u64::from(count <= most) << (item % 64);
                bits &= bits - 1;
            }
        }
        Some(scarce)
    }

    /// Whether the copies that are still needed have no row, or no room.
    #[inline(always)]
    fn is_short<S: Simd, const N: usize>(&self, simd: S, frame: &Frame<N>, live: &Rows<N>) -> bool {
        let mut room = 0;
        for item in 0..self.matrix.item_count {
            let has_row = live.meets(simd, frame.column(item as u8));
            if item >= self.counters.len() {
                room += u64::from(has_row);
                if room >= self.needed_area {
                    return false;
                }
            } else if !has_row && self.needed >> item & 1 != 0 {
                return true;
            }
        }
        room < self.needed_area
    }

    /// The subtree is taken to have as many nodes as the square of its branches.
    #[inline(always)]
    fn is_worth_narrowing<S: Simd, const N: usize>(
        &self,
        simd: S,
        live: &Rows<N>,
        scarcest: Scarcest,
    ) -> bool {
        let scale = self.cover.scale;
        N > width_for(0, scale) && {
            let row_count = live.count_common(simd, live) as usize;
            let saved = (N - width_for(row_count, scale)) * self.wanted.without(self.taken).len();
            saved.saturating_mul(scarcest.count().pow(2)) > COST_OF_MOVING.at(scale) * row_count
        }
    }

    #[inline(always)]
    fn branch<S: Simd, const N: usize>(
        &mut self,
        simd: S,
        frame: &Frame<N>,
        live: &Rows<N>,
        scarcest: Scarcest,
    ) {
        let mut untried = *live;
        untried.keep(simd, frame.column(scarcest.item()));
        let branches = untried.count_common(simd, &untried);
        for _ in 0..branches {
            let row = untried.take_first();
            let undo = self.take(frame.number(row));
            if self.wanted.without(self.taken).is_empty() {
                if self.needed == 0 {
                    self.walk.found();
                }
            } else if self.walk.status == Status::Going {
                let mut left = live.without(simd, &frame.conflicts(simd, self.matrix, row));
                if let Some(counter) = undo.spent_counter() {
                    left = left.without(simd, frame.column(counter));
                }
                self.descend(simd, frame, &left);
            } else {
                self.leave();
            }
            self.give_back(undo);
            if self.walk.status == Status::Halted {
                return;
            }
        }
        if self.walk.status == Status::Unwinding {
            // The limit came below this node, so every leftover so far is below it too.
            self.leftovers.iter_mut().for_each(|leftover| leftover.share /= f64::from(branches));
        }
    }
}
