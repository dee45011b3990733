//! Some boards with what lies on them, and the copies that are left out. A change can be undone.

use fastrand::Rng;

use super::order::{Order, Plan};
use super::sheet::Sheet;
use crate::instance::Stock;

pub(super) struct Board<S> {
    pub sheet: S,
    pub kind: u32,
    pub room: f64,
    pub filled: f64,
    /// That of its pieces, if it has any.
    pub material: u32,
}

impl<S: Sheet> Clone for Board<S> {
    fn clone(&self) -> Self {
        Self { sheet: self.sheet.clone(), ..*self }
    }

    fn clone_from(&mut self, other: &Self) {
        self.sheet.clone_from(&other.sheet);
        (self.kind, self.room, self.filled, self.material) =
            (other.kind, other.room, other.filled, other.material);
    }
}

impl<S: Sheet> Board<S> {
    pub fn is_empty(&self) -> bool {
        self.sheet.blocks() == 0
    }

    /// Squared, so that one full board and one empty one beat two half full.
    pub fn fullness(&self) -> f64 {
        (self.filled / self.room).powi(2)
    }
}

#[derive(Clone)]
pub(super) struct State<'a, S: Sheet> {
    pub order: &'a Order,
    sizes: Vec<f64>,
    stock: Vec<Stock>,
    pub boards: Vec<Board<S>>,
    /// The copies of each part that are placed.
    pub used: Vec<u32>,
    /// The parts that have copies left.
    pub pool: Vec<u32>,
    pub value: u64,
    /// The boards as they were before this change, of which the first `changed` count.
    saved: Vec<(usize, Board<S>)>,
    changed: usize,
    /// The copies that this change has added of each part that it touched.
    log: Vec<(u32, i64)>,
}

impl<'a, S: Sheet> State<'a, S> {
    pub fn new(order: &'a Order) -> Self {
        let (parts, (boards, saved, log)) = (&order.parts, Default::default());
        let pool =
            (0..).zip(parts).filter(|(_, part)| part.stock.has(1)).map(|(it, _)| it).collect();
        let sizes = parts.iter().map(|part| part.size as f64).collect();
        Self {
            order,
            sizes,
            stock: parts.iter().map(|part| part.stock).collect(),
            boards,
            used: vec![0; parts.len()],
            pool,
            value: 0,
            saved,
            changed: 0,
            log,
        }
    }

    pub fn size(&self, part: u32) -> f64 {
        self.sizes[part as usize]
    }

    pub fn left(&self, part: u32) -> u32 {
        self.stock[part as usize].most.unwrap_or(u32::MAX) - self.used[part as usize]
    }

    /// The copies that must still be placed.
    pub fn missing(&self, part: u32) -> u32 {
        self.stock[part as usize].least.saturating_sub(self.used[part as usize])
    }

    /// From now on just the copies that are placed must be.
    pub fn freeze(&mut self) {
        self.stock =
            self.used.iter().map(|&used| Stock { least: used, most: Some(used) }).collect();
        self.pool.clear();
    }

    pub fn is_complete(&self) -> bool {
        self.pool.iter().all(|&part| self.missing(part) == 0)
    }

    /// Whether a board has the area for a copy, and no pieces of another material.
    #[inline]
    pub fn may_hold(&self, board: &Board<S>, part: u32) -> bool {
        board.filled + self.size(part) <= board.room * (1.0 + 1e-9)
            && (board.material == self.order.parts[part as usize].material || board.is_empty())
    }

    pub fn put(
        &mut self,
        at: usize,
        part: u32,
        spot: S::Spot,
        most: u32,
        random: &mut Rng,
        steps: &mut usize,
    ) {
        self.save(at, steps);
        let (size, board) = (self.size(part), &mut self.boards[at]);
        let copies = board.sheet.put(part, spot, most, random, steps);
        board.filled += size * f64::from(copies);
        board.material = self.order.parts[part as usize].material;
        self.count(part, copies.into());
        self.log.push((part, copies.into()));
    }

