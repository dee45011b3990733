//! The search at any size: it keeps for each item the number of rows that still fit, branches on a
//! wanted item with the fewest, and undoes a choice from a trail. Once few items are left it hands
//! over to the dense search.
//!
//! Invariant: a row is alive exactly when its sites are open and the stock allows it, and
//! `counts` holds the living rows of each item.

mod frames;

use self::frames::Frame;
use super::dense::Scratch;
use super::walk::Order;
use crate::control::Control;
use crate::geometry::Stock;
use crate::tile::part::Rest;
use crate::tile::problem::Problem;
use crate::tile::stock::{self, ONCE, UNLIMITED};
use crate::tile::threshold;

/// Sites from the first open one on that are looked at for a branch. It bounds the cost of a node.
const WINDOW: usize = threshold(1024, 12);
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

    /// How many walkers may run at once: one for each thread, within half of the memory.
    pub fn how_many(problem: &Problem, control: &Control) -> usize {
        let bytes = 8 * problem.row_count() + 40 * problem.item_count();
        (control.memory() / 2 / bytes).clamp(1, control.threads())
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
