//! The sparse search's way down and back, on a stack of its own: a large board is too deep to
//! recurse through.

use super::{WINDOW, Walker};
use crate::control::Control;
use crate::geometry::Stock;
use crate::tile::part::Part;
use crate::tile::search::dense::{self, Dense};
use crate::tile::search::walk::{Pace, Visitor, Walk};
use crate::tile::stock::{self, UNLIMITED};
use crate::tile::threshold;

/// Bounds the branchings that an unwinding walk hands back, times the sites. Work below them is
/// dropped and done again, which keeps the leftovers of a huge board within memory.
const UNWOUND_SITES: usize = threshold(1 << 21, 60);

/// A branching, with the row that is being tried.
pub(super) struct Frame {
    /// Where its rows start in `choices`, and the one after that being tried.
    start: usize,
    next: usize,
    end: usize,
    trail: usize,
    first_open: usize,
    stock_before: Stock,
    covers_before: u64,
}

/// What a walk through a part gave.
pub(in crate::tile) struct Outcome {
    pub covers: u64,
    /// What a limit left unsearched, in the order of the search.
    pub leftovers: Vec<Part>,
}

impl Walker<'_> {
    /// Searches a part until it is done, the visitor has had enough, or a limit comes.
    pub fn walk(
        &mut self,
        part: &Part,
        control: &Control,
        visitor: Option<Visitor<'_>>,
    ) -> Outcome {
        let mut walk = Walk::new(control, visitor, part.rows.clone().unwrap_or_default());
        let mut leftovers = Vec::new();
        let mut is_viable = self.load(&part.rest);
        loop {
            if is_viable {
                leftovers = self.visit(&mut walk);
            }
            if walk.pace != Pace::Going || !self.advance(&mut walk) {
                break;
            }
            is_viable = self.try_next(&mut walk);
        }
        if walk.pace == Pace::Unwinding {
            leftovers = self.unwind(part, &mut walk, leftovers);
        } else {
            leftovers.clear();
        }
        walk.spend(Self::load_steps(self.problem));
        walk.book();
        Outcome { covers: walk.covers, leftovers }
    }

    /// Reports a cover, searches densely, or opens a frame. Gives the dense search's leftovers.
    fn visit(&mut self, walk: &mut Walk<'_, '_>) -> Vec<Part> {
        let Some(item) = self.scarcest() else {
            if self.needs_nothing() {
                walk.found();
            }
            return Vec::new();
        };
        let is_small = self.live_items <= dense::MAX_ITEMS && self.counts[item] > 1;
        if let Some(leftovers) = is_small.then(|| self.search_densely(walk)).flatten() {
            return leftovers;
        }
        let start = self.choices.len();
        let rows = self.problem.rows(item).iter().filter(|&&row| self.alive[row as usize]);
        self.choices.extend(rows);
        self.order.arrange(&mut self.choices[start..]);
        self.frames.push(Frame {
            start,
            next: start,
            end: self.choices.len(),
            trail: self.trail.len(),
            first_open: self.first_open,
            stock_before: UNLIMITED,
            covers_before: walk.covers,
        });
        Vec::new()
    }

    fn search_densely(&mut self, walk: &mut Walk<'_, '_>) -> Option<Vec<Part>> {
        let problem = self.problem;
        let live: Vec<_> =
            (0..problem.item_count()).filter(|&item| self.counts[item] > 0).collect();
        let mut rows = Vec::new();
        for &site in live.iter().take_while(|&&item| item < problem.site_count()) {
            rows.extend(problem.starting(site).iter().filter(|&&row| self.alive[row as usize]));
        }
        self.order.arrange(&mut rows);
        let leftovers = Dense::search(problem, &self.rest, (&rows, &live), &mut self.scratch, walk);
        walk.spend((3 * rows.len() + problem.item_count() / 16) as u64);
        leftovers
    }

    /// Backs up to the deepest frame that has a row left to try, if there is one.
    fn advance(&mut self, walk: &mut Walk<'_, '_>) -> bool {
        while let Some(&Frame { start, next, end, trail, first_open, stock_before, .. }) =
            self.frames.last()
        {
            if next > start {
                let row = self.choices[next - 1];
                while self.trail.len() > trail {
                    let killed = self.trail.pop().unwrap_or_default();
                    self.revive(killed);
                }
                self.problem
                    .sites(row)
                    .iter()
                    .for_each(|&site| self.rest.set_closed(site as usize, false));
                self.restock(self.problem.piece(row), stock_before);
                self.first_open = first_open;
                walk.rows.pop();
            }
            if next < end {
                return true;
            }
            self.frames.pop();
            self.choices.truncate(start);
        }
        false
    }

    /// Places the next row of the deepest frame, and says whether a cover may follow.
    fn try_next(&mut self, walk: &mut Walk<'_, '_>) -> bool {
        let problem = self.problem;
        let Some(frame) = self.frames.last_mut() else { return false };
        let (row, trail) = (self.choices[frame.next], frame.trail);
        let piece = problem.piece(row);
        frame.next += 1;
        frame.stock_before = self.rest.stock[piece];
        frame.covers_before = walk.covers;
        if walk.is_listing() {
            walk.rows.push(row);
        }
        let left = stock::after(self.rest.stock[piece], problem.copies(row));
        self.restock(piece, left);
        problem.sites(row).iter().for_each(|&site| self.rest.set_closed(site as usize, true));
        let mut steps = (problem.site_count().min(WINDOW) + self.limited_pieces.len()) / 16;
        let mut is_viable = true;
        for &site in problem.sites(row) {
            let rows = problem.rows(site as usize);
            steps += rows.len() / 8;
            is_viable = is_viable && rows.iter().all(|&row| self.kill(row));
        }
        // No orbit of a row has more than six copies.
        if is_viable && !stock::allows(left, 6) {
            let rows = problem.rows(problem.site_count() + piece);
            steps += rows.len() / 8;
            is_viable =
                rows.iter().all(|&row| stock::allows(left, problem.copies(row)) || self.kill(row));
        }
        walk.spend(
            (steps + (self.trail.len() - trail) * (2 + problem.sites(row).len()) / 4) as u64,
        );
        is_viable && self.has_room()
    }

    /// What is left of `part` after a limit; `below` is what is left of the deepest node.
    fn unwind(&self, part: &Part, walk: &mut Walk<'_, '_>, mut below: Vec<Part>) -> Vec<Part> {
        let (mut here, mut levels) = (part.clone(), Vec::new());
        let most_levels = (UNWOUND_SITES / (self.problem.site_count() + 1)).max(2);
        for frame in &self.frames {
            here.share /= (frame.end - frame.start) as f64;
            if frame.next < frame.end {
                let untried = &self.choices[frame.next..frame.end];
                levels.push(untried.iter().map(|&row| here.with_row(self.problem, row)).collect());
            }
            if frame.next > frame.start {
                here.place(self.problem, self.choices[frame.next - 1]);
            }
            if levels.len() == most_levels && frame.next > frame.start {
                walk.covers = frame.covers_before;
                below = vec![Part { share: 1.0, ..here.clone() }];
                break;
            }
        }
        for leftover in &mut below {
            leftover.share *= here.share;
            leftover.weight.clone_from(&part.weight);
        }
        below.extend(levels.into_iter().rev().flat_map(|level: Vec<Part>| level));
        below
    }
}
