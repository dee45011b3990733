//! The search at any size: it keeps for each item the number of rows that still fit, branches on a
//! wanted item with the fewest, and undoes a choice from a trail. Once few items are left it hands
//! over to the dense search.
//!
//! Invariant: a row is alive exactly when its sites are open and the stock allows it, and
//! `counts` holds the living rows of each item.

use super::dense::{self, Dense, Scratch};
use super::walk::{Order, Pace, Visitor, Walk};
use crate::control::Control;
use crate::geometry::Stock;
use crate::tile::part::{Part, Rest};
use crate::tile::problem::Problem;
use crate::tile::stock::{self, ONCE, UNLIMITED};
use crate::tile::threshold;

/// Sites from the first open one on that are looked at for a branch. It bounds the cost of a node.
const WINDOW: usize = threshold(1024, 12);
/// Bounds the branchings that an unwinding walk hands back, times the sites. Work below them is
/// dropped and done again, which keeps the leftovers of a huge board within memory.
const UNWOUND_SITES: usize = threshold(1 << 21, 60);

/// A branching, with the row that is being tried.
struct Frame {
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

pub(in crate::tile) struct Walker<'a> {
    problem: &'a Problem,
    pub order: Order,
    rest: Rest,
    alive: Vec<bool>,
    counts: Vec<u32>,
    /// The items that have a living row.
    live_items: usize,
    needed_area: u64,
    /// No required site before this one is open.
    first_open: usize,
    limited_pieces: Vec<usize>,
    trail: Vec<u32>,
    frames: Vec<Frame>,
    choices: Vec<u32>,
    scratch: Scratch,
}

impl<'a> Walker<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        Self {
            problem,
            order: Order::Listed,
            rest: Rest::whole(problem),
            alive: vec![false; problem.row_count()],
            counts: vec![0; problem.item_count()],
            live_items: 0,
            needed_area: 0,
            first_open: 0,
            limited_pieces: Vec::new(),
            trail: Vec::new(),
            frames: Vec::new(),
            choices: Vec::new(),
            scratch: Scratch::default(),
        }
    }

    /// Moves to a rest, and says whether it may have a cover.
    pub fn load(&mut self, rest: &Rest) -> bool {
        let problem = self.problem;
        self.rest.clone_from(rest);
        self.alive.fill(false);
        self.counts.fill(0);
        self.live_items = 0;
        let open = (0..problem.site_count()).filter(|&site| !rest.is_closed(site));
        for &row in open.flat_map(|site| problem.starting(site)) {
            if stock::allows(rest.stock[problem.piece(row)], problem.copies(row))
                && problem.sites(row).iter().all(|&site| !rest.is_closed(site as usize))
            {
                self.revive(row);
            }
        }
        self.needed_area = stock::least_area(&rest.stock, &problem.sizes);
        self.first_open = 0;
        self.limited_pieces =
            (0..rest.stock.len()).filter(|&p| rest.stock[p] != UNLIMITED).collect();
        self.trail.clear();
        self.frames.clear();
        self.choices.clear();
        self.has_room() && !(0..problem.item_count()).any(|item| self.is_starved(item))
    }

    /// The steps that [`Self::load`] takes.
    pub fn load_steps(problem: &Problem) -> u64 {
        (problem.row_count() + problem.item_count() / 4) as u64 + 64
    }

    /// Whether exactly one more row must have this item.
    #[inline]
    pub fn can_branch(&self, item: usize) -> bool {
        match item.checked_sub(self.problem.site_count()) {
            None => self.problem.required[item] && !self.rest.is_closed(item),
            Some(piece) => self.rest.stock[piece] == ONCE,
        }
    }

    pub fn living_rows(&self, item: usize) -> impl Iterator<Item = u32> + '_ {
        self.problem.rows(item).iter().copied().filter(|&row| self.alive[row as usize])
    }

    /// The item to branch on; none when only counted copies may still be lacking.
    pub fn scarcest(&mut self) -> Option<usize> {
        let sites = self.problem.site_count();
        while self.first_open < sites && !self.can_branch(self.first_open) {
            self.first_open += 1;
        }
        let window = self.first_open..sites.min(self.first_open + WINDOW);
        let items = window.chain(self.limited_pieces.iter().map(|piece| sites + piece));
        let mut best = (u32::MAX, None);
        for item in items {
            if self.counts[item] < best.0 && self.can_branch(item) {
                best = (self.counts[item], Some(item));
                if best.0 <= 1 {
                    break;
                }
            }
        }
        best.1
    }

    /// Whether the rows chosen are a cover, given that there is nothing to branch on.
    pub fn needs_nothing(&self) -> bool {
        self.limited_pieces.iter().all(|&piece| self.rest.stock[piece].least == 0)
    }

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

    /// Says whether every wanted item of the row still has another.
    #[inline]
    fn kill(&mut self, row: u32) -> bool {
        if !std::mem::take(&mut self.alive[row as usize]) {
            return true;
        }
        self.trail.push(row);
        let mut is_viable = true;
        self.problem.items(row).for_each(|item| {
            self.counts[item] -= 1;
            if self.counts[item] == 0 {
                self.live_items -= 1;
                is_viable &= !self.is_starved(item);
            }
        });
        is_viable
    }

    #[inline]
    fn revive(&mut self, row: u32) {
        self.alive[row as usize] = true;
        self.problem.items(row).for_each(|item| {
            self.live_items += usize::from(self.counts[item] == 0);
            self.counts[item] += 1;
        });
    }

    fn restock(&mut self, piece: usize, stock: Stock) {
        let area = |stock: Stock| u64::from(stock.least) * u64::from(self.problem.sizes[piece]);
        self.needed_area = self.needed_area - area(self.rest.stock[piece]) + area(stock);
        self.rest.stock[piece] = stock;
    }

    fn is_starved(&self, item: usize) -> bool {
        let piece = item.checked_sub(self.problem.site_count());
        self.counts[item] == 0
            && piece.map_or_else(|| self.can_branch(item), |piece| self.rest.stock[piece].least > 0)
    }

    fn has_room(&self) -> bool {
        self.needed_area <= self.live_items as u64
    }
}