    /// Lifts so many blocks at random.
    pub fn lift(&mut self, at: usize, blocks: usize, random: &mut Rng, steps: &mut usize) {
        self.save(at, steps);
        for _ in 0..blocks {
            let sheet = &mut self.boards[at].sheet;
            *steps += 2 + sheet.blocks() / 4;
            let (part, copies) = sheet.take(random.usize(..sheet.blocks()));
            self.boards[at].filled -= self.size(part) * f64::from(copies);
            self.count(part, -i64::from(copies));
            self.log.push((part, -i64::from(copies)));
        }
        self.boards[at].sheet.mend(random, steps);
    }

    fn count(&mut self, part: u32, more: i64) {
        if self.left(part) == 0 {
            self.pool.push(part);
        }
        self.used[part as usize] = (i64::from(self.used[part as usize]) + more) as u32;
        self.value =
            self.value.strict_add_signed(more * self.order.parts[part as usize].value as i64);
        if self.left(part) == 0 {
            self.pool
                .swap_remove(self.pool.iter().rposition(|&it| it == part).expect("it had copies"));
        }
    }

    fn save(&mut self, at: usize, steps: &mut usize) {
        if self.saved[..self.changed].iter().all(|&(saved, _)| saved != at) {
            *steps += 4 + self.boards[at].sheet.blocks() / 2 + self.changed / 4;
            match self.saved.get_mut(self.changed) {
                Some(spare) => {
                    spare.0 = at;
                    spare.1.clone_from(&self.boards[at]);
                }
                None => self.saved.push((at, self.boards[at].clone())),
            }
            self.changed += 1;
        }
    }

    /// Each board that this change has touched, as it was and as it is.
    pub fn changes(&self) -> impl Iterator<Item = (&Board<S>, &Board<S>)> {
        self.saved[..self.changed].iter().map(|(at, before)| (before, &self.boards[*at]))
    }

    pub fn keep(&mut self) {
        self.changed = 0;
        self.log.clear();
    }

    pub fn undo(&mut self) {
        for (at, before) in &mut self.saved[..self.changed] {
            std::mem::swap(&mut self.boards[*at], before);
        }
        while let Some((part, more)) = self.log.pop() {
            self.count(part, -more);
        }
        self.changed = 0;
    }

    /// The boards of each kind that hold anything.
    pub fn mix(&self) -> Vec<u32> {
        let mut mix = vec![0; self.order.kinds.len()];
        self.boards.iter().filter(|it| !it.is_empty()).for_each(|it| mix[it.kind as usize] += 1);
        mix
    }

    /// The fullest boards first.
    pub fn plan(&self) -> Plan<S::Placed> {
        let mut boards = Vec::from_iter(self.boards.iter().filter(|board| !board.is_empty()));
        boards.sort_by(|a, b| {
            (a.material, a.kind).cmp(&(b.material, b.kind)).then(b.filled.total_cmp(&a.filled))
        });
        boards.into_iter().map(|board| (board.kind, board.sheet.placed())).collect()
    }

    /// Adds copies of the last board, as far as the boards and the parts last. `mix` counts them.
    pub fn repeat_last(&mut self, mix: &mut [u32]) {
        let (board, added) =
            (self.boards[self.boards.len() - 1].clone(), std::mem::take(&mut self.log));
        self.keep();
        let mut needs = foldhash::HashMap::<u32, i64>::default();
        added.iter().for_each(|&(part, copies)| *needs.entry(part).or_default() += copies);
        while self.order.has_more(board.kind as usize, mix[board.kind as usize])
            && needs.iter().all(|(&part, &copies)| i64::from(self.left(part)) >= copies)
            && (self.is_complete() || needs.keys().any(|&part| self.missing(part) > 0))
        {
            added.iter().for_each(|&(part, copies)| self.count(part, copies));
            mix[board.kind as usize] += 1;
            self.boards.push(board.clone());
        }
    }
}
