//! A room with some bundles in it, and what is left to lay.

use std::cmp::Reverse;
use std::hash::BuildHasher;

use super::catalog::Catalog;
use super::columns::{Columns, Ground};
use super::cuboid::{AXES, Cuboid, Stack, narrow};
use super::spaces::{Scraps, Spaces};
use super::taste::Aim;
use crate::boxes::{Block, Laid};
use crate::run::{Limit, Meter};

/// A bundle in its place.
#[derive(Clone, Copy)]
pub(super) struct Move {
    pub bundle: u32,
    pub cuboid: Cuboid,
    pub mirrored: [bool; 3],
}

/// The more the better: the volume of the required copies that are missing, and then how well the aim is met.
pub(super) type Score = (Reverse<u128>, u64);

#[derive(Clone, Default)]
pub(super) struct State {
    pub spaces: Spaces,
    /// Obstacles, pins and bundles.
    pub solids: Vec<Cuboid>,
    /// A bit for each bundle whose boxes are all left.
    pub available: Vec<u64>,
    /// What the bundles take of the totals.
    pub taken: [u128; 2],
    moves: Vec<Move>,
    left: Vec<u32>,
    columns: Columns,
}

/// What all states of a pass share.
pub(super) struct Site {
    pub catalog: Catalog,
    ground: Ground,
    /// Whether states keep their columns.
    has_columns: bool,
    /// How far a solid reaches down. No box may come to bear one that is there already.
    clearance: i32,
}

/// One thread's scratch.
#[derive(Default)]
pub(super) struct Tools {
    scraps: Scraps,
    extra: Vec<f64>,
    pub steps: usize,
}

impl Move {
    fn stacks(self, catalog: &Catalog) -> impl Iterator<Item = Stack> {
        catalog.bundles[self.bundle as usize].stacks.iter().map(move |&stack| Stack {
            low: self.cuboid.within(stack.low, stack.cuboid().size(), self.mirrored).low,
            ..stack
        })
    }
}

impl Site {
    pub fn new(catalog: Catalog) -> Self {
        let clearance = (catalog.stands && catalog.cargo.is_fragile()).into();
        let has_columns = clearance > 0 || catalog.stands && catalog.growth != [0; 3];
        Self {
            ground: Ground::new(&catalog.cargo, catalog.growth),
            has_columns,
            clearance,
            catalog,
        }
    }

    /// The room with its obstacles and its pins, and with those boxes of `start` that keep the rules.
    /// Those keep clear of all that and of each other.
    pub fn root(&self, start: &[Laid], meter: &mut Meter<'_>) -> Result<State, Limit> {
        let (catalog @ Catalog { cargo, growth, .. }, tools) =
            (&self.catalog, &mut Tools::default());
        let mut state = State { left: catalog.most.clone(), ..State::default() };
        state.available =
            Vec::from_iter((0..catalog.words()).map(|word| {
                match catalog.bundles.len() - 64 * word {
                    64.. => u64::MAX,
                    rest => (1 << rest) - 1,
                }
            }));
        state.spaces.add(Cuboid::new([0; 3], catalog.room), catalog);
        let grown = |block: Block| Cuboid::from(block.grown(growth.map(i64::from)));
        // An obstacle shrinks, as boxes may touch it.
        let obstacles = cargo
            .load
            .obstacles
            .iter()
            .map(|it| Cuboid { low: AXES.map(|a| narrow(it.low)[a] + growth[a]), ..(*it).into() });
        let mut pins =
            Vec::from_iter(cargo.load.pins.iter().map(|&pin| grown(pin)).zip(&cargo.pinned));
        pins.sort_by_key(|(pin, _)| pin.low[2]);
        state.solids.extend(obstacles.chain(pins.iter().map(|&(pin, _)| self.reaching_down(pin))));
        for at in 0..state.solids.len() {
            meter.add(state.spaces.close(state.solids[at], catalog, &mut tools.scraps))?;
        }
        let tops = cargo.load.obstacles.iter().map(|&it| grown(it)).zip(&cargo.load.obstacles).map(
            |(mut top, own)| {
                top.high[2] = own.high[2] as i32;
                top
            },
        );
        let pin_tops =
            pins.iter().filter(|(_, heft)| heft.max_load != Some(0)).map(|&(pin, _)| pin);
        for top in tops.chain(pin_tops).filter(|_| catalog.stands) {
            meter.add(state.spaces.open(top, &state.solids, catalog, &mut tools.scraps))?;
        }
        let single = |piece, cuboid: Cuboid| Stack {
            piece,
            low: cuboid.low,
            form: cuboid.size(),
            along: [1; 3],
        };
        let mut columns = Columns::default();
        for (pin, &heft) in pins.into_iter().filter(|_| self.has_columns || !start.is_empty()) {
            columns.add(single(0, pin), heft, &self.ground, &mut tools.extra, &mut tools.steps);
            meter.add(std::mem::take(&mut tools.steps))?;
        }
        state.columns = columns;
        let mut start = start.to_vec();
        start.sort_by_key(|laid| laid.block.low[2]);
        for Laid { piece, block } in start {
            let (cuboid, heft) = (grown(block), cargo.hefts[piece as usize]);
            let mut singles = catalog.users[piece as usize].iter().map(|&(_, bundle)| bundle);
            let Some(bundle) = singles.find(|&it| {
                catalog.outlines[it as usize].size == cuboid.size()
                    && catalog.bundles[it as usize].needs == [(piece, 1)]
            }) else {
                continue;
            };
            let (Tools { extra, steps, .. }, stack) = (&mut *tools, single(piece, cuboid));
            *steps += state.solids.len() / 4;
            if state.left[piece as usize] > 0
                && state.can_afford(bundle, catalog)
                && !state.solids.iter().any(|solid| solid.meets(cuboid))
                && (!catalog.stands || state.columns.allow(stack, heft, &self.ground, extra, steps))
            {
                if catalog.stands && !self.has_columns {
                    state.columns.add(stack, heft, &self.ground, extra, steps);
                }
                state.put(Move { bundle, cuboid, mirrored: [false; 3] }, self, tools);
            }
            meter.add(std::mem::take(&mut tools.steps))?;
        }
        if !self.has_columns {
            state.columns = Columns::default();
        }
        Ok(state)
    }

