//! Tiling an empty rectangle with rectangles, at a cost that does not depend on their size.
//!
//! The columns are filled from the top, so what is covered is a *skyline*. Some rectangle must start at
//! the left end of each valley, and the narrowest is tried. A branch ends when the cells in narrow
//! gaps are more than the pieces that could go there have.

use super::load::{Block, BoxPiece, Laid, Load};
use crate::run::{Control, Limit, Meter};

/// Neighbouring columns with as many rows left to cover.
#[derive(Clone, Copy)]
struct Run {
    width: i64,
    left: i64,
}

struct Kind {
    area: i64,
    /// The copies that may still be used, and how many of those need not be.
    left: i64,
    spare: i64,
}

struct Frame {
    /// Where its skyline starts in `runs`.
    start: usize,
    valley: usize,
    /// The form after the one that is being tried.
    next: usize,
}

pub struct Skyline {
    rows: i64,
    kinds: Vec<Kind>,
    /// Each with its piece, the largest first.
    forms: Vec<(usize, [i64; 2])>,
    /// For rows and for columns, the pieces with the least that each takes of those, rising.
    by_side: [Vec<(i64, usize)>; 2],
    runs: Vec<Run>,
    frames: Vec<Frame>,
    /// For each place in `by_side`, the cells that only the pieces before it can cover.
    needs: Vec<i64>,
    walls: Vec<Run>,
}

impl Skyline {
    /// The load is flat, with no obstacles, pins or spacing.
    pub fn new(load: &Load) -> Self {
        let [rows, columns, _] = load.room;
        let kind = |piece: &BoxPiece| {
            let area = piece.forms.first().map_or(i64::MAX, |form| form[0] * form[1]);
            let left = piece.stock.most.map_or(i64::MAX, i64::from).min(rows * columns / area);
            Kind { area, left, spare: left - i64::from(piece.stock.least) }
        };
        let kinds: Vec<_> = load.pieces.iter().map(kind).collect();
        let mut forms: Vec<_> =
            load.forms().map(|(piece, form)| (piece as usize, [form[0], form[1]])).collect();
        forms.sort_by_key(|&(piece, _)| -kinds[piece].area);
        let by_side = [0, 1].map(|axis| {
            let least = |(piece, it): (usize, &BoxPiece)| {
                Some((it.forms.iter().map(|form| form[axis]).min()?, piece))
            };
            let mut pieces: Vec<_> = load.pieces.iter().enumerate().filter_map(least).collect();
            pieces.sort_unstable();
            pieces
        });
        let is_possible = kinds.iter().all(|kind| kind.spare >= 0);
        let frames = Vec::from_iter(is_possible.then_some(Frame { start: 0, valley: 0, next: 0 }));
        let runs = vec![Run { width: columns, left: rows }];
        Self { rows, kinds, forms, by_side, runs, frames, needs: Vec::new(), walls: Vec::new() }
    }

    /// A tiling, or none once all is searched. After a limit it can go on.
    pub fn advance(&mut self, control: &Control) -> Result<Option<Vec<Laid>>, Limit> {
        let mut meter = Meter::new(control);
        while let Some(&Frame { start, valley, next }) = self.frames.last() {
            meter.add(2 + (self.runs.len() - start + self.kinds.len()) / 2)?;

            let Some(form) =
                (next..self.forms.len()).find(|&form| self.may_lay(start + valley, form))
            else {
                self.frames.pop();
                self.take_back(start);
                continue;
            };
            self.frames.last_mut().expect("it was just seen").next = form + 1;
            let end = self.runs.len();
            self.lay(start, valley, form);
            match self.has_pieces_for(end).then(|| narrowest_valley(&self.runs[end..])) {
                Some(Some(valley)) => self.frames.push(Frame { start: end, valley, next: 0 }),
                Some(None) if self.kinds.iter().all(|kind| kind.left <= kind.spare) => {
                    return Ok(Some(self.laid()));
                }
                _ => self.take_back(end),
            }
        }
        Ok(None)
    }

