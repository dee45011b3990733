//! The sparse search's way down and back, on a stack of its own: a large board is too deep to
//! recurse through.

use super::{Frame, WINDOW, Walker};
use crate::instance::{Draw, Stock};
use crate::run::{Control, Threshold};
use crate::tile::branch::Branch;
use crate::tile::search::dense::{Dense, MAX_ITEMS};
use crate::tile::search::walk::{Status, Visitor, Walk};

/// Bounds the branchings that an unwinding walk hands back, times the sites. Work below them is
/// dropped and done again, which keeps the leftovers of a huge board within memory.
const UNWOUND_SITES: Threshold<usize> = Threshold { usual: 1 << 21, miniature: 60 };

/// What a walk through a branch gave.
pub struct Walked {
    pub tilings: u64,
    /// What a limit left unsearched, in the order of the search.
    pub leftovers: Vec<Branch>,
}

impl Walker<'_> {
    /// Searches a branch until it is done, the visitor has had enough, or a limit comes.
    pub fn walk(
        &mut self,
        branch: &Branch,
        control: &Control,
        visitor: Option<Visitor<'_>>,
    ) -> Walked {
        let mut walk = Walk::new(control, visitor, branch.placements.clone().unwrap_or_default());
        let mut leftovers = Vec::new();
        let mut is_viable = self.load(&branch.rest);
        loop {
            if is_viable {
                leftovers = self.visit(&mut walk);
            }
            if walk.status != Status::Going || !self.advance(&mut walk) {
                break;
            }
            is_viable = self.try_next(&mut walk);
        }
        if walk.status == Status::Unwinding {
            leftovers = self.unwind(branch, &mut walk, leftovers);
        } else {
            leftovers.clear();
        }
        walk.spend(Self::load_steps(self.cover));
        walk.book();
        Walked { tilings: walk.tilings, leftovers }
    }

    /// Reports a tiling, searches densely, or opens a frame. Gives the dense search's leftovers.
    fn visit(&mut self, walk: &mut Walk<'_, '_>) -> Vec<Branch> {
        let Some(item) = self.scarcest() else {
            if self.needs_nothing() {
                walk.found();
            }
            return Vec::new();
        };
        let is_small = self.live_items <= MAX_ITEMS.at(self.cover.scale) && self.counts[item] > 1;
        if let Some(leftovers) = is_small.then(|| self.search_densely(walk)).flatten() {
            return leftovers;
        }
        let start = self.choices.len();
        let placements =
            self.cover.placements(item).iter().filter(|&&placement| self.alive[placement as usize]);
        self.choices.extend(placements);
        self.preference.arrange(&mut self.choices[start..]);
        self.frames.push(Frame {
            start,
            next: start,
            end: self.choices.len(),
            trail: self.trail.len(),
            first_open: self.first_open,
            stock_before: Stock::UNLIMITED,
            tilings_before: walk.tilings,
        });
        Vec::new()
    }

    fn search_densely(&mut self, walk: &mut Walk<'_, '_>) -> Option<Vec<Branch>> {
        let cover = self.cover;
        let live: Vec<_> = (0..cover.item_count()).filter(|&item| self.counts[item] > 0).collect();
        let mut placements = Vec::new();
        for &site in live.iter().take_while(|&&item| item < cover.site_count()) {
            placements.extend(
                cover.starting(site).iter().filter(|&&placement| self.alive[placement as usize]),
            );
        }
        self.preference.arrange(&mut placements);
        let leftovers =
            Dense::search(cover, &self.rest, (&placements, &live), &mut self.scratch, walk);
        walk.spend((3 * placements.len() + cover.item_count() / 16) as u64);
        leftovers
    }

    /// Backs up to the deepest frame that has a placement left to try, if there is one.
    fn advance(&mut self, walk: &mut Walk<'_, '_>) -> bool {
        while let Some(&Frame { start, next, end, trail, first_open, stock_before, .. }) =
            self.frames.last()
        {
            if next > start {
                let placement = self.choices[next - 1];
                while self.trail.len() > trail {
                    let killed = self.trail.pop().unwrap_or_default();
                    self.revive(killed);
                }
                self.cover
                    .sites(placement)
                    .iter()
                    .for_each(|&site| self.rest.set_closed(site as usize, false));
                self.restock(self.cover.piece(placement), stock_before);
                for draw in self.cover.further(placement).iter().rev() {
                    self.rest.stock[draw.resource as usize] =
                        self.further_before.pop().expect("each draw has left its stock here");
                }
                self.first_open = first_open;
                walk.placements.pop();
            }
            if next < end {
                return true;
            }
            self.frames.pop();
            self.choices.truncate(start);
        }
        false
    }

    /// Places the next placement of the deepest frame, and says whether a tiling may follow.
    fn try_next(&mut self, walk: &mut Walk<'_, '_>) -> bool {
        let cover = self.cover;
        let Some(frame) = self.frames.last_mut() else { return false };
        let (placement, trail) = (self.choices[frame.next], frame.trail);
        let piece = cover.piece(placement);
        frame.next += 1;
        frame.stock_before = self.rest.stock[piece];
        frame.tilings_before = walk.tilings;
        if walk.is_listing() {
            walk.placements.push(placement);
        }
        let left = self.rest.stock[piece].after(cover.copies(placement));
        self.restock(piece, left);
        for draw in cover.further(placement) {
            let stock = &mut self.rest.stock[draw.resource as usize];
            self.further_before.push(std::mem::replace(stock, stock.after(draw.amount)));
        }
        cover.sites(placement).iter().for_each(|&site| self.rest.set_closed(site as usize, true));
        let mut steps = (cover.site_count().min(WINDOW.at(cover.scale)) + self.limited.len()) / 16;
        let mut is_viable = true;
        for &site in cover.sites(placement) {
            let placements = cover.placements(site as usize);
            steps += placements.len() / 8;
            is_viable = is_viable && placements.iter().all(|&placement| self.kill(placement));
        }
        if is_viable && !left.has(cover.most_copies) {
            let placements = cover.placements(cover.site_count() + piece);
            steps += placements.len() / 8;
            is_viable = placements
                .iter()
                .all(|&placement| left.has(cover.copies(placement)) || self.kill(placement));
        }
        for &Draw { resource, .. } in cover.further(placement) {
            let left = self.rest.stock[resource as usize];
            if is_viable && !left.has(cover.largest_draws[resource as usize]) {
                let placements = cover.placements(cover.site_count() + resource as usize);
                steps += placements.len() / 4;
                is_viable = placements
                    .iter()
                    .all(|&it| left.has(cover.amount(it, resource)) || self.kill(it));
            }
        }
        walk.spend(
            (steps + (self.trail.len() - trail) * (2 + cover.sites(placement).len()) / 4) as u64,
        );
        is_viable && self.has_room()
    }

    /// What is left of `branch` after a limit; `below` is what is left of the deepest node.
    fn unwind(
        &self,
        branch: &Branch,
        walk: &mut Walk<'_, '_>,
        mut below: Vec<Branch>,
    ) -> Vec<Branch> {
        let (mut here, mut levels) = (branch.clone(), Vec::new());
        let most_levels =
            (UNWOUND_SITES.at(self.cover.scale) / (self.cover.site_count() + 1)).max(2);
        for frame in &self.frames {
            here.share /= (frame.end - frame.start) as f64;
            if frame.next < frame.end {
                let untried = &self.choices[frame.next..frame.end];
                levels.push(
                    untried
                        .iter()
                        .map(|&placement| here.with_placement(self.cover, placement))
                        .collect(),
                );
            }
            if frame.next > frame.start {
                here.place(self.cover, self.choices[frame.next - 1]);
            }
            if levels.len() == most_levels && frame.next > frame.start {
                walk.tilings = frame.tilings_before;
                below = vec![Branch { share: 1.0, ..here.clone() }];
                break;
            }
        }
        for leftover in &mut below {
            leftover.share *= here.share;
            leftover.weight.clone_from(&branch.weight);
        }
        below.extend(levels.into_iter().rev().flat_map(|level: Vec<Branch>| level));
        below
    }
}
