//! The states of a sweep, and the moves between them.
//!
//! ```text
//! high bits                           low bits
//! | copies used of each limited piece | closed sites, from the first open one on |
//! ```

use crate::geometry::Stock;
use crate::tile::part::Rest;
use crate::tile::problem::Problem;
use crate::tile::stock::{self, SPENT, UNLIMITED};

/// The most states that [`Layout::follow`] takes at once.
pub(super) const GROUP: usize = 256;

/// Where a state holds the copies of a piece. Past `cap` they are refused if the piece has a
/// `most`, and else no longer counted.
#[derive(Clone, Copy, Default)]
struct Field {
    shift: u32,
    mask: u32,
    cap: u32,
    is_strict: bool,
}

impl Field {
    #[inline(always)]
    fn used(self, state: u128) -> u32 {
        (state >> self.shift) as u32 & self.mask
    }
}

/// How the states of a problem are packed.
pub(super) struct Layout {
    /// No row reaches this far from its first site.
    pub span: usize,
    pub bits: usize,
    fields: Vec<Field>,
}

/// A site that no later row can cover once all of `walls` are closed.
struct Trap {
    walls: u128,
    walls_and_site: u128,
}

/// Placing a row at the first open site, or leaving that site alone.
pub(super) struct Move {
    sites: u128,
    field: Field,
    copies: u32,
    traps: Vec<Trap>,
}

impl Layout {
    /// None if a state would need more than 128 bits.
    pub fn new(problem: &Problem) -> Option<Self> {
        let mut span = 1;
        for sites in (0..problem.row_count() as u32).map(|row| problem.sites(row)) {
            span = span.max((sites[sites.len() - 1] - sites[0]) as usize + 1);
            if span >= 128 {
                return None;
            }
        }
        let mut bits = span as u32;
        let mut field = |stock: &Stock| {
            let cap = stock.most.unwrap_or(stock.least);
            let width = u32::BITS - cap.leading_zeros();
            let shift = if width == 0 { 0 } else { bits };
            bits += width;
            Field { shift, mask: (1 << width) - 1, cap, is_strict: stock.most.is_some() }
        };
        let fields = problem.stock.iter().map(&mut field).collect();
        (bits <= 128).then_some(Self { span, bits: bits as usize, fields })
    }

    /// The state of a rest at its first open site, if it has one.
    pub fn state(&self, problem: &Problem, rest: &Rest) -> Option<u128> {
        let first = rest.first_open();
        let ahead = first..problem.site_count().min(first + self.span);
        let mut state =
            ahead.fold(0, |state, site| state | u128::from(rest.is_closed(site)) << (site - first));
        for (field, left) in self.fields.iter().zip(&rest.stock) {
            let used = field.cap.checked_sub(left.most.unwrap_or(left.least))?;
            state |= u128::from(used) << field.shift;
        }
        (self.rest(problem, first, state) == *rest).then_some(state)
    }

    pub fn rest(&self, problem: &Problem, first: usize, state: u128) -> Rest {
        let mut rest = Rest::whole(problem);
        rest.close_first(first);
        for site in first..problem.site_count().min(first + self.span) {
            rest.set_closed(site, state >> (site - first) & 1 != 0);
        }
        for (field, left) in self.fields.iter().zip(&mut rest.stock) {
            *left = stock::after(*left, field.used(state));
        }
        rest
    }

    /// Whether a state at the end has used every copy that it must.
    pub fn is_satisfied(&self, problem: &Problem, state: u128) -> bool {
        self.fields
            .iter()
            .zip(&problem.stock)
            .all(|(field, stock)| field.used(state) >= stock.least)
    }

