//! Checks the `skyline` step, which refutes a tiling by rectangles. The search covers each column
//! from the top, so its state is the number of rows *left* in each column.

use super::room::Room;
use crate::effort::{Checked, Effort};
use crate::exact::exact;
use crate::verdict::require;

/// Rectangles in a tiling. It keeps the stack small.
const DEEPEST: usize = 1000;

/// Neighbouring columns with as many rows left: their number, and those rows.
type Run = (i64, i64);

struct Walker<'a> {
    room: &'a Room,
    effort: &'a Effort<'a>,
    /// For each kind, its area, and the fewest rows and the fewest columns that it takes.
    sizes: Vec<(i64, [i64; 2])>,
    used: Vec<u64>,
}

#[exact]
impl Room {
    /// Fails unless there is no tiling.
    pub fn refute_by_skyline(&self, effort: &Effort<'_>) -> Checked<()> {
        require!(
            self.size[2] == 1
                && self.obstacles.is_empty()
                && self.pins.is_empty()
                && self.growths == [[0; 3]],
            "a skyline needs an empty flat board and no spacing"
        );
        let size = |forms: &[[i64; 3]]| {
            let least = |axis: usize| forms.iter().map(|form| form[axis]).fold(i64::MAX, i64::min);
            (forms.first().map_or(0, |form| form[0] * form[1]), [least(0), least(1)])
        };
        let sizes = self.kinds.iter().map(|kind| size(&kind.forms)).collect();
        Walker { room: self, effort, sizes, used: vec![0; self.kinds.len()] }
            .refute(&[(self.size[1], self.size[0])], 0)
    }
}

#[exact]
impl Walker<'_> {
    fn refute(&mut self, runs: &[Run], depth: usize) -> Checked<()> {
        self.effort.spend(4 + runs.len() * self.used.len())?;
        require!(depth <= DEEPEST, "its skyline takes more than {DEEPEST} rectangles");
        if !self.may_cover(gaps(runs), 1)
            || !self.may_cover(runs.iter().map(|&(width, left)| (left, width * left)).collect(), 0)
        {
            return Ok(());
        }
        let left = |index: usize| runs.get(index).map_or(0, |run| run.1);
        let valleys = (0..runs.len())
            .filter(|&at| left(at) > at.checked_sub(1).map_or(0, left) && left(at) > left(at + 1));
        let Some(valley) = valleys.min_by_key(|&at| runs[at].0) else {
            let is_short =
                self.room.kinds.iter().zip(&self.used).any(|(kind, &used)| used < kind.stock.least);
            require!(is_short, "its skyline ends in a tiling");
            return Ok(());
        };
        // Whatever covers the valley's first cell has its corner there.
        let (width, left) = runs[valley];
        for (number, kind) in self.room.kinds.iter().enumerate() {
            for &[rows, columns, _] in &kind.forms {
                if kind.stock.most == Some(self.used[number]) || rows > left || columns > width {
                    continue;
                }
                let mut next = [
                    &runs[..valley],
                    &[(columns, left - rows), (width - columns, left)],
                    &runs[valley + 1..],
                ]
                .concat();
                next.retain(|run| run.0 > 0);
                next.dedup_by(|run, before| {
                    (run.1 == before.1).then(|| before.0 += run.0).is_some()
                });
                self.used[number] += 1;
                self.refute(&next, depth + 1)?;
                self.used[number] -= 1;
            }
        }
        Ok(())
    }

    /// `spaces` has the extent of each along an axis, and its cells. Those up to any extent can be
    /// covered only by pieces that take no more.
    fn may_cover(&self, mut spaces: Vec<(i64, i64)>, axis: usize) -> bool {
        spaces.sort_unstable();
        let mut needed = 0;
        spaces.into_iter().all(|(extent, cells)| {
            let kinds = self.room.kinds.iter().zip(&self.sizes).zip(&self.used);
            let mut small = kinds.filter(|((_, size), _)| size.1[axis] <= extent);
            // `None` for copies without end.
            let have = small.try_fold(0, |have, ((kind, size), &used)| {
                Some(have + size.0 as u128 * u128::from(kind.stock.most? - used))
            });
            needed += cells as u128;
            have.is_none_or(|have| needed <= have)
        })
    }
}

/// The empty stretches of the rows, each by its width and its cells.
#[exact]
fn gaps(runs: &[Run]) -> Vec<(i64, i64)> {
    let (mut gaps, mut open) = (Vec::new(), Vec::<Run>::new());
    for &(own, left) in runs.iter().chain(&[(0, 0)]) {
        let mut width = 0;
        while let Some((more, deeper)) = open.pop_if(|run| run.1 > left) {
            width += more;
            gaps.push((width, width * (deeper - open.last().map_or(left, |run| run.1.max(left)))));
        }
        open.push((width + own, left));
    }
    gaps
}