    fn reaching_down(&self, mut solid: Cuboid) -> Cuboid {
        solid.low[2] -= self.clearance;
        solid
    }
}

impl State {
    pub fn copy_from(&mut self, other: &Self) {
        self.spaces.copy_from(&other.spaces);
        self.solids.clone_from(&other.solids);
        self.available.clone_from(&other.available);
        self.taken = other.taken;
        self.moves.clone_from(&other.moves);
        self.left.clone_from(&other.left);
        self.columns.copy_from(&other.columns);
    }

    pub fn bytes(&self) -> usize {
        200 + 8 * self.available.len()
            + 4 * self.left.len()
            + 300 * self.solids.len()
            + 32 * self.spaces.list.len()
    }

    #[inline]
    pub fn can_afford(&self, bundle: u32, catalog: &Catalog) -> bool {
        let takes =
            |total: usize| self.taken[total] + catalog.burdens[bundle as usize].takes[total];
        (0..2).all(|total| catalog.cargo.totals[total].is_none_or(|most| takes(total) <= most))
    }

    /// Whether the columns allow it. With columns, each bundle is one stack.
    pub fn holds(&mut self, next: Move, site: &Site, tools: &mut Tools) -> bool {
        !site.has_columns
            || next.stacks(&site.catalog).all(|stack| {
                let heft = site.catalog.cargo.hefts[stack.piece as usize];
                self.columns.allow(stack, heft, &site.ground, &mut tools.extra, &mut tools.steps)
            })
    }

    pub fn put(&mut self, next: Move, site: &Site, tools: &mut Tools) {
        let (catalog, number) = (&site.catalog, next.bundle as usize);
        let bundle = &catalog.bundles[number];
        for &(piece, copies) in &bundle.needs {
            let (users, left) = (&catalog.users[piece as usize], &mut self.left[piece as usize]);
            let [from, to] =
                [*left - copies, *left].map(|left| users.partition_point(|it| it.0 <= left));
            users[from..to]
                .iter()
                .for_each(|&(_, it)| self.available[it as usize / 64] &= !(1 << (it % 64)));
            *left -= copies;
            tools.steps += 3 + (to - from) / 12;
        }
        self.taken = [0, 1].map(|total| self.taken[total] + catalog.burdens[number].takes[total]);
        for stack in next.stacks(catalog).filter(|_| site.has_columns) {
            let heft = catalog.cargo.hefts[stack.piece as usize];
            self.columns.add(stack, heft, &site.ground, &mut tools.extra, &mut tools.steps);
        }
        let solid = site.reaching_down(next.cuboid);
        self.moves.push(next);
        self.solids.push(solid);
        tools.steps += self.spaces.close(solid, catalog, &mut tools.scraps);
        if catalog.stands && catalog.cargo.hefts[bundle.needs[0].0 as usize].max_load != Some(0) {
            let top = next.cuboid.within(
                [0; 3],
                [bundle.top[0], bundle.top[1], bundle.size[2]],
                next.mirrored,
            );
            tools.steps += self.spaces.open(top, &self.solids, catalog, &mut tools.scraps);
        }
    }

    pub fn score(&self, catalog: &Catalog) -> Score {
        let (pieces, mut missing, mut value) = (&catalog.cargo.load.pieces, 0, 0);
        for ((piece, most), left) in pieces.iter().zip(&catalog.most).zip(&self.left) {
            value += piece.value * u64::from(most - left);
            if piece.stock.least > most - left {
                missing += u128::from(piece.stock.least - (most - left)) * piece.volume().max(1);
            }
        }
        if catalog.taste.aim == Aim::Low {
            let moment = |stack: Stack| {
                let (cuboid, weight) = (stack.cuboid(), catalog.cargo.mass(stack.piece));
                weight
                    * f64::from(stack.copies())
                    * (f64::from(cuboid.low[2]) + f64::from(cuboid.high[2]))
            };
            // The bits of a float above 0 rise with it.
            value = !self
                .moves
                .iter()
                .flat_map(|it| it.stacks(catalog))
                .map(moment)
                .sum::<f64>()
                .abs()
                .to_bits();
        }
        (Reverse(missing), value)
    }

    /// The same for states that have the same copies.
    pub fn signature(&self) -> u64 {
        foldhash::fast::FixedState::default().hash_one(&self.left)
    }

    pub fn layout(&self, catalog: &Catalog) -> Vec<Laid> {
        let stacks = self.moves.iter().flat_map(|it| it.stacks(catalog));
        stacks.flat_map(|stack| stack.laid(catalog.growth)).collect()
    }
}