    /// The moves at a site. Finding traps takes a while, and pays where the states are many.
    pub fn moves(&self, problem: &Problem, site: usize, with_traps: bool) -> Vec<Move> {
        let placing = |&row: &u32| {
            let (piece, sites) = (problem.piece(row), self.window(problem, site, row));
            let copies = if problem.stock[piece] == UNLIMITED { 0 } else { problem.copies(row) };
            let is_usable = problem.stock[piece] != SPENT;
            is_usable.then(|| Move { sites, field: self.fields[piece], copies, traps: Vec::new() })
        };
        let mut moves: Vec<_> = problem.starting(site).iter().filter_map(placing).collect();
        if !problem.required[site] {
            moves.push(Move { sites: 1, field: Field::default(), copies: 0, traps: Vec::new() });
        }
        let ahead = site + 1..problem.site_count().min(site + self.span);
        for other in ahead.filter(|&other| with_traps && problem.required[other]) {
            let Some(walls) = self.walls(problem, site, other) else { continue };
            let bit = 1 << (other - site);
            let may_trap =
                |step: &&mut Move| step.sites & bit == 0 && (walls == 0 || step.sites & walls != 0);
            for step in moves.iter_mut().filter(may_trap) {
                let walls = walls & !step.sites;
                step.traps.push(Trap { walls, walls_and_site: walls | bit });
            }
        }
        moves
    }

    /// A few sites, one of which is in every row that starts after `site` and covers `other`.
    fn walls(&self, problem: &Problem, site: usize, other: usize) -> Option<u128> {
        let later =
            problem.rows(other).iter().filter(|&&row| problem.sites(row)[0] as usize > site);
        let mut rows: Vec<_> =
            later.map(|&row| self.window(problem, site, row) ^ 1 << (other - site)).collect();
        let mut walls = 0;
        while !rows.is_empty() {
            let mut counts = [0u32; 128];
            for mut bits in rows.iter().copied() {
                if bits == 0 {
                    return None;
                }
                while bits != 0 {
                    counts[bits.trailing_zeros() as usize] += 1;
                    bits &= bits - 1;
                }
            }
            walls |= 1 << (0..self.span).rev().max_by_key(|&bit| counts[bit])?;
            rows.retain(|row| row & walls == 0);
        }
        Some(walls)
    }

    /// The sites of a row that a state at `site` can hold.
    fn window(&self, problem: &Problem, site: usize, row: u32) -> u128 {
        let offsets = problem.sites(row).iter().map(|&at| at as usize - site);
        offsets.filter(|&offset| offset < self.span).fold(0, |mask, offset| mask | 1 << offset)
    }

    /// Calls `next` for each of `states` that a move fits, with its index, how far on the move
    /// leaves the sweep, and in what state. The tests are free of branches, which would be
    /// mispredicted half the time. Unless `WIDE`, states have 64 bits.
    #[inline(always)]
    pub fn follow<const WIDE: bool>(
        &self,
        states: &[u128],
        step: &Move,
        mut next: impl FnMut(usize, usize, u128),
    ) {
        let cut = |bits: u128| if WIDE { bits } else { u128::from(bits as u64) };
        let (mut indices, mut len) = ([0u8; GROUP], 0);
        for (index, &state) in states.iter().enumerate() {
            indices[len % GROUP] = index as u8;
            len += usize::from(cut(state & step.sites) == 0);
        }
        let (field, site_bits) = (step.field, (1 << self.span) - 1);
        let mut keep = |is_kept: &dyn Fn(u128) -> bool| {
            let before = std::mem::take(&mut len);
            for at in 0..before {
                let index = indices[at % GROUP];
                indices[len % GROUP] = index;
                len += usize::from(is_kept(cut(states[usize::from(index)])));
            }
        };
        if field.is_strict {
            keep(&|state| field.used(state) + step.copies <= field.cap);
        }
        for trap in &step.traps {
            keep(&|state| cut(state & trap.walls_and_site) != cut(trap.walls));
        }
        for index in indices[..len].iter().map(|&index| usize::from(index)) {
            let state = cut(states[index]);
            let (closed, mut copies) = (cut(state & site_bits | step.sites), state & !site_bits);
            if step.copies > 0 {
                copies += u128::from(step.copies.min(field.cap - field.used(state))) << field.shift;
            }
            let distance = closed.trailing_ones() as usize;
            next(index, distance, cut(copies | closed >> distance));
        }
    }
}
