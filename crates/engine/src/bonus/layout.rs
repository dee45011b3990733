//! Placements that share no site, with their value kept up to date as they are laid and lifted.

use super::game::Game;
use crate::containers::Marks;
use crate::instance::{Draw, NONE};

pub struct Layout<'a> {
    game: &'a Game,
    pub value: i64,
    /// What the resources lack of their least, each in lots of its largest draw.
    pub lack: i64,
    /// The placement on each site.
    pub owners: Vec<u32>,
    /// Its piece, or else the number of pieces.
    pieces: Vec<u32>,
    /// A bit for each cell that has none.
    pub free: Vec<u64>,
    /// The placements of each piece.
    pub copies: Vec<Vec<u32>>,
    /// Where each placement stands among those.
    slots: Vec<u32>,
    used: Vec<u32>,
    /// The placements that reach each site, unless reach is mutual.
    watchers: Vec<Vec<u32>>,
    seen: Marks,
}

impl<'a> Layout<'a> {
    pub fn empty(game: &'a Game) -> Self {
        let (instance, mut free) = (&game.instance, vec![0; game.area.div_ceil(64)]);
        (0..game.area).for_each(|site| free[site / 64] |= 1 << (site % 64));
        let mut layout = Self {
            game,
            value: 0,
            lack: 0,
            owners: vec![NONE; instance.site_count],
            pieces: vec![game.pieces() as u32; instance.site_count],
            free,
            copies: vec![Vec::new(); game.pieces()],
            slots: vec![NONE; instance.placements.len()],
            used: vec![0; instance.stock.len()],
            watchers: vec![Vec::new(); if game.is_mutual { 0 } else { game.area }],
            seen: Marks::new(instance.placements.len()),
        };
        layout.lack = (0..instance.stock.len()).map(|resource| layout.lack_of(resource)).sum();
        layout
    }

    pub fn placements(&self) -> Vec<u32> {
        self.copies.concat()
    }

    #[inline]
    pub fn is_clear(&self, placement: u32) -> bool {
        let owners =
            self.game.instance.sites[placement].iter().map(|&site| self.owners[site as usize]);
        owners.fold(NONE, |all, owner| all & owner) == NONE
    }

    #[inline]
    pub fn has(&self, Draw { resource, amount }: Draw) -> bool {
        let used = self.used[resource as usize].saturating_add(amount);
        self.game.instance.stock[resource as usize].has(used)
    }

    /// What laying a placement adds to the value.
    #[inline]
    pub fn gain(&mut self, placement: u32) -> i64 {
        let (game, piece) = (self.game, self.game.piece(placement));
        let mut gain = game.values[placement as usize];
        self.seen.clear();
        let meetings = game.meetings(piece);
        for site in game.reach[placement].iter().map(|&site| site as usize) {
            let bonus = meetings[self.pieces[site] as usize];
            if bonus != 0 && self.seen.insert(self.owners[site]) {
                gain += i64::from(bonus);
            }
        }
        if !game.is_mutual {
            self.seen.clear();
            for &site in game.instance.sites_within(placement, game.area) {
                let earners =
                    self.watchers[site as usize].iter().filter(|&&it| self.seen.insert(it));
                gain += earners.map(|&other| game.bonus(game.piece(other), piece)).sum::<i64>();
            }
        }
        gain
    }

    /// Its sites are clear, and the stock allows it.
    pub fn lay(&mut self, placement: u32) {
        self.value += self.gain(placement);
        self.mark(placement, true);
    }

    pub fn lift(&mut self, placement: u32) {
        self.mark(placement, false);
        self.value -= self.gain(placement);
    }

    /// Lays or lifts it, and leaves the value to the caller.
    #[inline]
    pub fn mark(&mut self, placement: u32, is_laid: bool) {
        let game = self.game;
        let (owner, piece) =
            if is_laid { (placement, game.piece(placement)) } else { (NONE, game.pieces() as u32) };
        for site in game.instance.sites[placement].iter().map(|&site| site as usize) {
            (self.owners[site], self.pieces[site]) = (owner, piece);
            if site < game.area {
                self.free[site / 64] ^= 1 << (site % 64);
            }
        }
        let copies = &mut self.copies[game.piece(placement) as usize];
        if is_laid {
            self.slots[placement as usize] = copies.len() as u32;
            copies.push(placement);
        } else {
            let slot = self.slots[placement as usize];
            self.slots[copies[copies.len() - 1] as usize] = slot;
            copies.swap_remove(slot as usize);
        }
        for Draw { resource, amount } in game.instance.draws(placement) {
            let (resource, before) = (resource as usize, self.lack_of(resource as usize));
            let used = &mut self.used[resource];
            *used = if is_laid { *used + amount } else { *used - amount };
            self.lack += self.lack_of(resource) - before;
        }
        for &site in if game.is_mutual { &[][..] } else { &game.reach[placement] } {
            match is_laid {
                true => self.watchers[site as usize].push(placement),
                false => self.watchers[site as usize].retain(|&other| other != placement),
            }
        }
    }

    #[inline]
    fn lack_of(&self, resource: usize) -> i64 {
        match self.game.instance.stock[resource].least.saturating_sub(self.used[resource]) {
            0 => 0,
            short => (i64::from(short) - 1) / self.game.lots[resource] + 1,
        }
    }
}