    /// Whether a form is worth trying in a valley of the deepest skyline.
    fn may_lay(&self, valley: usize, form: usize) -> bool {
        let ((piece, [rows, columns]), gap) = (self.forms[form], self.runs[valley]);
        if self.kinds[piece].left == 0 || rows > gap.left || columns > gap.width {
            return false;
        }
        // No tiling has an earlier form in the first corner, so by reflection none has it in any other.
        let is_at_side = valley == self.frames[self.frames.len() - 1].start
            || valley + 1 == self.runs.len() && columns == gap.width;
        if is_at_side
            && (gap.left == self.rows || gap.left == rows)
            && form + 1 < self.frames[0].next
        {
            return false;
        }
        // Most forms fail on the slot that they leave beside them, which is quickly seen.
        let (slot, wall) =
            (gap.width - columns, self.runs.get(valley + 1).map_or(0, |run| run.left));
        let mut needed = slot * rows.min(gap.left - wall);
        for &(_, narrow) in self.by_side[1].iter().take_while(|&&(least, _)| least <= slot) {
            needed -= self.kinds[narrow].left * self.kinds[narrow].area;
            if needed <= 0 {
                break;
            }
        }
        needed <= 0
    }

    /// Adds the skyline that this form makes of the one at `start`.
    fn lay(&mut self, start: usize, valley: usize, form: usize) {
        let ((piece, [rows, columns]), end) = (self.forms[form], self.runs.len());
        self.kinds[piece].left -= 1;
        for index in start..end {
            let (mut run, mut rest) = (self.runs[index], 0);
            if index == start + valley {
                (run, rest) = (Run { width: columns, left: run.left - rows }, run.width - columns);
            }
            match self.runs[end..].last_mut() {
                Some(last) if last.left == run.left => last.width += run.width,
                _ => self.runs.push(run),
            }
            if rest > 0 {
                self.runs.push(Run { width: rest, left: run.left + rows });
            }
        }
    }

    /// Undoes what the deepest frame has laid, whose skyline starts at `start`.
    fn take_back(&mut self, start: usize) {
        self.runs.truncate(start);
        if let Some(frame) = self.frames.last() {
            self.kinds[self.forms[frame.next - 1].0].left += 1;
        }
    }

    /// Whether the cells in gaps up to each width, and in columns up to each height, have enough pieces that small.
    fn has_pieces_for(&mut self, start: usize) -> bool {
        let Self { runs, walls, needs, by_side, kinds, .. } = self;
        let place =
            |axis: usize, side: i64| by_side[axis].partition_point(|&(least, _)| least <= side);
        let is_met = |axis: usize, needs: &[i64]| {
            let mut spare = -needs[0];
            spare >= 0
                && by_side[axis].iter().zip(&needs[1..]).all(|(&(_, piece), need)| {
                    spare = spare.saturating_add(kinds[piece].left * kinds[piece].area) - need;
                    spare >= 0
                })
        };
        needs.clear();
        needs.resize(by_side[1].len() + 1, 0);
        walls.clear();
        for run in runs[start..].iter().chain(&[Run { width: 0, left: 0 }]) {
            let mut width = 0;
            while let Some(deeper) = walls.pop_if(|wall| wall.left > run.left) {
                width += deeper.width;
                let rim = walls.last().map_or(run.left, |wall| wall.left.max(run.left));
                needs[place(1, width)] += width * (deeper.left - rim);
            }
            walls.push(Run { width: width + run.width, ..*run });
        }
        if !is_met(1, needs) {
            return false;
        }
        needs.fill(0);
        runs[start..].iter().for_each(|run| needs[place(0, run.left)] += run.width * run.left);
        is_met(0, needs)
    }

    fn laid(&self) -> Vec<Laid> {
        let laid = |&Frame { start, valley, next }: &Frame| {
            let (piece, [rows, columns]) = self.forms[next - 1];
            let column = self.runs[start..start + valley].iter().map(|run| run.width).sum();
            Laid {
                piece: piece as u32,
                block: Block::new(
                    [self.rows - self.runs[start + valley].left, column, 0],
                    [rows, columns, 1],
                ),
            }
        };
        self.frames.iter().map(laid).collect()
    }
}

/// The first of equals; none when all is covered.
fn narrowest_valley(runs: &[Run]) -> Option<usize> {
    let left = |index: usize| runs.get(index).map_or(0, |run| run.left);
    let is_valley =
        |&index: &usize| left(index) > left(index.wrapping_sub(1)) && left(index) > left(index + 1);
    (0..runs.len()).filter(is_valley).min_by_key(|&index| runs[index].width)
}
