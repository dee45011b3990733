//! Fills a room greedily with blocks of equal boxes, keeping a list of its largest empty spaces.

use crate::boxes::load::{AXES, Block, Laid, Load, volume};
use crate::boxes::spaces::Spaces;
use crate::instance::Stock;
use crate::run::{Control, Limit, Meter};

/// The axes, from the one that is filled last.
const ORDER: [usize; 3] = [2, 0, 1];

pub struct Filler<'a> {
    /// Without spacing or pins.
    load: &'a Load,
    meter: Meter<'a>,
    spaces: Spaces,
    stock: Vec<Stock>,
    /// Clear of each other at every moment, so a limit keeps them.
    pub boxes: Vec<Laid>,
}

impl<'a> Filler<'a> {
    pub fn new(load: &'a Load, control: &'a Control) -> Self {
        Self {
            load,
            meter: Meter::new(control),
            spaces: Spaces::new(load),
            stock: load.pieces.iter().map(|piece| piece.stock).collect(),
            boxes: Vec::new(),
        }
    }

    /// Takes the boxes that the obstacles and the stock allow.
    pub fn keep(&mut self, boxes: Vec<Laid>) -> Result<(), Limit> {
        for laid in boxes {
            self.meter.add(1 + self.load.obstacles.len() / 4)?;
            if self.stock[laid.piece as usize].has(1) && self.load.admits(laid.block) {
                self.put(laid);
            }
        }
        Ok(())
    }

    /// Keeps what it can of `start`, and fills the rest.
    pub fn fill(&mut self, start: Vec<Laid>) -> Result<(), Limit> {
        let (load, wanted) = (self.load, start.len());
        self.keep(start)?;
        if wanted > 0 && self.boxes.len() == wanted {
            return Ok(());
        }
        let taken: Vec<_> = self.boxes.iter().map(|laid| laid.block).collect();
        load.obstacles
            .iter()
            .chain(&taken)
            .try_for_each(|&block| self.spaces.close(block, &mut self.meter))?;
        while let Some(index) = (0..self.spaces.list.len())
            .min_by_key(|&i| ORDER.map(|axis| self.spaces.list[i].low[axis]))
        {
            let space = self.spaces.list[index];
            let Some((piece, form, copies)) = self.best_block(space.size())? else {
                self.spaces.list.swap_remove(index);
                continue;
            };
            for n in 0..copies.iter().product() {
                let at = [n / copies[1] % copies[0], n % copies[1], n / copies[1] / copies[0]];
                self.put(Laid {
                    piece,
                    block: Block::new(AXES.map(|a| space.low[a] + at[a] * form[a]), form),
                });
            }
            let block = Block::new(space.low, AXES.map(|axis| copies[axis] * form[axis]));
            self.spaces.close(block, &mut self.meter)?;
        }
        self.meter.book()
    }

    fn put(&mut self, laid: Laid) {
        self.stock[laid.piece as usize] = self.stock[laid.piece as usize].after(1);
        self.boxes.push(laid);
    }

    /// The piece, its form and its copies along each axis. Copies that must be used come first,
    /// the largest of them foremost.
    #[expect(clippy::type_complexity)]
    fn best_block(&mut self, space: [i64; 3]) -> Result<Option<(u32, [i64; 3], [i64; 3])>, Limit> {
        let (mut best, mut best_score) = (None, (false, 0.0));
        for (piece, form) in self.load.forms() {
            self.meter.add(6)?;
            let stock = self.stock[piece as usize];
            let is_required = stock.least > 0;
            let mut left = if is_required { Some(stock.least) } else { stock.most }
                .map_or(i64::MAX, i64::from);
            let mut copies = [0; 3];
            for &axis in ORDER.iter().rev() {
                copies[axis] = left.min(space[axis] / form[axis]);
                left /= copies[axis].max(1);
            }
            if copies.contains(&0) {
                continue;
            }
            let share = volume(form) as f64 / volume(self.load.room) as f64;
            let value = self.load.pieces[piece as usize].value as f64;
            let merit =
                if is_required { share } else { value * volume(copies) as f64 * value / share };
            let score = (is_required, merit);
            if score > best_score {
                (best, best_score) = (Some((piece, form, copies)), score);
            }
        }
        Ok(best)
    }
}
