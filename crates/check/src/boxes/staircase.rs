//! Tracks the boards that may still hold a set of boxes, as other boards are ruled out.
//!
//! Any layout can be pushed together until each side of its bounding board is a sum of the boxes'
//! sides.
//!
//! Invariant: every such board, once enlarged to the wanted kind (such as a square), is at least as
//! long on each axis as one of the *corners*.

use num_integer::Integer;
use tilewright_model::boxes::{AXES, Region};
use tilewright_model::{Fit, Puzzle};

use super::grown::Grown;
use super::room::Room;
use crate::effort::{Checked, Effort};
use crate::exact::{Totals, exact};
use crate::verdict::Rejection;

/// Past this many additions to list its sums, an axis has every multiple of its grain instead.
const MOST_ADDITIONS: usize = 4_000_000;

type Size = [i64; 3];

struct Staircase<'a> {
    /// The largest board that there can be.
    grown: Grown<'a>,
    fit: Fit,
    /// So many of the first sides can change places, and are taken to rise.
    swappable: usize,
    sums: [Option<Vec<i64>>; 3],
    /// On each axis it divides every length and gap.
    grain: Size,
    corners: Vec<Size>,
}

fn volume(size: Size) -> u128 {
    Region { at: [0; 3], size }.volume()
}

fn is_within(one: Size, other: Size) -> bool {
    AXES.iter().all(|&axis| one[axis] <= other[axis])
}

/// A board with less volume than `end` that neither the boxes' own volume nor a refuted board rules out.
#[exact]
pub(crate) fn open_board(
    puzzle: &Puzzle,
    fit: Fit,
    end: u64,
    refuted: &[[usize; 3]],
    effort: &Effort<'_>,
) -> Checked<Option<[usize; 3]>> {
    let largest = puzzle.on_largest_board().map_err(|error| Rejection::new(error.to_string()))?;
    let room = Room::new(&largest)?;
    let grown = Grown::new(&room);
    let all = |forms: &mut dyn Iterator<Item = &Vec<Size>>| {
        let each = forms.zip(&room.kinds);
        each.map(|(own, kind)| {
            own.first().map_or(0, |&it| volume(it) * u128::from(kind.stock.least))
        })
        .total()
    };
    if all(&mut room.kinds.iter().map(|kind| &kind.forms)) >= end.into() {
        return Ok(None);
    }
    let (needed, by) = (all(&mut grown.forms.iter()), grown.by);
    let mut stairs = Staircase::new(grown, fit);
    for board in refuted {
        stairs.cut(board.map(|side| side as i64), end, effort)?;
    }
    let last = 1 + usize::from(fit.is_box);
    while let Some(&corner) = stairs.corners.iter().min_by_key(|&&it| volume(it)) {
        let mut longer = AXES.map(|axis| corner[axis] + by[axis]);
        if volume(corner) >= end.into() {
            break;
        } else if volume(longer) >= needed {
            return Ok(Some(corner.map(|side| side as usize)));
        }
        // The longest board on this base that still lacks the volume.
        let length = (needed - 1) / (volume(longer) / longer[last] as u128);
        longer = corner;
        longer[last] = length.min((room.size[last] + by[last]) as u128) as i64 - by[last];
        stairs.cut(longer, end, effort)?;
    }
    Ok(None)
}

#[exact]
impl<'a> Staircase<'a> {
    fn new(grown: Grown<'a>, fit: Fit) -> Self {
        let kinds = || grown.room.kinds.iter().filter(|kind| kind.stock.least > 0);
        let can_swap = |axis: usize| {
            let swapped = |mut form: Size| {
                form.swap(axis - 1, axis);
                form
            };
            kinds().all(|kind| kind.forms.iter().all(|&form| kind.forms.contains(&swapped(form))))
        };
        let swappable = match () {
            () if fit.width.is_some() || !can_swap(1) => 0,
            () => 2 + usize::from(fit.is_box && can_swap(2)),
        };
        // A box that fits a board with rising sides does so with its own sides rising.
        let least = AXES.map(|axis| {
            let rising = |forms: &[Size]| {
                forms.iter().filter(|it| it[..swappable].is_sorted()).map(|it| it[axis]).min()
            };
            kinds().filter_map(|kind| rising(&kind.forms)).fold(1, i64::max)
        });
        let gaps = grown.room.growths.iter().map(|by| AXES.map(|a| by[a] - grown.by[a]));
        let lengths = grown.forms.iter().flatten().copied().chain(gaps);
        let grain = lengths.fold([0; 3], |grain, it| AXES.map(|a| it[a].gcd(&grain[a])));
        let sums = AXES.map(|axis| sums(&grown, axis));
        let mut new = Self { grown, fit, swappable, sums, grain, corners: Vec::new() };
        new.corners.push(new.raised(least));
        new
    }

    /// The least board of the wanted kind that has at least these sides.
    fn raised(&self, mut size: Size) -> Size {
        size[0] = self.fit.width.map_or(size[0], |width| width as i64);
        (1..self.swappable).for_each(|axis| size[axis] = size[axis].max(size[axis - 1]));
        if self.fit.square {
            let sides = &mut size[..2 + usize::from(self.fit.is_box)];
            sides.fill(sides.iter().copied().fold(0, i64::max));
        }
        size
    }

    /// The next side that a layout can need. Boards past the limit of any side are no boards.
    fn side_above(&self, axis: usize, side: i64) -> Option<i64> {
        let (length, grain) = (side + self.grown.by[axis], self.grain[axis].max(1));
        let next = match &self.sums[axis] {
            Some(sums) => *sums.get(sums.partition_point(|&sum| sum <= length))?,
            None => (length / grain + 1) * grain,
        };
        (next <= self.grown.size[axis]).then(|| next - self.grown.by[axis])
    }

    /// A board that is not within this one is longer on some axis. Corners from `end` on are dropped.
    fn cut(&mut self, mut board: Size, end: u64, effort: &Effort<'_>) -> Checked<()> {
        board[..self.swappable].sort_unstable();
        let within = Vec::from_iter(self.corners.extract_if(.., |it| is_within(*it, board)));
        effort.spend(10 + (1 + 4 * within.len()) * self.corners.len())?;
        for corner in within {
            for axis in AXES.into_iter().skip(self.fit.width.is_some().into()) {
                let Some(side) = self.side_above(axis, board[axis]) else { continue };
                let next = self.raised(AXES.map(|a| if a == axis { side } else { corner[a] }));
                if volume(next) < end.into() && !self.corners.iter().any(|&it| is_within(it, next))
                {
                    self.corners.retain(|&other| !is_within(next, other));
                    self.corners.push(next);
                }
            }
        }
        Ok(())
    }
}

/// Of the grown lengths of any copies, each in any form; rising. With several growths, none.
#[exact]
fn sums(grown: &Grown<'_>, axis: usize) -> Option<Vec<i64>> {
    let (mut sums, mut additions) = (vec![0], 0);
    for (kind, forms) in grown.room.kinds.iter().zip(&grown.forms) {
        for _ in 0..kind.stock.least {
            additions += sums.len() * forms.len().max(1);
            if additions > MOST_ADDITIONS || grown.room.growths.len() > 1 {
                return None;
            }
            let longer =
                forms.iter().flat_map(|form| sums.iter().map(move |&sum| sum + form[axis]));
            sums.extend(Vec::from_iter(longer));
            sums.sort();
            sums.dedup();
        }
    }
    Some(sums)
}
