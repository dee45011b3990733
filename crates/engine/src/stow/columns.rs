//! Records what each column of boxes rests on, and the weight that it bears. This is needed only
//! for a gap, a `max_load` or a layout from another search. Otherwise the spaces already ensure
//! support.
//!
//! Invariant: a column rests only on earlier ones, and no later box touches it from beneath.

use super::cargo::{Cargo, Heft};
use super::cuboid::{Cuboid, Sides, Stack};

/// Weights are divided in floating point, and the verifier allows a hundred times this share.
const TOLERANCE: f64 = 1e-11;

#[derive(Clone, Copy)]
struct Column {
    /// What its lowest box can still bear. It is below 0 if nothing may lie on the column.
    spare: f64,
    /// Where its shares end.
    end: u32,
}

#[derive(Clone, Default)]
pub(super) struct Columns {
    /// Each with its first column. They go along the columns of the room, and then along its rows.
    stacks: Vec<(Stack, u32)>,
    columns: Vec<Column>,
    /// The columns that one rests on, each with the share of the weight that it takes.
    shares: Vec<(u32, f64)>,
}

/// What the columns stand among.
pub(super) struct Ground {
    /// Obstacles at their true size, which overlap neither each other nor the gap above a box.
    ledges: Vec<Cuboid>,
    growth: Sides,
    support: u8,
}

impl Ground {
    pub fn new(cargo: &Cargo, growth: Sides) -> Self {
        let solids = cargo.load.solids().into_iter().map(Cuboid::from);
        let ledges = solids.filter(|solid| solid.size()[2] > growth[2]).collect();
        Self { ledges, growth, support: cargo.support }
    }
}

impl Columns {
    pub fn copy_from(&mut self, other: &Self) {
        self.stacks.clone_from(&other.stacks);
        self.columns.clone_from(&other.columns);
        self.shares.clone_from(&other.shares);
    }

    /// Whether a stack would stand here, and crush nothing. `extra` is scratch.
    pub fn allow(
        &mut self,
        stack: Stack,
        heft: Heft,
        ground: &Ground,
        extra: &mut Vec<f64>,
        steps: &mut usize,
    ) -> bool {
        let lengths = (self.stacks.len(), self.columns.len(), self.shares.len());
        let stands = self.push(stack, heft, ground, extra, steps);
        let holds = |(column, &extra): (&Column, &f64)| extra == 0.0 || extra <= column.spare;
        let is_allowed = stands && self.columns.iter().zip(&*extra).all(holds);
        self.stacks.truncate(lengths.0);
        self.columns.truncate(lengths.1);
        self.shares.truncate(lengths.2);
        is_allowed
    }

    pub fn add(
        &mut self,
        stack: Stack,
        heft: Heft,
        ground: &Ground,
        extra: &mut Vec<f64>,
        steps: &mut usize,
    ) {
        self.push(stack, heft, ground, extra, steps);
        for (column, extra) in self.columns.iter_mut().zip(&*extra).filter(|it| it.0.spare >= 0.0) {
            column.spare = (column.spare - extra).max(0.0);
        }
    }

    /// Adds the columns of a stack, and leaves in `extra` what each column gets to bear by that.
    /// It says whether all have their support.
    fn push(
        &mut self,
        stack: Stack,
        heft: Heft,
        ground: &Ground,
        extra: &mut Vec<f64>,
        steps: &mut usize,
    ) -> bool {
        let (first, whole, Stack { low, form, along, .. }) =
            (self.columns.len(), stack.cuboid(), stack);
        let is_beneath =
            |other: Cuboid| other.high[2] == low[2] && (0..2).all(|a| other.meets_along(whole, a));
        let lower =
            Vec::from_iter(self.stacks.iter().filter(|(other, _)| is_beneath(other.cuboid())));
        let ledges = Vec::from_iter(ground.ledges.iter().filter(|&&ledge| is_beneath(ledge)));
        let true_size = |low: Sides, form: Sides| {
            Cuboid::new(low, [0, 1, 2].map(|a| form[a] - ground.growth[a]))
        };
        let (weight, mut stands) = (heft.takes[0] as f64, true);
        let spare = heft.max_load.map_or(f64::INFINITY, |most| match most {
            0 => -1.0,
            _ => most as f64 * (1.0 + TOLERANCE) - weight * f64::from(along[2] - 1),
        });
        for (row, column) in (0..along[0]).flat_map(|row| (0..along[1]).map(move |it| (row, it))) {
            let own = true_size([low[0] + row * form[0], low[1] + column * form[1], 0], form);
            let area = |other: Cuboid| {
                (0..2).map(|a| own.overlap(other, a).max(0) as u64).product::<u64>()
            };
            let (start, mut held) =
                (self.shares.len(), ledges.iter().map(|&&it| area(it)).sum::<u64>());
            for &&(Stack { low, form, along, .. }, first) in &lower {
                let span = |a: usize| {
                    let last = (own.high[a] - 1 - low[a]).div_euclid(form[a]).min(along[a] - 1);
                    (own.low[a] - low[a]).div_euclid(form[a]).max(0)..=last
                };
                for (row, column) in span(0).flat_map(|row| span(1).map(move |it| (row, it))) {
                    let area = area(true_size(
                        [low[0] + row * form[0], low[1] + column * form[1], 0],
                        form,
                    ));
                    self.shares.extend(
                        (area > 0)
                            .then_some((first + (row * along[1] + column) as u32, area as f64)),
                    );
                    held += area;
                }
            }
            self.shares[start..].iter_mut().for_each(|(_, share)| *share /= held as f64);
            stands &= low[2] == 0
                || 100 * u128::from(held) >= u128::from(ground.support) * u128::from(area(own));
            self.columns.push(Column { spare, end: self.shares.len() as u32 });
            *steps += 2 + lower.len() + self.shares.len() - start;
        }
        self.stacks.push((stack, first as u32));
        *steps += 6
            + (self.stacks.len() + ground.ledges.len() + self.columns.len() + self.shares.len())
                / 4;
        // A box that weighs nothing still lies on what is beneath it.
        self.pass_down(first, (weight * f64::from(along[2])).max(1e-100), extra);
        stands
    }

    /// Each column from `first` on has this weight.
    fn pass_down(&self, first: usize, weight: f64, extra: &mut Vec<f64>) {
        extra.clear();
        extra.resize(self.columns.len(), 0.0);
        for at in (0..self.columns.len()).rev() {
            let passed = if at < first { extra[at] } else { weight };
            let start = at.checked_sub(1).map_or(0, |before| self.columns[before].end);
            for &(lower, share) in &self.shares[start as usize..self.columns[at].end as usize] {
                extra[lower as usize] += passed * share;
            }
        }
    }
}
